"""Keeps each side's rules and keywords its own when a leader and a unit become one."""

from dataclasses import replace

from desktop_app.model.army.units import Ability, Unit, Weapon
from desktop_app.model.basics.text import fold
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.phrase import Phrase
from desktop_app.model.rules.phrases import valid_rule
from desktop_app.model.rules.rule import keyword_set

_NOT_SHARED_WITH_LEADERS = (v.INVULNERABLE, v.FEEL_NO_PAIN, v.FEEL_NO_MORTAL_PAIN, v.FEEL_NO_PSYCHIC_PAIN)
_LEADER_ONLY = "The leader has this when alone. It can't be applied to part of a unit."


def keep_own_defences(unit: Unit) -> Unit:
    """Moves Feel No Pain and invulnerable saves from a unit to its models, so that a leader doesn't gain them."""
    own = tuple(text for text in unit.rules if _phrase(text) in _NOT_SHARED_WITH_LEADERS)
    if not unit.models:
        return unit
    models = tuple(replace(model, rules=model.rules + own) for model in unit.models)
    return replace(unit, models=models, rules=tuple(text for text in unit.rules if text not in own))


def is_personal(ability: Ability) -> bool:
    """Whether a leader's ability is for itself alone, and not for the unit that it leads."""
    return "leading" not in fold(ability.text)


def narrow_to_leader(leader: Unit) -> Unit:
    """Moves a leader's keywords to its models, and its phrases to its weapons and models.

    A phrase that can stand on neither becomes an ability with no rules, which is reported as not applied. An ability
    whose text speaks of leading keeps its rules, which so hold for the whole unit.
    """
    personal = [ability for ability in leader.abilities if ability.rules and is_personal(ability)]
    abilities = [ability for ability in leader.abilities if ability not in personal]
    weapons, defences = leader.weapons, []
    for text in (*leader.rules, *(text for ability in personal for text in ability.rules)):
        phrase = _phrase(text)
        if phrase and "model" in phrase.places:
            defences.append(text)
        elif phrase and phrase.is_attack and not (phrase.effect.pooling == "alone" and _uses_several(weapons)):
            weapons = tuple(_with_rule(weapon, text) for weapon in weapons)
        else:
            abilities.append(Ability(text, _LEADER_ONLY))
    keywords = _model_keywords(leader)
    models = tuple(
        replace(model, rules=(*model.rules, *defences), keywords=tuple(dict.fromkeys((*model.keywords, *keywords))))
        for model in leader.models
    )
    return replace(leader, keywords=(), rules=(), models=models, weapons=weapons, abilities=tuple(abilities))


def restore_to_leader(leader: Unit) -> Unit:
    """Gives a detached leader back the phrases that could not be applied while it was attached."""
    rules = tuple(ability.name for ability in leader.abilities if ability.text == _LEADER_ONLY)
    return replace(leader, rules=rules, abilities=tuple(each for each in leader.abilities if each.text != _LEADER_ONLY))


def _model_keywords(leader: Unit) -> list[str]:
    """Unless some model is marked as the Character, a Character unit's models all are, and so is a lone leader."""
    keywords = [keyword for keyword in leader.keywords if fold(keyword) != "character"]
    marked = any("character" in keyword_set(model.keywords) for model in leader.models)
    lone = sum(model.count for model in leader.models) == 1
    return [*keywords, "Character"] if not marked and (lone or len(keywords) < len(leader.keywords)) else keywords


def _with_rule(weapon: Weapon, text: str) -> Weapon:
    if fold(text).startswith("+") and any(_phrase(own) is v.COMPANION for own in weapon.rules):
        return weapon
    return replace(weapon, rules=(*weapon.rules, text))


def _uses_several(weapons: tuple[Weapon, ...]) -> bool:
    """Whether several weapons may attack in one phase, so that a single re-roll on each would be too many."""
    types = [kind for kind, _ in {(each.type, each.name if each.mode else at) for at, each in enumerate(weapons)}]
    return len(types) > len(set(types))


def _phrase(text: str) -> Phrase | None:
    rule = valid_rule(text)
    return rule.phrase.acts_as if rule else None
