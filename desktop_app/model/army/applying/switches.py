"""The switches that a unit's abilities have, and turning them on and off."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from desktop_app.model.army.applying.standings import Stance, standings_of
from desktop_app.model.army.units import Ability, Unit
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import did_you_mean, fold, quote
from desktop_app.model.rules.situation import Situation

_ANYWHERE = (Situation("shooting"), Situation("melee"))
EVERY_STANCE = (Stance(True, _ANYWHERE[:1]), Stance(True, _ANYWHERE[1:]), Stance(False, _ANYWHERE))


class Switch(NamedTuple):
    label: str
    choice: str  # Switches with the same one exclude each other.
    abilities: tuple[Ability, ...]  # Those with an effect behind it.

    @property
    def cost(self) -> int:
        return max(ability.cost for ability in self.abilities)


def switches_of(units: Iterable[Unit], game: str, stances: Sequence[Stance] = EVERY_STANCE) -> list[Switch]:
    """Those that can change something for one of the units, in one of the stances."""
    found: dict[str, Switch] = {}
    for unit in units:
        for label, choice, ability in _switched(replace(unit, switches=()), game, tuple(stances)):
            known = found.get(label, Switch(label, "", ()))
            abilities = known.abilities if ability in known.abilities else (*known.abilities, ability)
            found[label] = Switch(label, known.choice or choice, abilities)
    return list(found.values())


@lru_cache(maxsize=4096)
def _switched(unit: Unit, game: str, stances: tuple[Stance, ...]) -> tuple[tuple[str, str, Ability], ...]:
    standings = (each for stance in stances for each in standings_of(unit, game, stance))
    usable = (each for each in standings if each.effect.switch and each.state in ("off", "waiting"))
    return tuple(
        dict.fromkeys((each.effect.switch, each.effect.choice, unit.abilities[each.ability]) for each in usable)
    )


def flipped(on: Iterable[str], label: str, state: bool, known: Iterable[Switch]) -> tuple[str, ...]:
    """The labels that are on once this one is set. Turning it on turns off those that it excludes."""
    choices = {each.label: each.choice for each in known}
    choice = choices.get(label) if state else ""
    kept = {each for each in on if each != label and not (choice and choices.get(each) == choice)}
    return tuple(sorted(kept | {label} if state else kept))


def with_switch(unit: Unit, game: str, label: str, state: bool = True) -> Unit:
    return replace(unit, switches=flipped(unit.switches, label, state, switches_of((unit,), game)))


def known_labels(typed: Iterable[str], known: Sequence[Switch]) -> list[str]:
    """Labels in their own spelling. One that is unknown, or that another excludes, is an error."""
    by_folded = {fold(each.label): each for each in known}
    chosen: dict[str, str] = {}
    for text in typed:
        switch = by_folded.get(fold(text))
        if switch is None:
            labels = [each.label for each in known]
            raise InputError(f"No unit has the switch {quote(text)}.{did_you_mean(text, labels)}")
        rival = chosen.setdefault(f"choice {switch.choice}" if switch.choice else switch.label, switch.label)
        if rival != switch.label:
            raise InputError(f"The switches {quote(rival)} and {quote(switch.label)} exclude each other.")
    return list(chosen.values())
