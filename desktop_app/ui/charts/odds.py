"""Distributions to chart side by side, as a value."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from desktop_app.model.basics.distribution import Distribution

Tail = Literal["at least", "at most"]
Plots = Literal["both", "histogram", "curves"]

# The axis leaves out this much of each tail. Zooming out shows it.
_UNSEEN_TAIL = 0.0005


class Series(NamedTuple):
    name: str
    colour: int  # An index into the theme's series colours.
    distribution: Distribution


@dataclass(frozen=True)
class ChartedOdds:
    """What a histogram above cumulative curves shows."""

    series: tuple[Series, ...] = ()
    axis_label: str = ""
    title: str = ""
    subtitle: str = ""
    tail: Tail = "at least"
    plots: Plots = "both"
    shaded: tuple[tuple[int, int], ...] = ()  # Ranges of outcomes, both ends included.
    zoom: tuple[float, float] | None = None
    foremost: int | None = None  # A series to bring out. The others fade.
    baseline: int | None = None  # The series that the others' means are given as differences from.
    side_by_side: bool = False  # For a low area.

    def span(self, tail: float = _UNSEEN_TAIL) -> tuple[float, float]:
        """The stretch of axis that holds all but `tail` at each end."""
        if not self.series:
            return -0.5, 5.5
        each = [series.distribution for series in self.series]
        low = min(one.percentile(tail) for one in each)
        high = max(one.percentile(1 - tail) if tail else int(one.outcomes[-1]) for one in each)
        return low - 0.5, high + 0.5
