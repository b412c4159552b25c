"""Random tables: entries with the shares wanted, fitted to a roll."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QLabel

from desktop_app.files.table_text import as_csv, as_markdown
from desktop_app.model.basics.table import Cell, Table
from desktop_app.model.dice.figures import exact_percent
from desktop_app.model.dice.lab.random_tables import MAX_ENTRIES, FittedTable, fit_table, read_entries, read_share
from desktop_app.model.dice.lab.setup import DiceLab, RandomTable, TableEntry
from desktop_app.model.dice.lab.stand_in import totals_text
from desktop_app.ui.dice.drawing.cells import columns, percent_cell, points
from desktop_app.ui.dice.drawing.pictures import RIGHT, PictureView, ShareStrips, Strip, TablePicture
from desktop_app.ui.dice.pages.base import LabPage, or_reason, restock
from desktop_app.ui.widgets.basics import Choice, button, column, label, row, scrolling, tool_button
from desktop_app.ui.widgets.fields import Field
from desktop_app.ui.widgets.table_export import copy_table

_WIDTHS = {"range": 96, "share": 72, "wanted": 70, "chance": 92, "remove": 26}
_SHARE_TIP = "A weight such as 3, or a part of the whole such as 25% or 1/6."


def _cell(kind: str, text: str = "", role: str = "") -> QLabel:
    made = label(text, role)
    made.setFixedWidth(_WIDTHS[kind])
    made.setAlignment(RIGHT if kind in ("wanted", "chance") else Qt.AlignmentFlag.AlignCenter)
    return made


class _EntryField(Field):
    pasted_lines = Signal(str)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pasted = QGuiApplication.clipboard().text() if event.matches(QKeySequence.StandardKey.Paste) else ""
        if len(pasted.strip().splitlines()) > 1:
            self.pasted_lines.emit(pasted)
        else:
            super().keyPressEvent(event)


class _EntryRow(QFrame):
    def __init__(self, number: int, remove: Callable[[], object]) -> None:
        super().__init__()
        self.range = _cell("range", role="heading")
        self.wanted, self.chance = _cell("wanted", role="muted"), _cell("chance")
        self.text = _EntryField(f"Entry {number}", placeholder="What happens")
        self.share = Field(f"Share of entry {number}", read_share, tip=_SHARE_TIP, role="stat")
        self.share.setFixedWidth(_WIDTHS["share"])
        self.remove = tool_button("close", "Remove this entry", remove)
        self.remove.setFixedWidth(_WIDTHS["remove"])
        self.setLayout(row(self.range, self.text, self.share, self.wanted, self.chance, self.remove, grow=self.text))


class RandomTablesPage(LabPage[FittedTable | str]):
    title = "Random tables"
    tip = "Encounters, rumours or effects, with ranges that fit the shares you want"
    takes_text = True

    def build(self) -> None:
        self._index = 0
        self._random = random.Random()
        self.choice = Choice(name="Table")
        self.choice.setFixedWidth(190)
        self.choice.chosen.connect(self.show_table)
        self.new_button = tool_button("add", "Start another table", self._add_table)
        self.delete_button = tool_button("delete", "Delete this table", self._delete_table)
        self.name, self.dice = Field("Table name"), Field("Table dice", placeholder="2d6")
        self.dice.setFixedWidth(130)
        self.name.accepted.connect(lambda text: self._edit("rename table", typing=True, name=text))
        self.dice.accepted.connect(lambda text: self._edit("change table dice", typing=True, expression=text))
        for field in (self.name, self.dice):
            field.returnPressed.connect(partial(self._go_on, -1))
        self.strip = PictureView("The table as a bar")
        self.strip.setFixedHeight(76)
        self.add_button = button("Add entry", self._add_entry)
        self.paste_button = button("Paste entries", self._paste, tip="One a line. A share may follow a tab or comma.")
        self.roll_button = button("Roll on the table", self._roll, role="primary")
        self.markdown_button = button("Copy as Markdown", partial(self._copy, as_markdown))
        self.csv_button = button("Copy as CSV", partial(self._copy, as_csv))
        self._stack = column(spacing=4)
        self.entries: list[_EntryRow] = []
        titles = {"share": "Share", "wanted": "Wanted", "chance": "True chance", "remove": ""}
        cells = (_cell(kind, text, "caption") for kind, text in titles.items())
        header = row(_cell("range", "Roll", "caption"), label("Entry", "caption"), None, *cells)
        self._area = scrolling(column(header, self._stack, None, spacing=4))
        tables = (self.choice, self.new_button, self.delete_button)
        controls = row(
            *tables, label("  Name", "muted"), self.name, label("  Dice", "muted"), self.dice, grow=self.name
        )
        buttons = row(self.add_button, self.paste_button, None, self.markdown_button, self.csv_button, self.roll_button)
        body = column(self.strip, self._area, buttons, None)
        body.setStretch(1, 100)
        self.lay_out(controls, body)

    @property
    def _table(self) -> RandomTable:
        """With no tables, an empty one that the first edit adds."""
        tables = self.bench.lab.tables
        self._index = max(0, min(self._index, len(tables) - 1))
        return tables[self._index] if tables else RandomTable()

    def show_table(self, index: int) -> None:
        self._index = index
        self.outdate()

    def refresh(self) -> None:
        table, tables = self._table, self.bench.lab.tables
        self.choice.set_options(list(enumerate(each.name for each in tables or [table])))
        self.choice.show_value(self._index)
        self.delete_button.setEnabled(bool(tables))
        self.name.show_value(table.name)
        self.dice.show_value(table.expression)
        restock(self, self._stack, self.entries, min(len(table.entries), MAX_ENTRIES), self._entry_row)
        # The buttons follow the entries, until those fill the page.
        self._area.setMaximumHeight((len(self.entries) + 1) * (self.name.sizeHint().height() + 6))
        self._show_problems()
        for line, entry in zip(self.entries, table.entries, strict=False):
            line.text.show_value(entry.text)
            line.share.show_value(entry.share)
        # Names don't change the ranges.
        question = (table.expression, tuple(entry.share for entry in table.entries))
        self.ask(question, partial(or_reason, partial(fit_table, table)))

    def _entry_row(self, index: int) -> _EntryRow:
        line = _EntryRow(index + 1, partial(self._remove_entry, index))
        for key, field in (("text", line.text), ("share", line.share)):
            field.accepted.connect(partial(self._edit_entry, index, key))
            field.returnPressed.connect(partial(self._go_on, index))
        line.text.pasted_lines.connect(self.take_text)
        line.share.problem_changed.connect(self._show_problems)
        return line

    def show_result(self, result: FittedTable | str | None) -> None:
        fitted = result if isinstance(result, FittedTable) else None
        self._show_problems()
        for each in (self.roll_button, self.markdown_button, self.csv_button):
            each.setEnabled(fitted is not None)
        if fitted is None:
            self.headline.setText("" if self.entries else "Add entries, and say what share of rolls each should get.")
            self.strip.show_picture(None)
            for line in self.entries:
                for cell in (line.range, line.wanted, line.chance):
                    cell.setText("–")
            return
        labels = [totals_text(slot.totals, fitted.odds) for slot in fitted.ranges.slots]
        for line, slot, text in zip(self.entries, fitted.ranges.slots, labels, strict=False):
            line.range.setText(text)
            line.wanted.setText(exact_percent(slot.wanted))
            line.chance.setText(exact_percent(slot.chance))
        error = fitted.ranges.error
        fit = f"is within {points(error)} points of" if error else "gets exactly"
        self.headline.setText(f"Every entry {fit} its share. {fitted.remark}".strip())
        self.strip.show_picture(ShareStrips([Strip("True chances", fitted.ranges, labels)]))

    def _show_problems(self) -> None:
        half_typed = (
            f"Entry {n}: {line.share.problem}" for n, line in enumerate(self.entries, 1) if line.share.problem
        )
        self.problem.say(next(half_typed, self.result if isinstance(self.result, str) and self.entries else ""))

    def _go_on(self, index: int) -> None:
        """Enter leads to the next entry, and after the last adds one."""
        if index + 1 == len(self.entries):
            self._add_entry()
        else:
            self.entries[index + 1].text.setFocus()
            self.entries[index + 1].text.selectAll()
            self._area.ensureWidgetVisible(self.entries[index + 1])

    def _edit(self, what: str, *, typing: bool = False, **changes: Any) -> None:
        changed, tables = replace(self._table, **changes), self.bench.lab.tables
        self.bench.edit(what, typing=typing, tables=(*tables[: self._index], changed, *tables[self._index + 1 :]))

    def _edit_entry(self, index: int, key: str, text: str) -> None:
        entries = list(self._table.entries)
        entries[index] = replace(entries[index], **{key: text})
        self._edit(f"change entry {key}", typing=True, entries=tuple(entries))

    def _remove_entry(self, index: int) -> None:
        entries = self._table.entries
        self._edit("remove entry", entries=entries[:index] + entries[index + 1 :])

    def _append(self, entries: tuple[TableEntry, ...], *added: TableEntry) -> None:
        if len(entries) + len(added) > MAX_ENTRIES:
            self.context.notice.emit(f"A table can have {MAX_ENTRIES} entries at most.")
            return
        # Where percentages already fill the table, a plain weight would get nothing.
        if entries and all("%" in entry.share for entry in entries):
            added = tuple(replace(entry, share="5%") if entry.share == "1" else entry for entry in added)
        self._edit("add entries", entries=entries + added)
        self.entries[-1].text.setFocus()
        QTimer.singleShot(0, self, lambda: self._area.verticalScrollBar().setValue(2**30))

    def _add_entry(self) -> None:
        self._append(self._table.entries, TableEntry())

    def _paste(self) -> None:
        self.take_text(QGuiApplication.clipboard().text())

    def take_text(self, text: str) -> None:
        kept = self._table.entries
        while kept[-1:] == (TableEntry(),):  # Rows that wait to be filled in.
            kept = kept[:-1]
        if entries := read_entries(text):
            self._append(kept, *entries)
        else:
            self.context.notice.emit("Copy some lines of text first, one entry on each.")

    def _add_table(self) -> None:
        tables = self.bench.lab.tables
        self._index = len(tables)
        table = RandomTable(entries=(TableEntry(), TableEntry()))
        if (roll := self.bench.current) and roll.kind == "totals":
            table = replace(table, expression=roll.evaluation.expression)
        self.bench.edit("add table", tables=(*tables, table))
        self.name.setFocus()
        self.name.selectAll()

    def _delete_table(self) -> None:
        tables = self.bench.lab.tables
        self.bench.edit("delete table", tables=tables[: self._index] + tables[self._index + 1 :])

    def _roll(self) -> None:
        if isinstance(self.result, FittedTable) and not self.job.running:
            total, index = self.result.roll(self._random)
            self.headline.setText(f"Rolled {total}: {self._table.entries[index].text or f'entry {index + 1}'}")

    def _copy(self, form: Callable[[Table], str]) -> None:
        if table := self.table():
            copy_table(self, table, form)

    def picture(self) -> TablePicture | None:
        table = self.table()
        return TablePicture(table, f"Roll {self._table.expression}.") if table else None

    def table(self) -> Table | None:
        table, fitted = self._table, self.result
        if not isinstance(fitted, FittedTable) or self.job.running:
            return None
        rows = [
            (Cell(totals_text(slot.totals, fitted.odds)), Cell(entry.text), percent_cell(slot.chance))
            for entry, slot in zip(table.entries, fitted.ranges.slots, strict=True)
        ]
        return Table(
            columns(table.expression, "Result", "Chance", words=[table.expression, "Result"]), rows, table.name
        )

    def excerpt(self) -> DiceLab:
        return replace(super().excerpt(), tables=(self._table,))
