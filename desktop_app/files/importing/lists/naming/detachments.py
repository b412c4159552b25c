"""Finds the detachments, lores and regiments that a list names, among those that its faction offers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from desktop_app.files.importing.assembly import names
from desktop_app.files.importing.assembly.datasheets import Faction, RuleSet

_DETACHMENT = r"(?:d[eé]tach[e]?ment|destacamento|distaccamento|kontingent|battle formation)"
_LABELLED = re.compile(rf"(?i)\W*{_DETACHMENT}(?:s|\(s\))?(?: used| choice)?(?: ?[\[(][^:]*)? ?(?::| -) ?(.*)")
_PRICED = re.compile(rf"(?i)(.+?) ?[\[(]\d ?(?:dp\b|[^()]{{0,20}}{_DETACHMENT}).*")
_LABEL = re.compile(r"\W*(\w+ ?\w*) ?[-:] ?(.+)")
_LORES = ("spell lore", "prayer lore")
_ASIDE = re.compile(r"\([^()]*\)?|\[[^][]*\]")
_JOINT = re.compile(r"(?i)[,;+/&|]| (?:and|y|e|et|und) ")
_PARTING = re.compile(r"\||: | - ")
_NOTHING = ("", "non", "na")  # As keys.
_LONGEST_LINE = 300
_SHORTEST_HEADING = 3  # Its lines may be taken for units.


class Named(NamedTuple):
    found: list[RuleSet]
    unknown: list[str]  # As the list has them.


def army_faction(factions: Sequence[Faction], known: Sequence[str], preamble: Sequence[str]) -> Faction | None:
    """The first of the `known` factions, or the Army of Renown that the list names: "Faction - Army"."""
    by_name = {faction.name: faction for faction in factions}
    pieces = {names.key(piece) for line in preamble for piece in _PARTING.split(_ASIDE.sub("", line))}
    for faction in factions:
        parent, _, army = faction.name.partition(" - ")
        if army and names.key(army) in pieces and (parent in known or faction.name in known):
            return faction
    return next((by_name[name] for name in known if name in by_name), None)


def detachments_in(lines: Sequence[str], preamble: Sequence[str], offered: Sequence[RuleSet]) -> Named:
    """A line that says that it names them is trusted most. Else it is the last in the heading that is their names."""
    filled = list(_short(lines))
    # The app wraps a long line.
    whole = (f"{above} {line}" if line[0].islower() else "" for above, line in pairwise(filled))
    stated = (_LABELLED.fullmatch(line) or _PRICED.fullmatch(line) for line in (*filled, *whole))
    attempts = [_named(match[1], offered) for match in stated if match]
    if not any(each.found for each in attempts):
        heading = reversed(filled[: max(len(preamble), _SHORTEST_HEADING)])
        pieces = (_named(piece, offered) for line in heading for piece in _PARTING.split(line))
        attempts += sorted((each for each in pieces if each.found), key=lambda each: len(each.unknown))[:1]
    attempts.sort(key=lambda each: (-len(each.found), bool(each.found) == bool(each.unknown)))
    return attempts[0] if attempts else Named([], [])


def formation_in(preamble: Sequence[str], faction: str) -> list[str]:
    """What stands where a list names its battle formation: after its faction, on that line or the next."""
    pieces = [piece.strip() for line in _short(preamble) for piece in _ASIDE.sub("", line).split("|")]
    after = [second for first, second in pairwise(pieces) if faction and names.key(first) == names.key(faction)]
    return [each for each in after[-1:] if re.fullmatch(r"[^\d:]+", each) and not re.search(r"(?i) - |regiment", each)]


def lores_in(lines: Sequence[str], offered: Sequence[RuleSet]) -> Named:
    labelled = (match for match in map(_LABEL.fullmatch, _short(lines)) if match)
    stated = [each[2] for each in labelled if any(names.is_slip(each[1], label) for label in _LORES)]
    attempts = [_named(name, offered) for name in stated]
    return Named([each for one in attempts for each in one.found], [each for one in attempts for each in one.unknown])


def regiments_in(lines: Sequence[str], offered: Iterable[RuleSet]) -> list[RuleSet]:
    start = next((at for at, line in enumerate(lines) if "of renown" in line.lower()), len(lines))
    stated = {names.key(_ASIDE.sub("", line).rpartition(": ")[2]) for line in _short(lines[start:])}
    return list({each.name: each for each in offered if names.key(each.name) in stated}.values())


def _short(lines: Iterable[str]) -> Iterator[str]:
    return (line for line in lines if 0 < len(line) <= _LONGEST_LINE)


def _named(text: str, offered: Sequence[RuleSet]) -> Named:
    """`text` is names joined by commas or "and", which a name may hold too."""
    by_key = {names.key(_ASIDE.sub("", each.name)): each for each in reversed(offered)}
    # A catalogue's "Spell Lore: Army" is a list's "Army Spell Lore".
    by_key |= {names.key(" ".join(reversed(each.name.split(": ")))): each for each in offered if ": " in each.name}
    text = re.sub(r"(?i)\b\d ?dp\b", "", _ASIDE.sub("", text))
    joints = list(_JOINT.finditer(text))[:8]
    starts, ends = [0, *(each.end() for each in joints)], [*(each.start() for each in joints), len(text)]
    result, at = Named([], []), 0
    while at < len(starts):
        spans = ((last, text[starts[at] : ends[last]]) for last in reversed(range(at, len(ends))))
        last, name = next((span for span in spans if names.key(span[1]) in by_key), (at, text[starts[at] : ends[at]]))
        if keys := [names.key(name)] if names.key(name) in by_key else names.misspelt(name, by_key):
            result.found.append(by_key[keys[0]])
        elif names.key(name) not in _NOTHING:
            result.unknown.append(name.strip())
        at = last + 1
    return result
