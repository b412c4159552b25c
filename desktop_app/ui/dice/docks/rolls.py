"""The docks: the typed rolls with their readings, and the notation in brief."""

import textwrap
from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.table import Cell, Column, Table
from desktop_app.model.dice.lab.setup import DiceRow
from desktop_app.model.dice.notation.guide import CHEAT_SHEET, EXAMPLES
from desktop_app.model.dice.notation.remarks import Alternative, NotationError
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.theme import current_theme
from desktop_app.ui.dice.bench import Bench, SolvedRoll, with_rows
from desktop_app.ui.dice.docks.editor import RollEditor
from desktop_app.ui.dice.pages.base import restock
from desktop_app.ui.widgets.basics import (
    Note,
    add_item,
    button,
    check_box,
    column,
    framed,
    label,
    menu_button,
    plain_caption,
    plain_tip,
    row,
    scrolling,
    tool_button,
)
from desktop_app.ui.widgets.panel import Panel
from desktop_app.ui.widgets.table_view import TableView

_MOST_OFFERS = 3
_LONGEST_AT_REST = 95  # Of the reading of a roll that is not selected.
_OFFER_LINE = 44


class RollCard(QFrame):
    def __init__(self, bench: Bench, on_enter: Callable[[], object], index: int) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._bench, self._index = bench, index
        self._offers: Sequence[Alternative] = ()
        self._colour = 0
        self.selected = False
        self.shown = check_box("", "Show this roll in the comparison")
        self.field = RollEditor(f"Roll {index + 1}")
        self.remove = tool_button("close", "Remove this roll", self._remove)
        self.reading, self.notes, self.problem = Note("muted"), Note("caption"), Note("problem")
        self.offers = [button("", partial(self._take_offer, place)) for place in range(_MOST_OFFERS)]
        for offer in self.offers:
            offer.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            offer.setStyleSheet("text-align: left; padding: 3px 6px")
        top = row(self.shown, self.field, self.remove, spacing=2, grow=self.field)
        for widget in (self.shown, self.remove):
            widget.setFixedHeight(25)
            top.setAlignment(widget, Qt.AlignmentFlag.AlignTop)
        layout = column(top, self.reading, self.problem, self.notes, *self.offers, spacing=4)
        layout.setContentsMargins(14, 6, 5, 7)
        self.setLayout(layout)
        self.shown.clicked.connect(lambda on: bench.edit_row(index, "show or hide roll", shown=on))
        self.field.accepted.connect(lambda text: bench.edit_row(index, "change roll", typing=True, expression=text))
        self.field.focused.connect(lambda: None if self.isHidden() else bench.select(index))
        self.field.entered.connect(on_enter)

    def show_row(self, typed: DiceRow, result: SolvedRoll | InputError | None, selected: bool) -> None:
        self._colour, self.selected = typed.colour, selected
        self.shown.setChecked(typed.shown)
        self.field.show_roll(typed.expression, result.span if isinstance(result, NotationError) else None)
        reading, notes, problem = "Working out the odds…" if typed.expression.strip() else "", "", ""
        self._offers = ()
        if isinstance(result, SolvedRoll):
            too_large = result.kind == "totals" and not result.distribution
            reading = result.evaluation.summary + " It is too large to chart." * too_large
            reading = reading if selected else textwrap.shorten(reading, _LONGEST_AT_REST, placeholder=" …")
            if selected:
                notes = " ".join(f"{note.message}." for note in result.evaluation.notes)
                self._offers = [note.alternative for note in result.evaluation.notes if note.alternative]
        elif result is not None:
            last_good = self._bench.roll(typed)
            notes = f"The results are still those of {last_good.name[:60]}." if last_good else ""
            reading, problem = "", result.reason if isinstance(result, NotationError) else str(result)
            self._offers = result.alternatives if isinstance(result, NotationError) else ()
        for note, text in ((self.reading, reading), (self.notes, notes), (self.problem, problem)):
            note.say(text)
        lead = "Other meaning:" if isinstance(result, SolvedRoll) else "Use"
        for widget, offer in zip_longest(self.offers, self._offers[:_MOST_OFFERS]):
            widget.setVisible(offer is not None)
            if offer:
                lines = textwrap.wrap(f"{lead} {offer.text}", _OFFER_LINE, max_lines=3, placeholder=" …")
                widget.setText(plain_caption("\n".join([*lines, offer.meaning]).strip()))
                widget.setToolTip(plain_tip(f"{offer.text}\n{offer.meaning}".strip()))
        self.update()

    def _take_offer(self, place: int) -> None:
        text = self._offers[place].text
        self.field.setFocus()
        self._bench.edit_row(self._index, "change roll", expression=text)

    def _remove(self) -> None:
        rows = self._bench.lab.rows
        self._bench.edit("remove roll", rows=rows[: self._index] + rows[self._index + 1 :])

    def mousePressEvent(self, _event: QMouseEvent) -> None:
        self.field.setFocus()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        theme = current_theme()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.selected:
                painter.setPen(QColor(theme.accent))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.series_colour(self._colour))
            painter.drawRoundedRect(QRectF(5, 7, 4, self.height() - 14), 2, 2)


class RollsPanel(Panel):
    def __init__(self, context: Context) -> None:
        self._bench = context.service(Bench)
        super().__init__(context, self._bench.changed)
        self.cards: list[RollCard] = []
        self._bench.opened.connect(self._focus_selected)
        self.add_button = tool_button("add", "Add a roll. Enter in a roll does the same.", self._add)
        self.examples = menu_button("down", "Replace the rolls with an example", self._fill_examples, "Examples")
        self.tools = framed(row(None, self.examples, self.add_button, spacing=2))
        self._empty = Note()
        self._stack = column()
        self._area = scrolling(column(self._stack, self._empty, None, margin=8))
        self.setLayout(column(self._area))

    def refresh(self) -> None:
        bench, rows = self._bench, self._bench.lab.rows
        restock(self, self._stack, self.cards, len(rows), partial(RollCard, bench, self._add))
        for index, (card, typed) in enumerate(zip(self.cards, rows, strict=False)):
            card.show_row(typed, bench.result(typed), index == bench.selected)
        self._empty.say("" if rows else "Add a roll with +, or pick an example.")
        QTimer.singleShot(0, self, self._reveal)  # Once the cards have their new sizes.

    def _reveal(self) -> None:
        if self.cards:
            self._area.ensureWidgetVisible(self.cards[min(self._bench.selected, len(self.cards) - 1)], 0, 8)

    def _add(self) -> None:
        self._bench.add_row()
        self._focus_selected()

    def _focus_selected(self) -> None:
        self.catch_up()
        if self._bench.selected < len(self.cards):  # A closed dock has not made its cards.
            self.cards[self._bench.selected].field.setFocus()

    def _fill_examples(self, menu: QMenu) -> None:
        for title, expressions in EXAMPLES:
            show = partial(self._bench.edit, "open example", rows=with_rows((), expressions))
            add_item(menu, title, show, tip="\n".join(expressions))


class NotationPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.tools = label("Click a line to add it", "caption")
        entries = [entry for section in CHEAT_SHEET.values() for entry in section]
        self.sheet = TableView("Notation", sortable=False)
        columns = (Column("Type", numeric=False), Column("Meaning", numeric=False))
        self.sheet.show_table(Table(columns, [tuple(map(Cell, entry)) for entry in entries], "Dice notation"))
        self.sheet.horizontalHeader().hide()
        for signal in (self.sheet.clicked, self.sheet.activated):
            signal.connect(lambda index: context.service(Bench).add_row(entries[index.row()][0]))
        self.setLayout(column(self.sheet, margin=6))
