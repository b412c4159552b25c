"""From a switch to the redrawn window, against a keystroke in the same view, on the example army taken twice."""

import gc
import os
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

ROUNDS = 20
LABEL = "Marked Target"  # It changes every unit's attacks.


def main():
    if not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from desktop_app.ui.shell.main_window import MainWindow
    from tests.ui.driving import panel, settle

    app = QApplication([])
    gc.disable()  # As in the app, where a timer collects.
    sys.setswitchinterval(0.001)  # As in the app.
    with tempfile.TemporaryDirectory() as folder:
        window = MainWindow(Path(folder))
        window.resize(1366, 740)
        window.show()
        view = _show_army(window)
        print(f"A switch against a keystroke, {len(view.editor.setup.units)} units, 1366x740, {app.platformName()}")
        print("| Until | Keystroke | Switch | Switch, as a share of a keystroke |\n|---|---:|---:|---:|")
        distance, box = view.opponents.situation.distance, view.switches.boxes[LABEL]
        for name, done in (
            ("Army shows every unit's figures", lambda: len(view.appraisal.sketches) == len(view.appraisal.units)),
            ("Army shows every ability's worth too", lambda: not window.context.jobs.running()),
        ):
            _compare(name, window, distance, box, done)
        view.editor.compare(view.editor.setup.units[0])
        settle(window)
        weapons = panel(window, "Weapons")
        attacks, box = weapons.cards[0].stats.fields["attacks"], weapons.abilities.switches.boxes[LABEL]
        _compare("Compare is redrawn", window, attacks, box, lambda: not window.context.jobs.running())
        window.close()


def _show_army(window):
    from desktop_app.files.resources import resource_path
    from desktop_app.files.storage.workspaces import read_workspace
    from desktop_app.model.army.applying.sharing import without_army
    from desktop_app.model.library.collection import Collection, Member
    from desktop_app.ui.library.shelf import Shelf
    from tests.ui.driving import settle

    example = read_workspace(resource_path("examples", "An army and its abilities.oddsmith")).army
    units = [replace(without_army(unit), name=f"{unit.name} {copy}") for copy in "AB" for unit in example.units]
    army = Collection("army-1", "army", example.game, "Host", tuple(map(Member, units)), abilities=example.abilities)
    window.context.service(Shelf).put("import", army)
    view = window.show_view("Army")
    view.editor.choose(army.key)
    settle(window)
    return view


def _compare(name, window, field, box, done):
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    def keystroke():
        """Between a number and ten times that, so that the figures change."""
        field.setFocus()
        field.end(False)
        QTest.keyClick(field, Qt.Key.Key_Backspace if len(field.text()) > 1 else "0" if field.text() else "4")

    rounds = [[_seconds(window, act, done) for act in (keystroke, box.click)] for _ in range(ROUNDS)]
    key, switch = map(statistics.median, zip(*rounds, strict=True))
    print(f"| {name} | {key * 1000:.0f} ms | {switch * 1000:.0f} ms | {switch / key:.2f} |")


def _seconds(window, act, done):
    from PySide6.QtWidgets import QApplication

    from tests.benchmarks.bench_matrix import caches
    from tests.ui.driving import settle

    settle(window)
    # The same values come round again, and their results must not be waiting.
    for remembered in caches():
        if remembered.__module__.startswith(("desktop_app.model.advice", "desktop_app.model.army.loadout")):
            remembered.cache_clear()
    before, start = window.context.document.workspace, time.perf_counter()
    act()
    while not done():
        time.sleep(0.002)
        QApplication.processEvents()
    window.view.outdate()
    QApplication.processEvents()
    assert window.context.document.workspace != before
    return time.perf_counter() - start


if __name__ == "__main__":
    main()
