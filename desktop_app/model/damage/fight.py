"""Carries the chances of a target's states through the attackers of a matchup.

This is the engine's working surface: `engine.evaluate` reads its end, and the steps and the advice its middle.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.damage.checks import Extent, checked_extent
from desktop_app.model.damage.core.nesting import nested, nested_plans
from desktop_app.model.damage.core.plans import Plan, Space, plan_for
from desktop_app.model.damage.core.transitions import FLAT, Layers
from desktop_app.model.damage.core.volley import Volley
from desktop_app.model.damage.defender import Defender, Sight, Sights
from desktop_app.model.damage.forecast import check_work
from desktop_app.model.damage.matchup import Attacker, Matchup
from desktop_app.model.damage.pools import SINGLE_REROLLS, Pool, pools_of
from desktop_app.model.damage.volleys import VolleyMaker
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.games import GAMES


class Fight:
    """States are arrays [row, state]. Rows are independent, so many starting points can go through at once."""

    def __init__(self, matchup: Matchup) -> None:
        extent = checked_extent(matchup)
        self.matchup = matchup
        self.phrases = extent.phrases  # On any attacker or weapon, whether or not they hold.
        self.game = GAMES[matchup.game]
        self.defender = Defender(matchup.target, v.PRECISION in self.phrases, extent.damage)
        self.track = self.defender.track
        self.layers = FLAT
        for rule in matchup.target.rules:
            if rule.phrase is v.BLANK_FIRST_FAILED_SAVE:
                self.layers = Layers(blank=1)
        self.size = self.layers.depth * self.track.size
        self.work = 0.0  # As foreseen, in steps of arithmetic; none to speak of if it is small.
        if not self._is_small(extent):
            self.work = check_work(self, (Assault(self, attacker) for attacker in matchup.attackers))

    def start(self) -> Chances:
        """The states before any attack, in one row."""
        states = np.zeros((1, self.size))
        states[0, self.defender.start] = 1
        return states

    def on_track(self, states: Chances) -> Chances:
        """The states without their layers, as `Track.losses` takes them. The last is that of a destroyed target."""
        size = self.track.size
        return states if states.shape[-1] == size else states.reshape(*states.shape[:-1], -1, size).sum(axis=-2)

    def _is_small(self, extent: Extent) -> bool:
        """Whether it is quick whatever its rules, so that foreseeing its cost would only slow it down."""
        layers = 2 ** len(self.phrases & SINGLE_REROLLS)
        hits = extent.hits * (3 if v.CRITICAL_MORTALS in self.phrases else 1)
        return extent.entries <= 40 and hits <= 250 and extent.damage <= 2_000 and self.size * layers <= 256


class Assault:
    """One unit's attacks in a fight. It keeps its plans, so using it again costs less.

    The unit need not be one of the matchup's, unless it alone has Precision, or the target can't die: the states
    are laid out for the matchup's own attackers. While it attacks, states are arrays as `Plan` takes them.
    """

    def __init__(self, fight: Fight, attacker: Attacker) -> None:
        self.fight, self.attacker = fight, attacker
        self.pools = pools_of(attacker, fight.game)
        self.maker = VolleyMaker(fight.game, attacker, fight.defender, fight.matchup.choices)
        self.space = Space(fight.track, fight.layers)
        if attacker.rules:
            shared = {rule.phrase for rule in attacker.rules}
            layers = fight.layers._replace(unit_reroll=fight.layers.depth * (v.REROLL_ONE_DAMAGE in shared))
            on_hits = int(v.REROLL_ONE_HIT in shared)
            self.space = Space(fight.track, layers, on_hits, (1 + on_hits) * (v.REROLL_ONE_WOUND in shared))
        self._plans: dict[tuple[Volley, int], Plan] = {}
        self._nests: dict[tuple[Volley, ...], list[Plan]] = {}

    def attack(self, states: Chances, first: bool = False) -> Chances:
        """The fight's states after all the unit's attacks. Pass `first` if they are those of `Fight.start`."""
        total = None
        for sight, part in self.openings(self.enter(states), first):
            if self.fight.game.pools_weapons:
                for index, pool in enumerate(self.pools):
                    part = self.attack_with(pool, part, sight, first and not index)
            else:
                part = nested(self.nest(self.pools, sight), len(part))(part)
            total = part if total is None else total + part
        return states if total is None else self.leave(total)

    def enter(self, states: Chances) -> Chances:
        """The fight's states, with all the unit's single re-rolls still in hand."""
        shape = self.space.shape
        if shape == (1, states.shape[1]):
            return states[:, None]
        wide = np.zeros((len(states), *shape))
        wide[:, 0, : states.shape[1]] = states
        return wide

    def leave(self, states: Chances) -> Chances:
        """Undoes `enter`, forgetting which re-rolls were spent."""
        if states.shape[1:] == (1, self.fight.size):
            return states[:, 0]
        total: Chances = states.reshape(len(states), -1, self.fight.size).sum(axis=1)
        return total

    def openings(self, states: Chances, first: bool) -> list[tuple[Sight, Chances]]:
        """Splits `states` by what is read once, before any of the unit's weapons."""
        defender = self.fight.defender
        if first:
            return [(defender.sight(defender.start), states)]
        groups: dict[object, tuple[Sight, Chances]] = {}
        for sight, part in self._split(self.opening_sights(), states):
            key = sight.fives if self.fight.game.pools_weapons else sight
            groups[key] = (sight, groups[key][1] + part) if key in groups else (sight, part)
        return list(groups.values())

    def opening_sights(self) -> Sights:
        rules = self.attacker.rules + tuple(rule for weapon in self.attacker.weapons for rule in weapon.rules)
        return self.fight.defender.sights(any(rule.phrase in (v.BLAST, v.CLEAVE) for rule in rules), False)

    def attack_with(self, pool: Pool, states: Chances, opening: Sight, unchanged: bool = False) -> Chances:
        """`states` after one pool, in a game that looks at the target anew for each.

        If `unchanged`, it still looks as at the `opening`.
        """
        checkpoint()
        if unchanged:
            return self.plan(pool, opening).apply(states)
        total = None
        for plan, _, part in self.meetings(pool, states, opening):
            total = plan.apply(part) if total is None else total + plan.apply(part)
        return states if total is None else total

    def meetings(self, pool: Pool, states: Chances, opening: Sight) -> list[tuple[Plan, Sight, Chances]]:
        """Splits `states` by the plan that `pool` has for them."""
        groups: dict[Plan, tuple[Plan, Sight, Chances]] = {}
        for seen, part in self._split(self.fight.defender.sights(False, True), states):
            sight = seen._replace(fives=opening.fives)
            plan = self.plan(pool, sight)
            groups[plan] = (plan, groups[plan][1], groups[plan][2] + part) if plan in groups else (plan, sight, part)
        return list(groups.values())

    def plan(self, pool: Pool, sight: Sight) -> Plan:
        volley = self.maker.volley(pool, sight)
        key = (volley, sight.exposed * volley.precise)
        plan = self._plans.get(key)
        if plan is None:
            plan = self._plans[key] = plan_for(volley, self.space, key[1])
        return plan

    def nest(self, pools: Sequence[Pool], sight: Sight) -> list[Plan]:
        """The plans for `pools`, to be run by `nested`, in a game that looks at the target once."""
        volleys = tuple([self.maker.volley(pool, sight) for pool in pools])
        if volleys not in self._nests:
            track = self.fight.track
            characters = len(track.wounds) - track.escorts
            self._nests[volleys] = nested_plans(volleys, self.space, characters, self.fight.game.mortals_wait)
        return self._nests[volleys]

    def _split(self, sights: Sights, states: Chances) -> Iterator[tuple[Sight, Chances]]:
        for sight, mask in sights:
            if mask is None:
                yield sight, states
            elif (part := states.reshape(-1, len(mask)) * mask).any():
                yield sight, part.reshape(states.shape)
