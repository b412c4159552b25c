"""A unit's switches and abilities, each with how it is read, how it stands in the matchup, and what it is worth."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from desktop_app.model.army.applying.accounts import Account, accounts_of, summed_up
from desktop_app.model.army.applying.resolving import stances_in
from desktop_app.model.army.applying.standings import Stance
from desktop_app.model.army.applying.switches import switches_of
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.wording import counted
from desktop_app.ui.abilities.cards import AbilityCard
from desktop_app.ui.abilities.correcting import Correcting
from desktop_app.ui.abilities.switches import SwitchBar, turn_switch
from desktop_app.ui.base.theme import icon
from desktop_app.ui.compare.unit_panel import UnitPanel
from desktop_app.ui.widgets.basics import OneLine, column, framed, row, tool_button

_MOST_SWITCHES = 1


class Abilities(QWidget):
    """The switches are always in sight. The abilities are folded away: their prose is longer than all the numbers."""

    def __init__(self, panel: UnitPanel, *, attacking: bool) -> None:
        super().__init__()
        self._panel, self._attacking = panel, attacking
        self._job = panel.context.jobs.new_job("Weighing the abilities")
        self._worths: dict[int, str] = {}  # By position.
        self.cards: list[AbilityCard] = []
        self.switches = SwitchBar(_MOST_SWITCHES)
        self.toggle = tool_button("right", "How this unit's abilities are read and applied", panel.outdate, "Abilities")
        self.idle = tool_button("right", "Those that change no damage in this matchup", panel.outdate, "Idle")
        for each in (self.toggle, self.idle):
            each.setCheckable(True)
        self.summary = OneLine()
        self._box = column(spacing=4)
        self._list = framed(column(self._box, row(self.idle, None), spacing=4))
        self.setLayout(column(row(self.toggle, self.summary, grow=self.summary), self.switches, self._list, spacing=4))
        self.switches.turned.connect(self._turn)

    def refresh(self) -> None:
        unit, game = self._panel.unit, self._panel.document.game
        self.setVisible(bool(unit.abilities))
        if not unit.abilities:
            return
        scenario = self._scenario()
        stances = self._stances(scenario)
        accounts = accounts_of(unit, game, stances)
        self.switches.show_switches(switches_of((unit,), game, stances), unit.switches, game)
        self.summary.setText(summed_up(each for each in accounts if each.verdict != "off" or not each.ability.cost))
        role = "warning" if any(each.verdict == "not read" for each in accounts) else "muted"
        if self.summary.property("role") != role:
            self.summary.setProperty("role", role)
            self.summary.style().polish(self.summary)
        self.toggle.setIcon(icon("down" if self.toggle.isChecked() else "right"))
        self._list.setVisible(self.toggle.isChecked())
        if self.toggle.isChecked():
            self._weigh(scenario)
            self._show_cards(accounts)

    def _scenario(self) -> Scenario | None:
        document = self._panel.document
        return document.workspace.scenario(document.profile) if document.profile else None

    def _stances(self, scenario: Scenario | None) -> list[Stance]:
        if scenario is None:
            return [Stance(self._attacking, (self._panel.document.situation,))]
        *attackers, (_, defending) = stances_in(scenario)
        return [stance for unit, stance in attackers if unit == self._panel.unit] if self._attacking else [defending]

    def _show_cards(self, accounts: list[Account]) -> None:
        idle = [each for each in accounts if each.verdict == "idle"]
        shown = [each for each in accounts if each.verdict != "idle"] + idle * self.idle.isChecked()
        self.idle.setText(f"{counted(len(idle), 'ability', 'abilities')} with no effect here")
        self.idle.setIcon(icon("up" if self.idle.isChecked() else "right"))
        self.idle.setVisible(bool(idle))
        self._panel.match_cards(self.cards, len(shown), lambda _: AbilityCard(self._fill_menu), self._box)
        for card, account in zip(self.cards, shown, strict=True):
            card.show_account(account, self._worths.get(account.position, ""))

    def _weigh(self, scenario: Scenario | None) -> None:
        question = (scenario, self._panel.unit)
        if question != self._job.question:
            self._worths = {}
        if scenario:
            self._job.ask(question, partial(_worths, scenario, self._panel.unit, self._attacking), self._take, str)

    def _take(self, found: dict[int, str]) -> None:
        self._worths = found
        for card in self.cards:
            if card.account:
                card.worth.setText(found.get(card.account.position, ""))

    def _fill_menu(self, menu: QMenu, account: Account) -> None:
        Correcting(self._panel.context, self._panel.holder(), account.ability).fill_menu(menu)

    def _turn(self, label: str, state: bool) -> None:
        panel = self._panel
        turn_switch(
            panel.context,
            (panel.unit,),
            panel.document.game,
            lambda what, units: panel.edit(what, *units),
            label,
            state,
        )


def _worths(scenario: Scenario, unit: Unit, attacking: bool) -> dict[int, str]:
    """In mean damage. That of an ability whose switch is off is what it would be, and says so."""
    from desktop_app.model.advice.abilities import worths  # Start-up needn't load the matrix.
    from desktop_app.model.workspace.army_lines import change_in_words

    sign, found = 1 if attacking else -1, {}
    for each in worths(scenario, attacking=attacking, attacker=unit):
        if any(standing.state == "applied" for standing in each.standings):
            found[each.ability] = change_in_words(sign * each.now)
        elif each.switched_on is not None:
            found[each.ability] = f"{change_in_words(sign * each.switched_on)} if on"
    return found
