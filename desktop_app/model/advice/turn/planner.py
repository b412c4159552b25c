"""The plan for a turn: the best there is, or for a large turn a good one with a limit on how much better any can be."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from desktop_app.model.advice.turn.bound import upper_bound
from desktop_app.model.advice.turn.declaring import best_declared
from desktop_app.model.advice.turn.exact import Exact, is_within_reach
from desktop_app.model.advice.turn.problem import Option, Order, Policy, Problem, Step, problem_of
from desktop_app.model.advice.turn.question import TurnQuestion
from desktop_app.model.advice.turn.relay import fixed_policy, relayed
from desktop_app.model.basics.distribution import Chances, share
from desktop_app.model.basics.progress import checkpoint, part


class Move(NamedTuple):
    """One shot; or else all the melee attacks, which are declared together. With neither, the turn is over."""

    shot: Order | None = None
    charges: tuple[Order, ...] = ()


class Branch(NamedTuple):
    """Some of the ways in which the first shot can go, all with the same next move."""

    least: int  # Wounds that its target loses.
    most: int
    destroys: bool
    chance: float
    value: float  # Of the goal, on average, if it goes this way.
    move: Move


class Fate(NamedTuple):
    """What the plan does to one target."""

    destroyed: float
    mean_damage: float
    mean_slain: float
    wounds_left: int  # Before the plan.


@dataclass(frozen=True, slots=True)
class TurnPlan:
    question: TurnQuestion
    best: float  # The exact value of this plan.
    bound: float | None  # No plan is worth more. None if the search was exhaustive, and so none beats this one.
    move: Move
    branches: tuple[Branch, ...]
    fates: tuple[Fate, ...]
    declared: float  # The exact value of `declaration`.
    declaration: tuple[Order, ...]  # A plan that is fixed before any die is rolled.
    declared_is_best: bool  # No fixed plan is better.
    declared_fates: tuple[Fate, ...]
    notes: tuple[str, ...]  # On what is not applied.
    unrecorded: tuple[int, ...]  # Targets whose state is more than a number of wounds lost.


def plan_turn(question: TurnQuestion) -> TurnPlan:
    with part(0, 0.3):
        problem = problem_of(question)
    declaration, is_best = best_declared(problem)
    policy, bound = solved(problem, declaration, is_best)
    ends = problem.ends(declaration)
    return TurnPlan(
        question,
        policy.first.value(),
        bound,
        _move(policy.first),
        _branches(problem, policy.first),
        _fates(problem, policy.ends),
        problem.worth(ends),
        tuple(each.order for each in declaration),
        is_best,
        _fates(problem, ends),
        problem.notes,
        tuple(at for at, mark in enumerate(problem.marks) if mark.layout.size > mark.layout.track.total + 1),
    )


def solved(problem: Problem, declaration: list[Option], is_best: bool = False) -> tuple[Policy, float | None]:
    """The plan, and a bound unless it is proven to be the best. `is_best` is that of the declared plan."""
    if is_best and (not problem.shooters or len(problem.attackers) == 1):  # There is nothing to adapt to.
        return fixed_policy(problem, declaration), None
    if is_within_reach(problem):
        with part(0.3, 1):
            return Exact(problem).policy(), None
    checkpoint(0.45)
    policy = relayed(problem, declaration)
    with part(0.7, 1):
        return policy, upper_bound(problem, policy.first.value())


def _move(step: Step) -> Move:
    return Move(step.shot.order if step.shot else None, tuple(each.order for each in step.charges))


def _fates(problem: Problem, ends: list[Chances]) -> tuple[Fate, ...]:
    fates = []
    for end, mark in zip(ends, problem.marks, strict=True):
        dead = mark.table(mark.layout.destroyed)
        left = mark.layout.track.total - mark.layout.target.wounds_lost
        damage, slain = (
            float(end @ mark.table(table)) for table in (mark.layout.wounds_lost, mark.layout.models_slain)
        )
        fates.append(Fate(share(float(end @ dead), float(end @ (1 - dead))), damage, slain, left))
    return tuple(fates)


def _branches(problem: Problem, first: Step) -> tuple[Branch, ...]:
    if first.shot is None or first.then is None:
        return ()
    mark, chances = problem.marks[first.shot.order.target], first.shot.matrix[0]
    lost, dead = mark.table(mark.layout.wounds_lost), mark.table(mark.layout.destroyed)
    branches: list[Branch] = []
    for state in sorted(np.flatnonzero(chances).tolist(), key=lambda each: lost[each]):
        step = first.then(state)
        new = Branch(
            int(lost[state]), int(lost[state]), bool(dead[state]), float(chances[state]), step.value(), _move(step)
        )
        if branches and (last := branches[-1]).move == new.move and last.destroys == new.destroys:
            chance = last.chance + new.chance
            value = (last.chance * last.value + new.chance * new.value) / chance
            branches[-1] = last._replace(most=new.most, chance=chance, value=value)
        else:
            branches.append(new)
    return tuple(branches)
