"""Imported catalogues as plain values: all that is needed to give a list of names its profiles.

They hold only text, numbers, tuples and frozen dataclasses, so cattrs can store them whole.
"""

from dataclasses import dataclass

from desktop_app.model.army import Ability, Model, Unit


@dataclass(frozen=True, slots=True)
class Size:
    """What the unit costs with up to this many models."""

    models: int
    points: float | None = None


@dataclass(frozen=True, slots=True)
class Gear:
    """`count` of the unit's weapons called `name`, in all their types and modes."""

    name: str
    count: int = 1
    variant: int = 0  # Which, where the datasheet has several profiles under this name.


@dataclass(frozen=True, slots=True)
class Option:
    """A kind of model or a piece of wargear that a list may name."""

    name: str
    model: Model | None = None  # None for wargear.
    gear: tuple[Gear, ...] = ()  # The weapons that one of it comes with.
    choices: tuple[Gear, ...] = ()  # The other weapons that a model may take.
    abilities: tuple[Ability, ...] = ()
    changes: tuple[tuple[str, str, str], ...] = ()  # To its bearer: (characteristic, operation, value).


@dataclass(frozen=True, slots=True)
class Datasheet:
    game: str
    faction: str
    unit: Unit  # At its default size and loadout, with its other weapons switched off.
    also_in: tuple[str, ...] = ()  # The other factions that can field it.
    sizes: tuple[Size, ...] = ()  # Smallest first.
    options: tuple[Option, ...] = ()

    @property
    def label(self) -> str:
        """Tells it from every other datasheet of its game."""
        return f"{self.unit.name} ({self.faction})"


@dataclass(frozen=True, slots=True)
class Catalogues:
    """The datasheets to look names up in, of any number of games."""

    datasheets: tuple[Datasheet, ...] = ()
