"""The best order in which to resolve the weapons."""

import math
from dataclasses import dataclass, replace
from itertools import permutations, product

import numpy as np

from desktop_app.model.advice.goals import Goal
from desktop_app.model.advice.positions import edited_positions
from desktop_app.model.army.loadout import AttackLoadout, build_loadout
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.basics.distribution import Chances
from desktop_app.model.basics.sequences import moved, replaced
from desktop_app.model.basics.ties import TIE, exceeds
from desktop_app.model.damage.fight import Assault, Fight
from desktop_app.model.damage.lineups import Lineups

Order = tuple[int, ...]
Orders = tuple[Order, ...]  # One for each attacker.

_ALWAYS_TRIED = math.factorial(6)
_MOST_TRIED = math.factorial(8)
_MOST_NUMBERS = 1 << 22  # In the states of all the orders together.
# In the engine's steps of arithmetic, as if every order were worked out alone. Shared, they cost far less.
_MOST_WORK = 8 * 10**11
_CLIMBING_WORK = 10**11


@dataclass(frozen=True, slots=True)
class OrderAdvice:
    listed: float
    best: float
    weapons: Orders  # For each attacker, all the positions in its unit's `weapons`, in the best order.
    pools: tuple[Orders, ...]  # The same for the weapons that attack, pool by pool.
    exhaustive: bool
    scenario: Scenario  # With the weapons in that order.


def best_order(scenario: Scenario, goal: Goal) -> OrderAdvice:
    """Of equally good orders it gives the listed one, or else one that is near to it."""
    loadout = build_loadout(scenario)
    listed = goal.value(scenario)
    search = _Search(Fight(loadout.matchup), goal)
    orders, exhaustive = search.run()

    def advice(orders: Orders) -> OrderAdvice:
        pools = tuple(map(_positions, search.assaults, loadout.attacks, orders))
        weapons = tuple(_all_positions(used, len(each.unit.weapons)) for used, each in zip(pools, attacks, strict=True))
        if orders == search.listed:
            weapons = tuple(tuple(range(len(each))) for each in weapons)
        changed = _reordered(scenario, weapons)
        return OrderAdvice(listed, goal.value(changed), weapons, pools, exhaustive, changed)

    attacks = scenario.attacks
    found = advice(orders)
    if orders == search.listed:
        return found
    # In another order the loadout may choose other modes, whose orders were not tried.
    kept = math.isclose(found.best, search.values([orders])[0], rel_tol=1e-9)
    return replace(found if exceeds(found.best, listed) else advice(search.listed), exhaustive=exhaustive and kept)


class _Search:
    def __init__(self, fight: Fight, goal: Goal) -> None:
        self.fight = fight
        self.rewards = goal.rewards(fight)
        self.assaults = list(fight.assaults())
        self.lineups = [Lineups(assault, assault.pools) for assault in self.assaults]
        self.listed: Orders = tuple(tuple(range(len(assault.pools))) for assault in self.assaults)
        self.free = [turn for turn, lineups in enumerate(self.lineups) if lineups.order_matters]

    def run(self) -> tuple[Orders, bool]:
        """The best orders found, and whether none can be better."""
        if not self.free or not self.rewards[self.fight.defender.start :].any():
            return self.listed, True
        count = math.prod(math.factorial(len(self.listed[turn])) for turn in self.free)
        if count > self._most_tried():
            return self._climb(), False
        each = [permutations(order) if turn in self.free else [order] for turn, order in enumerate(self.listed)]
        return self._best(list(product(*each)))[0], True

    def values(self, candidates: list[Orders]) -> Chances:
        states, places = self.fight.start(), np.zeros(len(candidates), dtype=np.int64)
        for turn, lineups in enumerate(self.lineups):
            orders = np.array([candidate[turn] for candidate in candidates], dtype=np.int64)
            states, places = lineups.after(orders, states, places)
        values: Chances = states.mean(self.rewards)[places]
        return values

    def _most_tried(self) -> int:
        affordable = int(_MOST_WORK / self.fight.foresee(self.assaults))
        if any(lineups.waits for lineups in self.lineups):
            return min(_ALWAYS_TRIED, affordable)
        fitting = _MOST_NUMBERS // max(lineups.size for lineups in self.lineups)
        return min(max(_ALWAYS_TRIED, min(_MOST_TRIED, fitting)), affordable)

    def _best(self, candidates: list[Orders]) -> tuple[Orders, float]:
        """The first of the best."""
        values = self.values(candidates)
        index = int(np.argmax(values * (1 + TIE) >= values.max()))
        return candidates[index], float(values[index])

    def _climb(self) -> Orders:
        """Moves one pool at a time to its best place, for as long as that helps and the work allows."""
        best, left = self.listed, _CLIMBING_WORK / self.fight.foresee(self.assaults)
        while True:
            before = best
            for turn in self.free:
                for pool in self.listed[turn]:
                    order = best[turn]
                    left -= len(order)
                    if left < 0:
                        return best
                    others = [replaced(best, turn, moved(order, order.index(pool), to)) for to in range(len(order))]
                    best = self._best([best, *others])[0]
            if best == before:
                return best


def _positions(assault: Assault, chosen: AttackLoadout, order: Order) -> Orders:
    return tuple(filter(None, (edited_positions(chosen, assault.pools[pool]) for pool in order)))


def _all_positions(pools: Orders, weapons: int) -> Order:
    """Weapons that don't attack stay where they are."""
    used = list(dict.fromkeys(position for pool in pools for position in pool))
    following = iter(used)
    return tuple(next(following) if position in used else position for position in range(weapons))


def _reordered(scenario: Scenario, weapons: Orders) -> Scenario:
    attacks = [
        replace(attack, unit=replace(attack.unit, weapons=tuple(attack.unit.weapons[at] for at in order)))
        for attack, order in zip(scenario.attacks, weapons, strict=True)
    ]
    return replace(scenario, attacks=tuple(attacks))
