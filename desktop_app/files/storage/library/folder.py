"""Reads and writes the library's files."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from cattrs import BaseValidationError

from desktop_app.files.storage.converter import converter
from desktop_app.files.storage.formats import LIBRARY
from desktop_app.files.storage.writing import set_aside_with_message
from desktop_app.files.user_files import MEGABYTE, read_bytes
from desktop_app.model.basics.errors import InputError, NewerFormatError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.library.choices import Remembered
from desktop_app.model.library.collection import Collection, collection_key
from desktop_app.model.rules.games import GAMES

Content = TypeVar("Content")

_LARGEST = 100 * MEGABYTE
_CONVERTER = converter(omit_defaults=True)
_CHOICES = "choices"
_COLLECTIONS = ("army-*.json", "profiles-*.json", "catalogues-*.json")


@dataclass(frozen=True, slots=True)
class Library:
    """The user's collections and choices. Datasheets are large and load apart: only edited ones are here."""

    collections: dict[str, Collection] = field(default_factory=dict)  # By key.
    remembered: Remembered = field(default_factory=Remembered)


class LibraryFolder:
    """A damaged file is set aside. One from a newer release, or that won't open, is neither read nor written."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._problems: list[str] = []
        self._untouchable: dict[str, str] = {}  # With the reason.

    def take_problems(self) -> list[str]:
        """The messages about unusable files that have come up since the last call."""
        return [self._problems.pop(0) for _ in range(len(self._problems))]

    def load(self) -> Library:
        names = sorted(path.stem for pattern in _COLLECTIONS for path in self.path.glob(pattern))
        collections = (self.read(name, partial(_collection, name)) for name in names)
        remembered = self.read(_CHOICES, lambda fields: _CONVERTER.structure(fields, Remembered))
        return Library({each.key: each for each in collections if each}, remembered or Remembered())

    def save_changes(self, old: Library, new: Library) -> None:
        """Make a folder that holds `old` hold `new`."""
        for key, collection in new.collections.items():
            if collection != old.collections.get(key):
                self.save_collection(collection)
        for key in old.collections.keys() - new.collections.keys():
            self.delete(key)
        if new.remembered != old.remembered:
            self.save_remembered(new.remembered)

    def save_collection(self, collection: Collection) -> None:
        fields = _CONVERTER.unstructure(collection)
        del fields["key"]  # The file's name is the key, so a copied file is a second army.
        content = encoded(fields)
        try:
            _collection(collection.key, LIBRARY.unwrap(_parse(content)))
        except BaseValidationError as error:  # It would be set aside as damaged at the next start.
            raise InputError(f"This can't be kept in the library. {_first_cause(error)}") from None
        self.write(collection.key, content)

    def save_remembered(self, remembered: Remembered) -> None:
        self.write(_CHOICES, encoded(_CONVERTER.unstructure(remembered)))

    def file(self, name: str) -> Path:
        return self.path / f"{name}.json"

    def has(self, name: str) -> bool:
        return name not in self._untouchable and os.path.lexists(self.file(name))

    def read(self, name: str, structure: Callable[[dict[str, Any]], Content]) -> Content | None:
        """What `structure` makes of the named file's fields; None if the file is missing or unusable."""
        path = self.file(name)
        checkpoint()
        if not self.has(name):
            return None
        try:
            content = read_bytes(path, _LARGEST)
        except InputError as error:
            self._leave_alone(name, error)
            return None
        try:
            return structure(LIBRARY.unwrap(_parse(content)))
        except NewerFormatError as error:
            self._leave_alone(name, error)
        except (InputError, BaseValidationError, LookupError, TypeError, ValueError) as error:
            fault = InputError(_first_cause(error))
            self._problems.append(set_aside_with_message(path, f"The library's file {path.name}", fault))
            if path.exists():
                self._untouchable[name] = self._problems[-1]
        return None

    def content(self, name: str) -> bytes | None:
        """The file as it is, to be put back later; None if there is none."""
        return read_bytes(self.file(name), _LARGEST) if self.has(name) else None

    def write(self, name: str, content: bytes) -> None:
        self._check_touchable(name)
        LIBRARY.write(self.file(name), content, make_folder=True)

    def delete(self, name: str) -> None:
        self._check_touchable(name)
        try:
            self.file(name).unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"Could not remove {self.file(name)}: {error.strerror}.") from error

    def _leave_alone(self, name: str, fault: InputError) -> None:
        self._untouchable[name] = f"{self.file(name)} was not opened, and is left as it is. {fault}"
        self._problems.append(self._untouchable[name])

    def _check_touchable(self, name: str) -> None:
        if name in self._untouchable:
            raise InputError(self._untouchable[name])


def encoded(fields: dict[str, Any]) -> bytes:
    content = LIBRARY.wrap(fields)
    if len(content) > _LARGEST:  # It would not open again.
        raise InputError(f"That would make a library file larger than the limit of {_LARGEST // MEGABYTE} MB.")
    return content


def _parse(content: bytes) -> object:
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        raise InputError("It is damaged or cut short.") from None


def _first_cause(error: BaseException) -> str:
    while isinstance(error, BaseValidationError):
        error = error.exceptions[0]
    return f"{str(error).rstrip('.')}." if isinstance(error, InputError) else "Some of it is missing or out of place."


def _collection(name: str, fields: dict[str, Any]) -> Collection:
    collection = _CONVERTER.structure({**fields, "key": name}, Collection)
    members = collection.members
    heads = {None, *(position for position, member in enumerate(members) if member.leads is None)}
    is_the_games_own = name == collection_key(collection.kind, collection.game)
    if collection.game not in GAMES or (name.partition("-")[2] in GAMES and not is_the_games_own):
        raise InputError("It names a game or a kind of content that does not fit.")
    if any(member.leads not in heads for member in members):
        raise InputError("A leader is attached to a unit that is not there.")
    if collection.kind != "army" and not is_the_games_own:
        return replace(collection, kind="army", name=f"{collection.name} (copy)")  # A game has only one of those.
    return collection
