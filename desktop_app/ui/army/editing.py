"""The Army view's edits to the document and the library."""

from dataclasses import replace
from functools import cache
from typing import Any

from desktop_app.files.generic import generic_attackers, generic_targets
from desktop_app.model.advice.appraisal import TASKS, Task, Trial
from desktop_app.model.army.edits import resize_unit
from desktop_app.model.army.units import Ability, Unit
from desktop_app.model.library.armies import collection_of
from desktop_app.model.workspace.army import ArmySetup
from desktop_app.model.workspace.following import showing_army
from desktop_app.ui.abilities.switches import turn_switch
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.fielding import Fielding
from desktop_app.ui.library.shelf import Shelf

_USUAL_MODELS = 20  # So many that few units can slay them all, which would hide what a buff is worth.
_USUAL_PROFILES = ("Armoured infantry", "Energy rifle", "Great axes")


@cache
def usual_target(game: str) -> Unit:
    target = _usual(generic_targets(game))
    return replace(resize_unit(target, _USUAL_MODELS), name=f"{_USUAL_MODELS} {target.name.lower()}")


def usual_incoming(game: str) -> Unit:
    return _usual(generic_attackers(game))


def _usual(units: tuple[Unit, ...]) -> Unit:
    return next((unit for unit in units if unit.name in _USUAL_PROFILES), units[0])


def trial_of(setup: ArmySetup) -> Trial:
    game = setup.game
    return Trial(game, setup.target or usual_target(game), setup.incoming or usual_incoming(game), setup.situation)


class ArmyEditor:
    def __init__(self, context: Context) -> None:
        self._context, self._document, self._shelf = context, context.document, context.service(Shelf)

    @property
    def setup(self) -> ArmySetup:
        return self._document.workspace.army

    @property
    def key(self) -> str:
        """Of the library's army that is shown, or was when it was copied."""
        return collection_of(self.setup.units[0].origin) if self.setup.units else ""

    @property
    def on(self) -> tuple[str, ...]:
        """The labels of the switches that are on."""
        return tuple(dict.fromkeys(label for unit in self.setup.units for label in unit.switches))

    def change(self, what: str, *, typing: bool = False, **fields: Any) -> None:
        self.put(what, replace(self.setup, **fields), typing=typing)

    def put(self, what: str, setup: ArmySetup, *, typing: bool = False) -> None:
        self._document.edit(what, replace(self._document.workspace, army=setup), typing=typing)

    def choose(self, key: str) -> None:
        if army := self._shelf.find(key):
            self.put("choose army", showing_army(self.setup, army))

    def turn(self, label: str, state: bool) -> None:
        setup = self.setup
        turn_switch(
            self._context, setup.units, setup.game, lambda what, units: self.change(what, units=units), label, state
        )

    def turn_all_off(self) -> None:
        self._shelf.set_switches("switch all off", self.key, ())

    def put_unit(self, old: Unit, what: str, new: Unit) -> None:
        """In the library, from where it comes back here. An army that the library lacks is changed here."""
        entry = self._shelf.entry_of(old)
        if entry and self._shelf.fielded(entry) == old:
            self._shelf.put_unit(what, entry, new)
        else:
            self.change(what, units=tuple(new if each == old else each for each in self.setup.units))

    def remove_buff(self, buff: Ability) -> None:
        if army := self._shelf.library.collections.get(self.key):
            kept = tuple(each for each in army.buffs if each.name != buff.name)
            self._shelf.put(f"remove {buff.name}", replace(army, buffs=kept))

    def compare(self, unit: Unit, task: Task | None = None) -> None:
        """With no `task`, it shoots and then fights."""
        trial = trial_of(self.setup)
        scenarios = [each for each in (trial.scenario(unit, at) for at in ([task] if task else TASKS[:2])) if each]
        if not scenarios:
            self._context.notice.emit(f"{unit.name} has no profile for that.")
            return
        name = f"{trial.incoming.name} vs {unit.name}" if task == "takes" else unit.name
        attacks = tuple(attack for each in scenarios for attack in each.attacks)
        self._context.service(Fielding).open_matchup(replace(scenarios[0], attacks=attacks, name=name), "the Army view")
