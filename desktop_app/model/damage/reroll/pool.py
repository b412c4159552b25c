"""One pool, backwards: from the values of the states after its damage to their values before its hit dice."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.damage.core.plans import Plan
from desktop_app.model.damage.core.polynomials import CERTAIN, NO_CAP, UNCAPPED, product, rolled
from desktop_app.model.damage.core.tally import Worth, attack_count, tally
from desktop_app.model.damage.core.volley import AUTOMATIC, Test, Volley
from desktop_app.model.damage.reroll.board import Board, Die, TooLarge, Use, Values
from desktop_app.model.damage.reroll.harm import Harming, Wanted
from desktop_app.model.damage.reroll.rolling import decisions, falls

_ONE_MORE = np.array((0.0, 1.0))
_UNSEEN = 1e-18  # Counts that are less likely than this, all together, can't show in a float beside 1.
_CHUNK = 1 << 20  # Rows are taken so many at a time that a table holds about this many numbers.


def dice_of(volley: Volley) -> list[Die]:
    """The dice on which the re-roll may well be spent."""
    worth_it: dict[Die, object] = {
        "miss": volley.hit.open_failure,
        "hit": volley.has_critical_hits,
        "failed wound": any(test.open_failure for _, test in volley.wound),
        "wound": volley.has_critical_wounds,
        "damage": volley.damage.dice,
    }
    return [die for die, holds in worth_it.items() if holds]


class PoolProcess:
    """Solves one pool. It takes values as arrays [row, channel, spent, layer, state], whose rows are independent."""

    def __init__(self, board: Board, plan: Plan, turn: int, pool: int) -> None:
        self.board, self.plan, self.volley = board, plan, plan.volley
        self.place = (turn, pool)
        self.harming = Harming(board, plan, Use(turn, pool, "damage"))
        volley = self.volley
        if volley.strength_rolls > 1:  # The tables would need the hits and the failures of each weapon apart.
            raise TooLarge
        if volley.own_spares.either or volley.unit_spares.either:  # They would need what the hit dice have left over.
            raise TooLarge
        self.attacks = attack_count(volley.attacks).polynomial()
        self.apart = volley.has_critical_wounds
        # The most of each count that the tables hold.
        all_wound = volley._replace(wound=((1.0, AUTOMATIC),), shortcut=None)
        self.hits = self._most(all_wound, _ONE_MORE, _ONE_MORE)
        self.ordinary = self._most(volley, _ONE_MORE, CERTAIN if self.apart else _ONE_MORE)
        self.critical = self._most(volley, CERTAIN, _ONE_MORE) if self.apart else 0
        self.critical_hits = 0
        if volley.has_critical_hits:
            marked = all_wound._replace(extra_hits=None, shortcut="critical wound")
            self.critical_hits = self._most(marked, CERTAIN, _ONE_MORE)
        # Kept for the fight's first pool, whose one state is known: the values after each step, by its result.
        self.after_step: dict[str, Values] = {}
        self._chances: dict[tuple[object, ...], Chances] = {}

    def solve(self, after: Values, wanted: Wanted, between: Callable[[Values], Values] | None = None) -> Values:
        """The values of the `wanted` states before the pool. `between` parts its saves from its late wounds."""
        at_once = max(1, _CHUNK // 2 // ((self.critical + 1) * after[0].size))
        if len(after) > at_once:  # Each row becomes one for every number of late wounds, and so on in `between`.
            starts = range(0, len(after), at_once)
            return np.concatenate([self.solve(after[start : start + at_once], wanted, between) for start in starts])
        own = 1 + self.volley.own_spares.damage  # Its own re-roll of Damage doubles the layers.
        stack = self.harming.late(np.concatenate([after] * own, axis=-2), self.critical)
        if between:
            halves = np.stack(np.split(stack, own, axis=-2))
            stack = np.concatenate(list(between(halves.reshape(-1, *after.shape[1:])).reshape(halves.shape)), axis=-2)
        each_row = (self.ordinary + 1) * (self.critical + 1) * stack[0, 0].size
        self.board.spend(0, 0 if len(after) == 1 else each_row * len(after) // 16)  # Gives up before the first chunk.
        at_once = max(1, _CHUNK // each_row)
        parts = []
        for start in range(0, len(after), at_once):
            wounds = self.harming.saves(stack[:, start : start + at_once], self.ordinary, self.critical, wanted)
            parts.append(self._before_hits(wounds[..., : after.shape[-2], :]))
        return np.concatenate(parts)

    def _before_hits(self, wounds: Values) -> Values:
        volley = self.volley
        first, *others = [chance * self._before_wounds(test, wounds) for chance, test in volley.wound]
        hits = self._by_hit_dice(sum(others, first))
        if self.place == (0, 0):
            self.after_step = {"hits": hits, "wounds": wounds}
        apart, shape = volley.has_critical_hits, (hits.shape[0], hits.shape[1])
        noted, best = decisions(self.board, volley.hit, apart, hits, self._uses("miss", "hit"))
        before = np.zeros(hits.shape[2:])
        for spent, spares, leads_to in self._spares(0):
            key = ("hit", spares, *noted)
            if key not in self._chances:
                self.board.spend(8 * len(self.attacks) * len(leads_to) * len(best) * shape[0] * shape[1])
                each = zip(self.attacks.tolist(), falls(volley.hit, apart, spares, noted, shape), strict=False)
                self._chances[key] = sum((chance * fall for chance, fall in each if chance), np.zeros(1))
            for chances, later in zip(self._chances[key], leads_to, strict=True):
                for weights, values in zip(chances, best, strict=True):
                    before[..., spent, :, :] += np.tensordot(weights, values[..., later, :, :], 2)
        return before

    def _before_wounds(self, test: Test, wounds: Values) -> Values:
        """The values by [wound dice, wounds that need no die]."""
        shortcut = self.volley.shortcut
        unrolled = self.critical_hits if shortcut else 0
        noted, best = decisions(self.board, test, self.apart, wounds, self._uses("failed wound", "wound"))
        shape = (self.ordinary + 1, self.critical + 1 if test.odds.critical else 1)
        size = (self.hits + 1) * len(best) * shape[0] * shape[1]
        self.board.spend(0, (self.hits + 1) * (unrolled + 1) * wounds[0, 0].size)
        before = np.zeros((self.hits + 1, unrolled + 1, *wounds.shape[2:]))
        for spent, spares, leads_to in self._spares(1):
            key = (test, spares, *noted)
            # Products of matrices are far quicker than other work.
            self.board.spend(size * len(leads_to) * (unrolled + 1) * before[0, 0].size // 32, size * len(leads_to))
            if key not in self._chances:
                self.board.spend(8 * size * len(leads_to))
                rolls = islice(falls(test, self.apart, spares, noted, shape), self.hits + 1)
                self._chances[key] = np.stack(list(rolls), axis=2)
            for chances, later in zip(self._chances[key], leads_to, strict=True):
                for weights, values in zip(chances, best, strict=True):
                    for free in range(unrolled + 1):
                        self.board.spend(0)
                        shifted = values[:, free:] if shortcut == "critical wound" else values[free:]
                        reached = shifted[:, : shape[1], :, :, later]
                        fitting = weights[:, : reached.shape[0], : reached.shape[1]]
                        before[:, free, :, :, spent] += np.tensordot(fitting, reached, 2)
        return before

    def _by_hit_dice(self, rolls: Values) -> Values:
        """From [wound dice, wounds that need no die] to [ordinary hits, critical hits]."""
        volley, most = self.volley, min(len(self.attacks) - 1, self.hits)
        if not volley.has_critical_hits:
            return rolls
        each = rolled(volley.extra_hits).polynomial() if volley.extra_hits else CERTAIN
        each = each if volley.shortcut else np.concatenate(([0.0], each))
        size = (most + 1) * (self.critical_hits + 1) * rolls[0, 0].size
        self.board.spend(size * (1 + self.hits // 32), size)
        hits = np.empty((most + 1, self.critical_hits + 1, *rolls.shape[2:]))
        gap = np.arange(self.hits + 1) - np.arange(most + 1)[:, None]
        added = CERTAIN
        for criticals in range(self.critical_hits + 1):
            spread = np.where((gap >= 0) & (gap < len(added)), added.take(gap, mode="clip"), 0.0)
            hits[:, criticals] = np.tensordot(spread, rolls[:, criticals if volley.shortcut else 0], 1)
            added = product(added, each, UNCAPPED)
        return hits

    def _spares(self, step: int) -> Iterator[tuple[int, int, list[int]]]:
        """For each place on the `spent` axis: the standing single re-rolls, and where using each number leads."""
        space, own = self.plan.space, self.volley.own_spares[step]
        stride = (space.hit_reroll, space.wound_reroll)[step]
        for spent in range(space.shape[0]):
            spares = self.plan.spares(spent)[step]
            yield spent, spares, [spent + stride * (used > own) for used in range(spares + 1)]

    def _uses(self, failure: Die, success: Die) -> tuple[Use, Use]:
        return Use(*self.place, failure), Use(*self.place, success)

    def _most(self, volley: Volley, ordinary: Chances, critical: Chances) -> int:
        """The highest count worth a place, if wounds are worth so much, with room for what re-rolls can add."""
        chances = tally(volley, Worth(ordinary, critical, NO_CAP))[0, 0]
        likely = int(np.count_nonzero(np.cumsum(chances[::-1]) > _UNSEEN))
        on_hits, on_wounds = self.plan.spares(0)
        return min(len(chances) - 1, likely + (1 + on_hits) * volley.hits_each + on_wounds)
