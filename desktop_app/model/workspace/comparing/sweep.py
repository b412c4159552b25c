"""Vary one thing: each profile's mean at every step of it, and where one overtakes another."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations, groupby, pairwise
from typing import Any, NamedTuple

from desktop_app.model.army.edits import resize_unit, set_weapon_count, unit_size
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.table import Cell, Column, Table
from desktop_app.model.basics.ties import exceeds
from desktop_app.model.basics.wording import abridged, fixed, listed
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.values import parse_range
from desktop_app.model.workspace.comparing.comparison import MEASURES, ProfileResult
from desktop_app.model.workspace.document import Varied, Workspace

_MOST_STEPS = 20
_MOST_WITH_ALL_CROSSINGS = 4  # With more lines, only changes of the lead are marked.
_MOST_STRETCHES = 5


class Variable(NamedTuple):
    title: str
    steps: Callable[[Sequence[Scenario]], Sequence[int]]
    label: Callable[[int], str]
    vary: Callable[[Scenario, int], Scenario]
    present: Callable[[Scenario], object]  # The step at which a scenario stands.
    needs: str = ""  # A field of models that the game must have.


def _of_models(field: str, written: str = "{}") -> Callable[[Scenario, int], Scenario]:
    def vary(scenario: Scenario, step: int) -> Scenario:
        changes: dict[str, Any] = {field: written.format(step)}
        models = tuple(replace(model, **changes) for model in scenario.target.models)
        return _against(scenario, replace(scenario.target, models=models), field == "wounds")

    return vary


def _against(scenario: Scenario, target: Unit, unhurt: bool) -> Scenario:
    """A target of another size starts `unhurt`: it may not have as many wounds as it had lost."""
    return replace(scenario, target=replace(target, wounds_lost=0) if unhurt else target)


def _shared(field: str) -> Callable[[Scenario], object]:
    def present(scenario: Scenario) -> object:
        values = {getattr(model, field).strip(" +") for model in scenario.target.models}
        return int(value) if len(values) == 1 and (value := values.pop()).isdecimal() else None

    return present


def _of_attackers(change: Callable[[Unit, int], Unit]) -> Callable[[Scenario, int], Scenario]:
    return lambda scenario, step: replace(
        scenario, attacks=tuple(replace(each, unit=change(each.unit, step)) for each in scenario.attacks)
    )


def _size(unit: Unit) -> int:
    """A profile with no models has as many as carry its commonest weapon."""
    return unit_size(unit) or max((weapon.count for weapon in unit.weapons if weapon.enabled), default=0)


def _sized(unit: Unit, size: int) -> Unit:
    if unit_size(unit):
        return resize_unit(unit, size)
    scale = size / (_size(unit) or 1)
    for at, weapon in enumerate(unit.weapons):
        unit = set_weapon_count(unit, at, weapon.count and max(1, round(weapon.count * scale)))
    return unit


def _with_attacks(unit: Unit, attacks: int) -> Unit:
    return replace(unit, weapons=tuple(replace(weapon, attacks=str(attacks)) for weapon in unit.weapons))


def _at_distance(scenario: Scenario, inches: int) -> Scenario:
    attacks = (replace(each, situation=replace(each.situation, distance=float(inches))) for each in scenario.attacks)
    return replace(scenario, attacks=tuple(attacks))


def _distances(scenarios: Sequence[Scenario]) -> range:
    """To one step past the longest range."""
    longest = 12.0
    for weapon in (weapon for each in scenarios for attack in each.attacks for weapon in attack.unit.weapons):
        with suppress(InputError):
            longest = max(longest, (weapon.enabled and parse_range(weapon.range)) or 0)
    stride = 3 * math.ceil(min(longest, 120) / 3 / _MOST_STEPS)
    return range(stride, int(min(longest, 120)) + stride + 1, stride)


def _up_to(most: int) -> range:
    stride = math.ceil(most / _MOST_STEPS)
    return range(stride, most + stride, stride)


VARIABLES: dict[Varied, Variable] = {
    "toughness": Variable(
        "Toughness", lambda _: range(2, 15), "T{}".format, _of_models("toughness"), _shared("toughness"), "toughness"
    ),
    "save": Variable(
        "Save",
        lambda _: range(2, 8),
        lambda face: f"{face}+" if face < 7 else "no save",
        _of_models("save", "{}+"),
        _shared("save"),
    ),
    "wounds": Variable("Wounds", lambda _: range(1, 13), "W{}".format, _of_models("wounds"), _shared("wounds")),
    "target size": Variable(
        "Target's models",
        lambda scenarios: _up_to(max(10, *(2 * unit_size(each.target) for each in scenarios))),
        str,
        lambda scenario, size: _against(scenario, resize_unit(scenario.target, size), True),
        lambda scenario: unit_size(scenario.target),
    ),
    "distance": Variable(
        "Distance", _distances, '{}"'.format, _at_distance, lambda scenario: scenario.attacks[0].situation.distance
    ),
    "unit size": Variable(
        "Attacking models",
        lambda scenarios: _up_to(max(10, *(_size(each.attacks[0].unit) for each in scenarios))),
        str,
        _of_attackers(_sized),
        lambda scenario: _size(scenario.attacks[0].unit),
    ),
    "attacks": Variable(
        "Attacks per weapon", lambda _: range(1, 13), "A{}".format, _of_attackers(_with_attacks), lambda _: None
    ),
}


def varied_in(workspace: Workspace) -> Varied:
    """What the user chose to vary, if the game has it."""
    offered, chosen = variables_of(workspace.game), workspace.chart.varied
    return chosen if chosen in offered else offered[0]


def variables_of(game: str) -> list[Varied]:
    return [key for key, each in VARIABLES.items() if not each.needs or each.needs in GAMES[game].model_fields]


class Line(NamedTuple):
    result: ProfileResult
    means: tuple[float, ...]  # At each step.


class Crossing(NamedTuple):
    at: float  # In steps from the first, where the straight lines between two steps meet.
    mean: float
    takes_lead: bool


class Stretch(NamedTuple):
    """Steps in a row with the same lines in the lead. There are none if all score nothing."""

    first: int
    last: int
    leaders: tuple[int, ...]


@dataclass(frozen=True)
class Sweep:
    variable: Variable
    measure: str
    steps: tuple[int, ...]
    lines: tuple[Line, ...]
    problems: tuple[str, ...]  # A sentence for each profile that is left out.

    @property
    def labels(self) -> list[str]:
        return [self.variable.label(step) for step in self.steps]

    @property
    def present(self) -> int | None:
        """The position of the step at which all the profiles stand now, if there is one."""
        stands = {self.variable.present(line.result.scenario) for line in self.lines}
        return next((at for at, step in enumerate(self.steps) if stands == {step}), None)

    @cached_property
    def stretches(self) -> list[Stretch]:
        def leaders(step: int) -> tuple[int, ...]:
            best = max((line.means[step] for line in self.lines), default=0.0)
            return tuple(at for at, line in enumerate(self.lines) if best and not exceeds(best, line.means[step]))

        runs = ((who, list(steps)) for who, steps in groupby(range(len(self.steps)), leaders))
        return [Stretch(steps[0], steps[-1], who) for who, steps in runs]

    def crossings(self) -> list[Crossing]:
        lone = [each for each in self.stretches if len(each.leaders) == 1]
        changes = [({*old.leaders, *new.leaders}, old.last, new.first) for old, new in pairwise(lone)]
        found = []
        for (one, first), (other, second) in combinations(enumerate(self.lines), 2):
            for at, mean in _crossings(first.means, second.means):
                leads = any(pair == {one, other} and start <= at <= end for pair, start, end in changes)
                if leads or len(self.lines) <= _MOST_WITH_ALL_CROSSINGS:
                    found.append(Crossing(at, mean, leads))
        return found

    def verdict(self, named: Callable[[str], str] = str) -> str:
        labels, what = self.labels, MEASURES[self.measure]
        if len(self.lines) == 1:
            ((result, means),) = self.lines
            ends = f"{fixed(means[0])} {what} at {labels[0]}, and {fixed(means[-1])} at {labels[-1]}"
            return f"{named(result.profile.name)}: {ends}."
        led: dict[tuple[int, ...], list[str]] = {}
        for first, last, leaders in self.stretches:
            led.setdefault(leaders, []).append(
                f"from {labels[first]} to {labels[last]}" if last > first else f"at {labels[first]}"
            )
        clauses: list[str] = []
        for leaders, spans in led.items():
            where = "throughout" if len(led) == 1 else listed(spans)
            who = abridged([named(self.lines[at].result.profile.name) for at in leaders], 3)
            verb = " tie" if len(leaders) > 1 else "" if clauses else " leads"
            clauses.append(f"{who}{verb} {where}" if leaders else f"none scores {where}")
        more = "; and so on" * any(list(led)[_MOST_STRETCHES:])
        return f"By {self.variable.title.lower()}: {'; '.join(clauses[:_MOST_STRETCHES])}{more}." if self.lines else ""

    def table(self, title: str) -> Table:
        columns = (Column("Profile", numeric=False), *map(Column, self.labels))
        rows = [
            [Cell(result.profile.name), *(Cell(fixed(mean, grouped=False), mean) for mean in means)]
            for result, means in self.lines
        ]
        return Table(columns, rows, title, tuple(line.result.profile.colour for line in self.lines))


def _crossings(first: Sequence[float], second: Sequence[float]) -> list[tuple[float, float]]:
    """Where the one that was ahead falls behind. After steps at which they tie, that is at the last of those."""
    pairs = enumerate(zip(first, second, strict=True))
    gaps = [(step, one - other) for step, (one, other) in pairs if exceeds(one, other) or exceeds(other, one)]
    found = []
    for (before, was), (step, gap) in pairwise(gaps):
        if was * gap < 0:
            part = was / (was - gap) if before == step - 1 else 0.0
            found.append((step - 1 + part, first[step - 1] + part * (first[step] - first[step - 1])))
    return found


def sweep_of(results: Sequence[ProfileResult], varied: Varied, measure: str) -> Sweep:
    variable = VARIABLES[varied]
    steps = tuple(variable.steps([result.scenario for result in results])) if results else ()
    lines, problems = [], []
    for place, result in enumerate(results):
        checkpoint(place / len(results) or None)
        try:
            figures = _figures(result.scenario, varied, steps)
        except InputError as error:
            problems.append(f"{result.profile.name} is left out: {error}")
        else:
            lines.append(Line(result, tuple(slain if measure == "slain" else damage for damage, slain in figures)))
    return Sweep(variable, measure, steps, tuple(lines), tuple(problems))


@lru_cache(maxsize=256)
def _figures(scenario: Scenario, varied: Varied, steps: tuple[int, ...]) -> tuple[tuple[float, float], ...]:
    from desktop_app.model.advice.matrix.cells import figures_of  # The window is painted before numpy loads.

    found = []
    for step in steps:
        checkpoint()
        figures = figures_of(VARIABLES[varied].vary(scenario, step))
        found.append((figures.damage, figures.slain))
    return tuple(found)
