"""Takes files and pasted text, one after the other, through reading and review into the library."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QFileDialog

from desktop_app.files.storage.library.sources import Source, day_saved, in_reading_order
from desktop_app.model.army.stratagems import CREDIT
from desktop_app.model.basics.wording import counted
from desktop_app.model.rules.games import GAMES
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.arriving.pasting import PasteDialog
from desktop_app.ui.library.arriving.updater import Updater
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.widgets.dialogs import ask_open_path, question, show_problem

if TYPE_CHECKING:  # These load every reader, which start-up doesn't need.
    from desktop_app.files.importing import Imported
    from desktop_app.files.storage.library.arrivals import Arrival
    from desktop_app.ui.library.arriving.review import ReviewDialog

_KINDS = "Armies and catalogues (*.ros *.rosz *.json *.txt *.zip *.cat *.catz *.gst *.csv *.tsv *.xlsx);;All files (*)"
_MOST_WARNINGS = 5
_VIEWS_WITH_LIBRARY = ("Compare", "Matrix")


class Importer(QObject):
    """A service of the context."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context, self._shelf = context, context.service(Shelf)
        self._job = context.jobs.new_job("Importing")
        self._queue: list[Source] = []
        self._lacking_catalogues: dict[Source, str] = {}  # With the family of games whose catalogues each waits for.
        self._users: dict[Source, Callable[[str], object]] = {}  # Each is given the key of the army that it asked for.
        self._paste_dialog: PasteDialog | None = None
        self.review: ReviewDialog | None = None

    def ask_and_import(self) -> None:
        if path := ask_open_path(self._context.window, "Import army", _KINDS):
            self.import_path(path)

    def ask_for_army(self, use: Callable[[str], object]) -> None:
        """`use` is given the army's key once it is in the library."""
        if path := ask_open_path(self._context.window, "Import army", _KINDS):
            self.import_path(path)
            self._users[path] = use

    def ask_for_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._context.window, "Import a folder of catalogues"):
            self.import_path(Path(name))

    def ask_for_text(self) -> None:
        """The text stays in the dialog, so a list that was refused can be mended."""
        self._paste_dialog = self._paste_dialog or PasteDialog(self._context.window, self.import_text)
        self._paste_dialog.open()

    def import_path(self, path: Path) -> None:
        self._add(path)

    def import_text(self, text: str) -> None:
        self._add(text)

    def _add(self, source: Source) -> None:
        self._users.pop(source, None)
        self._queue.append(source)
        self._go_on_soon()  # Files that were dropped together all come before that.

    def _go_on_soon(self) -> None:
        QTimer.singleShot(0, self, self._go_on)

    def _go_on(self) -> None:
        if self._job.running or self.review or not self._queue:
            return
        source, *self._queue = in_reading_order(self._queue)
        store, picks = self._shelf.store, self._shelf.remembered.picks

        def read() -> "Arrival":
            from desktop_app.files.storage.library.arrivals import read_arrival

            return read_arrival(source, store, picks)

        self._job.start(read, partial(self._review, source), self._refuse, self._cancel)

    def _refuse(self, cause: str) -> None:
        self._shelf.announce()
        show_problem(self._context.window, f"Nothing was imported. {cause}")
        self._go_on_soon()

    def _cancel(self) -> None:
        self._queue.clear()
        self._shelf.announce()
        self._context.notice.emit("The import was cancelled. The library is as it was.")

    def _review(self, source: Source, arrival: "Arrival") -> None:
        from desktop_app.ui.library.arriving.review import ReviewDialog

        self._shelf.announce()
        if arrival.imported.kind == "stratagems":
            self._offer_stratagems(arrival.imported, day_saved(source))
            return
        self.review = review = ReviewDialog(self._context, source, arrival, for_a_use=source in self._users)
        review.finished.connect(lambda: self._reviewed(source, review))
        review.catalogues_wanted.connect(self._get_catalogues)
        review.catalogues_dropped.connect(self._queue_first)
        review.open()

    def _offer_stratagems(self, imported: "Imported", day: str) -> None:
        game, count = imported.game, counted(len(imported.stratagems), "stratagem")

        def keep() -> None:
            if self._shelf.put_stratagems("import stratagems", game, imported.stratagems, day):
                self._context.notice.emit(f"Imported {count}. They are among each army's switches.")

        said = [f"Read {count} for {GAMES[game].name}, {CREDIT}."]
        said.append("Each army is offered those of its detachment, and the core ones.")
        said += ["They replace those that the library has."] * bool(self._shelf.stratagems.of(game))
        said += [each.text for each in imported.warnings[:_MOST_WARNINGS]]
        box = question(self._context.window, "\n\n".join(said), ("Add to library", keep))
        box.finished.connect(self._go_on_soon)
        box.open()

    def _queue_first(self, paths: list[Path]) -> None:
        assert self.review
        self._queue[:0] = paths
        self.review.reject()

    def _get_catalogues(self, as_folder: bool) -> None:
        assert self.review
        self.review.reject()
        QTimer.singleShot(0, self, self.ask_for_folder if as_folder else self.ask_and_import)

    def _reviewed(self, source: Source, review: "ReviewDialog") -> None:
        imported, self.review = review.arrival.imported, None
        family = GAMES[imported.game].family  # A list seldom shows its edition.
        self._lacking_catalogues.pop(source, None)
        if review.kept_as and imported.kind != "catalogues" and source in self._users:
            self._users.pop(source)(review.kept_as)
        elif review.kept_as and imported.is_army:
            self._shelf.arrived.emit(review.kept_as, -1)
            self._context.view_wanted.emit("Army")
        elif review.kept_as:
            if self._context.settings.get("view", "") not in _VIEWS_WITH_LIBRARY:
                self._context.view_wanted.emit(_VIEWS_WITH_LIBRARY[0])
            self._context.dock_wanted.emit("Library")
            self._shelf.arrived.emit(review.kept_as, -1)
            if imported.kind == "catalogues":
                self._queue += [each for each, waits in self._lacking_catalogues.items() if waits == family]
                self._context.service(Updater).check_lists(imported.game)
        elif imported.needs_catalogues:
            self._lacking_catalogues[source] = family
        self._go_on_soon()
