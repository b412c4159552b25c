"""The Turn view: the next thing to do, what the plan is worth, and how each target will fare."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

from PySide6.QtCore import Qt

from desktop_app.model.advice.turn import words
from desktop_app.model.advice.turn.planner import TurnPlan
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.basics.table import Table
from desktop_app.model.basics.wording import counted, listed
from desktop_app.model.rules.games import GAMES
from desktop_app.model.workspace import playing
from desktop_app.model.workspace.briefing import Briefing, Case, Point, briefing_of, sentences
from desktop_app.model.workspace.document import Workspace
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.panel import LibraryPanel
from desktop_app.ui.turn.card import NextCard
from desktop_app.ui.turn.picture import PlanChart, PlanPicture
from desktop_app.ui.turn.planning import Planning
from desktop_app.ui.turn.reach import ReachPanel
from desktop_app.ui.turn.sides import OwnUnitsPanel, StratagemsPanel, TargetsPanel
from desktop_app.ui.widgets.basics import Choice, Note, OneLine, button, column, label, row, scrolling
from desktop_app.ui.widgets.fields import Field, whole_number
from desktop_app.ui.widgets.panel import Dock, View

_COMMAND_POINTS = whole_number(0, 20)


class TurnView(View):
    title = "Turn"
    docks = (
        Dock("My units", OwnUnitsPanel, "left", share=4),
        Dock("Enemy units", TargetsPanel, "left", share=6),
        Dock("Library", LibraryPanel, "left", behind="Enemy units"),
        Dock("Reach", ReachPanel, "right", share=3),
        Dock("Stratagems", StratagemsPanel, "right"),
    )
    side_shares: ClassVar[Mapping[str, float]] = {"left": 0.22, "right": 0.19}

    def __init__(self, context: Context) -> None:
        self.planning = planning = context.service(Planning)
        super().__init__(context, context.document.changed, planning.changed)
        self.goal = Choice(list(words.MEASURES.items()), "Goal")
        self.goal.chosen.connect(lambda goal: self._change("change goal", goal=goal))
        self.command_points = Field("Command points", _COMMAND_POINTS, tip="At the start of the turn", role="stat")
        self.command_points.setFixedWidth(36)
        self.command_points.accepted.connect(
            lambda text: self._change("change command points", True, command_points=_COMMAND_POINTS(text))
        )
        self.status = OneLine()
        self.restart = button(
            "Start over", lambda: self._change("start over", played=(), declared=()), tip="Forget the results entered"
        )
        self.next_turn = button(
            "Next turn",
            lambda: planning.edit("next turn", playing.next_turn(planning.setup)),
            tip="All your units are ready again, and the targets keep their wounds",
        )
        self.card, self.chart = NextCard(planning), PlanChart()
        self.message, self.proof, self.story, self.notes = Note("headline"), Note(), Note(), Note("warning")
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setContentsMargins(40, 60, 40, 30)
        self._headings = {self.story: label("So far", "heading"), self.notes: label("Not applied", "heading")}
        for heading in self._headings.values():
            heading.setContentsMargins(0, 8, 0, 0)
        asides = (part for note, heading in self._headings.items() for part in (heading, note))
        body = scrolling(column(self.message, self.card, self.proof, self.chart, *asides, None, margin=2))
        goal = (label("Goal", "muted"), self.goal, label("Command points", "muted"), self.command_points)
        tools = row(*goal, self.status, self.restart, self.next_turn, spacing=8, grow=self.status)
        self.setLayout(column(tools, self.command_points.problem_note(), body, spacing=8, margin=10, grow=body))

    def refresh(self) -> None:
        planning, setup = self.planning, self.planning.setup
        planning.follow()
        plan = planning.plan
        self.goal.show_value(setup.goal)
        self.command_points.show_value(str(setup.command_points))
        left = playing.points_left(setup)
        self.status.setText("Planning…" if planning.pending else f"{left} left" * (left != setup.command_points))
        for each in (self.restart, self.next_turn):
            each.setEnabled(bool(setup.played))
        self.message.say("" if plan else self._why_no_plan())
        is_ready = plan is not None and not planning.pending
        if not is_ready and self.card.isAncestorOf(self.window().focusWidget() or self):
            self.status.setFocus()  # It waits here, or Qt would hand it to some button far away.
        self.card.setVisible(plan is not None)
        if plan and planning.position and not planning.pending:
            self.card.show_plan(plan, planning.position)
        for part in (self.card, self.chart, self.proof):
            part.setEnabled(not planning.pending)
        if is_ready and self.window().focusWidget() is self.status and self.card.results:
            self.card.results[0].setFocus()
        self.proof.say(f"{words.proof(plan)} {words.gain(plan)}" if plan else "")
        self.chart.show_picture(PlanPicture(plan, with_fixed_plan=False) if plan else None)
        self.story.say("\n".join(playing.story(setup)))
        self._headings[self.story].setText(f"So far: {playing.tally(setup)}")
        self.notes.say("\n".join(self._notes(plan)) if plan else "")
        for note, heading in self._headings.items():
            heading.setVisible(bool(note.text()))

    def _why_no_plan(self) -> str:
        planning, setup = self.planning, self.planning.setup
        if planning.pending or planning.problem:
            return "Planning…" if planning.pending else planning.problem
        if not (setup.units and setup.targets):
            whose = "the enemy's army" if setup.units else "your army" + " and the enemy's" * (not setup.targets)
            return f"Choose {whose} on the left.\nTo bring an army in, paste its list or drop it on this window."
        if not setup.played:
            return "Tick at least one of your units that shoots or fights, and a target."
        return f"The turn is over: {playing.tally(setup)}."

    def _notes(self, plan: TurnPlan) -> list[str]:
        """One line for all the notes that differ only in whose they are."""
        owners: dict[str, list[str]] = {}
        for note in plan.notes:
            owner, colon, text = note.partition(": ")
            owners.setdefault(text if colon else note, []).extend([owner] if colon else [])
        notes = [
            f"{listed(who) if len(who) < 3 else counted(len(who), 'unit')}: {text}" if who else text
            for text, who in owners.items()
        ]
        return notes + [
            f"{plan.question.target_name(at)}: the wounds that you enter are taken in the usual order, "
            "characters last, and a once-only defence counts as unspent."
            for at in plan.unrecorded
        ]

    def _change(self, what: str, typing: bool = False, **changes: Any) -> None:
        self.planning.edit(what, replace(self.planning.setup, **changes), typing=typing)

    @property
    def _plan(self) -> TurnPlan | None:
        return None if self.planning.pending else self.planning.plan

    def picture(self) -> PlanPicture | None:
        setup, plan = self.planning.setup, self._plan
        if plan is None:
            return None
        subtitle = f"{GAMES[setup.game].name}, with {counted(plan.question.command_points, 'command point')}"
        return PlanPicture(plan, f"{setup.own_army or 'A turn'} against {setup.enemy_army or 'its targets'}", subtitle)

    def briefing(self) -> Briefing:
        if (plan := self._plan) is None:
            return Briefing()
        goal = plan.question.goal
        verdict = (
            Point("Next:", words.move_text(plan.question, plan.move)),
            Point(
                f"{words.MEASURES[goal]}:", f"{words.figure(goal, plan.best)}. {words.proof(plan)} {words.gain(plan)}"
            ),
        )
        story = tuple(Point(text=line) for line in playing.story(self.planning.setup))
        asked = plan.question
        told = briefing_of(
            [
                Case(asked.attacker_name(at), Scenario((each.attack,), target, asked.game, asked.choices))
                for at, each in enumerate(asked.attackers)
                for target in asked.targets
            ]
        )
        return replace(
            told, verdict=verdict, situation=told.situation + story, not_applied=sentences(self._notes(plan))
        )

    def table(self) -> Table | None:
        return words.plan_table(self._plan) if self._plan else None

    def excerpt(self) -> Mapping[str, object]:
        return {"turn": playing.as_shown(self.planning.setup)}

    def take_excerpt(self, shared: Workspace) -> None:
        self.planning.edit("open plan", shared.turn)
