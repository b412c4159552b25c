"""Everything that the user types in the dice lab. It is saved with the workspace, and every change can be undone."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True, slots=True)
class DiceRow:
    expression: str = ""
    colour: int = 0  # A place in the palette; it stays with the row when others are removed.
    shown: bool = True


@dataclass(frozen=True, slots=True)
class StandIn:
    sides: int = 3
    own_ranges: str = "3-9 / 10-11 / 12-18"


@dataclass(frozen=True, slots=True)
class TableEntry:
    text: str = ""
    share: str = "1"  # As typed: "3", "25%" or "1/6".


@dataclass(frozen=True, slots=True)
class RandomTable:
    name: str = "New table"
    expression: str = "2d6"
    entries: tuple[TableEntry, ...] = ()


@dataclass(frozen=True, slots=True)
class RollTest:
    source: Literal["simulated", "real"] = "simulated"
    rolls: int = 1000
    seed: int = 1
    real_rolls: str = ""
    layout: str = ""  # The user's answer when the columns of `real_rolls` can be read in several ways.


@dataclass(frozen=True, slots=True)
class PrimeDice:
    sides: int = 7
    dice: int = 3
    roll: str = "3, 4, 5"


@dataclass(frozen=True, slots=True)
class MajorityDie:
    sides: int = 6
    dice: int = 12
    unrolled_can_win: bool = True
    counts: str = "144, 144, 120, 97, 101, 118"


_ROWS = (DiceRow("3d6", 0), DiceRow("4d6kh3", 1), DiceRow("d20", 2))
_ENCOUNTERS = RandomTable(
    "On the forest road",
    "3d6",
    (
        TableEntry("A dragon passes overhead", "5%"),
        TableEntry("Bandits demand a toll", "20%"),
        TableEntry("An empty road", "35%"),
        TableEntry("A pedlar with news", "25%"),
        TableEntry("Wolves on the trail", "10%"),
        TableEntry("A ruined shrine", "5%"),
    ),
)


@dataclass(frozen=True, slots=True)
class DiceLab:
    rows: tuple[DiceRow, ...] = _ROWS
    stand_in: StandIn = field(default_factory=StandIn)
    tables: tuple[RandomTable, ...] = (_ENCOUNTERS,)
    roll_test: RollTest = field(default_factory=RollTest)
    prime: PrimeDice = field(default_factory=PrimeDice)
    majority: MajorityDie = field(default_factory=MajorityDie)
    page: str = ""  # Only in an exported excerpt: the page that it shows.
