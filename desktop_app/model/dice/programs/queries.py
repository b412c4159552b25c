"""Questions about a pool, and the pool's dice as they are dealt to answer them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from math import comb
from typing import NamedTuple

from desktop_app.model.dice.exact.die import Die
from desktop_app.model.dice.exact.growing import pool_makeups
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.exact.pools import Counts
from desktop_app.model.dice.limits import Meter
from desktop_app.model.dice.notation.syntax import RELATIONS, Modifiers

Roll = tuple[int, ...]  # The dice that a pool kept, lowest first.


class Question(NamedTuple):
    kind: str  # total, high, low, count, match or run.
    number: int = 1  # The place, or what a counted die is compared with.
    relation: str = ""


def count_passing(relation: str, roll: Roll, limit: int) -> int:
    below, within = bisect_left(roll, limit), bisect_right(roll, limit)
    test = RELATIONS[relation]
    return below * test(-1, 0) + (within - below) * test(0, 0) + (len(roll) - within) * test(1, 0)


def answer(question: Question, modifiers: Modifiers, roll: Roll) -> int:
    kind, number, relation = question
    if kind in ("high", "low"):
        return 0 if number > len(roll) else roll[-number if kind == "high" else number - 1]
    if kind == "count":
        return count_passing(relation, roll, number)
    if kind == "total":
        return sum(map(modifiers.score, roll) if modifiers.counts else roll)
    if kind == "match":
        return max(map(roll.count, set(roll)), default=0)
    runs: dict[int, int] = {}
    for face in roll:
        runs[face] = runs.get(face - 1, 0) + 1
    return max(runs.values(), default=0)


class Pool:
    """So many dice of one kind. If explosions add separate dice, those that explode are a second kind."""

    def __init__(self, die: Die, shown: Odds, dice: int, modifiers: Modifiers, meter: Meter) -> None:
        """`shown` is what one die shows, with any compounding."""
        self.dice, self.modifiers, self.meter = dice, modifiers, meter
        explosion = modifiers.explosion
        self.depth = explosion.depth if explosion and die.exploding and not explosion.compounds else 0
        self.all_kept = not self.depth and not modifiers.selections  # And no die is added.
        meter.spend(len(shown.outcomes) * 2e-6)
        self.kinds = list(die.split()) if self.depth else [shown]
        if modifiers.minimum is not None or modifiers.maximum is not None:
            self.kinds = [kind.map(modifiers.clamp) for kind in self.kinds]

    def different_rolls(self) -> int:
        """How many sorted rolls its kept dice have, at most."""
        dice, depth, faces = self.dice, self.depth, len({face for kind in self.kinds for face in kind.outcomes})
        self.meter.spend((dice * depth + 1) * 2e-6 * (1 + min(faces, dice * (depth + 1))))
        if self.all_kept:
            return comb(faces + dice - 1, dice)
        sizes = {len(self.modifiers.kept(size)) for size in range(dice, dice * (depth + 1) + 1)}
        most = sum(comb(faces + size - 1, size) for size in sizes)
        if not depth:
            return most
        exploding, standing = (len(kind.outcomes) for kind in self.kinds)
        found = 0
        for stood in range(dice + 1):
            fewest = (dice - stood) * (depth + 1)
            extras = comb(exploding + fewest + stood * depth, exploding) - comb(exploding + fewest - 1, exploding)
            found += extras * comb(standing + stood - 1, stood)
        return min(found, most)

    def makeups(self) -> Iterable[tuple[Counts, int]]:
        if not self.depth:
            return [((self.dice,), 1)]
        rolls, sides = self.dice * (self.depth + 1), int(sum(kind.total for kind in self.kinds))
        self.meter.spend(self.dice * rolls * (4e-6 + rolls * 1e-8))
        return [(each, int(ways) * sides ** (rolls - sum(each))) for each, ways in pool_makeups(self.dice, self.depth)]
