"""Exact values as table cells."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar

from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.table import Cell, Column
from desktop_app.model.dice.figures import brief, decimal, exact_percent, scientific, ways_percent
from desktop_app.model.dice.numbers import ratio

Item = TypeVar("Item")
_LONGEST = 10  # Digits of a number shown in full.


class LazyRows(Sequence[Sequence[Cell]]):
    """A row for each of `items`, made when it is looked at."""

    def __init__(self, items: Sequence[Item], make: Callable[[Item], Sequence[Cell]]) -> None:
        self._length = len(items)
        self._row = lru_cache(maxsize=256)(lambda index: make(items[index]))

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        if not index % 256:  # All of a long table takes seconds, so a job that copies it can be cancelled.
            checkpoint(index / max(self._length, 1))
        return self._row(index)


def columns(*titles: str, words: Sequence[str] = ()) -> tuple[Column, ...]:
    """Those named in `words` are aligned left."""
    return tuple(Column(title, numeric=title not in words) for title in titles)


def percent_cell(chance: Fraction, digits: int = 2) -> Cell:
    return Cell(exact_percent(chance, digits), float(chance))


def whole_cell(number: int, in_full: bool = False) -> Cell:
    return Cell(str(number) if in_full else brief(number, _LONGEST))


def ways_cell(ways: int, total: int) -> Cell:
    """The same as `percent_cell`, for a fraction that is not reduced."""
    return Cell(ways_percent(ways, total), int(ways) / int(total))


def fraction_cell(ways: int, total: int, in_full: bool = False) -> Cell:
    # A chance this small has a long denominator, which saves reducing it to find out.
    if in_full or not ways or ways * 10**_LONGEST > total:
        chance = ratio(ways, total)
        if in_full or chance.denominator < 10**_LONGEST:
            return Cell(str(chance))
    return Cell(f"≈{scientific(ways, total)}")


def points(gap: Fraction) -> str:
    """A difference between chances, in percentage points; it reads 0 only when it is."""
    size = "<0.01" if abs(gap) * 10_000 < 1 else decimal(abs(gap) * 100, 2)
    return size if gap else "0"


def gap_cell(gap: Fraction) -> Cell:
    tiny = abs(gap) * 10_000 < 1
    return Cell(points(gap) if tiny else f"{'+' if gap > 0 else '-'}{points(gap)}", float(gap))
