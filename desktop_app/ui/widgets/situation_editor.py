"""The phase, the distance and the conditions that a game knows."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from desktop_app.model.rules.games import CONDITIONS, GAMES
from desktop_app.model.rules.situation import Situation
from desktop_app.model.rules.values import parse_range
from desktop_app.ui.widgets.basics import Segments, column, plain_tip, row
from desktop_app.ui.widgets.fields import Field
from desktop_app.ui.widgets.flow import FlowLayout

_DISTANCE_TIP = "In inches. For each weapon with a Range it decides whether it reaches, half range and long range."


class SituationEditor(QWidget):
    edited = Signal(object, bool)  # The `Situation`, and whether it came by typing.

    def __init__(self, *, in_line: bool = False, offers_both: bool = False) -> None:
        """If it `offers_both` phases at once, a condition counts only in its own phase, and so is shown only there."""
        super().__init__()
        self._situation, self._offers_both = Situation(), offers_both
        self.both_phases = False
        phases = [("shooting", "Shooting"), ("melee", "Melee"), *[("both", "Both")] * offers_both]
        self.phase = Segments(phases, "Both: each attacker shoots, and then fights what is left" * offers_both)
        self.distance = Field("Distance", parse_range, tip=_DISTANCE_TIP, role="stat", placeholder="Distance")
        self.distance.setFixedWidth(self.fontMetrics().horizontalAdvance("Distance") + 16)
        self.conditions = {key: QCheckBox() for key in CONDITIONS}
        boxes = QWidget()
        flow = FlowLayout(boxes, gap=6)
        for key, box in self.conditions.items():
            flow.addWidget(box)
            box.setMinimumSize(*((0, 24) if in_line else (self.fontMetrics().averageCharWidth() * 20, 0)))
            box.clicked.connect(partial(self._take_condition, key))
        line = row(self.phase, self.distance, boxes if in_line else None, spacing=8, grow=boxes)
        for part in (self.phase, self.distance):
            line.setAlignment(part, Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(line, self.distance.problem_note(), *[boxes] * (not in_line)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.phase.chosen.connect(self._take_phase)
        self.distance.accepted.connect(self._take_distance)

    def show_situation(self, situation: Situation, game: str, both_phases: bool = False) -> None:
        self._situation, self.both_phases = situation, both_phases
        phases = {"shooting", "melee"} if both_phases else {situation.phase}
        self.phase.show_value("both" if both_phases else situation.phase)
        self.distance.show_value("" if situation.distance is None else f"{situation.distance:g}")
        self.distance.setVisible("shooting" in phases)
        # One that is set stays on show in any phase, so that nothing out of sight changes a result.
        kept = () if self._offers_both else situation.conditions
        offered = {each.key: each for each in GAMES[game].conditions if phases & {*each.phases} or each.key in kept}
        for key, box in self.conditions.items():
            box.setChecked(key in situation.conditions)
            box.setVisible(key in offered)
            if key in offered:
                box.setText(offered[key].label)
                box.setToolTip(plain_tip(offered[key].tooltip))

    def _take_phase(self, phase: str) -> None:
        self.both_phases = phase == "both"
        self.edited.emit(replace(self._situation, phase="melee" if phase == "melee" else "shooting"), False)

    def _take_distance(self, text: str) -> None:
        self.edited.emit(replace(self._situation, distance=parse_range(text)), True)

    def _take_condition(self, key: str, *_checked: bool) -> None:
        self.edited.emit(replace(self._situation, conditions=self._situation.conditions ^ {key}), False)
