"""The Damage of a `mortal` entry, which may be any expression of the dice lab."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import quote, tidy
from desktop_app.model.rules import limits
from desktop_app.model.rules.values import FIELD_PARSERS, Roll, parse_damage

_MOST_SECONDS = 0.5  # As the dice engine foresees them, from sizes and never from a clock.


class WorkedRoll(NamedTuple):
    """An expression that is more than a `Roll`, with its odds. `chances[i]` is that of `lowest` + i."""

    text: str
    lowest: int
    chances: tuple[float, ...]
    mean: float

    @property
    def highest(self) -> int:
        return self.lowest + len(self.chances) - 1

    def __str__(self) -> str:
        return self.text


def field_parser(field: str, mortal: bool) -> Callable[[str], object]:
    """What checks a field of a weapon, which may be a `mortal` entry, or of a model."""
    return parse_mortal_damage if mortal and field == "damage" else FIELD_PARSERS[field]


@lru_cache(maxsize=256)
def parse_mortal_damage(text: str) -> Roll | WorkedRoll:
    """Such as D3 or (d6>=4)*d3. Every result must be a whole number from 0 up."""
    with suppress(InputError):
        return parse_damage(text)
    if len(text) > limits.LONGEST_TEXT:
        raise InputError(f"the limit is {limits.LONGEST_TEXT} characters")
    from desktop_app.model.dice.evaluation import make_plan  # Plain rolls never need the dice engine.

    plan = make_plan(text)
    if plan.rounds:
        raise InputError(f"{quote(text)} can come to a fraction: round it with floor() or ceil()")
    if plan.root.whole_cost > _MOST_SECONDS:
        raise InputError(f"{quote(text)} is past the limit of work for mortal wounds: use fewer dice or sides")
    odds = plan.solve()
    lowest, highest = int(odds.outcomes[0]), int(odds.outcomes[-1])
    if lowest < 0:
        raise InputError(f"must be at least 0, but {quote(text)} can come to {lowest:,}")
    if highest > limits.MOST_DAMAGE:
        raise InputError(f"the limit is {limits.MOST_DAMAGE:,}")
    chances = dict(zip(map(int, odds.outcomes), odds.float_chances(), strict=True))
    spread = tuple(chances.get(result, 0.0) for result in range(lowest, highest + 1))
    return WorkedRoll(tidy(text), lowest, spread, float(odds.mean))
