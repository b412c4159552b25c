"""A unit as JSON, for matchups, workspaces, the library and imports.

Only the shape is checked. Characteristics and phrases stay as they were typed, so whatever is written reads back equal.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import fields as dataclass_fields
from functools import partial
from typing import Any

from desktop_app.files.effect_json import READING_FIELDS, reading_from_json, reading_to_json
from desktop_app.files.json_fields import (
    Json,
    as_count,
    as_flag,
    as_number,
    as_text,
    as_texts,
    as_word,
    plain_number,
    read_field,
    read_fields,
    read_items,
)
from desktop_app.model.army.units import Ability, Allowance, Carrier, Model, Size, Swap, Unit, Weapon
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import did_you_mean, fold, quote
from desktop_app.model.basics.wording import listed
from desktop_app.model.rules.games import GAMES

_Readers = Mapping[str, Callable[[object], object]]
_PLAIN_WHOLE_NUMBER = re.compile("0|-?[1-9][0-9]{0,14}")
# An object of its own, since the fields that it reads are written as numbers where they are plain ones.
_as_characteristic = partial(as_text)


def _records(kind: Callable[..., object], readers: _Readers, what: str) -> Callable[[object], object]:
    """A reader of a list of small objects."""

    def read(value: object) -> object:
        fields = read_fields(value, readers)
        try:
            return kind(**_read(fields, readers))
        except TypeError:
            raise InputError(f"A field is missing. A {what} has {listed(list(readers))}.") from None

    return lambda value: read_items({what: value}, what, what, read)


_ALLOWANCES = _records(Allowance, dict.fromkeys(("models", "most"), as_count), "limit")
_SIZE: _Readers = {"models": as_count, "points": as_number, "least": as_count}
_SWAP: _Readers = {
    **dict.fromkeys(("model", "slot"), as_text),
    "each": lambda value: as_count(value) or 1,
    **dict.fromkeys(("usual", "per_model"), as_count),
    **dict.fromkeys(("brings", "replaces"), as_texts),
    **dict.fromkeys(("most", "most_in_slot"), _ALLOWANCES),
}
# Each table is in the order in which its fields are written.
_WEAPON: _Readers = {
    "name": as_text,
    "mode": as_text,
    "type": partial(as_word, known=("ranged", "melee")),
    "count": as_count,
    **dict.fromkeys(("range", "attacks", "skill", "strength", "wound"), _as_characteristic),
    "use_strength": as_flag,
    **dict.fromkeys(("mortal", "ap", "damage"), _as_characteristic),
    "rules": as_texts,
    "only_against": as_texts,
    "enabled": as_flag,
    "pinned": as_flag,
    "points": as_number,
    "notes": as_texts,
    "swaps": _records(Swap, _SWAP, "swap"),
}
_MODEL: _Readers = {
    "name": as_text,
    "count": as_count,
    **dict.fromkeys(("toughness", "save", "invulnerable", "wounds"), _as_characteristic),
    "keywords": as_texts,
    "rules": as_texts,
    "points": as_number,
    "leader": as_text,
}
_ABILITY: _Readers = {
    **dict.fromkeys(("name", "kind", "text"), as_text),
    "rules": as_texts,
    **dict.fromkeys(("automatic", "off"), as_flag),
    "cost": as_count,
    **dict.fromkeys(("leader", "giver"), as_text),
    "built_in": as_texts,
}
_UNIT: _Readers = {
    "name": as_text,
    "points": as_number,
    "keywords": as_texts,
    "rules": as_texts,
    "wounds_lost": as_count,
    "legal_loadout": as_flag,
    "leads": as_text,
    "switches": as_texts,
    "origin": as_text,
    "sizes": _records(Size, _SIZE, "size"),
}
UNIT_FIELDS = (*_UNIT, "models", "weapons", "abilities")
_WEAPON_FIELDS = dict.fromkeys((*_WEAPON, "rend", "carriers"))
_ABILITY_FIELDS = dict.fromkeys((*_ABILITY, *READING_FIELDS, "carriers"))
_DEFAULTS = {
    kind: {field.name: field.default for field in dataclass_fields(kind)} for kind in (Weapon, Model, Ability, Unit)
}


def unit_from_json(value: object) -> Unit:
    fields = read_fields(value, UNIT_FIELDS)
    models = read_items(fields, "models", "model", model_from_json)
    return Unit(
        models=models,
        weapons=read_items(fields, "weapons", "weapon", partial(weapon_from_json, models=models)),
        abilities=read_items(fields, "abilities", "ability", partial(ability_from_json, models=models)),
        **_read(fields, _UNIT),
    )


def weapon_from_json(value: object, models: tuple[Model, ...] = ()) -> Weapon:
    """`models` are those of its unit, which its carriers may give by name."""
    fields = read_fields(value, _WEAPON_FIELDS)
    values = _read(fields, _WEAPON)
    if "rend" in fields:
        rend = read_field(fields, "rend", as_text, "")
        if fold(values.setdefault("ap", rend)).lstrip("+-") != fold(rend).lstrip("+-"):
            raise InputError('"ap" and "rend" are the same thing, but differ here. Give only one.')
    carriers = read_items(fields, "carriers", "carrier", partial(_carrier_from_json, models=models))
    if carriers:
        values.setdefault("count", sum(carrier.count for carrier in carriers))
    return Weapon(carriers=carriers, **values)


def model_from_json(value: object) -> Model:
    return Model(**_read(read_fields(value, _MODEL), _MODEL))


def unit_to_json(unit: Unit, game: str = "") -> Json:
    """Fields at their defaults are left out, but for `type` and `count`. `game` only chooses "ap" or "rend"."""
    lists = {
        "models": [model_to_json(model) for model in unit.models],
        "weapons": [weapon_to_json(weapon, game) for weapon in unit.weapons],
        "abilities": [ability_to_json(ability) for ability in unit.abilities],
    }
    return _write(unit, _UNIT) | {name: items for name, items in lists.items() if items}


def weapon_to_json(weapon: Weapon, game: str = "") -> Json:
    written = _write(weapon, _WEAPON)
    if game and GAMES[game].weapon_fields["ap"] == "Rend":
        written = {"rend" if name == "ap" else name: value for name, value in written.items()}
    return written | _carriers_to_json(weapon.carriers)


def model_to_json(model: Model) -> Json:
    return _write(model, _MODEL)


def ability_from_json(value: object, models: tuple[Model, ...] = ()) -> Ability:
    fields = {"name": ""} | read_fields(value, _ABILITY_FIELDS)
    carriers = read_items(fields, "carriers", "carrier", partial(_carrier_from_json, models=models))
    return Ability(reading=reading_from_json(fields), carriers=carriers, **_read(fields, _ABILITY))


def ability_to_json(ability: Ability) -> Json:
    reading = reading_to_json(ability.reading) if ability.reading else {}
    return _write(ability, _ABILITY) | _carriers_to_json(ability.carriers) | reading


def _carriers_to_json(carriers: tuple[Carrier, ...]) -> Json:
    return {"carriers": [{"model": each.model, "count": each.count} for each in carriers]} if carriers else {}


def _carrier_from_json(value: object, models: tuple[Model, ...]) -> Carrier:
    fields = read_fields(value, ("model", "count"))
    position = read_field(fields, "model", partial(_model_position, models=models), None)
    if position is None:
        raise InputError('"model" is missing: give its name, or its position among the models, from 0.')
    one_each = models[position].count if position < len(models) else 1
    return Carrier(position, read_field(fields, "count", as_count, one_each))


def _model_position(value: object, models: tuple[Model, ...]) -> int:
    if not isinstance(value, str) or value.strip().isdecimal():
        return as_count(value)
    positions = [position for position, model in enumerate(models) if fold(model.name) == fold(value)]
    if len(positions) > 1:
        raise InputError(f"Several models are named {quote(value)}. Give a position instead, from 0.")
    if not positions:
        raise InputError(f"No model is named {quote(value)}.{did_you_mean(value, (model.name for model in models))}")
    return positions[0]


def _read(fields: Json, readers: _Readers) -> dict[str, Any]:
    values = {}
    for name, value in fields.items():
        if name in readers:
            try:
                values[name] = readers[name](value)
            except InputError as error:
                raise InputError(f"{name}: {error}") from None
    return values


def _write(item: Weapon | Model | Ability | Unit, readers: _Readers) -> Json:
    defaults = _DEFAULTS[type(item)]
    written: Json = {}
    for name, reader in readers.items():
        value = getattr(item, name)
        if value == defaults[name] and name not in ("type", "count"):
            continue
        if reader is _as_characteristic and _PLAIN_WHOLE_NUMBER.fullmatch(value):
            value = int(value)
        elif reader is as_number:
            value = plain_number(value)
        written[name] = _plain(value)
    return written


def _plain(value: Any) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Allowance | Size | Swap):
        fields = ((each, getattr(value, each.name)) for each in dataclass_fields(value))
        return {each.name: _plain(item) for each, item in fields if item != each.default}
    return value
