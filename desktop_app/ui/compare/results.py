"""Keeps the comparison's results up with the document."""

from dataclasses import replace

from PySide6.QtCore import QObject, QSignalBlocker, Signal

from desktop_app.model.workspace.comparison import Comparison, ProfileResult, compare
from desktop_app.model.workspace.document import Workspace
from desktop_app.ui.base.context import Context


class Results(QObject):
    """A service of the context. While slow work runs, `comparison` is still that of an earlier workspace."""

    changed = Signal()  # Once for each change of the document, and again if its results come later.

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._document = context.document
        self._job = context.jobs.new_job("Working out the odds")
        self.comparison = Comparison(self._document.workspace, {}, {})
        self.stopped = ""  # Why there are no results at all.
        self._document.changed.connect(self._follow)
        self._follow()

    @property
    def pending(self) -> bool:
        return self._job.running

    @property
    def selected(self) -> ProfileResult | None:
        """The selected profile's result, unless it has none or that is outdated."""
        return None if self.pending else self.comparison.results.get(self._document.selection.profile)

    @property
    def selected_error(self) -> str:
        return "" if self.pending else self.comparison.errors.get(self._document.selection.profile, "")

    def _follow(self) -> None:
        workspace = self._document.workspace
        asked = (workspace.game, workspace.profiles, workspace.target, workspace.situation)
        if self.stopped:
            self._job.drop()
        with QSignalBlocker(self):  # A quick result is announced once, below.
            self._job.ask(asked, lambda: compare(workspace), self._take, self._stop)
        self._announce()

    def _take(self, comparison: Comparison, stopped: str = "") -> None:
        self.comparison, self.stopped = comparison, stopped
        self._announce()

    def _announce(self) -> None:
        workspace: Workspace = replace(self.comparison.workspace, chart=self._document.workspace.chart)
        self.comparison = self.comparison._replace(workspace=workspace)
        self.changed.emit()

    def _stop(self, reason: str) -> None:
        self._take(Comparison(self._document.workspace, {}, {}), reason)
