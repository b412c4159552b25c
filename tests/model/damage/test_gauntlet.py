"""The gauntlet against the plain engine. Attackers share one, so that any two that it wrongly takes for alike show."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from desktop_app.model.basics.errors import InputError
from desktop_app.model.damage.engine import evaluate
from desktop_app.model.damage.fight import Assault
from desktop_app.model.damage.gauntlet import Gauntlet
from desktop_app.model.rules.situation import Choices
from tests.model.damage.build import (
    CASES,
    assert_same_chances,
    attacker,
    from_json,
    leader,
    matchup,
    model,
    target,
    weapon,
)
from tests.proof.random_matchups import FEATURES, needs_of, random_matchup, with_feature


def assert_agrees(gauntlet, fight):
    try:
        plain = evaluate(fight)
    except InputError as error:
        with pytest.raises(InputError) as refusal:
            gauntlet.after(fight.attackers)
        assert str(refusal.value) == str(error)
        return
    states = gauntlet.after(fight.attackers)
    damage, slain = states.losses()
    assert_same_chances(damage.chances, plain.damage.chances)
    assert_same_chances(slain.chances, plain.slain.chances)
    assert gauntlet.mean_damage(fight.attackers) == pytest.approx(plain.damage.mean, abs=1e-10)
    assert gauntlet.destroyed(states) == pytest.approx(plain.destroyed, rel=1e-9, abs=0)


def gauntlet_of(fight):
    return Gauntlet(fight.game, fight.target, fight.choices)


def test_it_agrees_on_the_reference_cases():
    for case in CASES:
        fight = from_json(case["matchup"])
        assert_agrees(gauntlet_of(fight), fight)


@pytest.mark.parametrize("game", FEATURES)
def test_random_attackers_share_random_targets(game):
    random = Random(game)
    fights = [from_json(random_matchup(random, game)) for _ in range(60)]
    for fight in fights:
        gauntlet = gauntlet_of(fight)
        for other in (fight, *random.sample(fights, 5)):
            assert_agrees(gauntlet, replace(fight, attackers=other.attackers))


@pytest.mark.parametrize("game", FEATURES)
def test_it_tells_apart_what_differs_in_one_feature(game):
    random, gauntlets = Random(game), {}
    for _ in range(3):
        plain = random_matchup(random, game)
        for feature in [each for kind in FEATURES[game].values() for each in kind]:
            changed = plain
            for each in (*needs_of(game, feature), feature):
                changed = with_feature(changed, each, random, anywhere=True)
            fight = from_json(changed)
            assert_agrees(gauntlets.setdefault((fight.target, fight.choices), gauntlet_of(fight)), fight)


def test_weapons_that_differ_in_one_characteristic_are_told_apart():
    squad = target(model(count=4, wounds=2, save=4), leader(wounds=4, save=2, toughness=5))
    gauntlet = Gauntlet("40k-11", squad, Choices())
    changes = [{}, {"attacks": 9}, {"skill": 4}, {"strength": 5}, {"wound": 2}, {"ap": 2}, {"damage": 2}, {"count": 3}]
    for change in changes:
        assert_agrees(gauntlet, matchup(weapon(**{"attacks": 7} | change), squad))


def test_the_common_shapes_need_no_assault(monkeypatch):
    monkeypatch.delattr(Assault, "attack")
    squad = target(model(count=9, wounds=2, save=3), leader("Feel No Pain 5+", wounds=5, save=2))
    guns = attacker(weapon("Devastating Wounds", attacks=6, damage="D3"), weapon("Blast", "Precision", attacks="D6"))
    blades = attacker(weapon("Sustained Hits 1", attacks=12, type="melee"), phase="melee")
    assert np.isclose(Gauntlet("40k-11", squad, Choices()).after((guns, blades)).chances.sum(), 1)


def test_a_chance_too_small_for_a_float_is_not_taken_for_impossible():
    fight = matchup(weapon(attacks=900, skill=6, strength=1), model(count=900, wounds=1, save=2))
    gauntlet = gauntlet_of(fight)
    assert 0 < gauntlet.destroyed(gauntlet.after(fight.attackers)) < 1e-300
