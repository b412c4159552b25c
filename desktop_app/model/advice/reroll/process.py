"""The whole process, backwards through the attackers and their pools, as the engine goes forwards."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from desktop_app.model.advice.reroll.board import GONE, HELD, Board, Use, Values
from desktop_app.model.advice.reroll.harm import States
from desktop_app.model.advice.reroll.pool import PoolProcess, dice_of
from desktop_app.model.basics.distribution import Chances
from desktop_app.model.damage.core.plans import Plan
from desktop_app.model.damage.defender import Sight
from desktop_app.model.damage.fight import Assault, Fight

# How closely to follow where the re-roll goes.
Detail = Literal["pools", "dice", "none"]

_ALL = slice(None)
_START = slice(0, 1)
_MANY_ROWS = 32


class Solution(NamedTuple):
    without: float
    best: float
    exact: bool
    uses: list[tuple[list[Use], float]]


class Process:
    """Raises `TooLarge` rather than do more than `work`."""

    def __init__(self, fight: Fight, detail: Detail, work: int) -> None:
        self.fight = fight
        self.assaults = [Assault(fight, attacker) for attacker in fight.matchup.attackers]
        groups: dict[object, list[Use]] = {}
        for use in self._uses() if detail != "none" else ():
            groups.setdefault(use if detail == "pools" else use.die, []).append(use)
        self.groups = list(groups.values())
        self.board = Board(fight, self.groups, work)
        self._pools: dict[tuple[Plan, int, int], PoolProcess] = {}

    def solve(self, rewards: Chances) -> Solution:
        board = self.board
        if not rewards[board.window].any():
            return Solution(0.0, 0.0, True, [])
        values = np.zeros((board.channels, self.fight.layers.depth, board.states))
        values[[GONE, HELD]] = rewards[board.window]
        for turn in reversed(range(len(self.assaults))):
            values = self._before_turn(turn, values)
        start = values[:, 0, 0].tolist()
        return Solution(start[GONE], start[HELD], board.exact, list(zip(self.groups, start[HELD + 1 :], strict=True)))

    @property
    def first_pool(self) -> PoolProcess | None:
        """Once it is solved."""
        return next((pool for pool in self._pools.values() if pool.after_step), None)

    def _uses(self) -> list[Use]:
        sights = [sight for sight, _ in self.fight.defender.sights(False, False)]
        uses = [
            Use(turn, index, die)
            for turn, assault in enumerate(self.assaults)
            for index, pool in enumerate(assault.pools)
            for sight in sights
            for die in dice_of(assault.maker.volley(pool, sight))
        ]
        return list(dict.fromkeys(uses))

    def _before_turn(self, turn: int, after: Chances) -> Chances:
        """Values between turns are [channel, layer, state]."""
        assault, depth = self.assaults[turn], self.fight.layers.depth
        if not assault.pools:
            return after
        space = assault.space
        wide = np.tile(after[None, :, None], (1, 1, space.shape[0], space.layers.depth // depth, 1))
        before = np.zeros(after.shape)
        for opening, part in assault.openings(self._everywhere(assault), first=not turn):
            wanted = self._states(part) if turn else _START
            if self.fight.game.pools_weapons:
                values = self._pool_by_pool(turn, opening, wide, wanted)
            else:
                values = self._nested(turn, assault.nest(assault.pools, opening), 0, wide, wanted)
            before[..., wanted] = values[0, :, 0, :depth]
        return before

    def _pool_by_pool(self, turn: int, opening: Sight, values: Values, wanted: States) -> Values:
        assault = self.assaults[turn]
        everywhere = self._everywhere(assault)
        for index, pool in reversed(list(enumerate(assault.pools))):
            if not turn and not index:
                return self._pool(assault.plan(pool, opening), turn, index).solve(values, wanted)
            before = np.zeros(values.shape)
            for plan, _, part in assault.meetings(pool, everywhere, opening):
                states = self._states(part)
                if len(states):
                    before[..., states] = self._pool(plan, turn, index).solve(values, states)
            values = before
        return values[..., wanted]

    def _nested(self, turn: int, plans: Sequence[Plan], first: int, values: Values, wanted: States) -> Values:
        """The values before the pools from `first` on, given those after all their late wounds."""
        places = None
        if len(values) > _MANY_ROWS:
            values, places = _distinct(values)
        # Waiting wounds bear on every decision, even where the engine may add them up in any order.
        waiting = [at for at in range(first, len(plans) - 1) if plans[at].volley.strikes_late]
        outer = waiting[0] if waiting and self.fight.game.mortals_wait else len(plans) - 1

        def between(rows: Values) -> Values:
            return self._nested(turn, plans, outer + 1, rows, _ALL)

        for index in range(outer, first - 1, -1):
            pool, waits = self._pool(plans[index], turn, index), outer == index < len(plans) - 1
            values = pool.solve(values, wanted if index == first else _ALL, between if waits else None)
        return values if places is None else values[places]

    def _pool(self, plan: Plan, turn: int, index: int) -> PoolProcess:
        if (plan, turn, index) not in self._pools:
            self._pools[plan, turn, index] = PoolProcess(self.board, plan, turn, index)
        return self._pools[plan, turn, index]

    def _everywhere(self, assault: Assault) -> Chances:
        """A row for the engine to split, which shows how it splits the states."""
        return assault.enter(np.ones((1, self.fight.size)))

    def _states(self, part: Chances) -> NDArray[np.intp]:
        return np.flatnonzero(part[0, 0, self.board.window])


def _distinct(rows: Values) -> tuple[Values, list[int]]:
    """Like weapons' waiting wounds, and more wounds than can matter, leave many rows equal."""
    found: dict[bytes, int] = {}
    firsts: list[int] = []
    places = []
    for index, row in enumerate(rows.round(13)):
        places.append(found.setdefault(row.tobytes(), len(found)))
        if len(found) > len(firsts):
            firsts.append(index)
    return rows[firsts], places
