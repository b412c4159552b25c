"""What the army is measured against: a target, an incoming attack and a situation."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from desktop_app.files.generic import generic_attackers, generic_targets
from desktop_app.model.army.units import Unit, can_attack, can_be_attacked
from desktop_app.model.library.armies import Army
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.situation import Situation
from desktop_app.model.workspace.army_lines import describe_attack
from desktop_app.model.workspace.comparing.comparison import describe_target
from desktop_app.ui.army.editing import ArmyEditor, trial_of, usual_incoming, usual_target
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.widgets.basics import add_item, column, label, plain_caption, plain_tip, refilled, row
from desktop_app.ui.widgets.situation_editor import SituationEditor

_WIDEST_NAME = 190


def _describe(target: bool, unit: Unit, game: str) -> str:
    return describe_target(unit, game) if target else "\n".join(describe_attack(unit, game))


class Opponents(QWidget):
    def __init__(self, context: Context, editor: ArmyEditor) -> None:
        super().__init__()
        self._document, self._editor, self._shelf = context.document, editor, context.service(Shelf)
        self.target = _picker("Target", partial(self._fill, True))
        self.incoming = _picker("Incoming attack", partial(self._fill, False))
        self.situation = SituationEditor(in_line=True, offers_both=True)
        self.situation.phase.hide()
        self.situation.edited.connect(self._take_situation)
        pickers = row(label("Against", "muted"), self.target, label("Attacked by", "muted"), self.incoming)
        pickers.insertSpacing(2, 8)
        line = row(column(pickers, None), self.situation, spacing=14, grow=self.situation)
        line.setAlignment(self.situation, Qt.AlignmentFlag.AlignTop)
        self.setLayout(line)
        self._shown: object = None

    def refresh(self) -> None:
        trial = trial_of(self._editor.setup)
        if trial == self._shown:
            return
        self._shown = trial
        for picker, unit in ((self.target, trial.target), (self.incoming, trial.incoming)):
            name = self.fontMetrics().elidedText(unit.name or "Unit", Qt.TextElideMode.ElideRight, _WIDEST_NAME)
            picker.setText(plain_caption(name))
            picker.setToolTip(plain_tip(f"{unit.name}\n{_describe(picker is self.target, unit, trial.game)}"))
        self.situation.show_situation(trial.situation, trial.game, both_phases=True)

    def _take_situation(self, situation: Situation, typing: bool) -> None:
        self._editor.change("change situation", typing=typing, situation=situation)

    def _fill(self, target: bool, menu: QMenu) -> None:
        game, document = self._editor.setup.game, self._document
        usual, generic = (usual_target, generic_targets) if target else (usual_incoming, generic_attackers)
        self._add(target, menu, dict.fromkeys((usual(game), *generic(game))))
        menu.addSeparator()
        compared = document.target if target else document.attacker
        if compared and GAMES[document.game].family == GAMES[game].family:
            self._add(target, menu, [compared], "From Compare: ")
        for army in self._shelf.armies():
            if GAMES[army.game].family == GAMES[game].family:
                refilled(menu.addMenu(plain_caption(army.name)), partial(self._add_army, target, army))

    def _add_army(self, target: bool, army: Army, menu: QMenu) -> None:
        self._add(target, menu, army.units)

    def _add(self, target: bool, menu: QMenu, units: Iterable[Unit], start: str = "") -> None:
        field, setup = "target" if target else "attack", self._editor.setup
        for unit in filter(can_be_attacked if target else can_attack, units):
            choose = partial(
                self._editor.put,
                f"change {field}",
                replace(setup, target=unit) if target else replace(setup, incoming=unit),
            )
            add_item(menu, start + unit.name, choose, tip=_describe(target, unit, setup.game))


def _picker(name: str, fill: Callable[[QMenu], object]) -> QPushButton:
    made = QPushButton()
    made.setAccessibleName(name)
    made.setProperty("role", "picker")
    made.setMenu(refilled(QMenu(made), fill))
    return made
