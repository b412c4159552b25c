"""Datasheets in order: by what each does to one unit, by what that unit does to each, or by how hard each is to kill.

A ranking is a way of reading a `Matrix` that has the datasheets down one side.
"""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from desktop_app.model.advice.matrix.cells import Figures
from desktop_app.model.advice.matrix.findings import SCALES, TIE, Scale, weapons_used
from desktop_app.model.advice.matrix.grid import Matrix, Place
from desktop_app.model.advice.matrix.sides import Entrant, is_armed
from desktop_app.model.army.points import points_of
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.army.units import Unit, can_be_attacked
from desktop_app.model.basics.table import Cell, Column, Table
from desktop_app.model.basics.wording import counted, listed
from desktop_app.model.rules.situation import Situation

Question = Literal["threats", "prey", "toughness"]  # What beats it; what it beats; what is hardest to kill.
By = Literal["damage", "destroyed", "value"]

_LEGENDS = re.compile(r"[\[(]legends?[\])]", re.IGNORECASE)
_NOTHING = Cell("–")


class Candidate(NamedTuple):
    unit: Unit
    faction: str


def is_legends(candidate: Candidate) -> bool:
    unit = candidate.unit
    return bool(_LEGENDS.search(unit.name + candidate.faction)) or "legends" in map(str.lower, unit.keywords)


_SHARE = SCALES["wounds"]._replace(title="share of the wounds")
_USUAL = {
    "damage": SCALES["damage"]._replace(title="mean damage"),
    "wounds": _SHARE,
    "slain": SCALES["slain"],
    "destroyed": SCALES["destroyed"]._replace(title="chance to destroy"),
}
# The figures of each question. "value" is the one that takes points into account.
FIGURES: Mapping[Question, Mapping[str, Scale]] = {
    "threats": _USUAL
    | {"value": Scale("Per 100 pts", "damage per 100 points", "Mean damage for each 100 points that it costs", False)},
    "prey": _USUAL
    | {"value": Scale("Points' worth", "points' worth of wounds", "Its points times the share of wounds lost", False)},
    "toughness": {
        "wounds": _SHARE._replace(tip="The share of its wounds that it loses to one attacker, on average"),
        "rounds": Scale("Rounds", "rounds", "Its wounds, divided by the mean damage of one round of attacks", False),
        "value": Scale("Per 100 pts", "rounds per 100 points", "Those rounds for each 100 points that it costs", False),
    },
}


class Ranking:
    """It starts empty, and may be read while `matrix.fill` runs on another thread."""

    def __init__(
        self,
        question: Question,
        opponents: Sequence[Unit],
        candidates: Sequence[Candidate],
        game: str,
        situations: Sequence[Situation],
    ) -> None:
        """Only "toughness" takes more than one opponent, and averages over them. Units with no part are left out."""

        def armed(unit: Unit) -> bool:
            return any(is_armed(unit, situation.phase) for situation in situations)

        self.question, self._attacks = question, question == "threats"
        takes_part, opposes = (armed, can_be_attacked) if self._attacks else (can_be_attacked, armed)
        self.opponents = [unit for unit in opponents if opposes(unit)]
        self.candidates = [each for each in candidates if self.opponents and takes_part(each.unit)]
        self.left_out = len(candidates) - len(self.candidates)
        ranked, others = _entrants([each.unit for each in self.candidates]), _entrants(self.opponents)
        self.matrix = Matrix(game, situations, *((ranked, others) if self._attacks else (others, ranked)))
        self._points = np.array([points_of(each.unit) or math.nan for each in self.candidates])
        self._written: dict[int, list[Cell]] = {}  # The cells of finished rows that don't depend on the others.

    def figures(self) -> dict[str, NDArray[np.float64]]:
        """Each of `FIGURES` for every candidate. NaN where it is not worked out yet, or has no meaning."""
        found = {str(name): self._by_candidate(values) for name, values in self.matrix.values.items() if name in _USUAL}
        if self.question == "threats":
            return {**found, "value": found["damage"] * 100 / self._points}
        if self.question == "prey":
            return {**found, "value": found["wounds"] * self._points}
        rounds = 1 / np.where(found["wounds"] > 0, found["wounds"], math.nan)
        return {**found, "rounds": rounds, "value": rounds * 100 / self._points}

    def places(self, by: By) -> list[tuple[int | None, int]]:
        """Each candidate's place and position, best first. Equals share a place; one with no figure has none."""
        values = self.figures()[by]
        places: list[tuple[int | None, int]] = []
        place, level = 0, math.inf
        for count, at in enumerate(np.argsort(-values, kind="stable").tolist(), 1):
            if (value := float(values[at])) < level * (1 - TIE):
                place, level = count, value
            places.append((None if math.isnan(value) else place, at))
        return places

    def table(self, places: Sequence[tuple[int | None, int]], title: str) -> Table:
        scales = FIGURES[self.question]
        columns = (
            Column("#", "Its place"),
            Column("Unit", numeric=False),
            Column("Faction", numeric=False),
            Column("Points"),
            *(Column(scale.button, scale.tip) for scale in scales.values()),
            Column("Not applied", "The number of notes on what is not in its figures. Select the row to read them."),
        )
        finished = [at for _, at in places if at not in self._written and self._is_finished(at)]
        figures = self.figures()
        for at in finished:
            numbers = [_cell(scale, float(figures[name][at])) for name, scale in scales.items()]
            notes = len(self.notes(at))
            last = Cell("n/a") if self.fault(at) else Cell(str(notes or ""), notes or None)
            self._written[at] = [*self._heading(at), *numbers, last]
        waiting = [Cell("")] * (len(scales) + 1)
        rows = [
            [Cell(str(place or ""), place), *(self._written.get(at) or self._heading(at) + waiting)]
            for place, at in places
        ]
        return Table(columns, rows, title)

    def verdict(self, by: By) -> str:
        """Who comes first. Empty if nobody does."""
        firsts = [at for place, at in self.places(by) if place == 1]
        if not firsts or not (value := float(self.figures()[by][firsts[0]])):
            return ""
        scale, name = FIGURES[self.question][by], self.candidates[firsts[0]].unit.name
        leads = f"{name} and {counted(len(firsts) - 1, 'other')} lead" if firsts[1:] else f"{name} leads"
        return f"{leads} {counted(len(self.candidates), 'unit')}, with {scale.exact(value)} {scale.title}."

    def scenario(self, at: int) -> Scenario:
        """A candidate's matchup: of several opponents, with the one that harms it most."""
        return self.matrix.scenario(*self._main_place(at))

    def describe(self, at: int) -> str:
        """The weapons behind a candidate's figures, and what is not in them."""
        if fault := self.fault(at):
            return f"It can't be evaluated: {fault}"
        row, column = self._main_place(at)
        if not (self._is_finished(at) and isinstance(cell := self.matrix.cells[row, column], Figures)):
            return "It is not worked out yet."
        attacker, used = self.matrix.attackers[row].label, weapons_used(cell)
        said = f"{attacker} uses {listed(used)}." if used else f"{attacker} can use no weapon."
        return "\n".join([f"{attacker} harms it most." if self.opponents[1:] else said, *self.notes(at)])

    def notes(self, at: int) -> list[str]:
        cells = map(self.matrix.cells.get, self._places_of(at))
        return list(dict.fromkeys(note for cell in cells if isinstance(cell, Figures) for note in cell.notes))

    def fault(self, at: int) -> str:
        return next(filter(None, map(self.matrix.failures.get, self._places_of(at))), "")

    def _by_candidate(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        means: NDArray[np.float64] = values.sum(axis=int(self._attacks)) / max(len(self.opponents), 1)
        return means

    def _places_of(self, at: int) -> list[Place]:
        return [(at, other) if self._attacks else (other, at) for other in range(len(self.opponents))]

    def _main_place(self, at: int) -> Place:
        return max(self._places_of(at), key=lambda place: np.nan_to_num(self.matrix.values["damage"][place]))

    def _is_finished(self, at: int) -> bool:
        return all(place in self.matrix.cells for place in self._places_of(at))

    def _heading(self, at: int) -> list[Cell]:
        (unit, faction), points = self.candidates[at], float(self._points[at])
        return [Cell(unit.name), Cell(faction), _NOTHING if math.isnan(points) else Cell(f"{points:g}", points)]


def _entrants(units: Sequence[Unit]) -> list[Entrant]:
    return [Entrant(position, unit.name or "The unit", unit) for position, unit in enumerate(units)]


def _cell(scale: Scale, value: float) -> Cell:
    return _NOTHING if math.isnan(value) else Cell(scale.exact(value), value)
