"""Show the work: every combination of faces that gives a total, found lazily so that any roll can be paged."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, islice, product
from math import comb, prod
from typing import NamedTuple

from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.dice.evaluation import make_plan
from desktop_app.model.dice.exact.arithmetic import FUNCTIONS, OPERATORS
from desktop_app.model.dice.exact.die import Die
from desktop_app.model.dice.exact.growing import pool_makeups
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.exact.planning import PlannedRoll, single_die
from desktop_app.model.dice.limits import MAX_PLANNING, Meter
from desktop_app.model.dice.notation.syntax import Dice, DiceGroup, Function, Modifiers, Node, Operation
from desktop_app.model.dice.numbers import ratio

_COUNTED_AHEAD = 3_000
_MOST_STEPS = 3_000_000
_COUNTING_STEPS = 400_000  # Once the page is full.


class Thrown(NamedTuple):
    """Some dice of one term that show the same face."""

    face: int  # After re-rolls and before clamps; for a compounding die, its total.
    dice: int
    kept: bool


@dataclass(frozen=True, slots=True)
class Throw:
    """What one dice term rolled."""

    pips: bool  # Whether these are plain six-sided dice, or smaller.
    faces: tuple[Thrown, ...]


@dataclass(frozen=True, slots=True)
class Combination:
    throws: tuple[Throw, ...]
    orderings: int
    chance: Fraction  # Of all its orderings together.

    def then(self, other: "Combination") -> "Combination":
        return Combination(self.throws + other.throws, self.orderings * other.orderings, self.chance * other.chance)


@dataclass(frozen=True, slots=True)
class WorkPage:
    combinations: tuple[Combination, ...]
    found: int  # On all pages.
    complete: bool  # Whether `found` is all that there are.


class _TooFar(Exception):
    pass


_NOTHING = Combination((), 1, ratio(1, 1))


def show_work(text: str, total: int, page: int = 0, page_size: int = 50) -> WorkPage:
    """One page, counted from 0, of the combinations that give `total`."""
    start, found, complete = page * page_size, 0, True
    most = start + page_size + _COUNTED_AHEAD
    shown = []
    finder = _Finder(make_plan(text))
    try:
        for found, combination in enumerate(islice(finder.final(total), most), 1):
            if start < found <= start + page_size:
                shown.append(combination)
            elif found == start + page_size + 1:
                finder.steps_left = _COUNTING_STEPS
    except _TooFar:
        complete = False
    return WorkPage(tuple(shown), found, complete and found < most)


class _Finder:
    def __init__(self, plan: PlannedRoll) -> None:
        self.plan = plan
        self.steps_left = _MOST_STEPS
        self.single_dice: dict[tuple[Dice, int], Odds] = {}

    def step(self, count: int = 1) -> None:
        checkpoint()
        self.steps_left -= count
        if self.steps_left < 0:
            raise _TooFar

    def final(self, whole: int, node: Node | None = None) -> Iterator[Combination]:
        """Combinations that give `whole` once rounded down."""
        node = node or self.plan.expression.root
        values = self.plan.steps[node].values
        for value in values[bisect_left(values, whole) : bisect_left(values, whole + 1)]:
            yield from self.exactly(node, value)

    def exactly(self, node: Node, value: int) -> Iterator[Combination]:
        self.step()
        if isinstance(node, Operation):
            for left, right in self.operands(node, value):
                for first in self.exactly(node.left, left):
                    yield from map(first.then, self.exactly(node.right, right))
        elif isinstance(node, Function):
            arguments = self.plan.steps[node.argument].values
            self.step(len(arguments) // 4)
            for argument in arguments:
                if FUNCTIONS[node.name](argument) == value:
                    yield from self.exactly(node.argument, argument)
        elif isinstance(node, Dice):
            yield from self.dice(node, value)
        elif isinstance(node, DiceGroup):
            yield from self.group(node, value)
        else:
            yield _NOTHING

    def operands(self, node: Operation, value: int) -> Iterator[tuple[int, int]]:
        lefts, rights = self.plan.steps[node.left].values, self.plan.steps[node.right].values
        function = OPERATORS[node.operator]
        for right in reversed(rights):
            candidates = lefts
            if node.operator in ("+", "-"):
                place = bisect_left(lefts, value - right if node.operator == "+" else value + right)
                candidates = lefts[place : place + 1]
            self.step(1 + len(candidates) // 4)
            yield from ((left, right) for left in candidates if function(left, right) == value)

    def group(self, node: DiceGroup, value: int) -> Iterator[Combination]:
        kept = node.modifiers.kept(len(node.members))
        for values in product(*(self.plan.steps[member].values for member in node.members)):
            self.step(2)
            if sum(map(node.modifiers.score, sorted(values)[kept.start : kept.stop])) == value:
                yield from self.together(list(zip(node.members, values, strict=True)))

    def together(self, wanted: list[tuple[Node, int]]) -> Iterator[Combination]:
        if not wanted:
            yield _NOTHING
            return
        for first in self.exactly(*wanted[0]):
            yield from map(first.then, self.together(wanted[1:]))

    def dice(self, node: Dice, value: int) -> Iterator[Combination]:
        term = self.plan.terms[node]
        for count, (size, die) in product(term.count.values, zip(term.size.values, term.dice, strict=True)):
            for pool in self.pools(node, die, size, count, value):
                for counting in self.final(count, node.count):
                    sizings = self.final(size, node.sides) if isinstance(node.sides, Node) else [_NOTHING]
                    yield from (counting.then(sizing).then(pool) for sizing in sizings)

    def pools(self, node: Dice, die: Die, size: int, count: int, value: int) -> Iterator[Combination]:
        modifiers, explosion = node.modifiers, node.modifiers.explosion
        if (node, size) not in self.single_dice:
            compounds = explosion and explosion.compounds
            one = single_die(die, modifiers, Meter(MAX_PLANNING)).solve() if compounds else die.roll
            self.single_dice[node, size] = one
        one = self.single_dice[node, size]
        separate = die.exploding if explosion and not explosion.compounds else frozenset()
        makeups = pool_makeups(count, explosion.depth) if explosion and separate else [((0, count), 1)]
        self.step(len(one.outcomes) + 30)
        pool = _FaceCounts(self, one, separate, modifiers)
        pips = 1 <= one.outcomes[0] <= one.outcomes[-1] <= 6
        for (exploded, standing), sharings in makeups:
            for faces, orderings, weight in pool.throws(exploded, standing, value):
                chance = ratio(sharings * orderings * weight, one.total ** (exploded + standing))
                yield Combination((Throw(pips, faces),), int(sharings * orderings), chance)


class _FaceCounts:
    """Chooses how many dice show each face, lowest face first, while the wanted score is still within reach."""

    def __init__(self, finder: _Finder, die: Odds, exploding: frozenset[int], modifiers: Modifiers) -> None:
        self.finder, self.modifiers = finder, modifiers
        self.faces: Sequence[int] = die.outcomes
        self.weights = die.weights
        self.kinds = [int(face not in exploding) for face in self.faces]
        self.scores = [modifiers.score(modifiers.clamp(face)) for face in self.faces]
        self.last = {kind: index for index, kind in enumerate(self.kinds)}
        # The lowest and highest score from each face on.
        lowest, highest = (accumulate([self.scores[-1], *reversed(self.scores)], pick) for pick in (min, max))
        self.reach = list(zip(lowest, highest, strict=True))[::-1]

    def throws(self, exploded: int, standing: int, score: int) -> Iterator[tuple[tuple[Thrown, ...], int, int]]:
        """The faces, their orderings within each kind, and the weight of one ordering."""
        kept = self.modifiers.kept(exploded + standing)
        for chosen in self.choices(0, [exploded, standing], 0, kept, score):
            left, placed, orderings = [exploded, standing], 0, 1
            faces: list[Thrown] = []
            for index, dice in chosen:
                orderings *= comb(left[self.kinds[index]], dice)
                left[self.kinds[index]] -= dice
                before, counted = min(max(kept.start - placed, 0), dice), _overlap(placed, dice, kept)
                parts = ((before, False), (counted, True), (dice - before - counted, False))
                faces += [Thrown(self.faces[index], number, keeps) for number, keeps in parts if number]
                placed += dice
            self.finder.step(len(chosen))
            yield tuple(faces), orderings, prod(self.weights[index] ** dice for index, dice in chosen)

    def choices(
        self, first: int, left: list[int], placed: int, kept: range, score: int
    ) -> Iterator[tuple[tuple[int, int], ...]]:
        if not any(left):
            if score == 0:
                yield ()
            return
        to_keep = _overlap(placed, sum(left), kept)
        for index in range(first, min(self.last[kind] for kind in (0, 1) if left[kind]) + 1):
            self.finder.step()
            if not self.within_reach(index, to_keep, score):
                return
            kind = self.kinds[index]
            for dice in range(left[kind], left[kind] - 1 if index == self.last[kind] and left[kind] else 0, -1):
                counted = _overlap(placed, dice, kept)
                rest = score - counted * self.scores[index]
                self.finder.step()
                if self.within_reach(index + 1, to_keep - counted, rest):
                    others = [number - dice * (each == kind) for each, number in enumerate(left)]
                    for tail in self.choices(index + 1, others, placed + dice, kept, rest):
                        yield ((index, dice), *tail)

    def within_reach(self, index: int, dice: int, score: int) -> bool:
        lowest, highest = self.reach[index]
        return lowest * dice <= score <= highest * dice


def _overlap(start: int, length: int, places: range) -> int:
    return max(0, min(start + length, places.stop) - max(start, places.start))
