"""Totals of the dice left after keeps and drops, without listing the rolls.

Dice of one kind with one end kept have a closed form for each face that the last kept die can show. Everything else
deals the faces out in order, remembering only how many dice of each kind are left, and how many to skip and to keep.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import log2, prod
from typing import TypeVar

from desktop_app.model.dice import supports
from desktop_app.model.dice.exact import big, comb
from desktop_app.model.dice.limits import MAX_BITS, Budget
from desktop_app.model.dice.odds import Odds
from desktop_app.model.dice.polynomials import Polynomial, Ring, even_ways, product_cost
from desktop_app.model.dice.steps import Step, known
from desktop_app.model.dice.sums import cheapest
from desktop_app.model.dice.syntax import Modifiers
from desktop_app.model.progress import checkpoint

Counts = tuple[int, ...]  # Dice of each kind.
_Key = TypeVar("_Key")
_State = tuple[Counts, int, int]  # Dice left; how many of them to skip; how many to keep after that.


def alike(die: Step, dice: int, modifiers: Modifiers, budget: Budget) -> Step:
    """Keep some of `dice` of the same die."""
    kept = modifiers.kept(dice)
    if not kept:
        return known(Odds.certain(0))
    scores = supports.mapped(modifiers.score, die.values, budget)
    values = supports.repeated(scores, (len(kept),), budget)
    bits = dice * die.bits
    rings = Ring.options(scores, len(kept), bits, len(values))
    if kept.start > 0 and kept.stop < dice:
        deal = _Deal(modifiers, from_top=dice - kept.stop <= kept.start)
        ring, cost = deal.choose_ring(rings, [die], [(dice,)], budget)
        return Step(values, bits, cost, lambda odds: deal.run(ring, [((dice,), 1)], odds), (die,), die.loose)

    def each_face(ring: Ring) -> float:
        passes = ring.pass_cost(2 if ring.grid or len(kept) > 1 else 0) + 2 * len(kept) * product_cost(bits, bits / 2)
        return passes + (0.4 * ring.series_cost(len(scores)) if len(kept) > 2 else 0)

    ring, cost = cheapest(rings, lambda ring: len(die.values) * each_face(ring))
    return Step(
        values, bits, cost, partial(_one_end, ring, dice, kept.stop == dice, modifiers.score), (die,), die.loose
    )


def _one_end(ring: Ring, dice: int, highest: bool, score: Callable[[int], int], die: Odds) -> Odds:
    """Sum over the face of the last die kept, and over the number of dice that are strictly better."""
    keep, drop = ring.dice, dice - ring.dice
    # For 1, 2, ... kept dice showing the face: ways to choose the better dice, and the dropped among the rest.
    choices = [(comb(dice, keep - showing), comb(drop + showing - 1, drop)) for showing in range(1, keep + 1)]
    result, better_faces = ring.constant(0), ring.constant(0)
    worse = die.total
    base = None  # The lowest place so far. `better_faces` is relative to it, which keeps the numbers short.
    for face, weight in reversed(list(die.items())) if highest else die.items():
        checkpoint()
        worse -= weight
        place = ring.place(score(face))
        if base is None or place < base:
            better_faces = better_faces << (0 if base is None else base - place)
            base = place
        # `ways` counts the rolls of the other dice in which none is better and at most `drop` are worse.
        no_better = worse + weight
        ways, overflow = no_better**drop, worse ** (drop + 1)
        weights = []
        for better, dropped in choices:
            ways = ways * no_better - dropped * overflow
            overflow *= weight
            weights.append(ways * better)
        coefficients = list(map(ring.constant, weights))
        if place > base:
            coefficients = [each << (showing * (place - base)) for showing, each in enumerate(coefficients, 1)]
        result += ring.series(coefficients[::-1], better_faces) << (keep * base)
        if keep > 1:
            better_faces += ring.constant(weight) << (place - base)
    return ring.odds(result)


def unlike(kinds: Sequence[Step], counts: Counts, modifiers: Modifiers, budget: Budget) -> Step:
    """Keep some of a group, which has `counts[i]` members like `kinds[i]`."""
    dice = sum(counts)
    kept = modifiers.kept(dice)
    if not kept:
        return known(Odds.certain(0))
    scores = supports.united((supports.mapped(modifiers.score, kind.values, budget) for kind in kinds), budget)
    values = supports.repeated(scores, (len(kept),), budget)
    bits = sum(kind.bits * count for kind, count in zip(kinds, counts, strict=True))
    deal = _Deal(modifiers, from_top=dice - kept.stop <= kept.start)
    ring, cost = deal.choose_ring(Ring.options(scores, len(kept), bits, len(values)), kinds, [counts], budget)
    return Step(values, bits, cost, partial(deal.run, ring, [(counts, 1)]), tuple(kinds), loose=True)


def growing(exploding: Odds, standing: Odds, dice: int, depth: int, modifiers: Modifiers, budget: Budget) -> Step:
    """Keep some of a pool to which explosions add separate dice."""
    budget.spend((dice + 1) * (dice * depth / 2 + 1) * 5e-7 + (dice * depth + 1) * 2e-6 * len(modifiers.selections))
    windows = [modifiers.kept(size) for size in range(dice, dice * (depth + 1) + 1)]
    keeps = sorted({len(window) for window in windows})
    scores = supports.mapped(modifiers.score, sorted({*exploding.outcomes, *standing.outcomes}), budget)
    values = supports.repeated(scores, keeps, budget)
    bits = dice * (depth + 1) * log2(exploding.total + standing.total)
    # Dealing the exploding faces first soon forgets how many of them there were.
    if len(exploding.outcomes) == 1 or windows[-1].start > 0:
        from_top = exploding.outcomes[-1] >= standing.outcomes[-1] or windows[-1].start > dice
    else:
        from_top = False
    deal = _Deal(modifiers, from_top)
    kinds = [known(exploding), known(standing)]
    makeups = [
        (cut * (depth + 1) + extra, dice - cut) for cut in range(dice + 1) for extra in range((dice - cut) * depth + 1)
    ]
    rings = Ring.options(supports.with_zero(scores), keeps[-1], bits, len(values))
    ring, cost = deal.choose_ring(rings, kinds, makeups, budget)

    def compute() -> Odds:
        sides, rolls = exploding.total + standing.total, dice * (depth + 1)
        unused = [sides**count for count in range(rolls - dice + 1)]
        starts = ((counts, ways * unused[rolls - sum(counts)]) for counts, ways in pool_makeups(dice, depth))
        return deal.run(ring, starts, exploding, standing)

    return Step(values, bits, cost + len(makeups) * product_cost(bits, bits) / 2, compute, loose=True)


def pool_makeups(dice: int, depth: int) -> Iterator[tuple[Counts, int]]:
    """How many dice exploded and how many didn't, with the number of ways to share them among the starting dice."""
    for cut in range(dice + 1):  # Starting dice whose every roll exploded.
        checkpoint()
        for extra, ways in enumerate(even_ways(dice - cut, depth + 1)):
            yield (cut * (depth + 1) + extra, dice - cut), comb(dice, cut) * ways


@dataclass(frozen=True, slots=True)
class _Deal:
    modifiers: Modifiers
    from_top: bool

    def start(self, counts: Counts) -> _State:
        kept = self.modifiers.kept(sum(counts))
        return counts, sum(counts) - kept.stop if self.from_top else kept.start, len(kept)

    def order(self, faces: Sequence[Sequence[int]]) -> list[tuple[int, int, bool]]:
        """Each face, its kind of die, and whether it is the last of that kind."""
        last = 0 if self.from_top else -1
        entries = ((face, kind, face == each[last]) for kind, each in enumerate(faces) for face in each)
        return sorted(entries, reverse=self.from_top)

    def choose_ring(
        self, rings: list[Ring], kinds: Sequence[Step], makeups: Sequence[Counts], budget: Budget
    ) -> tuple[Ring, float]:
        """Deal without weights, to count the work."""
        budget.spend(len(makeups) * 2e-6 + sum(len(kind.values) for kind in kinds) * 1e-6)
        states = {state for state in map(self.start, makeups) if state[2]}
        order = self.order([kind.values for kind in kinds])
        moves = ends = crowd = 0
        starts, longest = len(states), max((keep for _, _, keep in states), default=0)
        settled: dict[int, int] = {}  # Kinds whose faces lead to no new state, with the moves that each takes.
        for _, kind, last in order:
            ends += len(states)
            if last or kind not in settled:
                following, count = set(), 0
                for state in states:
                    reached = [after for _, after in _moves(state, kind, last)]
                    budget.spend(2.5e-6 + len(reached) * (1.1e-6 + 6e-8 * len(kinds)))
                    following.update(reached)
                    count += len(reached)
                settled = {**settled, kind: count} if following == states else {}
                states, moves = following, moves + count
                crowd = max(crowd, len(states))
            else:
                moves += settled[kind]

        def cost(ring: Ring) -> float:
            share = 0.35 if ring.dice > 1 else 0  # With one die to keep, a state's polynomial is a single weight.
            if crowd * share * ring.size > 3 * MAX_BITS:
                return float("inf")
            scalars = 2e-6 + product_cost(ring.bits / 2, ring.bits / 2) * len(kinds)
            # Start states are single weights too, and endings are gathered before they are shifted.
            passes = moves + ends - starts + min(ends, len(order) * longest)
            whole = len(order) * ring.pass_cost() if ring.grid else 0
            return (moves + ends) * scalars + passes * ring.pass_cost(share) + whole

        return cheapest(rings, cost)

    def run(self, ring: Ring, starts: Iterable[tuple[Counts, int]], *kinds: Odds) -> Odds:
        result = ring.constant(0)
        undealt = [kind.total for kind in kinds]
        states: dict[_State, Polynomial] = {}
        for counts, ways in starts:
            state = self.start(counts)
            missing = (ring.dice - state[2]) * ring.place(0)
            if state[2]:
                states[state] = ring.constant(ways) << missing
            else:
                result += ring.constant(ways * prod(map(pow, undealt, counts))) << missing
        weights = [dict(kind.items()) for kind in kinds]
        for face, kind, _ in self.order([kind.outcomes for kind in kinds]):
            weight, place = big(weights[kind][face]), ring.place(self.modifiers.score(face))
            before = undealt[kind]
            undealt[kind] = rest = before - weight
            following: dict[_State, Polynomial] = {}
            endings: dict[int, Polynomial] = {}  # By how many dice are kept with this face.
            for state, polynomial in states.items():
                checkpoint()
                counts, skip, keep = state
                left = counts[kind]
                finishing = before**left
                for showing, after in _moves(state, kind, last=not rest):
                    ways = comb(left, showing) * weight**showing
                    finishing -= ways * rest ** (left - showing)
                    _gather(following, after, (polynomial * ways) << ((keep - after[2]) * place))
                if left >= skip + keep:
                    others = prod(undealt[other] ** count for other, count in enumerate(counts) if other != kind)
                    _gather(endings, keep, polynomial * (finishing * others))
            for keep, polynomial in endings.items():
                result += polynomial << (keep * place)
            states = following
        return ring.odds(result)


def _gather(sums: dict[_Key, Polynomial], key: _Key, polynomial: Polynomial) -> None:
    if key in sums:
        sums[key] += polynomial
    else:
        sums[key] = polynomial


def _moves(state: _State, kind: int, last: bool) -> Iterator[tuple[int, _State]]:
    """How many dice of `kind` may show the next face and still leave some to keep, and the state after that."""
    counts, skip, keep = state
    left = counts[kind]
    for showing in range(left if last else 0, min(left, skip + keep - 1) + 1):
        after = (*counts[:kind], left - showing, *counts[kind + 1 :])
        yield showing, (after, skip - showing, keep) if showing <= skip else (after, 0, keep + skip - showing)
