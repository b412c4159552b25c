"""Draws a chart to a file with no window and no display."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from desktop_app.files.storage.writing import write_atomically
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.basics.errors import InputError
from desktop_app.model.workspace.comparing.scoreboard import scoreboard_of
from desktop_app.model.workspace.document import comparison_of
from desktop_app.ui.shell.requirements import check_qt

_MOST_SERIES = 60


def save_comparison_chart(scenarios: Sequence[Scenario], path: Path, *, phone: bool) -> None:
    if not 1 <= len(scenarios) <= _MOST_SERIES:
        raise InputError(f"A chart shows 1 to {_MOST_SERIES} matchups, and this file has {len(scenarios):,}.")
    check_qt(needs_display=False)

    from PySide6.QtWidgets import QApplication

    from desktop_app.files.storage.workspaces import excerpt_text
    from desktop_app.ui.compare.chart.pictures import briefing_for, picture_of
    from desktop_app.ui.compare.view import CompareView, comparison_parts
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
    board = scoreboard_of(workspace)
    picture = picture_of(board)
    carried = excerpt_text(CompareView.title, comparison_parts(workspace))
    write_atomically(
        path, draw(Figure(picture, picture.title, scenario=carried, briefing=briefing_for(board), phone=phone))
    )
