"""The library's stratagems: a file for each game, read when it is first asked for."""

from collections.abc import Sequence
from typing import Any

from desktop_app.files.storage.converter import converter
from desktop_app.files.storage.library.downloads import stored_day
from desktop_app.files.storage.library.folder import LibraryFolder, encoded
from desktop_app.model.army.stratagems import Stratagem

_CONVERTER = converter(omit_defaults=True)


class StratagemStore:
    def __init__(self, folder: LibraryFolder) -> None:
        self._folder = folder
        self._loaded: dict[str, tuple[tuple[Stratagem, ...], str]] = {}  # With the day that they were obtained.

    def of(self, game: str) -> tuple[Stratagem, ...]:
        """Empty if there are none. A file that can't be used is reported by the folder's `take_problems`."""
        if game not in self._loaded:
            self._loaded[game] = self._folder.read(_name(game), _stratagems) or ((), "")
        return self._loaded[game][0]

    def day(self, game: str) -> str:
        """When they were obtained; empty if that is not known."""
        return self._loaded[game][1] if self.of(game) else ""

    def save(self, game: str, stratagems: Sequence[Stratagem], day: str = "") -> None:
        """They replace all of the game's."""
        self.of(game)  # A newer release's file is found out, and then not written over.
        fields = {"stratagems": [_CONVERTER.unstructure(each) for each in stratagems], "obtained": day}
        self._folder.write(_name(game), encoded(fields))
        self._loaded[game] = (tuple(stratagems), day)

    def delete(self, game: str) -> None:
        self._folder.delete(_name(game))
        self._loaded[game] = ((), "")


def _name(game: str) -> str:
    return f"stratagems-{game}"


def _stratagems(fields: dict[str, Any]) -> tuple[tuple[Stratagem, ...], str]:
    return _CONVERTER.structure(fields["stratagems"], tuple[Stratagem, ...]), stored_day(fields)
