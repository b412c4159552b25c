"""A heat map in the window: tips on hover, a cell to pick by mouse or keyboard, and scrolling under fixed labels."""

import math

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QScrollBar, QToolTip, QWidget

from desktop_app.ui.base.theme import current_theme
from desktop_app.ui.charts.heat_map import Cell, HeatMap
from desktop_app.ui.charts.heat_map_layout import MapLayout
from desktop_app.ui.charts.scene import MOVES
from desktop_app.ui.widgets.basics import plain_tip

_BAR = 10


class HeatMapChart(QWidget):
    cell_chosen = Signal(int, int)  # Row and column, by a click, Enter or Space.
    label_chosen = Signal(int, int)  # The same for a label, if the map has `label_tip`. One of the two is -1.

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.heat_map: HeatMap | None = None
        self._unscrolled: MapLayout | None = None
        self._current: Cell = (0, 0)
        self._hovered: Cell | None = None
        self._by_keyboard = True
        self.across = QScrollBar(Qt.Orientation.Horizontal, self)
        self.down = QScrollBar(Qt.Orientation.Vertical, self)
        for bar in (self.across, self.down):
            bar.hide()
            bar.setCursor(Qt.CursorShape.ArrowCursor)
            bar.valueChanged.connect(self._scrolled)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(200, 140)
        self.setAccessibleName("Heat map")

    def show_map(self, heat_map: HeatMap | None) -> None:
        self.heat_map = heat_map if heat_map and heat_map.rows and heat_map.columns else None
        self._hovered = None
        self._arrange()
        self._current = self._within(self._current)

    def cell_box(self, row: int, column: int) -> QRectF:
        """Row or column -1 is that of the labels."""
        assert self._layout
        return self._layout.box(row, column)

    @property
    def _layout(self) -> MapLayout | None:
        return self._unscrolled and self._unscrolled.scrolled(self.across.value(), self.down.value())

    def _arrange(self) -> None:
        area = QRectF(self.rect())
        layout = self.heat_map.layout(area) if self.heat_map else None
        if self.heat_map and layout and not area.adjusted(0, 0, 1, 1).contains(layout.grid):
            layout = self.heat_map.layout(area.adjusted(0, 0, -_BAR, -_BAR))
        self._unscrolled = layout
        if layout:
            window, hidden = layout.window.toRect(), layout.grid.size() - layout.window.size()
            self.across.setGeometry(window.left(), window.bottom() + 1, window.width(), _BAR)
            self.down.setGeometry(window.right() + 1, window.top(), _BAR, window.height())
            _set_range(self.across, hidden.width(), window.width(), layout.cell.width())
            _set_range(self.down, hidden.height(), window.height(), layout.cell.height())
        else:
            self.across.hide()
            self.down.hide()
        self.update()

    def _scrolled(self) -> None:
        self._hovered = None
        self.update()

    def _within(self, cell: Cell) -> Cell:
        if self.heat_map is None:
            return cell
        first = -1 if self.heat_map.label_tip else 0
        rows, columns = self.heat_map.strength.shape
        row, column = min(max(cell[0], first), rows - 1), min(max(cell[1], first), columns - 1)
        return (row, column) if max(row, column) >= 0 else (-1, 0) if self._current[0] < 0 else (0, -1)

    def _step(self, rows: int, columns: int) -> None:
        row, column = self._current
        # Only a single step leads on to the labels.
        row = max(row + rows, 0) if rows < -1 else row + rows
        column = max(column + columns, 0) if columns < -1 else column + columns
        self._current = row, column = self._within((row, column))
        if layout := self._layout:
            box, window = layout.box(row, column), layout.window
            if column >= 0:
                _reveal(self.across, box.left() - window.left(), box.right() - window.right())
            if row >= 0:
                _reveal(self.down, box.top() - window.top(), box.bottom() - window.bottom())
        self._by_keyboard, self._hovered = True, None
        self.setAccessibleDescription(self._tip(self._current))
        self._show_tip(self._current)
        self.update()

    def _cell_at(self, position: QPointF) -> Cell | None:
        cell = self._layout.at(position) if self._layout else None
        return cell if cell and self.heat_map and (min(cell) >= 0 or self.heat_map.label_tip) else None

    def _tip(self, cell: Cell) -> str:
        tip = self.heat_map and (self.heat_map.tip if min(cell) >= 0 else self.heat_map.label_tip)
        return tip(*cell) if tip else ""

    def _show_tip(self, cell: Cell | None) -> None:
        if cell and self.heat_map:
            corner = self.mapToGlobal(self.cell_box(*cell).center()).toPoint()
            QToolTip.showText(corner, plain_tip(self._tip(cell)), self)
        else:
            QToolTip.hideText()

    def _choose(self) -> None:
        QToolTip.hideText()
        (self.cell_chosen if min(self._current) >= 0 else self.label_chosen).emit(*self._current)

    def _hover(self, cell: Cell | None) -> None:
        if cell != self._hovered:
            self._hovered = cell
            self.setCursor(Qt.CursorShape.PointingHandCursor) if cell and self._is_picked_from else self.unsetCursor()
            self.update()

    @property
    def _is_picked_from(self) -> bool:
        return self.receivers("2cell_chosen(int,int)") > 0

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            self._show_tip(self._cell_at(QPointF(event.pos())))
            return True
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
        elif event.type() == QEvent.Type.FocusIn:
            self._by_keyboard = True
        return super().event(event)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, _event: QPaintEvent) -> None:
        layout, theme = self._layout, current_theme()
        if self.heat_map is None or layout is None:
            return
        focused = self._current if self.hasFocus() and self._by_keyboard else None
        with QPainter(self) as painter:
            self.heat_map.paint_in(painter, layout, theme, self._hovered or focused)
            if focused:
                box = layout.box(*focused) & (layout.window if min(focused) >= 0 else layout.area)
                painter.setBrush(Qt.BrushStyle.NoBrush)
                for colour, style in ((theme.surface, Qt.PenStyle.SolidLine), (theme.text, Qt.PenStyle.DotLine)):
                    painter.setPen(QPen(QColor(colour), 2, style))
                    painter.drawRect(box.adjusted(1, 1, -1, -1))

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        sideways = abs(turn.x()) > abs(turn.y()) or event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        bar = self.across if sideways or self.down.isHidden() else self.down
        bar.wheelEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._cell_at(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._by_keyboard = False
        self.update()
        if event.button() == Qt.MouseButton.LeftButton and (cell := self._cell_at(event.position())):
            self._current = cell
            self._choose()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.heat_map and (move := MOVES.get(event.key())):
            self._step(*move)
        elif self.heat_map and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._choose()
        else:
            super().keyPressEvent(event)


def _set_range(bar: QScrollBar, hidden: float, shown: int, step: float) -> None:
    bar.setRange(0, math.ceil(hidden) if hidden > 1 else 0)
    bar.setPageStep(shown)
    bar.setSingleStep(math.ceil(step))
    bar.setVisible(bar.maximum() > 0)


def _reveal(bar: QScrollBar, past_start: float, past_end: float) -> None:
    """Scroll just enough to show what lies so far past the start and past the end of the window."""
    bar.setValue(bar.value() + (math.floor(past_start) if past_start < 0 else math.ceil(max(past_end, 0))))
