"""The page that ranks buffs: what helps the attacker most, and what protects the target."""

from PySide6.QtWidgets import QWidget

from desktop_app.files.storage.workspaces import excerpt_text
from desktop_app.model.advice import sentences
from desktop_app.model.advice.advisor import Advice
from desktop_app.model.advice.buffs import Buff
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.workspace.briefing import Case, briefing_of
from desktop_app.ui.advice.asking import apply
from desktop_app.ui.advice.bars import Bar, BarChart, Bars
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.theme import GREY
from desktop_app.ui.export.dialog import ExportDialog
from desktop_app.ui.widgets.basics import Note, Segments, button, column, framed, prose, row, tool_button


class BuffsPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._advice: Advice | None = None
        self._buffs: list[Buff] = []
        self._defending = False
        self.status = Note()
        self.side = Segments([(False, "Attacker"), (True, "Target")], "Who gets the buff")
        self.side.show_value(False)
        self.text = prose()
        self.apply = button("Apply", self._apply, tip="Add the chosen rule")
        self.export = tool_button("export", "Export this chart", self._export)
        self.chart = BarChart("Buffs, ranked")
        self._head = framed(row(self.side, self.text, self.apply, self.export, spacing=8, grow=self.text))
        self.setLayout(column(self.status, self._head, self.chart, spacing=4, grow=self.chart))
        self.side.chosen.connect(self._choose_side)
        self.chart.chosen.connect(self._choose)

    def show_advice(self, advice: Advice | None, status: str) -> None:
        chosen = self._buffs[self.chart.current].phrase if self._buffs and advice is self._advice else ""
        self._advice = advice
        self._buffs = sentences.telling_buffs(advice, self._defending) if advice else []
        self.status.say(status)
        self._head.setVisible(advice is not None)
        for each in (self.apply, self.export):
            each.setVisible(bool(self._buffs))
        self._choose(next((place for place, buff in enumerate(self._buffs) if buff.phrase == chosen), 0))

    def _choose_side(self, defending: bool) -> None:
        self._defending = defending
        self.show_advice(self._advice, self.status.text())

    def _choose(self, place: int) -> None:
        advice = self._advice
        if advice and self._buffs:
            self.text.setText(sentences.about_buff(advice, self._buffs[place]))
            self.chart.show_bars(self._picture(advice), place)
        else:
            self.text.setText(
                f"{sentences.as_it_stands(advice)} No buff makes a difference that shows." if advice else ""
            )
            self.chart.show_bars(None)
        self.chart.setAccessibleDescription(self.text.text())

    def _picture(self, advice: Advice) -> Bars:
        goal, profile = advice.goal, self._context.document.profile
        bars = tuple(
            Bar(buff.phrase, abs(change), sentences.difference(goal, change), f"→ {sentences.figure(goal, buff.value)}")
            for buff in self._buffs
            for change in [buff.value - advice.value]
        )
        attacker, target = advice.scenario.name or "the attacker", advice.scenario.target.name or "the target"
        title = (
            f"What protects {target} from {attacker}" if self._defending else f"What helps {attacker} against {target}"
        )
        unit = ", in percentage points" if goal.is_chance else ""
        scale = f"Change in the {sentences.measure(goal)}, from {sentences.figure(goal, advice.value)}{unit}"
        colour = profile.colour if profile and not self._defending else GREY
        return Bars(title, scale, bars, colour)

    def _apply(self) -> None:
        if self._buffs:
            buff = self._buffs[self.chart.current]
            apply(self._context, f"add {buff.phrase}", buff.scenario)

    def _export(self) -> None:
        context, workspace = self._context, self._context.document.workspace
        if self.chart.picture and self._advice:
            shared = {name: getattr(workspace, name) for name in ("game", "situation", "chart")}
            shared["target"] = context.document.target
            carried = excerpt_text("Compare", shared | {"profiles": (context.document.profile,)})
            scenario = self._advice.scenario
            case = Case(scenario.name, scenario, build_loadout(scenario))
            verdict = sentences.about_buff(self._advice, self._buffs[0])
            ExportDialog(context, self.chart.picture, carried, briefing_of([case], verdict)).open()
