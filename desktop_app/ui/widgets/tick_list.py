"""A list of names to tick."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from desktop_app.ui.base.theme import current_theme
from desktop_app.ui.widgets.basics import plain_tip
from desktop_app.ui.widgets.names import fitted
from desktop_app.ui.widgets.table_view import swatch

_BEFORE_NAME, _SWATCH = 34, 22


class TickLine(NamedTuple):
    name: str
    ticked: bool
    detail: str = ""
    tip: str = ""
    tone: str = "text"  # A colour of the theme.
    colour: int | None = None  # That of a series.
    detail_tone: str = "muted"


class _Names(QStyledItemDelegate):
    """Cuts long names so that they can be told apart."""

    def __init__(self, view: QTreeWidget) -> None:
        super().__init__(view)
        self._view = view
        self.names: tuple[str, ...] = ()

    def initStyleOption(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> None:
        super().initStyleOption(option, index)
        if index.row() < len(self.names):
            room = self._view.columnWidth(0) - _BEFORE_NAME - (0 if option.icon.isNull() else _SWATCH)
            option.text = fitted(self.names, option.font, room)[index.row()]


class TickList(QTreeWidget):
    ticked = Signal(list, bool)  # Positions, and whether they are to be ticked.

    def __init__(self, name: str) -> None:
        super().__init__(columnCount=2)
        self._shown: list[object] = []
        self._lines: Sequence[TickLine] = ()
        self._showing = False
        self._names = _Names(self)
        self.setItemDelegateForColumn(0, self._names)
        self.setAccessibleName(name)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setStyleSheet("QTreeWidget::item { padding: 1px 2px; }")
        self.setMinimumHeight(50)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().resizeSection(1, self.fontMetrics().horizontalAdvance("0000") + 12)
        self.itemChanged.connect(self._take)

    @property
    def selected(self) -> list[int]:
        return sorted({index.row() for index in self.selectedIndexes()})

    def show_lines(self, lines: Sequence[TickLine]) -> None:
        theme, self._showing, self._lines = current_theme(), True, lines
        self._names.names = tuple(line.name for line in lines)
        while len(self._shown) > len(lines):
            self._shown.pop()
            self.takeTopLevelItem(len(self._shown))
        for position, line in enumerate(lines):
            if position == len(self._shown):
                self._shown.append(None)
                added = QTreeWidgetItem(self)
                added.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                added.setFlags((added.flags() | Qt.ItemFlag.ItemIsEditable) & ~Qt.ItemFlag.ItemIsDropEnabled)
            if self._shown[position] != (line, theme) and (item := self.topLevelItem(position)):
                self._shown[position] = (line, theme)
                item.setCheckState(0, Qt.CheckState.Checked if line.ticked else Qt.CheckState.Unchecked)
                item.setIcon(0, QIcon() if line.colour is None else swatch(line.colour, theme))
                for column, (text, tone) in enumerate(((line.name, line.tone), (line.detail, line.detail_tone))):
                    item.setText(column, text)
                    item.setToolTip(column, plain_tip(line.tip))
                    item.setForeground(column, QColor(getattr(theme, tone)))
        self._showing = False

    def _take(self, item: QTreeWidgetItem) -> None:
        if not self._showing:
            position = self.indexOfTopLevelItem(item)
            self._shown[position] = None
            self.ticked.emit([position], item.checkState(0) == Qt.CheckState.Checked)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._lines:
            self.show_lines(self._lines)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and (item := self.currentItem()):
            positions = self.selected or [self.indexOfTopLevelItem(item)]
            self.ticked.emit(positions, item.checkState(0) != Qt.CheckState.Checked)
        else:
            super().keyPressEvent(event)
