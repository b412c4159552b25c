"""The phase, the distance and the conditions that a game knows."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from desktop_app.model.damage.games import CONDITIONS, GAMES
from desktop_app.model.damage.situation import Situation
from desktop_app.model.damage.values import parse_range
from desktop_app.ui.widgets.basics import Note, Segments, column, plain_tip, row
from desktop_app.ui.widgets.fields import Field
from desktop_app.ui.widgets.focus import order_tabs

_DISTANCE_TIP = "In inches. For each weapon with a Range it decides whether it reaches, half range and long range."


class SituationEditor(QWidget):
    edited = Signal(object, bool)  # The `Situation`, and whether it came by typing.

    def __init__(self) -> None:
        super().__init__()
        self._situation = Situation()
        self._offered: object = None
        self.phase = Segments([("shooting", "Shooting"), ("melee", "Melee")])
        self.distance = Field("Distance", parse_range, tip=_DISTANCE_TIP, role="stat", placeholder="Distance")
        self.distance.setMaximumWidth(90)
        self.conditions = {key: QCheckBox(self) for key in CONDITIONS}
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(4)
        problem = Note("problem")
        self.setLayout(column(row(self.phase, None, self.distance), problem, self._grid))
        self.phase.chosen.connect(lambda phase: self.edited.emit(replace(self._situation, phase=phase), False))
        self.distance.accepted.connect(self._take_distance)
        self.distance.problem_changed.connect(lambda: problem.say(self.distance.problem))
        for key, box in self.conditions.items():
            box.clicked.connect(partial(self._take_condition, key))

    def show_situation(self, situation: Situation, game: str) -> None:
        self._situation = situation
        self.phase.show_value(situation.phase)
        self.distance.show_value("" if situation.distance is None else f"{situation.distance:g}")
        self.distance.setVisible(situation.phase == "shooting")
        # One that is set stays on show in any phase, so that nothing out of sight changes a result.
        offered = [
            each
            for each in GAMES[game].conditions
            if situation.phase in each.phases or each.key in situation.conditions
        ]
        if offered != self._offered:
            self._offered = offered
            for key, box in self.conditions.items():
                self._grid.removeWidget(box)
                box.setVisible(any(each.key == key for each in offered))
            for place, condition in enumerate(offered):
                box = self.conditions[condition.key]
                box.setText(condition.label)
                box.setToolTip(plain_tip(condition.tooltip))
                self._grid.addWidget(box, place // 2, place % 2)
            order_tabs(self)
        for key, box in self.conditions.items():
            box.setChecked(key in situation.conditions)

    def _take_distance(self, text: str) -> None:
        self.edited.emit(replace(self._situation, distance=parse_range(text)), True)

    def _take_condition(self, key: str, *_checked: bool) -> None:
        self.edited.emit(replace(self._situation, conditions=self._situation.conditions ^ {key}), False)
