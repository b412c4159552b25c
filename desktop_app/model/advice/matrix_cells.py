"""One cell of a matrix: an attacker's mean results against a target."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from desktop_app.model.army import Unit
from desktop_app.model.damage import vocabulary as v
from desktop_app.model.damage.defender import CHARACTER
from desktop_app.model.damage.engine import Outcome
from desktop_app.model.damage.fight import Assault, Fight
from desktop_app.model.damage.profiles import Matchup, Target
from desktop_app.model.loadout import Loadout, build_loadout, outcome_of
from desktop_app.model.scenario import Scenario


class Figures(NamedTuple):
    """A figure is None where it has no meaning, as when the target has no points, or never dies."""

    damage: float
    slain: float
    destroyed: float
    share_of_wounds: float | None
    points_destroyed: float | None  # The mean points of the models slain.
    loadout: Loadout


def figures_of(scenario: Scenario) -> Figures:
    loadout = build_loadout(scenario)
    outcome, target = outcome_of(loadout.matchup), loadout.matchup.target
    wounds = sum(model.count * (model.wounds or 0) for model in target.models) - target.wounds_lost
    mortal = all(model.wounds for model in target.models)
    prices = model_prices(scenario.target) if mortal else None
    return Figures(
        outcome.damage.mean,
        outcome.slain.mean,
        outcome.destroyed,
        min(outcome.damage.mean / wounds, 1.0) if mortal else None,
        None if prices is None else _points_slain(loadout.matchup, outcome, _in_order_of_damage(prices, target)),
        loadout,
    )


def model_prices(unit: Unit) -> list[float] | None:
    """The points of one model in each group that has any; they add up to the unit's. None if it has no points."""
    models = [model for model in unit.models if model.count]
    priced = sum(model.points * model.count for model in models if model.points is not None)
    unpriced = sum(model.count for model in models if model.points is None)
    if unit.points is None:
        return None if unpriced else [model.points or 0.0 for model in models]
    if unpriced and priced <= unit.points:
        return [(unit.points - priced) / unpriced if model.points is None else model.points for model in models]
    if not priced:
        return [unit.points / sum(model.count for model in models)] * len(models)
    return [(model.points or 0.0) * unit.points / priced for model in models]


def points_of(unit: Unit) -> float | None:
    """What the unit costs: its own points, or else its models'."""
    if unit.points is not None or not (prices := model_prices(unit)):
        return unit.points
    return sum(price * each.count for price, each in zip(prices, filter(lambda m: m.count, unit.models), strict=True))


def _in_order_of_damage(prices: Sequence[float], target: Target) -> list[float]:
    """The points of every single model."""
    groups = sorted(zip(target.models, prices, strict=True), key=lambda group: CHARACTER in group[0].keywords)
    return [price for model, price in groups for _ in range(model.count)]


def _points_slain(matchup: Matchup, outcome: Outcome, prices: list[float]) -> float:
    running = np.cumsum([0.0, *prices])
    rules = (rule for unit in matchup.attackers for weapon in unit.weapons for rule in weapon.rules + unit.rules)
    if not matchup.target.wounds_lost and not any(rule.phrase is v.PRECISION for rule in rules):
        return float(outcome.slain.chances @ running[: len(outcome.slain.chances)])
    # The number slain doesn't say who they were.
    fight = Fight(matchup)
    states = fight.start()
    for index, attacker in enumerate(matchup.attackers):
        states = Assault(fight, attacker).attack(states, first=not index)
    escorts, characters = fight.track.casualties()
    first_character = fight.track.escorts
    worth = running[escorts] + running[first_character + characters] - running[first_character]
    return float(fight.on_track(states[0]) @ np.maximum(worth - worth[fight.defender.start], 0))
