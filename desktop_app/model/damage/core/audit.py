"""What a volley's wounds meet on their way, on average: the figures between "wounds" and "wounds lost".

Against unlike models these depend on whose turn it is. So the audit finds the *visits* of each kind of wound: for
every state, the expected number of such wounds that arrive while the target is in it.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.damage.core.batches import Batch, horner
from desktop_app.model.damage.core.plans import Staged
from desktop_app.model.damage.core.polynomials import binomials, mortal_wounds
from desktop_app.model.damage.core.transitions import Blow, Transition, damage_roll, dealt, point_transition, spare_step
from desktop_app.model.damage.core.volley import NEVER, Harm, Volley


@dataclass(slots=True)
class Toll:
    """Expected counts, added up as the audit goes."""

    failed_saves: float = 0.0
    blanked: float = 0.0  # Failed saves that deal nothing.
    damage: float = 0.0  # From failed saves, and from wounds that allow none.
    mortals: float = 0.0  # Other mortal wounds.
    ignored: float = 0.0  # Points of either that the models shrug off.

    def add_damage(self, wounds: float, harm: Harm, roll: Chances) -> None:
        damage = wounds * dealt(harm, roll).mean
        self.damage += damage
        self.ignored += damage * (NEVER - harm.ignored_on) / 6

    def add_mortals(self, points: float, ignored_on: int) -> None:
        self.mortals += points
        self.ignored += points * (NEVER - ignored_on) / 6


def is_even(volley: Volley) -> bool:
    """Whether every wound meets the same defence, whatever the target's state."""
    return not volley.remembers and len(set(volley.guards)) == 1


def audit_even(toll: Toll, volley: Volley, ordinary: float, critical: float) -> None:
    """For a volley that `is_even`, given its expected ordinary and critical wounds."""
    guard, roll = volley.guards[0], damage_roll(volley)
    failed = ordinary * guard.failing(guard.save) / 36
    if volley.critical == "unsaved":
        toll.add_damage(critical, guard.unsaved_harm, roll)
    elif volley.critical != "none":
        failed += critical * guard.failing(guard.piercing_save) / 36
    toll.failed_saves += failed
    toll.add_damage(failed, guard.harm, roll)
    if volley.mortals:
        toll.add_mortals(critical * volley.mortals.mean, guard.mortals_ignored_on)


def audit_saves(toll: Toll, plan: Staged, states: Chances) -> None:
    """The first half of an itemised plan, from one row of `states`."""
    for rows, _, counts in plan.cases(states):
        rows = plan.widened(rows)
        joint = plan.with_saves_of_criticals(counts) if counts.ndim == 2 else counts[:, None]
        if plan.piercing:
            _audit_batch(toll, plan, plan.piercing, joint.sum(axis=0)[:, None, None] * rows, saved=True)
            stack = np.tensordot(joint, plan.resolver.spread(plan.piercing, rows, joint.shape[1] - 1), 1)
        else:
            stack = joint.sum(axis=1)[:, None, None] * rows
        _audit_batch(toll, plan, plan.ordinary, stack, saved=True)


def audit_late(toll: Toll, plan: Staged, stack: Chances) -> None:
    """The second half of an itemised plan, from the stack that `finish` takes."""
    volley, resolver = plan.volley, plan.resolver
    stack = stack.reshape(len(stack), -1, plan.width)
    if plan.unsaved:
        _audit_batch(toll, plan, plan.unsaved, stack, saved=False)
    if volley.mortals:
        starts = _visits(plan.mortals, plan.after_unsaved(stack))
        points = mortal_wounds(volley.mortals).polynomial()[:, None, None] * starts
        visits = _visits(point_transition(volley, resolver.track, resolver.layers), points)
        for _, kind, arriving in _by_kind(plan, visits, 0):
            toll.add_mortals(arriving, volley.guards[kind].mortals_ignored_on)


def _audit_batch(toll: Toll, plan: Staged, batch: Batch, stack: Chances, saved: bool) -> None:
    resolver = plan.resolver
    for bands, left in resolver.parts(batch, stack):
        for index, band in enumerate(bands):
            taken, later = left, sum(other.weight for other in bands[index + 1 :])
            if later:
                split = binomials(len(left) - 1, band.weight / (band.weight + later), later / (band.weight + later))
                taken, left = np.tensordot(split.T, left, 1), resolver.take_band(band, later, left)
            _audit_blow(toll, plan, band.blow, _visits(resolver.transition(band.blow), taken), saved)


def _audit_blow(toll: Toll, plan: Staged, blow: Blow, visits: Chances, saved: bool) -> None:
    volley, layers = plan.volley, plan.resolver.layers
    for layer, kind, arriving in _by_kind(plan, visits, blow.exposed):
        landed = arriving * blow.lands[kind] / blow.out_of
        toll.failed_saves += landed * saved
        if blow.blankable and not layer & layers.blank:
            toll.blanked += landed
        else:
            toll.add_damage(landed, blow.harms[kind], damage_roll(volley, spare_step(volley, layers, layer) > 0))


def _visits(step: Transition, stack: Chances) -> Chances:
    """The visits of the wounds, if item n of `stack` takes n of them."""
    if len(stack) == 1:
        return np.zeros(stack.shape[1:])
    return horner(step, np.cumsum(stack[:0:-1], axis=0)[::-1])


def _by_kind(plan: Staged, visits: Chances, exposed: int) -> Iterator[tuple[int, int, float]]:
    """Each layer and kind of model, with its visits."""
    track = plan.resolver.track
    for layer, row in enumerate(visits.sum(axis=0).reshape(-1, track.size)):
        for kind, arriving in enumerate(np.bincount(track.turn(exposed).kind, row).tolist()):
            if arriving:
                yield layer, kind, arriving
