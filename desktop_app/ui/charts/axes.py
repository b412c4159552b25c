"""Axes for whole numbers and for chances."""

import math
from typing import Any

import pyqtgraph as pg
from PySide6.QtGui import QFontMetricsF, QPainter

from desktop_app.ui.charts.picture import chart_font
from desktop_app.ui.theme import Theme


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20, ... or of their tenths, hundredths, ... that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * (1 - 1e-9))


def ticks_between(low: float, high: float, step: float) -> list[float]:
    return [index * step for index in range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)]


def chance_ticks(top: float, pixels: float) -> list[float]:
    least = top * 26 / max(pixels, 26)
    return ticks_between(0, top, 0.25 if top >= 1 and 0.1 < least <= 0.25 else round_step(least))


class _Axis(pg.AxisItem):
    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=0)
        self.metrics = QFontMetricsF(chart_font(0.92))
        self.setStyle(tickFont=chart_font(0.92), hideOverlappingLabels=False, tickTextOffset=5)

    def use_theme(self, theme: Theme) -> None:
        self.setPen(pg.mkPen(None))
        self.setTextPen(theme.muted)

    def paint(self, painter: QPainter, *_: Any) -> None:
        # pyqtgraph replays a recorded picture, which Qt rescales by the device's resolution in a PDF or an SVG.
        painter.setFont(self.style["tickFont"])
        if specs := self.generateDrawSpecs(painter):
            painter.setPen(self.textPen().color())
            for box, flags, text in specs[2]:
                painter.drawText(box, int(flags), text)


class WholeAxis(_Axis):
    def __init__(self) -> None:
        super().__init__("bottom")
        self.setHeight(self.metrics.height() + 6)

    def tickValues(self, low: float, high: float, pixels: float) -> list[tuple[float, list[float]]]:
        widest = max(self.metrics.horizontalAdvance(f"{round(end):,}") for end in (low, high))
        step = max(1.0, round_step((high - low) * (widest + 16) / max(pixels, 1)))
        return [(step, ticks_between(low, high, step))]

    def tickStrings(self, values: list[float], *_: float) -> list[str]:
        return [f"{round(value):,}" for value in values]


class ChanceAxis(_Axis):
    def __init__(self) -> None:
        super().__init__("left")
        self.setWidth(self.metrics.horizontalAdvance("0.05%") + 8)

    def tickValues(self, _low: float, high: float, pixels: float) -> list[tuple[float, list[float]]]:
        return [(1.0, chance_ticks(high, pixels))]

    def tickStrings(self, values: list[float], *_: float) -> list[str]:
        texts = [f"{value * 100:.6g}%" for value in values]
        needed = max(map(self.metrics.horizontalAdvance, texts), default=0) + 8
        return texts if needed <= self.width() + 1 else [f"{value:.0e}" if value else "0" for value in values]
