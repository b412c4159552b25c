"""An invented army whose abilities are read."""

from dataclasses import replace

from desktop_app.model.army.units import Ability
from tests.model.library import units


def read(name, text, kind="datasheet", **more):
    return Ability(name, text, automatic=True, kind=kind, **more)


PRESS_ON = read(
    "Press On",
    "While this model is leading a unit, each time a model in that unit makes an attack, add 1 to the Hit roll.",
)
BEACON = read(
    "Beacon",
    'While a friendly Infantry unit is within 6" of this model, each time a model in that unit makes an attack, '
    "re-roll a Wound roll of 1.",
)
OILED = read(
    "Well Oiled",
    "Each time a Vehicle model from your army makes an attack, re-roll a Hit roll of 1.",
    "detachment rule",
    giver="Siege Cohort",
)
TINKERS = units.TINKERS
MARSHAL = replace(units.MARSHAL, abilities=(PRESS_ON, read("Swift", "This model can Advance and charge.")))
WAGON = replace(units.WAGON, abilities=(BEACON,))
HOST = replace(
    units.army(TINKERS, MARSHAL, WAGON, attachments=[(1, 0)]), detachments=("Siege Cohort",), abilities=(OILED,)
)
