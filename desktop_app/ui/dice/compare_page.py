"""The rolls side by side: charts, statistics, and the chance that one beats another."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.table import Cell, Column, Table
from desktop_app.model.basics.wording import listed
from desktop_app.model.dice.figures import decimal, exact_percent
from desktop_app.model.dice.lab.setup import DiceLab, DiceRow
from desktop_app.model.dice.numbers import ratio
from desktop_app.ui.charts.odds_chart import OddsChart
from desktop_app.ui.charts.odds_scene import OddsPicture
from desktop_app.ui.dice.bench import SolvedRoll
from desktop_app.ui.dice.cells import percent_cell, whole_cell
from desktop_app.ui.dice.page import AXIS, LabPage
from desktop_app.ui.widgets.basics import Note, Segments, row
from desktop_app.ui.widgets.table_view import TableView

_PERCENTILES = (5, 25, 50, 75, 95)
_MOST_ROWS_SHOWN = 6


def _short(roll: SolvedRoll) -> str:
    return roll.name if len(roll.name) <= 28 else f"{roll.name[:27]}…"


def _compare(rolls: Sequence[SolvedRoll]) -> tuple[str, Table]:
    """A headline, and the statistics."""
    beats = {}
    for (first, one), (second, other) in combinations(enumerate(rolls), 2):
        checkpoint()
        lower, _, higher = one.odds.versus(other.odds)
        total = one.odds.total * other.odds.total
        beats[first, second], beats[second, first] = ratio(higher, total), ratio(lower, total)
    columns = (
        Column("Roll", numeric=False),
        Column("Mean"),
        Column("Deviation", "The standard deviation"),
        Column("Min"),
        *(
            Column("Median" if part == 50 else f"{part}%", f"{part}% of rolls are this or less")
            for part in _PERCENTILES
        ),
        Column("Max"),
        *(Column(f"Beats {_short(roll)}", "The chance of a strictly higher total") for roll in rolls if beats),
    )
    rows = [
        (
            Cell(roll.name),
            *(Cell(decimal(value, 2)) for value in (roll.odds.mean, roll.odds.deviation)),
            *(whole_cell(roll.odds.percentile(part)) for part in (0, *_PERCENTILES, 100)),
            *(Cell("–") if at == to else percent_cell(beats[at, to]) for to in range(len(rolls)) if beats),
        )
        for at, roll in enumerate(rolls)
    ]
    first, *others = sorted(range(len(rolls)), key=lambda at: -rolls[at].odds.mean)
    odds = rolls[first].odds
    headline = f"{_short(rolls[first])} averages {decimal(odds.mean, 2)}"
    if others:
        second = others[0]
        headline += (
            f" to {decimal(rolls[second].odds.mean, 2)} for {_short(rolls[second])}. It is higher in "
            f"{exact_percent(beats[first, second], 1)} of rolls and lower in {exact_percent(beats[second, first], 1)}."
        )
    else:
        low, high = odds.percentile(10), odds.percentile(90)
        usual = f"{low:,} to {high:,}" if low < high else f"exactly {low:,}"
        headline += f", and gives {usual} in {exact_percent(odds.between(low, high), 1)} of rolls."
    return headline, Table(columns, rows, "Dice compared", tuple(roll.colour for roll in rolls))


class ComparePage(LabPage[tuple[str, Table]]):
    title = "Distributions"
    tip = "All the ticked rolls side by side"

    def build(self) -> None:
        self._odds = OddsPicture(axis_label=AXIS)
        self.plots = Segments([("both", "Both"), ("histogram", "Bars"), ("curves", "Curves")], "Which charts to show")
        self.tail = Segments([("at least", "At least"), ("at most", "At most")], "What the curves add up")
        self.range = Note()
        self.chart = OddsChart(selects_ranges=True)
        self.statistics = TableView("Statistics", sortable=False)
        self.plots.chosen.connect(lambda plots: self._redraw(plots=plots))
        self.tail.chosen.connect(lambda tail: self._redraw(tail=tail))
        self.chart.range_selected.connect(self._select)
        self.lay_out(row(self.plots, self.tail, self.range, spacing=10, grow=self.range), self.chart, self.statistics)

    def refresh(self) -> None:
        rolls = self.bench.shown
        series = tuple(each for roll in rolls for each in roll.series)
        self._redraw(series=series, shaded=self._odds.shaded if series == self._odds.series else ())
        if rolls:
            self.ask(tuple((roll.odds, roll.colour) for roll in rolls), partial(_compare, rolls))
        else:
            self.wait_for_roll("Type a roll, or tick one.")

    def _select(self, low: int, high: int) -> None:
        self._redraw(shaded=() if self._odds.shaded == ((low, low),) == ((low, high),) else ((low, high),))

    def _redraw(self, **changes: Any) -> None:
        odds = self._odds = replace(self._odds, **changes)
        self.plots.show_value(odds.plots)
        self.tail.show_value(odds.tail)
        self.tail.setEnabled(odds.plots != "histogram")
        self.chart.show_odds(odds)
        self.range.say(self._range_text() or "Drag over the chart for the chance of a range.")

    def _range_text(self) -> str:
        for low, high in self._odds.shaded:
            each = (f"{exact_percent(roll.odds.between(low, high))} on {_short(roll)}" for roll in self.bench.shown)
            return f"{low if low == high else f'{low} to {high}'}: {', '.join(each)}"
        return ""

    def show_result(self, result: tuple[str, Table] | None) -> None:
        view, (headline, table) = self.statistics, result or ("", Table())
        self.headline.setText(headline)
        view.show_table(table)
        rows = min(len(view.table.rows), _MOST_ROWS_SHOWN) + 1
        view.setFixedHeight(rows * view.verticalHeader().defaultSectionSize() + 14)

    def picture(self) -> OddsPicture | None:
        if not self._odds.series:
            return None
        title = listed([series.name for series in self._odds.series])
        return replace(self.chart.odds, title=title, subtitle=self._range_text() or self.headline.text())

    def table(self) -> Table:
        return self.statistics.table

    def excerpt(self) -> DiceLab:
        rows = tuple(DiceRow(roll.evaluation.expression, roll.colour) for roll in self.bench.shown)
        return replace(super().excerpt(), rows=rows)
