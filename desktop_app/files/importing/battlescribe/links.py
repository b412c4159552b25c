"""Reads a catalogue's entries, following their links across files."""

import re
from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter

from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.assembly.datasheets import Change, Gear, Option
from desktop_app.files.importing.assembly.documents import (
    TRUE,
    Node,
    Parts,
    is_points,
    name_of,
    number,
    parts,
    tidy_name,
)
from desktop_app.files.importing.assembly.profiles import as_carried, keywords_from
from desktop_app.files.importing.battlescribe.contents import ContentReader, Contents
from desktop_app.files.importing.battlescribe.entries import CatalogueEntry, modify, read_amounts, settle_limits
from desktop_app.files.importing.battlescribe.index import Index
from desktop_app.files.importing.battlescribe.modifiers import ARMY_SCOPES, counted_in_army, modifiers_in
from desktop_app.model.army.units import Ability
from desktop_app.model.basics.errors import InputError
from desktop_app.model.rules.games import GAMES

DEEPEST_ENTRY = 30
MOST_ENTRIES = 5000  # In one unit. The largest real ones have a few hundred.

# Linked from nearly everything, and full of weapons and abilities that a unit doesn't have.
_CAMPAIGN = re.compile(
    r"(?i)(?:.* )?(?:crusade|paths|battle (?:scars|traits|honours|tallies))|crusade .*|"
    r"weapon (?:modification|upgrade)s|battle wounds.*|renown|warlord|general|mighty champions|"
    r"ghyranite concoctions|order of battle"
)
ENHANCEMENTS = re.compile(r"(?i).*\benhancements?\b.*|heroic traits|artefacts of power")
_SETS_CHARACTERISTIC = re.compile(
    r"The bearer has an? (Wounds|Save|Toughness) characteristic of (\d+\+?)(?:\.|$| and an? )"
)
_ALL_FIELDS = attrgetter(*CatalogueEntry.__match_args__)
_CONTENTS = frozenset({"profiles", "infoLinks", "rules", "infoGroups"})
_CHILDREN = ("selectionEntries", "entryLinks", "selectionEntryGroups")


class EntryReader:
    def __init__(self, index: Index, game: str, contents: ContentReader) -> None:
        self._index = index
        self._game = game
        self._contents = contents
        self._shared: dict[str, CatalogueEntry] = {}
        self._targets: dict[str, tuple[Node, str]] = {}
        self._open: list[Node] = []

    def unit(self, node: Node, link: Node | None, catalogue_id: str) -> CatalogueEntry:
        self._open.clear()
        self._contents.catalogue_id = catalogue_id
        entry = self._entry(node)
        entry = entry if link is None else self._extended(entry, link, is_root=True)
        return _with_unit_as_parent(entry) if entry.kind == "unit" else entry

    def enhancements(self, group: Node) -> Iterator[Option]:
        self._open.clear()
        pending = [(self._entry(group, in_enhancements=True), tuple[str, ...]())]
        while pending:
            entry, asked = pending.pop()
            asked += entry.asks_for
            if entry.kind == "group":
                pending += [(child, asked) for child in reversed(entry.children)]
                continue
            found = {self._contents.detachments[each] for each in asked if each in self._contents.detachments}
            abilities = (replace(each, kind="enhancement", giver="") for each in entry.abilities)
            detachment = found.pop() if len(found) == 1 else ""
            yield Option(
                entry.name,
                gear=tuple(Gear(each.name, 0, each.count, each) for each in entry.weapons),
                abilities=tuple(abilities),
                changes=entry.changes,
                detachment=detachment,
                points=entry.points,
            )

    def _entry(self, node: Node, in_enhancements: bool = False) -> CatalogueEntry:
        if len(self._open) >= DEEPEST_ENTRY:
            raise InputError(f"Its entries are nested deeper than the limit of {DEEPEST_ENTRY}.")
        self._open.append(node)
        entry = CatalogueEntry(
            name_of(node), node.get("type") or "group", default_id=node.get("defaultSelectionEntryId") or ""
        )
        self._fill(entry, node, in_enhancements, False)
        self._open.pop()
        return entry

    def _extended(
        self, target: CatalogueEntry, link: Node, is_root: bool = False, in_enhancements: bool = False
    ) -> CatalogueEntry:
        entry = CatalogueEntry(*_ALL_FIELDS(target))
        entry.limits = dict(target.limits)
        entry.name = entry.name or name_of(link)
        entry.default_id = link.get("defaultSelectionEntryId") or entry.default_id
        self._fill(entry, link, in_enhancements, is_root)
        return entry

    def _fill(self, entry: CatalogueEntry, node: Node, in_enhancements: bool, is_root_link: bool) -> None:
        """Add what `node` holds to `entry`."""
        inside = parts(node)
        entry.ids += (node.get("id"),)
        entry.hidden |= node.get("hidden") in TRUE
        if amounts := node.get("defaultAmount"):
            entry.amounts = read_amounts(str(amounts))
        if "constraints" in inside or "costs" in inside:
            self._add_numbers(entry, inside)
        if (
            entry.kind != "group"
            and "categoryLinks" in inside
            and not (is_root_link and GAMES[self._game].has_warscrolls)
        ):
            entry.keywords += keywords_from(map(self._index.category, inside["categoryLinks"]))
        if not _CONTENTS.isdisjoint(inside):
            self._add_contents(entry, inside)
        if "selectionEntries" in inside or "entryLinks" in inside or "selectionEntryGroups" in inside:
            self._add_children(entry, inside, in_enhancements, is_root_link and GAMES[self._game].has_warscrolls)
        if "modifiers" in inside or "modifierGroups" in inside:
            modify(entry, modifiers := modifiers_in(inside), self._index, self._game)
            if in_enhancements:
                hiding = (each for each in modifiers if each[0].get("field") == "hidden")
                entry.asks_for += tuple(choice for each in hiding for choice in counted_in_army(each))
        if entry.kind == "upgrade" and entry.abilities:
            entry.changes += tuple(
                change
                for change in _stated_changes(entry.abilities)
                if all(each.field != change.field for each in entry.changes)
            )
        if entry.limits:
            settle_limits(entry)

    def _add_numbers(self, entry: CatalogueEntry, inside: Parts) -> None:
        for limit in inside.get("constraints", ()):
            if (scope := limit.get("scope")) not in ARMY_SCOPES and limit.get("field") == "selections":
                entry.limits[limit.get("id")] = (limit.get("type"), scope, number(limit.get("value")))
        for cost in inside.get("costs", ()):
            if is_points(cost):
                entry.points = number(cost.get("value")) or entry.points
                self._index.points_ids.add(cost.get("typeId"))
                break

    def _add_contents(self, entry: CatalogueEntry, inside: Parts) -> None:
        contents = Contents(list(entry.weapons), list(entry.profiles), list(entry.abilities))
        self._contents.read(inside, contents, entry.kind == "upgrade")
        if len(contents.weapons) > len(entry.weapons):
            entry.weapons = as_carried(contents.weapons, entry.name)
        entry.profiles, entry.abilities = tuple(contents.profiles), tuple(contents.abilities)
        entry.missing += tuple(self._contents.missing)
        self._contents.missing.clear()

    def _add_children(
        self, entry: CatalogueEntry, inside: Parts, in_enhancements: bool, only_enhancements: bool
    ) -> None:
        children = []
        for kind in _CHILDREN:
            for node in inside.get(kind, ()):
                target, role = self._target(node) if kind == "entryLinks" else (node, _role(node))
                if role == "campaign":
                    continue
                if target is None:
                    entry.missing += () if role else (name_of(node),)
                elif (role or (only_enhancements and not target.get("type"))) and not in_enhancements:
                    entry.enhancements += (target,)
                elif target is node:
                    children.append(self._entry(node, in_enhancements))
                elif id(target) in map(id, self._open):
                    entry.cycles += (name_of(target),)
                else:
                    children.append(self._linked(node, target, in_enhancements))
        for child in children:
            entry.size += child.size
            entry.enhancements += child.enhancements
            entry.missing += child.missing
            entry.cycles += child.cycles
        if entry.size > MOST_ENTRIES:
            raise InputError(f"Its links multiply to more than the limit of {MOST_ENTRIES:,} entries.")
        entry.children += tuple(children)

    def _target(self, link: Node) -> tuple[Node | None, str]:
        """With its role."""
        target_id = link.get("targetId")
        if target_id not in self._targets:
            if (target := self._index.find(target_id)) is None:
                return None, _role(link)
            self._targets[target_id] = target, _role(target)
        return self._targets[target_id]

    def _linked(self, link: Node, target: Node, in_enhancements: bool) -> CatalogueEntry:
        target_id = link.get("targetId")
        if target_id not in self._shared:
            self._shared[target_id] = self._entry(target, in_enhancements)
        return self._extended(self._shared[target_id], link, in_enhancements=in_enhancements)


def _stated_changes(abilities: tuple[Ability, ...]) -> Iterator[Change]:
    """Catalogues often give a shield's effect as a condition on its bearer's profile. Its text says it outright."""
    for ability in abilities:
        if stated := _SETS_CHARACTERISTIC.match(ability.text):
            yield Change("model", stated[1].lower(), "set", stated[2])


def _role(node: Node) -> str:
    """What an entry is, if it is no part of a datasheet: "campaign" or "enhancements"."""
    role = _role_by_name(node.get("name"))
    return role if role and node.get("type") not in ("unit", "model") else ""


@lru_cache(maxsize=16384)
def _role_by_name(name: str | None) -> str:
    text = tidy_name(name or "")
    return "campaign" if _CAMPAIGN.fullmatch(text) else "enhancements" if ENHANCEMENTS.fullmatch(text) else ""


def _with_unit_as_parent(entry: CatalogueEntry) -> CatalogueEntry:
    """What the unit's own upgrades do to their parent, they do to all its models."""

    def widened(child: CatalogueEntry) -> CatalogueEntry:
        if child.kind == "upgrade" and any(change.on_parent for change in child.changes):
            return replace(
                child,
                changes=tuple(replace(each, whole_unit=each.whole_unit or each.on_parent) for each in child.changes),
            )
        return _with_unit_as_parent(child) if child.kind == "group" else child

    children = tuple(map(widened, entry.children))
    return entry if children == entry.children else replace(entry, children=children)
