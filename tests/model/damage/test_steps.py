"""The working: its wording, its arithmetic, and its figures for unlike models."""

import re
from fractions import Fraction
from math import prod

import pytest

from desktop_app.model.damage.engine import evaluate
from desktop_app.model.damage.explain import ledger
from desktop_app.model.damage.explain.steps import explain
from tests.model.damage.build import CASES, attacker, case, from_json, leader, matchup, model, target, weapon


def lines(section):
    return {step.label: step for step in section.steps}


def worked_out(formula):
    """The value of a formula as it is printed."""
    while inner := re.search(r"\(([^()]*)\)", formula):
        formula = formula.replace(inner[0], str(worked_out(inner[1])))
    total = Fraction(0)
    for term in formula.replace(",", "").replace(" − ", " + -").split(" + "):
        dividend, _, divisor = term.partition(" ÷ ")
        total += prod(map(Fraction, dividend.split(" × "))) / (Fraction(divisor or 1) or 1)
    return total


def test_the_quick_calculators_example():
    (section,) = explain(case("worked example: 70/27"))
    assert [(step.label, step.roll, step.formula, step.shown) for step in section.steps] == [
        ("Attacks", "", "10", "10.00"),
        ("Chance to hit", "3+", "4/6 + 1/6 × 4/6", "0.7778"),
        ("Hits", "", "10 × 0.7778", "7.78"),
        ("Chance to wound", "4+", "3/6", "0.5000"),
        ("Wounds", "", "7.78 × 0.5000", "3.89"),
        ("Chance to save", "5+", "2/6", "0.3333"),
        ("Unsaved wounds", "", "3.89 × (1 − 0.3333)", "2.59"),
        ("Damage", "", "2.59 × 1", "2.59"),
    ]
    assert section.steps[-1].value == pytest.approx(70 / 27)


@pytest.mark.parametrize("each", CASES, ids=lambda each: each["matchup"]["name"])
def test_formulas_give_their_values_and_end_on_the_mean(each):
    sections = explain(from_json(each["matchup"]))
    assert sections[-1].steps[-1].value == pytest.approx(each["expected"]["mean_damage"], abs=1e-9)
    pools = [section.steps[-1].value for section in sections if section.attacker is not None]
    assert sum(pools) == pytest.approx(each["expected"]["mean_damage"], abs=1e-9)
    for step in (step for section in sections for step in section.steps if step.formula):
        assert float(worked_out(step.formula)) == pytest.approx(step.value, rel=0.03, abs=0.03), step


@pytest.mark.parametrize("each", CASES[::3], ids=lambda each: each["matchup"]["name"])
def test_following_each_wound_agrees_with_the_plain_products(each, monkeypatch):
    fight = from_json(each["matchup"])
    plain = [step.value for section in explain(fight) for step in section.steps]
    monkeypatch.setattr(ledger, "is_even", lambda volley: False)
    assert [step.value for section in explain(fight) for step in section.steps] == pytest.approx(plain, abs=1e-9)


def test_rolls_say_why():
    gun = weapon("Heavy", "Melta 2", strength=8, ap=3, damage="D6")
    tank = model("Feel No Pain 5+", toughness=5, save=2, invulnerable=4, wounds=3)
    steps = lines(explain(matchup(attacker(gun, when=["cover", "stationary", "half range"]), tank))[0])
    assert steps["Chance to hit"].why == "Skill 3+, -1 Skill from cover, +1 to hit from Heavy"
    assert steps["Chance to wound"].why == "S8 against T5: 3+"
    assert (steps["Chance to save"].roll, steps["Chance to save"].why) == ("4+", "Save 2+, AP -3, so invulnerable 4+")
    assert steps["Damage"].why == "Damage D6, Melta 2"
    assert steps["Ignored by Feel No Pain"].value == pytest.approx(steps["Damage"].value / 3)
    left = steps["Damage"].value - steps["Ignored by Feel No Pain"].value - steps["Overkill"].value
    assert steps["Wounds lost"].value == pytest.approx(left)


@pytest.mark.parametrize("game", ["40k-11", "40k-10"])
def test_unsaved_wounds_follow_the_order_of_the_saves(game):
    """Every failed save slays one model here, so the two means are the same."""
    unit = target(model(save=3, wounds=1), model(count=2, save=5, wounds=1))
    fight = matchup(weapon("Torrent", attacks=3, wound=2), unit, game)
    assert lines(explain(fight)[0])["Unsaved wounds"].value == pytest.approx(evaluate(fight).slain.mean)


@pytest.mark.parametrize("game", ["40k-11", "40k-10"])
def test_nothing_goes_missing_among_unlike_models(game):
    """With Damage 1 and a leader who never dies there is no overkill, so the audit must meet the distribution."""
    unit = target(
        model("Re-roll saves of 1", save=3, wounds=1),
        model("Feel No Pain 4+", count=2, save=5, wounds=2),
        leader("Feel No Pain 3+ against mortal wounds", save=2),
        rules=["First failed save deals no damage"],
    )
    guns = attacker(
        weapon("Devastating Wounds", "D3 mortal wounds on critical wound", "Lethal Hits", attacks=5),
        weapon("+2 AP on critical wound", "Precision", attacks="D6"),
        weapon("1 mortal wound on critical wound", "Re-roll one wound", attacks=3),
        rules=["Re-roll one hit"],
    )
    books, mean = ledger.accounts(matchup([guns, guns], unit, game))
    accounts = [account for book in books for account in book]
    for account in accounts:
        assert account.toll.damage + account.toll.mortals - account.toll.ignored == pytest.approx(account.lost)
    assert sum(account.lost for account in accounts) == pytest.approx(mean)


def test_a_changing_toughness_shows_both_rolls():
    unit = target(model(toughness=3, wounds=1), leader(toughness=6, wounds=4))
    second = explain(matchup(attacker(weapon(), weapon(strength=5)), unit))[1]
    step = lines(second)["Chance to wound"]
    assert step.roll == "3+ or 5+"
    assert step.value == pytest.approx(5 / 9 * 4 / 6 + 4 / 9 * 2 / 6)


def test_sections_name_their_attackers_and_weapons():
    first = attacker(weapon(name="Bow"), weapon(name="Sling"), weapon(attacks=6, mortal=4, name="Bomb"), name="Scouts")
    sections = explain(matchup([first, attacker(weapon(type="melee"), phase="melee")]))
    assert [(section.title, section.attacker, section.weapons) for section in sections] == [
        ("Scouts: Bow and Sling", 0, (0, 1)),
        ("Scouts: Bomb", 0, (2,)),
        ("Attacker 2: Weapon 1", 1, (0,)),
        ("Total", None, ()),
    ]
    assert sections[1].steps[-1].value == pytest.approx(3)


def test_no_weapon_of_the_phase():
    (section,) = explain(matchup(weapon(type="melee")))
    assert (section.steps[0].value, section.steps[0].why) == (0, "No weapon attacks in this situation")
