"""Tables as text: for spreadsheets, documents and chat."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap

from desktop_app.model.basics.table import Cell, Table

CHAT_WIDTH = 38  # Characters that a phone shows in a code block.
_WIDEST_NAME, _WIDEST_HEADING = 18, 11
_BETWEEN = "  "
_NUMBER = re.compile(r"[+-]?[\d,]*\.?\d+(e[+-]?\d+)?%?")
_MARKDOWN_MARKS = re.compile(r"([\\`*_\[\]<>|~])")


def _inert(text: str) -> str:
    """`text`, such that a spreadsheet doesn't run it as a formula."""
    runs = text.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text)
    return f"'{text}" if runs else text


def _saved(cell: Cell) -> str:
    """A cell for a file. "<0.1%" is no number to a spreadsheet, so such a chance is written out."""
    if cell.number is not None and cell.text.startswith(("<", ">")) and cell.text.endswith("%"):
        return f"{cell.number * 100:.{3 if cell.text[0] == '<' else 15}g}%"
    return "" if cell.text == "–" else cell.text


def _lines(table: Table) -> list[list[str]]:
    rows = [[column.title for column in table.columns], *([cell.text for cell in row] for row in table.rows)]
    return [[" ".join(text.split()) for text in row] for row in rows]


def as_csv(table: Table, delimiter: str = ",") -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerow(_inert(" ".join(column.title.split())) for column in table.columns)
    writer.writerows([_inert(_saved(cell)) for cell in row] for row in table.rows)
    return text.getvalue()


def as_cells(table: Table) -> str:
    """The table as tab-separated text, which a spreadsheet takes from the clipboard."""
    return as_csv(table, "\t")


def as_markdown(table: Table) -> str:
    header, *rows = ([_MARKDOWN_MARKS.sub(r"\\\1", text) for text in row] for row in _lines(table))
    alignments = ["---:" if column.numeric else "---" for column in table.columns]
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, alignments, *rows))


def as_chat(table: Table) -> str:
    """Aligned columns in a code block, since chat apps don't draw Markdown tables.

    It fits a phone: columns that don't fit go on beneath, each time beside the first.
    """
    columns = [list(column) for column in zip(*_lines(table), strict=True)]
    lines = wrap(table.title, CHAT_WIDTH)
    widths = [max(map(len, column)) for column in columns]
    if sum(widths) + len(_BETWEEN) * (len(widths) - 1) > CHAT_WIDTH:
        widths = [min(_narrowest(column), CHAT_WIDTH) for column in columns]
        if widths[0] > _WIDEST_NAME and len(columns) > 1:  # Long names are listed once, and then go by number.
            names = columns[0][1:]
            lines += [line for at, name in enumerate(names, 1) for line in wrap(f"{at}. {name}", CHAT_WIDTH)]
            columns[0], widths[0] = ["#", *map(str, range(1, len(names) + 1))], len(str(len(names)))
            lines.append("")
        widths[1:] = [min(width, CHAT_WIDTH - widths[0] - len(_BETWEEN)) for width in widths[1:]]
    for number, group in enumerate(_groups(widths)):
        lines += [""] * bool(number)
        for row in zip(*(columns[at] for at in group), strict=True):
            lines += _aligned(row, [widths[at] for at in group], [table.columns[at].numeric for at in group])
    return "```\n" + "\n".join(lines).replace("```", "'''") + "\n```\n"


def _aligned(row: Sequence[str], widths: Sequence[int], numeric: Sequence[bool]) -> Iterator[str]:
    """A cell that is too wide runs on over further lines."""
    cells = (wrap(text, width) if len(text) > width else [text] for text, width in zip(row, widths, strict=True))
    for line in zip_longest(*cells, fillvalue=""):
        laid = zip(line, widths, numeric, strict=True)
        yield _BETWEEN.join(text.rjust(width) if right else text.ljust(width) for text, width, right in laid).rstrip()


def _narrowest(column: list[str]) -> int:
    """The width of its cells, or of its heading, which wraps if it is long."""
    return max(map(len, [*wrap(column[0], _WIDEST_HEADING, break_long_words=False), *column[1:], " "]))


def _groups(widths: list[int]) -> list[list[int]]:
    """The places of the columns that go side by side. Each group begins with the first."""
    groups = [[0]] if widths else []
    for place in range(1, len(widths)):
        if sum(widths[at] + len(_BETWEEN) for at in groups[-1]) + widths[place] > CHAT_WIDTH:
            groups.append([0])
        groups[-1].append(place)
    return groups
