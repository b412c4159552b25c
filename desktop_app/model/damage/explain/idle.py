"""Finds the rules and conditions that do nothing in a matchup, and says why.

A rule is idle if the matchup comes to the same numbers without it. Only the wording of the reason is special to each.
"""

from dataclasses import replace
from typing import Literal, NamedTuple

from desktop_app.model.basics.wording import listed
from desktop_app.model.damage.explain.variants import Encounter, Variants
from desktop_app.model.damage.matchup import Matchup
from desktop_app.model.damage.pools import pools_of, why_unused
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.games import Game
from desktop_app.model.rules.phrases import misfit
from desktop_app.model.rules.rule import KeywordTest, Rule

_NEEDED_CONDITIONS = {
    v.RAPID_FIRE: ("half range", "it needs half range"),
    v.MELTA: ("half range", "it needs half range"),
    v.CONVERSION: ("long range", "it needs long range"),
    v.HEAVY: ("stationary", "the unit must be stationary"),
    v.LANCE: ("charged", "the unit must have charged"),
    v.CHARGE_DAMAGE: ("charged", "the unit must have charged"),
    v.ANTI_CHARGE: ("target charged", "the target must have charged"),
    v.INDIRECT_FIRE: ("indirect", "the unit is not firing indirectly"),
}
_HIT_REROLLS = (v.REROLL_HITS, v.REROLL_HIT_ONES, v.REROLL_PLAIN_HITS, v.REROLL_ONE_HIT)
_WOUND_REROLLS = (v.REROLL_WOUNDS, v.TWIN_LINKED, v.REROLL_WOUND_ONES, v.REROLL_PLAIN_WOUNDS, v.REROLL_ONE_WOUND)
_ON_HIT_ROLLS = (
    *_HIT_REROLLS,
    *(v.SUSTAINED_HITS, v.LETHAL_HITS, v.CRITICAL_HITS, v.CONVERSION, v.HEAVY, v.TO_HIT, v.SKILL, v.TO_BE_HIT),
)
# The usual reason, once the conditions are met and no other copy is at work.
_REASONS = {
    phrase: reason
    for phrases, reason in (
        ((v.BLAST, v.CLEAVE), "the target has fewer than five models"),
        ((v.PRECISION,), "the target has no character among other models"),
        ((v.IGNORES_COVER,), "cover makes no difference here"),
        ((v.PSYCHIC,), "there is no penalty for it to ignore, and no defence against it"),
        ((v.IGNORE_HIT_MODIFIERS,), "there is no penalty for it to ignore"),
        ((v.TO_HIT, v.SKILL, v.HEAVY, v.TO_BE_HIT), "the roll to hit is the same without it"),
        ((v.TO_WOUND, v.STRENGTH, v.LANCE, v.TO_BE_WOUNDED), "the roll to wound is the same without it"),
        ((v.TO_BE_WOUNDED_BY_STRONGER,), "no weapon's Strength is higher, or the roll is the same without it"),
        ((v.CRITICAL_HITS, v.CONVERSION), "it adds no hit, and nothing more comes of a critical hit"),
        ((v.ANTI, v.CRITICAL_WOUNDS), "it adds no wound, and nothing more comes of a critical wound"),
        ((v.AP, v.ANTI_REND, v.ANTI_CHARGE, v.CRITICAL_AP), "the target's save is the same without it"),
        ((v.TO_SAVE, v.AP_TAKEN), "the save is the same without it"),
        ((v.INVULNERABLE,), "another save is at least as good"),
        ((v.REROLL_SAVE_ONES,), "no save is possible"),
        ((v.DAMAGE, v.MELTA, v.CHARGE_DAMAGE), "each wound costs the target the same without it"),
        ((v.DAMAGE_TAKEN, v.HALVE_DAMAGE), "each wound costs the same without it"),
        ((v.REROLL_DAMAGE, v.REROLL_ONE_DAMAGE), "there is no Damage roll left to improve"),
        ((v.REROLL_ATTACKS,), "Attacks is not a roll"),
        (_HIT_REROLLS, "another re-roll covers it, or hits can't be re-rolled here"),
        (_WOUND_REROLLS, "another re-roll covers it"),
        ((v.CRIT_TWO_HITS, v.CRIT_AUTO_WOUND, v.CRIT_MORTAL), "a weapon uses only its first Crit ability"),
        ((v.DECLINE_LETHAL_HITS,), "there are no Lethal Hits left to decline"),
        ((v.COMPANION,), "the unit has no bonus for it to ignore"),
        ((v.STEALTH,), "it changes no ranged attack's roll to hit here"),
        ((v.FEEL_NO_MORTAL_PAIN,), "there are no mortal wounds, or another roll is as good"),
        ((v.FEEL_NO_PSYCHIC_PAIN,), "there are no Psychic weapons, or another roll is as good"),
    )
    for phrase in phrases
}


class Holder(NamedTuple):
    """Where rules stand in a matchup."""

    place: Literal["weapon", "attacker", "model", "target"]
    attacker: int = 0  # For a weapon or an attacker.
    position: int = 0  # Of a weapon in its attacker, or of a model in the target.

    def rules(self, matchup: Matchup) -> tuple[Rule, ...]:
        if self.place in ("model", "target"):
            return (matchup.target.models[self.position] if self.place == "model" else matchup.target).rules
        unit = matchup.attackers[self.attacker]
        return (unit.weapons[self.position] if self.place == "weapon" else unit).rules

    def given(self, matchup: Matchup, rules: tuple[Rule, ...]) -> Matchup:
        """The matchup with `rules` here instead."""
        if self.place == "target":
            return replace(matchup, target=replace(matchup.target, rules=rules))
        if self.place == "model":
            models = list(matchup.target.models)
            models[self.position] = replace(models[self.position], rules=rules)
            return replace(matchup, target=replace(matchup.target, models=tuple(models)))
        units = list(matchup.attackers)
        weapons = list(units[self.attacker].weapons)
        if self.place == "weapon":
            weapons[self.position] = replace(weapons[self.position], rules=rules)
            rules = units[self.attacker].rules
        units[self.attacker] = replace(units[self.attacker], rules=rules, weapons=tuple(weapons))
        return replace(matchup, attackers=tuple(units))

    @property
    def scope(self) -> tuple[int | None, int | None]:
        """The attacker and the weapon that its rules bear on; None for all."""
        attacking = self.place in ("weapon", "attacker")
        return self.attacker if attacking else None, self.position if self.place == "weapon" else None


def why_never(rule: Rule, game: Game, place: v.Place) -> str | None:
    """Why `rule` does nothing at `place` in any matchup of `game`."""
    phrase = rule.phrase
    if reason := misfit(rule, game.key, place):
        return reason
    if phrase.group == v.NO_EFFECT:
        return "it has no effect on the dice"
    if not game.has(phrase):
        return f"it does nothing in {game.name}"
    if place not in phrase.places:
        return "it counts only when this unit " + ("attacks" if phrase.is_attack else "is the target")
    return None


def idle_rules(variants: Variants) -> dict[tuple[Holder, int], str]:
    """The reason for each idle rule, by its holder and its position there.

    Of rules that can stand in for each other, one is left working: the first, and a weapon's before its unit's.
    """
    matchup = lean = variants.matchup
    holders = [Holder("model", 0, position) for position in range(len(matchup.target.models))] + [Holder("target")]
    for index, attacker in enumerate(matchup.attackers):
        holders.append(Holder("attacker", index))
        holders += [Holder("weapon", index, position) for position in range(len(attacker.weapons))]
    idle = {}
    for holder in holders:
        rules = holder.rules(matchup)
        for at, rule in reversed(list(enumerate(rules))):
            if reason := why_never(rule, variants.fight.game, holder.place):
                idle[holder, at] = reason
            elif variants.same(without := holder.given(matchup, rules[:at] + rules[at + 1 :]), *holder.scope):
                kept = holder.rules(lean)
                leaner = without if lean is matchup else holder.given(lean, kept[:at] + kept[at + 1 :])
                if leaner is without or variants.same(leaner, *holder.scope):
                    lean, idle[holder, at] = leaner, _reason(variants, holder, rule) + _aside(variants, holder, without)
    return idle


def _aside(variants: Variants, holder: Holder, without: Matchup) -> str:
    """Even an idle rule parts a weapon from like ones, which can change the order of attack."""
    if holder.place != "weapon":
        return ""
    with_it, without_it = (
        len(pools_of(matchup.attackers[holder.attacker], variants.fight.game))
        for matchup in (variants.matchup, without)
    )
    return "; it only keeps the weapon from rolling together with a like one" if with_it > without_it else ""


def _reason(variants: Variants, holder: Holder, rule: Rule) -> str:
    attacker, weapon = holder.scope
    encounters = [each for (unit, at), each in variants.encounters if attacker in (None, unit) and weapon in (None, at)]
    if not encounters:
        unit = variants.matchup.attackers[holder.attacker] if weapon is not None else None
        unused = unit and why_unused(unit.weapons[holder.position], unit.situation)
        return f"the weapon is not used: {unused}" if unused else "no weapon attacks"
    return _unmet(rule, encounters) or _outdone(variants, holder, rule, encounters)


def _unmet(rule: Rule, encounters: list[Encounter]) -> str | None:
    """The first of the rule's conditions that fails for every weapon."""
    if rule.phase and all(each.maker.attacker.situation.phase != rule.phase for each in encounters):
        return "it holds only " + ("in melee" if rule.phase == "melee" else "at range")
    for test in rule.tests:
        if not any(test.passes(each.sight.keywords) for each in encounters):
            return _failed_test(test, encounters[0].sight.keywords)
    condition, reason = _NEEDED_CONDITIONS.get(rule.phrase, ("", ""))
    if condition and not any(condition in each.entry.conditions for each in encounters):
        return reason
    if all(each.entry.weapon.mortal for each in encounters):
        return "mortal wounds dealt outright are not attacks"
    settings = [each.maker.setting(each.entry, each.sight) for each in encounters]
    if rule.phrase in _ON_HIT_ROLLS and all(v.TORRENT in setting.rules for setting in settings):
        return "Torrent makes no roll to hit"
    if rule.phrase.is_attack and not any(rule in setting.rules.get(rule.phrase, ()) for setting in settings):
        return "a Companion weapon ignores its unit's bonuses"
    return None


def _outdone(variants: Variants, holder: Holder, rule: Rule, encounters: list[Encounter]) -> str:
    game, models = variants.fight.game, variants.matchup.target.models
    if holder.place == "model" and game.first_model_defends and any(model.count for model in models[: holder.position]):
        return "the whole unit defends with the rules of its first model"
    in_force = [each.maker.setting(each.entry, each.sight).rules for each in encounters]
    in_force += [defence.rules for defence in encounters[0].maker.defences]
    stacks = rule.is_modifier or rule.phrase is v.ANTI_REND
    if not stacks and any(len(rules.get(rule.phrase, ())) > 1 for rules in in_force):
        return "copies don't stack, and another is at least as good"
    return game.reword(_REASONS.get(rule.phrase, "it changes no roll here"))


def _failed_test(test: KeywordTest, keywords: frozenset[str]) -> str:
    if test.negated:
        return f"the target has the {KeywordTest(test.keywords & keywords, False).names[0]} keyword"
    return f"the target has no {listed(test.names, 'or')} keyword"
