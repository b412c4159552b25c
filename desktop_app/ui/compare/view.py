"""The Compare view: the verdict and the charts, with the editors and results in docks around them."""

import html
from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import Qt, QTimer

from desktop_app.files.storage.examples import is_untouched_example
from desktop_app.model.basics.table import Table
from desktop_app.model.basics.wording import counted
from desktop_app.model.workspace.briefing import Briefing, comparison_briefing
from desktop_app.model.workspace.comparison import (
    Comparison,
    chart_title,
    headline,
    legend_names,
    results_table,
)
from desktop_app.model.workspace.document import Workspace
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.document import Selected
from desktop_app.ui.charts.odds import Series
from desktop_app.ui.charts.odds_chart import OddsChart
from desktop_app.ui.charts.odds_scene import OddsPicture
from desktop_app.ui.compare.docks import DOCKS
from desktop_app.ui.compare.results import Results
from desktop_app.ui.widgets.basics import Note, Segments, column, prose, row, tool_button
from desktop_app.ui.widgets.panel import View

AXIS_LABELS = {"damage": "N: damage (wounds lost)", "slain": "N: models slain"}
_BOLD, _END_BOLD = "\x02", "\x03"
_LONGEST_NAME = 44
_SLOW_MS = 400
_OUTDATED = "Working out the odds… The charts and the table are still those from before your edit."


def comparison_parts(workspace: Workspace) -> dict[str, object]:
    """The fields of a workspace that its chart shows. Hidden profiles stay behind, as does a target that none uses."""
    shown = tuple(profile for profile in workspace.profiles if profile.visible)
    parts = {"game": workspace.game, "profiles": shown, "situation": workspace.situation, "chart": workspace.chart}
    own_targets = [profile.target for profile in shown if profile.target]
    return parts | {"target": own_targets[0] if shown and len(own_targets) == len(shown) else workspace.target}


class CompareView(View):
    title = "Compare"
    docks = DOCKS
    uses_game = True

    def __init__(self, context: Context) -> None:
        self._results = context.service(Results)
        super().__init__(context, self._results.changed)
        self.headline = prose(role="headline")
        self.headline.setTextFormat(Qt.TextFormat.RichText)
        self.problems = Note("problem")
        self.not_applied = tool_button("warning", "", lambda: context.dock_wanted.emit("Assumptions"), "Not applied")
        self.measure = Segments([("damage", "Damage"), ("slain", "Slain")], "Chart wounds lost, or models slain")
        self.tail = Segments([("at least", "At least"), ("at most", "At most")], "What the curves add up")
        self.plots = Segments([("both", "Both"), ("histogram", "Bars"), ("curves", "Curves")], "Which charts to show")
        self.chart = OddsChart()
        self._slow = QTimer(self, singleShot=True, interval=_SLOW_MS)
        self._slow.timeout.connect(lambda: self.headline.setText(_OUTDATED))
        for name, control in (("measure", self.measure), ("tail", self.tail), ("plots", self.plots)):
            control.chosen.connect(lambda value, name=name: self.document.edit_chart("change chart", **{name: value}))
        controls = row(self.measure, self.plots, self.tail, None, self.not_applied)
        self.setLayout(column(self.headline, self.problems, controls, self.chart, margin=10, grow=self.chart))

    def refresh(self) -> None:
        comparison = self._results.comparison
        settings, measure, shown = comparison.workspace.chart, comparison.measure, comparison.shown
        sentence = headline(shown, measure, _marked) or self._why_empty(comparison)
        self.headline.setText(html.escape(sentence).replace(_BOLD, "<b>").replace(_END_BOLD, "</b>"))
        self._slow.stop()
        if self._results.pending and shown:
            self._slow.start()
        self.problems.say(_problems(comparison))
        notes = {note for result in shown for note in result.notes}
        self.not_applied.setVisible(bool(notes))
        self.not_applied.setToolTip(f"{counted(len(notes), 'note')} on what these results leave out")
        self.measure.setVisible(comparison.anything_dies)
        self.measure.show_value(measure)
        self.tail.show_value(settings.tail)
        self.tail.setEnabled(settings.plots != "histogram")
        self.plots.show_value(settings.plots)
        named = zip(legend_names(shown), shown, strict=True)
        series = tuple(Series(name, each.profile.colour, each.measured(measure)) for name, each in named)
        self.chart.show_odds(OddsPicture(series, AXIS_LABELS[measure], tail=settings.tail, plots=settings.plots))

    def _why_empty(self, comparison: Comparison) -> str:
        if self._results.stopped or self._results.pending:
            return self._results.stopped or "Working out the odds…"
        if not comparison.workspace.profiles:
            return "Add a profile to see its odds: use + in the Profiles panel, or drop an army list here."
        return "Nothing to chart yet." if comparison.errors else "Every profile is hidden. Tick one to see its odds."

    def picture(self) -> OddsPicture | None:
        comparison = self._results.comparison
        scenarios = [result.scenario for result in comparison.shown]
        if not scenarios or self._results.pending:
            return None
        return replace(self.chart.odds, title=chart_title(scenarios, comparison.measure))

    def briefing(self) -> Briefing:
        return comparison_briefing(self._results.comparison)

    def table(self) -> Table:
        comparison = self._results.comparison
        return results_table(comparison.shown, comparison.workspace.chart, comparison.measure)

    def excerpt(self) -> Mapping[str, object]:
        return comparison_parts(self._results.comparison.workspace)

    def take_excerpt(self, shared: Workspace) -> None:
        workspace = self.document.workspace
        if is_untouched_example(workspace):
            workspace = replace(workspace, profiles=())
        opened = workspace.showing(shared)
        self.document.edit("open comparison", opened, select=Selected())
        if len(opened.profiles) > len(shared.profiles):
            self.context.notice.emit(
                "Opened, with its game, target and situation. Your earlier profiles keep theirs, and are in the list, "
                "hidden. Undo goes back."
            )


def _marked(name: str) -> str:
    name = " ".join(name.replace(_BOLD, "").replace(_END_BOLD, "").split())
    return f"{_BOLD}{name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + '…'}{_END_BOLD}"


def _problems(comparison: Comparison) -> str:
    """Profiles that fail for one reason, such as a fault in the target, share a line."""
    names: dict[str, list[str]] = {}
    undying = set(comparison.results) - {result.position for result in comparison.shown}
    for position, error in (comparison.errors | dict.fromkeys(undying, "its target never dies")).items():
        if (profile := comparison.workspace.profiles[position]).visible:
            names.setdefault(error, []).append(profile.name)
    lines = [
        f"{each[0] if len(each) == 1 else counted(len(each), 'profile')} not charted: {error}"
        for error, each in names.items()
    ]
    return "\n".join(lines if len(lines) <= 3 else [*lines[:2], f"… and {len(lines) - 2} more, marked in the list."])
