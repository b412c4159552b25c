"""The odds once one step of one pool has been rolled, and how lucky that roll was."""

from dataclasses import dataclass

from desktop_app.model.advice.positions import edited_positions
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.damage.engine import Outcome
from desktop_app.model.damage.fight import Fight
from desktop_app.model.damage.given import KnownRoll, RollStage
from desktop_app.model.damage.known_roll import StepRange, chance_of_no_better, states_with, step_ranges

__all__ = ["FromHere", "KnownRoll", "PoolSteps", "RollStage", "StepRange", "from_here", "pool_steps"]

_ROUNDING = 1e-12


@dataclass(frozen=True, slots=True)
class PoolSteps:
    """What can be entered for one pool."""

    turn: int
    pool: int
    weapons: tuple[int, ...]  # Positions in its unit's `weapons`.
    steps: tuple[StepRange, ...]


@dataclass(frozen=True, slots=True)
class FromHere:
    outcome: Outcome  # Given the roll. Every other die, before it or after, is still unknown.
    chance: float  # Of exactly that roll.
    luck: float  # The chance of a roll no better.


def pool_steps(scenario: Scenario) -> tuple[PoolSteps, ...]:
    loadout = build_loadout(scenario)
    return tuple(
        PoolSteps(turn, index, edited_positions(loadout.attacks[turn], pool), step_ranges(assault.volleys(pool)))
        for turn, assault in enumerate(Fight(loadout.matchup).assaults())
        for index, pool in enumerate(assault.pools)
    )


def from_here(scenario: Scenario, turn: int, pool: int, roll: KnownRoll) -> FromHere:
    """Raises `InputError` if the pool can't make that roll."""
    fight = Fight(build_loadout(scenario).matchup)
    together = states_with(fight, turn, pool, roll)
    chance = float(together.chances.sum())
    states = together._replace(chances=together.chances / chance)
    luck = chance_of_no_better(fight, turn, pool, roll)
    outcome = Outcome(*states.losses(), states.destroyed(), (), fight.defender.can_die)
    return FromHere(outcome, chance, 1.0 if luck > 1 - _ROUNDING else luck)
