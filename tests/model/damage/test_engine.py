"""What the stored cases don't cover: distance, mortal entries, units in turn, wounded targets, choices, Hazardous."""

from math import comb

import pytest

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import Cancelled, watched
from desktop_app.model.damage.engine import evaluate
from tests.model.damage.build import assert_same_chances, attacker, case, leader, matchup, model, target, weapon

EDITIONS = ["40k-11", "40k-10"]
SURE = {"attacks": 1, "mortal": 1}  # Deals its Damage without fail.


def damage(*arguments, **choices):
    return evaluate(matchup(*arguments, **choices)).damage


def assert_same(first, second):
    assert_same_chances(first.chances, second.chances)


def binomial(tries, chance):
    return [comb(tries, wins) * chance**wins * (1 - chance) ** (tries - wins) for wins in range(tries + 1)]


@pytest.mark.parametrize(
    ("distance", "conditions"), [(12, ["half range"]), (12.5, ["long range"]), (24, ["long range"])]
)
def test_distance_decides_the_range_conditions(distance, conditions):
    rules = ("Rapid Fire 2", "Melta 1", "Conversion", "Sustained Hits 1")
    measured = attacker(weapon(*rules, range=24), distance=distance, when=["half range", "long range"])
    assert_same(damage(measured), damage(attacker(weapon(*rules), when=conditions)))


def test_a_weapon_out_of_range_or_phase_does_nothing():
    assert damage(attacker(weapon(range=24), weapon(type="melee"), distance=24.5)).chances.tolist() == [1]


def test_like_weapons_of_different_ranges_keep_their_own_melta():
    near, far = weapon("Melta 2", range=24), weapon("Melta 2", range=12)
    assert_same(damage(attacker(near, far, distance=10)), damage(attacker(weapon(damage=3), weapon())))


@pytest.mark.parametrize("game", EDITIONS)
def test_dice_in_melta_are_rolled_for_each_wound(game):
    def against(victim, *rules, **profile):
        gun = weapon("Torrent", *rules, wound=4, **profile)
        return damage(attacker(gun, when=["half range"]), victim, game)

    squad = model("Feel No Pain 5+", count=3, wounds=4)
    assert_same(against(squad, "Melta D3", attacks=3, damage="D3"), against(squad, attacks=3, damage="2D3"))
    halved = {"40k-11": [1 / 2, 0, 1 / 3, 1 / 6], "40k-10": [1 / 2, 0, 1 / 6, 1 / 6, 1 / 6]}
    assert_same_chances(against(model("Halve damage taken"), "Melta D3", damage=2).chances, halved[game])
    # A re-roll takes the Damage die alone.
    assert against(model(), "Melta D3", "Re-roll damage", damage="D6").mean == pytest.approx((4.25 + 2) / 2)


@pytest.mark.parametrize("game", [*EDITIONS, "aos-4"])
def test_mortal_entries_carry_over_and_ignore_modifiers(game):
    unit = target(model("-1 Damage taken", count=5, save=2, wounds=2), rules=["First failed save deals no damage"])
    bombs = attacker(weapon(attacks=2, mortal=5, damage=3), rules=["+1 Attacks", "+1 Damage", "Re-roll wounds"])
    outcome = evaluate(matchup(bombs, unit, game))
    assert_same_chances(outcome.damage.chances, [4 / 9, 0, 0, 4 / 9, 0, 0, 1 / 9])
    assert_same_chances(outcome.slain.chances, [4 / 9, 4 / 9, 0, 1 / 9])


def test_mortal_wounds_meet_each_models_own_feel_no_pain():
    unit = target(model(wounds=1), leader("Feel No Pain 4+ against mortal wounds", wounds=5))
    assert_same_chances(damage(weapon(**SURE, damage=3), unit).chances, [0, 1 / 4, 1 / 2, 1 / 4])


@pytest.mark.parametrize("game", EDITIONS)
def test_a_mortal_entry_keeps_its_place_in_the_order(game):
    gun, squad = weapon("Torrent", wound=2, damage=2), model(count=2, wounds=2)
    assert_same_chances(damage(attacker(weapon(**SURE), gun), squad, game).chances, [0, 1 / 6, 5 / 6])
    assert_same_chances(damage(attacker(gun, weapon(**SURE)), squad, game).chances, [0, 1 / 6, 0, 5 / 6])


def test_anti_charge_needs_a_target_that_charged():
    def against(conditions, *rules, **profile):
        return damage(attacker(weapon(*rules, wound=3, **profile), when=conditions), model(save=3), "aos-4")

    assert_same(against(["target charged"], "Anti-charge (+1 Rend)"), against([], ap=1))
    assert_same(against(["charged"], "Anti-charge (+1 Rend)"), against([]))


@pytest.mark.parametrize("game", EDITIONS)
def test_a_wounded_target_counts_only_new_losses(game):
    gun = weapon(attacks=4, damage="D3")
    wounded = evaluate(matchup(gun, target(model(count=4, wounds=3), wounds_lost=5), game))
    alike = evaluate(matchup(gun, target(model(wounds=1), model(count=2, wounds=3)), game))
    assert_same(wounded.damage, alike.damage)
    assert_same(wounded.slain, alike.slain)
    assert wounded.destroyed == pytest.approx(alike.destroyed)


def test_a_target_cannot_start_destroyed():
    with pytest.raises(InputError, match="has 3 wounds"):
        evaluate(matchup(weapon(), target(model(wounds=3), wounds_lost=3)))


@pytest.mark.parametrize("game", EDITIONS)
def test_the_next_unit_meets_the_target_as_it_then_is(game):
    """Blast, Toughness and keywords: the mixture over what the first unit did, each part evaluated alone."""
    models = (model(count=10, toughness=3, wounds=1, keywords=["Swarm"]), leader(toughness=6, save=3, wounds=4))
    first = attacker(weapon(attacks=12))
    second = attacker(weapon("Blast", "Anti-Swarm 2+", "Devastating Wounds", type="melee"), phase="melee")
    alone = evaluate(matchup(first, target(*models), game))
    expected = [0.0] * 15
    for lost, chance in enumerate(alone.damage.chances):
        for more, then in enumerate(damage(second, target(*models, wounds_lost=lost), game).chances):
            expected[lost + more] += chance * then
    both = evaluate(matchup([first, second], target(*models), game))
    assert_same_chances(both.damage.chances, expected)
    assert both.destroyed_after == (0, both.destroyed)
    assert both.destroyed == pytest.approx(expected[-1], rel=1e-9)


def test_one_failed_save_is_blanked_over_all_units():
    unit, blanking = attacker(weapon("Torrent", wound=4)), target(model(), rules=["First failed save deals no damage"])
    assert_same_chances(damage([unit, unit], blanking).chances, [3 / 4, 1 / 4])


def test_each_unit_has_its_own_single_reroll():
    unit = attacker(weapon("Torrent", wound=4), rules=["Re-roll one wound"])
    assert_same_chances(damage([unit, unit]).chances, binomial(2, 3 / 4))


@pytest.mark.parametrize(
    ("choice", "rules", "alike"),
    [
        ("fish_for_critical_hits", ["Re-roll hits"], ["Re-roll non-critical hits"]),
        ("fish_for_critical_hits", ["Re-roll hits of 1"], ["Re-roll hits of 1"]),
        ("fish_for_critical_wounds", ["Twin-linked"], ["Re-roll non-critical wounds"]),
        ("decline_lethal_hits", ["Lethal Hits"], []),
    ],
)
def test_choices_that_a_phrase_can_also_make(choice, rules, alike):
    def gun(extra):
        return weapon("Sustained Hits 1", "Devastating Wounds", *extra, attacks=3)

    assert_same(damage(gun(rules), model(save=3), **{choice: True}), damage(gun(alike), model(save=3)))


def test_lethal_hits_hold_in_10th_edition_whatever_the_choice():
    gun = weapon("Lethal Hits", "Decline Lethal Hits")
    assert_same(damage(gun, None, "40k-10", decline_lethal_hits=True), damage(weapon("Lethal Hits"), None, "40k-10"))


@pytest.mark.parametrize("game", EDITIONS)
def test_the_open_points_of_devastating_wounds(game):
    gun = weapon("Devastating Wounds", "Precision", skill=4, wound=6, damage=4)
    unit = target(model(wounds=1), leader("Halve damage taken", wounds=9))
    assert_same_chances(damage(gun, unit, game).chances, [11 / 12, 0, 1 / 12])
    assert_same_chances(damage(gun, unit, game, reduce_devastating_wounds=False).chances, [11 / 12, 0, 0, 0, 1 / 12])
    assert_same_chances(damage(gun, unit, game, precise_devastating_wounds=False).chances, [11 / 12, 1 / 12])


@pytest.mark.parametrize("rule", ["Re-roll damage", "Re-roll one damage"])
def test_keeping_a_damage_roll_that_slays(rule):
    gun, victim = weapon("Torrent", rule, wound=4, damage="D6"), model(wounds=3)
    assert evaluate(matchup(gun, victim)).destroyed == pytest.approx((3 / 6 + 3 / 6 * 4 / 6) / 2)
    assert evaluate(matchup(gun, victim, keep_slaying_damage=True)).destroyed == pytest.approx(
        (4 / 6 + 2 / 6 * 4 / 6) / 2
    )


def test_hazardous_in_11th_edition():
    guns = (weapon("Hazardous", count=3), weapon(), weapon("Hazardous", type="melee"))
    (hazard,) = evaluate(matchup(attacker(*guns, models=(model(count=2, wounds=2),)))).hazards
    assert hazard.tests == 3
    assert_same_chances(hazard.damage.chances, binomial(3, 1 / 3))
    assert hazard.slain.mean == pytest.approx(7 / 27)
    (hazard,) = evaluate(matchup(attacker(weapon("Hazardous"), keywords=frozenset({"Vehicle"})))).hazards
    assert_same_chances(hazard.damage.chances, [2 / 3, 0, 0, 1 / 3])


def test_hazardous_in_10th_edition_falls_on_the_bearer():
    models = (model(count=4, wounds=1), model(wounds=2))
    unit = attacker(weapon("Hazardous", bearer=1), weapon("Hazardous"), models=models)
    (hazard,) = evaluate(matchup([attacker(weapon()), unit], game="40k-10")).hazards
    assert hazard.attacker == 1
    assert_same_chances(hazard.damage.chances, [25 / 36, 5 / 36, 5 / 36, 1 / 36])
    assert_same_chances(hazard.slain.chances, binomial(2, 1 / 6))


def test_feel_no_pain_helps_against_hazardous():
    (hazard,) = evaluate(matchup(attacker(weapon("Hazardous"), rules=["Feel No Pain 4+"]))).hazards
    assert_same_chances(hazard.damage.chances, [5 / 6, 1 / 6])


def test_a_model_that_never_dies_shields_those_behind_it():
    unit = target(model(count=2), leader(wounds=1))
    shielded = evaluate(matchup(weapon(attacks=3, damage=2), unit))
    assert (shielded.can_die, shielded.destroyed, shielded.slain.chances.tolist()) == (False, 0, [1])
    assert shielded.damage.mean == pytest.approx(2)
    picked_out = evaluate(matchup(weapon("Precision", attacks=3), unit))
    assert (picked_out.can_die, picked_out.destroyed) == (True, 0)
    assert picked_out.slain.mean == pytest.approx(1 - (2 / 3) ** 3)


def test_only_the_certain_is_certain():
    assert evaluate(matchup(weapon(**SURE, damage=3), model(wounds=3))).destroyed == 1
    overwhelming = evaluate(matchup(weapon("Torrent", attacks=2000, wound=2), model(wounds=1)))
    assert 0.999 < overwhelming.destroyed < 1
    assert overwhelming.damage.at_least(1) < 1


@pytest.mark.parametrize(
    ("fight", "message"),
    [
        (matchup(weapon(skill=None, name="Bow")), '"Bow" needs a roll to hit, or Torrent'),
        (matchup(weapon(strength="")), "needs a Strength"),
        (matchup(weapon(), game="aos-4"), "needs a roll to wound"),
        (matchup(weapon(), model(toughness=None)), "needs a Toughness"),
        (matchup(weapon("Torrent", wound=3), game="aos-4"), '"Torrent" can\'t be used here'),
        (matchup(weapon("Stealth")), "belongs on a unit"),
        (matchup(weapon(), target()), "at least one model"),
        (matchup(weapon(), game="40k11"), 'Did you mean "40k-11"'),
    ],
)
def test_refuses_what_is_incomplete(fight, message):
    with pytest.raises(InputError, match=message):
        evaluate(fight)


def test_can_be_cancelled():
    def cancel(_):
        raise Cancelled

    with watched(cancel), pytest.raises(Cancelled):
        evaluate(case("bench-mixed (40k-11)"))
