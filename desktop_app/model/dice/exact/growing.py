"""Keeps and drops in a pool to which explosions add separate dice.

A pool's make-up is how many of its dice exploded and how many stood. Given that, they are two kinds of dice to deal.
Where one kind is always above the other, most make-ups need not be told apart.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from math import log2

from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.dice.exact import supports
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.exact.polynomials import Grid, Ring, even_ways, product_cost, term_cost
from desktop_app.model.dice.exact.pools import Counts, Deal, State, kept_total
from desktop_app.model.dice.exact.steps import PlannedStep, known
from desktop_app.model.dice.limits import MAX_BITS, Meter
from desktop_app.model.dice.notation.modifiers import keep_or_drop
from desktop_app.model.dice.notation.syntax import Modifiers
from desktop_app.model.dice.numbers import big, comb, pack, unpack

_Starts = Callable[[], Iterable[tuple[State, int]]]
_FEW_MAKEUPS = 60  # So few are quickest dealt one by one.
_FEW_DROPS = 4  # With more, and one exploding face, dealing is quicker too.


def pool_makeups(dice: int, depth: int, stood: Iterable[int] | None = None) -> Iterator[tuple[Counts, int]]:
    """How many dice exploded and how many stood, with the number of ways to share them among the starting dice."""
    for count in range(dice, -1, -1) if stood is None else stood:
        checkpoint()
        chosen = comb(dice, count)
        for extra, ways in enumerate(even_ways(count, depth + 1)):
            yield ((dice - count) * (depth + 1) + extra, count), chosen * ways


class _Pool:
    def __init__(self, exploding: Odds, standing: Odds, dice: int, depth: int) -> None:
        self.exploding, self.standing, self.dice, self.depth = exploding, standing, dice, depth
        self.rolls = dice * (depth + 1)
        self.sides = exploding.total + standing.total
        self.bits = self.rolls * log2(self.sides)

    @cached_property
    def _unused(self) -> list[int]:
        return [self.sides**count for count in range(self.rolls - self.dice + 1)]

    def exploded(self, stood: int) -> range:
        """How many dice can have exploded. Of each starting die one stands, unless the depth cuts it short."""
        return range((self.dice - stood) * (self.depth + 1), self.rolls - stood + 1)

    def makeups(self, stood: Iterable[int]) -> Iterator[tuple[Counts, int]]:
        """Those with so many standing dice, each with its ways: of all the rolls, but for the faces of its dice."""
        for counts, ways in pool_makeups(self.dice, self.depth, stood):
            yield counts, ways * self._unused[self.rolls - sum(counts)]

    def ways_by_count(self, kind: int) -> list[int]:
        """For each number of dice of one kind, the ways of all the rolls but for the faces of those dice."""
        again, stop, depth = self.exploding.total, self.standing.total, self.depth
        stopped = [self.sides ** (depth - extra) for extra in range(depth + 1)]  # The rolls left unused.
        if kind == 0:
            one = [*(stop * ways for ways in stopped), 1]
        else:
            one = [again ** (depth + 1), sum(again**extra * ways for extra, ways in enumerate(stopped))]
        width = int(self.bits) + 2
        return unpack(pack(one, width) ** self.dice, width)


def growing(exploding: Odds, standing: Odds, dice: int, depth: int, modifiers: Modifiers, meter: Meter) -> PlannedStep:
    pool, kinds = _Pool(exploding, standing, dice, depth), (exploding, standing)
    meter.spend((dice * depth + 1) * 2e-6 * (len(modifiers.selections) + 1))
    windows = {size: modifiers.kept(size) for size in range(dice, pool.rolls + 1)}
    keeps = sorted({len(window) for window in windows.values()})
    scores = supports.mapped(modifiers.score, sorted({*exploding.outcomes, *standing.outcomes}), meter)
    values = supports.repeated(scores, keeps, meter)
    rings = Ring.options(supports.with_zero(scores), keeps[-1], pool.bits, len(values))

    def dealt(deal: Deal, states: list[State], starts: _Starts, cost: float) -> PlannedStep:
        """`starts` gives the `states` with their ways, in `cost` seconds."""
        ring, dealing = deal.choose_ring(rings, list(map(known, kinds)), states, meter)
        return PlannedStep(values, pool.bits, cost + dealing, lambda: deal.run(ring, starts(), *kinds), loose=True)

    makeups = (dice + 1) * (dice * depth / 2 + 1)
    above, below = exploding.outcomes[0] > standing.outcomes[-1], exploding.outcomes[-1] < standing.outcomes[0]
    if makeups > _FEW_MAKEUPS and (above or below) and keeps[0]:
        for from_top in (True, False):
            deal = Deal(modifiers, from_top)
            if len({deal.start((size,))[1:] for size in windows}) == 1:
                return dealt(deal, *_merged(pool, deal, 0 if from_top == above else 1, meter))
        drop = windows[dice].start
        drops_lowest = all(window == range(drop, size) for size, window in windows.items())
        if drops_lowest and above and scores[0] >= 0 and (drop <= _FEW_DROPS or len(exploding.outcomes) > 1):
            ring = Ring(Grid(0, 1, max(values[-1], 1)), 1, int(pool.bits) + 2, len(values))
            if ring.size <= MAX_BITS:
                return _dropping_lowest(pool, drop, modifiers, ring, values, meter)
    meter.spend(makeups * 2.5e-6)
    # Dealing the exploding faces first soon forgets how many of them there were.
    skipped = windows[pool.rolls].start
    on_top = exploding.outcomes[-1] >= standing.outcomes[-1] or skipped > dice
    deal = Deal(modifiers, from_top=on_top and (len(exploding.outcomes) == 1 or skipped > 0))
    states = [deal.start((exploded, stood)) for stood in range(dice + 1) for exploded in pool.exploded(stood)]

    def every() -> Iterable[tuple[State, int]]:
        return ((deal.start(counts), ways) for counts, ways in pool.makeups(range(dice + 1)))

    return dealt(deal, states, every, makeups * product_cost(pool.bits, pool.bits) / 2)


def _merged(pool: _Pool, deal: Deal, first: int, meter: Meter) -> tuple[list[State], _Starts, float]:
    """The same places are kept in every pool, so with enough dice of the kind dealt `first` the rest don't matter."""
    _, skip, keep = deal.start((pool.dice,))
    enough, all_stood = skip + keep, range(pool.dice + 1)
    stood = [count for count in all_stood if (count if first else pool.exploded(count).start) < enough]
    looked_at = sum(len(pool.exploded(count)) for count in stood)
    meter.spend(looked_at * 5e-7)
    scarce = [(exploded, count) for count in stood for exploded in pool.exploded(count) if first or exploded < enough]
    plenty = [(0, count) if first else (count, 0) for count in range(enough, (pool.dice if first else pool.rolls) + 1)]

    def starts() -> Iterator[tuple[State, int]]:
        yield from (((counts, skip, keep), ways) for counts, ways in pool.makeups(stood) if counts[first] < enough)
        by_count = pool.ways_by_count(first)
        yield from (((counts, skip, keep), by_count[counts[first]]) for counts in plenty)

    size = (enough + len(plenty)) * pool.bits
    cost = looked_at * product_cost(pool.bits, pool.bits) + 2 * product_cost(size / 2, size / 2)
    return [(counts, skip, keep) for counts in scarce + plenty], starts, cost if size <= MAX_BITS else float("inf")


def _dropping_lowest(
    pool: _Pool, drop: int, modifiers: Modifiers, ring: Ring, values: supports.Values, meter: Meter
) -> PlannedStep:
    """Exploding dice are the higher, so all of them are kept unless fewer than `drop` dice stand."""
    meter.spend((pool.dice + drop * drop * pool.depth / 2) * 5e-5)
    standing, exploding = known(pool.standing), known(pool.exploding)
    lows = [kept_total([standing], (count,), modifiers, meter) for count in range(drop + 1, pool.dice + 1)]
    highs: list[PlannedStep] = []
    for count in range(drop):
        rest = replace(modifiers, selections=(keep_or_drop("dl", modifiers.selections[0].span, drop - count),))
        highs += [kept_total([exploding], (exploded,), rest, meter) for exploded in pool.exploded(count)]
    each_low = product_cost(ring.size / 2, ring.size / (pool.depth + 1) / 2) + ring.pass_cost(3)
    cost = len(lows) * each_low + (3 + log2(pool.dice)) * product_cost(ring.size / 2, ring.size / 2)
    cost += sum(len(step.values) for step in highs) * (term_cost(ring.bits) + product_cost(ring.bits, ring.bits / 4))
    cost += len(highs) * ring.pass_cost(3) + ring.unpack_cost()
    compute = partial(_add_dropping_lowest, pool, drop, modifiers, ring)
    return PlannedStep(values, pool.bits, cost, compute, (*lows, *highs), loose=True)


def _add_dropping_lowest(pool: _Pool, drop: int, modifiers: Modifiers, ring: Ring, *parts: Odds) -> Odds:
    """`parts` are the kept standing dice for each count above `drop`, then the kept exploding dice of the others."""

    def spread(kept: Odds, ways: int) -> int:
        """`kept`, scaled to that many ways: where no die is left, its odds are a bare 1."""
        return ring.polynomial(kept.items()) * (ways // kept.total)

    again = ring.polynomial(pool.exploding.map(modifiers.score).items())
    leads = ring.series([big(pool.sides) ** unused for unused in range(pool.depth, -1, -1)], again)
    cut_short, cuts = ring.power(again, pool.depth + 1), ring.constant(1)
    lows, highs = (Odds.certain(0), *parts[: pool.dice - drop]), parts[pool.dice - drop :]
    coefficients = [ring.constant(0)] * (pool.dice + 1)
    for stood in range(pool.dice, drop - 1, -1):
        checkpoint()
        coefficients[stood] = cuts * spread(lows[stood - drop], comb(pool.dice, stood) * pool.standing.total**stood)
        cuts *= cut_short
    result = ring.series(coefficients, leads)
    for ((exploded, stood), ways), kept in zip(pool.makeups(range(drop)), highs, strict=True):
        result += spread(kept, ways * pool.standing.total**stood * pool.exploding.total**exploded)
    return ring.odds(result)
