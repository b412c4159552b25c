"""Prime dice: some s-sided dice, read as (sum, sum of squares) modulo s."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.text import quote, tidy
from desktop_app.model.basics.wording import counted
from desktop_app.model.dice.numbers import is_prime

MAX_SIDES = 257
MAX_DICE = 7  # So that the ways fit 64 bits.


@dataclass(frozen=True, slots=True)
class CellClass:
    """Results that are equally likely."""

    ways: int
    cells: int
    special: int  # How many of those cells are special.


@dataclass(frozen=True, eq=False)
class PrimeTable:
    sides: int
    dice: int
    ways: NDArray[np.int64]  # By sum, then by sum of squares.

    @cached_property
    def special(self) -> NDArray[np.bool_]:
        """The cells where dice × squares = sum², as when all the dice show one face."""
        residues = np.arange(self.sides)
        mask: NDArray[np.bool_] = (self.dice * residues[None, :] - residues[:, None] ** 2) % self.sides == 0
        return mask

    @cached_property
    def classes(self) -> list[CellClass]:
        """The results in classes of equal chance, the likeliest first."""
        ways, members, cells = np.unique(self.ways.ravel(), return_inverse=True, return_counts=True)
        special = np.bincount(members[self.special.ravel()], minlength=len(ways))
        return [CellClass(*map(int, each)) for each in zip(ways, cells, special, strict=True)][::-1]

    @cached_property
    def breaks(self) -> NDArray[np.bool_]:
        """The cells that break the pattern of one count for special cells and one for the rest."""
        breaks = np.zeros_like(self.special)
        for part in (self.special, ~self.special):
            if part.any():
                ways, cells = np.unique(self.ways[part], return_counts=True)
                breaks |= part & (self.ways != ways[cells.argmax()])
        return breaks

    def look_up(self, typed: str) -> tuple[int, int]:
        """The result of a roll typed as "3, 4, 5"."""
        faces = whole_numbers(typed)
        if len(faces) != self.dice:
            raise InputError(f"Type {counted(self.dice, 'face')}, one for each die.")
        for face in faces:
            if not 1 <= face <= self.sides:
                raise InputError(f"A d{self.sides} has no face {face}.")
        return sum(faces) % self.sides, sum(face * face for face in faces) % self.sides

    @property
    def finding(self) -> str:
        """What the table shows, in a sentence."""
        classes, broken = self.classes, int(self.breaks.sum())
        if broken:
            return f"The pattern breaks in {counted(broken, 'cell')}: there are {len(classes)} classes of results."
        special, other = self.ways[self.special], self.ways[~self.special]
        if len(classes) == 1:
            return f"All {self.ways.size:,} results are equally likely, with {counted(classes[0].ways, 'way')} each."
        return (
            f"The {len(special):,} special results have {counted(int(special[0]), 'way')} each, "
            f"and the other {len(other):,} have {int(other[0]):,}."
        )

    @property
    def explanation(self) -> str:
        sides, dice = self.sides, self.dice
        shown = (
            f"Each cell counts the rolls of {dice}d{sides} with that sum and sum of squares, modulo {sides}. "
            f"It is special if {dice} × squares = sum², as when all the dice match."
        )
        return f"{shown} {self._reason()}"

    def _reason(self) -> str:
        sides, dice = self.sides, self.dice
        if not is_prime(sides):
            return (
                f"{sides} is not prime, so some non-zero numbers multiply to 0, and each factor adds its own pattern."
            )
        if dice == 1:
            return "One die fixes its own square, so only the special cells can come up."
        if sides == 2:
            return "Modulo 2 every number equals its square, so the two readings always agree."
        if dice % sides == 0:
            return f"Here {dice} is 0 modulo {sides}, so the dice have no average to measure their spread from."
        if dice % 2 == 0:
            return "With an even number of dice, the other cells split by whether their spread is a square."
        if dice > 3:
            return "With any odd number of dice, the ways depend only on whether the spread about the average is 0."
        cone = "two crossing lines, 2p − 1 points" if sides % 3 == 1 else "a single point"
        return (
            f"Fixing the sum leaves a plane of rolls, and fixing the squares a conic in it, with p "
            f"{'−' if sides % 3 == 1 else '+'} 1 points. As p mod 3 is {sides % 3}, a special cell's conic is {cone}."
        )


def prime_table(sides: int, dice: int = 3) -> PrimeTable:
    """Count every roll, one die at a time."""
    if not (2 <= sides <= MAX_SIDES and 1 <= dice <= MAX_DICE):
        raise InputError(f"Prime dice takes 1 to {MAX_DICE} dice of 2 to {MAX_SIDES} sides.")
    ways = np.zeros((sides, sides), dtype=np.int64)
    faces = np.arange(sides)
    ways[faces, faces * faces % sides] = 1
    for rolled in range(1, dice):
        checkpoint(rolled / dice)
        tiled, ways = np.tile(ways, (2, 2)), np.zeros_like(ways)
        for face in range(sides):
            row, column = sides - face, sides - face * face % sides
            ways += tiled[row : row + sides, column : column + sides]
    return PrimeTable(sides, dice, ways)


def whole_numbers(typed: str) -> list[int]:
    """Parse whole numbers that have commas or spaces between them."""
    words = re.findall(r"[^\s,;()\[\]]+", tidy(typed))
    for word in words:
        if not re.fullmatch(r"[0-9]{1,15}", word):
            raise InputError(f"{quote(word)} is not a whole number of 0 or more.")
    return [int(word) for word in words]
