"""The row of controls above the Compare view's chart. Each chart shows only those that it needs."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from desktop_app.model.basics.wording import counted
from desktop_app.model.workspace.comparing.scoreboard import Scoreboard
from desktop_app.model.workspace.comparing.sweep import VARIABLES, variables_of, varied_in
from desktop_app.ui.base.context import Context
from desktop_app.ui.compare.results import Results
from desktop_app.ui.widgets.basics import Segments, add_item, menu_button, plain_tip, row, tool_button

_PLOTS = {
    "both": ("Both", "Bars and curves"),
    "histogram": ("Bars", "The chance of exactly N"),
    "curves": ("Curves", "The chance of at least N, or at most N"),
    "rows": ("Rows", "A row for each profile, and a column for each target"),
    "vary": ("Vary", "See who leads as Toughness, Save, distance or another thing changes"),
}
_SORTS = {
    "mean": "Highest mean",
    "destroy": "Chance to destroy",
    "points": "Mean for its points",
    "name": "Name",
    "listed": "As in the list",
}


class ChartControls(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._results, self._document = context.service(Results), context.document
        self.measure = Segments([("damage", "Damage"), ("slain", "Slain")], "Chart wounds lost, or models slain")
        self.plots = Segments([(key, text) for key, (text, _) in _PLOTS.items()])
        for key, (_, tip) in _PLOTS.items():
            self.plots.buttons[key].setToolTip(plain_tip(tip))
        self.option = menu_button("down", "", self._fill_options, "Sort")
        self.not_applied = tool_button("warning", "", lambda: context.dock_wanted.emit("Assumptions"), "Not applied")
        self.enlarge = tool_button(
            "enlarge", "Hide the panels, or bring them back (F11)", partial(context.room_wanted.emit, "")
        )
        self.setLayout(row(self.measure, self.plots, self.option, None, self.not_applied, self.enlarge, spacing=4))
        self.measure.chosen.connect(self._choose_measure)
        self.plots.chosen.connect(self._choose_plots)

    def show_board(self, board: Scoreboard) -> None:
        self.measure.setVisible(board.anything_dies)
        self.measure.show_value(board.measure)
        self.plots.show_value(board.plots)
        options = {
            "rows": ("Sort", "The order of the rows"),
            "vary": (VARIABLES[varied_in(board.workspace)].title.split()[0].removesuffix("'s"), "What to vary"),
        }
        text, tip = options.get(board.plots, (board.workspace.chart.tail.capitalize(), "What the curves add up"))
        self.option.setText(text)
        self.option.setToolTip(tip)
        self.option.setAccessibleName(tip)
        self.option.setEnabled(board.plots != "histogram")
        notes = {note for result in board.shown for note in result.notes}
        self.not_applied.setVisible(bool(notes))
        self.not_applied.setToolTip(f"{counted(len(notes), 'note')} on what these results leave out")

    def _change(self, **changes: Any) -> None:
        self._document.edit_chart("change chart", **changes)

    def _choose_measure(self, measure: str) -> None:
        if measure != self._document.workspace.chart.measure:
            self._change(measure=measure, threshold=None)

    def _choose_plots(self, plots: str) -> None:
        """In a crowd, choosing bars or curves keeps the rows away until they are chosen again."""
        board, before = self._results.board, self._document.workspace.chart.plots
        if plots == "rows" and board.is_crowded:
            self._change(plots="both" if before == "vary" else before, rows_take_over=True)
        else:
            self._change(plots=plots, rows_take_over=plots == "vary" or not board.is_crowded)

    def _fill_options(self, menu: QMenu) -> None:
        board = self._results.board
        chart = board.workspace.chart

        def offer(field: str, texts: dict[Any, str], chosen: object) -> None:
            for value, text in texts.items():
                add_item(menu, text, partial(self._change, **{field: value}), checked=value == chosen)

        if board.plots == "vary":
            offer(
                "varied",
                {key: VARIABLES[key].title for key in variables_of(board.workspace.game)},
                varied_in(board.workspace),
            )
        elif board.plots != "rows":
            offer("tail", {"at least": "At least", "at most": "At most"}, chart.tail)
        else:
            offer("sort", _SORTS, chart.sort)
            if len(board.columns) > 1:
                menu.addSeparator()
                targets = [(None, "all targets"), *enumerate(board.target_names)]
                offer("sort_target", {at: f"Against {name}" for at, name in targets}, chart.sort_target)
