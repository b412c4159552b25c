"""Keeps the datasheets of the catalogues that a command names, so that its next run needn't parse them."""

import contextlib
import hashlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from cattrs import BaseValidationError

from desktop_app.files.importing import Imported, import_path
from desktop_app.files.importing.assembly.archives import LARGEST_MEMBER, check_total, folder_members
from desktop_app.files.importing.assembly.documents import MALFORMED
from desktop_app.files.storage.folders import data_folder
from desktop_app.files.storage.library.catalogues import datasheets_from_json, datasheets_to_json
from desktop_app.files.storage.writing import write_atomically
from desktop_app.files.user_files import read_bytes
from desktop_app.model.basics.errors import InputError

MOST_KEPT = 6
_PACKAGE = Path(__file__).parents[3]


def import_library(path: Path) -> Imported:
    """As `import_path`, but catalogues that were read before have only their datasheets."""
    try:
        kept = data_folder() / "parsed" / f"{_fingerprint(path)}.json"
    except (InputError, OSError):
        return import_path(path)
    with contextlib.suppress(OSError, BaseValidationError, *MALFORMED):
        datasheets = datasheets_from_json(json.loads(kept.read_bytes()))
        return Imported("catalogues", datasheets[0].game, "", (), datasheets=datasheets)
    imported = import_path(path)
    if imported.datasheets:
        with contextlib.suppress(InputError, OSError):  # A full or read-only disk costs only time.
            write_atomically(kept, json.dumps(datasheets_to_json(imported.datasheets)).encode(), make_folder=True)
            for old in sorted(kept.parent.glob("*.json"), key=lambda each: each.stat().st_mtime)[:-MOST_KEPT]:
                old.unlink()
    return imported


def _fingerprint(path: Path) -> str:
    """It changes with the catalogues' content, and with the program that reads them."""
    program = [Path(sys.executable), *sorted(_PACKAGE.rglob("*.py"))]  # A bundle has only the first.
    digest = hashlib.sha256(repr([(each.st_size, each.st_mtime_ns) for each in map(Path.stat, program)]).encode())
    for content in _contents(path):
        digest.update(hashlib.sha256(content).digest())
    return digest.hexdigest()


def _contents(path: Path) -> Iterator[bytes]:
    if path.is_file():
        yield read_bytes(path, LARGEST_MEMBER)
    elif path.is_dir():
        members = folder_members(path)
        check_total(sum(member.size for member in members))
        for member in members:
            yield from (member.path.suffix.encode(errors="replace"), member.read())
    else:
        raise OSError("A pipe can be read only once.")
