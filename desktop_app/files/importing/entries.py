"""A catalogue's entries, with links followed across files and unconditional modifiers applied."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from desktop_app.files.importing.characteristics import changed_model, changed_weapon, read_phrases
from desktop_app.files.importing.contents import ContentReader, Contents
from desktop_app.files.importing.datasheets import Change
from desktop_app.files.importing.documents import AOS, TRUE, Node, Parts, is_points, name_of, number, parts, tidy_name
from desktop_app.files.importing.index import Index
from desktop_app.files.importing.modifiers import (
    ARMY_SCOPES,
    Modifier,
    holds,
    in_plain_army,
    is_conditional,
    modified_number,
    modified_text,
    modifiers_in,
    repeats_for,
    value_of,
)
from desktop_app.files.importing.profiles import MODEL_FIELDS, PROFILE_TYPES, WEAPON_FIELDS, as_carried, keywords_from
from desktop_app.model.army import Ability, Model, Weapon
from desktop_app.model.errors import InputError
from desktop_app.model.text import quote
from desktop_app.model.wording import listed

UNLIMITED = 1000
DEEPEST_ENTRY = 30
MOST_ENTRIES = 5000  # In one unit. The largest real ones have a few hundred.

# Linked from nearly everything, and full of weapons and abilities that a unit doesn't have.
_CAMPAIGN = re.compile(
    r"(?i)(?:.* )?(?:crusade|paths|battle (?:scars|traits|honours|tallies))|crusade .*|weapon (?:modification|upgrade)s|"
    r"battle wounds.*|renown|warlord|general|mighty champions|ghyranite concoctions|order of battle"
)
_ENHANCEMENTS = re.compile(r"(?i).*\benhancements?\b.*|heroic traits|artefacts of power")
_OWN_SCOPES = (None, "self", "upgrade")
_BEARER_SCOPES = ("parent", "model", "model-or-unit")
_CHILDREN = ("selectionEntries", "entryLinks", "selectionEntryGroups")


@dataclass(slots=True, eq=False)
class Entry:
    name: str
    kind: str  # "unit", "model", "upgrade" or "group".
    ids: tuple[str, ...] = ()
    hidden: bool = False
    limits: dict[str, tuple[str, str, float]] = field(default_factory=dict)  # By id: "min" or "max", scope, value.
    least: int = 0  # For each of its parent.
    most: int = UNLIMITED
    most_in_unit: int = UNLIMITED
    amounts: tuple[int, ...] = ()  # Its default amount; with several, one for each kind of model.
    default_id: str = ""
    points: float | None = None
    pricing: tuple[Modifier, ...] = ()  # Conditional changes to its points.
    vetoes: tuple[Modifier, ...] = ()  # When one holds, it can't be taken.
    keywords: tuple[str, ...] = ()
    profiles: tuple[Model, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    abilities: tuple[Ability, ...] = ()
    changes: tuple[Change, ...] = ()
    children: tuple["Entry", ...] = ()
    enhancements: tuple[Node, ...] = ()  # Groups of them, not yet read.
    missing: tuple[str, ...] = ()  # The names of what it, or anything in it, links to in vain.
    cycles: tuple[str, ...] = ()  # The names of the entries that such links lead back to.
    size: int = 1

    @property
    def faults(self) -> list[str]:
        faults = [f"A cycle of links leads back to {quote(name)}, and was cut." for name in dict.fromkeys(self.cycles)]
        if self.missing:
            absent = listed([quote(name or "an unnamed entry") for name in dict.fromkeys(self.missing)])
            faults.append(f"It lacks {absent}, from a file that is missing.")
        return faults


class EntryReader:
    def __init__(self, index: Index, game: str) -> None:
        self._index = index
        self._game = game
        self._contents = ContentReader(game, self._find_info)
        self._shared: dict[str, Entry] = {}
        self._open: list[Node] = []
        self._missing: list[str] = []

    def unit(self, node: Node, link: Node | None) -> Entry:
        self._open.clear()
        entry = self._entry(node)
        return entry if link is None else self._extended(entry, link, is_root=True)

    def enhancements(self, group: Node) -> Iterator[Entry]:
        self._open.clear()
        pending = [self._entry(group, in_enhancements=True)]
        while pending:
            entry = pending.pop()
            if entry.kind == "group":
                pending += reversed(entry.children)
            else:
                yield entry

    def _find_info(self, link: Node) -> Node | None:
        target = self._index.find(link.get("targetId"))
        if target is None and link.get("type") == "profile":
            self._missing.append(name_of(link))
        return target

    def _entry(self, node: Node, in_enhancements: bool = False) -> Entry:
        if len(self._open) >= DEEPEST_ENTRY:
            raise InputError(f"Its entries are nested deeper than the limit of {DEEPEST_ENTRY}.")
        self._open.append(node)
        entry = Entry(name_of(node), node.get("type") or "group", default_id=node.get("defaultSelectionEntryId") or "")
        self._fill(entry, node, in_enhancements, False)
        self._open.pop()
        return entry

    def _extended(self, target: Entry, link: Node, is_root: bool = False, in_enhancements: bool = False) -> Entry:
        entry = Entry(*(getattr(target, name) for name in Entry.__slots__))
        entry.limits = dict(target.limits)
        entry.name = entry.name or name_of(link)
        entry.default_id = link.get("defaultSelectionEntryId") or entry.default_id
        self._fill(entry, link, in_enhancements, is_root)
        return entry

    def _fill(self, entry: Entry, node: Node, in_enhancements: bool, is_root_link: bool) -> None:
        """Add what `node` holds to `entry`."""
        inside = parts(node)
        entry.ids += (node.get("id"),)
        entry.hidden |= node.get("hidden") in TRUE
        if amounts := node.get("defaultAmount"):
            entry.amounts = _amounts(str(amounts))
        for limit in inside.get("constraints", ()):
            if limit.get("field") == "selections" and (scope := limit.get("scope")) not in ARMY_SCOPES:
                entry.limits[limit.get("id")] = (limit.get("type"), scope, number(limit.get("value")))
        for cost in inside.get("costs", ()):
            if is_points(cost):
                entry.points = number(cost.get("value")) or entry.points
                self._index.points_ids.add(cost.get("typeId"))
                break
        if entry.kind != "group" and "categoryLinks" in inside and not (is_root_link and self._game == AOS):
            entry.keywords += keywords_from(map(self._index.category, inside["categoryLinks"]))
        self._add_contents(entry, inside)
        self._add_children(entry, inside, in_enhancements, is_root_link and self._game == AOS)
        if "modifiers" in inside or "modifierGroups" in inside:
            self._modify(entry, modifiers_in(inside))
        if entry.limits:
            _settle_limits(entry)

    def _add_contents(self, entry: Entry, inside: Parts) -> None:
        if "profiles" in inside or "infoLinks" in inside or "rules" in inside or "infoGroups" in inside:
            contents = Contents(list(entry.weapons), list(entry.profiles), list(entry.abilities))
            self._contents.read(inside, contents, entry.kind == "upgrade")
            if len(contents.weapons) > len(entry.weapons):
                entry.weapons = as_carried(contents.weapons, entry.name)
            entry.profiles, entry.abilities = tuple(contents.profiles), tuple(contents.abilities)
            entry.missing += tuple(self._missing)
            self._missing.clear()

    def _add_children(self, entry: Entry, inside: Parts, in_enhancements: bool, only_enhancements: bool) -> None:
        children = []
        for kind in _CHILDREN:
            for node in inside.get(kind, ()):
                target = self._index.find(node.get("targetId")) if kind == "entryLinks" else node
                role = _role(node if target is None else target)
                if role == "campaign":
                    continue
                if target is None:
                    entry.missing += () if role else (name_of(node),)
                elif (role or (only_enhancements and not target.get("type"))) and not in_enhancements:
                    entry.enhancements += (target,)
                elif target is node:
                    children.append(self._entry(node, in_enhancements))
                elif any(target is opened for opened in self._open):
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

    def _linked(self, link: Node, target: Node, in_enhancements: bool) -> Entry:
        target_id = link.get("targetId")
        if target_id not in self._shared:
            self._shared[target_id] = self._entry(target, in_enhancements)
        return self._extended(self._shared[target_id], link, in_enhancements=in_enhancements)

    def _modify(self, entry: Entry, modifiers: Iterable[Modifier]) -> None:
        affecting = []
        for modifier in modifiers:
            node = modifier[0]
            changed = node.get("field")
            if node.get("affects"):
                if changed in self._index.characteristics:
                    affecting.append(modifier)
            elif changed == "hidden" or changed in entry.limits:
                if entry.kind != "unit":
                    _restrict(entry, modifier, changed)
            elif changed in self._index.points_ids:
                if is_conditional(modifier):
                    entry.pricing += (modifier,)
                else:
                    entry.points = modified_number(entry.points or 0, node)
            elif changed in ("name", "category", "defaultAmount") and not is_conditional(modifier):
                self._relabel(entry, node, changed)
        if affecting:
            self._affect(entry, affecting)

    def _relabel(self, entry: Entry, modifier: Node, changed: str) -> None:
        if changed == "name":
            entry.name = tidy_name(modified_text(entry.name, modifier))
        elif changed == "defaultAmount":
            entry.amounts = _amounts(value_of(modifier))
        elif keywords := keywords_from([self._index.categories.get(value_of(modifier))]):
            others = tuple(keyword for keyword in entry.keywords if keyword not in keywords)
            if modifier.get("type") in ("add", "remove"):
                entry.keywords = others + keywords if modifier.get("type") == "add" else others

    def _affect(self, entry: Entry, modifiers: list[Modifier]) -> None:
        """Apply modifiers that change the profiles inside `entry`, and note those that reach beyond it."""
        found: list[tuple[Change, bool]] = []
        spoilt = set()
        for modifier in modifiers:
            node = modifier[0]
            path, _, type_name = str(node.get("affects")).partition("profiles.")
            profiles = PROFILE_TYPES.get(type_name.lower())
            fields = MODEL_FIELDS if profiles == "model" else WEAPON_FIELDS
            name = fields.get(self._index.characteristics[node.get("field")].lower())
            if not profiles or not name or (is_conditional(modifier) and not repeats_for(modifier, entry.ids)):
                continue
            if set(path.split(".")) - {"self", "entries", "recursive", ""}:
                spoilt.add((profiles, name))  # It picks out some weapons, to make an exception to another modifier.
                continue
            scope = node.get("scope")
            found += [
                (Change(profiles, name, node.get("type"), value, scope not in _BEARER_SCOPES), scope in _OWN_SCOPES)
                for value in self._values(node, name)
            ]
        for change, is_own in found:
            if (change.profiles, change.field) in spoilt:
                continue
            if is_own:
                _change_within(entry, change)
            else:
                entry.changes += (change,)

    def _values(self, modifier: Node, name: str) -> tuple[str, ...]:
        if name == "rules":
            return read_phrases(value_of(modifier), self._game)[0] if modifier.get("type") == "append" else ()
        return (value_of(modifier),) if modifier.get("type") in ("set", "increment", "decrement") else ()


def _role(node: Node) -> str:
    """ "campaign" or "enhancements" for what is no part of a datasheet."""
    name = node.get("name")
    role = _ROLES.get(name)
    if role is None:
        text = tidy_name(name or "")
        role = "campaign" if _CAMPAIGN.fullmatch(text) else "enhancements" if _ENHANCEMENTS.fullmatch(text) else ""
        _ROLES[name] = role
    return role if role and node.get("type") not in ("unit", "model") else ""


_ROLES: dict[str, str] = {}


def _amounts(text: str) -> tuple[int, ...]:
    return tuple(min(UNLIMITED, max(0, int(number(amount)))) for amount in text.split(",")[:50])


def _restrict(entry: Entry, modifier: Modifier, changed: str) -> None:
    node = modifier[0]
    verdict = holds(modifier, in_plain_army)
    if changed == "hidden":
        forbids = node.get("value") in TRUE
        entry.hidden = forbids if verdict else entry.hidden
    else:
        kind, scope, value = entry.limits[changed]
        forbids = node.get("type") == "set" and number(node.get("value"), 1) == 0
        if verdict:
            entry.limits[changed] = (kind, scope, modified_number(value, node))
    if forbids and verdict is None:
        entry.vetoes += (modifier,)


def _settle_limits(entry: Entry) -> None:
    entry.least, entry.most, entry.most_in_unit = 0, UNLIMITED, UNLIMITED
    for kind, scope, value in entry.limits.values():
        if value < 0:
            continue
        if kind == "min":
            if scope == "parent" or entry.kind in ("model", "group"):
                entry.least = min(UNLIMITED, max(entry.least, int(value)))
        elif scope == "parent":
            entry.most = min(entry.most, int(value))
        else:
            entry.most_in_unit = min(entry.most_in_unit, int(value))


def _change_within(entry: Entry, change: Change) -> None:
    entry.weapons = tuple(changed_weapon(weapon, change) for weapon in entry.weapons)
    entry.profiles = tuple(changed_model(profile, change) for profile in entry.profiles)
    entry.children = tuple(map(replace, entry.children))  # They may be shared with other units.
    for child in entry.children:
        _change_within(child, change)
