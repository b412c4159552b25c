"""What each salvo does to one target's states. Each part of a volley is read once, however many salvos have it."""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.damage.core.plans import Space, adds_up, plan_for
from desktop_app.model.damage.core.powers import Impact
from desktop_app.model.damage.core.volley import Hitting, Volley, Wounding
from desktop_app.model.damage.defender import Defender, Sight
from desktop_app.model.damage.gauntlet.shots import Salvo
from desktop_app.model.damage.matchup import Attacker
from desktop_app.model.damage.volleys import VolleyMaker
from desktop_app.model.rules.games import Game
from desktop_app.model.rules.games.game import Setting
from desktop_app.model.rules.situation import Choices, Situation

_MOST_PLANNED = 1 << 20  # Numbers, in one target's plans.

Row = Chances | int  # The chances of the states, or the one state that is certain.


class Step(NamedTuple):
    apply: Callable[[Row], Chances]
    can_wait: bool  # As `Volley.can_wait`.
    adds_up: bool


def as_chances(row: Row, size: int) -> Chances:
    return np.eye(1, size, row)[0] if isinstance(row, int) else row


class _Rolls(NamedTuple):
    hitting: dict[Hashable, Hitting]
    wounding: dict[Hashable, Wounding]


@lru_cache(maxsize=64)
def _rolls_against(*_: Hashable) -> _Rolls:
    """Rolls to hit and to wound are shared by all targets whose units have the same rules in force."""
    return _Rolls({}, {})


class Steps:
    """For one target, attacked in one situation."""

    def __init__(self, game: Game, situation: Situation, defender: Defender, choices: Choices) -> None:
        self._defender, self._track = defender, defender.track
        self._maker = maker = VolleyMaker(game, Attacker((), situation=situation), defender, choices)
        self._rolls = _rolls_against(game, choices, *[rule for rules in maker.defence.values() for rule in rules])
        self._harms: dict[Hashable, Impact] = {}
        self._impacts: dict[Hashable, Impact] = {}
        self._steps: dict[Hashable, Step] = {}
        self._planned: dict[Hashable, Step] = {}

    def of(self, salvo: Salvo, sight: Sight) -> Step:
        toughness = self._maker.toughness(sight) if sight.front else sight.toughness
        step = self._steps.get(key := (salvo.key, toughness, sight.exposed))
        if step is None:
            step = (salvo.is_plain and self._by_powers(salvo, sight, toughness)) or self._as_plan(salvo, sight)
            self._steps[key] = step
        return step

    def _by_powers(self, salvo: Salvo, sight: Sight, toughness: int | None) -> Step | None:
        maker, entry, (hittings, woundings) = self._maker, salvo.pool[0], self._rolls
        hitting = hittings.get(salvo.hit_key)
        if hitting is None:
            hitting = hittings[salvo.hit_key] = maker.hitting(entry, self._setting(salvo))
        wounding = woundings.get(wound_key := (salvo.wound_key, toughness))
        if wounding is None:
            wounding = woundings[wound_key] = maker.wounding(entry, self._setting(salvo), sight)
        impact = self._harms.get(harm_key := (salvo.harm_key, hitting.shortcut, sight.exposed))
        if impact is None:
            impact = self._harms[harm_key] = self._impact(salvo, hitting, sight)
        counts = impact.counts(salvo.attacks, hitting, wounding)
        return None if counts is None else Step(partial(impact.after, counts), impact.can_wait, impact.adds_up)

    def _impact(self, salvo: Salvo, hitting: Hitting, sight: Sight) -> Impact:
        bare = Hitting(shortcut="critical wound") if hitting.shortcut == "critical wound" else Hitting()
        volley = self._maker.completed(salvo.pool[0].weapon, self._setting(salvo), (), bare, ())
        impact = self._impacts.get(key := (volley, self._exposed(volley, sight)))
        if impact is None:
            impact = self._impacts[key] = Impact(volley, self._track, key[1])
        return impact

    def _as_plan(self, salvo: Salvo, sight: Sight) -> Step:
        maker = VolleyMaker(self._maker.game, salvo.attacker, self._defender, self._maker.choices)
        volley, track = maker.volley(salvo.pool, sight), self._track
        if (key := (volley, self._exposed(volley, sight))) not in self._planned:
            if len(self._planned) * track.size**2 > _MOST_PLANNED:
                self._steps.clear()
                self._planned.clear()
            plan = plan_for(volley, Space(track), key[1])
            self._planned[key] = Step(
                lambda row: plan.apply(as_chances(row, track.size)[None, None])[0, 0],
                volley.can_wait,
                adds_up(volley, track),
            )
        return self._planned[key]

    def _exposed(self, volley: Volley, sight: Sight) -> int:
        return self._defender.exposed(sight, self._maker.game.pools_weapons) if volley.precise else 0

    def _setting(self, salvo: Salvo) -> Setting:
        _, weapon, conditions = salvo.pool[0]
        return Setting(salvo.rules, self._maker.defence, conditions, weapon.type == "ranged", self._maker.choices)
