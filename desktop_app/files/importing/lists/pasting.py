"""Undoes what chats, forums and e-mail do to a list's lines."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise

LONGEST_LINE = 2000

_MARKUP = re.compile(
    r"\x1b\[[\d;]*m|```\w*$|```|\*\*|__|^(?:> ?)+|\\(?=[][+*#()._-]|$)|^\|\||\|\|$| \(edited\)$|</?(?:br|p|b) ?/?>|"
    r"\[/?(?:[biu]|code|spoiler|quote|size|color)(?:=[^]]*)?\]|^\[\d[\d/., ]+:[\d: APM]+\] [^:]{1,30}: "
)
_EMPHASIS = re.compile(r"(?<!\S)([*_])(\w[^*_]*)\1(?!\w)")
# Chats put this above each message, and a long list takes several.
_SENDER = re.compile(r".{1,40} [-—] (?:(?:Today|Yesterday) at |[\d/.]{8,10},? )?\d\d?:\d\d(?: ?[AP]M)?")
_PRICE = r"\d ?(?:(?i:pts|points))?[\])]"
_RUN_TOGETHER = re.compile(rf"{_PRICE} +[•◦] ")
_LEFT_OPEN = re.compile(r"(?:,|\b(?:and|with|of|the|w/)|\d ?x)$")
_BEGINS_ANEW = re.compile(rf"[^\w(]|\d|.*(?::|{_PRICE})|[^a-z]*$|Warlord$|Reinforced$")
_WRAPPED_AT = range(38, 101)

Numbered = tuple[int, str]  # A line, with its number in the text as it was given.


def as_written(raw: list[str]) -> list[Numbered]:
    numbered, blank = list(enumerate(raw, 1)), [not line.strip() for line in raw]
    is_double_spaced = all(blank[::2]) or all(blank[1::2])
    if is_double_spaced and (True, True) in pairwise(blank):
        numbered = numbered[1::2] if all(blank[::2]) else numbered[::2]
    plain = [(number, _plain(line)) for number, line in numbered if ":" not in line or not _SENDER.fullmatch(line)]
    return [(number, piece) for number, line in _unwrapped(plain) for piece in _parted(line)]


def _plain(line: str) -> str:
    line = _MARKUP.sub("", html.unescape(line[:LONGEST_LINE]).expandtabs(4).lstrip("\ufeff"))
    return (_EMPHASIS.sub(r"\2", line) if "*" in line or "_" in line else line).rstrip()


def _parted(line: str) -> list[str]:
    """Some sites run a unit's lines together."""
    return re.split(r" (?=[•◦] )", line) if _RUN_TOGETHER.search(line) else [line]


def _unwrapped(lines: list[Numbered]) -> Iterator[Numbered]:
    width = max((len(line) for _, line in lines), default=0)
    breaks = [(above, line) for (_, above), (_, line) in pairwise(lines)]
    full = [
        bool(line) and width in _WRAPPED_AT and len(above) + len(line.split()[0]) >= width for above, line in breaks
    ]
    has_capitals = any(line[:1].isupper() for _, line in lines)
    sure = [
        _is_cut(*pair) or (is_full and has_capitals and pair[1][0].islower())
        for pair, is_full in zip(breaks, full, strict=True)
    ]
    is_wrapped = any(one and other for one, other in zip(full, sure, strict=True))
    held = lines[:1]
    for (number, line), is_full, is_sure in zip(lines[1:], full, sure, strict=True):
        is_likely = is_wrapped and is_full and (line[0] == "(" or not _BEGINS_ANEW.match(line))
        if (is_sure or is_likely) and len(held[0][1]) < LONGEST_LINE:
            held = [(held[0][0], f"{held[0][1]} {line.strip()}")]
        else:
            yield from held
            held = [(number, line)]
    yield from held


def _is_cut(above: str, line: str) -> bool:
    """Whether `above` stops in the middle of something that `line` can finish."""
    if not above or not re.match(r" *[\w(]", line):
        return False
    if above.rfind("(") > above.rfind(")"):
        return ")" in line.partition("(")[0]
    return bool(_LEFT_OPEN.search(above[-6:])) and not re.search(rf"{_PRICE}|:", line)
