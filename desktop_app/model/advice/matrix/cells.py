"""One cell of a matrix: an attacker's mean results against a target."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from desktop_app.model.advice.matrix.sharing import Ending, SharedWork
from desktop_app.model.army.loadout import Loadout, choose_loadout
from desktop_app.model.army.points import model_prices
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.damage.defender import CHARACTER


class Figures(NamedTuple):
    """A figure is None where it has no meaning, as when the target has no points, or never dies."""

    damage: float
    slain: float
    destroyed: float
    share_of_wounds: float | None
    points_destroyed: float | None  # The mean points of the models slain.
    loadout: Loadout


def loadout_and_ending(scenario: Scenario, work: SharedWork) -> tuple[Loadout, Ending]:
    loadout = choose_loadout(scenario, work.mean_damage)
    return loadout, work.ending(loadout.matchup)


def figures_of(scenario: Scenario, work: SharedWork) -> Figures:
    loadout, ending = loadout_and_ending(scenario, work)
    target, share, points = loadout.matchup.target, None, None
    if all(model.wounds for model in target.models):
        share = min(ending.damage / (ending.fight.track.total - target.wounds_lost), 1.0)
        prices = model_prices(scenario.target)
        points = None if prices is None else _points_slain(ending, prices)
    return Figures(ending.damage, ending.slain, ending.destroyed, share, points, loadout)


def _points_slain(ending: Ending, prices: Sequence[float]) -> float:
    """From the states, since with Precision the number slain doesn't say who they were."""
    fight = ending.fight
    groups = zip(fight.matchup.target.models, prices, strict=True)
    in_order = sorted(groups, key=lambda group: CHARACTER in group[0].keywords)
    running = np.cumsum([0.0, *(price for model, price in in_order for _ in range(model.count))])
    escorts, characters = fight.track.casualties()
    first_character = fight.track.escorts
    worth = running[escorts] + running[first_character + characters] - running[first_character]
    return float(fight.on_track(ending.states) @ np.maximum(worth - worth[fight.defender.start], 0))
