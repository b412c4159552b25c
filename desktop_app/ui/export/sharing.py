"""The commands that take the current view's chart, table or scenario elsewhere."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from desktop_app.files.storage.workspaces import excerpt_text
from desktop_app.model.basics.table import Table
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.picture import Picture
from desktop_app.ui.widgets import table_export
from desktop_app.ui.widgets.panel import View

if TYPE_CHECKING:  # Start-up needn't load what draws the exports.
    from desktop_app.ui.export.figure import Figure


class Sharing:
    def __init__(self, context: Context, current_view: Callable[[], View]) -> None:
        self._window, self._context, self._current_view = context.window, context, current_view

    def export_chart(self) -> None:
        from desktop_app.ui.export.dialog import ExportDialog

        if picture := self._picture():
            ExportDialog(self._context, picture, self._scenario(), self._current_view().briefing()).open()

    def copy_chart(self, *, for_phone: bool = False) -> None:
        from desktop_app.ui.export.dialog import copy_sheet, usual_sheet

        if picture := self._picture():
            sheet = usual_sheet(self._context.settings, picture, self._scenario(), self._current_view().briefing())
            copy_sheet(replace(sheet, phone=True) if for_phone else sheet)
            self._context.notice.emit("Copied the chart.")

    def figure(self) -> "Figure | None":
        """The current view's picture, with the parts that the last export had."""
        from desktop_app.ui.export.dialog import usual_sheet

        view = self._current_view()
        picture = view.picture()
        return usual_sheet(self._context.settings, picture, "", view.briefing()) if picture else None

    def copy_table(self, form: Callable[[Table], str]) -> None:
        if table := self._table():
            table_export.copy_table(self._window, table, form)

    def save_table(self) -> None:
        if table := self._table():
            table_export.save_table(self._window, table)

    def copy_scenario(self) -> None:
        if scenario := self._scenario():
            QGuiApplication.clipboard().setText(scenario)
        self._context.notice.emit(
            "Copied. Paste it into Oddsmith to reopen it." if scenario else "Nothing to copy here."
        )

    def _scenario(self) -> str:
        view = self._current_view()
        parts = view.excerpt()
        return excerpt_text(view.title, parts) if parts else ""

    def _picture(self) -> Picture | None:
        picture = self._current_view().picture()
        if picture is None:
            self._context.notice.emit("There is no chart here to export.")
        return picture

    def _table(self) -> Table | None:
        table = self._current_view().table()
        if table is None or not table.rows:
            self._context.notice.emit("There is no table here.")
            return None
        return table
