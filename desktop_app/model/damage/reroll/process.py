"""Follows the engine's schedule of attackers and pools in reverse, from the rewards to the value of the start."""

from typing import Literal, NamedTuple

import numpy as np

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.damage.core.plans import Plan
from desktop_app.model.damage.fight import Clash, Fight
from desktop_app.model.damage.reroll.board import GONE, HELD, Board, Use, Values
from desktop_app.model.damage.reroll.harm import Wanted
from desktop_app.model.damage.reroll.pool import PoolProcess, dice_of
from desktop_app.model.damage.states import States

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
                        values[..., wanted] = self._nested(turn, clash, 0, later, wanted)
            before += values[0, :, 0, :depth]
        return before

    def _nested(self, turn: int, clash: Clash, first: int, values: Values, wanted: Wanted) -> Values:
        """The values before the clash's pools from `first` on, given those after all their late wounds."""
        plans, places = clash.plans, None
        if len(values) > _MANY_ROWS:
            values, places = _distinct(values)
        # Waiting wounds bear on every decision, even where the engine may add them up in any order.
        waiting = [at for at in range(first, len(plans) - 1) if plans[at].volley.can_wait]
        outer = waiting[0] if waiting and self.fight.game.mortals_wait else len(plans) - 1

        def between(rows: Values) -> Values:
            return self._nested(turn, clash, outer + 1, rows, _ALL)

        for index in range(outer, first - 1, -1):
            pool, waits = self._pool(plans[index], turn, clash.first + index), outer == index < len(plans) - 1
            values = pool.solve(values, wanted if index == first else _ALL, between if waits else None)
        return values if places is None else values[places]

    def _pool(self, plan: Plan, turn: int, index: int) -> PoolProcess:
        if (plan, turn, index) not in self._pools:
            self._pools[plan, turn, index] = PoolProcess(self.board, plan, turn, index)
        return self._pools[plan, turn, index]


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
