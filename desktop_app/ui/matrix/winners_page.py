"""The page of "Which wins where"."""

from collections.abc import Mapping
from dataclasses import replace

from desktop_app.model.advice.matrix.findings import SCALES
from desktop_app.model.advice.matrix.setup import MatrixSetup
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.table import Table
from desktop_app.model.basics.wording import counted, listed
from desktop_app.model.rules.situation import Situation
from desktop_app.model.workspace.briefing import Briefing, Case, Point, briefing_of
from desktop_app.model.workspace.comparing.winners import POINTS, Standings, varies_toughness
from desktop_app.ui.base.context import Context
from desktop_app.ui.charts.heat_map import HeatMap
from desktop_app.ui.matrix.maps import winners_map
from desktop_app.ui.matrix.page import MapPage
from desktop_app.ui.widgets.basics import OneLine, Segments, check_box, column
from desktop_app.ui.widgets.situation_editor import SituationEditor

_KEY = "Each cell names the winner, and its lead over the runner-up."
_PICTURE_KEY = "A cell has its winner's colour, which is deeper for a wider lead over the runner-up."


class WinnersPage(MapPage):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._standings: Standings | None = None
        measures = [(name, SCALES[name].button) for name in SCALES if name in ("damage", "slain", "destroyed")]
        self.measure = Segments(measures, "What the winner has most of")
        self.per_point = check_box(f"Per {POINTS} points", "Allow for what each profile costs.")
        self.per_point.setFixedHeight(self.measure.sizeHint().height())
        self.tools = (self.measure, self.per_point)
        self.situation = SituationEditor(in_line=True)
        key = OneLine()
        key.setText(f"{_KEY} Click one to make it the target in Compare.")
        self.setLayout(column(self.situation, self.headline, self.chart, key, spacing=6, grow=self.chart))

        self.measure.chosen.connect(lambda measure: self.editor.change_winners("change measure", measure=measure))
        self.per_point.clicked.connect(lambda on: self.editor.change_winners("change measure", per_point=on))
        self.situation.edited.connect(self._take_situation)
        self.chart.cell_chosen.connect(self._open)

    def refresh(self) -> None:
        workspace, setup = self.document.workspace, self.editor.setup.winners
        self.measure.show_value(setup.measure)
        self.per_point.setChecked(setup.per_point)
        self.per_point.setVisible(setup.measure != "destroyed")
        self.situation.show_situation(workspace.situation, workspace.game)
        standings = self.results.standings()
        self._standings = standings if standings and len(standings.profiles) > 1 else None
        self.headline.setText(self._standings.headline() if self._standings else self._why_empty())
        self.chart.show_map(winners_map(self._standings) if self._standings else None)

    def _why_empty(self) -> str:
        results = self.results
        if results.pending or results.cancelled or results.refusal:
            return results.refusal or ("Cancelled." if results.cancelled else "Working out which wins where…")
        return "This map needs two profiles to compare. Add them in the Compare view, or tick them in the list."

    def _take_situation(self, situation: Situation, typing: bool) -> None:
        self.document.edit("change situation", replace(self.document.workspace, situation=situation), typing=typing)

    def _open(self, row: int, column: int) -> None:
        if self._standings and not self.results.pending:
            workspace, target = self.document.workspace, self._standings.ground.targets[row][column]
            self.document.edit("change target", replace(workspace, target=target), target_at=0)
            self.context.view_wanted.emit("Compare")
            own = [
                each.name for each in workspace.profiles if each.visible and each.target and not workspace.more_targets
            ]
            kept = f" {listed(own)} kept a target of {'its' if len(own) == 1 else 'their'} own." if own else ""
            self.context.notice.emit(f"The target is now {target.name}. Undo brings the last one back.{kept}")

    def picture(self) -> HeatMap | None:
        if self._standings is None or self.chart.heat_map is None or self.results.pending:
            return None
        return replace(self.chart.heat_map, title=self._standings.table().title, subtitle=_PICTURE_KEY)

    def briefing(self) -> Briefing:
        assert self._standings
        workspace, setup = self.document.workspace, self.editor.setup.winners
        target = [counted(setup.models, "model")]
        if varies_toughness(workspace.game):
            face = setup.invulnerable.strip().rstrip("+")
            target += [f"W{setup.wounds}", *([f"{face}++"] if face in tuple("23456") else [])]
        targets = (Point("", ", ".join([*target, *setup.keywords, *setup.rules])),)
        cases = [
            Case(each.name, replace(workspace.scenario(each), target=Unit()), colour=each.colour)
            for each in self._standings.profiles
        ]
        notes = [*self.results.problems(), *self.results.notes()]
        return replace(briefing_of(cases, self.headline.text(), notes), targets=targets)

    def table(self) -> Table | None:
        return self._standings.table() if self._standings and not self.results.pending else None

    def excerpt(self) -> Mapping[str, object]:
        workspace = self.document.workspace
        return {
            "game": workspace.game,
            "profiles": tuple(replace(each, target=None) for each in workspace.profiles if each.visible),
            "situation": workspace.situation,
            "matrix": MatrixSetup(page="winners", winners=workspace.matrix.winners),
        }
