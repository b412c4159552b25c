"""Distributions of counts, as polynomials: item i is the chance of i, and adding two counts multiplies them.

An array with several axes is the joint distribution of several counts. Each axis has a cap, where the chance of
that many or more gathers.
"""

import math
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar, cast

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from desktop_app.model.basics.distribution import Chances, Outcomes
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.rules.mortal_damage import WorkedRoll
from desktop_app.model.rules.values import Roll

Caps = tuple[int, ...]
Key = TypeVar("Key")

NO_CAP = 1 << 40
UNCAPPED: Caps = (NO_CAP,)
CERTAIN = np.ones(1)
CERTAIN.flags.writeable = False

_LONG = 256  # From this length on, far tails underflow to 0 and work takes long enough to cancel.
_SMALL = 40
_COUNTS = np.arange(_SMALL, dtype=float)
_WAYS = [[float(math.comb(n, k)) for k in range(n + 1)] for n in range(_SMALL)]
_PASCAL = np.array([row + [0.0] * (_SMALL - len(row)) for row in _WAYS])
_REST = np.abs(_COUNTS[:, None] - _COUNTS).astype(int)


class Count(NamedTuple):
    """`chances[i]` is the chance of `least` + i."""

    least: int
    chances: Chances

    @property
    def mean(self) -> float:
        return self.least + float(self.chances @ np.arange(len(self.chances)))

    def polynomial(self) -> Chances:
        chances = np.zeros(self.least + len(self.chances))
        chances[self.least :] = self.chances
        return chances


@lru_cache(maxsize=256)
def rolled(roll: Roll, low: int = 0) -> Count:
    """The results of `roll`, if its `low` lowest results are rolled again. They are shared, and can't be changed."""
    if not roll.dice:
        return Count(roll.plus, CERTAIN)
    chances = np.array([1 / roll.sides] * roll.sides)
    if roll.dice > 1:
        chances = power(chances, roll.dice, UNCAPPED)
        if missing := roll.highest - roll.lowest + 1 - len(chances):  # Underflow has shortened it.
            chances = np.concatenate((chances, np.zeros(missing)))
    if low:
        again = chances * chances[:low].sum()
        again[low:] += chances[low:]
        chances = again
    chances.flags.writeable = False
    return Count(roll.lowest, chances)


def mortal_wounds(roll: Roll | WorkedRoll) -> Count:
    return rolled(roll) if isinstance(roll, Roll) else Count(roll.lowest, np.array(roll.chances))


def totals(outcomes: Outcomes, chances: Chances, length: int = 0) -> Chances:
    """Item i is the sum of the chances whose outcome is i."""
    return cast("Chances", np.bincount(outcomes, chances, length))


@cache
def _pascal(size: int) -> tuple[Chances, Chances, Outcomes]:
    """The corners of the tables, as arrays of their own, which are quicker to work on."""
    return _PASCAL[:size, :size].copy(), _COUNTS[:size], _REST[:size, :size].copy()


def binomials(most: int, success: float, failure: float) -> Chances:
    """Item [n, k] is the chance of k successes in n tries, for n up to `most`."""
    size = most + 1
    ways, counts, rest = _pascal(size if size < len(_WAYS) else len(_WAYS))
    few: Chances = (failure**counts).take(rest)
    few *= ways
    few *= success**counts
    if len(few) == size:
        return few
    # A block of rows at a time: each is the last row before the block, with a few more tries.
    leap, table = len(few) - 1, np.zeros((size, size))
    table[: leap + 1, : leap + 1] = few
    padded = np.zeros(leap + size)
    shifted = sliding_window_view(padded, size)[::-1]
    for done in range(leap, most, leap):
        padded[leap:] = table[done]
        end = min(done + leap + 1, size)
        table[done + 1 : end, :end] = few[1 : end - done].dot(shifted[:, :end].copy())
    return table


def blend(constant: float, *terms: tuple[float, Chances]) -> Chances:
    """A count that is 0 with chance `constant`, and otherwise one of `terms`, each given with its chance."""
    weight, total = terms[0]
    total = total * weight
    for weight, term in terms[1:]:
        if weight:
            total = _sum(total, weight * term)
    total[0 if total.ndim == 1 else (0,) * total.ndim] += constant
    return total


def summed(terms: Iterable[tuple[Key, Chances]]) -> dict[Key, Chances]:
    """Adds up the chances that have the same key, whatever their lengths."""
    sums: dict[Key, Chances] = {}
    for key, term in terms:
        sums[key] = _sum(sums[key].copy(), term.copy()) if key in sums else term
    return sums


def product(first: Chances, second: Chances, caps: Caps) -> Chances:
    """The sum of two independent counts. With several axes it is quickest if `second` is the smaller."""
    if first.ndim == 1:
        # `correlate` is `convolve` without its checks.
        total = first[0] * second if len(first) == 1 else np.correlate(first, second[::-1], "full")
        return total if len(total) <= caps[0] and len(total) < _LONG else capped(total, caps[0])
    checkpoint()
    total = np.zeros([one + other - 1 for one, other in zip(first.shape, second.shape, strict=True)])
    # With room left at the end of each row, one flat convolution serves all the rows.
    rows = np.zeros((*first.shape[:-1], total.shape[-1]))
    rows[..., : first.shape[-1]] = first
    for corner in zip(*np.nonzero(second.sum(axis=-1)), strict=True):
        place = tuple(slice(start, start + size) for start, size in zip(corner, first.shape, strict=False))
        total[place] += np.convolve(rows.ravel(), second[corner])[: rows.size].reshape(rows.shape)
    for axis, cap in enumerate(caps):
        if total.shape[axis] > cap + 1:
            along = total.swapaxes(0, axis)
            along[cap] = along[cap:].sum(axis=0)
            total = along[: cap + 1].swapaxes(0, axis)
    return trimmed(total) if total.size > _LONG else total


def capped(chances: Chances, cap: int) -> Chances:
    """Gathers all from `cap` up at `cap`. It may change `chances`."""
    if len(chances) > cap + 1:
        chances[cap] = np.add.reduce(chances[cap:])
        chances = chances[: cap + 1]
    if len(chances) < _LONG:
        return chances
    checkpoint()
    return trimmed(chances)


def trimmed(chances: Chances) -> Chances:
    """Without the zeros at the far end of each axis."""
    if chances.ndim == 1:
        if chances[-1]:
            return chances
        (possible,) = chances.nonzero()
        return chances[: possible[-1] + 1 if len(possible) else 1]
    for axis in range(chances.ndim):
        along = chances.swapaxes(0, axis)
        if len(along) > 1 and not np.count_nonzero(along[-1]):
            possible = np.flatnonzero(along.any(axis=tuple(range(1, along.ndim))))
            chances = along[: possible[-1] + 1 if len(possible) else 1].swapaxes(0, axis)
    return chances


def power(each: Chances, times: int, caps: Caps) -> Chances:
    """The sum of `times` independent counts like `each`; at least one."""
    total = each
    if each.ndim == 1 and times * len(each) < 2 * _LONG:  # So short that capping it once will do.
        backwards = each[::-1].copy()
        for bit in bin(times)[3:]:
            total = np.correlate(total, total[::-1], "full")
            if bit == "1":
                total = np.correlate(total, backwards, "full")
        return total if times == 1 else capped(total, caps[0])
    for bit in bin(times)[3:]:
        total = _squared(total) if total.shape == (caps[0] + 1,) and caps[0] > 1 else product(total, total, caps)
        if bit == "1":
            total = product(total, each, caps)
    return total


def _squared(chances: Chances) -> Chances:
    """Of a count that ends at its cap. Two from its upper half always reach that, which halves the work."""
    cap, half = len(chances) - 1, len(chances) // 2
    total = np.correlate(np.concatenate((chances[:half], 2 * chances[half:])), chances[half - 1 :: -1], "full")
    total[cap] += chances[half:].sum() ** 2
    return capped(total, cap)


def binomial(tries: Count, failure: float, success: float, cap: int) -> Chances:
    """The successes in a random number of tries."""
    least, chances = tries
    most = least + len(chances) - 1
    if most >= _SMALL:
        return repeated(tries, np.array((failure, success)), (cap,))
    if least < most:
        return capped(chances.dot(binomials(most, success, failure)[least:]), cap)
    terms = [ways * success**wins * failure ** (most - wins) for wins, ways in enumerate(_WAYS[most])]
    return np.array(terms if most <= cap else [*terms[:cap], sum(terms[cap:])])


def repeated(times: Count, each: Chances, caps: Caps, squaring: bool = True) -> Chances:
    """The sum of a random number of independent counts like `each`.

    Squaring is the quick way unless two axes grow long.
    """
    least, chances = times
    most = least + len(chances) - 1
    if each.shape == (2,) and most < _SMALL:
        return binomial(times, each.item(0), each.item(1), caps[0])
    if least == most and least and squaring:
        return power(each, least, caps)
    origin = (0,) * each.ndim
    total = np.full((1,) * each.ndim, chances[-1])
    for chance in chances[-2::-1]:
        total = product(total, each, caps)
        total[origin] += chance
    if least and squaring:
        return product(total, power(each, least, caps), caps)
    for _ in range(least):
        total = product(total, each, caps)
    return total


def _sum(first: Chances, second: Chances) -> Chances:
    """It may change either."""
    if first.ndim == 1:
        if len(first) < len(second):
            first, second = second, first
        first[: len(second)] += second
        return first
    total = np.zeros(tuple(map(max, first.shape, second.shape)))
    for term in (first, second):
        total[tuple(map(slice, term.shape))] += term
    return total
