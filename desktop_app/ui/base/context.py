"""What a window's views and panels share."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from desktop_app.files.storage.settings import Settings
from desktop_app.model.workspace.document import Workspace
from desktop_app.ui.base.document import Document
from desktop_app.ui.base.jobs import JobBoard
from desktop_app.ui.base.theme import apply_theme

Service = TypeVar("Service", bound=QObject)


class Context(QObject):
    notice = Signal(str)  # A passing message for the status bar.
    warning = Signal(str)  # A message that stays above the view until it is dismissed.
    view_wanted = Signal(str)  # Switch to the view of this title.
    dock_wanted = Signal(str)  # Bring the current view's dock of this title to the front.
    room_wanted = Signal(str)  # Hide the docks, but for any of this title; or bring them back.
    saving_wanted = Signal(object, str)  # Put this `Unit`, of this game, in the library.
    ranking_wanted = Signal(object, str, str)  # Rank datasheets for this `Unit`, of this game, by this `Question`.

    def __init__(self, folder: Path, window: QWidget) -> None:
        super().__init__(window)
        self.window = window  # The parent for dialogs.
        self.folder = folder  # The user's data.
        self.settings = Settings(folder / "settings.json")
        self.document = Document(Workspace(), self)
        self.jobs = JobBoard(self)
        self._services: dict[object, QObject] = {}

    def choose_theme(self, name: str) -> None:
        self.settings.set("theme", name)
        apply_theme(name)

    def service(self, kind: Callable[["Context"], Service]) -> Service:
        """The window's one `kind(context)`, made when it is first asked for, such as the comparison's results."""
        if kind not in self._services:
            self._services[kind] = kind(self)
        return self._services[kind]  # type: ignore[return-value]


def context_of(widget: QWidget) -> Context:
    """The context of the window that `widget` belongs to."""
    while parent := widget.parentWidget():
        widget = parent
    context = widget.findChild(Context, options=Qt.FindChildOption.FindDirectChildrenOnly)
    assert context
    return context
