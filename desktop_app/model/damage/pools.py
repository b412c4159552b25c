"""Which of a unit's weapons attack, and which of them roll together."""

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from desktop_app.model.damage.matchup import Attacker, Weapon
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.games import Game
from desktop_app.model.rules.situation import Situation

LONG_RANGE = 12  # Inches.

_RANGES = frozenset({"half range", "long range"})
SINGLE_REROLLS = frozenset({v.REROLL_ONE_HIT, v.REROLL_ONE_WOUND, v.REROLL_ONE_DAMAGE})
_KEEP_TOGETHER = frozenset(
    {v.RAPID_FIRE, v.BLAST, v.CLEAVE, v.ATTACKS, v.REROLL_ATTACKS, v.HAZARDOUS}
    | {phrase for phrase in v.PHRASES if phrase.group == v.NO_EFFECT}
)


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


def pools_of(attacker: Attacker, game: Game) -> list[Pool]:
    """The pools in their order of attack."""
    entries = entries_of(attacker)
    if len(entries) == 1 or not game.pools_weapons:
        return [(entry,) for entry in entries]
    pools: dict[Hashable, list[Firing]] = {}
    for entry in entries:
        pools.setdefault(_likeness(entry, attacker), []).append(entry)
    return [tuple(pool) for pool in pools.values()]


def _conditions(weapon: Weapon, situation: Situation) -> frozenset[str]:
    if weapon.range is None or situation.distance is None:
        return situation.conditions
    holds = {"half range": situation.distance <= weapon.range / 2, "long range": situation.distance > LONG_RANGE}
    return situation.conditions - _RANGES | {condition for condition in holds if holds[condition]}


def _likeness(entry: Firing, attacker: Attacker) -> Hashable:
    """Equal for the entries of one pool."""
    weapon = entry.weapon
    phrases = {rule.phrase for rule in weapon.rules}
    if weapon.mortal or not phrases.isdisjoint(SINGLE_REROLLS):
        return entry.position
    phrases.update(rule.phrase for rule in attacker.rules)
    rules = Counter[Hashable]()
    for rule in weapon.rules:
        if rule.phrase not in _KEEP_TOGETHER:
            meaning = rule[1:]  # Not its spelling.
            rules[meaning] = rules[meaning] + 1 if rule.is_modifier else 1
    return (
        (weapon.skill, weapon.wound or weapon.strength, weapon.ap, weapon.damage, frozenset(rules.items())),
        # Like weapons of different ranges can differ in what they roll.
        v.MELTA in phrases and "half range" in entry.conditions,
        v.CONVERSION in phrases and "long range" in entry.conditions,
    )
