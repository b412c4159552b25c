"""Exact values as table cells."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from desktop_app.model.dice.figures import brief, decimal, exact_percent, scientific
from desktop_app.model.table import Cell, Column

_LONGEST = 10  # Digits of a number shown in full.


class LazyRows(Sequence[Sequence[Cell]]):
    """Rows that are made when they are looked at."""

    def __init__(self, length: int, make: Callable[[int], Sequence[Cell]]) -> None:
        self._places = range(length)
        self._make = lru_cache(maxsize=256)(make)

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: Any) -> Any:
        return self._make(self._places[index])


def columns(*titles: str, words: Sequence[str] = ()) -> tuple[Column, ...]:
    """Those named in `words` are aligned left."""
    return tuple(Column(title, numeric=title not in words) for title in titles)


def percent_cell(chance: Fraction, digits: int = 2) -> Cell:
    return Cell(exact_percent(chance, digits), float(chance))


def whole_cell(number: int, in_full: bool = False) -> Cell:
    return Cell(str(number) if in_full else brief(number, _LONGEST))


def fraction_cell(value: Fraction, in_full: bool = False) -> Cell:
    return Cell(str(value) if in_full or value.denominator < 10**_LONGEST else f"≈{scientific(value)}")


def points(gap: Fraction) -> str:
    """A difference between chances, in percentage points; it reads 0 only when it is."""
    size = "<0.01" if abs(gap) * 10_000 < 1 else decimal(abs(gap) * 100, 2)
    return size if gap else "0"


def gap_cell(gap: Fraction) -> Cell:
    tiny = abs(gap) * 10_000 < 1
    return Cell(points(gap) if tiny else f"{'+' if gap > 0 else '-'}{points(gap)}", float(gap))
