"""The Quick view: expected damage from the rolls alone."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSizeF
from PySide6.QtWidgets import QCheckBox, QFormLayout

from desktop_app.files.storage.examples import is_untouched_example
from desktop_app.model.basics.table import Cell, Column, Table, chance_cell
from desktop_app.model.basics.wording import fixed, percent
from desktop_app.model.damage.explain.steps import Section, explain
from desktop_app.model.rules.values import parse_attacks, parse_damage, parse_save, parse_skill, parse_wound
from desktop_app.model.workspace.comparing.comparison import ProfileResult, compare
from desktop_app.model.workspace.document import Workspace, comparison_of
from desktop_app.model.workspace.quick import QuickRolls
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.document import Selected
from desktop_app.ui.charts.odds import Series
from desktop_app.ui.charts.odds_chart import OddsChart
from desktop_app.ui.charts.odds_scene import OddsPicture
from desktop_app.ui.widgets.basics import button, check_box, column, framed, label, row
from desktop_app.ui.widgets.fields import Field, required
from desktop_app.ui.widgets.panel import View
from desktop_app.ui.widgets.steps_view import StepsView
from desktop_app.ui.widgets.table_view import TableView

_ROLL = "a roll from 2+ to 6+"
_FIELDS = {
    "attacks": ("&Attacks", parse_attacks, "A number or dice, such as 10 or 2D6."),
    "hit": ("&To hit", required(parse_skill, _ROLL), "2+ to 6+."),
    "wound": ("To &wound", required(parse_wound, _ROLL), "2+ to 6+."),
    "save": ("&Save (after AP)", parse_save, "The armour save that is left after AP: 2+ to 6+, or 7 for none."),
    "invulnerable": ("&Invulnerable (7 for none)", parse_save, "The better of the two saves is used."),
    "ward": (
        "Wa&rd or FNP (7 for none)",
        parse_save,
        "A ward, or Feel No Pain: each point of damage is ignored on this roll.",
    ),
    "damage": ("&Damage", parse_damage, "A number or dice, such as 1 or D6+1."),
}
_SKIPPED = {"hit": "attack", "wound": "hit"}
_AXIS = "N: damage"
_LEFT_OUT = 1e-6  # Of each tail, in the table.


def _work_out(rolls: QuickRolls) -> tuple[ProfileResult | str, tuple[Section, ...]]:
    """By way of a comparison, so that the numbers are the same there."""
    comparison = compare(comparison_of([rolls.scenario()]))
    if comparison.errors:
        return comparison.errors[0], ()
    return comparison.results[0], explain(comparison.results[0].loadout.matchup)


def _chances(result: ProfileResult) -> Table:
    damage = result.outcome.damage
    rows = [
        (Cell(str(amount), amount), chance_cell(damage.exactly(amount)), chance_cell(damage.at_least(amount)))
        for amount in range(damage.percentile(_LEFT_OUT), damage.percentile(1 - _LEFT_OUT) + 1)
        if damage.chances[amount]
    ]
    return Table((Column("Damage"), Column("Exactly"), Column("At least")), rows, result.profile.name)


class QuickView(View):
    title = "Quick"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._job = context.jobs.new_job("Working out the odds")
        self._loads = -1
        self._result: ProfileResult | None = None
        self.fields: dict[str, Field] = {}
        self.reroll = QCheckBox("Re-roll &1s to hit")
        self.skips = {key: check_box("Skip", f"Every {die} {key}s, with no roll") for key, die in _SKIPPED.items()}
        form = QFormLayout(verticalSpacing=7, horizontalSpacing=14)
        for key, (caption, check, tip) in _FIELDS.items():
            self._add_field(form, key, Field(caption.replace("&", ""), check, tip=tip, role="stat"), caption)
            if key == "hit":
                form.addRow(self.reroll)
        self.add_button = button("Add to &comparison", self._add, role="primary", tip="It keeps these numbers there.")
        self.figure = label(role="figure")
        self.summary = label(role="muted", wrap=True)
        self.steps = StepsView(titled=False)
        self.chart = OddsChart()
        self.chances = TableView("Chance of each damage", sortable=False)

        inputs = framed(column(label("Your rolls", "heading"), form, self.add_button, spacing=12, margin=14), "card")
        answer = framed(column(label("Expected damage", "heading"), self.figure, self.summary, margin=14), "card")
        side = framed(column(inputs, answer, self.chances, spacing=12, grow=self.chances))
        side.setFixedWidth(max(300, inputs.sizeHint().width()))
        self.chances.setMinimumHeight(1)
        self.steps.document().documentLayout().documentSizeChanged.connect(self._fit_steps)
        results = column(self.chart, self.steps, spacing=10, grow=self.chart)
        self.setLayout(row(side, results, spacing=20, margin=14, grow=results))
        for key, box in self.skips.items():
            box.setAccessibleName(f"Skip the roll to {key}")
            box.clicked.connect(lambda on, key=key: self._change(f"skips_{key}", on))
        self.reroll.clicked.connect(lambda on: self._change("reroll_ones", on))

    def _add_field(self, form: QFormLayout, key: str, field: Field, caption: str) -> None:
        self.fields[key] = field
        problem = field.problem_note()
        field.setFixedWidth(84)
        field.accepted.connect(partial(self._change, key))
        field.problem_changed.connect(lambda: form.setRowVisible(problem, bool(field.problem)))
        field.problem_changed.connect(self._allow_adding)
        name = label(caption)
        name.setBuddy(field)
        form.addRow(name, row(None, *[self.skips[key]] if key in self.skips else (), field))
        form.addRow(problem)
        form.setRowVisible(problem, False)

    def _fit_steps(self, size: QSizeF) -> None:
        self.steps.setFixedHeight(min(round(size.height()) + 2, 300))

    def refresh(self) -> None:
        rolls = self.document.workspace.quick
        for key, field in self.fields.items():
            field.show_value(getattr(rolls, key), afresh=self._loads != self.document.loads)
        self._loads = self.document.loads
        for key, box in self.skips.items():
            box.setChecked(getattr(rolls, f"skips_{key}"))
            self.fields[key].setEnabled(not box.isChecked())
            if box.isChecked():  # Half-typed text must not stay where it can't be mended.
                self.fields[key].show_value(getattr(rolls, key), afresh=True)
        self.reroll.setEnabled(not rolls.skips_hit)
        self.reroll.setChecked(rolls.reroll_ones)
        self._job.ask(rolls, partial(_work_out, rolls), lambda done: self._show(*done), self._show)

    def _show(self, result: ProfileResult | str, explained: tuple[Section, ...] = ()) -> None:
        self._result = None if isinstance(result, str) else result
        self._allow_adding()
        self.steps.show_steps(explained)
        self.chances.show_table(self.table() or Table())
        if isinstance(result, str):
            self.figure.setText("–")
            self.summary.setText(result)
            self.chart.show_odds(OddsPicture(axis_label=_AXIS))
            return
        damage = result.outcome.damage
        low, high = damage.percentile(0.1), damage.percentile(0.9)
        self.figure.setText(fixed(damage.mean))
        usual = f"{low} to {high}" if low < high else f"Exactly {low}"
        self.summary.setText(
            f"{usual} damage in {percent(damage.between(low, high))} of rolls.\n"
            f"At least 1 in {percent(damage.at_least(1))}."
        )
        self.chart.show_odds(OddsPicture((Series(result.profile.name, 0, damage),), _AXIS))

    def _change(self, key: str, value: Any) -> None:
        workspace = self.document.workspace
        rolls = replace(workspace.quick, **{key: value})
        what = self.fields[key].accessibleName().partition(" (")[0] if key in self.fields else "rolls"
        self.document.edit(f"change {what}", replace(workspace, quick=rolls), typing=key in self.fields)

    def _add(self) -> None:
        workspace = self.document.workspace
        scenario = workspace.quick.scenario()
        if is_untouched_example(workspace):  # The user's question is about their own rolls.
            workspace = replace(workspace, profiles=(), target=scenario.target)
        profile = workspace.profile_of(scenario)
        added = workspace.with_added(replace(profile, target=None) if scenario.target == workspace.target else profile)
        self.document.edit("add to comparison", added, select=Selected(len(workspace.profiles)))
        self.context.view_wanted.emit("Compare")
        self.context.dock_wanted.emit("Profiles")

    def _allow_adding(self) -> None:
        """Not while a field shows something other than what would be added."""
        self.add_button.setEnabled(self._result is not None and not any(each.problem for each in self.fields.values()))

    def picture(self) -> OddsPicture | None:
        if self._result is None:
            return None
        rolls = self.document.workspace.quick
        facts = [
            f"{field.accessibleName().partition(' (')[0]} {rolls.shown(key)}" for key, field in self.fields.items()
        ]
        return replace(self.chart.odds, title=f"Damage from {rolls.name}", subtitle="  ·  ".join(facts))

    def table(self) -> Table | None:
        return _chances(self._result) if self._result else None

    def excerpt(self) -> Mapping[str, object]:
        return {"quick": self.document.workspace.quick}

    def take_excerpt(self, shared: Workspace) -> None:
        self.document.edit("open rolls", replace(self.document.workspace, quick=shared.quick))
