"""Tables as text: for spreadsheets, documents and chat."""

import csv
import io
import re

from desktop_app.model.basics.table import Cell, Table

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
    """Aligned columns in a code block, since chat apps don't draw Markdown tables."""
    rows = _lines(table)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    aligned = [
        "  ".join(
            text.rjust(width) if column.numeric else text.ljust(width)
            for text, width, column in zip(row, widths, table.columns, strict=True)
        ).rstrip()
        for row in rows
    ]
    body = "\n".join([table.title, *aligned] if table.title else aligned)
    return "```\n" + body.replace("```", "'''") + "\n```\n"
