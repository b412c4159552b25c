"""A proven upper limit on what any plan can reach.

Put a price on each attacker, each stratagem and the command points, and let every target *hire* whom it likes, with no
regard for the others. A real plan uses each thing at most once, so it can't beat the sum of the prices and of the
targets' best profits. That holds for any prices that are not negative; they are tuned only to make it tight.

Where the goal is a product, so is the bound: a price p multiplies a target's reward by exp(-p).
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from desktop_app.model.advice.turn.problem import Problem
from desktop_app.model.advice.turn.relay import subset_layers
from desktop_app.model.basics.distribution import Chances, Outcomes
from desktop_app.model.basics.progress import checkpoint

_ROUNDS = 70
_MARKUPS = (1.03, 1.06, 1.1, 1.15, 1.22, 1.3)
_TRIAL_FIGHTERS = 4
_MOST_NUMBERS = 100_000  # Subsets of the attackers that are followed one by one, times the target's states.
_TINY = 1e-300
_ROUNDING = 1 + 1e-12


class _Hire(NamedTuple):
    """One attacker's options against one target."""

    matrices: Chances  # [option, state before, state after].
    uses: Chances  # [option, price]: how much of each priced thing it takes.
    damage: float


def upper_bound(problem: Problem, reached: float) -> float:
    """`reached` is the value of some plan. It only sets the pace of the tuning."""
    stock = np.array([1.0] * (len(problem.options) + len(problem.costs)) + [problem.budget])
    markets = [_Market(problem, target, len(stock)) for target in range(len(problem.marks))]
    floor = np.log(max(reached, 1e-30)) if problem.multiplies else reached
    prices = np.zeros(len(stock))
    prices[problem.attackers] = 0.5 if problem.multiplies else 0.7 * reached / max(len(problem.attackers), 1)
    best, lowest, direction = prices, np.inf, np.zeros(len(stock))
    for done in range(_ROUNDS):
        checkpoint(done / _ROUNDS)
        profits, demands = zip(*(market.estimate(prices) for market in markets), strict=True)
        total = prices @ stock + sum(np.log(np.maximum(profits, _TINY)) if problem.multiplies else profits)
        if total < lowest:
            best, lowest = prices, total
        excess = np.sum(demands, axis=0) - stock
        excess[(prices <= 0) & (excess < 0)] = 0
        direction = 0.6 * direction + 0.4 * excess
        gap = max(total - floor, 0.01 * abs(floor))
        prices = np.maximum(prices + 0.94**done * gap * direction / max(excess @ excess, 1.0), 0)

    def proven(prices: Chances) -> float:
        profits = [market.profit(prices) for market in markets]
        paid = float(prices @ stock)
        return problem.total([np.exp(min(paid, 700)) if problem.multiplies else paid, *profits])

    # The proof lets a target do more with its hires than the estimates do, so higher prices may suit it.
    bound = proven(best)
    for markup in _MARKUPS:
        if (lower := proven(best * markup)) >= bound:
            break
        bound = lower
    return min(bound * _ROUNDING, problem.total(mark.reward.max() for mark in problem.marks))


class _Market:
    """One target, which may hire any attackers."""

    def __init__(self, problem: Problem, target: int, priced: int) -> None:
        mark = problem.marks[target]
        self._reward, self._multiplies = mark.reward, problem.multiplies
        hires = {}
        for attacker in problem.attackers:
            if options := problem.options[attacker][target]:
                uses = np.zeros((len(options), priced))
                for row, option in zip(uses, options, strict=True):
                    row[attacker], row[-1] = 1, problem.cost(option.spends)
                    if option.spends:
                        row[len(problem.options) + option.spends.bit_length() - 1] = 1
                damage = options[0].matrix[0] @ mark.table(mark.layout.wounds_lost)
                hires[attacker] = _Hire(np.array([each.matrix for each in options]), uses, damage)
        self._shooters = sorted((hires[at] for at in problem.shooters if at in hires), key=lambda each: -each.damage)
        self._fighters = [hires[at] for at in problem.fighters if at in hires]
        self._most_followed = max(int(np.log2(_MOST_NUMBERS / len(mark.reward))), 1)

    def estimate(self, prices: Chances) -> tuple[float, Chances]:
        """Quickly, with the shooters in a fixed order: about the best profit, and how much it uses of each thing."""
        steps: list[tuple[_Hire, Outcomes, Chances]] = []
        declared = self._melee(prices, _TRIAL_FIGHTERS, steps)
        values, melee_steps = declared.max(axis=0, keepdims=True), len(steps)
        for hire in reversed(self._shooters):
            values = self._offered(hire, prices, values, False, steps)
        profit, demand = float(values[0, 0]), np.zeros(len(prices))
        chances = np.eye(1, len(self._reward))
        for place in range(len(steps), -1, -1):
            if place == melee_steps:
                chances = chances * (np.arange(len(declared))[:, None] == declared.argmax(axis=0))
            if not place:
                break
            hire, choices, worth = steps[place - 1]
            rows = len(worth)
            taken = chances[-rows:] * (choices == np.arange(len(hire.uses))[:, None, None])
            if self._multiplies:
                demand += (taken * worth).sum(axis=(1, 2)) @ hire.uses / max(profit, _TINY)
                after = (taken @ hire.matrices * np.exp(-hire.uses @ prices)[:, None, None]).sum(axis=0)
            else:
                demand += taken.sum(axis=(1, 2)) @ hire.uses
                after = (taken @ hire.matrices).sum(axis=0)
            chances = after + (chances[:rows] if len(chances) > rows else chances * (choices < 0))
        return profit, demand

    def profit(self, prices: Chances) -> float:
        """At least the best profit. The shooters that are the best buys fire once each, in any order; the others may
        even fire again and again."""
        stop = self._melee(prices, self._most_followed, []).max(axis=0)
        ranked = [self._shooters[at] for at in _best_buys(self._shooters, prices)]
        followed, others = ranked[: self._most_followed], ranked[self._most_followed :]
        values = np.tile(stop, (1 << len(followed), 1))
        values[:1] = self._with_repeats(others, prices, values[:1])
        for layer in subset_layers(len(followed)):
            checkpoint()
            for bit, (hire, having) in enumerate(zip(followed, layer, strict=True)):
                hired = self._hired(hire, prices, values[having ^ 1 << bit]).max(axis=0)
                values[having] = np.maximum(values[having], hired)
            whole = np.unique(np.concatenate(layer))
            values[whole] = self._with_repeats(others, prices, values[whole])
        return float(values[-1, 0])

    def _melee(self, prices: Chances, most: int, steps: list[tuple[_Hire, Outcomes, Chances]]) -> Chances:
        """[declaration, state]. Only the `most` best buys must be declared; the others may wait and see."""
        values, declared = self._reward[None], _best_buys(self._fighters, prices)[:most]
        for at in reversed(range(len(self._fighters))):
            values = self._offered(self._fighters[at], prices, values, at in declared, steps)
        return values

    def _offered(
        self,
        hire: _Hire,
        prices: Chances,
        values: Chances,
        declared: bool,
        steps: list[tuple[_Hire, Outcomes, Chances]],
    ) -> Chances:
        """`values` one attacker earlier. Adds to `steps` its best option in each state, or -1 for none."""
        hired = self._hired(hire, prices, values)
        worth, choices = hired.max(axis=0), hired.argmax(axis=0)
        steps.append((hire, choices if declared else np.where(worth > values, choices, -1), worth))
        return np.concatenate([values, worth]) if declared else np.maximum(values, worth)

    def _hired(self, hire: _Hire, prices: Chances, values: Chances) -> Chances:
        """[option, row, state]: the worth of attacking, given the `values` after it."""
        after, price = values @ hire.matrices.swapaxes(1, 2), (hire.uses @ prices)[:, None, None]
        worth: Chances = after * np.exp(-price) if self._multiplies else after - price
        return worth

    def _with_repeats(self, hires: Sequence[_Hire], prices: Chances, values: Chances) -> Chances:
        """`values`, if these shooters may first fire any number of times."""
        if not hires:
            return values
        matrices, price = np.concatenate([h.matrices for h in hires]), np.concatenate([h.uses for h in hires]) @ prices
        if self._multiplies:
            matrices, price = matrices * np.exp(-price)[:, None, None], 0 * price
        for state in reversed(range(len(self._reward) - 1)):
            onward = matrices[:, state, state + 1 :]
            leaves = np.maximum(1 - matrices[:, state, state], onward.sum(axis=1))
            worth = (values[:, state + 1 :] @ onward[leaves > 0].T - price[leaves > 0]) / leaves[leaves > 0]
            values[:, state] = np.maximum(values[:, state], worth.max(axis=1, initial=0))
        return values


def _best_buys(hires: Sequence[_Hire], prices: Chances) -> list[int]:
    """Their positions, from the least price for a wound."""
    return sorted(range(len(hires)), key=lambda at: hires[at].uses[0] @ prices / max(hires[at].damage, 1e-12))
