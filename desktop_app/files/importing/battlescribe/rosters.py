"""Reads BattleScribe and New Recruit rosters."""

from collections.abc import Iterator, Mapping

from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.assembly.datasheets import Catalogues, Datasheet, Faction
from desktop_app.files.importing.assembly.documents import (
    MALFORMED,
    Node,
    ParsedFile,
    is_points,
    name_of,
    number,
    parts,
    refuse_game,
    tidy_name,
)
from desktop_app.files.importing.assembly.names import faction_name
from desktop_app.files.importing.assembly.profiles import as_carried, keywords_from, of_kind
from desktop_app.files.importing.assembly.results import Imported
from desktop_app.files.importing.assembly.selections import Selection, assemble
from desktop_app.files.importing.battlescribe.army_rules import ArmyRuleReader, with_army_rules
from desktop_app.files.importing.battlescribe.built_in import with_changes_noted
from desktop_app.files.importing.battlescribe.contents import ContentReader, Contents
from desktop_app.files.importing.battlescribe.index import Index
from desktop_app.files.importing.battlescribe.links import ENHANCEMENTS
from desktop_app.files.importing.lists.armies import ArmyBuilder
from desktop_app.files.importing.lists.items import Item, ListedUnit
from desktop_app.files.importing.lists.model_kinds import kind_of_model
from desktop_app.model.army.units import Ability
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import fold, quote
from desktop_app.model.basics.wording import listed
from desktop_app.model.rules.games import GAMES

_SETTINGS = ("Configuration", "Army Composition", "Reference")


def read_roster(document: ParsedFile, catalogues: Catalogues, picks: Mapping[str, str]) -> Imported:
    root, game = document.root, document.game
    if game is None:
        raise refuse_game("roster", tidy_name(str(root.get("gameSystemName") or "")))
    army = ArmyBuilder(game, catalogues, picks)
    try:
        forces = list(_forces(root))
        factions = [faction_name(tidy_name(force.get("catalogueName") or "")) for force in forces]
        nodes = [node for force in forces for node in parts(force).get("selections", ())]
    except MALFORMED:
        raise InputError("The roster is damaged: its list of forces has the wrong shape.") from None
    army.lookup.find_faction(factions, (str(node.get("name")) for node in nodes if hasattr(node, "get")))
    name, faction = tidy_name(str(root.get("name") or "")), next(iter(factions), "")
    own = _own_rules(army, faction, forces, nodes)
    army.choices.read_roster(own, name)
    reader = _Reader(army)
    for node in nodes:
        reader.add_units(node)
    if not army.units:
        raise InputError(f"The roster has no units{' that can be read' if reader.failures else ''}.")
    rules = with_army_rules(own.abilities, [unit.abilities for unit in army.units], faction)
    if rules:
        army.choices.faction = replace(army.choices.faction, abilities=rules)
    _supply_texts(army, army.lookup.known_factions)
    return army.result("roster", name, faction, reader.attachments())


def _supply_texts(army: ArmyBuilder, known: list[Faction]) -> None:
    """An army rule that is only named would otherwise pass for one that changes no damage."""
    own_last = sorted(known, key=lambda each: each.name == army.choices.faction.name)
    texts = {fold(rule.name): rule.text for each in own_last for rule in each.abilities}

    def supplied(abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
        return tuple(replace(each, text=texts.get(fold(each.name), "")) if lacks(each) else each for each in abilities)

    def lacks(ability: Ability) -> bool:
        return not ability.text and ability.kind == "army rule"

    for at, unit in enumerate(army.units):
        if any(map(lacks, unit.abilities)):
            army.units[at] = replace(unit, abilities=supplied(unit.abilities))
    army.choices.faction = replace(army.choices.faction, abilities=supplied(army.choices.faction.abilities))
    if lacking := [each.name for each in army.choices.faction.abilities if not each.text and each.automatic]:
        advice = "" if known else " Import the game's catalogues, and then this roster again."
        army.warn(f"The roster has no text for {listed(lacking, 'or')}, so that is not applied.{advice}")


def _own_rules(army: ArmyBuilder, faction: str, forces: list[Node], nodes: list[Node]) -> Faction:
    """What the roster holds for the army as a whole. Only its first force's rules count: the others are allies."""
    reader = ArmyRuleReader(ContentReader(army.game), Index(()))
    try:
        own = reader.faction(faction, (node for node in nodes if hasattr(node, "get")))
        rules = reader.abilities(forces[0], "army rule", faction) if forces else ()
    except MALFORMED:
        army.warn("The roster's army rules and detachments were left out, because their entries are damaged.")
        return Faction(faction)
    return replace(own, abilities=rules + own.abilities)


def _forces(node: Node) -> Iterator[Node]:
    for force in parts(node).get("forces", ()):
        yield force
        yield from _forces(force)


class _Reader:
    def __init__(self, army: ArmyBuilder) -> None:
        self.failures = 0
        self._army = army
        self._contents = ContentReader(army.game)
        self._positions: dict[str, int] = {}
        self._links: dict[int, str] = {}
        self._doubts: list[str] = []  # About the unit being read.

    def add_units(self, node: Node) -> None:
        """Add the unit that a force's selection is, if it is one, and in Age of Sigmar those inside it."""
        found, links = list[tuple[Node, Selection, float | None, list[str]]](), list[str]()
        try:
            for each in self._unit_nodes(node):
                self._doubts = []
                selection, points = self._selection(each, True)
                if self._is_unit(each, selection):
                    found.append((each, selection, points, self._doubts))
                    links.append(next((str(link.get("to")) for link in parts(each).get("associations", ())), ""))
        except MALFORMED:
            self.failures += 1
            name = quote(str(node.get("name"))) if hasattr(node, "get") else "A unit"
            self._army.warn(f"{name} was left out, because its entry is damaged.")
            return
        for (each, selection, points, doubts), link in zip(found, links, strict=True):
            self._positions[str(each.get("id"))] = position = len(self._army.units)
            self._links[position] = link
            self._add(selection, points, doubts)

    def attachments(self) -> Iterator[tuple[int, int]]:
        """A retinue is linked to its character, and that to a squad: all join the unit at the end of the chain."""
        for position in self._links:
            chain = [position]
            while (following := self._positions.get(self._links[chain[-1]])) is not None and following not in chain:
                chain.append(following)
            if len(chain) > 1 and following is None:
                yield position, chain[-1]
            elif following is not None:
                self._army.warn(f"{self._army.units[position].name} is attached in a cycle, so it was left alone.")

    def _unit_nodes(self, node: Node, is_top: bool = True) -> Iterator[Node]:
        if node.get("type") == "unit" or (is_top and node.get("type") == "model"):
            yield node
        if GAMES[self._army.game].has_warscrolls:
            for child in parts(node).get("selections", ()):
                yield from self._unit_nodes(child, False)

    def _is_unit(self, node: Node, selection: Selection) -> bool:
        everything = (selection, *selection.below())
        if any(each.profiles or each.weapons or each.kind == "model" for each in everything):
            return True
        categories = [name_of(category) for category in parts(node).get("categories", ())]
        return not GAMES[self._army.game].has_warscrolls and not any(category in _SETTINGS for category in categories)

    def _selection(self, node: Node, is_root: bool = False) -> tuple[Selection, float | None]:
        inside, contents = parts(node), Contents()
        name, kind = name_of(node), str(node.get("type"))
        self._contents.read(inside, contents, kind == "upgrade")
        count = int(number(node.get("number"), 1))
        selection = Selection(
            name,
            kind,
            max(1, count) if is_root else count,
            keywords_from([each.get("name") for each in inside["categories"]]) if "categories" in inside else (),
            tuple(contents.profiles),
            as_carried(contents.weapons, name) if contents.weapons else (),
            tuple(contents.abilities),
        )
        costs = [number(cost.get("value")) for cost in inside.get("costs", ()) if is_points(cost)]
        if kind == "upgrade" and selection.abilities:
            # BattleScribe doesn't name the group that it was chosen from, but other wargear is free.
            groups = str(node.get("group") or "").split("::")
            is_enhancement = any(map(ENHANCEMENTS.fullmatch, groups)) or (groups == [""] and any(costs))
            if is_enhancement:
                selection.abilities = of_kind(selection.abilities, "enhancement")
        cancelled: list[Selection] = []
        for child_node in inside.get("selections", ()):
            if not (GAMES[self._army.game].has_warscrolls and child_node.get("type") == "unit"):
                child, points = self._selection(child_node)
                (selection.children if child.number >= 0 else cancelled).append(child)
                costs += [] if points is None else [points]
        for child in cancelled if count > 0 else ():
            self._doubts.append(f"The roster has {child.number} of {child.name}. Check what is left.")
            _take_away(selection, child)
        if selection.children:
            selection.children = [child for child in selection.children if child.number > 0]
        return selection, max(0, sum(costs)) if costs else None

    def _add(self, selection: Selection, points: float | None, warnings: list[str]) -> None:
        everything = (selection, *selection.below())
        if not any(each.profiles or each.weapons for each in everything):
            self._army.add_listed(_as_listed(selection, points))
            return
        warnings += [
            f"{quote(each.name)} was read as {each.weapons[0].count} of {each.weapons[0].name}."
            for each in everything
            if each.weapons and each.weapons[0].count > 1
        ]
        if not any(each.profiles for each in everything):
            warnings += self._borrow_profiles(selection)
        self._army.choices.fit(selection)
        unit, more = assemble(selection, points)
        self._army.add(with_changes_noted(unit, self._datasheet(unit.name)), warnings + more)

    def _datasheet(self, name: str) -> Datasheet | None:
        return self._army.lookup.certain(name)

    def _borrow_profiles(self, selection: Selection) -> list[str]:
        datasheet = self._datasheet(selection.name)
        if datasheet is None:
            return []
        for each in [each for each in selection.below() if each.kind == "model"] or [selection]:
            each.profiles = tuple(filter(None, [kind_of_model(datasheet, each.name, []).model]))
        return ["The roster has no profile for its models, so that of the catalogues was taken."]


def _take_away(parent: Selection, negative: Selection) -> None:
    """A list builder can leave a selection with a negative number, which offsets a sibling of the same name."""
    twin = next((child for child in parent.children if child.name == negative.name), None)
    if twin:
        left = max(0, twin.number + negative.number)
        for each in twin.below():
            each.number = each.number * left // (twin.number or 1)
        twin.number = left


def _as_listed(selection: Selection, points: float | None) -> ListedUnit:
    def item(each: Selection) -> Item:
        children = [item(child) for child in each.children if child.name not in ("Warlord", "General", "Reinforced")]
        return Item(each.name, each.number, "model" if each.kind == "model" else "gear", True, children)

    count = selection.number if selection.kind == "model" else None
    return ListedUnit(selection.name, points, count, item(selection).children)
