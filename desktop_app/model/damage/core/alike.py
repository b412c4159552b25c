"""The commonest question, in closed form: one volley against like models, none of them hurt.

If every unsaved wound does the same, only their number matters. A `Plan` gives the same chances, but takes longer to
lay out than this takes to answer.
"""

import numpy as np

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.damage.core.plans import Space, plan_for
from desktop_app.model.damage.core.polynomials import NO_CAP
from desktop_app.model.damage.core.tally import attack_count, wounds_counted
from desktop_app.model.damage.core.track import Track
from desktop_app.model.damage.core.transitions import damage_roll, losses
from desktop_app.model.damage.core.volley import Volley

_MOST_STATES = _MOST_HITS = 64  # For Damage that varies. Past these, a plan has better ways.


def from_unhurt(volley: Volley, track: Track) -> Chances:
    """The chances of the states after a volley that has no once-only effect."""
    (guard,), wounds, total = volley.guards, track.largest, track.total
    harm, strike = guard.harm, volley.critical
    if len(volley.wound) > 1 or volley.mortals or volley.carries_over or harm != guard.unsaved_harm:
        return _by_plan(volley, track)
    fails = guard.failing(guard.save)
    ordinary = critical = (36 - fails) / 36, fails / 36
    if strike != "ordinary":
        fails = 36 if strike == "unsaved" else guard.failing(guard.piercing_save)
        critical = (36 - fails) / 36, fails / 36
    attacks, test, least = attack_count(volley.attacks), volley.wound[0][1], harm.least
    if least and (least >= wounds or least == harm.amounts[-1]):
        to_slay = -(-wounds // least)
        counts = wounds_counted(volley, test, attacks, ordinary, critical, to_slay * len(track.wounds))
        if len(counts) > total:
            return counts
        states = np.zeros(total + 1)
        states[[number // to_slay * wounds + number % to_slay * least for number in range(len(counts))]] = counts
        return states
    if total > _MOST_STATES or (attacks.least + len(attacks.chances)) * volley.hits_each > _MOST_HITS:
        return _by_plan(volley, track)
    counts = wounds_counted(volley, test, attacks, ordinary, critical, NO_CAP)
    step = _one_wound(losses(harm, damage_roll(volley), wounds).tolist(), wounds, total + 1)
    after = np.zeros((len(counts), total + 1))
    after[0, 0], before = 1, after[0]
    for row in after[1:]:
        before = before.dot(step, row)
    mixed: Chances = counts.dot(after)
    return mixed


def _one_wound(loss: list[float], wounds: int, size: int) -> Chances:
    """The matrix of one unsaved wound. Laid out in rows that are one item longer, it is the same for every model."""
    loss += [0.0] * (wounds + 1 - len(loss))
    one_model = [[*loss[:left], sum(loss[left:])] + [0.0] * (wounds - left) for left in range(wounds, 0, -1)]
    sheared = np.zeros((size // wounds + 1, wounds, size + 1))
    sheared[..., : wounds + 1] = one_model
    matrix = sheared.ravel()[: size * size].reshape(size, size)
    matrix[-1, -1] = 1
    return matrix


def _by_plan(volley: Volley, track: Track) -> Chances:
    after: Chances = plan_for(volley, Space(track)).apply(np.eye(1, track.size)[None])[0, 0]
    return after
