"""The circumstances of an attack, and what the players decide in it."""

from dataclasses import dataclass
from typing import Literal

Phase = Literal["shooting", "melee"]
RANGES = frozenset({"half range", "long range"})  # The conditions that a distance decides, weapon by weapon.


@dataclass(frozen=True, slots=True)
class Situation:
    phase: Phase = "shooting"
    conditions: frozenset[str] = frozenset()  # Such as "half range" and "cover".
    distance: float | None = None  # Inches.


@dataclass(frozen=True, slots=True)
class Choices:
    """What the rules leave to a player, or leave open."""

    fish_for_critical_hits: bool = False  # A full re-roll takes ordinary successes too, not only failures.
    fish_for_critical_wounds: bool = False
    keep_slaying_damage: bool = False  # A low Damage roll is not re-rolled if it would slay an unhurt model.
    decline_lethal_hits: bool = False
    reduce_devastating_wounds: bool = True  # The target's damage reduction applies to them.
    precise_devastating_wounds: bool = True  # Precision applies to them.
