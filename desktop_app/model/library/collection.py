"""What the library keeps: units as they were imported, with the user's changes beside them.

These fields are stored by name: changing one needs a new version in `files/storage/formats.py`.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from desktop_app.model.army.units import Ability, Unit
from desktop_app.model.basics.sequences import replaced

Kind = Literal["army", "profiles", "catalogues", "generic"]


@dataclass(frozen=True, slots=True)
class Edit:
    """The user made `after` out of `before`. The difference carries over to later versions of the unit."""

    before: Unit
    after: Unit


@dataclass(frozen=True, slots=True)
class Member:
    unit: Unit
    faction: str = ""  # In catalogues.
    leads: int | None = None  # The position of the member that it is attached to. That one leads none.
    placed: bool = False  # The user attached or detached it, so `leads` holds over what a list says.
    edit: Edit | None = None
    joint_edit: Edit | None = None  # What the user changed in it and its leaders that belongs to no one of them.
    removed: bool = False  # By the user. It is kept so that a newer version doesn't bring it back.
    outdated: bool = False  # The newest version lacks it. It is kept for its edits.
    corrections: tuple[Ability, ...] = ()  # Of abilities that reach it from its army, for it alone.
    tag: str = ""  # Copies know it by this. Empty while its name and its place among its namesakes still tell.

    @property
    def edited(self) -> bool:
        return bool(self.edit or self.joint_edit or self.corrections)


@dataclass(frozen=True, slots=True)
class Collection:
    """An imported army, or one game's catalogues, saved profiles or generic ones."""

    key: str
    kind: Kind
    game: str
    name: str
    members: tuple[Member, ...] = ()
    source_name: str = ""  # As its file has it, whatever the user renames it to.
    faction: str = ""
    detachments: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()  # Of the army as a whole, as imported.
    buffs: tuple[Ability, ...] = ()  # That the user gave to the whole army.
    switches: tuple[str, ...] = ()  # The labels of those that are on.
    rules: tuple[str, ...] = ()  # Its army-wide rules in the matrix.
    list_text: str = ""  # The text list that it was read from, to be read again with newer catalogues.

    def with_member(self, position: int, **changes: Any) -> "Collection":
        return replace(self, members=replaced(self.members, position, replace(self.members[position], **changes)))

    def leaders_at(self, position: int) -> list[int]:
        return [at for at, member in enumerate(self.members) if member.leads == position and not member.removed]


def tags_of(members: Sequence[Member]) -> list[str]:
    """A different one for each member."""
    taken, seen = {member.tag for member in members}, Counter[str]()

    def free_tag(member: Member) -> str:
        stem = f"{member.faction}/{member.unit.name}".lstrip("/")
        seen[stem] += 1
        while (tag := f"{stem}#{seen[stem]}") in taken:
            seen[stem] += 1
        return tag

    return [member.tag or free_tag(member) for member in members]


def tagged(collection: Collection) -> Collection:
    """With each member's tag written down, so that it holds when members are renamed, moved or removed."""
    tags = tags_of(collection.members)
    members = (replace(member, tag=tag) for member, tag in zip(collection.members, tags, strict=True))
    return replace(collection, members=tuple(members))


def collection_key(kind: Kind, game: str) -> str:
    """The key of a game's one collection of this kind. Armies have keys of their own."""
    return f"{kind}-{game}"


def empty_profiles(game: str) -> Collection:
    return Collection(collection_key("profiles", game), "profiles", game, "My profiles")
