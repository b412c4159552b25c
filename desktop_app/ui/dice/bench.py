"""What the lab's panels share: the typed rolls, their results, and which of them is selected."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Any, Literal

from PySide6.QtCore import QObject, QSignalBlocker, Signal

from desktop_app.model.basics.distribution import Distribution
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import tidy
from desktop_app.model.dice.evaluation import Evaluation, evaluate
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.lab.setup import DiceLab, DiceRow
from desktop_app.model.dice.notation.remarks import NotationError
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.jobs import Job
from desktop_app.ui.charts.odds import Series

_COMMENT = re.compile(r' # ?([^"\]]+)$')
_LONG_TEXT = 30


@dataclass(frozen=True, slots=True)
class SolvedRoll:
    """A row that could be worked out."""

    evaluation: Evaluation
    distribution: Distribution | None  # None unless it is one result in numbers, small enough to chart.
    colour: int = 0
    setting: str = ""  # Such as "n = 3", if it is one result of a sweep.

    @classmethod
    def of(cls, evaluation: Evaluation) -> "SolvedRoll":
        for odds in evaluation.results:
            _ = odds.below, odds.deviation  # Cached here, so that the window's thread needn't add them up.
        try:
            return cls(evaluation, evaluation.odds.distribution)
        except InputError:
            return cls(evaluation, None)

    def at(self, place: int) -> "SolvedRoll":
        """One result of a sweep."""
        whole = self.evaluation
        assert whole.sweep
        one = SolvedRoll.of(replace(whole, results=(whole.results[place],), sweep=None))
        return replace(one, colour=self.colour, setting=f"{whole.sweep.name} = {whole.sweep.values[place]}")

    @property
    def name(self) -> str:
        """Its text or, if that is long, its comment."""
        text = tidy(self.evaluation.expression)
        comment = _COMMENT.search(text) if len(text) > _LONG_TEXT else None
        return (comment[1] if comment else text) + f" ({self.setting})" * bool(self.setting)

    @property
    def kind(self) -> Literal["totals", "words", "sweep"]:
        return "sweep" if self.evaluation.sweep else "words" if self.evaluation.words else "totals"

    @property
    def odds(self) -> Odds:
        return self.evaluation.odds

    @property
    def series(self) -> tuple[Series, ...]:
        return (Series(self.name, self.colour, self.distribution),) if self.distribution else ()


def _work_out(text: str) -> SolvedRoll | InputError:
    try:
        return SolvedRoll.of(evaluate(text))
    except NotationError as error:
        return error


class Bench(QObject):
    changed = Signal()
    opened = Signal()  # The selected roll has just been put there to be looked at and edited.

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        self._selected = 0
        self._results: dict[str, SolvedRoll | InputError] = {}
        self._last_good: dict[int, SolvedRoll] = {}  # By the row's colour.
        self._jobs: dict[str, Job] = {}  # One for each text, so that a slow roll holds up no other.
        self._lab: DiceLab | None = None
        context.document.changed.connect(self._follow)
        self._follow()

    @property
    def lab(self) -> DiceLab:
        return self._context.document.workspace.dice

    def edit(self, label: str, *, typing: bool = False, **changes: Any) -> None:
        document = self._context.document
        document.edit(label, replace(document.workspace, dice=replace(self.lab, **changes)), typing=typing)

    def edit_row(self, index: int, label: str, *, typing: bool = False, **changes: Any) -> None:
        rows = list(self.lab.rows)
        rows[index] = replace(rows[index], **changes)
        self.edit(label, typing=typing, rows=tuple(rows))

    def add_row(self, expression: str = "") -> None:
        """Add a roll, in an empty row if there is one, and select it."""
        rows = with_rows(self.lab.rows, [expression])
        self.edit("add roll", rows=rows)
        self.select([row.expression for row in rows].index(expression))

    def open_alone(self, expression: str) -> None:
        """Add a roll, and untick the others."""
        earlier = () if self.lab.rows == DiceLab().rows else [replace(row, shown=False) for row in self.lab.rows]
        rows = with_rows(earlier, [expression])
        self.edit("open mechanic", rows=rows)
        self.select([row.expression for row in rows].index(expression))
        self.opened.emit()

    @property
    def selected(self) -> int:
        return max(0, min(self._selected, len(self.lab.rows) - 1))

    def select(self, index: int) -> None:
        if index != self.selected:
            self._selected = index
            self.changed.emit()

    def result(self, row: DiceRow) -> SolvedRoll | InputError | None:
        """None while it is being worked out, or if the row is empty."""
        return self._results.get(row.expression)

    def roll(self, row: DiceRow) -> SolvedRoll | None:
        """The row's result, or its last good one while its text is half typed."""
        roll = self._last_good.get(row.colour) if isinstance(self.result(row), InputError | None) else self.result(row)
        return replace(roll, colour=row.colour) if isinstance(roll, SolvedRoll) and row.expression.strip() else None

    @property
    def shown(self) -> list[SolvedRoll]:
        return [roll for row in self.lab.rows if row.shown and (roll := self.roll(row))]

    @property
    def current(self) -> SolvedRoll | None:
        return self.roll(self.lab.rows[self.selected]) if self.lab.rows else None

    @property
    def working(self) -> bool:
        return bool(self._jobs)

    def _follow(self) -> None:
        if self.lab == self._lab:
            return
        before = {row.colour: row.expression for row in self._lab.rows} if self._lab else {}
        if sum(before.get(row.colour) != row.expression for row in self.lab.rows) > 1:
            self._last_good = {}  # These are other rolls altogether, not one being typed.
        self._lab = self.lab
        wanted = dict.fromkeys(row.expression for row in self.lab.rows if row.expression.strip())
        self._results = {
            text: result
            for text, result in self._results.items()
            if text in wanted and isinstance(result, SolvedRoll | NotationError)  # A cancelled roll gets another try.
        }
        for text in self._jobs.keys() - wanted.keys():
            self._retire(text)
        with QSignalBlocker(self):  # Quick results are announced once, below.
            for text in wanted:
                if text not in self._results and text not in self._jobs:
                    job = self._jobs[text] = self._context.jobs.new_job("Rolling")
                    job.ask(text, partial(_work_out, text), partial(self._finish, text), partial(self._finish, text))
        self._announce()

    def _retire(self, text: str) -> None:
        job = self._jobs.pop(text)
        job.drop()
        job.deleteLater()

    def _finish(self, text: str, result: SolvedRoll | InputError | str) -> None:
        self._retire(text)
        self._results[text] = InputError(result) if isinstance(result, str) else result
        self._announce()

    def _announce(self) -> None:
        self._last_good = {row.colour: roll for row in self.lab.rows if (roll := self.roll(row))}
        self.changed.emit()


def with_rows(rows: Iterable[DiceRow], expressions: Iterable[str]) -> tuple[DiceRow, ...]:
    """`rows` with each of `expressions` shown: in its own row, an empty one or a new one."""
    result = list(rows)
    for expression in expressions:
        texts = [row.expression for row in result]
        place = next((texts.index(text) for text in (expression, "") if text in texts), None)
        if place is None:
            used = {row.colour for row in result}
            result.append(DiceRow(expression, next(colour for colour in count() if colour not in used)))
        else:
            result[place] = DiceRow(expression, result[place].colour)
    return tuple(result)
