"""A ranking as horizontal bars: a picture to export, and a widget to pick from."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from desktop_app.ui.base.picture import chart_font
from desktop_app.ui.base.theme import Theme, current_theme
from desktop_app.ui.widgets.basics import plain_tip

_GAP = 6
_BETWEEN_COLUMNS = 10
_SHORTEST_TRACK = 36  # The room for the longest bar.
_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class Bar(NamedTuple):
    name: str
    length: float  # Above 0.
    figure: str
    detail: str  # Follows the figure where there is room.


@dataclass(frozen=True)
class Bars:
    """A `Picture`. In a low area the bars run on in further columns, on one scale."""

    title: str
    subtitle: str
    bars: tuple[Bar, ...]
    colour: int

    @property
    def least_size(self) -> QSizeF:
        return QSizeF(420, len(self.bars) * _row_height())

    def rows(self, width: float, height: float) -> int:
        """As many as fit the height, unless the width then can't hold the columns."""
        most_columns = max(1, int((width + _BETWEEN_COLUMNS) // (self._narrowest() + _BETWEEN_COLUMNS)))
        columns = min(math.ceil(len(self.bars) / max(1, height // _row_height())), most_columns)
        return math.ceil(len(self.bars) / columns)

    def boxes(self, area: QRectF) -> list[QRectF]:
        rows = self.rows(area.width(), area.height())
        columns = [self.bars[start : start + rows] for start in range(0, len(self.bars), rows)]
        names = [_widest([bar.name for bar in column]) for column in columns]
        rest = (area.width() - _BETWEEN_COLUMNS * (len(columns) - 1) - sum(names)) / len(columns)
        height, left, boxes = min(area.height() / rows, 2.6 * _row_height()), area.left(), []
        for column, name in zip(columns, names, strict=True):
            boxes += [QRectF(left, area.top() + row * height, name + rest, height) for row in range(len(column))]
            left += name + rest + _BETWEEN_COLUMNS
        return boxes

    def paint(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        boxes, rows = self.boxes(area), self.rows(area.width(), area.height())
        names = [_widest([bar.name for bar in self.bars[at : at + rows]]) for at in range(0, len(self.bars), rows)]
        room = boxes[0].width() - names[0] - 4 * _GAP - _widest([bar.figure for bar in self.bars], bold=True)
        details = _widest([bar.detail for bar in self.bars]) + _GAP
        has_details = room > 3 * details
        scale = max(room - details * has_details, 1) / max(bar.length for bar in self.bars)
        for place, (bar, box) in enumerate(zip(self.bars, boxes, strict=True)):
            start = box.left() + names[place // rows] + 2 * _GAP
            thickness = round(box.height() * 0.62)
            drawn = QRectF(round(start), round(box.center().y() - thickness / 2), max(bar.length * scale, 1), thickness)
            painter.fillRect(drawn, theme.series_colour(self.colour))
            painter.setPen(QColor(theme.text))
            painter.setFont(chart_font())
            painter.drawText(box.adjusted(_GAP, 0, 0, 0), _LEFT, bar.name)
            after = QRectF(QPointF(drawn.right() + _GAP, box.top()), box.bottomRight())
            painter.setFont(chart_font(bold=True))
            painter.drawText(after, _LEFT, bar.figure)
            if has_details:
                painter.setPen(QColor(theme.muted))
                painter.setFont(chart_font())
                painter.drawText(after.adjusted(_widest([bar.figure], bold=True) + _GAP, 0, 0, 0), _LEFT, bar.detail)

    def _narrowest(self) -> float:
        """For a column, on average: one long name widens only its own."""
        names = sorted(_widest([bar.name]) for bar in self.bars)
        figures = _widest([bar.figure for bar in self.bars], bold=True)
        return (names[-1] + 2 * names[len(names) * 2 // 3]) / 3 + figures + _SHORTEST_TRACK + 4 * _GAP


def _row_height() -> int:
    return math.ceil(QFontMetricsF(chart_font()).height()) + 2


def _widest(texts: list[str], *, bold: bool = False) -> float:
    return max(map(QFontMetricsF(chart_font(bold=bold)).horizontalAdvance, texts))


class BarChart(QWidget):
    chosen = Signal(int)  # By a click or an arrow key.

    def __init__(self, name: str) -> None:
        super().__init__()
        self.picture: Bars | None = None
        self.current = 0
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_bars(self, picture: Bars | None, current: int = 0) -> None:
        self.picture, self.current = picture, current
        self._claim_height()
        self.update()

    def boxes(self) -> list[QRectF]:
        return self.picture.boxes(QRectF(self.rect())) if self.picture else []

    def _claim_height(self) -> None:
        self.setMinimumHeight(self.picture.rows(self.width(), 0) * _row_height() if self.picture else 0)

    def _bar_at(self, position: QPointF) -> int | None:
        return next((place for place, box in enumerate(self.boxes()) if box.contains(position)), None)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._claim_height()

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not self.picture:
            return
        theme = current_theme()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.accent if self.hasFocus() else theme.accent_soft))
            painter.setBrush(QColor(theme.accent_soft))
            painter.drawRoundedRect(self.boxes()[self.current].adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            self.picture.paint(painter, QRectF(self.rect()), theme)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent) and self.picture:
            place = self._bar_at(QPointF(event.pos()))
            bar = None if place is None else self.picture.bars[place]
            QToolTip.showText(
                event.globalPos(), plain_tip(f"{bar.name}: {bar.figure} {bar.detail}" if bar else ""), self
            )
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (place := self._bar_at(event.position())) is not None:
            self.chosen.emit(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        rows = self.picture.rows(self.width(), self.height()) if self.picture else 0
        moves: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Left: -rows, Qt.Key.Key_Right: rows}
        if self.picture and event.key() in moves:
            self.chosen.emit(min(max(self.current + moves[event.key()], 0), len(self.picture.bars) - 1))
        else:
            super().keyPressEvent(event)
