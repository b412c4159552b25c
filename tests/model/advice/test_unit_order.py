from dataclasses import replace
from itertools import permutations

import pytest

from desktop_app.model.advice import sentences, unit_order
from desktop_app.model.advice.advisor import advise
from desktop_app.model.advice.goals import Goal
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Model, Unit, Weapon
from desktop_app.model.rules.situation import Situation

DAMAGE = Goal("damage")
TARGET = Unit("Brutes", models=(Model(count=2, toughness="4", wounds="3"),))


def unit(name, *damages, type="ranged"):
    return Unit(
        name, weapons=tuple(Weapon(type=type, attacks="1", skill="2+", strength="8", damage=str(d)) for d in damages)
    )


def chain(*units):
    return Scenario(tuple(map(Attack, units)), TARGET)


SLINGERS, CANNON = unit("Slingers", 1), unit("Cannon", 3)


def test_the_cannon_goes_first():
    advice = advise(chain(SLINGERS, CANNON), DAMAGE)
    assert advice.order.best == advice.value
    assert advice.unit_order.order.best == pytest.approx(4 * 25 / 36)
    assert (
        sentences.about_order(advice) == "Attack with Cannon, then Slingers: the mean damage rises from 2.30 to 2.78."
    )


def test_units_and_weapons_are_ordered_together():
    units = (unit("A", 1, 3), unit("B", 2), unit("C", 1, 2))
    found = advise(chain(*units), DAMAGE).unit_order
    every = [
        DAMAGE.value(
            chain(*(replace(each, weapons=each.weapons[::way]) for each, way in zip(order, ways, strict=True)))
        )
        for order in permutations(units)
        for ways in permutations((1, 1, 1, -1, -1, -1), 3)
    ]
    assert found.exhaustive
    assert found.order.best == pytest.approx(max(every))


def test_a_long_chain_says_that_it_is_the_best_found(monkeypatch):
    monkeypatch.setattr(unit_order, "_MOST_WORK", 10**8)
    advice = advise(replace(chain(*[SLINGERS] * 2, CANNON, *[unit("Idle")] * 2), name="Long"), DAMAGE)
    assert advice.unit_order.turns[0] == 2
    assert "best found" in sentences.about_order(advice)


def test_melee_stays_after_shooting():
    ram = Attack(unit("Ram", 3, type="melee"), Situation("melee"))
    assert advise(Scenario((Attack(SLINGERS), ram), TARGET), DAMAGE).unit_order.turns == (0, 1)


def test_the_reroll_says_whose_weapon():
    assert "Weapon 1 of Cannon" in sentences.about_reroll(advise(chain(CANNON, SLINGERS), DAMAGE))
    assert "Weapon 1 of Cannon (attacker 2)" in sentences.about_reroll(advise(chain(CANNON, CANNON), DAMAGE))
