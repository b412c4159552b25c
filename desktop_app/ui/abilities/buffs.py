"""Paste any rule's text, see how it is read, and keep it as a buff to give to a unit or an army."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QPlainTextEdit

from desktop_app.model.army.applying.accounts import Account, account_alone
from desktop_app.model.army.units import ARMY_BUFF, BUFF, Ability
from desktop_app.model.basics.text import quote, tidy
from desktop_app.model.library.collection import Collection
from desktop_app.ui.abilities.cards import Lines
from desktop_app.ui.abilities.correcting import Holder
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.library.tidying import LONGEST_NAME
from desktop_app.ui.widgets.basics import Choice, button, column, label, row, scrolling, tool_button

_HELP = "Paste a rule as it is printed: a stratagem, a spell, a mission's twist or a house rule."
_LONGEST_TEXT = 10_000


class BuffDialog(QDialog):
    """Giving a buff keeps it in the library too."""

    def __init__(self, context: Context, holder: Holder, army: str = "") -> None:
        """`army` is the key of the one that it may be given to."""
        super().__init__(context.window)
        self.setWindowTitle("Buffs")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._context, self._shelf, self._holder, self._army = context, context.service(Shelf), holder, army
        self._job = context.jobs.new_job("Reading the text")
        self.kept = Choice(name="Buffs that are kept")
        self.forget = tool_button("delete", "Forget this buff. Units that have it keep it.", self._forget)
        self.name = QLineEdit(placeholderText="Name", maxLength=LONGEST_NAME)
        self.name.setAccessibleName("Name")
        self.text = QPlainTextEdit(placeholderText=_HELP, tabChangesFocus=True)
        self.text.setAccessibleName("The rule's text")
        self.reading = Lines()
        self.keep = button("Keep", partial(self._give, ""), tip="In the library, for later")
        self.to_army = button("Give to the army", partial(self._give, ARMY_BUFF))
        unit_name = holder.unit.name if holder.unit else ""
        self.to_unit = button("Give to the unit", partial(self._give, BUFF), tip=unit_name, role="primary")
        read = scrolling(column(self.reading, None, margin=10))
        buttons = row(self.keep, None, button("Cancel", self.reject), self.to_army, self.to_unit)
        top = row(self.name, self.kept, self.forget, grow=self.name)
        self.setLayout(column(top, self.text, label("How it is read", "heading"), read, buttons, spacing=8, margin=14))
        self.to_army.setVisible(army in self._shelf.library.collections)
        self.to_unit.setVisible(bool(holder.unit))
        self.to_unit.setDefault(True)
        self.resize(620, 440)
        self.kept.chosen.connect(self._open_kept)
        self.name.textChanged.connect(self._read)
        self.text.textChanged.connect(self._read)
        self.finished.connect(self._job.drop)
        self.finished.connect(self._job.deleteLater)
        self._list_kept()
        self._read()
        self.text.setFocus()

    @property
    def _buff(self) -> Ability:
        text = self.text.toPlainText().strip()[:_LONGEST_TEXT]
        return Ability(tidy(self.name.text()) or "Buff", text, automatic=True, kind=BUFF)

    def _list_kept(self) -> None:
        kept = self._shelf.remembered.buffs.get(self._holder.game, ())
        self.kept.set_options([(None, "A new buff"), *((each, each.name) for each in kept)])
        self.kept.setVisible(bool(kept))
        self.forget.hide()

    def _open_kept(self, buff: Ability | None) -> None:
        self.name.setText(buff.name if buff else "")
        self.text.setPlainText(buff.text if buff else "")
        self.forget.setVisible(bool(buff))

    def _read(self) -> None:
        buff, game = self._buff, self._holder.game
        for each in (self.keep, self.to_army, self.to_unit):
            each.setEnabled(bool(buff.text and tidy(self.name.text())))
        if buff.text:
            read = partial(account_alone, self._shelf.remembered.corrected(buff, game), game)
            self._job.ask(buff, read, self._show, self.reading.show_message)
        else:
            self._job.drop()
            self.reading.show_message("Nothing yet.")

    def _show(self, account: Account) -> None:
        self.reading.show_account(account, "" if tidy(self.name.text()) else "Give it a name to keep it.")

    def _forget(self) -> None:
        if isinstance(buff := self.kept.value, Ability):
            remembered = self._shelf.remembered.without_buff(buff, self._holder.game)
            self._shelf.put(f"forget {buff.name}", remembered=remembered, parent=self)
            self._list_kept()

    def _give(self, kind: str) -> None:
        shelf, buff, (game, unit, put) = self._shelf, self._buff, self._holder
        label, history = f"{'give' if kind else 'keep'} {buff.name}", self._context.document.history
        armies = [_with_buff(shelf.collection(self._army), buff)] if kind == ARMY_BUFF else []
        history.beginMacro(label)
        try:
            kept = shelf.put(label, *armies, remembered=shelf.remembered.with_buff(buff, game), parent=self)
            if kept and kind == BUFF and unit and put:
                others = tuple(each for each in unit.abilities if (each.kind, each.name) != (BUFF, buff.name))
                put(label, replace(unit, abilities=(*others, shelf.remembered.corrected(buff, game))))
        finally:
            history.endMacro()
        if kept:
            self._context.notice.emit(f"{quote(buff.name)} is kept among your buffs.")
            self.accept()


def _with_buff(army: Collection, buff: Ability) -> Collection:
    others = tuple(each for each in army.buffs if each.name != buff.name)
    return replace(army, buffs=(*others, replace(buff, kind=ARMY_BUFF)))
