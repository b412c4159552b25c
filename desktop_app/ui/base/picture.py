"""What an export draws."""

from functools import lru_cache
from typing import Protocol

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QGuiApplication, QPainter

from desktop_app.ui.base.theme import Theme


class Picture(Protocol):
    """A chart as a value. The export adds the background, the titles and the briefing.

    One that needs much room has a `least_size`. One that can also flow into a phone's width has `height_for(width)`.
    """

    @property
    def title(self) -> str: ...

    @property
    def subtitle(self) -> str: ...

    def paint(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        """Draw in `area`, in pixels, with fonts from `chart_font` and no cosmetic pens, which SVG gets wrong."""


def chart_font(scale: float = 1.0, *, bold: bool = False) -> QFont:
    """The application's font, sized in pixels so that it is alike on a screen, in a PDF and in an SVG."""
    return QFont(_sized(QGuiApplication.font(), scale, bold))


@lru_cache(maxsize=64)
def _sized(base: QFont, scale: float, bold: bool) -> QFont:
    font = QFont(base)
    font.setPixelSize(round(QFontInfo(font).pixelSize() * scale))
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    # Hinted widths don't scale, so hinted text would overrun its measured box in a larger export.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def translucent(colour: QColor | str, opacity: float) -> QColor:
    faded = QColor(colour)
    faded.setAlphaF(opacity)
    return faded


def paint_swatch(painter: QPainter, left_middle: QPointF, colour: int, theme: Theme) -> None:
    """Draw a square in a series' colour."""
    x, y = left_middle.x(), left_middle.y()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.series_colour(colour))
    painter.drawRoundedRect(QRectF(x, y - 5, 10, 10), 2, 2)
