"""The Weapons panel: the selected profile's attacking unit."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu

from desktop_app.files.generic import generic_weapons
from desktop_app.model.army.edits import resize_unit, unit_size
from desktop_app.model.army.swapping import objections
from desktop_app.model.army.units import Unit, Weapon
from desktop_app.model.rules import limits
from desktop_app.model.rules.games import GAMES
from desktop_app.ui.base.context import Context
from desktop_app.ui.compare.abilities import Abilities
from desktop_app.ui.compare.cards.loadouts import LoadoutsButton
from desktop_app.ui.compare.cards.turns import Turns
from desktop_app.ui.compare.cards.weapon_card import WeaponCard
from desktop_app.ui.compare.cards.weapon_stats import new_weapon
from desktop_app.ui.compare.unit_panel import UnitPanel, number_text, parse_points, points_field, split_keywords
from desktop_app.ui.widgets.basics import Note, add_item, column, framed, menu_button, row, scrolling
from desktop_app.ui.widgets.chips import RuleChips
from desktop_app.ui.widgets.fields import Field, StatLine, whole_number

_size = whole_number(1, limits.MOST_MODELS)
_KEYWORDS_TIP = "The attacker's keywords. Hazardous costs a Monster or a Vehicle more."


class AttackerPanel(UnitPanel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.cards: list[WeaponCard] = []
        self.turns = Turns(self.document)
        size = Field("Models", _size, role="stat", tip="The unit's size, without leaders. Weapons and points scale.")
        fields = {"name": Field("Name"), "keywords": Field("Keywords", tip=_KEYWORDS_TIP), "size": size}
        self.stats = StatLine(fields | {"points": points_field()}, {"name": 42, "keywords": 20})
        self.chips = RuleChips("attacker", "+ Rule for all weapons")
        self.loadouts = LoadoutsButton(context)
        self.problem = Note("problem")
        self.own_game = Note("warning")
        self.objection = Note("warning")
        self.abilities = Abilities(self, attacking=True)
        self.add_button = menu_button("add", "Add a weapon to this unit", self._fill_add_menu, "Weapon")
        more = menu_button("more", "More for this unit", self._fill_menu)
        self._buttons = framed(row(self.add_button, self.turns.then, more, spacing=0))
        self.tools = framed(row(None, self._buttons))
        self._card_box = column()
        parts = (
            self.own_game,
            self.turns,
            self.stats,
            self.chips,
            self.problem,
            self.objection,
            self.abilities,
            self.loadouts,
            self._card_box,
            None,
        )
        self._editor = scrolling(column(*parts, spacing=7, margin=8))
        self.setLayout(column(self._editor))
        self.setMinimumWidth(300)
        self.stats.accepted.connect(self._take_stat)
        self.chips.edited.connect(lambda rules: self.change("change rules", rules=rules))

    @property
    def unit(self) -> Unit:
        return self.document.attacker or Unit()

    def edit(self, what: str, unit: Unit, *, typing: bool = False) -> None:
        self.document.edit_attacker(what, unit, typing=typing)

    def refresh(self) -> None:
        document, unit, profile = self.document, self.unit, self.document.profile
        self._editor.setVisible(profile is not None)
        self._buttons.setEnabled(profile is not None)
        self.match_cards(self.cards, len(unit.weapons), partial(WeaponCard, self), self._card_box)
        if profile is None:
            return
        afresh = self.is_another((document.selection, len(document.workspace.profiles), len(unit.weapons)))
        self.loadouts.refresh()
        self.turns.refresh(self.results.selected)
        differs = document.game != document.workspace.game
        self.own_game.say(f"This profile keeps the rules of {GAMES[document.game].name}." if differs else "")
        hazardous = any("hazardous" in rule.lower() for each in unit.weapons for rule in each.rules + unit.rules)
        shown = {"name": True, "keywords": hazardous and not unit.models, "size": bool(unit.models), "points": True}
        self.stats.show_only({key: self.stats.fields[key].accessibleName() for key in shown if shown[key]})
        values = {
            "name": profile.name if len(profile.turns) == 1 else unit.name,
            "keywords": ", ".join(unit.keywords),
            "size": str(unit_size(unit)),
            "points": number_text(unit.points),
        }
        self.stats.show_values(values, afresh=afresh)
        self.problem.say(self.results.selected_error)
        self.objection.say(" ".join(objections(unit)))
        result = self.results.selected
        left_out = (
            {each.position: each for each in result.loadout.attacks[document.selection.turn].unused} if result else {}
        )
        self.chips.show_rules(unit.rules, document.game, self.idle.at("attacker"))
        self.abilities.refresh()
        for position, card in enumerate(self.cards):
            unused = left_out.get(position)
            wholly = bool(unused and unused.count == unit.weapons[position].count)
            idle = self.idle.at("weapon", position)
            card.show_weapon(document.game, unused.reason if unused else "", wholly, idle, afresh=afresh)

    def _take_stat(self, key: str, text: str) -> None:
        profile = self.document.profile
        if key == "name" and profile and len(profile.turns) == 1:
            renamed = replace(profile.with_unit(0, replace(self.unit, name=text)), name=text)
            self.document.edit_profile("rename profile", renamed, typing=True)
        elif key == "size":
            self.resize_unit(lambda unit: resize_unit(unit, _size(text)))
        else:
            value = parse_points(text) if key == "points" else split_keywords(text) if key == "keywords" else text
            self.change(f"change {key}", typing=True, **{key: value})

    def _fill_add_menu(self, menu: QMenu) -> None:
        blank = new_weapon(self.document.game, self.document.situation.phase)
        mortals = Weapon("Mortal wounds", type=blank.type, attacks="6", mortal="4+", damage="1")
        add_item(menu, "New weapon", partial(self._add, blank))
        add_item(menu, "Mortal wounds on a roll", partial(self._add, mortals), tip="Such as grenades, or an impact")
        for kind in ("ranged", "melee"):
            weapons = menu.addMenu(f"{kind.capitalize()} weapons")
            for weapon in generic_weapons(self.document.game):
                if weapon.type == kind:
                    add_item(weapons, weapon.name, partial(self._add, weapon))

    def _add(self, weapon: Weapon) -> None:
        self.change("add weapon", weapons=(*self.unit.weapons, weapon))
        self.catch_up()
        self.cards[-1].keep_open()
        self.focus_on(self.cards[-1].name, self._editor)

    def _fill_menu(self, menu: QMenu) -> None:
        legal = self.unit.legal_loadout
        add_item(
            menu,
            "Use only what may be used at once",
            lambda: self.change("change loadout", legal_loadout=not legal),
            checked=legal,
            tip="Each model fires its pistols or its other guns, and fights with one weapon plus Extra Attacks.",
        )
        self.add_unit_items(menu)
