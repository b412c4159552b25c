"""The window's library: what it holds, and every change to it."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from desktop_app.files.generic import generic_attackers, generic_targets
from desktop_app.files.storage.library.catalogues import CatalogueStore, Revision, catalogue_members
from desktop_app.files.storage.library.folder import Library, LibraryFolder
from desktop_app.model.army.units import Ability
from desktop_app.model.basics.errors import InputError
from desktop_app.model.library.armies import Army, Entry, army_of
from desktop_app.model.library.choices import Remembered
from desktop_app.model.library.collection import Collection, Member, collection_key, empty_profiles
from desktop_app.model.library.updating import updated
from desktop_app.model.rules.games import GAMES
from desktop_app.ui.base.context import Context
from desktop_app.ui.compare.abilities import AbilityChoices
from desktop_app.ui.widgets.dialogs import attempt, show_problem

_FIRST_READ_MS = 400  # After the window has been drawn.


class Shelf(QObject):
    """A service of the context. A change is written first, and takes effect only if that worked."""

    changed = Signal()
    arrived = Signal(str, int)  # Worth showing: a collection's key, and a position in it or -1.

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        self._folder = LibraryFolder(context.folder / "library")
        self.store = CatalogueStore(self._folder)
        self._reading = threading.Lock()
        self._library: Library | None = None
        self._catalogues: dict[str, tuple[object, Collection]] = {}  # By game, with the datasheets that they are from.
        self._armies: dict[str, tuple[Collection, Remembered, Army]] = {}
        self._before: tuple[str, Collection] | None = None  # The last change's name, and what it replaced.
        self._opening = context.jobs.new_job("Opening the library")
        self._loading = context.jobs.new_job("Opening the catalogues")
        context.service(AbilityChoices).made.connect(self._remember_ability)
        QTimer.singleShot(_FIRST_READ_MS, self, self._open_in_background)

    @property
    def remembered(self) -> Remembered:
        return self.library.remembered

    @property
    def library(self) -> Library:
        if self._library is None:
            self._read()
            self._tell_problems()
        assert self._library is not None
        return self._library

    def armies(self) -> Sequence[Army]:
        """The imported armies by name, and then each game's saved profiles."""
        own = [each for each in self.library.collections.values() if each.kind != "catalogues" and each.members]
        return [self.army(each) for each in sorted(own, key=lambda each: (each.kind, each.name.casefold(), each.key))]

    def catalogues(self) -> Sequence[Army]:
        """Those that are loaded; see `load_catalogues`."""
        return [self.army(self.catalogue_of(game)) for game in GAMES if game in self.store.loaded]

    def generic(self, game: str) -> Army:
        targets = (Member(unit, "Generic targets") for unit in generic_targets(game))
        weapons = (Member(unit, "Generic weapons") for unit in generic_attackers(game))
        key = collection_key("generic", game)
        return self.army(Collection(key, "generic", game, "Generic profiles", (*targets, *weapons)))

    def army(self, collection: Collection) -> Army:
        """The same object for as long as nothing in it changes."""
        known = self._armies.get(collection.key)
        if not known or known[:2] != (collection, self.remembered):
            known = self._armies[collection.key] = (collection, self.remembered, army_of(collection, self.remembered))
        return known[2]

    def collection(self, key: str) -> Collection:
        game = key.removeprefix("catalogues-")
        return self.catalogue_of(game) if game in GAMES else self.library.collections[key]

    def still_has(self, entry: Entry) -> bool:
        """An import may end while a dialog about `entry` is open, and move it. The user is told."""
        if any(entry in army.entries for army in (*self.armies(), *self.catalogues()) if army.key == entry.collection):
            return True
        show_problem(self._context.window, "The library has changed meanwhile, so nothing was done. Try again.")
        return False

    def profiles_of(self, game: str) -> Collection:
        empty = empty_profiles(game)
        return self.library.collections.get(empty.key, empty)

    def catalogue_of(self, game: str) -> Collection:
        """The game's datasheets, with the user's edits."""
        datasheets = self.store.loaded.get(game, ())
        if game not in self._catalogues or self._catalogues[game][0] is not datasheets:
            blank = Collection(collection_key("catalogues", game), "catalogues", game, "Catalogues")
            edits = self.library.collections.get(blank.key, blank)
            self._catalogues[game] = (datasheets, updated(edits, catalogue_members(datasheets)))
        return self._catalogues[game][1]

    @property
    def loading(self) -> bool:
        return self._loading.running

    def load_catalogues(self) -> None:
        """In the background. `changed` tells when they are there."""
        if self.store.waiting() and not self.loading:
            self._loading.start(self.store.load, self.announce, self._context.warning.emit, self.announce)

    def announce(self, _result: object = None) -> None:
        """Tell what another thread has read."""
        self._tell_problems()
        self.changed.emit()

    def put(self, collection: Collection, change: str = "", parent: QWidget | None = None) -> bool:
        """Add or replace a collection. A `change` with a name, like "Removed Pikes", can be undone until the next.

        A failure is told in a message over `parent`, or else the window.
        """
        before = self.collection(collection.key) if change else None
        stored = collection
        if collection.kind == "catalogues":
            stored = replace(collection, members=tuple(member for member in collection.members if member.edited))
        collections = {**self.library.collections, collection.key: stored}
        if not attempt(parent or self._context.window, lambda: self._folder.save_collection(stored)):
            return False
        if collection.kind == "catalogues":
            self._catalogues.pop(collection.game, None)
        self._take(collections, (change, before) if before else None)
        return True

    def remove(self, collection: Collection) -> None:
        """Edits of catalogues stay, and come back with the next import."""
        if collection.kind == "catalogues":
            if attempt(self._context.window, lambda: self.store.delete(collection.game)):
                self._take(self.library.collections, None)
        elif attempt(self._context.window, lambda: self._folder.delete(collection.key)):
            others = {key: each for key, each in self.library.collections.items() if key != collection.key}
            self._take(others, (f"Removed {collection.name}", collection))

    def put_catalogues(self, revision: Revision, parent: QWidget) -> bool:
        if not attempt(parent, lambda: self.store.save(revision)):
            return False
        self._take(self.library.collections, None)
        return True

    @property
    def last_change(self) -> str:
        """What `undo` would take back; empty if nothing."""
        return self._before[0] if self._before else ""

    def undo(self) -> None:
        if self._before:
            self.put(self._before[1])

    def remember_picks(self, picks: Mapping[str, str]) -> None:
        self._remember(self.remembered.with_picks(picks))

    def _remember_ability(self, ability: Ability, game: str) -> None:
        self._remember(self.remembered.with_ability(ability, game))

    def _remember(self, remembered: Remembered) -> None:
        if remembered == self.remembered:
            return
        try:
            self._folder.save_remembered(remembered)
        except InputError as error:  # No dialog: the user is in the middle of something else.
            self._context.warning.emit(f"The library can't remember your choice. {error}")
            return
        self._library = replace(self.library, remembered=remembered)
        self.changed.emit()

    def _take(self, collections: dict[str, Collection], before: tuple[str, Collection] | None) -> None:
        self._library, self._before = replace(self.library, collections=collections), before
        self.changed.emit()

    def _open_in_background(self) -> None:
        if self._library is None and self._folder.path.is_dir():
            self._opening.start(self._read, self._tell_problems, self._context.warning.emit, self._tell_problems)

    def _read(self) -> None:
        with self._reading:
            if self._library is None:
                self._library = self._folder.load()

    def _tell_problems(self, _result: object = None) -> None:
        for problem in self._folder.take_problems():
            self._context.warning.emit(problem)
