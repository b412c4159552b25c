"""A calculation that is planned but not yet done: its possible values and its cost are known first."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field

from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.exact.polynomials import product_cost, term_cost
from desktop_app.model.dice.exact.supports import Values, mapped, united, value_cost
from desktop_app.model.dice.limits import MAX_BITS, MAX_WORK, TOO_MUCH_MEMORY, Meter, TooBig
from desktop_app.model.dice.numbers import lcm, sharing_interpreter

_NOTICEABLE = 0.02


@dataclass(slots=True, eq=False)
class PlannedStep:
    values: Values
    bits: float  # At least log2 of the total weight.
    cost: float  # Estimated seconds, without the inputs'.
    compute: Callable[..., Odds]  # Takes the odds of `inputs`.
    inputs: tuple["PlannedStep", ...] = ()
    loose: bool = False  # Whether `values` may list some that can't come up.
    whole_cost: float = field(init=False)  # With the inputs'.

    def __post_init__(self) -> None:
        if len(self.values) * self.bits > MAX_BITS:
            raise TooBig(TOO_MUCH_MEMORY)
        if self.cost > MAX_WORK:
            raise TooBig
        self.whole_cost = self.cost
        for each in self.inputs:
            self.whole_cost += each.whole_cost

    def solve(self) -> Odds:
        cost, spent = self.whole_cost, 0.0
        if not self.inputs and cost < _NOTICEABLE:
            return self.compute()
        if cost > MAX_WORK:
            raise TooBig
        steps = [self]  # Each before its inputs; a long sum is too deep for recursion.
        waiting = list(self.inputs)
        while waiting:
            steps.append(step := waiting.pop())
            waiting += step.inputs
        results: list[Odds] = []
        with sharing_interpreter() if cost > _NOTICEABLE else nullcontext():
            for step in reversed(steps):
                checkpoint(spent / cost if spent > _NOTICEABLE else None)
                first = len(results) - len(step.inputs)
                results[first:] = [step.compute(*results[first:])]
                spent += step.cost
        return results[0]


def known(odds: Odds) -> PlannedStep:
    return PlannedStep(odds.outcomes, (odds.total - 1).bit_length(), 0.0, lambda: odds)


def transformed(step: PlannedStep, function: Callable[[int], int], meter: Meter) -> PlannedStep:
    values = mapped(function, step.values, meter)
    cost = len(step.values) * (2 * term_cost(step.bits) + 3 * value_cost(step.values))
    return PlannedStep(values, step.bits, cost, lambda odds: odds.map(function), (step,), step.loose)


def mixture(chooser: PlannedStep, branches: list[PlannedStep], bits: float, meter: Meter) -> PlannedStep:
    """Roll `chooser`, then the branch for its outcome. `bits` bounds a common multiple of the branches' totals."""
    if len(branches) == 1:
        return branches[0]
    if sum(len(branch.values) * branch.bits for branch in branches) > 2 * MAX_BITS:
        raise TooBig(TOO_MUCH_MEMORY)
    bits += chooser.bits
    cost = sum(len(branch.values) * (term_cost(bits) + product_cost(branch.bits, bits)) for branch in branches)
    values = united((branch.values for branch in branches), meter)
    return PlannedStep(values, bits, cost, _mix, (chooser, *branches), any(branch.loose for branch in branches))


def _mix(chooser: Odds, *branches: Odds) -> Odds:
    common = lcm(*{branch.total for branch in branches})
    weights: dict[int, int] = defaultdict(int)
    for share, branch in zip(chooser.weights, branches, strict=True):
        checkpoint()
        scale = share * (common // branch.total)
        for outcome, weight in branch.items():
            weights[outcome] += weight * scale
    return Odds.of(weights)
