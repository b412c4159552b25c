"""The exact outcome of a matchup."""

import math
from typing import NamedTuple

import numpy as np

from desktop_app.model.basics.distribution import Chances, Distribution, share
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.damage.core.polynomials import CERTAIN, trimmed
from desktop_app.model.damage.fight import Assault, Fight
from desktop_app.model.damage.hazardous import backlashes, hazardous_entries
from desktop_app.model.damage.luck import best_end, worst_end
from desktop_app.model.damage.matchup import Attacker, Matchup
from desktop_app.model.rules import vocabulary as v

_FAINT = 1e-100  # Beyond an outcome as rare as this, others may have underflowed to 0.


class Hazard(NamedTuple):
    """What Hazardous costs one attacker."""

    attacker: int  # Its position in the matchup.
    tests: int
    damage: Distribution  # Wounds it loses: mortal wounds, if its models aren't given.
    slain: Distribution


class Outcome(NamedTuple):
    damage: Distribution  # Wounds really lost: after Feel No Pain, without what is wasted.
    slain: Distribution
    destroyed: float
    destroyed_after: tuple[float, ...]  # Each attacker in turn.
    can_die: bool  # If not, `slain` and `destroyed` are 0 whatever happens.
    hazards: tuple[Hazard, ...] = ()  # For the attackers that have Hazardous weapons.


def evaluate(matchup: Matchup) -> Outcome:
    """Raises `InputError` if the matchup lacks a characteristic that it needs, or passes a limit."""
    fight = Fight(matchup)
    states = fight.start()
    destroyed_after, hazards = [], []
    for index, attacker in enumerate(matchup.attackers):
        checkpoint()
        assault = Assault(fight, attacker)
        states = assault.attack(states, first=not index)
        destroyed_after.append(chance_destroyed(fight, states[0], matchup.attackers[: index + 1]))
        if v.HAZARDOUS in fight.phrases:
            hazards += _hazards(assault, index)
    damage, slain = losses(fight, states[0])
    destroyed = destroyed_after[-1] if destroyed_after else 0.0
    return Outcome(damage, slain, destroyed, tuple(destroyed_after), fight.defender.can_die, tuple(hazards))


def losses(fight: Fight, states: Chances) -> tuple[Distribution, Distribution]:
    """The wounds lost and the models slain since the start, given one row of the fight's states."""
    track, defender = fight.track, fight.defender
    lost, dead = track.losses(_with_both_ends(fight, states, fight.matchup.attackers))
    if defender.start:
        lost = lost[defender.target.wounds_lost :]
        dead = dead[len(track.wounds) - len(track.living(defender.start)) :]
    return Distribution(trimmed(lost)), Distribution(trimmed(dead) if defender.can_die else CERTAIN)


def chance_destroyed(fight: Fight, states: Chances, attackers: tuple[Attacker, ...]) -> float:
    """The chance that the target is destroyed, given one row of the fight's states after `attackers`."""
    states = _with_both_ends(fight, states, attackers)
    return share(states[-1], states[fight.defender.start] or states[:-1].sum())


def _with_both_ends(fight: Fight, states: Chances, attackers: tuple[Attacker, ...]) -> Chances:
    """`states` on the track. The best and the worst dice keep a chance, even one that is too small for a float."""
    states = fight.on_track(states)
    if states[fight.defender.start] and (states[-1] or states[states.nonzero()].min() > _FAINT):
        return states
    states, ends = states.copy(), [worst_end(fight, attackers), best_end(fight, attackers)]
    states[ends] = np.maximum(states[ends], math.ulp(0.0))
    return states


def _hazards(assault: Assault, index: int) -> list[Hazard]:
    entries = hazardous_entries(assault)
    if not entries:
        return []
    damage, slain = CERTAIN, CERTAIN
    for backlash in backlashes(assault, entries):
        outcome = evaluate(backlash)
        damage, slain = np.convolve(damage, outcome.damage.chances), np.convolve(slain, outcome.slain.chances)
    return [Hazard(index, sum(entry.weapon.count for entry in entries), Distribution(damage), Distribution(slain))]
