"""An editor for the effects of a reading."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QWidget

from desktop_app.model.abilities.effects import Effect, Receiver
from desktop_app.model.army.applying.needs import NEEDS, parse_need
from desktop_app.model.army.applying.words import effect_in_words
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import tidy
from desktop_app.model.rules.phrases import parse_rule
from desktop_app.ui.widgets.basics import Choice, add_item, column, label, menu_button, row, tool_button
from desktop_app.ui.widgets.focus import order_tabs
from desktop_app.ui.widgets.rule_picker import RulePicker

_RECEIVERS = (
    ("self", "For this model"),
    ("unit", "For its unit"),
    ("friends", "For friends"),
    ("enemy", "On the enemy"),
)
_LONGEST = 200


def _line(text: str, name: str, tip: str = "") -> QLineEdit:
    made = QLineEdit(text, placeholderText=name, maxLength=_LONGEST)
    made.setAccessibleName(name)
    made.setToolTip(tip)
    made.setCursorPosition(0)
    return made


def _parts(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(tidy, text.split(","))))


class EffectRow(QFrame):
    """What it has no field for, such as the loadout that an effect asks for, stays as it was read."""

    changed = Signal()

    def __init__(self, game: str, effect: Effect, mortal: bool) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._game, self._start, self._mortal = game, effect, mortal
        self.effect: Effect | None = None  # None while a field is wrong.
        self.what = _line(effect.mortal or effect.rule, "Mortal wounds, such as D3" if mortal else "Rule")
        self.pick = tool_button("down", "Pick from the rules", self._pick)
        self.to = Choice(_RECEIVERS, "Who gets it")
        self.to.show_value(effect.to)
        self.switch = _line(effect.switch, "Switch, if any", "A label for what the matchup can't know. It starts off.")
        self.needs = _line(", ".join(effect.needs), "Conditions", "All of these must hold. Set apart by commas.")
        self.add_need = menu_button("down", "Add a condition", self._fill_needs)
        self.only = _line(effect.only, "Only keywords", 'Who among them gets it, such as "Infantry, non-Character"')
        self.weapons = _line(", ".join(effect.weapons), "Only weapons", "Their names, or a kind such as Pistol")
        self.remove = tool_button("close", "Remove this effect")
        self.words = label(wrap=True)
        first = row(self.what, self.pick, self.to, self.switch, self.remove, spacing=4, grow=self.what)
        second = row(self.needs, self.add_need, self.only, self.weapons, spacing=4)
        self.setLayout(column(first, second, self.words, spacing=4, margin=7))
        self.switch.setMinimumWidth(190)
        for part in (self.pick, self.to, self.weapons) if mortal else ():
            part.hide()
        for line in (self.what, self.switch, self.needs, self.only, self.weapons):
            line.textChanged.connect(self._read)
        self.to.chosen.connect(self._read)
        self._read()

    def _read(self) -> None:
        try:
            self.effect = self._typed()
            words, role = effect_in_words(self.effect, self._game), "muted"
        except InputError as error:
            self.effect, words, role = None, str(error), "problem"
        self.words.setText(words)
        self.words.setProperty("role", role)
        self.words.style().polish(self.words)
        self.changed.emit()

    def _typed(self) -> Effect:
        what, needs, switch = tidy(self.what.text()), _parts(self.needs.text()), tidy(self.switch.text())
        if not what:
            raise InputError("Type the dice." if self._mortal else "Type a rule, or pick one.")
        from desktop_app.model.dice.evaluation import evaluate  # Start-up needn't load the dice engine.

        if self._mortal and evaluate(what).odds.mean < 0:
            raise InputError("Mortal wounds can't be negative.")
        if not self._mortal:
            parse_rule(what)
        for need in needs:
            parse_need(need)
        effect = replace(self._start, mortal=what) if self._mortal else replace(self._start, rule=what)
        to: Receiver = self.to.value  # type: ignore[assignment]
        effect = replace(effect, to=to, needs=needs, only=tidy(self.only.text()), weapons=_parts(self.weapons.text()))
        return replace(effect, switch=switch, choice=effect.choice if switch else "")

    def _pick(self) -> None:
        RulePicker(self.what, self._game, "unit").picked.connect(self.what.setText)

    def _fill_needs(self, menu: QMenu) -> None:
        for need, words in NEEDS.items():
            added = ", ".join((*_parts(self.needs.text()), need.replace("N", "6")))
            add_item(menu, words[0].upper() + words[1:], partial(self.needs.setText, added))


class EffectsEditor(QWidget):
    changed = Signal()

    def __init__(self, game: str, effects: Sequence[Effect], usual_receiver: Receiver) -> None:
        super().__init__()
        self._game, self._box = game, column()
        self.rows: list[EffectRow] = []
        blank = Effect(to=usual_receiver)
        self.add_rule = tool_button("add", "Add an effect", lambda: self._add(blank, False).what.setFocus(), "Rule")
        self.add_mortal = tool_button(
            "add", "Add mortal wounds outside the attack sequence", lambda: self._add(Effect(), True), "Mortal wounds"
        )
        self._none = label("With no effect, it changes no damage.", "muted")
        self.setLayout(column(self._box, row(self.add_rule, self.add_mortal, self._none, None)))
        for effect in effects:
            self._add(effect, bool(effect.mortal))

    @property
    def effects(self) -> tuple[Effect, ...] | None:
        """None while one is wrong."""
        found = tuple(each.effect for each in self.rows if each.effect)
        return found if len(found) == len(self.rows) else None

    def _add(self, effect: Effect, mortal: bool) -> EffectRow:
        added = EffectRow(self._game, effect, mortal)
        added.changed.connect(self.changed)
        added.remove.clicked.connect(lambda: self._remove(added))
        self.rows.append(added)
        self._box.addWidget(added)
        self._none.hide()
        added.show()
        order_tabs(self)
        self.changed.emit()
        return added

    def _remove(self, gone: EffectRow) -> None:
        self.rows.remove(gone)
        gone.hide()
        gone.deleteLater()
        self._none.setVisible(not self.rows)
        self.changed.emit()
