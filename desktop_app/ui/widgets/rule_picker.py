"""The searchable list that a rule is picked from."""

import re
from typing import NamedTuple

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import fold
from desktop_app.model.rules.phrase import Place
from desktop_app.model.rules.phrases import misfit, parse_rule, phrases_for, valid_rule
from desktop_app.ui.base.theme import current_theme
from desktop_app.ui.widgets.basics import Note, column, label

_NUMBER = re.compile(r"\d*d\d+(?:\+\d+)?|\d+")
_SLOT_IN_EXAMPLE = re.compile(r"(?<!of )(?<![(\d])(?<!\(\+)\d")
_SUMMARY = Qt.ItemDataRole.UserRole


class Suggestion(NamedTuple):
    text: str
    summary: str


def suggestions(typed: str, game: str, place: Place) -> list[Suggestion]:
    """The rule that `typed` spells, if any; then the phrases that hold its words, with its number put in."""
    found = {}
    if rule := _usable(typed, game, place):
        found[rule] = parse_rule(rule).phrase.summary
    number = _NUMBER.search(fold(typed))
    words = re.findall(r"[^\W\d]+", _NUMBER.sub(" ", fold(typed)).replace("re-roll", "reroll"))
    ranked = []
    for offer in phrases_for(game, place):
        name = fold(offer.example)
        initials = "".join(word[0] for word in name.split())
        named = f"{name} {name.replace('-', '')} {initials}"
        if all(word in f"{named} {fold(offer.summary)} {fold(offer.group)}" for word in words):
            filled = _SLOT_IN_EXAMPLE.sub(number[0], offer.example, 1) if number else offer.example
            starts = not words or name.replace("-", "").lstrip("+1 ").startswith(words[0])
            if number and number[0] not in _NUMBER.findall(fold(filled)):
                continue
            if "-" in typed[:1]:
                filled = filled.replace("+", "-", filled.startswith("+"))
            rank = (not all(word in named for word in words), not starts)
            if usable := _usable(filled, game, place):
                ranked.append((rank, usable, offer.summary))
    for _, text, summary in sorted(ranked, key=lambda each: each[0]):
        found.setdefault(text, summary)
    return [Suggestion(*each) for each in found.items()]


def _usable(text: str, game: str, place: Place) -> str | None:
    rule = valid_rule(text)
    return rule.text if rule and place in rule.phrase.places and not misfit(rule, game, place) else None


def rule_for(text: str, game: str, place: Place) -> str:
    """The rule that `text` spells, in its usual spelling. Raises `InputError` unless it may go there."""
    if usable := _usable(text, game, place):
        return usable
    raise InputError(_why_unusable(text, game, place))


def _why_unusable(text: str, game: str, place: Place) -> str:
    try:
        rule = parse_rule(text)
    except InputError as error:
        return str(error)
    side = "the attacker" if rule.phrase.is_attack else "the target"
    return f"{rule.text} can't go here: {misfit(rule, game, place) or f'it belongs on {side}'}."


class _TwoLines(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, _index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(100, 2 * option.fontMetrics.height() + 9)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        theme, box = current_theme(), option.rect.adjusted(8, 4, -6, -4)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(theme.accent_soft))
        bold = QFont(option.font)
        bold.setWeight(QFont.Weight.DemiBold)
        painter.setFont(bold)
        painter.setPen(QColor(theme.text))
        painter.drawText(box, Qt.AlignmentFlag.AlignTop, index.data())
        painter.setFont(option.font)
        painter.setPen(QColor(theme.muted))
        summary = option.fontMetrics.elidedText(index.data(_SUMMARY), Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, Qt.AlignmentFlag.AlignBottom, summary)


class RulePicker(QFrame):
    picked = Signal(str)

    def __init__(self, anchor: QWidget, game: str, place: Place, text: str = "") -> None:
        super().__init__(anchor.window(), Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "popup")
        self._game, self._place = game, place
        self.search = QLineEdit(text, placeholderText="Search, or type a rule with its number")
        self.search.setAccessibleName("Rule")
        self.list = QListWidget()
        self.list.setMouseTracking(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setItemDelegate(_TwoLines(self))
        self.problem = Note("problem")
        conditions = '"in melee", "at range"' + (' or ": Vehicle"' if place in ("weapon", "attacker") else "")
        hint = label(f"To limit a rule, end it with {conditions}.", "caption", wrap=True)
        self.setLayout(column(self.search, self.problem, self.list, hint, margin=8))
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._suggest)
        self.search.returnPressed.connect(lambda: self._pick(self.list.currentItem()))
        self.list.itemEntered.connect(self.list.setCurrentItem)
        self.list.itemClicked.connect(self._pick)
        self._suggest(text)
        self._open_at(anchor)

    def _open_at(self, anchor: QWidget) -> None:
        self.resize(self.fontMetrics().averageCharWidth() * 82, 380)
        corner, screen = anchor.mapToGlobal(anchor.rect().bottomLeft()), anchor.screen().availableGeometry()
        above = corner.y() - anchor.height() - self.height() - 2
        top = corner.y() + 3 if corner.y() + self.height() < screen.bottom() else max(above, screen.top())
        self.move(max(screen.left(), min(corner.x(), screen.right() - self.width())), top)
        self.show()
        self.search.setFocus()

    def _suggest(self, typed: str) -> None:
        self.list.clear()
        for text, summary in suggestions(typed, self._game, self._place):
            QListWidgetItem(text, self.list).setData(_SUMMARY, summary)
        self.list.setCurrentRow(0)
        self.problem.say("" if self.list.count() else _why_unusable(typed, self._game, self._place))

    def _pick(self, item: QListWidgetItem | None) -> None:
        if item:
            self.close()
            self.picked.emit(item.text())

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        moves = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in moves:
            return QApplication.sendEvent(self.list, event)
        return False
