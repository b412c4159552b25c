"""All that the user sets in the Matrix view.

The names of these fields are those of the saved file, so they stay; a new field needs a default.
"""

from dataclasses import dataclass, field
from typing import Literal

from desktop_app.model.army import Unit
from desktop_app.model.damage.situation import Situation

Measure = Literal["damage", "wounds", "slain", "destroyed", "points"]


@dataclass(frozen=True, slots=True)
class MatrixSetup:
    """While a side has no units, generic profiles stand in for it."""

    attackers: tuple[Unit, ...] = ()
    targets: tuple[Unit, ...] = ()
    hidden_attackers: tuple[int, ...] = ()  # Positions.
    hidden_targets: tuple[int, ...] = ()
    attacker_rules: tuple[str, ...] = ()  # On every unit of that side. They go with it when the sides are swapped.
    target_rules: tuple[str, ...] = ()
    situation: Situation = field(default_factory=Situation)
    both_phases: bool = False  # Each attacker shoots and then fights, whatever the situation's phase.
    measure: Measure = "wounds"
