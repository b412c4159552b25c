"""Refuses a matchup that is malformed or too large, before any work is done on it."""

from typing import NamedTuple

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import did_you_mean, quote
from desktop_app.model.damage.matchup import Matchup, Target, Weapon
from desktop_app.model.damage.pools import why_unused
from desktop_app.model.rules import limits
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.games import GAMES, Game
from desktop_app.model.rules.phrase import Phrase, Place
from desktop_app.model.rules.phrases import misfit
from desktop_app.model.rules.rule import Rule


class Extent(NamedTuple):
    """The size of a matchup, if every rule holds and every die rolls its highest."""

    entries: int
    hits: int
    damage: int
    phrases: set[Phrase]  # What the rules of any attacker or weapon act as.

    def with_more(self, other: "Extent") -> "Extent":
        entries, hits, damage, phrases = other
        return Extent(self.entries + entries, self.hits + hits, self.damage + damage, self.phrases | phrases)


def checked_extent(matchup: Matchup) -> Extent:
    game = GAMES.get(matchup.game)
    if game is None:
        raise InputError(f"{quote(matchup.game)} is not a known game.{did_you_mean(matchup.game, GAMES)}")
    models = _checked_models(matchup.target, game)
    if len(matchup.attackers) > limits.MOST_ATTACKERS:
        raise _too_many(len(matchup.attackers), limits.MOST_ATTACKERS, "units attacking in turn")
    entries = hits = damage = 0
    phrases = set()
    for attacker in matchup.attackers:
        if len(attacker.weapons) > limits.MOST_WEAPONS:
            raise _too_many(len(attacker.weapons), limits.MOST_WEAPONS, "weapon entries in a unit")
        if attacker.rules:
            _check_rules(attacker.rules, game, "attacker")
        attacks = 0
        for weapon in attacker.weapons:
            _check_rules(weapon.rules, game, "weapon")
            rules = weapon.rules + attacker.rules
            for rule in rules:
                phrases.add(rule.phrase.acts_as)
            if why_unused(weapon, attacker.situation) is None:
                its_attacks, its_hits, its_damage = _most(weapon, rules, models)
                entries, attacks = entries + 1, attacks + its_attacks
                hits, damage = hits + its_hits, damage + its_damage
        if attacks > limits.MOST_ATTACKS:
            raise _too_many(attacks, limits.MOST_ATTACKS, "attacks by one unit, at the highest rolls")
    return Extent(entries, hits, damage, phrases)


def _checked_models(target: Target, game: Game) -> int:
    if len(target.models) > limits.MOST_KINDS:
        raise _too_many(len(target.models), limits.MOST_KINDS, "kinds of model in a target")
    if target.rules:
        _check_rules(target.rules, game, "target")
    models = wounds = 0
    for model in target.models:
        if model.rules:
            _check_rules(model.rules, game, "model")
        models += model.count
        wounds += model.count * (model.wounds or 0)
        for rule in model.rules + target.rules:
            if rule.phrase is v.WOUNDS and model.wounds:
                wounds += model.count * max(rule.number, 0)
    if not models:
        raise InputError("The target needs at least one model.")
    if models > limits.MOST_MODELS:
        raise _too_many(models, limits.MOST_MODELS, "models in a target")
    if wounds > limits.MOST_WOUNDS or target.wounds_lost > limits.MOST_WOUNDS:
        raise _too_many(max(wounds, target.wounds_lost), limits.MOST_WOUNDS, "wounds in a target")
    return models


def _most(weapon: Weapon, rules: tuple[Rule, ...], models: int) -> tuple[int, int, int]:
    """The most attacks, hits and damage of an entry."""
    attacks, hits, damage = weapon.attacks.highest, 1, weapon.dealt.highest
    for rule in rules:
        if adds := rule.phrase.mechanic.adds:
            amount = rule.roll.highest if rule.roll else rule.number
            if rule.phrase.mechanic.sets:
                amount -= (weapon.attacks if adds == "attacks" else weapon.damage).highest
            if amount > 0:
                attacks += amount if adds == "attacks" else models // 5 * amount if adds == "attacks per five" else 0
                hits, damage = hits + amount * (adds == "hits"), damage + amount * (adds == "damage")
    attacks *= weapon.count
    return attacks, attacks * hits, attacks * hits * damage


def _check_rules(rules: tuple[Rule, ...], game: Game, place: Place) -> None:
    if len(rules) > limits.MOST_RULES:
        raise _too_many(len(rules), limits.MOST_RULES, "rules on a weapon, a model or a unit")
    for rule in rules:
        if reason := misfit(rule, game.key, place):
            raise InputError(f"{quote(rule.text)} can't be used here: {reason}.")


def _too_many(size: int, limit: int, what: str) -> InputError:
    return InputError(f"The limit is {limit:,} {what}; this has {size:,}.")
