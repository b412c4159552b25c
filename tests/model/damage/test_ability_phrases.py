"""The phrases and conditions that abilities need, against figures worked out on paper."""

import pytest

from desktop_app.model.basics.errors import InputError
from desktop_app.model.damage.engine import evaluate
from desktop_app.model.damage.explain.review import assumptions, why_idle
from desktop_app.model.damage.explain.steps import explain
from desktop_app.model.rules.phrases import parse_rule
from tests.model.damage.build import assert_same_chances, attacker, leader, matchup, model, target, weapon

HIT = 2 / 3  # Skill 3+,
WOUNDED = HIT / 2  # and Strength 4 against Toughness 4.


def mean(fight):
    damage = evaluate(fight).damage.mean
    assert explain(fight)[-1].steps[-1].value == pytest.approx(damage)
    return damage


def sure(points):
    """Exactly so many mortal wounds."""
    return weapon(attacks=points, mortal=1)


@pytest.mark.parametrize(
    ("attack", "defence", "expected"),
    [
        (["Attacks 3", "+1 Attacks", "Attacks 2"], [], 4 * WOUNDED),
        (["Attacks D6", "Attacks 3"], [], 3.5 * WOUNDED),
        (["Strength 7", "+1 Strength"], [], HIT * 5 / 6),
        (["Strength 2"], [], HIT / 6),
        (["Damage D3", "+1 Damage"], [], 3 * WOUNDED),
        (["Damage 0", "+1 Damage"], [], 0),
        (["Damage 5"], ["Damage taken is 1"], WOUNDED),
        (["Damage 5", "+1 Damage"], ["Damage taken is 1"], 2 * WOUNDED),
        (["AP -2", "-1 AP"], ["Save 3+"], WOUNDED / 2),
        (["AP 2"], ["Save 3+", "Save 5+", "+1 to save", "Ignore save modifiers"], WOUNDED / 3),
        ([], ["Save 4+", "Re-roll saves", "Re-roll saves of 1"], WOUNDED / 4),
        ([], ["+1 Toughness", "Toughness 2"], HIT * 2 / 3),
        ([], ["-9 Toughness"], HIT * 5 / 6),
        ([], ["Toughness 2 in melee"], WOUNDED),
        ([], ["Cover"], 1 / 4),
        (["Ignores Cover"], ["Cover"], WOUNDED),
        (["Ignores Ward"], ["Feel No Pain 2+"], WOUNDED),
        (["Lethal Hits", "Sustained Hits 2", "Critical hits on 2+"], ["No critical hits taken"], 5 / 12),
        (["Re-roll one hit or wound"], [], HIT * 3 / 4 + WOUNDED / 3),
        (["Re-roll one hit or wound", "Re-roll one hit"], [], 8 / 9 * 3 / 4),
    ],
)
def test_one_attack(attack, defence, expected):
    assert mean(matchup(weapon(*attack), target(model(), rules=defence))) == pytest.approx(expected)


@pytest.mark.parametrize(("game", "expected"), [("40k-11", 1 / 8), ("40k-10", 1 / 9), ("aos-4", 1 / 8)])
def test_cover_is_each_games_own(game, expected):
    assert mean(matchup(weapon(wound=4), target(model(save=4), rules=["Cover"]), game)) == pytest.approx(expected)


def test_overwatch_ignores_skill_and_only_a_six_is_critical():
    gun = weapon("Overwatch hits on 4+", "Critical hits on 4+", "Lethal Hits", skill=6)
    assert mean(matchup(attacker(gun, when=["overwatch"]))) == pytest.approx(1 / 6 + 2 / 6 / 2)


def test_a_crit_that_is_short_of_the_roll_misses_where_none_are_taken():
    blade = weapon("Crit (Mortal)", "Critical hits on 3+", skill=5, wound=4)
    assert mean(matchup(blade, target(model(), rules=["No critical hits taken"]), "aos-4")) == pytest.approx(1 / 6)


def test_weapons_share_their_units_one_reroll():
    unit = attacker(weapon(), weapon(), rules=["Re-roll one hit or wound"])
    first = HIT * 3 / 4 + WOUNDED / 3
    assert mean(matchup(unit, game="40k-10")) == pytest.approx(first + WOUNDED * first + (1 - WOUNDED) * WOUNDED)


def test_the_steps_count_where_the_one_reroll_goes():
    steps = {step.label: step.value for step in explain(matchup(weapon("Re-roll one hit or wound")))[0].steps}
    assert steps["Hits from one re-roll"] == pytest.approx(HIT / 3)
    assert steps["Wounds from one re-roll"] == pytest.approx(HIT / 4)


def test_saves_are_rerolled_for_the_model_whose_turn_it_is():
    """Each die ends on 1 or 2 with 1/9, and on 3 or 4 with 4/9. The second model needs both low, and saves on 5+."""
    unit = target(model("Re-roll saves", save=3, wounds=1), model(save=5, wounds=1))
    both = (1 / 9) ** 2 + 2 * (1 / 9) * (4 / 9)
    slain = evaluate(matchup(weapon("Torrent", attacks=2, wound=2), unit)).slain.chances
    assert slain[2] == pytest.approx((5 / 6) ** 2 * both)


def test_toughness_is_read_for_each_attacker_and_each_model():
    units = [attacker(weapon()), attacker(weapon(type="melee"), phase="melee")]
    assert mean(matchup(units, model("Toughness 2 at range"))) == pytest.approx(HIT * 5 / 6 + WOUNDED)
    assert mean(matchup(weapon(), target(model(wounds=2), leader("+4 Toughness", wounds=2)))) == pytest.approx(WOUNDED)


@pytest.mark.parametrize("game", ["40k-11", "aos-4"])
def test_wounds_change_for_each_model(game):
    unit = target(model(count=2, wounds=1), model("-5 Health", wounds=2), rules=["+1 Wounds", "+9 Wounds in melee"])
    assert_same_chances(evaluate(matchup(sure(9), unit, game)).damage.chances, [0] * 5 + [1])
    assert_same_chances(evaluate(matchup(sure(3), unit, game)).slain.chances, [0, 1])
    assert why_idle(matchup(sure(3), unit, game), parse_rule("+1 Wounds"), "target") is None
    assert (
        why_idle(matchup(sure(3), unit, game), parse_rule("+9 Wounds in melee"), "target") == "it holds only in melee"
    )


def test_wounds_for_one_phase_are_refused_in_both():
    units = [attacker(weapon()), attacker(weapon(type="melee"), phase="melee")]
    with pytest.raises(InputError, match="both shoot and fight"):
        evaluate(matchup(units, model("+1 Wounds in melee", wounds=2)))


@pytest.mark.parametrize("rule", ["Toughness 8", "+1 Toughness", "Save 3+", "Cover"])
def test_a_defence_that_works_is_not_called_idle(rule):
    assert why_idle(matchup(weapon()), parse_rule(rule), "target") is None


@pytest.mark.parametrize("rules", [(), ("+1 Damage",)])
def test_adding_to_a_damage_of_one_is_listed_as_assumed(rules):
    fight = matchup(weapon(*rules, damage=3), model("Damage taken is 1"))
    assert any("set to 1" in each.text for each in assumptions(fight)) == bool(rules)


def test_ap_is_set_alike_with_either_sign():
    assert parse_rule("AP-2").number == parse_rule("Rend 2").number == 2


def test_a_suggestion_is_a_rule_that_exists():
    with pytest.raises(InputError, match='Did you mean "Damage taken is 1"'):
        parse_rule("Damage taken is 2")


def test_setters_count_towards_the_limits():
    evaluate(matchup(weapon("Attacks 100", attacks=100, count=50), model(wounds=1)))
    with pytest.raises(InputError, match="5,000 attacks"):
        evaluate(matchup(weapon("Attacks 100", count=51)))
    with pytest.raises(InputError, match="10,000 wounds"):
        evaluate(matchup(weapon(), model("+100 Wounds", count=100, wounds=1)))


@pytest.mark.parametrize(
    ("test", "models", "lost", "holds"),
    [
        ("below starting strength", 10, 3, False),
        ("below starting strength", 10, 4, True),
        ("below starting strength", 1, 1, True),
        ("at full strength", 10, 3, True),
        ("at starting strength", 1, 1, False),
        ("below half strength", 10, 23, False),
        ("Below Half-strength", 10, 24, True),
        ("below half strength", 1, 2, False),
        ("below half strength", 1, 3, True),
        ("not below half strength", 10, 23, True),
        ("not below half strength", 10, 24, False),
        ("10+ models", 10, 3, True),
        ("10 or more models", 10, 4, False),
        ("2+ models", 1, 0, False),
        ("Vehicle, at starting strength", 1, 0, False),
        ("non-Vehicle, at starting strength at range", 1, 0, True),
    ],
)
def test_strength_counts_models_or_a_lone_models_wounds(test, models, lost, holds):
    rule = parse_rule(f"+1 to wound: {test}")
    fight = matchup(weapon(rule.text), target(model(count=models, wounds=4), wounds_lost=lost))
    assert mean(fight) == pytest.approx(HIT * HIT if holds else WOUNDED)
    assert (why_idle(fight, rule, "weapon") is None) == holds


@pytest.mark.parametrize("game", ["40k-11", "40k-10", "aos-4"])
def test_strength_is_read_when_each_unit_starts(game):
    rule = parse_rule("+1 to wound: below starting strength")
    coin, gun, victim = weapon(mortal=4), weapon(rule.text, wound=4), model(wounds=9)
    in_turn = matchup([attacker(coin), attacker(gun)], victim, game)
    assert mean(in_turn) == pytest.approx(1 / 2 + (HIT * HIT + WOUNDED) / 2)
    assert why_idle(in_turn, rule, "weapon", attacker=1) is None
    together = matchup(attacker(coin, gun), victim, game)
    assert mean(together) == pytest.approx(1 / 2 + WOUNDED)
    assert "not below starting strength" in why_idle(together, rule, "weapon", 1)
    assert any("strength is read" in each.text for each in assumptions(together))


@pytest.mark.parametrize(
    "text",
    ["below quarter strength", "within 12", 'within 12"', "charged", "on an objective", "half range", "stationary",
     "Vehicle/below half strength", "battle-shocked", "closest target", "fewer than 5 models", "non-charging"],
)  # fmt: skip
def test_other_conditions_are_not_taken_for_keywords(text):
    with pytest.raises(InputError, match=r"not a known condition.*below half strength"):
        parse_rule(f"+1 to wound: {text}")
