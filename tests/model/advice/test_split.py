from dataclasses import replace
from itertools import product

import pytest

from desktop_app.model.advice import split
from desktop_app.model.advice.goals import Goal
from desktop_app.model.advice.split import best_split
from desktop_app.model.army.loadout import build_loadout, outcome_of
from desktop_app.model.army.units import Model, Unit
from desktop_app.model.basics.errors import InputError
from tests.model.advice.scenarios import gun, random_scenario, scenario, troops

WALKER = Unit("Walker", 90, ("Vehicle",), models=(Model("", 1, "6", "3+", wounds="4"),))


def value_alone(matchup, target, counts, aim):
    (attack,) = matchup.attacks
    weapons = tuple(replace(weapon, count=count) for weapon, count in zip(attack.unit.weapons, counts, strict=True))
    attack = replace(attack, unit=replace(attack.unit, weapons=weapons))
    outcome = outcome_of(build_loadout(replace(matchup, attacks=(attack,), target=target)).matchup)
    each = target.points / sum(model.count for model in target.models)
    return outcome.destroyed if aim == "destroy" else outcome.slain.mean * each


@pytest.mark.parametrize("seed", range(24))
def test_against_every_division_worked_out_alone(seed):
    matchup, aim = random_scenario(seed, 3, counts=(1, 2)), ["destroy", "points"][seed % 2]
    matchup = replace(matchup, target=replace(matchup.target, points=100))
    everything = [weapon.count for weapon in matchup.attacks[0].unit.weapons]
    values = []
    for counts in product(*[range(count + 1) for count in everything]):
        rest = [whole - part for whole, part in zip(everything, counts, strict=True)]
        near, far = value_alone(matchup, matchup.target, counts, aim), value_alone(matchup, WALKER, rest, aim)
        values.append(near * far if aim == "destroy" else near + far)
    advice = best_split(matchup, WALKER, aim)
    assert advice.exhaustive
    assert advice.value == pytest.approx(max(values), abs=1e-11)
    assert advice.undivided == pytest.approx(max(values[0], values[-1]), abs=1e-11)
    assert sum(count for share in advice.shares for _, count in share.weapons) == sum(everything)
    if aim == "destroy":
        assert [Goal().value(share.scenario) for share in advice.shares] == pytest.approx(
            [share.value for share in advice.shares]
        )


def test_like_entries_that_share_a_pool_still_roll_their_saves_together():
    models = [troops(count=1, wounds=1, save=save) for save in ("3+", "5+", "5+")]
    matchup = scenario([gun(count=2), gun(count=2, attacks=1), gun(damage=4, ap=3)], models)
    near, _ = best_split(matchup, WALKER, "destroy").shares
    assert near.weapons == ((0, 2), (1, 2))
    assert near.value == pytest.approx(Goal().value(near.scenario), abs=1e-14)


def test_each_target_gets_its_own_mode_and_hunters_their_prey():
    weapons = [
        gun(name="Launcher", mode="scatter", count=2, attacks=6),
        gun(name="Launcher", mode="slug", count=2, attacks=1, damage=4, ap=4),
        gun(name="Seeker", attacks=1, only_against=["Vehicle"]),
    ]
    advice = best_split(scenario(weapons, [troops(wounds=1)]), WALKER, "destroy")
    assert [share.weapons for share in advice.shares] == [((0, 1),), ((1, 1), (2, 1))]


def test_a_leader_is_worth_its_own_points():
    models = [troops(count=1, wounds=1, save="-", points=70, keywords=["Character"]), troops(wounds=1, points=10)]
    sniper = gun("Precision", attacks=1, skill="4+")
    assert best_split(scenario([sniper], models), WALKER, "points").value == pytest.approx(70 / 4)


def test_too_many_divisions_are_searched_and_flagged(monkeypatch):
    matchup = scenario([gun(count=6), gun(count=3, damage=2, ap=2), gun(count=2, damage="D6")], [troops(wounds=1)])
    best = best_split(matchup, WALKER, "destroy")
    monkeypatch.setattr(split, "_MOST_TRIED", 60)
    found = best_split(matchup, WALKER, "destroy")
    assert (best.exhaustive, found.exhaustive) == (True, False)
    assert found.value == pytest.approx(best.value)


def test_points_need_points():
    with pytest.raises(InputError, match="has no points"):
        best_split(scenario([gun()], [troops()]), WALKER, "points")


def test_a_unit_with_no_weapon_for_the_phase_has_nothing_to_divide():
    assert best_split(scenario([gun()], [troops()], phase="melee"), WALKER, "destroy").value == 0
