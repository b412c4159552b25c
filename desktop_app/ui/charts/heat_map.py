"""A grid of coloured cells, as a value that paints itself."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPen

from desktop_app.ui.charts.legend import Legend, LegendEntry
from desktop_app.ui.charts.picture import chart_font
from desktop_app.ui.theme import DARK, LIGHT, Theme

Cell = tuple[int, int]  # Row, column.

_LARGEST_CELL = (150.0, 64.0)
_SMALLEST_SEPARATE_CELL = 9
_WIDEST_ROW_LABEL = 220.0
_CENTRE = Qt.AlignmentFlag.AlignCenter


def _no_text(_row: int, _column: int) -> str:
    return ""


@dataclass(frozen=True, eq=False)
class HeatMap:
    """A `Picture`, and what a `HeatMapChart` shows."""

    rows: Sequence[str]
    columns: Sequence[str]
    strength: NDArray[np.float64]  # How deep each cell's colour is, 0 to 1; NaN leaves it blank.
    text: Callable[[int, int], str] = _no_text  # Shown where it fits.
    tip: Callable[[int, int], str] = _no_text
    colours: NDArray[np.int64] | None = None  # A series colour for each cell; all the first if not given.
    marked: frozenset[Cell] = frozenset()
    legend: tuple[LegendEntry, ...] = ()
    row_title: str = ""
    column_title: str = ""
    square: bool = False
    title: str = ""
    subtitle: str = ""

    def grid(self, area: QRectF) -> QRectF:
        """Where the cells go, when painted in `area`."""
        metrics = QFontMetricsF(chart_font())
        line = metrics.height() + 4
        widest = max(map(metrics.horizontalAdvance, self.rows), default=0)
        left = min(widest, _WIDEST_ROW_LABEL, area.width() / 3) + 10 + (line if self.row_title else 0)
        wide = min((area.width() - left) / max(len(self.columns), 1), _LARGEST_CELL[0])
        top = self._legend(area).height + (line if self.column_title else 0) + self._header_lines(wide) * line
        tall = min((area.height() - top) / max(len(self.rows), 1), _LARGEST_CELL[1])
        if self.square:
            wide = tall = min(wide, tall)
        return QRectF(area.left() + left, area.top() + top, wide * len(self.columns), tall * len(self.rows))

    def cell_box(self, grid: QRectF, row: int, column: int) -> QRectF:
        """Row or column -1 is that of the labels, one cell's worth."""
        wide, tall = grid.width() / len(self.columns), grid.height() / len(self.rows)
        return QRectF(grid.left() + column * wide, grid.top() + row * tall, wide, tall)

    def paint(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        if not self.rows or not self.columns:
            return
        grid = self.grid(area)
        if grid.width() <= 0 or grid.height() <= 0:
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._legend(area).paint(painter, area.topLeft(), theme)
        self._paint_labels(painter, area, grid, theme)
        fills = self._fills(theme)
        cell = self.cell_box(grid, 0, 0)
        if min(cell.width(), cell.height()) >= _SMALLEST_SEPARATE_CELL:
            self._paint_cells(painter, grid, fills)
        else:
            # Enlarged here, since viewers of a PDF or an SVG blur a small image.
            sharp = np.ascontiguousarray(fills.repeat(8, axis=0).repeat(8, axis=1))
            height, width, _ = sharp.shape
            painter.drawImage(grid, QImage(sharp.data, width, height, 3 * width, QImage.Format.Format_RGB888).copy())
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(theme.text), 2))
        for row, column in self.marked:
            inset = 2 if cell.height() >= _SMALLEST_SEPARATE_CELL else -2
            painter.drawRoundedRect(self.cell_box(grid, row, column).adjusted(inset, inset, -inset, -inset), 3, 3)

    def _legend(self, area: QRectF) -> Legend:
        return Legend(self.legend, area.width(), lines=False)

    def _header_lines(self, cell_width: float) -> int:
        """Names wrap over up to three lines. Short labels that don't fit are thinned out instead."""
        if max(map(len, self.columns), default=0) <= 4:
            return 1
        metrics, box = QFontMetricsF(chart_font()), QRectF(0, 0, cell_width - 4, 1000)
        tallest = max(metrics.boundingRect(box, Qt.TextFlag.TextWordWrap, name).height() for name in self.columns)
        return min(3, round(tallest / metrics.height()))

    def _fills(self, theme: Theme) -> NDArray[np.uint8]:
        hues = np.array([QColor(colour).getRgb()[:3] for colour in theme.series], dtype=float)  # type: ignore[index]
        blank = np.array(QColor(theme.card).getRgb()[:3], dtype=float)  # type: ignore[index]
        hue = hues[0] if self.colours is None else hues[self.colours % len(hues)]
        depth = np.nan_to_num(0.06 + 0.94 * np.clip(self.strength, 0, 1))[..., None]
        return np.asarray(np.rint(blank + (hue - blank) * depth), dtype=np.uint8)

    def _paint_cells(self, painter: QPainter, grid: QRectF, fills: NDArray[np.uint8]) -> None:
        painter.setFont(chart_font())
        metrics = QFontMetricsF(painter.font())
        for row, column in np.ndindex(self.strength.shape):
            box = self.cell_box(grid, row, column).adjusted(0.5, 0.5, -0.5, -0.5)
            red, green, blue = fills[row, column].tolist()
            painter.fillRect(box, QColor(red, green, blue))
            text = self.text(row, column) if box.height() >= metrics.height() else ""
            size = metrics.size(0, text)
            if text and size.width() <= box.width() - 2 and size.height() <= box.height():
                light_fill = 0.299 * red + 0.587 * green + 0.114 * blue > 135
                painter.setPen(QColor(LIGHT.text if light_fill else DARK.text))
                painter.drawText(box, _CENTRE, text)

    def _paint_labels(self, painter: QPainter, area: QRectF, grid: QRectF, theme: Theme) -> None:
        painter.setFont(chart_font())
        metrics = QFontMetricsF(painter.font())
        line, cell = metrics.height() + 4, self.cell_box(grid, 0, 0)
        left = area.left() + (line if self.row_title else 0)
        painter.setPen(QColor(theme.text))
        for row in range(0, len(self.rows), math.ceil(metrics.height() / cell.height())):
            box = QRectF(left, self.cell_box(grid, row, 0).center().y() - line / 2, grid.left() - left - 8, line)
            name = metrics.elidedText(self.rows[row], Qt.TextElideMode.ElideRight, box.width() + 1)
            painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, name)
        header = self._header_lines(cell.width()) * line
        short = max(map(len, self.columns)) <= 4
        stride = math.ceil((max(map(metrics.horizontalAdvance, self.columns)) + 6) / cell.width()) if short else 1
        flags = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextWordWrap
        for column in range(0, len(self.columns), stride):
            wide = cell.width() * stride
            box = QRectF(self.cell_box(grid, 0, column).center().x() - wide / 2, grid.top() - header, wide, header - 3)
            painter.drawText(box, flags, self.columns[column])
        painter.setFont(chart_font(0.92, bold=True))
        painter.setPen(QColor(theme.muted))
        painter.drawText(
            QRectF(grid.left(), grid.top() - header - line, grid.width(), line), _CENTRE, self.column_title
        )
        painter.save()
        painter.translate(QPointF(area.left(), grid.center().y()))
        painter.rotate(-90)
        painter.drawText(QRectF(-area.height() / 2, 0, area.height(), line), _CENTRE, self.row_title)
        painter.restore()
