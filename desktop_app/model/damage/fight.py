"""The engine's front door: the step from a target's states before an attacker to those after it.

    fight = Fight(matchup)
    states = fight.start()
    for assault in fight.assaults():
        states = assault.attack(states)

`Assault` holds the one schedule of pools. The steps, the known rolls, the line-ups and the re-roll solver follow it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.damage.checks import Extent, checked_extent
from desktop_app.model.damage.core.alike import from_unhurt
from desktop_app.model.damage.core.cost import Budget
from desktop_app.model.damage.core.nesting import nested, nested_plans
from desktop_app.model.damage.core.plans import Plan, Space
from desktop_app.model.damage.core.volley import Volley
from desktop_app.model.damage.defender import Sight, Sights, phase_of_wounds
from desktop_app.model.damage.matchup import Attacker, Matchup, Target
from desktop_app.model.damage.pools import SINGLE_REROLLS, Pool, entries_of, pools_of, strength_tests_of
from desktop_app.model.damage.states import Layout, LayoutError, States
from desktop_app.model.damage.volleys import VolleyMaker
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.situation import Phase

_FEW_ROWS = 32  # For more, `nested` may find it quicker to work out what a plan does from every state.

_Plans = dict[tuple[tuple[Volley, ...], int], list[tuple[Plan, ...]]]  # By their volleys, and the characters exposed.


class Fight:
    """A checked matchup, with its target's states laid out for its attackers. Raises `InputError` past a limit."""

    def __init__(self, matchup: Matchup, lay_out: Callable[[Target, bool, int, Phase | None], Layout] = Layout) -> None:
        """Many fights against one target are quicker if `lay_out` is a cache of `Layout`."""
        self.matchup, self.extent = matchup, checked_extent(matchup)
        self.game = GAMES[matchup.game]
        room = self.extent.damage if None in [model.wounds for model in matchup.target.models] else 0
        self.layout = lay_out(matchup.target, v.PRECISION in self.extent.phrases, room, phase_of_wounds(matchup))
        self.defender, self.track = self.layout.defender, self.layout.track
        self.work = 0.0
        self._foreseen: dict[int, _Plans] = {}  # By turn, until `assaults` hands them on.
        if not is_small(self.extent, self.layout):
            assaults = list(self.assaults())
            self.work = self.foresee(assaults)
            self._foreseen = {turn: assault.planned for turn, assault in enumerate(assaults)}

    def start(self) -> States:
        """The states before any attack, in one row."""
        chances = np.zeros((1, self.layout.size))
        chances[0, self.layout.start] = 1
        return States(self.layout, chances, ())

    def assaults(self) -> Iterator["Assault"]:
        for turn, attacker in enumerate(self.matchup.attackers):
            yield Assault(self, attacker, self._foreseen.pop(turn, None))

    def in_closed_form(self) -> States | None:
        """The states after all the attacks, if they are a few of one weapon, against like models that are unhurt."""
        matchup, defender = self.matchup, self.defender
        if len(matchup.attackers) != 1 or len(defender.kinds) > 1 or defender.start or not defender.can_die:
            return None
        if self.extent.entries != 1 or self.work or self.layout.layers.blank or self.extent.phrases & SINGLE_REROLLS:
            return None
        (attacker,) = matchup.attackers
        maker = VolleyMaker(self.game, attacker, defender, matchup.choices)
        volley = maker.volley(tuple(entries_of(attacker)), defender.opening(0, strength_tests_of(attacker)))
        return States(self.layout, from_unhurt(volley, self.track)[None], matchup.attackers)

    def foresee(self, assaults: Sequence["Assault"] = ()) -> float:
        """The steps of arithmetic that the fight takes at most, if it reaches every sight of the target.

        A caller that has the fight's `assaults` may pass them, so that they keep the plans that this makes.
        """
        budget = Budget()
        budget.charge(0, 4 * self.layout.size)
        for turn, assault in enumerate(assaults or self.assaults()):
            for opening, _ in assault.opening_sights(not turn):
                for first, pools in assault.stages:
                    nests = set()
                    for sight, _ in assault.sights(opening, not turn and not first):
                        for _ in pools:
                            budget.charge_reading(len(self.defender.kinds))
                        nests.add(assault.plans(pools, sight))
                    for plans in nests:
                        budget.charge_nest(plans, opens=not first)
        return budget.work


def is_small(extent: Extent, layout: Layout) -> bool:
    """Whether it is quick whatever its rules, so that foreseeing its cost would only slow it down."""
    layers = 1 << len(extent.phrases & SINGLE_REROLLS)
    hits = extent.hits * (3 if v.CRITICAL_MORTALS in extent.phrases else 1)
    return extent.entries <= 40 and hits <= 250 and extent.damage <= 2_000 and layout.size * layers <= 256


# Pools that all look at the target at one moment, and the position of the first among its unit's pools.
Stage = tuple[int, Sequence[Pool]]


class Clash(NamedTuple):
    """One stage's pools, against those states in which the target looks the same to them."""

    first: int  # The position of the first pool.
    plans: tuple[Plan, ...]  # One for each pool.
    sight: Sight
    chances: Chances  # As `Plan` takes them.

    def resolve(self) -> Chances:
        """The chances after the pools have attacked."""
        if len(self.plans) == 1 and len(self.chances) <= _FEW_ROWS:
            return self.plans[0].apply(self.chances)
        return nested(self.plans, len(self.chances))(self.chances)


Resolve = Callable[[Clash], Chances]


class Assault:
    """One unit's attacks on a fight's target. It keeps its plans, so using it again costs less.

    The unit need not be one of the matchup's, but `LayoutError` is raised if the states can't show what it does.
    Its pools attack in `stages`: one for each pool in a game where each looks at the target anew, else one for all.
    """

    def __init__(self, fight: Fight, attacker: Attacker, planned: _Plans | None = None) -> None:
        if attacker not in fight.matchup.attackers:
            alone = Fight(replace(fight.matchup, attackers=(attacker,)))
            if alone.track.forked and not fight.track.forked:
                raise LayoutError("The attacker has Precision, but the states don't keep the characters' wounds apart.")
            if alone.defender.wounds != fight.defender.wounds:
                raise LayoutError(
                    "The target has other Wounds in the attacker's phase than the states are laid out for."
                )
        self.fight, self.attacker = fight, attacker
        self.pools = pools_of(attacker, fight.game, fight.matchup.target)
        self._looks_anew = fight.game.pools_weapons
        self.stages: list[Stage] = [(0, self.pools)] if self.pools else []
        if self._looks_anew and len(self.pools) > 1:
            self.stages = [(index, [pool]) for index, pool in enumerate(self.pools)]
        self.strength_tests = strength_tests_of(attacker)
        self.maker = VolleyMaker(fight.game, attacker, fight.defender, fight.matchup.choices)
        layers = fight.layout.layers
        self.space = Space(fight.track, layers)
        if attacker.rules:
            shared = {rule.phrase.acts_as for rule in attacker.rules}
            layers = layers._replace(unit_reroll=layers.depth * (v.REROLL_ONE_DAMAGE in shared))
            on_hits = int(v.REROLL_ONE_HIT in shared)
            on_wounds = (1 + on_hits) * (v.REROLL_ONE_WOUND in shared)
            on_either = (1 + on_hits + on_wounds) * (v.REROLL_ONE_HIT_OR_WOUND in shared)
            self.space = Space(fight.track, layers, on_hits, on_wounds, on_either)
        self.planned = planned or {}

    def attack(self, states: States, resolve: Resolve = Clash.resolve) -> States:
        """The states after all the unit's attacks. A caller may watch or change each clash, with its own `resolve`."""
        first, total = states.after == (), None
        if first and len(self.stages) == 1:  # One clash, with the target as it starts.
            sight = self.opening(self.fight.layout.start)
            clash = Clash(0, self.plans(self.pools, sight), sight, self.enter(states))
            checkpoint()
            return self.leave(resolve(clash), (self.attacker,))
        for opening, part in self.openings(self.enter(states), first):
            for stage in self.stages:
                part = self.through(stage, opening, part, first and not stage[0], resolve)
            total = part if total is None else total + part
        if total is None:
            return states
        return self.leave(total, None if states.after is None else (*states.after, self.attacker))

    def enter(self, states: States) -> Chances:
        """The chances as `Plan` takes them, with all the unit's single re-rolls still in hand."""
        layout, chances = self.fight.layout, states.chances
        if not (states.layout is layout or layout.matches(states.layout)) or chances.shape[-1] != layout.size:
            raise LayoutError("The states are laid out for another target, or for other attackers.")
        if not self.attacker.rules or self.space.shape == (1, layout.size):
            return chances[:, None]
        wide = np.zeros((len(chances), *self.space.shape))
        wide[:, 0, : layout.size] = chances
        return wide

    def leave(self, chances: Chances, after: tuple[Attacker, ...] | None = None) -> States:
        """Undoes `enter`, forgetting which re-rolls were spent."""
        layout = self.fight.layout
        if chances.size > len(chances) * layout.size:
            chances = chances.reshape(len(chances), -1, layout.size).sum(axis=1, keepdims=True)
        states = States(layout, chances[:, 0], after)
        if after is None or after != self.fight.matchup.attackers[: len(after)]:
            undying = [model.wounds is None for model in layout.target.models]
            if any(undying) and states.mean(layout.points_slain(undying)).any():
                raise LayoutError("A model that never dies may lose more wounds than its states are laid out for.")
        return states

    def through(
        self, stage: Stage, opening: Sight, chances: Chances, unchanged: bool = False, resolve: Resolve = Clash.resolve
    ) -> Chances:
        """`chances` after one stage."""
        checkpoint()
        total = None
        for clash in self.clashes(stage, opening, chances, unchanged):
            total = resolve(clash) if total is None else total + resolve(clash)
        return chances if total is None else total

    def openings(self, chances: Chances, first: bool) -> list[tuple[Sight, Chances]]:
        """Splits `chances` by how the target looks before any of the unit's weapons."""
        return _split(self.opening_sights(first), chances)

    def clashes(self, stage: Stage, opening: Sight, chances: Chances, unchanged: bool) -> list[Clash]:
        """Splits `chances` by the plans that the stage has for them."""
        first, pools = stage
        if unchanged:
            return [Clash(first, self.plans(pools, opening), opening, chances)]
        found: dict[tuple[Plan, ...], Clash] = {}
        for sight, part in _split(self.sights(opening, unchanged), chances):
            like = found.get(plans := self.plans(pools, sight))
            found[plans] = like._replace(chances=like.chances + part) if like else Clash(first, plans, sight, part)
        return list(found.values())

    def opening(self, state: int) -> Sight:
        """How the target looks if it is in `state` before the unit's weapons."""
        return self.fight.defender.opening(state, self.strength_tests)

    def opening_sights(self, first: bool) -> Sights:
        """How the target may look before the unit's weapons; if `first`, nothing has attacked it yet."""
        defender = self.fight.defender
        if first:
            return [(defender.opening(defender.start, self.strength_tests), None)]
        if not self.strength_tests:
            return self._sights_by_size()
        return [
            (sight._replace(strength=strength), both)
            for strength, states in defender.strengths(self.strength_tests).items()
            for sight, mask in self._sights_by_size()
            if (both := states if mask is None else states & mask).any()
        ]

    def _sights_by_size(self) -> Sights:
        defender = self.fight.defender
        rules = self.attacker.rules + tuple(rule for weapon in self.attacker.weapons for rule in weapon.rules)
        sights = defender.sights(any(rule.phrase.acts_as is v.BLAST for rule in rules), False)
        if not self._looks_anew:
            return sights
        by_size: dict[int, Sights] = {}  # Each pool reads the rest for itself.
        for each in sights:
            by_size.setdefault(each[0].fives, []).append(each)
        if len(by_size) == 1:
            return [(sights[0][0], None)]
        return [(like[0][0], np.logical_or.reduce(np.array([mask for _, mask in like]))) for like in by_size.values()]

    def sights(self, opening: Sight, unchanged: bool) -> Sights:
        """How the target may look to a stage; if `unchanged`, it is known to look as at the `opening`."""
        if unchanged or not self._looks_anew:
            return [(opening, None)]
        return [(self.sight(opening, seen), mask) for seen, mask in self.fight.defender.sights(False, True)]

    def sight(self, opening: Sight, now: Sight) -> Sight:
        """What a stage takes from the target."""
        return now.since(opening) if self._looks_anew else opening

    def plans(self, pools: Sequence[Pool], sight: Sight) -> tuple[Plan, ...]:
        """A plan for each of one stage's pools."""
        volley, track = self.maker.volley, self.fight.track
        volleys = (volley(pools[0], sight),) if len(pools) == 1 else tuple([volley(pool, sight) for pool in pools])
        exposed = 0
        if track.forked and any(each.precise for each in volleys):
            exposed = self.fight.defender.exposed(sight, self._looks_anew)
        kept = self.planned.setdefault((volleys, exposed), [])  # Volleys are slow to hash, so it is done once.
        if not kept:
            kept.append(nested_plans(volleys, self.space, exposed, self.fight.game.mortals_wait))
        return kept[0]

    def volleys(self, pool: Pool) -> list[Volley]:
        """The pool against the target as it starts, and then as it may look once models are slain."""
        defender, attackers = self.fight.defender, self.fight.matchup.attackers
        first = self.attacker in attackers[:1] and self.attacker not in attackers[1:]
        start, later = defender.prospects(self.strength_tests, first)
        return [self.maker.volley(pool, sight) for sight in dict.fromkeys([start, *later])]


def _split(sights: Sights, chances: Chances) -> list[tuple[Sight, Chances]]:
    """Each sight that has any chance, with its part of `chances`."""
    parts = []
    for sight, mask in sights:
        if mask is None:
            return [(sight, chances)]
        if (part := chances.reshape(-1, len(mask)) * mask).any():
            parts.append((sight, part.reshape(chances.shape)))
    return parts
