"""Which values a step can take, found without their weights. It is cheap, so refusals come before the real work."""

import operator
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

from desktop_app.model.dice.exact.polynomials import Grid, are_ints
from desktop_app.model.dice.limits import MAX_VALUES, Meter, TooBig
from desktop_app.model.dice.numbers import big

Values = Sequence[int]  # Rising, and all different.
_WIDEST_MASK = 4_000_000
_FEW_PAIRS = 500
_GLANCE = 0.15
_RUN = re.compile("1+")


def value_cost(values: Values) -> float:
    """Estimated seconds to do arithmetic on one of these values and file the result."""
    if isinstance(values, range):
        return 1e-7 * (1 + (max(-values[0], values[-1]).bit_length() + 1) / 150)
    ends = (values[0], values[len(values) // 2], values[-1])
    bits = max(value.numerator.bit_length() + value.denominator.bit_length() for value in ends)
    return (1e-7 if are_ints(values) else 1e-6) * (1 + bits / 150)


def ordered(values: Collection[int]) -> Values:
    check_count(len(values))
    rising = sorted(values)
    if are_ints(rising) and rising[-1] - rising[0] == len(rising) - 1:
        return range(rising[0], rising[-1] + 1)
    return rising


def mapped(function: Callable[[int], int], values: Values, meter: Meter) -> Values:
    meter.spend(len(values) * 3 * value_cost(values))
    return ordered(set(map(function, values)))


def united(supports: Iterable[Values], meter: Meter) -> Values:
    found: set[int] = set()
    for values in supports:
        meter.spend(len(values) * value_cost(values))
        found.update(values)
        check_count(len(found))
    return ordered(found)


def paired(function: Callable[[int, int], int], left: Values, right: Values, each: float, meter: Meter) -> Values:
    """The values that `function` gives over every pair. Each pair costs the meter `each` seconds."""
    found: set[int] = set()
    if len(left) * len(right) * each > meter.left:
        meter = Meter(min(meter.left, _GLANCE))  # It will be refused; this only looks for the better reason.
    for first in reversed(left):  # Large values tend to give most results, so an overflow shows early.
        meter.spend((len(right) + 10) * each)
        found.update([function(first, second) for second in right])
        check_count(len(found))
    meter.spend(len(found) * each * 3)
    return ordered(found)


def added(left: Values, right: Values, meter: Meter) -> Values:
    if isinstance(left, range) and isinstance(right, range) and left.step == right.step == 1:
        check_count(len(left) + len(right) - 1)
        return range(left[0] + right[0], left[-1] + right[-1] + 1)
    if len(left) > len(right):
        left, right = right, left
    each = max(value_cost(left), value_cost(right))
    if len(left) > 4 and len(left) * len(right) > _FEW_PAIRS:
        meter.spend((len(left) + len(right)) * each * 6)
        if (grid := sum_grid(left, right)) and grid.span <= _WIDEST_MASK:
            mask = _spread(big(1), _runs(right, replace(grid, low=right[0])), meter)
            return _unmask(_spread(mask, _runs(left, replace(grid, low=left[0])), meter), grid, 1)
    return paired(operator.add, left, right, each, meter)


def sum_grid(left: Values, right: Values) -> Grid | None:
    """A grid through every sum of one value from each."""
    if isinstance(left, range) and isinstance(right, range) and left.step == right.step:
        return Grid(left[0] + right[0], left.step, len(left) + len(right) - 2)
    return Grid.through([value + right[0] for value in left] + [left[-1] + value for value in right])


def repeated(values: Values, counts: Values, meter: Meter) -> Values:
    """The totals of n of `values`, for each n in `counts`."""
    most = counts[-1]
    if len(counts) == 1 and isinstance(values, range):
        check_count((len(values) - 1) * most + 1)
        return range(values[0] * most, values[-1] * most + 1, values.step)
    if len(values) == 1:
        return mapped(lambda count: count * values[0], counts, meter)
    meter.spend(len(values) * value_cost(values) * 6)
    wanted = set(counts)
    grid = Grid.through(values if len(counts) == 1 else with_zero(values))
    if not grid or grid.span * most > _WIDEST_MASK:
        totals: list[Values] = [(0,)]
        for _ in range(most):
            totals.append(added(totals[-1], values, meter))
        return united((totals[count] for count in counts), meter)
    runs, mask, union = _runs(values, grid), big(1), big(0)
    for count in range(most + 1):
        if count:
            mask = _spread(mask, runs, meter)
            if len(counts) == 1 and mask.bit_count() == mask.bit_length():  # No gap is left, so none can open.
                check_count(grid.span * most + 1)
                return grid.sums(most)
        if count in wanted:
            union |= mask << ((most - count) * grid.index(0))
    return _unmask(union, grid, most)


def with_zero(values: Values) -> Values:
    """Where the number of dice varies, each missing die is taken as one that shows 0."""
    return sorted({0, *values})


def check_count(count: int) -> None:
    if count > MAX_VALUES:
        raise TooBig(f"it has more than {MAX_VALUES:,} different values.")


def _runs(values: Values, grid: Grid) -> list[list[int]]:
    """The first index and length of each stretch of neighbouring points."""
    runs: list[list[int]] = []
    following = None
    for value in values:
        if value == following:
            runs[-1][1] += 1
        else:
            runs.append([grid.index(value), 1])
        following = value + grid.step
    return runs


def _spread(mask: int, runs: list[list[int]], meter: Meter) -> int:
    """A mask has a bit for each possible total. This adds one more value to them."""
    result = big(0)
    each = 2.5e-7 + (mask.bit_length() + sum(runs[-1])) * 1.2e-11
    for first in range(0, len(runs), 64):
        batch = runs[first : first + 64]
        meter.spend(2e-6 + each * sum(length.bit_length() for _, length in batch))
        for start, length in batch:
            smeared, width = mask, 1
            while width < length:
                smeared |= smeared << min(width, length - width)
                width *= 2
            result |= smeared << start
        check_count(result.bit_count())
    return result


def _unmask(mask: int, grid: Grid, dice: int) -> Values:
    check_count(mask.bit_count())
    low, step = grid.low * dice, grid.step
    runs = [run.span() for run in _RUN.finditer(f"{mask:b}"[::-1])]
    if len(runs) == 1 and type(low) is int and type(step) is int:
        return range(low + runs[0][0] * step, low + runs[0][1] * step, step)
    return [low + index * step for start, stop in runs for index in range(start, stop)]
