"""The user's preferences and window layout."""

from pathlib import Path
from typing import TypeVar

from desktop_app.files.storage.formats import SETTINGS
from desktop_app.files.storage.writing import set_aside_with_message
from desktop_app.files.user_files import read_json
from desktop_app.model.basics.errors import InputError

Value = TypeVar("Value", str, int, bool, list[str])


class Settings:
    """A damaged file is set aside and a newer release's is left alone; `problem` says so."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problem = ""
        self._values: dict[str, object] = {}
        self._changed = False
        if path.exists():
            try:
                self._values = SETTINGS.unwrap(read_json(path))
            except InputError as error:
                self.problem = set_aside_with_message(path, "Your settings", error)

    def get(self, name: str, default: Value) -> Value:
        """The stored value, if it is of the kind of `default`."""
        value = self._values.get(name)
        if isinstance(value, list) and not all(isinstance(item, str) for item in value):
            return default
        return value if isinstance(value, type(default)) else default

    def set(self, name: str, value: Value) -> None:
        self._changed |= self._values.get(name) != value
        self._values[name] = value

    def save(self) -> None:
        if self._changed:
            SETTINGS.write(self.path, SETTINGS.wrap(self._values, readable=True), make_folder=True)
            self._changed = False
