"""The total of the highest, or the lowest, of some dice of one kind.

It is a sum over the face of the last die kept, and over the number of dice that are strictly better. A long stretch of
equally likely neighbouring faces, such as the whole of a d1000, is summed in one go.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate

from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.exact.polynomials import Ring, product_cost, term_cost
from desktop_app.model.dice.exact.steps import PlannedStep
from desktop_app.model.dice.exact.sums import cheapest
from desktop_app.model.dice.exact.supports import Values
from desktop_app.model.dice.limits import Meter
from desktop_app.model.dice.notation.syntax import Modifiers
from desktop_app.model.dice.numbers import big, comb, pack

_WORTH_STRETCHES = 0.05  # Estimated seconds.
_QUICK_DIE = 0.01  # A die that takes no longer is worked out while planning, to find its stretches.


def keep_one_end(
    die: PlannedStep, dice: int, modifiers: Modifiers, scores: Values, totals: Values, meter: Meter
) -> PlannedStep:
    """`scores` are what one kept die can add, and `totals` what they all can."""
    kept, bits = modifiers.kept(dice), dice * die.bits
    keep, highest = len(kept), kept.stop == dice
    if keep == 1:
        cost = len(die.values) * (2 * product_cost(bits, bits / 2) + 3 * term_cost(bits))
        return PlannedStep(totals, bits, cost, partial(_best_die, dice, highest, modifiers.score), (die,), die.loose)
    rings = Ring.options(scores, keep, bits, len(totals))
    weighing = 2 * keep * product_cost(bits, bits / 2)

    def each_face(ring: Ring) -> float:
        return weighing + ring.pass_cost(2) + (0.4 * ring.series_cost(len(scores)) if keep > 2 else 0)

    ring, cost = cheapest(rings, lambda ring: len(die.values) * each_face(ring))
    stretches: dict[int, int] = {}
    packed, solving = rings[-1], die.whole_cost
    if cost > _WORTH_STRETCHES and packed.grid and not modifiers.counts and solving < _QUICK_DIE:
        meter.spend(solving + len(die.values) * 5e-7)
        seconds, start = packed.unpack_cost(), 0
        for length in _stretch_lengths(_best_first(die.solve(), highest), packed.grid.step):
            apart = length * each_face(packed)
            together = length * (weighing + 2e-6) + _stretch_cost(packed, length, len(scores), first=not start)
            if length > 1 and together < apart:
                stretches[start] = length
            seconds, start = seconds + (together if start in stretches else apart), start + length
        ring, cost, stretches = (packed, seconds, stretches) if seconds < cost else (ring, cost, {})
    compute = partial(_total, ring, dice, highest, modifiers.score, stretches)
    return PlannedStep(totals, bits, cost, compute, (die,), die.loose)


def _best_die(dice: int, highest: bool, score: Callable[[int], int], die: Odds) -> Odds:
    """The best die is no better than a face when none of them is."""
    weights: dict[int, int] = defaultdict(int)
    no_better = big(die.total)
    ways = no_better**dice
    for face, weight in _best_first(die, highest):
        checkpoint()
        no_better -= weight
        worse = no_better**dice
        weights[score(face)] += ways - worse
        ways = worse
    return Odds.of(weights)


def _best_first(die: Odds, highest: bool) -> list[tuple[int, int]]:
    return list(die.items())[:: -1 if highest else 1]


def _stretch_lengths(faces: Sequence[tuple[int, int]], step: int) -> Iterator[int]:
    start = 0
    for index in range(1, len(faces)):
        if faces[index][1] != faces[start][1] or abs(faces[index][0] - faces[index - 1][0]) != step:
            yield index - start
            start = index
    yield len(faces) - start


def _stretch_cost(ring: Ring, length: int, faces: int, first: bool) -> float:
    keep = ring.dice
    # No die is better than the first stretch, so all the kept dice lie in it.
    terms = length * keep * (keep + 1) / 2 * (1 if first else (keep + 2) / 3)
    joining = ring.pass_cost(2) + (0 if first else 2 * ring.series_cost(faces))
    return terms * (2.5 * term_cost(ring.bits) + 1.5 * product_cost(ring.bits, keep)) + joining


def _total(
    ring: Ring, dice: int, highest: bool, score: Callable[[int], int], stretches: Mapping[int, int], die: Odds
) -> Odds:
    """`stretches` has the length of each by its place among the faces, best first."""
    keep, drop = ring.dice, dice - ring.dice
    # For 1, 2, ... kept dice showing the face: ways to choose the better dice, and the dropped among the rest.
    choices = [(comb(dice, keep - showing), comb(drop + showing - 1, drop)) for showing in range(1, keep + 1)]
    result, better_faces = ring.constant(0), ring.constant(0)
    faces, start, worse = _best_first(die, highest), 0, die.total
    base = None  # The lowest place so far. `better_faces` is relative to it, which keeps the numbers short.
    while start < len(faces):
        length, weight = stretches.get(start, 1), faces[start][1]
        place = ring.place(score(faces[start + length - 1 if highest else start][0]))
        if base is None or place < base:
            better_faces = better_faces << (0 if base is None else base - place)
            base = place
        ways = [_ways(choices, drop, weight, worse - weight * each) for each in range(length, 0, -1)]
        if length == 1:
            coefficients, block = list(map(ring.constant, ways[0])), ring.constant(weight)
        else:
            slots = (
                _stretch(ways, weight, inside) if start or inside == keep else [0] for inside in range(1, keep + 1)
            )
            coefficients = [pack(each if highest else each[::-1], ring.bits) for each in slots]
            block = pack([weight] * length, ring.bits)
        if place > base:
            coefficients = [each << (showing * (place - base)) for showing, each in enumerate(coefficients, 1)]
        result += ring.series(coefficients[::-1], better_faces) << (keep * base)
        better_faces += block << (place - base)
        start, worse = start + length, worse - weight * length
    return ring.odds(result)


def _ways(choices: Sequence[tuple[int, int]], drop: int, weight: int, worse: int) -> list[int]:
    """For 1, 2, ... kept dice showing a face, the ways of all the dice but the faces of the better ones."""
    checkpoint()
    # `ways` counts the rolls of the other dice in which none is better and at most `drop` are worse.
    no_better = worse + weight
    ways, overflow = no_better**drop, worse ** (drop + 1)
    found = []
    for better, dropped in choices:
        ways = ways * no_better - dropped * overflow
        overflow *= weight
        found.append(ways * better)
    return found


def _stretch(ways: Sequence[Sequence[int]], weight: int, inside: int) -> list[int]:
    """The ways of each total, worst first, of the last `inside` kept dice, if just those lie in a stretch.

    `ways` has `_ways` for each of its L faces, worst first. The faces better than face t are (x^(t+1) - x^L) / (1 - x).
    A power of the numerator has few terms, and to divide by 1 - x is to take running sums.
    """
    length, beyond = len(ways), len(ways[0]) - inside
    slots = [0] * (inside * (length - 1) + 1)
    for better in reversed(range(inside)):
        slots = list(accumulate(slots))
        scale = comb(better + beyond, beyond) * weight**better
        by_face = [each[inside - better - 1] * scale for each in ways]
        for ends in range(better + 1):
            checkpoint()
            factor = (-1) ** ends * comb(better, ends)
            places = range(better + ends * (length - 1), len(slots), inside - ends)
            for place, each in zip(places, by_face, strict=False):
                slots[place] += factor * each
    return slots
