"""Which abilities are already in the profiles, where a file doesn't say so: comparing profiles shows it."""

import re
from collections.abc import Iterable, Mapping

from desktop_app.files.importing.assembly import names
from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.assembly.datasheets import Datasheet
from desktop_app.files.importing.assembly.profiles import CHAMPION, with_built_in
from desktop_app.files.importing.lists.model_kinds import kind_of_model
from desktop_app.model.army.units import MAYBE_BUILT_IN, Ability, Unit, Weapon

_WEAPON_FIELDS = ("attacks", "skill", "strength", "ap", "damage")
_MODEL_FIELDS = ("toughness", "save", "wounds")
_BY_LOADOUT = re.compile(r"(?i)if this model is equipped with")


def with_kit_noted(datasheet: Datasheet) -> Datasheet:
    """A kind of model that always has a shield may have a profile of its own, which includes the shield."""
    kinds = [option for option in datasheet.options if option.model]
    if len(kinds) < 2 or len({tuple(getattr(each.model, field) for field in _MODEL_FIELDS) for each in kinds}) < 2:
        return datasheet
    wargear = {option.name: option.abilities for option in datasheet.options if not option.model}
    kits = [
        {each.name for each in (*kind.abilities, *(each for name in kind.wargear for each in wargear.get(name, ())))}
        for kind in kinds
    ]
    noted: dict[str, set[str]] = {}
    for name in set().union(*kits):
        bearers = [kind.model for kind, kit in zip(kinds, kits, strict=True) if name in kit]
        for other in (kind.model for kind, kit in zip(kinds, kits, strict=True) if name not in kit):
            fields = set.intersection(*(_differences(each, other, _MODEL_FIELDS) for each in bearers))
            noted.setdefault(name, set()).update(fields)
    return replace(
        datasheet,
        unit=replace(datasheet.unit, abilities=_noted(datasheet.unit.abilities, noted)),
        options=tuple(replace(each, abilities=_noted(each.abilities, noted)) for each in datasheet.options),
    )


def with_changes_noted(unit: Unit, datasheet: Datasheet | None) -> Unit:
    """For a roster's unit, to which the list builder has applied the catalogue's modifiers."""
    chosen = [each.name for each in unit.abilities if _may_have_modifiers(each)]
    if not chosen and not (datasheet and any(each.built_in for it in datasheet.options for each in it.abilities)):
        return unit
    changed = _changed_fields(unit, datasheet) if datasheet else None
    noted = {name: {MAYBE_BUILT_IN} if changed is None else set(changed) for name in chosen}
    for option in datasheet.options if datasheet and changed is not None else ():
        for ability in option.abilities:
            noted.setdefault(ability.name, set()).update(ability.built_in)
    return replace(unit, abilities=_noted(unit.abilities, noted))


def _may_have_modifiers(ability: Ability) -> bool:
    """Catalogues have them for what is chosen for a unit, but not for a champion or for a leader's bonus."""
    is_chosen = ability.kind in ("wargear", "enhancement") and ability.name != CHAMPION
    return is_chosen or bool(_BY_LOADOUT.match(ability.text))


def _noted(abilities: Iterable[Ability], fields: Mapping[str, set[str]]) -> tuple[Ability, ...]:
    return tuple(with_built_in([each], fields[each.name])[0] if fields.get(each.name) else each for each in abilities)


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
