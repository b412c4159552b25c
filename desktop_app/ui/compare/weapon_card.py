"""One weapon in the attacker's editor."""

from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu

from desktop_app.model.army.edits import set_weapon_count
from desktop_app.model.army.loadout.idle import Reasons
from desktop_app.model.army.units import Weapon
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.sequences import moved, replaced
from desktop_app.model.basics.wording import SHORT_TITLES
from desktop_app.model.rules import limits
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.mortal_damage import field_parser
from desktop_app.model.rules.phrases import find_rule
from desktop_app.model.rules.situation import Phase
from desktop_app.model.rules.values import FIELD_PARSERS, parse_mortal, parse_skill, parse_strength, parse_wound
from desktop_app.model.rules.vocabulary import TORRENT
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
from desktop_app.ui.widgets.fields import Field, StatLine, required, whole_number

_count = whole_number(0, limits.MOST_ATTACKS)
_MOST_NEVER_FOLDED = 2  # In a larger unit, weapons of the other phase show only their names.
_TIPS = {
    "count": ("Count", "How many of this weapon attack. Each rolls its own Attacks."),
    "range": ("Range", "In inches. Optional: it counts only when the situation gives a distance."),
    "attacks": ("Attacks", "Attacks: a number or dice, such as 2, D6 or 2D3+3."),
    "mortal": ("Roll", "Each die that shows this or more deals Damage as mortal wounds."),
    "skill": ("Hit", "The roll to hit, 2+ to 6+. With Torrent, N/A."),
    "strength": ("Strength", "Strength: a number or dice. For a fixed roll to wound, type it with a plus: 4+."),
    "wound": ("Wound", "The roll to wound, 2+ to 6+."),
    "ap": ("AP", "How far the save is worsened: -2 and 2 mean the same."),
    "damage": ("Damage", "Damage: a number or dice, such as 1 or D6+1."),
}


def new_weapon(game: str, phase: Phase) -> Weapon:
    weapon = Weapon("Weapon", type="melee" if phase == "melee" else "ranged", count=5, attacks="2", skill="3+")
    weapon = replace(weapon, ap="0", damage="1")
    return replace(weapon, strength="4") if "strength" in GAMES[game].weapon_fields else replace(weapon, wound="4+")


def _is_fixed_roll(strength: str) -> bool:
    return strength.strip().endswith("+") and "d" not in strength.lower()


def _check_strength(text: str) -> object:
    return parse_wound(text) if _is_fixed_roll(text) else required(parse_strength, "a number or dice")(text)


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

        self.switch.clicked.connect(lambda on: self._change(f"switch weapon {'on' if on else 'off'}", enabled=on))
        self.name.accepted.connect(lambda name: self._change("rename weapon", typing=True, name=name))

    @cached_property
    def _editors(self) -> tuple[StatLine, RuleChips]:
        """Made when the card is first unfolded: most of a datasheet's thirty weapons never are."""
        checks = FIELD_PARSERS | {
            "count": _count,
            "skill": self._check_skill,
            "strength": _check_strength,
            "damage": lambda text: field_parser("damage", bool(self.weapon.mortal))(text),
            "wound": required(parse_wound, "a roll from 2+ to 6+"),
            "mortal": required(parse_mortal, "a roll from 1+ to 6+"),
        }
        fields = {key: Field(name, checks[key], tip=tip, role="stat") for key, (name, tip) in _TIPS.items()}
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
        words = {"count": "Count", **GAMES[game].weapon_fields, "skill": "Hit"}
        if weapon.mortal:
            words = {"count": "Count", "range": "Range", "attacks": "Dice", "mortal": "Roll", "damage": "Mortals"}
        if weapon.type == "melee":
            del words["range"]
        values = {key: str(getattr(weapon, key)) for key in _TIPS}
        if "strength" in words and weapon.wound and not weapon.use_strength:
            words["strength"], values["strength"] = "Wound", weapon.wound.strip().rstrip("+") + "+"
        if words.get("ap") == "Rend":
            values["ap"] = weapon.ap.lstrip("-") or weapon.ap
        self.stats.show_only({key: SHORT_TITLES.get(word, word) for key, word in words.items()})
        self.stats.show_values(values, afresh=afresh)

    def _check_skill(self, text: str) -> None:
        rules = (*self.weapon.rules, *self._panel.unit.rules)
        if parse_skill(text) is None and not any(
            (rule := find_rule(each)) and rule.phrase.acts_as is TORRENT for each in rules
        ):
            raise InputError("needs a roll from 2+ to 6+, unless the weapon has Torrent")

    def _take_stat(self, key: str, text: str) -> None:
        what, weapon = f"change {_TIPS[key][0]}", self.weapon
        if key == "count":
            self._panel.resize_unit(lambda unit: set_weapon_count(unit, self._position, _count(text)))
        elif key == "strength" and _is_fixed_roll(text):
            self._change(what, typing=True, wound=text, use_strength=False)
        elif key == "strength":
            self._change(what, typing=True, strength=text, use_strength=bool(weapon.wound))
        elif key == "wound":  # Typed in a game without Strength; that must still hold in the others.
            self._change(what, typing=True, wound=text, use_strength=weapon.use_strength or bool(weapon.strength))
        else:
            self._change(what, typing=True, **{key: text})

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
