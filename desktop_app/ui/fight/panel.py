"""The Fight panel: the selected attacker charges the target, which strikes back with whoever is left."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from desktop_app.model.advice.matrix.sides import is_armed, situations_in
from desktop_app.model.advice.turn import words
from desktop_app.model.advice.turn.melee import SIDES, Melee, Side, Trade, fight_out, usual_first
from desktop_app.model.advice.turn.question import charge_chance
from desktop_app.model.advice.turn.setup import IN_COMBAT
from desktop_app.model.army.units import can_be_attacked
from desktop_app.model.basics.table import Cell, Column, Table
from desktop_app.model.basics.wording import counted
from desktop_app.ui.base.context import Context
from desktop_app.ui.fight.charge import ChargeEditor
from desktop_app.ui.widgets.basics import Choice, Note, OneLine, column, framed, plain_tip, row, scrolling
from desktop_app.ui.widgets.panel import Panel
from desktop_app.ui.widgets.table_export import table_button
from desktop_app.ui.widgets.table_view import TableView

_ROLLS = (5, 7, 9, 11)
_MOST_ROUNDS = 3


class _Answer(NamedTuple):
    melee: Melee
    trade: Trade
    gains: dict[Side, float | None]  # Once the charge is made, by who strikes first.


def _answer(melee: Melee) -> _Answer:
    rounds = len(melee.order) // 2
    made = {order[0]: replace(melee, order=order * rounds, charge=None) for order in (SIDES, SIDES[::-1])}
    return _Answer(melee, fight_out(melee), {first: fight_out(each).gain for first, each in made.items()})


class FightPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._job = context.jobs.new_job("Working out the fight")
        self.first = Choice((), "Who strikes first")
        self.charge = ChargeEditor()
        self.rounds = Choice([(count, counted(count, "round")) for count in range(1, _MOST_ROUNDS + 1)], "Rounds")
        self.first.chosen.connect(lambda first: self._change("change who strikes first", first=first))
        self.rounds.chosen.connect(lambda rounds: self._change("change rounds", rounds=rounds))
        self.charge.edited.connect(lambda roll, typing: self._change("change charge", typing, charge=roll))
        self.verdict, self.status, self.notes = OneLine("heading"), Note(), Note("warning")
        self.losses, self.trades = TableView("Losses", sortable=False), TableView("Trades", sortable=False)
        self.first.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        share = table_button(self, lambda: self.losses.table)
        self.tools = framed(row(self.first, self.charge, self.rounds, None, share))
        body = column(self.verdict, self.status, self.losses, self.trades, self.notes, None, spacing=2)
        body.setContentsMargins(8, 2, 8, 2)
        self.setLayout(column(scrolling(body)))

    def refresh(self) -> None:
        document, setup = self.document, self.document.workspace.fight
        attacker, defender, game = document.attacker, document.target, document.game
        usual = usual_first(attacker, defender, game) if attacker else "attacker"
        self.first.set_options(
            [("usual", f"As usual: {usual} first"), *((side, f"{side.capitalize()} first") for side in SIDES)]
        )
        self.first.show_value(setup.first)
        self.charge.show_roll(setup.charge, game)
        self.rounds.show_value(setup.rounds)
        if not attacker or not document.profile or not is_armed(attacker, "melee"):
            self._withdraw("Select a profile with a melee weapon, to see how its fight goes.")
        elif not can_be_attacked(attacker):
            self._withdraw("The attacker has no models to strike back at. Take a whole unit from the Library.")
        elif not is_armed(defender, "melee"):
            self._withdraw("The target has no melee weapon to strike back with. Take a whole unit from the Library.")
        else:
            first = usual if setup.first == "usual" else setup.first
            order = (SIDES if first == "attacker" else SIDES[::-1]) * min(max(setup.rounds, 1), _MOST_ROUNDS)
            (situation,) = situations_in(("melee",), document.situation, game)
            charges = setup.charge != IN_COMBAT
            melee = Melee(
                attacker, defender, game, order, charges, setup.charge, situation.conditions, document.profile.choices
            )
            self._job.ask(melee, partial(_answer, melee), self._show, self._say)

    def _change(self, label: str, typing: bool = False, **changes: Any) -> None:
        workspace = self.document.workspace
        self.document.edit(label, replace(workspace, fight=replace(workspace.fight, **changes)), typing=typing)

    def _withdraw(self, reason: str) -> None:
        self._job.drop()
        self._say(reason)

    def _say(self, reason: str) -> None:
        self.status.say(reason)
        self.verdict.setText("")
        self.notes.say("")
        self._fill(self.losses, Table())
        self._fill(self.trades, Table())

    def _show(self, answer: _Answer) -> None:
        melee, trade, gains = answer
        self.status.say("")
        self.verdict.setText(words.trade_verdict(melee, trade))
        self.verdict.setToolTip(plain_tip(self.verdict.text()))
        self.notes.say("\n".join(trade.notes))
        self._fill(self.losses, words.losses_table(melee, trade))
        rolls = {"Charge made" if melee.charged else "In combat": 1.0}
        rolls |= {f"Needing {roll}+": charge_chance(roll) for roll in _ROLLS if melee.charged}
        tip = "The mean points of the models that the attacker slays, less those that it loses"
        rows = [
            [
                Cell(f"{side.capitalize()} first"),
                *(words.points_cell(gain * made, as_gain=True) for made in rolls.values()),
            ]
            for side, gain in gains.items()
            if gain is not None
        ]
        self._fill(
            self.trades, Table((Column("Points traded", tip, False), *(Column(each, tip) for each in rolls)), rows)
        )

    def _fill(self, view: TableView, table: Table) -> None:
        view.show_table(table)
        view.setVisible(bool(table.rows))
        view.setFixedHeight(view.horizontalHeader().sizeHint().height() + view.verticalHeader().length() + 4)
