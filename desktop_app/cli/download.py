"""`oddsmith download`: a game's catalogues or stratagems, into the library and as a file for --library."""

import argparse
import sys
from pathlib import Path

from desktop_app.cli.output import add_json_flag, print_json, printable
from desktop_app.files.storage.folders import data_folder
from desktop_app.files.storage.library.catalogues import CatalogueStore
from desktop_app.files.storage.library.deliveries import Delivery, fetched, read_fetched
from desktop_app.files.storage.library.downloads import Download
from desktop_app.files.storage.library.folder import LibraryFolder
from desktop_app.files.storage.library.stratagems import StratagemStore
from desktop_app.files.storage.writing import write_atomically
from desktop_app.files.user_files import MEGABYTE
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.wording import counted
from desktop_app.model.rules.games import GAMES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", choices=list(GAMES), help=", ".join(GAMES))
    parser.add_argument("--stratagems", action="store_true", help="get its stratagems, and not its catalogues")
    parser.add_argument("--to", metavar="FOLDER", type=Path, help="save the file there, and leave the library alone")
    add_json_flag(parser)


def run(arguments: argparse.Namespace) -> None:
    download = Download(arguments.game, "stratagems" if arguments.stratagems else "catalogues")
    if not download.published:
        raise InputError(f"There are no {download.title}.")
    content, delivery = _get(download)
    path = (arguments.to or data_folder() / "downloads") / download.file_name
    write_atomically(path, content, make_folder=True)
    if not arguments.to:
        _keep(delivery)
    imported = delivery.imported
    count = len(imported.stratagems or imported.datasheets)
    warnings = [notice.text for notice in imported.warnings if notice.unit is None]
    if arguments.json:
        what = {"game": download.game, "kind": download.kind, "address": download.address, "count": count}
        print_json({**what, "file": str(path), "bytes": len(content), "warnings": warnings})
        return
    found = counted(count, "stratagem" if imported.stratagems else "datasheet")
    print(printable(f"{found} {'saved' if arguments.to else 'put in the library, and saved'} for --library as {path}"))
    for warning in warnings:
        print(f"- {printable(warning)}")


def _get(download: Download) -> tuple[bytes, Delivery]:
    def report(received: int, _announced: int | None) -> None:
        if sys.stderr.isatty():
            print(f"{received / MEGABYTE:.1f} MB", end="\r", file=sys.stderr)

    print(f"Downloading the {download.title}: {download.origin}.", file=sys.stderr)
    try:
        content = fetched(download, report)
        return content, read_fetched(download, content)
    except InputError as error:
        raise InputError(
            f"{error} Nothing was changed. You can open {download.address} in a browser instead, and give the saved "
            "file as --library or drop it on the window."
        ) from None


def _keep(delivery: Delivery) -> None:
    folder, imported = LibraryFolder(data_folder() / "library"), delivery.imported
    if imported.stratagems:
        StratagemStore(folder).save(imported.game, imported.stratagems, delivery.day)
    else:
        store = CatalogueStore(folder)
        store.save(store.revised(imported.game, imported.datasheets, delivery.day))
    for problem in folder.take_problems():
        print(f"oddsmith: {problem}", file=sys.stderr)
