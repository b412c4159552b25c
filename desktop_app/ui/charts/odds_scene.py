"""The pyqtgraph scene of an `OddsPicture`: its legend and plots. The window and the exports draw the same one."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from desktop_app.model.basics.wording import fixed
from desktop_app.ui.base.picture import chart_font
from desktop_app.ui.base.theme import Theme
from desktop_app.ui.charts.axes import RIGHT_MARGIN, ChanceAxis, WholeAxis
from desktop_app.ui.charts.baseline import from_baseline
from desktop_app.ui.charts.legend import Legend, LegendEntry
from desktop_app.ui.charts.marks import Curves, Histogram, Marks, visible_part
from desktop_app.ui.charts.odds import ChartedOdds
from desktop_app.ui.charts.scene import Scene, view_box
from desktop_app.ui.widgets.names import fitted


class Plot:
    """A view box with its axes and marks."""

    def __init__(self, parent: pg.GraphicsObject, marks: type[Marks]) -> None:
        self.box = view_box(parent)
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


class OddsScene(Scene):
    """It paints the words around the plots."""

    def __init__(self, *, stands_alone: bool = False) -> None:
        super().__init__()
        self._stands_alone = stands_alone
        self.histogram, self.curves = Plot(self, Histogram), Plot(self, Curves)
        self.plots: list[Plot] = []
        self._legend = Legend((), 0)
        self._captions: list[tuple[QRectF, Qt.AlignmentFlag, str]] = []

    def show_odds(self, odds: ChartedOdds, size: QSizeF, theme: Theme) -> None:
        """Update the items in place, which is several times quicker than building them anew."""
        self.take_room(size, theme)
        both = [self.histogram, self.curves]
        self.plots = {"both": both, "histogram": both[:1], "curves": both[1:]}[odds.plots]
        low, high = odds.zoom or odds.span()
        for plot in both:
            plot.show(plot in self.plots)
            plot.marks.odds = odds
            plot.marks.theme = plot.chances.theme = plot.outcomes.theme = theme
        self._lay_out(odds)
        each = [series.distribution for series in odds.series]
        tallest = max((one.chances[visible_part(one, low, high)].max(initial=0) for one in each), default=0)
        top = min(max(tallest * 1.1, 1e-30), 1.04) if tallest else 1.0
        for plot, wanted in ((self.histogram, [[low, high], [0, top]]), (self.curves, [[low, high], [0, 1]])):
            if plot.box.viewRange() != wanted:
                plot.box.setRange(xRange=wanted[0], yRange=wanted[1])

    def _lay_out(self, odds: ChartedOdds) -> None:
        width, height = self.size.width(), self.size.height()
        line = QFontMetricsF(chart_font()).height()
        entries = [
            LegendEntry(name, colour, _mean_note(odds, place)) for place, (name, colour, _) in enumerate(odds.series)
        ]
        rows = 1 if odds.side_by_side else max(1, int(height / (3 if self._stands_alone else 6) // (line + 4)))
        self._legend = Legend(entries, width, most_rows=rows, foremost=odds.foremost)
        if not self._legend.is_whole:  # The table has the means too.
            bare = [entry._replace(note="") for entry in entries]
            self._legend = Legend(bare, width, most_rows=rows, foremost=odds.foremost)
        top, count = self._legend.height + 2, len(self.plots)
        left, right = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
        if odds.side_by_side:
            areas = [QRectF(at * width / count, top - 3, width / count, height - top + 3) for at in range(count)]
            self._captions = []
        else:
            each = max((height - top - line - 2) / count, 3 * line + 24)
            areas = [QRectF(0, top + at * each, width, each) for at in range(count)]
            self._captions = [(QRectF(0, height - line, width, line), Qt.AlignmentFlag.AlignHCenter, odds.axis_label)]
        for plot, area in zip(self.plots, areas, strict=True):
            caption = QRectF(area.left(), area.top() + 3, area.width() - RIGHT_MARGIN, line)
            if plot is self.histogram:
                self._captions += [(caption, left, "Chance of exactly N"), (caption, right, "▼ mean")]
            else:
                self._captions.append((caption, left, f"Chance of {odds.tail} N"))
                if odds.side_by_side:  # There is no line for it below.
                    room = caption.width() - QFontMetricsF(chart_font(bold=True)).horizontalAdvance(
                        self._captions[-1][2]
                    )
                    self._captions.append((caption, right, fitted((odds.axis_label,), chart_font(0.92), room)[0]))
            plot.place(area.adjusted(0, line + (11 if odds.side_by_side else 13), 0, 0))

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._legend.paint(painter, QPointF(), self.theme)
        painter.setPen(QColor(self.theme.muted))
        for box, alignment, text in self._captions:
            aside = alignment == Qt.AlignmentFlag.AlignRight
            painter.setFont(chart_font(0.92, bold=not aside))
            painter.drawText(box, alignment | Qt.AlignmentFlag.AlignVCenter, text)


def _mean_note(odds: ChartedOdds, place: int) -> str:
    mean = odds.series[place].distribution.mean
    if odds.baseline is None:
        return f"mean {fixed(mean)}"
    return (
        f"baseline {fixed(mean)}"
        if place == odds.baseline
        else from_baseline(mean - odds.series[odds.baseline].distribution.mean)
    )


class OddsPicture(ChartedOdds):
    """Charted odds as a `Picture`: what an `OddsChart` shows and an export draws."""

    def paint(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        root = OddsScene(stands_alone=True)
        root.show_odds(self, area.size(), theme)
        root.render(painter, area)
