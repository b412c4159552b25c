"""Show the work: the combinations of faces behind one total."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.table import Cell, Table
from desktop_app.model.basics.text import tidy
from desktop_app.model.basics.wording import counted
from desktop_app.model.dice.figures import brief, exact_percent
from desktop_app.model.dice.lab.work import Combination, WorkPage, show_work
from desktop_app.ui.charts.odds_chart import OddsChart
from desktop_app.ui.dice.bench import SolvedRoll
from desktop_app.ui.dice.drawing.cells import columns, percent_cell, whole_cell
from desktop_app.ui.dice.drawing.dice_picture import DicePicture, orderings_text
from desktop_app.ui.dice.drawing.pictures import PictureView
from desktop_app.ui.dice.pages.base import RollPage, histogram
from desktop_app.ui.widgets.basics import Note, column, label, tool_button
from desktop_app.ui.widgets.fields import Field

PAGE_SIZE = 30


def _total(text: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]+", tidy(text)):
        raise InputError("type a whole number")
    return int(tidy(text))


def _faces_text(combination: Combination) -> str:
    """Such as "(1) 2 5×3 | 4": dropped dice are in brackets, and a bar parts the terms."""
    terms = []
    for throw in combination.throws:
        words = []
        for face, dice, kept in throw.faces:
            word = " ".join([str(face)] * dice) if dice <= 5 else f"{face}×{dice}"
            words.append(word if kept else f"({word})")
        terms.append(" ".join(words))
    return " | ".join(terms)


class _Tray(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Combinations")
        self.picture: DicePicture | None = None
        self._view = PictureView("Dice")
        self.setWidget(self._view)
        for widget in (self._view, self.viewport()):
            widget.setAutoFillBackground(False)

    def show_picture(self, picture: DicePicture | None) -> None:
        self.picture = picture
        self._view.show_picture(picture)
        self.verticalScrollBar().setValue(0)
        self._fit()

    def _fit(self) -> None:
        picture, width = self.picture, self.viewport().width()
        size = (round(picture.card_width), round(picture.height_for(width))) if picture else (0, 0)
        self._view.setMinimumSize(*size)
        self.setMaximumHeight(size[1] + 12)  # The chart takes what the dice don't need.

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()


class WorkingPage(RollPage[WorkPage]):
    title = "Show the work"
    tip = "Every combination of faces that gives a total"

    def build(self) -> None:
        self._roll: SolvedRoll | None = None
        self._total, self._page = 0, 0
        self.total = self.reporting(Field("Total", _total, role="stat"))
        self.total.setFixedWidth(72)
        self.total.accepted.connect(lambda text: self._go_to(_total(text)))
        self.earlier = tool_button("left", "The total before", partial(self._step, -1))
        self.later = tool_button("right", "The next total", partial(self._step, 1))
        self.previous = tool_button("left", "Previous page", lambda: self._go_to(self._total, self._page - 1))
        self.next = tool_button("right", "Next page", lambda: self._go_to(self._total, self._page + 1))
        self.place = label(role="muted")
        self.key = Note("caption")
        self.tray = _Tray()
        self.chart = OddsChart(selects_ranges=True)
        self.chart.range_selected.connect(lambda low, high: self._go_to(high if low == self._total else low))
        totals = (label("Total", "muted"), self.earlier, self.total, self.later)
        body = column(self.tray, self.key, self.chart, grow=self.chart)
        body.setStretch(0, 100)
        self.lay_out(self.controls(*totals, None, self.previous, self.place, self.next), body)

    def show_roll(self, roll: SolvedRoll) -> None:
        if roll != self._roll:
            self._roll, self._total, self._page = roll, roll.odds.percentile(50), 0
        self._go_to(self._total, self._page)

    def _step(self, by: int) -> None:
        if self._roll:
            totals = self._roll.odds.outcomes
            index = bisect_right(totals, self._total) if by > 0 else bisect_left(totals, self._total) - 1
            self._go_to(totals[min(max(index, 0), len(totals) - 1)])

    def _go_to(self, total: int, page: int = 0) -> None:
        if (roll := self.roll) is None:
            return
        self._total, self._page = total, page
        self.total.show_value(str(total))
        shaded = ((total, total),) if roll.series and roll.odds.ways(total, total) else ()
        self.chart.show_odds(replace(histogram(roll), shaded=shaded))
        self.ask((roll, total, page), partial(show_work, roll.evaluation.expression, total, page, PAGE_SIZE))

    def show_result(self, result: WorkPage | None) -> None:
        first, roll = self._page * PAGE_SIZE, self._roll
        found = result.found if result else 0
        for widget in (self.previous, self.place, self.next):
            widget.setVisible(found > PAGE_SIZE or self._page > 0)
        self.previous.setEnabled(self._page > 0)
        self.next.setEnabled(found > first + PAGE_SIZE)
        if result is None or roll is None:
            self.tray.show_picture(None)
            self.chart.show_odds(histogram(self.roll))
            self.key.say("")
            return
        shown, odds, total = result.combinations, roll.odds, self._total
        self.place.setText(
            f"{first + 1:,} to {first + len(shown):,} of {found:,}{'' if result.complete else ' or more'}"
        )
        ways = odds.ways(total, total)
        chance = f"{brief(ways)} of {brief(odds.total)} ways, or {exact_percent(odds.chance(total))}"
        number = ("" if result.complete else "at least ") + counted(found, "combination")
        if not ways:
            self.headline.setText(f"{roll.name[:60]} can't roll {total}.")
        elif not found:
            self.headline.setText(f"{total} has {chance}. The roll is too intricate to list its combinations.")
        else:
            self.headline.setText(f"{total} comes from {number}: {chance}.")
        # Orderings are ways only while every ordering is as likely as any other.
        alike = all(each.chance * odds.total == each.orderings for each in shown)
        captions = [orderings_text(each) + ("" if alike else f" · {exact_percent(each.chance)}") for each in shown]
        subtitle = self.headline.text() + (f" Shown: {self.place.text()}." if found > PAGE_SIZE else "")
        self.tray.show_picture(DicePicture(shown, captions, roll.colour, f"{total} on {roll.name}", subtitle))
        dropped = any(not each.kept for way in shown for throw in way.throws for each in throw.faces)
        keys = ["Dashed dice are dropped."] * dropped
        keys += ["Dice are shown after any re-rolls, and not all orderings are equally likely."] * (not alike)
        self.key.say(" ".join(keys))

    def picture(self) -> DicePicture | None:
        picture = self.tray.picture
        return replace(picture, fills=True) if picture and picture.combinations else None

    def table(self) -> Table | None:
        if (picture := self.picture()) is None:
            return None
        rows = [
            (Cell(_faces_text(way)), whole_cell(way.orderings, True), Cell(str(way.chance)), percent_cell(way.chance))
            for way in picture.combinations
        ]
        return Table(columns("Faces", "Orderings", "Fraction", "Chance", words=["Faces"]), rows, picture.title)
