"""Draws a picture as a PNG, an SVG or a PDF that stands alone, and finds the scenario that one carries."""

import base64
import binascii
import html
import math
import re
from collections.abc import Callable

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QMarginsF, QPoint, QRect, QSizeF
from PySide6.QtGui import (
    QFontInfo,
    QImage,
    QImageReader,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPdfWriter,
)
from PySide6.QtSvg import QSvgGenerator

from desktop_app.ui.base.picture import chart_font
from desktop_app.ui.export.figure import Figure

DPI = 96
_MOST_PIXELS, _LONGEST_SIDE = 150e6, 32_000
_PNG_KEY = "Oddsmith"
_SVG_SCENARIO = re.compile(rb"<metadata id=\"oddsmith\">([^<]*)</metadata>")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def pixel_scale(sheet: Figure) -> float:
    """The figure's own, unless the image would then be too large to make or to open."""
    size = sheet.size
    return min(sheet.scale, math.sqrt(_MOST_PIXELS / size.width() / size.height()), _LONGEST_SIDE / size.height())


def as_image(sheet: Figure, scale: float | None = None) -> QImage:
    scale = scale or pixel_scale(sheet)
    image = QImage(sheet.size * scale, QImage.Format.Format_RGB32)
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
    svg.setResolution(DPI)
    svg.setOutputDevice(buffer := QBuffer())
    svg.setSize(sheet.size)
    svg.setViewBox(QRect(QPoint(), sheet.size))
    sheet.paint(svg)
    text = _NOT_IN_XML.sub("", bytes(buffer.data().data()).decode(errors="replace"))
    # Qt names the font as it was asked for, which may be an alias that only Qt knows.
    # Unquoted, a name with a full stop or a number, as macOS's has, would void the whole list.
    family = html.escape(QFontInfo(chart_font()).family().replace("\\", "\\\\").replace("'", "\\'"))
    text = re.sub(r'font-family="[^"]*"', lambda _: f"font-family=\"'{family}', sans-serif\"", text)
    if sheet.scenario:
        carried = base64.b64encode(sheet.scenario.encode()).decode()
        text = text.replace("<defs>", f'<metadata id="oddsmith">{carried}</metadata>\n<defs>', 1)
    return text.encode()


def as_pdf(sheet: Figure, page: QPageLayout | None = None) -> bytes:
    """On a page of the figure's own size, unless one is given."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setTitle(sheet.title)
    pdf.setCreator("Oddsmith")
    pdf.setResolution(DPI)
    paper = QPageSize(QSizeF(sheet.size) * (72 / DPI), QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    pdf.setPageLayout(page or QPageLayout(paper, QPageLayout.Orientation.Portrait, QMarginsF()))
    print_on(pdf, sheet)
    return bytes(buffer.data().data())


def print_on(device: QPagedPaintDevice, sheet: Figure) -> None:
    sheet.paint(device, min(device.width() / sheet.size.width(), device.height() / sheet.size.height()))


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
