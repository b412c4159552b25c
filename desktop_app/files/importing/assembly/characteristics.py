"""Checks and tidies the values and abilities that files give to weapons and models."""

import re
from functools import lru_cache

from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.assembly.datasheets import Change
from desktop_app.model.army.units import Model, Weapon
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import quote, tidy
from desktop_app.model.basics.wording import listed
from desktop_app.model.rules.phrase import Place
from desktop_app.model.rules.phrases import find_rule, misfit
from desktop_app.model.rules.values import FIELD_PARSERS

BLANKS = frozenset({"", "-", "--", "n/a", "none"})
_FACES = frozenset({"skill", "wound", "mortal", "save", "invulnerable"})
_ODD_DICE = re.compile(r"D(?![36]\b)[0-9]+")
_AMOUNT = re.compile(r"(\d*D\d+)?([+-]?\d+)?(\+|\")?")
# As players write them.
_SHORTHAND = tuple(
    (re.compile(short, re.IGNORECASE), full)
    for short, full in (
        (r"^fnp\b", "Feel No Pain"),
        (r"^(?:dev(?:astating)?\.?(?: ?wounds?)?|devs|dw)$", "Devastating Wounds"),
        (r"^(?:lethals?|lh)$", "Lethal Hits"),
        (r"^(?:sus(?:tained)?\.?(?: hits?)?|sh) ?(?=\d|d\d)", "Sustained Hits "),
        (r"^(?:rf|rapid) ?(?=\d|d\d)", "Rapid Fire "),
        (r"^(?:tl|twin)$", "Twin-linked"),
    )
)
_LABELS = {"ap": "AP or Rend", "wound": "roll to wound", "invulnerable": "invulnerable save"}


def without_markup(text: str) -> str:
    return text.replace("^^", "").replace("**", "").replace("⟝", "").replace("⟞", "")


@lru_cache(maxsize=4096)
def standard(field: str, text: str) -> str:
    """A characteristic in its usual spelling. One that can't be read is only tidied."""
    text = tidy(without_markup(text))
    if text.lower() in BLANKS:
        return {"skill": "N/A" if text else "", "ap": "0", "save": "7+"}.get(field, "")
    try:
        value = FIELD_PARSERS[field](text)
    except InputError:
        return text
    if value is None:
        return ""
    if field in _FACES:
        return "" if field == "invulnerable" and value == 7 else f"{value}+"
    if field == "ap":
        return f"-{value}" if value and text.startswith("-") else str(value)
    return f"{value:g}" if isinstance(value, float) else str(value)


@lru_cache(maxsize=4096)
def is_readable(field: str, text: str) -> bool:
    try:
        FIELD_PARSERS[field](text)
    except InputError:
        return False
    return True


@lru_cache(maxsize=4096)
def read_phrases(text: str, game: str, place: Place = "weapon") -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The rule phrases in a list of abilities, in their standard spelling, and the abilities that are none."""
    rules: dict[str, None] = {}
    notes: dict[str, None] = {}
    for piece in re.split(r"[,;\n|]|\]\s*\[", without_markup(text)):
        ability = tidy(piece).strip("[]. ")
        if ability.lower() not in BLANKS:
            rule = phrase_for(ability, game, place)
            (rules if rule else notes)[rule or ability] = None
    return tuple(rules), tuple(notes)


@lru_cache(maxsize=4096)
def phrase_for(ability: str, game: str, place: Place) -> str | None:
    mended = re.sub(r"(?i)^anit\b", "Anti", ability)
    mended = re.sub(r"(?i)\s*\(?\s*(\+\d (?:rend|damage))\s*\)?$", r" (\1)", mended)
    mended = re.sub(r"(?i)^crit\s*\(?([^()]+)\)?$", r"Crit (\1)", mended)
    for short, full in _SHORTHAND:
        mended = short.sub(full, mended)
    for spelling in (ability, mended, re.sub(r"\s*\(([^()]*)\)$", r" \1", ability)):
        try:
            rule = find_rule(spelling)
        except InputError:
            continue
        if rule and not misfit(rule, game, place):
            return rule.text
    return None


def weapon_faults(weapon: Weapon) -> str:
    """What keeps a weapon from being used, such as 'Attacks "X"'. Empty if nothing does."""
    values = (weapon.attacks, weapon.skill, weapon.strength, weapon.wound, weapon.mortal, weapon.ap, weapon.damage)
    return faults_in(*values, "Torrent" in weapon.rules)


@lru_cache(maxsize=8192)
def faults_in(
    attacks: str, skill: str, strength: str, wound: str, mortal: str, ap: str, damage: str, hits: bool
) -> str:
    values = {"attacks": attacks, "skill": skill, "strength": strength, "wound": wound, "mortal": mortal}
    values |= {"ap": ap, "damage": damage}
    faults = [describe_value(field, text) for field, text in values.items() if not is_readable(field, text)]
    if not mortal:
        if skill.lower() in BLANKS and not hits:
            faults.append("no roll to hit")
        if not strength and not wound:
            faults.append("no Strength or roll to wound")
    return listed(faults)


def describe_value(field: str, text: str) -> str:
    label = _LABELS.get(field) or field.capitalize()
    return f"{label} {quote(text)}" if text else f"no {label}"


def weapon_warnings(weapon: Weapon) -> list[str]:
    name = f"{weapon.name} ({weapon.mode})" if weapon.mode else weapon.name
    warnings = [f"{name}: {quote(note)} is not a known rule, and is not applied." for note in weapon.notes]
    if not weapon.enabled and (faults := weapon_faults(weapon)):
        warnings.append(f"{name} is switched off, because it has {faults}.")
    if odd := odd_dice(weapon):
        warnings.append(f"{name} rolls {listed(odd)}, which is applied. The game has only D3 and D6, so check it.")
    return warnings


def odd_dice(weapon: Weapon) -> list[str]:
    """Usually a slip, as D7 for D6+1."""
    values = f"{weapon.attacks} {weapon.strength} {weapon.damage}".upper()
    return _ODD_DICE.findall(values) if "D" in values else []


def adjusted(text: str, operation: str, value: str) -> str:
    """A characteristic after a modifier. Sums keep the dice and the sign of a roll: D6 plus 1 is D6+1."""
    if operation == "set":
        return value
    amount = _AMOUNT.fullmatch(text.upper().replace(" ", "") if text.strip() != "-" else "0")
    if not amount or not text or not re.fullmatch(r"-?\d{1,6}(\.0)?", value):
        return text
    dice, before, step = amount[1] or "", int(amount[2] or 0), int(float(value))
    results = {"increment": before + step, "decrement": before - step}
    if not dice:
        results |= {"multiply": before * step, "floor": max(before, step), "ceil": min(before, step)}
    after = results.get(operation, before)
    return (f"{dice}{after:+}" if after else dice) if dice else f"{after}{amount[3] or ''}"


def changed_weapon(weapon: Weapon, change: Change) -> Weapon:
    if change.profiles != weapon.type or change.only_with not in ("", *weapon.rules):
        return weapon
    if change.field == "rules":
        return replace(weapon, rules=tuple(dict.fromkeys((*weapon.rules, change.value))))
    value = standard(change.field, adjusted(getattr(weapon, change.field), change.operation, change.value))
    return replace(weapon, **{change.field: value}) if is_readable(change.field, value) else weapon  # type: ignore[arg-type]


def changed_model(model: Model, change: Change) -> Model:
    if change.profiles != "model":
        return model
    value = standard(change.field, adjusted(getattr(model, change.field), change.operation, change.value))
    return replace(model, **{change.field: value})  # type: ignore[arg-type]
