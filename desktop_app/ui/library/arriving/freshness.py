"""How old the library's catalogues and stratagems are."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from desktop_app.files.storage.library.downloads import Download, age, downloads_of
from desktop_app.model.rules.games import GAMES
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.widgets.basics import OneLine, plain_tip, row, tool_button


def held(shelf: Shelf) -> dict[Download, str]:
    """What the library has, with the day that each was obtained. Catalogues count once they are loaded."""
    days = {Download(game, "catalogues"): shelf.store.days.get(game, "") for game in shelf.store.loaded}
    days |= {Download(game, "stratagems"): shelf.stratagems.day(game) for game in GAMES if shelf.stratagems.of(game)}
    return {each: days[each] for each in downloads_of(*GAMES) if each in days}


class Freshness(QWidget):
    """A line that gives the age of the oldest data, and the way to newer."""

    def __init__(self, shelf: Shelf, update: Callable[[], object]) -> None:
        super().__init__()
        self._shelf = shelf
        self.text = OneLine()
        self.button = tool_button("", "Choose what to download, and see what it changes in your armies", update)
        self.setLayout(row(self.text, self.button, grow=self.text))

    def refresh(self) -> None:
        days = held(self._shelf)
        self.setVisible(bool(days) or not self._shelf.loading)
        self.button.setText("Update…" if days else "Download…")
        self.text.setText(f"Data {age(min(days.values()))}" if days else "No catalogues yet")
        self.text.setToolTip(plain_tip("\n".join(f"The {each.title} are {age(day)}." for each, day in days.items())))
