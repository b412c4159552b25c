"""Reads real rolls: raw totals, `count total` lines as `sort -n | uniq -c` prints them, or CSV."""

import csv
import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.text import fold, quote, tidy

_NUMBER = re.compile(r"[-+]?[0-9]{1,30}(?:\.[0-9]{1,30})?(?:[eE][-+]?[0-9]{1,2})?")
# Comments, though not a spreadsheet's #N/A or #DIV/0!; a spreadsheet's separator hint; a chat's code fence.
_IGNORED = re.compile(r"\s*(?:#(?!N/A|[A-Z/0]+[!?])|sep=|```)")
# Rolls begin at the first of these, so that a slip such as "1O" isn't taken for a heading, as "3d6" is.
_NUMBER_LIKE = re.compile(r"[-+]?[0-9][^\sdD]*(?: [0-9]{3})*")
_GROUPED = re.compile(r"[0-9]{1,3}(?:[, ][0-9]{3})+")
_UNIQ_LINE = re.compile(r"(?=[ 0-9]{7} \S) +[0-9]+ -?[0-9]+")
_TOTAL_TIMES = re.compile(r"(?P<total>-?[0-9]+)[:,]?(?: [x×*] ?|[x×*])(?P<count>[0-9]+)", re.IGNORECASE)
_TIMES_TOTAL = re.compile(r"(?P<count>[0-9]+)[x×*][:,]? (?P<total>-?[0-9]+)", re.IGNORECASE)
# A total with its count, among others on its line: 1:5, 1=5, "1": 5, 1 -> 5, 1x5 or 1 (5). In 12:01 it is a time.
_PAIR = re.compile(r"""["']?(-?[0-9]+)["']? ?(?:[=-]>|[:=→x×(]) ?(0|[1-9][0-9]*)\)?(?![0-9.:])""")
# A time of day: it stands beside some other number, or its minutes begin with 0.
_TIMED = re.compile(r"[0-9]:[0-9]+\S*\s.*[0-9]|[0-9]\S*\s.*[0-9]:[0-9]|[0-9]:0[0-9]\b")
_COUNT_HEADING = re.compile(r"\b(counts?|freq|frequency|times|observed|occurrences|tally|n)\b")
_TOTAL_HEADINGS = [
    re.compile(words) for words in (r"\b(totals?|sum|results?|outcomes?)\b", r"\b(value|face|score)s?\b")
]
_ROLL_HEADING = re.compile(r"rolls?|rolled|[0-9]*d[0-9]+")
_MOST_COLUMNS = 6
_FOOTERS = ("total", "totals", "sum", "all", "grand total")


@dataclass(frozen=True, slots=True)
class RollColumns:
    """One way to read the numbers. With no column of totals, every number is read."""

    key: str
    description: str
    totals: int | None = None
    counts: int | None = None


@dataclass(frozen=True, slots=True)
class Rolls:
    counts: Mapping[int, int]  # How often each total came up.
    layout: RollColumns
    choices: tuple[RollColumns, ...]  # Every way in which the text could be read.


class AmbiguousRolls(InputError):
    def __init__(self, choices: Sequence[RollColumns]) -> None:
        super().__init__("These columns can be read in more than one way. Choose what they hold.")
        self.choices = tuple(choices)


@dataclass(frozen=True, slots=True)
class _Row:
    line: int  # Where it first stands.
    cells: tuple[str, ...]
    times: int  # Equal lines are read once, so that a million rolls take a moment.


_EVERY_NUMBER = RollColumns("totals", "Every number is one roll")
_LINE_SUMS = RollColumns("sums", "Each line has the dice of one roll, to add up")


def read_rolls(text: str, possible: Container[int], answer: str = "") -> Rolls:
    """The rolls in `text`. Raises `AmbiguousRolls` unless the layout is clear or `answer` is the key of one.

    The `possible` totals only help to tell columns apart: an impossible total is kept.
    """
    lines = _upright(_spelled_out(_unpaired(text.lstrip("\ufeff").splitlines())))
    header, rows = _table(lines)
    choices = _layouts(header, rows)
    layout = next((each for each in choices if each.key == answer), None)
    if layout is None and len(choices) > 1:
        uniq = not header and all(_UNIQ_LINE.fullmatch(line.rstrip()) for line in set(lines) if line.strip())
        layout = choices[0] if uniq else _by_header(header, choices) or _by_content(rows, choices, possible)
        if layout is None:
            raise AmbiguousRolls(choices)
    layout = layout or choices[0]
    return Rolls(_tally(rows, layout), layout, tuple(choices))


def _unpaired(lines: list[str]) -> list[str]:
    """`lines` as a table, if they are a tally written as pairs, such as "1:5, 2:7", under a title or none."""
    if not any(len(_PAIR.findall(line[:200])) > 1 for line in lines[:200]):
        return lines
    filled = [tidy(line) for line in lines if not _IGNORED.match(line)]
    rests = [_PAIR.sub("", line) for line in filled if _PAIR.search(line)]
    pairs = [f"{total}\t{count}" for line in filled for total, count in _PAIR.findall(line)]
    others = [line for line in filled[1:] if not _PAIR.search(line)]
    return lines if any(re.search("[0-9]", rest) for rest in rests + others) else ["total\tcount", *pairs]


def _spelled_out(lines: list[str]) -> list[str]:
    """`lines`, with "10 x3" and "3x 10" as `uniq -c` prints them, lest the counts be taken for remarks."""
    filled = {line: tidy(line) for line in set(lines[:200]) if line.strip()}
    for pattern in (_TOTAL_TIMES, _TIMES_TOTAL):
        matches = [text for text in filled.values() if pattern.fullmatch(text)]
        if 2 * len(matches) > len(filled):
            found = ((line, pattern.fullmatch(tidy(line))) for line in lines)
            return [f" {match['count']:>6} {match['total']}" if match else line for line, match in found]
    return lines


def _upright(lines: list[str]) -> list[str]:
    """`lines`, turned if they are a row of rising totals over a row of their counts."""
    filled = list(islice((line for line in lines if re.search(r"\w", line) and not _IGNORED.match(line)), 3))
    if len(filled) != 2:
        return lines
    delimiter = next((mark for mark in "\t;|," if all(mark in line for line in filled)), "")
    above, below = (list(_cells(line.strip("|"), delimiter)) for line in filled)
    labelled = bool(above and below) and _whole(above[0]) is None and _whole(below[0]) is None
    totals = [total for total in map(_whole, above[labelled:]) if total is not None]
    rising = len(totals) == len(above) - labelled and totals == sorted(set(totals))
    if not rising or len(above) != len(below) or len(totals) < (2 if labelled else _MOST_COLUMNS):
        return lines
    return ["total\tcount", *(f"{total}\t{count or 0}" for total, count in zip(totals, below[labelled:], strict=True))]


def _table(lines: list[str]) -> tuple[tuple[str, ...], list[_Row]]:
    """The heading above the numbers, if any, and the rows from there on."""
    lines = _joined(["" if _IGNORED.match(line) else line for line in lines])
    sample = [line for line in lines[:200] if line.strip()]
    marks = "\t;|," if 2 * sum(bool(_TIMED.search(line[:100])) for line in sample) >= len(sample) else "\t;|,:"
    delimiter = next((mark for mark in marks if 2 * sum(mark in line for line in sample) >= max(len(sample), 1)), "")
    header: tuple[str, ...] = ()
    for start, line in enumerate(lines):
        cells = _cells(line, delimiter)
        numbers = sum(_NUMBER_LIKE.fullmatch(cell) is not None for cell in cells)
        headed = bool(delimiter) and sum(map(bool, header)) > 1
        if numbers and (
            numbers == len(cells) or headed or not _is_title(cells, lines[start + 1 : start + 9], delimiter)
        ):
            break
        header = cells if any(re.search(r"\w", cell) for cell in cells) else header
    else:
        raise InputError("There are no rolls here. Give one total on each line, or totals with their counts.")
    first_lines = {line: number for number, line in reversed(list(enumerate(lines[start:], start + 1)))}
    rows = []
    for line, times in Counter(lines[start:]).items():
        checkpoint()
        cells = _cells(line, delimiter)
        if any(cells) and cells != header:
            rows.append(_Row(first_lines[line], cells, times))
    if len(rows) > 1 and fold(rows[-1].cells[0]) in _FOOTERS:
        rows.pop()
    return header, rows


def _joined(lines: list[str]) -> list[str]:
    """`lines`, with each quoted cell that runs over a few of them moved up to its first."""
    for start in [index for index, line in enumerate(lines) if line.count('"') % 2]:
        ends = (index for index in range(start + 1, min(start + 20, len(lines))) if lines[index].count('"') % 2)
        if (
            re.search(r'[,;\t]"[^"]*$|^"[^"]*$', lines[start])
            and lines[start].count('"') % 2
            and (end := next(ends, 0))
        ):
            lines[start : end + 1] = [" ".join(lines[start : end + 1])] + [""] * (end - start)
    return lines


def _is_title(cells: tuple[str, ...], following: list[str], delimiter: str) -> bool:
    """Whether a line of words and numbers, such as "Session 12" or "100 rolls", is unlike the lines below it."""

    def shape(row: tuple[str, ...]) -> list[bool]:
        return [_NUMBER_LIKE.fullmatch(cell) is not None for cell in row]

    below = [shape(_cells(line, delimiter)) for line in following if line.strip()]
    if delimiter:
        return bool(below) and len(cells) < len(below[-1])
    return bool(below) and shape(cells) not in below and 2 * sum(shape(cells)) <= len(cells)


def _cells(line: str, delimiter: str) -> tuple[str, ...]:
    if not delimiter:
        return tuple(word.strip('"') for word in re.findall(r"[^\s,;\[\]]+", tidy(line)))
    try:
        cells = next(csv.reader([line.strip(" []")], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        cells = line.split(delimiter)
    return tuple(map(tidy, cells))


def _whole(cell: str) -> int | None:
    if _GROUPED.fullmatch(cell):
        return int(re.sub("[, ]", "", cell))
    if not _NUMBER.fullmatch(cell) or re.search(r"\.[0-9]{3}$", cell):  # The point in 1.000 may mark thousands.
        return None
    number = Fraction(cell)
    return number.numerator if number.denominator == 1 else None


def _layouts(header: tuple[str, ...], rows: list[_Row]) -> list[RollColumns]:
    width = max(len(row.cells) for row in rows)
    filled = [
        [cell for row in rows[:500] for cell in row.cells[column : column + 1] if cell]
        for column in range(min(width, 99))
    ]
    numeric = [
        column
        for column, cells in enumerate(filled)
        if 2 * sum(_whole(cell) is not None for cell in cells) > len(cells)
    ]
    # A column headed "count" or "total" is read even if it is full of slips, so that they are named.
    named = [column for column, name in enumerate(header) if len(header) > 1 and fold(name) in ("count", "total")]
    numeric = sorted({*numeric, *named})
    headed = len(header) > max(numeric, default=0) and len(header) > 1
    wordy = any(cells and column not in numeric for column, cells in enumerate(filled))

    def name(column: int) -> str:
        return quote(header[column]) if headed and header[column] else f"column {column + 1}"

    if not numeric or (
        not headed and ((len(rows) == 1 and width != 2) or (not wordy and len(numeric) > _MOST_COLUMNS))
    ):
        return [_EVERY_NUMBER]  # Reading that names any cell which is not a number.
    layouts = [
        RollColumns(
            f"total {totals + 1}, count {counts + 1}",
            f"Totals in {name(totals)}, counts in {name(counts)}",
            totals,
            counts,
        )
        for counts in numeric[:_MOST_COLUMNS]
        for totals in numeric[:_MOST_COLUMNS]
        if totals != counts
    ]
    layouts += [RollColumns(f"total {column + 1}", f"One roll a line, in {name(column)}", column) for column in numeric]
    return layouts + [_EVERY_NUMBER, _LINE_SUMS] * (len(numeric) > 1 and not wordy)


def _by_header(header: tuple[str, ...], choices: list[RollColumns]) -> RollColumns | None:
    columns = {each.totals for each in choices}
    names = {
        column: re.sub(r"[\W_]+", " ", fold(name)).strip() for column, name in enumerate(header) if column in columns
    }
    if len(names) < len(columns - {None}):
        return None
    counts = [column for column, name in names.items() if _COUNT_HEADING.search(name) and name != "n"]
    others = {column: name for column, name in names.items() if column not in counts}
    totals = next(
        filter(None, ([c for c, name in others.items() if words.search(name)] for words in _TOTAL_HEADINGS)), []
    )
    if len(counts) == 1 and not totals:
        totals = [column for column, name in others.items() if len(others) == 1 or _ROLL_HEADING.fullmatch(name)]
    # With no column of counts named, another column could still be one.
    if len(totals) != 1 or len(counts) > 1:
        return None
    if not counts and not all(column in totals or _is_label(name) for column, name in others.items()):
        return None
    return next((each for each in choices if [each.totals] == totals and each.counts == next(iter(counts), None)), None)


def _is_label(name: str) -> bool:
    """Whether a column with this heading surely holds no counts."""
    return (
        re.fullmatch(r"|(roll|trial|throw|index|id|no|session|round|turn|die|dice|d)( ?(number|no|[0-9]+))?", name)
        is not None
    )


def _by_content(rows: list[_Row], choices: list[RollColumns], possible: Container[int]) -> RollColumns | None:
    """The one tally in which no total repeats and the totals can be rolled, if the other can't be that."""
    columns = {layout.totals for layout in choices if layout.totals is not None}
    if len(columns) != 2 or any(len(row.cells) <= max(columns) for row in rows):
        plain = _EVERY_NUMBER in choices and all(total in possible for total in _tally(rows, _EVERY_NUMBER))
        return _EVERY_NUMBER if plain and len(columns) > 2 else None
    fitting = []
    for layout in choices:
        if layout.totals is None or layout.counts is None:
            continue
        totals = [_number(row, layout.totals) for row in rows]
        counts = [_number(row, layout.counts) for row in rows]
        known = sum(total in possible for total in totals)
        if len(set(totals)) < sum(row.times for row in rows) or min(counts) < 0:
            continue
        if totals == list(range(1, len(rows) + 1)) and known < len(totals):
            return None  # It may well number the rolls.
        if 2 * known > len(totals):
            fitting.append(layout)
    return fitting[0] if len(fitting) == 1 else None


def _number(row: _Row, column: int) -> int:
    cell = row.cells[column] if column < len(row.cells) else ""
    number = _whole(cell)
    if number is None:
        fault = f"{quote(cell)} is not a whole number" if cell else f"Column {column + 1} is empty"
        raise InputError(f"Line {row.line}: {fault}.")
    return number


def _tally(rows: list[_Row], layout: RollColumns) -> Counter[int]:
    tally: Counter[int] = Counter()
    for row in rows:
        if layout.totals is None:
            numbers = [_number(row, column) for column, cell in enumerate(row.cells) if cell]
            for total in [sum(numbers)] if layout == _LINE_SUMS else numbers:
                tally[total] += row.times
            continue
        count = 1 if layout.counts is None else _number(row, layout.counts)
        if count < 0:
            raise InputError(f"Line {row.line}: A count can't be negative.")
        tally[_number(row, layout.totals)] += count * row.times
    return tally
