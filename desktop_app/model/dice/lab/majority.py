"""The majority die: roll n dice, scrap the faces whose counts tie, and take the commonest face left."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import comb
from operator import add, mul

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.wording import counted, listed
from desktop_app.model.dice.lab.prime import whole_numbers
from desktop_app.model.dice.numbers import big, ratio

MAX_SIDES = 100
MAX_DICE = 1_000

EXPLANATION = (
    "Roll n dice, scrap the faces whose counts tie, and take the commonest face left. "
    "No face is favoured, so any result is a fair roll. There is none only when every count ties with another: the "
    "faces then fall into pairs and triples with equal counts, so n must be a sum of twos and threes that the number "
    "of sides allows. With more dice the counts spread out, and ties grow rare."
)


@dataclass(frozen=True, slots=True)
class MajorityOdds:
    sides: int
    no_result: tuple[Fraction, ...]  # Item n is for n dice.

    def each_face(self, dice: int) -> Fraction:
        return (1 - self.no_result[dice]) / self.sides


@dataclass(frozen=True, slots=True)
class Resolution:
    scrapped: frozenset[int]  # Faces, from 1.
    winner: int | None
    steps: tuple[str, ...]


def most_dice(sides: int) -> int:
    """The most dice that can be worked out in good time: the work grows roughly with sides² × dice²."""
    return min(MAX_DICE, 10_000 // sides)


def majority_odds(sides: int, dice: int, unrolled_can_win: bool = True) -> MajorityOdds:
    """The exact chances for every number of dice up to `dice`."""
    if not 2 <= sides <= MAX_SIDES:
        raise InputError(f"The majority die can have 2 to {MAX_SIDES} sides.")
    if not 1 <= dice <= most_dice(sides):
        raise InputError(f"With {sides} sides, the number of dice can be 1 to {most_dice(sides):,}.")
    tied = _tied_rolls(sides, dice)
    unrolled = [count for count in range(sides + 1) if count != 1 or not unrolled_can_win]
    ways = [sum(comb(sides, count) * tied[sides - count][n] for count in unrolled) for n in range(dice + 1)]
    return MajorityOdds(sides, tuple(ratio(each, big(sides) ** n) for n, each in enumerate(ways)))


def _tied_rolls(sides: int, dice: int) -> list[list[int]]:
    """Item [s][n] counts the rolls of n dice that show all of s faces, each as often as some other.

    Its generating function is the product over counts c of (exp(u) - u), with u = y x^c / c!. Taking logarithms turns
    that into a sum over blocks of m faces with one count, weighted by the cumulants of exp(u) - u.
    """
    cumulants = [0, 0]
    for size in range(2, sides + 1):
        cumulants.append(1 - sum(comb(size - 1, part - 1) * cumulants[part] for part in range(2, size - 1)))
    factorials = list(accumulate(range(1, dice + 1), mul, initial=big(1)))
    # blocks[m][c]: the orders of m * c dice that show m given faces c times each.
    blocks = {m: [factorials[m * c] // factorials[c] ** m for c in range(dice // m + 1)] for m in range(2, sides + 1)}
    tied = [[big(0)] * (dice + 1) for _ in range(sides + 1)]
    tied[0][0] = big(1)
    choose = [big(1)]
    for n in range(1, dice + 1):
        checkpoint((n / dice) ** 3)
        choose = [big(1), *map(add, choose, choose[1:]), big(1)]
        for m in range(2, min(sides, n) + 1):
            placed = [(n - m * c, choose[m * c] * blocks[m][c]) for c in range(1, n // m + 1)]
            for faces in range(m, min(sides, n) + 1):
                fewer = tied[faces - m]
                ways = sum([orders * fewer[rest] for rest, orders in placed if fewer[rest]])
                tied[faces][n] += comb(faces - 1, m - 1) * cumulants[m] * ways
    return tied


def roll_without_result(sides: int, dice: int, unrolled_can_win: bool = True) -> tuple[int, ...] | None:
    """The counts of a roll that has no result; None if there is always one.

    Tied faces can always be split into pairs and triples, so it is enough to try those.
    """
    for tied in (sides,) if unrolled_can_win else (sides, sides - 1):
        for triples in range(tied % 2, tied // 3 + 1, 2):
            pairs = (tied - 3 * triples) // 2
            for in_triples in range(dice // 3 + 1 if triples else 1):
                in_pairs, odd = divmod(dice - 3 * in_triples, 2)
                if not odd and (pairs or not in_pairs):
                    counts = _shared(in_pairs, pairs) * 2 + _shared(in_triples, triples) * 3 + [0] * (sides - tied)
                    return tuple(sorted(counts, reverse=True))
    return None


def always_rule(sides: int, unrolled_can_win: bool = True) -> str:
    """For which n there is always a result. From 2 on that repeats every six, so six cases settle it."""
    safe = tuple(n for n in range(2, 8) if roll_without_result(sides, n, unrolled_can_win) is None)
    rules = {(): "n is 1", (3, 5, 7): "n is odd", (2, 4, 5, 7): "3 does not divide n", (5, 7): "n is coprime to 6"}
    return rules[safe]


def resolve(typed: str, unrolled_can_win: bool = True) -> Resolution:
    """Work out the result from each face's count, typed as "132, 144, 120"."""
    counts = whole_numbers(typed)
    if not 2 <= len(counts) <= MAX_SIDES:
        raise InputError(f"Type how often each face came up: 2 to {MAX_SIDES} counts, such as 3, 3, 2, 1, 0, 1.")
    steps, scrapped = [], set()
    for count, times in sorted(Counter(counts).items(), reverse=True):
        faces = [face for face, each in enumerate(counts, 1) if each == count]
        if times > 1:
            steps.append(f"Faces {listed([str(face) for face in faces])} tie on {count:,}, so they are scrapped.")
        elif count == 0 and not unrolled_can_win:
            steps.append(f"Face {faces[0]} was never rolled, so it can't win.")
        else:
            continue
        scrapped.update(faces)
    steps = steps or ["No two counts tie, so no face is scrapped."]
    left = [face for face in range(1, len(counts) + 1) if face not in scrapped]
    winner = max(left, key=lambda face: counts[face - 1], default=None)
    if winner is None:
        steps.append("No face is left: there is no result.")
    else:
        steps.append(f"Face {winner} wins: it is the commonest left, with {counted(counts[winner - 1], 'roll')}.")
    return Resolution(frozenset(scrapped), winner, tuple(steps))


def _shared(amount: int, parts: int) -> list[int]:
    return [amount // parts + (part < amount % parts) for part in range(parts)]
