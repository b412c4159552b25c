"""Who leads whom in a text list."""

import re
from collections.abc import Callable

from desktop_app.files.importing.assembly import names
from desktop_app.files.importing.lists.items import ListedUnit
from desktop_app.files.importing.lists.outline import ListText

_BODYGUARD = re.compile(r"(?i)body|garde|leibw|escolta|guardi|guardaesp")
_PAIRS = re.compile(r"(?i)\+? ?leaders?\b[^:]*attached[^:]*:(.*)")
_PAIR = re.compile(r"(?i)[-+& ]*(.+) (?:attached to|leading|leads) (.+)")
_NTH = re.compile(r" ?(?:\[|#)(\d{1,3})\]?$")  # "Name[2]" is the second unit of that name.


def attachments(text: ListText, is_character: Callable[[int], bool]) -> list[tuple[int, int]]:
    """The positions of each leader and of the unit that it leads."""
    units, pairs = text.units, dict[int, int]()
    for group in dict.fromkeys(unit.group for unit in units if unit.group):
        members = [position for position, unit in enumerate(units) if unit.group == group]
        others = [at for at in members if not units[at].role and not is_character(at)]
        led = next((position for position in members if _BODYGUARD.search(units[position].role)), None)
        ends_with_leader = members[0] in others and members[: len(others)] == others
        if led is None and units[members[0]].ends_open and not ends_with_leader:
            # With no labels the group has no end either: it is the characters, and the first unit after them.
            led = next((at for at in others if at != members[0]), members[-1])
            members = members[: members.index(led)]
        elif led is None and len(others) < len(members):
            led = max(others, key=lambda at: units[at].points or 0, default=members[-1])  # The rest are retinues.
        pairs |= {position: led for position in members if led is not None and position != led}
    for led in (at for at, unit in enumerate(units) if not unit.group and _BODYGUARD.search(unit.role)):
        for position in reversed(range(led)):  # The group's heading is lost, but each unit says what it is.
            if units[position].group or not units[position].role or _BODYGUARD.search(units[position].role):
                break
            pairs[position] = led
    pairs |= {position: position + 1 for position, unit in enumerate(units[:-1]) if unit.leads_next}
    named = [(position, unit.leads) for position, unit in enumerate(units) if unit.leads]
    for leader, led_name in _in_heading(text.preamble):
        free = [at for at in _called(units, leader) if at not in pairs and all(at != other for other, _ in named)]
        named += [(position, led_name) for position in free[:1]]
    for position, led_name in named:
        candidates = [at for at in _called(units, _NTH.sub("", led_name)) if at != position]
        nth = _NTH.search(led_name)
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


def _in_heading(preamble: list[str]) -> list[tuple[str, str]]:
    pairs = []
    for line in preamble:
        listed = _PAIRS.match(line)
        for piece in (listed[1] if listed else line).split(",")[:50]:
            if pair := _PAIR.fullmatch(piece):
                pairs.append((pair[1], pair[2]))
            elif listed:
                pairs.append(piece.rpartition(" with ")[::2])
    return pairs


def _called(units: list[ListedUnit], name: str) -> list[int]:
    """The units of that name, or of the only name that it can be short for."""
    exact = [position for position, unit in enumerate(units) if names.key(unit.name) == names.key(name)]
    longer = [position for position, unit in enumerate(units) if names.is_part(name, unit.name)]
    return exact or (longer if len({names.key(units[at].name) for at in longer}) == 1 else [])
