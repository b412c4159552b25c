"""What the columns of a spreadsheet hold, from the ways that people head them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from desktop_app.files.importing.assembly.characteristics import phrase_for
from desktop_app.model.basics.text import fold
from desktop_app.model.rules.games import GAMES

# Headings are compared in lower case, without spaces or punctuation.
_SPELLINGS = {
    "unit": "unit unitname squad datasheet warscroll attacker target targetname defender",
    "name": "name profile profilename",
    "weapon": "weapon weapons weaponname weaponprofile gun wargear",
    "ranged weapon": "rangedweapon rangedweapons",
    "melee weapon": "meleeweapon meleeweapons",
    "model": "model modelname",
    "mode": "mode firingmode",
    "type": "type weapontype kind phase rangedmelee rangedormelee",
    "count": "count qty quantity number no n num amount # x weaponcount noofweapons numberofweapons #weapons",
    "models": "models modelcount noofmodels numberofmodels nummodels #models #ofmodels unitsize size squadsize",
    "range": "range rng",
    "attacks": "a atk atks att attack attacks shots",
    "skill": "skill hit tohit hiton hitson hitroll bsws wsbs",
    "bs": "bs ballisticskill",
    "ws": "ws weaponskill",
    "strength": "s str strength",
    "wound": "towound wnd woundon woundson woundroll",
    "w": "w wound",
    "mortal": "mortal",
    "ap": "ap armourpenetration armorpenetration armourpiercing armorpiercing pen aprend",
    "rend": "rend rnd",
    "damage": "d dmg dam damage",
    "rules": "rules rule abilities ability specialrules special weaponabilities weaponrules weaponkeywords traits",
    "keywords": "keywords keyword tags",
    "unit keywords": "unitkeywords targetkeywords",
    "toughness": "t tough toughness",
    "save": "sv save armour armor armoursave armorsave",
    "invulnerable": "inv invul invuln invulnerable invulnerablesave invulnsave invsave invulsave insv invsv isv ++",
    "wounds": "wounds hp woundspermodel woundsmodel",
    "health": "health",
    "pain": "fnp feelnopain +++",
    "ward": "ward wardsave",
    "points": "points pts pt cost pointscost pointcost",
    "game": "game edition",
    "notes": "notes note comment comments description",
    "unused": "m move movement ld leadership oc objectivecontrol control id faction army base basesize",
}
_FIELDS = {spelling: field for field, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_ATTACKING = {"attacks", "skill", "bs", "ws", "strength", "wound", "ap", "rend", "damage"}
_DEFENDING = {"toughness", "save", "invulnerable", "wounds", "health", "pain", "ward"}


class Header(NamedTuple):
    fields: dict[int, str]  # By column.
    unknown: tuple[str, ...]  # The headings that were not understood, or repeat another.
    has_weapons: bool
    has_models: bool
    abilities: dict[int, str]  # Columns headed by a weapon ability, whose cells hold a tick or its number.

    @property
    def has_names(self) -> bool:
        return any(field in ("unit", "name", "model") or field.endswith("weapon") for field in self.fields.values())


def read_header(row: Sequence[str]) -> Header | None:
    """None if `row` is no header."""
    if len(row) < 2:
        return None
    fields: dict[int, str] = {}
    unknown: dict[int, str] = {}
    for column, cell in enumerate(row):
        field = _field(cell[:60])
        if field and (field not in fields.values() or field in ("w", "rules", "keywords", "notes", "unused")):
            fields[column] = field
        elif cell.strip():
            unknown[column] = cell.strip()
    _settle_wounds(fields)
    found = set(fields.values())
    has_weapons, has_models = len(found & _ATTACKING) >= 2, len(found & _DEFENDING) >= 2
    if len(found) < 3 - has_models or not (has_weapons or has_models):
        return None
    abilities = {column: text for column, text in unknown.items() if has_weapons and _is_ability(text[:60])}
    others = tuple(text for column, text in unknown.items() if column not in abilities)
    return Header(fields, others, has_weapons, has_models, abilities)


def _is_ability(heading: str) -> bool:
    return any(phrase_for(heading.rstrip("?") + value, game, "weapon") for game in GAMES for value in ("", " 2"))


@lru_cache(maxsize=4096)
def _field(cell: str) -> str | None:
    text = fold(cell)
    # As in "Strength (S)" and "Range (inches)".
    for spelling in (text, re.sub(r"[(\[].*", "", text)):
        plain = re.sub(r"[^a-z0-9#+]", "", spelling)
        if field := _FIELDS.get(plain) or _FIELDS.get(plain.rstrip("+")):
            return field
    return None


def _settle_wounds(fields: dict[int, str]) -> None:
    """ "W" and "Wound" are the roll to wound where weapons have no Strength, and else a model's Wounds."""
    found = set(fields.values())
    needs_roll = "attacks" in found and not found & {"strength", "wound"}
    for column, field in fields.items():
        beside_hit = fields.get(column - 1) in ("skill", "bs", "ws")
        if field == "w" or (field == "wounds" and needs_roll and beside_hit):
            is_roll = not found & _DEFENDING or (needs_roll and (beside_hit or bool(found & {"wounds", "health"})))
            fields[column] = "wound" if is_roll else "wounds"
