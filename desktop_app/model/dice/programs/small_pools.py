"""The joint odds of questions about an everyday pool: a few dice of one kind, all kept.

It is dealt face by face, as in `dealing`, with two short cuts. Totals and counts add up die by die, so the ways of all
their values are packed into one number. And as soon as the dice left can't change any other answer, they are set aside,
to be rolled all at once by one multiplication.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, compress, product, repeat
from math import comb
from operator import itemgetter, mul

from desktop_app.model.dice.notation.syntax import RELATIONS
from desktop_app.model.dice.numbers import big, unpack
from desktop_app.model.dice.programs.queries import Pool, Question

_Tally = dict[int, int]  # Packed ways, by key.
_Entries = list[tuple[int, int]]
_MOST_DICE = 30
_MOST_FACES = 20
_MOST_PACKED_BITS = 12_000
_REVERSED = itemgetter(slice(None, None, -1))
# A key's digits, lowest first: the match, the run going on, the longest run, then the face at each place asked for.
_DIGIT = max(_MOST_DICE, _MOST_FACES).bit_length()
_MASK = (1 << _DIGIT) - 1
_GOING, _LONGEST, _PLACES = _DIGIT, 2 * _DIGIT, 3 * _DIGIT


def small_pool_answers(pool: Pool, questions: Sequence[Question]) -> dict[tuple[int, ...], int] | None:
    """The ways of each set of answers; None if the pool is not a small one."""
    die, dice, asked = pool.kinds[0], pool.dice, {question.kind for question in questions}
    if not pool.all_kept or not 0 < dice <= _MOST_DICE or len(die.outcomes) > _MOST_FACES:
        return None
    order = -1 if "high" in asked else 1
    faces, weights = die.outcomes[::order], list(map(int, die.weights[::order]))
    slot = size = (int(die.total) ** dice).bit_length()
    shifts = [0] * len(faces)
    sums: dict[int, range] = {}  # By question, as are the places.
    places: dict[int, int] = {}
    for index, (kind, number, relation) in enumerate(questions):
        if kind in ("high", "low"):
            places[index] = number if kind == "high" or order > 0 else dice + 1 - number
        elif kind in ("count", "total"):
            worths = [RELATIONS[relation](face, number) if relation else pool.modifiers.score(face) for face in faces]
            least, most = min(worths), max(worths)
            shifts = [shift + (worth - least) * size for shift, worth in zip(shifts, worths, strict=True)]
            sums[index], size = range(least * dice, most * dice + 1), size * ((most - least) * dice + 1)
    if size > _MOST_PACKED_BITS:
        return None
    tally = _Dealer(pool, list(places.values()), asked).run(faces, weights, shifts)
    pool.meter.spend(len(tally) * (len(questions) * 2e-7 + size // slot * 5e-8))
    shown = [0, *faces]
    columns = {
        index: [shown[key >> _PLACES + _DIGIT * digit & _MASK] for key in tally] for digit, index in enumerate(places)
    }
    for index, question in enumerate(questions):
        if question.kind in ("match", "run"):
            columns[index] = [key >> _LONGEST * (question.kind == "run") & _MASK for key in tally]
    if not sums:
        return dict(zip(zip(*[columns[index] for index in sorted(columns)], strict=True), tally.values(), strict=True))
    # The first question's values lie side by side in the packed number, and `product` turns its last wheel fastest.
    found: dict[tuple[int, ...], int] = {}
    for row, packed in enumerate(tally.values()):
        ways = unpack(big(packed), slot)
        wheels = [sums.get(index) or (columns[index][row],) for index in reversed(range(len(questions)))]
        found.update(zip(map(_REVERSED, compress(product(*wheels), ways)), filter(None, ways), strict=True))
    return found


class _Dealer:
    """Deals for the answers that don't add up. `places` count from 1, in dealing order."""

    def __init__(self, pool: Pool, places: list[int], asked: set[str]) -> None:
        self.dice, self.meter, self.matches, self.runs = pool.dice, pool.meter, "match" in asked, "run" in asked
        # By the number of dice left: a 1 in the digit of each place that the others have filled.
        self.filled = [0] * (self.dice + 1)
        self.spare = self.dice  # With no more dice left, all the places are filled.
        for digit, place in enumerate(places):
            for left in range(self.dice + 1 - place) if place > 0 else ():
                self.filled[left] += 1 << _PLACES + _DIGIT * digit
                self.spare = min(self.spare, self.dice - place)

    def run(self, faces: Sequence[int], weights: list[int], shifts: list[int]) -> _Tally:
        """The packed ways of each key. A die that shows `faces[i]` moves them up by `shifts[i]` bits."""
        one = big(1) if any(shifts) else 1  # Python's own numbers are quicker while they are short.
        terms = [one * weight << shift for weight, shift in zip(weights, shifts, strict=True)]
        each = 2e-7 + max(shifts) * self.dice * 5e-11  # Seconds for one move.
        done: _Tally = defaultdict(int)
        tallies = {self.dice: {0: one}}  # By the number of dice left.
        for index, face in enumerate(faces):
            undealt, following = sum(terms[index:]), faces[index + 1 :]
            busy = {
                left: self.set_aside(tally, left, len(following) + 1, undealt, done) for left, tally in tallies.items()
            }
            if not (moves := sum([(len(entries) + 2) * (left + 1) for left, entries in busy.items() if entries])):
                break
            self.meter.spend(each * moves)
            after: list[_Tally] = [done] + [defaultdict(int) for _ in range(self.dice)]
            powers = list(accumulate(repeat(terms[index], self.dice), mul, initial=one))
            for left, entries in busy.items():
                if entries:
                    self.deal(entries, left, powers, index + 1, abs(following[0] - face) if following else 0, after)
            tallies = {left: tally for left, tally in enumerate(after) if left and tally}
        return done

    def set_aside(self, tally: _Tally, left: int, faces: int, undealt: int, done: _Tally) -> _Entries:
        """Finish the keys that `left` dice and so many faces can't change, and return the others."""
        if left > self.spare:
            return list(tally.items())
        busy, all_at_once = [], 0
        match, reach = left if self.matches else 0, min(left, faces) if self.runs else 0
        for key, ways in tally.items():
            going = key >> _GOING & _MASK
            if key & _MASK < match or key >> _LONGEST & _MASK < going + reach:
                busy.append((key, ways))
            else:
                all_at_once = all_at_once or undealt**left
                done[key - (going << _GOING)] += ways * all_at_once
        return busy

    def deal(
        self, entries: _Entries, left: int, powers: list[int], number: int, step: int, after: list[_Tally]
    ) -> None:
        """Let any of `left` dice show face `number`. The next face is `step` away, or that is 0 if there is none."""
        filled, matches, runs, absent = self.filled, self.matches, self.runs, after[left]
        moves = [
            (rest, after[rest], comb(left, rest) * powers[left - rest], number * (filled[rest] - filled[left]))
            for rest in range(left if step else 1)
        ]
        for key, ways in entries:
            going_on = shown = key
            hopeless = left  # A run is remembered only while more dice are left, so that it can become the longest.
            if runs:
                going, longest = key >> _GOING & _MASK, key >> _LONGEST & _MASK
                key -= going << _GOING
                shown = key + (1 << _LONGEST) if going == longest else key
                if step == 1:
                    going_on, hopeless = shown + (going + 1 << _GOING), longest - going - 1 if going < longest else 0
            if step:
                absent[key] += ways
            unmatched = left - (key & _MASK) if matches else 0
            for rest, sums, factor, added in moves:
                if rest < unmatched:
                    added += unmatched - rest
                sums[(going_on if rest > hopeless else shown) + added] += ways * factor
