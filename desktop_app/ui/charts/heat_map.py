"""A grid of coloured cells, as a value that paints itself."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPen

from desktop_app.ui.base.picture import chart_font
from desktop_app.ui.base.theme import LIGHT, Theme
from desktop_app.ui.charts import heat_map_layout as places
from desktop_app.ui.charts.heat_map_layout import MapLayout, lay_out, line_height
from desktop_app.ui.charts.legend import Legend, LegendEntry
from desktop_app.ui.widgets.names import fitted

Cell = places.Cell
Tone = Literal["accent", "warning", "problem"]  # Colours of the theme.

_SMALLEST_SEPARATE_CELL = 9
_CENTRE = Qt.AlignmentFlag.AlignCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def _no_text(_row: int, _column: int) -> str:
    return ""


def _fitted(words: str, metrics: QFontMetricsF, width: float, may_wrap: bool) -> list[str]:
    """`words` on one line, or two if need be, each cut short to `width`."""
    first, rest = words, ""
    while may_wrap and " " in first and metrics.horizontalAdvance(first) > width:
        first, last = first.rsplit(" ", 1)
        rest = f"{last} {rest}".strip()
    return [metrics.elidedText(line, Qt.TextElideMode.ElideRight, width) for line in (first, rest) if line]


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
    caption: Callable[[int, int], str] = _no_text  # Words above a cell's text, cut short to fit.
    widest_text: str = ""  # If given, cells never shrink below it: the chart scrolls, and an export grows.
    label_tones: Mapping[Cell, Tone] = field(default_factory=dict)  # By (row, -1) or (-1, column).
    label_tip: Callable[[int, int], str] | None = None  # If given, labels can be chosen like cells.

    @property
    def least_size(self) -> QSizeF:
        """The room in which all of it can be read."""
        if not (self.widest_text and self.rows and self.columns):
            return QSizeF(0, 0)
        cell = self._least_cell() + QSizeF(4, 3)
        cells = QSizeF(cell.width() * len(self.columns), cell.height() * len(self.rows))
        roomy = self.layout(QRectF(0, 0, max(cells.width() + 200, 900), 100_000))
        return cells + QSizeF(roomy.grid.left(), roomy.grid.top() + 2 * line_height())

    def layout(self, area: QRectF, *, shrink: bool = False) -> MapLayout:
        """With `shrink`, everything fits `area`, readable or not."""
        line = line_height()
        margins = QSizeF(line * bool(self.row_title), self._legend(area).height + line * bool(self.column_title))
        least = self._least_cell() if self.widest_text and not shrink else QSizeF(0, 0)
        return lay_out(area, self.rows, self.columns, margins, least, self.square)

    def paint(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        if self.rows and self.columns:
            self.paint_in(painter, self.layout(area, shrink=True), theme)

    def paint_in(self, painter: QPainter, layout: MapLayout, theme: Theme, pointed: Cell | None = None) -> None:
        """The labels of the cell that is `pointed` at stand out."""
        if layout.window.isEmpty():
            return
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._legend(layout.area).paint(painter, layout.area.topLeft(), theme)
        self._paint_row_labels(painter, layout, theme, pointed)
        self._paint_column_labels(painter, layout, theme, pointed)
        self._paint_titles(painter, layout, theme)
        if not layout.window.adjusted(-1, -1, 1, 1).contains(layout.grid):
            painter.setClipRect(layout.window)
        fills, separate = self._fills(theme), min(layout.cell.width(), layout.cell.height()) >= _SMALLEST_SEPARATE_CELL
        if separate:
            self._paint_cells(painter, layout, fills, theme)
        else:
            # Enlarged here, since viewers of a PDF or an SVG blur a small image.
            sharp = np.ascontiguousarray(fills.repeat(8, axis=0).repeat(8, axis=1))
            height, width, _ = sharp.shape
            image = QImage(sharp.data, width, height, 3 * width, QImage.Format.Format_RGB888)
            painter.drawImage(layout.grid, image.copy())
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(theme.text), 1.8))
        inset = 1.4 if separate else -2
        for cell in self.marked:
            painter.drawRoundedRect(layout.box(*cell).adjusted(inset, inset, -inset, -inset), 2, 2)
        painter.restore()

    def _least_cell(self) -> QSizeF:
        metrics = QFontMetricsF(chart_font())
        return QSizeF(metrics.horizontalAdvance(self.widest_text) + 6, math.ceil(metrics.height()) + 2)

    def _legend(self, area: QRectF) -> Legend:
        return Legend(self.legend, area.width(), lines=False)

    def _fills(self, theme: Theme) -> NDArray[np.uint8]:
        hues = np.array([QColor(colour).getRgb()[:3] for colour in theme.series], np.float64)  # type: ignore[index]
        blank = np.array(QColor(theme.card).getRgb()[:3], np.float64)  # type: ignore[index]
        hue = hues[0] if self.colours is None else hues[self.colours % len(hues)]
        depth = np.nan_to_num(0.06 + 0.94 * np.clip(self.strength, 0, 1))[..., None]
        return np.asarray(np.rint(blank + (hue - blank) * depth), dtype=np.uint8)

    def _paint_cells(self, painter: QPainter, layout: MapLayout, fills: NDArray[np.uint8], theme: Theme) -> None:
        font, small = chart_font(), chart_font(0.88)
        metrics, small_metrics = QFontMetricsF(font), QFontMetricsF(small)
        rows, columns = layout.visible()
        painter.setFont(font)
        for row, column in ((row, column) for row in rows for column in columns):
            box = layout.box(row, column).adjusted(0.5, 0.5, -0.5, -0.5)
            red, green, blue = fills[row, column].tolist()
            painter.fillRect(box, QColor(red, green, blue))
            text = self.text(row, column) if box.height() >= metrics.height() else ""
            size = metrics.size(0, text)
            if not text or size.width() > box.width() - 2 or size.height() > box.height():
                continue
            ink = LIGHT.text if 0.299 * red + 0.587 * green + 0.114 * blue > 125 else LIGHT.surface
            painter.setPen(QColor(theme.muted if math.isnan(self.strength[row, column]) else ink))
            if box.height() >= 2 * metrics.height() and (caption := self.caption(row, column)):
                painter.setFont(small)
                lines = _fitted(caption, small_metrics, box.width() - 6, box.height() >= 3 * metrics.height())
                painter.drawText(box.translated(0, -metrics.height() / 2), _CENTRE, "\n".join(lines))
                painter.setFont(font)
                box.translate(0, len(lines) * small_metrics.height() / 2)
            painter.drawText(box, _CENTRE, text)

    def _take_up_label(self, painter: QPainter, label: Cell, theme: Theme, pointed: bool) -> None:
        tone = self.label_tones.get(label)
        painter.setFont(chart_font(bold=pointed or tone is not None))
        painter.setPen(QColor(getattr(theme, tone or "text")))

    def _paint_row_labels(self, painter: QPainter, layout: MapLayout, theme: Theme, pointed: Cell | None) -> None:
        line = line_height()
        reach = (line - 4) / 2 - 1  # Beside thin rows, a label is taller than its own.
        for row in layout.visible()[0][:: math.ceil((line - 4) / layout.cell.height())]:
            middle = layout.box(row, 0).center().y()
            if layout.window.top() <= middle <= min(layout.window.bottom(), layout.area.bottom() - reach):
                self._take_up_label(painter, (row, -1), theme, pointed is not None and pointed[0] == row)
                room = layout.window.left() - layout.names_left - places.LABEL_GAP
                name = fitted(tuple(self.rows), painter.font(), room + 1)[row]
                painter.drawText(QRectF(layout.names_left - 2, middle - line / 2, room + 2, line), _RIGHT, name)

    def _paint_column_labels(self, painter: QPainter, layout: MapLayout, theme: Theme, pointed: Cell | None) -> None:
        line, top, stride = line_height(), layout.window.top(), 1
        if layout.slanted:
            stride = math.ceil((line - 6) / math.sin(math.radians(places.SLANT)) / layout.cell.width())
        elif max(map(len, self.columns)) <= places.SHORT_LABEL:
            widest = max(map(QFontMetricsF(chart_font()).horizontalAdvance, self.columns))
            stride = math.ceil((widest + 6) / layout.cell.width())
        flags = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextWordWrap
        for column in layout.visible()[1][::stride]:
            middle, wide = layout.box(0, column).center().x(), layout.cell.width() * stride
            if not layout.window.left() <= middle <= layout.window.right():
                continue
            self._take_up_label(painter, (-1, column), theme, pointed is not None and pointed[1] == column)
            if layout.slanted:
                room = layout.slant_length
                painter.save()
                painter.translate(middle + 3, top - line / 2 + 1)
                painter.rotate(places.SLANT)
                name = fitted(tuple(self.columns), painter.font(), room + 1)[column]
                painter.drawText(QRectF(-room - 2, -line / 2, room + 2, line), _RIGHT, name)
                painter.restore()
            else:
                inset = 0 if len(self.columns[column]) <= places.SHORT_LABEL else 4
                box = QRectF(middle - wide / 2 + inset, top - layout.header, wide - 2 * inset, layout.header - 3)
                painter.drawText(box, flags, self.columns[column])

    def _paint_titles(self, painter: QPainter, layout: MapLayout, theme: Theme) -> None:
        line, window, area = line_height(), layout.window, layout.area
        painter.setFont(chart_font(0.92, bold=True))
        painter.setPen(QColor(theme.muted))
        above = QRectF(window.left(), window.top() - layout.header - line, window.width(), line)
        painter.drawText(above, _CENTRE, self.column_title)
        painter.save()
        painter.translate(QPointF(area.left(), window.center().y()))
        painter.rotate(-90)
        painter.drawText(QRectF(-area.height() / 2, 0, area.height(), line), _CENTRE, self.row_title)
        painter.restore()
