"""Middle bands, twins, and the chance of any range."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from desktop_app.model.basics.table import Cell, Table
from desktop_app.model.dice.figures import brief, ways_percent
from desktop_app.model.dice.lab.tables import Pair, middle_bands, twins
from desktop_app.model.dice.numbers import ratio
from desktop_app.ui.charts.odds_chart import OddsChart
from desktop_app.ui.charts.odds_scene import OddsPicture
from desktop_app.ui.dice.bench import SolvedRoll
from desktop_app.ui.dice.drawing.cells import LazyRows, columns, percent_cell, whole_cell
from desktop_app.ui.dice.pages.base import RollPage, histogram
from desktop_app.ui.widgets.basics import Note, column, label, row
from desktop_app.ui.widgets.table_view import TableView


class _Found(NamedTuple):
    roll: SolvedRoll
    bands: list[Pair]
    twins: list[Pair]


def _name(pair: Pair, word: str) -> str:
    return str(pair.low) if pair.low == pair.high else f"{pair.low} {word} {pair.high}"


def _table(roll: SolvedRoll, pairs: Sequence[Pair], heading: str, word: str) -> Table:
    def cells(pair: Pair) -> tuple[Cell, ...]:
        return Cell(_name(pair, word)), whole_cell(pair.ways), percent_cell(ratio(pair.ways, roll.odds.total))

    titles = columns(heading, "Ways", "Chance", words=[heading])
    return Table(titles, LazyRows(pairs, cells), f"{heading} of {roll.name}")


class BandsPage(RollPage[_Found]):
    title = "Bands and twins"
    tip = "Middle bands, twins, and the chance of any range"

    def build(self) -> None:
        self.chart = OddsChart(selects_ranges=True)
        self.bands, self.twins = TableView("Middle bands", sortable=False), TableView("Twins", sortable=False)
        self.no_twins = Note()
        self._exported = self.bands
        self.chart.range_selected.connect(self._choose_range)
        for view in (self.bands, self.twins):
            view.row_chosen.connect(partial(self._choose, view))
            view.setFixedHeight(9 * view.verticalHeader().defaultSectionSize() + 4)
        tables = row(self.bands, column(self.no_twins, self.twins), spacing=24, grow=self.bands)
        tables.setStretch(1, 1)
        hint = label("Pick a band or a pair of twins, or drag over the chart.", "muted")
        self.lay_out(self.controls(hint, None), self.chart, tables)

    def show_roll(self, roll: SolvedRoll) -> None:
        self.ask(roll, lambda: _Found(roll, middle_bands(roll.odds), twins(roll.odds)))

    def show_result(self, result: _Found | None) -> None:
        self.bands.show_table(_table(result.roll, result.bands, "Middle bands", "to") if result else Table())
        self.twins.show_table(_table(result.roll, result.twins, "Twins", "or") if result else Table())
        lonely = bool(result and not result.twins)
        self.twins.setVisible(not lonely)
        self.no_twins.say("No total has the same chance as its mirror image, so there are no twins." if lonely else "")
        if result is None:
            self.chart.show_odds(histogram(None))
            return
        total, bands = result.roll.odds.total, result.bands
        over_half = bisect_left(bands, total, key=lambda band: 2 * band.ways)
        nearest_half = min(max(over_half - 1, 0), over_half, key=lambda at: abs(2 * bands[at].ways - total))
        self._choose(self.bands, nearest_half)

    def _choose(self, view: TableView, index: int) -> None:
        if self.result:
            self._exported = view
            self._shade((self.result.bands if view is self.bands else self.result.twins)[index], view, index)

    def _choose_range(self, low: int, high: int) -> None:
        if self.result:
            self._shade(Pair(low, high, self.result.roll.odds.ways(low, high)), self.bands, None)

    def _shade(self, pair: Pair, view: TableView, index: int | None) -> None:
        assert self.result
        for each in (self.bands, self.twins):
            each.select_row(index if each is view else None)
        roll, total, low, high = self.result.roll, self.result.roll.odds.total, pair.low, pair.high
        word, ranges = ("to", ((low, high),)) if view is self.bands else ("or", ((low, low), (high, high)))
        ways = f"{brief(pair.ways)} of {brief(total)} ways"
        self.headline.setText(f"{_name(pair, word)}: {ways_percent(pair.ways, total)} ({ways})")
        self.chart.show_odds(replace(histogram(roll), shaded=ranges if roll.series else ()))

    def picture(self) -> OddsPicture | None:
        return replace(self.chart.odds, subtitle=self.headline.text()) if self.chart.odds.series else None

    def table(self) -> Table:
        return self._exported.table
