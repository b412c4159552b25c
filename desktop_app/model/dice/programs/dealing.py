"""The joint odds of several questions about one pool, without listing its rolls.

Faces are dealt out in order, as in `exact.pools`. For each state of the deal, a tally has the ways of each set of
answers so far, which are the digits of one number. A total, a count and the die at one place all add up face by face;
only a match and a run depend on what went before.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, partial
from itertools import groupby
from math import comb, inf, prod
from operator import mul
from typing import Any

from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.dice.exact.polynomials import product_cost, term_cost
from desktop_app.model.dice.exact.pools import Counts, Deal, State, next_states
from desktop_app.model.dice.limits import Meter
from desktop_app.model.dice.notation.syntax import RELATIONS
from desktop_app.model.dice.numbers import big, unpack
from desktop_app.model.dice.programs.cases import check_size
from desktop_app.model.dice.programs.queries import Pool, Question, Roll, answer
from desktop_app.model.dice.programs.small_pools import small_pool_answers

_Tally = dict[Any, int]
_Place = tuple[State, int]  # With how many dice are kept so far, as far as that matters.
_Tallies = dict[_Place | None, _Tally]  # None is the place where the deal is over.
_MOST_PACKED_BITS = 6_000
_FEW_FACES = 20


def sorted_rolls(pool: Pool) -> dict[Roll, int]:
    """The ways of each roll of the kept dice."""
    check_size(rolls := pool.different_rolls(), len(pool.modifiers.kept(pool.dice)) + 4, 1)
    pool.meter.foresee(rolls * 1.5e-6)
    return _Dealer(pool, (), from_top=False).run()


def joint_answers(pool: Pool, questions: Sequence[Question]) -> dict[tuple[int, ...], int]:
    """The ways of each set of answers."""
    if pool.depth and not set(pool.kinds[0].outcomes).isdisjoint(pool.kinds[1].outcomes):
        found: dict[tuple[int, ...], int] = Counter()
        for roll, ways in sorted_rolls(pool).items():  # A clamp gives both kinds one face, which can't be dealt twice.
            pool.meter.spend(len(questions) * (1e-6 + len(roll) * 1e-7))
            found[tuple(answer(question, pool.modifiers, roll) for question in questions)] += ways
        return found
    die = pool.kinds[0]
    if [each.kind for each in questions] == ["match"] and pool.all_kept and pool.dice and len(set(die.weights)) == 1:
        return _fair_matches(pool.dice, len(die.outcomes), pool.meter)
    if small := small_pool_answers(pool, questions):
        return small
    dealer = _Dealer(pool, questions, from_top={"low"} != {each.kind for each in questions} - {"count"})
    return dealer.answers(dealer.run())


def _fair_matches(dice: int, faces: int, meter: Meter) -> dict[tuple[int, ...], int]:
    """The ways of each largest match among fair dice.

    Rolls with no face more than `most` times have the generating function (1 + x + ... + x^most / most!) ^ faces, and
    each coefficient of a power follows from the earlier ones (J. C. P. Miller's recurrence).
    """
    meter.spend(dice**3 / 6 * (term_cost(bits := dice * faces.bit_length()) + product_cost(dice, bits)))
    factors = [[((faces + 1) * k - n) * comb(n, k) for k in range(1, n + 1)] for n in range(dice + 1)]
    found: dict[tuple[int, ...], int] = {}
    fewer = 0
    for most in range(-(-dice // faces), dice + 1):
        checkpoint()
        ways = [faces**n for n in range(most + 1)]
        for n in range(most + 1, dice + 1):
            ways.append(sum(map(mul, factors[n], ways[: -most - 1 : -1])) // n)
        found[(most,)], fewer = ways[-1] - fewer, ways[-1]
    return found


def _move_count(state: State, kind: int, last: bool) -> int:
    """How many numbers of dice may show a face, without listing them."""
    counts, skip, keep = state
    return 1 if last else min(counts[kind], skip + keep) + 1


def _shared(numbers: list[int]) -> list[int]:
    """`numbers`, with one object for each value: in a long list, that takes a fifth of the memory."""
    return list(map(dict[int, int]().setdefault, numbers, numbers))


class _Streaks(dict[int, int]):
    """What a face's kept dice add to a key, by its lowest digits: the match, the run going on, the longest run."""

    def __init__(self, width: int, matching: int, running: bool, in_a_row: bool) -> None:
        self.width, self.matching, self.running, self.in_a_row = width, matching, running, in_a_row

    def __missing__(self, digits: int) -> int:
        width, mask = self.width, (1 << self.width) - 1
        going = (digits >> width & mask) * self.in_a_row + 1 if self.running else 0
        after = max(digits & mask, self.matching) | going << width | max(digits >> 2 * width, going) << 2 * width
        self[digits] = after - digits
        return after - digits


class _Dealer:
    """Deals a pool for some questions. With none, a tally's key is the roll itself."""

    def __init__(self, pool: Pool, questions: Sequence[Question], from_top: bool) -> None:
        self.pool, self.questions, self.deal = pool, questions, Deal(pool.modifiers, from_top)
        self.asked = {question.kind for question in questions}
        self.first_end = "high" if from_top else "low"
        self.last_place = max((each.number for each in questions if each.kind == self.first_end), default=0)
        rolls, faces = pool.dice * (pool.depth + 1), [face for kind in pool.kinds for face in kind.outcomes]
        self.width = (max(-min(faces), max(faces), 1) * rolls).bit_length() + 1  # Of a digit, with its sign.
        self.streak_bits = 3 * rolls.bit_length() if self.asked & {"match", "run"} else 0
        self.bits = rolls * int(sum(kind.total for kind in pool.kinds)).bit_length() + 1  # Of any number of ways.
        # A small total is not a digit: the ways of all the totals are packed into one number, `slot` bits apart.
        size, crowded = self.bits * max(faces) * rolls, self.asked & {"high", "low"} and len(faces) > _FEW_FACES
        packs = "total" in self.asked and not pool.modifiers.counts and min(faces) >= 0 and not crowded
        self.slot = self.bits if packs and 0 < size <= _MOST_PACKED_BITS else 0
        self.bits = size if self.slot else self.bits
        self.units = [1 << self.streak_bits + self.width * index for index in range(len(questions))]
        self.moves: dict[tuple[_Place, int, bool], list[Any]] = {}

    def answers(self, tally: _Tally) -> dict[tuple[int, ...], int]:
        self.pool.meter.spend(len(tally) * (len(self.questions) * 3e-7 + self.bits * 1e-8 * bool(self.slot)))
        third, half = self.streak_bits // 3, 1 << self.width - 1
        halves, columns = sum(self.units) * half, []
        for (kind, _, _), unit in zip(self.questions, self.units, strict=True):
            if kind in ("match", "run"):
                columns.append([key >> 2 * third * (kind == "run") & (1 << third) - 1 for key in tally])
            else:
                shift = unit.bit_length() - 1
                columns.append(_shared([(key + halves >> shift & 2 * half - 1) - half for key in tally]))
        found: dict[tuple[int, ...], int] = defaultdict(int)
        at = [question.kind for question in self.questions].index("total") if self.slot else 0
        for answers, ways in zip(zip(*columns, strict=True), tally.values(), strict=True):
            if not self.slot:
                found[answers] += ways
                continue
            for total, each in enumerate(unpack(big(ways), self.slot)):
                if each:
                    found[*answers[:at], total, *answers[at + 1 :]] += each
        return found

    def worth(self, face: int) -> int:
        """What one kept die adds to the totals and counts in a key."""
        found = 0
        for (kind, number, relation), unit in zip(self.questions, self.units, strict=True):
            if kind == "count":
                found += unit * RELATIONS[relation](face, number)
            elif kind == "total" and not self.slot:
                found += unit * self.pool.modifiers.score(face)
        return found

    def faces(self) -> list[tuple[int, int, int]]:
        """Each face, its kind and its weight, in dealing order. Neighbours that no question tells apart are one."""
        kinds = self.pool.kinds
        found = [(face, kind, int(ways)) for kind, each in enumerate(kinds) for face, ways in each.items()]
        found.sort(reverse=self.deal.from_top)
        if self.slot or not self.asked or self.asked - {"total", "count"}:
            return found
        alike = (list(group) for _, group in groupby(found, lambda each: (each[1], self.worth(each[0]))))
        return [(*group[0][:2], sum(ways for _, _, ways in group)) for group in alike]

    def _moves(self, place: _Place, kind: int, last: bool) -> list[Any]:
        """For each number of dice that may show a face: that, their choices, those kept, their places, what follows.

        A last move with nothing after it stands for all the numbers that leave no more dice to keep.
        """
        checkpoint()
        (counts, skip, keep), taken = place
        ahead: list[tuple[int, State | None]] = list(next_states(place[0], kind, last))
        ranks = [
            (number - taken if end == self.first_end else keep + 1 - number, unit)
            for (end, number, _), unit in zip(self.questions, self.units, strict=True)
            if end in ("high", "low")
        ]
        moves = []
        for showing, after in ahead + [(0, None)] * (counts[kind] >= skip + keep):
            kept = keep - after[2] if after else keep
            places = sum(unit for rank, unit in ranks if 0 < rank <= kept) if ranks else 0
            following = after and (after, min(taken + kept, self.last_place))
            moves.append((showing, comb(counts[kind], showing), kept, places, following))
        return moves

    def openings(self) -> _Tallies:
        nothing = 0 if self.questions else ()
        return {(self.deal.start(counts), 0): {nothing: ways} for counts, ways in self.pool.makeups()}

    def cut_short(self, tallies: _Tallies, undealt: list[int], wanted: float) -> _Tallies:
        """`tallies`, when no more than the first `wanted` dice that are kept can change an answer."""
        found: _Tallies = defaultdict(dict, {None: tallies.get(None, {})})
        for (counts, skip, keep), taken in filter(None, tallies):
            fewer = int(min(keep, wanted - taken))
            sums = found[((counts, skip, fewer), taken) if fewer else None]
            ways = 1 if fewer else prod(map(pow, undealt, counts))
            for key, each in tallies[(counts, skip, keep), taken].items() if ways else ():
                sums[key] = sums.get(key, 0) + each * ways
        return found

    def run(self) -> _Tally:
        undealt, faces = [int(kind.total) for kind in self.pool.kinds], self.faces()
        tallies, previous, meter = self.cut_short(self.openings(), undealt, inf), None, self.pool.meter
        idle = None  # From this face on, no die is counted.
        if self.asked and self.asked <= {"count", self.first_end}:
            idle = max((place for place, (face, _, _) in enumerate(faces, 1) if self.worth(face)), default=0)
        each = 2e-7 + self.bits * (1e-10 if self.slot else 1e-9)  # Seconds to move one entry of a tally.
        streaks = cache(partial(_Streaks, self.streak_bits // 3))
        for dealt, (face, kind, weight) in enumerate(faces):
            if dealt == idle:
                tallies = self.cut_short(tallies, undealt, self.last_place)
            done = tallies.pop(None, {})
            undealt[kind] -= weight
            last, places = not undealt[kind], list(filter(None, tallies))
            new = [place for place in places if (place, kind, last) not in self.moves]
            meter.spend(sum(_move_count(state, kind, last) * (2e-6 + state[0][kind] * 3e-8) for state, _ in new))
            work = each * sum(_move_count(place[0], kind, last) * (len(tallies[place]) + 4) for place in places)
            meter.foresee(work * (len(faces) - dealt) * 0.7)
            check_size(sum(map(len, tallies.values())) + len(done), 8, 1 << self.bits)
            meter.spend(work)
            self.moves.update({(place, kind, last): self._moves(place, kind, last) for place in new})
            jumps = [
                streaks(kept * ("match" in self.asked), kept > 0 and "run" in self.asked, previous == face + 1)
                for kept in range(self.pool.dice * (self.pool.depth + 1) + 1 if self.streak_bits else 0)
            ]
            following: _Tallies = defaultdict(dict, {None: done})
            moving = [(place[0][0], tallies[place], self.moves[place, kind, last]) for place in places]
            self._deal_face(face, kind, weight, undealt, jumps, moving, following)
            tallies, previous = following, face
        return tallies[None]

    def _deal_face(
        self,
        face: int,
        kind: int,
        weight: int,
        undealt: list[int],
        jumps: list[_Streaks],
        places: list[tuple[Counts, _Tally, list[Any]]],
        following: _Tallies,
    ) -> None:
        worth: Any = self.worth(face) if self.questions else (face,)
        rest, slide, mask = undealt[kind], face * self.slot, (1 << self.streak_bits) - 1
        for counts, tally, moves in places:
            checkpoint()
            left, entries = counts[kind], tally.items()
            finishing = (rest + weight) ** left
            for showing, choices, kept, ranks, after in moves:
                if after:
                    ways = choices * weight**showing
                    finishing -= ways * rest ** (left - showing)
                elif not (ways := finishing * undealt[1 - kind] ** counts[1 - kind] if counts[1:] else finishing):
                    continue
                added, shift, sums = (
                    worth * kept + face * ranks if ranks else worth * kept,
                    slide * kept,
                    following[after],
                )
                if jumps:
                    jump = jumps[kept]
                    for key, each in entries:
                        key += added + jump[key & mask]
                        sums[key] = sums.get(key, 0) + (each * ways << shift)
                else:
                    for key, each in entries:
                        key += added
                        sums[key] = sums.get(key, 0) + (each * ways << shift)
