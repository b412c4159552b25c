"""The page that takes what has been rolled, and gives the odds from there."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from desktop_app.model.advice import sentences
from desktop_app.model.advice.advisor import check_size
from desktop_app.model.advice.from_here import (
    FromHere,
    KnownRoll,
    PoolSteps,
    RollStage,
    StepRange,
    from_here,
    pool_steps,
)
from desktop_app.model.advice.goals import Goal
from desktop_app.model.advice.reroll.decision import Decision, decide
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.rules import limits
from desktop_app.model.workspace.comparing.comparison import ProfileResult
from desktop_app.ui.advice.asking import Query
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.theme import GREY
from desktop_app.ui.charts.odds import Series
from desktop_app.ui.charts.odds_chart import OddsChart
from desktop_app.ui.charts.odds_scene import OddsPicture
from desktop_app.ui.widgets.basics import Choice, Note, column, framed, label, plain_tip, prose, row
from desktop_app.ui.widgets.fields import Field, whole_number

_dice = whole_number(0, limits.MOST_ATTACKS)
_TIPS: dict[RollStage, str] = {
    "hits": "The dice that hit, after re-rolls. Leave out the extra hits that criticals score.",
    "wounds": "All the wounds, after re-rolls, with those that needed no die.",
    "failed saves": "The saves that the target failed.",
}


class _Answer(NamedTuple):
    odds: FromHere
    decision: Decision | None


def _answer(scenario: Scenario, goal: Goal, turn: int, pool: int, roll: KnownRoll) -> _Answer:
    check_size(scenario)
    odds = from_here(scenario, turn, pool, roll)
    return _Answer(odds, None if turn or pool else decide(scenario, goal, *roll))


class FromHerePage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._result: ProfileResult | None = None
        self._goal = Goal()
        self._pools: tuple[PoolSteps, ...] = ()
        # What the user has entered. Until they do, the page shows a likely roll.
        self._pool = 0
        self._step: RollStage = "hits"
        self._typed: dict[str, int] = {}
        self.question = Query[_Answer](context, "Working out the odds from here", self._show)
        self.pool, self.step = Choice(name="Weapons"), Choice(name="Step")
        self.pool.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.step.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.number, self.critical = Field("Rolled", _dice, role="stat"), Field("Critical", _dice, role="stat")
        self._joining, self._kind = label(role="muted"), label(role="muted")
        self._criticals = framed(row(self._joining, self.critical, self._kind))
        self.status, self.text, self.means, self.chart = Note(), prose(), Note(), OddsChart()
        self.chart.setMinimumSize(200, 130)
        self.chart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.decision = Note("")
        self._controls = framed(
            column(
                row(self.pool, label("rolled", "muted"), grow=self.pool),
                row(self.number, self.step, self._criticals, None),
                spacing=4,
            )
        )
        layout = row(spacing=14)
        layout.addLayout(column(self._controls, self.status, self.text, self.decision, self.means, None, spacing=4), 3)
        layout.addWidget(self.chart, 2)
        self.setLayout(layout)
        for key, field in (("number", self.number), ("critical", self.critical)):
            field.setFixedWidth(40)
            field.accepted.connect(partial(self._take_number, key))
            field.problem_changed.connect(self._show)
        self.pool.chosen.connect(lambda pool: self._choose(pool, self._step))
        self.step.chosen.connect(lambda step: self._choose(self._pool, step))

    def show_result(self, result: ProfileResult | None, goal: Goal, status: str = "") -> None:
        if result and (not self._result or result.scenario != self._result.scenario):
            pools = pool_steps(result.scenario)
            if [each.weapons for each in pools] != [each.weapons for each in self._pools]:
                self._pool, self._typed = 0, {}
            self._pools = pools
        self._result, self._goal = result, goal
        self._controls.setVisible(bool(result and self._pools))
        if result and self._pools:
            self._ask()
        else:
            self.question.withdraw("No weapon attacks in this situation." if result else status)

    def _choose(self, pool: int, step: RollStage) -> None:
        self._pool, self._step, self._typed = pool, step, {}
        self._ask()

    def _take_number(self, key: str, text: str) -> None:
        self._typed[key] = _dice(text)
        self._ask()

    def _ask(self) -> None:
        if not (self._result and self._pools):
            return
        scenario, pool = self._result.scenario, self._pools[self._pool]
        step = next((each for each in pool.steps if each.step == self._step), pool.steps[0])
        number, critical = self._typed.get("number", step.usual), self._typed.get("critical", step.usual_critical)
        roll = KnownRoll(step.step, number, critical if step.has_criticals else None)
        self._show_controls(scenario, pool, step, roll)
        self.question.ask(_answer, scenario, self._goal, pool.turn, pool.pool, roll)

    def _show_controls(self, scenario: Scenario, pool: PoolSteps, step: StepRange, roll: KnownRoll) -> None:
        def name(pool: PoolSteps) -> str:
            owner = f"{sentences.unit_name(scenario, pool.turn)}: " if len(scenario.attacks) > 1 else ""
            return owner + sentences.weapon_names(scenario, pool.turn, pool.weapons)

        self.pool.set_options(list(enumerate(map(name, self._pools))))
        self.pool.show_value(self._pool)
        self.step.set_options([(each.step, each.step) for each in pool.steps])
        self.step.show_value(step.step)
        self.number.show_value(str(roll.number))
        self.number.setToolTip(plain_tip(_TIPS[step.step]))
        self.critical.show_value(str(roll.critical or 0))
        self._criticals.setVisible(step.has_criticals)
        apart = step.step == "failed saves"
        self._joining.setText("and" if apart else "with")
        self._kind.setText("critical wounds" if apart else "critical")

    def _show(self) -> None:
        answer, result, goal = self.question.answer, self._result, self._goal
        self.status.say(self.number.problem or self.critical.problem or self.question.status)
        if answer and result:
            self.text.setText(sentences.about_roll(goal, goal.of(result.outcome), answer.odds))
            self.decision.say(sentences.about_decision(goal, answer.decision))
            self.means.say(sentences.other_figures(goal, answer.odds.outcome))
            before = Series("Before", GREY, result.outcome.damage)
            now = Series("Now", result.profile.colour, answer.odds.outcome.damage)
            self.chart.show_odds(OddsPicture((before, now), "N: damage", plots="histogram"))
        else:
            self.text.clear()
            self.decision.say("")
            self.means.say("")
        self.chart.setVisible(bool(answer and result))
