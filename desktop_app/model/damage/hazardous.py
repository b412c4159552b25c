"""Hazardous tests, written as matchups in which a unit attacks itself."""

from collections import Counter
from dataclasses import replace

from desktop_app.model.damage.core.volley import NEVER
from desktop_app.model.damage.fight import Assault
from desktop_app.model.damage.matchup import Attacker, Matchup, Model, Target, Weapon
from desktop_app.model.damage.pools import Firing
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.phrases import parse_rules
from desktop_app.model.rules.situation import Choices, Situation
from desktop_app.model.rules.values import ONE, Roll

_LARGE = frozenset({"monster", "vehicle"})
_HEAVY_COST = Roll(3)
_HELPING = (v.FEEL_NO_PAIN, v.FEEL_NO_MORTAL_PAIN, v.WOUNDS)  # Of a unit's defences, since these are no attacks.


def hazardous_entries(assault: Assault) -> list[Firing]:
    """The weapons that take a test."""
    defender = assault.fight.defender
    sight = defender.sight(defender.start)
    entries = (entry for pool in assault.pools for entry in pool)
    return [entry for entry in entries if v.HAZARDOUS in assault.maker.setting(entry, sight).rules]


def backlashes(assault: Assault, entries: list[Firing]) -> list[Matchup]:
    """Independent matchups whose losses add up to the attacker's own."""
    attacker, game = assault.attacker, assault.fight.game
    models = tuple(model for model in attacker.models if model.count) or (Model(),)
    failing = NEVER - game.hazard_faces
    defences = tuple(rule for rule in attacker.rules if rule.phrase.acts_as in _HELPING)

    def against(hurt: tuple[Model, ...], tests: Weapon) -> Matchup:
        phase = attacker.situation.phase
        unit = Attacker((replace(tests, type=entries[0].weapon.type),), situation=Situation(phase))
        return Matchup(game.key, (unit,), Target(hurt, defences), Choices(reduce_devastating_wounds=False))

    if not game.hazard_hits_bearer:
        large = all(not _LARGE.isdisjoint(model.keywords | attacker.keywords) for model in models)
        tests = sum(entry.weapon.count for entry in entries)
        return [against(models, Weapon(Roll(tests), mortal=failing, damage=_HEAVY_COST if large else ONE))]
    by_bearer = Counter[int]()
    for _, weapon, _ in entries:
        known = weapon.bearer < len(attacker.models) and attacker.models[weapon.bearer].count
        by_bearer[weapon.bearer if known else -1] += weapon.count
    # Mortal wounds to one model, the rest wasted, are what a Devastating Wound deals.
    rules = parse_rules(("Torrent", "Devastating Wounds", f"Critical wounds on {failing}+"))
    return [
        against(
            (attacker.models[bearer],) if bearer >= 0 else models[:1],
            Weapon(Roll(tests), wound=failing, damage=_HEAVY_COST, rules=rules),
        )
        for bearer, tests in by_bearer.items()
    ]
