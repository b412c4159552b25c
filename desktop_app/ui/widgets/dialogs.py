"""Asking for a file, and telling the user what went wrong."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from desktop_app.model.basics.errors import InputError

LAST_FOLDER = "last folder"  # A property of the application, and a setting.


def message_box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Oddsmith", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def show_problem(parent: QWidget, text: str) -> None:
    message_box(parent, QMessageBox.Icon.Warning, text).open()


def attempt(parent: QWidget, work: Callable[[], object]) -> bool:
    """Do `work`, and show its `InputError` if it has one. True if it worked."""
    try:
        work()
    except InputError as error:
        show_problem(parent, str(error))
        return False
    return True


def _last_folder() -> Path:
    app = QCoreApplication.instance()
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (Path(name) for name in (app and app.property(LAST_FOLDER), documents) if name)
    return next((folder for folder in folders if os.path.isdir(folder)), Path.home())  # noqa: PTH112 - It never raises.


def _visited(name: str) -> Path:
    if app := QCoreApplication.instance():
        app.setProperty(LAST_FOLDER, str(Path(name).parent))
    return Path(name)


def ask_open_path(parent: QWidget, title: str, kinds: str) -> Path | None:
    """`kinds` is a Qt name filter, like "Tables (*.csv)"."""
    name, _ = QFileDialog.getOpenFileName(parent, title, str(_last_folder()), kinds)
    return _visited(name) if name else None


def ask_save_path(parent: QWidget, title: str, stem: str, suffix: str) -> Path | None:
    """A path that ends in `suffix`, like ".png". `stem` is any text to suggest a name from."""
    suggested = " ".join(re.sub(r"[^\w+,()-]", " ", stem).split())[:80] or "Oddsmith"
    name, _ = QFileDialog.getSaveFileName(
        parent, title, str(_last_folder() / (suggested + suffix)), f"{suffix[1:].upper()} (*{suffix})"
    )
    if not name:
        return None
    if name.lower().endswith(suffix):
        return _visited(name)
    path = _visited(name + suffix)
    if path.exists():  # The dialog asked about the name as typed, not this one.
        box = message_box(parent, QMessageBox.Icon.Question, f"{path.name} already exists. Replace it?")
        box.setStandardButtons(QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.No)
        if box.exec() != QMessageBox.StandardButton.Yes:
            return None
    return path
