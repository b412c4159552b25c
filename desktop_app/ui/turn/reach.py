"""The Reach panel: what the selected unit can do this turn, and to whom."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from desktop_app.model.advice.matrix.sides import is_armed
from desktop_app.model.advice.turn.setup import OwnUnit
from desktop_app.model.basics.sequences import replaced
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.games.game import Condition
from desktop_app.model.rules.situation import Phase
from desktop_app.model.rules.values import parse_range
from desktop_app.model.workspace import playing
from desktop_app.ui.base.context import Context
from desktop_app.ui.fight.charge import ChargeEditor
from desktop_app.ui.turn.planning import Planning
from desktop_app.ui.turn.sides import unticked
from desktop_app.ui.widgets.basics import (
    Note,
    OneLine,
    Segments,
    add_item,
    check_box,
    column,
    framed,
    label,
    menu_button,
    row,
    tool_button,
)
from desktop_app.ui.widgets.fields import Field
from desktop_app.ui.widgets.panel import Panel
from desktop_app.ui.widgets.tick_list import TickLine, TickList


class ReachPanel(Panel):
    def __init__(self, context: Context) -> None:
        self._planning = context.service(Planning)
        super().__init__(context, context.document.changed, self._planning.changed)
        self._phase: Phase = "shooting"
        self._shown = -1
        self.name, self.empty = OneLine("heading"), Note()
        self.empty.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.phase = Segments([("shooting", "Shooting"), ("melee", "Melee")])
        self.takes_part, self.charge = check_box("Takes part"), ChargeEditor()
        tip = "In inches. It decides which weapons reach, and half and long range."
        self.distance = Field("Distance", parse_range, tip=tip, role="stat", placeholder="Distance")
        self.conditions, self._held = (
            menu_button("down", "What else holds", self._offer_conditions, "Situation"),
            Note(),
        )
        self.targets = TickList("Targets in reach")
        self.targets.setColumnHidden(1, True)
        self.takes_part.clicked.connect(lambda on: self._change("change attacks", on=on))
        self.charge.edited.connect(self._take_charge)
        self.phase.chosen.connect(self._take_phase)
        self.distance.accepted.connect(lambda text: self._change("change distance", True, distance=parse_range(text)))
        self.targets.ticked.connect(self._tick)
        self.everyone, self.nobody = (
            tool_button("", f"{text} are in reach", partial(self._tick_all, text == "All"), text)
            for text in ("All", "None")
        )
        heading = row(label("In reach", "muted"), None, self.everyone, self.nobody, spacing=0)
        situation = (row(self.conditions, None, self.distance), self.distance.problem_note(), self._held)
        parts = column(
            self.name, self.phase, self.takes_part, self.charge, *situation, heading, self.targets, grow=self.targets
        )
        self._body = framed(parts)
        self.setLayout(column(self.empty, self._body, margin=8))

    @property
    def _own(self) -> OwnUnit | None:
        units, at = self._planning.setup.units, self._planning.selected
        return units[at] if at < len(units) else None

    @property
    def _listed(self) -> list[int]:
        setup = self._planning.setup
        return [at for at in playing.targets_now(setup) if at not in setup.hidden_targets]

    def refresh(self) -> None:
        setup, own = self._planning.setup, self._own
        self.empty.say("" if own else "Select one of your units, to mark what it can reach.")
        self._body.setVisible(own is not None)
        if own is None:
            return
        if self._shown != self._planning.selected and not is_armed(own.unit, self._phase):
            self._phase = "melee" if is_armed(own.unit, "melee") else "shooting"
        self._shown, phase = self._planning.selected, self._phase
        opening, labels = own.opening(phase), playing.target_labels(setup)
        self.name.setText(playing.own_labels(setup)[self._shown])
        self.phase.show_value(phase)
        self.distance.setVisible(phase == "shooting")
        self.distance.show_value("" if opening.distance is None else f"{opening.distance:g}")
        self.conditions.setVisible(bool(self._conditions))
        self._held.say(", ".join(each.label for each in self._conditions if each.key in opening.conditions))
        self.takes_part.setText("Fights this turn" if phase == "melee" else "Shoots this turn")
        self.takes_part.setChecked(opening.on)
        self.takes_part.setEnabled(opening.on or is_armed(own.unit, phase))
        self.charge.show_roll(own.charge, setup.game)
        self.charge.setVisible(phase == "melee")
        self.charge.setEnabled(is_armed(own.unit, phase))
        for part in (self.targets, self.everyone, self.nobody):
            part.setEnabled(opening.on)
        tone = "text" if opening.on else "faint"
        self.targets.show_lines(
            [TickLine(labels[at], at not in opening.out_of_reach, "", labels[at], tone) for at in self._listed]
        )

    def _put(self, what: str, own: OwnUnit, typing: bool) -> None:
        setup = self._planning.setup
        self._planning.edit(
            what, replace(setup, units=replaced(setup.units, self._planning.selected, own)), typing=typing
        )

    def _change(self, what: str, typing: bool = False, **changes: Any) -> None:
        if own := self._own:
            opening = replace(own.opening(self._phase), **changes)
            self._put(
                what, replace(own, melee=opening) if self._phase == "melee" else replace(own, shooting=opening), typing
            )

    def _take_charge(self, roll: int, typing: bool) -> None:
        if own := self._own:
            self._put("change charge", replace(own, charge=roll, melee=replace(own.melee, on=True)), typing)

    def _take_phase(self, phase: Phase) -> None:
        self._phase = phase
        self.outdate()

    @property
    def _conditions(self) -> list[Condition]:
        """Whether the unit has charged is for its charge to say."""
        known = GAMES[self._planning.setup.game].conditions
        return [each for each in known if self._phase in each.phases and each.key != "charged"]

    def _offer_conditions(self, menu: QMenu) -> None:
        held = self._own.opening(self._phase).conditions if self._own else frozenset()
        for each in self._conditions:
            flip = partial(self._change, "change situation", conditions=held ^ {each.key})
            add_item(menu, each.label, flip, checked=each.key in held, tip=each.tooltip)

    def _tick(self, lines: list[int], ticked: bool) -> None:
        if own := self._own:
            positions = [self._listed[line] for line in lines]
            self._change(
                "change reach", out_of_reach=unticked(own.opening(self._phase).out_of_reach, positions, ticked)
            )

    def _tick_all(self, ticked: bool) -> None:
        self._tick(list(range(len(self._listed))), ticked)
