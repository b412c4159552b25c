"""`oddsmith import`: the units in a roster, a text list, a spreadsheet or catalogues."""

import argparse
from pathlib import Path

from desktop_app.cli.output import add_json_flag, print_json, print_table, printable
from desktop_app.files.importing import GAME_PICK, Catalogues, Datasheet, Imported, import_path
from desktop_app.files.importing.own_json import imported_to_json
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.wording import counted
from desktop_app.model.rules.games import GAMES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a roster, list, spreadsheet, or catalogues")
    parser.add_argument(
        "--library",
        metavar="PATH",
        type=Path,
        action="append",
        default=[],
        help="catalogues to look names up in, as a folder or a zip; may be repeated",
    )
    parser.add_argument("--game", choices=list(GAMES), help="the game of a list or spreadsheet that doesn't show it")
    add_json_flag(parser)


def run(arguments: argparse.Namespace) -> None:
    catalogues = Catalogues(tuple(datasheet for path in arguments.library for datasheet in library_datasheets(path)))
    imported = import_path(arguments.file, catalogues, {GAME_PICK: arguments.game} if arguments.game else {})
    if arguments.json:
        print_json(imported_to_json(imported))
    else:
        _print_summary(imported)


def library_datasheets(path: Path) -> tuple[Datasheet, ...]:
    library = import_path(path)
    if library.kind != "catalogues":
        raise InputError(f"{path.name}: --library needs catalogues, as a folder or a zip.")
    return library.datasheets


def _print_summary(imported: Imported) -> None:
    print(
        printable(f"{imported.name}: {counted(len(imported.units), 'unit')} for {GAMES[imported.game].name}"),
        end="\n\n",
    )
    labels = [datasheet.label for datasheet in imported.datasheets] or [_label(unit) for unit in imported.units]
    rows = ([label, *_cells(unit)] for label, unit in zip(labels, imported.units, strict=True))
    print_table(["Unit", "Models", "Points", "Defence", "Weapons"], rows, left=(0, 3, 4))
    if imported.warnings:
        print(f"\n{counted(len(imported.warnings), 'warning')}:")
        for notice in imported.warnings:
            print(f"- {printable(imported.describe(notice))}")


def _label(unit: Unit) -> str:
    return f"{unit.name} (with {unit.leads})" if unit.leads else unit.name


def _cells(unit: Unit) -> list[str]:
    profiles = (
        (
            f"T{model.toughness}" if model.toughness else "",
            model.save,
            f"{model.invulnerable}+" if model.invulnerable else "",
            f"W{model.wounds}" if model.wounds else "",
            *model.rules,
        )
        for model in unit.models
    )
    defence = " / ".join(dict.fromkeys(" ".join(filter(None, profile)) for profile in profiles))
    counts: dict[tuple[str, str, str], int] = {}
    for weapon in unit.weapons:
        if weapon.enabled:
            key = (weapon.name, weapon.type, weapon.mode)
            counts[key] = counts.get(key, 0) + weapon.count
    return [
        str(sum(model.count for model in unit.models) or ""),
        "" if unit.points is None else f"{unit.points:g}",
        ", ".join(filter(None, (defence, *unit.rules))),
        ", ".join(dict.fromkeys(f"{count} {name}" for (name, _, _), count in counts.items())),
    ]
