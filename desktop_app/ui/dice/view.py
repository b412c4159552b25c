"""The Dice view: a tab for each page, beside the rolls."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtWidgets import QTabWidget

from desktop_app.model.basics.table import Table
from desktop_app.model.dice.lab.setup import DiceLab
from desktop_app.model.workspace.document import Workspace
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.picture import Picture
from desktop_app.ui.dice.bench import Bench, with_rows
from desktop_app.ui.dice.docks.rolls import NotationPanel, RollsPanel
from desktop_app.ui.dice.pages.bands import BandsPage
from desktop_app.ui.dice.pages.base import LabPage
from desktop_app.ui.dice.pages.compare import ComparePage
from desktop_app.ui.dice.pages.gallery import GalleryPage
from desktop_app.ui.dice.pages.majority import MajorityPage
from desktop_app.ui.dice.pages.prime import PrimePage
from desktop_app.ui.dice.pages.random_tables import RandomTablesPage
from desktop_app.ui.dice.pages.roll_test import RollTestPage
from desktop_app.ui.dice.pages.stand_in import StandInPage
from desktop_app.ui.dice.pages.table import TablePage
from desktop_app.ui.dice.pages.work import WorkingPage
from desktop_app.ui.widgets.basics import column, framed
from desktop_app.ui.widgets.focus import order_tabs
from desktop_app.ui.widgets.panel import Dock, View

PAGES: tuple[type[LabPage[Any]], ...] = (
    ComparePage,
    TablePage,
    BandsPage,
    WorkingPage,
    StandInPage,
    RandomTablesPage,
    RollTestPage,
    PrimePage,
    MajorityPage,
    GalleryPage,
)
_TEXT_FILES = (".txt", ".csv", ".tsv", ".log", ".md")


class DiceView(View):
    title = "Dice"
    docks = (Dock("Rolls", RollsPanel, "left", 2), Dock("Notation", NotationPanel, "left"))
    side_shares: ClassVar[Mapping[str, float]] = {"left": 0.27}

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._bench = context.service(Bench)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Pages of the dice lab")
        self._pages: dict[int, LabPage[Any]] = {}  # Each is made when it is first shown.
        self._holders = [column() for _ in PAGES]
        for kind, holder in zip(PAGES, self._holders, strict=True):
            self.tabs.setTabToolTip(self.tabs.addTab(framed(holder), kind.title), kind.tip)
        self.setLayout(column(self.tabs))
        self.show_page(context.settings.get("dice page", ""))
        self.tabs.currentChanged.connect(self._turn)
        self._bench.opened.connect(lambda: self.show_page(ComparePage.title))

    @property
    def page(self) -> LabPage[Any]:
        index = self.tabs.currentIndex()
        if index not in self._pages:
            self._pages[index] = PAGES[index](self.context)
            self._holders[index].addWidget(self._pages[index])
            order_tabs(self)
        return self._pages[index]

    def show_page(self, title: str) -> LabPage[Any]:
        self.tabs.setCurrentIndex(next((index for index, kind in enumerate(PAGES) if kind.title == title), 0))
        return self.page

    def _turn(self) -> None:
        current = self.page
        for page in self._pages.values():
            page.set_on_screen(self.on_screen and page is current)
        self.context.settings.set("dice page", current.title)

    def set_on_screen(self, on_screen: bool) -> None:
        super().set_on_screen(on_screen)
        self._turn()

    def take_content(self, content: QMimeData) -> bool:
        """The page may take text and text files. Scenarios, charts and other files are the window's."""
        page, text, files = self.page, content.text(), [url.toLocalFile() for url in content.urls()]
        if page.takes_text and len(files) == 1 and files[0].lower().endswith(_TEXT_FILES):
            # Not at once: a dialog during a drop would freeze the program that it came from.
            QTimer.singleShot(0, self, partial(page.take_file, Path(files[0])))
        elif page.takes_text and not files and text.strip() and '"oddsmith"' not in text[:200]:
            page.take_text(text)
        else:
            return False
        return True

    def picture(self) -> Picture | None:
        return self.page.picture()

    def table(self) -> Table | None:
        return self.page.table()

    def excerpt(self) -> Mapping[str, object]:
        return {"dice": self.page.excerpt()}

    def take_excerpt(self, shared: Workspace) -> None:
        theirs, ours = shared.dice, self._bench.lab
        page = self.show_page(theirs.page)
        changes: dict[str, Any] = {page.settings: getattr(theirs, page.settings)} if page.settings else {}
        if page.settings == "roll_test" and not theirs.roll_test.real_rolls:
            changes["roll_test"] = replace(theirs.roll_test, real_rolls=ours.roll_test.real_rolls)
        expressions = [row.expression for row in theirs.rows]
        earlier = () if ours.rows == DiceLab().rows else [replace(row, shown=False) for row in ours.rows]
        rows = with_rows(earlier, expressions) if expressions else ours.rows
        tables = ours.tables + tuple(table for table in dict.fromkeys(theirs.tables) if table not in ours.tables)
        self._bench.edit("open dice", rows=rows, tables=tables, **changes)
        if expressions:
            self._bench.select([row.expression for row in rows].index(expressions[0]))
        if isinstance(page, RandomTablesPage) and theirs.tables:
            page.show_table(tables.index(theirs.tables[0]))
