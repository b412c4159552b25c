"""Names cut to a width."""

from functools import lru_cache

from PySide6.QtGui import QFont, QFontMetricsF

from desktop_app.model.basics.names import shortened


def fitted(names: tuple[str, ...], font: QFont, width: float) -> list[str]:
    """Each cut between words if it must be, keeping what tells it from the others."""
    return _fitted(names, QFont(font), int(width))


@lru_cache(maxsize=64)
def _fitted(names: tuple[str, ...], font: QFont, width: int) -> list[str]:
    measure = QFontMetricsF(font).horizontalAdvance
    return shortened([" ".join(name.split()) for name in names], lambda text: measure(text) <= width)
