"""Tells the kinds of file apart by their content, and hands each to its reader."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from desktop_app.files.importing.assembly.archives import (
    LARGEST_MEMBER,
    ArchivedFile,
    folder_members,
    is_zip,
    zip_members,
)
from desktop_app.files.importing.assembly.datasheets import Catalogues
from desktop_app.files.importing.assembly.documents import read_document
from desktop_app.files.importing.assembly.results import GAME_PICK, Imported
from desktop_app.files.importing.battlescribe.catalogues import read_catalogue_files, read_catalogues
from desktop_app.files.importing.battlescribe.rosters import read_roster
from desktop_app.files.importing.lists.reader import read_text_list
from desktop_app.files.importing.own_json import read_own_json, without_own_readings
from desktop_app.files.importing.spreadsheets.cells import text_sheet, workbook_sheets
from desktop_app.files.importing.spreadsheets.reader import read_sheets
from desktop_app.files.importing.stratagems import is_stratagems, read_stratagems, zipped_stratagems
from desktop_app.files.user_files import LARGEST_FILE, MEGABYTE, decode_text, plain_lines, read_bytes
from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.basics.text import quote
from desktop_app.model.rules.games import GAMES

_FENCED = re.compile(r"\s*+```\w*\n(.*)```\s*", re.DOTALL)  # As in a chat message.
_OTHER_FORMATS = {
    b"%PDF": "This is a PDF. Export the list as text or as a roster file instead.",
    b"\xd0\xcf\x11\xe0": "This is an old or password-protected Office file. Save it as .xlsx or CSV.",
    b"{\\rtf": "This is rich text. Save it as plain text, or paste it.",
    b"\x89PNG": "This is a picture. Export the list as text or as a roster file instead.",
    b"\xff\xd8\xff": "This is a picture. Export the list as text or as a roster file instead.",
    b"\x1f\x8b": "This is a gzip archive. Unpack it first, or download the zip instead.",
}
_UNRECOGNISED = (
    'No units were found. A list needs lines such as "Name (100 points)", and a spreadsheet a header such as '
    '"Weapon, A, BS, S, AP, D" or "Unit, Models, T, Sv, W".'
)


def import_path(
    path: Path, catalogues: Catalogues | None = None, picks: Mapping[str, str] | None = None, *, to_keep: bool = True
) -> Imported:
    """The units in a file, or in a folder of catalogues. `picks` answers the questions of an earlier import.

    Units that are not `to_keep` may hold the readings that their file gives, which spares reading every text again.
    """
    _check_game(picks or {})
    with located(path.name or str(path)):
        if path.is_dir():
            return read_catalogue_files(folder_members(path))
        imported = _read(read_bytes(path, LARGEST_MEMBER), catalogues or Catalogues(), picks or {})
    if to_keep or imported.is_army:  # An army's abilities are merged with like ones from elsewhere.
        imported = without_own_readings(imported)
    return imported if imported.name else replace(imported, name=path.stem)


def import_text(text: str, catalogues: Catalogues | None = None, picks: Mapping[str, str] | None = None) -> Imported:
    """The units in pasted text: a list, a spreadsheet's cells, or JSON."""
    if not text.strip():
        raise InputError("There is no text to import.")
    if len(text) > LARGEST_MEMBER:
        raise InputError(f"The text is longer than the limit of {LARGEST_MEMBER // MEGABYTE} MB.")
    _check_game(picks or {})
    imported = _read_text(plain_lines(text.encode(errors="replace").decode()), catalogues or Catalogues(), picks or {})
    imported = without_own_readings(imported)
    return imported if imported.name else replace(imported, name=f"Pasted {imported.kind.replace('json', 'units')}")


def _check_game(picks: Mapping[str, str]) -> None:
    if GAME_PICK in picks and picks[GAME_PICK] not in GAMES:
        raise InputError(f"{quote(picks[GAME_PICK])} is not a game. The games are {', '.join(GAMES)}.")


def _read(data: bytes, catalogues: Catalogues, picks: Mapping[str, str], may_be_zip: bool = True) -> Imported:
    if is_zip(data):
        if not may_be_zip:
            raise InputError("This is a zip inside a zip. Unpack the outer one first.")
        return _read_zip(data, zip_members(data), catalogues, picks)
    for start, message in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise InputError(message)
    return _read_text(decode_text(data), catalogues, picks)


def _read_text(text: str, catalogues: Catalogues, picks: Mapping[str, str]) -> Imported:
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    document = read_document(text)
    if document is None:
        return read_stratagems(text, picks) if is_stratagems(text) else _read_list_or_table(text, catalogues, picks)
    if document.kind == "roster":
        return read_roster(document, catalogues, picks)
    if document.kind in ("catalogue", "gameSystem"):
        return read_catalogues([document])
    if document.kind == "json":
        return read_own_json(document.root)
    raise InputError(f"This is XML that holds {quote(document.kind)}, not a roster or a catalogue.")


def _read_zip(
    data: bytes, members: Sequence[ArchivedFile], catalogues: Catalogues, picks: Mapping[str, str]
) -> Imported:
    paths = {member.path.as_posix() for member in members}
    if "[Content_Types].xml" in paths:
        if not any(path.startswith("xl/") for path in paths):
            raise InputError("This is an Office document, not a workbook. Paste its text instead.")
        return read_sheets(workbook_sheets(data, members), picks)
    if {"mimetype", "content.xml"} <= paths:
        raise InputError("This is an OpenDocument file. Save it as .xlsx or CSV, or paste its cells.")
    if stratagems := zipped_stratagems(members, picks):
        return stratagems
    rosters = [member for member in members if member.path.suffix.lower() in (".ros", ".rosz")]
    has_catalogues = any(member.path.suffix.lower() in (".cat", ".gst") for member in members)
    if len(rosters) > 1 and not has_catalogues:
        raise InputError("The zip holds several rosters. Unpack it, and import them one by one.")
    if len(members) == 1 or (rosters and not has_catalogues):
        return _read((rosters or members)[0].read(), catalogues, picks, may_be_zip=False)
    return read_catalogue_files(members)


def _read_list_or_table(text: str, catalogues: Catalogues, picks: Mapping[str, str]) -> Imported:
    if len(text) > LARGEST_FILE:
        raise InputError(f"A list or a table can't be larger than the limit of {LARGEST_FILE // MEGABYTE} MB.")
    text = unicodedata.normalize("NFC", text)
    if not text.strip():
        raise InputError("The file is empty.")
    if sheet := text_sheet(text):
        return read_sheets([sheet], picks)
    if imported := read_text_list(text, catalogues, picks):
        return imported
    raise InputError(_UNRECOGNISED)
