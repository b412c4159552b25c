"""Labels, buttons and boxes in the app's look. Users' text stays text in all of them."""

import html
from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QAction, QCursor, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStyleOptionViewItem,
    QStylePainter,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from desktop_app.ui.base.theme import icon

Box = TypeVar("Box", bound=QBoxLayout)
Part = QWidget | QLayout | None  # None is a stretch.


def plain_tip(text: str) -> str:
    """A tooltip that wraps, and that Qt can't take for markup."""
    return f'<p style="white-space:pre-wrap">{html.escape(text)}</p>' if text else ""


def plain_caption(text: str) -> str:
    """For a menu, tab or button, where & would mark a shortcut."""
    return text.replace("&", "&&")


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Roles: muted, caption, heading, headline, figure, problem, warning."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    if wrap:
        made.setMinimumWidth(40)  # A long word must not widen the window.
    return made


def prose(text: str = "", role: str = "") -> QLabel:
    """A wrapping label whose text can be selected and copied."""
    made = label(text, role, wrap=True)
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made


class Note(QLabel):
    """A wrapping label that takes no room while it has nothing to say."""

    def __init__(self, role: str = "muted") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("role", role)
        self.setMinimumWidth(40)
        self.hide()

    def say(self, text: str) -> None:
        self.setText(text)
        self.setVisible(bool(text))


class OneLine(QLabel):
    """A label that is cut short where it lacks room, and never asks for more."""

    def __init__(self, role: str = "muted") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, text)


def button(text: str, on_click: Callable[[], object], *, tip: str = "", role: str = "") -> QPushButton:
    """Role: primary."""
    made = QPushButton(text)
    made.setToolTip(plain_tip(tip))
    made.setProperty("role", role)
    made.clicked.connect(lambda: on_click())
    return made


def check_box(text: str, tip: str = "") -> QCheckBox:
    made = QCheckBox(text)
    made.setToolTip(plain_tip(tip))
    made.setAccessibleName(text or tip)
    return made


class _ToolButton(QToolButton):
    def setMenu(self, menu: QMenu) -> None:
        super().setMenu(menu)
        menu.aboutToHide.connect(self._unlight)

    def _unlight(self) -> None:
        """Qt doesn't tell it that the pointer left by way of its menu."""
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, self.rect().contains(self.mapFromGlobal(QCursor.pos())))


def tool_button(icon_name: str, tip: str, on_click: Callable[[], object] | None = None, text: str = "") -> QToolButton:
    made = _ToolButton()
    made.setText(text)
    if icon_name:
        made.setIcon(icon(icon_name))
    made.setToolTip(plain_tip(tip))
    made.setAccessibleName(text or tip)
    if text:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    if on_click:
        made.clicked.connect(lambda: on_click())
    return made


def menu_button(icon_name: str, tip: str, fill: Callable[[QMenu], object], text: str = "") -> QToolButton:
    """A button whose menu is filled anew each time it opens."""
    made = tool_button(icon_name, tip, text=text)
    made.setMenu(refilled(QMenu(made), fill))
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return made


def refilled(menu: QMenu, fill: Callable[[QMenu], object]) -> QMenu:
    def refill() -> None:
        for submenu in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            submenu.deleteLater()
        menu.clear()
        fill(menu)

    menu.setToolTipsVisible(True)
    menu.aboutToShow.connect(refill)
    return menu


def add_item(
    menu: QMenu,
    text: str,
    on_click: Callable[[], object],
    *,
    enabled: bool = True,
    checked: bool | None = None,
    tip: str = "",
) -> QAction:
    action = QAction(plain_caption(text), menu, enabled=enabled, checkable=checked is not None, checked=bool(checked))
    action.setToolTip(plain_tip(tip))
    action.triggered.connect(lambda: on_click())
    menu.addAction(action)
    return action


def _filled(box: Box, parts: Sequence[Part], spacing: int, margin: int, grow: Part) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part, int(part is grow))
        else:
            box.addLayout(part, int(part is grow))
    return box


def row(*parts: Part, spacing: int = 6, margin: int = 0, grow: Part = None) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margin, grow)


def column(*parts: Part, spacing: int = 6, margin: int = 0, grow: Part = None) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin, grow)


def framed(layout: QLayout, role: str = "") -> QFrame:
    """A widget around `layout`. Roles: surface, card, popup."""
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(framed(layout, "surface"))
    return area


class Segments(QFrame):
    """A few choices side by side, one of them on. `chosen` is only for the user's choices."""

    chosen = Signal(object)

    def __init__(self, options: Sequence[tuple[object, str]], tip: str = "") -> None:
        super().__init__()
        self.setProperty("role", "segments")
        self.setToolTip(plain_tip(tip))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.buttons = {value: QToolButton() for value, _ in options}
        group = QButtonGroup(self)
        for (value, text), each in zip(options, self.buttons.values(), strict=True):
            each.setText(plain_caption(text))
            each.setCheckable(True)
            each.setProperty("role", "segment")
            each.clicked.connect(lambda _=False, value=value: self.chosen.emit(value))
            group.addButton(each)
        self.setLayout(row(*self.buttons.values(), spacing=0, margin=2))

    def show_value(self, value: object) -> None:
        self.buttons[value].setChecked(True)


class _RoomyRows(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return super().sizeHint(option, index) + QSize(0, 7)


class Choice(QComboBox):
    """A drop-down list of values. `chosen` is only for the user's choices."""

    chosen = Signal(object)
    cut_at = Qt.TextElideMode.ElideRight  # Where a text that is too long gives way.

    def __init__(self, options: Sequence[tuple[object, str]] = (), name: str = "") -> None:
        super().__init__(maxVisibleItems=24)
        self._options: list[tuple[object, str]] = []
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.set_options(options)
        self.activated.connect(lambda index: self.chosen.emit(self._options[index][0]))

    @property
    def value(self) -> object:
        return self._options[self.currentIndex()][0] if self.currentIndex() >= 0 else None

    def set_options(self, options: Sequence[tuple[object, str]]) -> None:
        if list(options) != self._options:
            self._options = list(options)
            self.clear()
            self.addItems([text for _, text in options])

    def show_value(self, value: object) -> None:
        self.setCurrentIndex(next((index for index, (each, _) in enumerate(self._options) if each == value), -1))

    def shown_text(self) -> str:
        option, style = QStyleOptionComboBox(), self.style()
        self.initStyleOption(option)
        room = style.subControlRect(
            QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        return self.fontMetrics().elidedText(self.currentText(), self.cut_at, room.width())

    def paintEvent(self, _event: QPaintEvent) -> None:
        """Qt would cut a long text in the middle of a letter."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        option.currentText = self.shown_text() if self.currentIndex() >= 0 else self.placeholderText()
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        if not isinstance(self.itemDelegate(), _RoomyRows):
            self.setItemDelegate(_RoomyRows(self))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling a panel must not change a value on the way.
