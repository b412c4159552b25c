"""The phase, the distance and the conditions, in a line."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from desktop_app.model.rules.situation import Phase, Situation
from desktop_app.ui.widgets.basics import Note, Segments, column, row
from desktop_app.ui.widgets.flow import FlowLayout
from desktop_app.ui.widgets.situation_controls import SituationControls

_DISTANCE_TIP = "The distance in inches. It decides which weapons reach, and half range and long range."


class SituationBar(SituationControls):
    edited = Signal(object, bool, bool)  # The `Situation`, whether in both phases, and whether it came by typing.

    def __init__(self, offers_both: bool) -> None:
        """If it `offers_both`, a condition counts only in its own phase, and so is shown only there."""
        super().__init__(_DISTANCE_TIP)
        self._both, self._offers_both = False, offers_both
        phases = [("shooting", "Shooting"), ("melee", "Melee"), *[("both", "Both")] * offers_both]
        self.phase = Segments(phases, "Both: each attacker shoots, and then fights what is left" * offers_both)
        self.distance.setFixedWidth(self.fontMetrics().horizontalAdvance("Distance") + 16)
        boxes = QWidget()
        flow = FlowLayout(boxes, gap=2)
        for box in self.conditions.values():
            flow.addWidget(box)
            box.setStyleSheet("QCheckBox { spacing: 4px; padding: 4px 4px 4px 0; }")
        problem = Note("problem")
        line = row(self.phase, self.distance, boxes, spacing=8, grow=boxes)
        for part in (self.phase, self.distance):
            line.setAlignment(part, Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(line, problem, spacing=2))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.phase.chosen.connect(self._take_phase)
        self.distance.problem_changed.connect(
            lambda: problem.say(self.distance.problem and f"Distance: {self.distance.problem}")
        )

    def show_situation(self, situation: Situation, game: str, both: bool = False) -> None:
        self._both = both
        phases: set[Phase] = {"shooting", "melee"} if both else {situation.phase}
        self.phase.show_value("both" if both else situation.phase)
        self.show_controls(situation, game, phases, () if self._offers_both else situation.conditions)

    def report(self, situation: Situation, typing: bool) -> None:
        self.edited.emit(situation, self._both, typing)

    def _take_phase(self, phase: Phase | str) -> None:
        situation = replace(self._situation, phase="melee" if phase == "melee" else "shooting")
        self.edited.emit(situation, phase == "both", False)
