"""A `RowsPicture` in the window, with the histogram and the curve of the row that is pointed at or selected."""

from PySide6.QtCore import QEvent, QPointF, QRect, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar

from desktop_app.ui.base.theme import current_theme
from desktop_app.ui.charts.odds import Series, Tail
from desktop_app.ui.charts.odds_chart import OddsChart
from desktop_app.ui.charts.odds_scene import OddsPicture
from desktop_app.ui.charts.rows import RowsPicture, RowsScene
from desktop_app.ui.charts.scene import MOVES, SceneView
from desktop_app.ui.widgets.basics import column, framed, plain_tip

_BAR = 10
_REST_MS = 350  # Before the detail floats up under the pointer.
_LOWEST_DETAIL, _TALLEST_DETAIL = 128, 300
_MOVES = MOVES | {Qt.Key.Key_Home: (-(10**6), 0), Qt.Key.Key_End: (10**6, 0)}  # To the first row, or the last.


class RowsChart(SceneView):
    """The detail lies below the rows. Where they leave no room for it, it floats over those that are not in use."""

    chosen = Signal(int, int)  # Row and column.
    sort_wanted = Signal(int, str)  # A column, and "mean" or "destroy"; or -1 and "name".

    def __init__(self) -> None:
        self.root = RowsScene()
        super().__init__(
            self.root, "Chart of rows", "The arrow keys select a profile and a target. Space hides the detail."
        )
        self.picture = RowsPicture()
        self._tail: Tail = "at least"
        self._pointed: tuple[int, int] | None = None
        self._floats = self._by_keyboard = self._must_reveal = False
        self.detail = OddsChart()
        self.detail.setMinimumSize(1, 1)
        self.detail.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._card = framed(column(self.detail, margin=5), "popup")
        self._card.setParent(self)
        self._resting = QTimer(self, singleShot=True, interval=_REST_MS)
        self._resting.timeout.connect(self._show_detail)
        self.bar = QScrollBar(Qt.Orientation.Vertical, self)
        self.bar.valueChanged.connect(self.redraw)

    def show_rows(self, picture: RowsPicture, selected: tuple[int, int] | None, tail: Tail) -> None:
        before, was = self.picture, self.root.selected
        # Scroll to what the user selects, but not after a row that has only changed its rank.
        if selected and was and picture.rows[selected[0]].name != before.rows[was[0]].name:
            self._must_reveal = {row.name for row in picture.rows} == {row.name for row in before.rows}
        self.picture, self.root.selected, self._tail = picture, selected, tail
        if self._pointed and (self._pointed[0] >= len(picture.rows) or self._pointed[1] >= len(picture.columns)):
            self._pointed = None
        self.redraw()

    def draw(self) -> None:
        root, picture, width, height = self.root, self.picture, self.width(), self.height()
        self._floats = root.height_for(picture, 1.15) + _LOWEST_DETAIL > height
        if not self._floats:
            detail = min(max(height - root.height_for(picture, 2.3), _LOWEST_DETAIL), _TALLEST_DETAIL)
            height = round(min(height - detail, root.height_for(picture, 2.6)))
        scrolls = root.height_for(picture, 1) + len(picture.rows) > height
        size, first = QSizeF(width - _BAR * scrolls, height), self.bar.value()
        root.show_rows(picture, size, current_theme(), first)
        if self._must_reveal and root.selected:
            first = min(max(first, root.selected[0] - root.count + 1), root.selected[0])
            if first != root.first:
                root.show_rows(picture, size, current_theme(), first)
        self._must_reveal = False
        self.bar.blockSignals(True)
        self.bar.setRange(0, len(picture.rows) - root.count)
        self.bar.setPageStep(root.count)
        self.bar.setValue(root.first)
        self.bar.blockSignals(False)
        self.bar.setGeometry(width - _BAR, round(root.top), _BAR, round(root.count * root.pitch))
        self.bar.setVisible(scrolls)
        self._show_detail()

    def _show_detail(self) -> None:
        root, picture = self.root, self.picture
        root.pointed = self._pointed and self._pointed[0]
        root.has_focus = self.hasFocus() and self._by_keyboard
        root.update()
        on_cell = self._pointed if self._pointed and self._pointed[1] >= 0 else None
        selected = root.selected or (0, 0)
        if self._floats:
            cell = None if self._resting.isActive() else on_cell or (root.selected if root.has_focus else None)
        else:
            cell = on_cell or ((self._pointed or selected)[0], selected[1])
        if cell is None or not picture.rows or picture.rows[cell[0]].scores[cell[1]] is None:
            self._card.hide()
            return
        self._card.setGeometry(self._place_for(*cell))
        self._card.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, self._floats)
        self.detail.show_odds(self._odds(*cell))
        self._card.show()

    def _place_for(self, row: int, column: int) -> QRect:
        root, width = self.root, self.width()
        if not self._floats:
            top = round(root.size.height())
            return QRect(0, top, width, min(self.height() - top, _TALLEST_DETAIL))
        box, wide, tall = root.box(row, column).toRect(), min(round(width - root.left) - _BAR, 520), _LOWEST_DETAIL + 8
        top = box.bottom() + 6 if box.bottom() + 6 + tall <= self.height() else box.top() - 6 - tall
        return QRect(min(box.left(), width - _BAR - wide), max(top, 0), wide, tall)

    def _odds(self, row: int, column: int) -> OddsPicture:
        """Beside the baseline, or else the best."""
        rows = self.picture.rows
        best = next((at for at, each in enumerate(rows) if (score := each.scores[column]) and score.is_best), row)
        shown = dict.fromkeys((row, best if self.picture.baseline in (None, row) else self.picture.baseline or 0))
        series = [
            Series(rows[at].name, rows[at].colour, score.distribution)
            for at in shown
            if (score := rows[at].scores[column])
        ]
        return OddsPicture(
            tuple(series),
            f"vs {self.picture.columns[column]}" * (len(self.picture.columns) > 1),
            tail=self._tail,
            side_by_side=True,
        )

    def _point_at(self, position: QPointF | None) -> None:
        found = self.root.at(position) if position else None
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if found else Qt.CursorShape.ArrowCursor)
        cell = found if found and found[0] >= 0 else None
        names = self.picture.rows[cell[0]].name if cell and cell[1] < 0 else ""
        self.setToolTip(plain_tip("Click to sort by this" if found and not cell else names))
        if cell != self._pointed:
            self._pointed = cell
            self._resting.start()
            self._show_detail()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())

    def leaveEvent(self, _event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._by_keyboard = False
        if event.button() != Qt.MouseButton.LeftButton or not (found := self.root.at(event.position())):
            return
        row, at = found
        if row >= 0:
            self.chosen.emit(row, at if at >= 0 else (self.root.selected or (0, 0))[1])
        else:
            self.sort_wanted.emit(
                at, "name" if at < 0 else "destroy" if self.root.is_on_chance(event.position()) else "mean"
            )

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.bar.wheelEvent(event)
        self._point_at(event.position())

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._by_keyboard = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self.redraw()

    def focusOutEvent(self, _event: QFocusEvent) -> None:
        self.redraw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        picture, selected = self.picture, self.root.selected
        if picture.rows and (move := _MOVES.get(event.key())):
            self._by_keyboard, self._pointed = True, None
            self._resting.stop()
            row, at = (selected[0] + move[0], selected[1] + move[1]) if selected else (0, 0)
            self.chosen.emit(min(max(row, 0), len(picture.rows) - 1), min(max(at, 0), len(picture.columns) - 1))
        elif event.key() == Qt.Key.Key_Space:
            self._by_keyboard = not self._by_keyboard
        else:
            event.ignore()
        self.redraw()
