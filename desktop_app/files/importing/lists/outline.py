"""Finds the units in a text list, and who leads whom."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from desktop_app.files.importing.assembly import names
from desktop_app.files.importing.lists.items import ListedUnit, Style, is_body, read_body
from desktop_app.files.importing.lists.lines import Line
from desktop_app.model.basics.text import quote

_NUMBER = r"\d{1,3}(?:[,.' ]\d{3})+|\d{1,6}(?:\.0)?"
_POINTS = r"(?:pts?|points?|punkte|pkt|puntos|punti|pto?s)\b\.?"
_LEAD_IN = r"(?:(?P<tag>[A-Za-z]{3,5}\d{1,2}) ?: ?)?(?:(?P<count>\d{1,4}) ?[x×] )?"
_UNIT = re.compile(
    rf"(?i){_LEAD_IN}(?P<name>\W{{0,20}}\w.{{0,300}}?)"
    rf"(?: ?[\[(](?:\d+ ?cp, )?(?P<points>{_NUMBER}) ?(?:{_POINTS}(?:,[^\])]*)?)[\])]|"
    rf" ?[\[(](?P<bare>\d{{1,4}})[\])](?= ?$| -)|(?: [-:]|,|:)? (?P<plain>{_NUMBER}) ?{_POINTS}$)"
    r" ?(?::(?P<gear>.*)|.*)"
)
_UNPRICED = re.compile(rf"(?i){_LEAD_IN}(?P<name>(?:scourge of \w+:)?[^:]+)(?::(?P<gear>.*))?")
_BATTLE_SIZE = re.compile(
    r"(?i)(?:\d\. )?(?:battle size|combat patrol|incursion|strike force|onslaught|force de frappe|offensive|"
    r"patrouille|einsatzverband|fuerza de choque|forza d'attacco)\b"
)
_NO_UNIT = re.compile(
    r"(?i)[+#&=]|(?:army )?(?:total|points|roster)\b|army (?:points|upgrades)|detachments?\b|enhancements? ?:|"
    r"(?:spell|prayer|manifestation) lores?\b|lore of\b|battle (?:tactics?|formation)|.*\d/\d+ ?(?:pts|points)|"
    r"(?:leading|supporting|attached to)\b"
)
_REGIMENT = re.compile(
    r"(?i)[#+ ]*(?:general's regiment|regiment(?: \d+)?|regiments? of renown|auxiliar(?:y(?: units?)?|ies)|"
    r"faction terrain)\W*(?:[\[(].*)?"
)
_FOOTER = re.compile(
    r"(?i)(?:created|exported|generated|exporté|exportiert|exportado|esportato) |(?:app|data|server)(?: version)?:|"
    r"\d+/\d+ ?p|\d+ drops?|(?:drops|wounds):"
)
_ATTACHED = re.compile(r"(?i)[#+ ]*(?=.*\d)(?:\w+ ){0,2}(?:attach|angeschlossen|adjunt|aggregat)\w*(?: \w+){0,2}")
_BODYGUARD = re.compile(r"(?i)bodyguard|garde|leibw|escolta|guardi|guardaesp")
_ERRORS = re.compile(r"(?i)(?:errors|erreurs|fehler) ?:?")
_PAIRS = re.compile(r"(?i)\+? ?leaders?\b[^:]*attached[^:]*:(.*)")
_LONGEST_HEADING = 4
_LONGEST_NAME = 9


@dataclass(slots=True)
class ListText:
    name: str = ""
    units: list[ListedUnit] = field(default_factory=list)
    preamble: list[str] = field(default_factory=list)  # The lines above the first unit.
    warnings: list[str] = field(default_factory=list)


@dataclass(slots=True)
class _Block:
    unit: ListedUnit
    line: Line
    gear: str = ""
    of_renown: bool = False
    body: list[Line] = field(default_factory=list)


def read_list(lines: list[Line], is_known: Callable[[str], bool]) -> ListText:
    """`is_known` says whether the catalogues have a unit of some name: that finds the units without points."""
    result, blocks = ListText(), list[_Block]()
    start = _first_unit_line(lines, is_known)
    result.preamble = [line.text for line in lines[:start] if line.text]
    result.name = _title(result.preamble)
    group = groups = 0
    in_regiment = follows_body = of_renown = False
    for position, line in enumerate(_without_remarks(lines)):
        block = _block(line, is_known, in_regiment, follows_body) if position >= start else None
        follows_body = not block and bool(blocks) and is_body(line)
        if block:
            block.unit.group, block.of_renown = group, of_renown
            blocks.append(block)
        elif follows_body:
            blocks[-1].body.append(line)
        elif _ATTACHED.fullmatch(line.text):
            group = groups = groups + 1
        elif any(letter.isalpha() for letter in line.text):
            group, of_renown = 0, "of renown" in line.text.lower()
            in_regiment = bool(_REGIMENT.fullmatch(line.text)) or (in_regiment and not _FOOTER.match(line.text))
            if blocks and _is_unexplained(line):
                result.warnings.append(f"Line {line.number} was not understood: {quote(line.text)}.")
    blocks = [each for block in blocks for each in _members(block, is_known, result.warnings)]
    style = _style(lines, blocks)
    counted = any(block.unit.count for block in blocks)
    for block in blocks:
        block.unit.others_counted, block.unit.of_renown = counted, block.of_renown
        read_body(block.unit, block.gear, block.body, style)
    result.units = [block.unit for block in blocks]
    return result


def _without_remarks(lines: list[Line]) -> Iterator[Line]:
    """Blank out the official app's footnotes, and its list of the rules that the army breaks."""
    in_errors = False
    for line in lines:
        in_errors = bool(_ERRORS.fullmatch(line.text)) or (in_errors and (bool(line.bullet) or not line.text))
        is_footnote = (
            line.bullet == "*" and len(line.text.split()) > _LONGEST_HEADING and not re.search(r"\d", line.text)
        )
        yield line._replace(bullet="", text="") if in_errors or is_footnote else line


def _members(block: _Block, is_known: Callable[[str], bool], warnings: list[str]) -> list[_Block]:
    """The units of a Regiment of Renown, which is priced as one and may list them as its bullets."""
    if not block.of_renown or is_known(block.unit.name) or not block.body:
        return [block]
    members = [_block(line._replace(bullet="", column=0), is_known, False, False) for line in block.body]
    if not all(members):
        return [block]
    warnings.append(f"{block.unit.name} is priced as a whole, so its units have the points of their own datasheets.")
    return [replace(member, of_renown=True) for member in members if member]


def _priced(line: Line) -> re.Match[str] | None:
    if line.bullet not in ("", "-", "*") or _NO_UNIT.match(line.text) or _REGIMENT.fullmatch(line.text):
        return None
    match = _UNIT.fullmatch(line.text) if re.search(r"(?i)\d(?:[\])]| ?p)", line.text) else None
    if match is None or _BATTLE_SIZE.match(line.text) or (line.bullet and line.column > 2) or "(+" in match["name"]:
        return None
    return None if match["plain"] and is_body(line._replace(bullet="")) and not match["count"] else match


def _points(match: re.Match[str]) -> float:
    return int(re.sub(r"\D", "", (match["points"] or match["bare"] or match["plain"]).removesuffix(".0")))


def _first_unit_line(lines: list[Line], is_known: Callable[[str], bool]) -> int:
    """Titles and battle sizes are written as units are."""
    priced = [(position, match) for position, line in enumerate(lines) if (match := _priced(line))]
    regiment = next((position for position, line in enumerate(lines) if _REGIMENT.fullmatch(line.text)), None)
    if regiment is not None and "terrain" not in lines[regiment].text.lower():
        earlier = [match for position, match in priced if position < regiment and is_known(match["name"])]
        if not earlier and re.search(r"(?i)general", lines[regiment].text):
            return regiment
    while len(priced) > 1 and _is_title(lines, priced, is_known):
        priced.pop(0)
    known = (position for position, line in enumerate(lines) if _block(line, is_known, False, False))
    if not priced:
        return next(known, len(lines))
    # Units without points may come first, but a title may be a unit's name too.
    return next(
        (
            position
            for position in known
            if lines[position].text[0].isdigit() and not _priced(lines[position]) and position < priced[0][0]
        ),
        priced[0][0],
    )


def _is_title(lines: list[Line], priced: list[tuple[int, re.Match[str]]], is_known: Callable[[str], bool]) -> bool:
    (position, match), following = priced[0], priced[1][0]
    between = [line for line in lines[position + 1 : following] if line.text]
    if match["gear"] is not None or (between and between[0].bullet):
        return False
    if any(_BATTLE_SIZE.match(line.text) or line.text.startswith(("# ++", "++ ")) for line in between):
        return True
    if is_known(match["name"]) or match["count"] or match["tag"] or any(map(is_body, between)):
        return False
    points, rest = _points(match), sum(_points(other) for _, other in priced[1:])
    return points >= 1000 or (points >= 0.9 * rest and (len(priced) > 3 or points == rest))


def _block(line: Line, is_known: Callable[[str], bool], in_regiment: bool, follows_body: bool) -> _Block | None:
    """The unit that `line` starts, if it does."""
    match = priced = _priced(line)
    if not (priced or line.bullet or line.column or _NO_UNIT.match(line.text)):
        match = _UNPRICED.fullmatch(line.text)
    if match is None:
        return None
    name, count = _name_and_count(match, is_known)
    if not priced:
        if follows_body and count and not match["tag"]:
            return None
        if not (match["tag"] or is_known(name) or (in_regiment and _may_be_name(line))):
            return None
    points = _points(match) if priced else None
    role = "Leader" if (match["tag"] or "").lower().startswith("char") else ""
    return _Block(ListedUnit(name, points, count, role=role), line, match["gear"] or "")


def _name_and_count(match: re.Match[str], is_known: Callable[[str], bool]) -> tuple[str, int | None]:
    name = match["name"].strip(" -:*")
    if match["count"] or is_known(name):
        return name, int(match["count"]) if match["count"] else None
    if after := re.fullmatch(r"(.+?) \(?[x×] ?(\d{1,3})\)?", name):
        return after[1], int(after[2])
    before = re.fullmatch(r"(\d{1,3}) (\D.*)", name)
    return (before[2], int(before[1])) if before and is_known(before[2]) else (name, None)


def _may_be_name(line: Line) -> bool:
    text = line.text
    if _REGIMENT.fullmatch(text) or _FOOTER.match(text) or is_body(line) or not text[0].isalpha():
        return False
    words = text.split()
    capitals = sum(word[0].isupper() for word in words)
    return len(words) <= _LONGEST_NAME and 2 * capitals >= len(words) and text[-1] not in ".!?:"


def _is_unexplained(line: Line) -> bool:
    text = line.text
    if _NO_UNIT.match(text) or _FOOTER.match(text) or _REGIMENT.fullmatch(text) or _BATTLE_SIZE.match(text):
        return False
    return not line.column and (len(text.split()) > _LONGEST_HEADING or any(map(str.isdigit, text)))


def _title(preamble: list[str]) -> str:
    priced = [text for text in preamble if _priced(Line(0, 0, "", text))]
    for text in (*priced[:1], *preamble[:1]):
        title = re.sub(r"(?i)[ -]*(?:[\[(]\d[^\[(]*|\d+/\d+ ?p\w+|\++)$", "", text)
        if title and not _NO_UNIT.match(title) and ":" not in title[:20]:
            return title[:80]
    return ""


def _style(lines: list[Line], blocks: list[_Block]) -> Style:
    body = [line for block in blocks for line in block.body]
    battlescribe = any(line.bullet.startswith(".") for line in body) or any(
        re.fullmatch(r"(?i)\+ [^+]+ \+|created with battlescribe.*", line.text) for line in lines
    )
    bracketed = any(re.search(r"(?i)pts\]", block.line.text) for block in blocks)
    unbulleted = any(not line.bullet and re.match(r"\d+x ", line.text) for line in body)
    indented = any(
        len({line.column for line in block.body if line.bullet and line.text[:1].isdigit()}) > 1 for block in blocks
    )
    return Style(battlescribe or bracketed, battlescribe, unbulleted and not indented)


def attachments(text: ListText, is_character: Callable[[int], bool]) -> list[tuple[int, int]]:
    """The positions of each leader and of the unit that it leads."""
    units, pairs = text.units, dict[int, int]()
    for group in dict.fromkeys(unit.group for unit in units if unit.group):
        members = [position for position, unit in enumerate(units) if unit.group == group]
        led = next((position for position in members if _BODYGUARD.search(units[position].role)), None)
        if led is None:
            # With no labels the group has no end either: it is the characters, and the first unit after them.
            led = next((at for at in members[1:] if not units[at].role and not is_character(at)), members[-1])
            members = members[: members.index(led)]
        pairs |= {position: led for position in members if position != led}
    named = [(position, unit.leads) for position, unit in enumerate(units) if unit.leads]
    for found in filter(None, map(_PAIRS.match, text.preamble)):
        for leader, _, led_name in (pair.rpartition(" with ") for pair in found[1].split(",")):
            free = [at for at in _called(units, leader) if at not in pairs and all(at != other for other, _ in named)]
            named += [(position, led_name) for position in free[:1]]
    for position, led_name in named:
        # "Name[2]" is the second unit of that name.
        candidates = [at for at in _called(units, led_name) if at != position]
        nth = re.search(r"\[(\d{1,3})\]$", led_name)
        candidates = (nth and candidates[int(nth[1]) - 1 :][:1]) or candidates
        # Bodyguards say whom they are attached to as well, in the same words as leaders.
        if candidates and (is_character(position) or not any(map(is_character, candidates))):
            pairs[position] = min(candidates, key=list(pairs.values()).count)
    for position in pairs:
        chain = [position]
        while chain[-1] in pairs and pairs[chain[-1]] not in chain:
            chain.append(pairs[chain[-1]])
        pairs[position] = chain[-1]
    return sorted((leader, led) for leader, led in pairs.items() if leader != led)


def _called(units: list[ListedUnit], name: str) -> list[int]:
    return [position for position, unit in enumerate(units) if names.key(unit.name) == names.key(name)]
