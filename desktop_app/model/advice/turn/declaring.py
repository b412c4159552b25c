"""Attacks that are all declared before any is rolled: the melee at the end of a turn, or a whole fixed plan.

The targets then fare independently. So each is valued under every bundle of attackers and stratagems, and the bundles
are shared out among them by a search over subsets. A set is a bit mask: the attackers' bits, and above them the
stratagems'.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from math import comb, perm, prod
from random import Random

import numpy as np

from desktop_app.model.advice.turn.problem import Option, Problem
from desktop_app.model.basics.distribution import Chances, Outcomes
from desktop_app.model.basics.progress import checkpoint

# Makes a search prefer, among equals, to leave out an attack or a stratagem. It is a little above rounding error.
THRIFT = 1 - 2e-14
_AT_ONCE = 2_000_000  # Numbers in one step of arithmetic.
_MOST_BUNDLES, _MOST_PAIRS = 150_000, 2_000_000
_FREED = 7  # Attackers that one round of the local search declares anew.
_ROUNDS_EACH = 5  # For each attacker,
_MOST_ROUNDS = 1_000  # and for all the targets together.


class Bundles:
    """Every way in which some of the `free` attackers can go for one target, with the `pinned` ones that always do."""

    def __init__(
        self, problem: Problem, target: int, free: Sequence[int], sets: Sequence[int], pinned: Mapping[int, Option]
    ) -> None:
        values, masks = problem.marks[target].reward[None], np.zeros(1, int)
        self._made: list[tuple[Option, Outcomes | None]] = []  # Each option with the rows that it was put in front of.
        for attacker in reversed(problem.attackers):
            if attacker in pinned and pinned[attacker].order.target == target:
                values = values @ pinned[attacker].matrix.T
                self._made.append((pinned[attacker], None))
            elif attacker in free:
                spent, more_values, more_masks = masks >> len(free), [values], [masks]
                for option in problem.options[attacker][target]:
                    rows = np.arange(len(masks))
                    if option.spends:
                        rows = rows[np.isin(spent, [s ^ option.spends for s in sets if s & option.spends])]
                    more_values.append(values[rows] @ (option.matrix.T * THRIFT ** (2 if option.spends else 1)))
                    more_masks.append(masks[rows] | 1 << free.index(attacker) | option.spends << len(free))
                    self._made.append((option, rows))
                values, masks = np.concatenate(more_values), np.concatenate(more_masks)
        self.values, self.masks = values, masks  # [row, state] and [row].

    def options(self, row: int) -> list[Option]:
        """In the order of attack."""
        options, end = [], len(self.masks)
        for option, rows in reversed(self._made):
            if rows is None:
                options.append(option)
            elif row >= (end := end - len(rows)):
                options.append(option)
                row = int(rows[row - end])
        return options


class Declaring:
    """The best declaration of the `free` attackers, for every joint state of the targets or only for their start."""

    def __init__(
        self,
        problem: Problem,
        free: Sequence[int],
        sets: Sequence[int],
        pinned: Mapping[int, Option],
        every_state: bool = False,
    ) -> None:
        self.problem, self._count = problem, len(free)
        self._masks, self._parts, self._rests, self._starts = _splits(len(free), tuple(sets))
        self.bundles = [Bundles(problem, target, free, sets, pinned) for target in range(len(problem.marks))]
        self._tables = []  # For each target, [set, state]: its best bundle of just that set, or -1 if it has none.
        for bundles in self.bundles:
            values = bundles.values if every_state else bundles.values[:, :1]
            table = np.full((len(self._masks), values.shape[1]), -1.0)
            np.maximum.at(table, np.searchsorted(self._masks, bundles.masks), values)
            self._tables.append(table)
        # Item i is [set, joint state]: the best for the first i targets out of that set.
        self._best = [np.full((len(self._masks), 1), float(problem.multiplies))]
        for target in range(len(self.bundles) - 1):
            checkpoint()
            self._best.append(self._with_target(target, 0, len(self._masks)))

    def values(self, stratagems: int) -> Chances:
        """For each joint state, with all the attackers and no more than these stratagems."""
        whole = self._whole(stratagems)
        values: Chances = self._with_target(len(self.bundles) - 1, whole, whole + 1)[0]
        return values

    def rows(self, stratagems: int, joint: Outcomes) -> list[Outcomes]:
        """For each target, its row of `bundles` in each of these joint states."""
        left, found = np.full(len(joint), self._whole(stratagems)), []
        for target in reversed(range(len(self.bundles))):
            table, bundles = self._tables[target], self.bundles[target]
            joint, states = np.divmod(joint, table.shape[1])
            chosen = np.zeros_like(left)
            for whole in np.unique(left):
                pairs = slice(self._starts[whole], self._starts[whole + 1])
                parts, rests = self._parts[pairs, None], self._rests[pairs, None]
                cases = np.flatnonzero(left == whole)
                for some in np.array_split(cases, 1 + len(cases) * len(parts) // _AT_ONCE):
                    joined = self._joined(self._best[target][rests, joint[some]], table[parts, states[some]])
                    chosen[some] = pairs.start + joined.argmax(axis=0)
            left, masks = self._rests[chosen], self._masks[self._parts[chosen]]
            rows = np.zeros_like(left)
            for mask in np.unique(masks):
                alike, cases = np.flatnonzero(bundles.masks == mask), np.flatnonzero(masks == mask)
                rows[cases] = alike[bundles.values[alike].argmax(axis=0)[states[cases]]]
            found.append(rows)
        return found[::-1]

    def options(self, stratagems: int, joint: int = 0) -> list[Option]:
        """In the order of attack."""
        rows = self.rows(stratagems, np.array([joint]))
        options = (each for bundles, row in zip(self.bundles, rows, strict=True) for each in bundles.options(row[0]))
        return sorted(options, key=lambda option: self.problem.attackers.index(option.order.attacker))

    def _whole(self, stratagems: int) -> int:
        return int(np.searchsorted(self._masks, ((stratagems + 1) << self._count) - 1))

    def _joined(self, before: Chances, own: Chances) -> Chances:
        joined: Chances = np.where(own < 0, -1.0, self.problem.join(before, own))
        return joined

    def _with_target(self, target: int, first: int, end: int) -> Chances:
        """The next item of `_best`, for the sets from `first` to before `end`."""
        before, table, starts = self._best[target], self._tables[target], self._starts
        size, pairs = before.shape[1] * table.shape[1], slice(starts[first], starts[end])
        if (pairs.stop - pairs.start) * size <= _AT_ONCE:
            joined = self._joined(before[self._rests[pairs], :, None], table[self._parts[pairs], None])
            return np.maximum.reduceat(joined.reshape(-1, size), starts[first:end] - starts[first])
        best = np.zeros((end - first, before.shape[1], table.shape[1]))
        for whole, row in enumerate(best, first):
            checkpoint()
            for pair in range(starts[whole], starts[whole + 1]):
                if (own := table[self._parts[pair]])[0] >= 0:
                    np.maximum(row, self.problem.join(before[self._rests[pair], :, None], own), out=row)
        return best.reshape(-1, size)


@lru_cache(maxsize=8)
def _splits(attackers: int, sets: tuple[int, ...]) -> tuple[Outcomes, Outcomes, Outcomes, Outcomes]:
    """All the masks, and each way to split one into a part and the rest, by position. The last item says where each
    mask's splits start."""
    known = {spent: at for at, spent in enumerate(sets)}
    splits = [
        (known[whole], known[part], known[whole ^ part]) for whole in sets for part in sets if part & whole == part
    ]
    triples = np.array(splits).T
    for _ in range(attackers):
        triples = np.concatenate(
            [2 * triples + np.array(bits)[:, None] for bits in ((0, 0, 0), (1, 0, 1), (1, 1, 0))], 1
        )
    wholes, parts, rests = triples[:, np.lexsort((triples[1], triples[0]))]
    masks = (np.array(sets)[:, None] << attackers | np.arange(1 << attackers)).ravel()
    return masks, parts, rests, np.searchsorted(wholes, np.arange(len(masks) + 1))


def declaring_work(attackers: int, sets: Sequence[int], sizes: Sequence[int]) -> float:
    """About how many nanoseconds a `Declaring` takes over targets with so many states; infinite if it needs too much
    memory."""
    by_size = [sum(spent.bit_count() == size for spent in sets) for size in range(attackers + 1)]
    bundles = sum(
        comb(attackers, used) * perm(used, size) * count
        for used in range(attackers + 1)
        for size, count in enumerate(by_size)
    )
    pairs, before_last = 3**attackers * sum(2 ** spent.bit_count() for spent in sets), prod(sizes[:-1])
    if (
        bundles > _MOST_BUNDLES
        or pairs > _MOST_PAIRS
        or len(sets) > 500
        or (len(sets) << attackers) * before_last > 10**7
    ):
        return float("inf")
    last = pairs * (2 / 3) ** attackers * prod(sizes)
    return float(500 * bundles * len(sizes) + pairs * (20 * len(sizes) + 3 * before_last) + 3 * last)


def fullest(sets: Sequence[int]) -> list[int]:
    """Those that are part of no other."""
    return [spent for spent in sets if not any(other != spent and other & spent == spent for other in sets)]


def best_declared(problem: Problem) -> tuple[list[Option], bool]:
    """The best plan that is fixed before any die is rolled, and whether it is proven to be the best."""
    attackers = problem.attackers
    sets = problem.affordable(problem.spendable(attackers), problem.budget, len(attackers))
    numbers = (len(sets) << len(attackers)) * sum(problem.sizes)
    if numbers < 3_000_000 and declaring_work(len(attackers), sets, [1] * len(problem.marks)) < 1e9:
        return _declared(problem, attackers, sets, {}), True
    return _searched(problem), False


def _declared(problem: Problem, free: Sequence[int], sets: Sequence[int], pinned: Mapping[int, Option]) -> list[Option]:
    declaring = Declaring(problem, free, sets, pinned)
    return declaring.options(max(sets, key=lambda spent: declaring.values(spent)[0]))


def _searched(problem: Problem) -> list[Option]:
    """Declares a few attackers anew, exactly, while the others stay; over and over. It always finds the same plan."""
    # A little for mere damage leads the search over the plateaus on which no target can be destroyed yet.
    slope = 1e-6 * max(1.0, *(mark.reward.max() for mark in problem.marks))
    marks = [
        mark._replace(reward=mark.reward + slope * np.linspace(0.01, 1, len(mark.reward))) for mark in problem.marks
    ]
    sloped, random = replace(problem, marks=marks), Random(0)
    plan: list[Option] = []
    for _ in range(min(_ROUNDS_EACH * len(problem.attackers), _MOST_ROUNDS // len(marks))):
        checkpoint()
        target_of = {each.order.attacker: each.order.target for each in plan}
        ranks, scatter = [random.random() for _ in marks], random.choice((0.0, 0.3, 3.0))
        urgency = {
            at: (ranks[target_of[at]] if at in target_of else random.random() - 0.5) + scatter * random.random()
            for at in problem.attackers
        }
        free = sorted(sorted(urgency, key=urgency.__getitem__)[:_FREED])
        pinned = {each.order.attacker: each for each in plan if each.order.attacker not in free}
        taken, held = sum(each.spends for each in pinned.values()), sum(each.spends for each in plan)
        unused = [1 << bit for bit in range(len(problem.costs)) if (problem.spendable(free) & ~held) >> bit & 1]
        offered = [each.spends for each in plan if each.spends & ~taken][:2] + random.sample(unused, len(unused))
        sets = problem.affordable(sum(offered[:3]), problem.budget - problem.cost(taken), len(free))
        found = _declared(sloped, free, sets, pinned)
        plan = max(plan, found, key=lambda each: sloped.worth(sloped.ends(each)))
    return plan
