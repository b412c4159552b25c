"""The phase, the distance and the conditions that a game knows."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout

from desktop_app.model.rules.situation import Situation
from desktop_app.ui.widgets.basics import Note, Segments, column, row
from desktop_app.ui.widgets.focus import order_tabs
from desktop_app.ui.widgets.situation_controls import SituationControls

_DISTANCE_TIP = "In inches. For each weapon with a Range it decides whether it reaches, half range and long range."


class SituationEditor(SituationControls):
    edited = Signal(object, bool)  # The `Situation`, and whether it came by typing.

    def __init__(self) -> None:
        super().__init__(_DISTANCE_TIP)
        self._offered: object = None
        self.phase = Segments([("shooting", "Shooting"), ("melee", "Melee")])
        self.distance.setMaximumWidth(90)
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(4)
        problem = Note("problem")
        self.setLayout(column(row(self.phase, None, self.distance), problem, self._grid))
        self.phase.chosen.connect(lambda phase: self.edited.emit(replace(self._situation, phase=phase), False))
        self.distance.problem_changed.connect(lambda: problem.say(self.distance.problem))

    def show_situation(self, situation: Situation, game: str) -> None:
        self.phase.show_value(situation.phase)
        # One that is set stays on show in any phase, so that nothing out of sight changes a result.
        offered = self.show_controls(situation, game, {situation.phase}, situation.conditions)
        if offered != self._offered:
            self._offered = offered
            for box in self.conditions.values():
                self._grid.removeWidget(box)
            for place, condition in enumerate(offered):
                self._grid.addWidget(self.conditions[condition.key], place // 2, place % 2)
            order_tabs(self)

    def report(self, situation: Situation, typing: bool) -> None:
        self.edited.emit(situation, typing)
