"""A weapon's numbers as the user types them, on its card or in the grid."""

from dataclasses import replace
from typing import Any

from desktop_app.model.army.swapping import with_weapon_count
from desktop_app.model.army.units import Unit, Weapon
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.sequences import replaced
from desktop_app.model.rules import limits
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.mortal_damage import field_parser
from desktop_app.model.rules.phrases import find_rule
from desktop_app.model.rules.situation import Phase
from desktop_app.model.rules.values import FIELD_PARSERS, parse_mortal, parse_skill, parse_strength, parse_wound
from desktop_app.model.rules.vocabulary import TORRENT
from desktop_app.ui.widgets.fields import required, whole_number

_count = whole_number(0, limits.MOST_ATTACKS)
_CHECKS = FIELD_PARSERS | {
    "count": _count,
    "strength": required(parse_strength, "a number or dice"),
    "wound": required(parse_wound, "a roll from 2+ to 6+"),
    "mortal": required(parse_mortal, "a roll from 1+ to 6+"),
}
# Each field's name and tip.
STATS = {
    "count": ("Count", "How many of this weapon attack. Each rolls its own Attacks."),
    "range": ("Range", "In inches. Optional: it counts only when the situation gives a distance."),
    "attacks": ("Attacks", "Attacks: a number or dice, such as 2, D6 or 2D3+3."),
    "mortal": ("Roll", "Each die that shows this or more deals Damage as mortal wounds."),
    "skill": ("Hit", "The roll to hit, 2+ to 6+. With Torrent, N/A."),
    "strength": ("Strength", "Strength: a number or dice. For a fixed roll to wound, type it with a plus: 4+."),
    "wound": ("Wound", "The roll to wound, 2+ to 6+."),
    "ap": ("AP", "How far the save is worsened: -2 and 2 mean the same."),
    "damage": ("Damage", "Damage: a number or dice, such as 1 or D6+1."),
}


def new_weapon(game: str, phase: Phase) -> Weapon:
    weapon = Weapon("Weapon", type="melee" if phase == "melee" else "ranged", count=5, attacks="2", skill="3+")
    weapon = replace(weapon, ap="0", damage="1")
    return replace(weapon, strength="4") if "strength" in GAMES[game].weapon_fields else replace(weapon, wound="4+")


def stats_of(weapon: Weapon, game: str) -> dict[str, tuple[str, str]]:
    """The heading and the text of each field that it has in that game."""
    words = {"count": "Count", **GAMES[game].weapon_fields, "skill": "Hit"}
    if weapon.mortal:
        words = {"count": "Count", "range": "Range", "attacks": "Dice", "mortal": "Roll", "damage": "Mortals"}
    if weapon.type == "melee":
        del words["range"]
    stats = {key: (word, str(getattr(weapon, key))) for key, word in words.items()}
    if "strength" in words and weapon.wound and not weapon.use_strength:
        stats["strength"] = ("Wound", weapon.wound.strip().rstrip("+") + "+")
    if words.get("ap") == "Rend":
        stats["ap"] = ("Rend", weapon.ap.lstrip("-") or weapon.ap)
    return stats


def check_stat(unit: Unit, position: int, key: str, text: str) -> None:
    checks = _CHECKS | {"damage": field_parser("damage", bool(unit.weapons[position].mortal))}
    checks["wound" if _is_fixed_roll(key, text) else key](text)
    if key == "skill" and parse_skill(text) is None:
        rules = filter(None, map(find_rule, (*unit.weapons[position].rules, *unit.rules)))
        if not any(rule.phrase.acts_as is TORRENT for rule in rules):
            raise InputError("needs a roll from 2+ to 6+, unless the weapon has Torrent")


def with_stat(unit: Unit, position: int, key: str, text: str) -> Unit:
    """`text` has passed `check_stat`."""
    weapon = unit.weapons[position]
    if key == "count":
        return with_weapon_count(unit, position, _count(text))
    changes: dict[str, Any] = {key: text}
    if _is_fixed_roll(key, text):
        changes = {"wound": text, "use_strength": False}
    elif key == "strength":
        changes["use_strength"] = bool(weapon.wound)
    elif key == "wound":  # Typed in a game without Strength; that must still hold in the others.
        changes["use_strength"] = weapon.use_strength or bool(weapon.strength)
    return replace(unit, weapons=replaced(unit.weapons, position, replace(weapon, **changes)))


def _is_fixed_roll(key: str, text: str) -> bool:
    return key == "strength" and text.strip().endswith("+") and "d" not in text.lower()
