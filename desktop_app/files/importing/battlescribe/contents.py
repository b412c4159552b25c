"""The profiles and rules in a selection or an entry, after its links and modifiers."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from desktop_app.files.importing.assembly.characteristics import phrase_for
from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.assembly.defences import read_defences
from desktop_app.files.importing.assembly.documents import TRUE, Node, Parts, name_of, parts, text_of, tidy_name
from desktop_app.files.importing.assembly.profiles import Profile, imported_ability, read_profile
from desktop_app.files.importing.battlescribe.modifiers import (
    FACTION_SCOPE,
    Modifier,
    counted_in_army,
    holds,
    modified_text,
    modifiers_in,
)
from desktop_app.model.army.units import Ability, Model, Weapon
from desktop_app.model.basics.errors import InputError
from desktop_app.model.rules.games import GAMES

_DEEPEST_GROUP = 3
_MOST_PROFILES = 200
# Rules that only explain a word which the weapons or other abilities use.
_GLOSSARY = ("anti", "feel no pain", "rapid fire", "sustained hits", "melta", "leader", "support", "ward", "ward save")
# Core rules that never touch the dice of an attack. Their names are kept, without the rulebook's text.
_CORE = re.compile(
    r"(?i)(?:deadly demise|deep strike|fights first|firing deck|hover|infiltrators|lone operative|scouts?|"
    r"super-heavy walker)[ ,:]*(?:[\dD+]+\W?)?"
)


@dataclass(slots=True)
class Contents:
    weapons: list[Weapon] = field(default_factory=list)
    profiles: list[Model] = field(default_factory=list)
    abilities: list[Ability] = field(default_factory=list)

    def add(self, profile: Profile | None) -> None:
        if len(self.weapons) + len(self.profiles) > _MOST_PROFILES:
            raise InputError(f"It has more than the limit of {_MOST_PROFILES} profiles in one place.")
        if isinstance(profile, Ability):
            # A catalogue may offer one ability in a short and a full wording. Together they would count twice.
            for twin in [each for each in self.abilities if each.name == profile.name and each.text]:
                if _extends(twin, profile):
                    return
                if _extends(profile, twin):
                    self.abilities.remove(twin)
            self.abilities.append(profile)
        elif isinstance(profile, Model):
            self.profiles.append(profile)
        elif profile is not None and profile not in self.weapons:
            self.weapons.append(profile)


class ContentReader:
    def __init__(self, game: str, find: Callable[[str], Node | None] = lambda target_id: None) -> None:
        """`find` gives the node with an id."""
        self.catalogue_id = ""  # Of the faction whose unit is being read.
        self.missing: list[str] = []  # The names of profiles that were linked to in vain.
        self.detachments: dict[str, str] = {}  # Their names by id.
        self.army_rules: dict[str, dict[str, Node]] = {}  # The shared rules that were met, by name and id.
        self._game = game
        self._find = find
        self._linked: dict[tuple[str, str], Profile | None] = {}

    def read(self, inside: Parts, contents: Contents, is_wargear: bool, depth: int = 0) -> None:
        """Add what is `inside` a node to `contents`."""
        rules: list[Profile | None] = []
        first = len(contents.abilities)
        for profile in inside.get("profiles", ()):
            contents.add(self._profile(profile, None))
        for rule in inside.get("rules", ()):
            rules.append(self._rule(rule, None))
        groups: list[tuple[Node, Node]] = [(group, None) for group in inside.get("infoGroups", ())]
        for link in inside.get("infoLinks", ()):
            kind = link.get("type")
            if kind == "infoGroup":
                groups.append((self._find(link.get("targetId")), link))
            elif kind != "rule":
                contents.add(self._follow(link, self._profile))
            elif not (is_wargear and contents.weapons):
                rules.append(self._follow(link, self._rule))
        for group, link in groups:
            if group is not None and depth < _DEEPEST_GROUP:
                self._read_group(group, link, contents, is_wargear, depth + 1)
        # Beside a weapon, or the text of a piece of wargear, a rule is a glossary entry.
        if not (is_wargear and (contents.weapons or contents.abilities)):
            for rule in rules:
                contents.add(rule)
        if is_wargear and contents.abilities and not contents.profiles:
            contents.abilities[first:] = [replace(each, kind="wargear") for each in contents.abilities[first:]]

    def _read_group(self, group: Node, link: Node | None, contents: Contents, is_wargear: bool, depth: int) -> None:
        if not self.is_hidden(group, link):
            self.read(parts(group), contents, is_wargear, depth)
        elif giver := self._shown_by(group, link):
            inner = Contents()
            self.read(parts(group), inner, is_wargear, depth)
            contents.abilities += [replace(each, giver=giver) for each in inner.abilities]

    def _follow(self, link: Node, read: Callable[[Node, Node], Profile | None]) -> Profile | None:
        plain = link.get("hidden") not in TRUE and not _modifiers(link)
        target_id = link.get("targetId")
        for key in ((target_id, ""), (target_id, self.catalogue_id)):
            if plain and key in self._linked:
                return self._linked[key]
        target = self._find(target_id)
        if target is None and link.get("type") == "profile":
            self.missing.append(name_of(link))
        profile = None if target is None else read(target, link)
        if plain and target is not None:
            # With modifiers, it may differ from faction to faction.
            self._linked[target_id, self.catalogue_id if _modifiers(target) else ""] = profile
        return profile

    def _profile(self, node: Node, link: Node | None) -> Profile | None:
        inside = parts(node)
        characteristics = inside.get("characteristics", ())[:]
        name, values = name_of(node), {each.get("name") or "": text_of(each) for each in characteristics}
        hidden: bool | None = node.get("hidden") in TRUE
        if link is not None or "modifiers" in inside or "modifierGroups" in inside:
            modifiers = [*modifiers_in(inside), *_modifiers(link)]
            for modifier in modifiers:
                changed = modifier[0].get("field")
                if changed not in ("hidden", "name") and holds(modifier, _unconditional):
                    for key in {each.get("name") or "" for each in characteristics if each.get("typeId") == changed}:
                        values[key] = modified_text(values[key], modifier[0])
            name, hidden = _name(name, modifiers), self.is_hidden(node, link, modifiers)
        profile = read_profile(name, tidy_name(node.get("typeName") or ""), tuple(values.items()), self._game)
        if hidden is False or isinstance(profile, Model):
            return profile
        if isinstance(profile, Weapon):
            return replace(profile, enabled=False) if hidden else profile
        return self._with_detachment(profile, node, link) if hidden else _conditional(profile)

    def _rule(self, node: Node, link: Node | None) -> Ability | None:
        modifiers = _modifiers(node, link)
        name = _name(name_of(node), modifiers)
        if name.lower().rstrip("- ") in _GLOSSARY or phrase_for(name, self._game, "weapon"):
            return None
        hidden = self.is_hidden(node, link, modifiers)
        # The text of a rule such as Stealth would only repeat its name.
        if read_defences(name, "").complete or _CORE.fullmatch(name):
            rule = imported_ability(name, "")
        else:
            # A roster has copies of the rules that a catalogue links to.
            is_shared = (link is not None or not self.catalogue_id) and not GAMES[self._game].has_warscrolls
            text = text_of(parts(node).get("description"))
            rule = imported_ability(name, text, "army rule" if is_shared else "datasheet")
            if is_shared:
                self.army_rules.setdefault(name, {})[node.get("id")] = node
        if hidden:
            return self._with_detachment(rule, node, link)
        return rule if hidden is False else _conditional(rule)

    def _with_detachment(self, ability: Ability, node: Node, link: Node | None) -> Ability | None:
        """A hidden ability, if some detachment shows it."""
        giver = self._shown_by(node, link)
        return replace(ability, giver=giver) if giver else None

    def _shown_by(self, node: Node, link: Node | None) -> str:
        """The names of the detachments that show what is otherwise hidden, one to a line."""
        modifiers = _modifiers(node, link) if self.detachments else []
        asked = (each for modifier in modifiers for each in counted_in_army(modifier) if each in self.detachments)
        shown = (self.detachments[each] for each in asked if not self.is_hidden(node, link, modifiers, each))
        return "\n".join(dict.fromkeys(shown))

    def is_hidden(
        self, node: Node, link: Node | None, modifiers: list[Modifier] | None = None, chosen: str = ""
    ) -> bool | None:
        """None if it is shown in some armies and not in others. `chosen` is the id of the army's detachment."""

        def count(scope: str, counted: str) -> int | None:
            return 1 if counted == chosen else self._with_no_options(scope, counted)

        hidden: bool | None = node.get("hidden") in TRUE or (link is not None and link.get("hidden") in TRUE)
        for modifier in _modifiers(node, link) if modifiers is None else modifiers:
            if modifier[0].get("field") == "hidden":
                hides, verdict = modifier[0].get("value") in TRUE, holds(modifier, count)
                if verdict:
                    hidden = hides
                elif verdict is None and hides and hidden is False:
                    hidden = None
        return hidden

    def _with_no_options(self, scope: str, counted: str) -> int | None:
        """Counts as in the unit's own faction, with nothing optional chosen for the army or the unit."""
        if scope == FACTION_SCOPE:
            return int(counted == self.catalogue_id) if self.catalogue_id else None
        return 1 if counted == "any" else None if counted in ("model", "unit") else 0


def _extends(full: Ability, short: Ability) -> bool:
    return full.text != short.text and full.text.startswith(short.text) and full.giver == short.giver


def _unconditional(scope: str, counted: str) -> int | None:
    """Knows nothing, except that an army is not empty: catalogues use that as a condition that always holds."""
    return 1 if scope == "roster" and counted == "any" else None


def _modifiers(node: Node | None, link: Node | None = None) -> list[Modifier]:
    found = [] if node is None else modifiers_in(parts(node))
    return found if link is None else found + modifiers_in(parts(link))


def _name(name: str, modifiers: list[Modifier]) -> str:
    for modifier in modifiers:
        if modifier[0].get("field") == "name" and holds(modifier, _unconditional):
            name = tidy_name(modified_text(name, modifier[0]))
    return name


def _conditional(ability: Ability) -> Ability:
    """An ability that the unit may lack, worded so that no defence is read from it."""
    if not read_defences(ability.name, ability.text).grants:
        return ability
    text = f"If the army allows it: {ability.text}".rstrip(": ")
    return replace(ability, name=f"In some armies: {ability.name}", text=text)
