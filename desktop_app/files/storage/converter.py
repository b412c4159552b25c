"""Turns the model's frozen values into plain JSON and back, by the names of their fields."""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache, partial
from typing import Any

from cattrs import Converter

from desktop_app.files.unit_json import unit_from_json, unit_to_json
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import quote

_WANTED = {str: "text", int: "a whole number", float: "a number", bool: "true or false"}


@cache
def converter(*, omit_defaults: bool = False, matchup_units: bool = True) -> Converter:
    """It refuses unknown fields and values of the wrong type.

    With `matchup_units`, a unit is written as in a matchup file. Datasheets do without: they are many, and nobody
    types them.
    """
    made = Converter(
        forbid_extra_keys=True, omit_if_default=omit_defaults, unstruct_collection_overrides={frozenset: sorted}
    )
    for kind in _WANTED:
        made.register_structure_hook(kind, _exactly_typed)
    if matchup_units:
        made.register_structure_hook_factory(is_dataclass, lambda kind: _compiled_when_needed(made, kind))
        made.register_structure_hook(Unit, lambda value, _: unit_from_json(value))
        made.register_unstructure_hook(Unit, unit_to_json)
    return made


def _compiled_when_needed(converter: Converter, kind: type) -> Callable[[Any, type], object]:
    """A workspace holds few of the types that it could, and start-up needn't wait for the others."""
    compiled = cache(partial(converter.gen_structure_attrs_fromdict, kind))
    return lambda value, kind: compiled()(value, kind)


def _exactly_typed(value: object, kind: type) -> object:
    """cattrs would make "no" into True and 2.5 into 2."""
    if type(value) is kind or (kind is float and type(value) is int):
        return value
    raise InputError(f"{quote(str(value))} is not {_WANTED[kind]}")
