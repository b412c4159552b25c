"""The Steps panel: how the selected profile's mean arises."""

from functools import partial

from desktop_app.model.damage.explain.steps import explain
from desktop_app.ui.base.context import Context
from desktop_app.ui.compare.results import Results
from desktop_app.ui.widgets.basics import OneLine, column, framed, row
from desktop_app.ui.widgets.panel import Panel
from desktop_app.ui.widgets.steps_view import StepsView
from desktop_app.ui.widgets.table_export import table_button


class StepsPanel(Panel):
    def __init__(self, context: Context) -> None:
        self._results = context.service(Results)
        super().__init__(context, self._results.changed)
        self._job = context.jobs.new_job("Working out the steps")
        self.steps = StepsView()
        self._whose = OneLine()
        share = table_button(self, lambda: self.steps.table)
        self.tools = framed(row(self._whose, share, grow=self._whose))
        self.setLayout(column(self.steps, margin=4))

    def refresh(self) -> None:
        result, profile = self._results.selected, self.document.profile
        self._whose.setText(f"How the mean of {profile.name} arises" if profile else "")
        if result:
            matchup = result.loadout.matchup
            self._job.ask(matchup, partial(explain, matchup), self.steps.show_steps, self.steps.show_message)
        else:
            self._job.drop()
            self.steps.show_message(self._results.selected_error)
