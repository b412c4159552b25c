"""What can happen keeps a chance, however small, and what can't has none."""

import pytest

from desktop_app.model.basics.wording import percent
from desktop_app.model.damage.engine import evaluate
from desktop_app.model.damage.fight import Assault, Fight
from desktop_app.model.damage.luck import best_end, worst_end
from tests.model.damage.build import attacker, matchup, model, target, weapon
from tests.model.damage.test_shortcuts import random_matchup

GIANTS = model(count=200, save=3, wounds=50)


@pytest.mark.parametrize("game", ["40k-11", "40k-10", "aos-4"])
def test_the_best_dice_destroy_a_target_that_no_float_can_reach(game):
    outcome = evaluate(matchup(weapon(count=1600, attacks=2, damage="D6", wound=4), GIANTS, game))
    chances = [outcome.destroyed, outcome.damage.at_least(9_000), outcome.slain.at_least(200)]
    assert list(map(percent, chances)) == ["<0.1%"] * 3
    assert outcome.damage.at_least(10_001) == 0


@pytest.mark.parametrize(
    ("rules", "defences", "most", "slain"),
    [
        # Nine sixes slay a model, so 1,600 slay 177 and leave seven over.
        ((), (), 177 * 50 + 7 * 6, 177),
        ((), ("First failed save deals no damage",), 177 * 50 + 6 * 6, 177),
        (("Lethal Hits",), ("-1 Damage taken", "Feel No Pain 2+"), 160 * 50, 160),
        (("Devastating Wounds",), ("Halve damage taken",), 94 * 50 + 2 * 3, 94),
    ],
)
def test_the_top_is_what_the_best_dice_deal(rules, defences, most, slain):
    outcome = evaluate(matchup(weapon(*rules, count=1600, damage="D6"), target(GIANTS, rules=defences)))
    assert [percent(outcome.damage.at_least(wounds)) for wounds in (most, most + 1)] == ["<0.1%", "0%"]
    assert [percent(outcome.slain.at_least(models)) for models in (slain, slain + 1)] == ["<0.1%", "0%"]
    assert outcome.destroyed == 0


def test_only_the_second_attacker_can_finish_the_target():
    unit = attacker(weapon(count=1600, damage="D6"))
    assert list(map(percent, evaluate(matchup([unit, unit], GIANTS)).destroyed_after)) == ["0%", "<0.1%"]


@pytest.mark.parametrize(("sure", "destroyed"), [(4, ">99.9%"), (5, "100%")])
def test_only_sure_mortal_wounds_make_an_end_certain(sure, destroyed):
    unit = attacker(weapon(attacks=sure, mortal=1), weapon(attacks=4000))
    outcome = evaluate(matchup(unit, model(count=5, wounds=1)))
    assert percent(outcome.destroyed) == destroyed
    assert outcome.damage.at_least(sure) == 1


@pytest.mark.parametrize("seed", range(200, 280))
def test_both_ends_can_be_reached(seed):
    fight = Fight(random_matchup(seed))
    states, attackers = fight.start(), fight.matchup.attackers
    for unit in attackers:
        states = Assault(fight, unit).attack(states)
    possible = states.on_track[0] > 0
    assert possible[best_end(fight, attackers)]
    assert worst_end(fight, attackers) == possible.argmax()
