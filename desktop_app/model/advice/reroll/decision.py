"""Whether to spend the re-roll on the dice just rolled, or to keep it."""

from functools import lru_cache
from typing import NamedTuple

from desktop_app.model.advice.goals import Goal
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.damage.fight import Fight
from desktop_app.model.damage.matchup import Matchup
from desktop_app.model.damage.reroll.board import GONE, HELD, Die, TooLarge
from desktop_app.model.damage.reroll.pool import PoolProcess
from desktop_app.model.damage.reroll.process import Process
from desktop_app.model.damage.reroll.rolling import CRITICAL, FAILURE, rerolls

_WORK = 5 * 10**8  # It follows typing, so it must be quick.
_DICE: dict[str, tuple[Die, Die]] = {"hits": ("miss", "hit"), "wounds": ("failed wound", "wound")}


class Decision(NamedTuple):
    without: float  # The value from here with no re-roll,
    kept: float  # and with one that is kept for the best moment to come.
    die: Die | None  # The best to re-roll now, if there is one that may be.
    critical: bool
    now: float


def decide(scenario: Scenario, goal: Goal, step: str, number: int, critical: int | None) -> Decision | None:
    """For a roll of the first pool: later ones meet a target of unknown state. None if it would not be exact."""
    pool = _first_pool(build_loadout(scenario).matchup, goal) if step in _DICE else None
    if pool is None:
        return None
    volley, is_hits = pool.volley, step == "hits"
    test, apart = (
        (volley.hit, volley.has_critical_hits) if is_hits else (volley.wound[0][1], volley.has_critical_wounds)
    )
    unknown = volley.unit_spares.hit or (not is_hits and (volley.unit_spares.wound or len(volley.wound) > 1))
    if unknown or (apart and critical is None):
        return None
    criticals = (critical or 0) * apart
    values, result = pool.after_step[step], (number - criticals, criticals)
    if not all(0 <= count < size for count, size in zip(result, values.shape, strict=False)):
        return None
    without, kept = values[result][0, [GONE, HELD], 0, 0, 0].tolist()
    options = [(float(rerolled[result][0, 0, 0, 0]), -kind) for kind, rerolled in rerolls(test, apart, values)]
    if not options:
        return Decision(without, kept, None, False, without)
    now, kind = max(options)
    return Decision(without, kept, _DICE[step][-kind != FAILURE], -kind == CRITICAL, now)


@lru_cache(maxsize=1)
def _first_pool(matchup: Matchup, goal: Goal) -> PoolProcess | None:
    fight = Fight(matchup)
    try:
        process = Process(fight, "none", _WORK)
        return process.first_pool if process.solve(goal.rewards(fight)).exact else None
    except TooLarge:
        return None
