"""The other ways in which a unit may be armed, from the weapons that it has switched off."""

from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from desktop_app.model.army.edits import points_changed_by, slot_of
from desktop_app.model.army.swapping import allowed, objections, offers_of, with_swap
from desktop_app.model.army.units import Carrier, Unit, Weapon, WeaponType
from desktop_app.model.basics.errors import InputError
from desktop_app.model.rules.values import parse_range, parse_strength

CAVEAT = "Each swaps one weapon for the one most like it, so check the datasheet's limits."


def spare_weapons(unit: Unit, kind: WeaponType) -> list[Weapon]:
    """One mode of each."""
    used = {weapon.name for weapon in unit.weapons if weapon.enabled and weapon.type == kind}
    spare = (each for each in unit.weapons if each.type == kind and each.name not in used and each.attacks.strip())
    return list({weapon.name: weapon for weapon in spare if weapon.count}.values())


def variants_of(unit: Unit, kind: WeaponType) -> Iterator[Unit]:
    """The loadouts that differ in weapons of that kind: by the catalogue's options, or else by likeness."""
    return _by_options(unit, kind) if offers_of(unit) else _by_likeness(unit, kind)


def _by_options(unit: Unit, kind: WeaponType) -> Iterator[Unit]:
    """Each option is taken as often as it may be, or not at all. Those with the fewest changes come first."""
    spare = {weapon.name for weapon in spare_weapons(unit, kind)}
    offers = [each for each in offers_of(unit) if each.name in spare and allowed(unit, each)]
    seen, faults, waiting = {frozenset(_counts(unit, kind).items())}, objections(unit), deque([(unit, 0)])
    while waiting:
        start, first = waiting.popleft()
        for position, offer in enumerate(offers[first:], first):
            variant = with_swap(start, offer, allowed(start, offer))
            armed = frozenset(_counts(variant, kind).items())
            if armed not in seen and objections(variant) == faults:
                seen.add(armed)
                waiting.append((variant, position + 1))
                yield variant


def _by_likeness(unit: Unit, kind: WeaponType) -> Iterator[Unit]:
    """With each spare weapon in place of the most similar that its carriers have."""
    for spare in spare_weapons(unit, kind):
        taken = spare.carriers[0] if spare.carriers else None
        held = [each for each in unit.weapons if each.enabled and each.type == kind and _held(each, taken)]
        given_up = min(held, key=lambda each: _unlikeness(each, spare), default=None)
        weapons, points = [], points_changed_by(unit.points, spare.points, spare.count)
        for weapon in unit.weapons:
            if (weapon.name, weapon.type) == (spare.name, kind):
                weapons.append(replace(weapon, enabled=True))
            elif given_up and weapon.enabled and (weapon.name, weapon.type) == (given_up.name, kind):
                weapons.append(_less(weapon, taken, spare.count))
            else:
                weapons.append(weapon)
        if given_up:
            points = points_changed_by(points, given_up.points, -min(spare.count, _held(given_up, taken)))
        yield replace(unit, weapons=tuple(weapons), points=points)


def _held(weapon: Weapon, by: Carrier | None) -> int:
    return (
        sum(each.count for each in weapon.carriers if each.model == by.model)
        if by and weapon.carriers
        else weapon.count
    )


def _less(weapon: Weapon, by: Carrier | None, count: int) -> Weapon:
    gone = min(count, _held(weapon, by))
    if gone == weapon.count:
        return replace(weapon, enabled=False)
    carriers = (
        replace(each, count=each.count - gone) if by and each.model == by.model else each for each in weapon.carriers
    )
    return replace(weapon, count=weapon.count - gone, carriers=tuple(carriers))


def _unlikeness(weapon: Weapon, other: Weapon) -> tuple[bool, float]:
    def size(each: Weapon) -> float:
        with suppress(InputError):
            strength = parse_strength(each.strength)
            return (strength.mean if strength else 0) + (parse_range(each.range) or 0) / 6
        return 0

    return slot_of(weapon) != slot_of(replace(other, enabled=True)), abs(size(weapon) - size(other))


def gained(unit: Unit, variant: Unit, kind: WeaponType) -> str:
    """What `variant` has more of, such as "2 × Arc lance", or for several "2×lance, hose"; or else what it lacks."""
    before, after = _counts(unit, kind), _counts(variant, kind)
    more = [f"{count} × {name}" if count > 1 else name for name, count in (after - before).items()]
    if len(more) > 1:
        names = {weapon.name for weapon in unit.weapons if weapon.type == kind}
        more = [f"{count}×" * (count > 1) + _nickname(name, names) for name, count in (after - before).most_common()]
    return ", ".join(more or [f"No {name}" if name not in after else f"Fewer {name}" for name in before - after])


def _nickname(name: str, names: set[str]) -> str:
    """The last of its longer words that no other weapon has, if there is one."""
    shared = {word for other in names - {name} for word in other.casefold().split()}
    return next((word for word in reversed(name.split()) if len(word) > 3 and word.casefold() not in shared), name)


def _counts(unit: Unit, kind: WeaponType) -> Counter[str]:
    modes = Counter[tuple[str, str]]()
    for weapon in unit.weapons:
        modes[weapon.name, weapon.mode] += weapon.count * (weapon.enabled and weapon.type == kind)
    return Counter({name: count for (name, _), count in modes.items() if count})
