"""Rolls and chances written out for the steps."""

from collections.abc import Iterable
from typing import NamedTuple

from desktop_app.model.basics.wording import fixed, listed, percent
from desktop_app.model.damage.core.volley import NEVER
from desktop_app.model.damage.volleys import Need
from desktop_app.model.rules.values import Reroll

_REROLLS = {
    Reroll.ONES: "re-rolling 1s",
    Reroll.FAILURES: "re-rolling failures",
    Reroll.NON_CRITICAL: "re-rolling all but criticals",
}


class Step(NamedTuple):
    """One line of the working."""

    label: str
    value: float  # An expected count, or a chance.
    formula: str = ""
    roll: str = ""  # The face needed, such as "3+".
    why: str = ""
    is_chance: bool = False

    @property
    def shown(self) -> str:
        """The value as it is printed."""
        return odds(self.value) if self.is_chance else fixed(self.value)


class Way(NamedTuple):
    """One of the rolls that a step may come to."""

    roll: str
    why: str
    formula: str
    chance: float


def amount(value: float) -> str:
    """A count inside a formula: 10, 3.5 or 7.78."""
    if 0 < value < 0.095:
        return f"{value:.2g}" if value >= 0.0001 else "0"
    return fixed(value).rstrip("0").rstrip(".")


def odds(chance: float) -> str:
    return fixed(chance, 4)


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def face(lowest: int) -> str:
    return f"{lowest}+" if lowest < NEVER else "none"


def one_of(options: Iterable[str]) -> str:
    return listed(list(dict.fromkeys(options)), "or")


def way_of(need: Need, basis: str, criticals_matter: bool) -> Way:
    """`basis` says where the unmodified roll comes from."""
    reasons = [basis, *(text for _, text in need.modifiers)]
    if need.note:
        reasons.append(need.note)
    if need.critical < 6 and (criticals_matter or need.critical == need.lowest):
        reasons.append(f"critical on {need.critical}+")
    if need.reroll in _REROLLS:
        reasons.append(_REROLLS[need.reroll])
    once = f"{NEVER - need.lowest}/6"
    formula = {
        Reroll.ONES: f"{once} + 1/6 × {once}",
        Reroll.FAILURES: f"{once} + {need.lowest - 1}/6 × {once}",
        Reroll.NON_CRITICAL: f"{NEVER - need.critical}/6 + {need.critical - 1}/6 × {once}",
    }.get(need.reroll, once)
    return Way(face(need.lowest), ", ".join(reasons), formula, need.test.odds.success)


def chance_step(label: str, ways: Iterable[tuple[float, Way]]) -> Step:
    """The average chance over the ways, each given with the number of dice that go that way."""
    dice: dict[Way, float] = {}
    for count, way in ways:
        dice[way] = dice.get(way, 0.0) + count
    total = sum(dice.values())
    if len(dice) == 1 or not total:
        way = next(iter(dice))
        return Step(label, way.chance, way.formula, way.roll, way.why, is_chance=True)
    shares = {way: count / total for way, count in dice.items() if count}
    return Step(
        label,
        sum(share * way.chance for way, share in shares.items()),
        " + ".join(f"{odds(share)} × {_bracketed(way.formula)}" for way, share in shares.items()),
        one_of(way.roll for way in shares),
        "; ".join(f"{way.why} ({percent(share)} of the dice)" for way, share in shares.items()),
        is_chance=True,
    )


def _bracketed(formula: str) -> str:
    return f"({formula})" if "+" in formula else formula
