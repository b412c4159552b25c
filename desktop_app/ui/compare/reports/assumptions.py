"""The Assumptions panel: the choices that the selected result rests on, and what is left out of the comparison."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop_app.model.basics.wording import counted, fixed, percent
from desktop_app.model.damage.explain.review import Assumption, assumptions
from desktop_app.model.workspace.comparing.comparison import ProfileResult
from desktop_app.ui.base.context import Context
from desktop_app.ui.compare.results import Results
from desktop_app.ui.widgets.basics import Note, OneLine, Segments, column, framed, label, row, scrolling
from desktop_app.ui.widgets.focus import order_tabs
from desktop_app.ui.widgets.panel import Panel


class _ChoiceRow(QWidget):
    def __init__(self, assumption: Assumption) -> None:
        super().__init__()
        self.options = Segments([(option.value, option.label) for option in assumption.options], assumption.label)
        self.text = label(wrap=True)
        self.setLayout(row(self.text, self.options, spacing=10, grow=self.text))


class AssumptionsPanel(Panel):
    def __init__(self, context: Context) -> None:
        self._results = context.service(Results)
        super().__init__(context, self._results.changed)
        self._job = context.jobs.new_job("Checking the assumptions")
        self.choices: dict[str, _ChoiceRow] = {}  # By the field of `Choices`.
        self._whose = OneLine()
        self.tools = framed(row(self._whose))
        self._choice_box = column()
        self.fixed, self.hazards, self.left_out = Note(""), Note(""), Note("warning")
        self.left_out.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        parts = (self._choice_box, self.hazards, self.left_out, self.fixed, None)
        self.setLayout(column(scrolling(column(*parts, spacing=8, margin=10))))

    def refresh(self) -> None:
        result, profile = self._results.selected, self.document.profile
        self._whose.setText(f"What the result of {profile.name} rests on" if profile else "")
        shown = [*filter(None, [result]), *self._results.comparison.shown]
        self.left_out.say("\n".join(dict.fromkeys(note for each in shown for note in each.notes)))
        self.hazards.say(_hazards(result) if result else "")
        if result:
            matchup = result.loadout.matchup
            self._job.ask(matchup, partial(assumptions, matchup), self._show, self._fail)
        else:
            self._job.drop()
            self._fail(self._results.selected_error)

    def _fail(self, reason: str) -> None:
        self._show(())
        self.fixed.say(reason)

    def _show(self, found: tuple[Assumption, ...]) -> None:
        changeable = {assumption.field: assumption for assumption in found if assumption.field}
        for field, assumption in changeable.items():
            if field not in self.choices:
                self.choices[field] = _ChoiceRow(assumption)
                self.choices[field].options.chosen.connect(partial(self._choose, field))
                self._choice_box.addWidget(self.choices[field])
                order_tabs(self)
            self.choices[field].text.setText(assumption.text)
            if self.document.profile:
                self.choices[field].options.show_value(getattr(self.document.profile.choices, field))
        for field, choice in self.choices.items():
            choice.setVisible(field in changeable)
        sentences = "\n".join(assumption.text for assumption in found if not assumption.field)
        self.fixed.say(sentences if found else "No choice of the players changes this result.")

    def _choose(self, field: str, value: bool) -> None:
        if profile := self.document.profile:
            choices = replace(profile.choices, **{field: value})
            self.document.edit_profile("change choice", replace(profile, choices=choices))


def _hazards(result: ProfileResult) -> str:
    sentences = []
    for hazard in result.outcome.hazards:
        name = result.scenario.attacks[hazard.attacker].unit.name or "the attacker"
        slain = f" and {fixed(hazard.slain.mean)} models" if hazard.slain.mean else ""
        sentences.append(
            f"Hazardous: {counted(hazard.tests, 'test')} for {name}, with a {percent(hazard.damage.at_least(1))} "
            f"chance of harm, and {fixed(hazard.damage.mean)} wounds{slain} lost on average."
        )
    return "\n".join(sentences)
