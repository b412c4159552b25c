"""Takes out of a unit's profiles what an import wrote there for an ability that is now turned off or corrected."""

from dataclasses import replace

from desktop_app.model.abilities.effects import Effect, Reading
from desktop_app.model.army.applying.filters import names_of, passes
from desktop_app.model.army.applying.readings import is_built_in, is_corrected, reading_of
from desktop_app.model.army.units import BUFF, OWN_RULES, Ability, Model, Unit
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.phrases import parse_rule, valid_rule
from desktop_app.model.rules.rule import Rule

_DEFENCES = (v.INVULNERABLE, v.FEEL_NO_PAIN, v.FEEL_NO_MORTAL_PAIN, v.FEEL_NO_PSYCHIC_PAIN, v.STEALTH)


def without_withdrawn(unit: Unit, game: str) -> tuple[Unit, list[tuple[bool, str]]]:
    """The unit, and notes, each with whether it is about the unit's own attacks."""
    notes = []
    for ability in filter(is_corrected, unit.abilities):
        kept = ability.reading.effects if ability.reading and not (ability.off or ability.rules) else ()
        for effect in (each for each in written_effects(ability, game) if each not in kept):
            rule, before = parse_rule(effect.rule), unit
            if rule.is_modifier:
                unit = replace(unit, abilities=(*unit.abilities, _undoing(ability, effect)))
            elif rule.phrase not in _DEFENCES:
                note = f"its profile still has {rule} from {ability.title}: edit the profile to take that out."
                notes.append((rule.phrase.is_attack, note))
            elif (unit := _without_defence(unit, ability, effect, rule)) != before:
                advice = " If it has such a save of its own, add that as a rule." * (rule.phrase is v.INVULNERABLE)
                notes.append((False, f"{rule} is left out of its profile, as {ability.title} is.{advice}"))
    return unit, notes


def written_effects(ability: Ability, game: str) -> list[Effect]:
    """The effects of its text that the unit's profiles may hold too."""
    as_imported = replace(ability, rules=(), reading=None) if ability.rules or ability.reading else ability
    reading = reading_of(as_imported, game)
    is_own = not ability.giver and ability.kind != BUFF

    def is_plain_defence(effect: Effect) -> bool:
        rule = None if effect.switch or effect.needs or effect.to not in ("self", "unit") else valid_rule(effect.rule)
        return rule is not None and rule.phrase in _DEFENCES

    effects = reading.effects if reading else ()
    return [each for each in effects if is_built_in(each, as_imported) or (is_own and is_plain_defence(each))]


def _undoing(ability: Ability, effect: Effect) -> Ability:
    opposite = replace(effect, rule={"+": "-", "-": "+"}[effect.rule[0]] + effect.rule[1:])
    undone = replace(ability, rules=(), reading=Reading("read", (opposite,)), off=False, built_in=())
    return replace(undone, name=f"Without {ability.name}", text="", automatic=False)


def _without_defence(unit: Unit, ability: Ability, effect: Effect, rule: Rule) -> Unit:
    def kept(texts: tuple[str, ...]) -> tuple[str, ...]:
        is_a_field = rule.phrase is v.INVULNERABLE and not rule.phase
        return texts if is_a_field else tuple(text for text in texts if not _is_same(valid_rule(text), rule))

    def stripped(at: int, model: Model) -> Model:
        carries = effect.to != "self" or not ability.carriers or any(each.model == at for each in ability.carriers)
        if model.leader != ability.leader or not carries or not passes(effect.only, names_of(unit, model)):
            return model
        is_its_save = _is_same(valid_rule(f"Invulnerable {model.invulnerable}"), rule)
        return replace(model, rules=kept(model.rules), invulnerable="" if is_its_save else model.invulnerable)

    # An attached unit's members hold their own rules as abilities.
    held = (
        replace(each, rules=kept(each.rules)) if each.kind == OWN_RULES and each.leader == ability.leader else each
        for each in unit.abilities
    )
    return replace(
        unit,
        rules=unit.rules if ability.leader else kept(unit.rules),
        models=tuple(stripped(at, model) for at, model in enumerate(unit.models)),
        abilities=tuple(each for each in held if each.rules or each.kind != OWN_RULES),
    )


def _is_same(one: Rule | None, other: Rule) -> bool:
    """A ward is a Feel No Pain by another name."""
    return one is not None and (one.phrase.acts_as, one.number, one.phase) == (other.phrase, other.number, other.phase)
