"""Uses one roll in place of a die that you lack, by giving each face of that die a range of totals."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import quote, tidy
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.figures import brief, numbers_text, runs, span_text
from desktop_app.model.dice.lab.ranges import RangeTable, best_ranges
from desktop_app.model.dice.numbers import ratio

MAX_FACES = 1_000
_LONGEST_SERIES = 6  # Of evenly spaced totals, to be listed in full.
_RANGE = re.compile(r"(-?[0-9]{1,999})(?: ?(?:-|to|\.\.) ?(-?[0-9]{1,999})|(\+))?")
_BETWEEN_FACES = re.compile(r"[/;|\n]")


def best_stand_in(odds: Odds, faces: int) -> RangeTable:
    if not 2 <= faces <= MAX_FACES:
        raise InputError(f"The die to stand in for can have 2 to {MAX_FACES:,} sides.")
    return best_ranges(odds, [ratio(1, faces)] * faces)


def own_stand_in(odds: Odds, text: str) -> RangeTable:
    """Score ranges typed as "3-9 / 10-11 / 12-18" or "3,8,9,12 / 4,7,10,11 / 5,6,13+". Every total needs one face."""
    parts = _BETWEEN_FACES.split(text) if _BETWEEN_FACES.search(text.strip()) else text.split(",")
    groups = [_totals(odds, tidy(part)) for part in parts if part.strip()]
    if len(groups) < 2:
        raise InputError("Type the totals for each face with slashes between, as in 3-9 / 10-11 / 12-18.")
    owners: dict[int, int] = {}
    for face, totals in enumerate(groups, 1):
        for total in totals:
            if owners.setdefault(total, face) != face:
                raise InputError(f"{total} is given to both face {owners[total]} and face {face}.")
    if left_out := [total for total in odds.outcomes if total not in owners]:
        raise InputError(f"No face has {numbers_text(left_out)}.")
    return RangeTable.of(odds, groups)


def totals_text(totals: Sequence[int], odds: Odds) -> str:
    """Such as "3–8", "5–6, 13–18" or "10, 13, 16, …, 58". A range runs on over totals that can't be rolled."""
    among = odds.outcomes[bisect_left(odds.outcomes, totals[0]) : bisect_right(odds.outcomes, totals[-1])]
    if len(among) == len(totals):
        return span_text(totals[0], totals[-1])
    if len(totals) > _LONGEST_SERIES and len({after - before for before, after in pairwise(totals)}) == 1:
        return f"{totals[0]}, {totals[1]}, {totals[2]}, …, {totals[-1]}"
    return ", ".join(span_text(low, high) for low, high in runs(totals, among))


def _totals(odds: Odds, text: str) -> list[int]:
    totals: set[int] = set()
    for item in filter(None, map(str.strip, text.lower().split(","))):
        match = _RANGE.fullmatch(item)
        if not match:
            raise InputError(f"{quote(item)} is not a total or a range such as 3-9.")
        low, high = int(match[1]), odds.outcomes[-1] if match[3] else int(match[2] or match[1])
        within = odds.outcomes[bisect_left(odds.outcomes, low) : bisect_right(odds.outcomes, high)]
        if not within:
            if match[2] and high < low:
                raise InputError(f"The range {quote(item)} must rise.")
            ends = f"{brief(odds.outcomes[0])} to {brief(odds.outcomes[-1])}"
            raise InputError(f"{item} can't be rolled. Type ranges for the totals from {ends}.")
        totals.update(within)
    if not totals:
        raise InputError("Each face needs at least one total.")
    return sorted(totals)
