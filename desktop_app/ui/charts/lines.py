"""A line for each series over the steps of something varied, with who leads where, and the crossings."""

import html
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QKeyEvent, QMouseEvent, QPainter, QPen, QPolygonF

from desktop_app.model.basics.names import shortened
from desktop_app.model.basics.wording import fixed
from desktop_app.ui.base.picture import chart_font, translucent
from desktop_app.ui.base.theme import Theme, current_theme
from desktop_app.ui.charts.axes import round_step, ticks_between
from desktop_app.ui.charts.marks import line_pen
from desktop_app.ui.charts.scene import CENTRE, RIGHT, Scene, SceneView, view_box, write
from desktop_app.ui.widgets.names import fitted

_MOST_READ_OUT = 10

_MOST_NAMED = 12


class Curve(NamedTuple):
    name: str
    colour: int
    values: tuple[float, ...]
    stands_out: bool  # The others are grey.


class Lead(NamedTuple):
    first: int
    last: int
    curve: int | None  # None: a tie.


@dataclass(frozen=True)
class LinesPicture:
    """A `Picture`, and what a `LinesChart` shows."""

    curves: tuple[Curve, ...] = ()
    steps: tuple[str, ...] = ()
    across: str = ""  # What is varied,
    up: str = ""  # and what is measured.
    leads: tuple[Lead, ...] = ()
    crossings: tuple[tuple[float, float, bool], ...] = ()  # Step, value, and whether the lead changes there.
    present: int | None = None  # The step at which things stand now.
    title: str = ""
    subtitle: str = ""

    def named(self, room: int) -> list[int]:
        """The curves with a name beside them, given room for so many: the grey ones too, if all are few."""
        is_few = len(self.curves) <= min(room, _MOST_NAMED)
        return [at for at, curve in enumerate(self.curves) if is_few or curve.stands_out]

    def paint(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        root = LinesScene()
        root.show_lines(self, area.size(), theme)
        root.render(painter, area)


class LinesScene(Scene):
    """Drawn in pixels, for the reason given in `marks`. The view box holds the ranges, and maps them."""

    def __init__(self) -> None:
        super().__init__()
        self.picture = LinesPicture()
        self.cursor_at: int | None = None
        self.box, self.area = view_box(self), QRectF()
        self._font, self._small = chart_font(), chart_font(0.92)
        self._line = QFontMetricsF(self._font).height()
        self._ticks: list[float] = []
        self.named: list[int] = []

    def show_lines(self, picture: LinesPicture, size: QSizeF, theme: Theme) -> None:
        self.take_room(size, theme)
        self.picture, measure, line = picture, QFontMetricsF(self._font).horizontalAdvance, self._line
        values = [0.0, *(value for curve in picture.curves for value in curve.values)]
        low, high = min(values) * 1.06, max(values) * 1.06 or float(min(values) == 0)
        top, tall = 2 * line + 16, max(size.height() - 4 * line - 24, 20)
        self._ticks = ticks_between(low, high, round_step((high - low) * 30 / tall))
        left = max(measure(f"{tick:.6g}") for tick in self._ticks) + 10
        self.named = picture.named(int(tall // line))
        names = max((measure(picture.curves[at].name) for at in self.named), default=0)
        right = min(names + 22, size.width() * 0.27)
        self.area = QRectF(QRectF(left, top, max(size.width() - left - right, 20), tall).toRect())
        self.box.setGeometry(self.area)
        self.box.setRange(xRange=(-0.5, max(len(picture.steps), 1) - 0.5), yRange=(low, high))
        self.box.updateMatrix()

    def point(self, step: float, value: float = 0) -> QPointF:
        return QPointF(self.box.mapViewToScene(QPointF(step, value)))

    def step_at(self, position: QPointF) -> int | None:
        return (
            round(self.box.mapSceneToView(position).x()) if self.area.adjusted(1, 0, -1, 0).contains(position) else None
        )

    def slot(self, first: int, last: int) -> QRectF:
        left, right = self.point(first - 0.5).x(), self.point(last + 0.5).x()
        return QRectF(left, self.area.top(), right - left, self.area.height())

    def paint(self, painter: QPainter, *_: Any) -> None:
        picture, theme = self.picture, self.theme
        if not picture.curves:
            return
        self._paint_axes(painter)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_leads(painter)
        prominent = [curve for curve in picture.curves if curve.stands_out]
        for curve in (*(each for each in picture.curves if not each.stands_out), *prominent):
            points = [self.point(*each) for each in enumerate(curve.values)]
            grey = QPen(translucent(theme.faint, 0.45), 1)
            painter.setPen(line_pen(theme, curve.colour, prominent.index(curve)) if curve.stands_out else grey)
            painter.drawPolyline(QPolygonF(points))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.series_colour(curve.colour))
            for point in points * curve.stands_out:
                painter.drawEllipse(point, 2.6, 2.6)
        painter.setBrush(QColor(theme.surface))
        for step, value, takes_lead in picture.crossings:
            painter.setPen(QPen(QColor(theme.text if takes_lead else theme.muted), 1.8 if takes_lead else 1.2))
            painter.drawEllipse(self.point(step, value), *[4.6 if takes_lead else 3.2] * 2)
        self._paint_names(painter)

    def _paint_axes(self, painter: QPainter) -> None:
        picture, theme, area, line = self.picture, self.theme, self.area, self._line
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for step, opacity in ((picture.present, 0.05), (self.cursor_at, 0.09)):
            if step is not None:
                painter.fillRect(self.slot(step, step), translucent(theme.text, opacity))
        for tick in self._ticks:
            y = round(self.point(0, tick).y())
            painter.fillRect(QRectF(area.left(), y, area.width(), 1), QColor(theme.line if tick else theme.faint))
            write(
                painter, QRectF(0, y - line / 2, area.left() - 5, line), f"{tick:.6g}", self._small, theme.muted, RIGHT
            )
        widest = max(map(QFontMetricsF(self._small).horizontalAdvance, picture.steps)) + 6
        for step in range(0, len(picture.steps), int(widest // self.slot(0, 0).width()) + 1):
            box = QRectF(self.point(step).x() - widest, area.bottom() + 4, 2 * widest, line)
            is_now = step == picture.present
            write(
                painter,
                box,
                picture.steps[step],
                chart_font(0.92, bold=is_now),
                theme.text if is_now else theme.muted,
                CENTRE,
            )
        caption, foot = chart_font(0.92, bold=True), QRectF(area.left(), self.size.height() - line, area.width(), line)
        write(painter, foot, picture.across, caption, theme.muted, CENTRE)
        head = QRectF(0, 0, self.size.width(), line)
        write(painter, head, picture.up, caption, theme.muted)
        keys = ["○ crossing"] * bool(picture.crossings) + ["shaded: now"] * (picture.present is not None)
        write(painter, head, "    ".join(keys), self._small, theme.muted, RIGHT)

    def _paint_leads(self, painter: QPainter) -> None:
        """A band above the plot."""
        curves, theme = self.picture.curves, self.theme
        for first, last, at in self.picture.leads:
            box = self.slot(first, last).adjusted(1, 0, -1, 0)
            box = QRectF(box.left(), self._line + 5, box.width(), self._line + 6)
            colour = QColor(theme.faint) if at is None else theme.series_colour(curves[at].colour)
            painter.fillRect(box, translucent(colour, 0.2))
            painter.fillRect(box.adjusted(0, box.height() - 2, 0, 0), colour)
            name = (
                "Tie" if at is None else fitted(tuple(each.name for each in curves), self._small, box.width() - 4)[at]
            )
            if at is None or box.width() > 4 * self._line:  # Less would hold only a scrap of a name.
                write(painter, box.adjusted(0, 0, 0, -2), name, self._small, theme.text, CENTRE)

    def _paint_names(self, painter: QPainter) -> None:
        """Each beside the end of its line, or as near as the others allow."""
        curves, area, line = self.picture.curves, self.area, self._line
        names = fitted(tuple(curve.name for curve in curves), self._font, self.size.width() - area.right() - 16)
        ends = [(self.point(len(curves[at].values) - 1, curves[at].values[-1]), at) for at in self.named]
        ends = sorted(ends, key=lambda end: end[0].y())[: int(area.height() // line) + 1]
        offsets = line * np.arange(len(ends))
        pushed = np.maximum.accumulate(np.array([end.y() for end, _ in ends]) - offsets)
        for (end, at), y in zip(ends, np.minimum(pushed, area.bottom() - offsets[-1:]) + offsets, strict=True):
            stands_out = curves[at].stands_out
            colour = self.theme.series_colour(curves[at].colour) if stands_out else QColor(self.theme.faint)
            painter.setPen(QPen(translucent(colour, 0.5), 1, Qt.PenStyle.DotLine))
            painter.drawLine(end, QPointF(area.right() + 3, y))
            painter.fillRect(QRectF(area.right() + 3, y - 4, 8, 8), colour)
            write(
                painter,
                QRectF(area.right() + 15, y - line / 2, self.size.width(), line),
                names[at],
                self._font,
                self.theme.text if stands_out else self.theme.muted,
            )


class LinesChart(SceneView):
    def __init__(self) -> None:
        self.root = LinesScene()
        super().__init__(self.root, "Chart of lines", "The left and right arrow keys read each step's values.")
        self.picture = LinesPicture()

    def show_lines(self, picture: LinesPicture) -> None:
        self.picture = picture
        self.redraw()

    def draw(self) -> None:
        self.root.show_lines(self.picture, QSizeF(self.size()), current_theme())
        self._read_out(self.root.cursor_at)

    def _read_out(self, step: int | None) -> None:
        picture, theme = self.picture, current_theme()
        self.root.cursor_at = step = (
            None if step is None or not picture.curves else min(max(step, 0), len(picture.steps) - 1)
        )
        self.root.update()
        if step is None:
            self.readout.hide()
            return
        ranked = sorted(picture.curves, key=lambda curve: -curve.values[step])[:_MOST_READ_OUT]
        names = shortened([curve.name for curve in ranked], lambda text: len(text) <= 40)
        rows = [
            f'<tr><td><span style="color:{theme.series_colour(curve.colour).name()}">■</span> {html.escape(name)}</td>'
            f'<td align="right">&nbsp;&nbsp;{fixed(curve.values[step])}</td></tr>'
            for curve, name in zip(ranked, names, strict=True)
        ]
        slot, heading = self.root.slot(step, step), html.escape(f"{picture.across}: {picture.steps[step]}")
        self.show_readout(f"<b>{heading}</b><table>{''.join(rows)}</table>", slot.left(), slot.right(), slot.top() + 4)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._read_out(self.root.step_at(event.position()))

    def leaveEvent(self, _event: QEvent) -> None:
        self._read_out(None)

    def focusOutEvent(self, _event: QEvent) -> None:
        self._read_out(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            at = self.root.cursor_at
            self._read_out(
                (self.picture.present or 0) if at is None else at + (1 if event.key() == Qt.Key.Key_Right else -1)
            )
        else:
            event.ignore()
