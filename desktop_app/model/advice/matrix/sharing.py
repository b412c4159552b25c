"""Runs many matchups through the engine, doing once what they have in common.

A pool is read once against a target, whichever unit or loadout it is in. A plan, with its tallies and transitions, is
made once for all the pools that come to the same numbers against targets of the same shape. An attack that opens
several matchups is resolved once. Hazardous is left out: it changes nothing for the target.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.damage.core.plans import Plan
from desktop_app.model.damage.core.volley import Volley
from desktop_app.model.damage.defender import Sight
from desktop_app.model.damage.engine import chance_destroyed, losses
from desktop_app.model.damage.fight import Assault, Fight
from desktop_app.model.damage.matchup import Attacker, Matchup
from desktop_app.model.damage.pools import Pool
from desktop_app.model.damage.volleys import VolleyMaker

_KEPT_NUMBERS = 1 << 22  # Roughly: the plans are dropped when their transitions would hold more.

_Plans = dict[tuple[Volley, int], Plan]


class Ending(NamedTuple):
    """How a matchup leaves its target."""

    fight: Fight
    states: Chances  # One row.
    damage: float  # Means.
    slain: float

    @property
    def destroyed(self) -> float:
        return chance_destroyed(self.fight, self.states, self.fight.matchup.attackers)


class SharedWork:
    """For one thread. It does best when the matchups against one target come one after another."""

    def __init__(self) -> None:
        self._against: Hashable = None
        self._volleys: dict[Hashable, Volley] = {}
        self._endings: dict[tuple[Attacker, ...], Ending] = {}
        self._plans: dict[Hashable, _Plans] = {}
        self._kept = 0

    def mean_damage(self, matchup: Matchup) -> float:
        return self.ending(matchup).damage

    def ending(self, matchup: Matchup) -> Ending:
        """Raises `InputError` where `engine.evaluate` does."""
        if (against := (matchup.target, matchup.game, matchup.choices)) != self._against:
            self._against, self._volleys, self._endings = against, {}, {}
        if self._kept > _KEPT_NUMBERS:
            self._plans, self._kept = {}, 0
        ending = self._endings.get(matchup.attackers)
        if ending is None:
            ending = self._endings[matchup.attackers] = self._work_out(matchup)
        return ending

    def _work_out(self, matchup: Matchup) -> Ending:
        fight, attackers = Fight(matchup), matchup.attackers
        states, done = fight.start(), 0
        before = self.ending(replace(matchup, attackers=attackers[:-1])) if len(attackers) > 1 else None
        if before and _shape(before.fight) == _shape(fight):
            states, done = before.states[None], len(attackers) - 1
        for index in range(done, len(attackers)):
            assault = _SharingAssault(fight, attackers[index], self._volleys, self._plans)
            known = len(assault.shared)
            states = assault.attack(states, first=not index)
            self._kept += (len(assault.shared) - known) * (states.size**2 + 1000)
        damage, slain = losses(fight, states[0])
        return Ending(fight, states[0], damage.mean, slain.mean)


def _shape(fight: Fight) -> Hashable:
    """All that a plan knows of the target, besides its volley."""
    track = fight.track
    return tuple(track.wounds), tuple(track.kinds), track.escorts, track.one_takes_all, fight.layers


class _SharingReader(VolleyMaker):
    def __init__(self, fight: Fight, attacker: Attacker, volleys: dict[Hashable, Volley]) -> None:
        super().__init__(fight.game, attacker, fight.defender, fight.matchup.choices)
        self._known = volleys

    def volley(self, pool: Pool, sight: Sight) -> Volley:
        entries = tuple([(entry.weapon, entry.conditions) for entry in pool])
        key = (entries, self.attacker.rules, self.attacker.situation, sight, self.forked)
        volley = self._known.get(key)
        if volley is None:
            volley = self._known[key] = super().volley(pool, sight)
        return volley


class _SharingAssault(Assault):
    def __init__(
        self, fight: Fight, attacker: Attacker, volleys: dict[Hashable, Volley], plans: dict[Hashable, _Plans]
    ) -> None:
        super().__init__(fight, attacker)
        self.maker = _SharingReader(fight, attacker, volleys)
        self.shared = self._plans = plans.setdefault((fight.game.key, _shape(fight), self.space[1:]), {})

    def nest(self, pools: Sequence[Pool], sight: Sight) -> list[Plan]:
        """A game that nests its plans uses no others, so they can be told apart by whether they are parted."""
        return [self.shared.setdefault((plan.volley, plan.parted), plan) for plan in super().nest(pools, sight)]
