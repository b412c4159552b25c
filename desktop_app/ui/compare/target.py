"""The Target panel: the selected one of the shared targets, or the selected profile's own."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu

from desktop_app.files.generic import generic_targets
from desktop_app.model.army.edits import add_model
from desktop_app.model.army.units import Model, Unit
from desktop_app.model.rules import limits
from desktop_app.model.workspace.comparing.comparison import describe_target
from desktop_app.ui.base.context import Context
from desktop_app.ui.compare.abilities import Abilities
from desktop_app.ui.compare.cards.model_card import ModelCard
from desktop_app.ui.compare.cards.target_strip import TargetStrip
from desktop_app.ui.compare.unit_panel import UnitPanel, number_text, parse_points, points_field, split_keywords
from desktop_app.ui.widgets.basics import (
    add_item,
    check_box,
    column,
    framed,
    menu_button,
    row,
    scrolling,
    tool_button,
)
from desktop_app.ui.widgets.chips import RuleChips
from desktop_app.ui.widgets.fields import Field, StatLine, whole_number
from desktop_app.ui.widgets.unit_drag import UnitDrops

_TROOPER = Model("Trooper", 1, toughness="4", save="3+", wounds="2")
_wounds = whole_number(0, limits.MOST_WOUNDS)


def _wounds_lost(text: str) -> int:
    return _wounds(text.strip() or "0")


class TargetPanel(UnitPanel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.cards: list[ModelCard] = []
        self.presets = menu_button("down", "Pick a generic target", self._fill_presets, "Presets")
        self.more = menu_button("more", "More for this unit", self._fill_menu)
        self.strip = TargetStrip(self.document)
        self.tools = framed(row(None, self.presets, self.strip.add_button, self.more, spacing=0))
        self.stats = StatLine({"name": Field("Name"), "points": points_field()}, {"name": 22})
        keywords = Field("Keywords", placeholder="Infantry, Fly", tip="Set apart by commas. Anti rules look for them.")
        lost = Field(
            "Wounds lost", _wounds_lost, role="stat", tip="Wounds already lost, before this attack", placeholder="0"
        )
        self.details = StatLine({"keywords": keywords, "wounds_lost": lost}, {"keywords": 22})
        self.chips = RuleChips("target", "+ Rule for the unit")
        self.own = check_box("Only for this profile", "Give the selected profile a target of its own.")
        self.add_model = tool_button("add", "Add another kind of model", partial(self._add, False), "Model")
        self.add_leader = tool_button(
            "add", "Add a character, who takes damage last", partial(self._add, True), "Leader"
        )
        self.abilities = Abilities(self, attacking=False)
        self._card_box = column()
        adders = row(self.add_model, self.add_leader, None)
        top = (self.strip, self.stats, self.details, self.chips)
        parts = (*top, self.abilities, self._card_box, adders, None, self.own)
        self._editor = scrolling(column(*parts, spacing=6, margin=8))
        self.setLayout(column(self._editor))
        self.setMinimumWidth(255)

        for line in (self.stats, self.details):
            line.accepted.connect(self._take_stat)
        self.chips.edited.connect(lambda rules: self.change("change rules", rules=rules))
        self.own.clicked.connect(self._set_own)
        UnitDrops(self, lambda unit, _game: self.edit("change target", unit))

    @property
    def unit(self) -> Unit:
        return self.document.target

    def edit(self, what: str, unit: Unit, *, typing: bool = False) -> None:
        self.document.edit_target(what, unit, typing=typing)

    def refresh(self) -> None:
        document, unit = self.document, self.unit
        own = document.own_target is not None
        self.strip.refresh()
        self.own.setVisible(not document.workspace.more_targets)
        afresh = self.is_another((document.selection.profile if own else None, document.target_at, len(unit.models)))
        self.own.setChecked(own)
        self.own.setEnabled(document.profile is not None)
        self.stats.show_values({"name": unit.name, "points": number_text(unit.points)}, afresh=afresh)
        details = {"keywords": ", ".join(unit.keywords), "wounds_lost": str(unit.wounds_lost or "")}
        self.details.show_values(details, afresh=afresh)
        self.chips.show_rules(unit.rules, document.game, self.idle.at("target"))
        self.abilities.refresh()
        self.match_cards(self.cards, len(unit.models), partial(ModelCard, self), self._card_box)
        for position, card in enumerate(self.cards):
            card.show_model(document.game, self.idle.at("model", position), afresh=afresh)

    def _take_stat(self, key: str, text: str) -> None:
        parse = {"points": parse_points, "keywords": split_keywords, "wounds_lost": _wounds_lost}.get(key, str)
        self.change(f"change target's {key.replace('_', ' ')}", typing=True, **{key: parse(text)})

    def _set_own(self, own: bool) -> None:
        if profile := self.document.profile:
            target = self.document.workspace.target if own else None
            self.document.edit_profile(
                "use its own target" if own else "share the target", replace(profile, target=target)
            )

    def _add(self, leader: bool) -> None:
        like = self.unit.models[0] if self.unit.models else _TROOPER
        model = Model("Model", 1, like.toughness, like.save, like.invulnerable, like.wounds)
        if leader:
            model = replace(model, name="Leader", wounds="5", keywords=("Character",))
        self.edit("add leader" if leader else "add model", add_model(self.unit, model))
        self.catch_up()
        self.focus_on(self.cards[-1].name, self._editor)

    def _fill_presets(self, menu: QMenu) -> None:
        for target in generic_targets(self.document.game):
            tip = describe_target(target, self.document.game)
            add_item(menu, target.name, partial(self.edit, "change target", target), tip=tip)

    def _fill_menu(self, menu: QMenu) -> None:
        attacks = partial(self.document.add_attacker, self.unit, self.document.game)
        add_item(menu, "Compare as an attacker", attacks, enabled=bool(self.unit.weapons))
        self.add_unit_items(menu)
