"""Puts an effect behind a switch if it asks for a keyword that a unit, or the enemy, only gains in play."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from desktop_app.model.abilities.effects import Effect
from desktop_app.model.army.applying.filters import Names, names_of, passes, plain_words
from desktop_app.model.army.applying.keywords import Gain, gains_in
from desktop_app.model.army.units import Ability, Unit
from desktop_app.model.basics.wording import listed


def gains_in_play(abilities: Iterable[Ability]) -> tuple[Gain, ...]:
    return tuple([gain for each in abilities if not each.off for gain in gains_in(each.text) if not gain.to])


@lru_cache(maxsize=16384)
def once_gained(effect: Effect, gains: tuple[Gain, ...], unit: Unit) -> Effect:
    """The effect as it is for a unit that may come to have one of the `gains`."""
    names = names_of(unit)
    for gain in gains:
        words = plain_words(gain.keyword)
        if effect.to == "enemy":
            if plain_words(effect.only) == words:
                return _switched(replace(effect, only=""), f"Enemy is {gain.keyword}")
        elif _may_gain(gain, names) and not passes(effect.only, names) and passes(effect.only, names | {words}):
            # Each unit makes its own pick among rivals, so each has switches of its own.
            whose = f"{unit.name.partition(' + ')[0]}: " if gain.rivals and unit.name else ""
            return _switched(replace(effect, only=""), gain.keyword, whose, whose + listed(gain.rivals, "or"))
    return effect


def _may_gain(gain: Gain, names: Names) -> bool:
    return passes(gain.only, names) and not any(passes(each, names) for each in gain.rivals)


def _switched(effect: Effect, label: str, whose: str = "", choice: str = "") -> Effect:
    """A switch that it has already stands for the keyword too."""
    if effect.switch and effect.switch != label:
        return effect
    return replace(effect, switch=whose + label, choice=effect.choice or choice)
