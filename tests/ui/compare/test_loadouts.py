"""Every loadout of a unit, in one click."""

from dataclasses import replace

import pytest

from desktop_app.model.army.units import Carrier, Model, Unit, Weapon
from desktop_app.model.army.variants import gained
from tests.ui.driving import click, panel, settle, type_into


def gun(name, count, attacks, **more):
    numbers = {"range": "24", "attacks": str(attacks), "skill": "4+", "wound": "4+", "ap": "0", "damage": "1"}
    return Weapon(name, count=count, carriers=(Carrier(0, count),), **numbers | more)


SQUAD = Unit(
    "Tinkers",
    models=(Model("Tinker", 5, "4", "4+", wounds="1"),),
    weapons=(
        gun("Rivet gun", 5, 1),
        gun("Spanner", 5, 1, type="melee"),
        gun("Arc lance", 2, 3, enabled=False),
        gun("Nail hose", 1, 9, enabled=False),
        gun("Sledge", 1, 4, type="melee", enabled=False),
    ),
)


@pytest.fixture
def weapons(window):
    target = panel(window, "Target").cards[0].stats.fields
    for key, text in {"count": "30", "save": "", "invulnerable": ""}.items():
        type_into(target[key], text)
    assert panel(window, "Weapons").loadouts.isHidden()
    window.context.document.add_attacker(SQUAD, "40k-11")
    return panel(window, "Weapons")


def ranking(window):
    settle(window)
    return [(row.name, round(4 * row.scores[0].distribution.mean, 9)) for row in window.view.rows.picture.rows]


def test_they_are_ranked_against_the_unit_as_it_is_and_one_undo_takes_them_back(window, weapons):
    document = window.context.document
    before = document.workspace
    for _ in range(2):
        click(weapons.loadouts.button)
        assert ranking(window) == [("Nail hose", 13), ("2 × Arc lance", 9), ("Tinkers", 5)]
    assert window.view.verdict().startswith("Nail hose beats the baseline, Tinkers, by 2.00 damage")
    document.history.undo()
    assert document.workspace == before


def test_several_gains_go_by_one_word_each():
    armed = replace(SQUAD, weapons=tuple(replace(weapon, enabled=True) for weapon in SQUAD.weapons))
    assert gained(SQUAD, armed, "ranged") == "2×lance, hose"


def test_in_melee_the_melee_weapons_are_tried(window, weapons):
    click(panel(window, "Situation").editor.phase.buttons["melee"])
    click(weapons.loadouts.button)
    assert ranking(window) == [("Sledge", 8), ("Tinkers", 5)]
