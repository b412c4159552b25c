"""Combinations of faces, drawn as dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterStateGuard, QPen

from desktop_app.model.dice.figures import brief
from desktop_app.model.dice.lab.work import Combination, Thrown
from desktop_app.ui.base.picture import chart_font, translucent
from desktop_app.ui.base.theme import Theme
from desktop_app.ui.dice.drawing.pictures import CENTRE, write

_DIE, _GAP, _BETWEEN_TERMS, _PAD = 34, 4, 14, 9
_CARD_HEIGHT = _DIE + 2 * _PAD + 20
_MOST_DRAWN_APART = 12  # With more dice than this, equal ones are drawn once with their number.
_ZOOMS = (2, 1.5, 1.25, 1, 0.8, 0.6, 0.4, 0.2)
_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0))


def orderings_text(combination: Combination) -> str:
    return f"{brief(combination.orderings, 9)} ordering{'' if combination.orderings == 1 else 's'}"


@dataclass(frozen=True, slots=True)
class _Drawn:
    left: float
    width: float
    thrown: Thrown
    pips: bool
    term: int


@dataclass(frozen=True)
class DicePicture:
    combinations: Sequence[Combination]
    captions: Sequence[str]
    colour: int
    title: str = ""
    subtitle: str = ""
    fills: bool = False  # Whether to enlarge the dice until they fill the area.

    @cached_property
    def _cards(self) -> list[tuple[list[_Drawn], float]]:
        """Each combination's dice, and how wide they are."""
        width = QFontMetricsF(chart_font(bold=True)).horizontalAdvance
        most = max(
            (sum(each.dice for throw in way.throws for each in throw.faces) for way in self.combinations), default=0
        )
        cards = []
        for combination in self.combinations:
            drawn, left = [], 0.0
            for term, throw in enumerate(combination.throws):
                for thrown in throw.faces:
                    wide = max(_DIE, width(str(thrown.face)) + 10)
                    for each in [thrown] if most > _MOST_DRAWN_APART else [thrown._replace(dice=1)] * thrown.dice:
                        drawn.append(_Drawn(left, wide, each, throw.pips, term))
                        left += wide + _GAP + (width(f"×{each.dice}") + 8 if each.dice > 1 else 0)
                left += _BETWEEN_TERMS
            cards.append((drawn, left - _BETWEEN_TERMS - _GAP))
        return cards

    @cached_property
    def card_width(self) -> float:
        captions = map(QFontMetricsF(chart_font(0.92)).horizontalAdvance, self.captions)
        return max((*captions, *(width for _, width in self._cards), 60)) + 2 * _PAD + 8

    def height_for(self, width: float) -> float:
        return -(-len(self.combinations) // self._across(width)) * (_CARD_HEIGHT + 8)

    @property
    def least_size(self) -> QSizeF:
        width = max(900, self.card_width)
        return QSizeF(width, self.height_for(width))

    def _across(self, width: float) -> int:
        return max(1, int(width // self.card_width))

    def paint(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        zoom = next((zoom for zoom in _ZOOMS if self._fits(area.size() / zoom)), _ZOOMS[-1]) if self.fills else 1
        with QPainterStateGuard(painter):
            painter.translate(area.topLeft())
            painter.scale(zoom, zoom)
            self._paint_cards(painter, area.width() / zoom, theme)

    def _fits(self, size: QSizeF) -> bool:
        return self.card_width <= size.width() and self.height_for(size.width()) <= size.height()

    def _paint_cards(self, painter: QPainter, room: float, theme: Theme) -> None:
        across = self._across(room)
        wide = room / across
        for number, ((dice, width), caption) in enumerate(zip(self._cards, self.captions, strict=True)):
            line, place = divmod(number, across)
            card = QRectF(place * wide, line * (_CARD_HEIGHT + 8), wide - 8, _CARD_HEIGHT)
            painter.setPen(QColor(theme.line))
            painter.setBrush(QColor(theme.card))
            painter.drawRoundedRect(card.adjusted(0.5, 0.5, 0, 0), 7, 7)
            left = card.center().x() - width / 2
            for each in dice:
                self._paint_die(painter, QRectF(left + each.left, card.top() + _PAD, each.width, _DIE), each, theme)
            painter.setFont(chart_font(0.92))
            write(painter, card.adjusted(0, _PAD + _DIE + 2, 0, -2), caption, theme.muted, CENTRE)

    def _paint_die(self, painter: QPainter, box: QRectF, drawn: _Drawn, theme: Theme) -> None:
        face, dice, kept = drawn.thrown
        colour, ink = theme.series_colour(self.colour + drawn.term), theme.text if kept else theme.faint
        painter.setPen(QPen(colour, 1.5) if kept else QPen(QColor(theme.faint), 1, Qt.PenStyle.DashLine))
        painter.setBrush(translucent(colour, 0.14 if kept else 0))
        painter.drawRoundedRect(box, 7, 7)
        painter.setFont(chart_font(bold=True))
        if drawn.pips:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(ink))
            for x, y in _CORNERS[: face - face % 2] + ((0, 0),) * (face % 2):
                painter.drawEllipse(box.center() + QPointF(-x, y) * 8.5, 3, 3)
        else:
            write(painter, box, str(face), ink, CENTRE)
        if dice > 1:
            write(painter, QRectF(box.right() + 3, box.top(), 80, _DIE), f"×{dice}", theme.muted)
