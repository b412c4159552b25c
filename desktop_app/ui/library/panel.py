"""The Library panel: the user's armies, catalogues and profiles, to search and to use."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QApplication, QDialog, QLineEdit, QMenu

from desktop_app.model.basics.text import quote
from desktop_app.model.library.armies import Army, Entry
from desktop_app.model.library.groups import Heading, Row, entry_key, every_group, groups_of
from desktop_app.model.library.search import Finder
from desktop_app.model.rules.games import GAMES
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.arriving.freshness import Freshness
from desktop_app.ui.library.arriving.importer import Importer
from desktop_app.ui.library.arriving.updater import Updater
from desktop_app.ui.library.commands import Commands
from desktop_app.ui.library.datasheet import DatasheetView
from desktop_app.ui.library.fielding import Fielding
from desktop_app.ui.library.looks import library_look
from desktop_app.ui.library.rows import Look
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.library.tree import EntryTree
from desktop_app.ui.widgets.basics import (
    Choice,
    Note,
    OneLine,
    add_item,
    button,
    column,
    framed,
    label,
    menu_button,
    refilled,
    row,
)
from desktop_app.ui.widgets.panel import Panel

_MOST_FOUND = 100
_OPENED = "open groups of the library"
_HINT = "Enter: attacker · Shift+Enter: target · Space: read"
_WELCOME = "Paste its list, or drop a list, a roster or a spreadsheet on this window."
_STEPS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class LibraryPanel(Panel):
    def __init__(self, context: Context) -> None:
        self._shelf = shelf = context.service(Shelf)
        super().__init__(context, shelf.changed)
        self._game = self.document.workspace.game
        self._armies: Sequence[Army] = ()
        self._groups: list[Heading] = []
        self._finder = Finder()
        self._to_reveal = shelf.newest
        self.reader: DatasheetDialog | None = None
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the library")
        self.search.setToolTip("By name, faction, weapon or keyword. Typos are forgiven.")
        self.filter = Choice(name="Show only")
        self.filter.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.filter.setMinimumContentsLength(8)
        self.filter.view().setMinimumWidth(280)
        self.tree = EntryTree("Library", self._look_of)
        self.tree.setDragDropMode(QAbstractItemView.DragDropMode.DragOnly)
        self.tree.unit_of = shelf.fielded
        self.tree.opened = set(context.settings.get(_OPENED, ["Generic targets"]))
        self.commands = Commands(context, self.tree, self._read)
        self.note, self.footnote = Note(), OneLine("caption")
        self.footnote.setText(_HINT)
        self.import_button = menu_button("import", "Add an army or catalogues", self._fill_import_menu, "Import")
        self.more_button = menu_button("more", "More for the selected row", self.commands.fill_menu)
        self.tools = framed(row(None, self.import_button, self.more_button, spacing=0))
        top = row(self.search, self.filter, grow=self.search)
        self.paste_button = button("Paste a list", context.service(Importer).ask_for_text, role="primary")
        invitation = (label("Bring in your army", "heading"), label(_WELCOME, wrap=True), row(self.paste_button, None))
        self.welcome = framed(column(*invitation, margin=8), "card")
        self.freshness = Freshness(shelf, context.service(Updater).ask)
        parts = (top, self.welcome, self.note, self.tree, self.freshness, self.footnote)
        self.setLayout(column(*parts, spacing=5, margin=8, grow=self.tree))
        self.setMinimumWidth(255)
        self._connect()

    def _connect(self) -> None:
        self._menu = refilled(QMenu(self), self.commands.fill_menu)
        self.search.installEventFilter(self)
        self.search.textEdited.connect(self._wake)  # In case loading the catalogues was cancelled.
        self.search.textChanged.connect(lambda: self._show_rows(afresh=True))
        self.filter.chosen.connect(lambda: self._show_rows(afresh=True))
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.tree.customContextMenuRequested.connect(self._open_menu)
        self.tree.used.connect(self._use)
        self.tree.itemDoubleClicked.connect(lambda: self.commands.read.trigger())
        self.tree.currentItemChanged.connect(self._update_reader)
        self.tree.dragged.connect(lambda entry, drag: self.context.service(Fielding).edit_then_ask(entry.game, drag))
        for toggled in (self.tree.itemExpanded, self.tree.itemCollapsed):
            toggled.connect(lambda: self.context.settings.set(_OPENED, sorted(self.tree.opened)))
        self.document.changed.connect(self._follow_game)
        self._shelf.arrived.connect(self._reveal)
        QShortcut(QKeySequence.StandardKey.Find, self.context.window, self._start_search)

    def refresh(self) -> None:
        shelf = self._shelf
        self._armies = (*shelf.armies(), *shelf.catalogues(), shelf.generic(self._game))
        self._groups = [group for army in self._armies for group in groups_of(army)]
        chosen = self.filter.value
        options = [("", "Everything"), *((group.key, self._filter_text(group)) for group in every_group(self._groups))]
        self.filter.set_options(options)
        self.filter.show_value(chosen if chosen in dict(options) else "")
        self._show_rows()
        self.freshness.refresh()
        if self._to_reveal:
            self.tree.reveal(self._to_reveal)
            self._to_reveal = ""

    def set_on_screen(self, on_screen: bool) -> None:
        self.on_screen = on_screen
        QTimer.singleShot(0, self, self._wake)  # While docks are being arranged, each is on screen for a moment.

    def _wake(self) -> None:
        if self.on_screen:
            self._shelf.load_catalogues()
            self.catch_up()

    def _show_rows(self, *, afresh: bool = False) -> None:
        typed = self.search.text().strip()
        only = next((group for group in every_group(self._groups) if group.key == self.filter.value), None)
        rows: Sequence[Row] = only.rows if only else self._groups
        note, empty = "", len(self._armies) == 1
        self.welcome.setVisible(not typed and not self._shelf.armies())
        if typed:
            rows = self._finder.find(typed, self._armies, only, self._game)
            note = "" if rows else f"Nothing{f' in {only.title}' if only else ''} matches {quote(typed)}."
            if len(rows) > _MOST_FOUND:
                rows, note = rows[:_MOST_FOUND], f"The best {_MOST_FOUND} of {len(rows):,} matches"
        self.tree.show_rows(rows, afresh=afresh)
        if typed and rows and not self.tree.current:
            self.tree.setCurrentIndex(self.tree.model().index(0, 0))
        self.note.say("Opening the catalogues…" if self._shelf.loading and (typed or empty) else note)

    def _look_of(self, item: Row) -> Look:
        return library_look(item, self._game, found=bool(self.search.text().strip()))

    def _filter_text(self, group: Heading) -> str:
        if group.army.kind == "catalogues":
            return group.title if group.is_whole else f"   {group.title}"
        return group.title if group.game == self._game else f"{group.title} ({GAMES[group.game].short_name})"

    def _follow_game(self) -> None:
        if self._game != self.document.workspace.game:
            self._game = self.document.workspace.game
            self.outdate()

    def _reveal(self, collection: str, position: int) -> None:
        self._to_reveal = collection if position < 0 else entry_key(collection, position)
        if not str(self.filter.value).startswith(collection) or position < 0:
            self.filter.show_value("")
        self.search.clear()
        self.outdate()

    def _start_search(self) -> None:
        self.context.dock_wanted.emit("Library")
        self.search.selectAll()

    def _use(self, use: str) -> None:
        if use == "menu":
            self._open_menu(self.tree.button_place("menu"))
        else:
            (self.commands.attack if use == "attacker" else self.commands.target).trigger()

    def _open_menu(self, at: QPoint) -> None:
        if self.tree.current:
            self._menu.popup(self.tree.viewport().mapToGlobal(at))

    def _fill_import_menu(self, menu: QMenu) -> None:
        importer = self.context.service(Importer)
        add_item(menu, "A file…", importer.ask_and_import, tip="A roster, a list, a spreadsheet or a zip of catalogues")
        add_item(menu, "A folder of catalogues…", importer.ask_for_folder)
        add_item(menu, "Paste a list…", importer.ask_for_text)
        add_item(menu, "Download game data…", self.context.service(Updater).ask, tip="Catalogues and stratagems")

    def _read(self) -> None:
        self.reader = self.reader or DatasheetDialog(self)
        self.reader.show()
        self.reader.raise_()
        self._update_reader()

    def _update_reader(self) -> None:
        if self.reader and self.reader.isVisible() and isinstance(entry := self.tree.current, Entry):
            self.reader.show_entry(replace(entry, unit=self._shelf.fielded(entry)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrows and Enter work on the list while the cursor stays in the search field."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in _STEPS:
            QApplication.sendEvent(self.tree, event)
            return True
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if isinstance(self.tree.current, Entry):  # A second Enter after an import must not add the whole army.
                self._use("target" if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else "attacker")
                self.search.selectAll()
            return True
        return False


class DatasheetDialog(QDialog):
    """Stays open beside the window, and follows the library's selection."""

    def __init__(self, panel: LibraryPanel) -> None:
        super().__init__(panel)
        self.sheet = DatasheetView()
        self.setLayout(column(self.sheet))
        self.resize(600, 560)

    def show_entry(self, entry: Entry) -> None:
        self.setWindowTitle(entry.unit.name.replace("[*]", "[*][*]"))
        self.sheet.show_unit(entry.unit, entry.game, entry.place)
