"""A turn as plain numbers, which is all that the searches see."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

import numpy as np

from desktop_app.model.advice.turn import question as limits
from desktop_app.model.advice.turn.question import TurnQuestion, charge_chance
from desktop_app.model.advice.turn.transitions import (
    after_its_first_attack,
    has_phrase,
    per_state,
    shared_layout,
    transition,
)
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.army.loadout.strict import place
from desktop_app.model.army.points import points_of
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.basics.distribution import Chances, Outcomes
from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.damage.matchup import Matchup
from desktop_app.model.damage.states import Layout
from desktop_app.model.rules import vocabulary as v

MOST_ORDERS = 3_000  # Of an attacker, a target and a stratagem or none.
_MOST_NUMBERS = 15_000_000  # In all their matrices.


class Order(NamedTuple):
    """Positions in the question."""

    attacker: int
    target: int
    stratagem: int | None = None


class Option(NamedTuple):
    order: Order
    spends: int  # The bit of its stratagem, or 0.
    matrix: Chances  # Over its target's states, with the chance of a failed charge.


class Mark(NamedTuple):
    """A target's states: only those that it can reach, from its start at 0. Each table has an item for each."""

    layout: Layout
    states: Outcomes  # Their numbers in the layout.
    reward: Chances

    def table(self, of_layout: Chances) -> Chances:
        return per_state(self.layout, of_layout)[self.states]


@dataclass(frozen=True)
class Problem:
    marks: Sequence[Mark]
    options: Sequence[Sequence[Sequence[Option]]]  # [attacker][target], the one without a stratagem first.
    shooters: Sequence[int]  # Only those that can do something.
    fighters: Sequence[int]
    costs: Sequence[int]  # For each bit of a set of stratagems.
    budget: int
    multiplies: bool  # The goal is the product of the targets' rewards, not their sum.
    notes: tuple[str, ...] = ()

    @property
    def attackers(self) -> list[int]:
        """In the order of a declared plan."""
        return [*self.shooters, *self.fighters]

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(len(mark.states) for mark in self.marks)

    @property
    def join(self) -> np.ufunc:
        return np.multiply if self.multiplies else np.add

    def total(self, rewards: Iterable[float]) -> float:
        return float(reduce(self.join, rewards, float(self.multiplies)))

    def cost(self, spent: int) -> int:
        return sum(cost for bit, cost in enumerate(self.costs) if spent >> bit & 1)

    def spendable(self, attackers: Iterable[int]) -> int:
        """The stratagems that any of these attackers has a use for."""
        return sum({option.spends for at in attackers for options in self.options[at] for option in options})

    def affordable(self, among: int, budget: int, most: int) -> list[int]:
        """The sets of `most` stratagems or fewer, in rising order."""
        sets = [(0, 0)]
        for bit, cost in enumerate(self.costs):
            if among >> bit & 1:
                sets += [
                    (s | 1 << bit, paid + cost) for s, paid in sets if paid + cost <= budget and s.bit_count() < most
                ]
        return [spent for spent, _ in sets]

    def ends(self, options: Iterable[Option], states: Sequence[int] | None = None) -> list[Chances]:
        """The chances of each target's states after these attacks, made in this order."""
        ends = [np.eye(1, size, states[at] if states else 0)[0] for at, size in enumerate(self.sizes)]
        for option in options:
            ends[option.order.target] = ends[option.order.target] @ option.matrix
        return ends

    def worth(self, ends: Sequence[Chances]) -> float:
        """The goal's value, if the targets' chances are independent."""
        return self.total(float(end @ mark.reward) for end, mark in zip(ends, self.marks, strict=True))


class Step(NamedTuple):
    """What a plan does next: one shot, or else the declaration of all its melee attacks, which ends it."""

    value: Callable[[], float]  # Of the goal, from here.
    shot: Option | None = None
    then: Callable[[int], "Step"] | None = None  # Takes the state in which the shot left its target.
    charges: tuple[Option, ...] = ()


class Policy(NamedTuple):
    first: Step
    ends: list[Chances]  # The chances of each target's states when the turn is over.


def problem_of(question: TurnQuestion) -> Problem:
    """Raises `InputError` past a limit, before the heavy work."""
    _check_counts(question)
    usable = [at for at, each in enumerate(question.stratagems) if each.cost <= question.command_points]
    cards = {at: question.stratagems[at].ability or at for at in usable}
    bits = {at: list(dict.fromkeys(cards.values())).index(card) for at, card in cards.items()}
    costs = {bit: question.stratagems[at].cost for at, bit in bits.items()}
    attacks = _attacks(question, usable)
    orders = [
        Order(attacker, target, stratagem)
        for target in range(len(question.targets))
        for attacker, stratagem in attacks
        if (reaches := question.attackers[attacker].reaches) is None or target in reaches
    ]
    if len(orders) > MOST_ORDERS:
        raise InputError(
            f"The limit is {MOST_ORDERS:,} pairings of attacker, target and stratagem; this has {len(orders):,}."
        )

    notes: list[str] = []
    marks, numbers = [], 0
    options: list[list[list[Option]]] = [[[] for _ in question.targets] for _ in question.attackers]
    for target, unit in enumerate(question.targets):
        own = [order for order in orders if order.target == target]
        matchups = [_matchup(question, each, attacks[each.attacker, each.stratagem], notes) for each in own]
        with located(place("target", unit.name, target)):
            layout = shared_layout(matchups or [build_loadout(Scenario((), unit, question.game)).matchup])
            reward = per_state(layout, _reward(question, target, layout))
        if (numbers := numbers + len(own) * layout.size**2) > _MOST_NUMBERS:
            raise InputError("The targets have too many wounds to plan for so many attacks. Leave some out.")
        matrices = {}
        for done, (order, matchup) in enumerate(zip(own, matchups, strict=True)):
            checkpoint((target + done / len(own)) / len(question.targets))
            made = charge_chance(question.attackers[order.attacker].charge)
            matrices[order] = made * transition(matchup, layout) + (1 - made) * np.eye(layout.size)
        states = _reachable(layout, list(matrices.values()))
        marks.append(Mark(layout, states, reward[states]))
        for order, whole in matrices.items():
            matrix, known = whole[np.ix_(states, states)], options[order.attacker][target]
            if np.triu(matrix, 1).any() and not (known and np.array_equal(matrix, known[0].matrix)):
                known.append(Option(order, 0 if order.stratagem is None else 1 << bits[order.stratagem], matrix))

    able = [at for at, own_options in enumerate(options) if any(own_options)]
    return Problem(
        marks,
        options,
        [at for at in able if not question.attackers[at].is_melee],
        [at for at in able if question.attackers[at].is_melee],
        [costs[bit] for bit in sorted(costs)],
        question.command_points,
        question.goal == "all",
        tuple(dict.fromkeys(notes)),
    )


def _check_counts(question: TurnQuestion) -> None:
    for items, most, what in (
        (question.attackers, limits.MOST_ATTACKERS, "attackers"),
        (question.targets, limits.MOST_TARGETS, "targets"),
        (question.stratagems, limits.MOST_STRATAGEMS, "stratagems"),
    ):
        if len(items) > most:
            raise InputError(f"The limit is {most} {what} in one turn; this has {len(items):,}.")
    if not question.targets:
        raise InputError("A turn needs at least one target.")


def _attacks(question: TurnQuestion, stratagems: Sequence[int]) -> dict[tuple[int, int | None], Attack]:
    """Each attacker as it is, and with each stratagem that it may use."""
    attacks: dict[tuple[int, int | None], Attack] = {}
    for position, each in enumerate(question.attackers):
        unit = after_its_first_attack(each.attack.unit, question.game) if each.again else each.attack.unit
        attacks[position, None] = replace(each.attack, unit=unit)
        for at in stratagems:
            stratagem = question.stratagems[at]
            if stratagem.attackers is None or position in stratagem.attackers:
                attacks[position, at] = replace(each.attack, unit=stratagem.used_by(unit, question.game))
    return attacks


def _matchup(question: TurnQuestion, order: Order, attack: Attack, notes: list[str]) -> Matchup:
    checkpoint()
    with located(f"{question.attacker_name(order.attacker)} into {question.target_name(order.target)}"):
        loadout = build_loadout(Scenario((attack,), question.targets[order.target], question.game, question.choices))
    notes += loadout.notes
    if has_phrase(loadout.matchup, v.HAZARDOUS):
        notes.append(f"{question.attacker_name(order.attacker)}: losses to Hazardous are not applied.")
    return loadout.matchup


def _reward(question: TurnQuestion, target: int, layout: Layout) -> Chances:
    if question.goal == "all":
        return layout.destroyed
    points = points_of(question.targets[target])
    if points is None:
        raise InputError("needs its points, unless the goal is to destroy all the targets")
    if question.goal == "destroyed":
        return points * layout.destroyed
    return points / len(layout.track.wounds) * layout.models_slain


def _reachable(layout: Layout, matrices: Sequence[Chances]) -> Outcomes:
    leads = sum(matrices, np.eye(layout.size)) > 0
    reached = leads[layout.start].copy()
    for state in range(layout.start, layout.size):
        if reached[state]:
            reached |= leads[state]
    return np.flatnonzero(reached)
