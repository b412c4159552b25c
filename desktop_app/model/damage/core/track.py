"""The states that a target can be in.

Models take damage in a fixed order, so the number of wounds lost says which are dead and how hurt the next one is.
Attacks that pick out characters break that order. A state is then a pair, wounds lost by the others and wounds lost
by the characters, numbered row by row.
"""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from desktop_app.model.basics.distribution import Chances, Outcomes
from desktop_app.model.damage.core.polynomials import totals


class NextModel(NamedTuple):
    """The model that takes the next wound, for every state."""

    kind: Outcomes
    left: Outcomes  # Its wounds; 0 once the target is destroyed.
    stride: Outcomes | int  # How far the state moves for each of them.


class Track:
    """States from 0, unhurt, to `size` - 1, destroyed."""

    def __init__(self, wounds: list[int], kinds: list[int], escorts: int | None = None, endless: bool = False) -> None:
        """Takes each model's wounds and kind, in the order of damage.

        If attacks can pass over some models to reach characters, `escorts` is the number of those.
        If `endless`, the first model has more wounds than it can ever lose.
        """
        self.wounds = wounds
        self.kinds = kinds
        self.ends = [0, *accumulate(wounds)]  # Item i is the wounds lost when i models are dead.
        self.total = self.ends[-1]
        self.largest = max(wounds)
        self.forked = escorts is not None
        self.one_takes_all = (endless or len(wounds) == 1) and not self.forked
        self.escorts = len(wounds) if escorts is None else escorts
        self.escort_wounds = self.ends[self.escorts]
        self.row = self.total - self.escort_wounds + 1
        self.size = (self.escort_wounds + 1) * self.row
        self._turns: dict[int, NextModel] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Track) and self._facts == other._facts

    def __hash__(self) -> int:
        return hash(self._facts)

    @cached_property
    def _facts(self) -> tuple[object, ...]:
        return tuple(self.wounds), tuple(self.kinds), self.escorts, self.one_takes_all

    def state(self, lost: int) -> int:
        """The state after losing so many wounds in the usual order."""
        by_escorts = lost if lost < self.escort_wounds else self.escort_wounds
        return by_escorts * self.row + lost - by_escorts

    def living(self, state: int) -> Sequence[int]:
        """Positions of the models alive in `state`."""
        by_escorts, by_characters = divmod(state, self.row)
        first = bisect_right(self.ends, by_escorts) - 1
        if not self.forked:
            return range(first, self.escorts)
        first_character = bisect_right(self.ends, self.escort_wounds + by_characters) - 1
        return [*range(first, self.escorts), *range(first_character, len(self.wounds))]

    def lost(self) -> Outcomes:
        """For every state, the wounds lost."""
        by_escorts, by_characters = np.divmod(np.arange(self.size), self.row)
        total: Outcomes = by_escorts + by_characters
        return total

    def casualties(self) -> tuple[Outcomes, Outcomes]:
        """For every state, the number of dead escorts and of dead characters."""
        by_escorts, by_characters = np.divmod(np.arange(self.size), self.row)
        dead = np.repeat(np.arange(len(self.ends)), [*self.wounds, 1])
        return dead[by_escorts], dead[self.escort_wounds + by_characters] - self.escorts

    def turn(self, exposed: int = 0) -> NextModel:
        """Whose turn it is, if the first `exposed` characters take wounds before their escorts."""
        if exposed not in self._turns:
            self._turns[exposed] = self._find_turn(exposed)
        return self._turns[exposed]

    def losses(self, states: Chances) -> tuple[Chances, Chances]:
        """The distributions of wounds lost and of dead models, from that of the states."""
        if not self.forked:
            return states, states if self.largest == 1 else np.add.reduceat(states, self.ends)
        dead = np.add(*self.casualties())
        return totals(self.lost(), states), totals(dead, states)

    def _find_turn(self, exposed: int) -> NextModel:
        kind, end = np.array(([*self.kinds, self.kinds[-1]], [*self.ends[1:], self.total])).repeat([*self.wounds, 1], 1)
        left = end - np.arange(self.total + 1)
        if not self.forked:
            return NextModel(kind, left, 1)
        by_escorts, by_characters = np.divmod(np.arange(self.size), self.row)
        among_characters = self.escort_wounds + by_characters
        on_character = (by_escorts == self.escort_wounds) | (among_characters < self.ends[self.escorts + exposed])
        place = np.where(on_character, among_characters, by_escorts)
        return NextModel(kind[place], left[place], np.where(on_character, 1, self.row))
