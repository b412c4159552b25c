"""Gives a listed unit the profiles of its datasheet."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from desktop_app.files.importing import names
from desktop_app.files.importing.assembly import Selection, assemble
from desktop_app.files.importing.characteristics import weapon_faults
from desktop_app.files.importing.datasheets import Datasheet, Gear, Option
from desktop_app.files.importing.defences import read_defences
from desktop_app.files.importing.documents import AOS
from desktop_app.files.importing.list_items import (
    Item,
    ItemKind,
    ListedUnit,
    inner_gear,
    models_and_gear,
    with_bare_count,
)
from desktop_app.files.importing.lookup import MOST_SUGGESTIONS, Lookup
from desktop_app.files.importing.results import Question
from desktop_app.model.army import Ability, Carrier, Model, Unit, Weapon
from desktop_app.model.army_edits import resize_model, resize_unit, unit_size
from desktop_app.model.text import quote

NOT_A_WEAPON = "Not a weapon"


class Outfitted(NamedTuple):
    unit: Unit
    warnings: list[str]
    questions: list[Question]


def bare_unit(listed: ListedUnit, game: str) -> Unit:
    """The names and counts that the list gives. Its weapons are switched off, having no profiles."""
    models, loose = models_and_gear(listed.items, lambda name: "")
    abilities = tuple(Ability(item.name) for item in loose if item.kind in ("enhancement", "setting") or game == AOS)
    gear = [item for item in loose if item.kind in ("", "gear") and game != AOS]
    if not models and (listed.count or game != AOS):
        models = [Item(listed.name, listed.count or 1)]
    carried: dict[str, dict[int, int]] = {}
    for position, model in enumerate(models):
        for item in _leaves([*model.children, *(gear if position == 0 else ())]):
            counts = carried.setdefault(item.name, {})
            counts[position] = counts.get(position, 0) + item.count
    weapons = tuple(
        Weapon(
            name, count=sum(counts.values()), carriers=tuple(Carrier(*each) for each in counts.items()), enabled=False
        )
        for name, counts in carried.items()
    )
    found = tuple(Model(model.name or listed.name, model.count) for model in models)
    return Unit(listed.name, listed.points, models=found, weapons=weapons, abilities=abilities, legal_loadout=True)


def _leaves(items: Iterable[Item]) -> list[Item]:
    return [leaf for item in items for leaf in (_leaves(item.children) if item.children else [item])]


class Outfitter:
    def __init__(self, listed: ListedUnit, datasheet: Datasheet, lookup: Lookup) -> None:
        self._listed, self._datasheet, self._lookup = listed, datasheet, lookup
        self._models = [option for option in datasheet.options if option.model]
        self._wargear = {names.key(option.name): option for option in reversed(datasheet.options) if not option.model}
        self._weapons = {names.key(weapon.name) for weapon in datasheet.unit.weapons}
        self._warnings: list[str] = []
        self._questions: list[Question] = []

    def outfit(self) -> Outfitted:
        listed, default = self._listed, self._datasheet.unit
        models, loose = models_and_gear(listed.items, self._classify)
        extras = [item for item in loose if item.kind in ("enhancement", "setting")]
        gear = [item for item in loose if item not in extras]
        size = sum(model.count for model in models) or listed.count
        armed = any(self._classify(item.name) == "gear" or inner_gear(item) for item in _leaves(gear))
        if any(model.children for model in models) or (self._lookup.game != AOS and (models or armed)):
            root = self._as_listed(models, gear, extras)
            rules: tuple[str, ...] = ()
        else:
            root, rules = self._as_default(size or self._usual_size(), [*gear, *extras]), default.rules
        unit, warnings = assemble(root, listed.points)
        size = sum(model.count for model in unit.models)
        if listed.count and listed.count != size:
            warnings.append(f"The list gives it {listed.count} models, but names {size}.")
        price = next((each.points for each in self._datasheet.sizes if each.models >= size), None)
        unit = replace(
            unit,
            points=price if listed.points is None else listed.points,
            rules=tuple(dict.fromkeys((*rules, *unit.rules))),
        )
        return Outfitted(unit, [*self._warnings, *warnings], self._questions)

    def _classify(self, name: str) -> ItemKind:
        wanted = names.key(name)
        is_gear = wanted in self._weapons or wanted in self._wargear
        is_model = any(wanted in _model_keys(option) for option in self._models)
        return "" if is_gear == is_model else "gear" if is_gear else "model"

    def _usual_size(self) -> int:
        """The size of a unit whose list gives only its points."""
        sizes, points = self._datasheet.sizes, self._listed.points
        usual = sum(model.count for model in self._datasheet.unit.models)
        if self._lookup.game == AOS:
            return usual * (2 if self._listed.reinforced else 1)
        if len(sizes) > 1:
            usual = min(sizes, key=lambda size: abs((size.points or 0) - points)).models if points else usual
            self._warnings.append(f"The list doesn't give its size, which was taken to be {usual}.")
        return usual

    def _as_default(self, size: int, upgrades: list[Item]) -> Selection:
        default = self._datasheet.unit
        unit = replace(default, weapons=tuple(weapon for weapon in default.weapons if _is_default(weapon)))
        times, left_over = divmod(size, unit_size(unit) or 1)
        if self._lookup.game == AOS and not left_over:  # Reinforcing doubles the special weapons too.
            for position, model in enumerate(unit.models):
                unit = resize_model(unit, position, model.count * times)
        elif size != unit_size(unit):
            unit = resize_unit(unit, size)
        root = Selection(self._listed.name, "unit", keywords=unit.keywords, abilities=unit.abilities)
        for position, model in (each for each in enumerate(unit.models) if each[1].count):
            weapons = [
                Selection(weapon.name, "upgrade", carrier.count, weapons=(replace(weapon, count=1),))
                for weapon in unit.weapons
                for carrier in weapon.carriers
                if carrier.model == position
            ]
            root.children.append(
                Selection(model.name, "model", model.count, model.keywords, (model,), children=weapons)
            )
        carried = {names.key(weapon.name) for weapon in unit.weapons}
        for item in upgrades:
            for selection in self._wargear_for(item, None):
                left_off = [each.name for each in selection.weapons if names.key(each.name) not in carried]
                if left_off:
                    self._warnings.append(
                        f"It has its usual weapons: the list doesn't say what {left_off[0]} replaces."
                    )
                root.children.append(replace(selection, weapons=(), children=[]))
        if self._lookup.game != AOS and len(unit.weapons) < len(default.weapons):
            self._warnings.append("The list gives no wargear, so it has its default weapons.")
        return root

    def _as_listed(self, models: list[Item], gear: list[Item], extras: list[Item]) -> Selection:
        unit = self._datasheet.unit
        root = Selection(self._listed.name, "unit", keywords=unit.keywords, abilities=self._datasheet.innate)
        if any(rule.startswith("Ward") for rule in unit.rules):
            root.abilities += tuple(Ability(rule) for rule in unit.rules if rule.startswith("Ward"))
        if not models:
            models, gear = [Item("", self._listed.count or 1, children=gear)], []
        for model in models:
            root.children += self._model_groups(model)
        root.children += [selection for item in (*gear, *extras) for selection in self._wargear_for(item, None)]
        return root

    def _model_groups(self, model: Item) -> list[Selection]:
        option = self.model_option(model.name, model.children)
        profile = option.model or Model()
        name = model.name or (option.name if model.count == 1 else profile.name) or self._listed.name
        group = Selection(
            name, "model", model.count, profile.keywords, (profile,), (), option.abilities, option.changes
        )
        if model.children:
            group.children = self._wargear_list(model.children, option)
        else:
            group.children = self._armed_with(option.gear, model.count)
            kit = (self._wargear.get(names.key(name)) for name in option.wargear)
            group.children += [replace(self._taken(each, model.count), children=[]) for each in kit if each]
        return _split_by_defences(group)

    def model_option(self, name: str, gear: list[Item]) -> Option:
        """The kind of model with the nearest name; of several, the one that can carry the most of `gear`."""
        if not self._models:
            return Option(name, next(iter(self._datasheet.unit.models), Model()))
        carried = {names.key(item.name) for item in _leaves(gear)}
        commonest = self._datasheet.unit.models[0].name if self._datasheet.unit.models else ""

        def fit(option: Option) -> tuple[float, int, int, bool]:
            spellings = (option.name, _without_wargear(option.name), option.model.name if option.model else "")
            likeness = max(names.likeness(name, spelling) for spelling in spellings) if name else 0
            own = {names.key(each) for each in (*(weapon.name for weapon in option.gear), *option.wargear)}
            offered = own | {names.key(each.name) for each in option.choices}
            exact = bool(name) and names.key(name) == names.key(option.name) and option.name != spellings[1]
            return likeness + exact, len(carried & offered), -len(carried ^ own), commonest in spellings

        return max(self._models, key=fit)

    def _wargear_list(self, items: list[Item], bearer: Option) -> list[Selection]:
        selections = [selection for item in items for selection in self._wargear_for(item, bearer)]
        # Some dialects name a drone, and then its gun as well.
        named = {weapon for selection in selections if not selection.children for weapon in selection.weapons}
        for selection in selections:
            selection.children = [child for child in selection.children if named.isdisjoint(child.weapons)]
        return selections

    def _wargear_for(self, item: Item, bearer: Option | None) -> list[Selection]:
        if item.children:
            option = self._wargear.get(names.key(item.name))
            inner = [selection for child in item.children for selection in self._wargear_for(child, bearer)]
            return [replace(self._taken(option, item.count), children=[]), *inner] if option else inner
        picked = self._lookup.picks.get(self._question_key(item.name))
        found = self._find(replace(item, name=picked) if picked else item, bearer)
        if found is None and picked != NOT_A_WEAPON and item.kind not in ("enhancement", "setting"):
            found = self._find_in_parts(item, bearer) or self._find_roughly(item, bearer)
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
        known = (self._datasheet.unit.name, *(ability.name for ability in self._datasheet.innate))
        if wanted in map(names.key, known) or any(wanted in _model_keys(option) for option in self._models):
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
                return found[0] + (self._wargear_for(rest, bearer) if found[1] is None else found[1])
            if found[1] is not None and self._near(first.name):
                return self._wargear_for(first, bearer) + found[1]
        return None

    def _offered(self) -> list[str]:
        weapons = (weapon.name for weapon in self._datasheet.unit.weapons)
        return list(
            {names.key(name): name for name in (*(each.name for each in self._wargear.values()), *weapons)}.values()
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
            text = f"{quote(item.name)} {'fits several weapons' if near else 'is not'} on its datasheet, and is not applied."
        suggestions = (*ranked[:MOST_SUGGESTIONS], NOT_A_WEAPON)
        self._questions.append(Question(self._question_key(item.name), text, item.name, suggestions))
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


def _is_default(weapon: Weapon) -> bool:
    return weapon.enabled or bool(weapon_faults(weapon))


def _without_wargear(name: str) -> str:
    return re.split(r" w/| with | \(", name)[0]


def _model_keys(option: Option) -> set[str]:
    spellings = (option.name, _without_wargear(option.name), option.model.name if option.model else "")
    return {names.key(spelling) for spelling in spellings if spelling}


def _split_by_defences(group: Selection) -> list[Selection]:
    """Part the models that carry a shield, or the like, from those listed with them that don't."""

    def protects(selection: Selection) -> bool:
        grants = (grant for each in selection.abilities for grant in read_defences(each.name, each.text).grants)
        changes = (change for change in selection.changes if not change.whole_unit)
        return any(grant.to != "unit" for grant in grants) or any(changes)

    shield = next((child for child in group.children if 0 < child.number < group.number and protects(child)), None)
    if shield is None:
        return [group]
    bearers = replace(group, number=shield.number, children=[shield])
    others = replace(group, number=group.number - shield.number, children=[])
    for child in group.children:
        if child is shield:
            continue
        if child.number == shield.number and child.number != others.number:
            share = child.number
        else:
            share = max(child.number // group.number * shield.number, min(shield.number, child.number - others.number))
        for part, number in ((bearers, share), (others, child.number - share)):
            if number:
                inner = [replace(each, number=each.number * number // child.number) for each in child.children]
                part.children.append(replace(child, number=number, children=inner))
    return _split_by_defences(others) + _split_by_defences(bearers)
