"""The rolls side by side: charts, statistics, and the chance that one beats another."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

from PySide6.QtWidgets import QSizePolicy

from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.table import Cell, Column, Table
from desktop_app.model.basics.wording import counted, listed
from desktop_app.model.dice.figures import decimal, exact_percent
from desktop_app.model.dice.lab.setup import DiceLab, DiceRow
from desktop_app.model.dice.numbers import ratio
from desktop_app.ui.base.picture import Picture
from desktop_app.ui.charts.lines import LinesChart, LinesPicture
from desktop_app.ui.charts.odds_chart import OddsChart
from desktop_app.ui.charts.odds_scene import OddsPicture
from desktop_app.ui.dice.bench import SolvedRoll
from desktop_app.ui.dice.drawing.cells import percent_cell, whole_cell
from desktop_app.ui.dice.drawing.pictures import PictureView
from desktop_app.ui.dice.drawing.programs import Comparison, SweepView, compare_sweeps, compare_words, short_name
from desktop_app.ui.dice.pages.base import AXIS, LabPage
from desktop_app.ui.widgets.basics import Note, Segments, column, row
from desktop_app.ui.widgets.table_view import TableView

_PERCENTILES = (5, 25, 50, 75, 95)
_MOST_ROWS_SHOWN = 6


def _compare(rolls: Sequence[SolvedRoll]) -> Comparison:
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
        *(Column(f"Beats {short_name(roll)}", "The chance of a strictly higher total") for roll in rolls if beats),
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
    headline = f"{short_name(rolls[first])} averages {decimal(odds.mean, 2)}"
    if others:
        second = others[0]
        headline += (
            f" to {decimal(rolls[second].odds.mean, 2)} for {short_name(rolls[second])}. It is higher in "
            f"{exact_percent(beats[first, second], 1)} of rolls and lower in {exact_percent(beats[second, first], 1)}."
        )
    elif list(odds.outcomes) == [0, 1]:
        headline = f"{short_name(rolls[first])} gives 1 (true) in {exact_percent(odds.mean, 1)} of rolls."
    else:
        low, high = odds.percentile(10), odds.percentile(90)
        usual = f"{low:,} to {high:,}" if low < high else f"exactly {low:,}"
        headline += f", and gives {usual} in {exact_percent(odds.between(low, high), 1)} of rolls."
    return Comparison(headline, Table(columns, rows, "Dice compared", tuple(roll.colour for roll in rolls)))


def _go_together(lead: SolvedRoll, other: SolvedRoll, view: SweepView) -> bool:
    """Words go with any words. Sweeps share a chart only as means, over the same values."""
    ours, theirs = lead.evaluation.sweep, other.evaluation.sweep
    return not (ours and theirs) or (view == "mean" and not other.evaluation.words and ours.values == theirs.values)


class ComparePage(LabPage[Comparison]):
    title = "Distributions"
    tip = "All the ticked rolls side by side"

    def build(self) -> None:
        self._odds = OddsPicture(axis_label=AXIS)
        self.plots = Segments([("both", "Both"), ("histogram", "Bars"), ("curves", "Curves")], "Which charts to show")
        self.tail = Segments([("at least", "At least"), ("at most", "At most")], "What the curves add up")
        self.view = Segments([("mean", "Mean"), ("lines", "Lines"), ("stacked", "Stacked")], "How to draw a sweep")
        self._view: SweepView = "mean"
        self._rolls: list[SolvedRoll] = []  # Those on the chart.
        self.range, self.left_out = Note(), Note("caption")
        self.lines, self.bars = LinesChart(), PictureView("Chart of bars")
        self.chart = OddsChart(selects_ranges=True)
        self.statistics = TableView("Statistics", sortable=False)
        self.plots.chosen.connect(lambda plots: self._redraw(plots=plots))
        self.tail.chosen.connect(lambda tail: self._redraw(tail=tail))
        self.chart.range_selected.connect(self._select)
        self.view.chosen.connect(self._choose_view)
        controls = row(self.plots, self.tail, self.view, self.range, None, spacing=10)
        controls.setStretchFactor(self.range, 100)
        charts = column(self.chart, self.lines, self.bars, spacing=0)
        self.bars.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.lay_out(controls, charts, self.statistics, self.left_out)

    def refresh(self) -> None:
        """The selected roll decides the kind of chart, and the ticked rolls that fit it join it."""
        shown, current = self.bench.shown, self.bench.current
        lead = current if current in shown else next(iter(shown), None)
        kind = lead.kind if lead else "totals"
        view = "stacked" if lead and lead.evaluation.words and self._view == "mean" else self._view
        rolls = [roll for roll in shown if roll.kind == kind]
        if lead and kind != "totals":
            rolls = [lead, *(roll for roll in rolls if roll != lead and _go_together(lead, roll, view))]
        self._rolls, others = rolls, len(shown) - len(rolls)
        self.left_out.say(
            f"Not on this chart: {counted(others, 'other ticked roll')}. Select a roll to see it." * bool(others)
        )
        for widget in (self.plots, self.tail, self.chart):
            widget.setVisible(kind == "totals")
        self.view.setVisible(kind == "sweep")
        self.view.buttons["mean"].setVisible(not (lead and lead.evaluation.words))
        self.view.show_value(view)
        if kind == "totals":
            self.lines.hide()
            self.bars.hide()
        series = tuple(each for roll in rolls for each in roll.series)
        self._redraw(series=series, shaded=self._odds.shaded if series == self._odds.series else ())
        works: dict[str, Callable[[list[SolvedRoll]], Comparison]] = {
            "totals": _compare,
            "words": compare_words,
            "sweep": partial(compare_sweeps, view=view),
        }
        if rolls:
            self.ask((view, *((roll.evaluation.results, roll.colour) for roll in rolls)), partial(works[kind], rolls))
        else:
            self.wait_for_roll("Type a roll, or tick one.")

    def _choose_view(self, view: SweepView) -> None:
        self._view = view
        self.refresh()

    def _select(self, low: int, high: int) -> None:
        self._redraw(shaded=() if self._odds.shaded == ((low, low),) == ((low, high),) else ((low, high),))

    def _redraw(self, **changes: Any) -> None:
        odds = self._odds = replace(self._odds, **changes)
        self.plots.show_value(odds.plots)
        self.tail.show_value(odds.tail)
        self.tail.setEnabled(odds.plots != "histogram")
        self.chart.show_odds(odds)
        self.range.say(
            "" if self.chart.isHidden() else self._range_text() or "Drag over the chart for the chance of a range."
        )

    def _range_text(self) -> str:
        for low, high in self._odds.shaded:
            each = (f"{exact_percent(roll.odds.between(low, high))} on {short_name(roll)}" for roll in self._rolls)
            return f"{low if low == high else f'{low} to {high}'}: {', '.join(each)}"
        return ""

    def show_result(self, result: Comparison | None) -> None:
        view, (headline, table, picture) = self.statistics, result or Comparison("", Table())
        self.lines.setVisible(isinstance(picture, LinesPicture))
        self.bars.setVisible(self.chart.isHidden() and self.lines.isHidden())
        self.lines.show_lines(picture if isinstance(picture, LinesPicture) else LinesPicture())
        self.bars.show_picture(None if isinstance(picture, LinesPicture) else picture)
        self.headline.setText(headline)
        view.show_table(table)
        rows = min(len(view.table.rows), _MOST_ROWS_SHOWN) + 1
        view.setFixedHeight(rows * view.verticalHeader().defaultSectionSize() + 14)

    def picture(self) -> Picture | None:
        if self.result and self.result.picture:
            title = listed([roll.name for roll in self._rolls])
            texts = [text for roll in self._rolls if (text := roll.evaluation.expression).strip() != roll.name]
            return replace(self.result.picture, title=title, subtitle="\n".join([self.result.headline, *texts]))
        if not self._odds.series:
            return None
        title = listed([series.name for series in self._odds.series])
        return replace(self.chart.odds, title=title, subtitle=self._range_text() or self.headline.text())

    def table(self) -> Table:
        return self.statistics.table

    def excerpt(self) -> DiceLab:
        rows = tuple(DiceRow(roll.evaluation.expression, roll.colour) for roll in self._rolls)
        return replace(super().excerpt(), rows=rows)
