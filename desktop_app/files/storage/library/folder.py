"""Reads and writes the library's files."""

import contextlib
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
from desktop_app.files.storage.versions import fingerprint
from desktop_app.files.storage.writing import remove, set_aside_with_message, write_atomically
from desktop_app.files.user_files import MEGABYTE, read_bytes
from desktop_app.model.basics.errors import ChangedFileError, InputError, NewerFormatError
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
    """A damaged file is set aside. One from a newer release, or that won't open, is neither read nor written.

    One that something else has changed since it was read goes only if `may_replace` agrees, given the reason to ask.
    """

    def __init__(self, path: Path, may_replace: Callable[[str], bool] = lambda _reason: False) -> None:
        self.path = path
        self._may_replace = may_replace
        self._seen: dict[str, str] = {}  # Each file's fingerprint when it was last read or written.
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
        """Make a folder that holds `old` hold `new`. If one file fails, those before it are put back."""
        changed = {key: each for key, each in new.collections.items() if each != old.collections.get(key)}
        steps: dict[str, Callable[[], None]] = {key: partial(self.save_collection, changed[key]) for key in changed}
        if new.remembered != old.remembered:
            steps[_CHOICES] = partial(self.save_remembered, new.remembered)
        steps |= {key: partial(self.delete, key) for key in old.collections if key not in new.collections}
        with contextlib.ExitStack() as undoing:
            for name, step in steps.items():
                put_back = partial(self._put_back, name, self.content(name), self._seen.get(name, ""))
                step()
                undoing.callback(put_back)
            undoing.pop_all()

    def _put_back(self, name: str, content: bytes | None, seen: str) -> None:
        with contextlib.suppress(InputError):  # The first failure is the one to tell, and the file is whole either way.
            if content is None:
                remove(self.file(name))
            else:
                write_atomically(self.file(name), content)
            self._seen[name] = seen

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
        self._seen[name] = fingerprint(content)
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
        self._change(name, partial(LIBRARY.write, self.file(name), content, make_folder=True))
        self._seen[name] = fingerprint(content)

    def delete(self, name: str) -> None:
        self._change(name, partial(LIBRARY.delete, self.file(name)))

    def _leave_alone(self, name: str, fault: InputError) -> None:
        self._untouchable[name] = f"{self.file(name)} was not opened, and is left as it is. {fault}"
        self._problems.append(self._untouchable[name])

    def _change(self, name: str, change: Callable[..., None]) -> None:
        if name in self._untouchable:
            raise InputError(self._untouchable[name])
        try:
            change(seen=self._seen.get(name, ""))
        except ChangedFileError as error:
            if not self._may_replace(str(error)):
                raise ChangedFileError(f"{error} It is left as it is: start Oddsmith again to read it.") from None
            change(seen=None)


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
