"""Which wins where: the compared profiles against a target whose Toughness and Save vary."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from desktop_app.model.advice.matrix.cells import figures_of
from desktop_app.model.advice.matrix.findings import SCALES, TIE
from desktop_app.model.advice.matrix.setup import WinnersSetup
from desktop_app.model.army.units import Model, Unit
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.table import Cell, Column, Table
from desktop_app.model.basics.wording import abridged, counted, percent
from desktop_app.model.rules import limits
from desktop_app.model.rules.games import GAMES
from desktop_app.model.workspace.document import Profile, Workspace

SAVES = ("2+", "3+", "4+", "5+", "6+", "7+")
TOUGHNESSES = tuple(range(2, 15))
HEALTHS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20)  # The columns in a game without Toughness.
POINTS = 100  # Per-point values are for so many.

_MEASURES = ("damage", "slain", "destroyed")


class Ground(NamedTuple):
    """The map's targets: a row for each save."""

    across: str  # The characteristic that the columns vary.
    columns: tuple[str, ...]
    targets: tuple[tuple[Unit, ...], ...]

    @property
    def rows(self) -> tuple[str, ...]:
        return (*SAVES[:-1], "None")


class Contest(NamedTuple):
    """The results of the profiles that could be evaluated."""

    ground: Ground
    profiles: tuple[Profile, ...]
    results: NDArray[np.float64]  # [profile, row, column, measure].
    problems: tuple[str, ...]  # A sentence for each other profile.
    notes: tuple[str, ...]  # What is not applied.


class Standing(NamedTuple):
    """The result in one cell."""

    winners: tuple[int, ...]  # Among `Standings.profiles`. Several if they tie; none if all score nothing.
    margin: float  # What a lone winner has over the runner-up, as a share of the runner-up's; infinite if that is 0.


def varies_toughness(game: str) -> bool:
    return "toughness" in GAMES[game].model_fields


def ground_of(setup: WinnersSetup, game: str) -> Ground:
    if not 1 <= setup.models <= limits.MOST_MODELS:
        raise InputError(f"The target needs from 1 to {limits.MOST_MODELS:,} models.")
    fields = GAMES[game].model_fields
    model = Model(count=setup.models, invulnerable=setup.invulnerable if "invulnerable" in fields else "")
    if varies_toughness(game):
        across = fields["toughness"]
        models = {str(each): replace(model, toughness=str(each), wounds=setup.wounds) for each in TOUGHNESSES}
    else:
        across = fields["wounds"]
        models = {str(each): replace(model, wounds=str(each)) for each in HEALTHS}
    blank = Unit(keywords=setup.keywords, rules=setup.rules)
    targets = tuple(
        tuple(
            replace(
                blank,
                name=f"{across[0]}{column}, {'no save' if save == SAVES[-1] else f'Save {save}'}",
                models=(replace(each, save=save),),
            )
            for column, each in models.items()
        )
        for save in SAVES
    )
    return Ground(across, tuple(models), targets)


def contest_of(workspace: Workspace) -> Contest:
    """For the profiles that are shown, each in its own situation and game."""
    ground = ground_of(workspace.matrix.winners, workspace.game)
    # Without their names, which would repeat each note on the target for every cell.
    targets = [replace(target, name="") for row in ground.targets for target in row]
    shown = [profile for profile in workspace.profiles if profile.visible]
    profiles, results, problems, notes = [], [], [], dict[str, None]()
    for place, profile in enumerate(shown):
        figures = []
        try:
            for step, target in enumerate(targets):
                checkpoint((place + step / len(targets)) / len(shown))
                cell = figures_of(replace(workspace.scenario(profile), target=target))
                figures.append((cell.damage, cell.slain, cell.destroyed))
                notes.update(dict.fromkeys(cell.loadout.notes))
        except InputError as error:
            problems.append(f"{profile.name} is left out: {error}")
        else:
            profiles.append(profile)
            results.append(figures)
    shape = (len(profiles), len(SAVES), len(ground.columns), len(_MEASURES))
    return Contest(ground, tuple(profiles), np.array(results).reshape(shape), tuple(problems), tuple(notes))


class Standings:
    """A contest judged by one measure."""

    def __init__(self, contest: Contest, setup: WinnersSetup) -> None:
        self.ground, self.scale = contest.ground, SCALES[setup.measure]
        self.per_point = setup.per_point and setup.measure != "destroyed"  # A chance doesn't grow with the points.
        kept = [at for at, profile in enumerate(contest.profiles) if profile.points or not self.per_point]
        self.profiles = [contest.profiles[at] for at in kept]
        self.values = contest.results[kept, :, :, _MEASURES.index(setup.measure)]
        self.problems = list(contest.problems)
        if self.per_point:
            self.values = self.values * POINTS / np.array([each.points for each in self.profiles]).reshape(-1, 1, 1)
            unpriced = [profile.name for profile in contest.profiles if not profile.points]
            self.problems += [f"Left out for want of points: {abridged(unpriced, 4)}."] if unpriced else []
        self.title = self.scale.title + (f" per {POINTS} points" if self.per_point else "")
        self.cells = {place: _standing(self.values[:, *place].tolist()) for place in np.ndindex(self.values.shape[1:])}
        self.wins = Counter(each.winners[0] for each in self.cells.values() if len(each.winners) == 1)

    def headline(self) -> str:
        if not self.wins:
            return "No profile is ahead of the others anywhere on this map."
        (first, most), *others = self.wins.most_common()
        name, cells = self.profiles[first].name, len(self.cells)
        if not others:
            return f"The winner is {name}, " + ("everywhere." if most == cells else f"in {most} of {cells} cells.")
        rest = [f"{self.profiles[at].name} in {wins}" for at, wins in others]
        return f"The winner is {name} in {most} of {counted(cells, 'cell')}, {abridged(rest, 4)}."

    def winner_name(self, row: int, column: int) -> str:
        winners = self.cells[row, column].winners
        return self.profiles[winners[0]].name if len(winners) == 1 else "Tie" if winners else ""

    def margin_text(self, row: int, column: int) -> str:
        winners, margin = self.cells[row, column]
        if len(winners) != 1:
            return "" if winners else "–"
        if margin >= 1:
            return "alone" if margin == np.inf else ">99×" if margin > 98 else f"{1 + margin:.1f}×"
        return "<0.1%" if margin < 0.001 else f"+{percent(min(margin, 0.99), int(margin < 0.01))}"

    def describe(self, row: int, column: int) -> str:
        ranked = sorted(zip(self.values[:, row, column].tolist(), self.profiles, strict=True), key=lambda it: -it[0])
        lines = [f"{profile.name}: {self.scale.exact(value)}" for value, profile in ranked]
        return "\n".join([f"{self.title} against {self.ground.targets[row][column].name}", *lines])

    def table(self) -> Table:
        """A row for each cell, with every profile's value."""
        columns = (
            *(Column(self.ground.across), Column("Save"), Column("Winner", numeric=False)),
            *(Column(profile.name) for profile in self.profiles),
        )
        rows = [
            [
                *(Cell(across, int(across)), Cell(save, row), Cell(self.winner_name(row, column))),
                *(Cell(self.scale.exact(value), value) for value in self.values[:, row, column].tolist()),
            ]
            for column, across in enumerate(self.ground.columns)
            for row, save in enumerate(self.ground.rows)
        ]
        return Table(columns, rows, f"Which wins where: {self.title.lower()}")


def _standing(values: Sequence[float]) -> Standing:
    best = max(values, default=0.0)
    if not best:
        return Standing((), 0.0)
    winners = tuple(at for at, value in enumerate(values) if value >= best * (1 - TIE))
    second = max((value for at, value in enumerate(values) if at != winners[0]), default=0.0)
    return Standing(winners, 0.0 if len(winners) > 1 else best / second - 1 if second else np.inf)
