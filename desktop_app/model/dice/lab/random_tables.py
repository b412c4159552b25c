"""Tables of encounters, rumours or effects, fitted to a roll."""

import random
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.basics.text import quote, tidy
from desktop_app.model.dice.evaluation import evaluate
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.figures import exact_percent
from desktop_app.model.dice.lab.ranges import RangeTable, best_ranges
from desktop_app.model.dice.lab.setup import RandomTable, TableEntry
from desktop_app.model.dice.numbers import ratio

MAX_ENTRIES = 200
_LIST_MARK = re.compile(r"^\s*(?:[-*•]|[0-9]{1,3}[.)])\s+(?=\S)")
# A line of a printed table: a total or a range, then its entry.
_RANGED = re.compile(r"([0-9]{1,4})(?: ?(?:-|to|or|\.\.|,) ?([0-9]{1,4}))?\+?(?: ?[.):|;,=-] ?| )([^0-9].*|(?<= ).+)")
_TABLE_DICE = {(2, 12): "2d6", (3, 18): "3d6", (11, 66): "d66"}  # What a table's first and last totals suggest.
_SHARE = re.compile(r"([0-9]{0,15}[.,]?[0-9]{1,15}) ?(?:(%)|(?:/|in) ?([0-9]{1,15}))?")


@dataclass(frozen=True, slots=True)
class FittedTable:
    odds: Odds
    ranges: RangeTable  # A slot for each entry.
    remark: str = ""

    def roll(self, generator: random.Random) -> tuple[int, int]:
        """A total, drawn with its exact chance, and the index of its entry."""
        total = self.odds.outcomes[bisect_right(self.odds.below, generator.randrange(int(self.odds.total))) - 1]
        return total, bisect_right(self.ranges.slots, total, key=lambda slot: slot.totals[0]) - 1


def fit_table(table: RandomTable) -> FittedTable:
    odds = evaluate(table.expression).odds
    if not table.entries:
        raise InputError("Add an entry to the table.")
    if len(table.entries) > MAX_ENTRIES:
        raise InputError(f"A table can have {MAX_ENTRIES} entries at most.")
    shares, remark = wanted_shares(table.entries)
    return FittedTable(odds, best_ranges(odds, shares), remark)


def read_entries(text: str) -> list[TableEntry]:
    """Pasted lines, each an entry. A share may end the line, after a tab, a comma or a semicolon.

    In a printed table, with lines such as "1-3 Goblins", the ranges give the shares.
    """
    entries = []
    lines = list(filter(str.strip, text.splitlines()))
    if printed := _printed_entries(lines):
        return printed
    if all(map(_LIST_MARK.match, lines)):
        lines = [_LIST_MARK.sub("", line) for line in lines]
    for line in lines:
        parted = re.fullmatch(r"(.*?)(?:\t|;|, |(?<![0-9]),)\s*([0-9.][0-9.,/ %]{0,20})", line.strip()[:1000])
        shared = parted and _SHARE.fullmatch(parted[2])
        entries.append(TableEntry(tidy(parted[1]), parted[2]) if parted and shared else TableEntry(tidy(line)))
    return entries


def _printed_entries(lines: list[str]) -> list[TableEntry]:
    """Empty unless the lines, under a heading or none, begin with ranges that rise."""
    rows = [tidy(line).strip("|*• ").removeprefix("- ") for line in lines if re.search(r"\w", line)]
    heading = rows.pop(0) if rows and not _RANGED.fullmatch(rows[0]) else ""
    found = [match for row in rows if (match := _RANGED.fullmatch(row))]
    if len(found) < max(len(rows), 2):
        return []
    ranges = [[100 if end == "00" else int(end) for end in (each[1], each[2] or each[1])] for each in found]
    ends = ranges[0][0], ranges[-1][1]
    named = re.search(r"\b(?:[2-9]d[1-9][0-9]?|d66)\b", heading.lower())
    dice = named[0] if named else _TABLE_DICE.get(ends)
    rising = all(low <= high for low, high in ranges) and all(one[1] < other[0] for one, other in pairwise(ranges))
    # Lone numbers may be a list's, or part of the entries, as in "3 goblins", unless they are all the dice's totals.
    is_table = any(each[2] for each in found) or (len(found) == ends[1] - ends[0] + 1 > 3 and (dice or ends[0] == 1))
    if not (rising and is_table) or (not dice and all(map(_LIST_MARK.match, lines))):
        return []
    odds = evaluate(dice).odds if dice else None
    shares = [odds.ways(low, high) for low, high in ranges] if odds else []
    shares = shares if shares and all(shares) else [high - low + 1 for low, high in ranges]
    return [TableEntry(each[3].strip(), str(share)) for each, share in zip(found, shares, strict=True)]


def wanted_shares(entries: Sequence[TableEntry]) -> tuple[list[Fraction], str]:
    """Each entry's part of the whole, and a remark if they had to be scaled.

    Plain numbers are weights. Percentages and fractions are parts of the whole, and weights share what those leave.
    """
    read = []
    for number, entry in enumerate(entries, 1):
        with located(f"Entry {number}"):
            read.append(read_share(entry.share))
    parts = sum((value for value, is_part in read if is_part), ratio(0, 1))
    weights = sum(value for value, is_part in read if not is_part)
    if not weights:
        remark = "" if parts == 1 else f"The shares add up to {exact_percent(parts, 1)}, so they are scaled to 100%."
        return [value / parts for value, _ in read], remark
    if parts >= 1:
        raise InputError("The percentages take up 100% or more, which leaves nothing for the other entries.")
    return [value if is_part else value * (1 - parts) / weights for value, is_part in read], ""


def read_share(typed: str) -> tuple[Fraction, bool]:
    """Its value, and whether that is a part of the whole or else a weight."""
    match = _SHARE.fullmatch(tidy(typed).lower() or "1")
    if match and re.search(r"[1-9].*,[0-9]{3}$", match[1]):
        raise InputError(f"The comma in {quote(typed)} could mark thousands or decimals. Leave it out, or use a point.")
    value = Fraction(match[1].replace(",", ".")) if match else 0
    divisor = 1 if not match else 100 if match[2] else int(match[3] or 1)
    if not (match and value and divisor):
        raise InputError(f"{quote(typed)} is not a share above zero, such as 3, 25% or 1/6.")
    return ratio(value.numerator, value.denominator * divisor), bool(match[2] or match[3])
