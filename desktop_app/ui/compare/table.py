"""The Results panel."""

from desktop_app.model.workspace.comparison import results_table
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.document import Selected
from desktop_app.ui.compare.results import Results
from desktop_app.ui.widgets.basics import OneLine, column, framed, label, row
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
        self.threshold = Field("At least", _threshold, role="stat")
        self.threshold.setFixedWidth(46)
        self._unit = label(role="muted")
        problem = OneLine("problem")
        share = table_button(self, lambda: self.table.table)
        self.tools = framed(
            row(label("Chance of at least", "muted"), self.threshold, self._unit, problem, share, grow=problem)
        )
        self.setLayout(column(self.table, margin=4))
        self.threshold.accepted.connect(
            lambda n: self.document.edit_chart("change N", typing=True, threshold=_threshold(n))
        )
        self.threshold.problem_changed.connect(lambda: problem.setText(self.threshold.problem))
        self.table.row_chosen.connect(self._select)

    def refresh(self) -> None:
        comparison = self._results.comparison
        chart, shown = comparison.workspace.chart, comparison.shown
        self.threshold.show_value(str(chart.threshold))
        self._unit.setText("models slain" if comparison.measure == "slain" else "damage")
        self.table.show_table(results_table(shown, chart, comparison.measure))
        rows = {result.position: place for place, result in enumerate(shown)}
        self.table.select_row(rows.get(self.document.selection.profile))

    def _select(self, place: int) -> None:
        position = self._results.comparison.shown[place].position
        if position != self.document.selection.profile:
            self.document.select(Selected(position))
