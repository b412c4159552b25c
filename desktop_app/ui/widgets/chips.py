"""Rules as chips: click one to change it, and its cross to remove it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QLineF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from desktop_app.model.army.loadout.idle import Reasons
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.sequences import replaced
from desktop_app.model.rules.games import DEFAULT_GAME, GAMES
from desktop_app.model.rules.phrase import Place
from desktop_app.model.rules.phrases import parse_rule, why_never
from desktop_app.ui.base.theme import current_theme
from desktop_app.ui.widgets.basics import plain_tip
from desktop_app.ui.widgets.flow import FlowLayout
from desktop_app.ui.widgets.rule_picker import RulePicker

_CROSS = 17
_PADDING = 8


class Chip(QAbstractButton):
    removed = Signal()

    def __init__(self, words: str = "", *, removable: bool = True) -> None:
        super().__init__()
        self.words, self.idle, self._removable = words, "", removable
        self.setAccessibleName(words)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_rule(self, words: str, summary: str, idle: str) -> None:
        if (words, idle) != (self.words, self.idle):
            self.words, self.idle = words, idle
            self.setAccessibleName(words)
            self.setAccessibleDescription(idle)
            self.setToolTip(
                plain_tip("\n".join(filter(None, (idle and f"No effect here: {idle.rstrip('.')}.", summary))))
            )
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        ends = _PADDING + (_CROSS + 2 if self._removable else _PADDING)
        return QSize(self.fontMetrics().horizontalAdvance(self.words) + ends + 1, self.fontMetrics().height() + 7)

    def paintEvent(self, _event: QPaintEvent) -> None:
        theme, box = current_theme(), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        active = self._removable and not self.idle
        edge = (
            theme.accent if self.hasFocus() or self.underMouse() else theme.accent_soft if active else theme.strong_line
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(edge), 1, Qt.PenStyle.DashLine if self.idle else Qt.PenStyle.SolidLine))
            painter.setBrush(QColor(theme.accent_soft) if active else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
            painter.setPen(QColor(theme.text if active else theme.faint if self.idle else theme.accent))
            room = QRectF(self.rect()).adjusted(_PADDING, 0, -_CROSS if self._removable else 0, 0)
            words = self.fontMetrics().elidedText(self.words, Qt.TextElideMode.ElideRight, int(room.width()))
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, words)
            if self._removable:
                x, y = box.right() - 10, box.center().y()
                painter.setPen(QPen(QColor(theme.muted), 1.2))
                painter.drawLines([QLineF(x - 3, y - 3, x + 3, y + 3), QLineF(x - 3, y + 3, x + 3, y - 3)])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        on_cross = self.rect().adjusted(self.width() - _CROSS, 0, 0, 0).contains(event.position().toPoint())
        if self._removable and on_cross and event.button() == Qt.MouseButton.LeftButton:
            self.setDown(False)
            self.removed.emit()
        else:
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._removable and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removed.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class RuleChips(QWidget):
    """The rules at one place. `edited` gives them all, as text, after the user's change."""

    edited = Signal(tuple)

    def __init__(self, place: Place, add_text: str = "+ Rule") -> None:
        super().__init__()
        self._place, self._game = place, DEFAULT_GAME
        self._rules: tuple[str, ...] = ()
        self.chips: list[Chip] = []
        self._flow = FlowLayout(self)
        self.adder = Chip(add_text, removable=False)
        self.adder.clicked.connect(lambda: self._pick(len(self._rules), self.adder))
        self._flow.addWidget(self.adder)

    def show_rules(self, rules: Sequence[str], game: str, idle: Reasons = ()) -> None:
        """Besides those that `idle` gives a reason for, rules that the game or the place lacks are dimmed."""
        self._rules, self._game = tuple(rules), game
        while len(self.chips) > len(rules):
            chip = self.chips.pop()
            if chip.hasFocus():
                self.adder.setFocus()
            chip.hide()
            chip.deleteLater()
        while len(self.chips) < len(rules):
            self._add_chip()
        for at, (chip, text) in enumerate(zip(self.chips, rules, strict=True)):
            summary, reason = self._describe(text)
            chip.show_rule(
                GAMES[game].reword(text),
                summary,
                reason or (idle[at][1] if at < len(idle) and idle[at][0] == text else ""),
            )

    def _add_chip(self) -> None:
        chip, position = Chip(), len(self.chips)
        chip.clicked.connect(lambda: self._pick(position, chip))
        chip.removed.connect(lambda: self.edited.emit(replaced(self._rules, position)))
        self.chips.append(chip)
        self._flow.addWidget(chip)
        self._flow.move_to_end(self.adder)
        QWidget.setTabOrder(self.adder, chip)
        QWidget.setTabOrder(chip, self.adder)

    def _describe(self, text: str) -> tuple[str, str]:
        """What the rule does, and why it never can here."""
        try:
            rule = parse_rule(text)
        except InputError as error:
            return "", str(error)
        game = GAMES[self._game]
        return game.reword(rule.phrase.summary), why_never(rule, game, self._place) or ""

    def _pick(self, position: int, anchor: Chip) -> None:
        text = GAMES[self._game].reword(self._rules[position]) if position < len(self._rules) else ""
        RulePicker(anchor, self._game, self._place, text).picked.connect(partial(self._put, position))

    def _put(self, position: int, text: str) -> None:
        self.edited.emit(replaced(self._rules, position, text))
