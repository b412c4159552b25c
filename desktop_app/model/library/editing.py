"""The changes that a user makes to a collection."""

from dataclasses import replace

from desktop_app.model.army.applying.readings import is_corrected, with_correction, wording_of
from desktop_app.model.army.applying.sharing import without_army
from desktop_app.model.army.leaders import detach_leader, leaders_of
from desktop_app.model.army.units import Ability, Unit
from desktop_app.model.basics.sequences import replaced
from desktop_app.model.basics.text import free_name
from desktop_app.model.library.armies import Army, Entry, entry_at, lone_unit
from desktop_app.model.library.choices import Remembered
from desktop_app.model.library.collection import Collection, Edit, Member, tagged
from desktop_app.model.library.merging import merged


def with_profile(profiles: Collection, unit: Unit) -> Collection:
    """With `unit` last, under a name that no other has."""
    name = free_name(unit.name.strip() or "Profile", {member.unit.name for member in profiles.members})
    return replace(profiles, members=(*profiles.members, Member(replace(_own(unit, profiles), name=name))))


def with_edit(collection: Collection, position: int, unit: Unit, remembered: Remembered) -> Collection:
    """With the entry at `position` reading exactly as `unit`, but for what that has from its army.

    An edit of a unit with leaders is shared out among them, so that each keeps its part when they are parted.
    """
    entry, unit = entry_at(collection, position, remembered), _own(unit, collection)
    if not entry.leaders:
        return _with_lone_edit(collection, position, unit, remembered)
    if leaders_of(unit) == leaders_of(entry.unit):
        positions = (position, *(leader.position for leader in entry.leaders))
        for at, before, after in zip(positions, _parted(entry.unit), _parted(unit), strict=False):
            alone = lone_unit(collection.members[at], collection.game, remembered)
            collection = _with_lone_edit(collection, at, merged(before, after, alone), remembered)
    joined = entry_at(collection.with_member(position, joint_edit=None), position, remembered).unit
    return collection.with_member(position, joint_edit=None if joined == unit else Edit(joined, unit))


def with_fielded(collection: Collection, entry: Entry, unit: Unit, remembered: Remembered, given: Army) -> Collection:
    """Like `with_edit`, but its corrections of what its army gives it are kept too, for it alone.

    `given` is the army as it is before the edit.
    """
    plain = replace(given, entries=tuple(replace(each, corrections=()) for each in given.entries)).fielded(entry)
    usual = {(each.title, each.text): each for each in plain.abilities if each.giver}
    corrections = tuple(each for each in unit.abilities if usual.get((each.title, each.text), each) != each)
    edited = with_edit(collection, entry.position, unit, remembered)
    return edited.with_member(entry.position, corrections=corrections)


def without_corrections(collection: Collection, ability: Ability) -> Collection:
    """With no unit's own correction of this text, so that the one remembered for it holds throughout."""
    wording = wording_of(ability)

    def plain(unit: Unit) -> Unit:
        held = (each for each in unit.abilities if is_corrected(each) and wording_of(each) == wording)
        return with_correction(unit, Ability(ability.name, ability.text, automatic=True)) if any(held) else unit

    def plain_edit(edit: Edit | None) -> Edit | None:
        left = Edit(plain(edit.before), plain(edit.after)) if edit else None
        return left if left and left.before != left.after else None

    members = (
        replace(
            member,
            unit=plain(member.unit),
            edit=plain_edit(member.edit),
            joint_edit=plain_edit(member.joint_edit),
            corrections=tuple(each for each in member.corrections if wording_of(each) != wording),
        )
        for member in collection.members
    )
    return replace(collection, members=tuple(members))


def with_name(collection: Collection, position: int, name: str, remembered: Remembered) -> Collection:
    """Rename the unit at `position`. Its leaders' names still follow its own."""
    unit = lone_unit(collection.members[position], collection.game, remembered)
    return _with_lone_edit(collection, position, replace(unit, name=name), remembered)


def without_edits(collection: Collection, position: int) -> Collection:
    for at in (position, *collection.leaders_at(position)):
        collection = collection.with_member(at, edit=None, joint_edit=None, corrections=())
    return collection


def without_entry(collection: Collection, position: int) -> Collection:
    """Remove the unit at `position`, and its leaders with it."""
    if collection.kind == "profiles":
        return replace(collection, members=replaced(tagged(collection).members, position))
    for at in (position, *collection.leaders_at(position)):
        collection = collection.with_member(at, removed=True, leads=None, edit=None, joint_edit=None, corrections=())
    return collection


def with_attached(army: Collection, leader: int, unit: int) -> Collection:
    """Attach the member at `leader` to that at `unit`. Any that are attached to the leader come along."""
    for at in (leader, *army.leaders_at(leader)):
        army = army.with_member(at, leads=unit, placed=True, joint_edit=None)
    return army


def with_detached(army: Collection, leader: int) -> Collection:
    unit = army.members[leader].leads
    army = army.with_member(leader, leads=None, placed=True)
    return army if unit is None or army.leaders_at(unit) else army.with_member(unit, joint_edit=None)


def _own(unit: Unit, collection: Collection) -> Unit:
    """As a member holds it. An army's switches are the army's."""
    return replace(without_army(unit), origin="", switches=() if collection.kind == "army" else unit.switches)


def _with_lone_edit(collection: Collection, position: int, unit: Unit, remembered: Remembered) -> Collection:
    if collection.kind == "profiles":
        return tagged(collection).with_member(position, unit=unit)
    before = remembered.applied_to(collection.members[position].unit, collection.game)
    return collection.with_member(position, edit=None if unit == before else Edit(before, unit))


def _parted(unit: Unit) -> list[Unit]:
    """The unit alone, and then each of its leaders."""
    leaders = []
    for name in leaders_of(unit):
        unit, leader = detach_leader(unit, name)
        leaders.append(leader)
    return [unit, *leaders]
