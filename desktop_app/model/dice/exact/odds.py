"""An exact distribution: whole-number weights on outcomes."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, compress
from operator import mul
from typing import TYPE_CHECKING

from desktop_app.model.basics.errors import InputError
from desktop_app.model.dice.numbers import big, gcd, ratio, wide_float

if TYPE_CHECKING:
    from desktop_app.model.basics.distribution import Distribution

_LARGEST_CHARTED = 2**53
# What a possible outcome is drawn as when a float can't hold its chance: it must not read as impossible.
_FAINTEST = 1e-300


@dataclass(eq=False)
class Odds:
    """`outcomes[i]` comes up `weights[i]` times in `total`. Outcomes rise, and every weight is above zero.

    The weights are not reduced, so those of 3d6 are its ways out of 216. While an expression is being worked out,
    outcomes may be exact fractions; a result's are whole. Chances are gmpy2 fractions.
    """

    outcomes: Sequence[int]
    weights: Sequence[int]
    total: int

    @classmethod
    def certain(cls, outcome: int) -> "Odds":
        return cls((outcome,), (1,), big(1))

    @classmethod
    def of(cls, weights: Mapping[int, int]) -> "Odds":
        outcomes = sorted(compress(weights, weights.values()))
        return cls(outcomes, list(map(weights.__getitem__, outcomes)), big(sum(weights.values())))

    def items(self) -> Iterable[tuple[int, int]]:
        return zip(self.outcomes, self.weights, strict=True)

    def map(self, function: Callable[[int], int]) -> "Odds":
        weights: dict[int, int] = defaultdict(int)
        for outcome, weight in self.items():
            weights[function(outcome)] += weight
        return Odds.of(weights)

    def where(self, test: Callable[[int], bool]) -> "Odds":
        """Only the outcomes that pass `test`; the total shrinks with them."""
        return Odds.of({outcome: weight for outcome, weight in self.items() if test(outcome)})

    def reduced(self) -> "Odds":
        """The same chances in the smallest weights."""
        divisor = gcd(self.total, self.weights[-1])
        for weight in self.weights:
            if divisor == 1:
                return self
            divisor = gcd(divisor, weight)
        return Odds(self.outcomes, [weight // divisor for weight in self.weights], self.total // divisor)

    @cached_property
    def below(self) -> Sequence[int]:
        """Item i is the weight of the first i outcomes."""
        return list(accumulate(self.weights, initial=big(0)))

    def ways(self, low: int, high: int) -> int:
        """The weight of the outcomes from `low` to `high`, both included."""
        start, stop = bisect_left(self.outcomes, low), bisect_right(self.outcomes, high)
        if stop - start <= 1:
            return self.weights[start] if stop > start else 0
        return self.below[stop] - self.below[start]

    def chance(self, outcome: int) -> Fraction:
        return self.between(outcome, outcome)

    def between(self, low: int, high: int) -> Fraction:
        return ratio(self.ways(low, high), self.total)

    def fractions(self) -> dict[int, Fraction]:
        """Each outcome's chance, as Python's own fractions."""
        total = int(self.total)
        return {outcome: Fraction(int(weight), total) for outcome, weight in self.items()}

    @cached_property
    def mean(self) -> Fraction:
        return ratio(sum(map(mul, self.outcomes, self.weights)), self.total)

    @cached_property
    def variance(self) -> Fraction:
        return ratio(sum(outcome * outcome * weight for outcome, weight in self.items()), self.total) - self.mean**2

    @cached_property
    def deviation(self) -> Fraction:
        """The standard deviation, cut off after twelve decimals."""
        return ratio(math.isqrt(math.floor(self.variance * 10**24)), 10**12)

    def percentile(self, percent: int) -> int:
        """The lowest outcome N for which the chance of at most N reaches `percent`."""
        return self.outcomes[bisect_left(self.below, ratio(self.total * percent, 100), lo=1) - 1]

    def versus(self, other: "Odds") -> tuple[int, int, int]:
        """The ways in which this is lower than, equal to and higher than a separate roll of `other`."""
        if len(self.outcomes) > len(other.outcomes):
            return other.versus(self)[::-1]
        equal = higher = 0
        for outcome, weight in self.items():
            higher += weight * other.below[bisect_left(other.outcomes, outcome)]
            equal += weight * other.ways(outcome, outcome)
        return self.total * other.total - equal - higher, equal, higher

    def float_chances(self) -> list[float]:
        each = 1 / wide_float(self.total, 64)
        return [max(float(wide_float(weight, 64) * each), _FAINTEST) for weight in self.weights]

    @cached_property
    def distribution(self) -> "Distribution":
        """These odds as a `Distribution` of floats, for charts."""
        import numpy as np  # The dice command starts faster without it.

        from desktop_app.model.basics.distribution import Distribution

        if max(-self.outcomes[0], self.outcomes[-1]) > _LARGEST_CHARTED:
            raise InputError("These totals are too large to chart. The table still has them exactly.")
        return Distribution(np.array(self.float_chances()), np.array(self.outcomes, dtype=np.int64))
