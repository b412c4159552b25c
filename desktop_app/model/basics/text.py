"""Text as people type it."""

import itertools
import re
import unicodedata
from collections.abc import Collection, Iterable

_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d", "-")
    | dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys("\u201c\u201d\u2033", '"')
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\u00ad", "")
    | dict(zip("＋０１２３４５６７８９", "+0123456789", strict=True))  # As East Asian keyboards type them.
)
_LONGEST_QUOTE = 60


def tidy(text: str) -> str:
    """`text` with plain digits, hyphens and quotes, single spaces, whole accented letters and no invisible marks."""
    return " ".join((text if text.isascii() else unicodedata.normalize("NFC", text).translate(_PLAIN)).split())


def fold(text: str) -> str:
    """The form in which two spellings of a name compare equal."""
    return tidy(text).casefold()


def quote(text: str) -> str:
    """`text` in quotes for a message, cut short if it is long."""
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[:_LONGEST_QUOTE]}…"'


def nearest(text: str, known: Iterable[str]) -> str | None:
    """The known spelling closest to `text`, if any is close."""
    from difflib import get_close_matches  # Only errors need it.

    by_folded = {fold(spelling): spelling for spelling in known}
    matches = get_close_matches(fold(text[:200]), by_folded, n=1, cutoff=0.5)
    return by_folded[matches[0]] if matches else None


def did_you_mean(text: str, known: Iterable[str]) -> str:
    """A sentence to end an error with, starting with a space; empty if nothing is close."""
    spelling = nearest(text, known)
    return f' Did you mean "{spelling}"?' if spelling else ""


def unnumbered(name: str) -> str:
    """Without the number that `free_name` may have given it."""
    return re.sub(r" \([0-9]{1,3}\)\Z", "", name)


def free_name(name: str, taken: Collection[str]) -> str:
    """`name`, or if that is taken the same with the lowest free number, such as "Rifles (3)"."""
    numbered = (f"{unnumbered(name)} ({number})" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if each not in taken)
