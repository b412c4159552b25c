"""Saves a unit from the workspace to the library."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from desktop_app.model.army.units import Unit
from desktop_app.model.basics.text import fold, quote
from desktop_app.model.library.armies import Entry
from desktop_app.model.library.editing import with_profile
from desktop_app.model.library.updating import unlikeness
from desktop_app.model.library.wording import summary
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.widgets.basics import Choice, button, column, label, row


def save_unit(context: Context, unit: Unit, game: str) -> None:
    """As an edit of the entry that it came from, if the user agrees; or else among their own profiles."""
    shelf = context.service(Shelf)

    def offer(_loaded: object = None) -> None:
        job.deleteLater()
        armies = (army for army in (*shelf.armies(), *shelf.catalogues()) if army.game == game)
        namesakes = [entry for army in armies for entry in army.entries if fold(entry.unit.name) == fold(unit.name)]
        if namesakes:
            namesakes.sort(key=lambda entry: (entry.origin != unit.origin, unlikeness(entry.unit, unit)))
            SaveDialog(context, shelf, unit, namesakes).open()
        else:
            _save_as_profile(context, shelf, unit, game)

    def offer_with_catalogues(_loaded: object) -> None:
        shelf.announce()
        offer()

    job = context.jobs.new_job("Opening the catalogues")
    if game in shelf.store.waiting():
        job.start(shelf.store.load, offer_with_catalogues, context.warning.emit)
    else:
        offer()


def _save_as_profile(context: Context, shelf: Shelf, unit: Unit, game: str) -> None:
    profiles = with_profile(shelf.profiles_of(game), unit)
    if shelf.put("save to library", profiles):
        alone = ", without what its army gave it" * any(each.giver for each in unit.abilities)
        context.notice.emit(f"Saved {quote(profiles.members[-1].unit.name)} to the library, in {profiles.name}{alone}.")
        shelf.arrived.emit(profiles.key, len(profiles.members) - 1)


class SaveDialog(QDialog):
    """For a unit whose name the library already has."""

    def __init__(self, context: Context, shelf: Shelf, unit: Unit, namesakes: list[Entry]) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Save to library")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._context, self._shelf, self._unit, self._game = context, shelf, unit, namesakes[0].game
        places = [(entry, f"{entry.place}: {summary(entry.unit)}") for entry in namesakes]
        self.entries = Choice(places, "The entry to change")
        self.entries.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.as_edit = button("Change this entry", self._save_as_edit, role="primary")
        self.as_profile = button("Save as a new profile", self._save_as_profile)
        heading = label(f"The library already has {quote(unit.name)}.", "heading", wrap=True)
        note = label(
            "Your changes are kept when you import a newer version of its list or catalogue.", "muted", wrap=True
        )
        buttons = row(None, button("Cancel", self.reject), self.as_profile, self.as_edit)
        self.setLayout(column(heading, self.entries, note, None, buttons, spacing=10, margin=14))
        self.as_edit.setDefault(True)
        self.setMinimumWidth(480)

    def _save_as_edit(self) -> None:
        entry, shelf = self.entries.value, self._shelf
        assert isinstance(entry, Entry)
        self.accept()
        if not shelf.still_has(entry):
            return
        if shelf.put_unit(f"change {entry.unit.name}", entry, self._unit):
            self._context.notice.emit(f"Saved {quote(self._unit.name)} to the library, in {entry.place}.")
            shelf.arrived.emit(entry.collection, entry.position)

    def _save_as_profile(self) -> None:
        self.accept()
        _save_as_profile(self._context, self._shelf, self._unit, self._game)
