"""The pyqtgraph scene of an `OddsPicture`: its legend and plots. The window and the exports draw the same one."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtWidgets import QGraphicsItem

from desktop_app.ui.base.picture import chart_font
from desktop_app.ui.base.theme import LIGHT, Theme
from desktop_app.ui.charts.axes import RIGHT_MARGIN, ChanceAxis, WholeAxis
from desktop_app.ui.charts.legend import Legend, LegendEntry
from desktop_app.ui.charts.marks import Curves, Histogram, Marks, visible_part
from desktop_app.ui.charts.odds import ChartedOdds


class Plot:
    """A view box with its axes and marks. Placed by hand: a layout would settle only after the first paint."""

    def __init__(self, parent: pg.GraphicsObject, marks: type[Marks]) -> None:
        self.box = pg.ViewBox(parent, enableMouse=False, enableMenu=False, defaultPadding=0)
        self.box.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape, False)
        self.marks = marks(self.box)
        self.chances, self.outcomes = ChanceAxis(), WholeAxis()
        for axis in (self.chances, self.outcomes):
            axis.setParentItem(parent)
            axis.linkToView(self.box)

    def show(self, shown: bool) -> None:
        for item in (self.box, self.chances, self.outcomes):
            item.setVisible(shown)

    def place(self, area: QRectF) -> None:
        left, bottom = round(self.chances.maximumWidth()), round(self.outcomes.maximumHeight())
        inner = QRectF(area.adjusted(left, 0, -RIGHT_MARGIN, -bottom).toRect())
        self.box.setGeometry(inner)
        self.chances.setGeometry(QRectF(area.left(), inner.top(), left, inner.height()))
        self.outcomes.setGeometry(QRectF(inner.left(), inner.bottom(), inner.width(), bottom))


class OddsScene(pg.GraphicsObject):
    """The root item. It paints the words around the plots."""

    def __init__(self, *, stands_alone: bool = False) -> None:
        super().__init__()
        self._stands_alone = stands_alone
        self.histogram, self.curves = Plot(self, Histogram), Plot(self, Curves)
        self.plots: list[Plot] = []
        self._size = QSizeF()
        self._theme = LIGHT
        self._legend = Legend((), 0)
        self._captions: list[tuple[QRectF, Qt.AlignmentFlag, str]] = []

    def show_odds(self, odds: ChartedOdds, size: QSizeF, theme: Theme) -> None:
        """Update the items in place, which is several times quicker than building them anew."""
        self.prepareGeometryChange()
        self._size = size
        both = [self.histogram, self.curves]
        self.plots = {"both": both, "histogram": both[:1], "curves": both[1:]}[odds.plots]
        low, high = odds.zoom or odds.span()
        for plot in both:
            plot.show(plot in self.plots)
            plot.marks.odds = odds
            plot.marks.theme = plot.chances.theme = plot.outcomes.theme = theme
        self._theme = theme
        self._lay_out(odds)
        each = [series.distribution for series in odds.series]
        tallest = max((one.chances[visible_part(one, low, high)].max(initial=0) for one in each), default=0)
        top = min(max(tallest * 1.1, 1e-30), 1.04) if tallest else 1.0
        for plot, wanted in ((self.histogram, [[low, high], [0, top]]), (self.curves, [[low, high], [0, 1]])):
            if plot.box.viewRange() != wanted:
                plot.box.setRange(xRange=wanted[0], yRange=wanted[1])
        self.update()

    def _lay_out(self, odds: ChartedOdds) -> None:
        width, height = self._size.width(), self._size.height()
        line = QFontMetricsF(chart_font()).height()
        entries = [LegendEntry(name, colour, f"mean {one.mean:,.2f}") for name, colour, one in odds.series]
        self._legend = Legend(entries, width)
        if self._legend.height > height / 5 and not self._stands_alone:  # The table has the means too.
            self._legend = Legend([entry._replace(note="") for entry in entries], width)
        top = self._legend.height + 2
        each = max((height - top - line - 2) / len(self.plots), 3 * line + 24)
        left, right = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
        self._captions = [(QRectF(0, height - line, width, line), Qt.AlignmentFlag.AlignHCenter, odds.axis_label)]
        for plot in self.plots:
            caption = QRectF(0, top + 3, width - RIGHT_MARGIN, line)
            if plot is self.histogram:
                self._captions += [(caption, left, "Chance of exactly N"), (caption, right, "▼ mean")]
            else:
                self._captions.append((caption, left, f"Chance of {odds.tail} N"))
            plot.place(QRectF(0, top + line + 13, width, each - line - 13))
            top += each

    def boundingRect(self) -> QRectF:
        return QRectF(QPointF(), self._size)

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._legend.paint(painter, QPointF(), self._theme)
        painter.setPen(QColor(self._theme.muted))
        for box, alignment, text in self._captions:
            aside = alignment == Qt.AlignmentFlag.AlignRight
            painter.setFont(chart_font(0.92, bold=not aside))
            painter.drawText(box, alignment | Qt.AlignmentFlag.AlignVCenter, text)


class OddsPicture(ChartedOdds):
    """Charted odds as a `Picture`: what an `OddsChart` shows and an export draws."""

    def paint(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        scene, root = pg.GraphicsScene(), OddsScene(stands_alone=True)
        scene.addItem(root)
        root.show_odds(self, area.size(), theme)
        scene.render(painter, area, root.boundingRect())
        scene.deleteLater()
