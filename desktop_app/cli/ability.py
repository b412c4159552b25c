"""`oddsmith ability`: how the texts of abilities are read."""

import argparse
from collections.abc import Iterator, Mapping
from pathlib import Path

from desktop_app.cli.output import add_json_flag, print_json, print_table
from desktop_app.files.effect_json import reading_to_json
from desktop_app.files.json_fields import as_text, as_word, read_field, read_fields, read_items
from desktop_app.files.user_files import read_json
from desktop_app.model.abilities.effects import Effect, Reading
from desktop_app.model.abilities.reader import read_ability
from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.basics.text import fold
from desktop_app.model.rules.games import GAMES

_FIELDS = ("game", "kind", "name", "text")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help='a JSON list of {"game", "kind", "name", "text"}')
    add_json_flag(parser)


def run(arguments: argparse.Namespace) -> None:
    listed = read_json(arguments.file)
    with located(arguments.file.name):
        readings = read_items({"abilities": listed}, "abilities", "ability", _read)
    if arguments.json:
        print_json([reading_to_json(reading) for _, reading in readings])
    else:
        rows = [row for name, reading in readings for row in _rows(name, reading)]
        print_table(("Ability", "Status", "Effect", "For", "When", "Switch"), rows, left=range(6))


def _read(item: object) -> tuple[str, Reading]:
    if isinstance(item, Mapping):
        item = {key: value for key, value in item.items() if fold(key) in _FIELDS}
    fields = read_fields(item, _FIELDS)
    for needed in ("game", "text"):
        if needed not in fields:
            raise InputError(f'The field "{needed}" is missing.')
    game = read_field(fields, "game", lambda value: as_word(value, GAMES), "")
    kind, name, text = (read_field(fields, field, as_text, "") for field in _FIELDS[1:])
    return name, read_ability(game, fold(kind), name, text)


def _rows(name: str, reading: Reading) -> Iterator[tuple[str, ...]]:
    cells = [_cells(effect) for effect in reading.effects]
    if reading.unread:
        cells.append((f"Not read: {reading.unread}",))
    for place, row in enumerate(cells or [()]):
        yield (*(("", "") if place else (name, reading.status)), *row)


def _cells(effect: Effect) -> tuple[str, ...]:
    when = [*effect.needs, *(f"carrying {item}" for item in effect.carrying)]
    if effect.led_by:
        when.append(f"led by {effect.led_by}")
    switch = effect.switch + (f" (one of {effect.choice})" if effect.choice else "")
    if effect.mortal:
        each = " for each model" * effect.per_model + " for each target model" * effect.per_target_model
        return f"Mortal wounds: {effect.mortal}{each}", effect.against, effect.phase, switch
    who = ", ".join(filter(None, (effect.to, effect.only, " or ".join(effect.weapons))))
    return effect.rule, who, ", ".join(when), switch
