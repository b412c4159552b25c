"""Gets a download, or the same file saved from a browser, and checks it. Slow, so for a background thread."""

import re
from pathlib import Path
from typing import NamedTuple

from desktop_app.files.importing import GAME_PICK, Imported, import_path
from desktop_app.files.importing.assembly.archives import LARGEST_MEMBER, is_zip, zip_members
from desktop_app.files.importing.battlescribe.catalogues import read_catalogue_files
from desktop_app.files.importing.stratagems import is_stratagems, read_stratagems
from desktop_app.files.network import Report, fetch
from desktop_app.files.storage.library.downloads import Download, today
from desktop_app.files.storage.library.sources import day_saved
from desktop_app.files.user_files import LARGEST_FILE, decode_text
from desktop_app.model.basics.errors import InputError
from desktop_app.model.rules.games import GAMES

_WEB_PAGE = re.compile(rb"(?i)<(?:!doctype html|html|head|body|form|script|meta)\b")
_SNIFFED_BYTES = 1000


class Delivery(NamedTuple):
    imported: Imported
    day: str  # When it was obtained.


def fetched(download: Download, report: Report) -> bytes:
    return fetch(download.address, LARGEST_MEMBER if download.kind == "catalogues" else LARGEST_FILE, report)


def read_fetched(download: Download, content: bytes) -> Delivery:
    if not content:
        raise InputError("The server sent an empty file.")
    if not is_zip(content) and _WEB_PAGE.search(content[:_SNIFFED_BYTES]):
        raise InputError("A web page came in place of the file. This network or the site may want you to log in first.")
    if download.kind == "catalogues":
        if not is_zip(content):
            raise InputError("The server sent something other than a zip.")
        return _checked(download, read_catalogue_files(zip_members(content)), today())
    text = decode_text(content)
    if not is_stratagems(text):
        raise InputError("The server sent something other than a file of stratagems.")
    if not text.rstrip().endswith("|"):  # As each row does. A server that announces no length can't show a cut.
        raise InputError("The download was cut short: its last row is not whole.")
    return _checked(download, read_stratagems(text, {GAME_PICK: download.game}), today())


def read_saved(download: Download, path: Path) -> Delivery:
    return _checked(download, import_path(path), day_saved(path))


def _checked(download: Download, imported: Imported, day: str) -> Delivery:
    if imported.kind != download.kind:
        raise InputError(f"The file holds no {download.kind}.")
    if imported.game != download.game:
        raise InputError(f"The file holds {download.kind} for {GAMES[imported.game].name} instead.")
    return Delivery(imported, day)
