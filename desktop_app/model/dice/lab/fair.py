"""Looks for a table that shares all of a roll's totals exactly equally among some faces."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.figures import brief, ways_percent
from desktop_app.model.dice.lab.ranges import RangeTable
from desktop_app.model.dice.numbers import big

_MOST_STEPS = 600_000
_WIDEST_MASKS = 2e7  # Bits.


@dataclass(frozen=True, slots=True)
class FairSearch:
    table: RangeTable | None
    reason: str = ""  # Why there is no table.
    settled: bool = True  # False if the search gave up: the problem is hard in general.


class _GaveUp(Exception):
    pass


def fair_table(odds: Odds, faces: int) -> FairSearch:
    share, spare = divmod(odds.total, faces)
    if spare:
        return FairSearch(None, f"{faces} does not divide the {brief(odds.total)} ways.")
    likeliest, most = max(odds.items(), key=lambda item: item[1])
    if most > share:
        chance = ways_percent(most, odds.total)
        return FairSearch(None, f"A total of {likeliest} alone has a chance of {chance}, which is over 1 in {faces}.")
    # Remainders are fair whenever the number of faces divides the sides of one of the dice added.
    by_remainder: list[list[int]] = [[] for _ in range(faces)]
    for outcome in odds.outcomes:
        by_remainder[(outcome - 1) % faces].append(outcome)
    if (table := RangeTable.of(odds, by_remainder)).error == 0:
        return FairSearch(table)
    ranked = sorted(odds.items(), key=lambda item: -item[1])
    try:
        groups = _Search([int(weight) for _, weight in ranked], int(share)).split()
    except _GaveUp:
        return FairSearch(None, "There are too many ways to share out the totals to try them all.", settled=False)
    if groups is None:
        return FairSearch(None, f"No sharing of the totals gives every face exactly {brief(share)} ways.")
    return FairSearch(RangeTable.of(odds, sorted(sorted(ranked[index][0] for index in group) for group in groups)))


class _Search:
    """Fills one face at a time, each with the heaviest total left, and backs up at a dead end."""

    def __init__(self, weights: list[int], share: int) -> None:
        self.weights = weights  # Falling.
        self.share = share
        self.steps = 0.0

    def split(self) -> list[list[int]] | None:
        everything = tuple(range(len(self.weights)))
        levels = [(everything, self.fillings(everything))]
        groups: list[list[int]] = []
        hopeless: set[tuple[int, ...]] = set()
        while levels:
            unused, fillings = levels[-1]
            group = next(fillings, None)
            del groups[len(levels) - 1 :]
            if group is None:
                hopeless.add(unused)
                levels.pop()
                continue
            groups.append(group)
            self.spend(len(unused) / 3)
            rest = tuple(sorted(set(unused).difference(group)))
            if not rest:
                return groups
            if rest not in hopeless:
                levels.append((rest, self.fillings(rest)))
        return None

    def fillings(self, unused: Sequence[int]) -> Iterator[list[int]]:
        """Each set of totals that has the first and weighs one share. Of equal weights, the earlier go first."""
        weights = [self.weights[index] for index in unused]
        onward = list(accumulate(reversed(weights), initial=0))[::-1]
        reachable = self.reachable(weights)
        chosen, needed, place = [0], self.share - weights[0], 1
        while True:
            self.spend(1)
            if not needed:
                yield [unused[each] for each in chosen]
            elif onward[place] >= needed and (not reachable or reachable[place] >> needed & 1):
                if weights[place] <= needed:
                    chosen.append(place)
                    needed -= weights[place]
                place += 1
                continue
            if len(chosen) == 1:
                return
            place = chosen.pop()
            needed += (dropped := weights[place])
            while place < len(weights) and weights[place] == dropped:
                place += 1

    def reachable(self, weights: list[int]) -> list[int]:
        """For each place, a bit for each sum that the weights from there on can make; empty if that is too large."""
        if self.share * len(weights) > _WIDEST_MASKS:
            return []
        self.spend(len(weights) * (1 + self.share / 10_000))
        masks, within = [big(1)], (big(2) << self.share) - 1
        for weight in reversed(weights):
            masks.append((masks[-1] | masks[-1] << weight) & within)
        return masks[::-1]

    def spend(self, steps: float) -> None:
        checkpoint()
        self.steps += steps
        if self.steps > _MOST_STEPS:
            raise _GaveUp
