"""One cell of a matrix: an attacker's mean results against a target."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from desktop_app.model.army.loadout import Loadout, choose_loadout
from desktop_app.model.army.points import model_prices
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.damage.fight import Assault, Fight
from desktop_app.model.damage.luck import with_both_ends
from desktop_app.model.damage.matchup import Matchup
from desktop_app.model.damage.states import Layout, States

_layout = lru_cache(maxsize=8)(Layout)


class Figures(NamedTuple):
    """A figure is None where it has no meaning, as when the target has no points, or never dies."""

    damage: float
    slain: float
    destroyed: float
    share_of_wounds: float | None
    points_destroyed: float | None  # The mean points of the models slain.
    loadout: Loadout


def figures_of(scenario: Scenario) -> Figures:
    """Raises `InputError` where `engine.evaluate` does. Hazardous is left out: it changes nothing for the target."""
    loadout = choose_loadout(scenario, _mean_damage)
    fight, states = _ending(loadout.matchup)
    layout, share, points = fight.layout, None, None
    damage, slain = (float(states.mean(table)[0]) for table in (layout.wounds_lost, layout.models_slain))
    if all(model.wounds for model in layout.target.models):
        share = min(damage / (layout.track.total - layout.target.wounds_lost), 1.0)
        if (prices := model_prices(loadout.resolved.scenario.target)) is not None:
            points = float(states.mean(layout.points_slain(prices))[0])
    return Figures(damage, slain, with_both_ends(fight, states).destroyed(), share, points, loadout)


def _mean_damage(matchup: Matchup) -> float:
    _, states = _ending(matchup)
    return float(states.mean(states.layout.wounds_lost)[0])


@lru_cache(maxsize=64)
def _ending(matchup: Matchup) -> tuple[Fight, States]:
    """Choosing a loadout tries several last attackers after the same earlier ones, so it goes on from their states."""
    fight = Fight(matchup, _layout)
    states = fight.start()
    if len(matchup.attackers) > 1:
        _, before = _ending(replace(matchup, attackers=matchup.attackers[:-1]))
        states = before if before.layout.matches(fight.layout) else states
    for attacker in matchup.attackers[len(states.after or ()) :]:
        states = Assault(fight, attacker).attack(states)
    return fight, states
