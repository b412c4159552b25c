"""Keeps the workspace's copies of library units up with their entries.

A copy names its entry in `Unit.origin`, and `Workspace.originals` has the entry as it was copied. What differs between
the two is the user's own edit of the copy, and outlasts any change of the entry.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace

from desktop_app.model.advice.matrix.sides import ROLES, Side, side_of, with_side
from desktop_app.model.army.units import Unit
from desktop_app.model.library.armies import Army, collection_of
from desktop_app.model.library.merging import merged
from desktop_app.model.workspace.army import ArmySetup
from desktop_app.model.workspace.document import Workspace
from desktop_app.model.workspace.game_switch import fit_for
from desktop_app.model.workspace.units import units_in, with_each_unit

Armies = Mapping[str, Army]  # By key.


def with_originals(workspace: Workspace, entry_of: Callable[[str], Unit | None]) -> Workspace:
    """With an original for each origin that it holds, and no others. `entry_of` gives those that are new to it."""
    known = {unit.origin: unit for unit in workspace.originals}
    origins = dict.fromkeys(unit.origin for unit in units_in(workspace) if unit.origin)
    if origins.keys() == known.keys():
        return workspace
    originals = tuple(filter(None, (known.get(origin) or entry_of(origin) for origin in origins)))
    return workspace if originals == workspace.originals else replace(workspace, originals=originals)


def followed(workspace: Workspace, before: Army, after: Army) -> Workspace:
    """With what has just changed in one of the library's armies."""
    origins = [unit.origin for unit in workspace.originals if collection_of(unit.origin) == after.key]
    if not origins:
        return workspace
    workspace = _moved(workspace, {origin: before.unit_from(origin) for origin in origins}, {after.key: after})
    for role in ROLES:
        side = side_of(workspace.matrix, role)
        if army_key_of(side) == after.key:
            side = replace(side, army=after.name, rules=after.rules if side.rules == before.rules else side.rules)
            if [unit.origin for unit in side.units] == [entry.origin for entry in before.entries if not entry.outdated]:
                side = _with_whole_army(side, after, workspace.game)
            workspace = replace(workspace, matrix=with_side(workspace.matrix, role, side))
    return _with_army_view_of(workspace, {after.key: after})


def brought_up_to_date(workspace: Workspace, armies: Armies) -> Workspace:
    """With all that changed in the library while it was closed. It is equal if nothing did."""
    moved = _moved(workspace, {unit.origin: unit for unit in workspace.originals}, armies)
    return _with_army_view_of(moved, armies)


def with_switches(workspace: Workspace, army: str, switches: tuple[str, ...]) -> Workspace:
    """With just these on for every unit from the army that has this key."""

    def set_(unit: Unit) -> Unit:
        return replace(unit, switches=switches) if collection_of(unit.origin) == army else unit

    return replace(with_each_unit(workspace, set_), originals=tuple(map(set_, workspace.originals)))


def showing_army(setup: ArmySetup, army: Army) -> ArmySetup:
    """The target and the rest stay, unless they are of another game."""
    kept = setup if setup.game == army.game else ArmySetup()
    shown = replace(kept, name=army.name, game=army.game, detachments=army.detachments)
    return replace(shown, abilities=tuple(each for each in army.abilities if not each.cost), units=army.units)


def army_key_of(side: Side) -> str:
    """Of the library's collection that the side was chosen as; empty if none."""
    return collection_of(side.units[0].origin) if side.army and side.units else ""


def _moved(workspace: Workspace, bases: Mapping[str, Unit | None], armies: Armies) -> Workspace:
    """Each copy gets the difference between its base and its entry."""
    steps = {}
    for origin, base in bases.items():
        army = armies.get(collection_of(origin))
        if base and army and (entry := army.unit_from(origin)) and entry != base:
            steps[origin] = (base, entry, army.game)

    def move(unit: Unit) -> Unit:
        if unit.origin not in steps:
            return unit
        base, entry, game = steps[unit.origin]
        moved = merged(base, unit, entry)
        return moved if unit == base or game == workspace.game else fit_for(moved, workspace.game)

    moved = with_each_unit(workspace, move) if steps else workspace
    profiles = tuple(
        replace(new, name=new.turns[0].unit.name) if old.name == old.turns[0].unit.name else new
        for old, new in zip(workspace.profiles, moved.profiles, strict=True)
    )
    return replace(moved, profiles=profiles, originals=tuple(map(move, workspace.originals)))


def _with_whole_army(side: Side, army: Army, game: str) -> Side:
    """Units that have joined the army come in, and those that have left it go."""
    own = {unit.origin: unit for unit in side.units}
    hidden = {side.units[at].origin for at in side.hidden if at < len(side.units)}
    units = tuple(own.get(unit.origin) or fit_for(unit, game) for unit in army.units)
    return replace(side, units=units, hidden=tuple(at for at, unit in enumerate(units) if unit.origin in hidden))


def _with_army_view_of(workspace: Workspace, armies: Armies) -> Workspace:
    units = workspace.army.units
    army = armies.get(collection_of(units[0].origin)) if units else None
    return replace(workspace, army=showing_army(workspace.army, army)) if army else workspace
