"""Taking a catalogue's other weapons in place of those that they replace, and what the catalogue doesn't allow."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from desktop_app.model.army.edits import set_weapon_count, unit_size
from desktop_app.model.army.units import Allowance, Carrier, Swap, Unit, Weapon
from desktop_app.model.basics.sequences import replaced
from desktop_app.model.basics.wording import counted, listed


class Offer(NamedTuple):
    """A weapon that one group of a unit's models may take."""

    name: str
    group: int
    swap: Swap


def offers_of(unit: Unit) -> list[Offer]:
    found = []
    for weapon in unit.weapons:
        leaders = {unit.models[each.model].leader for each in weapon.carriers if each.model < len(unit.models)} or {""}
        for swap in weapon.swaps:
            groups = (at for at, each in enumerate(unit.models) if each.name == swap.model and each.leader in leaders)
            found += [Offer(weapon.name, group, swap) for group in list(groups)[:1]]
    return list(dict.fromkeys(found))


def with_weapon_switched(unit: Unit, position: int, on: bool) -> Unit:
    """An alternative comes in place of what it replaces, which comes back when it goes; and the other way round."""
    weapon, offers = unit.weapons[position], offers_of(unit)
    groups = {each.model for each in weapon.carriers}
    own = _offers_for(unit, weapon)
    before = unit
    if own and on:
        unit = with_swap(unit, own[0], max(1, min(allowed(unit, own[0]), weapon.count // own[0].swap.each)))
    elif own:
        for offer in own:
            unit = with_swap(unit, offer, 0)
    elif on:
        for offer in offers:
            if weapon.name in offer.swap.replaces and offer.group in groups:
                unit = with_swap(unit, offer, 0)
    if unit != before and unit.weapons[position].enabled == on:
        return unit
    return replace(before, weapons=replaced(before.weapons, position, replace(weapon, enabled=on)))


def with_weapon_count(unit: Unit, position: int, count: int) -> Unit:
    """More of an alternative means fewer of what it replaces."""
    weapon = unit.weapons[position]
    own = [offer for offer in _offers_for(unit, weapon) if taken(unit, offer)]
    if len(own) == 1 and count and weapon.count == taken(unit, own[0]) * own[0].swap.each:
        unit = with_swap(unit, own[0], -(-count // own[0].swap.each))
    return unit if unit.weapons[position].count == count else set_weapon_count(unit, position, count)


def with_swap(unit: Unit, offer: Offer, times: int) -> Unit:
    """With the offer taken so many times, allowed or not. Rivals give way where there is no room for both."""
    for rival in offers_of(unit):
        while rival != offer and taken(unit, rival) and _crowds_out(unit, rival, offer, times):
            unit = _swapped(unit, rival, -1)
    return _swapped(unit, offer, times - taken(unit, offer))


def taken(unit: Unit, offer: Offer) -> int:
    """How many times. Weapons that only came along with another don't count."""
    others = [each for each in offers_of(unit) if each.group == offer.group and offer.name in each.swap.brings]
    along = sum(
        _held(unit, each.name, each.group) // each.swap.each * each.swap.brings.count(offer.name)
        for each in others
        if each.name not in offer.swap.brings
    )
    return max(_held(unit, offer.name, offer.group) - along, 0) // offer.swap.each


def allowed(unit: Unit, offer: Offer) -> int:
    """How many times the catalogue lets it be taken, at the unit's size."""
    by_models = unit.models[offer.group].count * offer.swap.per_model
    return min(
        by_models, *(_most(steps, unit, offer, by_models) for steps in (offer.swap.most, offer.swap.most_in_slot))
    )


def objections(unit: Unit) -> list[str]:
    """A sentence on each thing about the unit that its catalogue doesn't allow."""
    return list(dict.fromkeys(_objections(unit)))


def legal_sizes(unit: Unit) -> list[int]:
    """Empty if they are not known."""
    return [models for size in unit.sizes for models in range(size.least or size.models, size.models + 1)]


def _objections(unit: Unit) -> Iterator[str]:
    if unit.sizes and unit_size(unit) not in legal_sizes(unit):
        yield f"The catalogue allows {_spans(legal_sizes(unit))} models."
    picks = _picks(unit)
    for offer, times in picks.items():
        swap, model = offer.swap, unit.models[offer.group]
        if times > (most := allowed(unit, offer)):
            yield f"The catalogue allows {most * swap.each or 'no'} × {offer.name} at this size.".replace("no ×", "no")
            continue
        rivals = [each for each in picks if swap.slot and each.swap.slot == swap.slot]
        if sum(picks[each] for each in rivals) > (most := _most(swap.most_in_slot, unit, offer, 10**6)):
            yield f"The catalogue allows {counted(most, 'choice')} among {listed([each.name for each in rivals])}."
        for name in swap.replaces[:1]:
            gone = sum(each.swap.replaces.count(name) * picks[each] for each in picks if each.group == offer.group)
            if _held(unit, name, offer.group) + gone > model.count * swap.usual:
                yield f"{offer.name} replaces {name}, so there are too many of the two."


def _picks(unit: Unit) -> dict[Offer, int]:
    """The offers that are taken. Weapons that come together are one pick."""
    bundles = {(frozenset((each.name, *each.swap.brings)), each.group): each for each in reversed(offers_of(unit))}
    return {offer: times for offer in reversed(bundles.values()) if (times := taken(unit, offer))}


def _offers_for(unit: Unit, weapon: Weapon) -> list[Offer]:
    """Those of its present carriers first."""
    groups = {each.model for each in weapon.carriers}
    own = [each for each in offers_of(unit) if each.name == weapon.name and each.swap in weapon.swaps]
    return sorted(own, key=lambda each: each.group not in groups)


def _crowds_out(unit: Unit, rival: Offer, offer: Offer, times: int) -> bool:
    swap, more = offer.swap, times - taken(unit, offer)
    if more <= 0 or rival.name in swap.brings:
        return False
    if swap.slot and rival.swap.slot == swap.slot:
        in_slot = sum(count for each, count in _picks(unit).items() if each.swap.slot == swap.slot)
        if in_slot + more > _most(swap.most_in_slot, unit, offer, 10**6):
            return True
    wanted = Counter(swap.replaces * more)
    return rival.group == offer.group and any(
        _held(unit, name, offer.group) < wanted[name] for name in rival.swap.replaces
    )


def _swapped(unit: Unit, offer: Offer, more: int) -> Unit:
    changes = Counter({offer.name: offer.swap.each})
    changes.update(offer.swap.brings)
    changes.subtract(offer.swap.replaces)
    weapons = list(unit.weapons)
    for name, change in changes.items() if more else ():
        for at in _entries(unit, name, offer.group):
            weapons[at] = _with_more(weapons[at], offer.group, change * more)
    return replace(unit, weapons=tuple(weapons))


def _with_more(weapon: Weapon, group: int, more: int) -> Weapon:
    """With none left it is switched off, and keeps its count to show."""
    held = {each.model: each.count for each in weapon.carriers} if weapon.enabled else {}
    held[group] = max(held.get(group, 0) + more, 0)
    carriers = tuple(Carrier(model, count) for model, count in sorted(held.items()) if count)
    if not carriers:
        return replace(weapon, enabled=False)
    return replace(weapon, enabled=True, count=sum(held.values()), carriers=carriers)


def _entries(unit: Unit, name: str, group: int) -> list[int]:
    """A weapon's entries, one for each type and mode. Of namesakes, those that the group carries."""
    leader = unit.models[group].leader
    found: dict[tuple[str, str], tuple[tuple[bool, bool], int]] = {}
    for at, weapon in enumerate(unit.weapons):
        holders = [each.model for each in weapon.carriers if each.model < len(unit.models)]
        if weapon.name == name and all(unit.models[holder].leader == leader for holder in holders):
            rank = ((group not in holders, not weapon.enabled), at)
            found[weapon.type, weapon.mode] = min(found.get((weapon.type, weapon.mode), rank), rank)
    return [at for _, at in found.values()]


def _held(unit: Unit, name: str, group: int) -> int:
    weapons = (unit.weapons[at] for at in _entries(unit, name, group))
    return max(
        (each.count for weapon in weapons if weapon.enabled for each in weapon.carriers if each.model == group),
        default=0,
    )


def _most(steps: Sequence[Allowance], unit: Unit, offer: Offer, otherwise: int) -> int:
    size = sum(model.count for model in unit.models if model.leader == unit.models[offer.group].leader)
    return (
        [*(each.most for each in steps[:1]), *(each.most for each in steps if each.models <= size)][-1]
        if steps
        else otherwise
    )


def _spans(sizes: Sequence[int]) -> str:
    firsts = [size for size in sizes if size - 1 not in sizes]
    lasts = [size for size in sizes if size + 1 not in sizes]
    return listed(
        [str(low) if low == high else f"{low} to {high}" for low, high in zip(firsts, lasts, strict=True)], "or"
    )
