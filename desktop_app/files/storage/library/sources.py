"""The files, folders and pasted text that the user gives to an import, and the order to read them in."""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path

# Pasted text, a file or a folder, or catalogue files that were dropped together.
Source = str | Path | tuple[Path, ...]

_CATALOGUE_START = re.compile(rb'<(catalogue|gameSystem)\s|^\W*"(catalogue|gameSystem)"')
_SNIFFED_BYTES = 1000


def in_reading_order(sources: Sequence[Source]) -> list[Source]:
    """Catalogue files link to each other, so they are read as one; and first, since lists need them."""
    catalogues = tuple(source for source in sources if isinstance(source, Path) and _is_catalogue(source))
    others = [source for source in dict.fromkeys(sources) if source not in catalogues]
    return [catalogues, *others] if len(catalogues) > 1 else [*catalogues, *others]


def day_saved(source: Source) -> str:
    """As 2026-01-31: of several files the oldest's, and today for pasted text."""
    paths = source if isinstance(source, tuple) else (source,) if isinstance(source, Path) else ()
    try:
        return min([date.today(), *(date.fromtimestamp(path.stat().st_mtime) for path in paths)]).isoformat()
    except (OSError, ValueError, OverflowError):
        return ""


def _is_catalogue(path: Path) -> bool:
    if path.suffix.lower() in (".catz", ".gstz"):
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return bool(_CATALOGUE_START.search(file.read(_SNIFFED_BYTES)))
    except OSError:
        return False  # Reading it by itself says why.
