"""A table of results, ready to show, sort, copy or save."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from desktop_app.model.basics.wording import percent


class Cell(NamedTuple):
    text: str
    number: float | None = None  # Unrounded: it sorts the column.


def chance_cell(chance: float) -> Cell:
    return Cell(percent(chance), chance)


@dataclass(frozen=True, slots=True)
class Column:
    title: str
    tip: str = ""
    numeric: bool = True  # Aligned right.


@dataclass(frozen=True, slots=True)
class Table:
    """`rows` may be a lazy sequence: a view asks only for the rows that it shows."""

    columns: tuple[Column, ...] = ()
    rows: Sequence[Sequence[Cell]] = ()
    title: str = ""
    colours: tuple[int, ...] = ()  # A series colour for each row, if the rows are series.
