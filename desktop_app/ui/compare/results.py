"""Keeps the comparison's results up with the document."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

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
        self._asked: tuple[object, ...] = ()
        self._starting = False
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
        if asked != self._asked or self.stopped:
            self._asked, self._starting = asked, True
            try:
                self._job.start(lambda: compare(workspace), self._take, self._stop, self._cancelled)
            finally:
                self._starting = False
        self._announce()

    def _take(self, comparison: Comparison, stopped: str = "") -> None:
        self.comparison, self.stopped = comparison, stopped
        if not self._starting:
            self._announce()

    def _announce(self) -> None:
        workspace: Workspace = replace(self.comparison.workspace, chart=self._document.workspace.chart)
        self.comparison = self.comparison._replace(workspace=workspace)
        self.changed.emit()

    def _stop(self, reason: str) -> None:
        self._take(Comparison(self._document.workspace, {}, {}), reason)

    def _cancelled(self) -> None:
        self._stop("Cancelled. Any edit starts it again.")
