"""Cuts a picture with many columns into pieces that fit a phone, to go one beneath another."""

import math
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from desktop_app.ui.base.picture import Picture, chart_font
from desktop_app.ui.base.theme import Theme
from desktop_app.ui.charts.heat_map import HeatMap
from desktop_app.ui.charts.rows import RowsPicture

_GAP = 10
_NAMES = 150  # The least room for the names of a map's rows.
_MOST_PIECES = 8


def narrowed(picture: Picture, width: float) -> Picture:
    """`picture` itself if it fits, can't be cut, or would run on for too long."""
    pieces: list[HeatMap | RowsPicture] = []
    if isinstance(picture, RowsPicture) and len(picture.columns) > 1:
        pieces += (_one_target(picture, at) for at in range(len(picture.columns)))
    elif isinstance(picture, HeatMap) and picture.least_size.width() > width:
        count = len(picture.columns)
        parts = math.ceil(count / max(1, (width - _NAMES) // _least_cell(picture).width()))
        pieces += (_columns(picture, count * at // parts, count * (at + 1) // parts) for at in range(parts))
    return _Stack(tuple(pieces), width, picture.title, picture.subtitle) if 0 < len(pieces) <= _MOST_PIECES else picture


def _least_cell(heat_map: HeatMap) -> QSizeF:
    return heat_map.layout(QRectF(0, 0, 1, 1)).cell + QSizeF(4, 3)


def _one_target(picture: RowsPicture, at: int) -> RowsPicture:
    rows = tuple(row._replace(scores=row.scores[at : at + 1]) for row in picture.rows)
    return replace(picture, rows=rows, columns=picture.columns[at : at + 1], title=f"Against {picture.columns[at]}")


def _columns(whole: HeatMap, start: int, stop: int) -> HeatMap:
    tones = whole.label_tones.items()
    return replace(
        whole,
        columns=whole.columns[start:stop],
        strength=whole.strength[:, start:stop],
        colours=None if whole.colours is None else whole.colours[:, start:stop],
        text=lambda row, at: whole.text(row, start + at),
        caption=lambda row, at: whole.caption(row, start + at),
        marked=frozenset((row, at - start) for row, at in whole.marked if start <= at < stop),
        label_tones={(row, max(at - start, -1)): tone for (row, at), tone in tones if at < 0 or start <= at < stop},
        legend=() if start else whole.legend,
        title="",
    )


@dataclass(frozen=True)
class _Stack:
    """Each piece goes under its own title, if it has one."""

    pieces: tuple[HeatMap | RowsPicture, ...]
    width: float
    title: str
    subtitle: str

    @property
    def least_size(self) -> QSizeF:
        heights = (_heading(piece) + self._height(piece) + _GAP for piece in self.pieces)
        return QSizeF(self.width, sum(heights) - _GAP)

    def _height(self, piece: HeatMap | RowsPicture) -> float:
        if isinstance(piece, RowsPicture):
            return piece.least_size.height()
        cells = _least_cell(piece).height() * len(piece.rows)
        return piece.layout(QRectF(0, 0, self.width, cells)).grid.top() + cells

    def paint(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        top = area.top()
        for piece in self.pieces:
            painter.setFont(chart_font(1.08, bold=True))
            painter.setPen(QColor(theme.text))
            title = QFontMetricsF(painter.font()).elidedText(piece.title, Qt.TextElideMode.ElideMiddle, area.width())
            painter.drawText(QRectF(area.left(), top, area.width(), _heading(piece)), title)
            box = QRectF(area.left(), top + _heading(piece), area.width(), self._height(piece))
            piece.paint(painter, QRectF(box.toRect()), theme)
            top = box.bottom() + _GAP


def _heading(piece: Picture) -> float:
    return QFontMetricsF(chart_font(1.08)).height() + 2 if piece.title else 0
