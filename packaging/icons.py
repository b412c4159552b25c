"""Draws the logo in each system's icon format."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from product import LOGO

SIZES = (16, 24, 32, 48, 64, 128, 256)
# Apple's name for each slot -> its pixels. The last four are for Retina screens.
_APPLE_SLOTS = {b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic11": 32, b"ic12": 64, b"ic14": 512, b"ic10": 1024}


def write_icons(folder: Path) -> None:
    """Qt can write .ico and .icns, but with one size only. Both are a short index in front of PNGs."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "oddsmith.ico").write_bytes(_ico())
    (folder / "oddsmith.icns").write_bytes(_icns())


def png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(LOGO)).render(painter)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def _ico() -> bytes:
    index, images = struct.pack("<3H", 0, 1, len(SIZES)), b""
    for size in SIZES:
        image, offset = png(size), 6 + 16 * len(SIZES) + len(images)
        index += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(image), offset)
        images += image
    return index + images


def _icns() -> bytes:
    def chunk(name: bytes, content: bytes) -> bytes:
        return name + struct.pack(">I", len(content) + 8) + content

    return chunk(b"icns", b"".join(chunk(slot, png(size)) for slot, size in _APPLE_SLOTS.items()))
