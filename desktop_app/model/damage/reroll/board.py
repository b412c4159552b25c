"""The tables of values that the solver fills in, and its one decision: to keep a die, or to re-roll it.

Values are arrays [..., channel, spent, layer, state]: for each state, the mean reward if the attacks go on from there.
`spent` and `layer` are as in `core.plans`. Channel `GONE` is the value without the re-roll, and `HELD` that with it in
hand. Each further channel is the chance that the best play spends it on one group of `Use`s.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.damage.core.transitions import Transition
from desktop_app.model.damage.fight import Fight

Die = Literal["miss", "hit", "failed wound", "wound", "damage"]
Values = Chances
# Takes the values after something happens, and gives those before.
Pull = Callable[[Values], Values]

GONE, HELD = 0, 1

_CLEARLY = 1 + 1e-12  # A re-roll that gains less than this gains only by rounding.
_LARGEST_ARRAY = 1 << 25
_DENSE_STATES = 128


class Use(NamedTuple):
    """A kind of die in one pool, on which the re-roll may be spent."""

    turn: int
    pool: int
    die: Die


class TooLarge(Exception):
    """Solving it would take too long, or too much memory."""


class Board:
    """What all the pools of one solution share: the states that can be reached, the channels, and the work left."""

    def __init__(self, fight: Fight, groups: Sequence[Sequence[Use]], work: int) -> None:
        """Each group of uses gets a channel. It gives up after so much `work`."""
        self.track = track = fight.track
        self.channel_of = {use: channel for channel, group in enumerate(groups, HELD + 1) for use in group}
        self.channels = HELD + 1 + len(groups)
        self.exact = True  # Until some step shows the player less than the dice do.
        self._work_left = work
        # Only the states that the fight can reach are kept.
        start = fight.defender.start
        stop = track.size if track.forked else min(track.size, start + fight.extent.damage + 1)
        self.window = slice(start, stop)
        self.states = stop - start

    def spend(self, work: int, held: int = 0) -> None:
        """Call this before so much work, which holds so many numbers at once."""
        checkpoint()
        self._work_left -= work
        if self._work_left < 0 or held > _LARGEST_ARRAY:
            raise TooLarge

    def choose(self, kept: Values, rerolled: Chances, use: Use) -> Values:
        """The better of keeping a die and re-rolling it, which has no channels. `kept` itself if that always is."""
        better = rerolled > kept[..., HELD, :, :, :] * _CLEARLY
        if not better.any():
            return kept
        chosen = kept.copy()
        np.copyto(chosen[..., HELD, :, :, :], rerolled, where=better)
        if self.channel_of:
            chosen[..., HELD + 1 :, :, :, :] *= ~better[..., None, :, :, :]
            if use in self.channel_of:
                chosen[..., self.channel_of[use], :, :, :] += better
        return chosen

    def pull(self, step: Transition, most_lost: int) -> Pull:
        """The engine's `step` on the bare track, turned to act on values. It costs at most so many wounds.

        States further apart than the step reaches can share one probing row, so a few rows show the whole matrix.
        """
        size, states = self.track.size, np.arange(self.window.start, self.window.stop)
        probes = min(self.states, most_lost * self.track.row + 1) if self.track.forked else min(size, most_lost + 1)
        self.spend(probes * size, probes * size)
        rows = np.zeros((probes, size))
        probe_of = (states - states[0]) % probes
        rows[probe_of, states] = 1
        moved = step(rows)
        diagonals = []
        for distance in range(min(probes, self.states)):
            ends = states[distance:]
            if (weights := moved[probe_of[: len(ends)], ends]).any():
                diagonals.append((distance, weights))
        return _by_diagonals(diagonals) if self.states > _DENSE_STATES else _by_matrix(diagonals, self.states)


def _by_matrix(diagonals: list[tuple[int, Chances]], size: int) -> Pull:
    matrix = np.zeros((size, size))
    for distance, weights in diagonals:
        origins = np.arange(len(weights))
        matrix[origins + distance, origins] = weights
    return lambda values: (values.reshape(-1, size) @ matrix).reshape(values.shape)


def _by_diagonals(diagonals: list[tuple[int, Chances]]) -> Pull:
    def pull(values: Values) -> Values:
        before = np.zeros(values.shape)
        for distance, weights in diagonals:
            before[..., : len(weights)] += values[..., distance:] * weights
        return before

    return pull
