"""A melee in which each side strikes with whoever is left."""

import math
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from desktop_app.model.advice.turn.question import charge_chance
from desktop_app.model.advice.turn.survivors import Ranks
from desktop_app.model.advice.turn.transitions import (
    after_its_first_attack,
    has_phrase,
    per_state,
    shared_layout,
    transition,
)
from desktop_app.model.army.applying.filters import is_among
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.army.loadout.strict import place
from desktop_app.model.army.points import model_prices
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.distribution import Chances, Distribution
from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.text import fold
from desktop_app.model.damage.matchup import Matchup
from desktop_app.model.damage.states import Layout, States
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.games import DEFAULT_GAME, GAMES
from desktop_app.model.rules.situation import Choices, Situation

Side = Literal["attacker", "defender"]
SIDES: tuple[Side, Side] = ("attacker", "defender")
MOST_BLOWS = 20
MOST_MODELS = 100  # On one side.
_AFTER_A_CHARGE: dict[Side, str] = {"attacker": "charged", "defender": "target charged"}


@dataclass(frozen=True, slots=True)
class Melee:
    attacker: Unit
    defender: Unit
    game: str = DEFAULT_GAME
    order: tuple[Side, ...] = SIDES  # Who strikes, blow by blow.
    charged: bool = True  # It tells on each side's first blow.
    charge: int | None = None  # The 2D6 roll that is needed for anything to happen.
    conditions: frozenset[str] = frozenset()  # More that hold for the attacker's blows.
    choices: Choices = field(default_factory=Choices)  # The attacker's.
    name: str = ""


class Losses(NamedTuple):
    """What one side suffers."""

    damage: Distribution
    slain: Distribution
    destroyed: float
    points: float | None  # The mean points of its slain models; None if it has no points.


class Trade(NamedTuple):
    attacker: Losses
    defender: Losses
    notes: tuple[str, ...]  # On what is not applied.

    @property
    def gain(self) -> float | None:
        """The mean points that the attacker slays, less those that it loses."""
        lost, won = self.attacker.points, self.defender.points
        return None if lost is None or won is None else won - lost


def usual_first(attacker: Unit, defender: Unit, game: str) -> Side:
    """Who strikes first once the attacker has charged, going by the names of their abilities and keywords."""

    def rank(unit: Unit, charged: bool) -> int:
        names = (*unit.keywords, *(each.name for each in unit.abilities if not each.off and not each.giver))
        return GAMES[game].striking_rank(frozenset(map(fold, names)), charged)

    return "defender" if rank(defender, False) > rank(attacker, True) else "attacker"


def roll_to_cross(gap: float, game: str) -> int:
    """The 2D6 roll that a charge needs over so many inches."""
    return max(math.ceil(gap - GAMES[game].charge_slack), 2)


def fight_out(melee: Melee) -> Trade:
    if len(melee.order) > MOST_BLOWS:
        raise InputError(f"The limit is {MOST_BLOWS} blows in one fight; this has {len(melee.order):,}.")
    notes: list[str] = []
    attacker, defender = fighters = [_Fighter(melee, side, notes) for side in SIDES]
    attacker.layout, defender.layout = defender.enemy_layout(), attacker.enemy_layout()
    start = np.zeros((attacker.layout.size, defender.layout.size))
    start[attacker.layout.start, defender.layout.start] = 1
    chances = start
    for blow, side in enumerate(melee.order):
        first = side not in melee.order[:blow]
        if side == "attacker":
            chances = attacker.strike(chances, defender.layout, first)
        else:
            chances = defender.strike(chances.T, attacker.layout, first).T
    made = charge_chance(melee.charge)
    chances = made * chances + (1 - made) * start
    losses = [fighter.losses(chances.sum(axis=1 - axis)) for axis, fighter in enumerate(fighters)]
    return Trade(losses[0], losses[1], tuple(dict.fromkeys(notes)))


class _Fighter:
    layout: Layout  # Its own, which depends on the enemy's weapons.

    def __init__(self, melee: Melee, side: Side, notes: list[str]) -> None:
        self.melee, self.side, self.notes = melee, side, notes
        self.unit, self.enemy = (melee.attacker, melee.defender)[:: 1 if side == "attacker" else -1]
        models = sum(model.count for model in self.unit.models)
        if not 0 < models <= MOST_MODELS:
            raise InputError(
                f"{place(side, self.unit.name)}: needs from 1 to {MOST_MODELS} models, to be struck back at"
            )
        self._ranks = Ranks(self.unit, melee.game)
        self._everyone = range(models)

    def enemy_layout(self) -> Layout:
        whole = self._ranks.left(self._everyone, self.unit.wounds_lost)
        matchups = [self._matchup(whole, first) for first in (True, False)[: max(self.melee.order.count(self.side), 1)]]
        with located(place(SIDES[self.side == "attacker"], self.enemy.name)):
            # Survivors may choose other weapons than the whole unit does.
            return shared_layout(matchups, picked_out=any(is_among(each, ("Precision",)) for each in whole.weapons))

    def strike(self, chances: Chances, enemy: Layout, first: bool) -> Chances:
        """`chances` are [own state, enemy's state]."""
        track, after = self.layout.track, chances.copy()
        lost = per_state(self.layout, track.lost().astype(float))
        states_of: dict[Unit, list[int]] = {}
        for state in np.flatnonzero(chances.any(axis=1)).tolist():
            if living := track.living(state % track.size):
                states_of.setdefault(self._ranks.left(living, int(lost[state])), []).append(state)
        for survivors, states in states_of.items():
            checkpoint()
            after[states] = chances[states] @ transition(self._matchup(survivors, first), enemy)
        return after

    def losses(self, chances: Chances) -> Losses:
        states, prices = States(self.layout, chances[None]), model_prices(self.unit)
        return Losses(*states.losses(), states.destroyed(), None if prices is None else self._points(states, prices))

    def _points(self, states: States, prices: list[float]) -> float:
        track = self.layout.track
        price_of = dict(zip((at for at, each in enumerate(self.unit.models) if each.count), prices, strict=True))
        each = np.array([price_of[group] for group in self._ranks.groups])
        standing = np.array([each[list(track.living(state))].sum() for state in range(track.size)])
        return float(states.mean(np.maximum(standing[self.layout.start] - standing, 0))[0])

    def _matchup(self, survivors: Unit, first: bool) -> Matchup:
        melee, is_attacker = self.melee, self.side == "attacker"
        conditions = set(melee.conditions if is_attacker else ()) - {*_AFTER_A_CHARGE.values()}
        if first and melee.charged:
            conditions |= {_AFTER_A_CHARGE[self.side]} & {each.key for each in GAMES[melee.game].conditions}
        unit = survivors if first else after_its_first_attack(survivors, melee.game)
        attack = Attack(unit, Situation("melee", frozenset(conditions)))
        with located(f"the {self.side}'s blow"):
            loadout = build_loadout(
                Scenario((attack,), self.enemy, melee.game, melee.choices if is_attacker else Choices())
            )
        self.notes += loadout.notes
        if has_phrase(loadout.matchup, v.HAZARDOUS):
            self.notes.append(f"{self.unit.name or f'The {self.side}'}: losses to Hazardous are not applied.")
        return loadout.matchup
