"""What an attack does to a target from each state that it may be in, as a matrix."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from desktop_app.model.abilities.effects import Effect
from desktop_app.model.army.applying.readings import reading_of
from desktop_app.model.army.units import Ability, Unit
from desktop_app.model.basics.distribution import Chances
from desktop_app.model.basics.errors import InputError
from desktop_app.model.damage.fight import Fight
from desktop_app.model.damage.matchup import Matchup, Target
from desktop_app.model.damage.states import Layout, States
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.phrase import Phrase

MOST_STATES = 600  # Of one target.
_SMALL = 64  # Matrices of so many states are kept, for the next plan.


def shared_layout(matchups: Sequence[Matchup], picked_out: bool = False) -> Layout:
    """One that can show what each of these does. Their targets are one unit, though its rules may differ."""
    if any(model.wounds is None for model in matchups[0].target.models):
        raise InputError("every model needs its wounds")
    picked_out = picked_out or any(has_phrase(each, v.PRECISION) for each in matchups)
    layouts = (_layout(target, picked_out) for target in dict.fromkeys(each.target for each in matchups))
    layout = max(layouts, key=lambda each: each.size)
    if layout.size > MOST_STATES:
        raise InputError(f"the limit is {MOST_STATES} ways in which a unit can be hurt; this has {layout.size:,}")
    return layout


def transition(matchup: Matchup, layout: Layout) -> Chances:
    """[state before, state after]. A state never leads to an earlier one."""
    own = shared_layout([matchup], layout.track.forked)
    if own.size > layout.size or own.track.wounds != layout.track.wounds:
        raise InputError(
            "A rule gives the target more wounds against only some of the attacks, which can't be applied."
        )
    matrix = (_remembered if own.size <= _SMALL else _worked_out)(matchup, layout.track.forked)
    if len(matrix) == layout.size:
        return matrix
    # A once-only defence that is not for this attack stays as it was.
    return np.kron(np.eye(layout.size // len(matrix)), matrix).astype(float)


def per_state(layout: Layout, table: Chances) -> Chances:
    """One of the layout's tables, with an item for every state."""
    return np.tile(table, layout.size // len(table))


def has_phrase(matchup: Matchup, phrase: Phrase) -> bool:
    owners = (
        owner for attacker in matchup.attackers for owner in (attacker.rules, *(w.rules for w in attacker.weapons))
    )
    return any(rule.phrase.acts_as is phrase for rules in owners for rule in rules)


def with_effects(unit: Unit, game: str, change: Callable[[Ability, Effect], Iterable[Effect]]) -> Unit:
    """With each effect of its abilities replaced by those that `change` gives for it."""

    def changed(ability: Ability) -> Ability:
        reading = reading_of(ability, game)
        if reading is None:
            return ability
        effects = tuple(new for effect in reading.effects for new in change(ability, effect))
        return ability if effects == reading.effects else replace(ability, reading=replace(reading, effects=effects))

    return replace(unit, abilities=tuple(map(changed, unit.abilities)))


def after_its_first_attack(unit: Unit, game: str) -> Unit:
    """Without the mortal wounds that it deals once, in whichever phase it first attacks."""
    return with_effects(unit, game, lambda _, effect: [] if effect.mortal and not effect.phase else [effect])


@lru_cache(maxsize=128)
def _layout(target: Target, picked_out: bool) -> Layout:
    return Layout(target, picked_out, 0)


def _worked_out(matchup: Matchup, picked_out: bool) -> Chances:
    layout = _layout(matchup.target, picked_out)
    matrix = np.eye(layout.size)
    states = States(layout, matrix[layout.start :].copy())
    for assault in Fight(matchup, lambda *_: layout).assaults():
        states = assault.attack(states)
    matrix[layout.start :] = states.chances
    return matrix


_remembered = lru_cache(maxsize=2048)(_worked_out)
