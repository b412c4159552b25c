"""Keeps the plan up with the turn's setup, and edits that."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from desktop_app.model.advice.turn.planner import TurnPlan, plan_turn
from desktop_app.model.advice.turn.setup import TurnSetup
from desktop_app.model.workspace.playing import Position, position_of
from desktop_app.ui.base.context import Context

_KEPT = 40  # Plans, so that Undo is instant.


class Planning(QObject):
    """A service of the context. While slow work runs, `plan` and `position` are still those of an earlier setup."""

    changed = Signal()  # A plan or a failure has come, or another unit is selected.

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._document = context.document
        self._job = context.jobs.new_job("Planning the turn")
        self._known: dict[Position, TurnPlan] = {}
        self._following = False
        self.position: Position | None = None
        self.plan: TurnPlan | None = None
        self.problem = ""
        self.selected = 0  # Among the user's own units.

    @property
    def setup(self) -> TurnSetup:
        return self._document.workspace.turn

    @property
    def pending(self) -> bool:
        return self._job.running

    def edit(self, label: str, setup: TurnSetup, *, typing: bool = False) -> None:
        self._document.edit(label, replace(self._document.workspace, turn=setup), typing=typing)

    def select(self, position: int) -> None:
        if position not in (-1, self.selected):
            self.selected = position
            self.changed.emit()

    def follow(self) -> None:
        """A result that is there at once is not announced."""
        position, self._following = position_of(self.setup), True
        if position in self._known or not (position.attackers and position.targets):
            self._job.drop()
            self._take(position, self._known.get(position))
        else:
            failed = partial(self._take, position, None)
            self._job.ask(position, partial(plan_turn, position.question), partial(self._take, position), failed)
        self._following = False

    def _take(self, position: Position, plan: TurnPlan | None, problem: str = "") -> None:
        self.position, self.plan, self.problem = position, plan, problem
        if plan:
            self._known = dict([*self._known.items(), (position, plan)][-_KEPT:])
        if not self._following:
            self.changed.emit()
