"""Which of a roster's abilities are already in its profiles. It doesn't say, but the datasheet shows."""

from dataclasses import replace

from desktop_app.files.importing.assembly import names
from desktop_app.files.importing.assembly.datasheets import Datasheet
from desktop_app.files.importing.assembly.profiles import with_built_in
from desktop_app.files.importing.lists.model_kinds import kind_of_model
from desktop_app.model.army.units import MAYBE_BUILT_IN, Unit, Weapon

_WEAPON_FIELDS = ("attacks", "skill", "strength", "ap", "damage")
_MODEL_FIELDS = ("toughness", "save", "wounds")
# List builders change profiles for these, and not for a leader's or another unit's abilities.
_KINDS = ("wargear", "enhancement")


def with_changes_noted(unit: Unit, datasheet: Datasheet | None) -> Unit:
    changed = _changed_fields(unit, datasheet) if datasheet else None
    abilities = (
        with_built_in([each], [MAYBE_BUILT_IN] if changed is None else changed)[0]
        if each.kind in _KINDS or (changed and each.kind == "datasheet")
        else each
        for each in unit.abilities
    )
    return replace(unit, abilities=tuple(abilities))


def _changed_fields(unit: Unit, datasheet: Datasheet) -> set[str] | None:
    """Those in which the unit differs from its datasheet. None if the two can't be compared."""
    originals = list(datasheet.unit.weapons)
    for gear in (gear for option in datasheet.options for gear in (*option.gear, *option.choices)):
        originals[gear.position] = gear.unchanged or originals[gear.position]
    changed: set[str] = set()
    compared = not unit.weapons
    for weapon in unit.weapons:
        namesakes = [each for each in originals if _title(each) == _title(weapon)]
        changed |= min((_differences(weapon, each, _WEAPON_FIELDS) for each in namesakes), key=len, default=set())
        compared |= bool(namesakes)
    for model in unit.models:
        if original := kind_of_model(datasheet, model.name, []).model:
            changed |= _differences(model, original, _MODEL_FIELDS)
    return changed if compared else None


def _title(weapon: Weapon) -> tuple[str, ...]:
    return names.key(weapon.name), names.key(weapon.mode), weapon.type


def _differences(one: object, other: object, fields: tuple[str, ...]) -> set[str]:
    return {field for field in fields if getattr(one, field) != getattr(other, field)}
