"""Shows what an import read and what it did not understand, before it goes into the library."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QTabWidget

from desktop_app.files.importing import GAME_PICK
from desktop_app.files.storage.examples import is_untouched_example
from desktop_app.files.storage.library.arrivals import Arrival, read_arrival
from desktop_app.files.storage.library.sources import Source
from desktop_app.model.army.units import can_attack, can_be_attacked
from desktop_app.model.basics.text import free_name, quote
from desktop_app.model.basics.wording import counted, listed
from desktop_app.model.library.armies import Entry, army_of
from desktop_app.model.library.collection import Collection
from desktop_app.model.library.groups import Heading, Row, by_place
from desktop_app.model.library.updating import changes_between, earlier_version, newer_version
from desktop_app.model.library.wording import describe_changes, points_text
from desktop_app.model.rules.games import GAMES
from desktop_app.model.workspace.document import Workspace
from desktop_app.model.workspace.following import showing_army
from desktop_app.model.workspace.game_switch import switched
from desktop_app.model.workspace.seating import has_armies, seated
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.arriving.doubts import Doubts, warnings_of
from desktop_app.ui.library.arriving.updater import Updater
from desktop_app.ui.library.datasheet import DatasheetView
from desktop_app.ui.library.looks import plain_look
from desktop_app.ui.library.rows import Look
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.library.tidying import LONGEST_NAME
from desktop_app.ui.library.tree import EntryTree
from desktop_app.ui.widgets.basics import Choice, Note, OneLine, button, column, framed, row


class ReviewDialog(QDialog):
    catalogues_dropped = Signal(list)  # Of paths.

    def __init__(self, context: Context, source: Source, arrival: Arrival, *, for_a_use: bool = False) -> None:
        """`for_a_use`: whoever asked for the army has a place for it."""
        super().__init__(context.window)
        self.setWindowTitle("Import")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._context, self._shelf, self._source = context, context.service(Shelf), source
        self.arrival = arrival
        self.kept_as = ""  # The key of its collection, once that is in the library.
        self._for_a_use = for_a_use
        self._picks: dict[str, str] = {}
        self._warnings: dict[int | None, list[str]] = {}  # By the position of their unit.
        self._job = context.jobs.new_job("Importing")
        self._build()
        self._show(arrival)
        self.tabs.setCurrentWidget(self.doubts if self._warnings or arrival.questions else self.sheet)
        usable = self.add_button if self.add_button.isEnabled() else self.tree
        (self.doubts.download_button if arrival.imported.needs_catalogues else usable).setFocus()

    def _build(self) -> None:
        kind = self.arrival.imported.kind
        self.name = QLineEdit(maxLength=LONGEST_NAME, readOnly=kind == "catalogues")
        self.name.setAccessibleName("The army's name")
        self.name.setProperty("role", "name")
        self.game = Choice([(game.key, game.name) for game in GAMES.values()], "Game")
        self.game.setEnabled(kind in ("list", "spreadsheet"))  # The others name their game.
        self.summary, self.changes, self.problem = OneLine(), Note(), Note("problem")
        self.tree = EntryTree("Units that were read", self._look_of)
        self.doubts, self.sheet, self.tabs = Doubts(), DatasheetView(), QTabWidget()
        self.tabs.addTab(self.sheet, "Unit")
        self.tabs.addTab(self.doubts, "To check")
        self.destination = Choice(name="Where it goes")
        self.destination.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.destination.setMinimumContentsLength(48)
        self.add_button = button("Add to library", self._keep, role="primary")
        self.tree.setFixedWidth(330)
        middle = framed(row(self.tree, self.tabs, spacing=8, margin=6, grow=self.tabs), "surface")
        top = row(self.name, self.game, grow=self.name)
        buttons = row(self.destination, None, button("Cancel", self.reject), self.add_button)
        parts = (top, self.summary, middle, self.changes, self.problem, buttons)
        self.setLayout(column(*parts, spacing=8, margin=12, grow=middle))
        self.add_button.setDefault(True)
        self.resize(940, 600)
        self.catalogues_wanted = self.doubts.catalogues_wanted
        self.doubts.download_wanted.connect(self._download)
        self.doubts.answered.connect(self._answer)
        self.game.chosen.connect(partial(self._answer, GAME_PICK))
        self.destination.chosen.connect(self._show_destination)
        self.tree.currentItemChanged.connect(self._show_unit)
        self.tree.itemSelectionChanged.connect(self._turn_to_unit)
        self.tree.itemClicked.connect(self._turn_to_unit)
        self.finished.connect(self._job.drop)
        self.finished.connect(self._job.deleteLater)

    def _show(self, arrival: Arrival) -> None:
        first, self.arrival = not self.tree.topLevelItemCount(), arrival
        imported, army = arrival.imported, army_of(arrival.collection, self._shelf.remembered)
        self._warnings = {}
        for notice in imported.warnings:
            self._warnings.setdefault(notice.unit, []).append(notice.text)
        notes = [*map(imported.describe, warnings_of(imported)), *self._reworded_abilities()]
        waiting = len(notes) + imported.needs_catalogues + sum(q.key not in arrival.answers for q in arrival.questions)
        self.doubts.show_arrival(arrival, notes)
        self.tabs.setTabText(1, f"To check ({waiting:,})" if waiting else "To check")
        self.tree.show_rows(by_place(army) if arrival.revision else army.entries)
        if not self.tree.current:
            self.tree.setCurrentIndex(self.tree.model().index(0, 0))
        self.game.show_value(imported.game)
        points = "" if arrival.revision else points_text(sum(unit.points or 0 for unit in imported.units))
        read = f"Read {counted(len(imported.units), 'datasheet' if arrival.revision else 'unit')}"
        self.summary.setText(" · ".join(filter(None, (read, points, imported.faction, listed(imported.detachments)))))
        self.problem.say("")
        self.setAcceptDrops(imported.needs_catalogues)
        self.add_button.setEnabled(any(can_attack(unit) or can_be_attacked(unit) for unit in imported.units))
        self._offer_destinations(first)

    def _reworded_abilities(self) -> list[str]:
        imported, remembered = self.arrival.imported, self._shelf.remembered
        return [
            f"{unit.name}: {quote(ability.name)} is worded differently from the one that you corrected, so your "
            "correction is not applied."
            for unit in (() if self.arrival.revision else imported.units)
            for ability in unit.abilities
            if remembered.reworded(ability, imported.game)
        ]

    def _offer_destinations(self, first: bool) -> None:
        new, chosen = self.arrival.collection, self.destination.value
        armies = [self._shelf.collection(each.key) for each in self._shelf.armies() if each.kind == "army"]
        armies = [each for each in armies if each.game == new.game and new.kind == "army"]
        options = {"": "As a new army"} | {each.key: f"As a newer version of {quote(each.name)}" for each in armies}
        earlier = earlier_version(armies, new)
        self.destination.set_options(list(options.items()))
        self.destination.show_value(chosen if chosen in options and not first else earlier.key if earlier else "")
        self.destination.setVisible(bool(armies))
        self._show_destination()

    def _earlier(self) -> Collection | None:
        if self.arrival.revision:
            game = self.arrival.imported.game
            return self._shelf.catalogue_of(game) if game in self._shelf.store.loaded else None
        return self._shelf.collection(str(self.destination.value)) if self.destination.value else None

    def _show_destination(self) -> None:
        earlier, new = self._earlier(), self.arrival.collection
        self.add_button.setText("Update library" if earlier else "Add to library")
        factions = {member.faction for member in new.members}
        replaced = [member for member in earlier.members if member.faction in factions] if earlier else []
        self.changes.say(describe_changes(changes_between(replaced, new.members)) if earlier else "")
        if not self.name.isModified():
            renamed = earlier and earlier.kind == "army" and earlier.name != earlier.source_name
            taken = {each.name for each in self._shelf.armies() if not earlier or each.key != earlier.key}
            self.name.setText(earlier.name if earlier and renamed else free_name(new.name, taken))
            self.name.setCursorPosition(0)

    def _warnings_at(self, item: Row) -> list[str]:
        entries = item.entries() if isinstance(item, Heading) else [item]
        positions = (at for entry in entries for at in (entry.position, *(each.position for each in entry.leaders)))
        return [text for position in positions for text in self._warnings.get(position, ())]

    def _look_of(self, item: Row) -> Look:
        look, warnings = plain_look(item), len(self._warnings_at(item))
        return look._replace(mark=look.mark or (f"{warnings} to check" if warnings else ""))

    def _show_unit(self) -> None:
        if isinstance(entry := self.tree.current, Entry):
            place = entry.place if self.arrival.revision else ""
            self.sheet.show_unit(entry.unit, entry.game, place, self._warnings_at(entry))
        else:
            self.sheet.show_message("Open a faction and choose a unit to read it.")

    def _turn_to_unit(self) -> None:
        if self.tree.hasFocus():  # Not when the list has only been filled anew.
            self.tabs.setCurrentWidget(self.sheet)

    def _answer(self, key: str, pick: str) -> None:
        self._picks[key] = pick
        self._read_again(self._show)

    def _read_again(self, then: Callable[[Arrival], object]) -> None:
        self.add_button.setEnabled(False)
        read = partial(read_arrival, self._source, self._shelf.store, self._shelf.remembered.picks | self._picks)
        self._job.start(read, then, self.problem.say, self.reject)

    def _download(self) -> None:
        game = self.arrival.imported.game
        self._context.service(Updater).get_catalogues(game, self, partial(self._read_again, self._finish))

    def _finish(self, arrival: Arrival) -> None:
        """With the catalogues that it waited for. It stays open only if there is something to check or to choose."""
        self._show(arrival)
        if self.add_button.isEnabled() and not (self._warnings or arrival.questions or self._earlier()):
            self._keep()

    def _keep(self) -> None:
        """If the library can't be written, this stays open, so nothing has to be answered again."""
        shelf, new, earlier = self._shelf, self.arrival.collection, self._earlier()
        name = self.name.text().strip() or new.name
        label = f"{'update' if earlier else 'import'} {name}"
        if self.arrival.revision:
            kept = shelf.put_catalogues(label, self.arrival.revision, self)
        else:
            new = replace(newer_version(earlier, new) if earlier else new, name=name)
            remembered = shelf.remembered.with_picks(
                {key: pick for key, pick in self._picks.items() if key != GAME_PICK}
            )
            kept = shelf.put(label, new, remembered=remembered, then=partial(self._shown, new), parent=self)
        if kept:
            self._context.notice.emit(f"{'Updated' if earlier else 'Imported'} {quote(name)}.")
            self.kept_as = new.key
            self.accept()

    def _shown(self, army: Collection, workspace: Workspace) -> Workspace:
        """The Army view has a list from the moment that it is imported."""
        if not self.arrival.imported.is_army:
            return workspace
        shown = self._shelf.army(army)
        if not self._for_a_use:
            if shown.game != workspace.game and is_untouched_example(workspace) and not has_armies(workspace):
                workspace = switched(workspace, shown.game)
            workspace = seated(workspace, shown)
        return replace(workspace, army=showing_army(workspace.army, shown))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.catalogues_dropped.emit([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])
