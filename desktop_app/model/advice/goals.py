"""What the attacker wants, as one number to make as high as possible."""

import re
from dataclasses import dataclass
from typing import Literal

from desktop_app.model.army.loadout import build_loadout, outcome_of
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.basics.distribution import Chances
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import fold, quote
from desktop_app.model.damage.engine import Outcome
from desktop_app.model.damage.fight import Fight
from desktop_app.model.rules import limits

GoalKind = Literal["destroy", "slain", "damage"]

_WITHIN_REACH = 0.02


@dataclass(frozen=True, slots=True)
class Goal:
    """Its *value* is the chance to destroy the target, the chance to slay `least` models, or the mean damage."""

    kind: GoalKind = "destroy"
    least: int = 1

    def __str__(self) -> str:
        return f"slain:{self.least}" if self.kind == "slain" else self.kind

    @property
    def is_chance(self) -> bool:
        return self.kind != "damage"

    def of(self, outcome: Outcome) -> float:
        if self.kind == "damage":
            return outcome.damage.mean
        return float(outcome.destroyed if self.kind == "destroy" else outcome.slain.at_least(self.least))

    def value(self, scenario: Scenario) -> float:
        return self.of(outcome_of(build_loadout(scenario).matchup))

    def rewards(self, fight: Fight) -> Chances:
        """The value of ending in each state of the fight's track."""
        layout = fight.layout
        if self.kind == "destroy":
            return layout.destroyed
        return layout.wounds_lost if self.kind == "damage" else (layout.models_slain >= self.least).astype(float)


def parse_goal(text: str) -> Goal:
    typed = fold(text)
    if typed == "destroy":
        return Goal("destroy")
    if typed == "damage":
        return Goal("damage")
    match = re.fullmatch(r"slain ?: ?([0-9]{1,9})", typed)
    if not match:
        raise InputError(f"{quote(text)} is not a goal. Use destroy, damage or slain:N, as in slain:3.")
    if not 1 <= int(match[1]) <= limits.MOST_MODELS:
        raise InputError(f"In slain:N, N must be from 1 to {limits.MOST_MODELS:,}.")
    return Goal("slain", int(match[1]))


def telling_goal(outcome: Outcome) -> Goal:
    """To destroy the target, unless that is so unlikely that advice would hardly show."""
    return Goal("destroy" if outcome.destroyed >= _WITHIN_REACH else "damage")
