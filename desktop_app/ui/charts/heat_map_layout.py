"""Where a heat map's cells and labels go."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF

from desktop_app.ui.base.picture import chart_font

Cell = tuple[int, int]  # Row, column. -1 is that of the labels.

LABEL_GAP = 8
SLANT = 36  # Degrees. The names lean left, over the empty corner.
SHORT_LABEL = 4  # Letters. Such labels are thinned out where they don't fit.

_LARGEST_CELL = QSizeF(150, 76)
_WIDEST_ROW_LABEL = 200.0  # Unless the cells leave more,
_ROOMY_CELL = 110  # at this width each.
_LONGEST_SLANTED_LABEL = (150.0, 240.0)  # The second where the rows leave room for it.
_MOST_HEADER_LINES = 3
_SINE, _COSINE = math.sin(math.radians(SLANT)), math.cos(math.radians(SLANT))


def line_height() -> float:
    return QFontMetricsF(chart_font()).height() + 4


@dataclass(frozen=True)
class MapLayout:
    area: QRectF
    grid: QRectF  # All the cells.
    window: QRectF  # The part of `area` where cells show; less than `grid` if the map scrolls.
    shape: Cell  # How many rows and columns.
    names_left: float  # Where the rows' labels may start.
    header: float  # The height of the columns' labels.
    slanted: bool

    @property
    def cell(self) -> QSizeF:
        return QSizeF(self.grid.width() / self.shape[1], self.grid.height() / self.shape[0])

    @property
    def slant_length(self) -> float:
        """The room for a slanted label."""
        return (self.header - line_height() * _COSINE) / _SINE

    def scrolled(self, right: float, down: float) -> "MapLayout":
        return replace(self, grid=self.grid.translated(-right, -down))

    def box(self, row: int, column: int) -> QRectF:
        """Of a cell, or of a label: the foot of it, if it is slanted."""
        wide, tall = self.cell.width(), self.cell.height()
        box = QRectF(self.grid.left() + column * wide, self.grid.top() + row * tall, wide, tall)
        if column < 0:
            box.setLeft(self.names_left)
            box.setRight(self.window.left())
        if row < 0:
            box.setTop(self.window.top() - (min(self.header, wide / 2) if self.slanted else self.header))
            box.setBottom(self.window.top())
        return box

    def visible(self) -> tuple[range, range]:
        """The rows and the columns that show, if only in part."""
        first, last = self._index(self.window.topLeft()), self._index(self.window.bottomRight() - QPointF(0.01, 0.01))
        rows, columns = (range(max(first[at], 0), min(last[at] + 1, self.shape[at])) for at in (0, 1))
        return rows, columns

    def at(self, point: QPointF) -> Cell | None:
        """The cell or the label under `point`."""
        window = self.window
        above = window.top() - point.y()
        if self.slanted and above > 0:
            point = point + QPointF(max(above - line_height() / 2, 0) * _COSINE / _SINE, 0)
        if above > self.header or point.x() >= window.right() or point.y() >= window.bottom():
            return None
        row, column = self._index(point)
        cell = (-1 if above > 0 else min(row, self.shape[0] - 1), -1 if point.x() < window.left() else column)
        return None if cell == (-1, -1) else (cell[0], min(cell[1], self.shape[1] - 1))

    def _index(self, point: QPointF) -> Cell:
        offset = point - self.grid.topLeft()
        return math.floor(offset.y() / self.cell.height()), math.floor(offset.x() / self.cell.width())


def lay_out(
    area: QRectF, rows: Sequence[str], columns: Sequence[str], margins: QSizeF, least_cell: QSizeF, square: bool
) -> MapLayout:
    """`margins` are what titles and the legend take at the left and the top."""
    bold = QFontMetricsF(chart_font(bold=True))  # Any label may be in bold.
    free = area.width() - margins.width() - len(columns) * _ROOMY_CELL - LABEL_GAP - 2
    room = max(min(_WIDEST_ROW_LABEL, area.width() / 3), free)
    names = min(max(map(bold.horizontalAdvance, rows)), room) + LABEL_GAP + 2
    left = margins.width() + names
    wide = _share(area.width() - left, len(columns), least_cell.width(), _LARGEST_CELL.width())
    spare = area.height() - margins.height() - (len(rows) + 1) * (line_height() + 4)
    header, slanted = _header(columns, wide, spare, bold)
    if slanted:  # The first names must not lean out of the picture.
        left = max(left, min((header - line_height() / 2) * _COSINE / _SINE - wide / 2, area.width() / 3))
        wide = _share(area.width() - left, len(columns), least_cell.width(), _LARGEST_CELL.width())
    top = margins.height() + header
    tall = _share(area.height() - top, len(rows), least_cell.height(), _LARGEST_CELL.height())
    if square:
        wide = tall = min(wide, tall)
    grid = QRectF(area.left() + left, area.top() + top, wide * len(columns), tall * len(rows))
    shape = (len(rows), len(columns))
    return MapLayout(area, grid, grid & area, shape, area.left() + margins.width(), header, slanted)


def _share(room: float, parts: int, least: float, most: float) -> float:
    return max(min(room / parts, most), least, 0.01)


def _header(columns: Sequence[str], cell_width: float, spare: float, metrics: QFontMetricsF) -> tuple[float, bool]:
    """Its height, and whether it is slanted. Names wrap if they can do so without breaking a word."""
    line = line_height()
    if max(map(len, columns)) <= SHORT_LABEL:
        return line, False
    room, lines = QRectF(0, 0, cell_width - 8, 1000), 1
    for name in columns:
        box = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, name)
        lines = max(lines, round(box.height() / metrics.height()))
        if box.width() > room.width() or lines > _MOST_HEADER_LINES:
            usual, most = _LONGEST_SLANTED_LABEL
            longest = min(max(map(metrics.horizontalAdvance, columns)), max(usual, spare / _SINE), most)
            return longest * _SINE + line * _COSINE, True
    return lines * metrics.height() + 6, False
