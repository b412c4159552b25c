"""Follows the engine's schedule of attackers and pools in reverse, from the rewards to the value of the start."""

from hashlib import sha1
from typing import Literal, NamedTuple

import numpy as np

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.damage.core.plans import Plan
from desktop_app.model.damage.fight import Clash, Fight
from desktop_app.model.damage.reroll.board import GONE, HELD, Board, Pull, Use, Values
from desktop_app.model.damage.reroll.harm import Wanted
from desktop_app.model.damage.reroll.pool import PoolProcess, dice_of
from desktop_app.model.damage.states import States

# How closely to follow where the re-roll goes.
Detail = Literal["pools", "dice", "none"]

_ALL = slice(None)
_START = slice(0, 1)
_MANY_ROWS = 32
_MOST_REMEMBERED = 1 << 21  # Numbers, at each depth of waiting.


class Solution(NamedTuple):
    without: float
    best: float
    exact: bool
    uses: list[tuple[list[Use], float]]


class Process:
    """Solves one fight. Raises `TooLarge` rather than do more than `work`."""

    def __init__(self, fight: Fight, detail: Detail, work: int) -> None:
        self.fight = fight
        self.assaults = list(fight.assaults())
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
        values = np.zeros((board.channels, self.fight.layout.layers.depth, board.states))
        values[[GONE, HELD]] = rewards[board.window]
        for turn in reversed(range(len(self.assaults))):
            values = self._before_turn(turn, values)
        start = values[:, 0, 0].tolist()
        return Solution(start[GONE], start[HELD], board.exact, list(zip(self.groups, start[HELD + 1 :], strict=True)))

    @property
    def first_pool(self) -> PoolProcess | None:
        """The first attacker's first pool, once the fight is solved."""
        return next((pool for pool in self._pools.values() if pool.after_step), None)

    def _uses(self) -> list[Use]:
        uses = [
            Use(turn, index, die)
            for turn, assault in enumerate(self.assaults)
            for index, pool in enumerate(assault.pools)
            for volley in assault.volleys(pool)
            for die in dice_of(volley)
        ]
        return list(dict.fromkeys(uses))

    def _before_turn(self, turn: int, after: Chances) -> Chances:
        """Values between turns are [channel, layer, state]."""
        assault, layout = self.assaults[turn], self.fight.layout
        if not assault.pools:
            return after
        space, depth = assault.space, layout.layers.depth
        wide = np.tile(after[None, :, None], (1, 1, space.shape[0], space.layers.depth // depth, 1))
        # A row with every state in it shows how the engine splits them.
        everywhere = assault.enter(States(layout, np.ones((1, layout.size))))
        before = np.zeros(after.shape)
        for opening, part in assault.openings(everywhere, first=not turn):
            values = wide
            for stage in reversed(assault.stages):
                later, values, unchanged = values, np.zeros(wide.shape), not turn and not stage[0]
                for clash in assault.clashes(stage, opening, everywhere if stage[0] else part, unchanged):
                    if len(states := np.flatnonzero(clash.chances[0, 0, self.board.window])):
                        wanted = _START if unchanged else states
                        values[..., wanted] = self._nested(turn, clash, 0, wanted)(later)
            before += values[0, :, 0, :depth]
        return before

    def _nested(self, turn: int, clash: Clash, first: int, wanted: Wanted) -> Pull:
        """Gives the values before the clash's pools from `first` on, from those after all their late wounds."""
        plans = clash.plans
        # Waiting wounds bear on every decision, even where the engine may add them up in any order.
        waiting = [at for at in range(first, len(plans) - 1) if plans[at].volley.can_wait]
        outer = waiting[0] if waiting and self.fight.game.mortals_wait else len(plans) - 1
        between = _Remembering(self._nested(turn, clash, outer + 1, _ALL)) if outer < len(plans) - 1 else None

        def solve(values: Values) -> Values:
            for index in range(outer, first - 1, -1):
                pool = self._pool(plans[index], turn, clash.first + index)
                values = pool.solve(values, wanted if index == first else _ALL, between if index == outer else None)
            return values

        return solve

    def _pool(self, plan: Plan, turn: int, index: int) -> PoolProcess:
        if (plan, turn, index) not in self._pools:
            self._pools[plan, turn, index] = PoolProcess(self.board, plan, turn, index)
        return self._pools[plan, turn, index]


class _Remembering:
    """Solves each distinct row once. Like weapons' waiting wounds, and more than can matter, leave many equal."""

    def __init__(self, solve: Pull) -> None:
        self._solve = solve
        self._known: dict[bytes, Values] = {}

    def __call__(self, rows: Values) -> Values:
        if len(rows) <= _MANY_ROWS:
            return self._solve(rows)
        if len(self._known) * rows[0].size > _MOST_REMEMBERED:
            self._known.clear()
        keys = [sha1(row.tobytes(), usedforsecurity=False).digest() for row in rows.round(13)]
        fresh: dict[bytes, int] = {}
        for index, key in enumerate(keys):
            if key not in self._known:
                fresh.setdefault(key, index)
        if fresh:
            self._known.update(zip(fresh, self._solve(rows[list(fresh.values())]), strict=True))
        return np.array([self._known[key] for key in keys])
