from dataclasses import replace
from itertools import permutations, product

import pytest

from desktop_app.model.advice import order
from desktop_app.model.advice.goals import Goal
from desktop_app.model.advice.order import best_order
from desktop_app.model.damage import lineups
from tests.model.advice.scenarios import gun, random_scenario, scenario, troops

GOALS = [Goal("destroy"), Goal("damage"), Goal("slain", 1)]
DAMAGES = [1, "D6", 2, "D3", 3, "D3+1", 4, "D6+1", 5]


def brute_force(matchup, goal):
    each = [
        [replace(attack, unit=replace(attack.unit, weapons=weapons)) for weapons in permutations(attack.unit.weapons)]
        for attack in matchup.attacks
    ]
    return max(goal.value(replace(matchup, attacks=attacks)) for attacks in product(*each))


@pytest.mark.parametrize("seed", range(45))
def test_against_every_order_worked_out_alone(seed):
    weapons, attackers = [(3, 1), (4, 1), (2, 2)][seed % 3]
    matchup, goal = random_scenario(seed, weapons, attackers=attackers), GOALS[seed // 3 % 3]
    advice = best_order(matchup, goal)
    assert advice.exhaustive
    assert advice.best == pytest.approx(brute_force(matchup, goal), abs=1e-12)
    assert (advice.listed, advice.best) == (goal.value(matchup), goal.value(advice.scenario))


@pytest.mark.parametrize("game", ["40k-11", "40k-10"])
def test_without_matrices_it_finds_the_same(game, monkeypatch):
    weapons = [gun("Devastating Wounds", damage=each) for each in DAMAGES[:4]]
    matchup = scenario(weapons, [troops(count=2, wounds=3)], game)
    monkeypatch.setattr(lineups, "_MOST_MATRIX_STATES", 0)
    assert best_order(matchup, Goal()).best == pytest.approx(brute_force(matchup, Goal()), abs=1e-12)


@pytest.mark.parametrize(("game", "pools"), [("40k-11", 8), ("40k-10", 6)])
def test_how_far_it_is_exhaustive(game, pools):
    weapons = [gun("Devastating Wounds", damage=each) for each in DAMAGES]
    assert best_order(scenario(weapons[:pools], [troops(count=4, wounds=3)], game), Goal()).exhaustive
    beyond = best_order(scenario(weapons, [troops(count=4, wounds=3)], game), Goal())
    assert not beyond.exhaustive
    assert beyond.best == Goal().value(beyond.scenario) > beyond.listed


def test_the_search_that_is_not_exhaustive_finds_the_best_here(monkeypatch):
    matchup = scenario([gun(damage=each) for each in DAMAGES[:5]], [troops(count=3, wounds=3)])
    best = best_order(matchup, Goal()).best
    monkeypatch.setattr(order._Search, "_most_tried", lambda _: 1)
    assert best_order(matchup, Goal()).best == pytest.approx(best)


def test_where_order_makes_no_difference_any_number_of_pools_is_settled():
    matchup = scenario([gun(damage=each) for each in range(1, 21)], [troops(count=30, wounds=3)], "aos-4")
    advice = best_order(matchup, Goal("damage"))
    assert (advice.exhaustive, advice.scenario, advice.weapons) == (True, matchup, (tuple(range(20)),))


def test_positions_are_those_of_the_edited_unit():
    weapons = [
        gun(attacks=6, damage=3),
        gun(type="melee"),
        gun(name="Lance", mode="weak", attacks=1, damage=1, ap=1),
        gun(name="Lance", mode="strong", attacks=3, damage=2),
    ]
    advice = best_order(scenario(weapons, [troops(count=3, wounds=2), troops(count=1, wounds=3)]), Goal())
    assert advice.weapons == ((3, 1, 2, 0),)
    assert advice.pools == (((3,), (0,)),)
