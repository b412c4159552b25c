"""Correcting a reading or turning it off, for one unit or wherever its text occurs. The user is asked which."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QMenu

from desktop_app.model.abilities.effects import Reading
from desktop_app.model.army.applying.readings import is_corrected, reading_of, with_correction
from desktop_app.model.army.applying.words import text_of
from desktop_app.model.army.units import BUFF, Ability, Unit
from desktop_app.model.basics.text import quote
from desktop_app.model.library.armies import collection_of
from desktop_app.model.library.editing import without_corrections
from desktop_app.model.workspace.document import Workspace
from desktop_app.model.workspace.units import with_each_unit
from desktop_app.ui.abilities.effects import EffectsEditor
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.widgets.basics import add_item, button, column, label, prose, row, scrolling
from desktop_app.ui.widgets.dialogs import Answer, question

HERE, EVERYWHERE = "For this unit", "Wherever this text occurs"


class Holder(NamedTuple):
    """The unit that has an ability, and the way to change it. A rule of a whole army has neither."""

    game: str
    unit: Unit | None = None
    put: Callable[[str, Unit], object] | None = None  # Takes the undo label too.


class Correcting:
    def __init__(self, context: Context, holder: Holder, ability: Ability) -> None:
        self.context, self.holder, self.ability = context, holder, ability

    def fill_menu(self, menu: QMenu) -> None:
        ability, (_, unit, put) = self.ability, self.holder
        add_item(menu, "Correct the reading…", self.correct)
        add_item(menu, "Turn back on…" if ability.off else "Turn off…", self.turn)
        if ability.text and (ability.rules or ability.reading or not ability.automatic):
            add_item(menu, "Read its text afresh…", self.restore)
        if ability.kind == BUFF and unit and put:
            without = replace(unit, abilities=tuple(each for each in unit.abilities if each != ability))
            add_item(menu, "Take this buff away", partial(put, f"remove {ability.name}", without))

    def correct(self) -> None:
        CorrectionDialog(self).open()

    def turn(self) -> None:
        what = "turn on" if self.ability.off else "turn off"
        self._ask(
            what, f"{what.capitalize()} {quote(self.ability.name)}?", replace(self.ability, off=not self.ability.off)
        )

    def restore(self) -> None:
        text = f"Apply {quote(self.ability.name)} as Oddsmith reads it?"
        self._ask("read", text, replace(self.ability, rules=(), reading=None, off=False, automatic=True))

    def answers(self, what: str, corrected: Callable[[], Ability]) -> list[Answer]:
        label, (_, unit, put) = f"{what} {self.ability.name}", self.holder
        everywhere: Answer = (EVERYWHERE, lambda: self._everywhere(label, corrected()))
        if unit and put:
            return [(HERE, lambda: put(label, with_correction(unit, corrected()))), everywhere]
        return [everywhere]

    def _ask(self, what: str, text: str, corrected: Ability) -> None:
        note = f'\n\n"{EVERYWHERE}" changes it in the whole library, and in later imports. Undo takes it back.'
        question(self.context.window, text + note, *self.answers(what, lambda: corrected)).open()

    def _everywhere(self, label: str, corrected: Ability) -> None:
        shelf, game = self.context.service(Shelf), self.holder.game
        foreign = {key for key, each in shelf.library.collections.items() if each.game != game}

        def in_workspace(workspace: Workspace) -> Workspace:
            """Copies have followed by now, but not where they were corrected themselves, or are of no army."""
            return with_each_unit(
                workspace,
                lambda unit: unit if collection_of(unit.origin) in foreign else with_correction(unit, corrected),
            )

        own = (each for each in shelf.library.collections.values() if each.game == game)
        collections = [without_corrections(each, corrected) for each in own]
        if shelf.put(label, *collections, remembered=shelf.remembered.with_ability(corrected, game), then=in_workspace):
            how = "corrected" if is_corrected(corrected) else "as it is read"
            self.context.notice.emit(
                f"{quote(corrected.name)} is now {'off' if corrected.off else how} wherever it occurs."
            )


class CorrectionDialog(QDialog):
    def __init__(self, correcting: Correcting) -> None:
        super().__init__(correcting.context.window)
        self.setWindowTitle("Correct a reading")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        ability, game = correcting.ability, correcting.holder.game
        self._ability, reading = ability, reading_of(ability, game)
        shared = bool(ability.giver or ability.is_army_wide)
        self.editor = EffectsEditor(game, reading.effects if reading else (), "friends" if shared else "unit")
        self.answers = {}
        for caption, reply in correcting.answers("correct", self._corrected):
            self.answers[caption] = button(caption, partial(self._answer, reply))
        first = next(iter(self.answers.values()))
        first.setProperty("role", "primary")
        unread = reading is not None and reading.status == "unread"
        clause = f'Not read: "{reading.unread}". Add what it does, and it counts as read.' if reading and unread else ""
        told = [prose(text, role) for text, role in ((text_of(ability), "muted"), (clause, "warning")) if text]
        body = scrolling(column(*told, self.editor, None, spacing=10, margin=10))
        buttons = row(
            label("Undo takes it back.", "muted"), None, button("Cancel", self.reject), *reversed(self.answers.values())
        )
        self.setLayout(
            column(label(ability.title, "headline", wrap=True), body, buttons, spacing=10, margin=14, grow=body)
        )
        first.setDefault(True)
        self.editor.changed.connect(self._follow)
        self._follow()
        self.resize(820, 460)
        (self.editor.rows[0].what if self.editor.rows else self.editor.add_rule).setFocus()

    def _follow(self) -> None:
        for each in self.answers.values():
            each.setEnabled(self.editor.effects is not None)

    def _corrected(self) -> Ability:
        effects = self.editor.effects or ()
        return replace(self._ability, rules=(), off=False, reading=Reading("read" if effects else "idle", effects))

    def _answer(self, reply: Callable[[], object]) -> None:
        self.accept()
        reply()
