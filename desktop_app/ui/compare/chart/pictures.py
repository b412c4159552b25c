"""A comparison's charts as pictures. The window, its exports and the command line all take them from here."""

from dataclasses import replace

import numpy as np

from desktop_app.model.workspace.briefing import Briefing, comparison_briefing
from desktop_app.model.workspace.comparing.comparison import MEASURES, chart_title, legend_names
from desktop_app.model.workspace.comparing.scoreboard import Scoreboard
from desktop_app.model.workspace.comparing.sweep import Sweep, sweep_of, varied_in
from desktop_app.ui.charts.lines import Curve, Lead, LinesPicture
from desktop_app.ui.charts.odds import Series
from desktop_app.ui.charts.odds_scene import OddsPicture
from desktop_app.ui.charts.rows import Row, RowsPicture, Score

ComparisonPicture = OddsPicture | RowsPicture | LinesPicture

_AXIS_LABELS = {"damage": "N: damage (wounds lost)", "slain": "N: models slain"}
_MOST_IN_COLOUR = 6  # With more lines, only those that lead somewhere are.


def picture_of(board: Scoreboard, target_at: int = 0) -> ComparisonPicture:
    """The chart that its settings ask for, with its title. Only the rows show every target."""
    if board.plots == "rows":
        return replace(rows_picture(board), title=board.title)
    shown = board.columns[target_at].shown
    title = chart_title([result.scenario for result in shown], board.measure)
    if board.plots != "vary":
        return replace(odds_picture(board, target_at), title=title)
    sweep = sweep_of(shown, varied_in(board.workspace), board.measure)
    return replace(lines_picture(sweep), title=f"{title}, by {sweep.variable.title.lower()}")


def briefing_for(board: Scoreboard, target_at: int = 0) -> Briefing:
    """The words that go with `picture_of`."""
    if board.plots == "rows":
        return comparison_briefing(board.columns, board.verdict())
    comparison = board.columns[target_at]
    if board.plots != "vary":
        return comparison_briefing([comparison], Scoreboard(comparison.workspace, [comparison]).verdict())
    sweep = sweep_of(comparison.shown, varied_in(board.workspace), board.measure)
    return comparison_briefing([comparison], sweep.verdict(), sweep.problems)


def odds_picture(board: Scoreboard, target_at: int, selected: int | None = None) -> OddsPicture:
    """In a crowd, the profile at the position `selected` is brought out."""
    shown, chart = board.columns[target_at].shown, board.workspace.chart
    named = zip(legend_names(shown), shown, strict=True)
    series = tuple(Series(name, each.profile.colour, each.measured(board.measure)) for name, each in named)
    places = {each.position: place for place, each in enumerate(shown)}
    return OddsPicture(
        series,
        _AXIS_LABELS[board.measure] + (f" against {board.target_names[target_at]}" if len(board.columns) > 1 else ""),
        tail=chart.tail,
        plots=chart.plots if chart.plots in ("histogram", "curves") else "both",
        foremost=places.get(selected) if selected is not None and len(shown) > _MOST_IN_COLOUR - 1 else None,
        baseline=places.get(board.baseline.position) if board.baseline else None,
    )


def rows_picture(board: Scoreboard) -> RowsPicture:
    ranked, baseline, rows = board.ranked, board.baseline, []
    for entry in ranked:
        scores = (
            result
            and Score(
                result.measured(board.measure),
                result.outcome.destroyed if result.outcome.can_die else None,
                len(ranked) > 1 and board.wins(entry, at),
            )
            for at, result in enumerate(entry.results)
        )
        rows.append(Row(entry.name, entry.profile.colour, tuple(scores)))
    pinned = next((place for place, entry in enumerate(ranked) if entry is baseline), None)
    return RowsPicture(tuple(rows), tuple(board.target_names), MEASURES[board.measure].capitalize(), pinned)


def lines_picture(sweep: Sweep, selected: int | None = None) -> LinesPicture:
    """With a baseline, each line is its difference from that."""
    base = next((line for line in sweep.lines if line.result.profile.baseline), None)
    floor = base.means if base else (0.0,) * len(sweep.steps)
    leading = {each.leaders[0] for each in sweep.stretches if len(each.leaders) == 1}
    names = legend_names([line.result for line in sweep.lines])
    curves = tuple(
        Curve(
            names[at],
            line.result.profile.colour,
            tuple(mean - below for mean, below in zip(line.means, floor, strict=True)),
            len(names) <= _MOST_IN_COLOUR or at in leading or line is base or line.result.position == selected,
        )
        for at, line in enumerate(sweep.lines)
    )
    leads = tuple(
        Lead(first, last, leaders[0] if len(leaders) == 1 else None)
        for first, last, leaders in sweep.stretches
        if leaders and len(curves) > 1
    )
    crossings = tuple(
        (at, mean - float(np.interp(at, range(len(floor)), floor)), takes_lead)
        for at, mean, takes_lead in sweep.crossings()
    )
    up = f"Mean {MEASURES[sweep.measure]}" + " over the baseline" * bool(base)
    return LinesPicture(curves, tuple(sweep.labels), sweep.variable.title, up, leads, crossings, sweep.present)
