"""The engine against dice that are really rolled. Every seed is fixed, so a run always gives the same verdict."""

import json
from dataclasses import fields
from pathlib import Path
from random import Random

import numpy as np
import pytest

import desktop_app as oddsmith
from desktop_app.model.damage.pools import pools_of
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.phrase import PHRASES
from desktop_app.model.rules.phrases import parse_rule
from desktop_app.model.rules.situation import Choices
from desktop_app.model.rules.vocabulary import NO_EFFECT, REROLL_PLAIN_WOUNDS
from tests.model.damage.build import from_json
from tests.proof import simulated_pool
from tests.proof.agreement import MOST_SURPRISE, disagreement, surprise
from tests.proof.random_matchups import FEATURES, needs_of, plain_matchup, random_matchup, with_feature
from tests.proof.simulator import Attack, simulate

EVERY_FEATURE = [(game, feature) for game, kinds in FEATURES.items() for kind in kinds.values() for feature in kind]
# Rolls enough for the wrong rule to be expected at this surprise, far beyond the threshold.
AIMED_SURPRISE = 60


def distance(right, wrong):
    """About the surprise that each game adds, if results follow `right` and are held against `wrong`."""
    if right.hazardous != wrong.hazardous:
        return 0.1
    size = max(len(right.damage), len(wrong.damage))
    first, second = (np.cumsum(np.pad(each.damage, (0, size - len(each.damage)))) for each in (right, wrong))
    return ((first - second) ** 2 / (2 * np.maximum(first * (1 - first), second * (1 - second)) + 0.01)).max()


def telling_matchup(game, feature):
    """A matchup in which the feature matters much, the odds without it, and how far off those are."""
    random = Random(f"{game} {feature}")
    best = None, None, 0
    for tries in range(400):
        without = plain_matchup(random, game)
        for needed in needs_of(game, feature):
            without = with_feature(without, needed, random)
        matchup, wrong = with_feature(without, feature, random), oddsmith.evaluate(without)
        best = max(best, (matchup, wrong, distance(oddsmith.evaluate(matchup), wrong)), key=lambda each: each[2])
        if best[2] * (tries + 1) > 0.6:
            break
    return best


@pytest.mark.parametrize(("game", "feature"), EVERY_FEATURE)
def test_dice_agree_with_each_feature_and_not_with_its_absence(game, feature):
    matchup, wrong, off_by = telling_matchup(game, feature)
    assert off_by > 0.002, "the engine's odds hardly depend on it"
    rolled = simulate(matchup, max(200, int(AIMED_SURPRISE / off_by)), seed=feature)
    assert disagreement(oddsmith.evaluate(matchup), rolled) < MOST_SURPRISE, json.dumps(matchup)
    assert disagreement(wrong, rolled) > MOST_SURPRISE, json.dumps(matchup)


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("game", GAMES)
def test_dice_agree_with_random_matchups(game, seed):
    matchup = random_matchup(Random(f"{game} {seed}"), game)
    assert disagreement(oddsmith.evaluate(matchup), simulate(matchup, 500, seed)) < MOST_SURPRISE, json.dumps(matchup)


def test_the_same_weapons_roll_together():
    """Pools change the odds too little for dice to tell, so they are compared directly."""
    shared = parted = 0
    for seed in range(600):
        random = Random(seed)
        matchup = with_feature(plain_matchup(random, "40k-11"), "twin weapon", random)
        for feature in random.sample(["leader", "Stealth", "distance", *FEATURES["40k-11"]["situation"]], 4):
            matchup = with_feature(matchup, feature, random)
        for feature in random.sample(sorted(FEATURES["40k-11"]["attack"]), 2):
            matchup = with_feature(matchup, feature, random, anywhere=True)
        strict = from_json(matchup)
        sizes = [len(pool) for pool in pools_of(strict.attackers[0], GAMES["40k-11"], strict.target)]
        assert sizes == [len(pool) for pool in Attack(matchup, matchup["attacker"], random).pools], json.dumps(matchup)
        shared, parted = shared + (sizes == [2]), parted + (sizes == [1, 1])
    assert min(shared, parted) > 100


@pytest.mark.parametrize("game", GAMES)
def test_the_features_cover_the_game(game):
    kinds = FEATURES[game]
    tried = {parse_rule(text).phrase for kind in ("attack", "unit defence", "defence") for text in kinds[kind]}
    offered = {phrase for phrase in PHRASES if GAMES[game].has(phrase) and phrase.group != NO_EFFECT}
    # With no critical wounds in the game, there is nothing to fish for.
    assert offered - tried <= ({REROLL_PLAIN_WOUNDS} if game == "aos-4" else set())
    assert set(kinds["situation"]) == {condition.key for condition in GAMES[game].conditions}


def test_the_features_cover_the_choices():
    assert set(FEATURES["40k-11"]["choice"]) == {field.name for field in fields(Choices)}


def test_saves_resolved_in_the_wrong_order_are_caught(monkeypatch):
    matchup = {
        "game": "40k-11",
        "attacker": {"weapons": [{"attacks": 6, "skill": "N/A", "wound": "2+", "rules": ["Torrent"]}]},
        "target": {"models": [{"save": "2+", "wounds": 1}, {"count": 4, "save": "5+", "wounds": 1}]},
    }
    exact = oddsmith.evaluate(matchup)
    assert disagreement(exact, simulate(matchup, 1000, seed=1)) < MOST_SURPRISE
    monkeypatch.setattr(simulated_pool, "sorted", list, raising=False)
    assert disagreement(exact, simulate(matchup, 1000, seed=1)) > MOST_SURPRISE


def test_the_simulator_agrees_with_the_reference_cases():
    cases = json.loads((Path(__file__).parents[1] / "cases" / "matchups.json").read_text(encoding="utf-8"))
    for case in cases[::20]:
        rolled = [result.damage for result in simulate(case["matchup"], 300, seed=1)]
        assert surprise(case["expected"]["damage"], rolled) < MOST_SURPRISE, case["matchup"]["name"]


def test_surprise_is_the_known_bound_for_a_coin():
    assert surprise([0.5, 0.5], [0] * 50 + [1] * 50) == pytest.approx(0, abs=1e-9)
    assert surprise([0.5, 0.5], [1] * 30) == pytest.approx(30 * np.log(2))
    assert surprise([0.5, 0.5], [0, 1, 2]) == np.inf
