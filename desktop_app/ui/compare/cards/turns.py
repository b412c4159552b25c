"""The strip that picks among a profile's units when several attack in turn."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from desktop_app.model.army.units import Unit
from desktop_app.model.basics.sequences import moved, replaced
from desktop_app.model.basics.text import free_name
from desktop_app.model.basics.wording import percent
from desktop_app.model.rules.situation import Situation
from desktop_app.model.workspace.comparing.comparison import ProfileResult
from desktop_app.model.workspace.document import Profile, Turn
from desktop_app.ui.base.document import Document, Selected
from desktop_app.ui.compare.cards.weapon_stats import new_weapon
from desktop_app.ui.widgets.basics import Choice, Note, add_item, column, menu_button, row, tool_button

_CHARGE = Situation("melee", frozenset({"charged"}))


class Turns(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.choice = Choice(name="Attacking unit")
        self.choice.cut_at = Qt.TextElideMode.ElideMiddle  # The phase is at the end.
        self.choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.choice.chosen.connect(lambda turn: document.select(Selected(document.selection.profile, turn)))
        self.order = menu_button("swap", "Change the order of the attacks", self._fill_order)
        self.remove = tool_button("delete", "Remove this unit's attack", self._remove)
        # The editor places this one, since it is on show even when the strip is not.
        self.then = menu_button("add", "Let another attack follow, on the same target", self._fill_menu, "Then…")
        self.chances = Note("caption")
        strip = row(self.choice, self.order, self.remove, spacing=1, grow=self.choice)
        self.setLayout(column(strip, self.chances, spacing=3))

    @property
    def _profile(self) -> Profile:
        assert self._document.profile
        return self._document.profile

    def refresh(self, result: ProfileResult | None) -> None:
        turns, current = self._profile.turns, self._document.selection.turn
        self.setVisible(len(turns) > 1)
        phases = [attack.situation.phase for attack in self._document.workspace.scenario(self._profile).attacks]
        self.choice.set_options([(at, f"{at + 1}. {turn.unit.name}, {phases[at]}") for at, turn in enumerate(turns)])
        self.choice.show_value(current)
        chances = result.outcome.destroyed_after if result and result.outcome.can_die else ()
        self.chances.say(f"Target destroyed after each: {' → '.join(map(percent, chances))}" if chances else "")

    def _fill_order(self, menu: QMenu) -> None:
        at = self._document.selection.turn
        add_item(menu, "Attack earlier", partial(self._move, -1), enabled=at > 0)
        add_item(menu, "Attack later", partial(self._move, 1), enabled=at < len(self._profile.turns) - 1)

    def _fill_menu(self, menu: QMenu) -> None:
        document, workspace = self._document, self._document.workspace
        last = self._profile.turns[-1]
        situation = last.situation or workspace.situation
        can_charge = situation.phase == "shooting" and any(weapon.type == "melee" for weapon in last.unit.weapons)
        charge = partial(self._append, (Turn(last.unit, _CHARGE, again=True),))
        add_item(menu, "The same unit charges", charge, enabled=can_charge)
        blank = Unit("Next unit", weapons=(new_weapon(document.game, situation.phase),))
        add_item(menu, "A new unit attacks", partial(self._append, (Turn(blank, situation),)))
        menu.addSeparator()
        for profile in workspace.profiles:
            attacks = zip(profile.turns, workspace.scenario(profile).attacks, strict=True)
            turns = tuple(replace(turn, situation=attack.situation) for turn, attack in attacks)
            add_item(menu, f"{profile.name} attacks", partial(self._append, turns))

    def _append(self, turns: tuple[Turn, ...]) -> None:
        self._set((*self._profile.turns, *turns), len(self._profile.turns))

    def _move(self, by: int) -> None:
        at = self._document.selection.turn
        self._set(moved(self._profile.turns, at, at + by), at + by)

    def _remove(self) -> None:
        at = self._document.selection.turn
        self._set(replaced(self._profile.turns, at), max(0, at - 1))

    def _set(self, turns: tuple[Turn, ...], current: int) -> None:
        position, workspace = self._document.selection.profile, self._document.workspace
        profile = self._profile.with_turns(turns)
        if profile.name != self._profile.name:
            taken = {each.name for each in replaced(workspace.profiles, position)}
            profile = replace(profile, name=free_name(profile.name, taken))
        workspace = workspace.with_profile(position, profile)
        self._document.edit("change attackers", workspace, select=Selected(position, current))
