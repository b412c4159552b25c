"""Refuses a matchup that is malformed or too large, before any work is done on it."""

from desktop_app.model.damage import limits
from desktop_app.model.damage import vocabulary as v
from desktop_app.model.damage.games import GAMES
from desktop_app.model.damage.phrases import Rule, misfit
from desktop_app.model.damage.pools import entries_of
from desktop_app.model.damage.profiles import Attacker, Matchup, Weapon
from desktop_app.model.damage.vocabulary import Place
from desktop_app.model.errors import InputError
from desktop_app.model.text import did_you_mean, quote


def check(matchup: Matchup) -> None:
    if matchup.game not in GAMES:
        raise InputError(f"{quote(matchup.game)} is not a known game.{did_you_mean(matchup.game, GAMES)}")
    target = matchup.target
    models = wounds = 0
    for model in target.models:
        _check_rules(model.rules, matchup.game, "model")
        models += model.count
        wounds += model.count * (model.wounds or 0)
    _check_rules(target.rules, matchup.game, "target")
    if not models:
        raise InputError("The target needs at least one model.")
    _check_size(models, limits.MOST_MODELS, "models in a target")
    _check_size(wounds, limits.MOST_WOUNDS, "wounds in a target")
    _check_size(target.wounds_lost, limits.MOST_WOUNDS, "wounds already lost")
    _check_size(len(matchup.attackers), limits.MOST_ATTACKERS, "units attacking in turn")
    for attacker in matchup.attackers:
        _check_size(len(attacker.weapons), limits.MOST_WEAPONS, "weapon entries in a unit")
        _check_rules(attacker.rules, matchup.game, "attacker")
        attacks = 0
        for weapon in attacker.weapons:
            _check_rules(weapon.rules, matchup.game, "weapon")
            attacks += _most_attacks(weapon, attacker, models)
        if attacks > limits.MOST_ATTACKS:  # Rare, so only now leave out the weapons that don't attack.
            attacks = sum(_most_attacks(entry.weapon, attacker, models) for entry in entries_of(attacker))
            _check_size(attacks, limits.MOST_ATTACKS, "attacks by one unit, at the highest rolls")


def most_damage(matchup: Matchup) -> int:
    """No luck deals more than this, though the best may deal less."""
    models = sum(model.count for model in matchup.target.models)
    total = 0
    for attacker in matchup.attackers:
        for _, weapon, _ in entries_of(attacker):
            rules = weapon.rules + attacker.rules
            hits = 1 + _most(rules, v.SUSTAINED_HITS, v.CRIT_TWO_HITS)
            damage = weapon.damage.highest + _most(rules, v.DAMAGE, v.MELTA, v.CHARGE_DAMAGE, v.CRITICAL_MORTALS)
            total += _most_attacks(weapon, attacker, models) * hits * damage
    return total


def _most_attacks(weapon: Weapon, attacker: Attacker, models: int) -> int:
    rules = weapon.rules + attacker.rules
    added = _most(rules, v.ATTACKS, v.RAPID_FIRE) + models // 5 * _most(rules, v.BLAST, v.CLEAVE) if rules else 0
    return weapon.count * (weapon.attacks.highest + added)


def _most(rules: tuple[Rule, ...], *phrases: v.Phrase) -> int:
    """What the rules with these phrases add, if every one of them holds and rolls its highest."""
    return sum([rule.roll.highest if rule.roll else max(rule.number, 0) for rule in rules if rule.phrase in phrases])


def _check_rules(rules: tuple[Rule, ...], game: str, place: Place) -> None:
    for rule in rules:
        if reason := misfit(rule, game, place):
            raise InputError(f"{quote(rule.text)} can't be used here: {reason}.")


def _check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise InputError(f"The limit is {limit:,} {what}; this has {size:,}.")
