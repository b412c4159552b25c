"""Writes the effects that are applied onto a unit, as rules on it, its models and its weapons.

Where only some of a group of models get a rule, the group is split, and so are the weapons that they carry.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from desktop_app.model.army.applying.filters import is_among, names_of, passes
from desktop_app.model.army.applying.needs import wounds_left
from desktop_app.model.army.applying.standings import Standing, carried
from desktop_app.model.army.units import OWN_RULES, Carrier, Model, Unit, Weapon
from desktop_app.model.basics.sequences import apportioned
from desktop_app.model.basics.text import fold
from desktop_app.model.rules import limits
from desktop_app.model.rules.phrases import parse_rule
from desktop_app.model.rules.situation import Phase


class Granted(NamedTuple):
    """A unit with no abilities left: all that they do is in its rules."""

    unit: Unit
    models: tuple[int, ...]  # For each of its groups, the position of the one that it came from.
    weapons: tuple[int | None, ...]  # The same for its weapons; None for an ability's mortal wounds.
    notes: tuple[str, ...] = ()


class _Part(NamedTuple):
    """Models of one group that get the same."""

    group: int
    size: int
    grants: tuple[Standing, ...]


def as_it_stands(unit: Unit) -> Granted:
    return Granted(unit, tuple(range(len(unit.models))), tuple(range(len(unit.weapons))))


def granted(unit: Unit, standings: Sequence[Standing], phase: Phase, enemy: Unit | None) -> Granted:
    """`standings` are applied and on the unit's own side. Mortal wounds are dealt in `phase` to the `enemy`."""
    notes: list[str] = []
    shared: dict[Hashable, str] = {}
    narrow: list[tuple[Hashable, Standing]] = []
    mortals: dict[Hashable, Weapon] = {}
    for key, each in _keyed(unit, standings):
        if each.effect.mortal:
            assert enemy is not None
            mortals.setdefault((key, unit.abilities[each.ability].leader), _mortal_entry(unit, each, phase, enemy))
        elif each.weapons is None and each.models == tuple(model.count for model in unit.models):
            shared.setdefault(key, each.rule)
        else:
            narrow.append((key, _on_one_weapon(unit, each, notes)))
    narrow = [(key, each) for key, each in narrow if key not in shared]
    plain = replace(unit, rules=(*unit.rules, *shared.values()), abilities=(), switches=(), origin="")
    split = _split(plain, narrow) if narrow else as_it_stands(plain)
    if mortals:
        weapons = (*mortals.values(), *split.unit.weapons)
        split = Granted(replace(split.unit, weapons=weapons), split.models, (None,) * len(mortals) + split.weapons)
    return split._replace(notes=tuple(notes))


def _keyed(unit: Unit, standings: Sequence[Standing]) -> Iterator[tuple[Hashable, Standing]]:
    """Equal keys for the same effect of two copies of one ability, which don't stack.

    Nor does what an ability gives to its own unit stack with what it gives to friends, of which that unit may be one.
    """
    seen = Counter[Hashable]()
    for each in standings:
        ability, effect = unit.abilities[each.ability], each.effect
        what = (effect.rule, effect.mortal)
        seen[place := (each.ability, what, effect.to == "friends")] += 1
        if ability.kind == OWN_RULES and each.models == tuple(model.count for model in unit.models):
            yield what, each  # Each member brought a copy.
            continue
        chosen = ability.rules and not (ability.giver or ability.automatic)
        yield (each.ability if chosen or not ability.name else fold(ability.name), what, seen[place]), each


def _on_one_weapon(unit: Unit, standing: Standing, notes: list[str]) -> Standing:
    """A single re-roll on each of several weapons would be several re-rolls."""
    if standing.weapons is None or parse_rule(standing.rule).phrase.mechanic.pooling != "alone":
        return standing
    weapons = {at: unit.weapons[at] for at in standing.weapons if unit.weapons[at].enabled}
    main = {at: each for at, each in weapons.items() if not is_among(each, ("Extra Attacks", "Pistol"))} or weapons
    first = next(iter(main.values()))
    if first.type == "ranged":  # In melee a model fights with just one of them.
        main = {at: each for at, each in main.items() if each.name == first.name}
    if any(at not in main and not is_among(each, ("Pistol",)) for at, each in weapons.items()):
        title = unit.abilities[standing.ability].title
        notes.append(f"{title}: its one re-roll is kept for {first.name}, and not applied to the other weapons.")
    return standing._replace(weapons=tuple(main))


def _mortal_entry(unit: Unit, standing: Standing, phase: Phase, enemy: Unit) -> Weapon:
    effect, rolls = standing.effect, 1
    if effect.per_model:
        rolls = sum(standing.models) or 1
    elif effect.per_target_model:
        rolls = sum(left != 0 for _, left, _ in wounds_left(enemy))
    prey = f"{effect.against}, {effect.only if effect.to == 'enemy' else ''}"
    return Weapon(
        unit.abilities[standing.ability].title,
        type="melee" if phase == "melee" else "ranged",
        count=int(passes(prey, names_of(enemy))),
        attacks=str(rolls or 1),
        mortal="1+",
        damage=effect.mortal,
    )


def _split(unit: Unit, grants: list[tuple[Hashable, Standing]]) -> Granted:
    if not unit.models:
        whole = _Part(0, 1, tuple(dict(reversed(grants)).values())[::-1])
        armed = (replace(each, rules=each.rules + _for_weapon(whole, at)) for at, each in enumerate(unit.weapons))
        return as_it_stands(replace(unit, weapons=tuple(armed)))
    parts = [part for at, model in enumerate(unit.models) for part in _parts(at, model, grants)]
    models = []
    for group, size, own in parts:
        defences = tuple(each.rule for each in own if each.weapons is None)
        models.append(replace(unit.models[group], count=size, rules=unit.models[group].rules + defences))
    weapons = [(at, each) for at, weapon in enumerate(unit.weapons) for each in _shared_out(unit, at, weapon, parts)]
    return Granted(
        replace(unit, models=tuple(models), weapons=tuple(each for _, each in weapons)),
        tuple(part.group for part in parts),
        tuple(at for at, _ in weapons),
    )


def _parts(group: int, model: Model, grants: list[tuple[Hashable, Standing]]) -> list[_Part]:
    """Different abilities are taken to be on different models, as far as those go. The plain models come first."""
    size = min(model.count, limits.MOST_MODELS)
    figures: list[dict[Hashable, Standing]] = [{} for _ in range(size)]
    firsts: dict[int, int] = {}
    taken = 0
    for key, each in grants:
        if (count := min(each.models[group], size)) and each.ability not in firsts:
            firsts[each.ability], taken = taken, taken + count
        for figure in range(count):
            figures[(firsts[each.ability] + figure) % size].setdefault(key, each)
    alike = Counter(tuple(figure.values()) for figure in figures)
    if len(alike) < 2:
        return [_Part(group, model.count, next(iter(alike), ()))]
    return [_Part(group, alike[own], own) for own in sorted(alike, key=len)]


def _shared_out(unit: Unit, position: int, weapon: Weapon, parts: list[_Part]) -> Iterator[Weapon]:
    """The weapon as an entry for each set of rules that its carriers get."""
    by_rules: dict[tuple[str, ...], list[Carrier]] = {}
    for group, count in carried(unit, weapon).items():
        own = [at for at, part in enumerate(parts) if part.group == group]
        for at, share in zip(own, apportioned(count, [parts[at].size for at in own]), strict=True):
            if share or not count:
                by_rules.setdefault(_for_weapon(parts[at], position), []).append(Carrier(at, share))
    if not weapon.carriers and len(by_rules) < 2:
        yield replace(weapon, rules=weapon.rules + next(iter(by_rules), ()))
        return
    for rules, carriers in by_rules.items():
        count = sum(each.count for each in carriers)
        yield replace(weapon, rules=weapon.rules + rules, count=count, carriers=tuple(carriers))


def _for_weapon(part: _Part, position: int) -> tuple[str, ...]:
    return tuple(each.rule for each in part.grants if position in (each.weapons or ()))
