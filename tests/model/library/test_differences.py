from dataclasses import replace

from desktop_app.model.army.units import Ability, Model, Unit, Weapon
from desktop_app.model.library.collection import Collection, Member
from desktop_app.model.library.differences import army_differences

GUN = Weapon("Rivet gun", attacks="2", strength="4", rules=("Lethal Hits",))
TINKERS = Unit("Tinkers", 60, models=(Model("Tinker", 5, wounds="1"),), weapons=(GUN, Weapon("Spanner")))


def army(*units, **more):
    return Collection("army-1", "army", "40k-11", "Raid", tuple(map(Member, units)), **more)


def test_each_value_that_changes_is_named():
    gun = replace(GUN, strength="5", rules=("Torrent",))
    newer = replace(TINKERS, points=65.0, weapons=(gun,), abilities=(Ability("Drill"),))
    assert army_differences(army(TINKERS), army(newer)) == [
        "Tinkers: points 60 → 65; Rivet gun Strength 4 → 5, loses Lethal Hits, gains Torrent; loses Spanner; "
        "gains Drill"
    ]


def test_units_and_army_rules_that_come_and_go_are_named():
    old = army(TINKERS, abilities=(Ability("Steam", "Old words."),))
    new = army(replace(TINKERS, name="Fitters"), abilities=(Ability("Steam", "New words."),))
    assert army_differences(old, old) == []
    assert army_differences(old, new) == [
        "Fitters: new",
        "Tinkers: no longer there",
        "The army's own rules: Steam reworded",
    ]
