"""The Grid panel."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from desktop_app.ui.base.context import Context
from desktop_app.ui.base.keys import key_label
from desktop_app.ui.compare.grid.editing import Grid
from desktop_app.ui.compare.results import Results
from desktop_app.ui.widgets.basics import (
    Note,
    OneLine,
    add_item,
    column,
    framed,
    menu_button,
    refilled,
    row,
    tool_button,
)
from desktop_app.ui.widgets.panel import Panel

_HINT = "Type in any cell. {} duplicates a profile, or fills a selection down."


class GridPanel(Panel):
    def __init__(self, context: Context) -> None:
        self._results = context.service(Results)
        super().__init__(context, self._results.changed)
        self.grid = Grid(self.document)
        self.problem, self._hint = Note("problem"), OneLine()
        self.more = menu_button("more", "More for the selected cells", self._fill_menu)
        tip = "Hide the other panels, or bring them back"
        self.enlarge = tool_button("enlarge", tip, lambda: context.room_wanted.emit("Grid"))
        self.tools = framed(row(self._hint, self.more, self.enlarge, spacing=0, grow=self._hint))
        self.setLayout(column(self.grid, self.problem, spacing=2, margin=4))
        self.grid.complained.connect(self.problem.say)
        self._menu = refilled(QMenu(self), self._fill_menu)
        self.grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.grid.customContextMenuRequested.connect(lambda at: self._menu.popup(self.grid.viewport().mapToGlobal(at)))

    def refresh(self) -> None:
        board, at = self._results.board, self._results.target_at
        means = {each.position: self._results.mean_text(each.position) for each in board.entries}
        best = {each.position for each in board.entries if len(means) > 1 and board.wins(each, at)}
        self.grid.show_profiles(means, best)
        hint = _HINT.format(key_label("Ctrl+D"))
        self._hint.setText(f"Means are against {board.target_names[at]}." if len(board.columns) > 1 else hint)

    def _fill_menu(self, menu: QMenu) -> None:
        grid = self.grid
        add_item(menu, f"Copy\t{key_label('Ctrl+C')}", grid.copy)
        add_item(
            menu,
            f"Paste\t{key_label('Ctrl+V')}",
            grid.paste,
            tip="Rows past the last, or under headings, become new profiles",
        )
        add_item(menu, f"Fill down\t{key_label('Ctrl+D')}", grid.fill_down, enabled=grid.spans_rows)
        add_item(menu, "Clear\tDel", grid.clear_cells)
        add_item(menu, "Duplicate the profile", self.document.duplicate_profile, enabled=bool(self.document.profile))
