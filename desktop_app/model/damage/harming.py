"""Works out what one unsaved wound does to a kind of model."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import add

from desktop_app.model.basics.errors import InputError
from desktop_app.model.damage.core.volley import NEVER, Harm
from desktop_app.model.rules import limits
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.active import Active
from desktop_app.model.rules.games.game import Game, Setting
from desktop_app.model.rules.values import Roll

CHANGING_DAMAGE = frozenset({v.DAMAGE, v.MELTA})

_CHANGING_DAMAGE_TAKEN = frozenset({v.DAMAGE_TAKEN, v.HALVE_DAMAGE, v.DAMAGE_TAKEN_IS_ONE})
_NOTHING = Roll(0)


@lru_cache(maxsize=256)
def plain_harm(damage: Roll, ignored_on: int) -> Harm:
    """Of a Damage that no rule changes."""
    return Harm(tuple(range(damage.lowest, damage.highest + 1)), ignored_on)


def harm_of(game: Game, damage: Roll, setting: Setting, defence: Active, ignored_on: int) -> Harm:
    """A Damage of 0 stays 0, and any other stays at least 1."""
    if CHANGING_DAMAGE.isdisjoint(setting.rules) and _CHANGING_DAMAGE_TAKEN.isdisjoint(defence):
        return plain_harm(damage, ignored_on)
    results: Sequence[int] = range(damage.lowest, damage.highest + 1)
    if v.DAMAGE_TAKEN_IS_ONE in defence:
        results = [min(roll, 1) for roll in results]
    ability = setting.rules.roll(v.MELTA) or _NOTHING
    added, taken = 0, -defence.total(v.DAMAGE_TAKEN)
    for amount, _ in setting.rules.modifiers(v.DAMAGE):
        added, taken = added + max(amount, 0), taken - min(amount, 0)
    combine = game.halved_damage if v.HALVE_DAMAGE in defence else add
    if len(results) * (ability.highest - ability.lowest + 1) > limits.MOST_DAMAGE_ROLLS:
        raise InputError(
            f"The limit is {limits.MOST_DAMAGE_ROLLS:,} ways to roll Damage; {damage} plus {ability} has more."
        )
    columns = [
        tuple([roll and max(1, combine(roll, added + more) - taken) for roll in results])
        for more in range(ability.lowest, ability.highest + 1)
    ]
    if columns[0] == columns[-1]:
        return Harm(columns[0], ignored_on)
    return Harm(columns[-1], ignored_on, ability, tuple(zip(*columns, strict=True)))


def pain_ignored(attack: Active, defence: Active, is_attack: bool = True) -> tuple[int, int]:
    """The face that ignores a point of ordinary damage, and a mortal wound."""
    if not defence or (v.IGNORES_WARD in attack and is_attack):
        return NEVER, NEVER
    face = defence.lowest(v.FEEL_NO_PAIN, NEVER)
    if v.PSYCHIC in attack:
        face = defence.lowest(v.FEEL_NO_PSYCHIC_PAIN, face)
    return face, defence.lowest(v.FEEL_NO_MORTAL_PAIN, face)


def results_that_spare(victims: Iterable[tuple[Harm, int | None]]) -> int:
    """How many of the Damage roll's lowest results may leave an unhurt model alive, given each kind's wounds."""
    return max(sum(wounds is None or least < wounds for least in harm.surely) for harm, wounds in victims)
