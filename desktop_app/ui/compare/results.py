"""Keeps the comparison's results up with the document."""

import sys
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QSignalBlocker, Signal

from desktop_app.model.basics.wording import fixed
from desktop_app.model.workspace.comparing.comparison import Comparison, ProfileResult
from desktop_app.model.workspace.comparing.scoreboard import Scoreboard, scoreboard_of
from desktop_app.model.workspace.document import Workspace
from desktop_app.ui.base.context import Context
from desktop_app.ui.charts.baseline import from_baseline


def _blank(workspace: Workspace) -> Scoreboard:
    return Scoreboard(workspace, [Comparison(workspace.against(at), {}, {}) for at in range(len(workspace.targets))])


class Results(QObject):
    """A service of the context. While slow work runs, `board` is still that of an earlier workspace."""

    changed = Signal()  # Once for each change of the document, and again if its results come later.

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._document = context.document
        self._job = context.jobs.new_job("Working out the odds")
        self.board = _blank(self._document.workspace)
        self.stopped = ""  # Why there are no results at all.
        self.held = "numpy" not in sys.modules  # It is slow to load, so the window is painted first.
        self._document.changed.connect(self._follow)
        self._follow()

    def release(self) -> None:
        """Start working. The first job loads the engine, while the window takes input."""
        self.held = False
        self._follow()

    @property
    def pending(self) -> bool:
        return self.held or self._job.running

    @property
    def target_at(self) -> int:
        """The board's column for the selected target."""
        return min(self._document.target_at, len(self.board.columns) - 1)

    @property
    def comparison(self) -> Comparison:
        """Against the selected target."""
        return self.board.columns[self.target_at]

    @property
    def selected(self) -> ProfileResult | None:
        """The selected profile's result, unless it has none or that is outdated."""
        return None if self.pending else self.comparison.results.get(self._document.selection.profile)

    @property
    def selected_error(self) -> str:
        return "" if self.pending else self.comparison.errors.get(self._document.selection.profile, "")

    def mean_text(self, position: int) -> str:
        """A profile's mean against the selected target, or its difference from the baseline's. Empty if it has none."""
        board, result = self.board, self.comparison.results.get(position)
        if result is None:
            return ""
        mean, base = result.measured(board.measure).mean, board.baseline and board.baseline.results[self.target_at]
        if base and base.position != position:
            return from_baseline(mean - base.measured(board.measure).mean)
        return fixed(mean)

    def _follow(self) -> None:
        workspace = self._document.workspace
        asked = (workspace.game, workspace.profiles, workspace.targets, workspace.situation)
        if self.stopped:
            self._job.drop()
        if not self.held:
            with QSignalBlocker(self):  # A quick result is announced once, below.
                self._job.ask(asked, partial(scoreboard_of, workspace, self.board), self._take, self._stop)
        self._announce()

    def _take(self, board: Scoreboard, stopped: str = "") -> None:
        self.board, self.stopped = board, stopped
        self._announce()

    def _announce(self) -> None:
        if (chart := self._document.workspace.chart) != self.board.workspace.chart:
            self.board = Scoreboard(replace(self.board.workspace, chart=chart), self.board.columns)
        self.changed.emit()

    def _stop(self, reason: str) -> None:
        self._take(_blank(self._document.workspace), reason)
