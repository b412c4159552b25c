"""Every menu command with its shortcut, as one table."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QAction, QIcon, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from desktop_app.files.table_text import as_cells, as_chat
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.late import late
from desktop_app.ui.base.theme import icon
from desktop_app.ui.export.sharing import Sharing
from desktop_app.ui.library.arriving.importer import Importer
from desktop_app.ui.library.arriving.updater import Updater
from desktop_app.ui.shell.docks import Docks
from desktop_app.ui.shell.filing import Filing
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


Menus = dict[str, list[Command | Submenu | None]]  # None is a line between commands.


def window_menus(context: Context, filing: Filing, opening: Opening, sharing: Sharing, docks: Docks) -> Menus:
    window, history = context.window, context.document.history
    views = [
        Command(f"&{title}", partial(context.view_wanted.emit, title), (f"Ctrl+{number}",))
        for number, title in enumerate(VIEWS, 1)
    ]
    return {
        "&File": [
            Command("&New", filing.new, (_Key.New,)),
            Command("&Open…", opening.ask_and_open, (_Key.Open,)),
            Submenu("Open &recent", opening.fill_recent),
            Submenu("Open e&xample", opening.fill_examples),
            None,
            Command("&Save", filing.save, (_Key.Save,)),
            Command("Save &as…", filing.save_as, ("Ctrl+Shift+S",)),
            None,
            Command("&Import army…", lambda: context.service(Importer).ask_and_import(), ("Ctrl+I",), "import"),
            Command("&Download game data…", lambda: context.service(Updater).ask()),
            Command("&Export chart…", sharing.export_chart, ("Ctrl+E",), "export"),
            Command("Save &table as CSV…", sharing.save_table),
            None,
            Command("&Print…", partial(_print, context, sharing, sheet_first=False), ("Ctrl+P",)),
            Command("C&heat sheet…", partial(_print, context, sharing, sheet_first=True), ("Ctrl+Shift+P",)),
            None,
            Command("&Quit", window.close, ("Ctrl+Q",)),
        ],
        "&Edit": [
            Command("&Undo", history.undo, (_Key.Undo,), "undo"),
            Command("&Redo", history.redo, (_Key.Redo, "Ctrl+Y", "Ctrl+Shift+Z"), "redo"),
            None,
            Command("Copy &chart", sharing.copy_chart, ("Ctrl+Shift+C",)),
            Command("Copy chart f&or a phone", partial(sharing.copy_chart, for_phone=True), ("Ctrl+Shift+M",)),
            Command("Copy &table", partial(sharing.copy_table, as_cells), ("Ctrl+Shift+T",)),
            Command("Copy table for c&hat", partial(sharing.copy_table, as_chat)),
            Command("Copy &scenario as text", sharing.copy_scenario),
            Command("&Paste scenario or army list", opening.paste, (_Key.Paste, "Ctrl+Shift+V")),
            None,
            Command("Cancel ca&lculation", context.jobs.cancel_all, ("Esc",)),
        ],
        "&View": [
            *views,
            None,
            Submenu("&Panels", docks.fill_menu),
            Command("&Next panel", docks.focus_next, ("F6",)),
            Command("&Hide or show all panels", docks.toggle_all, ("F11",)),
            Command("&Reset layout", docks.reset),
            None,
            Submenu("&Theme", partial(_fill_themes, context)),
        ],
        "&Help": [
            Command("&Manual", partial(late("shell.help:show_manual"), window), ("F1",)),
            Command("&About Oddsmith", partial(late("shell.help:show_about"), window)),
        ],
    }


def build_menus(window: QMainWindow, menus: Menus) -> dict[str, QAction]:
    """Fill the menu bar, and return its actions by their plain text, such as "Save as"."""
    actions = {}
    for title, entries in menus.items():
        window.menuBar().addMenu(menu := QMenu(title, window))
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
    action = QAction(icon(command.icon) if command.icon else QIcon(), command.text, window)
    bound = ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key) for key in command.keys)
    # Qt ignores a shortcut that is listed twice, and systems differ in which are standard.
    action.setShortcuts(list({key.toString(): key for keys in bound for key in keys}.values()))
    action.triggered.connect(lambda: command.run())
    return action


def _print(context: Context, sharing: Sharing, *, sheet_first: bool) -> None:
    from desktop_app.ui.printing.dialog import PrintDialog  # Start-up needn't load Qt's printing.

    PrintDialog(context, sharing.figure(), sheet_first=sheet_first).open()


def _fill_themes(context: Context, menu: QMenu) -> None:
    chosen = context.settings.get("theme", "system")
    for name, text in (("system", "Follow the system"), ("light", "Light"), ("dark", "Dark")):
        add_item(menu, text, partial(context.choose_theme, name), checked=name == chosen)
