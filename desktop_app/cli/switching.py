"""The flags that decide which of the units' abilities count."""

import argparse
from collections.abc import Sequence

from desktop_app.model.army.applying.readings import without_abilities
from desktop_app.model.army.applying.switches import Switch, known_labels, switches_of, with_switch
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.basics.text import fold


def add_switch_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--switch", metavar="LABEL", action="append", default=[], help="turn on an ability's switch; may be repeated")
    add("--no-abilities", action="store_true", help="leave out the effects of all abilities")


class Switching:
    """Sets units as the flags say. Once it has seen them all, `check` tells of a label that none had."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self._typed, self._bare = arguments.switch, arguments.no_abilities
        self._known: list[Switch] = []
        if self._typed and self._bare:
            raise InputError("Give --switch or --no-abilities, not both.")

    def set(self, unit: Unit, game: str, typed: Sequence[str] = ()) -> Unit:
        """`typed` are more labels, for this unit's side only."""
        if self._bare:
            return without_abilities(unit)
        wanted = {fold(label) for label in (*self._typed, *typed)}
        own = switches_of((unit,), game) if wanted else []
        self._known += own
        for switch in own:
            if fold(switch.label) in wanted:
                unit = with_switch(unit, game, switch.label)
        return unit

    def check(self, typed: Sequence[str] = ()) -> None:
        with located("--switch"):
            known_labels([*self._typed, *typed], self._known)
