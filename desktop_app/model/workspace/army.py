"""All that the user sets in the Army view.

These fields are saved by name: changing one needs a new version in `files/storage/formats.py`.
"""

from dataclasses import dataclass

from desktop_app.model.army.units import Ability, Unit
from desktop_app.model.rules.games import DEFAULT_GAME
from desktop_app.model.rules.situation import Situation

_AFTER_CHARGING = Situation(conditions=frozenset({"charged"}))


@dataclass(frozen=True, slots=True)
class ArmySetup:
    """The units are copies that follow the library's army, so a saved workspace shows them anywhere."""

    name: str = ""
    game: str = DEFAULT_GAME
    detachments: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()  # Of the army as a whole, but for stratagems: those are with the units.
    units: tuple[Unit, ...] = ()
    target: Unit | None = None  # What they attack. None: a generic one.
    incoming: Unit | None = None  # What attacks them. None: a generic weapon.
    situation: Situation = _AFTER_CHARGING  # Its phase is passed over: each unit is shown in both.
