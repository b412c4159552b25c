"""The main window: a view in the middle, its docks around it, and the bars."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QToolBar, QToolButton

from desktop_app.model.rules.games import GAMES
from desktop_app.model.workspace.game_switch import switched
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.keys import key_label
from desktop_app.ui.base.late import late
from desktop_app.ui.base.theme import apply_theme
from desktop_app.ui.export.sharing import Sharing
from desktop_app.ui.library.offers import Offers
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.shell.actions import build_menus, window_menus
from desktop_app.ui.shell.docks import Docks
from desktop_app.ui.shell.filing import Filing
from desktop_app.ui.shell.opening import Opening
from desktop_app.ui.shell.shortcuts import ShortcutGuard
from desktop_app.ui.shell.status import Banner, StatusBar
from desktop_app.ui.shell.views import FIRST_VIEW, VIEWS
from desktop_app.ui.widgets.basics import Choice, Segments, column, framed, row
from desktop_app.ui.widgets.dialogs import LAST_FOLDER
from desktop_app.ui.widgets.focus import order_tabs
from desktop_app.ui.widgets.panel import View

_USUAL_SIZE = QSize(1500, 900)
_WOUND_ROLLS_FILLED = (
    "This game has no Strength, so check the Wound rolls: each is what its Strength needs against Toughness 4. "
    "Strength holds again when you switch back."
)


class MainWindow(QMainWindow):
    def __init__(self, folder: Path) -> None:
        """`folder` holds the user's data."""
        super().__init__()
        self.setAcceptDrops(True)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        self._app = app
        self.context = context = Context(folder, self)
        self._follow_theme()
        app.setProperty(LAST_FOLDER, context.settings.get(LAST_FOLDER, ""))
        self.views: dict[str, View] = {}  # Each is made when it is first shown.
        self._title = ""
        self.banner = Banner(context)
        self.offers = Offers(context)
        self._middle = column(self.banner, self.offers, spacing=4)
        self.setCentralWidget(framed(self._middle))
        self.setStatusBar(StatusBar(context))
        self.docks = Docks(self, context)
        self.filing = Filing(context)
        self.opening = Opening(context, self.filing, self.show_view, lambda: self.view)
        self.sharing = Sharing(context, lambda: self.view)
        self.commands = build_menus(self, window_menus(context, self.filing, self.opening, self.sharing, self.docks))
        self._build_toolbar()

        context.view_wanted.connect(self.show_view)
        context.dock_wanted.connect(self.docks.bring_forward)
        context.room_wanted.connect(self.docks.toggle_all)
        context.document.history.indexChanged.connect(self._show_state)
        self.filing.changed.connect(self._show_state)
        app.focusChanged.connect(context.document.end_typing)
        app.focusChanged.connect(ShortcutGuard(self).follow_focus)
        app.styleHints().colorSchemeChanged.connect(self._follow_theme)
        if context.settings.problem:
            context.warning.emit(context.settings.problem)
        self.filing.reopen()
        context.saving_wanted.connect(partial(late("library.saving:save_unit"), context))
        context.ranking_wanted.connect(partial(late("ranking.dialog:show_ranking"), context))
        geometry = QByteArray.fromBase64(context.settings.get("geometry", "").encode("ascii", "ignore"))
        if not self.restoreGeometry(geometry):
            self.resize(_USUAL_SIZE.boundedTo(self.screen().availableSize() - QSize(0, 30)))

    @property
    def view(self) -> View:
        return self.views[self._title]

    def show_view(self, title: str) -> View:
        """Switch to the view of this title, or to the usual one if there is none."""
        title = title if title in VIEWS else FIRST_VIEW
        if title == self._title:
            return self.view
        self._mark_in_switcher(title)
        focused = self.focusWidget()
        if self._title:
            self.docks.put_away()
            self.view.set_on_screen(False)
            self.view.hide()
        if title not in self.views:
            self.views[title] = VIEWS[title].load()(self.context)
            self._middle.addWidget(self.views[title], 1)
            order_tabs(self.views[title])
        self._title = title
        self.view.show()
        self.docks.show_for(self.view)
        self.view.set_on_screen(True)
        self.game.setVisible(self.view.uses_game)
        if focused and not focused.isVisible():
            self.view.setFocus()
        self.context.settings.set("view", title)
        return self.view

    def _mark_in_switcher(self, title: str) -> None:
        """Qt hands the switcher the focus of whatever is hidden. Only this view's button is to take it."""
        self.switcher.show_value(title)
        for name, button in self.switcher.buttons.items():
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus if name == title else Qt.FocusPolicy.NoFocus)
        if self.focusWidget() in self.switcher.buttons.values():
            self.switcher.buttons[title].setFocus()

    def _follow_theme(self) -> None:
        apply_theme(self.context.settings.get("theme", "system"))

    def _build_toolbar(self) -> None:
        self.switcher = Segments([(title, title) for title in VIEWS])
        for number, (title, view) in enumerate(VIEWS.items(), 1):
            self.switcher.buttons[title].setToolTip(f"{view.tip} ({key_label(f'Ctrl+{number}')})")
        self.switcher.chosen.connect(self.show_view)
        self.game = Choice([(game.key, game.name) for game in GAMES.values()], "Game")
        self.game.setToolTip("The rules to play by. Switching loses nothing that you typed.")
        self.game.chosen.connect(self._switch_game)
        undo, redo = (_action_button(self.commands[name]) for name in ("Undo", "Redo"))
        files = [_action_button(self.commands[name], named=True) for name in ("Import army", "Export chart")]
        bar = QToolBar("Toolbar", self, movable=False)
        bar.setObjectName("Toolbar")
        bar.addWidget(framed(row(self.switcher, self.game, None, undo, redo, *files, spacing=8)))
        self.addToolBar(bar)

    def _switch_game(self, game: str) -> None:
        before = self.context.document.workspace
        after = switched(before, game)
        self.context.document.edit("switch game", after)
        if (after.profiles, after.matrix) != (before.profiles, before.matrix):
            self.context.warning.emit(_WOUND_ROLLS_FILLED)

    def _show_state(self) -> None:
        document = self.context.document
        history = document.history
        self.setWindowTitle(f"{self.filing.name.replace('[*]', '[*][*]')}[*] – Oddsmith")
        self.setWindowModified(self.filing.modified)
        if "strength" in GAMES[document.workspace.game].weapon_fields:
            self.banner.withdraw(_WOUND_ROLLS_FILLED)
        self.game.show_value(document.workspace.game)
        for name, what in (("Undo", history.undoText()), ("Redo", history.redoText())):
            self.commands[name].setEnabled(bool(what))
            self.commands[name].setText(f"&{name} {what}".strip())

    def createPopupMenu(self) -> QMenu:
        """The right-click menu of this view's docks. Qt's own would offer those of every view."""
        menu = QMenu(self)
        self.docks.fill_menu(menu)
        return menu

    def showEvent(self, event: QShowEvent) -> None:
        if not self._title:  # Only now is the size known that the docks share out.
            self.show_view(self.context.settings.get("view", FIRST_VIEW))
            self.view.setFocus()
        super().showEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.opening.take_content(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.docks.remember()
        self.context.settings.set(LAST_FOLDER, str(self._app.property(LAST_FOLDER)))
        self.context.settings.set("geometry", self.saveGeometry().toBase64().toStdString())
        self.context.service(Shelf).write_now()
        if self.filing.may_close():
            self.context.jobs.drop_all()
        else:
            event.ignore()


def _action_button(action: QAction, *, named: bool = False) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(action)
    if named:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        action.setToolTip(f"{action.iconText()} ({key_label(action.shortcut().toString())})")
    return made
