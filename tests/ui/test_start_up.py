"""What the window's first paint doesn't wait for."""

import subprocess
import sys

LAUNCH = """
import os, sys
from dataclasses import replace
from PySide6.QtWidgets import QApplication, QMainWindow
from desktop_app.cli import main
def instead_of_the_event_loop(app):
    print(*sys.modules)
    from tests.ui.driving import settle
    (window,) = (each for each in app.topLevelWidgets() if isinstance(each, QMainWindow))
    document = window.context.document
    document.edit("remove", replace(document.workspace, profiles=document.workspace.profiles[:2]))
    print(window.view.headline.text())
    while "pyqtgraph" not in sys.modules:
        settle(window)
    settle(window)
    print(len(window.view.chart.odds.series), window.view.chart.isVisible(), flush=True)
    os._exit(0)
QApplication.exec = instead_of_the_event_loop
main([])
"""
LATE = (
    *("numpy", "pyqtgraph", "gmpy2", "lxml", "openpyxl", "ssl"),
    *("desktop_app.files.importing", "desktop_app.model.dice.exact"),
    *("desktop_app.ui.export.figure", "desktop_app.ui.ranking", "desktop_app.ui.matrix", "desktop_app.ui.turn"),
)


def test_the_window_takes_an_edit_before_the_slow_parts_load(data_folder, pytestconfig):
    said = subprocess.check_output(
        [sys.executable, "-c", LAUNCH], cwd=pytestconfig.rootpath, encoding="utf-8", timeout=120
    )
    loaded, headline, chart = said.splitlines()
    assert set(LATE) & set(loaded.split()) == set()
    assert (headline, chart) == ("Working out the odds…", "2 True")
