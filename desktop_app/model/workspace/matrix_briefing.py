"""The words around a picture of a matrix."""

from dataclasses import replace

from desktop_app.model.advice.matrix import findings
from desktop_app.model.advice.matrix.cells import Figures
from desktop_app.model.advice.matrix.grid import Matrix
from desktop_app.model.rules.games import GAMES
from desktop_app.model.workspace.briefing import MOST_LISTED, Briefing, Case, briefing_of, sentences
from desktop_app.model.workspace.comparing.comparison import describe_situation


def matrix_briefing(matrix: Matrix, verdict: str) -> Briefing:
    """Each attacker is listed with every weapon that it uses against some target."""
    targets = [replace(each.unit, name=each.label) for each in matrix.targets]
    cases = [
        Case(matrix.attackers[row].label, replace(matrix.scenario(row, column), target=targets[column]), cell.loadout)
        for (row, column), cell in sorted(matrix.cells.items())
        # Past those that are listed, one cell is enough to count a unit.
        if isinstance(cell, Figures) and (max(row, column) < MOST_LISTED or not min(row, column))
    ]
    briefing = briefing_of(cases, verdict, [*findings.problems(matrix), *findings.notes(matrix)])
    turns = "; then ".join(describe_situation(each, matrix.game) for each in matrix.situations)
    return replace(briefing, situation=sentences([f"{turns}. {GAMES[matrix.game].short_name}"]))
