"""Makes a unit of a tree of selections. Rosters, catalogues and lists all end here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from desktop_app.files.importing.assembly import names
from desktop_app.files.importing.assembly.characteristics import (
    changed_model,
    changed_weapon,
    describe_value,
    is_readable,
    weapon_warnings,
)
from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.assembly.datasheets import Change
from desktop_app.files.importing.assembly.defences import read_defences
from desktop_app.files.importing.assembly.groups import ModelGroup, apply_defences
from desktop_app.files.importing.assembly.profiles import with_built_in
from desktop_app.model.army.units import Ability, Carrier, Model, Unit, Weapon
from desktop_app.model.basics.wording import listed
from desktop_app.model.rules.limits import MOST_MODELS

_WARD = re.compile(r"(?i)ward \(?([2-6])\+\)?")


@dataclass(slots=True)
class Selection:
    name: str
    kind: str  # "unit", "model" or "upgrade".
    number: int = 1  # The total in the unit, not the number for each of its parent.
    keywords: tuple[str, ...] = ()
    profiles: tuple[Model, ...] = ()
    weapons: tuple[Weapon, ...] = ()  # The `count` of each is for one of the selection.
    abilities: tuple[Ability, ...] = ()
    changes: tuple[Change, ...] = ()
    children: list["Selection"] = field(default_factory=list)

    def below(self) -> list["Selection"]:
        found = []
        for child in self.children:
            found.append(child)
            if child.children:
                found += child.below()
        return found


class Assembled(NamedTuple):
    unit: Unit
    warnings: list[str]


def assemble(root: Selection, points: float | None, name_by_profile: bool = False) -> Assembled:
    """With `name_by_profile`, the largest group of models with a profile takes its name, as on a datasheet."""
    shared, groups, warnings = ModelGroup(keywords=root.keywords), list[ModelGroup](), list[str]()
    _gather(root, None, (), shared, groups)
    groups.sort(key=lambda group: -group.count)  # Players lose the rank and file first.
    _share_out_profiles(groups)
    if len(groups) > 1:
        groups = _merged(groups)
    _share_out_weapons(root, shared, groups, warnings)
    if shared.changes or any(group.changes for group in groups):
        _apply_changes(shared, groups)
    abilities = apply_defences(shared, groups)
    wards = {each: ward[1] for each in root.keywords if "+" in each and (ward := _WARD.fullmatch(each))}
    rules = [f"Ward {face}+" for face in wards.values()]
    rules += [rule for rule in groups[0].rules if all(rule in group.rules for group in groups)] if groups else []
    models = tuple(_model(group, rules, warnings) for group in groups)
    weapons = _weapons(groups)
    for weapon in weapons:
        if weapon.enabled or weapon.notes or weapon.damage:  # With no profile at all, it has its own warning.
            warnings += weapon_warnings(weapon)
    unit = Unit(
        name=root.name,
        points=points,
        keywords=tuple(each for each in root.keywords if each not in wards) if wards else root.keywords,
        rules=tuple(dict.fromkeys(rules)),
        models=_named_by_profile(models, groups) if name_by_profile else models,
        weapons=weapons,
        abilities=abilities,
        legal_loadout=True,
    )
    return Assembled(unit, list(dict.fromkeys(warnings)))


def profile_for(name: str, profiles: Sequence[Model]) -> Model | None:
    if len(profiles) < 2:
        return profiles[0] if profiles else None
    name = re.split(r" w/| with ", name)[0] if all(" w" not in profile.name for profile in profiles) else name
    return max(profiles, key=lambda profile: names.likeness(name, profile.name))


def weapon_identity(weapon: Weapon) -> tuple[object, ...]:
    """Equal for weapons that differ only in spelling and in who carries how many."""
    numbers = (weapon.range, weapon.attacks, weapon.skill, weapon.strength, weapon.wound, weapon.ap, weapon.damage)
    return weapon.name.casefold(), weapon.mode.casefold(), weapon.type, numbers, frozenset(weapon.rules), weapon.notes


def _is_model(selection: Selection, bearer: ModelGroup | None, is_root: bool) -> bool:
    if selection.kind == "upgrade" and not is_root and (bearer or not selection.profiles):
        return False
    inner = [below for below in selection.below() if below.kind == "model"]
    if selection.kind == "model":
        # With models inside, it is one itself only if it has a profile that they don't need.
        return not inner or (bool(selection.profiles) and all(below.profiles for below in inner))
    return not inner and (bool(selection.profiles) or not any(below.profiles for below in selection.below()))


def _gather(
    selection: Selection,
    bearer: ModelGroup | None,
    inherited: tuple[Model, ...],
    shared: ModelGroup,
    groups: list[ModelGroup],
) -> None:
    is_root = not shared.name
    if is_root:
        shared.name = selection.name or "Unit"
    if _is_model(selection, bearer, is_root):
        profile = profile_for(selection.name, selection.profiles)
        bearer = ModelGroup(selection.name, selection.number, profile, inherited, () if is_root else selection.keywords)
        groups.append(bearer)
    elif bearer and bearer.profile is None and selection.profiles:
        bearer.profile = profile_for(bearer.name, selection.profiles)
    holder = bearer or shared
    for weapon in selection.weapons:
        holder.weapons.append((weapon, weapon.count * selection.number))
    for ability in selection.abilities:
        if not ability.giver:  # The others await a detachment.
            holder.abilities.append(ability)
            holder.hold((ability.name, ability.text), MOST_MODELS if is_root else selection.number)
    if selection.changes:
        if selection.kind == "upgrade":
            holder.changed_by += [(selection.abilities, change) for change in selection.changes]
        holder.changes += selection.changes * min(
            10, max(1, selection.number // (holder.count or selection.number or 1))
        )
    for child in selection.children:
        _gather(child, bearer, selection.profiles or inherited, shared, groups)


def _share_out_profiles(groups: list[ModelGroup]) -> None:
    own = [group.profile for group in groups if group.profile]
    for group in groups:
        if group.profile is None:
            group.profile = profile_for(group.name, group.inherited or own)


def _merged(groups: list[ModelGroup]) -> list[ModelGroup]:
    """Join groups that are listed apart but are alike."""
    alike: dict[object, ModelGroup] = {}
    for group in groups:
        each = frozenset((weapon, count / group.count) for weapon, count in group.weapons), len(group.weapons)
        defences = frozenset(ability for ability in group.abilities if read_defences(ability.name, ability.text).grants)
        first = alike.setdefault((group.name, group.profile, group.keywords, each, defences, *group.changes), group)
        if first is not group:
            first.count += group.count
            first.weapons += group.weapons
            first.abilities += group.abilities
            for key, count in group.held.items():
                first.hold(key, count)
    return sorted(alike.values(), key=lambda group: -group.count)


def _share_out_weapons(root: Selection, shared: ModelGroup, groups: list[ModelGroup], warnings: list[str]) -> None:
    """Give bearers to the weapons that are listed under the unit, not under a model."""
    if not shared.weapons or not groups:
        return
    armed = any(group.weapons for group in groups)
    idle = []
    for weapon, count in shared.weapons:
        if weapon not in root.weapons:
            if count == sum(group.count for group in groups):
                for group in groups:
                    group.weapons.append((weapon, group.count))
            else:
                groups[0].weapons.append((weapon, count))
        elif not armed:
            for group in groups:
                group.weapons.append((weapon, group.count))
            warnings.append("The file doesn't say who carries its weapons, so every model has one of each.")
        elif all(weapon.name != carried.name for group in groups for carried, _ in group.weapons):
            groups[0].weapons.append((replace(weapon, enabled=False), count))
            idle.append(weapon.name)
    if idle:
        warnings.append(f"Switched off, because no model carries them: {listed(list(dict.fromkeys(idle)))}.")


def _apply_changes(shared: ModelGroup, groups: list[ModelGroup]) -> None:
    wide = list(dict.fromkeys(change for group in (shared, *groups) for change in group.changes if change.whole_unit))
    is_lone = len(groups) == 1 and groups[0].count == 1
    if is_lone:
        groups[0].changes += shared.changes
    for holder in (shared, *groups):
        for abilities, change in holder.changed_by:
            if holder is not shared or is_lone or change.whole_unit:
                causes = {each.name for each in abilities}
                holder.abilities = [
                    with_built_in([each], [change.field])[0] if each.name in causes else each
                    for each in holder.abilities
                ]
    for group in groups:
        for change in (*wide, *(change for change in group.changes if not change.whole_unit)):
            group.profile = group.profile and changed_model(group.profile, change)
            group.weapons = [(changed_weapon(weapon, change), count) for weapon, count in group.weapons]


def _model(group: ModelGroup, unit_rules: list[str], warnings: list[str]) -> Model:
    profile = group.profile or Model()
    values = {name: getattr(profile, name) for name in ("toughness", "save", "invulnerable", "wounds")}
    for name, text in values.items():
        if not is_readable(name, text):
            warnings.append(f"{group.name} has {describe_value(name, text)}, which is not understood or applied.")
            values[name] = ""
    if group.profile is None:
        warnings.append(f"The file has no profile for {group.name}, so it can't be a target until you fill one in.")
    elif not profile.wounds:
        warnings.append(f"{group.name} has no Wounds or Health, so it never dies.")
    elif not profile.save:
        warnings.append(f"The Save of {group.name} is blank, so it has none until you fill one in.")
    rules = tuple(dict.fromkeys(rule for rule in group.rules if rule not in unit_rules))
    return Model(name=group.name, count=group.count, keywords=group.keywords, rules=rules, **values)


def _named_by_profile(models: tuple[Model, ...], groups: list[ModelGroup]) -> tuple[Model, ...]:
    taken = {model.name for model in models}
    renamed = []
    for model, group in zip(models, groups, strict=True):
        name = group.profile.name if group.profile else ""
        stands_for_it = group.count > 1 or [each.profile and each.profile.name for each in groups].count(name) == 1
        takes_it = name not in ("", model.name) and (
            (name not in taken and stands_for_it) or names.key(name) == names.key(model.name)
        )
        renamed.append(replace(model, name=name) if takes_it else model)
        taken.add(name)
    return tuple(renamed)


def _weapons(groups: list[ModelGroup]) -> tuple[Weapon, ...]:
    carried: dict[object, tuple[Weapon, dict[int, int]]] = {}
    for position, group in enumerate(groups):
        for weapon, count in group.weapons:
            counts = carried.setdefault((weapon_identity(weapon), weapon.enabled), (weapon, {}))[1]
            counts[position] = counts.get(position, 0) + count
    weapons = [
        replace(weapon, count=sum(counts.values()), carriers=tuple(map(Carrier, counts, counts.values())))
        for weapon, counts in carried.values()
    ]
    return tuple(sorted(weapons, key=lambda weapon: weapon.type == "melee"))
