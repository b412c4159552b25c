"""The best order for the units of a chain, each with its weapons in their best order."""

import math
from dataclasses import replace
from functools import cache
from itertools import chain, groupby, permutations, product
from typing import NamedTuple

from desktop_app.model.advice.goals import Goal
from desktop_app.model.advice.order import Order, OrderAdvice, best_order
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.basics.sequences import moved
from desktop_app.model.basics.ties import exceeds
from desktop_app.model.damage.fight import Fight

_MOST_WORK = 3 * 10**9  # In the engine's steps of arithmetic.
_LEAST_WORK = 10**6  # That one attacker takes, however simple it is.
_MOST_WITH_WEAPONS = 6  # Orders of the units, for each of which those of the weapons are searched too.


class UnitOrder(NamedTuple):
    turns: Order  # The attackers' positions, in the best order.
    order: OrderAdvice  # For the weapons, once the attackers are in that order.
    exhaustive: bool


def best_unit_order(scenario: Scenario, goal: Goal, as_listed: OrderAdvice) -> UnitOrder:
    """Of equally good orders it gives the listed one. `as_listed` is the scenario's `best_order`."""
    runs, listed = _runs(scenario), tuple(range(len(scenario.attacks)))
    count = math.prod(math.factorial(len(run)) for run in runs)
    best = UnitOrder(listed, as_listed, as_listed.exhaustive)
    if count == 1:
        return best
    tries = _MOST_WORK // int(Fight(build_loadout(scenario).matchup).foresee() + _LEAST_WORK * len(listed))

    @cache
    def value(turns: Order) -> float:
        return goal.value(_in_order(as_listed.scenario, turns))

    if exhaustive := count <= max(tries, _MOST_WITH_WEAPONS):
        candidates = [tuple(chain(*each)) for each in product(*map(permutations, runs))]
        if count > _MOST_WITH_WEAPONS:
            exhaustive = all(len(attacker.weapons) < 2 for attacker in build_loadout(scenario).matchup.attackers)
            candidates = [max(candidates, key=value)]
    else:
        turns, before = listed, None
        while turns != before and value.cache_info().currsize < tries:
            before = turns
            for start, end in (pair for run in runs for pair in permutations(run, 2)):
                if value.cache_info().currsize < tries and exceeds(
                    value(other := moved(turns, start, end)), value(turns)
                ):
                    turns = other
        candidates = [turns]
    for turns in candidates:
        order = as_listed if turns == listed else best_order(_in_order(scenario, turns), goal)
        exhaustive = exhaustive and order.exhaustive
        if exceeds(order.best, best.order.best):
            best = UnitOrder(turns, order, exhaustive)
    return best._replace(exhaustive=exhaustive)


def _runs(scenario: Scenario) -> list[Order]:
    """The positions among which units may change places: neighbours in one phase. A unit that shoots and then
    charges stays where it is, at the end of the one phase and the start of the other."""
    attacks = scenario.attacks

    def kind(at: int) -> object:
        own, beside = attacks[at], attacks[max(at - 1, 0) : at + 2]
        twice = any(each.unit == own.unit and each.situation.phase != own.situation.phase for each in beside)
        return at if twice else own.situation.phase

    return [tuple(run) for _, run in groupby(range(len(attacks)), kind)]


def _in_order(scenario: Scenario, turns: Order) -> Scenario:
    return replace(scenario, attacks=tuple(scenario.attacks[at] for at in turns))
