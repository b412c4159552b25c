"""Makes a datasheet of a catalogue's entry: its default unit, and everything else that it can take."""

from functools import lru_cache

from desktop_app.files.importing.assembly.characteristics import weapon_warnings
from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.assembly.datasheets import Datasheet, Gear, Option
from desktop_app.files.importing.assembly.selections import Selection, assemble, profile_for, weapon_identity
from desktop_app.files.importing.battlescribe.built_in import with_kit_noted
from desktop_app.files.importing.battlescribe.defaults import Default, as_paid_for, sizes
from desktop_app.files.importing.battlescribe.entries import UNLIMITED, CatalogueEntry
from desktop_app.files.importing.battlescribe.swaps import find_swaps
from desktop_app.model.army.edits import unit_size
from desktop_app.model.army.units import Carrier, Model, Size, Unit, Weapon
from desktop_app.model.rules.games import GAMES

_plain_gear = lru_cache(maxsize=8192)(Gear)  # Most come up many times.


def make_datasheet(
    entry: CatalogueEntry, game: str, faction: str, also_in: tuple[str, ...]
) -> tuple[Datasheet, list[str]]:
    default = Default(entry)
    unit, warnings = assemble(default.selection, None, name_by_profile=True)
    priced = sizes(entry, default, unit_size(unit))
    if full := as_paid_for(entry, default, priced):
        default, priced = full, priced[1:]
        unit, warnings = assemble(default.selection, None, name_by_profile=True)
    offers = _Offers(unit, entry, default)
    offers.walk(entry, None, entry.profiles, UNLIMITED, 1)
    if GAMES[game].has_warscrolls:
        priced = priced[:1]
        if any(child.name == "Reinforced" for child in entry.children):
            priced += (Size(2 * unit_size(unit), priced[0].points and 2 * priced[0].points),)
    has_spares = offers.others or not all(weapon.enabled for weapon in unit.weapons)
    swaps = find_swaps(unit, priced, entry, default) if has_spares else {}
    weapons = [replace(each, swaps=swaps[each.name]) if each.name in swaps else each for each in unit.weapons]
    for weapon, held in offers.others:
        weapons.append(
            replace(weapon, count=held.count, carriers=(held,), enabled=False, swaps=swaps.get(weapon.name, ()))
        )
        warnings += weapon_warnings(weapons[-1])
    unit = replace(unit, points=priced[0].points, weapons=tuple(weapons), sizes=priced if priced[1:] else ())
    innate = entry.abilities + tuple(
        ability for child in entry.children if child.kind == "group" for ability in child.abilities
    )
    datasheet = Datasheet(game, faction, unit, also_in, priced, innate, tuple(offers.options))
    return with_kit_noted(datasheet), [*entry.faults, *warnings]


class _Offers:
    """Collects a unit's options, and the weapons that it doesn't start with."""

    def __init__(self, unit: Unit, root: CatalogueEntry, default: Default) -> None:
        self.others: list[tuple[Weapon, Carrier]] = []
        self.options: dict[Option, None] = {}
        self._unit = unit
        self._root = root
        self._default, self._taken, self._default_of = default.selection, default.taken, default.of
        changes = (change for each in self._default.below() for change in each.changes)
        self._changes_weapons = any(change.profiles != "model" for change in changes)
        self._positions = {weapon_identity(weapon): position for position, weapon in enumerate(unit.weapons)}

    def walk(
        self, entry: CatalogueEntry, bearer: int | None, profiles: tuple[Model, ...], most: int, each: int
    ) -> list[Gear]:
        """Every weapon under `entry`. At `most` so many of the models at `bearer` can take it, `each` apiece."""
        profiles = entry.profiles or profiles
        is_root = entry is self._root
        is_model = entry.kind == "model" or (bearer is None and entry.kind != "group" and self._stands_alone(entry))
        profile = None
        if is_model:
            profile = self._profile(entry, profiles)
            bearer = self._nearest_models(entry.name, profile)
        if not is_root:
            most = min(most, entry.most_in_unit, entry.most if is_model or bearer is None else UNLIMITED) or 1
            each *= 1 if is_model or entry.kind == "group" or bearer is None else max(1, entry.least)
        found = [self._gear(weapon, weapon.count, bearer or 0, most, each) for weapon in entry.weapons]
        for child in entry.children:
            if child.kind != "unit" or child in self._taken:
                found += self.walk(child, bearer, profiles, most, each)
        if is_model:
            self.options[self._model_option(entry, profile, found)] = None
        elif entry.kind == "upgrade" and not _is_plain_weapon(entry):
            self.options[self._wargear_option(entry)] = None
        return found

    def _stands_alone(self, entry: CatalogueEntry) -> bool:
        return bool(entry.profiles) and not _holds_models(entry)

    def _profile(self, entry: CatalogueEntry, above: tuple[Model, ...]) -> Model:
        own = entry.profiles or tuple(profile for member in entry.members for profile in member.profiles)
        return profile_for(entry.name, own or above) or profile_for(entry.name, self._unit.models) or Model()

    def _nearest_models(self, name: str, profile: Model) -> int:
        models = self._unit.models
        for wanted in (name, profile.name):
            for position, model in enumerate(models):
                if model.name == wanted:
                    return position
        return 0

    def _gear(self, weapon: Weapon, count: int, bearer: int = 0, most: int = 1, each: int = 1) -> Gear:
        identity = weapon_identity(weapon)
        position = self._positions.get(identity)
        if position is None and self._changes_weapons:
            for at, changed in enumerate(self._unit.weapons):
                if (changed.name, changed.mode, changed.type) == (weapon.name, weapon.mode, weapon.type):
                    return Gear(weapon.name, at, count, weapon)
        if position is None:
            position = self._positions[identity] = len(self._unit.weapons) + len(self.others)
            total = weapon.count * each * min(most, self._unit.models[bearer].count)
            self.others.append((weapon, Carrier(bearer, total)))
        return _plain_gear(weapon.name, position, count)

    def _default_gear(self, selection: Selection) -> tuple[Gear, ...]:
        return tuple(
            self._gear(weapon, weapon.count * each.number)
            for each in (selection, *selection.below())
            for weapon in each.weapons
            if weapon.enabled or weapon_warnings(weapon)
        )

    def _model_option(self, entry: CatalogueEntry, profile: Model | None, found: list[Gear]) -> Option:
        is_root = entry is self._root
        selection = self._default if is_root else self._default_of(entry).selection
        gear = self._default_gear(selection)
        carried = {each.position for each in gear}
        return Option(
            name=entry.name,
            model=replace(profile, keywords=entry.keywords) if profile and entry.keywords and not is_root else profile,
            gear=gear,
            choices=tuple({each.position: each for each in found if each.position not in carried}.values()),
            wargear=tuple(each.name for each in selection.below() if each.abilities or each.changes),
            abilities=() if is_root else entry.abilities,
            changes=entry.changes,
        )

    def _wargear_option(self, entry: CatalogueEntry) -> Option:
        if not entry.children and not entry.weapons:
            return Option(entry.name, abilities=entry.abilities, changes=entry.changes)
        if _holds_models(entry):
            return Option(entry.name)
        selection = self._default_of(entry).selection
        parts = (selection, *selection.below())
        return Option(
            name=entry.name,
            gear=self._default_gear(selection),
            abilities=tuple(ability for each in parts for ability in each.abilities),
            changes=tuple(change for each in parts for change in each.changes),
        )


def _holds_models(entry: CatalogueEntry) -> bool:
    return any(child.kind == "model" or _holds_models(child) for child in entry.children)


def _is_plain_weapon(entry: CatalogueEntry) -> bool:
    """Its name is enough to find all that it gives."""
    if entry.children or entry.abilities or entry.changes or not entry.weapons:
        return False
    return all(weapon.name.casefold() == entry.name.casefold() for weapon in entry.weapons)
