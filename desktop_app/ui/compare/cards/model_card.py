"""One kind of model in the target's editor."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFrame, QMenu

from desktop_app.model.army.edits import add_model, move_model, remove_model, resize_model
from desktop_app.model.army.loadout.idle import Reasons
from desktop_app.model.army.units import Model
from desktop_app.model.basics.sequences import replaced
from desktop_app.model.basics.text import fold
from desktop_app.model.basics.wording import SHORT_TITLES
from desktop_app.model.rules import limits
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.phrases import valid_rule
from desktop_app.model.rules.values import FIELD_PARSERS, NO_SAVE, parse_save, parse_toughness
from desktop_app.model.rules.vocabulary import FEEL_NO_PAIN
from desktop_app.ui.compare.unit_panel import UnitPanel, split_keywords
from desktop_app.ui.widgets.basics import add_item, check_box, column, framed, label, menu_button, row
from desktop_app.ui.widgets.chips import RuleChips
from desktop_app.ui.widgets.fields import Field, StatLine, required, whole_number

_count = whole_number(0, limits.MOST_MODELS)
_TIPS = {
    "count": ("Count", "How many such models there are."),
    "toughness": ("Toughness", "Toughness."),
    "save": ("Save", "The armour save, 2+ to 6+. Empty or 7 for none."),
    "invulnerable": ("Invulnerable", "The invulnerable save, 2+ to 6+. Empty or 7 for none."),
    "wounds": ("Wounds", "Of one model. Leave it empty for a model that never dies, so that no damage is wasted."),
    "ward": ("Ward", "Each point of damage is ignored on this roll, 2+ to 6+."),
}


def _ward_of(text: str) -> int:
    """The roll, if the rule is a ward with no condition."""
    rule = valid_rule(text)
    return rule.number if rule and rule.phrase is FEEL_NO_PAIN and not rule.phase else NO_SAVE


class ModelCard(QFrame):
    def __init__(self, panel: UnitPanel, position: int) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._panel, self._position = panel, position
        self._shown: object = None
        self.name = Field("Model name", role="name", placeholder="Model")
        self.character = check_box("Character", "Characters take damage last, except from Precision.")
        self.more = menu_button("more", "More for this model", self._fill_menu)
        checks = FIELD_PARSERS | {
            "ward": parse_save,
            "count": _count,
            "toughness": required(parse_toughness, "a whole number"),
        }
        fields = {
            key: Field(name, checks[key], tip=tip, role="stat", placeholder="–") for key, (name, tip) in _TIPS.items()
        }
        fields["wounds"].setPlaceholderText("∞")
        self.stats = StatLine(fields)
        self.keywords = Field("Model keywords", placeholder="This model's own")
        self._keyword_row = framed(row(label("Keywords", "caption"), self.keywords))
        self.chips = RuleChips("model")
        top = row(self.name, self.more, spacing=2, grow=self.name)
        box = column(top, self.stats, self._keyword_row, row(self.chips, self.character, grow=self.chips), spacing=4)
        box.setContentsMargins(6, 4, 6, 6)
        self.setLayout(box)

        self.name.accepted.connect(lambda name: self._change("rename model", typing=True, name=name))
        self.character.clicked.connect(self._take_keywords)
        self.keywords.accepted.connect(self._take_keywords)
        self.stats.accepted.connect(self._take_stat)
        self.chips.edited.connect(lambda rules: self._change("change rules", rules=rules))

    @property
    def model(self) -> Model:
        return self._panel.unit.models[self._position]

    def show_model(self, game: str, idle: Reasons, *, afresh: bool) -> None:
        model = self.model
        self.chips.show_rules(model.rules, game, idle)
        of_unit = min(map(_ward_of, self._panel.unit.rules), default=NO_SAVE)
        self.stats.fields["ward"].setPlaceholderText(f"unit {of_unit}+" if of_unit < NO_SAVE else "–")
        if not afresh and self._shown == (model, game):
            return
        self._shown = (model, game)
        others = [keyword for keyword in model.keywords if fold(keyword) != "character"]
        self.name.show_value(model.name, afresh=afresh)
        self.character.setChecked(len(others) < len(model.keywords))
        self.keywords.show_value(", ".join(others), afresh=afresh)
        self._keyword_row.setVisible(bool(others) or self.keywords.hasFocus())
        words = {"count": "Count", **GAMES[game].model_fields}
        words |= {"ward": "Ward"} if GAMES[game].reword("Feel No Pain") == "Ward" else {}
        ward = min(map(_ward_of, model.rules), default=NO_SAVE)
        values = {key: str(getattr(model, key)) for key in _TIPS if key != "ward"}
        values["ward"] = f"{ward}+" if ward < NO_SAVE else ""
        self.stats.show_only(
            {key: SHORT_TITLES.get(word, word) if len(words) > 4 else word for key, word in words.items()}
        )
        self.stats.show_values(values, afresh=afresh)

    def _take_stat(self, key: str, text: str) -> None:
        if key == "count":
            self._panel.resize_unit(lambda unit: resize_model(unit, self._position, _count(text)))
        elif key == "ward":
            others = tuple(rule for rule in self.model.rules if _ward_of(rule) == NO_SAVE)
            ward = (f"Ward {parse_save(text)}+",) if parse_save(text) < NO_SAVE else ()
            self._change("change Ward", typing=True, rules=others + ward)
        else:
            self._change(f"change {_TIPS[key][0]}", typing=True, **{key: text})

    def _take_keywords(self) -> None:
        keywords = (*["Character"] * self.character.isChecked(), *split_keywords(self.keywords.text()))
        self._change("change keywords", typing=self.keywords.hasFocus(), keywords=tuple(dict.fromkeys(keywords)))

    def _change(self, what: str, *, typing: bool = False, **changes: Any) -> None:
        model = replace(self.model, **changes)
        self._panel.change(what, typing=typing, models=replaced(self._panel.unit.models, self._position, model))

    def _fill_menu(self, menu: QMenu) -> None:
        unit, at = self._panel.unit, self._position
        for text, what, edited, enabled in (
            ("Take damage earlier", "move model", move_model(unit, at, at - 1), at > 0),
            ("Take damage later", "move model", move_model(unit, at, at + 1), at < len(unit.models) - 1),
            ("Duplicate", "duplicate model", add_model(unit, self.model, at + 1), True),
            ("Delete", "delete model", remove_model(unit, at), len(unit.models) > 1),
        ):
            add_item(menu, text, partial(self._panel.edit, what, edited), enabled=enabled)
        add_item(menu, "Give it keywords", self._ask_for_keywords)

    def _ask_for_keywords(self) -> None:
        self._keyword_row.show()
        self.keywords.setFocus()
