"""The best plan of all, by backward induction over the shooters that have fired, the stratagems that are spent and
the states of all the targets.

After k shots at most k targets are hurt. So the early values are kept only on *faces*: arrays over k of the targets,
with the others at their start.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

from desktop_app.model.advice.turn.declaring import THRIFT, Declaring, declaring_work, fullest
from desktop_app.model.advice.turn.problem import Option, Policy, Problem, Step
from desktop_app.model.basics.distribution import Chances, Outcomes
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.sequences import replaced

Node = tuple[frozenset[int], int]  # The shooters that have fired, and the stratagems spent.
Face = tuple[int, ...]  # Targets.

_MOST_WORK = 6e9  # Nanoseconds, roughly.
_MOST_BYTES = 400e6
_SMALL = 3_000  # For so few joint states, faces cost more than they save.
_MOST_MOVES = 255  # They are numbered in a byte.


def is_within_reach(problem: Problem) -> bool:
    """Whether the exact search is quick and small enough."""
    sizes, count = problem.sizes, len(problem.shooters)
    options = [each for at in problem.shooters for own in problem.options[at] for each in own]
    if prod(sizes) > 5_000_000 or len(options) > _MOST_MOVES:
        return False
    work = declaring_work(len(problem.fighters), _sets(problem, problem.fighters), sizes)
    sets = _sets(problem, problem.shooters)
    if len(sets) > 500:
        return False
    work += len(sets) * len(_sets(problem, problem.fighters)) * prod(sizes)
    layers = []
    for fired in range(count + 1):
        faces, held = _faces(sizes, fired), [spent for spent in sets if spent.bit_count() <= fired]
        states = sum(prod(sizes[target] for target in face) for face in faces)
        moves = (
            sum(_is_open(problem, each, spent) for spent in held for each in options) * (count - fired) / (count or 1)
        )
        work += comb(count, fired) * moves * (9_000 * len(faces) + states * (1.5 + sum(sizes) / len(sizes) / 20))
        layers.append(comb(count, fired) * len(held) * states)
    memory = sum(layers) + 8 * (max(map(sum, zip(layers, [0, *layers], strict=False))) + (len(sets) + 3) * prod(sizes))
    return work <= _MOST_WORK and memory <= _MOST_BYTES


def _sets(problem: Problem, attackers: Sequence[int]) -> list[int]:
    return problem.affordable(problem.spendable(attackers), problem.budget, len(attackers))


def _faces(sizes: tuple[int, ...], fired: int) -> list[Face]:
    return list(combinations(range(len(sizes)), len(sizes) if prod(sizes) <= _SMALL else min(fired, len(sizes))))


def _is_open(problem: Problem, option: Option, spent: int) -> bool:
    return not option.spends or (not option.spends & spent and problem.cost(spent | option.spends) <= problem.budget)


class Exact:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.sizes = problem, problem.sizes
        self._shots = [each for at in problem.shooters for own in problem.options[at] for each in own]
        self._melee_sets = _sets(problem, problem.fighters)
        self._melee = Declaring(problem, problem.fighters, self._melee_sets, {}, every_state=True)
        self._melee_values: dict[int, Chances] = {}
        # For each state of each face: one more than the position of the best shot, or 0 to stop shooting.
        self._moves: dict[Node, dict[Face, NDArray[np.uint8]]] = {}
        self._solve()

    def policy(self) -> Policy:
        value, ends = self._played((frozenset(), 0), (0,) * len(self.sizes))
        return Policy(self._step((frozenset(), 0), (0,) * len(self.sizes), value), ends)

    def _solve(self) -> None:
        problem, shooters = self.problem, self.problem.shooters
        sets = _sets(problem, shooters)
        # A shot at a destroyed target is worth nothing here, so that it is never the advice.
        matrices = [
            each.matrix * (THRIFT ** (2 if each.spends else 1) * (1 - mark.table(mark.layout.destroyed)))[:, None]
            for each in self._shots
            for mark in [problem.marks[each.order.target]]
        ]
        stops = {spent: np.max([self._melee_value(left) for left in self._left(spent)], axis=0) for spent in sets}
        later: dict[Node, dict[Face, Chances]] = {}
        done = 0
        for count in reversed(range(len(shooters) + 1)):
            values: dict[Node, dict[Face, Chances]] = {}
            for fired in map(frozenset, combinations(shooters, count)):
                done += 1
                usable = problem.spendable(fired)
                for spent in sets:
                    if spent.bit_count() <= count and spent & usable == spent:
                        checkpoint(done / 2 ** len(shooters))
                        shots = [(at, matrices[at], later[node]) for at, node in self._open((fired, spent))]
                        solved = {face: self._best(face, stops[spent], shots) for face in _faces(self.sizes, count)}
                        values[fired, spent] = {face: best for face, (best, _) in solved.items()}
                        self._moves[fired, spent] = {face: moves for face, (_, moves) in solved.items()}
            later = values

    def _open(self, node: Node) -> Iterator[tuple[int, Node]]:
        """The shots that may come next, each with the node that it leads to."""
        for at, option in enumerate(self._shots):
            if option.order.attacker not in node[0] and _is_open(self.problem, option, node[1]):
                yield at, _after(node, option)

    def _best(
        self, face: Face, stop: Chances, shots: list[tuple[int, Chances, dict[Face, Chances]]]
    ) -> tuple[Chances, NDArray[np.uint8]]:
        axes = range(len(self.sizes))
        best = stop[tuple(slice(None if axis in face else 1) for axis in axes)].copy()
        flat, worth = best.reshape(-1), np.empty(best.size)
        moves, better = np.zeros(best.size, np.uint8), np.empty(best.size, np.uint8)
        views: dict[int, tuple[Face, tuple[slice, ...], int]] = {}
        for at, matrix, after in shots:
            target = self._shots[at].order.target
            if target not in views:
                needed = {*face, target}
                cut = tuple(slice(None if axis in needed else 1) for axis in axes)
                views[target] = next(filter(needed.issubset, after)), cut, prod(best.shape[target + 1 :])
            wider, cut, stride = views[target]
            values, rows = after[wider][cut], matrix[: best.shape[target]]
            if stride == 1:
                np.matmul(values.reshape(-1, len(matrix)), rows.T, out=worth.reshape(-1, len(rows)))
            else:
                np.matmul(rows, values.reshape(-1, len(matrix), stride), out=worth.reshape(-1, len(rows), stride))
            np.greater(worth, flat, out=better.view(bool))
            np.maximum(flat, worth, out=flat)
            better *= at + 1
            np.maximum(moves, better, out=moves)
        return best, moves.reshape(best.shape)

    def _left(self, spent: int) -> list[int]:
        """The sets of stratagems that the melee may still have."""
        problem = self.problem
        return fullest([s for s in self._melee_sets if not s & spent and problem.cost(s | spent) <= problem.budget])

    def _melee_value(self, stratagems: int) -> Chances:
        if stratagems not in self._melee_values:
            self._melee_values[stratagems] = self._melee.values(stratagems).reshape(self.sizes)
        return self._melee_values[stratagems]

    def _melee_choice(self, spent: int, joint: Outcomes) -> Outcomes:
        """The stratagems that the melee draws on, in each joint state."""
        sets = self._left(spent)
        chosen: Outcomes = np.array(sets)[np.argmax([self._melee_value(s).ravel()[joint] for s in sets], axis=0)]
        return chosen

    def _moves_at(self, node: Node, joint: Outcomes) -> NDArray[np.uint8]:
        states, moves = np.array(np.unravel_index(joint, self.sizes)), np.zeros(len(joint), np.uint8)
        for face, table in self._moves[node].items():
            on_it = ~np.delete(states, face, axis=0).any(axis=0) if face else np.ones(len(joint), bool)
            moves[on_it] = table[tuple(states[:, on_it])]
        return moves

    def _step(self, node: Node, states: tuple[int, ...], value: float | None = None) -> Step:
        joint = np.array([np.ravel_multi_index(states, self.sizes)])
        worth = (lambda: self._played(node, states)[0]) if value is None else (lambda: value)
        if not (move := int(self._moves_at(node, joint)[0])):
            charges = self._melee.options(int(self._melee_choice(node[1], joint)[0]), int(joint[0]))
            return Step(worth, charges=tuple(charges))
        shot = self._shots[move - 1]
        return Step(
            worth, shot, lambda state: self._step(_after(node, shot), replaced(states, shot.order.target, state))
        )

    def _played(self, start: Node, states: tuple[int, ...]) -> tuple[float, list[Chances]]:
        """Follows the plan forwards through all that can happen: its value, and the chances of each target's states."""
        arriving = {start: [(np.array([np.ravel_multi_index(states, self.sizes)]), np.ones(1))]}
        stopped: dict[int, list[tuple[Outcomes, Chances]]] = defaultdict(list)
        while arriving:
            nodes, arriving = arriving, defaultdict(list)
            for node, flows in nodes.items():
                checkpoint()
                joint, chances = _merged(flows)
                moves = self._moves_at(node, joint)
                for move in np.unique(moves).tolist():
                    here, share = joint[moves == move], chances[moves == move]
                    if not move:
                        stopped[node[1]].append((here, share))
                        continue
                    shot = self._shots[move - 1]
                    stride = prod(self.sizes[shot.order.target + 1 :])
                    before = here // stride % len(shot.matrix)
                    rows, after = np.nonzero(spread := shot.matrix[before])
                    moved = here[rows] + (after - before[rows]) * stride
                    arriving[_after(node, shot)].append((moved, share[rows] * spread[rows, after]))
        value, ends = 0.0, [np.zeros(size) for size in self.sizes]
        for spent, flows in stopped.items():
            joint, chances = _merged(flows)
            choices = self._melee_choice(spent, joint)
            for stratagems in np.unique(choices).tolist():
                value += self._fought(stratagems, joint[choices == stratagems], chances[choices == stratagems], ends)
        return value, ends

    def _fought(self, stratagems: int, joint: Outcomes, chances: Chances, ends: list[Chances]) -> float:
        """Adds what the melee leaves to `ends`, and returns its share of the plan's value."""
        rewards = []
        by_target = zip(self._melee.rows(stratagems, joint), np.unravel_index(joint, self.sizes), strict=True)
        for target, (rows, states) in enumerate(by_target):
            reward = np.zeros(len(joint))
            for row in np.unique(rows).tolist():
                matrix, cases = np.eye(self.sizes[target]), rows == row
                for option in self._melee.bundles[target].options(row):
                    matrix = matrix @ option.matrix
                ends[target] += np.bincount(states[cases], chances[cases], len(matrix)) @ matrix
                reward[cases] = (matrix @ self.problem.marks[target].reward)[states[cases]]
            rewards.append(reward)
        return float(self.problem.join.reduce(rewards) @ chances)


def _after(node: Node, shot: Option) -> Node:
    return node[0] | {shot.order.attacker}, node[1] | shot.spends


def _merged(flows: list[tuple[Outcomes, Chances]]) -> tuple[Outcomes, Chances]:
    joint, places = np.unique(np.concatenate([states for states, _ in flows]), return_inverse=True)
    return joint, np.bincount(places, np.concatenate([chances for _, chances in flows])).astype(float)
