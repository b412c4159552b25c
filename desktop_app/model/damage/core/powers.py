"""A volley put together from two halves that many volleys share.

The chances of each number of wounds depend only on the attacks and their rolls. What so many wounds do depends only on
the Damage and the target, and is kept as a stack of matrices, one for each number. The first half weighs the second.
The same volley through a `Plan` gives the same chances, which is quicker if it is used just once.
"""

from functools import lru_cache

import numpy as np

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.damage.core.batches import Band, Batch
from desktop_app.model.damage.core.plans import Space, Staged, adds_up
from desktop_app.model.damage.core.polynomials import NO_CAP
from desktop_app.model.damage.core.tally import Worth, attack_count, tally, wounds_counted
from desktop_app.model.damage.core.track import Track
from desktop_app.model.damage.core.transitions import FLAT, wound_transition
from desktop_app.model.damage.core.volley import AUTOMATIC, Attacks, Hitting, Volley, Wounding
from desktop_app.model.rules.values import ONE

MOST_STATES = 72
_MOST_NUMBERS = 1 << 18  # In one stack.
_FEW_HITS = 32  # So few are counted in full, so that targets of any size can share the count.


class Powers:
    """Item n of its stack is the matrix of n counted wounds, whose saves fall into one band or two."""

    def __init__(self, track: Track, bands: tuple[Band, ...], damage: Volley) -> None:
        identity, weight = np.identity(track.size), sum(band.weight for band in bands)
        self._steps = [
            wound_transition(band.blow, damage, track, FLAT)(identity) * (band.weight / weight) for band in bands
        ]
        self._stack = identity[None]

    def first(self, number: int) -> Chances:
        """So many items. Threads may share it: a stack is replaced, never changed."""
        stack = self._stack
        if len(stack) < number:
            stack = self._stack = self._grown(stack, number)
        return stack[:number]

    def _grown(self, known: Chances, number: int) -> Chances:
        size, done = known.shape[1], len(known)
        stack = np.empty((min(max(number, 2 * done, 8), max(number, _MOST_NUMBERS // size**2)), size, size))
        stack[:done] = known
        if len(self._steps) == 2:  # One more die is in the band that goes first, or in the one that goes last.
            early, late = self._steps
            for wounds in range(done, len(stack)):
                stack[wounds] = early.dot(stack[wounds - 1]) + stack[wounds - 1].dot(late)
            return stack
        while done < len(stack):
            more = min(done, len(stack) - done)
            np.matmul(stack[:more], stack[done - 1].dot(self._steps[0]), out=stack[done : done + more])
            done += more
        return stack


_powers = lru_cache(maxsize=128)(Powers)


class Impact:
    """What the wounds of like volleys do to one target, however many attacks there are and whatever they roll."""

    def __init__(self, volley: Volley, track: Track, exposed: int) -> None:
        """`volley` has no single re-rolls. It has no attacks either, and its rolls to hit and to wound are ignored."""
        self.can_wait, self.adds_up = volley.can_wait, adds_up(volley, track)
        self._most_wounds = 0  # That a stack may hold.
        if track.size > MOST_STATES or volley.mortals or volley.remembers:
            return
        plan = Staged(volley, Space(track), exposed, parted=False)
        if plan.piercing or not _has_powers(plan.ordinary) or (plan.unsaved and not _has_powers(plan.unsaved)):
            return
        # Only what a transition reads, so that weapons that differ in anything else share their stacks.
        damage = Volley(
            (),
            AUTOMATIC,
            (),
            (),
            volley.damage,
            volley.low_damage,
            volley.damage_rerolled,
            carries_over=volley.carries_over,
        )
        self._ordinary = _powers(track, plan.ordinary.orders[0].bands, damage)
        self._late = plan.unsaved and _powers(track, plan.unsaved.orders[0].bands, damage)
        worth = plan.worth
        self._worth = (*worth.ordinary.tolist(), *worth.critical.tolist(), worth.apart)
        self._cap, self._most_wounds = worth.cap, _MOST_NUMBERS // track.size**2

    def counts(self, attacks: tuple[Attacks, ...], hitting: Hitting, wounding: Wounding) -> Chances | None:
        """The chances of each number of wounds. None if the volley is of another shape, or too large."""
        if not self._most_wounds:
            return None
        counts = _few_counts(attacks, hitting, wounding, self._worth)
        if counts is None:
            counts = _counts(attacks, hitting, wounding, self._worth, self._cap)
            if max(counts.shape) > self._most_wounds:
                return None
        return counts

    def after(self, counts: Chances, before: Chances | int) -> Chances:
        """The chances of the states after such `counts`, from those `before` or from that one state."""
        stack = self._ordinary.first(len(counts))
        spread = stack[:, before] if isinstance(before, int) else before @ stack
        row: Chances = counts.T.dot(spread)
        if self._late:  # There is a row for each number of late wounds.
            row = row.ravel().dot(self._late.first(len(row)).reshape(row.size, -1))
        return row


def _has_powers(batch: Batch) -> bool:
    return len(batch.orders) == 1 and 1 <= len(batch.orders[0].bands) <= 2


_Worth = tuple[float, float, float, float, bool]  # The chances of an ordinary wound, of a critical one, and `apart`.


@lru_cache(maxsize=16384)
def _few_counts(attacks: tuple[Attacks, ...], hitting: Hitting, wounding: Wounding, worth: _Worth) -> Chances | None:
    volley = _rolls(attacks, hitting, wounding)
    return _tally(volley, worth, NO_CAP) if volley.most_attacks * volley.hits_each <= _FEW_HITS else None


@lru_cache(maxsize=256)
def _counts(attacks: tuple[Attacks, ...], hitting: Hitting, wounding: Wounding, worth: _Worth, cap: int) -> Chances:
    return _tally(_rolls(attacks, hitting, wounding), worth, cap)


def _rolls(attacks: tuple[Attacks, ...], hitting: Hitting, wounding: Wounding) -> Volley:
    """All of a volley that a tally reads."""
    return Volley(attacks, hitting.test, wounding, (), ONE, 0, False, hitting.extra_hits, hitting.shortcut)


def _tally(volley: Volley, worth: _Worth, cap: int) -> Chances:
    if len(volley.wound) == 1 and not worth[4]:
        return wounds_counted(volley, volley.wound[0][1], attack_count(volley.attacks), worth[:2], worth[2:4], cap)
    ordinary = np.array(worth[:2])
    critical = ordinary if worth[:2] == worth[2:4] else np.array(worth[2:4])
    return tally(volley, Worth(ordinary, critical, cap, worth[4]))[0, 0]
