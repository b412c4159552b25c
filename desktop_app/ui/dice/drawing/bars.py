"""Bars with names: one for each outcome in words, or a stack of outcomes for each value of a sweep."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from desktop_app.model.basics.wording import percent
from desktop_app.ui.base.picture import chart_font
from desktop_app.ui.base.theme import Theme
from desktop_app.ui.charts.legend import Legend, LegendEntry
from desktop_app.ui.dice.drawing.pictures import CENTRE, RIGHT, write


class Chances(NamedTuple):
    name: str
    colour: int
    values: tuple[float, ...]  # One for each of the picture's labels.


def _paint_head(painter: QPainter, area: QRectF, theme: Theme, caption: str, keyed: tuple[Chances, ...]) -> float:
    """The legend and the caption. Returns where they end."""
    legend = Legend([LegendEntry(each.name, each.colour) for each in keyed], area.width(), lines=False, most_rows=3)
    legend.paint(painter, area.topLeft(), theme)
    painter.setFont(chart_font(0.92, bold=True))
    box = QRectF(area.left(), area.top() + legend.height + 2, area.width(), QFontMetricsF(painter.font()).height())
    write(painter, box, caption, theme.muted)
    return box.bottom() + 10


@dataclass(frozen=True)
class WordBars:
    labels: tuple[str, ...]
    rolls: tuple[Chances, ...]
    title: str = ""
    subtitle: str = ""

    @property
    def least_size(self) -> QSizeF:
        return QSizeF(0, max(len(self.labels) * (len(self.rolls) * 17 + 6) + 60, 240))

    def paint(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        top = _paint_head(painter, area, theme, "Chance of each outcome", self.rolls if len(self.rolls) > 1 else ())
        each = min((area.bottom() - top) / len(self.labels), 70 + 44 * len(self.rolls))
        thick = each * 0.64 / len(self.rolls)
        painter.setFont(chart_font(1.1 if thick > 24 else 0.92))
        metrics = QFontMetricsF(painter.font())
        names = min(max(map(metrics.horizontalAdvance, self.labels)) + 4, area.width() * 0.3)
        left, figure = area.left() + names + 10, metrics.horizontalAdvance(">99.9%") + 12
        scale = (area.right() - left - figure) / max(max(roll.values) for roll in self.rolls)
        for place, label in enumerate(self.labels):
            write(painter, QRectF(area.left(), top + place * each, names, each), label, theme.text, RIGHT)
            for number, roll in enumerate(self.rolls):
                chance, y = roll.values[place], top + (place + 0.18) * each + number * thick
                bar = QRectF(left, y, max(chance * scale, 1.5 * bool(chance)), thick - min(2, thick / 4))
                painter.fillRect(bar, theme.series_colour(roll.colour))
                if thick >= metrics.ascent():
                    write(
                        painter, QRectF(bar.right() + 7, y - 5, figure, bar.height() + 10), percent(chance), theme.text
                    )
        painter.fillRect(QRectF(left - 1, top, 1, each * len(self.labels)), QColor(theme.faint))


@dataclass(frozen=True)
class StackedBars:
    labels: tuple[str, ...]
    parts: tuple[Chances, ...]  # From the top down.
    across: str
    title: str = ""
    subtitle: str = ""

    def paint(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        top = _paint_head(painter, area, theme, "Chance of each outcome", self.parts)
        metrics = QFontMetricsF(painter.font())
        line, left = metrics.height(), area.left() + metrics.horizontalAdvance("100%") + 8
        plot = QRectF(left, top, area.right() - left, max(area.bottom() - top - 2 * line - 8, 10))
        write(painter, QRectF(left, area.bottom() - line, plot.width(), line), self.across, theme.muted, CENTRE)
        painter.setFont(chart_font(0.92))
        for quarter in range(5):
            y: float = round(plot.bottom() - plot.height() * quarter / 4)
            painter.fillRect(QRectF(left, y, plot.width(), 1), QColor(theme.line if quarter else theme.faint))
            write(
                painter,
                QRectF(area.left(), y - line / 2, left - area.left() - 5, line),
                f"{quarter * 25}%",
                theme.muted,
                RIGHT,
            )
        slot, widest = plot.width() / len(self.labels), max(map(metrics.horizontalAdvance, self.labels)) + 8
        wide = min(slot * 0.78, 130)
        for place, label in enumerate(self.labels):
            middle, y = left + (place + 0.5) * slot, plot.top()
            if not place % math.ceil(widest / slot):
                write(painter, QRectF(middle - widest, plot.bottom() + 4, 2 * widest, line), label, theme.muted, CENTRE)
            for part in self.parts:
                box = QRectF(middle - wide / 2, y, wide, part.values[place] * plot.height())
                y, colour, text = box.bottom(), theme.series_colour(part.colour), percent(part.values[place])
                painter.fillRect(box.adjusted(0, 0, 0, -1 * (box.height() > 3)), colour)
                if box.height() >= line and metrics.horizontalAdvance(text) <= wide:
                    brightness = 0.3 * colour.redF() + 0.59 * colour.greenF() + 0.11 * colour.blueF()
                    painter.setPen(Qt.GlobalColor.black if brightness > 0.48 else Qt.GlobalColor.white)
                    painter.drawText(box, CENTRE, text)
