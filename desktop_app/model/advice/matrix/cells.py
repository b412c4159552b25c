"""The cells of a matrix: an attacker's mean results against a target."""

from collections.abc import Hashable
from dataclasses import fields
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from desktop_app.model.army.applying.resolving import is_self_contained, stances_in
from desktop_app.model.army.loadout import Loadout, Parties, loadout_of, parties_of
from desktop_app.model.army.loadout.choosing import best_selections, is_settled
from desktop_app.model.army.loadout.kits import Kit
from desktop_app.model.army.points import model_prices
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.distribution import Chances
from desktop_app.model.damage.gauntlet import Gauntlet
from desktop_app.model.damage.matchup import Attacker, Attackers, Target, Weapon
from desktop_app.model.damage.states import Layout
from desktop_app.model.rules.situation import Choices

_USUAL = Choices()
MOST_TARGETS = 20  # Kept at once, each with all that its gauntlets have worked out.
_MOST_COLUMNS = 8  # Of one target, which some attackers change.

_PROFILE = attrgetter(*[each.name for each in fields(Weapon) if each.name != "name"])
_Means = tuple[float, float, float, float | None, float | None]  # The first fields of `Figures`.


class Figures(NamedTuple):
    """A figure is None where it has no meaning, as when the target has no points, or never dies."""

    damage: float
    slain: float
    destroyed: float
    share_of_wounds: float | None
    points_destroyed: float | None  # The mean points of the models slain.
    notes: tuple[str, ...]  # The loadout's, though one may come twice.
    attacks: tuple[Attack, ...]
    target: Unit
    game: str
    choices: Choices
    selections: tuple[Kit, ...]

    @property
    def loadout(self) -> Loadout:
        return loadout_of(parties_of(Scenario(self.attacks, self.target, self.game, self.choices)), self.selections)


def figures_of(scenario: Scenario) -> Figures:
    """Raises `InputError` where `engine.evaluate` does. Hazardous is left out: it changes nothing for the target."""
    return Cells(scenario.game, scenario.choices).figures(scenario.attacks, scenario.target)


class _Armed(NamedTuple):
    """The attackers with their weapons chosen."""

    selections: tuple[Kit, ...]
    attackers: Attackers
    notes: tuple[str, ...]
    likeness: object = None  # If given, it stands for the `attackers` in keys.


class _Row(NamedTuple):
    parties: Parties  # With any target; only the attackers' side is read.
    kind: object  # Stands for what a target takes from its attackers: their situations, and if they need a Toughness.
    settled: _Armed | None  # If no target can change it.


class _Columns(NamedTuple):
    """One target, as its attackers meet it."""

    by_resolution: dict[tuple[Unit, Target, tuple[str, ...]], "_Column"]
    by_kind: dict[object, "_Column"]  # Of row, if the target is self-contained.


class Cells:
    """Works out many cells, quickest for `MOST_TARGETS` at a time. Most units are resolved and parsed once."""

    def __init__(self, game: str, choices: Choices = _USUAL) -> None:
        self._game, self._choices = game, choices
        self._rows: dict[tuple[Attack, ...], _Row] = {}
        self._kinds: dict[object, object] = {}
        self._targets: dict[Unit, _Columns] = {}

    def figures(self, attacks: tuple[Attack, ...], target: Unit) -> Figures:
        """As `figures_of`."""
        columns = self._targets.get(target)
        if columns is None:
            if len(self._targets) >= MOST_TARGETS:
                self._targets.clear()
            columns = self._targets[target] = _Columns({}, {})
        row = self._rows.get(attacks)
        if not (row and (column := columns.by_kind.get(row.kind))):
            row, column = self._meet(Scenario(attacks, target, self._game, self._choices), columns)
        selections, attackers, notes, likeness = row.settled or _armed(row.parties, column.gauntlet)
        means = column.known.get(likeness) or column.means(attackers)
        if likeness:
            column.known[likeness] = means
        return Figures(*means, notes + column.notes, attacks, target, self._game, self._choices, selections)

    def _meet(self, scenario: Scenario, columns: _Columns) -> tuple[_Row, "_Column"]:
        """Resolves the two sides together, and keeps them for other cells if neither changes the other."""
        parties = parties_of(scenario)
        key = (parties.resolved.scenario.target, parties.target, parties.target_notes)
        column = columns.by_resolution.get(key)
        if column is None:
            if len(columns.by_resolution) >= _MOST_COLUMNS:
                columns.by_resolution.clear()
            column = columns.by_resolution[key] = _Column(parties, self._choices)
        stances = stances_in(scenario)
        if not all(is_self_contained(unit, self._game, stance) for unit, stance in stances):
            return _Row(parties, None, None), column
        facts = (stances[-1][1], any(arsenal.needs_toughness for arsenal in parties.arsenals))
        settled = None
        if all(map(is_settled, parties.arsenals)):
            selections, attackers, notes, _ = _armed(parties, column.gauntlet)
            likeness = self._kinds.setdefault(tuple(map(_without_names, attackers)), object())
            settled = _Armed(selections, attackers, notes, likeness)
        row = self._rows[scenario.attacks] = _Row(parties, self._kinds.setdefault(facts, object()), settled)
        columns.by_kind[row.kind] = column
        return row, column


def _armed(parties: Parties, gauntlet: Gauntlet) -> _Armed:
    selections, attackers = best_selections(parties.arsenals, gauntlet.target, gauntlet.mean_damage)
    return _Armed(selections, attackers, tuple(parties.attackers_notes(selections, gauntlet.target)))


def _without_names(attacker: Attacker) -> Hashable:
    """Many units attack alike but for their names, and share their results."""
    return tuple(map(_PROFILE, attacker.weapons)), attacker.rules, attacker.situation


class _Column:
    """A target, resolved and parsed."""

    def __init__(self, parties: Parties, choices: Choices) -> None:
        scenario, target = parties.resolved.scenario, parties.target
        self.gauntlet, self.notes = Gauntlet(scenario.game, target, choices), parties.target_notes
        self._can_die = all(model.wounds for model in target.models)
        self._prices = model_prices(scenario.target) if self._can_die else None
        self.known: dict[object, _Means] = {}  # By `_Armed.likeness`.
        self._layout: Layout | None = None
        self._tables: Chances

    def means(self, attackers: Attackers) -> _Means:
        states = self.gauntlet.after(attackers)
        layout = states.layout
        if layout is not self._layout:
            points = layout.models_slain if self._prices is None else layout.points_slain(self._prices)
            self._layout, self._tables = layout, np.array((layout.wounds_lost, layout.models_slain, points))
        damage, slain, lost = self._tables.dot(states.on_track[0]).tolist()
        share = min(damage / (layout.track.total - layout.target.wounds_lost), 1.0) if self._can_die else None
        return damage, slain, self.gauntlet.destroyed(states), share, None if self._prices is None else lost
