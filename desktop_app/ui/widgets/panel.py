"""The two kinds of part that a window holds: views in its middle, and panels in its docks."""

from collections.abc import Callable, Mapping
from typing import ClassVar, Literal, NamedTuple

from PySide6.QtCore import QMimeData, Qt, SignalInstance
from PySide6.QtWidgets import QFrame, QWidget

from desktop_app.model.basics.table import Table
from desktop_app.model.workspace.briefing import Briefing
from desktop_app.model.workspace.document import Workspace
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.picture import Picture


class Panel(QFrame):
    """Shows some of the document. `refresh` is called for changes while it is on screen, and once when it returns."""

    def __init__(self, context: Context, *sources: SignalInstance) -> None:
        """`sources` are the signals that outdate it: the document's `changed`, unless given."""
        super().__init__()
        self.context, self.document = context, context.document
        self.on_screen = False
        self.tools: QWidget | None = None  # Shown in its dock's title bar.
        self._outdated = True
        self.setProperty("role", "surface")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        for source in sources or (self.document.changed,):
            source.connect(self.outdate)

    def refresh(self) -> None:
        """Bring the widgets up to date, in place. It must not edit the document."""

    def outdate(self) -> None:
        self._outdated = True
        if self.on_screen:
            self.catch_up()

    def catch_up(self) -> None:
        if self._outdated:
            self._outdated = False
            self.refresh()

    def set_on_screen(self, on_screen: bool) -> None:
        self.on_screen = on_screen
        if on_screen:
            self.catch_up()


class Dock(NamedTuple):
    """Where a panel starts out. Views that name the same title share one dock."""

    title: str
    make: Callable[[Context], Panel]
    side: Literal["left", "right", "bottom"]
    share: int = 1  # Of its side's length, against the other docks there.
    behind: str = ""  # The title of an earlier dock to be a tab of.


class View(Panel):
    title: ClassVar[str]
    docks: ClassVar[tuple[Dock, ...]] = ()
    side_shares: ClassVar[Mapping[str, float]] = {"left": 0.27, "right": 0.21, "bottom": 0.29}  # Of the window.
    uses_game: ClassVar[bool] = False

    def picture(self) -> Picture | None:
        """What Export draws."""
        return None

    def briefing(self) -> Briefing:
        """What an export says around the picture. It is asked for only while there is one."""
        return Briefing()

    def table(self) -> Table | None:
        """What the table commands copy and save."""
        return None

    def take_content(self, content: QMimeData) -> bool:
        """Whether it uses what was pasted or dropped on the window. If not, the window opens or imports that."""
        return False

    def excerpt(self) -> Mapping[str, object]:
        """What an exported picture carries: values for a workspace's fields, holding what it shows and no more."""
        return {}

    def take_excerpt(self, shared: Workspace) -> None:
        """Show what `excerpt` gave, now in `shared`, by an edit that loses none of the user's work."""
