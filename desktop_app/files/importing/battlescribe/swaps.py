"""Works out what each of a unit's other weapons replaces, and how many of it the unit may take."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from desktop_app.files.importing.assembly.documents import TRUE
from desktop_app.files.importing.assembly.selections import Selection
from desktop_app.files.importing.battlescribe.defaults import Default
from desktop_app.files.importing.battlescribe.entries import UNLIMITED, CatalogueEntry
from desktop_app.files.importing.battlescribe.modifiers import Counter, holds, modified_number, repetitions
from desktop_app.model.army.edits import unit_size
from desktop_app.model.army.units import Allowance, Size, Swap, Unit

Arms = dict[str, int]  # Weapons by name. `collections.Counter` takes a tenth of a whole import.
Limit = tuple[CatalogueEntry, bool]  # True if it holds for each model.
Mosts = tuple[int, ...]  # One for each size of the unit.


class _Way(NamedTuple):
    """One way in which a model can differ from how it starts."""

    model: CatalogueEntry  # The kind that it starts as.
    start: Arms
    gains: Arms
    loses: Arms
    limits: tuple[Limit, ...]  # Innermost first.


def find_swaps(
    unit: Unit, sizes: Sequence[Size], root: CatalogueEntry, default: Default
) -> dict[str, tuple[Swap, ...]]:
    """By the names of the weapons that the unit doesn't start with."""
    usual = {weapon.name for weapon in unit.weapons if weapon.enabled}
    limits = _Limits(default, unit_size(unit), sizes)
    groups: dict[tuple[object, ...], str] = {}
    found: dict[str, dict[str, list[_Way]]] = {}
    for way in _ways(root, default):
        for name in way.gains:
            if name not in usual and any(limits.most(way.limits)):
                if (key := (way.model, *way.start)) not in groups:
                    groups[key] = _group_name(way, unit)
                found.setdefault(name, {}).setdefault(groups[key], []).append(way)
    return {name: tuple([limits.swap(name, *each) for each in by_group.items()]) for name, by_group in found.items()}


def _ways(root: CatalogueEntry, default: Default) -> Iterator[_Way]:
    kinds = list(_models(root, ()))
    if root.kind == "model" or not kinds:
        kinds.insert(0, (root, ()))
    else:  # Wargear for the unit as a whole.
        main = default.main_model or kinds[0][0]
        for gains, loses, limits in _choices(root, default, (), False):
            yield _Way(main, _arms(default.of(main).selection), gains, loses, limits)
    for kind, around in kinds:
        own = default if kind is root else default.of(kind)
        base = kind if kind is root or default.taken.get(kind) else _stands_in_for(around, default)
        if base is None:
            continue
        start = arms = _arms(own.selection, with_models=kind is not root)
        outer: tuple[Limit, ...] = ()
        if base is not kind:
            start = _arms(default.of(base).selection)
            outer = tuple((each, False) for each in (kind, *around) if base not in each.members)
            yield _Way(base, start, _less(arms, start), _less(start, arms), outer)
        for gains, loses, limits in _choices(kind, own, (), True):
            armed = _plus(_less(arms, loses), gains)
            yield _Way(base, start, _less(armed, start), _less(start, armed), limits + outer)


def _models(
    entry: CatalogueEntry, around: tuple[CatalogueEntry, ...]
) -> Iterator[tuple[CatalogueEntry, tuple[CatalogueEntry, ...]]]:
    """Each kind of model, with the groups that it is in, innermost first."""
    for child in entry.children:
        if child.kind == "model":
            yield child, around
        elif child.kind != "unit" and child.children:
            yield from _models(child, (child, *around) if child.kind == "group" else ())


def _stands_in_for(around: Sequence[CatalogueEntry], default: Default) -> CatalogueEntry | None:
    """The kind of model that the unit would have one fewer of: the commonest in the nearest group that has any."""
    for group in around:
        if kinds := [each for each in group.members if each.kind == "model" and default.taken.get(each)]:
            return max(kinds, key=default.taken.__getitem__)
    return default.main_model


def _choices(
    entry: CatalogueEntry, default: Default, around: tuple[Limit, ...], per_model: bool
) -> list[tuple[Arms, Arms, tuple[Limit, ...]]]:
    """What can be picked under `entry`: its weapons, those of the pick that makes room for it, and its limits."""
    found, loses = [], None
    for child in entry.children:
        if child.kind == "group":
            found += _choices(child, default, ((child, per_model), *around), per_model)
        elif child.kind != "upgrade" or not (child.weapons or child.children):
            continue
        elif default.taken.get(child):
            found += _choices(child, default, (), per_model)
        else:
            loses = _displaced(around, default) if loses is None else loses
            gains = _arms_of(child, default, with_models=False)
            gains = {name: count * child.least for name, count in gains.items()} if child.least > 1 else gains
            found.append((gains, loses, limits := ((child, per_model), *around)))
            for more, fewer, _ in _choices(child, default.of(child), (), per_model) if child.children else ():
                found.append((_plus(_less(gains, fewer), more), loses, limits))
    return found


def _displaced(around: Sequence[Limit], default: Default) -> Arms:
    """The weapons of a default pick in the nearest group that is already full."""
    for group, _ in around:
        picks = [each for each in group.members if default.taken.get(each)]
        if picks and sum(map(default.taken.__getitem__, picks)) >= group.most:
            return _arms_of(next((each for each in picks if default.taken[each] > each.least), picks[0]), default)
    return {}


def _arms_of(entry: CatalogueEntry, default: Default, with_models: bool = True) -> Arms:
    if entry.children:
        return _arms(default.of(entry).selection, with_models)
    return {weapon.name: weapon.count for weapon in entry.weapons}


def _arms(selection: Selection, with_models: bool = True) -> Arms:
    arms = {weapon.name: weapon.count * selection.number for weapon in selection.weapons}
    for child in selection.children:
        if with_models or child.kind != "model":
            arms = _plus(arms, _arms(child, with_models))
    return arms


def _plus(arms: Arms, more: Arms) -> Arms:
    total = arms.copy()
    for name, count in more.items():
        total[name] = total.get(name, 0) + count
    return total


def _less(arms: Arms, fewer: Arms) -> Arms:
    return {name: left for name, count in arms.items() if (left := count - fewer.get(name, 0)) > 0}


def _each_one(arms: Arms, but: str | None = None) -> tuple[str, ...]:
    return tuple([name for name, count in arms.items() if name != but for _ in range(count)])


def _group_name(way: _Way, unit: Unit) -> str:
    """The unit's groups of models may have been named for their profiles."""

    def likeness(position: int) -> tuple[bool, int]:
        held = {
            each.name for each in unit.weapons if each.enabled and any(it.model == position for it in each.carriers)
        }
        return unit.models[position].name == way.model.name, -len(held ^ way.start.keys())

    return unit.models[max(range(len(unit.models)), key=likeness) if unit.models[1:] else 0].name


class _Limits:
    def __init__(self, default: Default, models: int, sizes: Sequence[Size]) -> None:
        largest = max(models, *(size.models for size in sizes))
        self._models = models
        self._counters = [default.counter_at(size, size - models) for size in range(models, largest + 1)]
        self._known: dict[tuple[Limit, ...], Mosts] = {(): (UNLIMITED,) * len(self._counters)}
        self._slots: dict[tuple[object, ...], tuple[str, tuple[Allowance, ...]]] = {}

    def swap(self, name: str, group: str, ways: list[_Way]) -> Swap:
        """The simplest way to it. Ways that come to the same, such as a left and a right arm, add up."""
        way, shared = ways[0], ways[0].limits[1:]
        mosts, per_model = self.most(way.limits), _per_model(way)
        if ways[1:]:
            way = min(ways, key=lambda each: len(each.gains))
            alike = [each for each in ways if each.gains == way.gains and each.loses == way.loses]
            shared = tuple(limit for limit in way.limits[1:] if all(limit in each.limits for each in alike))
            mosts = tuple(map(sum, zip(*(self.most(each.limits) for each in alike), strict=True)))
            per_model = sum(map(_per_model, alike))
        for lost, count in way.loses.items():
            per_model = min(per_model, way.start.get(lost, 0) // count)
        slot, most_in_slot = self._slot(shared, way)
        return Swap(
            model=group,
            each=way.gains[name],
            brings=_each_one(way.gains, name),
            replaces=_each_one(way.loses),
            usual=way.start.get(next(iter(way.loses), ""), 0),
            per_model=per_model or 1,
            most=_steps(self._models, mosts),
            slot=f"{group}: {slot}" if most_in_slot else "",
            most_in_slot=most_in_slot,
        )

    def _slot(self, shared: tuple[Limit, ...], way: _Way) -> tuple[str, tuple[Allowance, ...]]:
        """The name of the tightest of the groups, and what it allows."""
        able = self.most(tuple([limit for limit in way.limits if not limit[1]]))
        if (key := (shared, able, way.model)) not in self._slots:
            slots = [(limit[0].name, self._most_in_slot(limit, able, way.model)) for limit in shared]
            name, mosts = min(slots, key=lambda each: max(each[1]), default=("", self._known[()]))
            self._slots[key] = name, _steps(self._models, mosts)
        return self._slots[key]

    def _most_in_slot(self, limit: Limit, able: Mosts, model: CatalogueEntry) -> Mosts:
        """What a group allows each model, it allows so many times as there are models that can use it."""
        (group, per_model), mosts = limit, self.most((limit,))
        if not per_model or not 0 < group.most < UNLIMITED:
            return mosts
        bearers = map(min, able, [count("unit", model.ids[0]) or 1 for count in self._counters])
        return tuple(map(min, mosts, [group.most * each for each in bearers]))

    def most(self, limits: tuple[Limit, ...]) -> Mosts:
        """In the whole unit."""
        mosts = self._known.get(limits)
        if mosts is None:
            entry, per_model = limits[0]
            if entry.by_size:
                own = [_most_of(entry, per_model, count) for count in self._counters]
            else:
                most = entry.most_in_unit if per_model else min(entry.most, entry.most_in_unit)
                own = [0 if entry.hidden else most] * len(self._counters)
            mosts = self._known[limits] = tuple(map(min, own, self.most(limits[1:])))
        return mosts


def _most_of(entry: CatalogueEntry, per_model: bool, count: Counter) -> int:
    values = {
        name: value
        for name, (kind, scope, value) in entry.limits.items()
        if kind == "max" and not (per_model and scope == "parent")
    }
    hidden = entry.hidden
    for changed, modifier in entry.by_size:
        if (changed == "hidden" or changed in values) and holds(modifier, count, repeated=True):
            for _ in range(repetitions(modifier, count)):
                if changed == "hidden":
                    hidden = modifier[0].get("value") in TRUE
                else:
                    values[changed] = modified_number(values[changed], modifier[0])
    return 0 if hidden else int(min([value for value in values.values() if value >= 0], default=UNLIMITED))


def _per_model(way: _Way) -> int:
    """Where the catalogue sets no limit, one each."""
    most = min([entry.most for entry, own in way.limits if own], default=1)
    return most if 0 < most < UNLIMITED else 1


@lru_cache(maxsize=1024)
def _steps(smallest: int, mosts: Mosts) -> tuple[Allowance, ...]:
    steps = [Allowance(smallest + at, most) for at, most in enumerate(mosts) if not at or mosts[at - 1] != most]
    return () if min(mosts) >= UNLIMITED else tuple(steps)
