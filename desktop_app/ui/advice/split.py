"""The page that divides the selected unit's weapons between its target and a second one."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from desktop_app.files.generic import generic_targets
from desktop_app.model.advice import sentences
from desktop_app.model.advice.advisor import check_size
from desktop_app.model.advice.split import Aim, Share, SplitAdvice, best_split
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.wording import fixed, percent
from desktop_app.model.rules.games import GAMES
from desktop_app.model.workspace.comparing.comparison import describe_target
from desktop_app.model.workspace.game_switch import fit_for
from desktop_app.ui.advice.asking import Query
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.widgets.basics import (
    Note,
    OneLine,
    Segments,
    add_item,
    button,
    column,
    label,
    menu_button,
    plain_caption,
    plain_tip,
    prose,
    row,
)
from desktop_app.ui.widgets.unit_drag import UnitDrops

_ANOTHER = "Another like the first"
_NAME_WIDTH = 190


def _split(scenario: Scenario, other: Unit, aim: Aim) -> SplitAdvice:
    for target in (scenario.target, other):
        check_size(replace(scenario, target=target))
    return best_split(scenario, other, aim)


class _TargetCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._name, self._profile, self.result = OneLine("heading"), OneLine("caption"), label()
        layout = column(row(self._name, self.result, grow=self._name), self._profile, spacing=0)
        layout.setContentsMargins(9, 5, 9, 5)
        self.setLayout(layout)

    def show_share(self, share: Share, aim: Aim) -> None:
        target = share.scenario.target
        self._name.setText(target.name or "Target")
        self._profile.setText(describe_target(target, share.scenario.game))
        self.setToolTip(plain_tip(self._profile.text()))
        self.result.setText(
            f"{percent(share.value)} destroyed" if aim == "destroy" else f"{fixed(share.value, 1)} points"
        )


class SplitPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._scenario: Scenario | None = None  # With the selected attacker alone.
        self._other: Unit | None = None  # None: another like the first.
        self._aim: Aim = "destroy"
        self.question = Query[SplitAdvice](context, "Dividing the weapons", self._show)
        self.other = menu_button("down", "Choose a second target, or drop one here", self._fill_targets, _ANOTHER)
        self.aim = Segments([("destroy", "Destroy both"), ("points", "Most points")], "What to divide the weapons for")
        self.aim.show_value(self._aim)
        self.apply = button("Apply", self._apply, tip="Add each target's share to the comparison, as a profile")
        self.status, self.text = Note(), prose()
        self.cards = (_TargetCard(), _TargetCard())
        controls = row(label("Second target", "muted"), self.other, None, self.aim, self.apply, spacing=8)
        self.setLayout(column(controls, self.status, self.text, row(*self.cards), None))
        self.aim.chosen.connect(self._choose_aim)
        UnitDrops(self, lambda unit, _game: self.choose_target(unit))

    def show_scenario(self, scenario: Scenario | None, status: str = "") -> None:
        turn = self._context.document.selection.turn
        self._scenario = scenario and replace(scenario, attacks=(scenario.attacks[turn],))
        self._ask(status)

    def choose_target(self, unit: Unit | None) -> None:
        self._other = unit
        name = (unit.name or "Unnamed") if unit else _ANOTHER
        self.other.setText(plain_caption(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _NAME_WIDTH)))
        self._ask(self.question.status)

    def _choose_aim(self, aim: Aim) -> None:
        self._aim = aim
        self._ask(self.question.status)

    def _ask(self, status: str) -> None:
        if scenario := self._scenario:
            other = fit_for(self._other, scenario.game) if self._other else scenario.target
            self.question.ask(_split, scenario, other, self._aim)
        else:
            self.question.withdraw(status)

    def _show(self) -> None:
        split = self.question.answer
        self.status.say(self.question.status)
        self.text.setText(sentences.about_split(self._scenario, split) if split and self._scenario else "")
        self.text.setVisible(split is not None)
        self.apply.setEnabled(bool(split and split.value and all(share.weapons for share in split.shares)))
        for side, card in enumerate(self.cards):
            card.setVisible(bool(split and split.value))
            if split:
                card.show_share(split.shares[side], split.aim)

    def _apply(self) -> None:
        if split := self.question.answer:
            document = self._context.document
            workspace, profiles = document.workspace, []
            for share in split.shares:
                name = f"{share.scenario.name} at {share.scenario.target.name or 'the target'}"
                profiles.append(workspace.sharing(workspace.profile_of(replace(share.scenario, name=name))))
            document.edit("split fire", workspace.with_added(*profiles))
            self._context.notice.emit("Added a profile for each target. Undo takes them away.")

    def _fill_targets(self, menu: QMenu) -> None:
        document = self._context.document
        game, workspace = document.game, document.workspace

        def offer(menu: QMenu, units: Iterable[Unit]) -> None:
            for unit in dict.fromkeys(unit for unit in units if unit.models):
                choose = partial(self.choose_target, unit)
                add_item(menu, unit.name or "Unnamed", choose, tip=describe_target(unit, game))

        add_item(menu, _ANOTHER, partial(self.choose_target, None))
        in_use = [*workspace.targets, *(profile.target for profile in workspace.profiles if profile.target)]
        offer(menu, (unit for unit in in_use if unit != document.target))
        menu.addSeparator()
        for army in self._context.service(Shelf).armies():
            if GAMES[army.game].family == GAMES[game].family and any(unit.models for unit in army.units):
                submenu = menu.addMenu(plain_caption(army.name))
                submenu.setToolTipsVisible(True)
                offer(submenu, army.units)
        menu.addSeparator()
        offer(menu, generic_targets(game))
