"""Carries the user's edit of a unit over to another version of it."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import fields, replace
from typing import Any, TypeVar

from desktop_app.model.army.edits import resize_model
from desktop_app.model.army.units import Ability, Carrier, Model, Unit, Weapon
from desktop_app.model.basics.text import fold

Item = TypeVar("Item", Unit, Model, Weapon, Ability)
Carried = TypeVar("Carried", Weapon, Ability)
Key = tuple[Hashable, int]  # What names an item, and how many before it have that name.
_LISTS_OF_WORDS = ("rules", "keywords", "notes", "only_against")


def merged(before: Unit, mine: Unit, theirs: Unit) -> Unit:
    """`theirs`, with all that the user changed between `before` and `mine`. Where both changed it, the user wins."""
    if theirs == before:
        return mine
    if mine == before:
        return theirs
    sizes = {key: model.count for key, model in _models(mine).items()}
    resized = {key: sizes[key] for key, old in _models(before).items() if sizes.get(key, old.count) != old.count}
    versions = (_resized(before, resized), mine, _resized(theirs, resized))  # So that a new weapon is scaled too.
    models = _merged_items(*map(_models, versions))
    # Carriers give models by position, so all three versions are renumbered alike. The lost models come last.
    order = list(dict.fromkeys([*models, *(key for unit in versions for key in _models(unit))]))
    weapons = _merged_items(*(_weapons(unit, order) for unit in versions))
    abilities = _merged_items(*(_abilities(unit, order) for unit in versions))
    return replace(
        _merged_fields(*versions),
        models=tuple(models.values()),
        weapons=tuple(filter(None, (_carried_by(len(models), weapon) for weapon in weapons.values()))),
        abilities=tuple(abilities.values()),
    )


def _keyed(items: Iterable[Item], name: Callable[[Item], Hashable]) -> dict[Key, Item]:
    seen: Counter[Hashable] = Counter()
    keyed = {}
    for item in items:
        keyed[name(item), seen[name(item)]] = item
        seen[name(item)] += 1
    return keyed


def _models(unit: Unit) -> dict[Key, Model]:
    return _keyed(unit.models, lambda model: (fold(model.name), model.leader))


def _weapons(unit: Unit, order: list[Key]) -> dict[Key, Weapon]:
    return _keyed(_renumbered(unit.weapons, unit, order), lambda each: (fold(each.name), fold(each.mode), each.type))


def _abilities(unit: Unit, order: list[Key]) -> dict[Key, Ability]:
    return _keyed(_renumbered(unit.abilities, unit, order), lambda each: fold(each.title))


def _renumbered(items: Iterable[Carried], unit: Unit, order: list[Key]) -> Iterator[Carried]:
    places = dict(enumerate(map(order.index, _models(unit))))
    for item in items:
        carriers = (Carrier(places[each.model], each.count) for each in item.carriers if each.model in places)
        yield replace(item, carriers=tuple(sorted(carriers, key=lambda each: each.model)))


def _resized(unit: Unit, counts: dict[Key, int]) -> Unit:
    for position, key in enumerate(_models(unit)):
        if key in counts:
            unit = resize_model(unit, position, counts[key])
    return unit


def _carried_by(models: int, weapon: Weapon) -> Weapon | None:
    """Less what was carried by any but the first `models` groups. None if that was all."""
    kept = tuple(each for each in weapon.carriers if each.model < models)
    lost = sum(each.count for each in weapon.carriers if each.model >= models)
    return replace(weapon, count=max(0, weapon.count - lost), carriers=kept) if kept or not weapon.carriers else None


def _merged_items(before: dict[Key, Item], mine: dict[Key, Item], theirs: dict[Key, Item]) -> dict[Key, Item]:
    """What either side took out stays out, and what either added comes in."""
    reordered = [key for key in mine if key in before] != [key for key in before if key in mine]
    result = {}
    for key in {**mine, **theirs} if reordered else {**theirs, **mine}:
        if key not in before:
            result[key] = mine[key] if key in mine else theirs[key]
        elif key in mine and key in theirs:
            result[key] = _merged_fields(before[key], mine[key], theirs[key])
    return result


def _merged_fields(before: Item, mine: Item, theirs: Item) -> Item:
    changes: dict[str, Any] = {}
    for field in fields(before):
        old, own, new = (getattr(version, field.name) for version in (before, mine, theirs))
        if own != old:
            changes[field.name] = _merged_words(old, own, new) if field.name in _LISTS_OF_WORDS else own
    if isinstance(mine, Weapon) and changes.keys() & {"count", "carriers"}:  # One is the other's total.
        changes |= {"count": mine.count, "carriers": mine.carriers}
    return replace(theirs, **changes)


def _merged_words(before: tuple[str, ...], mine: tuple[str, ...], theirs: tuple[str, ...]) -> tuple[str, ...]:
    kept = (word for word in mine if word in theirs or word not in before)
    return (*kept, *(word for word in theirs if word not in before and word not in mine))
