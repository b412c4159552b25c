"""The library's datasheets: a large file for each game, read only when it is needed."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from desktop_app.files.storage.converter import converter
from desktop_app.files.storage.library.downloads import stored_day
from desktop_app.files.storage.library.folder import LibraryFolder, encoded
from desktop_app.model.army.units import Ability
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.library.collection import Member
from desktop_app.model.rules.games import GAMES

if TYPE_CHECKING:  # Importing it loads every reader.
    from desktop_app.files.importing import Datasheet

_CONVERTER = converter(omit_defaults=True, matchup_units=False)
_LONG_TEXT = 100


class Revision(NamedTuple):
    """All of a game's datasheets after an import, ready to be written."""

    game: str
    datasheets: tuple["Datasheet", ...]
    content: bytes
    day: str = ""  # When they were obtained.


class CatalogueStore:
    def __init__(self, folder: LibraryFolder) -> None:
        self._folder = folder
        self._reading = threading.Lock()
        self.loaded: dict[str, tuple[Datasheet, ...]] = {}  # By game. Replaced whole, since two threads read it.
        self.days: dict[str, str] = {}  # When each game's that are loaded were obtained.

    def waiting(self) -> list[str]:
        """The games whose datasheets are stored but not yet read."""
        return [game for game in GAMES if game not in self.loaded and self._folder.has(_name(game))]

    def load(self) -> None:
        """Read the stored datasheets into `loaded`. Slow, and safe on any thread."""
        with self._reading:
            for game in self.waiting():
                if found := self._folder.read(
                    _name(game), lambda fields: (datasheets_from_json(fields), stored_day(fields))
                ):
                    self.days = {game: found[1], **self.days}
                    self.loaded = {game: found[0], **self.loaded}

    def revised(self, game: str, arriving: Sequence["Datasheet"], day: str = "") -> Revision:
        """The factions that arrive are replaced, and the others stay. Slow, and safe on any thread."""
        self.load()
        factions = {datasheet.faction for datasheet in arriving}
        kept = [datasheet for datasheet in self.loaded.get(game, ()) if datasheet.faction not in factions]
        datasheets = tuple(sorted((*kept, *arriving), key=lambda datasheet: datasheet.faction.casefold()))
        if len(kept) > len(arriving):  # A few newer factions don't make the rest new.
            day = self.days.get(game, "")
        return Revision(
            game, datasheets, encoded(datasheets_to_json(datasheets) | ({"obtained": day} if day else {})), day
        )

    def present(self, game: str) -> Revision:
        """What is stored now, so that a change can be taken back."""
        self.load()
        content = self._folder.content(_name(game)) or b""
        return Revision(game, self.loaded.get(game, ()), content, self.days.get(game, ""))

    def save(self, revision: Revision) -> None:
        """One with no datasheets removes the game's."""
        if revision.datasheets:
            self._folder.write(_name(revision.game), revision.content)
        else:
            self._folder.delete(_name(revision.game))
        self.days = {**self.days, revision.game: revision.day}
        self.loaded = {game: each for game, each in {**self.loaded, revision.game: revision.datasheets}.items() if each}


def catalogue_members(datasheets: Sequence["Datasheet"]) -> tuple[Member, ...]:
    return tuple(Member(datasheet.unit, datasheet.faction) for datasheet in datasheets)


def _name(game: str) -> str:
    return f"datasheets-{game}"


def datasheets_to_json(datasheets: Sequence["Datasheet"]) -> dict[str, Any]:
    """Many datasheets share a long text, so each is written once, in "texts", and abilities hold its position."""
    texts: dict[str, int] = {}
    plain = _CONVERTER.get_unstructure_hook(Ability)

    def with_position(ability: Ability) -> Any:
        if len(ability.text) < _LONG_TEXT:
            return plain(ability)
        return plain(ability) | {"text": texts.setdefault(ability.text, len(texts))}

    writer = _CONVERTER.copy()
    writer.register_unstructure_hook(Ability, with_position)
    written = []
    for datasheet in datasheets:
        checkpoint()
        written.append(writer.unstructure(datasheet))
    return {"datasheets": written, "texts": list(texts)}


def datasheets_from_json(fields: dict[str, Any]) -> tuple["Datasheet", ...]:
    from desktop_app.files.importing import Datasheet

    texts, plain = dict(enumerate(fields.get("texts", ()))), _CONVERTER.get_structure_hook(Ability)

    def with_text(value: Any, kind: type) -> Any:
        is_position = isinstance(value, dict) and type(value.get("text")) is int
        return plain(value | {"text": texts[value["text"]]} if is_position else value, kind)

    reader = _CONVERTER.copy()
    reader.register_structure_hook(Ability, with_text)
    datasheets = []
    for value in fields["datasheets"]:
        checkpoint()
        datasheets.append(reader.structure(value, Datasheet))
    if not datasheets:
        raise InputError("It holds no datasheets.")
    return tuple(datasheets)
