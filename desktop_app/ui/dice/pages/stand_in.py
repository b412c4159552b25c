"""Reading the roll as another die: the best ranges, a fair table, and the user's own."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from desktop_app.model.basics.table import Cell, Column, Table
from desktop_app.model.dice.lab.fair import fair_table
from desktop_app.model.dice.lab.ranges import RangeTable
from desktop_app.model.dice.lab.setup import StandIn
from desktop_app.model.dice.lab.stand_in import MAX_FACES, best_stand_in, own_stand_in, totals_text
from desktop_app.ui.dice.bench import SolvedRoll
from desktop_app.ui.dice.drawing.cells import columns, gap_cell, percent_cell, points, whole_cell
from desktop_app.ui.dice.drawing.pictures import PictureView, ShareStrips, Strip
from desktop_app.ui.dice.pages.base import RollPage, or_reason
from desktop_app.ui.widgets.basics import Note, column, label, row, tool_button
from desktop_app.ui.widgets.table_view import TableView

_NAMES = ("Best ranges", "Exactly fair", "Your ranges")
_FITS_A_CELL, _CUT_IN_A_CELL, _LONGEST_LIST = 14, 24, 400  # Characters.
_COLUMNS = columns("Face", "Totals", "Ways", "Chance", "Error", words=["Face", "Totals"])


class _Scored(NamedTuple):
    roll: SolvedRoll
    sides: int
    tables: list[Strip | str]  # For each of `_NAMES`, the table or why there is none.


def _score(roll: SolvedRoll, wanted: StandIn) -> _Scored:
    def strip(name: str, table: RangeTable) -> Strip:
        return Strip(name, table, [totals_text(slot.totals, roll.odds) for slot in table.slots])

    best = or_reason(lambda: strip(_NAMES[0], best_stand_in(roll.odds, wanted.sides)))
    fair: Strip | str = "None."
    if isinstance(best, Strip) and best.table.error == 0:
        fair = strip(_NAMES[1], best.table)
    elif 2 <= wanted.sides <= MAX_FACES:
        search = fair_table(roll.odds, wanted.sides)
        verdict = "None exists." if search.settled else "None was found."
        fair = strip(_NAMES[1], search.table) if search.table else f"{verdict} {search.reason}"
    own = or_reason(lambda: strip(_NAMES[2], own_stand_in(roll.odds, wanted.own_ranges)))
    return _Scored(roll, wanted.sides, [best, fair, own])


def _rows(strip: Strip) -> list[tuple[Cell, ...]]:
    return [
        (Cell(str(face)), Cell(text), whole_cell(slot.ways), percent_cell(slot.chance), gap_cell(slot.gap))
        for face, (slot, text) in enumerate(zip(strip.table.slots, strip.labels, strict=True), 1)
    ]


def _error_text(table: RangeTable) -> str:
    error = table.error
    exactly = f" ({error})" if error.denominator < 10**4 else ""
    return f"off by up to {points(error)} points{exactly}" if error else "exactly fair"


def _verdict(scored: _Scored) -> str:
    best, fair, _ = scored.tables
    if isinstance(best, str):
        return best
    scattered = " A scattered table is exactly fair." if isinstance(fair, Strip) and best.table.error else ""
    return f"As a d{scored.sides}, the best ranges of {scored.roll.name[:60]} are {_error_text(best.table)}.{scattered}"


class _Scoresheet(QFrame):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.note = Note()
        self.faces = TableView(name, sortable=False)
        self.faces.row_chosen.connect(self._spell_out)
        self.in_full = Note()
        parts = (label(name, "heading"), self.note, self.in_full, self.faces)
        self.setLayout(column(*parts, spacing=3, grow=self.faces))

    def _spell_out(self, index: int) -> None:
        """The totals of a face, where its cell is too narrow for them."""
        text = self.faces.table.rows[index][1].text
        rest = "… Copy the table for the rest." if len(text) > _LONGEST_LIST else ""
        self.in_full.say(f"Face {index + 1}: {text[:_LONGEST_LIST]}{rest}" if len(text) > _FITS_A_CELL else "")

    def show_strip(self, strip: Strip | str) -> None:
        self.faces.select_row(None)
        self.in_full.say("")
        if isinstance(strip, str):
            self.note.say(strip)
            self.faces.show_table(Table())
            return
        self.note.say(f"As a d{len(strip.labels)}: {_error_text(strip.table)}")
        # Three tables share the width, so the first heading is cut down and long counts of ways are left out.
        rest = 2 if max(slot.ways for slot in strip.table.slots) < 10**5 else 3
        titles = (Column("#", "The face"), _COLUMNS[1], *_COLUMNS[rest:])
        self.faces.show_table(Table(titles, [cells[:2] + cells[rest:] for cells in _rows(strip)], strip.name))
        if len(strip.labels[0]) > _CUT_IN_A_CELL:
            self.faces.selectRow(0)


class StandInPage(RollPage[_Scored]):
    title = "Stand-in"
    tip = "Read this roll as a d2, d3, d4, d6 or any other die"
    settings = "stand_in"

    def build(self) -> None:
        self.sides = self.number_field("sides", 2, MAX_FACES)
        self.presets = {
            sides: tool_button("", f"As a d{sides}", partial(self.change, "sides", sides=sides), f"d{sides}")
            for sides in (2, 3, 4, 6)
        }
        tip = "The totals for each face, with / between."
        self.own = self.setting_field("own_ranges", "Your ranges", placeholder="3-9 / 10-11 / 12-18", tip=tip)
        self.strips = PictureView("The tables as bars")
        self.sheets = [_Scoresheet(name) for name in _NAMES]
        sheets = row(*self.sheets, spacing=12)
        for place, share in enumerate((6, 7, 6)):  # A fair table has the longest lists of totals.
            sheets.setStretch(place, share)
        die = (label("as a d", "muted"), self.sides, row(*self.presets.values(), spacing=3))
        self.lay_out(
            self.controls(*die, label("  Your ranges", "muted"), self.own), column(self.strips, sheets, grow=sheets)
        )

    def show_roll(self, roll: SolvedRoll) -> None:
        wanted = self.bench.lab.stand_in
        self.ask((roll, wanted), partial(_score, roll, wanted))

    def show_result(self, result: _Scored | None) -> None:
        for sheet, strip in zip(self.sheets, result.tables if result else [""] * len(_NAMES), strict=True):
            sheet.show_strip(strip)
        self.headline.setText(_verdict(result) if result else "")
        picture = self.picture()
        self.strips.show_picture(picture)
        self.strips.setFixedHeight(76 * len(picture.strips) if picture else 0)

    def picture(self) -> ShareStrips | None:
        scored = self.result
        strips = [strip for strip in scored.tables if isinstance(strip, Strip)] if scored else []
        if scored is None or not strips:
            return None
        return ShareStrips(strips, f"{scored.roll.name} as a d{scored.sides}", self.headline.text())

    def table(self) -> Table | None:
        if (picture := self.picture()) is None:
            return None
        rows = [(Cell(strip.name), *cells) for strip in picture.strips for cells in _rows(strip)]
        return Table((*columns("Table", words=["Table"]), *_COLUMNS), rows, picture.title)
