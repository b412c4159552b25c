"""The prime dice experiment."""

from dataclasses import replace
from functools import partial

import numpy as np

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.table import Cell, Table
from desktop_app.model.basics.wording import counted
from desktop_app.model.dice.figures import ways_percent
from desktop_app.model.dice.lab.prime import MAX_DICE, MAX_SIDES, PrimeTable, prime_table
from desktop_app.ui.charts.heat_map import HeatMap
from desktop_app.ui.charts.heat_map_chart import HeatMapChart
from desktop_app.ui.charts.legend import LegendEntry
from desktop_app.ui.dice.drawing.cells import columns, fraction_cell, whole_cell
from desktop_app.ui.dice.pages.base import LabPage, card
from desktop_app.ui.widgets.basics import Note, column, framed, label, row
from desktop_app.ui.widgets.table_view import TableView

_ORDINARY, _SPECIAL, _BREAKING = 0, 1, 3  # Series colours.


def _count(sides: int, dice: int) -> PrimeTable:
    table = prime_table(sides, dice)
    _ = table.classes, table.breaks  # Cached here, off the window's thread.
    return table


def _cell_text(table: PrimeTable, total: int, squares: int) -> str:
    ways, rolls = int(table.ways[total, squares]), table.sides**table.dice
    return f"({total}, {squares}): {counted(ways, 'way')} of {rolls:,}, or {ways_percent(ways, rolls)}"


def _heat_map(table: PrimeTable) -> HeatMap:
    names = [str(residue) for residue in range(table.sides)]
    legend = [LegendEntry("Special", _SPECIAL), LegendEntry("Other", _ORDINARY)]
    legend += [LegendEntry("Breaks the pattern", _BREAKING)] * bool(table.breaks.any())
    return HeatMap(
        names,
        names,
        # Even one way must show against none.
        np.where((table.ways > 0) | table.breaks, 0.3 + 0.7 * table.ways / table.ways.max(), np.nan),
        text=lambda total, squares: str(table.ways[total, squares]),
        tip=partial(_cell_text, table),
        colours=np.select([table.breaks, table.special], [_BREAKING, _SPECIAL], _ORDINARY),
        legend=tuple(legend),
        row_title=f"Sum mod {table.sides}",
        column_title=f"Sum of squares mod {table.sides}",
        square=True,
        title=f"Prime dice: {table.dice}d{table.sides}",
        subtitle=table.finding,
    )


class PrimePage(LabPage[PrimeTable]):
    title = "Prime dice"
    tip = "Dice read as (sum, sum of squares) modulo their number of sides"
    settings = "prime"

    def build(self) -> None:
        self.dice = self.number_field("dice", 1, MAX_DICE)
        self.sides = self.number_field("sides", 2, MAX_SIDES)
        self.roll = self.setting_field("roll", "Roll to look up", placeholder="3, 4, 5")
        self.looked_up, self.explanation = Note(""), Note()
        self.map = HeatMapChart()
        self.map.cell_chosen.connect(lambda *cell: self._mark(cell, ""))
        self.classes = TableView("Classes of equally likely results", sortable=False)
        look_up, why = card("Look up a roll", self.roll, self.looked_up), card("Why", self.explanation)
        classes = label("Classes of equally likely results", "heading")
        side = framed(column(look_up, why, classes, self.classes, spacing=8, grow=self.classes))
        side.setFixedWidth(390)
        controls = row(label("Dice", "muted"), self.dice, label("  Sides", "muted"), self.sides, None)
        self.lay_out(controls, row(self.map, side, spacing=14, grow=self.map))

    def refresh(self) -> None:
        settings = self.bench.lab.prime
        super().refresh()
        self.ask((settings.sides, settings.dice), partial(_count, settings.sides, settings.dice))
        self._look_up()

    def show_result(self, result: PrimeTable | None) -> None:
        self.map.show_map(_heat_map(result) if result else None)
        self.headline.setText(result.finding if result else "")
        self.explanation.say(result.explanation if result else "")
        self.classes.show_table(self.table() or Table())
        self._look_up()

    def _look_up(self) -> None:
        typed = self.bench.lab.prime.roll
        try:
            self._mark(self.result.look_up(typed) if self.result else None, f"{typed.strip()} is ")
        except InputError as error:
            self._mark(None, str(error))

    def _mark(self, cell: tuple[int, int] | None, lead: str) -> None:
        table, heat_map = self.result, self.map.heat_map
        self.looked_up.say((lead + (_cell_text(table, *cell) + "." if cell else "")) if table else "")
        if heat_map:
            self.map.show_map(replace(heat_map, marked=frozenset([cell] if cell else [])))

    def picture(self) -> HeatMap | None:
        return self.map.heat_map

    def table(self) -> Table | None:
        if (table := self.result) is None:
            return None
        rolls = table.sides**table.dice
        rows = [
            (whole_cell(each.ways), fraction_cell(each.ways, rolls), Cell(f"{each.cells:,}"), Cell(str(each.special)))
            for each in table.classes
        ]
        return Table(columns("Ways", "Chance", "Results", "Special"), rows, f"Prime dice, {table.dice}d{table.sides}")
