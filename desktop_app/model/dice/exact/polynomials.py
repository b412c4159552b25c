"""Odds as polynomials, in which adding dice is multiplying.

Where totals lie close together, a polynomial is one big integer with its coefficients a fixed number of bits apart,
and GMP does all the work. Where they are scattered it is a dictionary with the same operators, so each algorithm is
written once.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import cast

from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.limits import MAX_BITS
from desktop_app.model.dice.numbers import big, pack, ratio, unpack

Polynomial = int  # Or a `_Scattered`.
_FINEST_STEP = 10**18
_FEW_TERMS = 8
_FEW_DICE = 30  # Their ways are short, and quicker as Python's own numbers.
_TERM = 3e-7  # Seconds to handle one term in Python.


def product_cost(bits: float, other_bits: float) -> float:
    """Estimated seconds to multiply two integers of these sizes."""
    short, long = bits / 64 + 1, other_bits / 64 + 1
    if short > long:
        short, long = long, short
    return 1e-7 + long * min(short * 8e-10, 2.4e-8 * math.log2(short + 1))


def term_cost(bits: float) -> float:
    """Estimated seconds to add one weight of this size into a dictionary."""
    return _TERM + bits * 6e-11


def are_ints(values: Sequence[int]) -> bool:
    """Whether none of `values` is a fraction by type, even a whole one."""
    return isinstance(values, range) or set(map(type, values)) == {int}


@dataclass(frozen=True, slots=True)
class Grid:
    """Evenly spaced points, `low + step * index` for index 0 to `span`, that include some given values."""

    low: int
    step: int
    span: int

    @classmethod
    def through(cls, values: Sequence[int]) -> "Grid | None":
        """The coarsest grid through rising `values`; None for fractions with no small common step."""
        low, high = values[0], values[-1]
        if low == high:
            return cls(low, 1, 0)
        if isinstance(values, range):
            return cls(low, values.step, len(values) - 1)
        if are_ints(values):
            step = math.gcd(*[value - low for value in values])
            return cls(low, step, (high - low) // step)
        scale = 1
        for denominator in {value.denominator for value in values}:
            scale = math.lcm(scale, denominator)
            if scale > _FINEST_STEP:
                return None
        step = math.gcd(*[int((value - low) * scale) for value in values])
        return cls(low, step if scale == 1 else cast(int, ratio(step, scale)), int((high - low) * scale // step))

    def index(self, value: int) -> int:
        return int((value - self.low) // self.step)

    def sums(self, dice: int) -> Sequence[int]:
        """Every point at which the total of that many values could lie."""
        low, size = self.low * dice, self.span * dice + 1
        if isinstance(low, int) and isinstance(self.step, int):
            return range(low, low + size * self.step, self.step)
        return [low + index * self.step for index in range(size)]


class _Scattered:
    """A sparse polynomial: exponents, which may be negative or fractions, with their coefficients."""

    __slots__ = ("terms",)

    def __init__(self, terms: dict[int, int]) -> None:
        self.terms = terms

    def __lshift__(self, places: int) -> "_Scattered":
        return _Scattered({exponent + places: weight for exponent, weight in self.terms.items()})

    def __iadd__(self, other: "_Scattered") -> "_Scattered":
        terms = self.terms
        for exponent, weight in other.terms.items():
            terms[exponent] = terms.get(exponent, 0) + weight
        return self

    def __mul__(self, other: "_Scattered | int") -> "_Scattered":
        if not isinstance(other, _Scattered):
            return _Scattered({exponent: weight * other for exponent, weight in self.terms.items()})
        terms: dict[int, int] = defaultdict(int)
        for places, factor in other.terms.items():
            checkpoint()
            for exponent, weight in self.terms.items():
                terms[exponent + places] += weight * factor
        return _Scattered(terms)


@dataclass
class Ring:
    """Polynomials for the total of `dice` values. With no grid they are dictionaries.

    `polynomial << ring.place(value)` adds a die showing that value. Use `+=` only on a polynomial that you made.
    """

    grid: Grid | None
    dice: int
    bits: int  # Enough for any weight of the result.
    totals: int  # How many different totals there can be.

    @classmethod
    def options(cls, values: Sequence[int], dice: int, bits: float, totals: int) -> list["Ring"]:
        """The rings that could add up `dice` of these values within the memory limit."""
        grid, whole_bits = Grid.through(values), int(bits) + 2
        rings = [cls(None, dice, whole_bits, totals)]
        if grid and (grid.span * dice + 1) * whole_bits <= MAX_BITS:
            rings.append(cls(grid, dice, whole_bits, totals))
        return rings

    def place(self, value: int) -> int:
        return self.grid.index(value) * self.bits if self.grid else value

    @cached_property
    def constant(self) -> Callable[[int], Polynomial]:
        """Turns a weight into a polynomial."""
        return big if self.grid else lambda weight: cast(Polynomial, _Scattered({0: weight} if weight else {}))

    def polynomial(self, terms: Iterable[tuple[int, int]]) -> Polynomial:
        """One die's polynomial: its values are the exponents, and their weights the coefficients."""
        if not self.grid:
            return cast(Polynomial, _Scattered(dict(terms)))
        slots = [0] * (self.grid.span + 1)
        low, step = self.grid.low, self.grid.step
        for value, weight in terms:
            slots[(value - low) // step] = weight
        return pack(slots, self.bits)

    def odds(self, polynomial: Polynomial) -> Odds:
        if not self.grid:
            return Odds.of(cast(_Scattered, polynomial).terms)
        slots = unpack(polynomial, self.bits)
        weights = list(filter(None, slots))
        return Odds(list(compress(self.grid.sums(self.dice), slots)), weights, sum(weights))

    def power(self, base: Polynomial, exponent: int) -> Polynomial:
        result = self.constant(1)
        if not self.grid:
            for _ in range(exponent):
                result = result * base
            return result
        for digit in f"{exponent:b}":
            checkpoint()
            result = result * result * base if digit == "1" else result * result
        return result

    def series(self, coefficients: list[Polynomial], base: Polynomial) -> Polynomial:
        """The sum of `coefficients[i] * base ** i`."""
        if not self.grid:
            result = self.constant(0)
            for coefficient in reversed(coefficients):
                result = result * base
                result += coefficient
            return result
        # Pairing terms (Estrin's scheme) multiplies numbers of like size, which GMP does best.
        terms = list(coefficients)
        count, apart = len(terms), 1
        while apart < count:
            if apart > 1:
                base = base * base
            if apart > _FEW_TERMS:
                checkpoint()
            for low in range(0, count - apart, 2 * apart):
                terms[low] += terms[low + apart] * base
                terms[low + apart] = 0
            apart *= 2
        return terms[0]

    @cached_property
    def size(self) -> float:
        """Bits in the largest polynomial."""
        return (self.grid.span * self.dice + 1) * self.bits if self.grid else self.totals * (self.bits + 800)

    def pass_cost(self, share: float = 1) -> float:
        """Estimated seconds to scale, shift and add a polynomial with this share of the largest one's terms."""
        if self.grid:
            return _TERM + share * self.size * 6e-11
        return _TERM * 4 + share * self.totals * term_cost(self.bits)

    def unpack_cost(self) -> float:
        slots = self.size / self.bits if self.grid else self.totals * 3
        return slots * term_cost(self.bits * 5) * (1 if not self.grid or isinstance(self.grid.step, int) else 4)

    def power_cost(self, faces: int) -> float:
        """Estimated seconds to raise a die with that many faces to the full number of dice."""
        if self.dice < 2:
            return self.pass_cost()
        if self.grid:
            return 2 * product_cost(self.size / 2, self.size / 2)
        return faces * (faces * term_cost(self.bits) + (self.dice - 2) * self.pass_cost(0.6))

    def series_cost(self, faces: int) -> float:
        return self.power_cost(faces) * (math.log2(self.dice + 1) / 3 if self.grid else 1) + self.dice * 5 * _TERM


def even_ways(dice: int, sides: int) -> list[int]:
    """The ways of each total of fair dice, lowest first.

    The generating function ((1 - x^s) / (1 - x))^n obeys a first-order differential equation, which gives each
    coefficient from three earlier ones.
    """
    last = dice * (sides - 1)
    ways = [0] * sides + [big(1) if dice > _FEW_DICE else 1]
    for k in range(last // 2):
        if not k & 1023:
            checkpoint()
        ahead = (k + dice) * ways[-1] + (k + 1 - sides - dice * sides) * ways[k + 1] + (last - k + sides) * ways[k]
        ways.append(ahead // (k + 1))
    half = ways[sides:]
    return half + half[: last + 1 - len(half)][::-1]
