"""One weapon in the attacker's editor."""

from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu

from desktop_app.model.army.loadout.idle import Reasons
from desktop_app.model.army.swapping import with_weapon_switched
from desktop_app.model.army.units import Weapon
from desktop_app.model.basics.sequences import moved, replaced
from desktop_app.model.basics.wording import SHORT_TITLES
from desktop_app.ui.compare.cards.weapon_stats import STATS, check_stat, stats_of, with_stat
from desktop_app.ui.compare.unit_panel import UnitPanel
from desktop_app.ui.widgets.basics import (
    Note,
    add_item,
    check_box,
    column,
    framed,
    label,
    menu_button,
    row,
    tool_button,
)
from desktop_app.ui.widgets.chips import RuleChips
from desktop_app.ui.widgets.fields import Field, StatLine

_MOST_NEVER_FOLDED = 2  # In a larger unit, weapons of the other phase show only their names.


class WeaponCard(QFrame):
    def __init__(self, panel: UnitPanel, position: int) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._panel, self._position = panel, position
        self._shown: object = None
        self.switch = check_box("", "Use this weapon")
        self.name = Field("Weapon name", role="name", placeholder="Weapon")
        self.mode = label(role="muted")
        self.mode.setMaximumWidth(120)
        self.type = tool_button("", "Switch between ranged and melee", self._switch_type, "Ranged")
        self.type.setProperty("role", "segment")
        self.more = menu_button("more", "More for this weapon", self._fill_menu)
        self.unfold = tool_button("down", "Show this weapon's numbers", self.keep_open)
        self.note = Note("caption")
        self._kept_open = False
        self._body_box = column(spacing=5)
        self._body_box.setContentsMargins(0, 0, 0, 2)
        self._body = framed(self._body_box)
        top = row(self.switch, self.name, self.mode, self.type, self.unfold, self.more, spacing=1, grow=self.name)
        self.setLayout(column(top, self._body, self.note, spacing=2))
        self.setContentsMargins(7, 4, 6, 4)

        self.switch.clicked.connect(self._switch)
        self.name.accepted.connect(lambda name: self._change("rename weapon", typing=True, name=name))

    def _switch(self, on: bool) -> None:
        unit = with_weapon_switched(self._panel.unit, self._position, on)
        self._panel.edit(f"switch weapon {'on' if on else 'off'}", unit)

    @cached_property
    def _editors(self) -> tuple[StatLine, RuleChips]:
        """Made when the card is first unfolded: most of a datasheet's thirty weapons never are."""
        fields = {
            key: Field(name, partial(self._check, key), tip=tip, role="stat") for key, (name, tip) in STATS.items()
        }
        fields["range"].setPlaceholderText("–")
        stats, chips = StatLine(fields, {"attacks": 13, "damage": 13, "ap": 9}), RuleChips("weapon")
        stats.accepted.connect(self._take_stat)
        chips.edited.connect(lambda rules: self._change("change rules", rules=rules))
        self._body_box.addWidget(stats)
        self._body_box.addWidget(chips)
        self._panel.order_tabs_soon()
        return stats, chips

    @property
    def stats(self) -> StatLine:
        return self._editors[0]

    @property
    def chips(self) -> RuleChips:
        return self._editors[1]

    def keep_open(self) -> None:
        self._kept_open = True
        self._panel.outdate()

    @property
    def weapon(self) -> Weapon:
        return self._panel.unit.weapons[self._position]

    def show_weapon(self, game: str, unused: str, wholly_unused: bool, idle: Reasons, *, afresh: bool) -> None:
        """`unused` says why some or all of it doesn't attack."""
        weapon, unit = self.weapon, self._panel.unit
        in_phase = (weapon.type == "melee") == (self._panel.document.situation.phase == "melee")
        # Once open it stays so, or it would fold under the user's hands.
        self._kept_open = (weapon.enabled and in_phase) or (self._kept_open and not afresh)
        folded = not weapon.enabled or not (self._kept_open or len(unit.weapons) <= _MOST_NEVER_FOLDED)
        if afresh or self._shown != (weapon, game, folded):
            self._shown = (weapon, game, folded)
            self._show_title(weapon, afresh)
            self._body.setVisible(not folded)
            self.unfold.setVisible(folded and weapon.enabled)
            if not folded:
                self._show_stats(weapon, game, afresh)
        if not folded:
            self.chips.show_rules(weapon.rules, game, idle)
        notes = [unused] if unused else []
        if unused and not unused.startswith("Used only"):
            notes.insert(0, "Not used." if wholly_unused else "Not all are used.")
        notes += ["Pinned."] if weapon.pinned else []
        notes += [f"Not applied: {', '.join(weapon.notes)}."] if weapon.notes else []
        self.note.say(" ".join(notes) if not folded else "")

    def _show_title(self, weapon: Weapon, afresh: bool) -> None:
        self.switch.setChecked(weapon.enabled)
        self.name.show_value(weapon.name, afresh=afresh)
        self.mode.setText(
            self.mode.fontMetrics().elidedText(weapon.mode, Qt.TextElideMode.ElideRight, self.mode.maximumWidth())
        )
        self.type.setText(weapon.type.capitalize())

    def _show_stats(self, weapon: Weapon, game: str, afresh: bool) -> None:
        stats = stats_of(weapon, game)
        self.stats.show_only({key: SHORT_TITLES.get(word, word) for key, (word, _) in stats.items()})
        self.stats.show_values({key: stats.get(key, ("", ""))[1] for key in STATS}, afresh=afresh)

    def _check(self, key: str, text: str) -> None:
        check_stat(self._panel.unit, self._position, key, text)

    def _take_stat(self, key: str, text: str) -> None:
        if key == "count":
            self._panel.resize_unit(lambda unit: with_stat(unit, self._position, key, text))
        else:
            self._panel.edit(
                f"change {STATS[key][0]}", with_stat(self._panel.unit, self._position, key, text), typing=True
            )

    def _switch_type(self) -> None:
        self._change("change weapon type", type="melee" if self.weapon.type == "ranged" else "ranged")

    def _change(self, what: str, *, typing: bool = False, **changes: Any) -> None:
        weapon = replace(self.weapon, **changes)
        self._panel.change(what, typing=typing, weapons=replaced(self._panel.unit.weapons, self._position, weapon))

    def _fill_menu(self, menu: QMenu) -> None:
        unit, at, weapon = self._panel.unit, self._position, self.weapon
        for text, what, weapons, enabled in (
            ("Attack earlier", "move weapon", moved(unit.weapons, at, at - 1), at > 0),
            ("Attack later", "move weapon", moved(unit.weapons, at, at + 1), at < len(unit.weapons) - 1),
            ("Duplicate", "duplicate weapon", replaced(unit.weapons, at, weapon, weapon), True),
            ("Delete", "delete weapon", replaced(unit.weapons, at), True),
        ):
            add_item(menu, text, partial(self._panel.change, what, weapons=weapons), enabled=enabled)
        if weapon.mode or unit.legal_loadout or weapon.pinned:
            menu.addSeparator()
            tip = "Use this even where another mode or weapon would do more"
            add_item(menu, "Pin this choice", self._pin, checked=weapon.pinned, tip=tip)

    def _pin(self) -> None:
        """Pinning one mode frees the weapon's others."""
        chosen = self.weapon
        weapons = tuple(
            replace(each, pinned=at == self._position and not chosen.pinned)
            if at == self._position
            or ((each.name, each.type) == (chosen.name, chosen.type) and each.mode != chosen.mode)
            else each
            for at, each in enumerate(self._panel.unit.weapons)
        )
        self._panel.change("pin weapon", weapons=weapons)
