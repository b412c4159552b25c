"""What the lab's pages have in common."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLayout, QLineEdit, QWidget

from desktop_app.files.user_files import read_text
from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.basics.table import Table
from desktop_app.model.dice.lab.setup import DiceLab, DiceRow
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.picture import Picture
from desktop_app.ui.charts.odds_scene import OddsPicture
from desktop_app.ui.dice.bench import Bench, SolvedRoll
from desktop_app.ui.widgets.basics import Choice, Note, Part, column, framed, label, prose, row
from desktop_app.ui.widgets.dialogs import attempt
from desktop_app.ui.widgets.fields import Check, Field, whole_number
from desktop_app.ui.widgets.focus import order_tabs
from desktop_app.ui.widgets.panel import Panel

Result = TypeVar("Result")
Item = TypeVar("Item", bound=QWidget)
AXIS = "N: total"
WORKING = "Working it out…"
_PATIENCE_MS = 300  # After this, a result that no longer fits the settings is taken off the page.


def or_reason(work: Callable[[], Result]) -> Result | str:
    """What `work` gives, or else why it can't be done."""
    try:
        return work()
    except InputError as error:
        return str(error)


class LabPage(Panel, Generic[Result]):
    """A page asks for its result as it refreshes, and shows it when it comes."""

    title: ClassVar[str]
    tip: ClassVar[str]
    settings: ClassVar[str] = ""  # The field of `DiceLab` that it edits.
    takes_text: ClassVar[bool] = False

    def __init__(self, context: Context) -> None:
        self.bench = context.service(Bench)
        super().__init__(context, self.bench.changed)
        self.result: Result | None = None
        self.headline = prose(role="headline")
        self.problem = Note("problem")
        self.job = context.jobs.new_job(self.title)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(lambda: self.take_result(None, WORKING) if self.job.running else None)
        self._fields: dict[str, Field] = {}
        self.build()

    def build(self) -> None:
        """Make the widgets, and `lay_out` them."""
        raise NotImplementedError

    def refresh(self) -> None:
        for key, field in self._fields.items():
            field.show_value(str(getattr(getattr(self.bench.lab, self.settings), key)))

    def show_result(self, result: Result | None) -> None:
        """Put a result on the page, or with None take it off."""
        raise NotImplementedError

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

    def take_file(self, path: Path) -> None:
        def read() -> None:
            with located(path.name):
                self.take_text(read_text(path))

        attempt(self, read)

    def lay_out(self, controls: QHBoxLayout, body: Part, *below: Part) -> None:
        self.setLayout(column(controls, self.problem, self.headline, body, *below, spacing=8, margin=10, grow=body))

    def ask(self, question: Hashable, work: Callable[[], Result]) -> None:
        """Do `work` in the background, unless `question` is the last one asked."""
        if question != self.job.question:
            self._patience.start()
        self.job.ask(question, work, self.take_result, partial(self.take_result, None))

    def wait_for_roll(self, hint: str) -> None:
        self.job.drop()
        self.take_result(None, WORKING if self.bench.working else hint)

    def take_result(self, result: Result | None, reason: str = "") -> None:
        self.result = result
        self.show_result(result)
        if reason:
            self.headline.setText(reason)

    def change(self, what: str, *, typing: bool = False, **changes: Any) -> None:
        changed = replace(getattr(self.bench.lab, self.settings), **changes)
        self.bench.edit(f"change {what}", typing=typing, **{self.settings: changed})

    def setting_field(self, key: str, name: str, parse: Check = str, **look: str) -> Field:
        """A field that edits and follows one of this page's settings."""
        field = self._fields[key] = self.reporting(Field(name, parse, **look))
        field.accepted.connect(lambda text: self.change(name.lower(), typing=True, **{key: parse(text)}))
        return field

    def number_field(self, key: str, low: int, high: int, width: int = 56) -> Field:
        parse = whole_number(low, high)
        field = self.setting_field(key, key.capitalize(), lambda text: parse(text.replace(",", "")), role="stat")
        field.setFixedWidth(width)
        return field

    def reporting(self, field: Field) -> Field:
        """`field`, with the reason for its half-typed text shown above the headline."""
        field.problem_changed.connect(self._show_half_typed)
        return field

    def _show_half_typed(self) -> None:
        fields = self.findChildren(Field)
        self.problem.say("\n".join(f"{each.accessibleName()}: {each.problem}" for each in fields if each.problem))


class RollPage(LabPage[Result]):
    """A page about the selected roll. Of a sweep it shows one result, which the user chooses."""

    takes_any_roll: ClassVar[bool] = False  # Whether it also takes words, and a sweep as a whole.
    roll: SolvedRoll | None = None  # What it is about.

    def controls(self, *parts: Part) -> QHBoxLayout:
        self.choice = Choice(name="Roll")
        self.choice.setMinimumWidth(130)
        self.choice.setMaximumWidth(210)
        self.choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.choice.chosen.connect(self.bench.select)
        self.swept = Choice(name="Value of the sweep")
        self.swept.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.swept.chosen.connect(lambda _: self.refresh())
        return row(label("Roll", "muted"), self.choice, self.swept, *parts, spacing=8)

    def refresh(self) -> None:
        bench = self.bench
        names = (roll.name if (roll := bench.roll(each)) else each.expression for each in bench.lab.rows)
        self.choice.set_options([(index, name[:60]) for index, name in enumerate(names)])
        self.choice.show_value(bench.selected)
        super().refresh()
        roll = self._chosen_result(bench.current)
        self.roll = roll if roll and (roll.kind == "totals" or self.takes_any_roll) else None
        if self.roll:
            self.show_roll(self.roll)
        elif roll:
            self.wait_for_roll("This page needs totals, and this roll gives words. See Distributions or Table.")
        else:
            self.wait_for_roll("Type a roll in the Rolls panel.")

    def _chosen_result(self, roll: SolvedRoll | None) -> SolvedRoll | None:
        sweep = roll.evaluation.sweep if roll else None
        self.swept.setVisible(sweep is not None)
        if not (roll and sweep):
            return roll
        before = self.swept.value
        options: list[tuple[object, str]] = [(None, f"Every {sweep.name}")] if self.takes_any_roll else []
        self.swept.set_options(options + [(value, f"{sweep.name} = {value}") for value in sweep.values])
        self.swept.setCurrentIndex(
            len(options) + sweep.values.index(before) if isinstance(before, int) and before in sweep.values else 0
        )
        return roll.at(self.swept.currentIndex() - len(options)) if self.swept.value is not None else roll

    def show_roll(self, roll: SolvedRoll) -> None:
        raise NotImplementedError

    def excerpt(self) -> DiceLab:
        roll = self.bench.current
        return replace(super().excerpt(), rows=(DiceRow(roll.evaluation.expression, roll.colour),) if roll else ())


class ExactValue(QLineEdit):
    """A fraction of any length, to read and copy."""

    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True, maxLength=2**30)
        self.setAccessibleName(name)

    def show_value(self, value: object) -> None:
        self.setText(str(value))
        self.setCursorPosition(0)


def restock(panel: Panel, stack: QLayout, items: list[Item], count: int, make: Callable[[int], Item]) -> None:
    """Make or delete the last of `items`, which are the widgets of `stack`, until there are `count`."""
    while len(items) > count:
        items[-1].hide()
        items.pop().deleteLater()
    if added := [make(place) for place in range(len(items), count)]:
        items += added
        for item in added:
            stack.addWidget(item)
            item.show()
        order_tabs(panel)


def card(title: str, *parts: Part) -> QFrame:
    return framed(column(label(title, "heading"), *parts, margin=10), "card")


def histogram(roll: SolvedRoll | None) -> OddsPicture:
    if roll is None:
        return OddsPicture(axis_label=AXIS, plots="histogram")
    return OddsPicture(roll.series, AXIS, roll.name, roll.evaluation.summary, plots="histogram")
