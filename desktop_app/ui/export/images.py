"""Draws a picture as a PNG, an SVG or a PDF that stands alone, and finds the scenario that one carries."""

import base64
import binascii
import html
import re
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QMarginsF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QImage, QImageReader, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from desktop_app.ui.base.picture import Picture, chart_font
from desktop_app.ui.base.theme import LIGHT, Theme

_DPI = 96
_MARGIN = 22
_MOST_TITLE_LINES = 3
_PNG_KEY = "Oddsmith"
_SVG_SCENARIO = re.compile(rb"<metadata id=\"oddsmith\">([^<]*)</metadata>")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Figure:
    """A picture with everything needed to put it in a file."""

    picture: Picture
    title: str
    width: int = 1200
    height: int = 750
    scale: int = 2  # Image pixels to each of those, in a PNG.
    theme: Theme = LIGHT
    scenario: str = ""  # ASCII text to carry, in a PNG or an SVG.

    def paint(self, device: QPaintDevice, scale: float = 1) -> None:
        with QPainter(device) as painter:
            painter.scale(scale, scale)
            page = QRectF(0, 0, self.width, self.height)
            painter.fillRect(page, QColor(self.theme.surface))
            painter.setFont(chart_font(0.85))
            painter.setPen(QColor(self.theme.faint))
            corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
            painter.drawText(page.adjusted(0, 0, -_MARGIN, -7), corner, "Exact odds by Oddsmith")
            # Text is sized for a window, so a large sheet is drawn as a smaller one, enlarged.
            needed = room_needed(self.picture).expandedTo(QSize(960, 600))
            zoom = max(1.0, min(self.width / needed.width(), self.height / needed.height()))
            painter.scale(zoom, zoom)
            area = QRectF(0, 0, self.width / zoom, self.height / zoom).adjusted(
                _MARGIN, _MARGIN - 4, -_MARGIN, -_MARGIN
            )
            area = _write(painter, area, self.title, chart_font(1.5, bold=True), self.theme.text)
            area = _write(painter, area, self.picture.subtitle, chart_font(), self.theme.muted)
            self.picture.paint(painter, QRectF(area.adjusted(0, 6, 0, 0).toRect()), self.theme)


def room_needed(picture: Picture) -> QSize:
    """The smallest sheet that shows all of a picture. One that needs much room says so with `least_size`."""
    least: QSizeF = getattr(picture, "least_size", QSizeF(0, 0))
    return (least + QSizeF(2 * _MARGIN, 2 * _MARGIN + 70)).toSize()


def _write(painter: QPainter, area: QRectF, text: str, font: QFont, colour: str) -> QRectF:
    """Write at the top of `area`, and return what is left of it."""
    if not text:
        return area
    painter.setFont(font)
    room = round(area.width() * (_MOST_TITLE_LINES - 0.4))
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
    painter.setPen(QColor(colour))
    used = painter.boundingRect(area, Qt.TextFlag.TextWordWrap, text)
    painter.drawText(area, Qt.TextFlag.TextWordWrap, text)
    return area.adjusted(0, used.height() + 4, 0, 0)


def as_image(sheet: Figure, scale: float | None = None) -> QImage:
    scale = scale or sheet.scale
    image = QImage(round(sheet.width * scale), round(sheet.height * scale), QImage.Format.Format_RGB32)
    sheet.paint(image, scale)
    if sheet.scenario:
        image.setText(_PNG_KEY, sheet.scenario)
    return image


def as_png(sheet: Figure) -> bytes:
    as_image(sheet).save(buffer := QBuffer(), "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def as_svg(sheet: Figure) -> bytes:
    svg = QSvgGenerator()
    svg.setTitle(sheet.title)
    svg.setDescription(sheet.picture.subtitle)
    svg.setResolution(_DPI)
    svg.setOutputDevice(buffer := QBuffer())
    svg.setSize(QSize(sheet.width, sheet.height))
    svg.setViewBox(QRect(0, 0, sheet.width, sheet.height))
    sheet.paint(svg)
    text = _NOT_IN_XML.sub("", bytes(buffer.data().data()).decode(errors="replace"))
    # Qt names the font as it was asked for, which may be an alias that only Qt knows.
    family = html.escape(QFontInfo(chart_font()).family())
    text = re.sub(r'font-family="[^"]*"', lambda _: f'font-family="{family}, sans-serif"', text)
    if sheet.scenario:
        carried = base64.b64encode(sheet.scenario.encode()).decode()
        text = text.replace("<defs>", f'<metadata id="oddsmith">{carried}</metadata>\n<defs>', 1)
    return text.encode()


def as_pdf(sheet: Figure) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setTitle(sheet.title)
    pdf.setCreator("Oddsmith")
    pdf.setResolution(_DPI)
    points = QSizeF(sheet.width, sheet.height) * (72 / _DPI)
    pdf.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    pdf.setPageMargins(QMarginsF())
    sheet.paint(pdf)
    return bytes(buffer.data().data())


FORMATS: dict[str, Callable[[Figure], bytes]] = {".png": as_png, ".svg": as_svg, ".pdf": as_pdf}


def is_chart(content: bytes) -> bool:
    return content.startswith((b"\x89PNG", b"%PDF")) or b"<svg" in content[:1000]


def carried_scenario(content: bytes) -> str:
    """The text that an exported PNG or SVG carries; empty if there is none."""
    if content.startswith(b"\x89PNG"):
        buffer = QBuffer()
        buffer.setData(QByteArray(content))
        return QImageReader(buffer, b"png").text(_PNG_KEY)
    found = _SVG_SCENARIO.search(content)
    try:
        return base64.b64decode(found[1]).decode(errors="replace") if found else ""
    except binascii.Error:
        return ""
