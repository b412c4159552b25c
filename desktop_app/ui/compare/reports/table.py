"""The Results panel."""

import math

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.wording import counted
from desktop_app.model.workspace.comparing.comparison import MEASURES, most_possible, results_table, threshold_of
from desktop_app.ui.base.context import Context
from desktop_app.ui.compare.results import Results
from desktop_app.ui.widgets.basics import Note, OneLine, column, framed, label, row
from desktop_app.ui.widgets.fields import Field, whole_number
from desktop_app.ui.widgets.panel import Panel
from desktop_app.ui.widgets.table_export import table_button
from desktop_app.ui.widgets.table_view import TableView

_threshold = whole_number(0, 1_000_000)


class ResultsPanel(Panel):
    def __init__(self, context: Context) -> None:
        self._results = context.service(Results)
        super().__init__(context, self._results.changed)
        self.table = TableView("Results")
        self.threshold = Field("At least", self._check_threshold, role="stat")
        self.threshold.setFixedWidth(46)
        self._unit = OneLine()
        problem = Note("problem")
        problem.setWordWrap(False)
        share = table_button(self, lambda: self.table.table)
        self.tools = framed(
            row(label("Chance of at least", "muted"), self.threshold, self._unit, problem, share, grow=self._unit)
        )
        self.setLayout(column(self.table, margin=4))
        self.threshold.accepted.connect(
            lambda n: self.document.edit_chart("change N", typing=True, threshold=_threshold(n))
        )
        self.threshold.problem_changed.connect(lambda: problem.say(self.threshold.problem))
        self.table.row_chosen.connect(self._select)

    def refresh(self) -> None:
        comparison = self._results.comparison
        chart, shown = comparison.workspace.chart, comparison.shown
        self.threshold.show_value(str(threshold_of(shown, chart, comparison.measure)))
        board = self._results.board
        against = f" against {board.target_names[self._results.target_at]}" if len(board.columns) > 1 else ""
        self._unit.setText(MEASURES[comparison.measure] + against)
        self.table.show_table(results_table(shown, chart, comparison.measure))
        rows = {result.position: place for place, result in enumerate(shown)}
        self.table.select_row(rows.get(self.document.selection.profile))

    def _check_threshold(self, text: str) -> None:
        comparison = self._results.comparison
        most = most_possible(comparison.shown, comparison.measure)
        if _threshold(text) > (most or math.inf):
            raise InputError(
                f"the target has only {counted(most or 0, 'model' if comparison.measure == 'slain' else 'wound')}"
            )

    def _select(self, place: int) -> None:
        self.document.select_profile(self._results.comparison.shown[place].position)
