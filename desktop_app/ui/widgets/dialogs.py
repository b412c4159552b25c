"""Asking the user a question or for a file, and telling them what went wrong."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QCoreApplication, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from desktop_app.model.basics.errors import InputError
from desktop_app.ui.widgets.basics import plain_caption

Button = QMessageBox.StandardButton
Reply = Callable[[], object]
Answer = tuple[str, Reply]  # A button's caption, and what it does.

LAST_FOLDER = "last folder"  # A property of the application, and a setting.


def message_box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Oddsmith", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def question(parent: QWidget, text: str, *answers: Answer | Button, on_cancel: Reply | None = None) -> QMessageBox:
    """A box with a button for each answer, the first being the usual one, and Cancel.

    `open` it for answers that carry their reply; `exec` it to wait for one of Qt's standard buttons.
    """
    box = message_box(parent, QMessageBox.Icon.Question, text)
    replies: dict[Any, Reply | None] = {}
    for answer in (*answers, Button.Cancel):
        if isinstance(answer, Button):
            made, reply = box.addButton(answer), on_cancel if answer == Button.Cancel else None
        else:
            made, reply = box.addButton(plain_caption(answer[0]), QMessageBox.ButtonRole.AcceptRole), answer[1]
        replies[made] = reply
    box.setDefaultButton(next(iter(replies)))
    box.finished.connect(lambda: (reply := replies.get(box.clickedButton(), on_cancel)) and reply())
    return box


def agrees_to_replace(parent: QWidget, reason: str) -> bool:
    """Ask about a file that something else has changed. Enter leaves it alone."""
    box = question(parent, f"{reason}\n\nReplace it, and lose those changes?", Button.Yes)
    box.button(Button.Yes).setText("Replace")
    box.setDefaultButton(Button.Cancel)
    return box.exec() == Button.Yes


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
    # The dialog asked about the name as typed, not this one.
    taken = os.path.lexists(path)
    if taken and question(parent, f"{path.name} already exists. Replace it?", Button.Yes).exec() != Button.Yes:
        return None
    return path
