"""A heat map in the window: tips on hover, and a cell to pick by mouse or keyboard."""

import math

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from desktop_app.ui.charts.heat_map import Cell, HeatMap
from desktop_app.ui.theme import current_theme
from desktop_app.ui.widgets.basics import plain_tip

_MOVES: dict[int, Cell] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}


class HeatMapChart(QWidget):
    cell_chosen = Signal(int, int)  # Row and column, by a click, Enter or Space.

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.heat_map: HeatMap | None = None
        self._current: Cell = (0, 0)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumSize(200, 140)
        self.setAccessibleName("Heat map")

    def show_map(self, heat_map: HeatMap | None) -> None:
        self.heat_map = heat_map if heat_map and heat_map.rows and heat_map.columns else None
        self._move_to(self._current)

    def cell_box(self, row: int, column: int) -> QRectF:
        assert self.heat_map
        return self.heat_map.cell_box(self.heat_map.grid(QRectF(self.rect())), row, column)

    def _move_to(self, cell: Cell) -> None:
        if self.heat_map:
            rows, columns = self.heat_map.strength.shape
            self._current = (min(max(cell[0], 0), rows - 1), min(max(cell[1], 0), columns - 1))
        self.update()

    def _cell_at(self, position: QPointF) -> Cell | None:
        if self.heat_map is None or (first := self.cell_box(0, 0)).isEmpty():
            return None
        row = math.floor((position.y() - first.top()) / first.height())
        column = math.floor((position.x() - first.left()) / first.width())
        return (
            (row, column) if 0 <= row < len(self.heat_map.rows) and 0 <= column < len(self.heat_map.columns) else None
        )

    def _show_tip(self, cell: Cell | None) -> None:
        if cell and self.heat_map:
            corner = self.mapToGlobal(self.cell_box(*cell).center()).toPoint()
            QToolTip.showText(corner, plain_tip(self.heat_map.tip(*cell)), self)
        else:
            QToolTip.hideText()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            self._show_tip(self._cell_at(QPointF(event.pos())))
            return True
        return super().event(event)

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.heat_map is None:
            return
        with QPainter(self) as painter:
            self.heat_map.paint(painter, QRectF(self.rect()), current_theme())
            if self.hasFocus():
                painter.setPen(QPen(QColor(current_theme().text), 1.5, Qt.PenStyle.DotLine))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(self.cell_box(*self._current))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if cell := self._cell_at(event.position()):
            self._move_to(cell)
            self.cell_chosen.emit(*cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.heat_map and (move := _MOVES.get(event.key())):
            self._move_to((self._current[0] + move[0], self._current[1] + move[1]))
            self._show_tip(self._current)
        elif self.heat_map and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.cell_chosen.emit(*self._current)
        else:
            super().keyPressEvent(event)
