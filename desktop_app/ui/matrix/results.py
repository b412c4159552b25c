"""Keeps the Matrix view's results up with the document, while something shows them."""

from dataclasses import replace

from PySide6.QtCore import QObject, QSignalBlocker, QTimer, Signal

from desktop_app.model.advice.matrix import findings
from desktop_app.model.advice.matrix.grid import Matrix
from desktop_app.model.advice.matrix.setup import WinnersSetup
from desktop_app.model.advice.matrix.sides import Entrant, is_armed, phases_of, situations_in
from desktop_app.model.basics.errors import InputError
from desktop_app.model.workspace.comparing.winners import Contest, Standings, contest_of
from desktop_app.model.workspace.document import Workspace
from desktop_app.ui.base.context import Context
from desktop_app.ui.matrix.editing import shown_side

_FILL_MS = 100  # Between redraws of a matrix that is filling in.


class MatrixResults(QObject):
    """A service of the context. Call `follow` before reading it."""

    changed = Signal()  # Results have arrived, or the work has stopped.

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._document = context.document
        self._job = context.jobs.new_job("Working out the matrix")
        self._filling = QTimer(self, interval=_FILL_MS)
        self._filling.timeout.connect(self._announce)
        self.matrix = Matrix(self._document.workspace.game, (), (), ())
        self.unarmed: tuple[Entrant, ...] = ()  # Attackers with no row, as they have no weapon for the phase.
        self.contest: Contest | None = None  # While the next is worked out, still the one before.
        self.refusal = ""  # Why there are no results at all.
        self.cancelled = False

    @property
    def pending(self) -> bool:
        return self._job.running

    @property
    def _on_winners(self) -> bool:
        return self._document.workspace.matrix.page == "winners"

    def standings(self) -> Standings | None:
        return self.contest and Standings(self.contest, self._document.workspace.matrix.winners)

    def problems(self) -> list[str]:
        """Of the page that is shown, like `notes`."""
        if not self._on_winners:
            return findings.problems(self.matrix)
        standings = self.standings()
        return standings.problems if standings else []

    def notes(self) -> list[str]:
        if not self._on_winners:
            return findings.notes(self.matrix)
        return list(self.contest.notes) if self.contest else []

    def follow(self) -> None:
        """Start on whatever the document now asks for, unless that is done, under way or cancelled."""
        workspace = self._document.workspace
        asked = _winners_inputs(workspace) if self._on_winners else _matrix_inputs(workspace)
        if asked != self._job.question:
            self._job.drop()
            self._job.question = asked
            with QSignalBlocker(self):  # The caller is about to read the results anyway.
                self._start(workspace)

    def resume(self) -> None:
        self._job.drop()
        self.follow()
        self.changed.emit()

    def _start(self, workspace: Workspace) -> None:
        self._filling.stop()
        self.refusal, self.cancelled = "", False
        if self._on_winners:
            self._job.start(lambda: contest_of(workspace), self._take_contest, self._refuse, self._cancel)
            return
        setup, game = workspace.matrix, workspace.game
        phases = phases_of(setup)
        attackers: dict[bool, list[Entrant]] = {True: [], False: []}
        for entrant in shown_side(workspace, "attacker").distinct("attacker"):
            attackers[any(is_armed(entrant.unit, phase) for phase in phases)].append(entrant)
        self.unarmed = tuple(attackers[False])
        targets = shown_side(workspace, "target").distinct("target")
        try:
            matrix = Matrix(
                game, situations_in(phases, setup.situation, game), attackers[True], targets, setup.measure == "trade"
            )
        except InputError as error:
            self._refuse(f"{error} Untick some.")
            return
        matrix.take_over(self.matrix)
        self.matrix = matrix
        self._filling.start()
        self._job.start(matrix.fill, lambda _: self._announce(), self._refuse, self._cancel)

    def _take_contest(self, contest: Contest) -> None:
        self.contest = contest
        self._announce()

    def _refuse(self, reason: str) -> None:
        self.refusal, self.contest, self.matrix = reason, None, Matrix(self.matrix.game, (), (), ())
        self._announce()

    def _cancel(self) -> None:
        self.cancelled, self.contest = True, None
        self._announce()

    def _announce(self) -> None:
        if not self.pending:
            self._filling.stop()
        self.changed.emit()


def _matrix_inputs(workspace: Workspace) -> object:
    setup = workspace.matrix
    sides = shown_side(workspace, "attacker"), shown_side(workspace, "target")
    return workspace.game, sides, setup.situation, setup.both_phases, setup.measure == "trade"


def _winners_inputs(workspace: Workspace) -> object:
    usual = WinnersSetup()
    target = replace(workspace.matrix.winners, measure=usual.measure, per_point=usual.per_point)
    return workspace.game, workspace.profiles, workspace.situation, target
