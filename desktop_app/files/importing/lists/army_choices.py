"""Settles which rules an army has as a whole, and what the user should be asked or told about them."""

from collections.abc import Sequence
from itertools import zip_longest

from desktop_app.files.importing.assembly import names
from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.assembly.datasheets import Faction, RuleSet
from desktop_app.files.importing.assembly.profiles import with_built_in
from desktop_app.files.importing.assembly.results import Question
from desktop_app.files.importing.assembly.selections import Selection
from desktop_app.files.importing.lists.items import ListedUnit, everything_in
from desktop_app.files.importing.lists.naming.detachments import (
    Named,
    army_faction,
    detachments_in,
    formation_in,
    lores_in,
    regiments_in,
)
from desktop_app.files.importing.lists.naming.lookup import Lookup
from desktop_app.files.importing.lists.naming.translation import in_english, is_translated
from desktop_app.files.importing.lists.outline import ListText
from desktop_app.files.importing.lists.wargear import NONE_OF_THESE
from desktop_app.model.army.units import MAYBE_BUILT_IN, Ability
from desktop_app.model.basics.text import quote
from desktop_app.model.rules.games import GAMES


class ArmyChoices:
    def __init__(self, lookup: Lookup) -> None:
        self.faction = Faction("")
        self.chosen: list[RuleSet] = []
        self.warnings: list[str] = []
        self.questions: list[Question] = []
        self._factions, self._lookup = lookup.known_factions, lookup
        self._has_warscrolls = GAMES[lookup.game].has_warscrolls

    @property
    def detachments(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.name for each in self.chosen if each.kind == "detachment"))

    @property
    def abilities(self) -> tuple[Ability, ...]:
        chosen = (ability for each in self.chosen for ability in each.abilities)
        return tuple(dict.fromkeys((*self.faction.abilities, *chosen)))

    def read_list(self, lines: Sequence[str], text: ListText) -> None:
        preamble, self._lookup.is_translated = text.preamble, is_translated(lines)
        self.faction = army_faction(self._factions, self._lookup.factions, preamble) or self.faction
        named = detachments_in(lines, preamble, self._offered("detachment"))
        if self._has_warscrolls and not any(named) and " - " not in self.faction.name:
            named.unknown.extend(formation_in(preamble, self.faction.name))
        if not self._factions:
            self.chosen = [RuleSet(name, "detachment") for name in named.unknown]
            if self._lookup.datasheets:
                self.warnings.append(
                    "The library's catalogues were imported without army rules and detachments, so none is applied. "
                    "Import the catalogues again, and then this list."
                )
            return
        written = (item.name for unit in text.units for item in everything_in(unit.items))
        enhancements = (self._lookup.enhancement(name) for run in written for name in (run, *run.split(",")))
        hinted = [each.detachment for each in enhancements if each]
        if len(text.units) > 1 or any(named) or hinted:  # One unit is no army, and needs no detachment.
            self._settle(named, text.name, hinted)
        self._lookup.detachments = self.detachments
        self.chosen += regiments_in(lines, self._anywhere("regiment"))
        self.chosen += [each for each in self.faction.choices if each.kind == "table"]
        if known := self._offered("lore") + self._anywhere("lore"):
            found, unknown = lores_in(lines, known)
            self.chosen += found
            self.warnings += [f"The catalogues have no lore {quote(name)}, so it is not applied." for name in unknown]

    def read_roster(self, own: Faction, title: str) -> None:
        """`own` is what the roster holds. The catalogues fill in whatever it only names."""
        known = army_faction(self._factions, [own.name, *self._lookup.factions], ()) or Faction("")
        self.faction = replace(known, abilities=own.abilities or known.abilities)
        for choice in own.choices:
            offered = self._offered(choice.kind) + self._anywhere(choice.kind)
            twin = next((each for each in offered if names.key(each.name) == names.key(choice.name)), None)
            abilities = choice.abilities or (twin.abilities if twin else ())
            if choice.kind == "detachment" and not self._has_warscrolls:
                abilities = with_built_in(abilities, twin.in_rosters if twin else [MAYBE_BUILT_IN])
            if not abilities and choice.kind != "table":
                advice = "" if self._factions else " Import the game's catalogues, and then this roster again."
                self.warnings.append(f"The roster lacks the rules of {choice.name}, so they are not applied.{advice}")
            self.chosen.append(replace(choice, abilities=abilities))
        if all(each.kind != "table" for each in self.chosen):
            self.chosen += [each for each in known.choices if each.kind == "table"]
        if not self.detachments:
            self._settle(Named([], []), title, ())

    def fit(self, unit: Selection) -> None:
        """Give a unit what the army's detachments and its army rule add, and take away other armies' rules."""
        for selection in [each for each in (unit, *unit.below()) if each.abilities]:
            selection.abilities = tuple(
                replace(each, giver="", kind="detachment rule") if each.giver else each
                for each in selection.abilities
                if (
                    not set(each.giver.splitlines()).isdisjoint(self.detachments)
                    if each.giver
                    else each.kind != "army rule" or each.name not in self.faction.withheld
                )
            )
        rules = {names.key(each.name) for each in unit.abilities if each.kind == "army rule"}
        known = {each.name for each in unit.abilities}
        for table in (each for each in self.chosen if each.kind == "table" and names.key(each.name) in rules):
            unit.abilities += tuple(replace(each, giver="") for each in table.abilities if each.name not in known)

    def keywords_for(self, unit: ListedUnit) -> tuple[str, ...]:
        """The rules of an Army or a Regiment of Renown pick out its units by a keyword that they gain in it."""
        if unit.of_renown:
            return tuple(each.name for each in self.chosen if each.kind == "regiment")
        return self.faction.keywords

    def _offered(self, kind: str) -> list[RuleSet]:
        if not self.faction.name:
            return self._anywhere(kind)
        return [each for each in self.faction.choices if each.kind == kind]

    def _anywhere(self, kind: str) -> list[RuleSet]:
        return [each for faction in self._factions for each in faction.choices if each.kind == kind]

    def _settle(self, named: Named, title: str, hinted: Sequence[str]) -> None:
        """Ask about each detachment that is unknown or missing. The army's enhancements come from those `hinted`."""
        self.chosen += named.found
        offered = {each.name: each for each in self._offered("detachment")}
        word = "battle formation" if self._has_warscrolls else "detachment"
        likely = [name for name in dict.fromkeys(hinted) if name in offered and name not in self.detachments]
        is_missing = not named.found and offered and self.faction.name
        if named.unknown:
            sure = len(likely) == len(named.unknown) or (len(named.unknown) == 1 and not named.found)
            doubts = list(zip_longest(named.unknown, likely if sure else (), fillvalue=""))
        else:
            doubts = [("", guess) for guess in likely or [""]] if is_missing else []
        for name, guess in doubts:
            reason = "for its enhancement" if guess else "as its name in English"
            if not guess and self._lookup.is_translated:
                guess = in_english(name, [each for each in offered if each not in self.detachments])
            key = f"detachment: {self._lookup.game}: {self.faction.name}: {names.key(name or f'{guess} {title}')}"
            picked = self._lookup.picks.get(key, "")
            is_answered = picked in (*offered, NONE_OF_THESE)
            self.chosen += filter(None, [offered.get(picked if is_answered else guess)])
            if is_answered:
                continue
            fault = f"The catalogues have no {word} {quote(name)}" if name else f"No known {word} is named"
            outcome = f"{guess} was taken, {reason}" if guess else "its rules are not applied"
            self.warnings.append(text := f"{fault}, so {outcome}.")
            if ranked := sorted(offered, key=lambda each: (each != guess, -names.likeness(name, each))):
                self.questions.append(Question(key, text, name or word.capitalize(), (*ranked, NONE_OF_THESE)))
