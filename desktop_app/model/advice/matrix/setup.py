"""All that the user sets in the Matrix view.

The names of these fields are those of the saved file, so they stay; a new field needs a default.
"""

from dataclasses import dataclass, field
from typing import Literal

from desktop_app.model.army.units import Unit
from desktop_app.model.rules.situation import Situation

Measure = Literal["damage", "wounds", "slain", "destroyed", "points", "trade"]


@dataclass(frozen=True, slots=True)
class Sort:
    by: str = ""  # The label of a unit on the other side. If none has it, the side keeps its own order.
    rising: bool = False


@dataclass(frozen=True, slots=True)
class WinnersSetup:
    """The target of "Which wins where", but for what the map varies. Characteristics are as typed."""

    models: int = 5
    wounds: str = "2"
    invulnerable: str = ""
    keywords: tuple[str, ...] = ("Infantry",)
    rules: tuple[str, ...] = ()
    measure: Literal["damage", "slain", "destroyed"] = "damage"
    per_point: bool = False


@dataclass(frozen=True, slots=True)
class MatrixSetup:
    """While a side has no units, generic profiles stand in for it."""

    attackers: tuple[Unit, ...] = ()
    targets: tuple[Unit, ...] = ()
    attacker_army: str = ""  # The name of the army that the side came from.
    target_army: str = ""
    hidden_attackers: tuple[int, ...] = ()  # Positions.
    hidden_targets: tuple[int, ...] = ()
    attacker_rules: tuple[str, ...] = ()  # On every unit of that side. They go with it when the sides are swapped.
    target_rules: tuple[str, ...] = ()
    situation: Situation = field(default_factory=Situation)
    both_phases: bool = False  # Each attacker shoots and then fights, whatever the situation's phase.
    measure: Measure = "wounds"
    sort_rows: Sort = field(default_factory=Sort)
    sort_columns: Sort = field(default_factory=Sort)
    good_answer: Literal[25, 33, 50, 75] = 33  # The percentage of a target's wounds that one takes on average.
    page: Literal["matrix", "winners"] = "matrix"
    winners: WinnersSetup = field(default_factory=WinnersSetup)
