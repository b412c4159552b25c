"""The table of an expression's totals, its middle bands and its twins."""

from dataclasses import dataclass

from desktop_app.model.dice.exact.odds import Odds


@dataclass(frozen=True, slots=True)
class TotalRow:
    total: int
    twin: int | None  # The mirror total, if it has the same chance.
    ways: int
    step: int | None  # In ways, from the total before.
    # In ways too: reducing them to fractions would be most of the cost of a long table.
    at_most: int
    at_least: int


@dataclass(frozen=True, slots=True)
class Pair:
    """Two totals, and the ways of a band between them or of the two alone."""

    low: int
    high: int
    ways: int


def total_row(odds: Odds, index: int) -> TotalRow:
    """One total's row of the table. Rows are made on demand, because there can be 100,000 of them."""
    total, ways = odds.outcomes[index], odds.weights[index]
    step = ways - odds.weights[index - 1] if index else None
    return TotalRow(total, _twin(odds, index), ways, step, odds.below[index + 1], odds.total - odds.below[index])


def _twin(odds: Odds, index: int) -> int | None:
    mirror = odds.outcomes[0] + odds.outcomes[-1] - odds.outcomes[index]
    ways = odds.weights[-1 - index] if odds.outcomes[-1 - index] == mirror else odds.ways(mirror, mirror)
    return mirror if ways == odds.weights[index] else None


def twins(odds: Odds) -> list[Pair]:
    """Each pair of different totals that are twins, from the middle outwards."""
    pairs = ((total, _twin(odds, index), ways) for index, (total, ways) in enumerate(odds.items()))
    return [Pair(low, high, 2 * ways) for low, high, ways in pairs if high is not None and low < high][::-1]


def middle_bands(odds: Odds) -> list[Pair]:
    """Nested ranges, narrowest first, that leave out as nearly the same chance on each side as they can."""
    bands = []
    first, last = 0, len(odds.outcomes) - 1
    while first <= last:
        bands.append(Pair(odds.outcomes[first], odds.outcomes[last], odds.below[last + 1] - odds.below[first]))
        low_tail, high_tail = odds.below[first + 1], odds.total - odds.below[last]
        first += low_tail <= high_tail
        last -= high_tail <= low_tail
    return bands[::-1]
