"""Finds the tables on a sheet, and gives each row's cells by what their columns hold."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from desktop_app.files.importing.assembly.characteristics import BLANKS, phrase_for
from desktop_app.files.importing.spreadsheets.cells import Sheet
from desktop_app.files.importing.spreadsheets.columns import Header, read_header
from desktop_app.model.basics.text import quote, tidy
from desktop_app.model.basics.wording import listed
from desktop_app.model.rules.games import GAMES

WEAPON_VALUES = ("attacks", "skill", "bs", "ws", "strength", "wound", "damage")
MODEL_VALUES = ("toughness", "save", "wounds", "health")
_TEXTS = ("rules", "keywords", "unit keywords", "notes")
_TOTAL = re.compile(r"(?i)(?:grand |sub-?)?totals?:?|sum|average")
_ROLLS = ("skill", "bs", "ws", "save")
_UNTICKED = BLANKS | {"0", "n", "no", "false", "☐", "✗"}
_TICKED = re.compile(r"(?i)y|yes|x|true|1|[✓✔☑✅]\ufe0f?")


class Row(NamedTuple):
    place: str
    header: Header
    cells: dict[str, str]


def rows_of(sheet: Sheet, name_it: bool, warnings: list[str]) -> Iterator[Row]:
    """With `name_it`, places name the sheet."""
    rows = [[_cell(cell) for cell in raw] for raw in sheet.rows]
    places = [f"{sheet.name}, row {at + 1}" if name_it else f"Row {at + 1}" for at in range(len(rows))]
    starts = [at for at, row in enumerate(rows) if read_header(row)]
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=False):
        tables = _side_by_side(rows[start])
        if len(tables) > 1:
            warnings.append(
                f"{places[start]} heads tables that stand side by side, so they were read apart. If they are one "
                "table, remove the empty column between them."
            )
        for columns, header in tables:
            under = [(places[at], rows[at][columns]) for at in range(start + 1, end)]
            yield from _table_rows(header, under, warnings)
    if not starts and name_it and any(map(any, rows)):
        warnings.append(f"The sheet {quote(sheet.name)} has no header that was understood, and was left out.")


def _side_by_side(row: list[str]) -> list[tuple[slice, Header]]:
    """An empty column parts two tables if each side is a header, with a column of names of its own."""
    tables, first = [], 0
    for gap in (at for at in range(1, len(row)) if not row[at] and row[at - 1]):
        left, right = read_header(row[first:gap]), read_header(row[gap:])
        if left and right and left.has_names and right.has_names:
            tables.append((slice(first, gap), left))
            first = gap
    last = read_header(row[first:])
    return [*tables, (slice(first, None), last)] if last else tables


def _table_rows(header: Header, rows: Sequence[tuple[str, list[str]]], warnings: list[str]) -> Iterator[Row]:
    if header.unknown:
        warnings.append(f"These columns were not read: {listed([quote(name) for name in header.unknown])}.")
    heading = ""  # A row with one cell names the unit of the rows under it.
    last = max(header.fields.keys() | header.abilities)
    for place, row in (each for each in rows if any(cell.strip("-:=+ ") for cell in each[1])):
        cells, whole = _cells(row, header), quote(" ".join(filter(None, row)))
        rolls = [cells[name] for name in _ROLLS if cells.get(name)]
        # No sum is written as "3+", so such a row is a unit that happens to be called Average.
        if _TOTAL.fullmatch(next(filter(None, row))) and not any(roll.endswith("+") for roll in rolls):
            if any(re.fullmatch("[2-7]", roll) for roll in rolls):
                warnings.append(f"{place} was taken to sum up the others, and was left out: {whole}.")
            continue
        if any(cells.get(name) for name in (*WEAPON_VALUES, *MODEL_VALUES)):
            if any(row[last + len(header.unknown) + 1 :]) and header.fields.get(last) not in _TEXTS:
                warnings.append(f"{place} has more cells than the header. Check that its values are in their columns.")
            yield Row(place, header, cells | ({"unit": heading} if heading and not cells.get("unit") else {}))
        elif cells.get("unit"):
            heading = cells["unit"]
            continue
        else:
            warnings.append(f"{place} has no profile, and was left out: {whole}.")
        heading = ""


@lru_cache(maxsize=4096)
def _cell(text: str) -> str:
    """Without the marks that keep a spreadsheet from taking "3+" or "-1" for a sum."""
    text = tidy(text.replace("\n", ", ") if re.search(r"[^\s,]\n+\S", text) else text)
    return re.sub(r"""^="(.*)"$|^'(?=[-+=\d])""", lambda found: found[1] or "", text)


def _cells(row: list[str], header: Header) -> dict[str, str]:
    cells = dict.fromkeys(header.fields.values(), "")
    last = max(header.fields.keys() | header.abilities)
    for column, name in header.fields.items():
        # Abilities in the last column are often typed with commas and no quotation marks.
        spills = column == last and name in _TEXTS and not header.unknown
        text = ", ".join(filter(None, row[column : None if spills else column + 1]))
        cells[name] = ", ".join(filter(None, (cells[name], text)))
    ticked = (_ability(heading, row[column]) for column, heading in header.abilities.items() if column < len(row))
    return cells | {"ticked": ", ".join(filter(None, ticked))}


def _ability(heading: str, cell: str) -> str:
    """What a cell means under a heading such as "Lethal Hits" or "Melta". A 1 is a tick unless a number is needed."""
    name, value = heading.rstrip("?"), whole_number(cell)
    if value.lower() in _UNTICKED:
        return ""
    takes_it = any(phrase_for(f"{name} {value}", game, "weapon") for game in GAMES)
    return name if _TICKED.fullmatch(value) and not takes_it else f"{name} {value}"


@lru_cache(maxsize=4096)
def whole_number(text: str) -> str:
    """A whole number as a spreadsheet may write it, such as 3,0, (2) or 2-."""
    return re.sub(r"^\((\d+)\)$|^(\d+)-$", r"-\1\2", re.sub(r"^([-+]?\d+)[.,]0{1,2}$", r"\1", text))
