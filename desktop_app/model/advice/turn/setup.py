"""All that the user sets in the Turn view and the Fight panel.

These fields are saved by name: changing one needs a new version in `files/storage/formats.py`.
"""

from dataclasses import dataclass, field
from typing import Literal

from desktop_app.model.army.units import Unit
from desktop_app.model.basics.errors import InputError
from desktop_app.model.rules.games import DEFAULT_GAME
from desktop_app.model.rules.situation import Phase

# The mean points of the targets destroyed; the chance to destroy them all; the mean points of the models slain.
TurnGoal = Literal["destroyed", "all", "slain"]
GOALS: tuple[TurnGoal, ...] = ("destroyed", "all", "slain")

IN_COMBAT = 0  # In place of a charge roll: it has no need to charge.
SURE_CHARGE = 2


@dataclass(frozen=True, slots=True)
class Opening:
    """What a unit can do in one phase."""

    on: bool = False
    out_of_reach: tuple[int, ...] = ()  # Positions among the targets.
    conditions: frozenset[str] = frozenset()
    distance: float | None = None


@dataclass(frozen=True, slots=True)
class OwnUnit:
    unit: Unit
    ready: bool = True
    shooting: Opening = field(default_factory=Opening)
    melee: Opening = field(default_factory=Opening)
    charge: int = 7  # The roll that it needs, or `IN_COMBAT`.

    def opening(self, phase: Phase) -> Opening:
        return self.melee if phase == "melee" else self.shooting


@dataclass(frozen=True, slots=True)
class Action:
    """An attack that was made or declared at the table."""

    unit: int
    phase: Phase
    target: int | None  # None: it held its fire.
    stratagem: str = ""
    cost: int = 0
    wounds: int = 0  # That the target lost.
    destroyed: bool = False


@dataclass(frozen=True, slots=True)
class TurnSetup:
    """The units are copies that follow the library's."""

    game: str = DEFAULT_GAME
    own_army: str = ""
    enemy_army: str = ""
    units: tuple[OwnUnit, ...] = ()
    targets: tuple[Unit, ...] = ()
    hidden_targets: tuple[int, ...] = ()
    goal: TurnGoal = "destroyed"
    command_points: int = 0  # At the start of the turn.
    held_back: tuple[str, ...] = ()  # Stratagems that the plan may not use.
    played: tuple[Action, ...] = ()
    declared: tuple[Action, ...] = ()  # Melee attacks that are still to be rolled.

    def __post_init__(self) -> None:
        for each in (*self.played, *self.declared):
            if not (0 <= each.unit < len(self.units) and 0 <= (each.target or 0) < len(self.targets)):
                raise InputError("An attack of the turn names a unit that is not in it.")


@dataclass(frozen=True, slots=True)
class FightSetup:
    first: Literal["usual", "attacker", "defender"] = "usual"  # Who strikes first.
    charge: int = SURE_CHARGE  # The roll that is needed, or `IN_COMBAT`.
    rounds: int = 1
