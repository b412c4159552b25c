"""The one way to read a user's file: as bytes, as text or as JSON.

Errors about a file's content don't name the file. Callers do, with `located(path.name)` around all their reading.
"""

import json
import re
from pathlib import Path
from typing import NoReturn

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import quote

MEGABYTE = 1_000_000
LARGEST_FILE = 10 * MEGABYTE
DEEPEST_NESTING = 200
MOST_DIGITS = 30

# Given every encoding, or its usual threshold, the library guesses wrongly on short files. Given samples from all
# over a long one, or its languages, it takes some UTF-8 for Windows-1252.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_NOT_TEXT = "This is not a text file, or its text is damaged or cut short."
_JSON_TOKEN = r'(?P<text>"(?:[^"\\]|\\.)*+")(?P<colon>\s*:)?|(?P<number>NaN|-?Infinity|-?\d[\d.eE+-]*)|[][{}]'


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    """The content of a file of at most `limit` bytes."""
    try:
        if path.is_dir():
            raise InputError("This is a folder, not a file.")
        if (size := path.stat().st_size) <= limit:
            with path.open("rb") as file:
                data = file.read(size + 1)  # Python takes memory for all that is asked for, and Windows commits it.
                if len(data) > size:  # A pipe has no size.
                    data += file.read(limit - size)
            if len(data) <= limit:
                return data
    except (FileNotFoundError, NotADirectoryError):
        raise InputError("There is no such file.") from None
    except OSError as error:
        raise InputError(f"The file can't be read: {error.strerror or error}.") from None
    raise InputError(f"The file is larger than the limit of {limit / MEGABYTE:g} MB.")


def read_text(path: Path, limit: int = LARGEST_FILE) -> str:
    return decode_text(read_bytes(path, limit))


def read_json(path: Path, limit: int = LARGEST_FILE) -> object:
    return parse_json(read_text(path, limit))


def decode_text(data: bytes) -> str:
    if "\0" in (text := decode_as_written(data)):
        raise InputError(_NOT_TEXT)
    return plain_lines(text)


def decode_as_written(data: bytes) -> str:
    """Text from UTF-8 or UTF-16, with or without a byte-order mark, or Windows-1252. Its line ends stay."""
    from charset_normalizer import from_bytes  # Commands that read no file needn't wait for it.

    best = from_bytes(data, steps=1, cp_isolation=_ENCODINGS, threshold=1.0, language_threshold=1.0).best()
    if best is None:
        raise InputError(_NOT_TEXT)
    return str(best).lstrip("\ufeff")


def plain_lines(text: str) -> str:
    """With a line feed at the end of each line, and no byte-order mark."""
    text = text.lstrip("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def parse_json(text: str) -> object:
    """JSON with no repeated field, no NaN or giant number and no endless nesting. Errors give line and column."""
    text = _unfenced(text.lstrip("\ufeff"))
    if not text.strip():
        raise InputError("The file is empty.")
    try:
        value = _load(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{_position(text, error.pos)}: This is not valid JSON. {_syntax_fault(error)}") from None
    except (_Refused, RecursionError):
        _explain_refusal(text)
    if _too_deep(value):
        _explain_refusal(text)
    return value


def _unfenced(text: str) -> str:
    """Without the code fence that a forum or chat puts around JSON. Lines keep their numbers."""
    opening = re.match(r"\s*```\w*", text)
    if opening is None:
        return text
    return re.sub(r"\S", " ", opening[0]) + text[opening.end() :].rstrip().removesuffix("```")


class _Refused(Exception):
    """Raised by the parser's hooks, which aren't told where in the text they are."""


def _load(text: str) -> object:
    decoder = json.JSONDecoder(
        object_pairs_hook=_unique_fields, parse_int=_whole, parse_float=_decimal, parse_constant=_decimal, strict=False
    )
    try:
        return decoder.decode(text)
    except json.JSONDecodeError as error:
        if not text[error.pos : error.pos + 1].isspace():
            raise
    # Text copied from a web page is often indented with no-break spaces. Those inside strings stay.
    return decoder.decode(re.sub(r'("(?:[^"\\]|\\.)*+"?)|[^\S\n ]', lambda found: found[1] or " ", text))


def _unique_fields(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise _Refused
    return fields


def _whole(digits: str) -> int:
    if len(digits.lstrip("-")) > MOST_DIGITS:
        raise _Refused
    return int(digits)


def _decimal(digits: str) -> float:
    number = float(digits)
    if not abs(number) < 10.0**MOST_DIGITS:
        raise _Refused
    return number


def _too_deep(value: object) -> bool:
    level = [value] if isinstance(value, list | dict) else []
    for _ in range(DEEPEST_NESTING):
        if not level:
            break
        level = [
            item
            for outer in level
            for item in (outer.values() if type(outer) is dict else outer)
            if type(item) is dict or type(item) is list
        ]
    return bool(level)


def _explain_refusal(text: str) -> NoReturn:
    """Go through the text again, slowly, to say what was refused and where."""
    too_deep = f"Lists and objects are nested deeper than the limit of {DEEPEST_NESTING} levels."
    open_fields: list[set[str]] = []
    for token in re.finditer(_JSON_TOKEN, text):
        fault = ""
        if token[0] in ("[", "{"):
            open_fields.append(set())
            fault = too_deep if len(open_fields) > DEEPEST_NESTING else ""
        elif token[0] in ("]", "}"):
            open_fields.pop()
        elif token["colon"]:
            name = json.loads(token["text"], strict=False)
            fault = f"The field {quote(name)} is given twice." if name in open_fields[-1] else ""
            open_fields[-1].add(name)
        elif token["number"]:
            fault = _number_fault(token["number"])
        if fault:
            raise InputError(f"{_position(text, token.start())}: {fault}") from None
    raise InputError(too_deep) from None


def _number_fault(digits: str) -> str:
    try:
        _whole(digits) if digits.lstrip("-").isdigit() else _decimal(digits)
    except _Refused:
        if digits[-1].isdigit():
            return f"The number {quote(digits)} is beyond the limit of {MOST_DIGITS} digits."
    except ValueError:
        pass
    else:
        return ""
    return f"{quote(digits)} is not a number."


def _position(text: str, index: int) -> str:
    line, column = text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index)
    return f"line {line}, column {column}"


def _syntax_fault(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        return "It ends too early: a closing bracket or quote is missing, or the file was cut short."
    if (before.endswith(",") and rest[0] in "]}") or "trailing comma" in error.msg:
        return "Remove the comma before the closing bracket."
    if rest[0] in "'\u2018\u2019\u201c\u201d\u201e":
        return 'Text goes in straight double quotes, as in "3+".'
    if rest.startswith(("//", "/*", "#")):
        return "It can't hold comments."
    if error.msg == "Extra data":
        return "More follows its end. Several items go in one list: [first, second]."
    found = quote(rest[:20].splitlines()[0])
    hint = ' Values such as "3+" and "D6" need double quotes.' if before and rest[0] in "+dD" else ""
    return f"{error.msg.removesuffix(' at')}, but found {found}.{hint}"
