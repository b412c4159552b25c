"""The Library panel."""

from desktop_app.ui.context import Context
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.panel import Panel
from desktop_app.ui.widgets.basics import column, label


class LibraryPanel(Panel):
    def __init__(self, context: Context) -> None:
        self._shelf = context.service(Shelf)
        super().__init__(context, self._shelf.changed)
        self._names = label(role="muted", wrap=True)
        self.setLayout(column(self._names, None, margin=8))

    def refresh(self) -> None:
        self._names.setText("\n".join(army.name for army in self._shelf.armies()))
