"""The Situation panel: the shared situation, or the selected attacker's own."""

from dataclasses import replace

from desktop_app.model.damage.situation import Situation
from desktop_app.model.sequences import replaced
from desktop_app.ui.context import Context
from desktop_app.ui.panel import Panel
from desktop_app.ui.widgets.basics import check_box, column, scrolling
from desktop_app.ui.widgets.situation_editor import SituationEditor


class SituationPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.editor = SituationEditor()
        self.own = check_box("Only for this attacker", "Give the selected attacker a situation of its own.")
        self.setLayout(column(scrolling(column(self.editor, None, self.own, margin=8))))
        self.editor.edited.connect(self._take)
        self.own.clicked.connect(lambda own: self._set_own(self.document.situation if own else None))

    @property
    def _is_own(self) -> bool:
        profile = self.document.profile
        return bool(profile and profile.turns[self.document.selection.turn].situation)

    def refresh(self) -> None:
        self.editor.show_situation(self.document.situation, self.document.game)
        self.own.setChecked(self._is_own)
        self.own.setEnabled(self.document.profile is not None)

    def _take(self, situation: Situation, typing: bool) -> None:
        if self._is_own:
            self._set_own(situation, typing)
        else:
            self.document.edit("change situation", replace(self.document.workspace, situation=situation), typing=typing)

    def _set_own(self, situation: Situation | None, typing: bool = False) -> None:
        if profile := self.document.profile:
            at = self.document.selection.turn
            turns = replaced(profile.turns, at, replace(profile.turns[at], situation=situation))
            self.document.edit_profile("change situation", replace(profile, turns=turns), typing=typing)
