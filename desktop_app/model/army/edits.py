"""Edits to a unit's models and leaders that keep its weapons, their carriers and its points in step."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from desktop_app.model.army.leader_rules import is_personal, keep_own_defences, narrow_to_leader, restore_to_leader
from desktop_app.model.army.units import Ability, Carrier, Model, Unit, Weapon
from desktop_app.model.basics.sequences import replaced
from desktop_app.model.basics.text import fold


def unit_size(unit: Unit) -> int:
    """Its own models, without those of attached leaders."""
    return sum(model.count for model in unit.models if not model.leader)


def add_model(unit: Unit, model: Model, position: int | None = None) -> Unit:
    """With `model` at `position`, or last. It carries nothing yet."""
    last = len(unit.models)
    added = replace(unit, models=(*unit.models, model), points=_changed_by(unit.points, model.points, model.count))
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
    return replace(unit, models=tuple(unit.models[at] for at in order), weapons=tuple(weapons))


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
    return _resized(unit, dict(zip(scaled, _apportioned(size - fixed, list(scaled.values())), strict=True)))


def set_weapon_count(unit: Unit, position: int, count: int) -> Unit:
    """With `count` of that weapon, shared among its carriers as before."""
    weapon = unit.weapons[position]
    shares = _apportioned(count, [carrier.count for carrier in weapon.carriers])
    carriers = tuple(Carrier(carrier.model, share) for carrier, share in zip(weapon.carriers, shares, strict=True))
    changed = replace(weapon, count=count, carriers=carriers)
    return replace(unit, weapons=replaced(unit.weapons, position, changed))


def leaders_of(unit: Unit) -> tuple[str, ...]:
    """The names under which leaders are attached."""
    return tuple(dict.fromkeys(model.leader for model in unit.models if model.leader))


def attach_leader(unit: Unit, leader: Unit) -> Unit:
    """One unit of the two. What was the leader's alone stays so; see `narrow_to_leader`.

    Its abilities, with any phrase that can't be applied, follow the unit's as "Leader's name: ability".
    """
    if inner := leaders_of(leader):
        rest, last = detach_leader(leader, inner[-1])
        return attach_leader(attach_leader(unit, rest), last)
    taken = leaders_of(unit)
    stem = leader.name or "Leader"
    name = next(name for name in (stem, *(f"{stem} {n + 2}" for n in range(len(taken)))) if name not in taken)
    unit = unit if taken else keep_own_defences(unit)
    leader = narrow_to_leader(leader if leader.models else replace(leader, models=(Model(name),)))
    models = (
        replace(model, name=model.name or name, leader=name, points=points)
        for model, points in zip(leader.models, _points_per_model(leader), strict=True)
    )
    return replace(
        unit,
        name=f"{unit.name} + {name}" if unit.name else "",
        points=_changed_by(unit.points, leader.points, 1),
        models=(*unit.models, *models),
        weapons=(*unit.weapons, *(_carried_from(len(unit.models), weapon, leader.models) for weapon in leader.weapons)),
        abilities=(*unit.abilities, *(replace(each, name=f"{name}: {each.name}") for each in leader.abilities)),
        legal_loadout=unit.legal_loadout or leader.legal_loadout,
    )


def detach_leader(unit: Unit, name: str) -> tuple[Unit, Unit]:
    """The unit without the leader attached as `name`, and that leader as a unit of its own."""
    leaving = [at for at, model in enumerate(unit.models) if model.leader == name]
    prefix = f"{name}: "
    abilities: dict[bool, list[Ability]] = {True: [], False: []}
    for ability in unit.abilities:
        abilities[ability.name.startswith(prefix)].append(replace(ability, name=ability.name.removeprefix(prefix)))
    carried = tuple(replace(weapon, count=_total(weapon.carriers)) for weapon in unit.weapons if weapon.carriers)
    leader = keep_models(Unit(name, models=unit.models, weapons=carried, legal_loadout=unit.legal_loadout), leaving)
    prices = [model.points * model.count for model in leader.models if model.points is not None]
    leader = replace(
        leader,
        points=round(sum(prices), 6) if prices else None,
        models=tuple(replace(model, leader="") for model in leader.models),
        abilities=tuple(abilities[True]),
    )
    rest = replace(
        keep_models(unit, [at for at in range(len(unit.models)) if at not in leaving]),
        name=" + ".join(part for at, part in enumerate(unit.name.split(" + ")) if not at or part != name),
        points=_changed_by(unit.points, leader.points, -1),
        abilities=tuple(abilities[False]),
    )
    return rest, restore_to_leader(leader)


def with_ability_rules(unit: Unit, position: int, rules: tuple[str, ...]) -> tuple[Unit, str]:
    """With `rules` standing for that ability; and the name of the leader, if they went to that one alone."""
    ability = replace(unit.abilities[position], rules=rules)
    unit = replace(unit, abilities=replaced(unit.abilities, position, ability))
    owner = next((name for name in leaders_of(unit) if ability.name.startswith(f"{name}: ")), "")
    return (
        (attach_leader(*detach_leader(unit, owner)), owner) if owner and rules and is_personal(ability) else (unit, "")
    )


def with_leaders(units: Sequence[Unit]) -> tuple[Unit, ...]:
    """An army as it stands on the table: each unit that `leads` another is attached to it, or to what that one leads.

    Of several units with the name, it takes the nearest of those with the fewest leaders. A unit stays alone if its
    link leads nowhere or in a circle, or if either end has no models.
    """
    led: dict[int, int] = {}

    def head_of(at: int) -> int:
        while at in led:
            at = led[at]
        return at

    for at, unit in enumerate(units):
        if unit.leads and unit.models:
            named = [i for i, other in enumerate(units) if other.models and fold(other.name) == fold(unit.leads)]
            ranks = [(list(led.values()).count(i), abs(i - at), -i) for i in named if head_of(i) != at]
            if ranks:
                led[at] = -min(ranks)[2]
    joined = {at: unit for at, unit in enumerate(units) if at not in led}
    for at in led:
        joined[head_of(at)] = attach_leader(joined[head_of(at)], units[at])
    return tuple(joined.values())


def _carried_from(first: int, weapon: Weapon, models: Sequence[Model]) -> Weapon:
    """A leader's weapon, once its `models` stand from the position `first` on. All of it gets a carrier."""
    weights = [_held_by(at, weapon) for at in range(len(models))]
    weights = weights if any(weights) else [model.count for model in models]
    shares = _apportioned(weapon.count, weights)
    carriers = tuple(Carrier(first + at, share) for at, share in enumerate(shares) if share)
    return replace(weapon, carriers=carriers or (Carrier(first, 0),))


def _points_per_model(unit: Unit) -> list[float | None]:
    """The unit's points shared among its models, in proportion to their own if all have them."""
    prices = [model.points for model in unit.models]
    if unit.points is None:
        return prices
    weights = [price or 1.0 for price in prices] if all(prices) else [1.0] * len(prices)
    whole = sum(weight * model.count for weight, model in zip(weights, unit.models, strict=True)) or 1
    return [unit.points * weight / whole for weight in weights]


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
    return replace(resized, weapons=tuple(weapons), points=_scaled_points(unit, resized))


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
            partial.setdefault(_slot(weapon), {})[key] = count % old
    shares = {}
    for slot, counts in partial.items():
        parts = _apportioned(max(min(1, new), round(sum(counts.values()) * new / old)), list(counts.values()))
        while 0 in parts and max(parts) > 1:  # A special weapon survives in a smaller squad.
            parts[parts.index(max(parts))] -= 1
            parts[parts.index(0)] = 1
        shares[slot] = dict(zip(counts, parts, strict=True))
    return [
        count // old * new + (shares[_slot(weapon)][key] if count % old else 0)
        for key, weapon, count in zip(keys, weapons, held, strict=True)
    ]


def _slot(weapon: Weapon) -> tuple[str, bool, bool]:
    """Weapons that a model would have in place of each other share this."""
    return weapon.type, weapon.enabled, any(fold(text) in ("pistol", "close-quarters") for text in weapon.rules)


def _scaled_points(old: Unit, new: Unit) -> float | None:
    """Models with no points of their own share equally what the others leave of the unit's."""
    if old.points is None:
        return None
    unpriced = sum(model.count for model in old.models if model.points is None and not model.leader)
    rest = max(0, old.points - sum((model.points or 0) * model.count for model in old.models))
    points: float | None = old.points
    for before, after in zip(old.models, new.models, strict=True):
        each = rest / unpriced if before.points is None and unpriced and not before.leader else before.points
        points = _changed_by(points, each, after.count - before.count)
    return points


def _changed_by(points: float | None, each: float | None, count: int) -> float | None:
    return points if points is None or each is None else max(0, round(points + each * count, 6))


def _apportioned(total: int, weights: Sequence[int]) -> list[int]:
    """`total` in whole parts, in proportion to `weights`; the largest remainders are rounded up."""
    weights = weights if any(weights) else [1] * len(weights)
    parts = [divmod(total * weight, sum(weights)) for weight in weights]
    by_remainder = sorted(range(len(parts)), key=lambda at: -parts[at][1])
    rounded_up = by_remainder[: total - sum(whole for whole, _ in parts)]
    return [whole + (at in rounded_up) for at, (whole, _) in enumerate(parts)]


def _total(carriers: Iterable[Carrier]) -> int:
    return sum(carrier.count for carrier in carriers)
