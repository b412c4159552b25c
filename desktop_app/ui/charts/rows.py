"""A row for each series and a column for each target: the spread of its results, its mean and its chance to destroy."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from desktop_app.model.basics.distribution import Distribution
from desktop_app.model.basics.wording import fixed, percent, signed
from desktop_app.ui.base.picture import chart_font, paint_swatch, translucent
from desktop_app.ui.base.theme import Theme
from desktop_app.ui.charts.axes import WholeAxis
from desktop_app.ui.charts.baseline import from_baseline
from desktop_app.ui.charts.scene import LEFT, RIGHT, BoxItem, Scene, view_box, write
from desktop_app.ui.widgets.names import fitted

_BEST = "★"
_GAP = 7
_SWATCH = 19
_NARROWEST_PLOT, _NARROWEST_RULED_PLOT, _ROOMY_COLUMN = 34, 75, 250


class Score(NamedTuple):
    distribution: Distribution
    destroyed: float | None  # None: the target never dies.
    is_best: bool


class Row(NamedTuple):
    name: str
    colour: int
    scores: tuple[Score | None, ...]  # For each column.


@dataclass(frozen=True)
class RowsPicture:
    """A `Picture`, and what a `RowsChart` shows."""

    rows: tuple[Row, ...] = ()
    columns: tuple[str, ...] = ()
    measure: str = ""
    baseline: int | None = None  # The row that the others are given as differences from.
    title: str = ""
    subtitle: str = ""

    @property
    def least_size(self) -> QSizeF:
        return QSizeF(200 + 175 * len(self.columns), (len(self.rows) + 4) * (line_height() + 3))

    def paint(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        root = RowsScene()
        root.show_rows(self, area.size(), theme, tallest=4.5)
        root.render(painter, area)


def line_height() -> int:
    return math.ceil(QFontMetricsF(chart_font()).height())


@lru_cache(maxsize=1024)
def _spread(distribution: Distribution) -> tuple[int, ...]:
    return tuple(distribution.percentile(part) for part in (0.1, 0.25, 0.75, 0.9))


class _Column(BoxItem):
    """One target's spreads in their view box, drawn in pixels for the reason given in `marks`."""

    def __init__(self, scene: "RowsScene", position: int) -> None:
        super().__init__(view_box(scene))
        self._scene, self._position = scene, position
        self.axis = WholeAxis(0.85)
        self.axis.setParentItem(scene)
        self.axis.linkToView(self.box)

    def place(self, area: QRectF, scores: list[Score], shown: bool) -> None:
        self.box.setVisible(shown)
        if shown:
            ends = (max(_spread(each.distribution)[-1], each.distribution.mean) for each in scores)
            span, tall = [0, max([1, *ends])], self.axis.metrics.height() + 6
            self.box.setGeometry(area)
            self.axis.setGeometry(QRectF(area.left(), area.top() - tall - 1, area.width(), tall))
            self.axis.theme = self._scene.theme
            if self.box.viewRange()[0] != span:
                self.box.setRange(xRange=span)

    def paint(self, painter: QPainter, *_: Any) -> None:
        scene, theme, tall = self._scene, self._scene.theme, self.box.height()
        scale = self.box.width() / self.box.viewRange()[0][1]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for tick in self.axis.ticks() if self.axis.isVisible() else ():
            painter.fillRect(QRectF(round(tick * scale), 0, 1, tall), translucent(theme.strong_line, 0.45))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if base := scene.base(self._position):
            painter.setPen(_dashed(theme))
            x = round(base.distribution.mean * scale) + 0.5
            painter.drawLine(QPointF(x, 0), QPointF(x, tall))
        half = min(max(round(scene.pitch * 0.24), 4), 9)
        dot, ring = min(half - 0.6, 5, 1.8 + self.box.width() / 50), QPen(QColor(theme.surface), 1)
        for place, row in enumerate(scene.picture.rows[scene.first : scene.first + scene.count]):
            if score := row.scores[self._position]:
                y, colour = round((place + 0.5) * scene.pitch), theme.series_colour(row.colour)
                low, start, end, high = (round(each * scale) for each in _spread(score.distribution))
                painter.fillRect(QRectF(low, y - 1, high - low, 2), colour)
                painter.fillRect(QRectF(start - 1, y - half, end - start + 2, 2 * half), colour)
                painter.setPen(ring)
                painter.setBrush(QColor(theme.text))
                painter.drawEllipse(QPointF(score.distribution.mean * scale, y), dot, dot)


class RowsScene(Scene):
    """It paints the names, the figures and the key. Only whole rows are shown: `count` of them, from `first`."""

    def __init__(self) -> None:
        super().__init__()
        self.picture = RowsPicture()
        self.first = self.count = 0
        self.selected: tuple[int, int] | None = None  # Row and column.
        self.pointed: int | None = None
        self.has_focus = False
        self.top = self.pitch = self.left = self.wide = 1.0
        self._columns: list[_Column] = []
        self._line = line_height()
        self._font, self._bold, self._small = chart_font(), chart_font(bold=True), chart_font(0.85)

    def height_for(self, picture: RowsPicture, pitch: float) -> float:
        """With rows so many lines of text tall."""
        return self._head(picture) + len(picture.rows) * pitch * self._line + self._line + 8

    def _head(self, picture: RowsPicture) -> int:
        return (self._line + 4) * (1 + (len(picture.columns) > 1))

    def show_rows(self, picture: RowsPicture, size: QSizeF, theme: Theme, first: int = 0, tallest: float = 2.6) -> None:
        self.take_room(size, theme)
        self.picture, self.top = picture, self._head(picture)
        room = size.height() - self.top - self._line - 8
        self.count = max(0, min(len(picture.rows), int(room // (self._line + 1))))
        self.pitch = min(room / max(self.count, 1), tallest * self._line)
        self.first = max(0, min(first, len(picture.rows) - self.count))
        self._share_width()
        while len(self._columns) < len(picture.columns):
            self._columns.append(_Column(self, len(self._columns)))
        for at, column in enumerate(self._columns):
            exists = at < len(picture.columns)
            scores = [score for row in picture.rows if exists and (score := row.scores[at])]
            left = self.left + at * self.wide + self.inset
            area = QRectF(round(left), self.top, round(self._plot), round(self.count * self.pitch))
            column.place(area, scores, exists and self._plot >= _NARROWEST_PLOT)
            column.axis.overhang = self.wide - self.inset - self._plot - self._caption_width - 9
            column.axis.setVisible(column.box.isVisible() and self._plot > _NARROWEST_RULED_PLOT)

    def _share_width(self) -> None:
        """When room is short the names are cut, the means lose a decimal, and at last the chances and spreads go."""
        picture, measure = self.picture, QFontMetricsF(self._bold).horizontalAdvance
        width, columns = self.size.width(), max(len(picture.columns), 1)
        scores = [score for row in picture.rows for score in row.scores if score]
        names = sorted(measure(row.name) + _SWATCH + 2 * _GAP for row in picture.rows) or [0]
        usual = min(max(0.85 * names[len(names) // 2], width * 0.24), width * 0.37)  # Most names should show whole.
        self.left = round(min(max(names[-1], 70), max(usual, min(width * 0.45, width - 260 * columns))))
        self.wide = (width - self.left) / columns
        self._is_roomy = self.wide > _ROOMY_COLUMN
        highest = max((score.distribution.mean for score in scores), default=0)
        self._digits = 2 if self._is_roomy or highest < 2 else 1
        sign = "+" * (picture.baseline is not None)
        self._mean = measure(f"{_BEST}{' ' * self._is_roomy}{sign}{fixed(highest, self._digits)}") + 2
        chance = (
            measure(">99.9%") + 2 * _GAP
            if self._is_roomy
            else QFontMetricsF(self._small).horizontalAdvance(f">99%{' ' * 2 * len(sign)}")
        )
        self._chance = chance if any(score.destroyed is not None for score in scores) else 0
        spare = self.wide - self._mean - 2 * self.inset - 10 * self._is_roomy
        self._chance *= spare - self._chance >= _NARROWEST_PLOT
        self._plot = spare - self._chance

    @property
    def _caption_width(self) -> float:
        measure = QFontMetricsF(self._small).horizontalAdvance
        return self._chance + measure("mean") if self._is_roomy or not self._chance else measure("mean, destroy")

    @property
    def inset(self) -> int:
        """From a column's edge to its plot."""
        return 12 if self._is_roomy else 7

    def base(self, column: int) -> Score | None:
        return None if self.picture.baseline is None else self.picture.rows[self.picture.baseline].scores[column]

    def box(self, row: int, column: int | None = None) -> QRectF:
        """Of a cell, or else of the whole row."""
        top, bottom = (round(self.top + (each - self.first) * self.pitch) for each in (row, row + 1))
        left, wide = (0, self.size.width()) if column is None else (self.left + column * self.wide, self.wide)
        return QRectF(left, top, wide, bottom - top)

    def at(self, point: QPointF) -> tuple[int, int] | None:
        """The row and the column. The headings are row -1, and the names column -1."""
        place, column = (point.y() - self.top) // self.pitch, (point.x() - self.left) // self.wide
        if place >= self.count or column >= len(self.picture.columns) or not self.count:
            return None
        return -1 if place < 0 else self.first + int(place), max(-1, int(column))

    def is_on_chance(self, point: QPointF) -> bool:
        return point.x() > self.left and (point.x() - self.left) % self.wide > self.wide - self._chance - 4

    def paint(self, painter: QPainter, *_: Any) -> None:
        if not self.count:
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        picture, theme = self.picture, self.theme
        self._paint_head(painter)
        whole, room = tuple(row.name for row in picture.rows), self.left - _SWATCH - 2
        names, bold_names = fitted(whole, self._font, room), fitted(whole, self._bold, room)
        for at in range(self.first, self.first + self.count):
            row, band = picture.rows[at], self.box(at)
            if at == self.pointed or (self.selected and at == self.selected[0]):
                chosen = self.selected and at == self.selected[0]
                _round(painter, band, translucent(theme.accent_soft if chosen else theme.hover, 0.75))
            elif (at - self.first) % 2:
                _round(painter, band, QColor(theme.card))
            paint_swatch(painter, QPointF(4, band.center().y()), row.colour, theme)
            if at == picture.baseline:
                painter.setPen(_dashed(theme))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(band.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            stands_out = any(score and score.is_best for score in row.scores) and bold_names[at] == names[at]
            font = self._bold if stands_out else self._font
            write(painter, band.adjusted(_SWATCH, 0, 0, 0), names[at], font, theme.text)
            for column, score in enumerate(row.scores):
                self._paint_cell(
                    painter, self.box(at, column), score, None if at == picture.baseline else self.base(column)
                )
        if self.selected and self.has_focus and 0 <= self.selected[0] - self.first < self.count:
            painter.setPen(QPen(QColor(theme.accent), 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self.box(*self.selected).adjusted(2.5, 0.5, -0.5, -0.5), 4, 4)
        self._paint_key(painter)

    def _figure_boxes(self, cell: QRectF) -> tuple[QRectF, QRectF]:
        chance = cell.adjusted(0, 0, -4, 0)
        return chance.adjusted(0, 0, -self._chance, 0), chance

    def _paint_cell(self, painter: QPainter, cell: QRectF, score: Score | None, base: Score | None) -> None:
        theme, (mean_box, chance_box) = self.theme, self._figure_boxes(cell)
        if score is None:
            write(painter, mean_box, "n/a", self._font, theme.faint, RIGHT)
            return
        mean, digits = score.distribution.mean, int(self._is_roomy)
        text = from_baseline(mean - base.distribution.mean, self._digits) if base else fixed(mean, self._digits)
        ink = theme.text if mean else theme.faint
        if base:
            ink = {"+": theme.gain, "-": theme.problem}.get(text[0], theme.muted)
        if score.is_best:
            for colour in (QColor(theme.surface), translucent(theme.gain, 0.2)):  # The same on a selected row.
                _round(painter, cell.adjusted(2, 0.5, 0, -0.5), colour)
            text = f"{_BEST}{' ' * self._is_roomy}{text}"
        write(painter, mean_box, text, self._bold if score.is_best else self._font, ink, RIGHT)
        if self._chance and score.destroyed is not None:
            if base and base.destroyed is not None:
                text = signed(100 * (score.destroyed - base.destroyed), digits)
                text = f"{text}%" if float(text) else "±0"
            else:
                text = percent(score.destroyed, digits)
            ink = theme.muted if max(score.destroyed, (base and base.destroyed) or 0) >= 0.01 else theme.faint
            write(painter, chance_box, text, self._font if self._is_roomy else self._small, ink, RIGHT)

    def _paint_head(self, painter: QPainter) -> None:
        theme, line, picture = self.theme, self._line + 4, self.picture
        write(painter, QRectF(4, self.top - line, self.left, line), picture.measure, self._small, theme.muted)
        painter.fillRect(QRectF(0, self.top - 1, self.size.width(), 1), QColor(theme.line))
        for at, title in enumerate(fitted(picture.columns, self._bold, self.wide - _GAP - 3)):
            captions = QRectF(self.left + at * self.wide, self.top - line, self.wide, line)
            mean_box, chance_box = self._figure_boxes(captions)
            if self._is_roomy:
                write(painter, mean_box, "mean", self._small, theme.muted, RIGHT)
            words = ["mean"] * (not self._is_roomy) + ["destroy"] * bool(self._chance)
            write(painter, chance_box, ", ".join(words), self._small, theme.muted, RIGHT)
            if len(picture.columns) > 1:
                ink = theme.accent if self.selected and self.selected[1] == at else theme.text
                write(painter, captions.adjusted(_GAP, -line, 0, -line + 2), title, self._bold, ink)
                rule = QRectF(round(captions.left()), 3, 1, self.top + self.count * self.pitch - 3)
                painter.fillRect(rule, QColor(theme.line))

    def _paint_key(self, painter: QPainter) -> None:
        theme, metrics = self.theme, QFontMetricsF(self._small)
        box = QRectF(4, round(self.top + self.count * self.pitch) + 4, self.size.width() - 8, self._line)
        last, total, y = self.first + self.count, len(self.picture.rows), round(box.center().y())
        more = f"{self.first + 1} to {last} of {total}" * (self.count < total)
        write(painter, box, more, self._small, theme.muted, RIGHT)
        box.setRight(box.right() - metrics.horizontalAdvance(more) - 12)
        keys = [(0, f"{_BEST} highest mean"), (0, "● mean"), (4, "middle 50% of rolls"), (1, "middle 80%")]
        if self.picture.baseline is not None:
            keys.insert(0, (0, "± from the baseline (dashed)"))
        for half, words in keys:
            indent = 20 * bool(half)
            if indent + metrics.horizontalAdvance(words) > box.width():
                break
            painter.fillRect(QRectF(box.left(), y - half, 15, 2 * half), QColor(theme.faint))
            write(painter, box.adjusted(indent, 0, 0, 0), words, self._small, theme.muted, LEFT)
            box.setLeft(box.left() + indent + metrics.horizontalAdvance(words) + 14)


def _dashed(theme: Theme) -> QPen:
    return QPen(QColor(theme.muted), 1, Qt.PenStyle.DashLine)


def _round(painter: QPainter, box: QRectF, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(box, 4, 4)
