"""Finds the units in a text list. Every other line is put under a unit, known to be idle, or pointed out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.lists import line_forms as forms
from desktop_app.files.importing.lists.items import Item, ListedUnit, Style, is_body, read_body
from desktop_app.files.importing.lists.line_forms import UnitLine
from desktop_app.files.importing.lists.lines import Line
from desktop_app.files.importing.lists.naming.lookup import Lookup
from desktop_app.model.basics.text import quote

_ERRORS = re.compile(r"(?i)(?:errors|erreurs|fehler|errores|errori) ?:?")
_FOOTNOTE = re.compile(r"(?i)this (?:datasheet|unit) \D+|(?:[^\s\d:]+ ){4,}[^\s\d:]+\.")
_COUNT_FIRST = re.compile(r"\d+x? ")
_COUNT_BEFORE = re.compile(r"(?P<count>\d{1,3}) (?P<name>\D.*)")
_COUNT_AFTER = re.compile(r"(?P<name>.+?) \(?[x×] ?(?P<count>\d{1,3})\)?")
_DEAREST_WARGEAR = 30
_LONGEST_HEADING = 4  # In words.


@dataclass(slots=True)
class ListText:
    name: str = ""
    units: list[ListedUnit] = field(default_factory=list)
    preamble: list[str] = field(default_factory=list)  # The lines above the first unit.
    frame: list[str] = field(default_factory=list)  # Those, and the later lines that are about the whole army.
    upgrades: int = 0  # The points that are written under units, and may not be included in theirs.
    warnings: list[str] = field(default_factory=list)


@dataclass(slots=True)
class _Block:
    unit: ListedUnit
    line: Line
    rest: str = ""
    body: list[Line] = field(default_factory=list)


def read_list(lines: list[Line], lookup: Lookup) -> ListText:
    outline = _Outline([line for line in _without_remarks(lines) if any(map(str.isalnum, line.text))], lookup)
    result, blocks = outline.result, list(_with_regiments_opened(outline.blocks, lookup))
    result.name = _title(result.preamble)
    style = _style(lines, blocks)
    counted = any(block.unit.count for block in blocks)
    for block in blocks:
        block.unit.others_counted = counted
        read_body(block.unit, block.rest, block.body, style)
        remarks = () if block.rest.startswith(":") else re.split(r"(?:^| )(?:[-+&]|with) |[][(),:]", block.rest)
        named = {each.name for each in block.unit.items}
        block.unit.items += [
            Item(name, kind="enhancement")
            for name in map(str.strip, remarks)
            if name and name not in named and lookup.enhancement(name)
        ]
        result.upgrades += sum(int(cost) for line in block.body for cost in re.findall(r"\((\d{1,3})\b", line.text))
    result.units = [block.unit for block in blocks]
    return result


class _Outline:
    """Gives each line one role, from the top down."""

    def __init__(self, lines: list[Line], lookup: Lookup) -> None:
        self.result, self.blocks = ListText(), list[_Block]()
        self._lines, self._lookup = lines, lookup
        self._priced = {at: self._with_count(found) for at, line in enumerate(lines) if (found := forms.priced(line))}
        self._subtotals = {at: size for at in self._priced if (size := self._summed_by(at))}
        self._priced = {
            at: found
            for at, found in self._priced.items()
            if at not in self._subtotals and (lookup.has(found.name) or not self._is_priced_part(at))
        }
        self._open: _Block | None = None  # The unit that the last line belongs to.
        self._heading = Line(0, 0, "", "")
        self._groups = self._room = 0  # How many more units the last group of attached ones can take.
        self._has_ended = False
        start = self._start()
        self.result.preamble = [line.text for at, line in enumerate(lines[:start]) if at not in self._subtotals]
        self.result.frame = list(self.result.preamble)
        for at, line in enumerate(lines):
            if at in self._subtotals:
                self._begin_section(line, self._subtotals[at] if " + " in line.text else 0)
            elif forms.ATTACHED.fullmatch(line.text):
                self._begin_section(line, len(lines))
            elif forms.REGIMENT.fullmatch(line.text):
                self._begin_section(line)
            elif at >= start:
                self._read(at, line)
            elif forms.SECTION.fullmatch(line.text):
                self._begin_section(line)
            elif line.bullet and re.match(r"\d+x ", line.text):  # Its unit's line is damaged or cut off.
                self._point_out(line)

    def _is_priced_part(self, at: int) -> bool:
        """Whether it is an enhancement, or a model whose wargear costs points."""
        found = self._priced[at]
        is_model = self._lines[at].bullet and found.rest.startswith(":") and (found.points or 0) <= _DEAREST_WARGEAR
        return bool(is_model or self._lookup.enhancement(found.name))

    def _read(self, at: int, line: Line) -> None:
        if found := self._priced.get(at) or self._unpriced_unit(at):
            self._begin_unit(line, found)
        elif self._open and at + 1 in self._priced and forms.LEADS_NEXT.fullmatch(line.text):
            self._open.unit.leads_next = True
        elif self._is_under_unit(at):
            self.blocks[-1].body.append(line)
            self._open = self.blocks[-1]
        elif forms.FOOTER.match(line.text) or forms.ABOUT_ARMY.match(line.text) or forms.BATTLE_SIZE.match(line.text):
            self.result.frame += [] if re.match(r"#|\+ ", line.text) else [line.text]
            self._has_ended |= bool(forms.FOOTER.match(line.text))
            self._begin_section(line)
        elif self._is_heading(at):
            self._begin_section(line)
        elif not self._has_ended:  # What follows the list builder's own last line is no part of the list.
            self._point_out(line)

    def _point_out(self, line: Line) -> None:
        self.result.warnings.append(f"Line {line.number} was not understood: {quote(line.text)}.")

    def _begin_section(self, heading: Line, attached: int = 0) -> None:
        self._open, self._heading, self._room = None, heading, attached
        self._groups += 1

    def _begin_unit(self, line: Line, found: UnitLine) -> None:
        unit = ListedUnit(found.name, found.points, found.count, of_renown="of renown" in self._heading.text.lower())
        unit.role = "Leader" if found.tag.lower().startswith("char") else ""
        if self._room:
            unit.group, self._room = self._groups, self._room - 1
            unit.ends_open = line.column <= self._heading.column and " + " not in self._heading.text
        self._open, self._has_ended = _Block(unit, line, found.rest), False
        self.blocks.append(self._open)

    def _touches_unit(self, at: int) -> bool:
        """Whether no blank line parts it from the lines of a unit."""
        return self._open is not None and self._lines[at].row == self._lines[at - 1].row + 1

    def _is_under_unit(self, at: int) -> bool:
        line = self._lines[at]
        if not self.blocks or self._has_ended or forms.FOOTER.match(line.text):
            return False
        if is_body(line):
            return True
        above = self.blocks[-1]
        if self._open is None or forms.SECTION.fullmatch(line.text):
            return False
        is_counted = self._touches_unit(at) and bool(_COUNT_BEFORE.fullmatch(line.text))
        is_indented = line.column > above.line.column and (self._touches_unit(at) or at + 1 not in self._priced)
        return is_counted or is_indented or self._is_wargear(line.text)

    def _is_wargear(self, text: str) -> bool:
        """Whether it names something that the last unit may have, or begins a run of such names."""
        name, unit = text.partition(" (")[0], self.blocks[-1].unit.name
        firsts = {name, re.split(", | and ", name)[0]}
        return any(self._lookup.is_on_datasheet(unit, each) for each in firsts) or bool(self._lookup.enhancement(name))

    def _is_heading(self, at: int) -> bool:
        """Players and translations word headings as they like, so any short line that starts a run of units is one."""
        text = self._lines[at].text
        if forms.SECTION.fullmatch(text) or self._stands_over_units(at):
            return True
        if not self._priced:
            return text.isupper() or text.endswith(":")  # Without points, anything else may be a unit.
        leads_on = at + 1 in self._priced or at + 1 in self._subtotals
        is_short = len(text.split()) <= _LONGEST_HEADING and not re.search(r"\d", text)
        is_apart = not self._touches_unit(at) and not self._lookup.resembles(text)
        return is_short and (text.isupper() or is_apart or (leads_on and forms.may_be_name(text)))

    def _stands_over_units(self, at: int) -> bool:
        below = self._lines[at + 1] if at + 1 in self._priced else None
        return below is not None and not below.bullet and below.column > self._lines[at].column

    def _has_own_wargear(self, at: int) -> bool:
        """Whether it stands apart from the unit above, over bullets that would otherwise be given to that."""
        line, below = self._lines[at], self._lines[at + 1 : at + 2]
        is_apart = not (self._touches_unit(at) or self._has_ended or is_body(line)) and bool(self.blocks)
        has_bullets = (
            bool(below and below[0].bullet and _COUNT_FIRST.match(below[0].text)) and at + 1 not in self._priced
        )
        is_part = is_apart and self._lookup.is_on_datasheet(self.blocks[-1].unit.name, line.text)
        return is_apart and has_bullets and not is_part

    def _unpriced_unit(self, at: int) -> UnitLine | None:
        line = self._lines[at]
        found = forms.unpriced(line)
        if found is None or forms.SECTION.fullmatch(line.text) or self._stands_over_units(at):
            return None
        found = self._with_count(found)
        above = self._open
        if found.tag and not line.bullet:
            return found
        if above and (line.column > above.line.column or line.bullet not in ("", above.line.bullet)):
            return None
        is_known = self._lookup.has(found.name)
        if above and self._touches_unit(at) and found.count:
            if any(each.bullet or each.column > line.column for each in above.body):
                return None
            is_typed = above.unit.points is None and above.unit.count is not None
            if self._lookup.is_on_datasheet(above.unit.name, found.name) and not (is_typed and is_known):
                return None
        elif above and above.body and above.unit.points and self._touches_unit(at) and self._is_wargear(line.text):
            return None  # A model may have its unit's name.
        may_be_slip = (found.count or not self._priced) and not self._has_ended
        if is_known or (may_be_slip and self._lookup.resembles(found.name)):
            return None if line.bullet and not (found.count or is_known) else found
        if self._priced and self._has_own_wargear(at):
            return found
        if found.count and not self._priced and not (above and above.unit.count is None):
            return found  # In a list typed by hand, as "10x Name".
        in_regiment = forms.REGIMENT.fullmatch(self._heading.text) and not line.bullet
        if in_regiment and above and self._is_wargear(line.text):
            return None
        return found if in_regiment and not is_body(line) and forms.may_be_name(line.text) else None

    def _with_count(self, found: UnitLine) -> UnitLine:
        """For "Name x10" and "10 Name"."""
        if found.count or self._lookup.has(found.name):
            return found
        before = _COUNT_BEFORE.fullmatch(found.name)
        counted = _COUNT_AFTER.fullmatch(found.name) or (
            before if before and self._lookup.resembles(before[2]) else None
        )
        return replace(found, name=counted["name"], count=int(counted["count"])) if counted else found

    def _summed_by(self, at: int) -> int:
        """How many units a line sums up, as "Leader + Unit (220 pts)" and "Characters (300 pts)" do. 0 if none."""
        found = self._priced[at]
        if at + 1 not in self._priced or found.rest.startswith(": ") or self._lookup.has(found.name):
            return 0
        if " + " in found.name and found.name.count(" + ") < _LONGEST_HEADING:
            parts = found.name.split(" + ")
            return len(parts) if self._priced[at + 1].name in parts else 0
        return bool(forms.SECTION.fullmatch(found.name))

    def _start(self) -> int:
        """Where the units begin. Titles, lores and formations are written as units are."""
        lines, priced = self._lines, list(self._priced)
        regiment = next((at for at, line in enumerate(lines) if forms.REGIMENT.fullmatch(line.text)), None)
        is_first = regiment is not None and "general" in lines[regiment].text.lower()
        if is_first and not any(self._lookup.has(self._priced[at].name) for at in priced if at < (regiment or 0)):
            return regiment or 0
        while len(priced) > 1 and self._is_title(priced):
            priced.pop(0)
        first = priced[0] if priced else len(lines)
        # Units without points may come first, but a title may be a unit's name too.
        typed = (at for at in range(first) if at not in self._priced and (not priced or lines[at].text[0].isdigit()))
        return next((at for at in typed if (not priced or not lines[at].bullet) and self._unpriced_unit(at)), first)

    def _is_title(self, priced: list[int]) -> bool:
        found = self._priced[priced[0]]
        between = self._lines[priced[0] + 1 : priced[1]]
        if found.rest.startswith(":") or (between and between[0].bullet):
            return False
        if any(forms.BATTLE_SIZE.match(line.text) or line.text.startswith(("# ++", "++ ")) for line in between):
            return True
        points, rest = found.points or 0, sum(self._priced[at].points or 0 for at in priced[1:])
        is_total = points >= 0.9 * rest and (len(priced) > 3 or points == rest)
        if self._lookup.has(found.name) or found.count or found.tag:
            return is_total and points >= 1000 and not any(map(is_body, between))
        if any(forms.ABOUT_ARMY.match(line.text) and not is_body(line) for line in between[:1]):
            return True
        return (
            points >= 1000 or self._lookup.is_army_choice(found.name) or (is_total and not any(map(is_body, between)))
        )


def _without_remarks(lines: list[Line]) -> Iterator[Line]:
    """Blank out the official app's footnotes, and its list of the rules that the army breaks."""
    in_errors = False
    for line in lines:
        in_errors = bool(_ERRORS.fullmatch(line.text)) or (in_errors and (bool(line.bullet) or not line.text))
        is_footnote = line.bullet == "*" and bool(_FOOTNOTE.fullmatch(line.text))
        yield line._replace(bullet="", text="") if in_errors or is_footnote else line


def _with_regiments_opened(blocks: list[_Block], lookup: Lookup) -> Iterator[_Block]:
    """A Regiment of Renown is priced as one, and its units follow it without points, or as its bullets."""
    regiment = None
    for block, after in zip(blocks, [*blocks[1:], None], strict=False):
        unit = block.unit
        follows = after is not None and not after.unit.points and after.unit.of_renown == unit.of_renown
        is_regiment = lookup.is_regiment(unit.name) or (unit.of_renown and not lookup.has(unit.name))
        if unit.points and is_regiment:
            inside = [(line, forms.unpriced(line._replace(bullet=""))) for line in block.body]
            members = [(line, found) for line, found in inside if found and lookup.resembles(found.name)]
            if members and len(members) == len(inside):
                for line, found in members:
                    yield _Block(ListedUnit(found.name, None, found.count, of_renown=True, regiment=unit), line)
                continue
            if follows and (not lookup.has(unit.name) or (after and after.unit.name == unit.name)):
                regiment = unit
                continue
        if regiment and not unit.points and unit.of_renown == regiment.of_renown:
            unit.points, unit.regiment, unit.of_renown = None, regiment, True
        else:
            regiment = None
        yield block


def _title(preamble: list[str]) -> str:
    priced = [text for text in preamble if forms.priced(Line(0, 0, "", text))]
    for text in (*priced[:1], *preamble[:1]):
        title = re.sub(r"(?i)[ -]*(?:[\[(]\d[^\[(]*|\d+/\d+ ?p\w+|\++)$", "", text)
        if title and not forms.ABOUT_ARMY.match(title) and not forms.SECTION.fullmatch(title) and ":" not in title[:20]:
            return title[:80]
    return ""


def _style(lines: list[Line], blocks: list[_Block]) -> Style:
    body = [line for block in blocks for line in block.body]
    battlescribe = any(line.bullet.startswith(".") for line in body) or any(
        re.fullmatch(r"(?i)\+ [^+]+ \+|created with battlescribe.*", line.text) for line in lines
    )
    bracketed = any(re.search(r"(?i)pts\]", block.line.text) for block in blocks)
    unbulleted = any(not line.bullet and re.fullmatch(r"\d+x? (?!with )[^,]*", line.text) for line in body)
    indented = any(
        len({line.column for line in block.body if line.bullet and line.text[:1].isdigit()}) > 1 for block in blocks
    )
    return Style(battlescribe or bracketed, battlescribe, unbulleted and not indented)
