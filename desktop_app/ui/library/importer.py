"""Imports armies into the window."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject

from desktop_app.ui.context import Context
from desktop_app.ui.dialogs import ask_open_path


class Importer(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        self._job = context.jobs.new_job("Importing")

    def ask_and_import(self) -> None:
        if path := ask_open_path(self._context.window, "Import army", "All files (*)"):
            self.import_path(path)

    def import_path(self, path: Path) -> None:
        from desktop_app.files.importing import import_path

        self._job.start(lambda: import_path(path), self._add, self._context.warning.emit)

    def import_text(self, text: str) -> None:
        from desktop_app.files.importing import import_text

        self._job.start(lambda: import_text(text), self._add, self._context.warning.emit)

    def _add(self, imported: Any) -> None:
        for unit in imported.units:
            self._context.document.add_attacker(unit, imported.game)
