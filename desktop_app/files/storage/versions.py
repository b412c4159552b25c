"""How a stored file is marked with its kind and version, and how an old one is brought up to date."""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from desktop_app.files.storage.writing import keep_copy, remove, write_atomically
from desktop_app.files.user_files import MEGABYTE, decode_text, parse_json, read_bytes
from desktop_app.model.basics.errors import ChangedFileError, InputError, NewerFormatError

Stored = dict[str, Any]
Migration = Callable[[Stored], Stored]

LARGEST_STORED = 500 * MEGABYTE


def stored_kind(value: object) -> str | None:
    """Such as "workspace"; None for JSON that the app did not store."""
    kind = value.get("oddsmith") if isinstance(value, dict) else None
    return kind if isinstance(kind, str) else None


def fingerprint(content: bytes) -> str:
    """Tells later whether a file still holds `content`. Times can't: sync folders keep them, and backups move them."""
    import hashlib  # The commands store nothing, and start sooner without it.

    return hashlib.sha256(content).hexdigest()


@dataclass
class Format:
    kind: str
    migrations: Sequence[Migration]  # The first leads from version 1 to 2.

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def wrap(self, fields: Mapping[str, object], *, readable: bool = False) -> bytes:
        """`fields` as a file's content, after the kind and version. It is ASCII, so its encoding is never in doubt."""
        document = {"oddsmith": self.kind, "version": self.version, **fields}
        return f"{json.dumps(document, indent=2 if readable else None)}\n".encode()

    def unwrap(self, value: object) -> Stored:
        """The fields of a parsed file of this kind, as today's version has them."""
        if not isinstance(value, dict) or stored_kind(value) != self.kind:
            raise InputError(f"This is not an Oddsmith {self.kind}.")
        version = value.get("version")
        if type(version) is not int or version < 1:
            raise InputError(f"This {self.kind} is damaged: it has no format version.")
        return self.migrated(
            {name: each for name, each in value.items() if name not in ("oddsmith", "version")}, version
        )

    def migrated(self, fields: Stored, version: int) -> Stored:
        if version > self.version:
            raise NewerFormatError(
                f"This {self.kind} is from a newer Oddsmith: its format is version {version}, and this release reads "
                f"up to version {self.version}. Update Oddsmith to open it."
            )
        try:
            for step in self.migrations[version - 1 :]:
                fields = step(fields)
        except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
            if isinstance(error, InputError):
                raise
            raise InputError(f"This {self.kind} is damaged: some of it is missing or out of place.") from error
        return fields

    def write(self, path: Path, content: bytes, *, seen: str | None = None, make_folder: bool = False) -> None:
        """Write what `wrap` gave. An older version's file is copied first, and a newer one's is never replaced.

        `seen` is the file's fingerprint when it was last read or written, or empty if it never was. Given that, a file
        that holds anything else is not replaced either.
        """
        old, version = self._replaceable(path, seen)
        if version < self.version:
            keep_copy(path, old, f"version-{version}")
        write_atomically(path, content, make_folder=make_folder)

    def delete(self, path: Path, *, seen: str | None = None) -> None:
        """Refuses the files that `write` refuses."""
        self._replaceable(path, seen)
        remove(path)

    def _replaceable(self, path: Path, seen: str | None) -> tuple[bytes, int]:
        """The file's content and version, if it may go."""
        old = _content_of(path)
        version = self._version_of(old)
        if version > self.version:
            raise NewerFormatError(f"{path} is from a newer Oddsmith, and is left as it is.")
        if old and seen is not None and fingerprint(old) != seen:
            raise ChangedFileError(f"Something else has changed {path} since Oddsmith read it.")
        return old, version

    def _version_of(self, content: bytes) -> int:
        """Today's version for anything that is not a file of this kind."""
        as_written = f'{{"oddsmith": "{self.kind}", "version": {self.version},'.encode()
        if b"".join(content[:100].split()).startswith(b"".join(as_written.split())):
            return self.version  # The usual case, which needn't parse megabytes.
        try:
            value = parse_json(decode_text(content))
        except InputError:
            return self.version
        version = value.get("version") if isinstance(value, dict) and stored_kind(value) == self.kind else None
        return version if type(version) is int and version > 0 else self.version


def _content_of(path: Path) -> bytes:
    """Empty if there is no such file."""
    try:
        return read_bytes(path, LARGEST_STORED) if os.path.isfile(path) else b""  # noqa: PTH113 - It never raises.
    except InputError as error:
        raise InputError(f"Could not write {path}, since what it holds now can't be checked. {error}") from None
