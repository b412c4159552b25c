"""The Advice panel: what to do in the selected matchup, for a goal."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout

from desktop_app.model.advice.advisor import Advice, advise
from desktop_app.model.advice.goals import Goal, GoalKind, telling_goal
from desktop_app.model.basics.wording import counted
from desktop_app.model.rules import limits
from desktop_app.model.workspace.comparing.comparison import ProfileResult, most_possible
from desktop_app.ui.advice.asking import WORKING, Query
from desktop_app.ui.advice.buffs import BuffsPage
from desktop_app.ui.advice.from_here import FromHerePage
from desktop_app.ui.advice.split import SplitPage
from desktop_app.ui.advice.tactics import TacticsPage
from desktop_app.ui.base.context import Context
from desktop_app.ui.compare.results import Results
from desktop_app.ui.widgets.basics import Choice, OneLine, Segments, column, framed, label, plain_tip, row, scrolling
from desktop_app.ui.widgets.fields import Field, whole_number
from desktop_app.ui.widgets.panel import Panel

_GOALS = [("destroy", "Destroy the unit"), ("slain", "Slay at least"), ("damage", "Most damage")]
_PAIRS = (("Tactics", "Buffs"), ("Split fire", "From here"))
# With this much room the pages of a pair show together, side by side or one above the other. With more, all four do.
_WIDE, _TALL, _TALLER = 1080, 330, 480
Places = dict[str, tuple[int, int, int]]  # Each page's row, column and number of rows.
_ALL_AT_ONCE: Places = {"Tactics": (0, 0, 1), "Split fire": (1, 0, 1), "From here": (2, 0, 1), "Buffs": (0, 1, 3)}

_models = whole_number(1, limits.MOST_MODELS)


class AdvicePanel(Panel):
    def __init__(self, context: Context) -> None:
        self._results = context.service(Results)
        super().__init__(context, self._results.changed)
        self._kind: GoalKind | None = None  # Until the user picks, the goal suits the matchup.
        self._least = 1
        self._page = "Tactics"
        self._shown: Places = {}
        self.tactics, self.buffs = TacticsPage(context), BuffsPage(context)
        self.split, self.from_here = SplitPage(context), FromHerePage(context)
        self.question = Query[Advice](context, "Working out the advice", self._show_advice)

        self.goal = Choice(_GOALS, "Goal")
        self.goal.setToolTip(plain_tip("What the advice aims for"))
        self.least = Field("Models to slay", _models, role="stat")
        self.least.setFixedWidth(36)
        self.least.show_value(str(self._least))
        self.pages = Segments([(name, name) for pair in _PAIRS for name in pair])
        self.pages.show_value(self._page)
        self._whose = OneLine()
        self.tools = framed(row(self.pages, self.goal, self.least, self._whose, grow=self._whose))
        self._lay_out()
        self.goal.chosen.connect(self._choose_goal)
        self.least.accepted.connect(self._choose_least)
        self.least.problem_changed.connect(self._name_matchup)
        self.pages.chosen.connect(self._choose_page)

    def _lay_out(self) -> None:
        pages = (self.tactics, self.buffs, self.split, self.from_here)
        self._headings = {name: label(name, "headline") for name in self.pages.buttons if isinstance(name, str)}
        self._sections: dict[str, QFrame] = {
            name: framed(column(heading, page, spacing=4, grow=page))
            for (name, heading), page in zip(self._headings.items(), pages, strict=True)
        }
        self._grid = QGridLayout()
        self._grid.setContentsMargins(10, 5, 10, 4)
        self._grid.setSpacing(0)
        self.setLayout(column(scrolling(self._grid)))
        self._arrange()

    def _arrange(self) -> None:
        wide, tall = self.width() >= _WIDE, self.height() >= _TALL
        first, second = next(pair for pair in _PAIRS if self._page in pair)
        if wide and self.height() >= _TALLER:
            places = _ALL_AT_ONCE
        elif wide or tall:
            places = {first: (0, 0, 1), second: (0, 1, 1) if wide else (1, 0, 1)}
        else:
            places = {self._page: (0, 0, 1)}
        for heading in self._headings.values():
            heading.setVisible(tall)
        if places == self._shown:
            return
        self._shown = places
        for name, section in self._sections.items():
            line, side, lines = places.get(name, (0, 0, 1))
            self._grid.addWidget(section, line, side, lines, 1)
            section.setContentsMargins(18 * side, 14 * bool(line), 0, 0)
            section.setVisible(name in places)
        last = max(line for line, _, _ in places.values())
        for index in range(3):
            self._grid.setRowStretch(index, int(index == last))
            self._grid.setColumnStretch(index, int(index <= wide))
        self.pages.setVisible(len(places) < len(self._sections))
        self.outdate()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._arrange()

    def set_on_screen(self, on_screen: bool) -> None:
        super().set_on_screen(on_screen)
        if not on_screen:
            for question in (self.question, self.split.question, self.from_here.question):
                question.pause()
            self.outdate()

    def refresh(self) -> None:
        """Only the pages on screen work. The others are brought up to date before they show."""
        result = self._results.selected
        goal = self._goal_for(result)
        status = self._results.selected_error or self._results.stopped
        status = status or (WORKING if self.document.profile else "Add a profile to get advice on it.")
        self.goal.show_value(goal.kind)
        has_goal = list(self._shown) != ["Split fire"]  # That page has aims of its own.
        self.goal.setVisible(has_goal)
        self.least.setVisible(has_goal and goal.kind == "slain")
        self._name_matchup()
        if not set(_PAIRS[0]) & set(self._shown):
            self.question.pause()
        elif result and goal.kind == "slain" and goal.least > (most := most_possible([result], "slain") or goal.least):
            self.question.withdraw(f"That goal is out of reach: the target has only {counted(most, 'model')}.")
        elif result and (result.outcome.can_die or not goal.is_chance):
            self.question.ask(advise, result.scenario, goal)
        else:
            self.question.withdraw("The target has no Wounds, so it never dies. Try Most damage." if result else status)
        if "Split fire" in self._shown:
            self.split.show_scenario(result.scenario if result else None, status)
        else:
            self.split.question.pause()
        if "From here" in self._shown:
            self.from_here.show_result(result, goal, status)
        else:
            self.from_here.question.pause()

    def _goal_for(self, result: ProfileResult | None) -> Goal:
        if self._kind:
            return Goal(self._kind, self._least if self._kind == "slain" else 1)
        return telling_goal(result.outcome) if result else Goal()

    def _name_matchup(self) -> None:
        profile = self.document.profile
        self._whose.setText(self.least.problem or (f"for {profile.name}" if profile else ""))

    def _show_advice(self) -> None:
        for page in (self.tactics, self.buffs):
            page.show_advice(self.question.answer, self.question.status)

    def _choose_goal(self, kind: GoalKind) -> None:
        self._kind = kind
        self.outdate()

    def _choose_least(self, text: str) -> None:
        self._least = _models(text)
        self.outdate()

    def _choose_page(self, name: str) -> None:
        self._page = name
        self._arrange()
