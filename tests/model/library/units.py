"""Invented units for the library's tests."""

from dataclasses import replace

from desktop_app.model.army.units import Ability, Carrier, Model, Unit, Weapon
from desktop_app.model.basics.sequences import replaced
from desktop_app.model.library.armies import army_of
from desktop_app.model.library.choices import Remembered
from desktop_app.model.library.collection import Collection
from desktop_app.model.library.updating import members_of

NOTHING = Remembered()
DRILL = Ability("Drill", "While this model is leading a unit, that unit re-rolls hits of 1.")
GRUDGE = Ability("Grudge", "This model re-rolls its wound rolls.")


def gun(name, model, count, **more):
    profile = {"attacks": "2", "skill": "3+", "strength": "4", "ap": "-1", "damage": "1"} | more
    return Weapon(name, count=count, carriers=(Carrier(model, count),), **profile)


TINKERS = Unit(
    "Tinkers",
    60,
    ("Infantry",),
    models=(Model("Foreman", 1, "4", "3+", wounds="2"), Model("Tinker", 4, "4", "3+", wounds="1")),
    weapons=(gun("Bolt thrower", 0, 1), gun("Rivet gun", 1, 4)),
    legal_loadout=True,
)
MARSHAL = Unit(
    "Marshal",
    85,
    ("Character",),
    models=(Model("Marshal", 1, "4", "3+", wounds="5"),),
    weapons=(gun("Arc lance", 0, 1, strength="8"),),
    abilities=(DRILL, GRUDGE, Ability("Leader", "It can be attached to: Tinkers")),
    legal_loadout=True,
)
WAGON = Unit("Wagon", 70, ("Vehicle",), models=(Model("Wagon", 1, "9", "3+", wounds="9"),), weapons=(gun("Ram", 0, 1),))


def army(*units, attachments=()):
    return Collection("army-1", "army", "40k-11", "Patrol", members_of(units, attachments), "Patrol")


def on_table(collection, remembered=NOTHING):
    return {unit.name: replace(unit, origin="") for unit in army_of(collection, remembered).units}


def with_weapon(unit, position, **changes):
    return replace(unit, weapons=replaced(unit.weapons, position, replace(unit.weapons[position], **changes)))
