"""The lab's own charts, as values that paint themselves, and the widget that shows one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from desktop_app.model.basics.table import Table
from desktop_app.model.dice.figures import exact_percent
from desktop_app.model.dice.lab.ranges import RangeTable
from desktop_app.ui.base.picture import Picture, chart_font, translucent
from desktop_app.ui.base.theme import Theme, current_theme
from desktop_app.ui.charts.axes import round_step, ticks_between

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
MOST_PICTURED_ROWS = 120
_ROOM_FOR_A_LIST = 70


def write(painter: QPainter, box: QRectF, text: str, colour: str, align: Qt.AlignmentFlag = LEFT) -> None:
    """One line, cut short to fit."""
    painter.setPen(QColor(colour))
    metrics = QFontMetricsF(painter.font())
    painter.drawText(box, align, metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width() + 1))


class PictureView(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__(accessibleName=name)
        self.picture: Picture | None = None

    def show_picture(self, picture: Picture | None) -> None:
        self.picture = picture
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.picture:
            with QPainter(self) as painter:
                self.picture.paint(painter, QRectF(self.rect()), current_theme())


@dataclass(frozen=True)
class TablePicture:
    table: Table
    subtitle: str = ""

    @property
    def title(self) -> str:
        return self.table.title

    @property
    def least_size(self) -> QSizeF:
        return QSizeF(min(sum(self._widths()), 1800), (len(self.table.rows) + 1) * 21)

    def _widths(self) -> list[float]:
        width = QFontMetricsF(chart_font(bold=True)).horizontalAdvance
        return [
            min(max(width(text) for text in (each.title, *(row[place].text for row in self.table.rows))), 700) + 24
            for place, each in enumerate(self.table.columns)
        ]

    def paint(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        columns, widths = self.table.columns, self._widths()
        lines = [[each.title for each in columns], *([cell.text for cell in row] for row in self.table.rows)]
        tall, scale = min(area.height() / len(lines), 44), area.width() / sum(widths)
        for number, line in enumerate(lines):
            band = QRectF(area.left(), area.top() + number * tall, area.width(), tall)
            if number % 2:
                painter.fillRect(band, QColor(theme.card))
            painter.setFont(chart_font(bold=not number))
            for text, each, left, width in zip(line, columns, accumulate(widths, initial=0), widths, strict=False):
                box = QRectF(band.left() + left * scale + 8, band.top(), width * scale - 16, tall)
                write(painter, box, text, theme.text if number else theme.muted, RIGHT if each.numeric else LEFT)
        painter.fillRect(QRectF(area.left(), area.top() + tall - 1, area.width(), 1), QColor(theme.strong_line))


class Strip(NamedTuple):
    name: str
    table: RangeTable
    labels: Sequence[str]


@dataclass(frozen=True)
class ShareStrips:
    """Each table as a bar cut in proportion to its true chances, with marks where the cuts should be."""

    strips: Sequence[Strip]
    title: str = ""
    subtitle: str = ""

    def paint(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        line = QFontMetricsF(chart_font()).height()
        each = min(area.height() / max(len(self.strips), 1), 150)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for number, strip in enumerate(self.strips):
            caption = QRectF(area.left(), area.top() + number * each, area.width(), line)
            painter.setFont(chart_font(0.92, bold=True))
            write(painter, caption, strip.name, theme.muted)
            painter.setFont(chart_font(0.92))
            write(painter, caption, "" if number else "▼ where the cuts would be exact", theme.muted, RIGHT)
            self._paint_bar(
                painter, QRectF(area.left(), caption.bottom() + 7, area.width(), each - line - 15), strip, theme
            )

    def _paint_bar(self, painter: QPainter, bar: QRectF, strip: Strip, theme: Theme) -> None:
        painter.setFont(chart_font())
        metrics, left, ideal = QFontMetricsF(painter.font()), bar.left(), bar.left()
        for place, (slot, text) in enumerate(zip(strip.table.slots, strip.labels, strict=True)):
            box = QRectF(left, bar.top(), float(slot.chance) * bar.width(), bar.height())
            left, ideal = box.right(), ideal + float(slot.wanted) * bar.width()
            box.adjust(0, 0, -1.5 if box.width() > 5 else 0, 0)
            colour = theme.series_colour(place)
            painter.fillRect(box, translucent(colour, 0.24))
            painter.fillRect(QRectF(box.left(), box.bottom() - 3, box.width(), 3), colour)
            tall = box.height() > 2 * metrics.height() + 4
            if "," in text and box.width() > _ROOM_FOR_A_LIST:  # A list can be cut short; a range would mislead.
                text = metrics.elidedText(text[:300], Qt.TextElideMode.ElideRight, box.width() - 12)
            both = f"{text}{chr(10) if tall else '  ·  '}{exact_percent(slot.chance)}"
            fitting = next((each for each in (both, text) if metrics.size(0, each).width() < box.width() - 4), "")
            painter.setPen(QColor(theme.text))
            painter.drawText(box.adjusted(0, 0, 0, -2), CENTRE, fitting)
            if place < len(strip.labels) - 1 < 100:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.text))
                top = bar.top() - 6
                painter.drawPolygon(
                    [QPointF(ideal - 5, top), QPointF(ideal + 3.5, top), QPointF(ideal - 0.75, top + 7)]
                )


@dataclass(frozen=True)
class ChanceAgainstN:
    """A point for each n from 1, on a logarithmic scale. Chances of zero have a row of their own."""

    chances: Sequence[float]
    marked: int
    caption: str
    title: str = ""
    subtitle: str = ""

    def paint(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        painter.setFont(chart_font(0.92, bold=True))
        line, count = QFontMetricsF(painter.font()).height(), len(self.chances)
        lowest = min(-1, math.floor(math.log10(min(filter(None, self.chances), default=1))))
        plot = area.adjusted(62, line + 14, -16, -2 * line - 12)
        write(painter, QRectF(area.left(), area.top(), area.width(), line), self.caption, theme.muted)
        write(painter, QRectF(plot.left(), area.bottom() - line, plot.width(), line), "n: dice", theme.muted, CENTRE)

        def place(n: float, chance: float) -> QPointF:
            depth = math.log10(chance) / lowest * (plot.height() - 1.6 * line) if chance else plot.height()
            return QPointF(plot.left() + (n - 0.5) / count * plot.width(), plot.top() + depth)

        painter.setFont(chart_font(0.92))
        stride = math.ceil(-lowest * 1.3 * line / max(plot.height() - 1.6 * line, 1))
        for chance in (0, *(10.0**power for power in range(0, lowest - 1, -stride))):
            y = round(place(0, chance).y())
            painter.fillRect(QRectF(plot.left(), y, plot.width(), 1), QColor(theme.line if chance else theme.faint))
            tick = f"{chance * 100:g}%" if chance else "never"
            write(painter, QRectF(area.left(), y - line / 2, 57, line), tick, theme.muted, RIGHT)
        for n in ticks_between(1, count, max(1, round_step(count * 44 / max(plot.width(), 1)))):
            box = QRectF(place(n, 0).x() - 25, plot.bottom() + 7, 50, line)
            write(painter, box, f"{n:,.0f}", theme.muted, CENTRE)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        x = place(self.marked, 0).x()
        painter.setPen(QPen(QColor(theme.muted), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(x, plot.top() - 4, x, plot.bottom()))
        painter.setPen(Qt.PenStyle.NoPen)
        radius = min(4, max(1.2, plot.width() / count / 2.5))
        for n, chance in enumerate(self.chances, 1):
            painter.setBrush(theme.series_colour(0 if chance else 2))
            size = 5.5 if n == self.marked else radius
            painter.drawEllipse(place(n, chance), size, size)
