"""What one extra re-roll is worth, when it is spent as well as possible.

It may go on one hit die, one wound die or one Damage roll that has not been re-rolled. The player sees each step's
dice before deciding. `damage.reroll` solves that backwards from the last roll.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from desktop_app.model.advice.goals import Goal
from desktop_app.model.advice.positions import edited_positions
from desktop_app.model.army.loadout import Loadout, build_loadout
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.sequences import replaced
from desktop_app.model.damage.engine import evaluate
from desktop_app.model.damage.fight import Fight
from desktop_app.model.damage.matchup import Attacker
from desktop_app.model.damage.pools import pools_of
from desktop_app.model.damage.reroll.board import Die, TooLarge, Use
from desktop_app.model.damage.reroll.process import Detail, Process
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.phrases import parse_rule

__all__ = ["Die", "RerollAdvice", "Spending", "best_reroll"]

# Following where the re-roll goes multiplies the work, so that is given up first. A second does about 1e9 of it.
_ATTEMPTS: tuple[tuple[Detail, int], ...] = (("pools", 3 * 10**8), ("dice", 8 * 10**8), ("none", 6 * 10**9))
_SIMPLE_RULES: dict[Die, str] = {
    "miss": "Re-roll one hit",
    "failed wound": "Re-roll one wound",
    "damage": "Re-roll one damage",
}
_MOST_SIMPLE_POLICIES = 36


@dataclass(frozen=True, slots=True)
class Spending:
    die: Die
    chance: float | None  # That the re-roll goes there. None: the policy is to take the first such die.
    turn: int | None = None  # The attacker's position; None for any.
    weapons: tuple[int, ...] = ()  # The pool, as positions in that unit's `weapons`; empty for any.


@dataclass(frozen=True, slots=True)
class RerollAdvice:
    none: float
    best: float
    exact: bool  # If not, `best` is the value of the best way found.
    spending: tuple[Spending, ...] = ()  # The likeliest first. Empty if it gains nothing, or isn't known.


def best_reroll(scenario: Scenario, goal: Goal) -> RerollAdvice:
    loadout, none = build_loadout(scenario), goal.value(scenario)
    fight = Fight(loadout.matchup)
    for detail, work in _ATTEMPTS:
        try:
            solution = Process(fight, detail, work).solve(goal.rewards(fight))
        except TooLarge:
            continue
        if not math.isclose(solution.without, none, rel_tol=1e-9, abs_tol=1e-11):
            break  # The engine applies a rule that the solver lacks, so its answer can't be trusted.
        best = none + max(solution.best - solution.without, 0.0)
        if goal.is_chance:  # A re-roll can fail too, so it makes nothing certain.
            best = max(none, min(best, math.nextafter(1.0, 0.0)))
        uses = sorted(solution.uses, key=lambda each: -each[1])
        spending = tuple(_spending(loadout, group, chance) for group, chance in uses if chance > 1e-12)
        return RerollAdvice(none, best, solution.exact, spending)
    return _best_simple_policy(loadout, goal, none)


def _spending(loadout: Loadout, group: list[Use], chance: float) -> Spending:
    turn, index, die = group[0]
    if len(group) > 1:
        return Spending(die, chance)
    pool = pools_of(loadout.matchup.attackers[turn], GAMES[loadout.matchup.game], loadout.matchup.target)[index]
    return Spending(die, chance, turn, edited_positions(loadout.attacks[turn], pool))


def _best_simple_policy(loadout: Loadout, goal: Goal, none: float) -> RerollAdvice:
    """The best of spending it on the first miss, failed wound or low Damage roll of one unit or of one weapon."""
    best, matchup = RerollAdvice(none, none, False), loadout.matchup
    for spending, turn, helped in islice(_simple_policies(loadout), _MOST_SIMPLE_POLICIES):
        checkpoint()
        try:
            value = goal.of(evaluate(replace(matchup, attackers=replaced(matchup.attackers, turn, helped))))
        except InputError:  # It takes the matchup past a limit.
            continue
        if value > best.best:
            best = RerollAdvice(none, value, False, (spending,))
    return best


def _simple_policies(loadout: Loadout) -> Iterator[tuple[Spending, int, Attacker]]:
    for turn, attacker in enumerate(loadout.matchup.attackers):
        pools = pools_of(attacker, GAMES[loadout.matchup.game], loadout.matchup.target)
        rules = {die: parse_rule(text) for die, text in _SIMPLE_RULES.items()}
        for die, rule in rules.items():
            yield Spending(die, None, turn), turn, replace(attacker, rules=(*attacker.rules, rule))
        # On a weapon that shares a pool, the rule would also split the pool.
        for pool in (pool for pool in pools if len(pool) == 1 < len(pools)):
            at, weapon = pool[0].position, pool[0].weapon
            for die, rule in rules.items():
                weapons = replaced(attacker.weapons, at, replace(weapon, rules=(*weapon.rules, rule)))
                spending = Spending(die, None, turn, edited_positions(loadout.attacks[turn], pool))
                yield spending, turn, replace(attacker, weapons=weapons)
