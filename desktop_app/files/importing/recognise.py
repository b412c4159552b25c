"""Tells the kinds of file apart by their content, and hands each to its reader."""

from collections.abc import Mapping
from pathlib import Path

from desktop_app.files.importing.datasheets import Catalogues
from desktop_app.files.importing.results import Imported
from desktop_app.model.errors import InputError


def import_path(path: Path, catalogues: Catalogues | None = None, picks: Mapping[str, str] | None = None) -> Imported:
    """The units in a file, or in a folder of catalogues. `picks` answers the questions of an earlier import."""
    raise InputError(f"{path.name} is not a kind of file that can be imported.")


def import_text(text: str, catalogues: Catalogues | None = None, picks: Mapping[str, str] | None = None) -> Imported:
    """The units in pasted text: a list, a spreadsheet's cells, or JSON."""
    raise InputError("The text is not of a kind that can be imported.")
