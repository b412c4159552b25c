"""From a keystroke to the redrawn window, with few profiles and with many, against two frames at 60 Hz."""

import gc
import os
import statistics
import tempfile
import time
from pathlib import Path

TWO_FRAMES = 2 / 60
KEYSTROKES = 60


def main():
    if not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from desktop_app.files.generic import generic_attackers, generic_targets
    from desktop_app.model.workspace.document import Profile, Turn
    from desktop_app.ui.shell.main_window import MainWindow
    from tests.ui.driving import settle

    app = QApplication([])
    gc.disable()  # As in the app, where a timer collects.
    with tempfile.TemporaryDirectory() as folder:
        window = MainWindow(Path(folder))
        window.resize(1366, 740)
        window.show()
        document = window.context.document
        first, units = document.workspace, generic_attackers("40k-11")
        guns = [Profile(unit.name, (Turn(unit),)) for unit in units if unit.weapons[0].type == "ranged"] * 2
        many = first.with_added(*guns[:21]).with_targets_added(*generic_targets("40k-11")[::6])
        assert (len(many.profiles), len(many.targets)) == (24, 4)
        print(f"Keystroke to redrawn window, 1366x740, {app.platformName()}")
        print(
            "| Profiles | Targets | Typing in | Median | 95th percentile | Median CPU time | As a share of two frames |"
        )
        print("|---:|---:|---|---:|---:|---:|---:|")
        for workspace in (first, first.with_added(*guns[3:8]), many):
            document.load(workspace)
            settle(window)
            for name, field in _fields(window):
                times, busy = zip(*(_keystroke(window, field, step) for step in range(KEYSTROKES)), strict=True)
                median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
                size = f"{len(workspace.profiles)} | {len(workspace.targets)}"
                cpu = statistics.median(busy)
                figures = " | ".join(f"{each * 1000:.1f} ms" for each in (median, high, cpu))
                print(f"| {size} | {name} | {figures} | {cpu / TWO_FRAMES:.2f} |")
        window.close()


def _fields(window):
    from tests.ui.driving import panel

    panel(window, "Results")
    yield "a weapon", panel(window, "Weapons").cards[0].stats.fields["attacks"]
    yield "a target", panel(window, "Target").cards[0].stats.fields["wounds"]
    grid = panel(window, "Grid").grid
    grid.edit(grid.sheet.index(0, grid.sheet.keys.index("attacks")))
    yield "the grid", grid.field


def _keystroke(window, field, step):
    from PySide6.QtTest import QTest

    from desktop_app.model.army.loadout import build_loadout, outcome_of
    from tests.ui.driving import settle

    field.setFocus()
    field.selectAll()
    if step % 8 == 0:  # The digits come round again, and their results must not be waiting.
        outcome_of.cache_clear()
        build_loadout.cache_clear()
    settle(window)
    before = window.view.chart.odds
    digit = str(int(field.text()) % 9 + 1)
    start, cpu_start = time.perf_counter(), time.process_time()
    QTest.keyClick(field, digit)
    settle(window)
    elapsed = time.perf_counter() - start, time.process_time() - cpu_start
    assert window.view.chart.odds.series[0].distribution is not before.series[0].distribution
    return elapsed


if __name__ == "__main__":
    main()
