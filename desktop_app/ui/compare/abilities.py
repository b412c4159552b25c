"""A unit's abilities that are written as prose, each with the rules that the user lets stand for it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from desktop_app.model.abilities.prose import mentioned_rules
from desktop_app.model.army.loadout.idle import Reasons
from desktop_app.model.army.units import Ability
from desktop_app.model.basics.sequences import replaced
from desktop_app.ui.base.theme import icon
from desktop_app.ui.compare.unit_panel import UnitPanel
from desktop_app.ui.widgets.basics import column, framed, label, plain_tip, row, tool_button
from desktop_app.ui.widgets.chips import Chip, RuleChips
from desktop_app.ui.widgets.flow import FlowLayout


class AbilityCard(QFrame):
    def __init__(self, panel: UnitPanel, position: int) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._panel, self._position = panel, position
        self.name = label(role="heading", wrap=True)
        self.state = label(role="warning")
        self.text = label(role="muted", wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.chips = RuleChips("unit", "+ Rule")
        self.chips.edited.connect(self._set_rules)
        self.offers: list[Chip] = []
        self._offered: tuple[str, ...] = ()
        self._offer_box = QWidget()
        self._offer_flow = FlowLayout(self._offer_box)
        self.setLayout(
            column(
                row(self.name, self.state, grow=self.name), self.text, self._offer_box, self.chips, spacing=3, margin=7
            )
        )

    def show_ability(self, ability: Ability, game: str, idle: Reasons) -> None:
        self.name.setText(ability.title)
        self.state.setText("" if ability.rules else "not applied")
        self.text.setText(ability.text)
        self.text.setVisible(bool(ability.text))
        self.chips.show_rules(ability.rules, game, idle)
        self._offer(tuple(rule for rule in mentioned_rules(ability.text, game) if rule not in ability.rules))

    def _offer(self, rules: tuple[str, ...]) -> None:
        self._offer_box.setVisible(bool(rules))
        if rules == self._offered:
            return
        for chip in self.offers:
            chip.hide()
            chip.deleteLater()
        self._offered, self.offers = rules, [Chip(f"Apply {rule}", removable=False) for rule in rules]
        for chip, rule in zip(self.offers, rules, strict=True):
            chip.setToolTip(plain_tip("The text mentions this. Apply it only if the ability's conditions hold."))
            chip.clicked.connect(partial(self._add_rule, rule))
            self._offer_flow.addWidget(chip)
        self._panel.order_tabs_soon()

    def _add_rule(self, rule: str, *_checked: bool) -> None:
        self._set_rules((*self._panel.unit.abilities[self._position].rules, rule))

    def _set_rules(self, rules: tuple[str, ...]) -> None:
        panel = self._panel
        ability = replace(panel.unit.abilities[self._position], rules=rules)
        panel.edit(
            "apply ability", replace(panel.unit, abilities=replaced(panel.unit.abilities, self._position, ability))
        )


class Abilities(QWidget):
    """Folded away until asked for: a datasheet's prose is longer than all its numbers."""

    def __init__(self, panel: UnitPanel) -> None:
        super().__init__()
        self._panel = panel
        self.cards: list[AbilityCard] = []
        self.toggle = tool_button("right", "Read this unit's abilities, and apply them", panel.outdate, "Abilities")
        self.toggle.setCheckable(True)
        self._box = column()
        self._list = framed(self._box)
        self.setLayout(column(row(self.toggle, None), self._list, spacing=4))

    def show_abilities(self, game: str, idle: Reasons) -> None:
        abilities, unfolded = self._panel.unit.abilities, self.toggle.isChecked()
        self.setVisible(bool(abilities))
        if not abilities:
            return
        waiting = sum(not ability.rules for ability in abilities)
        self.toggle.setText(f"Abilities: {waiting} of {len(abilities)} not applied" if waiting else "Abilities")
        self.toggle.setIcon(icon("down" if unfolded else "right"))
        self._list.setVisible(unfolded)
        if unfolded:
            self._panel.match_cards(self.cards, len(abilities), lambda at: AbilityCard(self._panel, at), self._box)
            start = len(self._panel.unit.rules)  # `idle` holds the unit's own rules first.
            for card, ability in zip(self.cards, abilities, strict=True):
                card.show_ability(ability, game, idle[start:])
                start += len(ability.rules)
