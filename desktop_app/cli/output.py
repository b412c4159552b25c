"""What the commands print: aligned tables for people, JSON for scripts."""

import argparse
import json
import unicodedata
from collections.abc import Collection, Iterable, Sequence

_GAP = "  "


def add_json_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")


def print_json(value: object) -> None:
    """In ASCII, so that it is the same JSON whatever the console's encoding."""
    print(json.dumps(value, allow_nan=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]], left: Collection[int] = (0,)) -> None:
    print(format_table(header, rows, left))


def format_table(header: Sequence[str], rows: Iterable[Sequence[str]], left: Collection[int] = (0,)) -> str:
    """Columns under a ruled header, if there is one. Those at the positions `left` hold words; the rest, numbers."""
    lines = [[printable(cell) for cell in row] for row in ([header, *rows] if header else rows)]
    columns = range(max(map(len, lines), default=0))
    widths = [max(_width(line[column]) for line in lines if column < len(line)) for column in columns]
    if header:
        lines.insert(1, ["-" * width for width in widths[: len(header)]])
    return "\n".join(
        _GAP.join(_pad(cell, widths[column], column in left) for column, cell in enumerate(line)).rstrip()
        for line in lines
    )


def printable(text: str) -> str:
    """A user's text on one line, with nothing that a terminal would take as a command."""
    return text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)


def _pad(cell: str, width: int, left: bool) -> str:
    padding = " " * (width - _width(cell))
    return cell + padding if left else padding + cell


def _width(text: str) -> int:
    """In a terminal's cells: an accent takes none, and an East Asian letter two."""
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text if not unicodedata.combining(letter)
    )
