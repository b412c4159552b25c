"""The odds once one step of one pool has been rolled, and how lucky that roll was."""

from collections.abc import Sequence
from dataclasses import dataclass

from desktop_app.model.advice.given import Given, KnownRoll, RollStage
from desktop_app.model.advice.reroll.pool import has_critical_hits, has_critical_wounds
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.basics.distribution import Chances, Distribution, share
from desktop_app.model.basics.errors import InputError
from desktop_app.model.damage.core.plans import Plan
from desktop_app.model.damage.core.polynomials import CERTAIN, trimmed
from desktop_app.model.damage.core.tally import attack_count
from desktop_app.model.damage.core.volley import AUTOMATIC, Volley
from desktop_app.model.damage.defender import Sight
from desktop_app.model.damage.engine import Outcome
from desktop_app.model.damage.fight import Assault, Fight
from desktop_app.model.damage.pools import Pool

__all__ = ["FromHere", "KnownRoll", "PoolSteps", "RollStage", "StepRange", "from_here", "pool_steps"]

MOST_DICE = 400  # At one step.
MOST_UNLIKE_SAVES = 200  # Counting the failures among sorted saves grows with the cube of the dice.
MOST_HITS_OF_RANDOM_STRENGTHS = 40  # Every way to share the hits among such weapons is followed.

_ROUNDING = 1e-12


@dataclass(frozen=True, slots=True)
class StepRange:
    step: RollStage
    most: int
    has_criticals: bool  # Whether their number matters.
    usual: int  # A likely result, to start from.
    usual_critical: int


@dataclass(frozen=True, slots=True)
class PoolSteps:
    """What can be entered for one pool."""

    turn: int
    pool: int
    weapons: tuple[int, ...]  # Positions in its unit's `weapons`.
    steps: tuple[StepRange, ...]


@dataclass(frozen=True, slots=True)
class FromHere:
    outcome: Outcome  # Given the roll. Every other die, before it or after, is still unknown.
    chance: float  # Of exactly that roll.
    luck: float  # The chance of a roll no better.


def pool_steps(scenario: Scenario) -> tuple[PoolSteps, ...]:
    loadout = build_loadout(scenario)
    fight, found = Fight(loadout.matchup), []
    start = fight.defender.sight(fight.defender.start)
    sights = [start, *(sight._replace(fives=start.fives) for sight, _ in fight.defender.sights(False, False))]
    for turn, attacker in enumerate(loadout.matchup.attackers):
        assault = Assault(fight, attacker)
        for index, pool in enumerate(assault.pools):
            weapons = tuple(loadout.attacks[turn].used[entry.position].position for entry in pool)
            found.append(
                PoolSteps(turn, index, weapons, _ranges([assault.maker.volley(pool, each) for each in sights]))
            )
    return tuple(found)


def from_here(scenario: Scenario, turn: int, pool: int, roll: KnownRoll) -> FromHere:
    """Raises `InputError` if the pool can't make that roll."""
    steps = next((each.steps for each in pool_steps(scenario) if (each.turn, each.pool) == (turn, pool)), ())
    limits = next((each for each in steps if each.step == roll.step), None)
    if limits is None:
        raise InputError(f"These weapons have no {roll.step} to enter.")
    fight = Fight(build_loadout(scenario).matchup)
    sorted_saves = roll.step == "failed saves" and fight.game.sorts_saves and len(fight.defender.kinds) > 1
    most = MOST_UNLIKE_SAVES if sorted_saves else MOST_DICE
    weapons = [entry.weapon for entry in Assault(fight, fight.matchup.attackers[turn]).pools[pool]]
    if roll.step == "hits" and sum(w.count for w in weapons if w.strength and w.strength.dice and not w.wound) > 1:
        most = MOST_HITS_OF_RANDOM_STRENGTHS
    if limits.most > most:
        raise InputError(f"The limit is {most} dice at this step; these weapons may roll {limits.most:,}.")
    critical = roll.critical or 0
    if roll.step != "failed saves" and critical > max(roll.number, 0):
        raise InputError(f"The critical {roll.step} are among the {roll.step}, so they can't be more.")
    possible = min(roll.number, critical) >= 0 and max(roll.number, critical) <= limits.most
    states = _states(fight, turn, pool, roll, False) if possible else 0 * CERTAIN
    if not (chance := float(states.sum())):
        raise InputError("These weapons can't roll that.")
    luck = float(_states(fight, turn, pool, roll, True).sum())
    return FromHere(_outcome(fight, states / chance), chance, 1.0 if luck > 1 - _ROUNDING else luck)


def _ranges(volleys: list[Volley]) -> tuple[StepRange, ...]:
    """`volleys` are the pool's against each look of the target, the first as it starts."""
    first = volleys[0]
    attacks = max(volley.most_attacks for volley in volleys)
    hits = attacks * max(1 + (volley.extra_hits.highest if volley.extra_hits else 0) for volley in volleys)
    dice, hit, wound = attack_count(first.attacks).mean, first.hit.odds, first.wound[0][1].odds
    critical_hits = dice * hit.critical
    unrolled = critical_hits if first.shortcut else 0
    rolls = dice * hit.success + critical_hits * (first.extra_hits.mean if first.extra_hits else 0) - unrolled
    mortal = unrolled if first.shortcut == "critical wound" else 0
    ordinary, critical = round(rolls * wound.ordinary + unrolled - mortal), round(rolls * wound.critical + mortal)
    critical = min(critical, hits - ordinary)
    ranges = []
    if any(volley.hit != AUTOMATIC for volley in volleys):
        usual = int(dice * hit.ordinary) + round(critical_hits)
        ranges.append(StepRange("hits", attacks, any(map(has_critical_hits, volleys)), usual, round(critical_hits)))
    has_saves = first.critical != "none"
    apart = has_saves and any(map(has_critical_wounds, volleys))
    ranges.append(StepRange("wounds", hits, apart, ordinary + critical, critical))
    if has_saves:
        failed = round((ordinary + critical * (first.critical != "unsaved")) * (first.guards[0].save - 1) / 6)
        ranges.append(StepRange("failed saves", hits, any(each.strikes_late for each in volleys), failed, critical))
    return tuple(ranges)


def _states(fight: Fight, turn: int, pool: int, roll: KnownRoll, or_worse: bool) -> Chances:
    """The chance of each state of the track together with the roll. With `or_worse` only their sum means anything."""
    states = fight.start()
    for index, attacker in enumerate(fight.matchup.attackers[: turn + 1 if or_worse else None]):
        assault = Assault(fight, attacker) if index != turn else _Rolled(fight, turn, pool, roll, or_worse)
        states = assault.attack(states, first=not index)
    return fight.on_track(states[0])


def _outcome(fight: Fight, states: Chances) -> Outcome:
    """As the engine's, which holds that nothing is certain. Once dice are rolled, something may be."""
    track, defender = fight.track, fight.defender
    lost, dead = track.losses(states)
    damage = trimmed(lost[defender.target.wounds_lost :])
    slain = trimmed(dead[len(track.wounds) - len(track.living(defender.start)) :]) if defender.can_die else CERTAIN
    destroyed = share(states[-1], states[:-1].sum())
    return Outcome(Distribution(damage), Distribution(slain), destroyed, (), defender.can_die)


class _Rolled(Assault):
    """An assault in which one pool's plans keep only what agrees with the roll."""

    def __init__(self, fight: Fight, turn: int, pool: int, roll: KnownRoll, or_worse: bool) -> None:
        super().__init__(fight, fight.matchup.attackers[turn])
        self._index, self._roll, self._or_worse = pool, roll, or_worse

    def plan(self, pool: Pool, sight: Sight) -> Plan:
        plan = super().plan(pool, sight)
        return Given(plan, self._roll, self._or_worse) if pool is self.pools[self._index] else plan

    def nest(self, pools: Sequence[Pool], sight: Sight) -> list[Plan]:
        plans = list(super().nest(pools, sight))
        plans[self._index] = Given(plans[self._index], self._roll, self._or_worse)
        return plans
