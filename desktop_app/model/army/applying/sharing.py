"""Hands each unit of an army the abilities that reach it from the rest."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from desktop_app.model.abilities.effects import Effect
from desktop_app.model.army.applying.filters import names_of, passes, reaches
from desktop_app.model.army.applying.in_play import gains_in_play, once_gained
from desktop_app.model.army.applying.keywords import Gain
from desktop_app.model.army.applying.readings import reading_of
from desktop_app.model.army.applying.standings import is_shared
from desktop_app.model.army.units import BUFF, Ability, Unit

_USERS = {"spell": "Wizard", "prayer": "Priest"}


def in_army(
    units: Sequence[Unit], game: str, abilities: Sequence[Ability], switches: Sequence[str] = ()
) -> tuple[Unit, ...]:
    """`abilities` belong to the army as a whole, and `switches` are on throughout it. Leaders are attached by now."""
    alone = [without_army(unit) for unit in units]
    offers = [replace(each, giver=each.giver or "Army") for each in abilities if _can_be_used(each, alone)]
    asked = keywords_asked((*offers, *(each for unit in alone for each in unit.abilities)), game)

    def gives_a_keyword(ability: Ability) -> bool:
        return any(gain.keyword.casefold() in asked for gain in gains_in_play((ability,)))

    for unit in alone:
        owner = unit.name.partition(" + ")[0] or "Another unit"
        own = (each for each in unit.abilities if helps_others(each, game) or gives_a_keyword(each))
        offers += [replace(each, giver=each.leader or owner, carriers=(), built_in=()) for each in own]
    distinct: dict[tuple[str, str], Ability] = {}
    for offer in sorted(offers, key=lambda each: (each.off, not each.leader)):  # The copy that can do the most.
        distinct.setdefault((offer.name, offer.text), offer)

    gains = gains_in_play(distinct.values())
    # Two units with an ability for "other friendly units" each get it from the other.
    owners = Counter(key for unit in alone for key in {(each.name, each.text) for each in unit.abilities})
    mutual = {key for key, each in distinct.items() if owners[key] > 1 and _is_for_others(each, game)}

    def joined(unit: Unit) -> Unit:
        own = {key for each in unit.abilities if (key := (each.name, each.text)) not in mutual}
        others = (each for key, each in distinct.items() if key not in own)
        given = (each for each in others if _reaches(each, unit, game, gains) or gives_a_keyword(each))
        return replace(unit, abilities=(*unit.abilities, *given), switches=tuple(sorted({*unit.switches, *switches})))

    return tuple(map(joined, alone))


def without_army(unit: Unit) -> Unit:
    """With only its own abilities."""
    own = tuple(each for each in unit.abilities if not each.giver)
    return unit if len(own) == len(unit.abilities) else replace(unit, abilities=own)


def keywords_asked(abilities: Sequence[Ability], game: str) -> str:
    readings = filter(None, (reading_of(each, game) for each in abilities))
    return "\n".join(effect.only for reading in readings for effect in reading.effects).casefold()


def _can_be_used(ability: Ability, units: Sequence[Unit]) -> bool:
    user = _USERS.get(ability.kind)
    return user is None or any(passes(user, names_of(unit)) for unit in units)


def helps_others(ability: Ability, game: str) -> bool:
    reading = (
        None if ability.kind == BUFF else reading_of(ability, game)
    )  # A buff is for the unit that it was given to.
    return reading is not None and any(each.rule and is_shared(each, ability) for each in reading.effects)


def _is_for_others(ability: Ability, game: str) -> bool:
    reading = reading_of(ability, game)
    return reading is not None and any(each.others and each.to == "friends" for each in reading.effects)


def _reaches(ability: Ability, unit: Unit, game: str, gains: tuple[Gain, ...]) -> bool:
    """A standing rule of the army that can't be read is handed to all, so that each result says so."""
    if ability.kind == "army rule" and f"with the {ability.name} ability".casefold() in ability.text.casefold():
        return False  # The units that it is for have it already.
    reading = reading_of(ability, game)
    if reading is None or (reading.status == "unread" and not reading.effects):
        return not ability.cost and ability.kind not in _USERS

    def is_for_it(effect: Effect) -> bool:
        user = _USERS.get(ability.kind, "") if effect.mortal else ""
        wanted = user if effect.to == "enemy" else f"{user}, {effect.only}"
        return is_shared(effect, ability) and reaches(wanted, unit)

    return any(is_for_it(once_gained(each, gains, unit)) for each in reading.effects)
