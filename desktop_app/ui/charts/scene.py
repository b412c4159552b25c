"""What the pyqtgraph charts share. Each has one root item, which the window and the exports both draw."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QGraphicsItem, QLabel

from desktop_app.ui.base.theme import LIGHT, Theme, current_theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
CENTRE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine

_FAR = 10**6
# The rows and columns by which each key moves through a chart's cells.
MOVES: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_PageUp: (-10, 0),
    Qt.Key.Key_PageDown: (10, 0),
    Qt.Key.Key_Home: (0, -_FAR),
    Qt.Key.Key_End: (0, _FAR),
}


def write(painter: QPainter, box: QRectF, text: str, font: QFont, colour: QColor | str, align: int = LEFT) -> None:
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, align, text)


def view_box(parent: pg.GraphicsObject) -> pg.ViewBox:
    """It is placed by hand, since a layout would settle only after the first paint. An SVG gets clipping wrong."""
    box = pg.ViewBox(parent, enableMouse=False, enableMenu=False, defaultPadding=0)
    box.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape, False)
    return box


class BoxItem(pg.GraphicsObject):
    """Fills a view box, and paints in pixels."""

    def __init__(self, box: pg.ViewBox) -> None:
        super().__init__()
        self._bounds = QRectF()
        self.box = box
        self.setParentItem(box)
        box.sigResized.connect(self._follow_size)

    def _follow_size(self) -> None:
        self.prepareGeometryChange()
        self._bounds = QRectF(0, 0, self.box.width(), self.box.height()).adjusted(-6, -8, 6, 2)

    def boundingRect(self) -> QRectF:
        """Qt also asks while it destroys the box, when a word to that would crash."""
        return self._bounds


class Scene(pg.GraphicsObject):
    """A chart's root item."""

    def __init__(self) -> None:
        super().__init__()
        self.size, self.theme = QSizeF(), LIGHT

    def take_room(self, size: QSizeF, theme: Theme) -> None:
        self.prepareGeometryChange()
        self.size, self.theme = size, theme
        self.update()

    def boundingRect(self) -> QRectF:
        return QRectF(QPointF(), self.size)

    def render(self, painter: QPainter, area: QRectF) -> None:
        """For an export. The item is of no use afterwards."""
        scene = pg.GraphicsScene()
        scene.addItem(self)
        scene.render(painter, area, self.boundingRect())
        scene.deleteLater()


class SceneView(pg.GraphicsView):
    """Shows a `Scene`, and has it redrawn for a new size or theme."""

    def __init__(self, root: Scene, name: str, keys: str) -> None:
        self._is_ready = False  # pyqtgraph sends events while it is set up.
        super().__init__(background=current_theme().surface)
        self.addItem(root)
        self.setAcceptDrops(False)  # The window takes them.
        self.setMinimumSize(260, 200)
        self.setAccessibleName(name)
        self.setAccessibleDescription(keys)
        self.readout = QLabel(self, textFormat=Qt.TextFormat.RichText, margin=6)
        self.readout.hide()
        self.readout.setProperty("role", "popup")
        self.readout.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def draw(self) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        if self._is_ready and self.isVisible():
            self.draw()

    def show_readout(self, text: str, left: float, right: float, top: float) -> None:
        """Beside the stretch from `left` to `right`, on the side with more room."""
        self.readout.setText(text)
        self.readout.adjustSize()
        x = right + 8 if left + right < self.width() else left - 8 - self.readout.width()
        x, top = min(x, self.width() - self.readout.width()), min(top, self.height() - self.readout.height())
        self.readout.move(round(max(0, x)), round(max(0, top)))
        self.readout.show()

    def sizeHint(self) -> QSize:
        return QSize(640, 400)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._is_ready = True
        self.draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.redraw()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and hasattr(self, "readout"):
            self.setBackground(current_theme().surface)
            self.redraw()
