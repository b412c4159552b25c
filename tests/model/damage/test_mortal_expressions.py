"""A `mortal` entry whose Damage is an expression of the dice lab."""

import subprocess
import sys

import pytest

from desktop_app.model.basics.errors import InputError
from desktop_app.model.damage.engine import evaluate
from desktop_app.model.damage.explain.steps import explain
from tests.model.damage.build import assert_same_chances, from_json


def blast(damage, *models, attacks=1):
    weapon = {"attacks": attacks, "mortal": "1+", "damage": damage}
    return from_json({"game": "40k-11", "attacker": {"weapons": [weapon]}, "target": {"models": list(models) or [{}]}})


@pytest.mark.parametrize(
    ("damage", "chances"),
    [
        ("(d6>=4)*d3", [1 / 2, 1 / 6, 1 / 6, 1 / 6]),
        ("3*(d6>=3)+1", [0, 1 / 3, 0, 0, 2 / 3]),
        ("2d2kh1", [0, 1 / 4, 3 / 4]),
        ("d6>6", [1]),
    ],
)
def test_its_odds_are_the_expressions(damage, chances):
    assert_same_chances(evaluate(blast(damage)).damage.chances, chances)


def test_it_is_rolled_for_each_die_and_carries_over_unlike_models():
    models = {"wounds": 1}, {"wounds": 1, "rules": ["Feel No Pain 4+"]}
    fight = blast("2*(d6>=4)", *models, attacks=2)
    assert_same_chances(evaluate(fight).slain.chances, [1 / 4, 1 / 4 + 1 / 32, 1 / 4 + 7 / 32])
    damage = next(step for step in explain(fight)[0].steps if step.label == "Damage")
    assert damage.value == pytest.approx(2)
    assert "2*(d6>=4)" in damage.why


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ("d6-d6", "at least 0"),
        ("d6/2", "fraction"),
        ("d100*d100", "limit is 1,000"),
        ("+".join(["1000d100%7"] * 4), "limit of work"),
        ("d6+" * 70 + "1", "200 characters"),
    ],
)
def test_what_cannot_be_mortal_wounds_is_refused(damage, reason):
    with pytest.raises(InputError, match=reason):
        blast(damage)


def test_an_attack_keeps_to_plain_rolls():
    weapon = {"attacks": 1, "skill": "3+", "wound": "3+", "damage": "(d6>=4)*d3"}
    with pytest.raises(InputError, match="not a number or dice"):
        from_json({"game": "40k-11", "attacker": {"weapons": [weapon]}, "target": {"models": [{}]}})


def test_a_plain_roll_does_not_load_the_dice_engine():
    script = (
        "import sys; from desktop_app.model.rules.mortal_damage import parse_mortal_damage as parse\n"
        "for text in 'D3', 'd3*2': parse(text); print('desktop_app.model.dice.evaluation' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False", "True"]
