"""Gives a listed unit the profiles of its datasheet."""

import re
from typing import NamedTuple

from desktop_app.files.importing.assembly import names
from desktop_app.files.importing.assembly.characteristics import weapon_faults
from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.assembly.datasheets import Datasheet
from desktop_app.files.importing.assembly.defences import read_defences
from desktop_app.files.importing.assembly.profiles import CHAMPION
from desktop_app.files.importing.assembly.results import Question
from desktop_app.files.importing.assembly.selections import Selection, assemble
from desktop_app.files.importing.lists.army_choices import ArmyChoices
from desktop_app.files.importing.lists.items import Item, ListedUnit, everything_in, leaves
from desktop_app.files.importing.lists.model_kinds import by_profile, kind_of_model
from desktop_app.files.importing.lists.naming.lookup import Lookup
from desktop_app.files.importing.lists.runs import Vocabulary, models_and_gear
from desktop_app.files.importing.lists.wargear import Armoury
from desktop_app.files.importing.lists.weapon_choices import Choice, with_choices
from desktop_app.model.army.edits import resize_model, resize_unit, unit_size
from desktop_app.model.army.units import Ability, Carrier, Model, Unit, Weapon
from desktop_app.model.basics.wording import counted
from desktop_app.model.rules.games import GAMES

_KEYWORD = re.compile(r"(?i).*\bkeywords?: ([^,]+)")  # One that its detachment lets it gain.
_NEARLY_DOUBLE = 1.7


class Outfitted(NamedTuple):
    unit: Unit
    warnings: list[str]
    questions: list[Question]


def bare_unit(listed: ListedUnit, game: str) -> Unit:
    """The names and counts that the list gives. Its weapons are switched off, having no profiles."""
    models, loose = models_and_gear(listed.items, Vocabulary())
    abilities = tuple(
        Ability(item.name) for item in loose if item.kind in ("enhancement", "setting") or GAMES[game].has_warscrolls
    )
    gear = [item for item in loose if item.kind in ("", "gear") and not GAMES[game].has_warscrolls]
    if not models and (listed.count or listed.others_counted or not GAMES[game].has_warscrolls):
        models = [Item(listed.name, listed.count or 1)]
    carried: dict[str, dict[int, int]] = {}
    for position, model in enumerate(models):
        for item in leaves([*model.children, *(gear if position == 0 else ())]):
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


class Outfitter:
    def __init__(self, listed: ListedUnit, datasheet: Datasheet, lookup: Lookup) -> None:
        self._listed, self._datasheet, self._lookup = listed, datasheet, lookup
        self._warnings: list[str] = []
        self._armoury = Armoury(datasheet, lookup)

    def outfit(self, army: ArmyChoices) -> Outfitted:
        listed, default = self._listed, self._datasheet.unit
        models, loose = models_and_gear(listed.items, self._armoury)
        gained = {item.name: found[1] for item in loose if (found := _KEYWORD.fullmatch(item.name))}
        loose = [item for item in loose if item.name not in gained]
        extras = [item for item in loose if item.kind in ("enhancement", "setting")]
        gear = [item for item in loose if item not in extras]
        size = sum(model.count for model in models) or listed.count
        armed = any(self._armoury.may_be_gear(item.name) for item in everything_in(gear))
        if any(model.children for model in models) or (
            not GAMES[self._lookup.game].has_warscrolls and (models or armed)
        ):
            root = self._as_listed(models, gear, extras)
            rules: tuple[str, ...] = ()
        else:
            root, rules = self._as_default(size or self._usual_size(), [*gear, *extras]), default.rules
        army.fit(root)
        root.keywords = tuple(dict.fromkeys((*root.keywords, *army.keywords_for(listed), *gained.values())))
        unit, warnings = assemble(root, listed.points)
        size = sum(model.count for model in unit.models)
        if listed.count and listed.count != size:
            warnings.append(f"The list gives it {listed.count} models, but names {size}.")
        elif doubt := self._size_doubt(size):
            warnings.append(doubt)
        price = next((each.points for each in self._datasheet.sizes if each.models >= size), None)
        unit = replace(
            unit,
            points=price if listed.points is None else listed.points,
            rules=tuple(dict.fromkeys((*rules, *unit.rules))),
            sizes=self._datasheet.unit.sizes,
        )
        return Outfitted(unit, [*self._warnings, *self._armoury.warnings, *warnings], self._armoury.questions)

    def _size_doubt(self, size: int) -> str:
        """A damaged line often shows only in the number of models."""
        sizes, is_squad = self._datasheet.sizes, any(model.count > 1 for model in self._datasheet.unit.models)
        if sizes and (size < sizes[0].models if is_squad else size > 1 == sizes[-1].models):
            return f"It was read as {counted(size, 'model')}, though its datasheet starts with {sizes[0].models}."
        return ""

    def _usual_size(self) -> int:
        """The size of a unit whose list gives only its points."""
        sizes, points = self._datasheet.sizes, self._listed.points
        usual = sum(model.count for model in self._datasheet.unit.models)
        if GAMES[self._lookup.game].has_warscrolls:
            price = sizes[0].points if sizes[1:] and not self._listed.reinforced else None
            if price and points and points >= _NEARLY_DOUBLE * price:
                self._warnings.append("The list doesn't call it reinforced, but it was taken to be, for its points.")
                return 2 * usual
            return usual * (2 if self._listed.reinforced else 1)
        if len(sizes) > 1:
            usual = min(sizes, key=lambda size: abs((size.points or 0) - points)).models if points else usual
            self._warnings.append(f"The list doesn't give its size, which was taken to be {usual}.")
        return usual

    def _as_default(self, size: int, upgrades: list[Item]) -> Selection:
        default = self._datasheet.unit
        unit = replace(default, weapons=tuple(weapon for weapon in default.weapons if _is_default(weapon)))
        times, left_over = divmod(size, unit_size(unit) or 1)
        if GAMES[self._lookup.game].has_warscrolls and not left_over:  # Reinforcing doubles the special weapons too.
            for position, model in enumerate(unit.models):
                unit = resize_model(unit, position, model.count * times)
        elif size != unit_size(unit):
            unit = resize_unit(unit, size)
        root = Selection(self._listed.name, "unit", keywords=unit.keywords)
        root.abilities = tuple(each for each in unit.abilities if not each.carriers)
        root.abilities += tuple(each for each in self._datasheet.innate if each.giver)
        for position, model in (each for each in enumerate(unit.models) if each[1].count):
            weapons = [
                Selection(weapon.name, "upgrade", carrier.count, weapons=(replace(weapon, count=1),))
                for weapon in unit.weapons
                for carrier in weapon.carriers
                if carrier.model == position
            ]
            wargear = [
                Selection(ability.name, "upgrade", count, abilities=(replace(ability, carriers=()),))
                for ability in unit.abilities
                for carrier in ability.carriers
                if carrier.model == position and (count := 1 if ability.name == CHAMPION else carrier.count)
            ]
            root.children.append(
                Selection(model.name, "model", model.count, model.keywords, (model,), children=weapons + wargear)
            )
        usual, choices, others = {ability.name for ability in unit.abilities}, [], []
        for item in upgrades:
            kit = self._armoury.wargear_list([replace(item, count=1)], None)
            is_armed = any(
                weapon.attacks for each in kit for below in (each, *each.below()) for weapon in below.weapons
            )
            if is_armed and self._lookup.enhancement(item.name) is None:
                choices.append(Choice(kit, item.count if item.counted else None))
            else:
                new = (
                    each
                    for each in kit
                    if not each.abilities or not usual.issuperset(one.name for one in each.abilities)
                )
                others += [replace(each, number=item.count) for each in new]
        self._warnings += with_choices(root.children, choices, self._datasheet)
        root.children += others
        if not GAMES[self._lookup.game].has_warscrolls and len(unit.weapons) < len(default.weapons):
            self._warnings.append("The list gives no wargear, so it has its default weapons.")
        return root

    def _as_listed(self, models: list[Item], gear: list[Item], extras: list[Item]) -> Selection:
        unit = self._datasheet.unit
        root = Selection(self._listed.name, "unit", keywords=unit.keywords, abilities=self._datasheet.innate)
        if any(rule.startswith("Ward") for rule in unit.rules):
            root.abilities += tuple(Ability(rule) for rule in unit.rules if rule.startswith("Ward"))
        if not models:
            models, gear = [self._unnamed_models(gear)], []
        models, gear = self._with_shared_weapons(models, gear)
        for model in models:
            for part in by_profile(self._datasheet, model):
                root.children += self._model_groups(part)
        root.children += self._armoury.wargear_list([*gear, *extras], None)
        return root

    def _unnamed_models(self, gear: list[Item]) -> Item:
        """The models of a unit that lists only wargear."""
        is_squad = any(model.count > 1 for model in self._datasheet.unit.models)
        if self._listed.count or self._listed.others_counted or not is_squad:
            return Item("", self._listed.count or 1, children=gear)
        size = self._usual_size()
        is_total = any(item.counted for item in gear)
        return Item("", size, children=gear if is_total else [replace(item, count=size) for item in gear])

    def _with_shared_weapons(self, models: list[Item], gear: list[Item]) -> tuple[list[Item], list[Item]]:
        """A weapon on the unit's line is for all the models that list none, in place of their own of its type."""
        bare = [model for model in models if not model.children]
        if len(bare) != 1:
            return models, gear
        usual = self._armoury.usual_kit(kind_of_model(self._datasheet, bare[0].name, []), 1)
        types = {names.key(weapon.name): weapon.type for weapon in self._datasheet.unit.weapons}
        shared = [item for item in gear if item.kind == "gear" and not item.counted and names.key(item.name) in types]
        if not shared:
            return models, gear
        replaced = {types[names.key(item.name)] for item in shared}
        kept = [each for each in usual if replaced.isdisjoint(weapon.type for weapon in each.weapons)]
        counts = {each.name: each.weapons[0].count if each.weapons else 1 for each in kept}
        counts |= {item.name: 1 for item in shared}
        armed = replace(bare[0], children=[Item(name, each * bare[0].count, "gear") for name, each in counts.items()])
        return [armed if each is bare[0] else each for each in models], [each for each in gear if each not in shared]

    def _model_groups(self, model: Item) -> list[Selection]:
        option = kind_of_model(self._datasheet, model.name, model.children)
        profile = option.model or Model()
        name = model.name or (option.name if model.count == 1 else profile.name) or self._listed.name
        group = Selection(
            name, "model", model.count, profile.keywords, (profile,), (), option.abilities, option.changes
        )
        group.children = self._armoury.wargear_list(model.children, option)
        if not any(each.weapons for each in group.below()):
            named = {each.name for each in group.children}
            group.children += [each for each in self._armoury.usual_kit(option, model.count) if each.name not in named]
        return _split_by_defences(group)


def _is_default(weapon: Weapon) -> bool:
    return weapon.enabled or bool(weapon_faults(weapon))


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
