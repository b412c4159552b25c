"""Turns the profiles of rosters and catalogues into weapons, models and abilities."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from rapidfuzz import fuzz

from desktop_app.files.importing.assembly.characteristics import (
    faults_in,
    is_readable,
    read_phrases,
    standard,
    without_markup,
)
from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.assembly.documents import tidy_name
from desktop_app.model.army.units import Ability, Model, Weapon, WeaponType

Profile = Weapon | Model | Ability
CHAMPION = "Champion"  # The ability of one model in an Age of Sigmar unit, however large.

# By a characteristic's name in lower case.
WEAPON_FIELDS = {
    **dict.fromkeys(("range", "rng"), "range"),
    **dict.fromkeys(("a", "atk", "attacks"), "attacks"),
    **dict.fromkeys(("bs", "ws", "hit"), "skill"),
    **dict.fromkeys(("ap", "rnd", "rend"), "ap"),
    **dict.fromkeys(("d", "dmg", "damage"), "damage"),
    **dict.fromkeys(("keywords", "ability", "abilities"), "rules"),
    "s": "strength",
    "wnd": "wound",
}
MODEL_FIELDS = {
    "t": "toughness",
    "sv": "save",
    "save": "save",
    "insv": "invulnerable",
    "w": "wounds",
    "health": "wounds",
}
PROFILE_TYPES = {
    **dict.fromkeys(("ranged weapons", "ranged weapon"), "ranged"),
    **dict.fromkeys(("melee weapons", "melee weapon"), "melee"),
    **dict.fromkeys(("unit", "manifestation"), "model"),
}
# An ability of any other type is a line in a table of choices, or has to be activated.
_STANDING_TYPES = ("abilities", "ability (passive)", "")

# The end of a keyword's markup, with the space after it missing.
_RUN_ON = re.compile(r"\^\^\*\*(?<=\w....)(?=[a-z]{2})")
_ARROW = re.compile(r"(?:[➤►▶➢>]|âž¤)\s*")  # The last is the first, in a file saved with the wrong encoding.
_MODE = re.compile(r"(?:\d-\d )?(.+?)(?: - ?| ?- )(.+)")
_HUNTER = re.compile(r"(?i)\s*\(hunter: ?([^()]+)\)")
_COUNT_IN_NAME = re.compile(r"(?i)(\d{1,2}|two|three|four|six) ?x? (?=\D)")
_COUNT_WORDS = {"two": 2, "three": 3, "four": 4, "six": 6}
# Marks a profile that calls itself a mode without naming one.
_UNNAMED_MODE = "standard"
# Categories that steer the list builder, and are no keywords.
_LABEL = re.compile(
    r"(?i)(warlord|configuration|allied units?|reference|army composition|regimental (leader|option)|legends|"
    r"non-.*|.* weapons?)"
)


@lru_cache(maxsize=4096)  # Catalogues and rosters repeat most of their profiles.
def read_profile(name: str, type_name: str, characteristics: tuple[tuple[str, str], ...], game: str) -> Profile:
    values = dict(characteristics)
    kind = PROFILE_TYPES.get(type_name.lower())
    if kind is None:
        return _ability(name, type_name, values)
    if kind == "model":
        found = {MODEL_FIELDS.get(key.lower()): text for key, text in values.items()}
        return Model(
            name=name,
            toughness=standard("toughness", found.get("toughness", "")),
            save=found.get("save", "").strip() and standard("save", found["save"]),
            invulnerable=standard("invulnerable", found.get("invulnerable", "")),
            wounds=standard("wounds", found.get("wounds", "")),
        )
    found = {WEAPON_FIELDS.get(key.lower()): text for key, text in values.items()}
    return make_weapon(name, "melee" if kind == "melee" else "ranged", found, game)


def make_weapon(name: str, kind: WeaponType, values: Mapping[str | None, str], game: str) -> Weapon:
    """`values` are by the names of `Weapon`'s fields. A weapon that can't be used is switched off."""
    rules, notes = read_phrases(values.get("rules", ""), game)
    name, mode, only_against = split_mode(name)
    reach = standard("range", values.get("range", "")) if kind == "ranged" else ""
    attacks, skill, strength, wound, mortal, ap, damage = [
        standard(field, values.get(field, ""))
        for field in ("attacks", "skill", "strength", "wound", "mortal", "ap", "damage")
    ]
    if not is_readable("range", reach):
        reach, notes = "", (*notes, f"Range {reach}")
    return Weapon(
        name=name,
        mode=mode,
        type=kind,
        range=reach,
        attacks=attacks,
        skill=skill,
        strength=strength,
        wound=wound,
        mortal=mortal,
        ap=ap,
        damage=damage,
        rules=rules,
        only_against=only_against,
        enabled=not faults_in(attacks, skill, strength, wound, mortal, ap, damage, "Torrent" in rules),
        notes=notes,
    )


@lru_cache(maxsize=8192)
def split_mode(text: str) -> tuple[str, str, tuple[str, ...]]:
    """A profile's weapon, its mode, and the keywords that a Hunter mode needs."""
    arrow = _ARROW.match(text)
    text = text[arrow.end() :] if arrow else text
    only_against: tuple[str, ...] = ()
    if hunter := _HUNTER.search(text):
        only_against = tuple(keyword.strip().title() for keyword in re.split("[/,]", hunter[1]))
        text = _HUNTER.sub("", text)
    if moded := _MODE.fullmatch(text):
        return moded[1].strip(), moded[2].strip(), only_against
    return text, "Hunter" if only_against else _UNNAMED_MODE if arrow else "", only_against


def as_carried(weapons: list[Weapon], selection_name: str) -> tuple[Weapon, ...]:
    """The weapons of one selection, with their modes under one name and any count that only its name gives."""
    if len(weapons) > 1 and any(weapon.mode for weapon in weapons):
        weapons = _with_modes_joined(weapons, selection_name)
    counted = _COUNT_IN_NAME.match(selection_name) if weapons else None
    if counted and len({weapon.name for weapon in weapons}) == 1 and not _COUNT_IN_NAME.match(weapons[0].name):
        count = _COUNT_WORDS.get(counted[1].lower()) or int(counted[1])
        weapons = [replace(weapon, count=count) for weapon in weapons]
    return tuple(weapons)


def _with_modes_joined(weapons: list[Weapon], selection_name: str) -> list[Weapon]:
    """No weapon has just one mode, so a lone mode belongs with the nearest name: else both would fire."""
    joined = list(weapons)
    for position, weapon in enumerate(weapons):
        others = [other for at, other in enumerate(joined) if at != position and other.type == weapon.type]
        namesake = next((other for other in others if other.name.casefold() == weapon.name.casefold()), None)
        moded = [other for other in others if other.mode]
        if namesake and (weapon.mode or namesake.mode):
            joined[position] = replace(weapon, name=namesake.name, mode=weapon.mode or _UNNAMED_MODE)
        elif weapon.mode and moded:
            nearest = max(moded, key=lambda other: fuzz.ratio(other.name, weapon.name))
            if weapon.mode != _UNNAMED_MODE or nearest.mode != _UNNAMED_MODE:
                joined[position] = replace(weapon, name=nearest.name)
            else:  # The profiles are named for their modes alone.
                return [
                    replace(each, name=selection_name, mode=each.name) if each.mode == _UNNAMED_MODE else each
                    for each in weapons
                ]
    return joined


def _ability(name: str, type_name: str, values: Mapping[str, str]) -> Ability:
    filled = {key: text for key, text in values.items() if text and text != "-"}
    standing = type_name.lower() in _STANDING_TYPES
    if standing:
        filled.pop("Keywords", None)
    if len(filled) == 1:
        text = next(iter(filled.values()))
        return imported_ability(name, text if standing else f"{type_name}: {text}")
    return imported_ability(name, "\n".join(f"{key}: {text}" for key, text in filled.items()))


@lru_cache(maxsize=4096)
def imported_ability(name: str, text: str, kind: str = "datasheet") -> Ability:
    """Its text is read when it is first needed, not now."""
    return Ability(name, prose(text), automatic=True, kind=kind)


def of_kind(abilities: Iterable[Ability], kind: str) -> tuple[Ability, ...]:
    return tuple(replace(each, kind=kind) for each in abilities)


def with_built_in(abilities: Iterable[Ability], fields: Iterable[str]) -> tuple[Ability, ...]:
    """The abilities, noting that these fields of the profiles include their changes."""
    numbers = set(fields) - {"rules"}  # A weapon ability counts once, however often it is given.
    return tuple(replace(each, built_in=tuple(sorted({*each.built_in, *numbers}))) for each in abilities)


def prose(text: str) -> str:
    text = _RUN_ON.sub(" ", text) if "^^**" in text else text
    return (without_markup(text) if "*" in text or "^" in text else text).replace("\xa0", " ").strip()


def keywords_from(categories: Iterable[object]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(_keyword, categories))))


@lru_cache(maxsize=4096)
def _keyword(category: object) -> str:
    name = tidy_name(category or "").removeprefix("Faction:").strip()
    if _LABEL.fullmatch(name):
        return ""
    return " ".join(word.capitalize() for word in name.split()) if name.isupper() else name
