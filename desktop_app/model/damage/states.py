"""The chances of a target's states, and what each state means: wounds lost, models slain, points slain."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from desktop_app.model.basics.distribution import Chances, Distribution, Outcomes, share
from desktop_app.model.damage.core.polynomials import CERTAIN, trimmed
from desktop_app.model.damage.core.transitions import FLAT, Layers
from desktop_app.model.damage.defender import CHARACTER, Defender
from desktop_app.model.damage.matchup import Attacker, Target
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.situation import Phase


class LayoutError(ValueError):
    """States were given to attacks that they can't describe. It is a fault in the caller, not in the user's input."""


def layers_of(target: Target) -> Layers:
    """The once-only effects that its states must remember."""
    return Layers(blank=int(any(rule.phrase.acts_as is v.BLANK_FIRST_FAILED_SAVE for rule in target.rules)))


class Layout:
    """How one target's states are numbered. Its tables have an item for each state of the track, and count from the
    target's start, so wounds that it had lost already are left out."""

    def __init__(self, target: Target, picked_out: bool, most_damage: int, phase: Phase | None = None) -> None:
        """If `picked_out`, characters can be hit first. A model that never dies has room for `most_damage`."""
        self.target = target
        self.defender = Defender(target, picked_out, most_damage, phase)
        self.track, self.start = self.defender.track, self.defender.start
        self.layers = layers_of(target) if target.rules else FLAT
        self.size = self.layers.depth * self.track.size

    def matches(self, other: "Layout") -> bool:
        """Whether every state means the same in both."""
        return self is other or (
            (self.target, self.track.total, self.track.forked) == (other.target, other.track.total, other.track.forked)
        )

    @cached_property
    def wounds_lost(self) -> Chances:
        return np.maximum(self.track.lost() - self.target.wounds_lost, 0).astype(float)

    @cached_property
    def models_slain(self) -> Chances:
        return self.points_slain([1.0] * len(self.target.models))

    @property
    def destroyed(self) -> Chances:
        """1 for the state of a destroyed target, and 0 for the others."""
        return np.append(np.zeros(self.track.size - 1), 1.0)

    @cached_property
    def _casualties(self) -> tuple[Outcomes, Outcomes]:
        return self.track.casualties()

    def points_slain(self, prices: Sequence[float]) -> Chances:
        """Given the price of one model of each of the target's `models`."""
        in_order = sorted(zip(self.target.models, prices, strict=True), key=lambda kind: CHARACTER in kind[0].keywords)
        running = np.cumsum([0.0, *(price for model, price in in_order for _ in range(model.count))])
        escorts, characters = self._casualties
        points = running[escorts] + running[self.track.escorts + characters]
        since: Chances = np.maximum(points - points[self.start], 0)
        return since


class States(NamedTuple):
    """Rows of chances over one layout's states. Rows are independent, so many cases can be attacked in one batch."""

    layout: Layout
    chances: Chances  # [row, state].
    after: tuple[Attacker, ...] | None = None  # If known: they are the target's start, after these have attacked.

    @property
    def on_track(self) -> Chances:
        """The chances without their layers, which only say what once-only effects are used up."""
        layout, chances, _ = self
        return chances.reshape(len(chances), -1, layout.track.size).sum(axis=1) if layout.layers.blank else chances

    def mean(self, table: Chances) -> Chances:
        """For each row, the mean of one of the layout's tables."""
        means: Chances = self.on_track.dot(table)
        return means

    def destroyed(self, row: int = 0) -> float:
        """The chance that the target is destroyed. It is exactly 1 only if nothing else can happen."""
        chances = self.on_track[row]
        return share(chances.item(-1), chances.item(self.layout.start) or chances[:-1].sum())

    def losses(self, row: int = 0) -> tuple[Distribution, Distribution]:
        """The wounds lost and the models slain."""
        layout, track = self.layout, self.layout.track
        lost, dead = track.losses(self.on_track[row])
        if layout.start:
            lost = lost[layout.target.wounds_lost :]
            dead = dead[len(track.wounds) - len(track.living(layout.start)) :]
        return Distribution(trimmed(lost)), Distribution(trimmed(dead) if layout.defender.can_die else CERTAIN)
