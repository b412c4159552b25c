"""The pane beside the army: the selected unit's datasheet, or the selected ability with its text."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QFrame, QMenu

from desktop_app.model.army.applying.accounts import Account
from desktop_app.model.army.applying.sharing import without_army
from desktop_app.model.army.applying.switches import Switch
from desktop_app.model.army.applying.words import text_of
from desktop_app.model.army.stratagems import CREDIT
from desktop_app.model.army.units import ARMY_BUFF, Unit, can_be_attacked
from desktop_app.model.library.leading import has_leaders
from desktop_app.ui.abilities.cards import Lines
from desktop_app.ui.abilities.correcting import Correcting, Holder
from desktop_app.ui.abilities.switches import SwitchBar
from desktop_app.ui.army.editing import ArmyEditor
from desktop_app.ui.army.tree import Place
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.datasheet import DatasheetView
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.library.tidying import Tidying
from desktop_app.ui.widgets.basics import (
    Note,
    add_item,
    button,
    column,
    framed,
    label,
    menu_button,
    prose,
    row,
    scrolling,
)

_HINT = "Choose a unit to read its datasheet, or an ability to read its text and correct it."


class Detail(QFrame):
    def __init__(self, context: Context, editor: ArmyEditor, add_buff: Callable[[], object]) -> None:
        super().__init__()
        self._context, self._editor, self._shelf = context, editor, context.service(Shelf)
        self._place: Place | None = None
        self._shown: object = ()
        self.sheet = DatasheetView()
        self.compare = button(
            "Compare", lambda: editor.compare(self._unit) if self._unit else None, tip="Against this target"
        )
        self.leaders = menu_button("down", "Attach or detach a leader", self._fill_leaders, "Leaders")
        self.buff = button("Buff…", add_buff, tip="Paste any rule's text, and give it to this unit")
        self._unit_tools = framed(row(self.compare, self.buff, self.leaders, None, margin=8))
        self._unit_page = framed(column(self.sheet, self._unit_tools, spacing=0, grow=self.sheet))

        self.title, self.source = label(role="headline", wrap=True), label(role="muted", wrap=True)
        self.lines, self.switches, self.text = Lines(), SwitchBar(8), prose(role="muted")
        self.credit = Note("caption")
        self.correct = button("Correct…", lambda: self._correcting().correct(), tip="Change how it is read")
        self.turn = button("Turn off…", lambda: self._correcting().turn())
        self.more = menu_button("more", "More for this ability", self.fill_menu)
        told = column(
            column(self.title, self.source, spacing=0),
            self.lines,
            self.switches,
            self.text,
            self.credit,
            None,
            spacing=10,
            margin=10,
        )
        body = scrolling(told)
        self._ability_page = framed(
            column(body, row(self.correct, self.turn, self.more, None, margin=8), spacing=0, grow=body)
        )
        self._ability_page.hide()
        self.setLayout(column(self._unit_page, self._ability_page))
        self.switches.turned.connect(editor.turn)

    @property
    def _unit(self) -> Unit | None:
        """As the workspace has it now."""
        return self._place.line.unit if self._place else None

    def holder(self) -> Holder:
        unit, game = self._unit, self._editor.setup.game
        return Holder(game, unit, partial(self._editor.put_unit, unit)) if unit else Holder(game)

    def show_place(self, place: Place | None, switches: list[Switch]) -> None:
        self._place, setup = place, self._editor.setup
        account = place.account if place else None
        self._unit_page.setVisible(not account)
        self._ability_page.setVisible(bool(account))
        if account:
            self._show_account(account)
            self.switches.show_switches(
                [each for each in switches if each.label in account.switches], self._editor.on, setup.game
            )
            return
        unit = self._unit
        self._unit_tools.setVisible(bool(unit))
        self.leaders.setVisible(
            bool(unit and has_leaders(setup.game) and can_be_attacked(unit) and self._shelf.entry_of(unit))
        )
        own = unit and replace(without_army(unit), switches=())
        notes = place.line.notes if place else ()
        if (own, notes) != self._shown:
            self._shown = (own, notes)
            self.sheet.show_unit(own, setup.game, "", notes) if own else self.sheet.show_message(_HINT)

    def _show_account(self, account: Account) -> None:
        ability = account.ability
        self.title.setText(ability.name)
        self.source.setText(" · ".join(filter(None, (account.source, account.whose))))
        self.lines.show_account(account)
        self.text.setText(text_of(ability))
        self.credit.say(f"Stratagems {CREDIT}" * (ability.kind == "stratagem"))
        self.turn.setText("Turn back on…" if ability.off else "Turn off…")

    def _correcting(self) -> Correcting:
        assert self._place and self._place.account
        return Correcting(self._context, self.holder(), self._place.account.ability)

    def fill_menu(self, menu: QMenu) -> None:
        """For whatever is selected."""
        if self._place and self._place.account:
            self._correcting().fill_menu(menu)
            if (ability := self._place.account.ability).kind == ARMY_BUFF:
                add_item(menu, "Take this buff from the army", partial(self._editor.remove_buff, ability))
        elif self._unit:
            add_item(menu, "Open in Compare\tEnter", self.compare.click)
            add_item(menu, "Give it a buff…", self.buff.click)
            if self.leaders.isVisibleTo(self):
                self._fill_leaders(menu)

    def _fill_leaders(self, menu: QMenu) -> None:
        if self._unit and (entry := self._shelf.entry_of(self._unit)):
            Tidying(self._shelf, self._context.window).add_leader_items(menu, entry)
