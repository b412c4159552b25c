"""Imported catalogues as plain values: all that is needed to give a list of names its profiles.

They hold only text, numbers, tuples and frozen dataclasses, so cattrs can store them whole.
"""

from dataclasses import dataclass

from desktop_app.model.army.units import Ability, Model, Size, Unit, Weapon


@dataclass(frozen=True, slots=True)
class Gear:
    """`count` of the weapon at `position` in the datasheet's unit. `name` finds it again if it has been moved."""

    name: str
    position: int
    count: int = 1
    unchanged: Weapon | None = None  # Its own profile, if the unit's default wargear changes it.


@dataclass(frozen=True, slots=True)
class Change:
    """What a piece of wargear does to its bearer's profiles, or to those of the whole unit."""

    profiles: str  # "model", "ranged" or "melee".
    field: str  # Of `Model` or `Weapon`.
    operation: str
    value: str
    whole_unit: bool = False
    only_with: str = ""  # It changes only the weapons that have this rule.
    on_parent: bool = False  # It is for whatever holds the wargear, be that a model or the unit.


@dataclass(frozen=True, slots=True)
class Option:
    """A kind of model or a piece of wargear that a list may name."""

    name: str
    model: Model | None = None  # None for wargear.
    gear: tuple[Gear, ...] = ()  # The weapons that one of it comes with.
    choices: tuple[Gear, ...] = ()  # The other weapons that a model may take.
    wargear: tuple[str, ...] = ()  # The options that a model comes with.
    abilities: tuple[Ability, ...] = ()
    changes: tuple[Change, ...] = ()
    detachment: str = ""  # The one that offers this enhancement,
    points: float | None = None  # and what it costs.


@dataclass(frozen=True, slots=True)
class RuleSet:
    """Abilities that an army gets by one choice. A battle formation counts as a detachment."""

    name: str
    kind: str  # "detachment", "lore", "regiment", or "table": the options of an army rule, which every army has.
    abilities: tuple[Ability, ...] = ()
    in_rosters: tuple[str, ...] = ()  # The fields of profiles that a list builder changes when it is chosen.


@dataclass(frozen=True, slots=True)
class Faction:
    """What an army has, or may choose, apart from its units."""

    name: str
    abilities: tuple[Ability, ...] = ()  # Its army rules or battle traits.
    choices: tuple[RuleSet, ...] = ()
    withheld: tuple[str, ...] = ()  # The names of other factions' army rules, which units lose in this army.
    keywords: tuple[str, ...] = ()  # Its units gain these, as in an Army of Renown.


@dataclass(frozen=True, slots=True)
class Datasheet:
    game: str
    faction: str
    unit: Unit  # At its default size and loadout, with its other weapons switched off.
    also_in: tuple[str, ...] = ()  # The other factions that can field it.
    sizes: tuple[Size, ...] = ()  # Smallest first.
    # What it has whatever its wargear, with its defences still as prose. Here and in `options`, an ability with a
    # `giver` comes only with that detachment.
    innate: tuple[Ability, ...] = ()
    options: tuple[Option, ...] = ()
    enhancements: tuple[Option, ...] = ()  # Shared by many units, so only the first that can take one holds it.
    namesake: int = 1  # From 2 for a later datasheet with the same name in the same faction.
    factions: tuple[Faction, ...] = ()  # Each is held by its first datasheet, and so is stored and replaced with it.

    @property
    def label(self) -> str:
        """Tells it from every other datasheet of its game."""
        return f"{self.unit.name} ({self.faction}{f', {self.namesake}' if self.namesake > 1 else ''})"


@dataclass(frozen=True, slots=True)
class Catalogues:
    """The datasheets to look names up in, of any number of games."""

    datasheets: tuple[Datasheet, ...] = ()

    def factions(self, game: str) -> tuple[Faction, ...]:
        """Empty for datasheets that were stored before army rules were imported."""
        return tuple(faction for each in self.datasheets if each.game == game for faction in each.factions)
