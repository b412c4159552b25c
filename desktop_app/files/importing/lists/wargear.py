"""Finds the wargear that a list names on its unit's datasheet."""

import re
from collections.abc import Iterable
from dataclasses import replace

from desktop_app.files.importing.assembly import names
from desktop_app.files.importing.assembly.characteristics import weapon_faults
from desktop_app.files.importing.assembly.datasheets import Datasheet, Gear, Option
from desktop_app.files.importing.assembly.results import Question
from desktop_app.files.importing.assembly.selections import Selection
from desktop_app.files.importing.lists.items import Item, ItemKind, inner_gear, with_bare_count
from desktop_app.files.importing.lists.lookup import MOST_SUGGESTIONS, Lookup
from desktop_app.files.importing.lists.model_kinds import spellings
from desktop_app.model.army.units import Ability, Weapon
from desktop_app.model.basics.text import quote
from desktop_app.model.rules.games import GAMES

NOT_A_WEAPON = "Not a weapon"


class Armoury:
    def __init__(self, datasheet: Datasheet, lookup: Lookup) -> None:
        self.questions: list[Question] = []
        self._datasheet, self._lookup = datasheet, lookup
        self._wargear = {names.key(option.name): option for option in reversed(datasheet.options) if not option.model}
        self._weapons = {names.key(weapon.name) for weapon in datasheet.unit.weapons}
        self._models = {
            key for option in datasheet.options if option.model for key in map(names.key, spellings(option))
        }

    def usual_kit(self, model: Option, count: int) -> list[Selection]:
        """What `count` such models have if the list doesn't say."""
        kit = filter(None, (self._wargear.get(names.key(name)) for name in model.wargear))
        return self._armed_with(model.gear, count) + [replace(self._taken(each, count), children=[]) for each in kit]

    def classify(self, name: str) -> ItemKind:
        wanted = names.key(name)
        is_gear = wanted in self._weapons or wanted in self._wargear
        is_model = wanted in self._models
        return "" if is_gear == is_model else "gear" if is_gear else "model"

    def wargear_list(self, items: list[Item], bearer: Option) -> list[Selection]:
        selections = [selection for item in items for selection in self.wargear_for(item, bearer)]
        # Some dialects name a drone, and then its gun as well.
        named = {weapon for selection in selections if not selection.children for weapon in selection.weapons}
        for selection in selections:
            selection.children = [child for child in selection.children if named.isdisjoint(child.weapons)]
        return selections

    def wargear_for(self, item: Item, bearer: Option | None) -> list[Selection]:
        if item.children:
            option = self._wargear.get(names.key(item.name))
            inner = [selection for child in item.children for selection in self.wargear_for(child, bearer)]
            return [replace(self._taken(option, item.count), children=[]), *inner] if option else inner
        picked = self._lookup.picks.get(self._question_key(item.name))
        found = self._find(replace(item, name=picked) if picked else item, bearer)
        if found is None and picked != NOT_A_WEAPON and item.kind not in ("enhancement", "setting"):
            found = self._find_in_parts(item, bearer)
            # In Age of Sigmar, what is under a unit and under none of its models is an upgrade.
            is_weapon = not GAMES[self._lookup.game].has_warscrolls or bearer is not None
            if found is None and is_weapon:
                found = self._find_roughly(item, bearer)
            if found is None and is_weapon:
                unknown = Weapon(with_bare_count(item).name, enabled=False)
                return [Selection(item.name, "upgrade", with_bare_count(item).count, weapons=(unknown,))]
        return [Selection(item.name, "upgrade", abilities=(Ability(item.name),))] if found is None else found

    def _find(self, item: Item, bearer: Option | None) -> list[Selection] | None:
        wanted = names.key(item.name.rpartition(": ")[2] if item.kind == "setting" else item.name)
        option = self._wargear.get(wanted)
        if wanted in self._weapons and item.kind != "enhancement":
            found = self._armed_with(self._gear_called(wanted, bearer), item.count)
            # A selection may hold weapons under other names too, such as a pistol that comes with a blade.
            others = [each for each in option.gear if names.key(each.name) != wanted] if option else []
            return (
                [*found, replace(self._taken(option, item.count), children=self._armed_with(others, item.count))]
                if option
                else found
            )
        if option := option or self._lookup.enhancement(item.name):
            return [self._taken(option, item.count)]
        known = (
            self._datasheet.unit.name,
            *(ability.name for ability in (*self._datasheet.innate, *(bearer.abilities if bearer else ()))),
        )
        if wanted in map(names.key, known) or wanted in self._models:
            return []
        return None

    def _find_in_parts(self, item: Item, bearer: Option | None) -> list[Selection] | None:
        """For "2 cannons", "Gun (2x Barrel)", "Shield (Aura)" and "Gun and Blade"."""
        attempts = [[with_bare_count(item)], inner_gear(item), [replace(item, name=item.name.partition(" (")[0])]]
        for attempt in attempts:
            found = [self._find(part, bearer) for part in attempt]
            if found and None not in found:
                return [selection for each in found for selection in each or ()]
        for joint in list(re.finditer(r" (?:and|&) ", item.name))[:4]:
            first, rest = (replace(item, name=name) for name in (item.name[: joint.start()], item.name[joint.end() :]))
            found = [self._find(first, bearer), self._find(rest, bearer)]
            if found[0] is not None:
                return found[0] + (self.wargear_for(rest, bearer) if found[1] is None else found[1])
            if found[1] is not None and self._near(first.name):
                return self.wargear_for(first, bearer) + found[1]
        return None

    def _offered(self) -> list[str]:
        weapons = (weapon.name for weapon in self._datasheet.unit.weapons)
        return list(
            {
                names.key(name): name
                for name in (*(each.name for each in self._wargear.values() if each.gear or each.abilities), *weapons)
            }.values()
        )

    def _near(self, name: str) -> list[str]:
        offered = {names.key(each): each for each in self._offered()}
        if slips := names.misspelt(name, offered):
            return [offered[slip] for slip in slips[:1]]
        weapons = [each for key, each in offered.items() if key in self._weapons]
        return [each for each in weapons if names.is_part(name, each) or names.is_part(each, name)]

    def _find_roughly(self, item: Item, bearer: Option | None) -> list[Selection] | None:
        near = self._near(item.name)
        ranked = sorted(self._offered(), key=lambda name: (name not in near, -names.likeness(item.name, name)))
        if len(near) == 1:
            text = f"{quote(item.name)} was taken to be {near[0]}."
        else:
            fault = "fits several weapons" if near else "is not"
            text = f"{quote(item.name)} {fault} on its datasheet, and is not applied."
        suggestions = (*ranked[:MOST_SUGGESTIONS], NOT_A_WEAPON)
        self.questions.append(Question(self._question_key(item.name), text, item.name, suggestions))
        return self._find(replace(item, name=near[0]), bearer) if len(near) == 1 else None

    def _question_key(self, name: str) -> str:
        return f"wargear: {self._datasheet.label}: {names.key(name)}"

    def _gear_called(self, wanted: str, bearer: Option | None) -> list[Gear]:
        """One profile for each type and mode of a weapon: the bearer's own, where models have different ones."""
        weapons = self._datasheet.unit.weapons
        everyone = [Gear(weapon.name, position) for position, weapon in enumerate(weapons)]
        for offered in ((*bearer.gear, *bearer.choices) if bearer else (), everyone):
            found: dict[tuple[str, str], Gear] = {}
            for gear in offered:
                if names.key(gear.name) == wanted and (weapon := self._weapon(gear)):
                    found.setdefault((weapon.type, weapon.mode), replace(gear, count=1))
            if found:
                return list(found.values())
        return []

    def _weapon(self, gear: Gear) -> Weapon | None:
        if gear.unchanged:
            return gear.unchanged
        weapons = self._datasheet.unit.weapons
        return next(
            (each for each in (*weapons[gear.position : gear.position + 1], *weapons) if each.name == gear.name), None
        )

    def _armed_with(self, gear: Iterable[Gear], number: int) -> list[Selection]:
        found = ((self._weapon(each), each.count) for each in gear)
        return [
            Selection(
                weapon.name,
                "upgrade",
                number,
                weapons=(replace(weapon, count=count, carriers=(), enabled=not weapon_faults(weapon)),),
            )
            for weapon, count in found
            if weapon
        ]

    def _taken(self, option: Option, number: int) -> Selection:
        weapons = self._armed_with(option.gear, number)
        return Selection(option.name, "upgrade", number, (), (), (), option.abilities, option.changes, weapons)
