"""Which units a set of catalogues holds, and which factions field each."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from desktop_app.files.importing.assembly.documents import TRUE, Node, is_points, name_of, number, parts
from desktop_app.files.importing.assembly.names import faction_name
from desktop_app.files.importing.battlescribe.index import Index

ANY_FACTION = "Any faction"  # Of the units in the game system's own file.
_UNIT_KINDS = ("unit", "model")


@dataclass(slots=True, eq=False)
class File:
    id: str
    name: str
    faction: str
    is_library: bool
    imports: list[str]  # The ids of the files whose units it can field too.
    links: list[Node]
    root: Node
    missing: list[str] = field(default_factory=list)  # The names of its units that are in no file.


@dataclass(slots=True, eq=False)
class Root:
    """A unit's entry."""

    node: Node
    home: File | None
    links: dict[File, Node | None] = field(default_factory=dict)
    faction: str = ""
    catalogue_id: str = ""
    link: Node | None = None  # The faction's.
    also_in: tuple[str, ...] = ()


def find_units(documents: Sequence[Node], index: Index) -> tuple[list[Root], list[File]]:
    """The units, faction by faction, and the files."""
    files: dict[str, File] = {}
    roots: dict[str, Root] = {}
    for document in documents:
        inside = parts(document)
        imports = [
            link.get("targetId") for link in inside.get("catalogueLinks", ()) if link.get("importRootEntries") in TRUE
        ]
        name, links = name_of(document), list(inside.get("entryLinks", ()))
        faction = faction_name(name) if document.get("gameSystemId") else ANY_FACTION
        file = File(document.get("id"), name, faction, document.get("library") in TRUE, imports, links, document)
        files[document.get("id")] = file
        for place in ("sharedSelectionEntries", "selectionEntries"):
            for node in inside.get(place, ()):
                if node.get("type") in _UNIT_KINDS:
                    roots[node.get("id")] = Root(node, file, {file: None} if place == "selectionEntries" else {})
    for file in files.values():
        _follow_links(file, roots, index)
    _name_libraries(files)
    fielded_by = _fielded_by(files)
    main_files = {file.faction: file for file in files.values() if not file.is_library}
    units = [root for root in roots.values() if root.links or _stands_alone(root)]
    for root in units:
        owner = _owner(root, index)
        root.faction, root.catalogue_id, root.link = owner.faction, owner.id, root.links.get(owner)
        if owner.is_library:  # Its units are meant for the faction that was split from it.
            root.catalogue_id = main_files.get(owner.faction, owner).id
        factions = {faction for file in root.links for faction in fielded_by[file]}
        root.also_in = tuple(sorted(factions - {root.faction}))
    return sorted(units, key=lambda root: root.faction.casefold()), list(files.values())


def _follow_links(file: File, roots: dict[str, Root], index: Index) -> None:
    for link in file.links:
        target_id = link.get("targetId")
        if target_id not in roots:
            target = index.find(target_id)
            if target is None:
                file.missing.append(name_of(link))
            if target is None or target.get("type") not in _UNIT_KINDS:
                continue
            roots[target_id] = Root(target, None)
        roots[target_id].links.setdefault(file, link)


def _stands_alone(root: Root) -> bool:
    """Whether an entry that no faction lists is a unit, not a model within one."""
    inside = parts(root.node)
    if root.node.get("type") == "unit":
        return True
    priced = any(is_points(cost) and number(cost.get("value")) for cost in inside.get("costs", ()))
    return priced and any(name_of(link).startswith("Faction:") for link in inside.get("categoryLinks", ()))


def _name_libraries(files: dict[str, File]) -> None:
    """A library with a short name, such as "Daemons", goes by that of the faction that it was split from."""
    for file in files.values():
        for library in filter(None, map(files.get, file.imports)):
            if library.is_library and not file.is_library and file.faction.endswith(f" {library.faction}"):
                library.faction = file.faction


def _fielded_by(files: dict[str, File]) -> dict[File, set[str]]:
    factions: dict[File, set[str]] = {file: set() for file in files.values()}
    for file in files.values():
        reached = [file]
        for each in reached:
            factions[each].add(file.faction)
            reached += [
                other for other in map(files.get, dict.fromkeys(each.imports)) if other and other not in reached
            ]
    return factions


def _owner(root: Root, index: Index) -> File:
    if len(root.links) < 2:
        owner = next(iter(root.links), root.home)
        assert owner is not None
        return owner
    home = root.home.faction if root.home else ""
    for file in root.links:
        if file.faction == home:
            return file
    keywords = {str(index.category(link)).casefold() for link in parts(root.node).get("categoryLinks", ())}
    keywords = {keyword.removeprefix("faction: ") for keyword in keywords}
    return max(root.links, key=lambda file: (file.faction.casefold() in keywords, not file.is_library, len(file.links)))
