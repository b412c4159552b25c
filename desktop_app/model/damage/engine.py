"""The exact outcome of a matchup."""

from typing import NamedTuple

import numpy as np

from desktop_app.model.basics.distribution import Distribution
from desktop_app.model.damage.core.polynomials import CERTAIN
from desktop_app.model.damage.fight import Assault, Fight
from desktop_app.model.damage.hazardous import backlashes, hazardous_entries
from desktop_app.model.damage.luck import with_both_ends
from desktop_app.model.damage.matchup import Matchup
from desktop_app.model.rules import vocabulary as v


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
    if v.HAZARDOUS not in fight.extent.phrases and (states := fight.in_closed_form()):
        states = with_both_ends(fight, states)
        destroyed = states.destroyed()
        return Outcome(*states.losses(), destroyed, (destroyed,), True)
    states = fight.start()
    destroyed_after, hazards = [], []
    shown = states
    for index, assault in enumerate(fight.assaults()):
        states = assault.attack(states)
        shown = with_both_ends(fight, states)
        destroyed_after.append(shown.destroyed())
        if v.HAZARDOUS in fight.extent.phrases:
            hazards += _hazards(assault, index)
    destroyed = destroyed_after[-1] if destroyed_after else 0.0
    damage, slain = shown.losses()
    return Outcome(damage, slain, destroyed, tuple(destroyed_after), fight.defender.can_die, tuple(hazards))


def _hazards(assault: Assault, index: int) -> list[Hazard]:
    entries = hazardous_entries(assault)
    if not entries:
        return []
    damage, slain = CERTAIN, CERTAIN
    for backlash in backlashes(assault, entries):
        outcome = evaluate(backlash)
        damage, slain = np.convolve(damage, outcome.damage.chances), np.convolve(slain, outcome.slain.chances)
    return [Hazard(index, sum(entry.weapon.count for entry in entries), Distribution(damage), Distribution(slain))]
