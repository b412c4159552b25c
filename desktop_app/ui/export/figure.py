"""Lays out a picture with its title and its briefing. It grows until all of them can be read."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QPaintDevice, QPainter, QPainterStateGuard

from desktop_app.model.basics.errors import InputError
from desktop_app.model.workspace.briefing import PARTS, Briefing
from desktop_app.ui.base.picture import Picture, chart_font
from desktop_app.ui.base.theme import LIGHT, Theme
from desktop_app.ui.export.text import Block, Columns, Paragraph

# Text is sized for a window, so a figure is laid out about this large, and then enlarged.
_WINDOW, _PHONE_SCREEN = QSizeF(960, 600), 420
_PHONE_WIDTH = 540
_PHONE_PICTURE = 400  # The height of one that can take any.
_LARGEST_PICTURE = QSizeF(4000, 12_000)
_COLUMN = 420  # About as wide as the briefing's columns are.
_MARGIN, _PHONE_MARGIN = 22, 14
_TOP, _BOTTOM, _GAP = 16, 24, 12


class _Layout(NamedTuple):
    """In the units of the text."""

    size: QSizeF
    zoom: float  # The figure's pixels to each of those.
    head: Block
    picture: QRectF
    shrink: float  # Below 1 for a picture too wide for a phone, which is then read by zooming in.
    foot: Columns


@dataclass(frozen=True)
class Figure:
    """A picture with everything needed to put it in a file."""

    picture: Picture
    title: str
    width: int = 1200  # At least, like the height.
    height: int = 750
    scale: int = 2  # Image pixels to each of those, in a PNG.
    theme: Theme = LIGHT
    scenario: str = ""  # ASCII text to carry, in a PNG or an SVG.
    briefing: Briefing = field(default_factory=Briefing)
    phone: bool = False  # One narrow column, as long as it needs to be, whatever the width and height.
    enlarges: bool = True  # Whether the text grows with the figure.

    @property
    def size(self) -> QSize:
        size = self._layout.size * self._layout.zoom
        return QSize(round(size.width()), math.ceil(size.height() - 1e-6))

    def on_page(self, page: QSizeF) -> "Figure":
        """In the shape of `page`, with its text as large as lets everything fit, up to a window's size."""
        while True:
            size = page.toSize()
            fitted = replace(self, width=size.width(), height=size.height(), theme=LIGHT, phone=False, enlarges=False)
            if fitted.size == size:
                return fitted
            over = max(fitted.size.width() / size.width(), fitted.size.height() / size.height())
            page = page * max(over**0.3, 1.01)

    @cached_property
    def _shown(self) -> Picture:
        from desktop_app.ui.export.narrowing import narrowed  # Start-up needn't load every kind of chart.

        return narrowed(self.picture, _PHONE_SCREEN - 2 * _PHONE_MARGIN) if self.phone else self.picture

    @cached_property
    def _layout(self) -> _Layout:
        least: QSizeF = getattr(self._shown, "least_size", QSizeF(0, 0)).boundedTo(_LARGEST_PICTURE)
        if self.phone and (height_for := getattr(self._shown, "height_for", None)):  # It flows into any width.
            least = QSizeF(0, height_for(_PHONE_SCREEN - 2 * _PHONE_MARGIN))
        margin = _PHONE_MARGIN if self.phone else _MARGIN
        width = math.ceil(max(_PHONE_WIDTH if self.phone else self.width, least.width() + 2 * margin))
        if self.phone:
            zoom = width / _PHONE_SCREEN
        else:
            needed = (least + QSizeF(2 * margin, 110)).expandedTo(_WINDOW)
            zoom = max(1, min(width / needed.width(), self.height / needed.height())) if self.enlarges else 1
        inner, tall = width / zoom - 2 * margin, self.height / zoom
        shrink = min(1, inner / max(least.width(), 1))
        head = Block(list(self._head()), inner)
        foot = Columns(list(self._groups()), inner, max(1, round(inner / _COLUMN)))
        top, below = _TOP + head.height + _GAP, _BOTTOM + (foot.height + 2 * _GAP if foot.height else 0)
        if self.phone:
            room = least.height() * shrink or _PHONE_PICTURE
        else:
            room = tall - top - below
            if room < (least.height() or min(tall / 2, 300)):  # Since it has to grow, it needn't be cramped.
                room = least.height() or min(0.65 * tall, 400)
        picture = QRectF(margin, top, inner, room)
        return _Layout(QSizeF(width / zoom, picture.bottom() + below), zoom, head, picture, shrink, foot)

    def _head(self) -> Iterator[Paragraph]:
        yield Paragraph("", self.title[:240], 1.35 if self.phone else 1.5)
        yield from (Paragraph(point.text, point.name, 1.08, gap=4) for point in self.briefing.verdict)
        yield Paragraph(self.picture.subtitle, tone="muted", gap=4)

    def _groups(self) -> Iterator[list[Paragraph]]:
        for part, points in self.briefing.without(["verdict"]).parts.items():
            tone = "warning" if part == "not_applied" and self.enlarges else "muted"
            heading = [Paragraph("", PARTS[part].upper(), 0.85, tone, gap=10)]
            for point in points:
                name = Paragraph(point.text, point.name, gap=3 if point.details else 1, colour=point.colour)
                yield [*heading, name, *(Paragraph(line, tone="muted", indent=15) for line in point.details)]
                heading = []

    def paint(self, device: QPaintDevice, scale: float = 1) -> None:
        size, zoom, head, area, shrink, foot = self._layout
        with QPainter(device) as painter:
            if not painter.isActive():
                raise InputError("The printer, or the file to print to, can't be opened.")
            painter.scale(scale, scale)
            painter.fillRect(QRectF(QPointF(), QSizeF(self.size)), QColor(self.theme.surface))
            painter.scale(zoom, zoom)
            head.paint(painter, QPointF(area.left(), _TOP), self.theme)
            with QPainterStateGuard(painter):
                painter.scale(shrink, shrink)
                shrunk = QRectF(area.topLeft() / shrink, area.size() / shrink)
                self._shown.paint(painter, QRectF(shrunk.toRect()), self.theme)
            if foot.height:
                line = QRectF(area.left(), round(area.bottom() + _GAP), area.width(), 1)
                painter.fillRect(line, QColor(self.theme.line))
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                foot.paint(painter, area.bottomLeft() + QPointF(0, 2 * _GAP), self.theme)
            painter.setFont(chart_font(0.77))
            painter.setPen(QColor(self.theme.faint))
            corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
            painter.drawText(QRectF(0, 0, area.right(), size.height() - 6), corner, "Exact odds by Oddsmith")
