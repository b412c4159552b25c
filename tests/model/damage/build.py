"""Short ways to write strict matchups."""

import json
from pathlib import Path

import numpy as np

from desktop_app.files.matchups import matchup_from_json
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.damage.matchup import Attacker, Matchup, Model, Target, Weapon
from desktop_app.model.rules.phrases import parse_rules
from desktop_app.model.rules.situation import Choices, Situation
from desktop_app.model.rules.values import parse_attacks, parse_damage, parse_strength

CASES = json.loads((Path(__file__).parents[2] / "cases" / "matchups.json").read_text(encoding="utf-8"))


def from_json(value):
    return build_loadout(matchup_from_json(value)).matchup


def case(name):
    return from_json(next(each["matchup"] for each in CASES if each["matchup"]["name"] == name))


def weapon(*rules, attacks=1, strength=4, damage=1, **fields):
    rolls = {"strength": parse_strength(str(strength)), "damage": parse_damage(str(damage))}
    return Weapon(parse_attacks(str(attacks)), rules=parse_rules(rules), **{"skill": 3} | rolls | fields)


def model(*rules, keywords=(), **fields):
    return Model(rules=parse_rules(rules), keywords=frozenset(keywords), **{"toughness": 4} | fields)


def leader(*rules, **fields):
    return model(*rules, keywords=["Character"], **fields)


def attacker(*weapons, rules=(), when=(), phase="shooting", distance=None, **fields):
    return Attacker(weapons, parse_rules(rules), Situation(phase, frozenset(when), distance), **fields)


def target(*models, rules=(), keywords=(), **fields):
    return Target(models, parse_rules(rules), frozenset(keywords), **fields)


def matchup(attackers, defender=None, game="40k-11", **choices):
    """Takes a weapon, an attacker or a list of attackers; and a model or a target, by default one that never dies."""
    if isinstance(attackers, Weapon):
        attackers = attacker(attackers)
    if isinstance(attackers, Attacker):
        attackers = [attackers]
    if not isinstance(defender, Target):
        defender = target(defender or model())
    return Matchup(game, tuple(attackers), defender, Choices(**choices))


def assert_same_chances(actual, expected, tolerance=1e-12):
    """Either may end in zeros."""
    size = max(len(actual), len(expected))
    padded = [np.pad(np.array(chances, dtype=float), (0, size - len(chances))) for chances in (actual, expected)]
    np.testing.assert_allclose(*padded, rtol=0, atol=tolerance)
