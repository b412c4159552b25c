"""The compared profiles' results, and what there is to say about them."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from desktop_app.model.army.loadout import Loadout, build_loadout, outcome_of
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.table import Cell, Column, Table, chance_cell
from desktop_app.model.basics.wording import counted, fixed, percent, signed
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.situation import Situation
from desktop_app.model.workspace.document import ChartSettings, Profile, Workspace

if TYPE_CHECKING:  # The window is painted before numpy loads.
    from desktop_app.model.basics.distribution import Distribution
    from desktop_app.model.damage.engine import Outcome

MEASURES = {"damage": "damage", "slain": "models slain"}
_NOTHING = Cell("–")


class ProfileResult(NamedTuple):
    position: int  # Among the workspace's profiles.
    profile: Profile
    scenario: Scenario
    loadout: Loadout
    outcome: Outcome

    @property
    def notes(self) -> tuple[str, ...]:
        """A sentence on each thing that is not applied."""
        return self.loadout.notes

    def measured(self, measure: str) -> Distribution:
        return self.outcome.slain if measure == "slain" else self.outcome.damage


class Comparison(NamedTuple):
    workspace: Workspace
    results: dict[int, ProfileResult]  # By position, for hidden profiles too.
    errors: dict[int, str]  # For the others.

    @property
    def shown(self) -> list[ProfileResult]:
        """The ticked profiles' results. Models slain are not shown against a target that never dies."""
        ticked = [result for result in self.results.values() if result.profile.visible]
        return [result for result in ticked if result.outcome.can_die] if self.measure == "slain" else ticked

    @property
    def anything_dies(self) -> bool:
        return any(result.outcome.can_die and result.profile.visible for result in self.results.values())

    @property
    def measure(self) -> str:
        return self.workspace.chart.measure if self.anything_dies else "damage"


def compare(workspace: Workspace, earlier: Comparison | None = None, part: tuple[int, int] = (0, 1)) -> Comparison:
    """Against its first target. Unchanged results come from `earlier`. For progress, it is `part` N of so many."""
    comparison = Comparison(workspace, {}, {})
    for position, profile in enumerate(workspace.profiles):
        checkpoint((part[0] + position / len(workspace.profiles)) / part[1] or None)
        scenario = workspace.scenario(profile)
        if earlier and (known := earlier.results.get(position)) and known.scenario == scenario:
            comparison.results[position] = known._replace(profile=profile)
            continue
        try:
            loadout = build_loadout(scenario)
            outcome = outcome_of(loadout.matchup)
        except InputError as error:
            comparison.errors[position] = str(error)
        else:
            comparison.results[position] = ProfileResult(position, profile, scenario, loadout, outcome)
    return comparison


def headline(results: Sequence[ProfileResult], measure: str, named: Callable[[str], str] = str) -> str:
    """Which profile has the highest mean, and how often it does more than the runner-up. `named` marks a name."""
    if not results:
        return ""
    what, does, less = ("models slain", "slays", "fewer") if measure == "slain" else ("damage", "does", "less")
    first, *others = sorted(results, key=lambda result: -result.measured(measure).mean)
    best, name = first.measured(measure), named(first.profile.name)
    if not others:
        destroys = f", with a {percent(first.outcome.destroyed)} chance to destroy the target"
        return f"{name}: {fixed(best.mean)} {what} on average{destroys if first.outcome.can_die else ''}."
    rival, second = others[0].measured(measure), named(others[0].profile.name)
    how_often = f"{does} more in {percent(best.beats(rival))} of rolls and {less} in {percent(rival.beats(best))}"
    if any(differences([first, others[0]])):
        how_often += ", though not in the same matchup"
    if math.isclose(best.mean, rival.mean, rel_tol=1e-9, abs_tol=1e-9):
        return f"{name} and {second} share the highest mean, {fixed(best.mean)} {what}; the first {how_often}."
    digits = next(
        each for each in range(2, 12) if fixed(best.mean, each, grouped=False) != fixed(rival.mean, each, grouped=False)
    )
    means = f"{fixed(best.mean, digits)} {what} to {fixed(rival.mean, digits)} for {second}"
    return f"{name} has the highest mean, {means}; it {how_often}."


def differences(results: Sequence[ProfileResult], *, with_targets: bool = True) -> list[str]:
    """For each result, its target, situation and game where those are not the same for all."""
    scenarios = [result.scenario for result in results]
    situations = {attack.situation for each in scenarios for attack in each.attacks}
    opening_phases = {each.attacks[0].situation.phase for each in scenarios}
    # A charge that follows the shooting is no difference; two ways of shooting are.
    situations_differ = len(opening_phases) > 1 or len(situations) > len({each.phase for each in situations})
    situations_differ &= len({tuple(attack.situation for attack in each.attacks) for each in scenarios}) > 1
    targets_differ = with_targets and len({each.target for each in _distinct_targets(scenarios)}) > 1
    games_differ = len({each.game for each in scenarios}) > 1

    def describe(scenario: Scenario) -> str:
        turns = (describe_situation(attack.situation, scenario.game).lower() for attack in scenario.attacks)
        parts = (
            targets_differ and f"vs {scenario.target.name or describe_target(scenario.target, scenario.game)}",
            situations_differ and ", then ".join(turns),
            games_differ and GAMES[scenario.game].short_name,
        )
        return "; ".join(part for part in parts if part)

    return [describe(scenario) for scenario in scenarios]


def legend_names(results: Sequence[ProfileResult], *, with_targets: bool = True) -> list[str]:
    """Each profile's name, with what sets its matchup apart unless the name says so."""
    pairs = zip(
        (result.profile.name for result in results), differences(results, with_targets=with_targets), strict=True
    )
    return [name if difference in name else f"{name} ({difference})" for name, difference in pairs]


def most_possible(results: Sequence[ProfileResult], measure: str) -> int | None:
    """The models or wounds that the largest target has left. None if there is no end to them."""
    most = 0
    for target in {result.loadout.matchup.target for result in results}:
        if not all(model.wounds for model in target.models):
            return None
        wounds = sum(model.count * (model.wounds or 0) for model in target.models) - target.wounds_lost
        most = max(most, min(wounds, sum(model.count for model in target.models)) if measure == "slain" else wounds)
    return most or None


def threshold_of(results: Sequence[ProfileResult], chart: ChartSettings, measure: str) -> int:
    """The N of "at least N": the user's while the target has that much, or else near the highest mean."""
    if chart.threshold is not None and chart.threshold <= (most_possible(results, measure) or math.inf):
        return chart.threshold
    return max([1, *(round(result.measured(measure).mean) for result in results)])


def results_table(results: Sequence[ProfileResult], chart: ChartSettings, measure: str) -> Table:
    """A row for each result. Columns that would be empty throughout are left out."""
    what, threshold = MEASURES[measure], threshold_of(results, chart, measure)
    baseline = next((result.measured(measure) for result in results if result.profile.baseline), None)
    apart = dict(zip((result.position for result in results), differences(results), strict=True))

    def spread(result: ProfileResult) -> Cell:
        low, high = (result.measured(measure).percentile(part) for part in (0.1, 0.9))
        return Cell(f"{low} to {high}", high + low / (high + 1))

    def gain(result: ProfileResult) -> Cell:
        change = result.measured(measure).mean - baseline.mean if baseline else 0
        return _NOTHING if baseline is None or result.profile.baseline else Cell(signed(change), change)

    def beats(result: ProfileResult) -> Cell:
        return (
            _NOTHING
            if baseline is None or result.profile.baseline
            else chance_cell(result.measured(measure).beats(baseline))
        )

    def per_points(result: ProfileResult) -> Cell:
        points = result.profile.points
        return _number(100 * result.outcome.damage.mean / points) if points else _NOTHING

    def if_it_dies(cell: Callable[[Outcome], Cell]) -> Callable[[ProfileResult], Cell]:
        return lambda result: cell(result.outcome) if result.outcome.can_die else _NOTHING

    other = (
        (Column("Damage", "Mean wounds lost"), lambda result: _number(result.outcome.damage.mean))
        if measure == "slain"
        else (Column("Slain", "Mean models slain"), if_it_dies(lambda outcome: _number(outcome.slain.mean)))
    )
    columns: list[tuple[Column, Callable[[ProfileResult], Cell]]] = [
        (Column("Profile", numeric=False), lambda result: Cell(result.profile.name)),
        (Column("Mean", f"Mean {what}"), lambda result: _number(result.measured(measure).mean)),
        (Column("Gain", "Its mean, less the baseline's"), gain),
        (Column("Beats it", "Chance of more than the baseline, each rolling apart"), beats),
        (Column("SD", f"Standard deviation of {what}"), lambda result: _number(result.measured(measure).deviation)),
        (Column("Median", f"Median {what}"), lambda result: _number(result.measured(measure).median, 0)),
        (Column("10–90%", f"The 10th to the 90th percentile of {what}"), spread),
        other,
        (Column("Destroy", "Chance to destroy the target"), if_it_dies(lambda outcome: chance_cell(outcome.destroyed))),
        (
            Column(f"At least {threshold}", f"Chance of at least {threshold} {what}"),
            lambda result: chance_cell(result.measured(measure).at_least(threshold)),
        ),
        (
            Column(
                "Damage/100 pts" if measure == "slain" else "Per 100 pts",
                "Mean damage for each 100 points of the attacker",
            ),
            per_points,
        ),
        (Column("Own losses", "Mean wounds that the attacker loses to Hazardous"), _own_losses),
        (Column("After each", "Chance that the target is destroyed after each unit's turn"), if_it_dies(_after_each)),
        (Column("Matchup", numeric=False), lambda result: Cell(text) if (text := apart[result.position]) else _NOTHING),
    ]
    filled = [(column, [cell(result) for result in results]) for column, cell in columns]
    kept = [(column, cells) for column, cells in filled if any(cell is not _NOTHING for cell in cells)]
    kept = [each for each in kept if baseline is None or each[0].title != "Median"]  # It makes room.
    rows = list(zip(*(cells for _, cells in kept), strict=True))
    colours = tuple(result.profile.colour for result in results)
    title = chart_title([result.scenario for result in results], measure)
    return Table(tuple(column for column, _ in kept), rows, title, colours)


def _number(value: float, digits: int = 2) -> Cell:
    return Cell(fixed(value, digits, grouped=False), value)


def _after_each(outcome: Outcome) -> Cell:
    chances = outcome.destroyed_after
    return Cell(" → ".join(map(percent, chances)), chances[0]) if len(chances) > 1 else _NOTHING


def _own_losses(result: ProfileResult) -> Cell:
    means = [hazard.damage.mean for hazard in result.outcome.hazards]
    return _number(sum(means)) if means else _NOTHING


def _distinct_targets(scenarios: Sequence[Scenario]) -> list[Scenario]:
    """One for each target object. Most share theirs, and hashing a unit is slow."""
    return list({id(each.target): each for each in scenarios}.values())


def chart_title(scenarios: Sequence[Scenario], measure: str) -> str:
    what = "Models slain" if measure == "slain" else "Damage"
    targets = {each.target for each in _distinct_targets(scenarios)}
    if len(targets) == 1:
        return f"{what} against {next(iter(targets)).name or 'the target'}"
    return f"{what} against {counted(len(targets), 'target')}" if targets else what


def describe_target(unit: Unit, game: str) -> str:
    """Such as "5 × T5 Sv2+ 4++ W3, Stealth"."""
    fields = GAMES[game].model_fields
    groups: list[tuple[str, int]] = []
    for model in unit.models:
        save, invulnerable = (face.strip().rstrip("+") for face in (model.save, model.invulnerable))
        parts = [
            f"T{model.toughness}" if "toughness" in fields and model.toughness else "",
            f"Sv{save}+" if save in tuple("23456") else "no save",
            f"{invulnerable}++" if "invulnerable" in fields and invulnerable in tuple("23456") else "",
            f"{fields['wounds'][0]}{model.wounds}" if model.wounds else "(never dies)",
            f"({', '.join(model.rules)})" if model.rules else "",
        ]
        groups.append((" ".join(filter(None, parts)), model.count))
    alike = [f"{sum(count for _, count in run)} × {profile}" for profile, run in groupby(groups, itemgetter(0))]
    lost = [f"{counted(unit.wounds_lost, 'wound')} already lost"] if unit.wounds_lost else []
    defences = [*unit.rules, *(rule for ability in unit.abilities for rule in ability.rules)]
    return ", ".join([" + ".join(alike), *defences, *lost])


def describe_situation(situation: Situation, game: str) -> str:
    distance = [] if situation.distance is None else [f'at {situation.distance:g}"']
    known = [condition.key for condition in GAMES[game].conditions if condition.key in situation.conditions]
    return ", ".join([" ".join([situation.phase.capitalize(), *distance]), *known])
