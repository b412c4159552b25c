"""A plan that keeps only the ways of rolling that agree with a known result, each with its own chance."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from desktop_app.model.advice.reroll.rolling import falls
from desktop_app.model.basics.distribution import Chances
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.damage.core.batches import Resolver
from desktop_app.model.damage.core.plans import Plan, Staged, Summed
from desktop_app.model.damage.core.polynomials import NO_CAP, binomials, blend, trimmed
from desktop_app.model.damage.core.tally import Worth, attack_count, tally
from desktop_app.model.damage.core.transitions import Blow, Transition
from desktop_app.model.damage.core.volley import AUTOMATIC, NEVER, Attacks, Volley
from desktop_app.model.rules.values import ONE

RollStage = Literal["hits", "wounds", "failed saves"]
# Chances by [ordinary wounds, critical wounds], after so many single re-rolls on hits and on wounds.
Wounds = Iterator[tuple[int, int, Chances]]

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
    """With `or_worse` it keeps every result that is no better: that is, that leads to no more damage on average.

    Then only the total of its chances is of use.
    """

    def __init__(self, plan: Plan, roll: KnownRoll, or_worse: bool) -> None:
        super().__init__(plan.volley, plan.space, plan.exposed, plan.parted, itemised=True)
        self.roll, self.or_worse = roll, or_worse
        self._kept: dict[int, list[tuple[int, Chances]]] = {}
        self._failures = 1  # Rows for each row, while failed saves are counted.
        if roll.step == "failed saves":
            most = self.volley.most_attacks * (1 + (self.volley.extra_hits.highest if self.volley.extra_hits else 0))
            self._agreeing = self._agrees((most + 1, most + 1))
            self._failures = len(trimmed(self._agreeing.astype(float)))

    def branches(self, spent: int) -> list[tuple[int, Chances]]:
        if self.roll.step == "failed saves":
            return super().branches(spent)
        if spent not in self._kept:
            own, space = self.volley.own_spares, self.space
            merged: dict[int, Chances] = {}
            wounds = self._after_hits if self.roll.step == "hits" else self._after_wounds
            for on_hits, on_wounds, joint in wounds(*self.spares(spent)):
                after = spent + space.hit_reroll * (on_hits > own.hit) + space.wound_reroll * (on_wounds > own.wound)
                merged[after] = blend(0, (1, merged[after]), (1, joint)) if after in merged else joint
            merged = merged or {spent: np.zeros((1, 1))}
            self._kept[spent] = [(after, self._counted(joint)) for after, joint in merged.items()]
        return self._kept[spent]

    def strike_rows(self, rows: Chances, counts: Chances) -> Chances:
        if self.roll.step != "failed saves":
            return super().strike_rows(rows, counts)
        plain, self.resolver = self.resolver, _Counting(self.resolver, self._failures)
        stack = super().strike_rows(rows, counts)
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

    def _after_wounds(self, hit_spares: int, wound_spares: int) -> Wounds:
        for (on_hits, on_wounds), joint in tally(self.volley, _EVERY_WOUND, hit_spares, wound_spares).items():
            kept = joint * self._agrees(joint.shape)
            yield on_hits, on_wounds, kept.sum(keepdims=True) if self.or_worse else trimmed(kept)

    def _after_hits(self, hit_spares: int, wound_spares: int) -> Wounds:
        volley = self.volley
        attacks = attack_count(volley.attacks).polynomial()
        agreeing = trimmed(self._agrees((len(attacks), len(attacks))).astype(float))
        hits = np.zeros((hit_spares + 1, *agreeing.shape))
        for chance, fall in zip(attacks, falls(volley.hit, True, hit_spares, (), agreeing.shape), strict=False):
            checkpoint()
            hits += chance * agreeing * fall[:, 0]
        if self.or_worse:
            yield 0, 0, hits.sum(axis=0).sum(keepdims=True)
            return
        for on_hits, ordinary, critical in np.argwhere(hits).tolist():
            for (_, on_wounds), joint in tally(
                _of_hits(volley, ordinary, critical), _EVERY_WOUND, 0, wound_spares
            ).items():
                unrolled = [critical * (volley.shortcut == kind) for kind in ("ordinary wound", "critical wound")]
                yield on_hits, on_wounds, hits[on_hits, ordinary, critical] * np.pad(joint, [(n, 0) for n in unrolled])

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
            unsaved = (volley.guards[0]._replace(save=NEVER, rerolls_ones=False),)
            volley = volley._replace(guards=unsaved, critical="unsaved" if volley.critical == "unsaved" else "none")
        worth = Summed(volley, self.space).worth
        wound, critical = (float(each @ np.arange(len(each))) for each in (worth.ordinary, worth.critical))
        if self.roll.step != "hits":
            return wound, critical
        hit = sum(
            chance * (test.odds.ordinary * wound + test.odds.critical * critical) for chance, test in volley.wound
        )
        itself = {None: hit, "ordinary wound": wound, "critical wound": critical}[volley.shortcut]
        return hit, itself + hit * (volley.extra_hits.mean if volley.extra_hits else 0)


def _of_hits(volley: Volley, ordinary: int, critical: int) -> Volley:
    """A volley with an attack that can't miss for each wound die that such hits roll."""
    groups = [(ordinary + (0 if volley.shortcut else critical), ONE), (critical, volley.extra_hits)]
    attacks = tuple(Attacks(number, roll) for number, roll in groups if number and roll)
    return volley._replace(attacks=attacks, hit=AUTOMATIC, extra_hits=None, shortcut=None)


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
