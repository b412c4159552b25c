"""Where the best and the worst dice leave a target.

With hundreds of attacks those ends have chances too small for a float, which must not be taken for impossible.
Each is found by playing out one way that the dice can fall, so the state that it gives can always be reached.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.damage.core.track import Track
from desktop_app.model.damage.core.volley import NEVER, Volley
from desktop_app.model.damage.fight import Assault, Fight
from desktop_app.model.damage.matchup import Attacker
from desktop_app.model.damage.states import States

_FAINT = 1e-100  # Beyond an outcome as rare as this, others may have underflowed to 0.


class _Wounds(NamedTuple):
    """Wounds that all get through, and each deal their most."""

    number: int
    amounts: Sequence[int]  # What each deals, to each kind of model.
    exposed: int = 0  # As for `Track.turn`.
    carries_over: bool = False


def lacks_an_end(row: Chances, start: int) -> bool:
    """Whether the chance of the best or of the worst dice may have underflowed, in one row of states on the track."""
    return not (row.item(start) and (row.item(-1) or min(filter(None, row.tolist())) > _FAINT))


def with_both_ends(fight: Fight, states: States) -> States:
    """One row of states, in which the best and the worst dice keep a chance, even one too small for a float."""
    if states.after is None or not lacks_an_end(states.on_track[0], states.layout.start):
        return states
    chances, ends = states.chances.copy(), [worst_end(fight, states.after), best_end(fight, states.after)]
    chances[0, ends] = np.maximum(chances[0, ends], math.ulp(0.0))
    return States(states.layout, chances, states.after)


def worst_end(fight: Fight, attackers: Sequence[Attacker]) -> int:
    """The state on the track if every roll is a 1 for the attackers, and a 6 for the target."""
    defender = fight.defender
    state = defender.start
    for attacker in attackers:
        if any(weapon.mortal == 1 for weapon in attacker.weapons):  # Any other die can fail.
            assault = Assault(fight, attacker)
            opening = assault.opening(state)
            for pool in assault.pools:
                if (weapon := pool[0].weapon).mortal == 1:
                    volley = assault.maker.volley(pool, assault.sight(opening, defender.sight(state)))
                    amounts = [int(guard.mortals_ignored_on == NEVER) for guard in volley.guards]
                    state = _after(fight.track, state, _Wounds(volley.least_attacks * weapon.dealt.lowest, amounts))
    return state


def best_end(fight: Fight, attackers: Sequence[Attacker]) -> int:
    """The state on the track if every roll is the attackers' best, and a 1 for the target."""
    defender, track = fight.defender, fight.track
    state, blanked = defender.start, False
    for attacker in attackers:
        assault = Assault(fight, attacker)
        opening = assault.opening(state)
        for _, pools in assault.stages:
            waiting: list[_Wounds] = []
            for plan in assault.plans(pools, assault.sight(opening, defender.sight(state))):
                saved, *late = _best_wounds(plan.volley, plan.exposed)
                if plan.volley.blanks and saved.number and not blanked:
                    saved, blanked = saved._replace(number=saved.number - 1), True
                state = _after(track, state, saved, *([] if plan.parted else late))
                waiting = late + waiting if plan.parted else waiting
            state = _after(track, state, *waiting)
    return state


def _best_wounds(volley: Volley, exposed: int) -> tuple[_Wounds, _Wounds, _Wounds]:
    """Those that fail a save, those that allow none, and the mortal wounds."""
    attacks, guards = volley.most_attacks * (volley.hit.odds.success > 0), volley.guards
    hits = attacks * volley.hits_each
    can_be_critical = any(test.odds.critical for _, test in volley.wound)
    # An ordinary hit that goes on to a critical wound is better than one that only wounds with no roll.
    rather_rolls = can_be_critical and hits == attacks and volley.hit.odds.ordinary > 0
    unrolled = attacks if volley.shortcut and not rather_rolls else 0
    rolled = (hits - unrolled) * any(test.odds.success for _, test in volley.wound)
    critical = rolled * can_be_critical + unrolled * (volley.shortcut == "critical wound")
    unsaved = critical * (volley.critical in ("unsaved", "none"))
    harms, unsaved_harms = [guard.harm for guard in guards], [guard.unsaved_harm for guard in guards]
    spills = volley.carries_over
    return (
        _Wounds(unrolled + rolled - unsaved, [harm.amounts[-1] for harm in harms], exposed * volley.precise, spills),
        _Wounds(unsaved, [harm.amounts[-1] for harm in unsaved_harms], exposed * volley.precise_unsaved, spills),
        _Wounds(critical * (volley.mortals.highest if volley.mortals else 0), [1] * len(guards)),
    )


def _after(track: Track, state: int, *batches: _Wounds) -> int:
    for number, amounts, exposed, carries_over in batches:
        kinds, lefts, strides = track.turn(exposed)
        while number and (left := int(lefts[state])) and (amount := amounts[kinds[state]]):
            if carries_over:
                left = track.total - state
            used = min(number, -(-left // amount))
            state += min(left, used * amount) * (strides if isinstance(strides, int) else int(strides[state]))
            number -= used
    return state
