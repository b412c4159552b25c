"""The files in a zip or a folder, read in memory and within limits."""

import io
import os
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from desktop_app.files.user_files import MEGABYTE, read_bytes
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.text import quote

LARGEST_MEMBER = 40 * MEGABYTE
LARGEST_TOTAL = 150 * MEGABYTE
MOST_FILES = 20_000
# Real catalogues shrink to about a tenth, and a sheet of like rows to a fiftieth.
_HIGHEST_RATIO = 200
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError)


class Unsafe(InputError):
    """A file that would use up the memory. Unlike a damaged one among many, it stops the whole import."""


class ArchivedFile(NamedTuple):
    path: PurePosixPath
    size: int
    read: Callable[[], bytes]


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def zip_members(data: bytes) -> list[ArchivedFile]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE:
        raise InputError("The zip is damaged or cut short. Download or export it again.") from None
    entries = archive.infolist()
    if len(entries) > MOST_FILES:
        raise Unsafe(f"The zip holds more than the limit of {MOST_FILES:,} files.")
    unpacked = sum(entry.file_size for entry in entries)
    if unpacked > max(MEGABYTE, _HIGHEST_RATIO * len(data)):
        raise Unsafe(f"The zip would unpack to {unpacked / MEGABYTE:,.0f} MB, far beyond its size: it is a zip bomb.")
    members = (
        ArchivedFile(
            PurePosixPath(entry.filename.replace("\\", "/")), entry.file_size, partial(_unpack, archive, entry)
        )
        for entry in entries
        if entry.filename and not entry.is_dir()
    )
    return [member for member in members if not any(map(_is_hidden, member.path.parts))]


def folder_members(folder: Path) -> list[ArchivedFile]:
    members: list[ArchivedFile] = []
    seen = 0
    for place, folders, names in os.walk(folder):
        checkpoint()
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        seen += len(names) + 1
        if seen > MOST_FILES:
            raise InputError(f"The folder holds more than {MOST_FILES:,} files. Choose the catalogues' own folder.")
        for path in (Path(place, name) for name in sorted(names) if not _is_hidden(name)):
            if path.is_file():
                inside = PurePosixPath(path.relative_to(folder).as_posix())
                members.append(ArchivedFile(inside, path.stat().st_size, partial(read_bytes, path, LARGEST_MEMBER)))
    return members


def check_total(size: int) -> None:
    if size > LARGEST_TOTAL:
        raise Unsafe(f"The files come to more than the limit of {LARGEST_TOTAL // MEGABYTE} MB when unpacked.")


def _is_hidden(name: str) -> bool:
    return name == "__MACOSX" or (name.startswith(".") and name not in (".", "..", ".ros"))


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    name = quote(entry.filename)
    if entry.file_size > LARGEST_MEMBER:
        raise Unsafe(f"{name} would unpack to more than the limit of {LARGEST_MEMBER // MEGABYTE} MB.")
    if entry.flag_bits & 1:
        raise InputError("The zip is locked with a password. Unpack it first.")
    # Python can't bound how much the other methods unpack at once.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("The zip uses an unusual kind of compression. Unpack it first.")
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)  # The stated size may be a lie; then the checksum fails.
    except _DAMAGE:
        raise InputError(f"{name} in the zip is damaged or cut short.") from None
