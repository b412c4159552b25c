"""The roll that a charge needs: chosen from a list, or worked out from the gap."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop_app.model.advice.turn.melee import roll_to_cross
from desktop_app.model.advice.turn.question import charge_chance
from desktop_app.model.advice.turn.setup import IN_COMBAT, SURE_CHARGE
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.wording import percent
from desktop_app.model.rules.games import DEFAULT_GAME
from desktop_app.model.rules.values import parse_range
from desktop_app.ui.widgets.basics import Choice, row
from desktop_app.ui.widgets.fields import Field

_LONGEST = 12
_ROLLS = [
    (IN_COMBAT, "Already in combat"),
    (SURE_CHARGE, "Charge made"),
    *((roll, f"Charge {roll}+  ({percent(charge_chance(roll), 0)})") for roll in range(3, _LONGEST + 1)),
]


class ChargeEditor(QWidget):
    edited = Signal(int, bool)  # The roll or `IN_COMBAT`, and whether it came by typing.

    def __init__(self) -> None:
        super().__init__()
        self._game = DEFAULT_GAME
        self.roll = Choice(_ROLLS, "Charge roll")
        tip = "The gap in inches. It sets the roll, by this game's rule."
        self.gap = Field("Gap", self._roll_for, tip=tip, role="stat", placeholder='Gap "')
        self.gap.setFixedWidth(self.fontMetrics().horizontalAdvance('Gap "') + 18)
        self.roll.chosen.connect(lambda roll: self.edited.emit(roll, False))
        self.gap.accepted.connect(self._take_gap)
        self.setLayout(row(self.roll, self.gap, grow=self.roll))

    def show_roll(self, roll: int, game: str) -> None:
        self._game = game
        self.roll.show_value(roll)
        if not self.gap.hasFocus():
            self.gap.show_value("", afresh=True)

    def _take_gap(self, text: str) -> None:
        if text.strip():
            self.edited.emit(self._roll_for(text), True)

    def _roll_for(self, text: str) -> int:
        roll = roll_to_cross(parse_range(text) or 0, self._game)
        if roll > _LONGEST:
            raise InputError("No roll of 2D6 crosses that gap.")
        return roll
