"""A collection as the user sees it: with their edits and corrections applied, and its leaders attached."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, reduce
from typing import NamedTuple

from desktop_app.model.army.applying.readings import with_correction
from desktop_app.model.army.applying.sharing import in_army
from desktop_app.model.army.leaders import attach_leader
from desktop_app.model.army.units import Ability, Unit
from desktop_app.model.library.choices import Remembered
from desktop_app.model.library.collection import Collection, Edit, Kind, Member, tags_of
from desktop_app.model.library.merging import merged
from desktop_app.model.rules.games import GAMES


class Leader(NamedTuple):
    position: int
    unit: Unit  # As it is alone.
    origin: str = ""


@dataclass(frozen=True, slots=True)
class Entry:
    """A row of the library. `Army.unit_from(origin)` adds what its army gives it, for use in a matchup."""

    collection: str  # Its key.
    kind: Kind
    position: int
    game: str
    unit: Unit  # With its edits applied and its leaders attached.
    place: str  # Its army's name, or in catalogues its faction.
    leaders: tuple[Leader, ...] = ()
    edited: bool = False
    outdated: bool = False
    origin: str = ""  # Names it for good. Empty for generic profiles, which never change.
    corrections: tuple[Ability, ...] = ()  # Of abilities that reach it from its army.


@dataclass(frozen=True)
class Army:
    """Listing its entries reads no ability's text. That waits until a unit is asked for."""

    key: str
    kind: Kind
    name: str
    game: str
    entries: tuple[Entry, ...]
    detachments: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = field(default=(), repr=False)  # Of the army as a whole.
    switches: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        """The units as they stand on the table."""
        return tuple(self.fielded(entry) for entry in self.entries if not entry.outdated)

    def fielded(self, entry: Entry) -> Unit:
        """The entry's unit as it stands on the table: with its origin, and what its army gives it."""
        return self.unit_from(entry.origin) or entry.unit

    def unit_from(self, origin: str) -> Unit | None:
        """None if no entry, and no attached leader, has this origin."""
        if self.kind == "army":
            unit = self._in_army.get(origin)
            return unit and replace(unit, switches=self.switches)
        entry = self.entry_from(origin)
        return replace(entry.unit, origin=origin) if entry else None

    def entry_from(self, origin: str) -> Entry | None:
        return self._by_origin.get(origin)

    @cached_property
    def _by_origin(self) -> dict[str, Entry]:
        return {entry.origin: entry for entry in self.entries if entry.origin}

    @cached_property
    def _in_army(self) -> dict[str, Unit]:
        return _in_army(self.entries, self.game, self.abilities)


def army_of(collection: Collection, remembered: Remembered, stratagems: tuple[Ability, ...] = ()) -> Army:
    """`stratagems` are those that the army may use."""
    key, game = collection.key, collection.game
    origins = ["" if collection.kind == "generic" else f"{key}/{tag}" for tag in tags_of(collection.members)]
    entries = tuple(
        _entry(collection, position, remembered, origins)
        for position, member in enumerate(collection.members)
        if member.leads is None and not member.removed
    )
    abilities = tuple(
        remembered.corrected(each, game) for each in (*collection.abilities, *collection.buffs, *stratagems)
    )
    whole = (collection.detachments, abilities, collection.switches, collection.rules)
    return Army(key, collection.kind, collection.name, game, entries, *whole)


def collection_of(origin: str) -> str:
    """The key of the collection that a unit with this origin is from."""
    return origin.partition("/")[0]


def is_from_an_army(unit: Unit) -> bool:
    """Whether it shares its switches with other units."""
    kind, _, game = collection_of(unit.origin).partition("-")
    return bool(kind) and (kind == "army" or game not in GAMES)


def entry_at(collection: Collection, position: int, remembered: Remembered) -> Entry:
    """For editing: it has no origin."""
    return _entry(collection, position, remembered, [""] * len(collection.members))


def lone_unit(member: Member, game: str, remembered: Remembered) -> Unit:
    return _edited(remembered.applied_to(member.unit, game), member.edit)


def _entry(collection: Collection, position: int, remembered: Remembered, origins: list[str]) -> Entry:
    members, game = collection.members, collection.game
    member = members[position]
    attached = collection.leaders_at(position) if collection.kind == "army" else []
    leaders = tuple(Leader(at, lone_unit(members[at], game, remembered), origins[at]) for at in attached)
    unit = reduce(attach_leader, (leader.unit for leader in leaders), lone_unit(member, game, remembered))
    unit = _edited(unit, member.joint_edit if leaders else None)
    edited = member.edited or any(members[at].edited for at in attached)
    where = (collection.key, collection.kind, position, game)
    place = member.faction or collection.name
    return Entry(*where, unit, place, leaders, edited, member.outdated, origins[position], member.corrections)


def _edited(unit: Unit, edit: Edit | None) -> Unit:
    return merged(edit.before, edit.after, unit) if edit else unit


@lru_cache(maxsize=32)
def _in_army(entries: tuple[Entry, ...], game: str, abilities: tuple[Ability, ...]) -> dict[str, Unit]:
    """By origin, with no switch on, so that turning one costs nothing here. An outdated unit gives and gets nothing."""
    fighting = [entry for entry in entries if not entry.outdated]
    parts: list[Entry | Leader] = [*fighting, *(leader for entry in fighting for leader in entry.leaders)]
    joined = in_army([replace(each.unit, origin=each.origin) for each in parts], game, abilities)
    units = {unit.origin: unit for unit in joined}
    for entry in entries:
        unit = units.get(entry.origin) or replace(entry.unit, origin=entry.origin)
        units[entry.origin] = reduce(with_correction, entry.corrections, unit)
    return units
