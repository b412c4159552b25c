"""Where the best and the worst dice leave a target.

With hundreds of attacks those ends have chances too small for a float, which must not be taken for impossible.
Each is found by playing out one way that the dice can fall, so the state that it gives can always be reached.
"""

from collections.abc import Sequence
from typing import NamedTuple

from desktop_app.model.damage.core.track import Track
from desktop_app.model.damage.core.volley import NEVER, Volley
from desktop_app.model.damage.fight import Assault, Fight
from desktop_app.model.damage.matchup import Attacker


class _Wounds(NamedTuple):
    """So many that nothing stops."""

    number: int
    amounts: Sequence[int]  # What each deals, to each kind of model.
    exposed: int = 0  # As for `Track.turn`.
    carries_over: bool = False


def worst_end(fight: Fight, attackers: Sequence[Attacker]) -> int:
    """The state on the track if every roll is a 1 for the attackers, and a 6 for the target."""
    defender = fight.defender
    state = defender.start
    for attacker in attackers:
        if any(weapon.mortal == 1 for weapon in attacker.weapons):  # Any other die can fail.
            assault = Assault(fight, attacker)
            for pool in assault.pools:
                if (weapon := pool[0].weapon).mortal == 1:
                    volley = assault.maker.volley(pool, defender.sight(state))
                    amounts = [int(guard.mortals_ignored_on == NEVER) for guard in volley.guards]
                    state = _after(fight.track, state, _Wounds(volley.least_attacks * weapon.damage.lowest, amounts))
    return state


def best_end(fight: Fight, attackers: Sequence[Attacker]) -> int:
    """The state on the track if every roll is the attackers' best, and a 1 for the target."""
    defender, track, game = fight.defender, fight.track, fight.game
    state, blanked = defender.start, False
    for attacker in attackers:
        assault, opening = Assault(fight, attacker), defender.sight(state)
        waiting: list[_Wounds] = []
        for pool in assault.pools:
            sight = defender.sight(state)._replace(fives=opening.fives) if game.pools_weapons else opening
            exposed = sight.exposed if game.pools_weapons else len(track.wounds) - track.escorts
            volley = assault.maker.volley(pool, sight)
            saved, *late = _best_wounds(volley, exposed)
            if volley.blanks and saved.number and not blanked:
                saved, blanked = saved._replace(number=saved.number - 1), True
            state = _after(track, state, saved)
            if game.mortals_wait and volley.critical != "none":
                waiting = late + waiting
            else:
                state = _after(track, state, *late)
        state = _after(track, state, *waiting)
    return state


def _best_wounds(volley: Volley, exposed: int) -> tuple[_Wounds, _Wounds, _Wounds]:
    """Those that fail a save, those that allow none, and the mortal wounds."""
    attacks, guards = volley.most_attacks, volley.guards
    hits = attacks * (1 + (volley.extra_hits.highest if volley.extra_hits else 0))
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
