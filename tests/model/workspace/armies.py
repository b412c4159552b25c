"""Invented units whose odds can be worked out by hand."""

from desktop_app.model.abilities.effects import Effect, Reading
from desktop_app.model.army.units import Ability, Model, Unit, Weapon

WAR_CRY = Ability("War Cry", reading=Reading("read", (Effect("+1 to hit", switch="Howling"),)), leader="Marshal")
THICK_HIDE = Ability("Thick Hide", reading=Reading("read", (Effect("Feel No Pain 4+"),)))


def unit(name, models, shots=0, blows=0, points=None, **more):
    """Each attack slays a model of another of these with a chance of 1/4."""
    gun = Weapon("Gun", range="24", attacks=str(shots), skill="4+", strength="4")
    blade = Weapon("Blade", type="melee", attacks=str(blows), skill="4+", strength="4")
    weapons = (gun,) * bool(shots) + (blade,) * bool(blows)
    return Unit(name, points, models=(Model(count=models, toughness="4", wounds="1"),), weapons=weapons, **more)
