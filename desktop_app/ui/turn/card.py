"""The card with the next thing to do, on which the player enters how it went."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QWidget

from desktop_app.model.advice.turn import words
from desktop_app.model.advice.turn.planner import TurnPlan
from desktop_app.model.advice.turn.problem import Order
from desktop_app.model.advice.turn.setup import Action
from desktop_app.model.basics.wording import counted
from desktop_app.model.workspace import playing
from desktop_app.model.workspace.playing import Position
from desktop_app.ui.turn.planning import Planning
from desktop_app.ui.widgets.basics import (
    Note,
    add_item,
    button,
    column,
    label,
    menu_button,
    plain_caption,
    prose,
    row,
    tool_button,
)
from desktop_app.ui.widgets.flow import FlowLayout

_MOST_WOUNDS = 600  # Of a target that can be planned for.


class NextCard(QFrame):
    def __init__(self, planning: Planning) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._planning = planning
        self._shown: tuple[TurnPlan, Position] | None = None
        self._orders: tuple[Order, ...] = ()  # The one to roll now, and then those that are declared with it.
        self.caption, self.advice, self.detail = label("", "caption"), prose("", "headline"), Note()
        self.worth, self.measure = label("", "figure"), label("", "caption")
        for part in (self.worth, self.measure):
            part.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.prompt = label("", "muted", wrap=True)
        self.hold = tool_button("", "This unit doesn't shoot this turn", self._hold, "Hold fire")
        self.other = menu_button("", "Enter an attack other than the one advised", self._offer_others, "Something else")
        self.results: list[QPushButton] = []  # For 0 wounds and up.
        self._keys = QWidget()
        self._flow = FlowLayout(self._keys, gap=4)
        self.destroyed_button = button("Destroyed", partial(self._enter, _MOST_WOUNDS), role="primary")
        self.destroyed_button.setMinimumHeight(32)
        left = column(self.caption, self.advice, self.detail, None, spacing=2)
        top = row(left, column(self.measure, self.worth, None, spacing=0), spacing=16, grow=left)
        self.setLayout(column(top, row(self.prompt, self.hold, self.other, grow=self.prompt), self._keys, margin=12))

    def show_plan(self, plan: TurnPlan, position: Position) -> None:
        if self._shown != (plan, position):
            self._shown = plan, position
            self._orders = (plan.move.shot,) if plan.move.shot else plan.move.charges
            if self._planning.setup.declared:  # They are rolled whether or not they can still add anything.
                attackers = enumerate(plan.question.attackers)
                self._orders = tuple(Order(at, each.reaches[0]) for at, each in attackers if each.reaches)
            self._show("NEXT")

    def _show(self, caption: str) -> None:
        assert self._shown
        (plan, position), question = self._shown, self._shown[0].question
        first = self._orders[0] if self._orders else None
        melee = bool(first and question.attackers[first.attacker].is_melee)
        is_declaring = melee and len(self._orders) > 1 and not self._planning.setup.declared
        self.caption.setText(caption + (": DECLARE THESE, AND STRIKE IN THIS ORDER" if is_declaring else ""))
        paid = {each.unit: f", with {each.stratagem}" for each in self._planning.setup.declared if each.stratagem}
        lines = [words.order_text(question, each) + paid.get(position.action(each).unit, "") for each in self._orders]
        advice = lines[0] if lines else words.move_text(question, plan.move)
        self.advice.setText(advice.replace(" CP)", "\N{NO-BREAK SPACE}CP)"))
        self.detail.say("\n".join(lines[1:]))
        self.measure.setText(words.MEASURES[question.goal] + (", from here" if self._planning.setup.played else ""))
        self.worth.setText(words.figure(question.goal, plan.best).removesuffix(" points"))
        self.hold.setVisible(first is not None and not melee)
        self.other.setVisible(not self._planning.setup.declared)
        self._keys.setVisible(first is not None)
        self.prompt.setText("")
        if first:
            failed = " A failed charge is 0." if question.attackers[first.attacker].charge else ""
            self.prompt.setText(f"How many wounds did it lose?{failed}")
            self._show_keys(plan.fates[first.target].wounds_left)

    def _show_keys(self, wounds_left: int) -> None:
        self._flow.removeWidget(self.destroyed_button)
        for wounds in range(len(self.results), wounds_left):
            key = button(str(wounds), partial(self._enter, wounds))
            key.setAccessibleName(counted(wounds, "wound"))
            key.setStyleSheet("padding: 0; min-width: 32px; min-height: 30px;")
            self.results.append(key)
            self._flow.addWidget(key)
        self._flow.addWidget(self.destroyed_button)
        for wounds, key in enumerate(self.results):
            key.setVisible(wounds < wounds_left)

    def _enter(self, wounds: int) -> None:
        assert self._shown
        (plan, position), setup = self._shown, self._planning.setup
        declared = {each.unit: each for each in setup.declared}
        first, *others = (declared.get(each.unit, each) for each in map(position.action, self._orders))
        left = plan.fates[self._orders[0].target].wounds_left
        rolled = replace(first, wounds=min(wounds, left), destroyed=wounds >= left)
        self._planning.edit("enter result", playing.after(setup, rolled, others))

    def _hold(self) -> None:
        assert self._shown
        held = Action(*self._shown[1].attackers[self._orders[0].attacker], None)
        self._planning.edit("hold fire", playing.after(self._planning.setup, held))

    def _offer_others(self, menu: QMenu) -> None:
        assert self._shown
        question = self._shown[0].question
        for at, attacker in enumerate(question.attackers):
            targets = menu.addMenu(
                plain_caption(f"{question.attacker_name(at)} {'fights' if attacker.is_melee else 'shoots'}")
            )
            usable = [
                place
                for place, each in enumerate(question.stratagems)
                if at in (each.attackers or ()) and each.cost <= question.command_points
            ]
            menus = {None: targets} | {
                place: targets.addMenu(plain_caption(f"With {words.stratagem_text(question, place)}"))
                for place in usable
            }
            for stratagem, into in menus.items():
                for target in attacker.reaches or ():
                    add_item(into, question.target_name(target), partial(self._choose, Order(at, target, stratagem)))

    def _choose(self, order: Order) -> None:
        """Another melee attack joins those that are declared, and takes over their stratagems."""
        assert self._shown
        attackers = self._shown[0].question.attackers
        kept = [
            each if order.stratagem is None else each._replace(stratagem=None)
            for each in self._orders
            if each.attacker != order.attacker and attackers[each.attacker].is_melee
        ]
        self._orders = tuple(sorted([order, *kept])) if attackers[order.attacker].is_melee else (order,)
        self._show("YOUR CHOICE")
