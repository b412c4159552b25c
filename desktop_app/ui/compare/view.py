"""The Compare view: the verdict and the charts, with the editors and results in docks around them."""

import html
import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPaintEvent

from desktop_app.files.storage.examples import without_example
from desktop_app.model.basics.names import shortened
from desktop_app.model.basics.table import Table
from desktop_app.model.basics.wording import counted
from desktop_app.model.workspace.briefing import Briefing
from desktop_app.model.workspace.comparing.comparison import Comparison
from desktop_app.model.workspace.comparing.scoreboard import Scoreboard
from desktop_app.model.workspace.comparing.sweep import Sweep, sweep_of, varied_in
from desktop_app.model.workspace.document import Workspace
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.document import Selected
from desktop_app.ui.compare.chart.controls import ChartControls
from desktop_app.ui.compare.docks import DOCKS
from desktop_app.ui.compare.results import Results
from desktop_app.ui.widgets.basics import Note, column, framed, prose
from desktop_app.ui.widgets.focus import order_tabs
from desktop_app.ui.widgets.panel import View

if TYPE_CHECKING:
    from desktop_app.ui.charts.lines import LinesChart
    from desktop_app.ui.charts.odds_chart import OddsChart
    from desktop_app.ui.charts.rows_chart import RowsChart
    from desktop_app.ui.compare.chart.pictures import ComparisonPicture
    from desktop_app.ui.compare.chart.stack import ChartStack

_BOLD, _END_BOLD = "\x02", "\x03"
_ROOM_FOR_NAMES = 130  # Letters of the verdict, shared among the names that it may mention.
_SLOW_MS = 400
_OUTDATED = "Working out the odds… The charts and the table are still those from before your edit."


def comparison_parts(workspace: Workspace) -> dict[str, object]:
    """The fields of a workspace that its chart shows. Hidden profiles stay behind, as does a target that none uses."""
    shown = tuple(profile for profile in workspace.profiles if profile.visible)
    parts = {"game": workspace.game, "profiles": shown, "situation": workspace.situation, "chart": workspace.chart}
    own_targets = [profile.target for profile in shown if profile.target and not workspace.more_targets]
    target = own_targets[0] if shown and len(own_targets) == len(shown) else workspace.target
    return parts | {"target": target, "more_targets": workspace.more_targets}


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
        self.controls = ChartControls(context)
        self._chart_place = column()
        self._charts_wait = "pyqtgraph" not in sys.modules
        self._sweep: Sweep | None = None
        self._sweeping = context.jobs.new_job("Varying")
        self._slow = QTimer(self, singleShot=True, interval=_SLOW_MS)
        self._slow.timeout.connect(lambda: self.headline.setText(_OUTDATED))
        place = framed(self._chart_place)
        layout = column(self.headline, self.problems, self.controls, place, spacing=5, grow=place)
        layout.setContentsMargins(10, 8, 10, 6)
        self.setLayout(layout)

    @cached_property
    def _charts(self) -> "ChartStack":
        from desktop_app.ui.compare.chart.stack import ChartStack

        self._chart_place.addWidget(charts := ChartStack())
        charts.rows.chosen.connect(self._select)
        charts.rows.sort_wanted.connect(self._sort)
        order_tabs(self)
        return charts

    @property
    def chart(self) -> "OddsChart":
        return self._charts.odds

    @property
    def rows(self) -> "RowsChart":
        return self._charts.rows

    @property
    def lines(self) -> "LinesChart":
        return self._charts.lines

    def paintEvent(self, event: QPaintEvent) -> None:
        """What is slow to load follows the first paints: the engine, and once its results are up, the charts."""
        super().paintEvent(event)
        if self._results.held:
            QTimer.singleShot(0, self, self._results.release)
        elif self._charts_wait and not self._results.pending:
            QTimer.singleShot(0, self, self._draw_first_charts)

    def _draw_first_charts(self) -> None:
        self._charts_wait = False
        self.outdate()

    def refresh(self) -> None:
        board, target_at, selected = self._results.board, self._results.target_at, self.document.selection.profile
        self.controls.show_board(board)
        if self._charts_wait:
            self.update()
        else:
            self._charts.show_board(board, target_at, selected)
        if board.plots == "vary":
            self._ask_sweep(board)
            return
        self._sweeping.drop()
        self._sweep = None
        self._say(_problems(board))

    def set_on_screen(self, on_screen: bool) -> None:
        super().set_on_screen(on_screen)
        if not on_screen and self._sweeping.running:
            self._sweeping.drop()
            self.outdate()

    def _ask_sweep(self, board: Scoreboard) -> None:
        shown, varied = self._results.comparison.shown, varied_in(board.workspace)
        asked = ([(each.position, each.profile, each.scenario) for each in shown], varied, board.measure)
        self._sweeping.ask(asked, partial(sweep_of, shown, varied, board.measure), self._show_sweep, self._stop_sweep)
        self._show_sweep(self._sweep)

    def _show_sweep(self, sweep: Sweep | None) -> None:
        self._sweep = sweep
        names = self._results.board.target_names
        against = f" against {names[self._results.target_at]}" if len(names) > 1 else ""
        if not self._charts_wait:
            self._charts.show_sweep(sweep, against, self.document.selection.profile)
        self._say([*_problems(self._results.board), *(sweep.problems if sweep else ())])

    def _stop_sweep(self, reason: str) -> None:
        self._sweeping.drop()
        self._show_sweep(None)
        self.headline.setText(html.escape(reason))

    @property
    def _pending(self) -> bool:
        return self._results.pending or self._sweeping.running

    def verdict(self, named: Callable[[str], str] = str) -> str:
        """On what the chart shows. `named` marks a profile's name."""
        board = self._results.board
        if board.plots == "vary":
            return self._sweep.verdict(named) if self._sweep else ""
        return board.verdict(named)

    def _say(self, problems: list[str]) -> None:
        board, mentioned = self._results.board, set[str]()
        self.verdict(lambda name: mentioned.add(name) or name)  # type: ignore[func-returns-value]
        names = [entry.profile.name for entry in board.entries]
        longest = max(_ROOM_FOR_NAMES // max(len(mentioned), 1), 36)
        short = dict(zip(names, shortened(names, lambda text: len(text) <= longest), strict=True))
        sentence = self.verdict(lambda name: _marked(short.get(name, name))) or self._why_empty(
            self._results.comparison
        )
        self.headline.setText(html.escape(sentence).replace(_BOLD, "<b>").replace(_END_BOLD, "</b>"))
        self._slow.stop()
        if self._pending and names:
            self._slow.start()
        more = f"… and {len(problems) - 2} more, marked in the list."
        self.problems.say("\n".join(problems if len(problems) <= 3 else [*problems[:2], more]))

    def _select(self, place: int, target_at: int) -> None:
        self.document.select_profile(self._results.board.ranked[place].position, target_at)

    def _sort(self, target_at: int, by: str) -> None:
        """A second click on a target's heading goes back to all of them."""
        chart = self.document.workspace.chart
        again = (chart.sort, chart.sort_target) == (by, target_at)
        self.document.edit_chart("sort rows", sort=by, sort_target=None if again or target_at < 0 else target_at)

    def _why_empty(self, comparison: Comparison) -> str:
        if self._results.stopped or self._pending:
            return self._results.stopped or "Working out the odds…"
        if not comparison.workspace.profiles:
            return "Add a profile to see its odds: use + in the Profiles panel, or drop an army list here."
        return (
            "Nothing to chart yet."
            if comparison.errors or comparison.shown
            else "Every profile is hidden. Tick one to see its odds."
        )

    def picture(self) -> "ComparisonPicture | None":
        board = self._results.board
        if self._pending or not self.verdict():
            return None
        return self._charts.picture(board, self._results.target_at)

    def briefing(self) -> Briefing:
        return self._charts.briefing(self._results.board, self._results.target_at)

    def table(self) -> Table:
        picture = self._sweep and self.picture()
        return self._sweep.table(picture.title) if self._sweep and picture else self._results.board.table()

    def excerpt(self) -> Mapping[str, object]:
        board, shown = self._results.board, self._results.comparison
        return comparison_parts(
            board.workspace if board.plots == "rows" else replace(shown.workspace, chart=board.workspace.chart)
        )

    def take_excerpt(self, shared: Workspace) -> None:
        opened = without_example(self.document.workspace).showing(shared)
        self.document.edit("open comparison", opened, select=Selected(), target_at=0)
        if len(opened.profiles) > len(shared.profiles):
            self.context.notice.emit(
                "Opened, with its game, target and situation. Your earlier profiles keep theirs, and are in the list, "
                "hidden. Undo goes back."
            )


def _marked(name: str) -> str:
    return f"{_BOLD}{' '.join(name.replace(_BOLD, '').replace(_END_BOLD, '').split())}{_END_BOLD}"


def _problems(board: Scoreboard) -> list[str]:
    """Profiles that fail for one reason, such as a fault in the target, share a line."""
    names: dict[str, dict[str, None]] = {}
    for comparison in board.columns:
        undying = set(comparison.results) - {result.position for result in comparison.shown}
        for position, error in (comparison.errors | dict.fromkeys(undying, "its target never dies")).items():
            if (profile := comparison.workspace.profiles[position]).visible:
                names.setdefault(error, {})[profile.name] = None
    return [
        f"{next(iter(each)) if len(each) == 1 else counted(len(each), 'profile')} not charted: {error}"
        for error, each in names.items()
    ]
