"""The lines of a text list, and what the whole of it says about its game."""

import re
from typing import NamedTuple

from desktop_app.files.importing.assembly.documents import unsupported
from desktop_app.files.importing.lists.pasting import as_written
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import tidy
from desktop_app.model.rules.games import GAMES

MOST_LINES = 5000

_BULLET = re.compile(
    r"(?:[•◦▪▫‣∙·●○■□\ue000-\uf8ff]|(?:[-*o]|\.(?: ?\.)*)(?= )|"
    r"(?:[?\ufffd]|â[^\w\s]{2})(?= )|"  # As another encoding leaves one.
    r"[^\w\s+#&=(\[]{1,3}(?= \d[^(\[]*$))\s*"  # Any mark before a count.
)
_SAME_BULLETS = {"â€¢": "•", "â-¦": "◦", "\uf0b7": "•"}
_NUMBERING = re.compile(r"\d{1,2}[.)] (?=\w.*[(\[]\d)")
_OLD_EDITION = re.compile(r"(?i)[\[(,] ?\d+ ?PL\b|\bpower level\b")
_OLD_SIGMAR = re.compile(r"(?im)^[-+ ]*(?:grand strategy|triumphs?|core battalions?|mortal realm) ?(?::|$)")
_OTHER_GAME = re.compile(
    r"(?i)\b(?:kill team \(20\d\d\)|the old world|horus heresy|necromunda|warcry|legions imperialis)"
)
_WITH_POINTS = re.compile(r"(?i)\d ?(?:pts|points?)[\])]")
_BARE_POINTS = re.compile(r"(?m)\(\d{2,4}\)$")


class Line(NamedTuple):
    number: int
    column: int  # Where its text starts, after any bullet.
    bullet: str
    text: str
    row: int = 0  # Those of two lines with no blank one between them differ by one.


def split_lines(text: str) -> list[Line]:
    """Blank lines are kept, with empty text."""
    raw = text.splitlines()
    if len(raw) > MOST_LINES:
        raise InputError(f"The text is longer than the limit of {MOST_LINES:,} lines.")
    lines = []
    for row, (number, line) in enumerate(as_written(raw)):
        indent, rest = len(line) - len(line.lstrip()), tidy(line)
        if numbering := _NUMBERING.match(rest):
            rest = rest[numbering.end() :]
        bullet = _BULLET.match(rest)
        mark, rest = (bullet[0].strip(), rest[bullet.end() :]) if bullet else ("", rest)
        mark = _SAME_BULLETS.get(mark, mark)
        lines.append(Line(number, indent + (len(mark) + 1 if mark else 0), mark, rest, row))
    margin = min((line.column for line in lines if line.text and not line.bullet), default=0)
    return [line._replace(column=max(0, line.column - margin)) for line in lines] if margin else lines


def game_of(lines: list[Line]) -> tuple[str, bool]:
    """The list's game, and whether the list shows it: most of 10th edition's only lack the signs of the others."""
    text = "\n".join(f"{line.bullet} {line.text}".strip() for line in lines)
    if _OLD_EDITION.search(text):
        raise unsupported("This list counts Power Level (PL), so it is for Warhammer 40,000 9th Edition or older.")
    if _OLD_SIGMAR.search(text):
        raise unsupported("This list has a grand strategy or battalions, as in Age of Sigmar 3rd edition.")
    games = GAMES.values()
    for game, pattern in [(game, game.export_stamp) for game in games] + [(game, game.list_signs) for game in games]:
        if pattern and re.search(pattern, text, re.IGNORECASE | re.MULTILINE):
            return game.key, True
    if other := _OTHER_GAME.search(
        "\n".join(line.text for line in lines[:6] if line.text.startswith(("+", "#", "War")))
    ):
        raise unsupported(f'This list is for "{other[0]}".')
    points = "(90)" if _BARE_POINTS.search(text) and not _WITH_POINTS.search(text) else "(90 pts)"
    return next(game.key for game in games if game.plain_points == points), False
