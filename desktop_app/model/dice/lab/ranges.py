"""Cuts a roll's totals into contiguous ranges whose chances come closest to wanted shares.

The best table has the smallest largest gap; ties go to the smaller sum of gaps, then to the lower cut points. Each
criterion is one pass of dynamic programming over the cuts, in whole numbers.
"""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise
from math import lcm

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.wording import counted
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.numbers import ratio

_MOST_WORK = 1.5e6  # Places for a cut, weighted by the length of their numbers.
_Costs = dict[int, int]  # For each place of the latest cut, rising: the best cost of the ranges before it.


@dataclass(frozen=True, slots=True)
class Slot:
    """The totals that give one face or entry."""

    totals: Sequence[int]
    ways: int
    chance: Fraction
    wanted: Fraction

    @property
    def gap(self) -> Fraction:
        return self.chance - self.wanted


@dataclass(frozen=True, slots=True)
class RangeTable:
    slots: tuple[Slot, ...]

    @classmethod
    def of(cls, odds: Odds, groups: Sequence[Sequence[int]], shares: Sequence[Fraction] = ()) -> "RangeTable":
        """Score `groups` of totals against `shares`, which are equal unless given."""
        weights, slots = dict(odds.items()), []
        for totals, share in zip(groups, shares or [ratio(1, len(groups))] * len(groups), strict=True):
            ways = sum(weights[total] for total in totals)
            slots.append(Slot(totals, ways, ratio(ways, odds.total), share))
        return cls(tuple(slots))

    @property
    def error(self) -> Fraction:
        return max(abs(slot.gap) for slot in self.slots)


def best_ranges(odds: Odds, shares: Sequence[Fraction]) -> RangeTable:
    """One range for each of `shares`, which are above zero and add up to 1."""
    count = len(odds.outcomes)
    if count < len(shares):
        raise InputError(f"This roll has only {counted(count, 'different total')}, too few for {len(shares):,} ranges.")
    # Working from the top down lets the way back choose the lowest cuts first.
    scale = lcm(*(int(share.denominator) for share in shares))
    marks = [(odds.total - below) * scale for below in reversed(odds.below)]
    targets = [odds.total * (share.numerator * scale // share.denominator) for share in reversed(shares)]
    error = _stages(marks, targets, _rough_error(marks, targets), summing=False)[-1][count]
    stages = _stages(marks, targets, error, summing=True)
    cuts = [count]
    for stage in reversed(range(len(targets))):
        end, cost = cuts[-1], stages[stage + 1][cuts[-1]]
        gaps = ((start, abs(marks[end] - marks[start] - targets[stage])) for start in stages[stage] if start < end)
        cuts.append(max(start for start, gap in gaps if gap <= error and stages[stage][start] + gap == cost))
    return RangeTable.of(odds, [odds.outcomes[count - high : count - low] for high, low in pairwise(cuts)], shares)


def _rough_error(marks: list[int], targets: list[int]) -> int:
    """The error of cutting nearest to each ideal place: the best table is no worse."""
    cuts = [0]
    for number, ideal in enumerate(accumulate(targets[:-1]), 1):
        cut = bisect_left(marks, ideal)
        cut -= ideal - marks[cut - 1] < marks[cut] - ideal
        cuts.append(min(max(cut, cuts[-1] + 1), len(marks) - 1 - (len(targets) - number)))
    spans = pairwise([*cuts, len(marks) - 1])
    return max(abs(marks[end] - marks[start] - target) for (start, end), target in zip(spans, targets, strict=True))


def _stages(marks: list[int], targets: list[int], limit: int, summing: bool) -> list[_Costs]:
    """The costs after each range, with no gap above `limit`. A cost is the sum of the gaps, or else the largest."""
    bands = []
    for number, ideal in enumerate(accumulate(targets), 1):
        later = len(targets) - number
        drift = min(number, later) * limit
        stop = min(bisect_right(marks, ideal + drift), len(marks) - later)
        bands.append(range(max(bisect_left(marks, ideal - drift), number), stop))
    if sum(map(len, bands)) * (1 + marks[-1].bit_length() / 3000) > _MOST_WORK:
        raise InputError("Finding the best ranges would take too long. Try fewer ranges, or a smaller roll.")
    stages: list[_Costs] = [{0: 0}]
    for number, (band, target) in enumerate(zip(bands, targets, strict=True)):
        checkpoint((summing + number / len(targets)) / 2)
        starts = [(marks[start], cost) for start, cost in stages[-1].items()]
        ideals = [(marks[end] - target, end) for end in band]
        costs = dict(_sweep(starts, ideals, limit, summing))
        # Ranges that fall short are the mirror image, and must not be empty.
        for end, cost in _sweep(_mirror(starts), _mirror(ideals), min(limit, target - 1), summing):
            costs[end] = min(cost, costs.get(end, cost))
        stages.append(dict(sorted(costs.items())))
    return stages


def _mirror(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    return [(-mark, other) for mark, other in reversed(pairs)]


def _sweep(
    starts: list[tuple[int, int]], ideals: Iterable[tuple[int, int]], limit: int, summing: bool
) -> Iterator[tuple[int, int]]:
    """For each end and its ideal start, the best cost from a start at or before that. Both lists rise."""
    hopefuls: deque[tuple[int, int]] = deque()  # Marks and keys both rise: a later start with a lower key wins.
    taken = 0
    for ideal, end in ideals:
        while taken < len(starts) and starts[taken][0] <= ideal:
            mark, cost = starts[taken]
            key = cost - mark if summing else cost
            while hopefuls and hopefuls[-1][1] >= key:
                hopefuls.pop()
            hopefuls.append((mark, key))
            taken += 1
        while hopefuls:
            gap = ideal - hopefuls[0][0]
            if gap <= limit and (summing or len(hopefuls) == 1 or hopefuls[1][1] > gap):
                yield end, hopefuls[0][1] + ideal if summing else max(hopefuls[0][1], gap)
                break
            hopefuls.popleft()
