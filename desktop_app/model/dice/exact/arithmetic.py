"""Operators and functions on separate rolls."""

import operator
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import cast

from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.dice.exact import supports
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.exact.polynomials import Ring, product_cost, term_cost
from desktop_app.model.dice.exact.steps import PlannedStep, transformed
from desktop_app.model.dice.exact.supports import Values, value_cost
from desktop_app.model.dice.limits import MAX_BITS, Meter
from desktop_app.model.dice.notation.syntax import RELATIONS
from desktop_app.model.dice.numbers import ratio

Binary = Callable[[int, int], int]
FUNCTIONS: dict[str, Callable[[int], int]] = {
    "-": operator.neg,
    "abs": abs,
    "not": lambda value: int(not value),
    "floor": lambda value: int(value // 1),
    "ceil": lambda value: -int(-value // 1),
    "round": lambda value: int((2 * value + 1) // 2),
}
OPERATORS: dict[str, Binary] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": cast(Binary, ratio),
    "//": lambda left, right: int(left // right),
    "%": operator.mod,
    "min": min,
    "max": max,
    **{symbol: partial(lambda test, left, right: int(test(left, right)), test) for symbol, test in RELATIONS.items()},
}


def combined(symbol: str, left: PlannedStep, right: PlannedStep, meter: Meter) -> PlannedStep:
    if symbol == "-":
        symbol, right = "+", transformed(right, operator.neg, meter)
    bits = left.bits + right.bits
    each = max(value_cost(left.values), value_cost(right.values), 1e-6 if symbol == "/" else 0)
    each_weight = term_cost(bits) + product_cost(left.bits, right.bits) + each
    sizes = len(left.values), len(right.values)
    compute: Callable[[Odds, Odds], Odds]
    if symbol in RELATIONS:
        meter.spend(sum(sizes) * each)
        values = _truths(symbol, left.values, right.values)
        cost, compute = min(sizes) * each_weight * 4 + max(sizes) * term_cost(bits), partial(_compare, symbol)
    elif symbol in ("min", "max"):
        values = _extremes(symbol, left.values, right.values, meter)
        cost, compute = len(values) * each_weight * 6, partial(_extreme, symbol, values)
    else:
        function = OPERATORS[symbol]
        cost, compute = sizes[0] * sizes[1] * each_weight, partial(_pairwise, function)
        if symbol != "+":
            values = supports.paired(function, left.values, right.values, each, meter)
        else:
            values = supports.added(left.values, right.values, meter)
            if min(sizes) > 1 and (grid := supports.sum_grid(left.values, right.values)):
                ring = Ring(grid, 1, int(bits) + 2, 0)
                packed = product_cost(sizes[0] / sum(sizes) * ring.size, ring.size) + 3 * ring.unpack_cost()
                if packed < cost and ring.size <= MAX_BITS:
                    cost, compute = packed, partial(_add_packed, ring, left.values[0], right.values[0])
    return PlannedStep(values, bits, cost, compute, (left, right), left.loose or right.loose)


def _add_packed(ring: Ring, left_low: int, right_low: int, left: Odds, right: Odds) -> Odds:
    assert ring.grid
    first = replace(ring, grid=replace(ring.grid, low=left_low)).polynomial(left.items())
    second = replace(ring, grid=replace(ring.grid, low=right_low)).polynomial(right.items())
    return ring.odds(first * second)


def _pairwise(function: Binary, left: Odds, right: Odds) -> Odds:
    if right.total == 1:  # A plain number.
        (number,) = right.outcomes
        if function is operator.add:
            return Odds([value + number for value in left.outcomes], left.weights, left.total)
        return left.map(lambda value: function(value, number))
    weights: dict[int, int] = defaultdict(int)
    seconds = list(right.items())
    for first, first_weight in left.items():
        checkpoint()
        for second, second_weight in seconds:
            weights[function(first, second)] += first_weight * second_weight
    return Odds.of(weights)


def _truths(symbol: str, left: Values, right: Values) -> Values:
    possible = (left[0] < right[-1], not set(left).isdisjoint(right), left[-1] > right[0])
    return sorted({int(RELATIONS[symbol](sign, 0)) for sign in (-1, 0, 1) if possible[sign + 1]})


def _compare(symbol: str, left: Odds, right: Odds) -> Odds:
    ways = [0, 0]
    for sign, each in enumerate(left.versus(right), -1):
        ways[RELATIONS[symbol](sign, 0)] += each
    return Odds.of(dict(enumerate(ways)))


def _extremes(symbol: str, left: Values, right: Values, meter: Meter) -> Values:
    if symbol == "max":
        parts = left[bisect_left(left, right[0]) :], right[bisect_left(right, left[0]) :]
    else:
        parts = left[: bisect_right(left, right[-1])], right[: bisect_right(right, left[-1])]
    return supports.united(filter(None, parts), meter)


def _extreme(symbol: str, values: Values, left: Odds, right: Odds) -> Odds:
    """The higher roll is at most N when both are; the lower is at least N when both are."""

    def within(odds: Odds, value: int) -> int:
        if symbol == "max":
            return odds.below[bisect_right(odds.outcomes, value)]
        return odds.total - odds.below[bisect_left(odds.outcomes, value)]

    weights, before = {}, 0
    for value in values if symbol == "max" else reversed(values):
        checkpoint()
        both = within(left, value) * within(right, value)
        weights[value], before = both - before, both
    return Odds.of(weights)
