"""Checks the points of the units that were read against the total that the list gives itself."""

import re
from collections.abc import Iterator, Sequence

from desktop_app.files.importing.lists.line_forms import BATTLE_SIZE, NUMBER, POINTS, number
from desktop_app.files.importing.lists.outline import ListText
from desktop_app.model.army.units import Unit

_TOTALS = (
    re.compile(rf"(?i)(?<![\d,.])(\d{{1,2}}[,.]\d{{3}}|\d{{2,5}}) ?/ ?(?:{NUMBER}) ?{POINTS}"),
    re.compile(rf"(?i)^[#+ ]*(?:total|army points|points)\b[^\d]{{0,20}}({NUMBER})"),
    re.compile(rf"(?i)[\[(]({NUMBER}) ?{POINTS}[\])][ +]*$"),
)
_EXTRA = re.compile(rf"(?i)[\[(](\d{{1,2}}) ?(?:{POINTS})?[\])]")
_USUAL_LIMIT = 250  # Games are played at multiples of this.


def total_warning(text: ListText, units: Sequence[Unit]) -> str:
    """Empty if the points agree, or the list has no total."""
    half = len(units) // 2
    if len({unit.name for unit in units}) > 2 and units[:half] == units[half:]:
        return "Its second half repeats its first, so it may have been pasted twice."
    # Lores, formations and some upgrades have a price apart from any unit's.
    extras = sum(int(each[1]) for line in text.preamble for each in _EXTRA.finditer(line))
    stated = [total for total in _totals(text.frame) if total > extras or not extras]
    counted = [
        unit.points or 0 for unit, listed in zip(units, text.units, strict=True) if listed.points or listed.regiment
    ]
    read = sum(unit.points or 0 for unit in units)
    sums = {base + more for base in (sum(counted), read) for more in (0, extras, extras + text.upgrades)}
    if not stated or not read or sums.intersection(stated):
        return ""
    total = min(stated, key=lambda each: abs(each - read))
    # Where the total is typed by hand it is often the limit, and a gap that small is no unit.
    if not total % _USUAL_LIMIT and 0 < total - read < min(counted, default=0):
        return ""
    fault = "A unit may be missing" if read < total else "Something may be counted twice"
    return f"The units add up to {read:,g} points, but the list says {total:,}. {fault}, or the list was edited."


def _totals(lines: Sequence[str]) -> Iterator[int]:
    for line in (each for each in lines if not BATTLE_SIZE.match(each)):
        found = next(filter(None, (pattern.search(line) for pattern in _TOTALS)), None)
        if found:
            yield number(found[1])
