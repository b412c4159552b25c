"""What there is to say about a matrix: its order, its best answers, its gaps, and what it leaves out."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from desktop_app.model.advice.matrix.cells import Figures
from desktop_app.model.advice.matrix.grid import Matrix, Place
from desktop_app.model.advice.matrix.setup import Measure, Sort
from desktop_app.model.advice.matrix.sides import Entrant
from desktop_app.model.army.applying.words import applied_in, switches_off_in
from desktop_app.model.basics.table import Cell, Column, Table
from desktop_app.model.basics.wording import abridged, counted, fixed, listed, percent, signed

TIE = 1e-9
GOOD_ANSWERS = {25: (1 / 4, "a quarter"), 33: (1 / 3, "a third"), 50: (1 / 2, "half"), 75: (3 / 4, "three quarters")}

_MOST_NAMED = 4


class Scale(NamedTuple):
    """How a measure is named, and how its values are printed."""

    button: str
    title: str
    tip: str
    is_share: bool  # It runs from 0 to 1.
    is_signed: bool = False

    def exact(self, value: float) -> str:
        if self.is_signed:
            return signed(value, 1)
        return percent(value) if self.is_share else fixed(value, grouped=False)

    def brief(self, value: float) -> str:
        """For a narrow cell. It reads 0 only if it is."""
        if self.is_signed and value:
            return signed(value, int(abs(value) < 0.95)) if abs(value) >= 0.05 else "<.1" if value > 0 else ">-.1"
        if self.is_share:
            return percent(value, 0)
        return "0" if not value else "<.01" if value < 0.005 else fixed(value, 2 if value < 0.995 else 1, grouped=False)


SCALES: Mapping[Measure, Scale] = {
    "damage": Scale("Damage", "Mean damage", "Mean wounds that the target loses", False),
    "wounds": Scale("% of wounds", "Share of wounds", "Mean damage as a share of all the target's wounds", True),
    "slain": Scale("Slain", "Mean models slain", "Mean models slain", False),
    "destroyed": Scale("Destroy", "Chance to destroy", "Chance to destroy the whole target", True),
    "points": Scale(
        "Points",
        "Points destroyed per point spent",
        "Mean points of the models slain, for each point that the attacker costs. A wounded model counts for nothing.",
        False,
    ),
    "trade": Scale(
        "Trade",
        "Points traded",
        "In a melee that hits back: the mean points of the models that the attacker slays, less those that it loses",
        False,
        is_signed=True,
    ),
}


class Arrangement(NamedTuple):
    """The matrix's rows and columns as they are shown."""

    rows: list[int]
    columns: list[int]


def ordered(matrix: Matrix, measure: Measure, sort_rows: Sort, sort_columns: Sort) -> Arrangement:
    values = matrix.values[measure]
    return Arrangement(_order(values, matrix.targets, sort_rows), _order(values.T, matrix.attackers, sort_columns))


def _order(values: NDArray[np.float64], others: Sequence[Entrant], sort: Sort) -> list[int]:
    """Ties keep their order, and blanks come last."""
    by = next((place for place, entrant in enumerate(others) if entrant.label == sort.by), None)
    if by is None:
        return list(range(len(values)))
    return [int(place) for place in np.argsort(values[:, by] * (1 if sort.rising else -1), kind="stable")]


def _finished_columns(matrix: Matrix) -> list[int]:
    return [column for column, filled in enumerate(matrix.filled) if filled == len(matrix.attackers)]


def best_answers(matrix: Matrix, measure: Measure) -> dict[int, list[int]]:
    """For each finished column that something harms, the rows that share its highest value."""
    values, best = np.nan_to_num(matrix.values[measure]), {}
    for column in _finished_columns(matrix):
        if (highest := values[:, column].max(initial=0)) > 0:
            best[column] = np.flatnonzero(values[:, column] >= highest * (1 - TIE)).tolist()
    return best


def unanswered(matrix: Matrix, good_answer: int) -> list[int]:
    """The finished columns of which no attacker takes that percentage of the wounds, hardest first."""
    shares, enough = matrix.values["wounds"], GOOD_ANSWERS[good_answer][0] * (1 - TIE)
    known = [column for column in _finished_columns(matrix) if not np.isnan(shares[:, column]).all()]
    highest = {column: np.nanmax(shares[:, column]) for column in known}
    return sorted((column for column in known if highest[column] < enough), key=highest.__getitem__)


def verdict(matrix: Matrix, good_answer: int, most_named: int = _MOST_NAMED) -> str:
    """Which targets have no good answer. Empty if none can be judged."""
    shares = matrix.values["wounds"]
    known = np.flatnonzero(~np.isnan(shares).all(axis=0)).tolist()
    if not known:
        return ""
    if gaps := unanswered(matrix, good_answer):
        names = [matrix.targets[column].label for column in gaps]
        return (
            f"No good answer to {abridged(names, most_named, 'or')}: no attacker averages "
            f"{GOOD_ANSWERS[good_answer][1]} of {'its' if len(gaps) == 1 else 'their'} wounds."
        )
    hardest = min(known, key=lambda column: np.nanmax(shares[:, column]))
    row = int(np.nanargmax(shares[:, hardest]))
    every = "Every target" if len(known) == len(matrix.targets) else "Every target that can be judged"
    return (
        f"{every} has a good answer. The hardest is {matrix.targets[hardest].label}: "
        f"{percent(shares[row, hardest], 0)} of its wounds on average, from {matrix.attackers[row].label}."
    )


def problems(matrix: Matrix) -> list[str]:
    """A sentence for each unit that can't be evaluated, and for each reason that single matchups can't."""
    rows, columns = dict(matrix.attacker_faults), dict(matrix.target_faults)
    lines = [f"Attacker {matrix.attackers[row].label}: {fault}" for row, fault in sorted(rows.items())]
    lines += [f"Target {matrix.targets[column].label}: {fault}" for column, fault in sorted(columns.items())]
    places: dict[str, list[Place]] = {}
    for place, cell in matrix.failures.copy().items():
        if place[0] not in rows and place[1] not in columns:
            places.setdefault(cell, []).append(place)
    for fault, found in places.items():
        attackers = dict.fromkeys(matrix.attackers[row].label for row, _ in sorted(found))
        targets = dict.fromkeys(matrix.targets[column].label for _, column in sorted(found))
        lines.append(f"{abridged(list(attackers), 3)} against {abridged(list(targets), 3)}: {fault}")
    return [line if line.endswith((".", "?")) else f"{line}." for line in lines]


def notes(matrix: Matrix) -> list[str]:
    """A sentence on each thing that is not applied, unit by unit."""
    return sorted(matrix.notes.copy(), key=str.casefold)


def _why_blank(cell: Figures, measure: Measure) -> str:
    """Why a cell that was evaluated lacks a measure."""
    if cell.share_of_wounds is None:
        return "The target has a model that never dies."
    if measure == "trade":
        return "It needs the Melee phase, and models and points on both sides."
    return f"The {'target' if cell.points_destroyed is None else 'attacker'} has no points."


def weapons_used(cell: Figures) -> list[str]:
    attackers = cell.loadout.matchup.attackers
    return [f"{each.count} × {each.name or 'weapon'}" for unit in attackers for each in unit.weapons]


def describe_cell(matrix: Matrix, place: Place, measure: Measure) -> str:
    """All the figures of a cell, and the weapons that they come from."""
    lines = [f"{matrix.attackers[place[0]].label} against {matrix.targets[place[1]].label}"]
    cell = matrix.cells.get(place)
    if not isinstance(cell, Figures):
        return "\n".join([*lines, "Not worked out yet." if cell is None else f"Can't be evaluated: {cell}"])
    for name, scale in SCALES.items():
        if not math.isnan(value := matrix.values[name][place]):
            lines.append(f"{scale.title}: {scale.exact(value)}")
        elif name == measure:
            lines.append(f"{scale.title}: none. {_why_blank(cell, measure)}")
    used = weapons_used(cell)
    lines.append(f"Using {listed(used)}." if used else "No weapon can be used.")
    scenario = matrix.scenario(*place)
    lines += applied_in(scenario)
    if off := switches_off_in(scenario):
        lines.append(f"Switched off: {abridged(off, 4)}.")
    if cell.notes:
        lines.append(f"{counted(len({*cell.notes}), 'note')} on what is not applied.")
    return "\n".join(lines)


def matrix_table(matrix: Matrix, measure: Measure, order: Arrangement, title: str = "") -> Table:
    """A cell with no value is empty."""
    values = matrix.values[measure]
    write = SCALES[measure].exact
    columns = (Column("Attacker", numeric=False), *(Column(matrix.targets[column].label) for column in order.columns))
    rows = [
        [
            Cell(matrix.attackers[row].label),
            *(
                Cell("") if math.isnan(each) else Cell(write(each), each)
                for each in values[row, order.columns].tolist()
            ),
        ]
        for row in order.rows
    ]
    return Table(columns, rows, title or SCALES[measure].title)
