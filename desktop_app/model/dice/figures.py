"""Exact numbers as text. Each is rounded once, from its exact value."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from desktop_app.model.basics.wording import listed
from desktop_app.model.dice.numbers import big

_MOST_RUNS = 12


def decimal(value: Fraction | int, digits: int) -> str:
    """`value` with that many decimals; halves round away from zero."""
    return _quotient(value.numerator, value.denominator, digits)


def exact_percent(chance: Fraction, digits: int = 2) -> str:
    return ways_percent(chance.numerator, chance.denominator, digits)


def ways_percent(ways: int, total: int, digits: int = 2) -> str:
    """A chance as a percentage. It reads 0% or 100% only when it is exactly that."""
    steps = 100 * 10**digits
    if 0 < ways * steps < total:
        return f"<{100 / steps:.{digits}f}%"
    if 0 < (total - ways) * steps < total:
        return f">{100 - 100 / steps:.{digits}f}%"
    return f"{_quotient(100 * ways, total, digits)}%"


def _quotient(numerator: int, denominator: int, digits: int) -> str:
    scaled = (2 * abs(big(numerator)) * 10**digits + denominator) // (2 * denominator)
    text = str(scaled).zfill(digits + 1)
    sign = "-" if numerator < 0 and scaled else ""
    return f"{sign}{text[:-digits]}.{text[-digits:]}" if digits else sign + text


def chance_decimal(chance: Fraction, digits: int = 4) -> str:
    """A chance as a decimal, with an exponent if it would round to nothing."""
    return ways_decimal(chance.numerator, chance.denominator, digits)


def ways_decimal(ways: int, total: int, digits: int = 4) -> str:
    steps = 10**digits
    if 0 < ways * steps < total:
        return scientific(ways, total)
    if 0 < (total - ways) * steps < total:
        return f">{_quotient(steps - 1, steps, digits)}"
    return _quotient(ways, total, digits)


def scientific(value: Fraction | int, divisor: int = 1) -> str:
    """`value / divisor` to three figures, such as 1.25e-07; halves round away from zero."""
    top, bottom = abs(value.numerator), value.denominator * divisor
    if not top:
        return "0.00e+00"
    exponent = math.floor((top.bit_length() - bottom.bit_length() - 1) * math.log10(2))  # It may be one too low.
    top, bottom = (top * _power(2 - exponent), bottom) if exponent < 2 else (top, bottom * _power(exponent - 2))
    while (figures := int((2 * top + bottom) // (2 * bottom))) >= 1000:
        bottom, exponent = bottom * 10, exponent + 1
    return f"{'-' if value < 0 else ''}{figures // 100}.{figures % 100:02}e{exponent:+03}"


@lru_cache(maxsize=64)
def _power(exponent: int) -> int:
    result: int = big(10) ** exponent
    return result


def brief(number: int, longest: int = 15) -> str:
    """A whole number in full, or rounded if it has more digits than that."""
    return f"{int(number):,}" if abs(number) < 10**longest else f"≈{scientific(number)}"


def runs(numbers: Iterable[int], among: Sequence[int] = ()) -> list[tuple[int, int]]:
    """The first and last of each stretch of neighbours. Numbers are neighbours if nothing `among` lies between."""
    following = dict(pairwise(among))
    found: list[tuple[int, int]] = []
    for number in sorted(numbers):
        if found and following.get(found[-1][1], found[-1][1] + 1) == number:
            found[-1] = (found[-1][0], number)
        else:
            found.append((number, number))
    return found


def span_text(low: int, high: int) -> str:
    """Such as "7", "3–8" or "-4 to -1"."""
    return str(low) if low == high else f"{low}–{high}" if low >= 0 else f"{low} to {high}"


def numbers_text(numbers: Iterable[int], last: str = "or") -> str:
    """Such as "1, 2 or 5 to 9"; a very long list is cut short."""
    parts: list[str] = []
    for low, high in runs(numbers):
        parts += [f"{low} to {high}"] if high - low > 1 else map(str, range(low, high + 1))
    if len(parts) > _MOST_RUNS:
        parts[_MOST_RUNS - 2 : -1] = ["…"]
    return listed(parts, last)
