"""Copies and saves tables."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from desktop_app.files.storage.writing import write_atomically
from desktop_app.files.table_text import as_cells, as_chat, as_csv, as_markdown
from desktop_app.model.basics.table import Table
from desktop_app.ui.base.context import context_of
from desktop_app.ui.widgets.basics import add_item, menu_button
from desktop_app.ui.widgets.dialogs import ask_save_path, attempt

_MOST_ROWS_AT_ONCE = 500  # A dice table may have a hundred thousand, each worked out as it is read.


def copy_table(parent: QWidget, table: Table, form: Callable[[Table], str] = as_cells) -> None:
    def copy(text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        context_of(parent).notice.emit("Copied the table.")

    _with_text(parent, table, form, copy)


def save_table(parent: QWidget, table: Table) -> None:
    def save(path: Path, text: str) -> None:
        # Without the byte-order mark Excel misreads every letter outside ASCII.
        if attempt(parent, lambda: write_atomically(path, text.encode("utf-8-sig", "replace"))):
            context_of(parent).notice.emit(f"Saved {path}")

    if path := ask_save_path(parent, "Save table", table.title, ".csv"):
        _with_text(parent, table, as_csv, partial(save, path))


def _with_text(parent: QWidget, table: Table, form: Callable[[Table], str], use: Callable[[str], None]) -> None:
    if len(table.rows) <= _MOST_ROWS_AT_ONCE:
        use(form(table))
        return
    context = context_of(parent)
    job = context.jobs.new_job("Writing the table")  # One each, so that a copy doesn't drop a save.

    def end(then: Callable[[str], object], text: str) -> None:
        job.deleteLater()
        then(text)

    job.start(partial(form, table), partial(end, use), partial(end, context.warning.emit), job.deleteLater)


def table_button(parent: QWidget, table: Callable[[], Table]) -> QToolButton:
    return menu_button("export", "Copy or save this table", lambda menu: fill_table_menu(menu, parent, table()))


def fill_table_menu(menu: QMenu, parent: QWidget, table: Table) -> None:
    add_item(menu, "Copy for a spreadsheet", lambda: copy_table(parent, table))
    add_item(menu, "Copy for chat", lambda: copy_table(parent, table, as_chat))
    add_item(menu, "Copy as Markdown", lambda: copy_table(parent, table, as_markdown))
    add_item(menu, "Save as CSV…", lambda: save_table(parent, table))
