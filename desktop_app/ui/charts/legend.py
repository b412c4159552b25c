"""A legend that flows over as many lines as it needs, or may have."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from desktop_app.ui.base.picture import chart_font, paint_swatch
from desktop_app.ui.base.theme import Theme
from desktop_app.ui.charts.marks import line_pen
from desktop_app.ui.widgets.names import fitted

_GAP = 18
_SWATCH_WIDTH = 34
_LONGEST_NAME = 260


class LegendEntry(NamedTuple):
    name: str
    colour: int
    note: str = ""


class Legend:
    """Entries laid out for a width."""

    def __init__(
        self,
        entries: Sequence[LegendEntry],
        width: float,
        *,
        lines: bool = True,
        most_rows: int = 99,
        foremost: int | None = None,
    ) -> None:
        """Entries past `most_rows` are only counted. The `foremost` comes first, so as not to be one of them."""
        self._font = chart_font()
        self._lines = lines
        self._indent = _SWATCH_WIDTH if lines else 15
        metrics = QFontMetricsF(self._font)
        self._line_height = metrics.height() + 4
        self._placed: list[tuple[int, LegendEntry, QPointF, float]] = []
        self._rest = (QPointF(), "")
        longest = max(_LONGEST_NAME, width / 2.5)
        if most_rows == 1 and 0 < len(entries) <= 2:  # Both must show, so a short name leaves its room to the other.
            room = width - sum(self._indent + metrics.horizontalAdvance(each.note) + 7 for each in entries) - _GAP
            shortest = min(metrics.horizontalAdvance(each.name) for each in entries) if len(entries) > 1 else 0
            longest = max(room / 2, room - shortest)
        names = fitted(tuple(entry.name for entry in entries), self._font, longest)
        x, row = 0.0, 0
        for done, (place, entry) in enumerate(sorted(enumerate(entries), key=lambda each: each[0] != foremost)):
            name_width = metrics.horizontalAdvance(names[place]) + (6 if entry.note else 0)
            needed = self._indent + name_width + metrics.horizontalAdvance(entry.note)
            rest = f"and {len(entries) - done} more"
            if x and x + needed > width and row < most_rows - 1:
                x, row = 0.0, row + 1
            if (
                row == most_rows - 1
                and x
                and x + needed > width - (done < len(entries) - 1) * (metrics.horizontalAdvance(rest) + _GAP)
            ):
                self._rest = (QPointF(x, row * self._line_height), rest)
                break
            self._placed.append(
                (place, entry._replace(name=names[place]), QPointF(x, row * self._line_height), name_width)
            )
            x += needed + _GAP
        self.is_whole = len(self._placed) == len(entries)
        self.height = (row + 1) * self._line_height if entries else 0.0

    def paint(self, painter: QPainter, origin: QPointF, theme: Theme) -> None:
        painter.setFont(self._font)
        metrics = QFontMetricsF(self._font)
        to_baseline = (metrics.ascent() - metrics.descent()) / 2
        origin = origin + QPointF(0, self._line_height / 2)
        painter.setPen(QColor(theme.muted))
        painter.drawText(origin + self._rest[0] + QPointF(0, to_baseline), self._rest[1])
        for place, entry, start, name_width in self._placed:
            middle = origin + start
            paint_swatch(painter, middle, entry.colour, theme)
            if self._lines:
                painter.setPen(line_pen(theme, entry.colour, place))
                painter.drawLine(middle + QPointF(12, 0), middle + QPointF(_SWATCH_WIDTH - 5, 0))
            painter.setPen(QColor(theme.text))
            painter.drawText(middle + QPointF(self._indent, to_baseline), entry.name)
            painter.setPen(QColor(theme.muted))
            painter.drawText(middle + QPointF(self._indent + name_width, to_baseline), entry.note)
