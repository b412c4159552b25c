"""The Turn view's lists: my units, their targets, and the stratagems."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtWidgets import QSizePolicy

from desktop_app.model.advice.turn.setup import SURE_CHARGE, OwnUnit, TurnSetup
from desktop_app.model.army.applying.needs import wounds_left
from desktop_app.model.army.points import points_of
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.sequences import replaced
from desktop_app.model.rules.games import GAMES
from desktop_app.model.workspace import playing
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.arriving.updater import Updater
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.turn.planning import Planning
from desktop_app.ui.widgets.basics import Choice, Note, button, column, label, row
from desktop_app.ui.widgets.fields import Field, whole_number
from desktop_app.ui.widgets.panel import Panel
from desktop_app.ui.widgets.tick_list import TickLine, TickList

Choose = Callable[[TurnSetup, str, str, Sequence[Unit]], TurnSetup]


def unticked(known: Sequence[int], positions: Sequence[int], ticked: bool) -> tuple[int, ...]:
    """The positions without a tick, once these have changed."""
    return tuple(sorted(set(known) - set(positions) if ticked else {*known, *positions}))


class _ArmyPanel(Panel):
    def __init__(self, context: Context, name: str, choose: Choose) -> None:
        self.planning, self._shelf, self._choose = context.service(Planning), context.service(Shelf), choose
        super().__init__(context, context.document.changed, self._shelf.changed)
        self.army, self.list = Choice((), f"Army of {name}"), TickList(name)
        self.army.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.army.chosen.connect(self._take_army)

    def show_lines(self, lines: Sequence[TickLine]) -> None:
        """The names get all the room that the details leave."""
        widest = max((self.fontMetrics().horizontalAdvance(line.detail) for line in lines), default=0)
        self.list.header().resizeSection(1, widest + 12)
        self.list.show_lines(lines)

    def show_armies(self, chosen: str, game: str | None) -> None:
        """Only those of the family of `game`, if one is given."""
        armies = [each for each in self._shelf.armies() if not game or GAMES[each.game].family == GAMES[game].family]
        self.army.set_options([(each.key, each.name) for each in armies])
        self.army.setPlaceholderText(chosen or ("Choose an army" if armies else "Import an army first"))
        self.army.show_value(next((each.key for each in armies if each.name == chosen), None))

    def _take_army(self, key: str) -> None:
        if army := self._shelf.find(key):
            self.planning.edit("choose army", self._choose(self.planning.setup, army.name, army.game, army.units))


class OwnUnitsPanel(_ArmyPanel):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "My units", playing.with_own_army)
        self.list.ticked.connect(self._tick)
        self.list.currentItemChanged.connect(lambda: self.planning.select(self.list.currentIndex().row()))
        self.setLayout(column(self.army, self.list, margin=6))

    def refresh(self) -> None:
        setup = self.planning.setup
        self.show_armies(setup.own_army, None)
        waiting = {at for at, _ in playing.position_of(setup).attackers}
        lines = []
        for at, (name, own) in enumerate(zip(playing.own_labels(setup), setup.units, strict=True)):
            had_part = (own.ready and _role(own)) or any(each.unit == at for each in setup.played)
            done = had_part and at not in waiting  # Also if the target of its charge fell first.
            lines.append(
                TickLine(name, own.ready, "done" if done else _role(own), name, "text" if at in waiting else "muted")
            )
        self.show_lines(lines)
        if not self.list.currentItem() and (item := self.list.topLevelItem(self.planning.selected)):
            self.list.setCurrentItem(item)

    def _tick(self, positions: list[int], ticked: bool) -> None:
        setup = self.planning.setup
        units = tuple(replace(own, ready=ticked) if at in positions else own for at, own in enumerate(setup.units))
        self.planning.edit("tick units", replace(setup, units=units))


def _role(own: OwnUnit) -> str:
    melee = "fights" if own.charge <= SURE_CHARGE else f"{'charge ' * (not own.shooting.on)}{own.charge}+"
    return ", ".join(["shoots"] * own.shooting.on + [melee] * own.melee.on)


class TargetsPanel(_ArmyPanel):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Targets", playing.with_enemy_army)
        self.lost = Field(
            "Wounds already lost", self._check_lost, tip="By the selected target, before this turn", role="stat"
        )
        self.lost.setFixedWidth(44)
        self.lost.accepted.connect(self._take_lost)
        self.list.ticked.connect(self._tick)
        self.list.currentItemChanged.connect(lambda: self._show_lost(afresh=True))
        lost = row(label("Wounds already lost", "muted"), None, self.lost)
        self.setLayout(column(self.army, self.list, lost, self.lost.problem_note(), margin=6))

    def refresh(self) -> None:
        setup = self.planning.setup
        self.show_armies(setup.enemy_army, setup.game if setup.units else None)
        now, lines = playing.targets_now(setup), []
        for at, (name, unit) in enumerate(zip(playing.target_labels(setup), setup.targets, strict=True)):
            lost, points = now[at].wounds_lost if at in now else 0, points_of(unit)
            detail = "destroyed" if at not in now else f"{lost} lost" if lost else f"{points:g} pts" if points else ""
            shown = at not in setup.hidden_targets
            lines.append(TickLine(name, shown, detail, name, "text" if shown and at in now else "muted"))
        self.show_lines(lines)
        self._show_lost()

    @property
    def _target(self) -> Unit | None:
        at, targets = self.list.currentIndex().row(), self.planning.setup.targets
        return targets[at] if 0 <= at < len(targets) else None

    def _show_lost(self, *, afresh: bool = False) -> None:
        self.lost.setEnabled(self._target is not None)
        self.lost.show_value(str(self._target.wounds_lost) if self._target else "", afresh=afresh)

    def _check_lost(self, text: str) -> int:
        if not self._target:
            raise InputError("Select a target first.")
        return whole_number(0, max(sum(full or 0 for *_, full in wounds_left(self._target)) - 1, 0))(text or "0")

    def _take_lost(self, text: str) -> None:
        setup, at = self.planning.setup, self.list.currentIndex().row()
        targets = replaced(setup.targets, at, replace(setup.targets[at], wounds_lost=self._check_lost(text)))
        self.planning.edit("change wounds lost", replace(setup, targets=targets), typing=True)

    def _tick(self, positions: list[int], ticked: bool) -> None:
        setup = self.planning.setup
        self.planning.edit(
            "tick targets", replace(setup, hidden_targets=unticked(setup.hidden_targets, positions, ticked))
        )


class StratagemsPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context, context.document.changed, context.service(Shelf).changed)
        self._planning, self._shelf = context.service(Planning), context.service(Shelf)
        self.list, self.note = TickList("Stratagems"), Note()
        self.list.ticked.connect(self._tick)
        self.download = button("Download stratagems…", self._download)
        self.setLayout(column(self.note, self.download, self.list, margin=6, grow=self.list))

    def _download(self) -> None:
        self.context.service(Updater).ask_for_stratagems(self._planning.setup.game)

    def refresh(self) -> None:
        setup = self._planning.setup
        offered, used = playing.stratagems_on_offer(setup), {each.stratagem for each in setup.played}
        lacking = bool(GAMES[setup.game].stratagem_download) and not self._shelf.stratagems.of(setup.game)
        self.download.setVisible(lacking and not offered)
        self.note.say("" if offered else "Those of your army that change an attack appear here.")
        self.list.show_lines(
            [
                TickLine(
                    each.name,
                    each.name not in setup.held_back,
                    "used" if each.name in used else f"{each.cost} CP",
                    each.name,
                )
                for each in offered
            ]
        )

    def _tick(self, positions: list[int], ticked: bool) -> None:
        setup = self._planning.setup
        names = {playing.stratagems_on_offer(setup)[at].name for at in positions}
        held_back = set(setup.held_back) - names if ticked else names.union(setup.held_back)
        self._planning.edit("tick stratagems", replace(setup, held_back=tuple(sorted(held_back))))
