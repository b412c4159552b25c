"""The cells of a matrix: an attacker's mean results against a target."""

from typing import NamedTuple

import numpy as np

from desktop_app.model.army.applying.resolving import is_self_contained, stances_in
from desktop_app.model.army.loadout import Loadout, Parties, loadout_of, parties_of
from desktop_app.model.army.loadout.choosing import best_selections
from desktop_app.model.army.loadout.kits import Kit
from desktop_app.model.army.points import model_prices
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.distribution import Chances
from desktop_app.model.damage.gauntlet import Gauntlet
from desktop_app.model.damage.matchup import Target
from desktop_app.model.damage.states import Layout, States
from desktop_app.model.rules.situation import Choices

_USUAL = Choices()
_MOST_COLUMNS = 16  # Kept at once. Each holds all that its gauntlet has worked out.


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


class _Row(NamedTuple):
    parties: Parties  # With any target; only the attackers' side is read.
    kind: object  # Stands for what a target takes from its attackers: their situations, and if they need a Toughness.


class Cells:
    """Works out many cells, quickest target by target. Most units are resolved and parsed once for all of theirs."""

    def __init__(self, game: str, choices: Choices = _USUAL) -> None:
        self._game, self._choices = game, choices
        self._rows: dict[tuple[Attack, ...], _Row] = {}
        self._kinds: dict[object, object] = {}
        self._target: Unit | None = None
        self._by_kind: dict[object, _Column] = {}  # The columns of `_target`, if it is self-contained.
        self._columns: dict[tuple[Unit, Target, tuple[str, ...]], _Column] = {}

    def figures(self, attacks: tuple[Attack, ...], target: Unit) -> Figures:
        """As `figures_of`."""
        if target is not self._target:
            self._target, self._by_kind, self._columns = target, {}, {}
        row = self._rows.get(attacks)
        if row and (column := self._by_kind.get(row.kind)):
            parties = row.parties
        else:
            parties, column = self._meet(Scenario(attacks, target, self._game, self._choices))
        gauntlet = column.gauntlet
        selections, attackers = best_selections(parties.arsenals, gauntlet.target, gauntlet.mean_damage)
        states = gauntlet.after(attackers)
        damage, slain, share, points = column.means(states)
        notes = (*parties.attackers_notes(selections, gauntlet.target), *column.notes)
        destroyed = gauntlet.destroyed(states)
        return Figures(
            damage, slain, destroyed, share, points, notes, attacks, target, self._game, self._choices, selections
        )

    def _meet(self, scenario: Scenario) -> tuple[Parties, "_Column"]:
        """Resolves the two sides together, and keeps them for other cells if neither changes the other."""
        parties = parties_of(scenario)
        key = (parties.resolved.scenario.target, parties.target, parties.target_notes)
        if key not in self._columns:
            if len(self._columns) >= _MOST_COLUMNS:
                self._columns.clear()
            self._columns[key] = _Column(parties, self._choices)
        stances = stances_in(scenario)
        if all(is_self_contained(unit, self._game, stance) for unit, stance in stances):
            facts = (stances[-1][1], any(arsenal.needs_toughness for arsenal in parties.arsenals))
            row = self._rows[scenario.attacks] = _Row(parties, self._kinds.setdefault(facts, object()))
            self._by_kind[row.kind] = self._columns[key]
        return parties, self._columns[key]


class _Column:
    """A target, resolved and parsed."""

    def __init__(self, parties: Parties, choices: Choices) -> None:
        scenario, target = parties.resolved.scenario, parties.target
        self.gauntlet, self.notes = Gauntlet(scenario.game, target, choices), parties.target_notes
        self._can_die = all(model.wounds for model in target.models)
        self._prices = model_prices(scenario.target) if self._can_die else None
        self._layout: Layout | None = None
        self._tables: Chances

    def means(self, states: States) -> tuple[float, float, float | None, float | None]:
        """The damage, the models slain, the share of wounds and the points destroyed."""
        layout = states.layout
        if layout is not self._layout:
            points = layout.models_slain if self._prices is None else layout.points_slain(self._prices)
            self._layout, self._tables = layout, np.array((layout.wounds_lost, layout.models_slain, points))
        damage, slain, lost = self._tables.dot(states.on_track[0]).tolist()
        share = min(damage / (layout.track.total - layout.target.wounds_lost), 1.0) if self._can_die else None
        return damage, slain, share, None if self._prices is None else lost
