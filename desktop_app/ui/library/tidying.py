"""Renaming, removing, attaching and detaching in the library."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QMenu, QWidget

from desktop_app.model.basics.text import tidy
from desktop_app.model.library import editing
from desktop_app.model.library.armies import Entry, Leader
from desktop_app.model.library.groups import Heading, Row
from desktop_app.model.library.leading import is_character, may_join
from desktop_app.model.library.wording import caption
from desktop_app.model.rules.games import GAMES
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.widgets.basics import add_item, button, column, plain_caption, row
from desktop_app.ui.widgets.dialogs import question

LONGEST_NAME = 200


def can_rename(item: Row | None) -> bool:
    if isinstance(item, Heading):
        return item.army.kind == "army"
    return item is not None and item.kind in ("army", "profiles")


def can_remove(item: Row | None) -> bool:
    if isinstance(item, Heading):
        return item.is_whole
    return item is not None and (item.kind in ("army", "profiles") or item.outdated)


class Tidying:
    def __init__(self, shelf: Shelf, window: QWidget) -> None:
        self._shelf, self._window = shelf, window

    def rename(self, item: Row) -> None:
        name = item.title if isinstance(item, Heading) else item.unit.name
        for leader in () if isinstance(item, Heading) else item.leaders:
            name = name.replace(f" + {leader.unit.name}", "", 1)
        NameDialog(self._window, name, partial(self._rename, item, name)).open()

    def remove(self, item: Row) -> None:
        shelf = self._shelf
        if isinstance(item, Entry):
            without = editing.without_entry(shelf.collection(item.collection), item.position)
            shelf.put(f"remove {item.unit.name}", without)
        elif item.army.kind == "catalogues":
            text = (
                f"Remove the catalogues for {GAMES[item.game].name}?\n\nYour armies stay as they are. Text lists will "
                "need these catalogues again, and your edits to their units come back with them."
            )
            question(self._window, text, ("Remove", lambda: shelf.remove(shelf.collection(item.key)))).open()
        else:
            shelf.remove(shelf.collection(item.key))

    def discard_edits(self, entry: Entry) -> None:
        collection = editing.without_edits(self._shelf.collection(entry.collection), entry.position)
        self._shelf.put(f"discard your edits of {entry.unit.name}", collection)

    def add_leader_items(self, menu: QMenu, entry: Entry) -> None:
        """To attach it within its army, attach a leader to it, or detach one."""
        entries = self._shelf.army(self._shelf.collection(entry.collection)).entries
        army = [each.unit for each in entries]
        leaders = [each for each in entries if each != entry and is_character(each.unit)]
        if leaders and not is_character(entry.unit):
            submenu = menu.addMenu("Attach a leader")
            for leader in sorted(leaders, key=lambda each: not may_join(each, [entry])[0]):
                add_item(submenu, caption(leader.unit, army), partial(self.attach, leader, entry))
        self.add_attach_menu(menu, entry, "Attach to")
        for attached in entry.leaders:
            add_item(menu, f"Detach {attached.unit.name}", partial(self.detach, entry, attached))

    def add_attach_menu(self, menu: QMenu, leader: Entry, title: str) -> None:
        """The units that it may join: first those that its abilities name."""
        entries = self._shelf.army(self._shelf.collection(leader.collection)).entries
        army = [each.unit for each in entries]
        if any(joinable := may_join(leader, entries)):
            submenu = menu.addMenu(plain_caption(title))
            for units in joinable:
                for unit in units:
                    add_item(submenu, caption(unit.unit, army), partial(self.attach, leader, unit))
                submenu.addSeparator()

    def attach(self, leader: Entry, unit: Entry) -> None:
        army = editing.with_attached(self._shelf.collection(unit.collection), leader.position, unit.position)
        if self._shelf.put(f"attach {leader.unit.name}", army):
            self._shelf.arrived.emit(army.key, unit.position)

    def detach(self, entry: Entry, leader: Leader) -> None:
        army = editing.with_detached(self._shelf.collection(entry.collection), leader.position)
        self._shelf.put(f"detach {leader.unit.name}", army)

    def _rename(self, item: Row, old: str, name: str) -> None:
        shelf = self._shelf
        if name == old or (isinstance(item, Entry) and not shelf.still_has(item)):
            return
        if isinstance(item, Heading):
            renamed = replace(shelf.collection(item.key), name=name)
        else:
            renamed = editing.with_name(shelf.collection(item.collection), item.position, name, shelf.remembered)
        shelf.put(f"rename {old}", renamed)


class NameDialog(QDialog):
    def __init__(self, parent: QWidget, name: str, take: Callable[[str], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Rename")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.name = QLineEdit(name, maxLength=LONGEST_NAME)
        self.name.setAccessibleName("Name")
        self.name.selectAll()
        rename = button("Rename", self.accept, role="primary")
        self.name.textChanged.connect(lambda text: rename.setEnabled(bool(tidy(text))))
        self.accepted.connect(lambda: take(self.name.text().strip()))
        self.setLayout(column(self.name, row(None, button("Cancel", self.reject), rename), spacing=10, margin=14))
        rename.setDefault(True)
        self.setMinimumWidth(380)
