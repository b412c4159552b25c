"""A matchup as it is edited and stored: units attacking one target in turn."""

from dataclasses import dataclass, field

from desktop_app.model.army.units import Unit
from desktop_app.model.basics.hashing import Hashed, hashed_once
from desktop_app.model.rules.games import DEFAULT_GAME
from desktop_app.model.rules.situation import Choices, Situation


@hashed_once
@dataclass(frozen=True, slots=True)
class Attack(Hashed):
    unit: Unit
    situation: Situation = field(default_factory=Situation)


@dataclass(frozen=True, slots=True)
class Scenario:
    attacks: tuple[Attack, ...]
    target: Unit
    game: str = DEFAULT_GAME
    choices: Choices = field(default_factory=Choices)
    name: str = ""
