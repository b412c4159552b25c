"""The Matrix view: every attacker against every target, and which of the compared profiles wins where."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import ClassVar

from PySide6.QtWidgets import QWidget

from desktop_app.model.basics.table import Table
from desktop_app.model.basics.wording import counted
from desktop_app.model.workspace.briefing import Briefing
from desktop_app.model.workspace.document import Workspace
from desktop_app.ui.base.context import Context
from desktop_app.ui.charts.heat_map import HeatMap
from desktop_app.ui.library.panel import LibraryPanel
from desktop_app.ui.matrix.editing import Editor
from desktop_app.ui.matrix.matrix_page import MatrixPage
from desktop_app.ui.matrix.page import MapPage
from desktop_app.ui.matrix.panels import NotesPanel, SidePanel
from desktop_app.ui.matrix.results import MatrixResults
from desktop_app.ui.matrix.winners_page import WinnersPage
from desktop_app.ui.widgets.basics import OneLine, Segments, button, column, plain_tip, row, tool_button
from desktop_app.ui.widgets.flow import FlowLayout
from desktop_app.ui.widgets.panel import Dock, View


class MatrixView(View):
    title = "Matrix"
    uses_game = True
    docks = (
        Dock("Attackers", partial(SidePanel, role="attacker"), "left"),
        Dock("Targets", partial(SidePanel, role="target"), "left"),
        Dock("Library", LibraryPanel, "left", behind="Attackers"),
        Dock("Notes", NotesPanel, "left", behind="Targets"),
    )
    side_shares: ClassVar[Mapping[str, float]] = {"left": 0.19}

    def __init__(self, context: Context) -> None:
        self._results, self._editor = context.service(MatrixResults), Editor(context)
        super().__init__(context, context.document.changed, self._results.changed)
        self.matrix, self.winners = MatrixPage(context), WinnersPage(context)
        self.pages = Segments([("matrix", "Army matrix"), ("winners", "Which wins where")])
        self.pages.chosen.connect(lambda page: self._editor.change("change page", page=page))
        self.resume = button("Continue", self._results.resume, tip="Work out the rest", role="primary")
        self.not_applied = tool_button("warning", "", lambda: context.dock_wanted.emit("Notes"), "Not applied")
        self.problems = OneLine("problem")
        controls = QWidget()
        flow = FlowLayout(controls, gap=8)
        for control in (self.pages, *self.matrix.tools, *self.winners.tools):
            flow.addWidget(control)
        tools = row(controls, self.resume, self.not_applied, grow=controls)
        layout = column(tools, self.matrix, self.winners, self.problems, margin=10)
        layout.setContentsMargins(10, 8, 10, 6)
        for page in (self.matrix, self.winners):
            layout.setStretchFactor(page, 1)
        self.setLayout(layout)
        self.winners.hide()

    @property
    def page(self) -> MapPage:
        return self.matrix if self._editor.setup.page == "matrix" else self.winners

    def refresh(self) -> None:
        self._results.follow()
        self.pages.show_value(self._editor.setup.page)
        other = self.winners if self.page is self.matrix else self.matrix
        for page, shown in ((other, False), (self.page, True)):
            page.setVisible(shown)
            for control in page.tools:
                control.setVisible(shown)
        self.page.refresh()
        self.resume.setVisible(self._results.cancelled)
        notes, problems = self._results.notes(), self._results.problems()
        self.not_applied.setVisible(bool(notes or problems))
        self.not_applied.setToolTip(f"{counted(len(notes + problems), 'note')} on what these results leave out")
        more = f"{counted(len(problems), 'problem')}, listed under Notes. " if len(problems) > 1 else ""
        self.problems.setText(more + problems[0] if problems else "")
        self.problems.setToolTip(plain_tip("\n".join(problems[:10])))
        self.problems.setVisible(bool(problems))

    def picture(self) -> HeatMap | None:
        return self.page.picture()

    def briefing(self) -> Briefing:
        return self.page.briefing()

    def table(self) -> Table | None:
        return self.page.table()

    def excerpt(self) -> Mapping[str, object]:
        return self.page.excerpt()

    def take_excerpt(self, shared: Workspace) -> None:
        if shared.matrix.page == "matrix":
            self._editor.open_shared(shared)
            return
        workspace = self.document.workspace
        opened = workspace.showing(replace(shared.with_targets(workspace.targets), chart=workspace.chart))
        setup = replace(workspace.matrix, page="winners", winners=shared.matrix.winners)
        self.document.edit("open map", replace(opened, matrix=setup))
        if len(opened.profiles) > len(shared.profiles):
            self.context.notice.emit("Opened. Your earlier profiles are still in the list, hidden.")
