"""The cheat sheet: for each of my units, its best targets and its main threats, shooting and in melee."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from desktop_app.model.advice.matrix import findings
from desktop_app.model.advice.matrix.cells import Figures
from desktop_app.model.advice.matrix.grid import Matrix
from desktop_app.model.advice.matrix.sides import Entrant, Side, is_armed, situations_in
from desktop_app.model.army.points import points_of
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.wording import listed
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.situation import Situation
from desktop_app.model.workspace.briefing import Briefing, Point, by_unit, switches_on
from desktop_app.model.workspace.comparing.comparison import describe_situation

MOST_UNITS = 40  # Different ones, on each side.
HEADINGS = ("Shoot at", "Fight", "Shot by", "Fought by")


class Blow(NamedTuple):
    """What one unit does to another in one phase."""

    enemy: str
    share: float  # Mean damage, as a share of the target's wounds.
    destroyed: float
    worth: float | None  # That share of the target's points; None for a threat, or if a target has no points.
    good: bool  # The share makes it a good answer.


class SheetRow(NamedTuple):
    name: str
    points: float | None
    blows: tuple[tuple[Blow, ...], ...]  # Under each of `HEADINGS`, the heaviest first.


@dataclass(frozen=True, slots=True)
class CheatSheet:
    title: str
    key: str
    rows: tuple[SheetRow, ...]
    briefing: Briefing


def cheat_sheet(mine: Side, theirs: Side, game: str, situation: Situation, good_answer: int) -> CheatSheet:
    """Both armies attack in `situation`. `good_answer` is a key of `findings.GOOD_ANSWERS`."""
    situations = situations_in(("shooting", "melee"), situation, game)
    my_units, their_units = mine.distinct("target"), theirs.distinct("target")
    if not (my_units and their_units):
        raise InputError("Choose your army and theirs." if not (mine.units and theirs.units) else "Tick some units.")
    if (most := max(len(my_units), len(their_units))) > MOST_UNITS:
        raise InputError(f"A page holds {MOST_UNITS} different units a side, not {most}. Untick some in the Matrix.")
    ours = [_attacks(mine, their_units, game, each) for each in situations]
    against = [_attacks(theirs, my_units, game, each) for each in situations]
    enough, words = findings.GOOD_ANSWERS[good_answer]
    priced = all(points_of(each.unit) for each in their_units)

    rows = []
    for column, entrant in enumerate(my_units):
        blows = [_targets(matrix, entrant.position, enough, priced) for matrix in ours]
        blows += [_threats(matrix, column, enough) for matrix in against]
        rows.append(SheetRow(entrant.label, points_of(entrant.unit), tuple(blows)))
    answered = {blow.enemy for row in rows for blows in row.blows[:2] for blow in blows if blow.good}
    cells = (cell for each in ours for cell in each.cells.items())
    known = {at for (_, at), cell in cells if isinstance(cell, Figures) and cell.share_of_wounds is not None}
    judged = [their_units[at].label for at in sorted(known)]
    gaps = [name for name in judged if name not in answered]
    verdict = f"No single unit averages {words} of the wounds of {listed(gaps, 'or')} in a phase."
    key = (
        "Hurt: the mean share of the target's wounds. Kill: the chance to destroy it. "
        + "Pts: Hurt times its points, which ranks the targets. " * priced
        + f"Bold: {words} of its wounds or more."
        + " ×2: the figures are for one." * any(" ×" in each.label for each in (*my_units, *their_units))
    )
    title = f"{mine.army or 'My units'} against {theirs.army or 'their units'}"
    briefing = replace(_small_print([*ours, *against], mine, theirs), verdict=(Point("", verdict),) * bool(gaps))
    return CheatSheet(title, key, tuple(rows), briefing)


def _attacks(side: Side, targets: Sequence[Entrant], game: str, situation: Situation) -> Matrix:
    armed = [each for each in side.distinct("attacker") if is_armed(each.unit, situation.phase)]
    return Matrix(game, (situation,), armed, targets).fill()


def _blow(matrix: Matrix, row: int, column: int, enemy: Entrant, enough: float) -> Blow | None:
    cell = matrix.cells[row, column]
    if not isinstance(cell, Figures) or not (share := cell.share_of_wounds):
        return None
    return Blow(enemy.label, share, cell.destroyed, None, share >= enough * (1 - findings.TIE))


def _targets(matrix: Matrix, position: int, enough: float, priced: bool) -> tuple[Blow, ...]:
    blows = [
        blow._replace(worth=blow.share * (points_of(target.unit) or 0)) if priced else blow
        for row, attacker in enumerate(matrix.attackers)
        if attacker.position == position
        for column, target in enumerate(matrix.targets)
        if (blow := _blow(matrix, row, column, target, enough))
    ]
    return tuple(sorted(blows, key=lambda blow: -(blow.worth or blow.share)))


def _threats(matrix: Matrix, column: int, enough: float) -> tuple[Blow, ...]:
    blows = (_blow(matrix, row, column, attacker, enough) for row, attacker in enumerate(matrix.attackers))
    return tuple(sorted(filter(None, blows), key=lambda blow: -blow.share))


def _small_print(matrices: Sequence[Matrix], mine: Side, theirs: Side) -> Briefing:
    game = matrices[0].game
    turns = " / ".join(describe_situation(each.situations[0], game) for each in matrices[:2])
    situation = [Point("", f"{turns}, for both armies. {GAMES[game].short_name}")]
    situation += [Point(who, ", ".join(side.rules)) for who, side in (("Mine", mine), ("Theirs", theirs)) if side.rules]
    scenarios = (each.scenario(*place) for each in matrices for place in each.cells)
    notes = [note for each in matrices for note in (*findings.problems(each), *findings.notes(each))]
    notes += [
        f"{target.label}: a model never dies, so it is not ranked as a target."
        for each in matrices
        for (_, column), cell in each.cells.items()
        if isinstance(cell, Figures) and cell.share_of_wounds is None
        for target in [each.targets[column]]
    ]
    return Briefing(situation=tuple(situation), switches=switches_on(scenarios), not_applied=by_unit(notes))
