"""Text fields whose results follow typing."""

import re
from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QStyle, QStyleOptionFrame, QToolTip, QWidget

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import tidy
from desktop_app.ui.widgets.basics import Note, column, label, plain_tip
from desktop_app.ui.widgets.names import fitted

Check = Callable[[str], object]  # Raises `InputError` for text that won't do.

_LAST_NUMBER = re.compile(r"(?<![dD\d.])\d{1,9}(?=\+?$)")


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def check(text: str) -> int:
        digits = tidy(text)
        if not re.fullmatch(r"[+-]?[0-9]{1,18}", digits) or not low <= int(digits) <= high:
            raise InputError(f"type a whole number from {low:,} to {high:,}")
        return int(digits)

    return check


def required(parse: Check, wanted: str) -> Check:
    """`parse`, for a field that may not be left out. `wanted` reads like "a whole number"."""

    def check(text: str) -> None:
        if parse(text) is None:
            raise InputError(f"needs {wanted}")

    return check


class Field(QLineEdit):
    """Emits `accepted` for each keystroke that leaves good text. Other text is marked, and stays in the field.

    Up and Down step a number, Escape takes back half-typed text, and Undo is the window's.
    """

    accepted = Signal(str)
    problem_changed = Signal()

    def __init__(self, name: str, check: Check = str, *, tip: str = "", role: str = "", placeholder: str = "") -> None:
        """Roles: stat (short and centred), name (a card's title), cell (in a table)."""
        super().__init__(placeholderText=placeholder, maxLength=1000)
        self.check = check
        self.problem = ""
        self._value = ""
        self._emitting = False
        self._is_stat = role == "stat"
        self.setAccessibleName(name)
        self.setAcceptDrops(False)  # A dropped file is for the window to open.
        self.setToolTip(plain_tip(tip))
        self.setProperty("role", role)
        if self._is_stat:
            self.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self.setMinimumWidth(26)
        self.textEdited.connect(self._take)

    def show_value(self, value: str, *, afresh: bool = False) -> None:
        """Show the stored value. Text being typed stays, unless the value changed elsewhere or it is `afresh`."""
        stays = self._emitting or (value == self._value and not afresh)
        self._value = value
        if not stays:
            if self.text() != value:
                self.setText(value)
                self.setCursorPosition(len(value) if self.hasFocus() else 0)
            self._mark("")

    def problem_note(self) -> Note:
        """A label that gives the reason while the text won't do."""
        note = Note("problem")
        self.problem_changed.connect(lambda: note.say(self.problem and f"{self.accessibleName()}: {self.problem}"))
        return note

    def _problem_with(self, text: str) -> str:
        try:
            self.check(text)
        except InputError as error:
            return str(error)
        return ""

    def _take(self, text: str) -> None:
        self._mark(self._problem_with(text))
        if not self.problem:
            self._value, self._emitting = text, True
            try:
                self.accepted.emit(text)
            finally:
                self._emitting = False

    def _mark(self, problem: str) -> None:
        if problem == self.problem:
            return
        self.problem = problem
        self.show_invalid(bool(problem))
        self.problem_changed.emit()

    def show_invalid(self, invalid: bool) -> None:
        if invalid != bool(self.property("invalid")):
            self.setProperty("invalid", invalid)
            self.style().unpolish(self)
            self.style().polish(self)

    def _step(self, by: int) -> None:
        stepped = _LAST_NUMBER.sub(lambda number: str(max(0, int(number[0]) + by)), self.text().strip())
        if not self._problem_with(stepped):
            self.setText(stepped)
            self.selectAll()
            self._take(stepped)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.fontMetrics().horizontalAdvance(self.text()) > self.width() - 8:
            QToolTip.showText(event.globalPos(), plain_tip(self.text()), self)
            return True
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if event.key() == Qt.Key.Key_Escape and self.problem:
                event.accept()
                return True
            if is_undo_or_redo(event):
                self.show_value(self._value, afresh=True)
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._is_stat and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._step(1 if event.key() == Qt.Key.Key_Up else -1)
        elif event.key() == Qt.Key.Key_Escape and self.problem:
            self.show_value(self._value, afresh=True)
        elif not is_undo_or_redo(event):
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.setCursorPosition(0)  # A long name is known by its start.

    def paintEvent(self, event: QPaintEvent) -> None:
        """At rest, text that is too long ends between words, and not in the middle of a letter."""
        room = self.rect().adjusted(5 if self.property("role") == "name" else 8, 0, -4, 0)
        if self._is_stat or self.hasFocus() or self.fontMetrics().horizontalAdvance(self.text()) <= room.width():
            super().paintEvent(event)
            return
        frame = QStyleOptionFrame()
        self.initStyleOption(frame)
        with QPainter(self) as painter:
            self.style().drawPrimitive(QStyle.PrimitiveElement.PE_PanelLineEdit, frame, painter, self)
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, fitted((self.text(),), self.font(), room.width())[0])

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self._is_stat and event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)  # After the click has placed the cursor.


def is_undo_or_redo(event: QEvent) -> bool:
    keys = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
    return isinstance(event, QKeyEvent) and any(map(event.matches, keys))


class StatLine(QWidget):
    """Short fields in a row, each under its caption, with the reason for any half-typed one beneath."""

    accepted = Signal(str, str)  # Key, text.

    def __init__(self, fields: Mapping[str, Field], widths: Mapping[str, int] | None = None) -> None:
        """`widths` are relative, 10 if not given."""
        super().__init__()
        self.fields = dict(fields)
        self._widths = widths or {}
        self._captions = {key: label(field.accessibleName(), "caption") for key, field in fields.items()}
        self.problem = Note("problem")
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(4)
        self._grid.setVerticalSpacing(1)
        for place, (key, field) in enumerate(fields.items()):
            if field.property("role") == "stat":
                self._captions[key].setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._grid.addWidget(self._captions[key], 0, place)
            self._grid.addWidget(field, 1, place)
            self._grid.setColumnStretch(place, self._widths.get(key, 10))
            field.accepted.connect(lambda text, key=key: self.accepted.emit(key, text))
            field.problem_changed.connect(self._show_problem)
        self.setLayout(column(self._grid, self.problem, spacing=3))

    def show_values(self, values: Mapping[str, str], *, afresh: bool = False) -> None:
        for key, value in values.items():
            self.fields[key].show_value(value, afresh=afresh)

    def show_only(self, captions: Mapping[str, str]) -> None:
        """Show the fields named, under these captions."""
        for place, (key, field) in enumerate(self.fields.items()):
            shown = key in captions
            if shown:
                self._captions[key].setText(captions[key])
            if shown == field.isHidden():
                field.setVisible(shown)
                self._captions[key].setVisible(shown)
                self._grid.setColumnStretch(place, self._widths.get(key, 10) if shown else 0)

    def _show_problem(self) -> None:
        problems = (f"{field.accessibleName()}: {field.problem}" for field in self.fields.values() if field.problem)
        self.problem.say("\n".join(problems))
