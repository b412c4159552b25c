"""Characteristics as people type them.

Each parser takes text and returns a value, or raises `InputError` with a reason short enough to show beside a field.
Where a characteristic may be left out, empty text gives what its absence means.
"""

import re
from collections.abc import Callable
from enum import IntEnum
from functools import lru_cache
from typing import Literal, NamedTuple

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import fold, quote
from desktop_app.model.rules import limits

NO_SAVE = 7

_BLANKS = frozenset({"", "-", "--", "n/a", "na", "none"})
_NUMBER = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?")
_DICE = re.compile(r"(?:([0-9]+) ?\+ ?)?([0-9]*) ?d ?([0-9]+)(?: ?([+-]) ?([0-9]+))?")
_INCHES = re.compile(r" ?(?:\"|''|inches|inch|in)$")


class Roll(NamedTuple):
    """`plus`, and `dice` dice of `sides` sides: `Roll(3)` is the number 3, `Roll(1, 2, 6)` is 2D6+1."""

    plus: int
    dice: int = 0
    sides: int = 0

    @property
    def lowest(self) -> int:
        return self.plus + self.dice

    @property
    def highest(self) -> int:
        return self.plus + self.dice * self.sides

    @property
    def mean(self) -> float:
        return self.plus + self.dice * (self.sides + 1) / 2

    @property
    def below_mean(self) -> int:
        """How many of its results are below the mean."""
        return (self.highest - self.lowest + 1) // 2

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        return f"{self.dice if self.dice > 1 else ''}D{self.sides}{f'{self.plus:+}' if self.plus else ''}"


ONE = Roll(1)


@lru_cache(maxsize=1024)
def parse_roll(text: str, lowest: int, highest: int) -> Roll:
    """A number or dice, such as 3, D6 or 2D3+3, whose every result lies from `lowest` to `highest`."""
    typed = _typed(text)
    if match := _DICE.fullmatch(typed):
        before, dice, sides, sign, after = match.groups("")
        roll = Roll(int(before or 0) + int(sign + after or 0), int(dice or 1), int(sides))
        if not 1 <= roll.dice <= limits.MOST_DICE:
            raise InputError(f"the limit is 1 to {limits.MOST_DICE:,} dice")
        if not 2 <= roll.sides <= limits.MOST_SIDES:
            raise InputError(f"the limit is dice of 2 to {limits.MOST_SIDES} sides")
        _check_span(roll.lowest, roll.highest, lowest, highest)
        return roll
    return Roll(_whole(text, lowest, highest, "a number or dice, such as 3, D6 or 2D3+3"))


def parse_attacks(text: str) -> Roll:
    return parse_roll(text, 1, limits.MOST_ATTACKS)


def parse_damage(text: str) -> Roll:
    """1 if empty."""
    return parse_roll(text, 0, limits.MOST_DAMAGE) if _typed(text) else ONE


def parse_strength(text: str) -> Roll | None:
    return None if _typed(text) in _BLANKS else parse_roll(text, 1, limits.MOST_STRENGTH)


def parse_skill(text: str) -> int | None:
    """2 to 6; None if empty or N/A, which needs Torrent."""
    return parse_face(text, 2, 6)


def parse_wound(text: str) -> int | None:
    """A fixed roll to wound."""
    return parse_face(text, 2, 6)


def parse_mortal(text: str) -> int | None:
    """The face on which an entry deals mortal wounds."""
    return parse_face(text, 1, 6)


def parse_save(text: str) -> int:
    """A Save or an invulnerable save: 2 to 6, or `NO_SAVE`."""
    return parse_face(text, 2, NO_SAVE) or NO_SAVE


@lru_cache(maxsize=256)
def parse_ap(text: str) -> int:
    """Points of penetration: -2 and 2 both give 2."""
    if _typed(text) in _BLANKS:
        return 0
    return abs(_whole(text, -limits.MOST_IN_PHRASE, limits.MOST_IN_PHRASE, "a whole number, such as 0 or -2"))


@lru_cache(maxsize=256)
def parse_range(text: str) -> float | None:
    """Inches, for a weapon's range or a distance; None if empty or "Melee"."""
    typed = _INCHES.sub("", _typed(text))
    if typed in _BLANKS or typed == "melee":
        return None
    if not _NUMBER.fullmatch(typed):
        raise InputError(f"{quote(text)} is not a number of inches, such as 24")
    _check_span(float(typed), float(typed), 0, limits.MOST_INCHES)
    return float(typed)


@lru_cache(maxsize=256)
def parse_toughness(text: str) -> int | None:
    return None if _typed(text) in _BLANKS else _whole(text, 1, limits.MOST_STRENGTH, "a whole number")


@lru_cache(maxsize=256)
def parse_wounds(text: str) -> int | None:
    """None if empty: the model never dies."""
    return None if _typed(text) in _BLANKS else _whole(text, 1, limits.MOST_WOUNDS, "a whole number")


@lru_cache(maxsize=256)
def parse_face(text: str, lowest: int, highest: int) -> int | None:
    """The face that a D6 needs, written 3, 3+ or 3++; None if empty."""
    typed = _typed(text)
    if typed in _BLANKS:
        return None
    match = re.fullmatch(r"([0-9])(?:\.0)? ?\+{0,2}", typed)
    if not match or not lowest <= int(match[1]) <= highest:
        none = ", or 7 for none" if highest == NO_SAVE else ""
        raise InputError(f"{quote(text)} is not a roll from {lowest}+ to 6+{none}")
    return int(match[1])


@lru_cache(maxsize=1024)
def _typed(text: str) -> str:
    if len(text) > limits.LONGEST_TEXT:
        raise InputError(f"the limit is {limits.LONGEST_TEXT} characters")
    return fold(text)


def _whole(text: str, lowest: int, highest: int, wanted: str) -> int:
    typed = _typed(text).removesuffix("+").replace("- ", "-")
    if not typed:
        raise InputError(f"needs {wanted}")
    if _NUMBER.fullmatch(typed):
        number = float(typed)
        _check_span(number, number, lowest, highest)
        if number.is_integer():
            return int(number)
    raise InputError(f"{quote(text)} is not {wanted}")


def _check_span(low: float, high: float, lowest: int, highest: int) -> None:
    if high > highest:
        raise InputError(f"the limit is {highest:,}")
    if low < lowest:
        raise InputError(f"must be at least {lowest:,}")


# By the name of the field in `army.Weapon` or `army.Model`.
FIELD_PARSERS: dict[str, Callable[[str], object]] = {
    "range": parse_range,
    "attacks": parse_attacks,
    "skill": parse_skill,
    "strength": parse_strength,
    "wound": parse_wound,
    "mortal": parse_mortal,
    "ap": parse_ap,
    "damage": parse_damage,
    "toughness": parse_toughness,
    "save": parse_save,
    "invulnerable": parse_save,
    "wounds": parse_wounds,
}


class Reroll(IntEnum):
    """Which dice of a roll are rolled again. Each is wider than the last."""

    FORBIDDEN = 0
    NONE = 1
    ONES = 2
    FAILURES = 3
    NON_CRITICAL = 4


# What a critical hit becomes with no roll to wound, if anything.
Shortcut = Literal["ordinary wound", "critical wound"] | None
