"""The Situation panel: the shared situation, or the selected attacker's own."""

from dataclasses import replace

from desktop_app.model.basics.sequences import replaced
from desktop_app.model.rules.situation import Phase, Situation
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.document import Selected
from desktop_app.ui.widgets.basics import check_box, column, scrolling
from desktop_app.ui.widgets.panel import Panel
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
        document, shared = self.document, self.document.workspace.situation
        other_phase = situation.phase != document.situation.phase
        if other_phase and (turn := self._units_turn_in(situation.phase)) is not None:
            document.select(Selected(document.selection.profile, turn))  # It must not fight twice.
        elif self._is_own:
            self._set_own(situation, typing)
        else:
            situation = situation if other_phase else replace(situation, phase=shared.phase)
            document.edit("change situation", replace(document.workspace, situation=situation), typing=typing)
        self.outdate()

    def _units_turn_in(self, phase: Phase) -> int | None:
        profile, workspace = self.document.profile, self.document.workspace
        if profile is None:
            return None
        turns = profile.turns_of(self.document.selection.turn)
        return next((turn for turn in turns if workspace.situation_of(profile, turn).phase == phase), None)

    def _set_own(self, situation: Situation | None, typing: bool = False) -> None:
        if profile := self.document.profile:
            at = self.document.selection.turn
            turns = replaced(profile.turns, at, replace(profile.turns[at], situation=situation))
            self.document.edit_profile("change situation", replace(profile, turns=turns), typing=typing)
