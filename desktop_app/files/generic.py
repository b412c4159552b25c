"""The generic targets and weapons that ship with the app."""

from functools import cache

from desktop_app.files.json_fields import Json, read_fields, read_items
from desktop_app.files.resources import resource_path
from desktop_app.files.unit_json import unit_from_json, weapon_from_json
from desktop_app.files.user_files import read_json
from desktop_app.model.army.units import Unit, Weapon
from desktop_app.model.rules.games import GAMES


@cache
def generic_targets(game: str) -> tuple[Unit, ...]:
    """The game's stock targets, from the lightest to the heaviest."""
    return read_items(_profiles(game), "targets", "target", unit_from_json)


@cache
def generic_weapons(game: str) -> tuple[Weapon, ...]:
    """Each with a usual `count`. Its `points` are those of one, with the model that carries it."""
    return read_items(_profiles(game), "weapons", "weapon", weapon_from_json)


@cache
def generic_attackers(game: str) -> tuple[Unit, ...]:
    """Each generic weapon as a unit of its own, with the points of all that it has."""
    return tuple(
        Unit(name=weapon.name, points=weapon.points and weapon.points * weapon.count, weapons=(weapon,))
        for weapon in generic_weapons(game)
    )


def _profiles(game: str) -> Json:
    path = resource_path("generic", f"{GAMES[game].generic_profiles}.json")
    return read_fields(read_json(path), ("format", "targets", "weapons"))
