"""A small histogram of the damage once a roll is known, over an outline of what it was before."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from desktop_app.model.basics.distribution import Distribution
from desktop_app.ui.base.picture import chart_font, translucent
from desktop_app.ui.base.theme import current_theme
from desktop_app.ui.charts.axes import round_step, ticks_between

_FAINT = 0.001  # The chance in each tail that is left out.
_TICK_SPACING = 34


class ShiftChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Distribution, Distribution, int] | None = None
        self.setAccessibleName("Damage from here")
        self.setMinimumSize(200, 80)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_shift(self, before: Distribution, after: Distribution, colour: int) -> None:
        self._shown = (before, after, colour)
        self.update()

    def clear(self) -> None:
        self._shown = None
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not self._shown:
            return
        (*both, colour), theme, font = self._shown, current_theme(), chart_font(0.9)
        low, high = min(each.percentile(_FAINT) for each in both), max(each.percentile(1 - _FAINT) for each in both)
        before, after = (np.pad(each.chances, (0, high))[low : high + 1] for each in both)
        line = QFontMetricsF(font).height()
        plot = QRectF(self.rect()).adjusted(6, line + 4, -6, -line - 2)
        width, scale = plot.width() / len(after), plot.height() / max(before.max(), after.max())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font)
            fill, gap, outline = translucent(theme.series_colour(colour), 0.85), min(width * 0.1, 2), []
            for place, (was, now) in enumerate(zip(before.tolist(), after.tolist(), strict=True)):
                left = plot.left() + place * width
                painter.fillRect(QRectF(left + gap, plot.bottom() - now * scale, width - 2 * gap, now * scale), fill)
                outline += [QPointF(x, plot.bottom() - was * scale) for x in (left, left + width)]
            painter.setPen(QColor(theme.strong_line))
            painter.drawLine(plot.bottomLeft(), plot.bottomRight())
            painter.setPen(QPen(QColor(theme.muted), 1.2))
            painter.drawPolyline(QPolygonF(outline))
            for tick in ticks_between(low, high, math.ceil(round_step(max(_TICK_SPACING / width, 1)))):
                middle = plot.left() + (tick - low + 0.5) * width
                painter.drawText(
                    QRectF(middle - 30, plot.bottom() + 2, 60, line), Qt.AlignmentFlag.AlignCenter, f"{tick:g}"
                )
            caption = "Damage now (bars) and before (line)"
            painter.drawText(QRectF(0, 0, self.width(), line), Qt.AlignmentFlag.AlignCenter, caption)
