"""The front door: states know their layout, and a step that they can't describe is an error."""

from dataclasses import replace

import numpy as np
import pytest

from desktop_app.model.basics.errors import InputError
from desktop_app.model.damage.engine import evaluate
from desktop_app.model.damage.fight import Assault, Fight
from desktop_app.model.damage.lineups import Lineups
from desktop_app.model.damage.states import LayoutError, States
from tests.model.damage.build import assert_same_chances, attacker, matchup, model, target, weapon
from tests.model.damage.test_shortcuts import random_matchup

GUNS = attacker(weapon(attacks=4, damage=2))
SNIPERS = attacker(weapon("Precision", attacks=4, damage=2))
LED = target(model(wounds=3, keywords={"character"}), model(count=2, wounds=2))


@pytest.mark.parametrize(
    "other",
    [
        target(model(count=3, wounds=2)),  # As many states, with other meanings.
        target(model(count=2, wounds=3, save=2)),
        replace(target(model(count=2, wounds=3)), wounds_lost=1),
        target(model(count=5, wounds=3)),
    ],
)
def test_states_of_another_target_are_refused(other):
    assault = Assault(Fight(matchup(GUNS, model(count=2, wounds=3))), GUNS)
    states = Fight(matchup(GUNS, other)).start()
    with pytest.raises(LayoutError, match="another target"):
        assault.attack(states)
    with pytest.raises(LayoutError, match="another target"):
        Lineups(assault, assault.pools).after(np.array([[0]]), states, np.array([0]))


def test_precision_needs_states_that_keep_the_characters_apart():
    plain = Fight(matchup(GUNS, LED))
    with pytest.raises(LayoutError, match="Precision"):
        Assault(plain, SNIPERS)
    with pytest.raises(LayoutError):
        Assault(Fight(matchup(SNIPERS, LED)), SNIPERS).attack(plain.start())


@pytest.mark.parametrize("models", [[model(wounds=None)], [model(wounds=1), model(wounds=None)]])
def test_a_model_that_never_dies_has_room_only_for_the_damage_foreseen(models):
    fight = Fight(matchup(GUNS, target(*models)))
    once = Assault(fight, GUNS).attack(fight.start())
    with pytest.raises(LayoutError, match="never dies"):
        Assault(fight, GUNS).attack(once)
    with pytest.raises(LayoutError, match="never dies"):
        Assault(fight, attacker(weapon(attacks=9, damage=2))).attack(fight.start())


@pytest.mark.parametrize("defender", [LED, model(wounds=None)])
def test_an_attacker_from_elsewhere_is_taken_if_the_states_can_show_it(defender):
    fight, fewer = Fight(matchup(SNIPERS, defender)), attacker(weapon(attacks=3, damage=2))
    damage, _ = Assault(fight, fewer).attack(fight.start()).losses()
    assert_same_chances(damage.chances, evaluate(matchup(fewer, defender)).damage.chances)
    with pytest.raises(InputError, match="limit"):
        Assault(fight, attacker(weapon(count=1000, attacks=1000)))


def test_the_tables_count_from_the_start_and_know_who_is_slain():
    layout = Fight(matchup(SNIPERS, replace(LED, wounds_lost=2))).layout
    leader_dead, all_dead = layout.start + 3, -1
    states = [layout.start, leader_dead, all_dead]
    assert layout.wounds_lost[states].tolist() == [0, 3, 5]
    assert layout.models_slain[states].tolist() == [0, 1, 2]
    assert layout.points_slain([80, 10])[states].tolist() == [0, 80, 90]
    assert layout.destroyed[states].tolist() == [0, 0, 1]


@pytest.mark.parametrize("seed", range(300, 340))
def test_a_batch_of_rows_gives_what_each_row_gives_alone(seed):
    case = random_matchup(seed)
    models = tuple(replace(each, wounds=each.wounds or 5) for each in case.target.models)
    fight = Fight(replace(case, target=replace(case.target, models=models)))
    assault, layout = next(fight.assaults()), fight.layout
    rows = np.identity(layout.size)[layout.start : layout.track.size]
    together = assault.attack(States(layout, rows)).chances
    for at in (0, len(rows) // 2, len(rows) - 1):
        alone = assault.attack(States(layout, rows[at : at + 1])).chances
        assert together[at] == pytest.approx(alone[0], abs=1e-12)
    assert together[0] == pytest.approx(assault.attack(fight.start()).chances[0], abs=1e-12)
