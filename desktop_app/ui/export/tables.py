"""Copies and saves tables."""

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from desktop_app.files.table_text import as_cells, as_chat, as_csv, as_markdown
from desktop_app.files.writing import write_atomically
from desktop_app.model.table import Table
from desktop_app.ui.dialogs import ask_save_path, attempt
from desktop_app.ui.widgets.basics import add_item


def copy_table(table: Table, form: Callable[[Table], str] = as_cells) -> None:
    QGuiApplication.clipboard().setText(form(table))


def save_table(parent: QWidget, table: Table) -> None:
    if path := ask_save_path(parent, "Save table", table.title, ".csv"):
        # Without the byte-order mark Excel misreads every letter outside ASCII.
        attempt(parent, lambda: write_atomically(path, as_csv(table).encode("utf-8-sig", "replace")))


def fill_table_menu(menu: QMenu, parent: QWidget, table: Table) -> None:
    add_item(menu, "Copy for a spreadsheet", lambda: copy_table(table))
    add_item(menu, "Copy for chat", lambda: copy_table(table, as_chat))
    add_item(menu, "Copy as Markdown", lambda: copy_table(table, as_markdown))
    add_item(menu, "Save as CSV…", lambda: save_table(parent, table))
