"""Reads the file of stratagems that Wahapedia publishes: fields parted by "|", with HTML in the descriptions."""

import csv
import html
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Literal

from desktop_app.files.importing.assembly.archives import ArchivedFile
from desktop_app.files.importing.assembly.results import GAME_PICK, Imported, Notice
from desktop_app.files.user_files import LARGEST_FILE, MEGABYTE, decode_text
from desktop_app.model.army.stratagems import CREDIT, Stratagem
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import tidy
from desktop_app.model.basics.wording import counted
from desktop_app.model.rules.games import DEFAULT_GAME, GAMES

Row = dict[str, str]

_COLUMNS = {"faction_id", "name", "type", "cp_cost", "detachment", "description"}
_OTHER_MODE = re.compile(r"(?i)boarding actions?|challenger|crusade|combat patrol")
_LONGEST_TOP = 20_000
_COST = re.compile(r"(?i)\d(?:[.,]0+)?(?:e\+?0+)? ?[a-z]*")
_EDITION = re.compile(r"/wh40k(\d+)ed/")
_BREAK = re.compile(r"(?i)</?(?:br|p|div|ul|ol|tr)\b[^<>]*>")
_ITEM = re.compile(r"(?i)<li\b[^<>]*>")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


def is_stratagems(text: str) -> bool:
    return _header(text, _COLUMNS) is not None


def zipped_stratagems(members: Sequence[ArchivedFile], picks: Mapping[str, str]) -> Imported | None:
    """None if the zip has no such file. Its list of detachments, if it has one, tells those of other game modes."""
    tables = {member.path.name.lower(): member for member in members}
    if "stratagems.csv" not in tables or not is_stratagems(text := decode_text(tables["stratagems.csv"].read())):
        return None
    detachments = decode_text(tables["detachments.csv"].read()) if "detachments.csv" in tables else ""
    return read_stratagems(text, picks, detachments)


def read_stratagems(text: str, picks: Mapping[str, str], detachments: str = "") -> Imported:
    if max(len(text), len(detachments)) > LARGEST_FILE:
        raise InputError(f"A file of stratagems can't be larger than the limit of {LARGEST_FILE // MEGABYTE} MB.")
    game, warnings = _game(text, picks)
    rows = [row for row in _rows(text, _COLUMNS) if not _is_other_rule(row)]
    whole = [row for row in rows if row and row["name"] and _COST.fullmatch(row["cp_cost"])]
    if damaged := len(rows) - len(whole):
        warnings.append(
            Notice(f"Left out {counted(damaged, 'line')} that had no name or cost, or too few or too many fields.")
        )
    other_modes = {
        row.get("id") for row in _rows(detachments, {"id", "type"}) if _OTHER_MODE.match(row.get("type", ""))
    }
    found = (
        Stratagem(tidy(_plain(row["name"])), _plain(row["description"]), int(row["cp_cost"][0]), row["detachment"])
        for row in _of_the_main_game(whole)
        if row.get("detachment_id", "") not in other_modes
    )
    stratagems = tuple(dict.fromkeys(found))
    if not stratagems:
        cause = " with a name and a cost" if damaged else ""
        raise InputError(f"The file holds no stratagems{cause}. Download it again.")
    name = f"{GAMES[game].name} stratagems, {CREDIT}"
    return Imported("stratagems", game, name, (), tuple(warnings), stratagems=stratagems)


def _game(text: str, picks: Mapping[str, str]) -> tuple[str, list[Notice]]:
    edition = next((number for number, _ in Counter(_EDITION.findall(text)).most_common(1)), "")
    game = picks.get(GAME_PICK) or (f"40k-{edition}" if edition else DEFAULT_GAME)
    if game not in GAMES:
        raise InputError(
            f"These stratagems are for edition {edition} of Warhammer 40,000, which Oddsmith doesn't play."
        )
    if GAMES[game].has_warscrolls:
        raise InputError(f"{GAMES[game].name} has no stratagems.")
    if edition or GAME_PICK in picks:
        return game, []
    return game, [Notice(f"The file doesn't show its edition, and was read as {GAMES[game].name}.")]


def _header(text: str, wanted: set[str]) -> tuple[int, str, list[str]] | None:
    """Where the rows start, what parts their fields, and the columns. A spreadsheet may have saved the file again."""
    for line in islice(re.finditer(r".+", text[:_LONGEST_TOP]), 20):
        for delimiter in "|,;\t":
            columns = [name.strip('" \r').lower().replace(" ", "_") for name in line[0].split(delimiter)]
            if wanted <= set(columns):
                return line.end(), delimiter, columns
    return None


def _rows(text: str, wanted: set[str]) -> Iterator[Row]:
    """An empty row stands for a damaged one. Wahapedia quotes nothing, so a line break may split a row."""
    start, delimiter, columns = _header(text, wanted) or (len(text), "|", [])
    quoting: Literal[0, 3] = csv.QUOTE_NONE if delimiter == "|" else csv.QUOTE_MINIMAL
    try:
        lines = list(csv.reader(io.StringIO(text[start:]), delimiter=delimiter, quoting=quoting))
    except csv.Error as error:
        raise InputError(f"The file of stratagems is damaged: {error}.") from None
    pending: list[str] = []
    for fields in (line for line in lines if "".join(line).strip()):
        if pending and len(pending) + len(fields) - 1 > len(columns):
            pending = []
            yield {}
        pending = [*pending[:-1], f"{pending[-1]}<br>{fields[0]}", *fields[1:]] if pending else fields
        if len(pending) >= len(columns) or len(pending[-1]) > _LONGEST_TOP:
            is_whole = len(pending) == len(columns)
            yield dict(zip(columns, map(_unquoted, pending), strict=True)) if is_whole else {}
            pending = []
    if pending:
        yield {}


def _unquoted(field: str) -> str:
    field = field.strip()
    return field[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*+"', field) else field


def _is_other_rule(row: Row) -> bool:
    """The file lists the options of a few army rules too."""
    return bool(row) and not row["cp_cost"] and "stratagem" not in row["type"].lower()


def _of_the_main_game(rows: Sequence[Row]) -> Iterator[Row]:
    """A detachment may have a namesake in another game mode, which has fewer stratagems."""
    sizes = Counter((row["faction_id"], row["detachment"], row.get("detachment_id")) for row in rows)
    largest = {(faction, name): number for (faction, name, number), _ in reversed(sizes.most_common())}
    for row in rows:
        if row["detachment"]:
            if largest[row["faction_id"], row["detachment"]] == row.get("detachment_id"):
                yield row
        elif not row["faction_id"] and not _OTHER_MODE.match(row["type"]):
            yield row


def _plain(markup: str) -> str:
    text = _TAG.sub("", _ITEM.sub("\n- ", _BREAK.sub("\n", markup)))
    return "\n".join(" ".join(line.split()) for line in html.unescape(text).splitlines() if line.strip())
