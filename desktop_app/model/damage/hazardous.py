"""Hazardous tests, written as matchups in which a unit attacks itself."""

from collections import Counter

from desktop_app.model.damage import vocabulary as v
from desktop_app.model.damage.fight import Assault
from desktop_app.model.damage.phrases import parse_rules
from desktop_app.model.damage.pools import Entry
from desktop_app.model.damage.profiles import Attacker, Matchup, Model, Target, Weapon
from desktop_app.model.damage.situation import Choices, Situation
from desktop_app.model.damage.values import Roll

_LARGE = frozenset({"monster", "vehicle"})
_HEAVY_COST = Roll(3)


def hazardous_entries(assault: Assault) -> list[Entry]:
    """The weapons that take a test."""
    defender = assault.fight.defender
    sight = defender.sight(defender.start)
    entries = (entry for pool in assault.pools for entry in pool)
    return [entry for entry in entries if v.HAZARDOUS in assault.reader.setting(entry, sight).rules]


def backlashes(assault: Assault, entries: list[Entry]) -> list[Matchup]:
    """Independent matchups whose losses add up to the attacker's own."""
    attacker, game = assault.attacker, assault.fight.game
    models = tuple(model for model in attacker.models if model.count) or (Model(),)
    phase = attacker.situation.phase
    failing = 7 - game.hazard_faces

    def against(hurt: tuple[Model, ...], tests: int, **profile: object) -> Matchup:
        weapon = Weapon(Roll(tests), type="melee" if phase == "melee" else "ranged", **profile)  # type: ignore[arg-type]
        # Of the unit's defences only Feel No Pain helps: these are no attacks.
        rules = tuple(rule for rule in attacker.rules if rule.phrase in (v.FEEL_NO_PAIN, v.FEEL_NO_MORTAL_PAIN))
        choices = Choices(reduce_devastating_wounds=False)
        return Matchup(game.key, (Attacker((weapon,), situation=Situation(phase)),), Target(hurt, rules), choices)

    if not game.hazard_hits_bearer:
        large = all(not _LARGE.isdisjoint(model.keywords | attacker.keywords) for model in models)
        tests = sum(entry.weapon.count for entry in entries)
        return [against(models, tests, mortal=failing, damage=_HEAVY_COST if large else Roll(1))]
    by_bearer = Counter[int]()
    for _, weapon, _ in entries:
        known = weapon.bearer < len(attacker.models) and attacker.models[weapon.bearer].count
        by_bearer[weapon.bearer if known else -1] += weapon.count
    # Mortal wounds to one model, the rest wasted, are what a Devastating Wound deals.
    rules = parse_rules(("Torrent", "Devastating Wounds", f"Critical wounds on {failing}+"))
    return [
        against(
            (attacker.models[bearer],) if bearer >= 0 else models[:1],
            tests,
            wound=failing,
            damage=_HEAVY_COST,
            rules=rules,
        )
        for bearer, tests in by_bearer.items()
    ]
