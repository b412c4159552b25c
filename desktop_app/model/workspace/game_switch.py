"""Taking a workspace to another game without losing what was typed."""

from dataclasses import replace

from desktop_app.model.army.units import Unit, Weapon
from desktop_app.model.basics.errors import InputError
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.values import parse_strength
from desktop_app.model.workspace.document import Workspace


def switched(workspace: Workspace, game: str) -> Workspace:
    """Profiles that keep a game of their own stay as they are."""
    profiles = tuple(
        profile
        if profile.game
        else replace(profile, turns=tuple(replace(turn, unit=fit_for(turn.unit, game)) for turn in profile.turns))
        for profile in workspace.profiles
    )
    matrix = workspace.matrix
    attackers, targets = (tuple(fit_for(unit, game) for unit in side) for side in (matrix.attackers, matrix.targets))
    return replace(
        workspace, game=game, profiles=profiles, matrix=replace(matrix, attackers=attackers, targets=targets)
    )


def fit_for(unit: Unit, game: str) -> Unit:
    """For a game without Strength, weapons with no fixed roll to wound get one. Strength holds again elsewhere."""
    if "strength" in GAMES[game].weapon_fields:
        return unit
    return replace(unit, weapons=tuple(map(_with_wound_roll, unit.weapons)))


def _with_wound_roll(weapon: Weapon) -> Weapon:
    """The roll that its Strength needs against Toughness 4: a start for the user to correct."""
    try:
        strength = parse_strength(weapon.strength)
    except InputError:
        return weapon
    if weapon.wound.strip() or weapon.mortal.strip() or strength is None:
        return weapon
    face = 6 - sum(strength.mean >= least for least in (3, 4, 5, 8))
    return replace(weapon, wound=f"{face}+", use_strength=True)
