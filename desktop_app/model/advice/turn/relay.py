"""A *relay*: a plan for a turn that is too large to search whole, with its exact value.

It takes the targets one at a time. It shoots at one for as long as that pays, choosing each shooter by the wounds so
far; then it sets melee attackers aside for it, and goes on with whoever is left. That needs only one target's state at
a time, so it is solved exactly over all subsets of the *free* attackers. The others are *pinned* to their targets in
the declared plan, and each stratagem stays with the attacker that has it there.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from desktop_app.model.advice.turn.declaring import THRIFT, Bundles
from desktop_app.model.advice.turn.problem import Option, Policy, Problem, Step
from desktop_app.model.basics.distribution import Chances, Outcomes
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.sequences import moved, replaced

_FULL_WORK, _TRIAL_WORK = 150e6, 1.5e6  # Numbers to go through: for the plan, and to try one order of the targets.
_MOST_TRIAL_VISITS = 300


def relayed(problem: Problem, declared: Sequence[Option]) -> Policy:
    """The better of the declared plan and the best relay that is found."""
    problem = _with_stratagems_of(problem, declared)
    ends = problem.ends(declared)
    targets = tuple(sorted(range(len(ends)), key=lambda at: -ends[at] @ problem.marks[at].reward))
    trial = _Relay(problem, declared, _TRIAL_WORK)
    tried = [
        (at, at + step) for step in (1, -2, 3, -4, 6) for at in range(len(targets)) if 0 <= at + step < len(targets)
    ]
    for at, to in tried:
        if len(trial.visits) >= _MOST_TRIAL_VISITS:
            break
        targets = max(targets, moved(targets, at, to), key=trial.value)
    relay = _Relay(problem, declared, _FULL_WORK)
    if relay.value(targets) < problem.worth(ends):
        return fixed_policy(problem, declared)
    return relay.policy(targets)


def fixed_policy(problem: Problem, declared: Sequence[Option]) -> Policy:
    return Policy(_as_declared(problem, tuple(declared), (0,) * len(problem.marks)), problem.ends(declared))


def _as_declared(problem: Problem, options: tuple[Option, ...], states: tuple[int, ...]) -> Step:
    def value() -> float:
        return problem.worth(problem.ends(options, states))

    if not options or options[0].order.attacker in problem.fighters:
        return Step(value, charges=options)
    target = options[0].order.target
    return Step(value, options[0], lambda state: _as_declared(problem, options[1:], replaced(states, target, state)))


def _with_stratagems_of(problem: Problem, declared: Sequence[Option]) -> Problem:
    """With at most one option for each attacker and target: with its declared stratagem if that does anything there."""
    held = {each.order.attacker: each.order.stratagem for each in declared}
    options = [
        [[each for each in own if each.order.stratagem in (None, held.get(attacker))][-1:] for own in by_target]
        for attacker, by_target in enumerate(problem.options)
    ]
    return replace(problem, options=options)


@lru_cache(maxsize=8)
def subset_layers(count: int) -> list[list[Outcomes]]:
    """Item [k][bit] is the masks of k + 1 of `count` things that have that bit."""
    masks = np.arange(1 << count)
    sizes = np.bitwise_count(masks)
    return [[masks[(sizes == size + 1) & (masks >> bit & 1 > 0)] for bit in range(count)] for size in range(count)]


class _Visit(NamedTuple):
    """The plan at one target. Its arrays are [free shooters left, free fighters left, state]."""

    worth: Chances  # Of this target and those after it, on arriving; it has no state.
    shots: NDArray[np.int8]  # The bit of the shooter to fire next, or -1 to go on.
    bundles: NDArray[np.int16]  # The row of the melee attackers to set aside on going on.


class _Relay:
    def __init__(self, problem: Problem, declared: Sequence[Option], work: float) -> None:
        self.problem = problem
        free = _free(problem, work)
        self._shooters = [at for at in problem.shooters if at in free]
        self._fighters = [at for at in problem.fighters if at in free]
        pinned = [each for each in declared if each.order.attacker not in free]
        self._openers = [each for each in pinned if each.order.attacker in problem.shooters]
        self._arrivals = problem.ends(self._openers)
        melee = {each.order.attacker: each for each in pinned if each.order.attacker in problem.fighters}
        paid = replace(
            problem, options=[[[each._replace(spends=0) for each in own] for own in row] for row in problem.options]
        )
        self._bundles = [Bundles(paid, target, self._fighters, [0], melee) for target in range(len(problem.marks))]
        self._shape = (1 << len(self._shooters), 1 << len(self._fighters))
        self.visits: dict[tuple[int, ...], _Visit] = {}  # By the targets from that one on.
        self._kept: tuple[tuple[int, ...], Chances] | None = None

    def value(self, targets: tuple[int, ...]) -> float:
        return float(self._worth(targets)[-1, -1])

    def policy(self, targets: tuple[int, ...]) -> Policy:
        everyone = (self._shape[0] - 1, self._shape[1] - 1)
        return Policy(self._arrive(targets, everyone, [], ()), self._ends(targets))

    def _worth(self, targets: tuple[int, ...]) -> Chances:
        if not targets:
            return np.full(self._shape, float(self.problem.multiplies))
        if targets not in self.visits:
            values, shots, bundles = self._solved(targets)
            self.visits[targets] = _Visit(values @ self._arrivals[targets[0]], shots, bundles)
        return self.visits[targets].worth

    def _solved(self, targets: tuple[int, ...]) -> tuple[Chances, NDArray[np.int8], NDArray[np.int16]]:
        later, bundles = self._worth(targets[1:]).T, self._bundles[targets[0]]
        values = np.full((*later.shape, bundles.values.shape[1]), -1.0)
        rows, fighters = np.zeros(values.shape, np.int16), np.arange(len(later))
        for row, mask in enumerate(bundles.masks.tolist()):
            checkpoint()
            having = fighters[fighters & mask == mask]
            worth, best = self.problem.join(later[having ^ mask, :, None], bundles.values[row]), values[having]
            rows[having] = np.where(worth > best, np.int16(row), rows[having])
            values[having] = np.maximum(best, worth)
        values, rows = np.ascontiguousarray(values.swapaxes(0, 1)), rows.swapaxes(0, 1)
        shots = np.full(values.shape, -1, np.int8)
        for layer in subset_layers(len(self._shooters)):
            checkpoint()
            for bit, option in self._shots_at(targets[0]):
                having = layer[bit]
                best, after = values[having], values[having ^ 1 << bit]
                worth = (after.reshape(-1, after.shape[-1]) @ (option.matrix.T * THRIFT)).reshape(after.shape)
                shots[having] = np.where(worth > best, np.int8(bit), shots[having])
                values[having] = np.maximum(best, worth)
        return values, shots, rows

    def _shots_at(self, target: int) -> list[tuple[int, Option]]:
        return [(bit, each) for bit, at in enumerate(self._shooters) for each in self.problem.options[at][target]]

    def _ends(self, targets: tuple[int, ...]) -> list[Chances]:
        ends, left = list(self._arrivals), np.zeros(self._shape)
        left[-1, -1] = 1
        for place, target in enumerate(targets):
            left, ends[target] = self._visited(targets[place:], left[:, :, None] * self._arrivals[target])
        return ends

    def _visited(self, targets: tuple[int, ...], chances: Chances) -> tuple[Chances, Chances]:
        """From chances on arriving at a target: those of who is left after it, and of its last state."""
        visit, bundles = self.visits[targets], self._bundles[targets[0]]
        for layer in reversed(subset_layers(len(self._shooters))):
            checkpoint()
            live = np.asarray(chances.any(axis=(1, 2)))
            for bit, option in self._shots_at(targets[0]):
                having = layer[bit][live[layer[bit]]]
                chances[having ^ 1 << bit] += (chances[having] * (visit.shots[having] == bit)) @ option.matrix
        shooters, fighters, states = places = np.nonzero(chances * (visit.shots < 0))
        rows, shares = visit.bundles[places], chances[places]
        left, end = np.zeros(self._shape), np.zeros(chances.shape[-1])
        np.add.at(left, (shooters, fighters ^ bundles.masks[rows]), shares)
        for row in np.unique(rows).tolist():
            part = np.bincount(states[rows == row], shares[rows == row], len(end)).astype(float)
            for option in bundles.options(row):
                part = part @ option.matrix
            end += part
        return left, end

    def _arrive(
        self, targets: tuple[int, ...], left: tuple[int, int], won: list[float], charges: tuple[Option, ...]
    ) -> Step:
        """`won` is the mean reward of each target that is done with, and `charges` are set aside for those."""
        if not targets:
            return Step(
                lambda: self.problem.total(won), charges=tuple(sorted(charges, key=lambda each: each.order.attacker))
            )
        target, visit, bundles = targets[0], self.visits[targets], self._bundles[targets[0]]
        mark = self.problem.marks[target]
        destroyed = mark.table(mark.layout.destroyed)

        def step(openers: list[Option], left: tuple[int, int], state: int) -> Step:
            def value() -> float:
                chances = np.eye(1, len(destroyed), state)[0]
                for option in openers:
                    chances = chances @ option.matrix
                return self.problem.total([*won, self._values(targets)[left] @ chances])

            if openers and not destroyed[state]:
                return Step(value, openers[0], lambda after: step(openers[1:], left, after))
            if (bit := int(visit.shots[left][state])) >= 0:
                shot = dict(self._shots_at(target))[bit]
                return Step(value, shot, lambda after: step([], (left[0] ^ 1 << bit, left[1]), after))
            row = int(visit.bundles[left][state])
            aside = () if destroyed[state] else bundles.options(row)
            rest = (left[0], left[1] ^ int(bundles.masks[row]))
            return self._arrive(targets[1:], rest, [*won, bundles.values[row, state]], (*charges, *aside))

        return step([each for each in self._openers if each.order.target == target], left, 0)

    def _values(self, targets: tuple[int, ...]) -> Chances:
        """Too large to keep for every target, so only the last that was asked for is."""
        if self._kept is None or self._kept[0] != targets:
            self._kept = targets, self._solved(targets)[0]
        return self._kept[1]


def _free(problem: Problem, work: float) -> set[int]:
    """As many attackers as `work` allows, the strongest first."""

    def strength(attacker: int) -> float:
        shares = (
            own[0].matrix[0] @ mark.table(mark.layout.wounds_lost) / mark.layout.track.total * mark.reward.max()
            for own, mark in zip(problem.options[attacker], problem.marks, strict=True)
            if own
        )
        return float(sum(shares))

    free: set[int] = set()
    for attacker in sorted(problem.attackers, key=strength, reverse=True):
        shooters, fighters = (
            len({*free, attacker}.intersection(each)) for each in (problem.shooters, problem.fighters)
        )
        states = 2 ** (shooters + fighters)
        steps = sum(problem.sizes) * (states * shooters / 2 + 3**fighters * 2**shooters)
        if steps + 2_000 * 2**fighters * len(problem.marks) <= work and states * max(problem.sizes) <= 4_000_000:
            free.add(attacker)
    return free
