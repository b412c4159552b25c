"""All the advice that needs nothing but a matchup and a goal."""

from dataclasses import dataclass

from desktop_app.model.advice.buffs import Buff, attack_buffs, defence_buffs
from desktop_app.model.advice.choices import ChoiceAdvice, best_choices
from desktop_app.model.advice.copies import copies_needed
from desktop_app.model.advice.goals import Goal
from desktop_app.model.advice.order import OrderAdvice, best_order
from desktop_app.model.advice.reroll import RerollAdvice, best_reroll
from desktop_app.model.advice.unit_order import UnitOrder, best_unit_order
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.damage.fight import Fight

# For the matchup alone, in the engine's steps of arithmetic. Advice works out some hundreds of its like.
MOST_WORK = 10**9


@dataclass(frozen=True, slots=True)
class Advice:
    scenario: Scenario
    goal: Goal
    value: float  # As the matchup stands.
    order: OrderAdvice
    reroll: RerollAdvice
    buffs: tuple[Buff, ...]
    defences: tuple[Buff, ...]
    choices: ChoiceAdvice
    copies: tuple[int | None, ...]
    unit_order: UnitOrder


def check_size(scenario: Scenario) -> None:
    """Raises `InputError` if advice on the matchup would take minutes."""
    if Fight(build_loadout(scenario).matchup).foresee() > MOST_WORK:
        raise InputError(
            f"This matchup is too large to advise on: the limit is {MOST_WORK // 10**9} billion steps of arithmetic. "
            "Use fewer attacks or a smaller target."
        )


def advise(scenario: Scenario, goal: Goal) -> Advice:
    check_size(scenario)
    value = goal.value(scenario)
    order = best_order(scenario, goal)
    unit_order = best_unit_order(scenario, goal, order)
    checkpoint(0.2)
    reroll = best_reroll(scenario, goal)
    checkpoint(0.5)
    buffs = attack_buffs(scenario, goal)
    checkpoint(0.7)
    defences = defence_buffs(scenario, goal)
    checkpoint(0.9)
    return Advice(
        scenario,
        goal,
        value,
        order,
        reroll,
        buffs,
        defences,
        best_choices(scenario, goal),
        copies_needed(scenario),
        unit_order,
    )
