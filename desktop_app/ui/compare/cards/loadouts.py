"""The button that compares every loadout of the selected unit."""

from functools import partial

from PySide6.QtWidgets import QWidget

from desktop_app.model.army.swapping import offers_of
from desktop_app.model.army.variants import CAVEAT, variants_of
from desktop_app.model.basics.wording import counted
from desktop_app.model.workspace.comparing.loadouts import MOST_TRIED, Loadouts, kind_in, loadouts_of, with_loadouts
from desktop_app.model.workspace.document import Workspace
from desktop_app.ui.base.context import Context
from desktop_app.ui.widgets.basics import button, row

_TIP = "Try the weapons that are switched off, in this phase, and rank the results"


class LoadoutsButton(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._document = context, context.document
        self._job = context.jobs.new_job("Trying the loadouts")
        self.button = button("Compare every loadout", self._start, tip=_TIP)
        self.setLayout(row(self.button))

    def refresh(self) -> None:
        document, profile, turn = self._document, self._document.profile, self._document.selection.turn
        assert profile
        self.setVisible(any(variants_of(profile.turns[turn].unit, kind_in(document.workspace, profile, turn))))

    def _start(self) -> None:
        workspace, (position, turn) = self._document.workspace, self._document.selection
        work = partial(loadouts_of, workspace, position, turn)
        self._job.start(work, partial(self._take, workspace, position), self._context.warning.emit)

    def _take(self, asked: Workspace, position: int, loadouts: Loadouts) -> None:
        workspace, kept = self._document.workspace, len(loadouts.profiles)
        if workspace.profiles != asked.profiles:
            self._context.notice.emit("The profiles changed while the loadouts were tried, so none was added.")
            return
        if kept:
            self._document.edit("compare loadouts", with_loadouts(workspace, position, loadouts))
        found = (
            f"the first {MOST_TRIED} loadouts"
            if loadouts.found == MOST_TRIED
            else counted(loadouts.found, "other loadout")
        )
        said = [f"Showing {f'the best {kept} of ' * (kept < loadouts.found)}{found}."] if kept else []
        if kept and not any(offers_of(turn.unit) for turn in workspace.profiles[position].turns):
            said.append(CAVEAT)
        said += [f"Some can't be worked out: {loadouts.faults[0]}"] if loadouts.faults else []
        (self._context.notice if kept and len(said) == 1 else self._context.warning).emit(" ".join(said))
