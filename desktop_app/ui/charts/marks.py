"""The bars, steps and means inside a plot.

They are drawn in pixels, already cut to the plot. Items drawn in data coordinates need cosmetic pens and clipping,
which come out wrong in an SVG.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from desktop_app.model.basics.distribution import Distribution
from desktop_app.ui.base.picture import translucent
from desktop_app.ui.base.theme import LIGHT, Theme
from desktop_app.ui.charts.axes import chance_ticks
from desktop_app.ui.charts.odds import ChartedOdds, Series
from desktop_app.ui.charts.scene import BoxItem

Floats = NDArray[np.float64]

_THINNEST_BAR = 1.4
_WIDEST_GROUP = 90.0
_FADED = 0.22


def visible_part(distribution: Distribution, low: float, high: float) -> slice:
    start, stop = np.searchsorted(distribution.outcomes, (math.ceil(low), math.floor(high) + 1))
    return slice(int(start), int(stop))


def line_pen(theme: Theme, colour: int, place: int) -> QPen:
    """The pattern goes by its `place` among the lines on show, so that the first, or a lone one, is solid."""
    pen = theme.series_pen(place)
    pen.setColor(theme.series_colour(colour))
    return pen


class Marks(BoxItem):
    """What both plots have: the grid, shaded ranges and the cursor."""

    def __init__(self, box: pg.ViewBox) -> None:
        super().__init__(box)
        self.odds = ChartedOdds()
        self.theme = LIGHT
        self.cursor_at: int | None = None

    def paint(self, painter: QPainter, *_: Any) -> None:
        (self.low, self.high), (_bottom, self.top) = self.box.viewRange()
        self.wide, self.tall = self.box.width(), self.box.height()
        if self.wide < 1 or self.tall < 1:
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for low, high in self.odds.shaded:
            self._shade(painter, low, high, translucent(self.theme.accent, 0.16))
        if self.cursor_at is not None:
            self._shade(painter, self.cursor_at, self.cursor_at, translucent(self.theme.text, 0.09))
        for chance in chance_ticks(self.top, self.tall):
            y = round(self.tall * (1 - chance / self.top))
            painter.fillRect(QRectF(0, y, self.wide, 1), QColor(self.theme.line if chance else self.theme.faint))
        self.paint_series(painter)

    def paint_series(self, painter: QPainter) -> None:
        raise NotImplementedError

    def each_series(self, painter: QPainter) -> Iterator[tuple[int, Series]]:
        """With its place. The foremost comes last, and the `painter` is faint for the others."""
        foremost = self.odds.foremost
        for place, series in sorted(enumerate(self.odds.series), key=lambda each: each[0] == foremost):
            painter.setOpacity(1 if foremost in (None, place) else _FADED)
            yield place, series

    def xs(self, outcomes: Any) -> Floats:
        return np.asarray(np.interp(outcomes, (self.low, self.high), (0, self.wide)))

    def ys(self, chances: Floats) -> Floats:
        return np.asarray(np.interp(chances, (0, self.top), (self.tall, 0)))

    def _shade(self, painter: QPainter, low: int, high: int, colour: QColor) -> None:
        left, right = self.xs((low - 0.5, high + 0.5))
        if right > left:
            painter.fillRect(QRectF(left, 0, max(right - left, 1), self.tall), colour)


def _steps(edges: Floats, levels: Floats) -> QPolygonF:
    """A line at `levels[i]` from `edges[i]` to `edges[i + 1]`."""
    line: QPolygonF = pg.functions.arrayToQPolygonF(np.repeat(edges, 2)[1:-1], np.repeat(levels, 2))
    return line


class Histogram(Marks):
    """Bars side by side; where they would be too thin to see, outlines over each other."""

    def paint_series(self, painter: QPainter) -> None:
        each = self.odds.series
        group = min(0.84 * self.wide / (self.high - self.low), _WIDEST_GROUP)
        bar = group / max(len(each), 1)
        for place, series in self.each_series(painter):
            if place == self.odds.foremost and bar < 5:
                self._paint_bars(painter, series, -group / 2, group)
            elif bar >= (_THINNEST_BAR if self.odds.foremost is None else 5):
                self._paint_bars(painter, series, place * bar - group / 2, bar - (1 if bar > 6 else 0))
            else:
                self._paint_outline(painter, series, place)
        for _, series in self.each_series(painter):
            self._paint_mean(painter, series)

    def _paint_bars(self, painter: QPainter, series: Series, offset: float, width: float) -> None:
        part = visible_part(series.distribution, self.low, self.high)
        lefts = self.xs(series.distribution.outcomes[part]) + offset
        tops = self.ys(series.distribution.chances[part])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, width < 5)
        colour = self.theme.series_colour(series.colour)
        for left, top in zip(lefts.tolist(), tops.tolist(), strict=True):
            if top < self.tall - 0.05:
                bar = QRectF(QPointF(max(left, 0), top), QPointF(min(left + width, self.wide), self.tall))
                if bar.width() > 0:
                    painter.fillRect(bar, colour)

    def _paint_outline(self, painter: QPainter, series: Series, place: int) -> None:
        # One level for each outcome; or, with more outcomes than pixels, for each pixel: its highest chance.
        part = visible_part(series.distribution, self.low, self.high)
        outcomes, chances = series.distribution.outcomes[part], series.distribution.chances[part]
        if not len(outcomes):
            return
        per_level = max(1, math.ceil((self.high - self.low) / self.wide))
        slots = ((outcomes - float(outcomes[0])) // per_level).astype(np.int64)
        levels = np.zeros(slots[-1] + 3)
        np.maximum.at(levels, slots + 1, chances)
        edges = float(outcomes[0]) - 0.5 + per_level * np.r_[0, 0 : len(levels) - 1, len(levels) - 2]
        outline = _steps(self.xs(edges), self.ys(levels))
        colour = self.theme.series_colour(series.colour)
        count = len(self.odds.series)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if count <= 4:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(translucent(colour, 0.8 if count == 1 else 0.2))
            painter.drawPolygon(outline)
        # A wide, dashed or smoothed pen takes seconds over a line with hundreds of spikes.
        painter.setPen(line_pen(self.theme, series.colour, place) if len(levels) < 150 else QPen(colour, 1))
        painter.drawPolyline(outline)

    def _paint_mean(self, painter: QPainter, series: Series) -> None:
        if not self.low <= series.distribution.mean <= self.high:
            return
        x = float(self.xs(series.distribution.mean))
        colour = self.theme.series_colour(series.colour)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(QPen(translucent(colour, 0.75), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(x, 0, x, self.tall))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, True)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawPolygon([QPointF(x - 4.5, -3), QPointF(x + 5.5, -3), QPointF(x + 0.5, 5)])


class Curves(Marks):
    """The chance of at least, or at most, each outcome: a step centred on it."""

    def paint_series(self, painter: QPainter) -> None:
        first, last = math.floor(self.low + 0.5), math.ceil(self.high - 0.5)
        stride = max(1, math.ceil((last - first) / self.wide))
        outcomes = float(first) + stride * np.arange((last - first) // stride + 1, dtype=float)
        edges = self.xs(np.append(outcomes, outcomes[-1] + stride) - 0.5)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, len(outcomes) > 150)
        for place, series in self.each_series(painter):
            distribution = series.distribution
            if self.odds.tail == "at least":
                chances = distribution.onward[np.searchsorted(distribution.outcomes, outcomes)]
            else:
                chances = distribution.below[np.searchsorted(distribution.outcomes, outcomes, side="right")]
            painter.setPen(line_pen(self.theme, series.colour, place))
            painter.drawPolyline(_steps(edges, self.ys(chances)))
