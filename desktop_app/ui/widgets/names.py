"""Names cut to a width."""

import re
from functools import lru_cache

from PySide6.QtGui import QFont, QFontMetricsF

from desktop_app.model.basics.names import shortened

_MARKS = re.compile(r"( ×\d+| [⚠→←↓↑])+$")  # How many there are, a warning, and the way of sorting.


def fitted(names: tuple[str, ...], font: QFont, width: float) -> list[str]:
    """Each cut between words if it must be, keeping what tells it from the others, and the marks at its end."""
    return _fitted(names, QFont(font), int(width))


@lru_cache(maxsize=64)
def _fitted(names: tuple[str, ...], font: QFont, width: int) -> list[str]:
    measure = QFontMetricsF(font).horizontalAdvance
    whole = [" ".join(name.split()) for name in names]
    stems = [_MARKS.sub("", name) for name in whole]
    marks = [name[len(stem) :] for name, stem in zip(whole, stems, strict=True)]

    def cut(mark: str) -> list[str]:
        return shortened(stems, lambda text: measure(text + mark) <= width)

    cuts = {mark: cut(mark) for mark in set(marks)}
    return [cuts[mark][at] + mark for at, mark in enumerate(marks)]
