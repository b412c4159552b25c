"""The Compare view's three charts, of which one shows at a time."""

from dataclasses import replace

from PySide6.QtWidgets import QStackedWidget

from desktop_app.model.workspace.briefing import Briefing
from desktop_app.model.workspace.comparing.scoreboard import Scoreboard
from desktop_app.model.workspace.comparing.sweep import Sweep
from desktop_app.ui.charts.lines import LinesChart, LinesPicture
from desktop_app.ui.charts.odds_chart import OddsChart
from desktop_app.ui.charts.odds_scene import OddsPicture
from desktop_app.ui.charts.rows_chart import RowsChart
from desktop_app.ui.compare.chart import pictures


class ChartStack(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self.odds, self.rows, self.lines = OddsChart(), RowsChart(), LinesChart()
        for chart in (self.odds, self.rows, self.lines):
            self.addWidget(chart)

    def show_board(self, board: Scoreboard, target_at: int, selected: int | None) -> None:
        self.setCurrentWidget({"rows": self.rows, "vary": self.lines}.get(board.plots, self.odds))
        self.odds.show_odds(pictures.odds_picture(board, target_at, selected))
        if board.plots == "rows":
            place = next((at for at, entry in enumerate(board.ranked) if entry.position == selected), None)
            cell = None if place is None else (place, target_at)
            self.rows.show_rows(pictures.rows_picture(board), cell, board.workspace.chart.tail)

    def show_sweep(self, sweep: Sweep | None, against: str, selected: int | None) -> None:
        picture = pictures.lines_picture(sweep, selected) if sweep else LinesPicture()
        self.lines.show_lines(replace(picture, up=picture.up + against))

    def picture(self, board: Scoreboard, target_at: int) -> pictures.ComparisonPicture:
        picture = pictures.picture_of(board, target_at)
        return replace(picture, zoom=self.odds.odds.zoom) if isinstance(picture, OddsPicture) else picture

    def briefing(self, board: Scoreboard, target_at: int) -> Briefing:
        return pictures.briefing_for(board, target_at)
