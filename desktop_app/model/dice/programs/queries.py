"""The joint odds of several questions about one pool, without listing its rolls.

Faces are dealt out in order, as in `exact.pools`. A total, a count and the die at one place all add up face by face,
so they are the digits of one number. Only matches and runs need more remembered.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import groupby
from math import comb, prod
from operator import mul
from typing import Any, NamedTuple

from desktop_app.model.dice.exact.die import Die
from desktop_app.model.dice.exact.growing import pool_makeups
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.exact.pools import Counts, Deal, State, next_states
from desktop_app.model.dice.limits import Meter
from desktop_app.model.dice.notation.syntax import RELATIONS, Modifiers
from desktop_app.model.dice.programs.cases import check_size

Roll = tuple[int, ...]  # The dice that a pool kept, lowest first.
# Dice kept so far, as far as that matters; the most that showed one face; the run that is going on; the longest.
_Seen = tuple[int, int, int, int]
_Tallies = dict[Any, int]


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
        meter.spend(len(shown.outcomes) * 2e-6)
        self.kinds = [kind.map(modifiers.clamp) for kind in (die.split() if self.depth else [shown])]

    def different_rolls(self) -> int:
        """How many sorted rolls its kept dice have, at most."""
        dice, depth, faces = self.dice, self.depth, len({face for kind in self.kinds for face in kind.outcomes})
        self.meter.spend(dice * depth * 2e-6 * (1 + min(faces, dice * depth) / 20))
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

    def rolls(self) -> dict[Roll, int]:
        """The ways of each roll of the kept dice."""
        check_size(rolls := self.different_rolls(), self.dice // 8, 1)
        self.meter.foresee(rolls * 2e-6)
        return _Dealer(self, (), from_top=False).run().get((0, 0), {})

    def answers(self, questions: Sequence[Question]) -> dict[tuple[int, ...], int]:
        """The ways of each set of answers."""
        found: dict[tuple[int, ...], int] = Counter()
        if self.depth and not set(self.kinds[0].outcomes).isdisjoint(self.kinds[1].outcomes):
            for roll, ways in self.rolls().items():  # A clamp gives both kinds one face, which can't be dealt twice.
                self.meter.spend(len(questions) * (1e-6 + len(roll) * 1e-7))
                found[tuple(answer(question, self.modifiers, roll) for question in questions)] += ways
            return found
        dealer = _Dealer(self, questions, from_top=any(question.kind != "low" for question in questions))
        for (most, longest), tallies in dealer.run().items():
            self.meter.spend(len(tallies) * len(questions) * 3e-7)
            remembered = {"match": most, "run": longest}
            columns = [
                [remembered[question.kind]] * len(tallies)
                if question.kind in remembered
                else dealer.digits(index, tallies)
                for index, question in enumerate(questions)
            ]
            found.update(dict(zip(zip(*columns, strict=True), tallies.values(), strict=True)))
        return found

    def makeups(self) -> Iterable[tuple[Counts, int]]:
        if not self.depth:
            return [((self.dice,), 1)]
        rolls, sides = self.dice * (self.depth + 1), int(sum(kind.total for kind in self.kinds))
        self.meter.spend(self.dice * rolls * (4e-6 + rolls * 1e-8))
        return [(each, int(ways) * sides ** (rolls - sum(each))) for each, ways in pool_makeups(self.dice, self.depth)]


class _Dealer:
    """Deals a pool for some questions. With none, a tally's key is the roll itself."""

    def __init__(self, pool: Pool, questions: Sequence[Question], from_top: bool) -> None:
        self.pool, self.questions, self.deal = pool, questions, Deal(pool.modifiers, from_top)
        self.kinds = {question.kind for question in questions}
        self.first_end = "high" if from_top else "low"
        self.last_place = max((each.number for each in questions if each.kind == self.first_end), default=0)
        largest = max(abs(kind.outcomes[end]) for kind in pool.kinds for end in (0, -1))
        self.width = (max(largest, 1) * pool.dice * (pool.depth + 1)).bit_length() + 1  # Of a digit, with its sign.
        self.moves: Callable[[State, _Seen, int, bool, bool], list[Any]] = cache(self._moves)

    def digits(self, index: int, keys: Iterable[int]) -> list[int]:
        half, mask = 1 << self.width - 1, (1 << self.width) - 1
        halves, shift = sum(half << self.width * each for each in range(index + 1)), self.width * index
        return [(key + halves >> shift & mask) - half for key in keys]

    def worth(self, face: int) -> int:
        """What one kept die adds to the totals and counts."""
        found = 0
        for index, (kind, number, relation) in enumerate(self.questions):
            if kind in ("total", "count"):
                adds = self.pool.modifiers.score(face) if kind == "total" else RELATIONS[relation](face, number)
                found += adds << self.width * index
        return found

    def faces(self) -> list[tuple[int, int, int]]:
        """Each face, its kind and its weight, in dealing order. Neighbours that no question tells apart are one."""
        kinds = self.pool.kinds
        found = [(face, kind, int(ways)) for kind, each in enumerate(kinds) for face, ways in each.items()]
        found.sort(reverse=self.deal.from_top)
        if not self.kinds or self.kinds - {"total", "count"}:
            return found
        alike = (list(group) for _, group in groupby(found, lambda each: (each[1], self.worth(each[0]))))
        return [(*group[0][:2], sum(ways for _, _, ways in group)) for group in alike]

    def _moves(self, state: State, seen: _Seen, kind: int, last: bool, in_a_row: bool) -> list[Any]:
        """For each number of dice that may show a face: that, their choices, those kept, their places, what follows.

        A last move with no state after it stands for all the numbers that leave nothing more to keep.
        """
        counts, skip, keep = state
        taken, most, going, longest = seen
        ahead: list[tuple[int, State | None]] = list(next_states(state, kind, last))
        moves = []
        self.pool.meter.spend((len(ahead) + 1) * (3e-6 + len(self.questions) * 3e-7))
        for showing, after in ahead + [(0, None)] * (counts[kind] >= skip + keep):
            kept, places = keep - after[2] if after else keep, 0
            for index, (end, place, _) in enumerate(self.questions if kept and self.kinds & {"high", "low"} else ()):
                if (
                    end in ("high", "low")
                    and 0 < (place - taken if end == self.first_end else keep + 1 - place) <= kept
                ):
                    places += 1 << self.width * index
            run = going * in_a_row + 1 if kept and "run" in self.kinds else 0
            now = min(taken + kept, self.last_place), max(most, kept * ("match" in self.kinds)), run, max(longest, run)
            moves.append((showing, comb(counts[kind], showing), kept, places, after and (after, now), now[1::2]))
        return moves

    def run(self) -> dict[tuple[int, int], _Tallies]:
        """The tallies for each largest match and longest run."""
        meter, nothing = self.pool.meter, 0 if self.questions else ()
        undealt = [int(kind.total) for kind in self.pool.kinds]
        states: dict[tuple[State, _Seen], _Tallies] = {}
        done: dict[tuple[int, int], _Tallies] = {}
        for counts, ways in self.pool.makeups():
            _, skip, keep = self.deal.start(counts)
            keep = min(keep, self.last_place) if self.kinds == {self.first_end} else keep
            if keep:
                states[(counts, skip, keep), (0, 0, 0, 0)] = {nothing: ways}
            else:
                _add(done.setdefault((0, 0), {}), {nothing: ways}, nothing, prod(map(pow, undealt, counts)))
        faces, previous = self.faces(), None
        bits = self.pool.dice * (self.pool.depth + 1) * sum(undealt).bit_length()
        for dealt, (face, kind, weight) in enumerate(faces):
            before, worth = undealt[kind], self.worth(face) if self.questions else (face,)
            undealt[kind] = rest = before - weight
            moves = (min(counts[kind], skip + keep) + 1 if rest else 1 for (counts, skip, keep), _ in states)
            work = sum(map(mul, moves, (len(each) + 4 for each in states.values()))) * (2e-7 + bits * 2e-10)
            meter.foresee(work * (len(faces) - dealt) * 0.5)
            check_size(sum(map(len, states.values())), 8, 1 << bits)
            meter.spend(work)
            following: dict[tuple[State, _Seen], _Tallies] = {}
            in_a_row = "run" in self.kinds and previous == face + 1
            for (state, seen), tallies in states.items():
                counts = state[0]
                left = counts[kind]
                finishing = before**left
                for showing, choices, kept, places, after, ending in self.moves(state, seen, kind, not rest, in_a_row):
                    added = worth * kept + face * places if places else worth * kept
                    if after:
                        ways = choices * weight**showing
                        finishing -= ways * rest ** (left - showing)
                        _add(following.setdefault(after, {}), tallies, added, ways)
                    else:
                        others = undealt[1 - kind] ** counts[1 - kind] if len(counts) > 1 else 1
                        if others:
                            _add(done.setdefault(ending, {}), tallies, added, finishing * others)
            states, previous = following, face
        return done


def _add(sums: _Tallies, tallies: _Tallies, added: Any, ways: int) -> None:
    for key, weight in tallies.items():
        key += added
        sums[key] = sums.get(key, 0) + weight * ways
