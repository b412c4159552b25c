"""A legend that flows over as many lines as it needs."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from desktop_app.ui.base.picture import SWATCH_WIDTH, chart_font, paint_swatch
from desktop_app.ui.base.theme import Theme

_GAP = 18
_LONGEST_NAME = 260


class LegendEntry(NamedTuple):
    name: str
    colour: int
    note: str = ""


class Legend:
    """Entries laid out for a width."""

    def __init__(self, entries: Sequence[LegendEntry], width: float, *, lines: bool = True) -> None:
        self._font = chart_font()
        self._lines = lines
        self._indent = SWATCH_WIDTH if lines else 15
        metrics = QFontMetricsF(self._font)
        self._line_height = metrics.height() + 4
        self._placed: list[tuple[LegendEntry, QPointF, float]] = []
        x = y = 0.0
        for entry in entries:
            name = metrics.elidedText(entry.name, Qt.TextElideMode.ElideMiddle, max(_LONGEST_NAME, width / 2.5))
            name_width = metrics.horizontalAdvance(name) + (6 if entry.note else 0)
            needed = self._indent + name_width + metrics.horizontalAdvance(entry.note)
            if x and x + needed > width:
                x, y = 0.0, y + self._line_height
            self._placed.append((entry._replace(name=name), QPointF(x, y), name_width))
            x += needed + _GAP
        self.height = y + self._line_height if entries else 0.0

    def paint(self, painter: QPainter, origin: QPointF, theme: Theme) -> None:
        painter.setFont(self._font)
        metrics = QFontMetricsF(self._font)
        to_baseline = (metrics.ascent() - metrics.descent()) / 2
        for entry, place, name_width in self._placed:
            middle = origin + place + QPointF(0, self._line_height / 2)
            paint_swatch(painter, middle, entry.colour, theme, line=self._lines)
            painter.setPen(QColor(theme.text))
            painter.drawText(middle + QPointF(self._indent, to_baseline), entry.name)
            painter.setPen(QColor(theme.muted))
            painter.drawText(middle + QPointF(self._indent + name_width, to_baseline), entry.note)
