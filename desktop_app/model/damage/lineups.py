"""Carries states through many line-ups of one unit's pools at once.

A line-up is a sequence of pools. Those that start alike share that work, and each pool takes all the rows that reach
it at one depth in a single batch. Where late wounds wait, the line-ups nest, and it is their ends that are shared.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from desktop_app.model.basics.distribution import Chances, Outcomes
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.damage.core.nesting import Run, meanwhile, nested, rows_within
from desktop_app.model.damage.core.plans import Plan, adds_up
from desktop_app.model.damage.core.volley import NO_SPARES
from desktop_app.model.damage.defender import Sight
from desktop_app.model.damage.fight import Assault
from desktop_app.model.damage.pools import Pool
from desktop_app.model.damage.states import States

NO_POOL = -1  # Fills up a line-up that is shorter than the others.

_MOST_MATRIX_STATES = 256
_CHUNK = 1 << 15  # The engine stacks each row once for every wound, so it gets about this many numbers at a time.
_KEPT_NUMBERS = 1 << 20  # In the matrices of line-ups.
_KEPT_STRUCK = 3 << 20  # In what pools strike from every state.


class Lineups:
    """Line-ups are rows of positions in `pools`, which are made of the weapons of the assault's unit."""

    def __init__(self, assault: Assault, pools: Sequence[Pool]) -> None:
        self.assault, self.pools = assault, pools
        self.shape = assault.space.shape
        self.size = self.shape[0] * self.shape[1]
        self._matrices: dict[tuple[Sight, tuple[int, ...]], Chances] = {}
        self._plans: dict[Sight, tuple[Plan, ...]] = {}
        self._struck: dict[tuple[Sight, int], Chances] = {}

    def after(self, lineups: Outcomes, states: States, starts: Outcomes) -> tuple[States, Outcomes]:
        """Line-up i meets the row `starts[i]` of `states`.

        Returns the distinct rows that come of it, and for each line-up the position of its own.
        """
        distinct, places = _distinct(np.column_stack((starts, lineups)))
        total = np.zeros((len(distinct), *self.shape))
        for sight, part in self.assault.openings(self.assault.enter(states), states.after == ()):
            follow = self._by_ends if self._waits(sight) else self._by_beginnings
            total += follow(sight, distinct[:, 1:], part, distinct[:, 0])
        return self.assault.leave(total), places

    @property
    def waits(self) -> bool:
        """Whether some pool's late wounds wait for the pools after it, which leaves less work to share."""
        return self._waits(self.assault.opening_sights(True)[0][0])

    @property
    def order_matters(self) -> bool:
        """It doesn't if every wound costs the same whenever it comes."""
        track = self.assault.fight.track
        return len(self.pools) > 1 and any(
            len(set(volleys)) > 1 or volleys[0].unit_spares != NO_SPARES or not adds_up(volleys[0], track)
            for volleys in map(self.assault.volleys, self.pools)
        )

    def _waits(self, sight: Sight) -> bool:
        return self.assault.fight.game.mortals_wait and any(plan.parted for plan in self._nest(sight))

    def _nest(self, sight: Sight) -> tuple[Plan, ...]:
        """Each pool's plan for any place in a line-up; the engine would not part the last one."""
        if sight not in self._plans:
            self._plans[sight] = self.assault.plans([*self.pools, *self.pools[:1]], sight)[: len(self.pools)]
        return self._plans[sight]

    def _by_beginnings(self, sight: Sight, lineups: Outcomes, states: Chances, places: Outcomes) -> Chances:
        choices = len(self.pools) + 1
        for column in lineups.T:
            steps, places = np.unique(places * choices + column + 1, return_inverse=True)
            parents, pools = np.divmod(steps, choices)
            states = states[parents]
            for pool in np.unique(pools[pools > 0]).tolist():
                checkpoint()
                taking = pools == pool
                states[taking] = self._through(sight, pool - 1, states[taking])
        return states[places]

    def _through(self, sight: Sight, pool: int, states: Chances) -> Chances:
        run = partial(self.assault.through, (pool, [self.pools[pool]]), sight)
        if (sight, (pool,)) in self._matrices or self.size <= min(len(states), _MOST_MATRIX_STATES):
            return _times(self._matrix(sight, (pool,), lambda: self._in_chunks(run, self._identity())), states)
        return self._in_chunks(run, states)

    def _by_ends(self, sight: Sight, lineups: Outcomes, states: Chances, places: Outcomes) -> Chances:
        plans = self._nest(sight)
        ends = np.empty((len(lineups), *self.shape))
        struck: dict[int, Chances] = {}  # By the first pool. It is kept only if all start from one row.
        for index in np.lexsort(lineups.T).tolist():  # By the last pool first, so that shared ends are still at hand.
            checkpoint()
            lineup = tuple(lineups[index][lineups[index] != NO_POOL].tolist())
            row = states[places[index]][None]
            if self.size > _MOST_MATRIX_STATES or len(lineup) < 2:
                ends[index] = nested([plans[pool] for pool in lineup], 1)(row)
            else:
                if len(states) > 1 or lineup[0] not in struck:
                    struck[lineup[0]] = plans[lineup[0]].strike(row)
                ends[index] = self._around(sight, lineup, struck[lineup[0]].copy())
        return ends

    def _around(self, sight: Sight, lineup: tuple[int, ...], struck: Chances) -> Chances:
        """Finishes a line-up whose first pool has `struck`."""
        plan, rest = self._nest(sight)[lineup[0]], lineup[1:]
        if not rest:
            return plan.finish(struck)
        between = partial(_times, self._matrix(sight, rest, lambda: self._from_everywhere(sight, rest)))
        return plan.finish(meanwhile(between, struck, self.shape)) if plan.parted else between(plan.finish(struck))

    def _from_everywhere(self, sight: Sight, lineup: tuple[int, ...]) -> Chances:
        """What the line-up does from every state. What its first pool strikes is kept, while there is room."""
        key, plan = (sight, lineup[0]), self._nest(sight)[lineup[0]]
        if rest := lineup[1:]:  # First, so that only one pool's stack is in hand at a time.
            self._matrix(sight, rest, lambda: self._from_everywhere(sight, rest))
        if key not in self._struck:
            each_row = rows_within(plan) * self.size
            if sum([each.size for each in self._struck.values()]) + each_row * self.size > _KEPT_STRUCK:
                parts = np.array_split(self._identity(), min(self.size, 1 + each_row * self.size // (8 * _CHUNK)))
                return np.concatenate([self._around(sight, lineup, plan.strike(part)) for part in parts])
            self._struck[key] = plan.strike(self._identity())
        return self._around(sight, lineup, self._struck[key].copy())

    def _matrix(self, sight: Sight, lineup: tuple[int, ...], make: Callable[[], Chances]) -> Chances:
        if (sight, lineup) not in self._matrices:
            matrix = make().reshape(self.size, self.size)
            if len(self._matrices) * self.size**2 > _KEPT_NUMBERS:
                del self._matrices[next(iter(self._matrices))]
            self._matrices[sight, lineup] = matrix
        return self._matrices[sight, lineup]

    def _identity(self) -> Chances:
        return np.identity(self.size).reshape(self.size, *self.shape)

    def _in_chunks(self, run: Run, states: Chances) -> Chances:
        at_once = max(1, _CHUNK // self.size)
        return np.concatenate([run(states[start : start + at_once]) for start in range(0, len(states), at_once)])


def _times(matrix: Chances, states: Chances) -> Chances:
    return (states.reshape(-1, len(matrix)) @ matrix).reshape(states.shape)


def _distinct(rows: Outcomes) -> tuple[Outcomes, Outcomes]:
    """As `np.unique` along the first axis, which is slow, with the inverse."""
    order = np.lexsort(rows.T)
    ranked = rows[order]
    is_new = np.concatenate(([True], (ranked[1:] != ranked[:-1]).any(axis=1)))
    places = np.empty(len(rows), dtype=np.int64)
    places[order] = np.cumsum(is_new) - 1
    return ranked[is_new], places
