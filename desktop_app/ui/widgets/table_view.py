"""Shows a `Table`: sortable, with copying and saving in its context menu."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, QPointF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QFontMetrics,
    QIcon,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from desktop_app.model.basics.table import Table
from desktop_app.ui.base.picture import paint_swatch
from desktop_app.ui.base.theme import Theme, current_theme
from desktop_app.ui.widgets.basics import add_item, plain_tip
from desktop_app.ui.widgets.names import fitted
from desktop_app.ui.widgets.table_export import copy_table, fill_table_menu

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
# As plain numbers: the view asks for every role of every cell, and looking enum members up is slow.
_DISPLAY, _TIP, _ALIGNMENT = (
    int(Qt.ItemDataRole[name]) for name in ("DisplayRole", "ToolTipRole", "TextAlignmentRole")
)
_ELIDE = Qt.TextElideMode.ElideRight
_MEASURED_ROWS = 40
_WIDEST_COLUMN = 340
_NARROWEST_TEXT_COLUMN = 140


@lru_cache(maxsize=128)
def swatch(colour: int, theme: Theme) -> QIcon:
    """A square in a series' colour."""
    image = QPixmap(32, 32)
    image.setDevicePixelRatio(2)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_swatch(painter, QPointF(3, 8), colour, theme)
    made = QIcon(image)
    made.addPixmap(image, QIcon.Mode.Selected)
    return made


class _Model(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.table = Table()
        self.names: tuple[str, ...] = ()  # Of the rows, if they are series.
        self.order: list[int] | range = range(0)
        self._sorted_by = (-1, Qt.SortOrder.AscendingOrder)

    def show_table(self, table: Table) -> None:
        if (len(table.rows), len(table.columns)) != (self.rowCount(), self.columnCount()):
            self.beginResetModel()
            self._take(table)
            self.endResetModel()
        elif table.columns:  # In place, to keep the selection and the scroll position.
            self._take(table)
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(table.columns) - 1)
            self.dataChanged.emit(self.index(0, 0), self.index(len(table.rows) - 1, len(table.columns) - 1))

    def _take(self, table: Table) -> None:
        self.table, self.order = table, range(len(table.rows))
        self.names = tuple(row[0].text for row in table.rows) if table.colours else ()
        column, direction = self._sorted_by
        if 0 <= column < len(table.columns):
            cells = [row[column] for row in table.rows]
            keys = [(cell.number is not None, cell.number or 0, cell.text.casefold()) for cell in cells]
            self.order = sorted(self.order, key=keys.__getitem__, reverse=direction == Qt.SortOrder.DescendingOrder)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorted_by = (column, order)
        self.beginResetModel()
        self._take(self.table)
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.columns)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role in (_DISPLAY, _TIP):
            text = self.table.rows[self.order[index.row()]][index.column()].text
            return text if role == _DISPLAY else plain_tip(text[:2000]) if len(text) > 14 else None
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TIP, _ALIGNMENT) or orientation != Qt.Orientation.Horizontal:
            return None
        column = self.table.columns[section]
        if role == _ALIGNMENT:
            return _RIGHT if column.numeric else _LEFT
        return column.title if role == _DISPLAY else plain_tip(column.tip)


class _Cells(QStyledItemDelegate):
    """Paints straight from the table. Qt's own asks for seven roles of each cell, a third of a keystroke's time."""

    def __init__(self, model: _Model) -> None:
        super().__init__(model)
        self._model = model
        self.prepare(None, QFontMetrics(QFont()))

    def prepare(self, selected_row: int | None, metrics: QFontMetrics) -> None:
        """What is the same for all the cells of one repaint."""
        self._theme, self._selected_row, self._metrics = current_theme(), selected_row, metrics
        self._ink, self._widest_digit = QColor(self._theme.text), metrics.horizontalAdvance("%")

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        place, column, box = index.row(), index.column(), option.rect
        table, row = self._model.table, self._model.order[place]
        if place == self._selected_row:
            painter.fillRect(box, QColor(self._theme.accent_soft))
        box = box.adjusted(5, 0, -5, 0)
        if column == 0 and table.colours:
            swatch(table.colours[row], self._theme).paint(painter, box.left() - 3, box.center().y() - 7, 16, 16)
            box.setLeft(box.left() + 18)
        text, width = table.rows[row][column].text[:300], box.width()
        if column == 0 and table.colours:
            text = fitted(self._model.names, painter.font(), width + 1)[row]
        elif len(text) * self._widest_digit > width:
            text = self._metrics.elidedText(text, _ELIDE, width + 1)
        painter.setPen(self._ink)
        painter.drawText(box, _RIGHT if table.columns[column].numeric else _LEFT, text)


class TableView(QTableView):
    row_chosen = Signal(int)  # The user moved to this row, counted in the table as given.

    def __init__(self, name: str, *, sortable: bool = True) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self._model = _Model(self)
        self._widths: list[int] = []
        self._choosing = False
        self._cells = _Cells(self._model)
        self.setModel(self._model)
        self.setItemDelegate(self._cells)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setHighlightSections(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        self.setSortingEnabled(sortable)
        header.sortIndicatorChanged.connect(self._measure)
        self.selectionModel().currentRowChanged.connect(self._report_row)

    @property
    def table(self) -> Table:
        """The table as it is sorted on screen."""
        table, order = self._model.table, self._model.order
        if isinstance(order, range):
            return table
        colours = tuple(table.colours[row] for row in order) if table.colours else ()
        return replace(table, rows=[table.rows[row] for row in order], colours=colours)

    def show_table(self, table: Table) -> None:
        self._model.show_table(table)
        self._measure()

    def select_row(self, row: int | None) -> None:
        """Select a row of the table as given, without `row_chosen`."""
        self._choosing = True
        if row is not None and row in self._model.order:
            self.selectRow(self._model.order.index(row))
        else:
            self.selectionModel().clear()
        self._choosing = False

    def _report_row(self, current: QModelIndex) -> None:
        if current.isValid() and not self._choosing:
            self.row_chosen.emit(self._model.order[current.row()])

    def _measure(self) -> None:
        """Qt's own fitting asks the model for every role of every cell, which takes longer than a frame."""
        table, metrics = self._model.table, self.fontMetrics()
        stride = max(1, len(table.rows) // _MEASURED_ROWS)
        rows = [table.rows[row] for row in (*range(0, len(table.rows), stride), -1)] if table.rows else []
        self._widths = []
        for place, column in enumerate(table.columns):
            longest = sorted((row[place].text[:80] for row in rows), key=_rough_width)[-3:]
            marked = 22 if table.colours and place == 0 else 0
            cells = max(map(metrics.horizontalAdvance, longest), default=0) + marked
            arrow = 18 if self.horizontalHeader().sortIndicatorSection() == place else 0
            title = max(map(metrics.horizontalAdvance, column.title.split("\n"))) + arrow
            self._widths.append(max(min(cells, _WIDEST_COLUMN), title) + 12)
        self._fit()

    def _fit(self) -> None:
        """Share spare room among all columns; when short of it, narrow the text columns first."""
        widths, columns = self._widths, self._model.table.columns
        spare = self.viewport().width() - sum(widths)
        give = [
            width if spare >= 0 else 0 if column.numeric else max(0, width - _NARROWEST_TEXT_COLUMN)
            for width, column in zip(widths, columns, strict=False)
        ]
        ratio = max(-1, min(spare / max(sum(give), 1), 1.5))
        for place, part in enumerate(give):
            self.setColumnWidth(place, widths[place] + int(part * ratio // 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        selected = self.selectionModel().selectedRows()
        self._cells.prepare(selected[0].row() if selected else None, self.fontMetrics())
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and _is_copy(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _is_copy(event):
            copy_table(self, self.table)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill_table_menu(menu, self, self.table)
        if self.isSortingEnabled():
            by = menu.addMenu("Sort by")
            for place, column in enumerate(self._model.table.columns):
                order = Qt.SortOrder.DescendingOrder if column.numeric else Qt.SortOrder.AscendingOrder
                add_item(by, " ".join(column.title.split()), partial(self.sortByColumn, place, order))
        menu.popup(event.globalPos())


def _rough_width(text: str) -> float:
    return len(text) + text.startswith(("+", "<", ">")) / 2


def _is_copy(event: QEvent) -> bool:
    return isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Copy)
