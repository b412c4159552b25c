"""Typed values from parsed JSON, read as people write them, with errors that name the place."""

import math
import re
from collections.abc import Callable, Collection, Mapping
from typing import TypeVar, cast

from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.basics.text import did_you_mean, fold, quote, tidy
from desktop_app.model.basics.wording import listed

T = TypeVar("T")
Word = TypeVar("Word", bound=str)
Json = dict[str, object]

LARGEST_COUNT = 1_000_000
_MOST_TEXTS = 1_000
_LARGEST_NUMBER = 1e30
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def read_fields(value: object, known: Collection[str]) -> Json:
    """An object's fields under their `known` names, whatever their letter case. A null is as good as absent."""
    if type(value) is dict and None not in value.values() and all(map(known.__contains__, value)):  # As is usual.
        return dict(value)
    if not isinstance(value, Mapping):
        raise _expected("an object, in { }", value)
    fields: Json = {}
    for key, item in value.items():
        name = key if key in known else re.sub("[ -]", "_", fold(str(key)))
        if name not in known:
            hint = did_you_mean(str(key), known) or f" The fields here are {listed(list(known))}."
            raise InputError(f"Unknown field {quote(str(key))}.{hint}")
        if name in fields:
            raise InputError(f"The field {quote(name)} is given twice.")
        if item is not None:
            fields[name] = item
    return fields


def read_field(fields: Json, name: str, read: Callable[[object], T], default: T) -> T:
    if name not in fields:
        return default
    try:
        return read(fields[name])
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def read_items(fields: Json, name: str, kind: str, read: Callable[[object], T]) -> tuple[T, ...]:
    """The objects listed under `name`. An error's place reads like `weapon 2 "Pike"`."""
    items = fields.get(name, ())
    if not isinstance(items, (list, tuple)):
        if not isinstance(items, Mapping):
            with located(name):
                raise _expected("a list, in [ ]", items)
        items = [items]
    results = []
    for number, item in enumerate(items, 1):
        try:
            results.append(read(item))
        except InputError as error:
            raise InputError(f"{place_of(f'{kind} {number}', item)}: {error}") from None
    return tuple(results)


def place_of(kind: str, value: object) -> str:
    """Names an object for an error message, like `weapon "Pike"`, or just `weapon` if it has no name."""
    name = value.get("name") if isinstance(value, Mapping) else None
    return f"{kind} {quote(name)}" if name and isinstance(name, str) else kind


def as_text(value: object) -> str:
    """Text as it stands, or a number as text."""
    if isinstance(value, str):
        # JSON can spell half of a surrogate pair, which could never be saved again.
        return value if value.isascii() else value.encode(errors="replace").decode()
    if type(value) is int and -_LARGEST_NUMBER < value < _LARGEST_NUMBER:
        return str(value)
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(plain_number(_finite(value)))
    raise _expected("text or a number", value)


def as_texts(value: object) -> tuple[str, ...]:
    """A list of texts, or one text with commas between its items."""
    if isinstance(value, str):
        value = [item.strip() for item in value.split(",") if item.strip()]
    if not isinstance(value, list | tuple):
        raise _expected("a list, in [ ]", value)
    if len(value) > _MOST_TEXTS:
        raise InputError(f"The limit is {_MOST_TEXTS:,} items in one list; this has {len(value):,}.")
    return tuple(map(as_text, value))


def as_number(value: object) -> float:
    """A number, perhaps written as text and with its unit: 12, "12" or "1,200 pts"."""
    return _as_number(value, "a number")


def _as_number(value: object, wanted: str) -> float:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _finite(value)
    text = re.sub(r" ?(pts?|points?)$", "", fold(value)) if isinstance(value, str) else ""
    if re.fullmatch(r"[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?", text):
        text = re.sub("[, ]", "", text)
    if not re.fullmatch(r"[+-]?(\d+([.,]\d*)?|\.\d+)", text):
        raise _expected(wanted, value)
    return plain_number(_finite(float(text.replace(",", "."))))


def as_count(value: object) -> int:
    if type(value) is int and 0 <= value <= LARGEST_COUNT:
        return value
    number = _as_number(value, "a whole number")
    if number < 0 or number != int(number):
        raise _expected("a whole number, 0 or more", value)
    if number > LARGEST_COUNT:
        raise InputError(f"{int(number):,} is beyond the limit of {LARGEST_COUNT:,}.")
    return int(number)


def as_flag(value: object) -> bool:
    if isinstance(value, bool):
        return value
    flag = _FLAGS.get(fold(str(value))) if isinstance(value, str | int) else None
    if flag is None:
        raise _expected("true or false", value)
    return flag


def as_word(value: object, known: Collection[Word]) -> Word:
    """One of the `known` words, whatever its letter case, and with a space, hyphen or underscore between its parts."""
    text = as_text(value)
    if text in known:
        return cast("Word", text)
    letters = re.sub("[ _-]", "", fold(text))
    for word in known:
        if letters == re.sub("[ _-]", "", word):
            return word
    hint = did_you_mean(text, known) or f" Use {listed([quote(word) for word in known], 'or')}."
    raise InputError(f"{quote(tidy(text))} is not known.{hint}")


def plain_number(number: float) -> float:
    """An `int` if the number is whole, so that it is written with no point."""
    return int(number) if number == int(number) else number


def _finite(number: float) -> float:
    if isinstance(number, float) and math.isnan(number):
        raise InputError("NaN is not a number.")
    if abs(number) >= _LARGEST_NUMBER:
        raise InputError(f"The number is beyond the limit of {_LARGEST_NUMBER:g}.")
    return number


def _expected(wanted: str, value: object) -> InputError:
    if isinstance(value, str):
        found = quote(value)
    elif isinstance(value, Mapping | list | tuple):
        found = "an object" if isinstance(value, Mapping) else "a list"
    elif value is None or isinstance(value, bool):
        found = "null" if value is None else str(value).lower()
    elif isinstance(value, int | float):
        found = f"{_finite(value):g}"
    else:
        found = f"a {type(value).__name__}"
    return InputError(f"Expected {wanted}, but found {found}.")
