"""The roll test: do these rolls fit those dice? It is Pearson's chi-square."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import numpy as np

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.wording import counted, percent
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.figures import numbers_text
from desktop_app.model.dice.numbers import ratio, wide_float

MAX_ROLLS = 10_000_000
FEWEST_EXPECTED = 5
FEWEST_ROLLS = 10
# Fewer rolls than this miss a clearly loaded die (Cohen's w of 0.3) more often than one time in five, even with
# two cells; it grows with the root of the degrees of freedom.
_ENOUGH_ROLLS = 87


@dataclass(frozen=True, slots=True)
class Bin:
    low: int
    high: int
    observed: int
    expected: Fraction


@dataclass(frozen=True, slots=True)
class ChiSquare:
    cells: tuple[Bin, ...]
    statistic: float
    p_value: float

    @property
    def freedom(self) -> int:
        return len(self.cells) - 1


@dataclass(frozen=True, slots=True)
class Fit:
    rolls: int  # Those with a possible total, which are the ones tested.
    impossible: Mapping[int, int]
    unpooled: ChiSquare
    pooled: ChiSquare | None  # None if there are too few rolls.

    @property
    def verdict(self) -> str:
        if not self.impossible:
            return self._judgement()
        count = sum(self.impossible.values())
        times = "once" if count == 1 else f"{count:,} times"
        named = f"These dice can't roll {numbers_text(self.impossible)}, which came up {times}."
        return f"{named} That leaves {counted(self.rolls, 'roll')}. {self._judgement()}" if self.rolls else named

    def _judgement(self) -> str:
        if len(self.unpooled.cells) == 1:
            return "There is only one possible total, so there is nothing to test."
        if self.pooled is None:
            return f"Too few rolls to tell: the test needs two groups of totals that each expect {FEWEST_EXPECTED}."
        p_value = self.pooled.p_value
        often = f"Fair dice stray at least this far in {percent(min(max(p_value, 1e-9), 1 - 1e-9))} of such tests."
        if p_value < 0.001:
            return f"The rolls don't fit these dice. {often}"
        if p_value < 0.05:
            return f"The rolls look suspicious, so roll some more. {often}"
        if p_value > 0.999 and self.pooled.freedom > 4:
            return f"The rolls fit almost too well to be random. {often}"
        if self.rolls < _ENOUGH_ROLLS * self.pooled.freedom**0.3:
            return f"Nothing looks wrong, but there are too few rolls to tell unless the dice are badly off. {often}"
        return f"The rolls fit these dice. {often}"


def simulate(odds: Odds, rolls: int, seed: int) -> dict[int, int]:
    """How often each total comes up in that many seeded rolls, drawn all at once as a multinomial."""
    if not 1 <= rolls <= MAX_ROLLS:
        raise InputError(f"The number of rolls can be 1 to {MAX_ROLLS:,}.")
    chances = np.array(odds.float_chances())
    counts = np.random.default_rng(abs(seed)).multinomial(rolls, chances / chances.sum())
    return {total: count for total, count in zip(odds.outcomes, counts.tolist(), strict=True) if count}


def check_rolls(odds: Odds, counts: Mapping[int, int]) -> Fit:
    observed = [counts.get(total, 0) for total in odds.outcomes]
    rolls = sum(observed)
    impossible = {total: count for total, count in sorted(counts.items()) if count and not odds.ways(total, total)}

    def chi_square(cuts: list[int]) -> ChiSquare:
        cells = []
        for start, stop in pairwise(cuts):
            checkpoint()
            expected = ratio((odds.below[stop] - odds.below[start]) * rolls, odds.total)
            cells.append(Bin(odds.outcomes[start], odds.outcomes[stop - 1], sum(observed[start:stop]), expected))
        terms = ((cell.observed, wide_float(cell.expected, 64)) for cell in cells if rolls)
        statistic = float(sum((seen - expected) ** 2 / expected for seen, expected in terms))
        return ChiSquare(tuple(cells), statistic, upper_tail(statistic, len(cells) - 1))

    cuts = _pooled_cuts(odds, rolls) if rolls >= FEWEST_ROLLS else []
    unpooled = chi_square(list(range(len(observed) + 1)))
    return Fit(rolls, impossible, unpooled, chi_square(cuts) if len(cuts) > 2 else None)


def upper_tail(statistic: float, freedom: int) -> float:
    """The chance that chi-square is at least `statistic`: a finite sum, as the degrees of freedom are whole."""
    half = statistic / 2
    if half <= 0 or freedom == 0:
        return 1.0
    if math.isinf(half):
        return 0.0
    powers = (freedom / 2 - 1 - step for step in range(freedom // 2))
    tail = math.fsum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, tail + (math.erfc(math.sqrt(half)) if freedom % 2 else 0))


def _pooled_cuts(odds: Odds, rolls: int) -> list[int]:
    """Where to cut the totals into cells, joining neighbours until each cell expects enough rolls."""
    enough = -(-FEWEST_EXPECTED * odds.total // rolls)
    weights, below, count = odds.weights, odds.below, len(odds.weights)
    # A symmetric hump is merged at both ends together.
    if list(weights) == list(reversed(weights)) and weights[0] < weights[count // 2]:
        sparse = max((index + 1 for index in range((count + 1) // 2) if weights[index] < enough), default=1)
        merged = max(sparse, next(index for index, ways in enumerate(below) if ways >= enough))
        if 2 * merged <= count:
            return [0, *range(merged, count - merged + 1), count]
    # That would leave a flat or lopsided roll one or two cells, so there sparse neighbours join up.
    cuts = [0]
    for index in range(1, count):
        if below[index] - below[cuts[-1]] >= enough and odds.total - below[index] >= enough:
            cuts.append(index)
    return [*cuts, count]
