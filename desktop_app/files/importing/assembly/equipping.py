"""A detachment and an enhancement for a unit that was taken from the catalogues, and so is of no army."""

import re
from collections.abc import Sequence
from dataclasses import replace

from desktop_app.files.importing.assembly.datasheets import Catalogues, Datasheet, Faction, Option, RuleSet
from desktop_app.model.army.applying.filters import names_of, passes
from desktop_app.model.army.applying.sharing import in_army, without_army
from desktop_app.model.army.edits import points_changed_by
from desktop_app.model.army.units import Ability, Unit
from desktop_app.model.rules.games import GAMES

_RESTRICTION = re.compile(
    r"(?i)\W*([^.\n]{1,120}?) (model|unit)s? only(?: \(excluding ([^)]+?)(?: (?:model|unit)s?)?\))?"
)
_MARKUP = re.compile(r"[*^]")
_OR = re.compile(r"(?i),? (?:or|and) |, ")


class Equipping:
    def __init__(self, datasheet: Datasheet, catalogues: Catalogues) -> None:
        self._datasheet, own = datasheet, (datasheet.faction, *datasheet.also_in)
        factions = [each for each in catalogues.factions(datasheet.game) if each.name in own]
        self.factions = sorted(factions, key=lambda each: each.name != datasheet.faction)
        sheets = (each for each in catalogues.datasheets if each.game == datasheet.game)
        self._enhancements = [(sheet, option) for sheet in sheets for option in sheet.enhancements if option.abilities]

    def detachment_of(self, unit: Unit) -> str:
        return next((each.name for each in unit.abilities if each.kind == "detachment"), "")

    def with_detachment(
        self, unit: Unit, faction: Faction, detachment: RuleSet | None, stratagems: Sequence[Ability] = ()
    ) -> Unit:
        """In an army of that detachment, with the faction's own rules. An enhancement of another detachment goes."""
        name = detachment.name if detachment else ""
        held = self.enhancement_of(unit)
        unit = without_army(self.with_enhancement(unit, None) if held and held.detachment not in ("", name) else unit)
        own = tuple(each for each in unit.abilities if each.kind not in ("detachment", "detachment rule"))
        if detachment is None:
            return replace(unit, abilities=own)
        gained = (each for each in self._datasheet.innate if name in each.giver.splitlines())
        own += (
            Ability(name, kind="detachment", automatic=True),
            *(replace(each, giver="", kind="detachment rule") for each in gained),
        )
        tables = (ability for each in faction.choices if each.kind == "table" for ability in each.abilities)
        abilities = (*faction.abilities, *tables, *detachment.abilities, *stratagems)
        return in_army([replace(unit, abilities=own)], self._datasheet.game, abilities)[0]

    def enhancements(self, unit: Unit) -> list[Option]:
        """Those of its detachment, or of its faction as a whole, that its keywords allow."""
        detachment = self.detachment_of(unit)

        def is_general(sheet: Datasheet, option: Option) -> bool:
            """Where enhancements are paid for, the free ones are of other modes of play."""
            return sheet.faction == self._datasheet.faction and bool(option.points or GAMES[sheet.game].has_warscrolls)

        found = {
            option.name: option
            for sheet, option in self._enhancements
            if (option.detachment == detachment if option.detachment else is_general(sheet, option))
            and _may_take(self._datasheet.unit, option)
        }
        return sorted(found.values(), key=lambda each: each.name.casefold())

    def enhancement_of(self, unit: Unit) -> Option | None:
        held = {each for each in unit.abilities if each.kind == "enhancement" and not (each.giver or each.leader)}
        names = {(each.name, each.text) for each in held}
        return next(
            (each for _, each in self._enhancements if (each.abilities[0].name, each.abilities[0].text) in names), None
        )

    def with_enhancement(self, unit: Unit, option: Option | None) -> Unit:
        """In place of any that it has. The profiles stay as they are, so all of its text is applied."""
        points = unit.points
        if held := self.enhancement_of(unit):
            points = points_changed_by(points, held.points, -1)
        kept = tuple(each for each in unit.abilities if each.kind != "enhancement" or each.giver or each.leader)
        if option is None:
            return replace(unit, abilities=kept, points=points)
        gained = tuple(replace(each, built_in=()) for each in option.abilities)
        return replace(unit, abilities=kept + gained, points=points_changed_by(points, option.points, 1))


def _may_take(unit: Unit, option: Option) -> bool:
    names, stated = names_of(unit), _RESTRICTION.match(_MARKUP.sub("", option.abilities[0].text[:400]))
    if not (stated and stated[2].lower() == "unit") and not passes("Character/Hero, non-Epic Hero/Unique", names):
        return False
    return not stated or passes(f"{_OR.sub('/', stated[1])}, non-{_OR.sub('/', stated[3] or '')}", names)
