"""Axes for whole numbers and for chances."""

import math
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from desktop_app.ui.base.picture import chart_font
from desktop_app.ui.base.theme import LIGHT

RIGHT_MARGIN = 12  # Beside a plot, for its last label.


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20, ... or of their tenths, hundredths, ... that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * (1 - 1e-9))


def ticks_between(low: float, high: float, step: float) -> list[float]:
    return [index * step for index in range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)]


def chance_ticks(top: float, pixels: float) -> list[float]:
    least = top * 24 / max(pixels, 24)
    return ticks_between(0, top, 0.25 if (0.1 if top >= 1 else 0.2) < least <= 0.25 else round_step(least))


class _Axis(pg.AxisItem):
    """Labels only, painted directly.

    pyqtgraph replays a recorded picture, which is slower, and which Qt rescales wrongly in a PDF or an SVG.
    """

    def __init__(self, side: str, font_scale: float = 0.92) -> None:
        super().__init__(side)
        self._font = chart_font(font_scale)
        self.metrics = QFontMetricsF(self._font)
        self.theme = LIGHT

    def labels(self, low: float, high: float) -> list[tuple[QPointF, str]]:
        """Each with the start of its baseline."""
        raise NotImplementedError

    def boundingRect(self) -> QRectF:
        return QRectF(QPointF(), self.size()).adjusted(-40, -10, 40, 10)

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setFont(self._font)
        painter.setPen(QColor(self.theme.muted))
        for start, text in self.labels(*self.range):
            painter.drawText(start, text)


class WholeAxis(_Axis):
    def __init__(self, font_scale: float = 0.92) -> None:
        super().__init__("bottom", font_scale)
        self.overhang: float = RIGHT_MARGIN  # How far a label may pass its end.
        self.setHeight(self.metrics.height() + 6)

    def ticks(self) -> list[float]:
        low, high = self.range
        widest = max(self.metrics.horizontalAdvance(f"{round(end):,}") for end in (low, high))
        return ticks_between(low, high, max(1.0, round_step((widest + 14) * (high - low) / max(self.width(), 1))))

    def labels(self, low: float, high: float) -> list[tuple[QPointF, str]]:
        measure, per_unit = self.metrics.horizontalAdvance, max(self.width(), 1) / (high - low)
        placed = [((tick - low) * per_unit - measure(text := f"{round(tick):,}") / 2, text) for tick in self.ticks()]
        room, baseline = self.width() + self.overhang, self.metrics.ascent() + 4
        return [(QPointF(left, baseline), text) for left, text in placed if left + measure(text) <= room]


class ChanceAxis(_Axis):
    def __init__(self) -> None:
        super().__init__("left")
        self.setWidth(self.metrics.horizontalAdvance("0.05%") + 8)

    def labels(self, _low: float, high: float) -> list[tuple[QPointF, str]]:
        measure, right, tall = self.metrics.horizontalAdvance, self.width() - 5, self.height()
        ticks = chance_ticks(high, tall)
        texts = [f"{tick * 100:.6g}%" for tick in ticks]
        if max(map(measure, texts)) > right:
            texts = [f"{tick:.1e}".replace(".0e", "e").replace("e-0", "e-") if tick else "0" for tick in ticks]
        drop = (self.metrics.ascent() - self.metrics.descent()) / 2
        pairs = zip(ticks, texts, strict=True)
        return [(QPointF(right - measure(text), tall * (1 - tick / high) + drop), text) for tick, text in pairs]
