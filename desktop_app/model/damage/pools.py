"""Which of a unit's weapons attack, and which of them roll together."""

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from desktop_app.model.damage.defender import CHARACTER
from desktop_app.model.damage.matchup import Attacker, Target, Weapon
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.games import Game
from desktop_app.model.rules.games.game import Setting
from desktop_app.model.rules.rule import StrengthTest, strength_tests
from desktop_app.model.rules.situation import RANGES, Choices, Situation

LONG_RANGE = 12  # Inches.

SINGLE_REROLLS = frozenset({v.REROLL_ONE_HIT, v.REROLL_ONE_WOUND, v.REROLL_ONE_DAMAGE, v.REROLL_ONE_HIT_OR_WOUND})
_NO_TESTS = frozenset[StrengthTest]()


class Firing(NamedTuple):
    """A weapon that attacks."""

    position: int  # In `Attacker.weapons`.
    weapon: Weapon
    conditions: frozenset[str]  # The situation's, with those that its range decides.


Pool = tuple[Firing, ...]


def why_unused(weapon: Weapon, situation: Situation) -> str | None:
    """Why the weapon makes no attack in this situation, or None if it does."""
    if (weapon.type == "melee") != (situation.phase == "melee"):
        return f"it is a {weapon.type} weapon"
    if weapon.range is not None and situation.distance is not None and situation.distance > weapon.range:
        return "the target is out of its range"
    return None if weapon.count else "its count is 0"


def entries_of(attacker: Attacker) -> list[Firing]:
    situation = attacker.situation
    return [
        Firing(position, weapon, _conditions(weapon, situation))
        for position, weapon in enumerate(attacker.weapons)
        if why_unused(weapon, situation) is None
    ]


def strength_tests_of(attacker: Attacker) -> frozenset[StrengthTest]:
    tests = strength_tests(attacker.rules) if attacker.rules else _NO_TESTS
    for weapon in attacker.weapons:
        for rule in weapon.rules:
            if rule.tests:
                tests |= strength_tests((rule,))
    return tests


def pools_of(attacker: Attacker, game: Game, target: Target) -> list[Pool]:
    """The pools in their order of attack."""
    entries = entries_of(attacker)
    if len(entries) == 1:
        return [(entries[0],)]
    if not game.pools_weapons:
        return [(entry,) for entry in entries]
    pools: dict[Hashable, list[Firing]] = {}
    profiles = [_profile(entry.weapon) for entry in entries]
    for entry, profile in zip(entries, profiles, strict=True):
        rules = _applicable(entry, attacker, game, target) if profiles.count(profile) > 1 else None
        pools.setdefault(entry.position if rules is None else (profile, rules), []).append(entry)
    return [tuple(pool) for pool in pools.values()]


def pools_vary(attacker: Attacker, game: Game) -> bool:
    """Whether its pools may depend on the target."""
    profiles = [_profile(weapon) for weapon in attacker.weapons]
    return game.pools_weapons and any(
        rule.tests or rule.phrase.acts_as in (v.PRECISION, v.IGNORES_COVER)
        for weapon, profile in zip(attacker.weapons, profiles, strict=True)
        if profiles.count(profile) > 1
        for rule in weapon.rules + attacker.rules
    )


def _profile(weapon: Weapon) -> Hashable:
    return weapon.skill, weapon.wound or weapon.strength, weapon.ap, weapon.damage


def _conditions(weapon: Weapon, situation: Situation) -> frozenset[str]:
    if weapon.range is None or situation.distance is None:
        return situation.conditions
    holds = {"half range": situation.distance <= weapon.range / 2, "long range": situation.distance > LONG_RANGE}
    return situation.conditions - RANGES | {condition for condition in holds if holds[condition]}


def _applicable(entry: Firing, attacker: Attacker, game: Game, target: Target) -> frozenset[Hashable] | None:
    """The rules that a like weapon must share to roll with this one; None if it rolls alone."""
    weapon, phase, conditions = entry.weapon, attacker.situation.phase, entry.conditions
    if weapon.mortal:
        return None
    kinds = [target.keywords | model.keywords for model in target.models if model.count]
    found = Counter[Hashable]()
    for position, rule in enumerate(weapon.rules + attacker.rules):
        phrase = rule.phrase
        # For each test, the answers that it can give, whichever models are alive.
        answers = {
            test[:2]: {True, False} if isinstance(test, StrengthTest) else {test.passes(each) for each in kinds}
            for test in rule.tests
        }
        holds = rule.phase in (None, phase) and phrase.needs <= conditions and {False} not in answers.values()
        if not (holds and phrase.is_attack and game.has(phrase)) or phrase.mechanic.pooling == "joins":
            continue
        if phrase.mechanic.pooling == "alone" and position < len(weapon.rules):
            return None
        if phrase.acts_as is v.PRECISION and not any(CHARACTER in model.keywords for model in target.models):
            continue
        if phrase.acts_as is v.IGNORES_COVER:
            sides = (weapon.rules + attacker.rules, target.rules)
            rules, defence = (game.in_force(each, phase, target.keywords.union(*kinds), conditions) for each in sides)
            if not game.has_cover(Setting(rules, defence, conditions, weapon.type == "ranged", Choices())):
                continue
        # Keywords in a name are just a condition: Anti is `Critical wounds`.
        name = phrase.acts_as if "KEYWORD" in phrase.spelling else phrase
        meaning = name, rule.number, rule.roll, frozenset(test for test in answers if False in answers[test])
        found[meaning] = found[meaning] + 1 if rule.is_modifier else 1
    return frozenset(found.items())
