"""The window's views, in the order of its switcher. Each is imported when first shown, to keep start-up short."""

from pkgutil import resolve_name
from typing import NamedTuple

from desktop_app.ui.widgets.panel import View


class LazyView(NamedTuple):
    tip: str
    where: str

    def load(self) -> type[View]:
        kind: type[View] = resolve_name(f"desktop_app.ui.{self.where}")
        return kind


# By the view's title.
VIEWS = {
    "Quick": LazyView("Expected damage, when you know only the rolls", "quick.view:QuickView"),
    "Compare": LazyView("Weapon profiles side by side against a target", "compare.view:CompareView"),
    "Army": LazyView("A list's units, with what each ability is worth", "army.view:ArmyView"),
    "Matrix": LazyView("Every attacker against every target", "matrix.view:MatrixView"),
    "Turn": LazyView("The best plan for your turn, as the dice fall", "turn.view:TurnView"),
    "Dice": LazyView("The exact odds of any dice", "dice.view:DiceView"),
}
FIRST_VIEW = "Compare"
