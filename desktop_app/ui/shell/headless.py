"""Draws a chart to a file with no window and no display."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from desktop_app.files.storage.writing import write_atomically
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.basics.errors import InputError
from desktop_app.model.workspace.briefing import comparison_briefing
from desktop_app.model.workspace.comparison import chart_title, compare, legend_names
from desktop_app.model.workspace.document import comparison_of
from desktop_app.ui.shell.requirements import check_qt

_MOST_SERIES = 60


def save_comparison_chart(scenarios: Sequence[Scenario], path: Path, *, phone: bool) -> None:
    if not 1 <= len(scenarios) <= _MOST_SERIES:
        raise InputError(f"A chart shows 1 to {_MOST_SERIES} matchups, and this file has {len(scenarios):,}.")
    check_qt(needs_display=False)

    from PySide6.QtWidgets import QApplication

    from desktop_app.files.storage.workspaces import excerpt_text
    from desktop_app.ui.charts.odds import Series
    from desktop_app.ui.charts.odds_scene import OddsPicture
    from desktop_app.ui.compare.view import AXIS_LABELS, CompareView, comparison_parts
    from desktop_app.ui.export.figure import Figure
    from desktop_app.ui.export.images import FORMATS

    draw = FORMATS.get(path.suffix.lower())
    if draw is None:
        raise InputError(f"{path.name}: a chart's name must end in .png, .svg or .pdf.")
    if QApplication.instance() is None:
        # Elsewhere the system's own platform needs no display, and only it finds the fonts.
        offscreen = sys.platform not in ("win32", "darwin") or os.environ.get("QT_QPA_PLATFORM") == "offscreen"
        QApplication(["oddsmith", "-platform", "offscreen"] if offscreen else ["oddsmith"])
    workspace = comparison_of(scenarios)
    comparison = compare(workspace)
    named = zip(legend_names(comparison.shown), comparison.shown, strict=True)
    series = tuple(Series(name, each.profile.colour, each.outcome.damage) for name, each in named)
    odds = OddsPicture(series, AXIS_LABELS["damage"], chart_title(scenarios, "damage"))
    carried = excerpt_text(CompareView.title, comparison_parts(workspace))
    write_atomically(
        path, draw(Figure(odds, odds.title, scenario=carried, briefing=comparison_briefing(comparison), phone=phone))
    )
