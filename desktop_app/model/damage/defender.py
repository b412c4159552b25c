"""A target as the engine sees it: its models in the order of damage, and how it looks in each state."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.wording import counted
from desktop_app.model.damage.core.track import Track
from desktop_app.model.damage.matchup import Model, Target

CHARACTER = "character"
_BLAST_GROUP = 5


class Sight(NamedTuple):
    """The facts about a target that an attack depends on. They change as its models die."""

    toughness: int | None
    keywords: frozenset[str]
    fives: int  # Full groups of five living models.
    exposed: int  # Characters up to the first living one.


# Sights, each with the states that have it; None for all of them.
Sights = list[tuple[Sight, NDArray[np.bool_] | None]]


def damage_order(target: Target) -> list[Model]:
    """The kinds of model in the order in which they take damage."""
    models = [model for model in target.models if model.count]
    return sorted(models, key=lambda model: CHARACTER in model.keywords) if len(models) > 1 else models


class Defender:
    def __init__(self, target: Target, picked_out: bool, most_damage: int) -> None:
        """`picked_out` says that Precision may reach its characters first; it never takes over `most_damage`."""
        self.target = target
        self.kinds = damage_order(target)
        wounds: list[int] = []
        kinds: list[int] = []
        escorts = 0
        for index, model in enumerate(self.kinds):
            # The states stop short of killing a model that never dies, and so of reaching those behind it.
            wounds.append(model.wounds or most_damage + target.wounds_lost + 1)
            wounds += [model.wounds or 1] * (model.count - 1)
            kinds += [index] * model.count
            escorts += 0 if CHARACTER in model.keywords else model.count
        forked, endless = picked_out and 0 < escorts < len(wounds), self.kinds[0].wounds is None
        self.track = Track(wounds, kinds, escorts if forked else None, endless)
        # Whether attacks can slay any of its models.
        self.can_die = not endless or (forked and self.kinds[kinds[escorts]].wounds is not None)
        if target.wounds_lost >= self.track.total:
            has = counted(self.track.total, "wound")
            raise InputError(f"The target has {has}, so it can't start with {target.wounds_lost:,} already lost.")
        self.start = self.track.state(target.wounds_lost)
        self._sights: dict[tuple[bool, bool], Sights] = {}

    def sight(self, state: int) -> Sight:
        track = self.track
        living = track.living(state) or [len(track.wounds) - 1]
        if len(self.kinds) == 1:
            only = self.kinds[0]
            return Sight(only.toughness, self.target.keywords | only.keywords, len(living) // _BLAST_GROUP, 0)
        models = [self.kinds[kind] for kind in {track.kinds[position] for position in living}]
        toughness = None
        if all(model.toughness for model in self.kinds):
            front = [model for model in models if CHARACTER not in model.keywords] or models
            toughness = max([model.toughness or 0 for model in front])
        exposed = 0
        if track.forked:
            exposed = next((position + 1 - track.escorts for position in living if position >= track.escorts), 0)
        keywords = self.target.keywords.union(*[model.keywords for model in models])
        return Sight(toughness, keywords, len(living) // _BLAST_GROUP, exposed)

    def sights(self, by_fives: bool, by_exposed: bool) -> Sights:
        """The different sights that it can offer from its start on. `fives` and `exposed` count only if asked for."""
        key = (by_fives, by_exposed and self.track.forked)
        if key not in self._sights:
            self._sights[key] = self._find_sights(*key)
        return self._sights[key]

    def _find_sights(self, by_fives: bool, by_exposed: bool) -> Sights:
        if len(self.kinds) == 1 and not by_fives:
            return [(self.sight(self.start)._replace(fives=0), None)]
        track = self.track
        dead_escorts, dead_characters = track.casualties()
        kinds = np.array([*track.kinds, len(self.kinds)])
        base = len(track.wounds) + 2
        stage = np.where(dead_escorts < track.escorts, kinds[dead_escorts], base - 1) * base
        stage += dead_characters if by_exposed else kinds[track.escorts + dead_characters]
        if by_fives:
            stage = stage * base + (len(track.wounds) - dead_escorts - dead_characters) // _BLAST_GROUP
        # A destroyed target goes with the state before it, and states before the start with the start.
        stage[-1] = stage[-2]
        stage[: self.start] = stage[self.start]
        stages, firsts = np.unique(stage[self.start :], return_index=True)
        found: dict[Sight, list[int]] = {}
        for number, first in zip(stages.tolist(), firsts.tolist(), strict=True):
            toughness, keywords, fives, exposed = self.sight(self.start + first)
            found.setdefault(Sight(toughness, keywords, fives * by_fives, exposed * by_exposed), []).append(number)
        if len(found) == 1:
            return [(next(iter(found)), None)]
        return [(sight, (stage[:, None] == numbers).any(axis=1)) for sight, numbers in found.items()]
