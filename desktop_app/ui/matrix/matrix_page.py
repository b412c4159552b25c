"""The page of every attacker against every target."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from desktop_app.model.advice.matrix import findings
from desktop_app.model.advice.matrix.setup import Measure, Sort, WinnersSetup
from desktop_app.model.advice.matrix.sides import ROLES, phases_of, with_side
from desktop_app.model.basics.table import Table
from desktop_app.model.basics.wording import counted, listed
from desktop_app.model.rules.situation import Situation
from desktop_app.model.workspace.briefing import Briefing
from desktop_app.model.workspace.matrix_briefing import matrix_briefing
from desktop_app.ui.base.context import Context
from desktop_app.ui.charts.heat_map import HeatMap
from desktop_app.ui.library.fielding import Fielding
from desktop_app.ui.matrix.editing import shown_side
from desktop_app.ui.matrix.maps import NO_ANSWER, matrix_map
from desktop_app.ui.matrix.page import SEPARATOR, MapPage
from desktop_app.ui.widgets.basics import Choice, OneLine, Segments, column, label, plain_tip, row, tool_button
from desktop_app.ui.widgets.situation_editor import SituationEditor

_NEEDS = {"points": "points, on both sides", "trade": "the Melee phase, and models and points on both sides"}
_KEY = "Framed: the best answer to a target."
_HINT = "Click a cell to open it in Compare, or a name to sort by it."


class MatrixPage(MapPage):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._order = findings.Arrangement([], [])
        self.measure = Segments([(name, scale.button) for name, scale in findings.SCALES.items()])
        for name, scale in findings.SCALES.items():
            self.measure.buttons[name].setToolTip(plain_tip(scale.tip))
        threats = "Let the targets attack, to see what threatens you"
        self.swap = tool_button("swap", threats, self.editor.swap, "Swap sides")
        self.swap.setFixedHeight(self.measure.sizeHint().height())
        self.tools = (self.measure, self.swap)
        self.situation = SituationEditor(in_line=True, offers_both=True)
        shares = [(key, f"{words} of the wounds") for key, (_, words) in findings.GOOD_ANSWERS.items()]
        self.good_answer = Choice(shares, "What a good answer takes")
        self.good_answer.setToolTip(plain_tip(f"A target is marked {NO_ANSWER} if no attacker averages this much."))
        key = OneLine()
        key.setText(f"{_KEY} {_HINT}")
        footer = row(key, label("A good answer takes", "muted"), self.good_answer, grow=key)
        self.setLayout(column(self.situation, self.headline, self.chart, footer, spacing=4, grow=self.chart))

        self.measure.chosen.connect(self._take_measure)
        self.good_answer.chosen.connect(lambda share: self.editor.change("change good answer", good_answer=share))
        self.situation.edited.connect(self._take_situation)
        self.chart.cell_chosen.connect(self._open)
        self.chart.label_chosen.connect(self._sort)

    def refresh(self) -> None:
        setup, matrix = self.editor.setup, self.results.matrix
        self.measure.show_value(setup.measure)
        self.good_answer.show_value(setup.good_answer)
        self.situation.show_situation(setup.situation, self.document.workspace.game, setup.both_phases)
        self.swap.setEnabled(bool(setup.attackers or setup.targets))
        # The headline keeps its height while the cells fill in, so that the map doesn't jump.
        self.headline.setMinimumHeight(self.headline.height() if self.results.pending else 0)
        self.headline.setText(self._headline())
        self._order = findings.ordered(matrix, setup.measure, setup.sort_rows, setup.sort_columns)
        self.chart.show_map(matrix_map(matrix, setup, self._order) if matrix.size else None)

    def _headline(self) -> str:
        results, setup = self.results, self.editor.setup
        matrix = results.matrix
        if not matrix.size:
            if results.refusal or not (results.unarmed and matrix.targets):
                return results.refusal or f"Tick {'an attacker' if matrix.targets else 'a target'} to see the matrix."
            return f"No ticked attacker has a weapon for {listed(phases_of(setup), 'or')}."
        if not matrix.complete:
            done = f"{len(matrix.cells):,} of {counted(matrix.size, 'matchup')}"
            return f"Cancelled after {done}." if results.cancelled else f"Working out the matrix: {done}…"
        if np.isnan(matrix.values["damage"]).all():
            return "No matchup can be evaluated."
        if np.isnan(matrix.values[setup.measure]).all():
            return f"This measure needs {_NEEDS.get(setup.measure, 'targets with wounds')}."
        return findings.verdict(matrix, setup.good_answer) or "These targets never die, so no damage is wasted."

    def _take_measure(self, measure: Measure) -> None:
        """A trade is for a melee, so choosing it in another phase makes that a charge."""
        setup = self.editor.setup
        if measure == "trade" and phases_of(setup) != ("melee",):
            charge = replace(setup.situation, phase="melee", conditions=setup.situation.conditions | {"charged"})
            self.editor.change("change measure", measure=measure, situation=charge, both_phases=False)
        else:
            self.editor.change("change measure", measure=measure)

    def _take_situation(self, situation: Situation, typing: bool) -> None:
        both = self.situation.both_phases
        self.editor.change("change situation", typing=typing, situation=situation, both_phases=both)

    def _open(self, row: int, column: int) -> None:
        scenario = self.results.matrix.scenario(self._order.rows[row], self._order.columns[column])
        self.context.service(Fielding).open_matchup(scenario, "the matrix")

    def _sort(self, row: int, column: int) -> None:
        """Highest first, then lowest first, then as listed."""
        matrix = self.results.matrix
        if column < 0:
            field, by = "sort_columns", matrix.attackers[self._order.rows[row]].label
        else:
            field, by = "sort_rows", matrix.targets[self._order.columns[column]].label
        following = {Sort(by): Sort(by, rising=True), Sort(by, rising=True): Sort()}
        self.editor.change(
            "sort matrix", typing=False, **{field: following.get(getattr(self.editor.setup, field), Sort(by))}
        )

    def _title(self) -> str:
        attackers, targets = (shown_side(self.document.workspace, role).army for role in ROLES)
        sides = f": {attackers or 'attackers'} against {targets or 'targets'}" if attackers or targets else ""
        return findings.SCALES[self.editor.setup.measure].title + sides

    def picture(self) -> HeatMap | None:
        matrix, setup = self.results.matrix, self.editor.setup
        if not matrix.complete or self.chart.heat_map is None:
            return None
        parts = [_KEY.rstrip(".")]
        if findings.unanswered(matrix, setup.good_answer):
            parts.append(
                f"{NO_ANSWER} No attacker averages {findings.GOOD_ANSWERS[setup.good_answer][1]} of its wounds"
            )
        parts += ["n/a: can't be evaluated"] if self.results.problems() else []
        return replace(self.chart.heat_map, title=self._title(), subtitle=SEPARATOR.join(parts))

    def briefing(self) -> Briefing:
        return matrix_briefing(self.results.matrix, self.headline.text())

    def table(self) -> Table | None:
        matrix = self.results.matrix
        if not (matrix.size and matrix.complete):
            return None
        return findings.matrix_table(matrix, self.editor.setup.measure, self._order, self._title())

    def excerpt(self) -> Mapping[str, object]:
        setup = replace(self.editor.setup, winners=WinnersSetup())
        for role in ROLES:  # With the generic profiles too, as another release may have others.
            side = shown_side(self.document.workspace, role).as_shown()
            setup = with_side(setup, role, replace(side, rules=side.rules_as(role)))
        return {"game": self.document.workspace.game, "matrix": setup}
