"""The controls of a situation. Compare and the matrix each lay them out in their own way."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from desktop_app.model.rules.games import CONDITIONS, GAMES, Condition
from desktop_app.model.rules.situation import Phase, Situation
from desktop_app.model.rules.values import parse_range
from desktop_app.ui.widgets.basics import plain_tip
from desktop_app.ui.widgets.fields import Field


class SituationControls(QWidget):
    def __init__(self, distance_tip: str) -> None:
        super().__init__()
        self._situation = Situation()
        self.distance = Field("Distance", parse_range, tip=distance_tip, role="stat", placeholder="Distance")
        self.conditions = {key: QCheckBox(self) for key in CONDITIONS}
        self.distance.accepted.connect(self._take_distance)
        for key, box in self.conditions.items():
            box.clicked.connect(partial(self._take_condition, key))

    def report(self, situation: Situation, typing: bool) -> None:
        """Tell of the user's change."""
        raise NotImplementedError

    def show_controls(
        self, situation: Situation, game: str, phases: set[Phase], anyway: Collection[str]
    ) -> list[Condition]:
        """Show the game's conditions that count in `phases`, and those named `anyway`. Returns the ones on show."""
        self._situation = situation
        self.distance.show_value("" if situation.distance is None else f"{situation.distance:g}")
        self.distance.setVisible("shooting" in phases)
        offered = {
            each.key: each for each in GAMES[game].conditions if phases.intersection(each.phases) or each.key in anyway
        }
        for key, box in self.conditions.items():
            box.setChecked(key in situation.conditions)
            if key in offered:
                box.setText(offered[key].label)
                box.setToolTip(plain_tip(offered[key].tooltip))
            box.setVisible(key in offered)
        return list(offered.values())

    def _take_distance(self, text: str) -> None:
        self.report(replace(self._situation, distance=parse_range(text)), True)

    def _take_condition(self, key: str, *_checked: bool) -> None:
        self.report(replace(self._situation, conditions=self._situation.conditions ^ {key}), False)
