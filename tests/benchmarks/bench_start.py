"""From launch to a window that takes input, to its numbers and to its chart, against the checkout ODDSMITH_OTHER.

With ODDSMITH_SAMPLES, each checkout first imports its catalogues into a library of its own. The checkouts take turns.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.bench_against import ROOT, Checkout

ROUNDS = 15
FILL_LIBRARY = """
import pathlib, sys
from importlib import import_module
room = "files.storage" if pathlib.Path("desktop_app/files/storage").is_dir() else "files"
arrivals, catalogues, folder = (
    import_module(f"desktop_app.{room}.library.{name}") for name in ("arrivals", "catalogues", "folder")
)
store = catalogues.CatalogueStore(folder.LibraryFolder(pathlib.Path(sys.argv[1], "library")))
for path in pathlib.Path(sys.argv[2], "catalogues").glob("*.zip"):
    store.save(arrivals.read_arrival(path, store, {}).revision)
"""
# The app starts as it always does. Only its event loop is replaced, by one that ends once the chart is drawn.
LAUNCH = """
import os, sys, time
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QMainWindow
from desktop_app.cli import main
def note():
    print(time.process_time(), time.time() - float(sys.argv[1]), flush=True)
class Watcher(QObject):
    painted = False
    def eventFilter(self, window, event):
        if event.type() not in (QEvent.Type.Expose, QEvent.Type.UpdateRequest) or self.painted:
            return False
        self.painted = True
        window.event(event)
        note()
        return True
def until_drawn(app):
    (window,) = (each for each in app.topLevelWidgets() if isinstance(each, QMainWindow))
    window.windowHandle().installEventFilter(watcher := Watcher())
    has_numbers = lambda: "highest mean" in window.view.headline.text()
    has_chart = lambda: "pyqtgraph" in sys.modules and window.view.chart.odds.series
    for is_up in (has_numbers, has_chart):
        while not (watcher.painted and is_up()):
            time.sleep(0.001)
            app.processEvents()
        window.repaint()
        note()
    os._exit(0)
QApplication.exec = until_drawn
main([])
"""
MOMENTS = ("Painted window", "Verdict and table", "Chart")
FIGURES = [f"{moment}, {clock}" for moment in MOMENTS for clock in ("CPU time", "wall clock")]


def launch(checkout):
    """The seconds of each of `FIGURES`."""
    command = [sys.executable, "-c", LAUNCH, str(time.time())]
    done = subprocess.run(command, cwd=checkout.folder, env=checkout.environment, capture_output=True, check=True)
    return list(map(float, done.stdout.split()))


def main():
    if not os.environ.get("ODDSMITH_OTHER"):
        print("ODDSMITH_OTHER names no other checkout.")
        return
    with tempfile.TemporaryDirectory() as scratch:
        both = [Checkout(folder, Path(scratch)) for folder in (ROOT, Path(os.environ["ODDSMITH_OTHER"]).resolve())]
        for number, checkout in enumerate(both):
            data = str(Path(scratch, f"data-{number}"))
            checkout.environment |= {"ODDSMITH_DATA": data, "QT_QPA_PLATFORM": "offscreen"}
            if samples := os.environ.get("ODDSMITH_SAMPLES"):
                command = [sys.executable, "-c", FILL_LIBRARY, data, Path(samples).resolve()]
                subprocess.run(command, cwd=checkout.folder, env=checkout.environment, check=True)
            launch(checkout)  # Compiles it.
        ours, other = zip(*([launch(checkout) for checkout in both] for _ in range(ROUNDS)), strict=True)
    print("| From launch, median | This | Other | Ratio |\n|---|---:|---:|---:|")
    for at, figure in enumerate(FIGURES):
        new, old = (statistics.median(each[at] for each in times) for times in (ours, other))
        print(f"| {figure} | {new:.2f} s | {old:.2f} s | {new / old:.2f} |")


if __name__ == "__main__":
    main()
