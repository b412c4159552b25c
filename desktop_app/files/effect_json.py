"""An ability's reading as JSON."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from functools import lru_cache, partial
from typing import Any, get_args

from desktop_app.files.json_fields import Json, as_flag, as_text, as_texts, as_word, read_field, read_fields, read_items
from desktop_app.model.abilities.effects import Effect, Reading, Receiver, Status
from desktop_app.model.basics.errors import InputError

READING_FIELDS = ("status", "effects", "unread")


def _as_filter(value: object) -> str:
    return "/".join(as_texts(value)) if isinstance(value, list) else as_text(value)


_EFFECT: Mapping[str, Callable[[object], Any]] = {
    **dict.fromkeys(("rule", "mortal", "switch", "choice"), as_text),
    **dict.fromkeys(("per_model", "per_target_model", "only_units", "companions", "others"), as_flag),
    **dict.fromkeys(("only", "against", "led_by"), _as_filter),
    **dict.fromkeys(("weapons", "needs", "carrying"), as_texts),
    "phase": partial(as_word, known=("shooting", "melee")),
    "to": partial(as_word, known=get_args(Receiver)),
}


def reading_to_json(reading: Reading) -> Json:
    unread = {"unread": reading.unread} if reading.unread else {}
    return {"status": reading.status, "effects": [_effect_to_json(effect) for effect in reading.effects], **unread}


def reading_from_json(fields: Json) -> Reading | None:
    """From an ability's fields. None if they hold no reading."""
    if "effects" not in fields and "status" not in fields:
        return None
    effects = read_items(fields, "effects", "effect", _effect_from_json)
    usual: Status = "read" if effects else "idle"
    status = read_field(fields, "status", partial(as_word, known=get_args(Status)), usual)
    return Reading(status, effects, read_field(fields, "unread", as_text, ""))


def _effect_to_json(effect: Effect) -> Json:
    written: Json = {
        name: list(value) if isinstance(value, tuple) else value for name, value in asdict(effect).items() if value
    }
    mean = _mean(effect.mortal) if effect.mortal else None
    return written if mean is None else written | {"mean": mean}


def _effect_from_json(value: object) -> Effect:
    fields = read_fields(value, (*_EFFECT, "mean"))  # The mean follows from the dice.
    if ("rule" in fields) == ("mortal" in fields):
        raise InputError('Give one of "rule" and "mortal".')
    values: dict[str, Any] = {name: read_field(fields, name, _EFFECT[name], None) for name in fields if name != "mean"}
    return Effect(**values)


@lru_cache(maxsize=512)
def _mean(dice: str) -> float | None:
    from desktop_app.model.dice.evaluation import evaluate  # Few files need the dice engine.

    try:
        return round(float(evaluate(dice).odds.mean), 9)
    except InputError:
        return None
