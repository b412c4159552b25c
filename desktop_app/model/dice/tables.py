"""The table of an expression's totals, its middle bands and its twins."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from desktop_app.model.dice.exact import ratio
from desktop_app.model.dice.odds import Odds


@dataclass(frozen=True, slots=True)
class TotalRow:
    total: int
    twin: int | None  # The mirror total, if it has the same chance.
    ways: int
    step: int | None  # In ways, from the total before.
    chance: Fraction
    at_most: Fraction
    at_least: Fraction


@dataclass(frozen=True, slots=True)
class Pair:
    """Two totals, and the ways of a band between them or of the two alone."""

    low: int
    high: int
    ways: int


def total_row(odds: Odds, index: int) -> TotalRow:
    """One row at a time, because a table can have 100,000 of them."""
    total, ways = odds.outcomes[index], odds.weights[index]
    return TotalRow(
        total,
        twin(odds, total),
        ways,
        ways - odds.weights[index - 1] if index else None,
        ratio(ways, odds.total),
        ratio(odds.below[index + 1], odds.total),
        ratio(odds.total - odds.below[index], odds.total),
    )


def twin(odds: Odds, total: int) -> int | None:
    mirror = odds.outcomes[0] + odds.outcomes[-1] - total
    return mirror if odds.ways(mirror, mirror) == odds.ways(total, total) else None


def twins(odds: Odds) -> list[Pair]:
    """Each pair of different totals that are twins, from the middle outwards."""
    pairs = ((total, twin(odds, total), ways) for total, ways in odds.items())
    return [Pair(low, high, 2 * ways) for low, high, ways in pairs if high is not None and low < high][::-1]


def middle_bands(odds: Odds) -> list[Pair]:
    """Nested ranges, narrowest first, that leave out as nearly the same chance on each side as they can."""
    return list(_narrowing(odds))[::-1]


def _narrowing(odds: Odds) -> Iterator[Pair]:
    first, last = 0, len(odds.outcomes) - 1
    while first <= last:
        yield Pair(odds.outcomes[first], odds.outcomes[last], odds.below[last + 1] - odds.below[first])
        low_tail, high_tail = odds.below[first + 1], odds.total - odds.below[last]
        first += low_tail <= high_tail
        last -= high_tail <= low_tail
