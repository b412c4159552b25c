"""What must hold of any matchup. Hypothesis is seeded, so every run tries the same ones."""

import json
from copy import deepcopy
from itertools import pairwise, zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import desktop_app as oddsmith
from desktop_app.files.matchups import matchup_from_json, matchup_to_json
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.damage.explain.steps import explain
from desktop_app.model.rules.games import GAMES
from tests.proof.random_matchups import plain_matchup, random_matchup

seeded = settings(max_examples=40, derandomize=True, deadline=None, database=None)
_RANDOM, _GAME = st.randoms(use_true_random=True, note_method_calls=False), st.sampled_from(list(GAMES))
any_matchup = st.builds(random_matchup, _RANDOM, _GAME)
simple_matchup = st.builds(plain_matchup, _RANDOM, _GAME)

_ROLLS = ["6+", "5+", "4+", "3+", "2+"]
# Each from the worst for the attacker to the best.
WEAPON_LADDERS = {
    "count": [1, 2, 3],
    "attacks": [1, "D3", "D6", "D6+1", 7],
    "skill": _ROLLS,
    "strength": [1, 3, 4, 5, 8, 20],
    "wound": _ROLLS,
    "ap": [0, 1, 2, 3, 6],
    "damage": [1, "D3", "D6", "D6+1", 7],
}
MODEL_LADDERS = {"toughness": [20, 8, 5, 4, 1], "save": [*_ROLLS[::-1], "-"], "invulnerable": [*_ROLLS[::-1], "-"]}


@seeded
@given(any_matchup)
def test_chances_are_never_negative_and_sum_to_1(matchup):
    result = oddsmith.evaluate(matchup)
    for each in (result, *result.hazardous):
        for chances in (each.damage, each.slain):
            assert min(chances) >= 0
            assert sum(chances) == pytest.approx(1, abs=1e-12)
    assert all(early <= late + 1e-12 for early, late in pairwise((0, *result.destroyed_after, 1)))


@seeded
@given(any_matchup)
def test_the_steps_end_on_the_mean(matchup):
    sections = explain(build_loadout(matchup_from_json(matchup)).matchup)
    mean = pytest.approx(oddsmith.evaluate(matchup).mean_damage, abs=1e-9)
    assert sections[-1].steps[-1].value == mean
    assert sum(section.steps[-1].value for section in sections if section.attacker is not None) == mean


@seeded
@given(any_matchup)
def test_a_matchup_survives_writing_and_reading(matchup):
    scenario = matchup_from_json(matchup)
    assert matchup_from_json(json.loads(json.dumps(matchup_to_json(scenario)))) == scenario


@seeded
@given(simple_matchup)
def test_an_entry_of_two_weapons_equals_two_entries_of_one(matchup):
    (weapon,) = matchup["attacker"]["weapons"]
    together = oddsmith.evaluate(matchup | {"attacker": {"weapons": [weapon | {"count": 2}]}})
    apart = oddsmith.evaluate(matchup | {"attacker": {"weapons": [weapon | {"count": 1}] * 2}})
    assert max(abs(one - other) for one, other in zip_longest(together.damage, apart.damage, fillvalue=0)) < 1e-12


@pytest.mark.parametrize("field", [*WEAPON_LADDERS, *MODEL_LADDERS])
@settings(seeded, max_examples=10)
@given(simple_matchup)
def test_a_better_characteristic_never_lowers_the_mean(field, matchup):
    matchup = deepcopy(matchup)
    weapon, model = matchup["attacker"]["weapons"][0], matchup["target"]["models"][0]
    weapon["ap"] = weapon.pop("rend", weapon.get("ap"))
    means = []
    for value in (WEAPON_LADDERS | MODEL_LADDERS)[field]:
        (weapon if field in WEAPON_LADDERS else model)[field] = value
        means.append(oddsmith.evaluate(matchup).mean_damage)
    assert all(worse <= better + 1e-12 for worse, better in pairwise(means))
