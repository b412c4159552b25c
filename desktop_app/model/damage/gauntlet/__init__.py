"""One target against many attackers, each of whom meets it afresh.

It gives the same states as a `Fight`, several times sooner, since attackers share whatever they have in common: the
reading of a roll, the chances of so many wounds, and what those wounds do. It knows no rule of its own. An attack
that needs more than one row of plain states, such as one with a re-roll for the whole unit, goes through `Assault`.
"""

from functools import lru_cache, partial

import numpy as np

from desktop_app.model.basics.distribution import Chances, share
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.damage.defender import Sight, Sights
from desktop_app.model.damage.fight import Assault, Fight, is_small
from desktop_app.model.damage.gauntlet.shots import Ready, Shot, ready
from desktop_app.model.damage.gauntlet.steps import Row, Step, Steps
from desktop_app.model.damage.luck import lacks_an_end, with_both_ends
from desktop_app.model.damage.matchup import Attackers, Matchup, Target
from desktop_app.model.damage.states import Layout, States, layers_of
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.games import GAMES, Game
from desktop_app.model.rules.situation import Choices

_MOST_ENDINGS = 64


class Gauntlet:
    """Its methods raise `InputError` where a `Fight` does. It is for one thread."""

    def __init__(self, game: str, target: Target, choices: Choices) -> None:
        self.target, self._key, self._choices = target, game, choices
        self._lay_out = lru_cache(maxsize=8)(Layout)
        self._models = sum([model.count for model in target.models])
        self._is_plain = _has_plain_states(target)
        if self._is_plain:
            self._fight_of(())  # It checks the target.
        self._grounds: dict[bool, _Ground] = {}
        self._endings: dict[tuple[Ready, ...], States] = {}
        self._ready = partial(ready, game)

    def mean_damage(self, attackers: Attackers) -> float:
        states = self.after(attackers)
        return float(states.on_track[0].dot(states.layout.wounds_lost))

    def destroyed(self, states: States) -> float:
        """Of states from `after`. It is 0 or 1 only if nothing else can happen."""
        row, start = states.on_track[0], states.layout.start
        if lacks_an_end(row, start):
            return with_both_ends(self._fight_of(states.after or ()), states).destroyed()
        return row.item(-1) and share(row.item(-1), row.item(start))

    def after(self, attackers: Attackers) -> States:
        """The states once they have attacked in turn. It goes on from those of all but the last, if it has them."""
        units = tuple(map(self._ready, attackers))  # These are quicker to hash.
        states = self._endings.get(units)
        if states is None:
            if len(self._endings) > _MOST_ENDINGS:
                self._endings.clear()
            states = self._work_out(units, attackers) if self._is_plain and units else self._by_assaults(attackers)
            self._endings[units] = states
        return states

    def _work_out(self, units: tuple[Ready, ...], attackers: Attackers) -> States:
        *earlier, last = units
        extent = last.extent(self.target, self._models)
        for unit in earlier:
            extent = extent.with_more(unit.extent(self.target, self._models))
        ground = self._grounds.get(picked_out := v.PRECISION in extent.phrases) or self._ground(picked_out)
        if not is_small(extent, ground.layout):
            self._fight_of(attackers)  # It may be refused.
        before = ground.start
        if (
            earlier and (before := self.after(attackers[:-1])).layout is not ground.layout
        ):  # Only the last has Precision.
            before = ground.start
            for turn, unit in enumerate(earlier):
                before = self._attack(ground, unit, before, attackers, turn)
        return self._attack(ground, last, before, attackers, len(earlier))

    def _attack(self, ground: "_Ground", unit: Ready, before: States, attackers: Attackers, turn: int) -> States:
        row = ground.attack(unit, before.chances[0] if turn else None)
        if row is None:
            return Assault(self._fight_of(attackers), attackers[turn]).attack(before)
        return States(ground.layout, row[None], attackers[: turn + 1])

    def _by_assaults(self, attackers: Attackers) -> States:
        fight = self._fight_of(attackers)
        states = fight.start()
        if len(attackers) > 1 and (before := self.after(attackers[:-1])).layout.matches(fight.layout):
            states = before
        for attacker in attackers[len(states.after or ()) :]:
            states = Assault(fight, attacker).attack(states)
        return states

    def _ground(self, picked_out: bool) -> "_Ground":
        if picked_out not in self._grounds:
            layout = self._lay_out(self.target, picked_out, 0, None)
            same = picked_out and not layout.track.forked
            self._grounds[picked_out] = (
                self._ground(False) if same else _Ground(GAMES[self._key], layout, self._choices)
            )
        return self._grounds[picked_out]

    def _fight_of(self, attackers: Attackers) -> Fight:
        return Fight(Matchup(self._key, attackers, self.target, self._choices), self._lay_out)


def _has_plain_states(target: Target) -> bool:
    """Whether they are only its track, and that is the same for every attacker but one with Precision."""
    rules = [*target.rules, *[rule for model in target.models for rule in model.rules]]
    by_phase = any(rule.phase and rule.phrase is v.WOUNDS for rule in rules)
    return layers_of(target).depth == 1 and all(model.wounds for model in target.models) and not by_phase


class _Ground:
    """One layout of the target's states, and `Assault`'s schedule for one row of them."""

    def __init__(self, game: Game, layout: Layout, choices: Choices) -> None:
        self.layout, self._defender = layout, layout.defender
        self._game, self._choices = game, choices
        self.start = States(layout, np.zeros((1, layout.size)), ())
        self.start.chances[0, layout.start] = 1
        self._opening = layout.defender.sight(layout.start)
        self._steps: dict[object, Steps] = {}
        self._later: dict[Sight, Sights] = {}

    def attack(self, unit: Ready, row: Chances | None) -> Chances | None:
        """`row`, or else the start, after the unit's attacks; None if they need an `Assault`."""
        if unit.shares_rerolls or (unit.tests and row is not None):
            return None
        steps, defender = self._steps.get(unit.situation_key), self._defender
        if steps is None:
            steps = Steps(self._game, unit.attacker.situation, defender, self._choices)
            self._steps[unit.situation_key] = steps
        shots = unit.shots(defender.target)
        if row is None:
            opening = defender.opening(defender.start, unit.tests) if unit.tests else self._opening
            return self._fire(shots, steps, opening, defender.start)
        if self._game.pools_weapons and not unit.blasts:  # Its pools take nothing from the opening.
            return self._fire(shots, steps, self._opening, row)
        total = np.zeros(len(row))
        for opening, mask in defender.sights(unit.blasts, False):
            if (part := row if mask is None else row * mask).any():
                if (after := self._fire(shots, steps, opening, part)) is None:
                    return None
                total += after
        return total

    def _fire(self, shots: list[Shot], steps: Steps, opening: Sight, row: Row) -> Chances | None:
        """A `row` that is one state must look as the `opening` does."""
        if self._game.pools_weapons:
            for shot in shots:
                if isinstance(row, int):
                    row = steps.of(shot.salvo(opening), opening).apply(row)
                else:
                    row = _through(shot, steps, self._sights_after(opening), row)
        else:
            stage = [steps.of(shot.salvo(opening), opening) for shot in shots]
            waits = self._game.mortals_wait and any(step.can_wait for step in stage[:-1])
            if waits and not all(step.adds_up for step in stage):
                return None
            for step in stage:
                row = step.apply(row)
        return self.start.chances[0] if isinstance(row, int) else row

    def _sights_after(self, opening: Sight) -> Sights:
        sights = self._later.get(opening)
        if sights is None:
            sights = [(now.since(opening), mask) for now, mask in self._defender.sights(False, True)]
            self._later[opening] = sights
        return sights


def _through(shot: Shot, steps: Steps, sights: Sights, row: Chances) -> Chances:
    """`row` after one pool, which meets each state as it looks."""
    if len(sights) == 1:
        return steps.of(shot.salvo(sights[0][0]), sights[0][0]).apply(row)
    checkpoint()
    parts: dict[Step, Chances] = {}
    for sight, mask in sights:
        if np.count_nonzero(part := row if mask is None else row * mask):
            step = steps.of(shot.salvo(sight), sight)
            parts[step] = parts[step] + part if step in parts else part
    first, *others = [step.apply(part) for step, part in parts.items()]
    return sum(others, first)
