"""Every total of a roll, with its exact chance."""

from dataclasses import replace
from functools import partial

from desktop_app.model.basics.table import Cell, Column, Table
from desktop_app.model.basics.wording import counted
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.figures import brief, ways_decimal
from desktop_app.model.dice.lab.series import sweep_table, words_table
from desktop_app.model.dice.lab.tables import total_row
from desktop_app.ui.base.picture import Picture
from desktop_app.ui.dice.bench import SolvedRoll
from desktop_app.ui.dice.drawing.cells import LazyRows, fraction_cell, ways_cell, whole_cell
from desktop_app.ui.dice.drawing.pictures import MOST_PICTURED_ROWS, TablePicture
from desktop_app.ui.dice.pages.base import ExactValue, RollPage, histogram
from desktop_app.ui.widgets.basics import label
from desktop_app.ui.widgets.table_view import TableView

_MOST_COPIED_BITS = 15e6  # Of all the weights; beyond this a copied table is rounded like the one on screen.


def _cells(odds: Odds, in_full: bool, index: int) -> tuple[Cell, ...]:
    row = total_row(odds, index)
    step = "" if row.step is None else whole_cell(row.step, in_full).text
    if row.step and row.step > 0:
        step = f"≈+{step[1:]}" if step[0] == "≈" else f"+{step}"
    return (
        Cell(str(row.total)),
        Cell("–" if row.twin is None else str(row.twin)),
        whole_cell(row.ways, in_full),
        Cell(step),
        fraction_cell(row.ways, odds.total, in_full),
        Cell(ways_decimal(row.ways, odds.total)),
        ways_cell(row.ways, odds.total),
        ways_cell(row.at_most, odds.total),
        ways_cell(row.at_least, odds.total),
    )


def _table(roll: SolvedRoll, in_full: bool = False) -> Table:
    if roll.kind != "totals":
        return replace((sweep_table if roll.kind == "sweep" else words_table)(roll.evaluation), title=roll.name)
    odds = roll.odds
    columns = (
        Column("Total"),
        Column("Twin", "The mirror total, if it has the same chance"),
        Column(f"Ways of {whole_cell(odds.total, in_full).text}"),
        Column("Step", "The change in ways from the total before"),
        *map(Column, ("Fraction", "Decimal", "Percent", "At most", "At least")),
    )
    return Table(columns, LazyRows(range(len(odds.outcomes)), partial(_cells, odds, in_full)), roll.name)


class TablePage(RollPage[SolvedRoll]):
    title = "Table"
    tip = "Every total with its ways and chances"
    takes_any_roll = True

    def build(self) -> None:
        self.totals = TableView("Totals", sortable=False)
        self.totals.row_chosen.connect(self._show_exactly)
        self.exact_caption = label(role="muted")
        self.exact = ExactValue("Exact value")
        self.lay_out(self.controls(self.exact_caption, self.exact), self.totals)

    def show_roll(self, roll: SolvedRoll) -> None:
        if roll != self.result:
            self.take_result(roll)

    def show_result(self, result: SolvedRoll | None) -> None:
        self.totals.show_table(_table(result) if result else Table())
        self.totals.select_row(None)
        self.exact_caption.setText("Exact mean" if result and result.kind == "totals" else "Select a row")
        self.exact.show_value(result.odds.mean if result and result.kind == "totals" else "")
        if result and (sweep := result.evaluation.sweep):
            self.headline.setText(
                f"{result.name[:60]} has a result for {counted(len(sweep.values), 'value')} of {sweep.name}."
            )
        elif result:
            odds = result.evaluation.results[0]
            totals = counted(len(odds.outcomes), "outcome" if result.kind == "words" else "different total")
            self.headline.setText(f"{result.name[:60]} has {totals}, in {brief(odds.total)} equally likely ways.")

    def _show_exactly(self, index: int) -> None:
        if not self.result:
            return
        found = self.result.evaluation
        odds = found.results[index if found.sweep else 0]
        if found.sweep:
            self.exact_caption.setText("Exact chances" if found.words else "Exact mean")
            chances = (f"{found.label(outcome)}: {odds.chance(outcome)}" for outcome in odds.outcomes)
            self.exact.show_value(", ".join(chances) if found.words else odds.mean)
        else:
            outcome = odds.outcomes[index]
            self.exact_caption.setText(
                f"Exact chance of {found.words[outcome][:30] if found.words else brief(outcome)}"
            )
            self.exact.show_value(odds.chance(outcome))

    def picture(self) -> Picture | None:
        roll = self.result
        if roll and (roll.kind != "totals" or len(roll.odds.outcomes) <= MOST_PICTURED_ROWS):
            return TablePicture(self.totals.table, roll.evaluation.summary)
        return replace(histogram(roll), plots="both") if roll and roll.series else None

    def table(self) -> Table | None:
        if self.result is None:
            return None
        odds = self.result.evaluation.results[0]
        return _table(self.result, len(odds.outcomes) * odds.total.bit_length() <= _MOST_COPIED_BITS)
