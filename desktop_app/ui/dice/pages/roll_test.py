"""The roll test: simulated or real rolls against the exact odds."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QMimeData, QSignalBlocker, Signal
from PySide6.QtWidgets import QPlainTextEdit

from desktop_app.files.rolls import AmbiguousRolls, RollColumns, read_rolls
from desktop_app.files.user_files import LARGEST_FILE
from desktop_app.model.basics.distribution import Distribution
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.table import Cell, Table
from desktop_app.model.basics.wording import counted
from desktop_app.model.dice.figures import chance_decimal, decimal, scientific, span_text
from desktop_app.model.dice.lab.fit import MAX_ROLLS, Bin, ChiSquare, Fit, check_rolls, simulate
from desktop_app.model.dice.lab.setup import DiceLab, RollTest
from desktop_app.ui.charts.odds import Series
from desktop_app.ui.charts.odds_chart import OddsChart
from desktop_app.ui.charts.odds_scene import OddsPicture
from desktop_app.ui.dice.bench import SolvedRoll
from desktop_app.ui.dice.drawing.cells import LazyRows, columns
from desktop_app.ui.dice.pages.base import RollPage, histogram
from desktop_app.ui.widgets.basics import Choice, Note, Segments, button, column, framed, label, row, tool_button
from desktop_app.ui.widgets.dialogs import ask_open_path
from desktop_app.ui.widgets.fields import is_undo_or_redo
from desktop_app.ui.widgets.table_view import TableView

_LONGEST_EDITED = 50_000  # Characters. Longer text is only previewed, as laying it out would stall the window.
_LARGEST_SEED = 999_999_999


class _Tested(NamedTuple):
    roll: SolvedRoll
    counts: Mapping[int, int]
    fit: Fit
    layout: RollColumns | None = None
    choices: tuple[RollColumns, ...] = ()


def _test(roll: SolvedRoll, settings: RollTest) -> _Tested | AmbiguousRolls:
    if settings.source == "simulated":
        counts = simulate(roll.odds, settings.rolls, settings.seed)
        return _Tested(roll, counts, check_rolls(roll.odds, counts))
    if not settings.real_rolls.strip():
        raise InputError("Paste your rolls in the box, or open a file of them.")
    try:
        rolls = read_rolls(settings.real_rolls, set(roll.odds.outcomes), settings.layout)
    except AmbiguousRolls as question:
        return question
    return _Tested(roll, rolls.counts, check_rolls(roll.odds, rolls.counts), rolls.layout, rolls.choices)


def _figures(test: ChiSquare) -> str:
    p_value = "< 0.0001" if test.p_value < 1e-4 else f"= {test.p_value:.4f}"
    size = f"{test.statistic:,.4f}" if test.statistic < 1e9 else "over a billion"
    return f"chi-square {size}, {test.freedom:,} df, p {p_value}"


def _table(tested: _Tested) -> Table:
    fit = tested.fit

    def make(cell: Bin | int) -> tuple[Cell, ...]:
        if not isinstance(cell, Bin):
            return Cell(f"{cell} (impossible)"), Cell(f"{fit.impossible[cell]:,}"), Cell("0"), Cell("–")
        expected = decimal(cell.expected, 1) if cell.expected >= 1 else chance_decimal(cell.expected, 2)
        share = cell.observed / cell.expected if cell.expected else 0
        ratio = decimal(share, 2) if share < 10**6 else scientific(share)
        return Cell(span_text(cell.low, cell.high)), Cell(f"{cell.observed:,}"), Cell(expected), Cell(ratio)

    titles = columns("Total", "Observed", "Expected", "Ratio", words=["Total"])
    cells: list[Bin | int] = [*fit.impossible, *(fit.pooled or fit.unpooled).cells]
    return Table(titles, LazyRows(cells, make), f"Roll test of {tested.roll.name}")


class _RollsBox(QPlainTextEdit):
    edited = Signal(str)

    def __init__(self) -> None:
        super().__init__(placeholderText="Totals such as 11 9 14, “count total” lines, or CSV", tabChangesFocus=True)
        self.setAccessibleName("Real rolls")
        self.setUndoRedoEnabled(False)
        self._value = ""
        self.textChanged.connect(self._report)

    def show_value(self, value: str) -> None:
        if value != self._value:
            self._value, long = value, len(value) > _LONGEST_EDITED
            with QSignalBlocker(self):
                self.setPlainText(f"{value[:2000]}\n… and more: too long to edit here" if long else value)
            self.setReadOnly(long)

    def _report(self) -> None:
        self._value = self.toPlainText()
        self.edited.emit(self._value)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if len(source.text()) > _LONGEST_EDITED:
            self.textCursor().removeSelectedText()
            self.edited.emit(f"{self._value}\n{source.text()}".lstrip("\n"))
        else:
            super().insertFromMimeData(source)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and is_undo_or_redo(event):
            return False  # Undo is the window's.
        return super().event(event)


class RollTestPage(RollPage[_Tested | AmbiguousRolls]):
    title = "Roll test"
    tip = "Roll it many times, or check real rolls against it"
    settings = "roll_test"
    takes_text = True

    def build(self) -> None:
        self.source = Segments([("simulated", "Simulated"), ("real", "Real rolls")])
        self.source.chosen.connect(self._choose_source)
        self.rolls = self.number_field("rolls", 1, MAX_ROLLS, 84)
        self.seed = self.number_field("seed", 0, _LARGEST_SEED, 64)
        presets = {100: "100", 1000: "1,000", MAX_ROLLS: "10 million"}
        self.presets = {
            rolls: tool_button("", f"Roll {text} times", partial(self.change, "rolls", rolls=rolls), text)
            for rolls, text in presets.items()
        }
        self.again = button("Roll again", self._roll_again, tip="With the next seed")
        count = (label("Rolls", "muted"), self.rolls, row(*self.presets.values(), spacing=3))
        self._simulated = framed(row(*count, label(" Seed", "muted"), self.seed, self.again))
        self.open_button = button("Open file…", self._open)
        self.columns = Choice(name="What the columns hold")
        self.columns.setPlaceholderText("Choose what the columns hold")
        self.columns.setFixedWidth(340)
        self.columns.chosen.connect(lambda key: self.change("columns", layout=key))
        self._real = framed(row(self.open_button, button("Clear", partial(self.take_text, "")), self.columns))
        self.box = _RollsBox()
        self.box.setFixedHeight(130)
        self.box.edited.connect(partial(self.take_text, typing=True))
        self.figures = Note()
        self.chart = OddsChart()
        self.cells = TableView("Observed and expected", sortable=False)
        side = framed(column(self.box, self.cells, grow=self.cells))
        side.setFixedWidth(320)
        body = column(self.figures, results := row(self.chart, side, spacing=14, grow=self.chart), grow=results)
        self.lay_out(self.controls(self.source, self._simulated, self._real, None), body)

    def refresh(self) -> None:
        settings = self.bench.lab.roll_test
        self.source.show_value(settings.source)
        self._simulated.setVisible(settings.source == "simulated")
        for widget in (self._real, self.box):
            widget.setVisible(settings.source == "real")
        self.box.show_value(settings.real_rolls)
        super().refresh()

    def show_roll(self, roll: SolvedRoll) -> None:
        settings = self.bench.lab.roll_test
        self.ask((roll, settings), partial(_test, roll, settings))

    def show_result(self, result: _Tested | AmbiguousRolls | None) -> None:
        tested = result if isinstance(result, _Tested) else None
        choices = result.choices if result is not None else ()
        self.columns.set_options([(layout.key, layout.description) for layout in choices])
        self.columns.show_value(tested.layout.key if tested and tested.layout else None)
        self.columns.setVisible(bool(choices))
        self.cells.show_table(_table(tested) if tested else Table())
        self.headline.setText(tested.fit.verdict if tested else str(result or ""))
        self.figures.say(self._figures_text(tested.fit) if tested else "")
        self.chart.show_odds(self._odds(tested) if tested else histogram(self.roll))

    def _figures_text(self, fit: Fit) -> str:
        text = f"{counted(fit.rolls, 'roll')}."
        if fit.pooled and fit.pooled.freedom < fit.unpooled.freedom:
            return f"{text} With sparse totals pooled: {_figures(fit.pooled)}. Unpooled: {_figures(fit.unpooled)}."
        return f"{text} Pearson's {_figures(fit.pooled)}." if fit.pooled else text

    def _odds(self, tested: _Tested) -> OddsPicture:
        roll, every = tested.roll, sum(tested.counts.values())
        # An impossible total is named in the verdict; charted, a wild one would squash the axis.
        totals = [total for total in sorted(tested.counts) if total not in tested.fit.impossible]
        if not (roll.distribution and tested.fit.rolls):
            return histogram(roll)
        observed = Distribution(
            np.array([tested.counts[total] / tested.fit.rolls for total in totals]), np.array(totals)
        )
        series = (Series("Observed", roll.colour + 1, observed), Series("Expected", roll.colour, roll.distribution))
        return replace(histogram(roll), series=series, title=f"{counted(every, 'roll')} of {roll.name}")

    def _roll_again(self) -> None:
        self.change("seed", seed=(self.bench.lab.roll_test.seed + 1) % (_LARGEST_SEED + 1))

    def _choose_source(self, source: str) -> None:
        self.change("source of rolls", source=source)
        if source == "real":
            self.box.setFocus()

    def take_text(self, text: str, typing: bool = False) -> None:
        if len(text) > LARGEST_FILE:
            self.context.warning.emit("That is too much text. Give each total once, with its count.")
            return
        # An answer about the columns holds while the text is added to or corrected, not when it is replaced.
        before = self.bench.lab.roll_test
        same = typing and text and abs(len(text) - len(before.real_rolls)) == 1
        self.change("rolls", typing=typing, source="real", real_rolls=text, layout=before.layout if same else "")

    def _open(self) -> None:
        if path := ask_open_path(self, "Open rolls", "Rolls (*.txt *.csv *.tsv *.log);;All files (*)"):
            self.take_file(path)

    def picture(self) -> OddsPicture | None:
        if not isinstance(self.result, _Tested) or not self.chart.odds.series:
            return None
        return replace(self.chart.odds, subtitle=f"{self.headline.text()} {self.figures.text()}")

    def table(self) -> Table:
        return self.cells.table

    def excerpt(self) -> DiceLab:
        settings, tally = self.bench.lab.roll_test, ""
        if settings.source == "real" and isinstance(self.result, _Tested):
            tally = "total,count\n" + "".join(
                f"{total},{count}\n" for total, count in sorted(self.result.counts.items())
            )
        return replace(super().excerpt(), roll_test=replace(settings, real_rolls=tally, layout=""))
