"""How many copies of the attacker it takes to destroy the target."""

import numpy as np

from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.ties import TIE
from desktop_app.model.damage.fight import Fight
from desktop_app.model.damage.states import States

CHANCES = (0.5, 0.8, 0.95)
MOST_COPIES = 100

_BEFORE_MATRIX = 8  # After so many copies it pays to work out once what a copy does from every state,
_MOST_MATRIX_STATES = 128  # if there are no more states than this.


def copies_needed(scenario: Scenario) -> tuple[int | None, ...]:
    """For each of `CHANCES`, the fewest copies, attacking in turn with the same weapons; None if 100 are too few."""
    matchup = build_loadout(scenario).matchup
    if any(model.wounds is None for model in matchup.target.models):
        return (None,) * len(CHANCES)
    fight = Fight(matchup)
    assaults = list(fight.assaults())

    def after_copy(states: States) -> States:
        for assault in assaults:
            states = assault.attack(states)
        return states

    needed: list[int] = []
    layout, states, matrix = fight.layout, fight.start(), None
    for copies in range(1, MOST_COPIES + 1):
        checkpoint()
        if copies == _BEFORE_MATRIX and layout.size <= _MOST_MATRIX_STATES:
            matrix = after_copy(States(layout, np.identity(layout.size))).chances
        states = after_copy(states) if matrix is None else States(layout, states.chances @ matrix)
        destroyed = states.destroyed()
        needed += [copies for chance in CHANCES[len(needed) :] if destroyed >= chance - TIE]
        if len(needed) == len(CHANCES):
            break
    return (*needed, *[None] * (len(CHANCES) - len(needed)))
