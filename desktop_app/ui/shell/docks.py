"""Makes each view's docks, arranges them, and remembers how the user left them."""

from functools import partial

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QMenu, QTabBar, QTabWidget, QWidget

from desktop_app.ui.base.context import Context
from desktop_app.ui.base.theme import current_theme
from desktop_app.ui.widgets.basics import add_item, framed, label, row, tool_button
from desktop_app.ui.widgets.focus import focus_first, order_tabs
from desktop_app.ui.widgets.panel import Dock, Panel, View

_AREAS = {
    "left": Qt.DockWidgetArea.LeftDockWidgetArea,
    "right": Qt.DockWidgetArea.RightDockWidgetArea,
    "bottom": Qt.DockWidgetArea.BottomDockWidgetArea,
}
_MAPPED_MS = 150
_WIDEST_SIDE = {"left": 460, "right": 360}


class _DockWidget(QDockWidget):
    """Its title bar holds the panel's tools, and leaves the title out while a tab shows it."""

    def __init__(self, dock: Dock, context: Context, window: QMainWindow) -> None:
        super().__init__(dock.title, window)
        self._dock, self._context, self._window = dock, context, window
        self._panel: Panel | None = None
        self._title = label(dock.title, "heading")
        self.setObjectName(dock.title)
        self.hide()
        self.visibilityChanged.connect(self._show_panel)

    def panel(self) -> Panel:
        """Made on first use, so that tabs at the back cost nothing at start-up."""
        if self._panel is None:
            self._panel = self._dock.make(self._context)
            self.setTitleBarWidget(self._title_bar(self._panel.tools or QWidget()))
            self.setWidget(self._panel)
            order_tabs(self._panel)
            self.retitle()
        return self._panel

    def _title_bar(self, tools: QWidget) -> QWidget:
        floats = tool_button("float", "Float or dock this panel", self._toggle_floating)
        closes = tool_button("close", "Close this panel. The View menu brings it back.", self.close)
        for each in (floats, closes):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        bar = row(self._title, tools, floats, closes, spacing=0, grow=tools)
        bar.setContentsMargins(10, 3, 3, 1)
        self._title.setContentsMargins(0, 0, 8, 0)
        return framed(bar, "surface")

    def paintEvent(self, _event: QPaintEvent) -> None:
        """With a title bar of our own, a floating dock gets no frame from the system. This shows around its panel."""
        with QPainter(self) as painter:
            theme = current_theme()
            painter.fillRect(self.rect(), QColor(theme.faint if self.isFloating() else theme.surface))

    def _toggle_floating(self) -> None:
        self.setFloating(not self.isFloating())
        if self.isFloating():  # In its old place it would hide the dock that takes over there.
            self.move(self.pos() + (self._window.geometry().center() - self.geometry().center()) * 0.7)

    def _show_panel(self, on_screen: bool) -> None:
        if self._panel:
            self.put_on_screen(on_screen)
        elif on_screen:
            QTimer.singleShot(0, self, self._make_if_in_front)  # Arranging docks shows each for a moment.

    def _make_if_in_front(self) -> None:
        if not self.visibleRegion().isEmpty():
            self.put_on_screen(True)

    def put_on_screen(self, on_screen: bool) -> None:
        panel = self.panel()
        # A tab at the back is only moved out of sight, so the keyboard could still reach its outdated fields.
        for part in filter(None, (panel, panel.tools)):
            part.setEnabled(on_screen)
        panel.set_on_screen(on_screen)

    def retitle(self) -> None:
        if self._panel:
            tabs = [other for other in self._window.tabifiedDockWidgets(self) if not other.isHidden()]
            self._title.setVisible(self.isFloating() or not tabs)


class Docks:
    def __init__(self, window: QMainWindow, context: Context) -> None:
        self._window, self._context = window, context
        self._view: View | None = None
        self._before_hiding: QByteArray | None = None
        self.by_title: dict[str, _DockWidget] = {}
        self._moved = QTimer(window, singleShot=True, interval=0)  # Runs once the moves are over.
        self._moved.timeout.connect(self._retitle)
        window.setDockNestingEnabled(True)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setCorner(Qt.Corner.BottomLeftCorner, _AREAS["left"])
        window.setCorner(Qt.Corner.BottomRightCorner, _AREAS["right"])

    def current(self) -> list[QDockWidget]:
        return [self.by_title[dock.title] for dock in self._view.docks] if self._view else []

    def fill_menu(self, menu: QMenu) -> None:
        for dock in self.current():
            shown, title = not dock.isHidden(), dock.windowTitle()
            add_item(menu, title, dock.close if shown else partial(self.bring_forward, title), checked=shown)
        if menu.isEmpty():
            menu.addAction("This view has no panels").setEnabled(False)

    def panel(self, title: str) -> Panel:
        return self.by_title[title].panel()

    def show_for(self, view: View) -> None:
        self._view = view
        for dock in view.docks:
            if dock.title not in self.by_title:
                made = self.by_title[dock.title] = _DockWidget(dock, self._context, self._window)
                for moved in (made.visibilityChanged, made.dockLocationChanged):
                    moved.connect(lambda: self._moved.start())
            if not dock.behind:
                self.panel(dock.title)
        saved = self._context.settings.get(f"layout of {view.title}", "")
        if saved:
            self._place(as_tabs=False)  # Restoring would leave the tab bars of the layout before it on screen.
        if saved and self._window.restoreState(QByteArray.fromBase64(saved.encode("ascii", "ignore"))):
            for widget in set(self.by_title.values()) - set(self.current()):
                widget.hide()
            QTimer.singleShot(_MAPPED_MS, self._window, self._raise_floating)
        else:
            self.reset()

    def _retitle(self) -> None:
        for widget in self.by_title.values():
            widget.retitle()

    def _raise_floating(self) -> None:
        """Those restored before the window was on screen would lie behind it."""
        for widget in self.current():
            if widget.isFloating() and not widget.isHidden():
                widget.hide()
                widget.show()

    def put_away(self) -> None:
        """Before another view is shown, since its size would squeeze these docks or stretch the window."""
        self.remember()
        for widget in self.current():
            widget.hide()

    def toggle_all(self, kept: str = "") -> None:
        """Give the view the whole window for a while, or share it with the dock that is `kept`."""
        if self._before_hiding:
            self._bring_back()
            return
        self._before_hiding = self._window.saveState()
        for widget in self.current():
            if widget.windowTitle() != kept:
                self._window.removeDockWidget(widget)  # Only hidden, they would leave their tabs behind.
        if kept:
            self._window.resizeDocks([self.by_title[kept]], [self._window.height() * 2 // 5], Qt.Orientation.Vertical)

    def _bring_back(self) -> None:
        state, self._before_hiding = self._before_hiding, None
        if state:
            self._window.restoreState(state)

    def remember(self) -> None:
        self._bring_back()
        if self._view:
            state = self._window.saveState().toBase64().toStdString()
            self._context.settings.set(f"layout of {self._view.title}", state)

    def bring_forward(self, title: str) -> None:
        """Show a dock and give it the keyboard."""
        if (dock := self.by_title.get(title)) and dock in self.current():
            self._bring_back()
            panel = dock.panel()
            dock.show()
            dock.raise_()
            dock.put_on_screen(True)
            dock.activateWindow()
            focus_first(panel)

    def focus_next(self) -> None:
        """Move the keyboard to the next dock, or from the last to the view."""
        assert self._view
        places = [self._view, *(dock for dock in self.current() if not dock.isHidden())]
        focus = QApplication.focusWidget()
        holding = (at for at, place in enumerate(places) if focus and (place is focus or place.isAncestorOf(focus)))
        following = places[(next(holding, -1) + 1) % len(places)]
        if following is self._view:
            self._window.activateWindow()
            focus_first(following)
        else:
            self.bring_forward(following.windowTitle())

    def reset(self) -> None:
        """Put the current view's docks where they start out."""
        assert self._view
        self._place(as_tabs=True)
        fronts = [dock for dock in self._view.docks if not dock.behind]
        for dock in fronts:
            self.by_title[dock.title].raise_()
        for side in _AREAS:
            if docks := [dock for dock in fronts if dock.side == side]:
                self._size_side(side, docks, self._view.side_shares[side])
        QTimer.singleShot(0, self._window, self._show_tab_bars)

    def _show_tab_bars(self) -> None:
        """Qt may leave a new one hidden. Those that it has no use for are moved out of sight."""
        for bar in self._window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if bar.count() > 1 and bar.x() >= 0:
                bar.show()

    def _place(self, *, as_tabs: bool) -> None:
        assert self._view
        window, self._before_hiding = self._window, None
        for widget in self.by_title.values():
            widget.setFloating(False)
            window.removeDockWidget(widget)
        for dock in sorted(self._view.docks, key=lambda dock: bool(dock.behind)):
            widget = self.by_title[dock.title]
            window.addDockWidget(_AREAS[dock.side], widget)
            if dock.behind and as_tabs:
                window.tabifyDockWidget(self.by_title[dock.behind], widget)
            widget.setVisible(as_tabs or not dock.behind)

    def _size_side(self, side: str, docks: list[Dock], share: float) -> None:
        window, widgets = self._window, [self.by_title[dock.title] for dock in docks]
        across, along = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        depth, length = min(round(window.width() * share), _WIDEST_SIDE.get(side, 0)), window.height()
        if side == "bottom":
            across, along, depth, length = along, across, round(window.height() * share), window.width()
        total = sum(dock.share for dock in docks)
        window.resizeDocks(widgets, [depth] * len(docks), across)
        window.resizeDocks(widgets, [length * dock.share // total for dock in docks], along)
