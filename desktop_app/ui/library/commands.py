"""What can be done with the library's current row: its keys and its menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from desktop_app.model.army.units import Unit, can_be_attacked
from desktop_app.model.basics.text import quote
from desktop_app.model.library.armies import Entry
from desktop_app.model.library.groups import Heading, Row
from desktop_app.model.library.leading import has_leaders
from desktop_app.model.workspace.document import MOST_TARGETS
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.keys import DELETE_KEYS
from desktop_app.ui.library.fielding import Fielding
from desktop_app.ui.library.looks import uses_of
from desktop_app.ui.library.ranking_items import add_ranking_items
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.library.tidying import Tidying, can_remove, can_rename
from desktop_app.ui.library.tree import EntryTree
from desktop_app.ui.widgets.basics import add_item


class Commands:
    def __init__(self, context: Context, tree: EntryTree, read: Callable[[], object]) -> None:
        self._context, self._tree = context, tree
        self._shelf, self._fielding = context.service(Shelf), context.service(Fielding)
        self._tidying = Tidying(self._shelf, context.window)
        self.attack = self._action(("Return", "Enter"), lambda: self._fielding.as_attackers(*self._units()))
        self.target = self._action(("Shift+Return", "Shift+Enter"), lambda: self._fielding.as_targets(*self._units()))
        self.read = self._action(("Space",), read, "Read")
        self._rename = self._action(("F2",), lambda: self._tidying.rename(self._row), "Rename…")
        self._remove = self._action(DELETE_KEYS, lambda: self._tidying.remove(self._row), "Remove")
        tree.currentItemChanged.connect(self._follow_row)
        self._follow_row()

    def _action(self, keys: tuple[str, ...], run: Callable[[], object], text: str = "") -> QAction:
        action = QAction(text, self._tree, shortcutContext=Qt.ShortcutContext.WidgetShortcut)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.triggered.connect(lambda: run())
        self._tree.addAction(action)
        return action

    def _follow_row(self) -> None:
        current = self._tree.current
        uses, whole = uses_of(current), isinstance(current, Heading)
        self.attack.setText("Use all as attackers" if whole else "Use as attacker")
        self.target.setText("Use all as targets, in the matrix" if whole else "Use as target")
        self.attack.setEnabled("attacker" in uses)
        self.target.setEnabled("target" in uses)
        self.read.setEnabled(isinstance(current, Entry))
        self._rename.setEnabled(can_rename(current))
        self._remove.setEnabled(can_remove(current))

    @property
    def _row(self) -> Row:
        """For the actions, which are enabled only while there is one."""
        assert self._tree.current
        return self._tree.current

    def _units(self) -> tuple[list[Unit], str, str]:
        """With their game, and their group's name if they are one."""
        current = self._row
        if isinstance(current, Entry):
            return [self._shelf.fielded(current)], current.game, ""
        units = [self._shelf.fielded(entry) for entry in current.entries() if not entry.outdated]
        return units, current.game, current.title

    def fill_menu(self, menu: QMenu) -> None:
        current = self._tree.current
        menu.addActions([self.attack, self.target, self.read])
        if isinstance(current, Entry) and can_be_attacked(current.unit) and not self._fielding.in_matrix:
            add = partial(self._fielding.as_another_target, self._shelf.fielded(current), current.game)
            add_item(
                menu, "Add as another target", add, enabled=len(self._context.document.workspace.targets) < MOST_TARGETS
            )
        if isinstance(current, Entry):
            add_ranking_items(menu, self._context, self._shelf.fielded(current), current.game)
        menu.addSeparator()
        if isinstance(current, Entry) and has_leaders(current.game) and can_be_attacked(current.unit):
            if current.kind == "army":
                self._tidying.add_leader_items(menu, current)
            if not self._fielding.in_matrix:
                self._add_workspace_items(menu, current)
            menu.addSeparator()
        if isinstance(current, Entry) and current.edited and not current.outdated:
            add_item(menu, "Discard my edits", partial(self._tidying.discard_edits, current))
        menu.addActions([self._rename, self._remove])

    def _add_workspace_items(self, menu: QMenu, entry: Entry) -> None:
        document, leader = self._context.document, self._shelf.fielded(entry)
        for side, unit, lead in (
            ("attacker", document.attacker, self._fielding.lead_attacker),
            ("target", document.target, self._fielding.lead_target),
        ):
            tip = f"It joins {quote(unit.name)} in the workspace, as its leader." if unit else ""
            add_item(menu, f"Attach to the {side}", partial(lead, leader, entry.game), enabled=bool(unit), tip=tip)
