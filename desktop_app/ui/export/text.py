"""Wrapped text, flowed into columns, that draws alike on a screen, in a PDF and in an SVG."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QPainter, QTextCharFormat, QTextLayout, QTextOption

from desktop_app.ui.base.picture import chart_font, paint_swatch
from desktop_app.ui.base.theme import Theme

_GUTTER = 22
_SWATCH = 15
_HANG = 14  # Further lines of an indented paragraph.
_LONGEST = 4000  # Characters.


class Paragraph(NamedTuple):
    text: str
    lead: str = ""  # In bold, before the text.
    scale: float = 1
    tone: str = "text"  # A colour of the theme.
    indent: float = 0
    gap: float = 0  # Above it.
    colour: int | None = None  # A series, whose swatch goes in the indent.


class Block:
    """Paragraphs that stay together, laid out for a width."""

    def __init__(self, paragraphs: Sequence[Paragraph], width: float) -> None:
        self.height = 0.0
        self.gap = paragraphs[0].gap if paragraphs else 0
        self._laid = [(each, self._lay_out(each, width)) for each in paragraphs if each.text or each.lead]

    def _lay_out(self, paragraph: Paragraph, width: float) -> QTextLayout:
        lead, text = (" ".join(each.split()) for each in (paragraph.lead, paragraph.text))
        whole = f"{lead}  {text}".strip()
        layout = QTextLayout(whole if len(whole) <= _LONGEST else f"{whole[:_LONGEST]}…", chart_font(paragraph.scale))
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        bold = QTextLayout.FormatRange()
        bold.start, bold.length, bold.format = 0, len(lead.encode("utf-16-le", "replace")) // 2, QTextCharFormat()
        bold.format.setFontWeight(QFont.Weight.DemiBold)
        layout.setFormats([bold])
        self.height += paragraph.gap
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            indent = paragraph.indent + _SWATCH * (paragraph.colour is not None)
            indent += _HANG if paragraph.indent and line.lineNumber() else 0
            line.setLineWidth(width - indent)
            line.setPosition(QPointF(indent, self.height))
            self.height += line.height() + 1
        layout.endLayout()
        return layout

    def paint(self, painter: QPainter, origin: QPointF, theme: Theme) -> None:
        for paragraph, layout in self._laid:
            if paragraph.colour is not None:
                middle = QPointF(paragraph.indent, layout.lineAt(0).rect().center().y())
                paint_swatch(painter, origin + middle, paragraph.colour, theme)
            painter.setPen(QColor(getattr(theme, paragraph.tone)))
            layout.draw(painter, origin)


class Columns:
    """Groups of paragraphs in columns of about one height. No group is split."""

    def __init__(self, groups: Sequence[Sequence[Paragraph]], width: float, count: int) -> None:
        each = (width - _GUTTER * (count - 1)) / count
        blocks = [Block(group, each) for group in groups]
        heights = [block.height for block in blocks]
        limit = max([sum(heights) / count, *heights])
        while len(columns := _filled(blocks, limit + 0.01)) > count:
            limit += 4
        self._placed = [
            (block, QPointF(place * (each + _GUTTER), top))
            for place, column in enumerate(columns)
            for block, top in zip(
                column, accumulate((one.height for one in column), initial=-column[0].gap), strict=False
            )
        ]
        self.height = max((block.height + origin.y() for block, origin in self._placed), default=0)

    def paint(self, painter: QPainter, origin: QPointF, theme: Theme) -> None:
        for block, place in self._placed:
            block.paint(painter, origin + place, theme)


def _filled(blocks: Sequence[Block], limit: float) -> list[list[Block]]:
    columns: list[list[Block]] = []
    room = 0.0
    for block in blocks:
        if not columns or block.height > room:
            columns.append([])
            room = limit
        columns[-1].append(block)
        room -= block.height
    return columns
