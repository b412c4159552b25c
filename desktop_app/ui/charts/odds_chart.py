"""The chart in the window: an `OddsPicture` with a readout, zoom and range selection."""

import html
import math
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QPushButton

from desktop_app.model.basics.names import shortened
from desktop_app.model.basics.wording import percent
from desktop_app.ui.base.theme import current_theme
from desktop_app.ui.charts.odds_scene import OddsPicture, OddsScene
from desktop_app.ui.charts.scene import SceneView

_NARROWEST_ZOOM = 3
_ZOOM_STEP = 1.25
_MOST_READ_OUT = 16


class OddsChart(SceneView):
    """The wheel zooms and a drag pans; with `selects_ranges` a drag selects instead, and the right button pans.

    By keyboard: the arrows move the readout (with Shift, select), + and - zoom, and 0 goes back.
    """

    range_selected = Signal(object, object)  # Whole numbers that may be too large for a C int.

    def __init__(self, *, selects_ranges: bool = False) -> None:
        self._root = OddsScene()
        super().__init__(
            self._root, "Chart", "The arrow keys read chances, plus and minus zoom, and 0 resets the zoom."
        )
        self.odds = OddsPicture()
        self._plot = 0  # The one that the pointer is over.
        self._selects_ranges = selects_ranges
        self._cursor_at: int | None = None
        self._anchor: int | None = None
        self._grabbed: float | None = None
        self.reset_button = QPushButton("Reset zoom", self)
        self.reset_button.hide()
        self.reset_button.setToolTip("Or double-click the chart, or press 0")
        self.reset_button.clicked.connect(self.reset_zoom)

    def show_odds(self, odds: OddsPicture) -> None:
        """The user's zoom stays while the axis means the same and still has something in view."""
        zoom = self.odds.zoom if odds.axis_label == self.odds.axis_label else None
        low, high = odds.span(0)
        self.odds = replace(odds, zoom=zoom if zoom and zoom[0] < high and zoom[1] > low else None)
        self.redraw()

    def reset_zoom(self) -> None:
        self.odds = replace(self.odds, zoom=None)
        self.redraw()

    def draw(self) -> None:
        self._root.show_odds(self.odds, QSizeF(self.size()), current_theme())
        self.reset_button.setVisible(self.odds.zoom is not None)
        if self.odds.zoom:
            self.reset_button.adjustSize()
            corner = self._plot_area().topRight().toPoint()
            self.reset_button.move(corner.x() - self.reset_button.width(), corner.y() + 8)
        self._read_out(self._cursor_at)

    def _plot_area(self) -> QRectF:
        return QRectF(self._root.plots[self._plot if self.odds.side_by_side else 0].box.geometry())

    def _in_view(self) -> tuple[float, float]:
        return self.odds.zoom or self.odds.span()

    def _value_at(self, position: QPointF) -> float:
        (low, high), area = self._in_view(), self._plot_area()
        return float(low + (high - low) * (position.x() - area.left()) / max(area.width(), 1))

    def _outcome_near(self, value: float) -> int:
        low, high = self._in_view()
        return min(max(round(value), math.ceil(low)), math.floor(high))

    def _look_at(self, low: float, width: float) -> None:
        first, last = self.odds.span(0)
        width = min(max(width, _NARROWEST_ZOOM), last - first)
        low = min(max(low, first), last - width)
        self.odds = replace(self.odds, zoom=None if (low, low + width) == self.odds.span() else (low, low + width))
        self.redraw()

    def _zoom(self, factor: float, about: float) -> None:
        low, high = self._in_view()
        self._look_at(about - (about - low) / factor, (high - low) / factor)

    def _read_out(self, outcome: int | None) -> None:
        self._cursor_at = outcome = self._outcome_near(outcome) if outcome is not None and self.odds.series else None
        for plot in self._root.plots:
            plot.marks.cursor_at = outcome
            plot.marks.update()
        self.readout.setVisible(outcome is not None)
        if outcome is None:
            return
        (low, high), area = self._in_view(), self._plot_area()
        slot = area.width() / (high - low)
        x = area.left() + (outcome - low) * slot
        self.show_readout(self._readout_text(outcome), x - slot / 2, x + slot / 2, area.top() + 38)

    def _readout_text(self, outcome: int) -> str:
        theme = current_theme()
        number = '<td align="right">&nbsp;&nbsp;{}</td>'.format
        rows = [f"<td><b>N = {outcome:,}</b></td>{number('exactly')}{number(self.odds.tail)}"]
        series, foremost = self.odds.series, self.odds.foremost
        names = shortened([each.name for each in series], lambda text: len(text) <= 40)
        for place in sorted(range(len(series)), key=lambda at: at != foremost)[:_MOST_READ_OUT]:
            name, (_, colour, distribution) = names[place], series[place]
            tail = distribution.at_least if self.odds.tail == "at least" else distribution.at_most
            chances = (number(html.escape(percent(chance(outcome)))) for chance in (distribution.exactly, tail))
            mark = f'<span style="color:{theme.series_colour(colour).name()}">■</span>'
            rows.append(f"<td>{mark} {html.escape(name)}</td>{''.join(chances)}")
        return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"

    def _select_to(self, outcome: int) -> None:
        if self._anchor is not None:
            self.range_selected.emit(min(self._anchor, outcome), max(self._anchor, outcome))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom(_ZOOM_STEP ** (event.angleDelta().y() / 120), self._value_at(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        value = self._value_at(event.position())
        if self._selects_ranges and event.button() == Qt.MouseButton.LeftButton:
            self._anchor = self._outcome_near(value)
            self._select_to(self._anchor)
        else:
            self._anchor, self._grabbed = None, value

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._plot = int(2 * event.position().x() > self.width())
        value = self._value_at(event.position())
        if self._grabbed is not None:
            low, high = self._in_view()
            self._look_at(low + self._grabbed - value, high - low)
            return
        if event.buttons():
            self._select_to(self._outcome_near(value))
        self._read_out(round(value) if event.position().y() > self._plot_area().top() else None)

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self._anchor = self._grabbed = None

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        self.reset_zoom()

    def leaveEvent(self, _event: QEvent) -> None:
        self._read_out(None)

    def focusOutEvent(self, _event: QEvent) -> None:
        self._read_out(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        low, high = self._in_view()
        at = self._outcome_near((low + high) / 2) if self._cursor_at is None else self._cursor_at
        match event.key():
            case Qt.Key.Key_Left | Qt.Key.Key_Right:
                step = max(1, round((high - low) / 200)) * (1 if event.key() == Qt.Key.Key_Right else -1)
                selecting = self._selects_ranges and event.modifiers() & Qt.KeyboardModifier.ShiftModifier
                self._anchor = (at if self._anchor is None else self._anchor) if selecting else None
                if not low <= at + step <= high:
                    self._look_at(low + step, high - low)
                self._read_out(at + step)
                self._select_to(self._outcome_near(at + step))
            case Qt.Key.Key_Plus | Qt.Key.Key_Equal:
                self._zoom(_ZOOM_STEP, at)
            case Qt.Key.Key_Minus:
                self._zoom(1 / _ZOOM_STEP, at)
            case Qt.Key.Key_0 | Qt.Key.Key_Home:
                self.reset_zoom()
            case _:
                event.ignore()
