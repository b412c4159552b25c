"""Whole-number outcomes with their chances: what every chart and table draws."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Chances = NDArray[np.float64]
Outcomes = NDArray[np.int64]

_ALMOST_CERTAIN = math.nextafter(1.0, 0.0)
# Rounding in a running sum must not move a percentile that falls exactly on a step.
_ROUNDING = 1e-12


def share(inside: float, outside: float) -> float:
    """The chance `inside`, given its complement: exactly 1 when, and only when, nothing is `outside`."""
    return min(float(inside), _ALMOST_CERTAIN) if outside > 0 else 1.0


class Distribution:
    """`chances[i]` is the chance of `outcomes[i]`. Outcomes rise; unless given they are 0, 1, 2, ...

    Never change the arrays: distributions are cached and shared.
    """

    def __init__(self, chances: Chances, outcomes: Outcomes | None = None) -> None:
        self.chances = chances
        self._outcomes = outcomes

    @cached_property
    def outcomes(self) -> Outcomes:
        return np.arange(len(self.chances), dtype=np.int64) if self._outcomes is None else self._outcomes

    @cached_property
    def mean(self) -> float:
        return float(self.chances @ self.outcomes)

    @cached_property
    def deviation(self) -> float:
        """The standard deviation."""
        return math.sqrt(float(self.chances @ (self.outcomes - self.mean) ** 2))

    @cached_property
    def below(self) -> Chances:
        """Item i is the chance of the first i outcomes, so there is one more item than there are outcomes."""
        return np.concatenate(([0.0], np.cumsum(self.chances)))

    @cached_property
    def onward(self) -> Chances:
        """Item i is the chance of all but the first i outcomes, summed from the top to keep small tails precise."""
        return np.concatenate((np.cumsum(self.chances[::-1])[::-1], [0.0]))

    @property
    def median(self) -> int:
        return self.percentile(0.5)

    def percentile(self, part: float) -> int:
        """The lowest possible outcome N for which the chance of at most N reaches `part`."""
        index = np.searchsorted(self.below[1:], max(part - _ROUNDING, math.ulp(0.0)))
        return int(self.outcomes[min(int(index), len(self.chances) - 1)])

    def exactly(self, outcome: int) -> float:
        return self.between(outcome, outcome)

    def at_least(self, outcome: int) -> float:
        index = np.searchsorted(self.outcomes, outcome)
        return share(self.onward[index], self.below[index])

    def at_most(self, outcome: int) -> float:
        index = np.searchsorted(self.outcomes, outcome, side="right")
        return share(self.below[index], self.onward[index])

    def between(self, low: int, high: int) -> float:
        """The chance of an outcome from `low` to `high`, both included."""
        start = np.searchsorted(self.outcomes, low)
        stop = np.searchsorted(self.outcomes, high, side="right")
        return share(self.chances[start:stop].sum(), self.below[start] + self.onward[stop])

    def beats(self, other: "Distribution") -> float:
        """The chance that this comes out strictly higher than an independent roll of `other`."""
        index = np.searchsorted(other.outcomes, self.outcomes)
        higher, rest = (_never_lost(self.chances, part[index]) for part in (other.below, other.onward))
        return share(higher, rest)


def _never_lost(first: Chances, second: Chances) -> float:
    """Their dot product, above 0 whenever it truly is, however small."""
    return float(first @ second) or math.ulp(0.0) * bool(((first > 0) & (second > 0)).any())
