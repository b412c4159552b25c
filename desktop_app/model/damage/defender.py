"""A target as the engine sees it: its models in the order of damage, and how it looks in each state."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import quote
from desktop_app.model.basics.wording import counted
from desktop_app.model.damage.core.track import Track
from desktop_app.model.damage.matchup import Matchup, Model, Target
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.rule import Rule, StrengthTest
from desktop_app.model.rules.situation import Phase

CHARACTER = "character"
_BLAST_GROUP = 5
_TOUGHNESS = (v.TOUGHNESS, v.SET_TOUGHNESS)


class Sight(NamedTuple):
    """The facts about a target that an attack depends on. They change as its models die."""

    toughness: int | None
    keywords: frozenset[str]
    fives: int  # Full groups of five living models.
    exposed: int  # Characters up to the first living one.
    front: tuple[int, ...] = ()  # The kinds of model whose Toughness counts, if rules may change it.
    strength: frozenset[str] = frozenset()  # The `keyword` of each of the attacker's `StrengthTest`s that holds.

    @property
    def traits(self) -> frozenset[str]:
        """What a rule's tests are held against."""
        return self.keywords | self.strength if self.strength else self.keywords

    def since(self, opening: "Sight") -> "Sight":
        """As a later pool sees it: its size for Blast and its strength are read when the unit starts to attack."""
        return Sight(self.toughness, self.keywords, opening.fives, self.exposed, self.front, opening.strength)


# Sights, each with the states that have it; None for all of them.
Sights = list[tuple[Sight, NDArray[np.bool_] | None]]


def damage_order(target: Target) -> list[Model]:
    """The kinds of model in the order in which they take damage."""
    models = [model for model in target.models if model.count]
    return sorted(models, key=lambda model: CHARACTER in model.keywords) if len(models) > 1 else models


def phase_of_wounds(matchup: Matchup) -> Phase | None:
    """The phase of all the attacks, if the target's Wounds depend on it."""
    for model in matchup.target.models:
        for rule in model.rules + matchup.target.rules:
            if rule.phase and rule.phrase is v.WOUNDS:
                phases = {attacker.situation.phase for attacker in matchup.attackers}
                if len(phases) > 1:
                    raise InputError(
                        f"{quote(rule.text)} can't be applied when units both shoot and fight: a model keeps "
                        "its Wounds throughout. Leave its phase out, or work out each phase by itself."
                    )
                return next(iter(phases), None)
    return None


class Defender:
    def __init__(self, target: Target, picked_out: bool, most_damage: int, phase: Phase | None = None) -> None:
        """`picked_out` says that Precision may reach its characters first; it never takes over `most_damage`.

        `phase` is as from `phase_of_wounds`.
        """
        self.target, self.phase = target, phase
        self.kinds = damage_order(target)
        self.wounds: list[int | None] = []  # Of each kind, with the rules that change them.
        self._toughness_changes = False
        wounds: list[int] = []
        kinds: list[int] = []
        escorts = 0
        for index, model in enumerate(self.kinds):
            self.wounds.append(model.wounds)
            if model.rules or target.rules:
                self._read(index, model.rules + target.rules)
            # The states stop short of killing a model that never dies, and so of reaching those behind it.
            wounds.append(self.wounds[index] or most_damage + target.wounds_lost + 1)
            wounds += [self.wounds[index] or 1] * (model.count - 1)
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
        self._seen: dict[int, Sight] = {}
        self._sights: dict[tuple[bool, bool], Sights] = {}

    def _read(self, kind: int, rules: tuple[Rule, ...]) -> None:
        """Takes in the rules that change the Wounds or the Toughness of one kind of model."""
        more = 0
        for rule in rules:
            if rule.phrase is v.WOUNDS and rule.phase in (None, self.phase):
                more += rule.number
            elif rule.phrase in _TOUGHNESS:
                self._toughness_changes = True
        if more and (wounds := self.wounds[kind]):
            self.wounds[kind] = max(wounds + more, 1)

    def sight(self, state: int) -> Sight:
        if state not in self._seen:
            self._seen[state] = self._find_sight(state)
        return self._seen[state]

    def _find_sight(self, state: int) -> Sight:
        track = self.track
        living = (track.living(state) or [len(track.wounds) - 1]) if state else range(len(track.wounds))
        if len(self.kinds) == 1 and not self._toughness_changes:
            only = self.kinds[0]
            return Sight(only.toughness, self.target.keywords | only.keywords, len(living) // _BLAST_GROUP, 0)
        models = {kind: self.kinds[kind] for kind in {track.kinds[position] for position in living}}
        toughness, front = None, []
        if all(model.toughness for model in self.kinds):
            front = [kind for kind, model in models.items() if CHARACTER not in model.keywords] or list(models)
            toughness = max([models[kind].toughness or 0 for kind in front])
        exposed = 0
        if track.forked:
            exposed = next((position + 1 - track.escorts for position in living if position >= track.escorts), 0)
        keywords = self.target.keywords.union(*[model.keywords for model in models.values()])
        counting = tuple(sorted(front)) if self._toughness_changes else ()
        return Sight(toughness, keywords, len(living) // _BLAST_GROUP, exposed, counting)

    def opening(self, state: int, tests: frozenset[StrengthTest]) -> Sight:
        """How it looks to a unit with these `tests` that starts to attack."""
        sight = self.sight(state)
        return sight._replace(strength=self._strength(state, tests)) if tests else sight

    def exposed(self, sight: Sight, looks_anew: bool) -> int:
        """How many characters Precision can pick out: all of them, unless each pool `looks_anew` for the first."""
        return sight.exposed if looks_anew else len(self.track.wounds) - self.track.escorts

    def prospects(self, tests: frozenset[StrengthTest], first: bool) -> tuple[Sight, list[Sight]]:
        """Its `opening` at the start, and how it may look to any pool of such a unit, which may attack `first`."""
        start = self.opening(self.start, tests)
        strengths = [start.strength] if first or not tests else list(self.strengths(tests))
        sights = self.sights(False, False)
        return start, [sight._replace(fives=start.fives, strength=each) for each in strengths for sight, _ in sights]

    def _strength(self, state: int, tests: frozenset[StrengthTest]) -> frozenset[str]:
        """As `Sight.strength`. A unit's strength is its models, and a lone model's is its wounds."""
        track = self.track
        state = min(state, track.size - 2)  # A destroyed target goes with the state before it.
        living = len(track.living(state))
        left, full = living, len(track.wounds)
        if full == 1 and self.wounds[0]:
            left, full = track.total - state, track.total
        return frozenset([test.keyword for test in tests if test.holds(left, full, living)])

    def strengths(self, tests: frozenset[StrengthTest]) -> dict[frozenset[str], NDArray[np.bool_]]:
        """Each `strength` that it can have from its start on, with the states that have it."""
        track = self.track
        states = np.maximum(np.arange(track.size), self.start)
        losses = track.lost() if len(track.wounds) == 1 and self.wounds[0] else np.add(*track.casualties())
        _, firsts, places = np.unique(losses[states], return_index=True, return_inverse=True)
        found: dict[frozenset[str], list[int]] = {}
        for place, state in enumerate(states[firsts].tolist()):
            found.setdefault(self._strength(state, tests), []).append(place)
        return {strength: np.isin(places, own) for strength, own in found.items()}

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
            toughness, keywords, fives, exposed, front, _ = self.sight(self.start + first)
            found.setdefault(Sight(toughness, keywords, fives * by_fives, exposed * by_exposed, front), []).append(
                number
            )
        if len(found) == 1:
            return [(next(iter(found)), None)]
        return [(sight, (stage[:, None] == numbers).any(axis=1)) for sight, numbers in found.items()]
