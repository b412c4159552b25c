"""What the lab's pages have in common."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHBoxLayout

from desktop_app.model.basics.table import Table
from desktop_app.model.dice.lab.setup import DiceLab, DiceRow
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.picture import Picture
from desktop_app.ui.charts.odds_scene import OddsPicture
from desktop_app.ui.dice.bench import Bench, SolvedRoll
from desktop_app.ui.widgets.basics import Choice, Note, Part, column, label, prose, row
from desktop_app.ui.widgets.fields import Field, whole_number
from desktop_app.ui.widgets.panel import Panel

Result = TypeVar("Result")
AXIS = "N: total"
WORKING = "Working it out…"
_PATIENCE_MS = 300  # After this, a result that no longer fits the settings is taken off the page.


class LabPage(Panel):
    title: ClassVar[str]
    tip: ClassVar[str]
    settings: ClassVar[str] = ""  # The field of `DiceLab` that it edits.
    takes_text: ClassVar[bool] = False

    def __init__(self, context: Context) -> None:
        self.bench = context.service(Bench)
        super().__init__(context, self.bench.changed)
        self.headline = prose(role="headline")
        self.problem = Note("problem")
        self.job = context.jobs.new_job(self.title)
        self._clear: Callable[[], object] = lambda: None
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(lambda: self.job.running and self._clear())
        self._numbers: dict[str, Field] = {}

    def picture(self) -> Picture | None:
        raise NotImplementedError

    def table(self) -> Table | None:
        raise NotImplementedError

    def excerpt(self) -> DiceLab:
        """A lab with only what this page shows."""
        own = {self.settings: getattr(self.bench.lab, self.settings)} if self.settings else {}
        return replace(DiceLab(rows=(), tables=(), page=self.title), **own)

    def take_text(self, text: str) -> None:
        """Text pasted or dropped on the page, if it `takes_text`."""
        raise NotImplementedError

    def lay_out(self, controls: QHBoxLayout, body: Part, *below: Part) -> None:
        self.setLayout(column(controls, self.problem, self.headline, body, *below, spacing=8, margin=10, grow=body))

    def ask(self, question: Hashable, work: Callable[[], Result], show: Callable[[Result | None], object]) -> None:
        """Do `work` in the background, unless `question` is the last one asked. `show` gets None if it fails."""

        def fail(message: str) -> None:
            show(None)
            self.headline.setText(message)

        if question != self.job.question:
            self._clear = partial(fail, WORKING)
            self._patience.start()
        self.job.ask(question, work, show, fail)

    def change(self, what: str, *, typing: bool = False, **changes: Any) -> None:
        changed = replace(getattr(self.bench.lab, self.settings), **changes)
        self.bench.edit(f"change {what}", typing=typing, **{self.settings: changed})

    def number_field(self, key: str, name: str, low: int, high: int, width: int = 56) -> Field:
        """A field for a whole number among this page's settings; `show_numbers` keeps it up to date."""
        parse = whole_number(low, high)
        field = self._numbers[key] = Field(name, lambda text: parse(text.replace(",", "")), role="stat")
        field.setFixedWidth(width)
        field.accepted.connect(
            lambda text: self.change(name.lower(), typing=True, **{key: parse(text.replace(",", ""))})
        )
        field.problem_changed.connect(self._show_half_typed)
        return field

    def show_numbers(self) -> None:
        for key, field in self._numbers.items():
            field.show_value(str(getattr(getattr(self.bench.lab, self.settings), key)))

    def _show_half_typed(self) -> None:
        fields = self._numbers.values()
        self.problem.say("\n".join(f"{each.accessibleName()}: {each.problem}" for each in fields if each.problem))


class RollPage(LabPage):
    """A page about the selected roll."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.choice = Choice(name="Roll")
        self.choice.setMinimumWidth(130)
        self.choice.setMaximumWidth(210)
        self.choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.choice.chosen.connect(self.bench.select)

    def controls(self, *parts: Part) -> QHBoxLayout:
        return row(label("Roll", "muted"), self.choice, *parts, spacing=8)

    def refresh(self) -> None:
        bench = self.bench
        names = (roll.name if (roll := bench.roll(each)) else each.expression for each in bench.lab.rows)
        self.choice.set_options([(index, name[:60]) for index, name in enumerate(names)])
        self.choice.show_value(bench.selected)
        self.show_numbers()
        if roll := bench.current:
            self.show_roll(roll)
        else:
            self.job.drop()
            self.show_result(None)
            self.headline.setText(WORKING if bench.working else "Type a roll in the Rolls panel.")

    def show_roll(self, roll: SolvedRoll) -> None:
        raise NotImplementedError

    def show_result(self, result: Any) -> None:
        """Put a result on the page, or with None take it off."""
        raise NotImplementedError

    def excerpt(self) -> DiceLab:
        roll = self.bench.current
        return replace(super().excerpt(), rows=(DiceRow(roll.evaluation.expression, roll.colour),) if roll else ())


def histogram(roll: SolvedRoll | None) -> OddsPicture:
    if roll is None:
        return OddsPicture(axis_label=AXIS, plots="histogram")
    return OddsPicture(roll.series, AXIS, roll.name, roll.evaluation.summary, plots="histogram")
