"""Idle rules and conditions, and the assumptions behind a result."""

from dataclasses import replace

import pytest

import desktop_app as oddsmith
from desktop_app.model.damage.engine import evaluate
from desktop_app.model.damage.explain.idle import Holder
from desktop_app.model.damage.explain.review import assumptions, why_condition_idle, why_idle
from desktop_app.model.rules.phrases import parse_rule
from tests.model.damage.build import (
    CASES,
    assert_same_chances,
    attacker,
    case,
    from_json,
    leader,
    matchup,
    model,
    target,
    weapon,
)

SQUAD = target(model(count=4, save=3, wounds=1), keywords=["Infantry"])
LED = target(model(count=3, save=4, wounds=2), leader("-1 Damage taken", save=2, wounds=4))


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        (["Rapid Fire 1"], "it needs half range"),
        (["Anti-Monster/Vehicle 2+"], "the target has no Monster or Vehicle keyword"),
        (["Lethal Hits: non-Infantry"], "the target has the Infantry keyword"),
        (["Sustained Hits 2", "Sustained Hits 1"], "copies don't stack, and another is at least as good"),
        (["Torrent", "Lethal Hits"], "Torrent makes no roll to hit"),
        (["+1 to hit in melee"], "it holds only in melee"),
        (["+1 to hit", "+1 to hit: Infantry"], "the roll to hit is the same without it"),
        (["+1 Damage"], "each wound costs the target the same without it"),
        (["Anti-Infantry 4+"], "it adds no wound, and nothing more comes of a critical wound"),
        (["Blast"], "the target has fewer than five models"),
        (["Precision"], "the target has no character among other models"),
        (["Pistol"], "it has no effect on the dice"),
        (["Devastating Wounds", "Anti-Infantry 4+"], None),
        (["Hazardous"], None),
        (["Twin-linked"], None),
    ],
)
def test_the_last_rule_of_a_weapon(rules, reason):
    fight = matchup(weapon(*rules), SQUAD)
    assert why_idle(fight, parse_rule(rules[-1]), "weapon") == reason
    if len(rules) > 1:
        assert why_idle(fight, parse_rule(rules[0]), "weapon") is None


def test_of_equal_copies_one_is_left_working():
    rule = parse_rule("Lethal Hits")
    fight = matchup(attacker(weapon("Lethal Hits", "Lethal Hits"), rules=["Lethal Hits"]), SQUAD)
    assert why_idle(fight, rule, "weapon") is None
    assert "copies" in why_idle(fight, rule, "weapon", copy=1)
    assert "copies" in why_idle(fight, rule, "attacker")


def test_a_rule_that_cancels_another_is_at_work():
    fight = matchup(weapon("Ignores Cover"), target(model(), rules=["Stealth"]))
    assert why_idle(fight, parse_rule("Ignores Cover"), "weapon") is None
    assert why_idle(fight, parse_rule("Stealth"), "target") is not None


@pytest.mark.parametrize(
    ("text", "place", "game", "reason"),
    [
        ("Invulnerable 4+", "model", "40k-11", "another save is at least as good"),
        ("Invulnerable 2+", "model", "40k-11", None),
        ("Stealth", "attacker", "40k-11", "it counts only when this unit is the target"),
        ("Stealth", "model", "40k-11", "it belongs on a unit, not on a model"),
        ("Stealth", "target", "aos-4", "it does nothing in Age of Sigmar, 4th edition"),
        ("Decline Lethal Hits", "weapon", "40k-10", "it does nothing in Warhammer 40,000, 10th edition"),
    ],
)
def test_a_rule_that_is_not_there_is_tried(text, place, game, reason):
    assert why_idle(matchup(weapon(wound=4), SQUAD, game), parse_rule(text), place) == reason


def test_rules_of_an_unused_weapon():
    fight = matchup(attacker(weapon(), weapon("Twin-linked", range=12), distance=18), SQUAD)
    reason = why_idle(fight, parse_rule("Twin-linked"), "weapon", position=1)
    assert reason == "the weapon is not used: the target is out of its range"


@pytest.mark.parametrize("each", CASES, ids=lambda each: each["matchup"]["name"])
def test_taking_away_every_idle_rule_changes_nothing(each):
    fight = lean = from_json(each["matchup"])
    holders = [Holder("attacker"), Holder("target")]
    holders += [Holder("weapon", 0, at) for at in range(len(fight.attackers[0].weapons))]
    holders += [Holder("model", 0, at) for at in range(len(fight.target.models))]
    for holder in holders:
        rules = holder.rules(fight)
        working = [
            rule
            for at, rule in enumerate(rules)
            if not (reason := why_idle(fight, rule, holder.place, holder.position, copy=rules[:at].count(rule)))
            or "rolling together" in reason
        ]
        lean = holder.given(lean, tuple(working))
    assert_same_chances(evaluate(lean).damage.chances, each["expected"]["damage"], 1e-9)


def test_conditions():
    fight = matchup(attacker(weapon("Melta 2", range=12), when=["cover"]))
    assert why_condition_idle(fight, "cover") is None
    assert why_condition_idle(fight, "half range") is None
    assert why_condition_idle(fight, "stationary") == "it changes no roll here"
    assert why_condition_idle(fight, "target charged") == "it does nothing in Warhammer 40,000, 11th edition"
    measured = matchup(attacker(weapon("Melta 2", range=12), distance=3))
    assert why_condition_idle(measured, "half range") == "the distance decides it"


def test_a_plain_matchup_assumes_nothing():
    assert assumptions(case("bench-small")) == ()


@pytest.mark.parametrize(
    ("field", "rules"),
    [
        ("fish_for_critical_hits", ["Re-roll hits"]),
        ("fish_for_critical_wounds", ["Twin-linked"]),
        ("decline_lethal_hits", ["Lethal Hits"]),
        ("reduce_devastating_wounds", ["Devastating Wounds"]),
        ("precise_devastating_wounds", ["Devastating Wounds", "Precision"]),
    ],
)
def test_each_offered_choice_changes_the_odds(field, rules):
    fight = matchup(weapon(*rules, attacks=6, damage=2), LED)
    offered = next(each for each in assumptions(fight) if each.field == field)
    default, other = offered.options
    assert default.value == getattr(fight.choices, field)
    changed = replace(fight, choices=replace(fight.choices, **{field: other.value}))
    assert evaluate(changed).slain.mean != pytest.approx(evaluate(fight).slain.mean)
    assert next(each for each in assumptions(changed) if each.field == field).text != offered.text


def test_lethal_hits_cannot_be_declined_in_10th_edition():
    assert assumptions(matchup(weapon("Lethal Hits"), game="40k-10")) == ()


def test_orders_are_named_only_where_they_matter():
    def texts(defender):
        return [each.text for each in assumptions(matchup(attacker(weapon(damage=2), weapon()), defender))]

    assert texts(SQUAD) == texts(model(wounds=12)) == []
    assert texts(LED) == ["Weapons attack in the order listed."]
    assert "Models take damage in the order listed." in texts(target(model(wounds=1), model(save=2, wounds=1)))


def test_what_a_game_has_no_place_for():
    fight = {
        "game": "aos-4",
        "situation": ["overwatch", "cover"],
        "attacker": {"weapons": [{"attacks": 1, "skill": 3, "wound": 4}]},
        "target": {"models": [{"invulnerable": 4}], "rules": ["Stealth"]},
    }
    assert [note.partition(" is not applied")[0] for note in oddsmith.evaluate(fight).notes] == [
        'The situation "overwatch"',
        "The target: Stealth",
        "The target: the invulnerable save",
    ]
    mixed = next(each["matchup"] for each in CASES if each["matchup"]["name"] == "bench-mixed (40k-11)")
    assert oddsmith.evaluate(mixed).notes == ()
