from dataclasses import replace

from desktop_app.model.army.edits import add_model, move_model, remove_model, resize_unit
from desktop_app.model.army.units import Carrier, Model
from desktop_app.model.library.merging import merged
from tests.model.library.units import TINKERS, gun, with_weapon


def test_each_side_keeps_what_it_changed_and_the_user_wins_a_clash():
    mine = with_weapon(TINKERS, 1, attacks="3", damage="2")
    theirs = with_weapon(replace(TINKERS, points=65), 1, strength="5", damage="D3")
    expected = with_weapon(replace(TINKERS, points=65), 1, attacks="3", strength="5", damage="2")
    assert merged(TINKERS, mine, theirs) == expected


def test_rules_are_merged_one_by_one():
    before = with_weapon(TINKERS, 0, rules=("Heavy", "Blast"))
    mine = with_weapon(TINKERS, 0, rules=("Heavy", "Lethal Hits"))
    theirs = with_weapon(TINKERS, 0, rules=("Blast", "Torrent"))
    assert merged(before, mine, theirs).weapons[0].rules == ("Lethal Hits", "Torrent")


def test_a_new_weapon_is_scaled_to_the_users_size():
    theirs = replace(TINKERS, points=70, weapons=(*TINKERS.weapons, gun("Sling", 1, 4)))
    result = merged(TINKERS, resize_unit(TINKERS, 10), theirs)
    assert [(each.name, each.count) for each in result.weapons] == [("Bolt thrower", 1), ("Rivet gun", 9), ("Sling", 9)]
    assert result.points == 140


def test_weapons_stay_with_their_models_when_those_move():
    mine = replace(TINKERS, weapons=(*TINKERS.weapons, gun("Whistle", 0, 1)))
    result = merged(TINKERS, mine, add_model(TINKERS, Model("Piper", 1, "4", "3+", wounds="1"), 0))
    bearers = {weapon.name: result.models[weapon.carriers[0].model].name for weapon in result.weapons}
    assert bearers == {"Bolt thrower": "Foreman", "Rivet gun": "Tinker", "Whistle": "Foreman"}


def test_the_users_order_of_models_stays():
    result = merged(TINKERS, move_model(TINKERS, 0, 1), with_weapon(TINKERS, 0, damage="3"))
    assert [model.name for model in result.models] == ["Tinker", "Foreman"]
    assert (result.weapons[0].damage, result.weapons[0].carriers) == ("3", (Carrier(1, 1),))


def test_a_model_that_the_user_removed_takes_its_new_weapons_along():
    theirs = replace(TINKERS, weapons=(*TINKERS.weapons, gun("Whistle", 0, 1)))
    result = merged(TINKERS, remove_model(TINKERS, 0), theirs)
    assert [(each.name, each.carriers) for each in result.weapons] == [("Rivet gun", (Carrier(0, 4),))]
