"""`oddsmith import`: the units in a roster, a text list, a spreadsheet or catalogues."""

import argparse
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from desktop_app.cli.output import add_json_flag, print_json, print_table, printable
from desktop_app.files.importing import GAME_PICK, Catalogues, Imported, Notice, import_path
from desktop_app.files.importing.own_json import imported_to_json
from desktop_app.model.army.stratagems import CREDIT, stratagems_for
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.wording import counted, listed
from desktop_app.model.rules.games import GAMES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a roster, list, spreadsheet, or catalogues")
    parser.add_argument(
        "--library",
        metavar="PATH",
        type=Path,
        action="append",
        default=[],
        help="catalogues to look names up in, as a folder or a zip, or stratagems; may be repeated",
    )
    parser.add_argument("--game", choices=list(GAMES), help="the game of a list or spreadsheet that doesn't show it")
    add_json_flag(parser)


def run(arguments: argparse.Namespace) -> None:
    imported = Libraries(arguments.library, arguments.game).read(arguments.file)
    if arguments.json:
        print_json(imported_to_json(imported))
    else:
        _print_summary(imported)


class Libraries:
    """The catalogues and stratagems that --library names."""

    def __init__(self, paths: Sequence[Path], game: str | None) -> None:
        self._picks = {GAME_PICK: game} if game else {}
        self._files = list(map(_library, paths))

    def read(self, path: Path) -> Imported:
        """An army has the stratagems that it may use among its abilities."""
        catalogues = Catalogues(tuple(datasheet for file in self._files for datasheet in file.datasheets))
        army = import_path(path, catalogues, self._picks, to_keep=False)
        files = [file for file in self._files if file.stratagems]
        if not files or not army.is_army:
            return army
        ours = [file for file in files if file.game == army.game]
        found = stratagems_for((each for file in ours for each in file.stratagems), army.detachments)
        warnings = [notice.text for file in ours for notice in file.warnings]
        if not ours:
            warnings.append(f"The stratagems are for {GAMES[files[0].game].name}, so this army has none.")
        elif lacking := [name for name in army.detachments if all(each.giver != name for each in found)]:
            warnings.append(f"The file of stratagems has none for {listed(lacking, 'or')}.")
        abilities = tuple(dict.fromkeys((*army.abilities, *found)))
        return replace(army, abilities=abilities, warnings=(*army.warnings, *map(Notice, warnings)))


def _library(path: Path) -> Imported:
    from desktop_app.files.storage.library.parsed import import_library  # Other runs needn't wait for cattrs.

    file = import_library(path)
    if file.kind not in ("catalogues", "stratagems"):
        raise InputError(f"{path.name}: --library needs catalogues, as a folder or a zip, or stratagems.")
    return file


def _print_summary(imported: Imported) -> None:
    if imported.stratagems:
        print(imported.name, end="\n\n")
        counts = Counter(each.detachment or "Core" for each in imported.stratagems)
        print_table(["Detachment", "Stratagems"], ([name, str(count)] for name, count in counts.items()))
    else:
        units = counted(len(imported.units), "unit")
        print(printable(f"{imported.name}: {units} for {GAMES[imported.game].name}"), end="\n\n")
        labels = [datasheet.label for datasheet in imported.datasheets] or [_label(unit) for unit in imported.units]
        rows = ([label, *_cells(unit)] for label, unit in zip(labels, imported.units, strict=True))
        print_table(["Unit", "Models", "Points", "Defence", "Weapons"], rows, left=(0, 3, 4))
    if imported.abilities:
        print("\nThe army's own abilities:")
        for (kind, giver), found in groupby(imported.abilities, lambda each: (each.kind, each.giver)):
            source = f"{giver}, {kind}" + (f", {CREDIT}" if kind == "stratagem" else "")
            print(printable(f"- {', '.join(each.name for each in found)} ({source})"))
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
