"""The page of short answers: order, choices, re-roll, the best buff and copies."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QWidget

from desktop_app.model.advice import sentences
from desktop_app.model.advice.advisor import Advice
from desktop_app.model.army.scenario import Scenario
from desktop_app.ui.advice.asking import apply
from desktop_app.ui.base.context import Context
from desktop_app.ui.widgets.basics import Note, button, column, label, plain_tip, prose


class _Topic(NamedTuple):
    tell: Callable[[Advice], str]
    tip: str
    change: Callable[[Advice], Scenario] | None = None
    edit: str = ""


_TOPICS = {
    "Order": _Topic(
        sentences.about_order,
        "The order of the units and their weapons changes how much damage is wasted, and which model takes it.",
        lambda advice: advice.unit_order.order.scenario,
        "reorder weapons",
    ),
    "Choices": _Topic(
        sentences.about_choices,
        "What to re-roll, and whether to take Lethal Hits. A choice holds for all the weapons.",
        lambda advice: advice.choices.scenario,
        "change choices",
    ),
    "Re-roll": _Topic(
        sentences.about_reroll,
        "One extra re-roll of a hit die, a wound die or a Damage roll, decided on after seeing each step's dice. "
        "In brackets: how often the best play spends it there.",
    ),
    "Buff": _Topic(
        sentences.about_best_buff,
        "The best of the common buffs. The Buffs page ranks them all.",
        lambda advice: advice.buffs[0].scenario,
        "add buff",
    ),
    "How many": _Topic(sentences.about_copies, "Copies attack in turn, each meeting the target as it then is."),
}


class Row(NamedTuple):
    topic: QLabel
    text: QLabel
    button: QPushButton | None


class TacticsPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._advice: Advice | None = None
        self.status = Note()
        self.rows: dict[str, Row] = {}
        grid = QGridLayout()
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(6)
        grid.setColumnStretch(1, 1)
        for place, (name, topic) in enumerate(_TOPICS.items()):
            applies = button("Apply", partial(self._apply, topic)) if topic.change else None
            row = self.rows[name] = Row(label(name, "heading"), prose(), applies)
            row.topic.setToolTip(plain_tip(topic.tip))
            for words in (row.topic, row.text):
                words.setAlignment(Qt.AlignmentFlag.AlignTop)
            grid.addWidget(row.topic, place, 0)
            grid.addWidget(row.text, place, 1, 1, 1 if applies else 2)
            if applies:
                applies.setAccessibleName(f"Apply: {topic.edit}")
                grid.addWidget(applies, place, 2, Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(self.status, grid, None, spacing=0))

    def show_advice(self, advice: Advice | None, status: str) -> None:
        self._advice = advice
        for name, row in self.rows.items():
            text = _TOPICS[name].tell(advice) if advice else ""
            row.text.setText(text)
            for part in filter(None, row):
                part.setVisible(bool(text))
        if advice and not any(row.text.text() for row in self.rows.values()):
            status = (
                f"{sentences.as_it_stands(advice)} No order, choice, re-roll or buff makes a difference that shows."
            )
        self.status.say(status)

    def _apply(self, topic: _Topic) -> None:
        if self._advice and topic.change:
            turns = self._advice.unit_order.turns if topic is _TOPICS["Order"] else ()
            edit = topic.edit if list(turns) == sorted(turns) else "reorder units"
            apply(self._context, edit, topic.change(self._advice), turns)
