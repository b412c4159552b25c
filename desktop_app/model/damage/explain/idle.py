"""Finds the rules and conditions that do nothing in a matchup, and says why.

A rule is idle if the matchup comes to the same numbers without it. Its phrase gives only the wording of the reason.
"""

from dataclasses import replace
from typing import Literal, NamedTuple

from desktop_app.model.basics.wording import listed
from desktop_app.model.damage.explain.variants import Encounter, Variants
from desktop_app.model.damage.matchup import Matchup
from desktop_app.model.damage.pools import pools_of, why_unused
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.phrases import why_never
from desktop_app.model.rules.rule import KeywordTest, Rule, StrengthTest, keyword_set

_ON_CRITICAL_HITS = (v.SUSTAINED_HITS, v.LETHAL_HITS, v.CRIT_MORTAL, v.CRITICAL_HITS, v.CONVERSION)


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
                    lean, idle[holder, at] = leaner, _reason(variants, holder, rule) + _aside(variants, without)
    return idle


def _aside(variants: Variants, without: Matchup) -> str:
    """Even an idle rule can decide which weapons roll together, and so the order of attack."""
    with_it, without_it = (
        sum(len(pools_of(unit, variants.fight.game, matchup.target)) for unit in matchup.attackers)
        for matchup in (variants.matchup, without)
    )
    if with_it > without_it:
        return "; it only keeps the weapon from rolling together with a like one"
    return "; it only keeps like weapons rolling together" if with_it < without_it else ""


def _reason(variants: Variants, holder: Holder, rule: Rule) -> str:
    attacker, weapon = holder.scope
    encounters = [each for (unit, at), each in variants.encounters if attacker in (None, unit) and weapon in (None, at)]
    if not encounters:
        unit = variants.matchup.attackers[holder.attacker] if weapon is not None else None
        unused = unit and why_unused(unit.weapons[holder.position], unit.situation)
        return f"the weapon is not used: {unused}" if unused else "no weapon attacks"
    return _unmet(holder, rule, encounters) or _outdone(variants, holder, rule, encounters)


def _unmet(holder: Holder, rule: Rule, encounters: list[Encounter]) -> str | None:
    """The first of the rule's conditions that fails for every weapon."""
    if rule.phase and all(each.maker.attacker.situation.phase != rule.phase for each in encounters):
        return "it holds only " + ("in melee" if rule.phase == "melee" else "at range")
    for test in rule.tests:
        if not any(test.passes(each.sight.traits) for each in encounters):
            return _failed_test(test, encounters[0].sight.keywords)
    for needed in sorted(rule.phrase.needs):
        if not any(needed in each.entry.conditions for each in encounters):
            wordings = {condition.key: condition.unmet for condition in encounters[0].maker.game.conditions}
            return wordings.get(needed) or f"it needs {needed}"
    if all(each.entry.weapon.mortal for each in encounters):
        return "mortal wounds dealt outright are not attacks"
    settings = [each.maker.setting(each.entry, each.sight) for each in encounters]
    if rule.phrase.mechanic.on_hit_roll and all(v.TORRENT in setting.rules for setting in settings):
        return "Torrent makes no roll to hit"
    if rule.phrase.acts_as in _ON_CRITICAL_HITS and all(v.NO_CRITICAL_HITS in each.defence for each in settings):
        return "the target takes no critical hits"
    overruled = [setting.rules.overruled.get((rule, holder.place == "attacker")) for setting in settings]
    return overruled[0] if all(overruled) else None


def _outdone(variants: Variants, holder: Holder, rule: Rule, encounters: list[Encounter]) -> str:
    game, models = variants.fight.game, variants.matchup.target.models
    follows_first = holder.place == "model" and game.first_model_defends and rule.phrase is not v.WOUNDS
    if follows_first and any(model.count for model in models[: holder.position]):
        return "the whole unit defends with the rules of its first model"
    in_force = [each.maker.setting(each.entry, each.sight).rules for each in encounters]
    in_force += [defence.rules for defence in encounters[0].maker.defences]
    copies = ([each.ability for each in rules.get(rule.phrase.acts_as, ())].count(rule.ability) for rules in in_force)
    if not rule.is_modifier and max(copies) > 1:
        return "copies don't stack, and another is at least as good"
    phrase = rule.phrase.lowers if rule.phrase.lowers and holder.place == "target" else rule.phrase
    return game.reword(phrase.mechanic.idle)


def _failed_test(test: KeywordTest | StrengthTest, keywords: frozenset[str]) -> str:
    if isinstance(test, StrengthTest):
        if test.models:
            return f"the target has fewer than {test.models} models"
        return f"the target is not {test} when the unit starts to attack".replace("not not ", "")
    if test.negated:
        return f"the target has the {next(name for name in test.names if keyword_set((name,)) & keywords)} keyword"
    return f"the target has no {listed(test.names, 'or')} keyword"
