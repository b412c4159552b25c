"""The plan of a pool whose hits, wounds or failed saves are already known."""

from functools import cache, partial
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.damage.core.batches import Resolver
from desktop_app.model.damage.core.expected import Expected
from desktop_app.model.damage.core.plans import Plan, Staged, Summed
from desktop_app.model.damage.core.polynomials import NO_CAP, Count, binomials, product, summed, trimmed
from desktop_app.model.damage.core.tally import Tallies, Worth, attack_count, tally, tally_together
from desktop_app.model.damage.core.transitions import Blow, Transition
from desktop_app.model.damage.core.volley import AUTOMATIC, NEVER, Attacks, DieChances, Test, Volley
from desktop_app.model.damage.reroll.rolling import falls
from desktop_app.model.rules.values import ONE

RollStage = Literal["hits", "wounds", "failed saves"]

_EVERY_WOUND = Worth(np.array((0.0, 1.0)), np.array((0.0, 1.0)), NO_CAP, apart=True)
_ANYTHING = 1e-6  # What a success that can do no damage is worth, so that more of them still rank higher.


class KnownRoll(NamedTuple):
    """A pool's result at one step.

    Hits are the dice that hit, without the extra hits that criticals score; wounds include those that needed no die.
    `critical` of them are critical. With failed saves it is the critical wounds whose mortal wounds are still to come.
    """

    step: RollStage
    number: int
    critical: int | None = None  # None: not known.


class Given(Staged):
    """A pool's plan, without the ways of rolling that disagree with `roll`. What is left sums to the roll's chance.

    With `or_worse` it keeps every result that leads to no more damage on average, and only that sum is of use.
    """

    def __init__(self, plan: Plan, roll: KnownRoll, or_worse: bool) -> None:
        super().__init__(plan.volley, plan.space, plan.exposed, plan.parted, itemised=True)
        self.roll, self.or_worse = roll, or_worse
        self._failures = 1  # Rows for each row, while failed saves are counted.
        if roll.step == "failed saves":
            most = self.volley.most_attacks * self.volley.hits_each
            self._agreeing = self._agrees((most + 1, most + 1))
            self._failures = len(trimmed(self._agreeing.astype(float)))

    def tallies(self, hit_spares: int, wound_spares: int) -> Tallies:
        if self.roll.step == "failed saves":
            return super().tallies(hit_spares, wound_spares)
        wounds = (self._after_hits if self.roll.step == "hits" else self._after_wounds)(hit_spares, wound_spares)
        return {spent: self._counted(joint) for spent, joint in (wounds or {(0, 0): np.zeros((1, 1))}).items()}

    def strike_rows(self, rows: Chances, counts: Chances) -> Chances:
        if self.roll.step != "failed saves":
            return super().strike_rows(rows, counts)
        plain, self.resolver = self.resolver, _Counting(self.resolver, self._failures)
        stack = super().strike_rows(rows, counts)[: len(self._agreeing)]  # Single re-rolls can leave zeros beyond.
        self.resolver = plain
        by_failures = stack.reshape(len(stack), len(rows), -1, self._failures, self.width)
        agreeing = self._agreeing[: self._failures, : len(stack)].astype(float)
        kept: Chances = np.einsum("crlfs,fc->crls", by_failures, agreeing)
        return kept.reshape(len(stack), len(rows), -1)

    def widened(self, rows: Chances) -> Chances:
        rows = super().widened(rows)
        by_failures = np.zeros((len(rows), self._failures, self.width))
        by_failures[:, 0] = rows
        return by_failures.reshape(-1, self.width)

    def _after_wounds(self, hit_spares: int, wound_spares: int) -> Tallies:
        """The chances of [ordinary wounds, critical wounds] that agree with the roll."""
        kept = {}
        for spent, joint in tally(self.volley, _EVERY_WOUND, hit_spares, wound_spares).items():
            agreeing = joint * self._agrees(joint.shape)
            kept[spent] = agreeing.sum(keepdims=True) if self.or_worse else trimmed(agreeing)
        return kept

    def _after_hits(self, hit_spares: int, wound_spares: int) -> Tallies:
        """As `_after_wounds`. Where each weapon rolls its Strength, it matters whose hits they were."""
        volley = self.volley
        agreeing = trimmed(self._agrees((volley.most_attacks + 1,) * 2).astype(float))
        hits_of = cache(partial(_hits, volley.hit, agreeing.shape))
        if self.or_worse:
            return {(0, 0): (hits_of(volley.attacks, hit_spares).sum(axis=0) * agreeing).sum(keepdims=True)}
        wounds_of = cache(partial(_wounds, volley))
        # By the single re-rolls spent on hits and on wounds, and the ordinary and the critical hits so far.
        found = {(0, 0, 0, 0): np.ones((1, 1))}
        for to_come, attacks in zip(reversed(range(len(volley.groups))), volley.groups, strict=True):
            terms = []
            for (on_hits, on_wounds, ordinary, critical), before in found.items():
                wanted = agreeing[ordinary:, critical:]
                hits = hits_of(attacks, hit_spares - on_hits)[:, : wanted.shape[0], : wanted.shape[1]]
                for used, plain, criticals in np.argwhere(hits if to_come else hits * wanted).tolist():
                    for (_, more), joint in wounds_of(plain, criticals, wound_spares - on_wounds).items():
                        key = (on_hits + used, on_wounds + more, ordinary + plain, critical + criticals)
                        factors = sorted((before, hits[used, plain, criticals] * joint), key=np.size, reverse=True)
                        terms.append((key, product(factors[0], factors[1], (NO_CAP, NO_CAP))))
            found = summed(terms)
        return summed((key[:2], joint) for key, joint in found.items())

    def _counted(self, joint: Chances) -> Chances:
        """Leaves out the wounds that every model saves, as the engine's counts do."""
        ordinary, critical = self.worth.ordinary, self.worth.critical
        if not self.worth.apart:
            totals = np.bincount(np.indices(joint.shape).sum(axis=0).ravel(), joint.ravel())
            return totals @ binomials(len(totals) - 1, ordinary[1], ordinary[0])
        by_ordinary = binomials(len(joint) - 1, ordinary[1], ordinary[0]).T @ joint
        return by_ordinary @ binomials(joint.shape[1] - 1, critical[1], critical[0])

    def _agrees(self, shape: tuple[int, ...]) -> NDArray[np.bool_]:
        """Which results [plain, critical] are kept. The plain ones are the ordinary successes, or the failed saves."""
        (step, number, known), (plain, critical) = self.roll, np.indices(shape)
        among = step != "failed saves"
        if known is None:
            kept = plain + among * critical <= number if self.or_worse else plain + among * critical == number
        elif self.or_worse:
            each, each_critical = (worth + _ANYTHING for worth in self._worths())
            kept = (plain - number + among * known) * each + (critical - known) * each_critical <= _ANYTHING / 1000
        else:
            kept = (plain == number - among * known) & (critical == known)
        return np.asarray(kept, dtype=bool)

    def _worths(self) -> tuple[float, float]:
        """The mean damage that a plain result leads to, and a critical one, against the first kind of model."""
        volley = self.volley
        if self.roll.step == "failed saves":
            unsaved = (volley.guards[0]._replace(save=NEVER, rerolled=0),)
            volley = volley._replace(guards=unsaved, critical="unsaved" if volley.critical == "unsaved" else "none")
        worth = Summed(volley, self.space).worth
        wound, critical = (Count(0, each).mean for each in (worth.ordinary, worth.critical))
        if self.roll.step != "hits":
            return wound, critical

        def of_hit(sure: Test) -> float:
            always = volley._replace(hit=sure)
            return sum(Expected(always, test, chance).worth(wound, critical) for chance, test in volley.wound)

        return of_hit(AUTOMATIC), of_hit(AUTOMATIC._replace(odds=DieChances(0.0, 0.0, 1.0)))


def _hits(test: Test, shape: tuple[int, int], attacks: tuple[Attacks, ...], spares: int) -> Chances:
    """The chances of [single re-rolls spent, ordinary hits, critical hits], as far as `shape` reaches."""
    hits = np.zeros((spares + 1, *shape))
    for chance, fall in zip(attack_count(attacks).polynomial(), falls(test, True, spares, (), shape), strict=False):
        checkpoint()
        hits += chance * fall[:, 0]
    return hits


def _wounds(volley: Volley, ordinary: int, critical: int, spares: int) -> Tallies:
    """The chances of [ordinary wounds, critical wounds] from so many hits that share a roll of Strength."""
    dice = [(ordinary + (0 if volley.shortcut else critical), ONE), (critical, volley.extra_hits)]
    attacks = tuple(Attacks(number, roll) for number, roll in dice if number and roll)
    sure = volley._replace(hit=AUTOMATIC, extra_hits=None, shortcut=None)
    unrolled = [(critical * (volley.shortcut == kind), 0) for kind in ("ordinary wound", "critical wound")]
    tallies = tally_together(sure, _EVERY_WOUND, attacks, 0, spares)
    return {spent: np.pad(joint, unrolled) for spent, joint in tallies.items()}


class _Counting(Resolver):
    """Its rows come in groups of `failures`, by the number of failed saves so far. More than that are dropped."""

    def __init__(self, plain: Resolver, failures: int) -> None:
        super().__init__(plain.volley, plain.track, plain.layers)
        self._plain, self._failures = plain, failures

    def transition(self, blow: Blow) -> Transition:
        land = self._plain.transition(blow._replace(lands=(1,) * len(blow.lands), out_of=1))
        lands = np.tile(np.array(blow.lands)[self.track.turn(blow.exposed).kind], self.layers.depth)
        failing, passing = lands / blow.out_of, (blow.out_of - lands) / blow.out_of

        def step(rows: Chances) -> Chances:
            shape = (-1, self._failures, rows.shape[-1])
            after: Chances = (rows * passing).reshape(shape)
            after[:, 1:] += land(rows * failing).reshape(shape)[:, :-1]
            return after.reshape(rows.shape)

        return step
