"""Strips above the view that offer to bring an opened workspace up to date. Until then it keeps its numbers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QWidget

from desktop_app.model.army.applying.readings import awaits_reading, with_texts_read
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.wording import listed
from desktop_app.model.library.armies import collection_of
from desktop_app.model.workspace.document import Workspace
from desktop_app.model.workspace.following import Armies, brought_up_to_date
from desktop_app.model.workspace.units import units_in, with_each_unit
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.widgets.basics import button, column, label, row, tool_button

_AFTER_EDIT_MS = 300
_UNREAD = "The numbers are as they were saved: some abilities are not applied."


class Offer(QFrame):
    def __init__(self, caption: str, accept: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.dismissed = False
        self.text = label(wrap=True)
        self.button = button(caption, accept, role="primary")
        self.close_button = tool_button("close", "Not now", self._dismiss)
        self.setLayout(row(self.text, self.button, self.close_button, margin=6, grow=self.text))
        self.hide()

    def say(self, text: str) -> None:
        self.text.setText(text)
        self.setVisible(bool(text) and not self.dismissed)
        if strips := self.parentWidget():
            strips.setVisible(any(not each.isHidden() for each in strips.findChildren(Offer)))

    def _dismiss(self) -> None:
        self.dismissed = True
        self.say("")


class Offers(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._document, self._shelf = context, context.document, context.service(Shelf)
        self._loads = 0
        self._job = context.jobs.new_job("Checking the workspace against the library")
        self.abilities = Offer("Apply abilities", self._apply_abilities)
        self.copies = Offer("Update", self._update_copies)
        self.setLayout(column(self.abilities, self.copies, spacing=4))
        self.hide()
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self._check)
        self._document.changed.connect(self._check_soon)
        self._shelf.changed.connect(lambda: self._due.start(0))

    def _check_soon(self) -> None:
        """An edit seldom brings a new offer, so its own results go first."""
        self._due.start(0 if self._loads != self._document.loads or self.isVisible() else _AFTER_EDIT_MS)

    def _check(self) -> None:
        workspace = self._document.workspace
        if self._loads != self._document.loads:
            self._loads = self._document.loads
            self.abilities.dismissed = self.copies.dismissed = False
            if any(unit.origin.startswith("catalogues-") for unit in workspace.originals):
                self._shelf.load_catalogues()
        self.abilities.say(_UNREAD * any(map(awaits_reading, units_in(workspace))))
        armies = self._shelf.copied()
        if armies:
            question = (workspace.originals, workspace.army.units, armies)
            self._job.ask(question, partial(_out_of_date, workspace, armies), self.copies.say, self.copies.say, list)
        else:
            self._job.drop()
            self.copies.say("")

    def _apply_abilities(self) -> None:
        workspace, remembered = self._document.workspace, self._shelf.remembered

        def read(unit: Unit) -> Unit:
            return remembered.applied_to(with_texts_read(unit), workspace.game) if awaits_reading(unit) else unit

        self._document.edit("apply abilities", with_each_unit(workspace, read))

    def _update_copies(self) -> None:
        self._document.edit("update units", brought_up_to_date(self._document.workspace, self._shelf.copied()))
        self._context.notice.emit("The units are as the library has them. Your own edits to them are kept.")


def _out_of_date(workspace: Workspace, armies: Armies) -> str:
    """What to tell the user; empty if nothing is."""
    fresh = brought_up_to_date(workspace, armies)
    stale = [old for old, new in zip(workspace.originals, fresh.originals, strict=True) if old != new]
    stale += workspace.army.units[:1] if fresh.army != workspace.army else ()
    names = list(
        dict.fromkeys(armies[collection_of(unit.origin)].name for unit in stale if collection_of(unit.origin) in armies)
    )
    return f"Units here are out of date: the library's {listed(names)} changed since they were copied." * bool(names)
