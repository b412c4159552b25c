"""The window's library: what it holds, and every change to it."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from desktop_app.files.generic import generic_attackers, generic_targets
from desktop_app.files.storage.library.catalogues import CatalogueStore, Revision, catalogue_members
from desktop_app.files.storage.library.folder import Library, LibraryFolder
from desktop_app.files.storage.library.stratagems import StratagemStore
from desktop_app.model.army.stratagems import Stratagem, stratagems_for
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.errors import InputError
from desktop_app.model.library.armies import Army, Entry, army_of, collection_of
from desktop_app.model.library.choices import Remembered
from desktop_app.model.library.collection import Collection, Member, collection_key, empty_profiles
from desktop_app.model.library.editing import with_fielded
from desktop_app.model.library.updating import updated
from desktop_app.model.rules.games import GAMES
from desktop_app.model.workspace.document import Workspace
from desktop_app.model.workspace.following import followed, with_originals, with_switches
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.document import Outside
from desktop_app.ui.widgets.dialogs import agrees_to_replace, attempt, show_problem

_FIRST_READ_MS = 400  # After the window has been drawn.
_WRITE_AFTER_MS = 700  # The last switch.

Then = Callable[[Workspace], Workspace]  # What else an edit does, once the copies have followed.


class Shelf(QObject):
    """A service of the context. Each change is a step of the document's undo, in which the workspace's copies follow.

    A change is written first, and takes effect only if that worked. A switch and an undo can't wait for that: they
    take effect at once, and a failure to write them is told and tried again.
    """

    changed = Signal()  # Not for a switch, which no list of the library shows.
    arrived = Signal(str, int)  # Worth showing: a collection's key, and a position in it or -1.

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context, self._document = context, context.document
        self._folder = LibraryFolder(context.folder / "library", self._may_replace)
        self.store = CatalogueStore(self._folder)
        self.stratagems = StratagemStore(self._folder)
        self._reading = threading.Lock()
        self._library: Library | None = None
        self._written = Library()  # What the folder holds.
        self._catalogues: dict[str, tuple[object, Collection]] = {}  # By game, with what they are made from.
        self._armies: dict[str, tuple[object, Army]] = {}  # By key, likewise.
        self._news = False
        self.newest = ""  # The key of the collection that last arrived, for a list that is made later.
        self.arrived.connect(lambda key, _position: setattr(self, "newest", key))
        self._opening = context.jobs.new_job("Opening the library")
        self._loading = context.jobs.new_job("Opening the catalogues")
        self._write_due = QTimer(self, singleShot=True, interval=_WRITE_AFTER_MS)
        self._write_due.timeout.connect(self.write_now)
        self._document.complete = partial(with_originals, entry_of=self._unit_from)
        self._document.changed.connect(self._tell_news)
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
        stratagems = self.stratagems.of(collection.game) if collection.kind == "army" else ()
        sources = (replace(collection, switches=()), self.remembered.abilities, stratagems)
        known, army = self._armies.get(collection.key, (None, None))
        if army is None or known != sources:
            army = army_of(collection, self.remembered, stratagems_for(stratagems, collection.detachments))
        elif army.switches != collection.switches:
            army = replace(army, switches=collection.switches)
        self._armies[collection.key] = (sources, army)
        return army

    def find(self, key: str) -> Army | None:
        """None if the library has no such collection, or it is catalogues that are not yet loaded."""
        game = key.removeprefix("catalogues-")
        there = game in self.store.loaded if game in GAMES else key in self.library.collections
        return self.army(self.collection(key)) if there else None

    def copied(self) -> dict[str, Army]:
        """The collections that the workspace has copies from, by key."""
        keys = {collection_of(unit.origin) for unit in self._document.workspace.originals}
        return {key: army for key in sorted(keys) if (army := self.find(key))}

    def entry_of(self, unit: Unit) -> Entry | None:
        """The entry that it is a copy of, if the library has that."""
        army = self.find(collection_of(unit.origin))
        return army.entry_from(unit.origin) if army else None

    def fielded(self, entry: Entry) -> Unit:
        """The entry's unit, ready for the workspace."""
        return self._unit_from(entry.origin) or entry.unit

    def _unit_from(self, origin: str) -> Unit | None:
        army = self.find(collection_of(origin))
        return army.unit_from(origin) if army else None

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
        blank = Collection(collection_key("catalogues", game), "catalogues", game, "Catalogues")
        datasheets, edits = self.store.loaded.get(game, ()), self.library.collections.get(blank.key, blank)
        if game not in self._catalogues or self._catalogues[game][0] != (datasheets, edits):
            self._catalogues[game] = ((datasheets, edits), updated(edits, catalogue_members(datasheets)))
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

    def put(
        self,
        label: str,
        *collections: Collection,
        remembered: Remembered | None = None,
        then: Then | None = None,
        parent: QWidget | None = None,
    ) -> bool:
        """Add or replace collections. `label` follows "Undo". A failure is told over `parent`, or else the window."""
        kept = dict(self.library.collections)
        for each in collections:
            edited = tuple(member for member in each.members if member.edited)
            kept[each.key] = replace(each, members=edited) if each.kind == "catalogues" else each
        return self._change(label, Library(kept, remembered or self.remembered), then, parent)

    def put_unit(self, label: str, entry: Entry, unit: Unit) -> bool:
        """Make `unit` the user's edit of the entry."""
        collection = self.collection(entry.collection)
        return self.put(label, with_fielded(collection, entry, unit, self.remembered, self.army(collection)))

    def remove(self, collection: Collection) -> None:
        """Edits of catalogues stay, and come back with the next import."""
        if collection.kind == "catalogues":
            self.put_catalogues("remove catalogues", Revision(collection.game, (), b""))
        else:
            others = {key: each for key, each in self.library.collections.items() if key != collection.key}
            self._change(f"remove {collection.name}", replace(self.library, collections=others))

    def put_catalogues(self, label: str, revision: Revision, parent: QWidget | None = None) -> bool:
        def change() -> None:
            before, old = self.copied(), self.store.present(revision.game)
            self.store.save(revision)
            self._step(label, before, Outside(partial(self._restore, revision), partial(self._restore, old)))

        return attempt(parent or self._context.window, change)

    def put_stratagems(self, label: str, game: str, stratagems: tuple[Stratagem, ...], day: str = "") -> bool:
        """In place of all the game's. They were obtained on `day`."""

        def save(kept: tuple[Stratagem, ...], obtained: str) -> None:
            self._news = True
            if (kept, obtained) != (self.stratagems.of(game), self.stratagems.day(game)):
                self.stratagems.save(game, kept, obtained) if kept else self.stratagems.delete(game)

        def change() -> None:
            before, old = self.copied(), (self.stratagems.of(game), self.stratagems.day(game))
            save(stratagems, day)
            self._step(
                label,
                before,
                Outside(*(partial(self._or_warn, partial(save, *each)) for each in ((stratagems, day), old))),
            )

        return attempt(self._context.window, change)

    def set_switches(self, label: str, key: str, switches: tuple[str, ...]) -> None:
        """For every unit of the army with this key, also if only the workspace still has it."""
        old = new = self.library
        if key in old.collections:
            new = replace(old, collections={**old.collections, key: replace(old.collections[key], switches=switches)})
        outside = Outside(partial(self._take_switches, new), partial(self._take_switches, old))
        self._document.edit_with(label, with_switches(self._document.workspace, key, switches), outside)

    def write_now(self) -> None:
        """Write whatever has taken effect unwritten."""
        self._write_due.stop()
        if self._library is not None:
            self._or_warn(partial(self._write, self._library))

    def _change(self, label: str, new: Library, then: Then | None = None, parent: QWidget | None = None) -> bool:
        old, before = self.library, self.copied()
        if new == old:
            self._document.edit(label, then(self._document.workspace) if then else self._document.workspace)
            return True
        if not attempt(parent or self._context.window, partial(self._write, new)):
            return False
        self._library = new
        self._step(label, before, Outside(partial(self._take, new), partial(self._take, old)), then)
        return True

    def _step(self, label: str, before: Mapping[str, Army], outside: Outside, then: Then | None = None) -> None:
        """The library has changed. `before` has the copied collections as they were."""
        workspace = self._document.workspace
        for key, after in self.copied().items():
            if key in before and after is not before[key]:
                workspace = followed(workspace, before[key], after)
        self._document.edit_with(label, then(workspace) if then else workspace, outside)

    def _take(self, library: Library) -> None:
        self._library, self._news = library, True
        self.write_now()

    def _take_switches(self, library: Library) -> None:
        self._library = library
        self._write_due.start()

    def _restore(self, revision: Revision) -> None:
        self._news = True
        if self.store.loaded.get(revision.game, ()) is not revision.datasheets:
            self._or_warn(partial(self.store.save, revision))

    def _write(self, library: Library) -> None:
        self._folder.save_changes(self._written, library)
        self._written = library

    def _may_replace(self, reason: str) -> bool:
        self._write_due.stop()  # It would ask again, behind the question.
        return agrees_to_replace(self._context.window, reason)

    def _or_warn(self, write: Callable[[], object]) -> None:
        try:
            write()
        except InputError as error:  # No dialog: the user is in the middle of something else.
            self._context.warning.emit(f"The library's last change is not saved. {error}")

    def _tell_news(self) -> None:
        """Only once the workspace has followed, so that no panel sees the one changed without the other."""
        if self._news:
            self._news = False
            self.changed.emit()

    def _open_in_background(self) -> None:
        if self._library is None and self._folder.path.is_dir():
            self._opening.start(self._read, self._tell_problems, self._context.warning.emit, self._tell_problems)

    def _read(self) -> None:
        with self._reading:
            if self._library is None:
                library = self._folder.load()
                for game in {each.game for each in library.collections.values() if each.kind == "army"}:
                    self.stratagems.of(game)
                self._library = self._written = library

    def _tell_problems(self, _result: object = None) -> None:
        for problem in self._folder.take_problems():
            self._context.warning.emit(problem)
