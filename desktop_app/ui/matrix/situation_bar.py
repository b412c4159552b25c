"""The phase, the distance and the conditions, in a line."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from desktop_app.model.damage.games import CONDITIONS, GAMES
from desktop_app.model.damage.situation import Phase, Situation
from desktop_app.model.damage.values import parse_range
from desktop_app.ui.widgets.basics import Note, Segments, column, plain_tip, row
from desktop_app.ui.widgets.fields import Field
from desktop_app.ui.widgets.flow import FlowLayout

_DISTANCE_TIP = "The distance in inches. It decides which weapons reach, and half range and long range."


class SituationBar(QWidget):
    edited = Signal(object, bool, bool)  # The `Situation`, whether in both phases, and whether it came by typing.

    def __init__(self, offers_both: bool) -> None:
        """If it `offers_both`, a condition counts only in its own phase, and so is shown only there."""
        super().__init__()
        self._situation, self._both, self._offers_both = Situation(), False, offers_both
        phases = [("shooting", "Shooting"), ("melee", "Melee"), *[("both", "Both")] * offers_both]
        self.phase = Segments(phases, "Both: each attacker shoots, and then fights what is left" * offers_both)
        self.distance = Field("Distance", parse_range, tip=_DISTANCE_TIP, role="stat", placeholder="Distance")
        self.distance.setFixedWidth(self.fontMetrics().horizontalAdvance("Distance") + 16)
        self.conditions = {key: QCheckBox() for key in CONDITIONS}
        boxes = QWidget()
        flow = FlowLayout(boxes, gap=2)
        for key, box in self.conditions.items():
            flow.addWidget(box)
            box.setStyleSheet("QCheckBox { spacing: 4px; padding: 4px 4px 4px 0; }")
            box.clicked.connect(partial(self._take_condition, key))
        problem = Note("problem")
        line = row(self.phase, self.distance, boxes, spacing=8, grow=boxes)
        for part in (self.phase, self.distance):
            line.setAlignment(part, Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(line, problem, spacing=2))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.phase.chosen.connect(self._take_phase)
        self.distance.accepted.connect(self._take_distance)
        self.distance.problem_changed.connect(
            lambda: problem.say(self.distance.problem and f"Distance: {self.distance.problem}")
        )

    def show_situation(self, situation: Situation, game: str, both: bool = False) -> None:
        self._situation, self._both = situation, both
        phases: set[Phase] = {"shooting", "melee"} if both else {situation.phase}
        self.phase.show_value("both" if both else situation.phase)
        self.distance.show_value("" if situation.distance is None else f"{situation.distance:g}")
        self.distance.setVisible("shooting" in phases)
        counts_anyway = frozenset() if self._offers_both else situation.conditions
        offered = {
            each.key: each
            for each in GAMES[game].conditions
            if phases.intersection(each.phases) or each.key in counts_anyway
        }
        for key, box in self.conditions.items():
            box.setChecked(key in situation.conditions)
            if key in offered:
                box.setText(offered[key].label)
                box.setToolTip(plain_tip(offered[key].tooltip))
            box.setVisible(key in offered)

    def _take_phase(self, phase: Phase | str) -> None:
        situation = replace(self._situation, phase="melee" if phase == "melee" else "shooting")
        self.edited.emit(situation, phase == "both", False)

    def _take_distance(self, text: str) -> None:
        self.edited.emit(replace(self._situation, distance=parse_range(text)), self._both, True)

    def _take_condition(self, key: str, *_checked: bool) -> None:
        self.edited.emit(replace(self._situation, conditions=self._situation.conditions ^ {key}), self._both, False)
