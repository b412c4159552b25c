"""What one line of a text list may be, going by its form and its stock words alone."""

import re
from dataclasses import dataclass

from desktop_app.files.importing.lists.items import is_body
from desktop_app.files.importing.lists.lines import Line

NUMBER = r"\d{1,3}(?:[,.' ]\d{3})+|\d{1,6}(?:\.0)?"
POINTS = r"(?:pts?|p[inost]{4,5}|punkte|pkt|puntos|punti|pto?s)\b\.?"
_LEAD_IN = r"(?:(?P<tag>[A-Za-z]{3,5}\d{1,2}) ?: ?)?(?:(?P<count>\d{1,4}) ?[x×] )?"
_PRICED = re.compile(
    rf"(?i){_LEAD_IN}(?P<name>\W{{0,20}}\w.{{0,300}}?)"
    rf"(?: ?[\[(](?:\d+ ?cp, )?(?P<points>{NUMBER}) ?(?:{POINTS}(?:,[^\])]*)?)[\])]|"
    rf" ?[\[(](?P<bare>\d{{1,4}})[\])](?= ?$| -)|(?: [-:]|,|:)? (?P<plain>{NUMBER}) ?{POINTS}$)"
    r" ?(?P<rest>.*)"
)
_UNPRICED = re.compile(rf"(?i){_LEAD_IN}(?P<name>(?:scourge of \w+:)?[^:]+)(?P<rest>:.*)?")
BATTLE_SIZE = re.compile(
    r"(?i)(?:\d\. )?(?:battle size|combat patrol|incursi[oó]ne?|strike force|onslaught|force de frappe|offensive|"
    r"patrouille|einsatzverband|fuerza de choque|forza d'attacco)(?: ?[-:(\[]|$| \d)"
)
# A line about the army as a whole.
ABOUT_ARMY = re.compile(
    r"(?i)[+#&=]|(?:army )?(?:total|points|roster)\b|army (?:points|upgrades)|detachments?\b|enhancements? ?:|"
    r"(?:spell|prayer|manifestation) lores?\b|lore of\b|battle (?:tactics?|formation)|.*\d ?/ ?\d+ ?(?:pts?|points)|"
    r"(?:leading|supporting|attached to)\b|(?:force )?dispositions?\b|show/hide options"
)
REGIMENT = re.compile(
    r"(?i)[#+ ]*(?:general's regiment|regiment(?: \d+)?|regiments? of renown|auxiliar(?:y(?: units?)?|ies)|"
    r"faction terrain)\W*(?:[\[(].*)?"
)
FOOTER = re.compile(
    r"(?i)(?:created|generated|built|e[xs]port\w*|cr[eé][ée]\w*|erstellt) (?:with|by|in|on|from|avec|mit|con|com)\b|"
    r"(?:app|data|server)(?: version)?:|\d+/\d+ ?p|\d+ drops?|(?:drops|wounds):|https?://\S+$"
)
# Above one leader and its unit. With a plural and no number, it is above all of them.
ATTACHED = re.compile(
    r"(?i)[#+ ]*(?:(?=.*\d)(?:\w+ ){0,2}(?:attach|angeschlossen|adjunt|aggregat)\w*(?: #?\w+){0,2}|attached unit)[ :+]*"
)
# Between a leader and the unit below it.
LEADS_NEXT = re.compile(r"(?i)\W*(?:attached(?: to)?|leading|leads|supporting|joins|with)\W*")
SECTION = re.compile(
    r"(?i)(?:(?:epic )?hero(?:e?s)?|characters?|battleline|infantry|mounted|beasts?|monsters?|vehicles?|swarms?|"
    r"aircraft|fortifications?|(?:dedicated )?transports?|(?:other|allied|attached)(?: (?:units|datasheets))?|allies):?"
)
_LONGEST_NAME = 9  # In words.


@dataclass(frozen=True, slots=True)
class UnitLine:
    """A line that is written as a unit's is. So are titles, subtotals and counted wargear."""

    name: str
    points: int | None
    count: int | None
    tag: str  # Such as "Char1".
    rest: str  # What follows the name and the points.


def number(text: str) -> int:
    return int(re.sub(r"\D", "", text.removesuffix(".0")))


def priced(line: Line) -> UnitLine | None:
    text = line.text
    if line.bullet not in ("", "-", "*") or (line.bullet and line.column > 2) or _is_no_unit(text):
        return None
    match = _PRICED.fullmatch(text) if re.search(r"(?i)\d(?:[\])]| ?p)", text) else None
    if match is None or "(+" in match["name"]:
        return None
    if match["plain"] and not match["count"] and is_body(line._replace(bullet="")):
        return None
    return _unit_line(match, number(match["points"] or match["bare"] or match["plain"]))


def unpriced(line: Line) -> UnitLine | None:
    match = None if line.bullet not in ("", "-", "*") or _is_no_unit(line.text) else _UNPRICED.fullmatch(line.text)
    return _unit_line(match, None) if match else None


def may_be_name(text: str) -> bool:
    """Whether it is written as names and headings are, and not as a sentence."""
    words = text.split()
    capitals = sum(word[0].isupper() for word in words)
    return text[0].isalpha() and len(words) <= _LONGEST_NAME and 2 * capitals >= len(words) and text[-1] not in ".!?"


def _is_no_unit(text: str) -> bool:
    is_stock = ABOUT_ARMY.match(text) or REGIMENT.fullmatch(text) or BATTLE_SIZE.match(text) or FOOTER.match(text)
    return bool(is_stock or re.fullmatch(r"\[[^]]*\]", text))


def _unit_line(match: re.Match[str], points: int | None) -> UnitLine:
    count = int(match["count"]) if match["count"] else None
    return UnitLine(match["name"].strip(" -:*"), points, count, match["tag"] or "", match["rest"] or "")
