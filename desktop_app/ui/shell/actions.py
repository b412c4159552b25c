"""Every menu command with its shortcut, as one table."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from desktop_app.files.storage.examples import example_paths
from desktop_app.files.table_text import as_cells, as_chat
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.theme import icon
from desktop_app.ui.export.sharing import Sharing
from desktop_app.ui.shell.docks import Docks
from desktop_app.ui.shell.filing import Filing
from desktop_app.ui.shell.help import show_about, show_manual
from desktop_app.ui.shell.opening import Opening
from desktop_app.ui.shell.views import VIEWS
from desktop_app.ui.widgets.basics import add_item, refilled

_Key = QKeySequence.StandardKey


class Command(NamedTuple):
    text: str
    run: Callable[[], object]
    keys: tuple[str | QKeySequence.StandardKey, ...] = ()
    icon: str = ""


class Submenu(NamedTuple):
    text: str
    fill: Callable[[QMenu], object]  # Called each time it opens.


class Parts(NamedTuple):
    """The parts of the window that carry the commands out."""

    context: Context
    filing: Filing
    opening: Opening
    sharing: Sharing
    docks: Docks
    paste: Callable[[], object]
    choose_theme: Callable[[str], object]


def _menus(window: QMainWindow, parts: Parts) -> dict[str, list[Command | Submenu | None]]:
    context, filing, opening, sharing, docks, paste, _ = parts
    history = context.document.history
    views = [
        Command(f"&{title}", partial(context.view_wanted.emit, title), (f"Ctrl+{number}",))
        for number, title in enumerate(VIEWS, 1)
    ]
    return {
        "&File": [
            Command("&New", filing.new, (_Key.New,)),
            Command("&Open…", opening.ask_and_open, (_Key.Open,)),
            Submenu("Open &recent", partial(_fill_recent, parts)),
            Submenu("Open e&xample", partial(_fill_examples, parts)),
            None,
            Command("&Save", filing.save, (_Key.Save,)),
            Command("Save &as…", filing.save_as, ("Ctrl+Shift+S",)),
            None,
            Command("&Import army…", opening.ask_and_import, ("Ctrl+I",), "import"),
            Command("&Export chart…", sharing.export_chart, ("Ctrl+E",), "export"),
            Command("Save &table as CSV…", sharing.save_table),
            None,
            Command("&Quit", window.close, ("Ctrl+Q",)),
        ],
        "&Edit": [
            Command("&Undo", history.undo, (_Key.Undo,), "undo"),
            Command("&Redo", history.redo, (_Key.Redo, "Ctrl+Y", "Ctrl+Shift+Z"), "redo"),
            None,
            Command("Copy &chart", sharing.copy_chart, ("Ctrl+Shift+C",)),
            Command("Copy &table", partial(sharing.copy_table, as_cells), ("Ctrl+Shift+T",)),
            Command("Copy table for c&hat", partial(sharing.copy_table, as_chat)),
            Command("Copy &scenario as text", sharing.copy_scenario),
            Command("&Paste scenario or army list", paste, (_Key.Paste, "Ctrl+Shift+V")),
            None,
            Command("Cancel ca&lculation", context.jobs.cancel_all, ("Esc",)),
        ],
        "&View": [
            *views,
            None,
            Submenu("&Panels", partial(_fill_panels, parts)),
            Command("&Next panel", docks.focus_next, ("F6",)),
            Command("&Reset layout", docks.reset),
            None,
            Submenu("&Theme", partial(_fill_themes, parts)),
        ],
        "&Help": [
            Command("&Manual", partial(show_manual, window), ("F1",)),
            Command("&About Oddsmith", partial(show_about, window)),
        ],
    }


def build_menus(window: QMainWindow, parts: Parts) -> dict[str, QAction]:
    """Fill the menu bar, and return its actions by their plain text, such as "Save as"."""
    actions = {}
    for title, entries in _menus(window, parts).items():
        menu = QMenu(title, window)
        window.menuBar().addMenu(menu)
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, Submenu):
                menu.addMenu(refilled(QMenu(entry.text, menu), entry.fill))
            else:
                action = actions[entry.text.replace("&", "").rstrip("…")] = _action(entry, window)
                menu.addAction(action)
    return actions


def _action(command: Command, window: QMainWindow) -> QAction:
    action = QAction(command.text, window)
    keys = [
        each
        for key in command.keys
        for each in ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
    ]
    # Qt ignores a shortcut that is listed twice, and systems differ in which are standard.
    action.setShortcuts(list({key.toString(): key for key in keys}.values()))
    if command.icon:
        action.setIcon(icon(command.icon))
    action.triggered.connect(lambda: command.run())
    return action


def _fill_recent(parts: Parts, menu: QMenu) -> None:
    for path in parts.filing.recent:
        add_item(menu, path.name, partial(parts.opening.open_path, path), tip=str(path))
    if menu.isEmpty():
        menu.addAction("No recent files").setEnabled(False)


def _fill_examples(parts: Parts, menu: QMenu) -> None:
    for path in example_paths():
        add_item(menu, path.stem, partial(parts.opening.open_example, path))


def _fill_panels(parts: Parts, menu: QMenu) -> None:
    for dock in parts.docks.current():
        shown = not dock.isHidden()
        toggle = dock.close if shown else partial(parts.docks.bring_forward, dock.windowTitle())
        add_item(menu, dock.windowTitle(), toggle, checked=shown)
    if menu.isEmpty():
        menu.addAction("This view has no panels").setEnabled(False)


def _fill_themes(parts: Parts, menu: QMenu) -> None:
    chosen = parts.context.settings.get("theme", "system")
    for name, text in (("system", "Follow the system"), ("light", "Light"), ("dark", "Dark")):
        add_item(menu, text, partial(parts.choose_theme, name), checked=name == chosen)
