"""A collection as the user sees it: with their edits and chosen rules applied, and its leaders attached."""

from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from desktop_app.model.army.leaders import attach_leader
from desktop_app.model.army.units import Unit
from desktop_app.model.library.choices import Remembered
from desktop_app.model.library.collection import Collection, Edit, Kind, Member
from desktop_app.model.library.merging import merged


class Leader(NamedTuple):
    position: int
    unit: Unit  # As it is alone.


@dataclass(frozen=True, slots=True)
class Entry:
    """A row of the library: a unit ready to use, with its edits applied and its leaders attached."""

    collection: str  # Its key.
    kind: Kind
    position: int
    game: str
    unit: Unit
    place: str  # Its army's name, or in catalogues its faction.
    leaders: tuple[Leader, ...] = ()
    edited: bool = False
    outdated: bool = False


@dataclass(frozen=True, slots=True)
class Army:
    key: str
    kind: Kind
    name: str
    game: str
    entries: tuple[Entry, ...]

    @property
    def units(self) -> tuple[Unit, ...]:
        """The army's units as they stand on the table, with their leaders attached."""
        return tuple(entry.unit for entry in self.entries if not entry.outdated)


def army_of(collection: Collection, remembered: Remembered) -> Army:
    entries = (
        entry_at(collection, position, remembered)
        for position, member in enumerate(collection.members)
        if member.leads is None and not member.removed
    )
    return Army(collection.key, collection.kind, collection.name, collection.game, tuple(entries))


def entry_at(collection: Collection, position: int, remembered: Remembered) -> Entry:
    members, game = collection.members, collection.game
    member = members[position]
    attached = collection.leaders_at(position) if collection.kind == "army" else []
    leaders = tuple(Leader(at, lone_unit(members[at], game, remembered)) for at in attached)
    unit = reduce(attach_leader, (leader.unit for leader in leaders), lone_unit(member, game, remembered))
    unit = _edited(unit, member.joint_edit if leaders else None)
    edited = member.edited or any(members[at].edited for at in attached)
    place = member.faction or collection.name
    return Entry(collection.key, collection.kind, position, game, unit, place, leaders, edited, member.outdated)


def lone_unit(member: Member, game: str, remembered: Remembered) -> Unit:
    return _edited(remembered.applied_to(member.unit, game), member.edit)


def _edited(unit: Unit, edit: Edit | None) -> Unit:
    return merged(edit.before, edit.after, unit) if edit else unit
