"""The size and loadout that a catalogue's unit starts with, and the sizes that it can grow to."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from desktop_app.files.importing.assembly.selections import Selection
from desktop_app.files.importing.battlescribe.entries import UNLIMITED, CatalogueEntry
from desktop_app.files.importing.battlescribe.modifiers import (
    ARMY_SCOPES,
    FACTION_SCOPE,
    Counter,
    holds,
    in_plain_army,
    modified_number,
)
from desktop_app.model.army.units import Size

Picks = dict[CatalogueEntry, int]

_LARGEST_UNIT = 60


class Default:
    """An entry as a list builder would first select it."""

    def __init__(self, entry: CatalogueEntry, more: Picks | None = None) -> None:
        """With `more` of some entries than the builder would take."""
        self._more = more or {}
        self._entry = entry
        self._parts: dict[CatalogueEntry, Default] = {}
        self.taken: Picks = {}  # In all, with the groups that they were taken from.
        self.selection = self._select(entry, 1, 0, is_root=True)

    def of(self, part: CatalogueEntry) -> "Default":
        """That of an entry somewhere inside this one, taken by itself."""
        if part not in self._parts:
            self._parts[part] = Default(part)
        return self._parts[part]

    @cached_property
    def main_model(self) -> CatalogueEntry | None:
        """The kind of model that a larger unit has more of."""
        kinds = [each for each in self.taken if each.kind == "model" and each is not self._entry]
        return max(kinds, key=lambda each: (_room(each) > self.taken[each], self.taken[each]), default=None)

    @cached_property
    def _by_id(self) -> dict[str, tuple[int, int]]:
        """How many are taken, and how many more for each model that is added."""
        found: dict[str, tuple[int, int]] = {}
        for entry, taken in self.taken.items():
            grows = entry is self.main_model or (entry.kind == "group" and self.main_model in entry.members)
            for each in set(entry.ids):
                before, growth = found.get(each, (0, 0))
                found[each] = before + taken, growth + grows
        return found

    def counter_at(self, size: int, added: int) -> Counter:
        """What conditions find in the unit once it has grown by `added` models to `size`."""

        def count(scope: str, counted: str) -> int | None:
            if scope in ARMY_SCOPES or scope == FACTION_SCOPE:
                return in_plain_army(scope, counted)
            if counted == "model":
                return size
            taken, growth = self._by_id.get(counted, (0, 0))
            return taken + added * growth

        return count

    def _select(self, entry: CatalogueEntry, number: int, variant: int, is_root: bool = False) -> Selection:
        self.taken[entry] = self.taken.get(entry, 0) + number
        selection = Selection(
            entry.name,
            entry.kind,
            number,
            entry.keywords,
            entry.profiles,
            entry.weapons,
            entry.abilities,
            entry.changes,
        )
        if not entry.children:
            return selection
        picks = _allowed(_picks(entry.children, variant))
        if is_root and entry.kind == "unit" and not any(map(_has_models, picks)):
            picks |= _first_models(entry)
        elif entry.kind == "model" and not entry.weapons and not any(map(_has_weapons, picks)):
            picks |= _first_weapons(entry)
        if self._more:
            picks = {child: amount + self._more.get(child, 0) for child, amount in picks.items()}
        for group in _groups(entry):
            amounts = [picks[member] for member in group.members if member in picks]
            self.taken[group] = self.taken.get(group, 0) + number * sum(amounts)
            if amounts:
                selection.profiles += group.profiles
                selection.abilities += group.abilities
        for child, amount in picks.items():
            if child.kind == "model" and len(child.amounts) > 1 and sum(child.amounts) == amount:
                kinds = [(each, position) for position, each in enumerate(child.amounts) if each]
                selection.children += [self._select(child, number * each, position) for each, position in kinds]
            else:
                selection.children.append(self._select(child, number * amount, variant))
        return selection


def _groups(entry: CatalogueEntry) -> Iterator[CatalogueEntry]:
    for child in entry.children:
        if child.kind == "group":
            yield child
            yield from _groups(child)


def _picks(children: Sequence[CatalogueEntry], variant: int) -> Picks:
    picks: Picks = {}
    for child in children:
        if child.hidden or child.kind == "unit":
            continue
        if child.kind == "group":
            picks |= _group_picks(child, variant, child.least)
        elif (child.least or child.amounts) and (amount := _amount(child, variant)):
            picks[child] = amount
    return picks


def _amount(entry: CatalogueEntry, variant: int) -> int:
    wanted = 0
    if entry.amounts:
        wanted = sum(entry.amounts) if entry.kind == "model" else entry.amounts[min(variant, len(entry.amounts) - 1)]
    return max(wanted, min(entry.least, entry.most))  # A default may count on a modifier to lift the most.


def _group_picks(group: CatalogueEntry, variant: int, least: int) -> Picks:
    picks = _picks(group.children, variant)
    if len(picks) < 2 and sum(picks.values()) >= least:
        return picks
    order = sorted(
        (child for child in group.children if not child.hidden and child.kind != "unit"),
        key=lambda child: (group.default_id not in child.ids, _rank(child)),
    )
    for child in order:
        short = least - sum(picks.values())
        if short <= 0:
            break
        if child.kind == "group":
            within = sum(picks.get(member, 0) for member in child.members)
            picks |= _group_picks(child, variant, min(within + short, _room(child)))
        elif amount := min(picks.get(child, 0) + short, _room(child)):
            picks[child] = amount
    # Alternatives are often links to entries that each say that they are needed.
    for child in reversed(order):
        if child in picks and len(picks) > 1 and sum(picks.values()) - picks[child] >= group.most > 0:
            del picks[child]
    return picks


def _rank(entry: CatalogueEntry) -> int:
    """Lowest for the commonest kind of model, and for the smallest of a choice of whole squads."""
    if entry.kind == "model":
        return -_room(entry)
    return _least_models(entry) if entry.kind == "upgrade" and entry.children else 0


def _least_models(entry: CatalogueEntry) -> int:
    """How many models one of `entry` must hold."""
    total = 0
    for child in entry.children:
        if child.kind == "model":
            total += child.least
        elif child.kind == "group" and any(member.kind == "model" for member in child.members):
            total += max(child.least, _least_models(child))
    return total


def _room(entry: CatalogueEntry) -> int:
    return min(entry.most, entry.most_in_unit)


def _allowed(picks: Picks) -> Picks:
    """Leave out what another pick replaces."""

    def among_picks(scope: str, counted: str) -> int | None:
        if scope in ARMY_SCOPES:
            return in_plain_army(scope, counted)
        return sum(amount for entry, amount in picks.items() if counted in entry.ids) or None

    for entry in [entry for entry in picks if entry.vetoes]:
        if any(holds(veto, among_picks) for veto in entry.vetoes):
            del picks[entry]
    return picks


def _has_models(entry: CatalogueEntry) -> bool:
    return entry.kind == "model" or bool(entry.profiles) or any(map(_has_models, entry.children))


def _has_weapons(entry: CatalogueEntry) -> bool:
    return bool(entry.weapons) or any(map(_has_weapons, entry.children))


def _first_weapons(entry: CatalogueEntry) -> Picks:
    """For a model whose weapons are all optional: one from each group of them."""
    picks: Picks = {}
    for group in _groups(entry):
        if not group.hidden and any(child.kind != "group" and _has_weapons(child) for child in group.children):
            picks |= _group_picks(group, 0, 1)
    return picks


def _first_models(entry: CatalogueEntry) -> Picks:
    """For a unit whose constraints ask for no models at all. It may only wrap the units that do."""
    if offered := [member for member in entry.members if _has_models(member) and member.kind != "unit"]:
        return {max(offered, key=lambda member: (not member.hidden, _room(member))): 1}
    return {member: 1 for member in entry.members if member.kind == "unit" and member.least and _least_models(member)}


def as_paid_for(entry: CatalogueEntry, default: Default, priced: Sequence[Size]) -> Default | None:
    """A full squad, if the constraints allow fewer models than the lowest price buys and the next price doubles it."""
    main = default.main_model
    if main and len(priced) > 2 and priced[0].points == priced[1].points and priced[2].models == 2 * priced[1].models:
        return Default(entry, {main: priced[1].models - priced[0].models})
    return None


def sizes(entry: CatalogueEntry, default: Default, models: int) -> tuple[Size, ...]:
    """The default size, then the largest size at each higher price."""
    main = default.main_model
    base = sum((each.points or 0) * count for each, count in default.taken.items() if each is not entry)
    found: list[Size] = []
    largest = _most_models(entry) if main else models
    allowed: Sequence[int] = range(models, (largest if models <= largest <= _LARGEST_UNIT else models) + 1)
    squads = sorted({_least_models(each) for each in entry.members if each.kind == "upgrade"} - {0})
    in_squads = bool(squads[1:] and squads[0] == models)
    for size in squads if in_squads else allowed:
        added = size - models
        points = _price(entry, default.counter_at(size, added)) + base + added * ((main and main.points) or 0)
        least = 0
        if len(found) > 1 and found[-1].points == (points or None) and not in_squads:
            before = found.pop()
            least = before.least or before.models
        found.append(Size(size, points or None, least))
    # Larger sizes at no higher price mean that the constraints or the prices were not understood.
    return tuple(found if found[-1].points != found[0].points else found[:1])


def _price(entry: CatalogueEntry, count: Counter) -> float:
    points = entry.points or 0
    for modifier in entry.pricing:
        if holds(modifier, count):
            points = modified_number(points, modifier[0])
    return points


def _most_models(entry: CatalogueEntry) -> int:
    """How many models one of `entry` can hold."""
    each = [
        (_room(child), _most_models(child) if child.kind != "model" else 1, child.kind == "group")
        for child in entry.children
        if not child.hidden and child.kind != "unit" and _has_models(child)
    ]
    total = sum(models if is_group else room * models for room, models, is_group in each)
    if entry.kind == "group" and each:
        total = min(total, _room(entry) * max(1 if is_group else models for _, models, is_group in each))
    return min(total, UNLIMITED)
