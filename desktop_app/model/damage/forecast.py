"""Refuses a matchup whose work would pass the limits, from the plans that it would run."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from desktop_app.model.damage.core.cost import Budget

if TYPE_CHECKING:
    from desktop_app.model.damage.fight import Assault, Fight


def check_work(fight: "Fight", assaults: Iterable["Assault"]) -> float:
    """The steps of arithmetic that the fight takes at most. It is assumed to reach every sight of the target."""
    budget, defender = Budget(), fight.defender
    budget.charge(0, 4 * fight.size)
    kinds = len(defender.kinds)
    start = defender.sight(defender.start)
    for index, assault in enumerate(assaults):
        openings = [sight for sight, _ in assault.opening_sights()] if index else [start]
        if not fight.game.pools_weapons:
            for sight in openings:
                for _ in assault.pools:
                    budget.charge_reading(kinds)
                budget.charge_nest(assault.nest(assault.pools, sight), opens=True)
            continue
        for fives in {sight.fives for sight in openings}:
            for place, pool in enumerate(assault.pools):
                plans = set()
                for sight in [sight for sight, _ in defender.sights(False, True)] if index or place else [start]:
                    budget.charge_reading(kinds)
                    plans.add(assault.plan(pool, sight._replace(fives=fives)))
                for plan in plans:
                    budget.charge_plan(plan, opens=not place)
    return budget.work
