"""Totals of the dice left after keeps and drops, without listing the rolls.

Dice of one kind with one end kept have a closed form, in `one_end`. Everything else deals the faces out in order,
remembering only how many dice of each kind are left, and how many to skip and to keep.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import prod
from typing import TypeVar

from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.dice.exact import supports
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.exact.one_end import keep_one_end
from desktop_app.model.dice.exact.polynomials import Polynomial, Ring, product_cost
from desktop_app.model.dice.exact.steps import PlannedStep, known
from desktop_app.model.dice.exact.sums import cheapest
from desktop_app.model.dice.limits import MAX_BITS, Meter
from desktop_app.model.dice.notation.syntax import Modifiers
from desktop_app.model.dice.numbers import big, comb

Counts = tuple[int, ...]  # Dice of each kind.
_Key = TypeVar("_Key")
State = tuple[Counts, int, int]  # Dice left; how many of them to skip; how many to keep after that.


def kept_total(kinds: Sequence[PlannedStep], counts: Counts, modifiers: Modifiers, meter: Meter) -> PlannedStep:
    """Plan the total of the dice that are kept, out of `counts[i]` dice like `kinds[i]`."""
    dice = sum(counts)
    kept = modifiers.kept(dice)
    if not kept:
        return known(Odds.certain(0))
    scores, *others = (supports.mapped(modifiers.score, kind.values, meter) for kind in kinds)
    scores = supports.united((scores, *others), meter) if others else scores
    values = supports.repeated(scores, (len(kept),), meter)
    if not others and (kept.start == 0 or kept.stop == dice):
        return keep_one_end(kinds[0], dice, modifiers, scores, values, meter)
    bits = sum(kind.bits * count for kind, count in zip(kinds, counts, strict=True))
    deal = Deal(modifiers, from_top=dice - kept.stop <= kept.start)
    start = deal.start(counts)
    ring, cost = deal.choose_ring(Ring.options(scores, len(kept), bits, len(values)), kinds, [start], meter)
    loose = bool(others) or kinds[0].loose
    return PlannedStep(values, bits, cost, partial(deal.run, ring, [(start, 1)]), tuple(kinds), loose)


@dataclass(frozen=True, slots=True)
class Deal:
    modifiers: Modifiers
    from_top: bool

    def start(self, counts: Counts) -> State:
        kept = self.modifiers.kept(sum(counts))
        return counts, sum(counts) - kept.stop if self.from_top else kept.start, len(kept)

    def order(self, faces: Sequence[Sequence[int]]) -> list[tuple[int, int, bool]]:
        """Each face, its kind of die, and whether it is the last of that kind."""
        last = 0 if self.from_top else -1
        entries = ((face, kind, face == each[last]) for kind, each in enumerate(faces) for face in each)
        return sorted(entries, reverse=self.from_top)

    def choose_ring(
        self, rings: list[Ring], kinds: Sequence[PlannedStep], openings: Sequence[State], meter: Meter
    ) -> tuple[Ring, float]:
        """Choose how to hold the polynomials, after a dry run without weights has counted the work."""
        meter.spend(len(openings) * 3e-7 + sum(len(kind.values) for kind in kinds) * 1e-6)
        states = {state for state in openings if state[2]}
        order = self.order([kind.values for kind in kinds])
        moves = ends = crowd = 0
        starts, longest = len(states), max((keep for _, _, keep in states), default=0)
        settled: dict[int, int] = {}  # Kinds whose faces lead to no new state, with the moves that each takes.
        for _, kind, last in order:
            ends += len(states)
            if last or kind not in settled:
                following, count = set(), 0
                for state in states:
                    reached = [after for _, after in next_states(state, kind, last)]
                    meter.spend(2.5e-6 + len(reached) * (1.1e-6 + 6e-8 * len(kinds)))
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

    def run(self, ring: Ring, starts: Iterable[tuple[State, int]], *kinds: Odds) -> Odds:
        result = ring.constant(0)
        undealt = [kind.total for kind in kinds]
        states: dict[State, Polynomial] = {}
        for state, ways in starts:
            missing = (ring.dice - state[2]) * ring.place(0)
            if state[2]:
                states[state] = ring.constant(ways) << missing
            else:
                result += ring.constant(ways * prod(map(pow, undealt, state[0]))) << missing
        weights = [dict(kind.items()) for kind in kinds]
        for face, kind, _ in self.order([kind.outcomes for kind in kinds]):
            weight, place = big(weights[kind][face]), ring.place(self.modifiers.score(face))
            before = undealt[kind]
            undealt[kind] = rest = before - weight
            following: dict[State, Polynomial] = {}
            endings: dict[int, Polynomial] = {}  # By how many dice are kept with this face.
            for state, polynomial in states.items():
                checkpoint()
                counts, skip, keep = state
                left = counts[kind]
                finishing = before**left
                for showing, after in next_states(state, kind, last=not rest):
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


def next_states(state: State, kind: int, last: bool) -> Iterator[tuple[int, State]]:
    """How many dice of `kind` may show the next face and still leave some to keep, and the state after that."""
    counts, skip, keep = state
    left = counts[kind]
    for showing in range(left if last else 0, min(left, skip + keep - 1) + 1):
        after = (*counts[:kind], left - showing, *counts[kind + 1 :])
        yield showing, (after, skip - showing, keep) if showing <= skip else (after, 0, keep + skip - showing)
