"""Edits to a unit's models that keep its weapons and abilities, their carriers and its points in step."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from desktop_app.model.army.units import Ability, Carrier, Model, Unit, Weapon
from desktop_app.model.basics.sequences import apportioned, replaced
from desktop_app.model.basics.text import fold


def unit_size(unit: Unit) -> int:
    """Its own models, without those of attached leaders."""
    return sum(model.count for model in unit.models if not model.leader)


def price_at(unit: Unit, models: int) -> float | None:
    """What its catalogue asks for so many models. None if it has no such size."""
    known = unit.sizes and models >= (unit.sizes[0].least or unit.sizes[0].models)
    return next((size.points for size in unit.sizes if size.models >= models), None) if known else None


def add_model(unit: Unit, model: Model, position: int | None = None) -> Unit:
    """With `model` at `position`, or last. It carries nothing yet."""
    last = len(unit.models)
    added = replace(
        unit, models=(*unit.models, model), points=points_changed_by(unit.points, model.points, model.count)
    )
    return added if position is None else move_model(added, last, position)


def move_model(unit: Unit, position: int, to: int) -> Unit:
    order = list(range(len(unit.models)))
    order.insert(max(0, to), order.pop(position))
    return keep_models(unit, order)


def remove_model(unit: Unit, position: int) -> Unit:
    """Without that group of models and the weapons that they carry."""
    points = resize_model(unit, position, 0).points if len(unit.models) > 1 else unit.points
    return replace(keep_models(unit, [at for at in range(len(unit.models)) if at != position]), points=points)


def keep_models(unit: Unit, order: Sequence[int]) -> Unit:
    """With only the groups at the positions `order`, in that order, less what the others carried. Points stay."""
    moved = {old: new for new, old in enumerate(order)}
    weapons = []
    for weapon in unit.weapons:
        carriers = [Carrier(moved[each.model], each.count) for each in weapon.carriers if each.model in moved]
        count = max(0, weapon.count - _total(weapon.carriers) + _total(carriers))
        if carriers or count or not weapon.carriers:
            weapons.append(replace(weapon, count=count, carriers=tuple(sorted(carriers, key=lambda each: each.model))))
    abilities = []
    for ability in unit.abilities:
        carriers = [Carrier(moved[each.model], each.count) for each in ability.carriers if each.model in moved]
        if carriers or not ability.carriers:
            abilities.append(replace(ability, carriers=tuple(carriers)))
    models = tuple(unit.models[at] for at in order)
    return replace(unit, models=models, weapons=tuple(weapons), abilities=tuple(abilities))


def resize_model(unit: Unit, position: int, count: int) -> Unit:
    """With `count` models in that group. Their weapons and the unit's points are scaled."""
    return _resized(unit, {position: count})


def resize_unit(unit: Unit, size: int) -> Unit:
    """With `size` models of its own. Leaders stay as they are, and so does a lone model such as a sergeant."""
    own = {at: model.count for at, model in enumerate(unit.models) if not model.leader}
    if not own:
        return unit
    scaled = {at: count for at, count in own.items() if count > 1} or {max(own, key=lambda at: (own[at], at)): 1}
    fixed = sum(count for at, count in own.items() if at not in scaled)
    if size < fixed:
        scaled, fixed = own, 0
    return _resized(unit, dict(zip(scaled, apportioned(size - fixed, list(scaled.values())), strict=True)))


def set_weapon_count(unit: Unit, position: int, count: int) -> Unit:
    """With `count` of that weapon, shared among its carriers as before."""
    weapon = unit.weapons[position]
    shares = apportioned(count, [carrier.count for carrier in weapon.carriers])
    carriers = tuple(Carrier(carrier.model, share) for carrier, share in zip(weapon.carriers, shares, strict=True))
    changed = replace(weapon, count=count, carriers=carriers)
    return replace(unit, weapons=replaced(unit.weapons, position, changed))


def _resized(unit: Unit, counts: Mapping[int, int]) -> Unit:
    models = tuple(replace(model, count=counts.get(at, model.count)) for at, model in enumerate(unit.models))
    resized = replace(unit, models=models)
    # For each group of models, and last for the unit as a whole: how many of each weapon it has.
    held = [[_held_by(at, weapon) for weapon in unit.weapons] for at in range(len(models))]
    held.append([max(0, weapon.count - _total(weapon.carriers)) for weapon in unit.weapons])
    sizes = [(old.count, new.count) for old, new in zip(unit.models, models, strict=True)]
    sizes.append((unit_size(unit), unit_size(resized)) if unit_size(unit) and unit_size(resized) else (1, 1))
    held = [_scaled(unit.weapons, each, *size) for each, size in zip(held, sizes, strict=True)]
    weapons = []
    for at, weapon in enumerate(unit.weapons):
        groups = dict.fromkeys(each.model for each in weapon.carriers if each.model < len(models))
        carriers = tuple(Carrier(group, held[group][at]) for group in groups)
        weapons.append(replace(weapon, count=_total(carriers) + held[-1][at], carriers=carriers))
    abilities = tuple(_scaled_ability(ability, sizes[:-1]) for ability in unit.abilities)
    return replace(resized, weapons=tuple(weapons), abilities=abilities, points=_scaled_points(unit, resized))


def _scaled_ability(ability: Ability, sizes: Sequence[tuple[int, int]]) -> Ability:
    """What every model of a group had, every model still has. What only some had stays with as many."""
    carriers = (
        Carrier(each.model, sizes[each.model][1])
        if each.model < len(sizes) and each.count >= sizes[each.model][0]
        else each
        for each in ability.carriers
    )
    return replace(ability, carriers=tuple(carriers))


def _held_by(model: int, weapon: Weapon) -> int:
    return _total(carrier for carrier in weapon.carriers if carrier.model == model)


def _scaled(weapons: Sequence[Weapon], held: list[int], old: int, new: int) -> list[int]:
    """How many of each weapon `new` models have, if `old` models had `held`.

    Weapons that only some have are rounded together with their like, so that one gun each stays one gun each.
    """
    if not old:
        return [count or new for count in held]  # An emptied group no longer says how many each had.
    keys = [(weapon.name, held[at]) if weapon.mode else at for at, weapon in enumerate(weapons)]  # Modes go together.
    partial: dict[object, dict[object, int]] = {}
    for key, weapon, count in zip(keys, weapons, held, strict=True):
        if count % old:
            partial.setdefault(slot_of(weapon), {})[key] = count % old
    shares = {}
    for slot, counts in partial.items():
        parts = apportioned(max(min(1, new), round(sum(counts.values()) * new / old)), list(counts.values()))
        while 0 in parts and max(parts) > 1:  # A special weapon survives in a smaller squad.
            parts[parts.index(max(parts))] -= 1
            parts[parts.index(0)] = 1
        shares[slot] = dict(zip(counts, parts, strict=True))
    return [
        count // old * new + (shares[slot_of(weapon)][key] if count % old else 0)
        for key, weapon, count in zip(keys, weapons, held, strict=True)
    ]


def slot_of(weapon: Weapon) -> tuple[str, bool, bool]:
    """Weapons that a model would have in place of each other share this."""
    return weapon.type, weapon.enabled, any(fold(text) in ("pistol", "close-quarters") for text in weapon.rules)


def _scaled_points(old: Unit, new: Unit) -> float | None:
    """By the catalogue's table. Past that, models with no points of their own share what the others leave."""
    if old.points is None:
        return None
    was, now = price_at(old, unit_size(old)), price_at(old, unit_size(new))
    if was and now and all(each in new.models for each in old.models if each.leader):
        return points_changed_by(old.points, now - was, 1)
    unpriced = sum(model.count for model in old.models if model.points is None and not model.leader)
    rest = max(0, old.points - sum((model.points or 0) * model.count for model in old.models))
    points: float | None = old.points
    for before, after in zip(old.models, new.models, strict=True):
        each = rest / unpriced if before.points is None and unpriced and not before.leader else before.points
        points = points_changed_by(points, each, after.count - before.count)
    return points


def points_changed_by(points: float | None, each: float | None, count: int) -> float | None:
    return points if points is None or each is None else max(0, round(points + each * count, 6))


def _total(carriers: Iterable[Carrier]) -> int:
    return sum(carrier.count for carrier in carriers)
