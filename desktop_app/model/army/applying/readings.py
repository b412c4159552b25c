"""The reading that an ability counts through, and the edits that change it."""

from dataclasses import replace
from functools import lru_cache

from desktop_app.model.abilities.effects import THIS_REGIMENT, Effect, Reading, Receiver
from desktop_app.model.army.units import MAYBE_BUILT_IN, OWN_RULES, Ability, Model, Unit, Weapon
from desktop_app.model.basics.text import fold
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.phrases import valid_rule
from desktop_app.model.rules.rule import Rule

# The characteristic that each phrase changes.
_CHANGES = {
    v.ATTACKS: "attacks",
    v.SKILL: "skill",
    v.STRENGTH: "strength",
    v.AP: "ap",
    v.DAMAGE: "damage",
    v.TO_SAVE: "save",
    v.TOUGHNESS: "toughness",
    v.WOUNDS: "wounds",
    v.SET_ATTACKS: "attacks",
    v.SET_STRENGTH: "strength",
    v.SET_AP: "ap",
    v.SET_DAMAGE: "damage",
    v.SET_TOUGHNESS: "toughness",
    v.SET_SAVE: "save",
}
_OLD_MARK = "\n(The profiles include its changes to them.)"
_REGIMENT_RULE = "regiment of renown"
_TELLING_LENGTH = 20  # A shorter text, such as "4+", means nothing without its name.


@lru_cache(maxsize=16384)
def reading_of(ability: Ability, game: str) -> Reading | None:
    """None if it is not applied. It is the same whether or not the ability is turned off."""
    if ability.rules:
        personal = ability.kind == OWN_RULES or (ability.leader and "leading" not in fold(ability.text))
        to: Receiver = "friends" if ability.giver else "self" if personal else "unit"
        return Reading("read", tuple([Effect(rule, to=to) for rule in ability.rules]))
    reading = ability.reading
    if reading is None and ability.automatic:
        from desktop_app.model.abilities.reader import read_ability  # Typed profiles never need the grammar.

        reading = read_ability(game, ability.kind or "datasheet", ability.name, ability.text)
        if ability.kind == _REGIMENT_RULE:
            reading = replace(reading, effects=tuple([_of_regiment(each, ability.giver) for each in reading.effects]))
        if MAYBE_BUILT_IN in ability.built_in:
            reading = replace(reading, effects=tuple([_in_doubt(each, ability) for each in reading.effects]))
    return reading


def _of_regiment(effect: Effect, regiment: str) -> Effect:
    """Its units have its name as a keyword."""
    keyword = regiment.replace(",", "")
    return replace(effect, only=keyword if effect.mortal else effect.only.replace(THIS_REGIMENT, keyword))


def _in_doubt(effect: Effect, ability: Ability) -> Effect:
    """Behind a switch of its own, if the unit may have it already: in its numbers, or as a rule that was typed."""
    rule = valid_rule(effect.rule)
    typed = filter(None, map(valid_rule, ability.built_in))
    if _changed_field(effect) or (rule and any(_is_like(rule, each) for each in typed)):
        return replace(effect, switch=f"{effect.switch or ability.name} (if not in the profile)")
    return effect


def _is_like(one: Rule, other: Rule) -> bool:
    return one.phrase is other.phrase and one.number * other.number > 0


def is_corrected(ability: Ability) -> bool:
    return bool(ability.rules or ability.reading or ability.off)


def corrected_like(ability: Ability, model: Ability) -> Ability:
    """With the correction that `model` has, or with none if that has none."""
    automatic = ability.automatic or model.automatic
    return replace(ability, rules=model.rules, reading=model.reading, off=model.off, automatic=automatic)


def with_correction(unit: Unit, corrected: Ability) -> Unit:
    """With the correction on each of its abilities that has the same words."""
    wording = wording_of(corrected)
    abilities = tuple(
        corrected_like(each, corrected) if each.kind != OWN_RULES and wording_of(each) == wording else each
        for each in unit.abilities
    )
    return unit if abilities == unit.abilities else replace(unit, abilities=abilities)


def wording_of(ability: Ability) -> str:
    """Equal for abilities that say the same."""
    text = _folded(ability.text)
    return text if len(text) >= _TELLING_LENGTH else f"{own_name(ability)}: {text}"


def own_name(ability: Ability) -> str:
    """Without the name of the leader that brought it, which version 1 files have in front."""
    return ability.name.rpartition(": ")[2].casefold()


@lru_cache(maxsize=16384)
def _folded(text: str) -> str:
    return fold(text.removesuffix(_OLD_MARK))


def is_built_in(effect: Effect, ability: Ability) -> bool:
    """Whether the unit's profiles already include it."""
    return bool(ability.built_in) and not ability.rules and _changed_field(effect) in ability.built_in


def awaits_reading(unit: Unit) -> bool:
    """Whether it has abilities that are left as prose, as in files from before they were read."""
    return any(each.text and not (each.automatic or each.rules or each.reading) for each in unit.abilities)


def with_texts_read(unit: Unit) -> Unit:
    """With those abilities read. Rules that the user chose for one still hold in place of its reading."""
    leaders = {model.leader for model in unit.models if model.leader}
    # Neither whether a roster had changed the profiles for an ability was recorded, nor what a typed rule stood for.
    # Only modifiers add up: of any other rule the best copy holds.
    parts: tuple[Unit | Model | Weapon, ...] = (unit, *unit.models, *unit.weapons)
    typed = filter(None, (valid_rule(text) for part in parts for text in part.rules))
    doubts = (MAYBE_BUILT_IN, *sorted({rule.text for rule in typed if rule.is_modifier}))

    def read(ability: Ability) -> Ability:
        if ability.automatic or ability.rules or ability.reading or not ability.text:
            return ability
        owner, _, name = ability.name.partition(": ")
        if owner in leaders:
            ability = replace(ability, name=name, leader=owner)
        return replace(ability, text=ability.text.removesuffix(_OLD_MARK), automatic=True, built_in=doubts)

    return replace(unit, abilities=tuple(map(read, unit.abilities)))


def without_abilities(unit: Unit) -> Unit:
    """With none applied but those that the user chose rules for."""
    own = (each for each in unit.abilities if not each.giver)
    return replace(unit, abilities=tuple(replace(each, automatic=False, reading=None) for each in own))


def _changed_field(effect: Effect) -> str:
    """The characteristic that it changes whatever happens; empty if none."""
    rule = None if effect.switch or effect.needs else valid_rule(effect.rule)
    return _CHANGES.get(rule.phrase, "") if rule and not rule.tests else ""
