"""Every attacker against every target."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import TypeVar, get_args

import numpy as np
from numpy.typing import NDArray

from desktop_app.model.advice.matrix.cells import MOST_TARGETS, Cells, Figures
from desktop_app.model.advice.matrix.setup import Measure
from desktop_app.model.advice.matrix.sides import Entrant, is_armed
from desktop_app.model.advice.turn.melee import SIDES, Melee, fight_out, usual_first
from desktop_app.model.army.applying.resolving import resolved
from desktop_app.model.army.loadout.arsenal import arsenal_of
from desktop_app.model.army.loadout.strict import strict_target
from desktop_app.model.army.points import points_of
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Unit, can_be_attacked
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.rules.situation import Situation

MOST_CELLS = 100_000
_ROWS_AT_ONCE = 40  # So many attackers stay in the processor's cache from one target to the next.

T = TypeVar("T")
Place = tuple[int, int]  # Row, column.


class Matrix:
    """Starts empty. One thread may read it while `fill` runs on another: a cell is written once, and never changes."""

    def __init__(
        self,
        game: str,
        situations: Sequence[Situation],
        attackers: Sequence[Entrant],
        targets: Sequence[Entrant],
        trades: bool = False,
    ) -> None:
        """Each attacker attacks once in each of `situations`, in turn. `trades` asks for that slow measure too."""
        self.size = len(attackers) * len(targets)
        if self.size > MOST_CELLS:
            raise InputError(
                f"{len(attackers):,} attackers against {len(targets):,} targets is past the limit of "
                f"{MOST_CELLS:,} matchups."
            )
        self.game, self.situations = game, tuple(situations)
        self.trades = trades and [each.phase for each in situations] == ["melee"]
        self.attackers, self.targets = tuple(attackers), tuple(targets)
        self.cells: dict[Place, Figures | str] = {}  # Text says why the matchup can't be evaluated.
        self.attacker_faults: dict[int, str] = {}  # Why a whole row can't be.
        self.target_faults: dict[int, str] = {}
        self.failures: dict[Place, str] = {}  # Those of `cells` that are text.
        self.notes: dict[str, None] = {}  # What is not applied, each once.
        self.filled = [0] * len(targets)  # The cells of each column so far.
        # NaN where a cell is not filled yet, can't be evaluated, or lacks that measure.
        self.values: dict[Measure, NDArray[np.float64]] = {
            measure: np.full((len(attackers), len(targets)), np.nan) for measure in get_args(Measure)
        }
        self._costs = [points_of(entrant.unit) for entrant in attackers]

    @property
    def complete(self) -> bool:
        return len(self.cells) == self.size

    def scenario(self, row: int, column: int) -> Scenario:
        """The matchup of a cell, for any other part of the app."""
        attacker, target = self.attackers[row], self.targets[column]
        return Scenario(
            self._attacks(attacker.unit), target.unit, self.game, name=f"{attacker.label} vs {target.label}"
        )

    def fill(self) -> "Matrix":
        """Work out the cells that are still empty. Units that are alike are worked out once."""
        cells, done = Cells(self.game), self.cells
        rows = [(self._attacks(unit), places) for unit, places in _alike(self.attackers).items()]
        for some_targets in _in_batches(list(_alike(self.targets).items()), MOST_TARGETS):
            columns = [(target, places, self._target_fault(target)) for target, places in some_targets]
            self.target_faults.update({place: fault for _, places, fault in columns if fault for place in places})
            for some_rows in _in_batches(rows, _ROWS_AT_ONCE):
                for (target, own_columns, fault), (attacks, own_rows) in product(columns, some_rows):
                    checkpoint(len(done) / self.size)
                    cell: Figures | str = ""
                    for place in product(own_rows, own_columns):
                        if place not in done:
                            cell = cell or fault or _work_out(cells, attacks, target)
                            self._put(place, self._blamed(place[0], cell) if isinstance(cell, str) else cell)
        return self

    def take_over(self, earlier: "Matrix") -> None:
        """Copy the cells that `earlier` has for the same matchups."""
        if self.trades or (earlier.game, earlier.situations) != (self.game, self.situations):
            return
        rows, columns = _matched(self.attackers, earlier.attackers), _matched(self.targets, earlier.targets)
        for row, old_row in rows.items():
            for column, old_column in columns.items():
                if isinstance(cell := earlier.cells.get((old_row, old_column)), Figures):
                    self._put((row, column), cell)

    def _attacks(self, unit: Unit) -> tuple[Attack, ...]:
        armed = [situation for situation in self.situations if is_armed(unit, situation.phase)]
        return tuple(Attack(unit, situation) for situation in armed or self.situations[:1])

    def _blamed(self, row: int, reason: str) -> str:
        """Why a cell can't be evaluated: the attacker's own fault if it has one, and otherwise `reason`."""
        alone = Scenario(self._attacks(self.attackers[row].unit), Unit(), self.game)
        try:
            for attack in resolved(alone).scenario.attacks:
                arsenal_of(attack.unit, self.game, attack.situation)
        except InputError as error:
            self.attacker_faults[row] = reason = str(error)
        return reason

    def _target_fault(self, unit: Unit) -> str:
        if unit.models and not can_be_attacked(unit):  # It would count as having no save, and never dying.
            return "its models have no profile"
        try:
            strict_target(replace(unit, name=""), self.game, False)
        except InputError as error:
            return str(error).removeprefix("target: ")
        return ""

    def _put(self, place: Place, cell: Figures | str) -> None:
        if isinstance(cell, Figures):
            values, cost = self.values, self._costs[place[0]]
            values["damage"][place], values["slain"][place] = cell.damage, cell.slain
            values["destroyed"][place] = cell.destroyed
            if cell.share_of_wounds is not None:
                values["wounds"][place] = cell.share_of_wounds
            if cost and cell.points_destroyed is not None:
                values["points"][place] = cell.points_destroyed / cost
            for note in cell.notes:
                self.notes[note] = None
            if self.trades and cost and cell.points_destroyed is not None:
                self._put_trade(place)
        else:
            self.failures[place] = cell
        self.filled[place[1]] += 1
        self.cells[place] = cell

    def _put_trade(self, place: Place) -> None:
        attacker, target, conditions = self.attackers[place[0]], self.targets[place[1]], self.situations[0].conditions
        charged = "charged" in conditions
        step = -1 if charged and usual_first(attacker.unit, target.unit, self.game) == "defender" else 1
        melee = Melee(attacker.unit, target.unit, self.game, SIDES[::step], charged, conditions=conditions)
        try:
            trade = fight_out(melee)
        except InputError as error:
            self.notes[f"{attacker.label} against {target.label} has no trade: {error}."] = None
            return
        self.values["trade"][place] = trade.gain
        self.notes.update(dict.fromkeys(trade.notes))


def _work_out(cells: Cells, attacks: tuple[Attack, ...], target: Unit) -> Figures | str:
    try:
        return cells.figures(attacks, target)
    except InputError as error:
        return str(error)


def _in_batches(items: list[T], size: int) -> list[list[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _alike(entrants: Sequence[Entrant]) -> dict[Unit, list[int]]:
    places: dict[Unit, list[int]] = {}
    for place, entrant in enumerate(entrants):
        places.setdefault(entrant.unit, []).append(place)
    return places


def _matched(entrants: Sequence[Entrant], earlier: Sequence[Entrant]) -> dict[int, int]:
    """For each place whose unit is among the earlier ones, its place there."""
    old = {entrant.unit: place for place, entrant in enumerate(earlier)}
    return {place: at for place, entrant in enumerate(entrants) if (at := old.get(entrant.unit)) is not None}
