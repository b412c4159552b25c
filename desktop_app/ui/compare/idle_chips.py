"""Finds out which of the selected profile's chips to dim."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from desktop_app.model.army.loadout.idle import Reasons, Side, idle_rules
from desktop_app.ui.base.context import Context
from desktop_app.ui.compare.results import Results

_AFTER_MS = 40  # It costs more than the odds themselves, so the chart goes first.


class IdleChips(QObject):
    """A service of the context."""

    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._document, self._results = context.document, context.service(Results)
        self._job = context.jobs.new_job("Checking the rules")
        self._found: dict[tuple[Side, int], Reasons] = {}
        self._selection = self._document.selection
        self._due = QTimer(self, singleShot=True, interval=_AFTER_MS)
        self._due.timeout.connect(self.look)
        self._results.changed.connect(self._outdate)
        self._due.start()

    def at(self, side: Side, position: int = 0) -> Reasons:
        return self._found.get((side, position), ())

    def look(self) -> None:
        self._due.stop()
        if result := self._results.selected:
            work = partial(idle_rules, result.scenario, result.loadout, self._document.selection.turn)
            self._job.start(work, self._take, lambda _: self._take({}))
        else:
            self._take({})

    def _outdate(self) -> None:
        self._job.drop()
        if self._selection != self._document.selection:
            self._selection, self._found = self._document.selection, {}
        self._due.start()

    def _take(self, found: dict[tuple[Side, int], Reasons]) -> None:
        if found != self._found:
            self._found = found
            self.changed.emit()
