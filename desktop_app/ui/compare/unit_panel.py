"""What the attacker's and the target's editors have in common."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu, QScrollArea, QVBoxLayout, QWidget

from desktop_app.model.army.leaders import detach_leader, leaders_of
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import tidy
from desktop_app.model.library.armies import collection_of, is_from_an_army
from desktop_app.ui.abilities.correcting import Holder
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.late import late
from desktop_app.ui.compare.idle_chips import IdleChips
from desktop_app.ui.compare.results import Results
from desktop_app.ui.library.equipping import add_catalogue_items
from desktop_app.ui.library.ranking_items import add_ranking_items
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.widgets.basics import add_item
from desktop_app.ui.widgets.fields import Field
from desktop_app.ui.widgets.focus import order_tabs
from desktop_app.ui.widgets.panel import Panel

Card = TypeVar("Card", bound=QWidget)
_MOST_POINTS = 1_000_000


def parse_points(text: str) -> float | None:
    typed = re.sub(r"(?i)(?<=\d) ?(pts?|points?)$", "", tidy(text))
    if not typed:
        return None
    if not (typed.isascii() and typed.replace(".", "", 1).isdigit()) or float(typed) > _MOST_POINTS:
        raise InputError("type a number such as 110, or nothing")
    return float(typed)


def points_field() -> Field:
    return Field("Points", parse_points, role="stat", tip="The whole unit's cost. Optional.", placeholder="–")


def number_text(number: float | None) -> str:
    return "" if number is None else f"{number:.10g}"


def split_keywords(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(tidy, text.replace(";", ",").split(","))))


class UnitPanel(Panel):
    """Edits one unit of the selected profile."""

    def __init__(self, context: Context) -> None:
        self.results = context.service(Results)
        self.idle = context.service(IdleChips)
        super().__init__(context, self.results.changed, self.idle.changed)
        self._resized: tuple[Unit, Unit] | None = None  # From, to.
        self._edited: object = None
        self._ordering = QTimer(self, singleShot=True, interval=0)
        self._ordering.timeout.connect(lambda: order_tabs(self))

    @property
    def unit(self) -> Unit:
        raise NotImplementedError

    def edit(self, what: str, unit: Unit, *, typing: bool = False) -> None:
        raise NotImplementedError

    def holder(self) -> Holder:
        """For changes to its abilities. They are edits of this copy, like any other."""
        return Holder(self.document.game, self.unit, self.edit)

    def change(self, what: str, *, typing: bool = False, **changes: Any) -> None:
        self.edit(what, replace(self.unit, **changes), typing=typing)

    def resize_unit(self, resize: Callable[[Unit], Unit]) -> None:
        """Typing 10 goes by way of 1, and scaling rounds, so each size starts from the unit as it was before."""
        start = self._resized[0] if self._resized and self._resized[1] == self.unit else self.unit
        self._resized = (start, resize(start))
        self.edit("change count", self._resized[1], typing=True)

    def is_another(self, edited: object) -> bool:
        """Whether `edited` differs from last time, so that half-typed text belongs to something else."""
        edited = (edited, self.document.loads)
        another, self._edited = edited != self._edited, edited
        return another

    def match_cards(self, cards: list[Card], count: int, make: Callable[[int], Card], box: QVBoxLayout) -> None:
        """Add or remove cards at the end until there are `count`. The others stay, with their focus and cursor."""
        while len(cards) > count:
            card = cards.pop()
            card.hide()
            box.removeWidget(card)
            card.deleteLater()
        while len(cards) < count:
            cards.append(make(len(cards)))
            box.addWidget(cards[-1])
            self.order_tabs_soon()

    def order_tabs_soon(self) -> None:
        """Once, however many cards are being made."""
        self._ordering.start()

    def focus_on(self, field: Field, area: QScrollArea) -> None:
        field.setFocus()
        field.selectAll()
        QTimer.singleShot(30, field, lambda: area.ensureWidgetVisible(field, 0, 110))  # Once it has been laid out.

    def add_unit_items(self, menu: QMenu) -> None:
        """What either side's menu offers for the unit as a whole."""
        add_catalogue_items(menu, self.context.service(Shelf), self.unit, self.edit)
        add_ranking_items(menu, self.context, self.unit, self.document.game)
        add_item(menu, "Save to library", lambda: self.context.saving_wanted.emit(self.unit, self.document.game))
        army = collection_of(self.unit.origin) if is_from_an_army(self.unit) else ""
        add_item(
            menu, "Give a buff…", lambda: late("abilities.buffs:BuffDialog")(self.context, self.holder(), army).open()
        )
        for name in leaders_of(self.unit):
            add_item(menu, f"Detach {name}", partial(self.edit, "detach leader", detach_leader(self.unit, name)[0]))
