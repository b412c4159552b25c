"""A catalogue's entry, and what its modifiers do to it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from desktop_app.files.importing.assembly.characteristics import changed_model, changed_weapon, phrase_for, read_phrases
from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.assembly.datasheets import Change
from desktop_app.files.importing.assembly.documents import TRUE, Node, number, tidy_name
from desktop_app.files.importing.assembly.profiles import (
    MODEL_FIELDS,
    PROFILE_TYPES,
    WEAPON_FIELDS,
    keywords_from,
    with_built_in,
)
from desktop_app.files.importing.battlescribe.index import Index
from desktop_app.files.importing.battlescribe.modifiers import (
    Modifier,
    counted_in_army,
    holds,
    in_plain_army,
    is_conditional,
    modified_number,
    modified_text,
    repeats_for,
    value_of,
)
from desktop_app.model.army.units import Ability, Model, Weapon
from desktop_app.model.basics.text import quote
from desktop_app.model.basics.wording import listed

UNLIMITED = 1000

_OWN_SCOPES = (None, "self", "upgrade")
_BEARER_SCOPES = ("parent", "model", "model-or-unit")


@dataclass(slots=True, eq=False)
class CatalogueEntry:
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
    by_size: tuple[tuple[str, Modifier], ...] = ()  # What changes a limit, or "hidden", as the rest of the unit does.
    keywords: tuple[str, ...] = ()
    profiles: tuple[Model, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    abilities: tuple[Ability, ...] = ()
    changes: tuple[Change, ...] = ()
    children: tuple["CatalogueEntry", ...] = ()
    enhancements: tuple[Node, ...] = ()  # Groups of them, not yet read.
    asks_for: tuple[str, ...] = ()  # Among enhancements: the ids of the army-wide choices that show or hide it.
    missing: tuple[str, ...] = ()  # The names of what it, or anything in it, links to in vain.
    cycles: tuple[str, ...] = ()  # The names of the entries that such links lead back to.
    size: int = 1
    _members: list["CatalogueEntry"] | None = field(default=None, init=False)

    @property
    def members(self) -> list["CatalogueEntry"]:
        """What can be selected directly under it, whatever groups that is in. Ask only once it has been read."""
        if self._members is None:
            self._members = [
                each for child in self.children for each in (child.members if child.kind == "group" else (child,))
            ]
        return self._members

    @property
    def faults(self) -> list[str]:
        faults = [f"A cycle of links leads back to {quote(name)}, and was cut." for name in dict.fromkeys(self.cycles)]
        if self.missing:
            absent = listed([quote(name or "an unnamed entry") for name in dict.fromkeys(self.missing)])
            faults.append(f"It lacks {absent}, from a file that is missing.")
        return faults


def modify(entry: CatalogueEntry, modifiers: Iterable[Modifier], index: Index, game: str) -> None:
    affecting = []
    for modifier in modifiers:
        node = modifier[0]
        changed = node.get("field")
        if node.get("affects"):
            if changed in index.characteristics:
                affecting.append(modifier)
        elif changed == "hidden" or changed in entry.limits:
            if entry.kind != "unit":
                _restrict(entry, modifier, changed)
        elif changed in index.points_ids:
            if is_conditional(modifier):
                entry.pricing += (modifier,)
            else:
                entry.points = modified_number(entry.points or 0, node)
        elif changed in ("name", "category", "defaultAmount") and not is_conditional(modifier):
            _relabel(entry, node, changed, index)
    if affecting:
        _affect(entry, affecting, index, game)


def _relabel(entry: CatalogueEntry, modifier: Node, changed: str, index: Index) -> None:
    if changed == "name":
        entry.name = tidy_name(modified_text(entry.name, modifier))
    elif changed == "defaultAmount":
        entry.amounts = read_amounts(value_of(modifier))
    elif keywords := keywords_from([index.categories.get(value_of(modifier))]):
        others = tuple(keyword for keyword in entry.keywords if keyword not in keywords)
        if modifier.get("type") in ("add", "remove"):
            entry.keywords = others + keywords if modifier.get("type") == "add" else others


def _affect(entry: CatalogueEntry, modifiers: list[Modifier], index: Index, game: str) -> None:
    """Apply modifiers that change the profiles inside `entry`, and note those that reach beyond it."""
    found: list[tuple[Change, bool]] = []
    spoilt = set()
    for modifier in modifiers:
        node = modifier[0]
        path, _, type_name = str(node.get("affects")).partition("profiles.")
        profiles = PROFILE_TYPES.get(type_name.lower())
        fields = MODEL_FIELDS if profiles == "model" else WEAPON_FIELDS
        name = fields.get(index.characteristics[node.get("field")].lower())
        if not profiles or not name:
            continue
        if is_conditional(modifier) and not repeats_for(modifier, entry.ids):
            for choice in counted_in_army(modifier):
                index.changed_with.setdefault(choice, set()).add(name)
            continue
        values, scope, only_with = _values(node, name, game), node.get("scope"), ""
        for picked in set(path.split(".")) - {"self", "entries", "recursive", ""} if values else ():
            # It picks out some weapons, to make an exception to another modifier.
            rule = phrase_for((index.categories.get(picked) or "").removesuffix(" Weapon"), game, "weapon")
            if only_with or not rule:
                spoilt.add((profiles, name))
            only_with = rule or ""
        changes = (
            Change(profiles, name, node.get("type"), each, scope not in _BEARER_SCOPES, only_with, scope == "parent")
            for each in values
        )
        found += [(change, scope in _OWN_SCOPES) for change in changes]
    for change, is_own in found:
        if (change.profiles, change.field) in spoilt:
            continue
        if is_own:
            _change_within(entry, change)
            if entry.kind == "upgrade":
                entry.abilities = with_built_in(entry.abilities, [change.field])
        else:
            entry.changes += (change,)


def _values(modifier: Node, name: str, game: str) -> tuple[str, ...]:
    if name == "rules":
        return read_phrases(value_of(modifier), game)[0] if modifier.get("type") == "append" else ()
    return (value_of(modifier),) if modifier.get("type") in ("set", "increment", "decrement") else ()


def read_amounts(text: str) -> tuple[int, ...]:
    return tuple(min(UNLIMITED, max(0, int(number(amount)))) for amount in text.split(",")[:50])


def _restrict(entry: CatalogueEntry, modifier: Modifier, changed: str) -> None:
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
    if verdict is None:
        entry.by_size += ((changed, modifier),)
    if forbids and verdict is None:
        entry.vetoes += (modifier,)


def settle_limits(entry: CatalogueEntry) -> None:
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


def _change_within(entry: CatalogueEntry, change: Change) -> None:
    entry.weapons = tuple(changed_weapon(weapon, change) for weapon in entry.weapons)
    entry.profiles = tuple(changed_model(profile, change) for profile in entry.profiles)
    entry.children = tuple(map(replace, entry.children))  # They may be shared with other units.
    for child in entry.children:
        _change_within(child, change)
