"""What belongs to an army as a whole, in a roster or in catalogues: army rules, detachments, formations and lores."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.assembly.datasheets import Datasheet, Faction, RuleSet
from desktop_app.files.importing.assembly.documents import MALFORMED, Node, name_of, parts
from desktop_app.files.importing.assembly.profiles import keywords_from
from desktop_app.files.importing.battlescribe.contents import ContentReader, Contents
from desktop_app.files.importing.battlescribe.factions import File
from desktop_app.files.importing.battlescribe.index import Index
from desktop_app.model.army.units import Ability

# By the kind of their abilities: the names of the entries that stand beside an army's units.
_HEADINGS = {
    "detachment rule": r"detachments?(?: choice)?",
    "battle formation": r"battle formations?\b.*",
    "spell": r"spell lores?",
    "prayer": r"prayer lores?",
    "battle trait": r"battle traits\b.*",
    "regiment of renown": r"regiments? of renown: .+",
    "army rule": r".+ reference",  # A table of what an army rule lets the player choose.
}
_HEADING = re.compile("|".join(f"({each})" for each in _HEADINGS.values()), re.IGNORECASE)
_CHOICES = {"detachment rule": "detachment", "battle formation": "detachment", "spell": "lore", "prayer": "lore"}
_CHILDREN = ("selections", "selectionEntries", "entryLinks", "selectionEntryGroups")
_DEEPEST = 4
_MOST_ENTRIES = 500  # Under one heading. Real ones have a few dozen.
_SHARE_WITH_ARMY_RULE = 0.25


class ArmyRuleReader:
    def __init__(self, contents: ContentReader, index: Index) -> None:
        self._contents, self._index = contents, index
        self._left = 0

    def faction(self, name: str, nodes: Iterable[Node]) -> Faction:
        """What the headings among `nodes` hold. The nodes are a force's selections, or a catalogue's top entries."""
        traits, choices = list[Ability](), list[RuleSet]()
        for node in nodes:
            heading = _HEADING.fullmatch(name_of(node))
            kind = list(_HEADINGS)[heading.lastindex - 1] if heading and heading.lastindex else ""
            self._left = _MOST_ENTRIES
            if kind == "battle trait" and not self._is_hidden(node):
                traits += self.abilities(node, kind, name, _DEEPEST)
            elif kind == "regiment of renown":
                regiment = name_of(node).partition(": ")[2]
                choices.append(RuleSet(regiment, "regiment", self.abilities(node, kind, regiment)))
            elif kind == "army rule":
                choices.append(RuleSet(name_of(node).rpartition(" ")[0], "table", self._table(node, name)))
            elif kind in _CHOICES:
                choices += [self._choice(each, kind) for each in self._offered(node, kind == "detachment rule")]
        return Faction(name, tuple(dict.fromkeys(traits)), tuple(dict.fromkeys(choices)))

    def abilities(self, node: Node, kind: str, giver: str, depth: int = 0) -> tuple[Ability, ...]:
        """Those of a node, and of what is up to `depth` levels under it."""
        contents = Contents()
        for each in self._with_target(node):
            self._contents.read(parts(each), contents, False)
        # A rule with no text only explains a word of another.
        found = [replace(each, kind=kind, giver=giver) for each in contents.abilities if each.text]
        for child in self._children(node) if depth else ():
            found += self.abilities(child, kind, giver, depth - 1)
        return tuple(dict.fromkeys(found))

    def _table(self, node: Node, giver: str) -> tuple[Ability, ...]:
        """Each line is worded as if it always held."""
        return tuple(
            replace(each, name=re.sub(r"^\d+\. ", "", each.name), text=f"If this is chosen: {effect or each.text}")
            for each in self.abilities(node, "army rule", giver)
            for effect in [each.text.partition("Effect: ")[2]]
        )

    def _choice(self, node: Node, kind: str) -> RuleSet:
        name = name_of(node)
        if kind == "detachment rule":
            self._contents.detachments.update((each.get("id"), name) for each in self._with_target(node))
        return RuleSet(name, _CHOICES[kind], self.abilities(node, kind, name, _DEEPEST * (_CHOICES[kind] == "lore")))

    def _offered(self, node: Node, only_shown: bool, depth: int = _DEEPEST) -> Iterator[Node]:
        """The entries under a heading, whatever groups they are in."""
        for child in self._children(node) if depth else ():
            if only_shown and self._is_hidden(child):
                continue
            if self._with_target(child)[0].get("type"):
                yield child
            else:
                yield from self._offered(child, only_shown, depth - 1)

    def _children(self, node: Node) -> list[Node]:
        found = [child for each in self._with_target(node) for name in _CHILDREN for child in parts(each).get(name, ())]
        found = [each for each in found if self._with_target(each)[0].get("type") not in ("unit", "model")]
        found = found[: self._left]
        self._left -= len(found)
        return found

    def _with_target(self, node: Node) -> list[Node]:
        target = self._index.find(node.get("targetId"))
        return [node] if target is None else [target, node]

    def _is_hidden(self, node: Node) -> bool:
        target, *link = self._with_target(node)
        return bool(self._contents.is_hidden(target, link[0] if link else None))


class FactionReader:
    """Reads the factions of a set of catalogues. Make it before the units are read, which ask for the detachments."""

    def __init__(self, files: Sequence[File], contents: ContentReader, index: Index) -> None:
        self.warnings: list[str] = []
        self._contents, self._index = contents, index
        self._factions: dict[File, Faction] = {}
        reader, by_id = ArmyRuleReader(contents, index), {file.id: file for file in files}
        for file in sorted(files, key=lambda file: file.name):
            contents.catalogue_id = file.id
            try:
                faction = reader.faction(file.faction, _top_entries(file))
                if not faction.choices and not faction.abilities:  # A chapter has those of its parent.
                    parents = (each for each in map(by_id.get, file.imports) if each and _is_parent(each, file))
                    faction = reader.faction(file.faction, (node for each in parents for node in _top_entries(each)))
                faction = replace(faction, keywords=self._keywords(file))
                rules = reader.abilities(file.root, "army rule", file.faction)
            except MALFORMED:
                self.warnings.append(f"The army rules and detachments of {file.name} are damaged, and were left out.")
                faction, rules = Faction(file.faction), ()
            self._factions[file] = replace(faction, abilities=rules + faction.abilities)
        contents.missing.clear()

    def handed_to(self, datasheets: Sequence[Datasheet]) -> list[Datasheet]:
        """The datasheets, with each faction on the first of its own, or else on the first that it can field."""
        held = list(datasheets)
        order = sorted(range(len(held)), key=lambda at: held[at].label)
        main = {file.faction for file in self._factions if not file.is_library}
        for file, faction in self._factions.items():
            if file.is_library and (file.faction in main or not faction.choices):
                continue
            own = [at for at in order if held[at].faction == faction.name]
            if not own and faction == Faction(faction.name):
                continue
            at = own[0] if own else next((at for at in order if faction.name in held[at].also_in), order[0])
            finished = self._finished(faction, file, [held[at].innate for at in own])
            held[at] = replace(held[at], factions=(*held[at].factions, finished))
        return held

    def _finished(self, faction: Faction, file: File, units: Sequence[Sequence[Ability]]) -> Faction:
        """With what only its units tell."""
        self._contents.catalogue_id = file.id
        withheld = tuple(
            name
            for name, nodes in self._contents.army_rules.items()
            if all(self._contents.is_hidden(node, None) for node in nodes.values())
        )
        changed: dict[str, set[str]] = {}
        for detachment_id, name in self._contents.detachments.items():
            changed.setdefault(name, set()).update(self._index.changed_with.get(detachment_id, ()))
        choices = (replace(each, in_rosters=tuple(sorted(changed.get(each.name, ())))) for each in faction.choices)
        abilities = with_army_rules(faction.abilities, units, faction.name)
        return Faction(faction.name, abilities, tuple(choices), withheld, faction.keywords)

    def _keywords(self, file: File) -> tuple[str, ...]:
        """Those that the file makes up, and adds to most of the units that it links to."""
        own = {each.get("id") for each in parts(file.root).get("categoryEntries", ())}
        added = Counter(each.get("targetId") for link in file.links for each in parts(link).get("categoryLinks", ()))
        common = (each for each, count in added.items() if each in own and 2 * count >= len(file.links))
        return keywords_from(map(self._index.categories.get, common))


def with_army_rules(known: Sequence[Ability], units: Sequence[Sequence[Ability]], giver: str) -> tuple[Ability, ...]:
    """Most factions' rules are listed nowhere but among the abilities of their `units`."""
    counts = Counter(each for unit in units for each in dict.fromkeys(unit) if each.kind == "army rule")
    found = {each.name: each for each in known}
    for ability, count in counts.most_common():
        if count >= _SHARE_WITH_ARMY_RULE * len(units) and not ability.giver:
            found.setdefault(ability.name, replace(ability, giver=giver, carriers=(), built_in=()))
    return (*known, *(each for each in found.values() if each not in known))


def _is_parent(imported: File, file: File) -> bool:
    """A file imports its allies too. Its own family shows in the names: "Realm - Order - Chapter"."""
    family = imported.name.rpartition(" - ")[0] if imported.name.count(" - ") > 1 else imported.name
    return imported.faction == file.faction or file.name.startswith(family)


def _top_entries(file: File) -> list[Node]:
    return [*file.links, *parts(file.root).get("selectionEntries", ())]
