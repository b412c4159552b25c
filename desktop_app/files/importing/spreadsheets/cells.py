"""The cells of a workbook, or of text with any of the usual separators."""

import csv
import datetime
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from desktop_app.files.importing.assembly.archives import ArchivedFile, Unsafe
from desktop_app.files.importing.spreadsheets.columns import read_header
from desktop_app.files.user_files import MEGABYTE
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint

MOST_ROWS = 20_000
MOST_COLUMNS = 200
_LARGEST_WORKBOOK = 30 * MEGABYTE  # Unpacked.
_SEPARATORS = "\t,;|"
_ROWS_ABOVE_HEADER = 100
_LIST_LINE = re.compile(r"\s*(?:[•◦]|\d+x |$)")  # No header, and most of what is pasted.
_NUMBER = re.compile(r"(?i)-?\d*d?\d+\+?\d?")


class Sheet(NamedTuple):
    name: str
    rows: list[list[str]]


def text_sheet(text: str) -> Sheet | None:
    """The cells, under whichever separator gives the best header; None if none gives one."""
    top = text.split("\n", _ROWS_ABOVE_HEADER)[:_ROWS_ABOVE_HEADER]
    start = "\n".join(line[:5000] for line in top if not _LIST_LINE.match(line))
    best, score = "", 0
    for separator in (*_SEPARATORS, "  ", " "):
        if best and separator.isspace() and separator != "\t":
            break
        if separator in start:
            headers = (read_header(row) for line in start.split("\n") for row in _rows(line, separator))
            if separator == " ":  # A sentence may hold a few of the words.
                headers = (header for header in headers if header and len(header.unknown) < 2)
            found = max((len(header.fields) for header in headers if header), default=0)
            best, score = (separator, found) if found > score else (best, score)
    if not best:
        return None
    if best == " ":
        raise InputError("The columns are parted only by single spaces, as words are. Use tabs, commas or semicolons.")
    return Sheet("", _limited(_rows(text, best)))


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    if separator == "  ":
        yield from (re.split(r" {2,}", line.strip()) for line in text.split("\n"))
        return
    try:
        rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ")
        for number, row in enumerate(rows, 1):
            if any(_is_row(line, separator) for cell in row if "\n" in cell for line in cell.split("\n")[1:]):
                raise InputError(
                    f"Row {number} opens a quotation mark and doesn't close it, so the rows after it would be taken "
                    "for part of that cell. Close it, or remove it."
                )
            yield row
    except csv.Error:
        raise InputError("A cell is too long. A closing quotation mark may be missing.") from None


def _is_row(line: str, separator: str) -> bool:
    """Whether it holds a profile's numbers, and so is no line of a note."""
    return sum(bool(_NUMBER.fullmatch(cell.strip('" \r'))) for cell in line.split(separator)) >= 2


def _limited(rows: Iterator[list[str]]) -> list[list[str]]:
    found = [row[:MOST_COLUMNS] for row in islice(rows, MOST_ROWS + 1)]
    if len(found) > MOST_ROWS and any(map(any, found[-1000:])):
        raise InputError(f"The sheet has more than the limit of {MOST_ROWS:,} rows.")
    return found


def workbook_sheets(data: bytes, members: Sequence[ArchivedFile]) -> list[Sheet]:
    import openpyxl  # Slow to load, and seldom needed.

    if sum(member.size for member in members if member.path.suffix in (".xml", ".rels")) > _LARGEST_WORKBOOK:
        raise Unsafe(f"The workbook would unpack to more than the limit of {_LARGEST_WORKBOOK // MEGABYTE} MB.")
    if any(b"<!ENTITY" in member.read() for member in members if member.path.suffix in (".xml", ".rels")):
        raise Unsafe("The workbook defines XML entities, whose expansion can use up all memory.")
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and the like, which aren't read.
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=computed, keep_links=False)
                for computed in (True, False)
            )
            sheets = []
            for sheet, typed in zip(values.worksheets, formulas.worksheets, strict=True):
                if sheet.sheet_state == "visible":
                    sheets.append(Sheet(sheet.title, _limited(_sheet_rows(sheet, typed))))
            return sheets
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever its parsers raise.
        raise InputError("The workbook is damaged or cut short.") from None


def _sheet_rows(values: object, formulas: object) -> Iterator[list[str]]:
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # type: ignore[attr-defined]  # Some programs write wrong ones.
    both = (sheet.iter_rows(values_only=True) for sheet in (values, formulas))  # type: ignore[attr-defined]
    for computed, typed in zip(*both, strict=False):
        checkpoint()
        # A formula that was never worked out stays as typed, and gets a warning, where a blank would pass unnoticed.
        pairs = islice(zip(computed, typed, strict=False), MOST_COLUMNS)
        yield [_cell_text(formula if value is None and _is_sum(formula) else value) for value, formula in pairs]


def _is_sum(formula: object) -> bool:
    return isinstance(formula, str) and formula.startswith("=") and '""' not in formula


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return "" if value is None else str(value)
