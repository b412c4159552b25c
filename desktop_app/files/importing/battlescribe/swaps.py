"""Works out what each of a unit's other weapons replaces, and how many of it the unit may take."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from desktop_app.files.importing.assembly.selections import Selection
from desktop_app.files.importing.battlescribe.defaults import Default, counter_at, main_model, members
from desktop_app.files.importing.battlescribe.entries import UNLIMITED, CatalogueEntry
from desktop_app.files.importing.battlescribe.modifiers import holds, modified_number, repetitions
from desktop_app.model.army.units import Allowance, Swap, Unit, Weapon

Arms = Counter[str]  # Weapons by name.


class _Way(NamedTuple):
    """One way in which a model can differ from how it starts."""

    model: CatalogueEntry  # The kind that it starts as.
    start: Arms
    gains: Arms
    loses: Arms
    limits: tuple[tuple[CatalogueEntry, bool], ...]  # The entries that limit it, innermost first; True if per model.


def with_swaps(unit: Unit, root: CatalogueEntry, default: Default) -> tuple[Weapon, ...]:
    """The unit's weapons, with swaps on those that it doesn't start with."""
    usual = {weapon.name for weapon in unit.weapons if weapon.enabled}
    if all(weapon.name in usual for weapon in unit.weapons):
        return unit.weapons
    limits = _Limits(root, default, unit)
    found: dict[str, dict[str, list[_Way]]] = {}
    for way in _ways(root, default):
        for name in way.gains.keys() - usual:
            found.setdefault(name, {}).setdefault(_group_name(way, unit), []).append(way)
    swaps = {
        name: tuple(filter(None, (limits.swap(name, group, ways) for group, ways in by_group.items())))
        for name, by_group in found.items()
    }
    return tuple(replace(each, swaps=swaps[each.name]) if swaps.get(each.name) else each for each in unit.weapons)


def _ways(root: CatalogueEntry, default: Default) -> Iterator[_Way]:
    kinds = list(_models(root, ()))
    if root.kind == "model" or not kinds:
        kinds.insert(0, (root, ()))
    else:  # Wargear for the unit as a whole.
        main = main_model(root, default) or kinds[0][0]
        start = _arms(Default(main).selection)
        for gains, loses, limits in _choices(root, default, ()):
            yield _Way(main, start, gains, loses, tuple((entry, False) for entry in limits))
    for kind, around in kinds:
        own = default if kind is root else Default(kind)
        base = kind if kind is root or default.taken.get(kind) else _stands_in_for(around, default, root)
        if base is None:
            continue
        arms = _arms(own.selection, with_models=kind is not root)
        start = arms if base is kind else _arms(Default(base).selection)
        outer = () if base is kind else tuple((each, False) for each in (kind, *around) if base not in members(each))
        if base is not kind:
            yield _Way(base, start, arms - start, start - arms, outer)
        for gains, loses, limits in _choices(kind, own, ()):
            armed = arms - loses + gains
            yield _Way(base, start, armed - start, start - armed, (*((each, True) for each in limits), *outer))


def _models(
    entry: CatalogueEntry, around: tuple[CatalogueEntry, ...]
) -> Iterator[tuple[CatalogueEntry, tuple[CatalogueEntry, ...]]]:
    """Each kind of model, with the groups that it is in, innermost first."""
    for child in entry.children:
        if child.kind == "model":
            yield child, around
        elif child.kind != "unit":
            yield from _models(child, (child, *around) if child.kind == "group" else ())


def _stands_in_for(around: Sequence[CatalogueEntry], default: Default, root: CatalogueEntry) -> CatalogueEntry | None:
    """The kind of model that the unit would have one fewer of: the commonest in the nearest group that has any."""
    for group in around:
        if kinds := [each for each in members(group) if each.kind == "model" and default.taken.get(each)]:
            return max(kinds, key=lambda each: default.taken[each])
    return main_model(root, default)


def _choices(
    entry: CatalogueEntry, default: Default, around: tuple[CatalogueEntry, ...]
) -> Iterator[tuple[Arms, Arms, tuple[CatalogueEntry, ...]]]:
    """What can be picked under `entry`: its weapons, those of the pick that makes room for it, and its limits."""
    for child in entry.children:
        if child.kind == "group":
            yield from _choices(child, default, (child, *around))
        elif child.kind == "upgrade" and default.taken.get(child):
            yield from _choices(child, default, ())
        elif child.kind == "upgrade" and (child.weapons or child.children):
            own = Default(child)
            gains = _arms(own.selection, with_models=False)
            gains = Counter({name: count * max(1, child.least) for name, count in gains.items()})
            loses = _displaced(around, default)
            yield gains, loses, (child, *around)
            for more, fewer, _ in _choices(child, own, ()) if child.children else ():
                yield gains - fewer + more, loses, (child, *around)


def _displaced(around: Sequence[CatalogueEntry], default: Default) -> Arms:
    """The weapons of a default pick in the nearest group that is already full."""
    for group in around:
        picks = [each for each in members(group) if default.taken.get(each)]
        if picks and sum(default.taken[each] for each in picks) >= group.most:
            free = [each for each in picks if default.taken[each] > each.least] or picks
            return _arms(Default(free[0]).selection)
    return Counter()


def _arms(selection: Selection, with_models: bool = True) -> Arms:
    arms = Counter({weapon.name: weapon.count * selection.number for weapon in selection.weapons})
    for child in selection.children:
        if with_models or child.kind != "model":
            arms += _arms(child, with_models)
    return arms


def _group_name(way: _Way, unit: Unit) -> str:
    """The unit's groups of models may have been named for their profiles."""

    def likeness(position: int) -> tuple[bool, int]:
        held = {
            each.name for each in unit.weapons if each.enabled and any(it.model == position for it in each.carriers)
        }
        return unit.models[position].name == way.model.name, -len(held ^ way.start.keys())

    return unit.models[max(range(len(unit.models)), key=likeness)].name


class _Limits:
    def __init__(self, root: CatalogueEntry, default: Default, unit: Unit) -> None:
        models = sum(model.count for model in unit.models)
        largest = max((size.models for size in unit.sizes), default=models)
        self._counters = {size: counter_at(root, default, size, size - models) for size in range(models, largest + 1)}
        self._known: dict[tuple[CatalogueEntry, bool], dict[int, int]] = {}

    def swap(self, name: str, group: str, ways: list[_Way]) -> Swap | None:
        """The simplest way to it. Ways that come to the same, such as a left and a right arm, add up."""
        ways = [way for way in ways if any(self._most(way.limits).values())]
        if not ways:
            return None
        way = min(ways, key=lambda each: len(each.gains))
        alike = [each for each in ways if (each.gains, each.loses) == (way.gains, way.loses)]
        shared = [(entry, own) for entry, own in way.limits[1:] if all((entry, own) in each.limits for each in alike)]
        slots = ((entry.name, self._most_in_slot(entry, own, way)) for entry, own in shared)
        slot, most_in_slot = min(slots, key=lambda each: max(each[1].values()), default=("", {0: UNLIMITED}))
        spare = min((way.start[each] // count for each, count in way.loses.items()), default=UNLIMITED)
        mosts = [self._most(each.limits) for each in alike]
        return Swap(
            model=group,
            each=way.gains[name],
            brings=tuple((way.gains - Counter({name: UNLIMITED})).elements()),
            replaces=tuple(way.loses.elements()),
            usual=way.start[next(iter(way.loses), "")],
            per_model=min(spare, sum(map(_per_model, alike))) or 1,
            most=_steps({size: sum(each[size] for each in mosts) for size in self._counters}),
            slot=f"{group}: {slot}" if _steps(most_in_slot) else "",
            most_in_slot=_steps(most_in_slot),
        )

    def _most_in_slot(self, entry: CatalogueEntry, per_model: bool, way: _Way) -> dict[int, int]:
        """What a group allows each model, it allows so many times as there are models that can use it."""
        mosts = self._most([(entry, per_model)])
        if not per_model or not 0 < entry.most < UNLIMITED:
            return mosts
        able = self._most([limit for limit in way.limits if not limit[1]])
        for size, count in self._counters.items():
            models = min(able[size], count("unit", way.model.ids[0]) or 1)
            mosts[size] = min(mosts[size], entry.most * models)
        return mosts

    def _most(self, limits: Sequence[tuple[CatalogueEntry, bool]]) -> dict[int, int]:
        """In the whole unit, by its size."""
        each = [self._known.get(limit) or self._known.setdefault(limit, self._most_of(*limit)) for limit in limits]
        return {size: min((mosts[size] for mosts in each), default=UNLIMITED) for size in self._counters}

    def _most_of(self, entry: CatalogueEntry, per_model: bool) -> dict[int, int]:
        mosts = {}
        for size, count in self._counters.items():
            values = {name: value for name, (kind, scope, value) in entry.limits.items() if kind == "max"}
            hidden = entry.hidden
            for changed, modifier in entry.by_size:
                times = repetitions(modifier, count) if holds(modifier, count, repeated=True) else 0
                if changed == "hidden":
                    hidden = modifier[0].get("value") in (True, "true") if times else hidden
                for _ in range(times if changed in values else 0):
                    values[changed] = modified_number(values[changed], modifier[0])
            in_unit = (value for name, value in values.items() if not per_model or entry.limits[name][1] != "parent")
            mosts[size] = 0 if hidden else int(min((value for value in in_unit if value >= 0), default=UNLIMITED))
        return mosts


def _per_model(way: _Way) -> int:
    """Where the catalogue sets no limit, one each."""
    most = min((entry.most for entry, own in way.limits if own), default=1)
    return most if 0 < most < UNLIMITED else 1


def _steps(mosts: dict[int, int]) -> tuple[Allowance, ...]:
    steps = [Allowance(size, most) for size, most in mosts.items() if mosts.get(size - 1) != most]
    return () if min(mosts.values()) >= UNLIMITED else tuple(steps)
