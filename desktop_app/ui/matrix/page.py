"""What the Matrix view's two pages have in common."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop_app.model.basics.table import Table
from desktop_app.model.workspace.briefing import Briefing
from desktop_app.ui.base.context import Context
from desktop_app.ui.charts.heat_map import HeatMap
from desktop_app.ui.charts.heat_map_chart import HeatMapChart
from desktop_app.ui.matrix.editing import Editor
from desktop_app.ui.matrix.results import MatrixResults
from desktop_app.ui.widgets.basics import prose

SEPARATOR = "  ·  "


class MapPage(QWidget):
    """A heat map with its controls. The view shows `tools` beside the switch between its pages."""

    tools: tuple[QWidget, ...]

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context, self.document = context, context.document
        self.results, self.editor = context.service(MatrixResults), Editor(context)
        self.chart = HeatMapChart()
        self.headline = prose(role="headline")
        self.headline.setAlignment(Qt.AlignmentFlag.AlignTop)

    def refresh(self) -> None:
        raise NotImplementedError

    def picture(self) -> HeatMap | None:
        """None until the results are all there, like `table`."""
        raise NotImplementedError

    def table(self) -> Table | None:
        raise NotImplementedError

    def excerpt(self) -> Mapping[str, object]:
        raise NotImplementedError

    def briefing(self) -> Briefing:
        raise NotImplementedError
