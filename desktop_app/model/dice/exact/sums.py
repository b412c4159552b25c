"""Totals of dice that are all kept."""

import math
from collections.abc import Callable
from functools import partial

from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.dice.exact import supports
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.exact.polynomials import Ring, even_ways, product_cost, term_cost
from desktop_app.model.dice.exact.steps import PlannedStep, known
from desktop_app.model.dice.limits import Meter
from desktop_app.model.dice.numbers import big


def cheapest(rings: list[Ring], cost: Callable[[Ring], float]) -> tuple[Ring, float]:
    return min(((ring, cost(ring) + ring.unpack_cost()) for ring in rings), key=lambda pair: pair[1])


def fair_total(faces: range, dice: int, meter: Meter) -> PlannedStep:
    values = supports.repeated(faces, (dice,), meter)
    bits = dice * math.log2(len(faces))
    cost = len(values) * 2 * term_cost(bits)
    return PlannedStep(values, bits, cost, lambda: Odds(values, even_ways(dice, len(faces)), big(len(faces)) ** dice))


def total(die: PlannedStep, count: PlannedStep, meter: Meter) -> PlannedStep:
    """Roll `count`, then add up that many of `die`."""
    most = count.values[-1]
    if most == 0:
        return known(Odds.certain(0))
    if most == 1 and len(count.values) == 1:
        return die
    values = supports.repeated(die.values, count.values, meter)
    fixed = len(count.values) == 1
    bits = most * die.bits + (0 if fixed else count.bits)
    rings = Ring.options(die.values if fixed else supports.with_zero(die.values), most, bits, len(values))
    ring, cost = cheapest(rings, partial(Ring.power_cost if fixed else Ring.series_cost, faces=len(die.values)))
    return PlannedStep(values, bits, cost, partial(_total, ring), (die,) if fixed else (die, count), die.loose)


def _total(ring: Ring, die: Odds, count: Odds | None = None) -> Odds:
    if count is None:
        return ring.odds(ring.power(ring.polynomial(die.items()), ring.dice))
    coefficients = [ring.constant(0) for _ in range(ring.dice + 1)]
    for dice, weight in count.items():
        missing = ring.dice - dice
        coefficients[dice] = ring.constant(weight * die.total**missing) << (missing * ring.place(0))
    return ring.odds(ring.series(coefficients, ring.polynomial(die.items())))


def chain(exploding: Odds, standing: Odds, depth: int, meter: Meter) -> PlannedStep:
    """The total of one die and its extra rolls, given the values of the faces that explode and of those that don't."""
    leads = supports.repeated(exploding.outcomes, range(depth + 1), meter)
    cut_short = supports.repeated(exploding.outcomes, (depth + 1,), meter)
    values = supports.united((supports.added(leads, standing.outcomes, meter), cut_short), meter)
    bits = (depth + 1) * math.log2(exploding.total + standing.total)
    faces = sorted({0, *exploding.outcomes, *standing.outcomes})

    def cost(ring: Ring) -> float:
        if ring.grid:
            return depth * product_cost(ring.size / (depth + 1), ring.size / 2)
        return depth * ring.pass_cost() * (len(exploding.outcomes) + 1)

    ring, seconds = cheapest(Ring.options(faces, depth + 1, bits, len(values)), cost)
    return PlannedStep(values, bits, seconds, partial(_chain, ring, exploding, standing))


def _chain(ring: Ring, exploding: Odds, standing: Odds) -> Odds:
    again, stop = ring.polynomial(exploding.items()), ring.polynomial(standing.items())
    result = ring.constant(1)
    for unused in range(ring.dice):
        checkpoint()
        result = result * again
        result += (stop * (exploding.total + standing.total) ** unused) << (unused * ring.place(0))
    return ring.odds(result)
