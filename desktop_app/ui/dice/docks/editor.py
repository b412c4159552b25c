"""The box in which a roll is typed. It wraps and grows, so that a whole program stays in sight."""

import math
import re

from PySide6.QtCore import QEvent, QMimeData, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from desktop_app.model.dice.notation.remarks import Span
from desktop_app.model.dice.notation.scanner import KEYWORDS
from desktop_app.ui.base.theme import current_theme
from desktop_app.ui.widgets.fields import is_undo_or_redo

_MOST_LINES = 8
_PADDING = 8  # The style's, above and below together.
# Each group is named after the theme's colour for it.
_TINTED = re.compile(
    rf'(?P<gain>"[^"]*")|(?P<muted>\[[^\[\]]*\]|(?<= )#.*)|(?P<accent>\b(?:{"|".join(KEYWORDS)})\b)', re.I
)


class RollEditor(QPlainTextEdit):
    """Takes any text, and marks the place of its error. Enter is not a new line, and Undo is the window's."""

    accepted = Signal(str)
    entered = Signal()
    focused = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(placeholderText="Type dice, such as 2d6+3", tabChangesFocus=True, undoRedoEnabled=False)
        self.error_span: Span | None = None
        self.setAccessibleName(name)
        self.setAcceptDrops(False)  # A dropped file is for the window to open.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(1)
        self.textChanged.connect(lambda: self.accepted.emit(self.text()))

    def text(self) -> str:
        return self.toPlainText()

    def show_roll(self, text: str, error_span: Span | None) -> None:
        if text != self.text():
            with QSignalBlocker(self):
                self.setPlainText(text)
            self.moveCursor(QTextCursor.MoveOperation.End)
        self.error_span = error_span
        if (error_span is not None) != bool(self.property("invalid")):
            self.setProperty("invalid", error_span is not None)
            self.style().unpolish(self)
            self.style().polish(self)
        self._tint()
        self._fit()

    def _tint(self) -> None:
        text, theme = self.text()[:2000], current_theme()

        def mark(start: int, end: int, colour: str) -> QTextEdit.ExtraSelection:
            made, cursor = QTextEdit.ExtraSelection(), QTextCursor(self.document())
            cursor.setPosition(len(text[:start].encode("utf-16-le", "replace")) // 2)  # Qt counts an emoji as two.
            cursor.setPosition(len(text[:end].encode("utf-16-le", "replace")) // 2, QTextCursor.MoveMode.KeepAnchor)
            look = QTextCharFormat()
            look.setForeground(QColor(theme.surface if colour == "problem" else getattr(theme, colour)))
            if colour == "problem":
                look.setBackground(QColor(theme.problem))
            made.cursor, made.format = cursor, look  # type: ignore[attr-defined, unused-ignore]
            return made

        marks = [mark(*found.span(), found.lastgroup or "text") for found in _TINTED.finditer(text)]
        if span := self.error_span:  # Where something is missing, the character before it is marked.
            marks.append(mark(span.start if span.end > span.start else max(span.start - 1, 0), span.end, "problem"))
        self.setExtraSelections(marks)

    def _fit(self) -> None:
        document = self.document()
        tall = document.documentLayout().blockBoundingRect(document.firstBlock()).height()
        self.setFixedHeight(math.ceil(min(tall, _MOST_LINES * self.fontMetrics().lineSpacing())) + _PADDING + 2)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(" ".join(source.text().splitlines()))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and is_undo_or_redo(event):
            return False
        return super().event(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and hasattr(self, "error_span"):
            self._tint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        elif not is_undo_or_redo(event):
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.selectAll()
        self.focused.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.moveCursor(QTextCursor.MoveOperation.End)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
