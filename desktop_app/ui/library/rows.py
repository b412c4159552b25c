"""Paints a row of the library, with the buttons that use it."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from desktop_app.ui.base.theme import current_theme

Index = QModelIndex | QPersistentModelIndex
Use = Literal["attacker", "target", "menu"]
_GAP = 6
_ALIGN = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class Look(NamedTuple):
    title: str
    detail: str = ""  # At the right, where the buttons come.
    mark: str = ""  # Before the detail, in the warning colour.
    below: str = ""  # A second line.
    heading: bool = False
    buttons: Sequence[tuple[Use, str]] = ()
    tip: str = ""


def button_places(look: Look, row: QRect, metrics: QFontMetrics) -> dict[Use, QRect]:
    places, right, height = {}, row.right() - 2, metrics.height() + 4
    for use, caption in reversed(look.buttons):
        width = metrics.horizontalAdvance(caption) + 2 * _GAP
        places[use] = QRect(right - width, row.top() + (row.height() - height) // 2, width, height)
        right -= width + 3
    return places


class RowPainter(QStyledItemDelegate):
    """The buttons show on the row under the mouse, and on the selected one."""

    def __init__(self, parent: QWidget, look_at: Callable[[Index], Look]) -> None:
        super().__init__(parent)
        self._look_at = look_at
        self.pointed: Use | None = None  # The button under the mouse.

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, option.fontMetrics.height() * (2 if self._look_at(index).below else 1) + 8)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        look, theme = self._look_at(index), current_theme()
        hovered = bool(option.state & QStyle.StateFlag.State_MouseOver)
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setFont(option.font)
        if selected:
            painter.fillRect(option.rect, QColor(theme.accent_soft))
        room = option.rect.adjusted(3, 4, -_GAP, -4)
        if look.buttons and (hovered or selected):
            places = button_places(look, option.rect, option.fontMetrics)
            for use, caption in look.buttons:
                self._paint_button(painter, places[use], caption, pointed=hovered and use == self.pointed)
            room.setRight(min(place.left() for place in places.values()) - _GAP)
        else:
            for text, colour in ((look.detail, theme.muted), (look.mark, theme.warning)):
                if text:
                    painter.setPen(QColor(colour))
                    painter.drawText(room, _ALIGN | Qt.AlignmentFlag.AlignRight, text)
                    room.setRight(room.right() - option.fontMetrics.horizontalAdvance(text) - _GAP - 2)
        if look.below:
            room.setHeight(room.height() // 2)
            _write(painter, room.translated(0, room.height()), look.below, theme.muted)
        if look.heading:
            font = QFont(option.font)
            font.setWeight(QFont.Weight.DemiBold)
            painter.setFont(font)
        _write(painter, room, look.title, theme.text)
        painter.restore()

    def _paint_button(self, painter: QPainter, place: QRect, caption: str, *, pointed: bool) -> None:
        theme = current_theme()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(theme.accent if pointed else theme.strong_line))
        painter.setBrush(QColor(theme.accent if pointed else theme.field))
        painter.drawRoundedRect(QRectF(place).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        painter.setPen(QColor(theme.on_accent if pointed else theme.text))
        painter.drawText(place, Qt.AlignmentFlag.AlignCenter, caption)


def _write(painter: QPainter, room: QRect, text: str, colour: str) -> None:
    painter.setPen(QColor(colour))
    painter.drawText(room, _ALIGN, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room.width()))
