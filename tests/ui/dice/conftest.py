import pytest

from desktop_app.files.storage.settings import Settings
from tests.ui.driving import panel, settle, type_into


class Lab:
    """The Dice view of a window, as a user drives it."""

    def __init__(self, window):
        self.window = window
        self.view = window.show_view("Dice")
        self.rolls = panel(window, "Rolls")
        self.history = window.context.document.history

    @property
    def typed(self):
        return self.window.context.document.workspace.dice

    def settle(self):
        settle(self.window)

    def page(self, title):
        page = self.view.show_page(title)
        self.settle()
        return page

    def type(self, field, text):
        type_into(field, text)
        self.settle()

    def roll(self, text, index=0):
        self.type(self.rolls.cards[index].field, text)
        return self.rolls.cards[index]

    def click(self, button):
        button.click()
        self.settle()


@pytest.fixture
def lab(launch, data_folder):
    settings = Settings(data_folder / "settings.json")
    settings.set("view", "Dice")
    settings.save()
    return Lab(launch())
