"""Real army lists against each other, in both phases with their abilities applied: alone, in the window, as a command.

It reads the folder that ODDSMITH_SAMPLES names. Every cache is emptied before each matrix, but for the readings of
abilities' texts, which an army has had since its import. Times are CPU seconds, the best of a few rounds.
"""

import gc
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from desktop_app.cli.importing import Libraries
from desktop_app.files.unit_json import unit_to_json
from desktop_app.model.advice.matrix.grid import Matrix
from desktop_app.model.advice.matrix.setup import MatrixSetup
from desktop_app.model.advice.matrix.sides import ROLES, side_of, situations_in
from desktop_app.model.army.applying.sharing import in_army
from tests.benchmarks.bench_matrix import caches
from tests.benchmarks.timed_cases import cpu_seconds

GAME, ROUNDS = "40k-11", 3


def armies(samples):
    libraries = Libraries([samples / "catalogues" / f"{GAME}.zip"], GAME)
    lists = (libraries.read(path) for path in sorted((samples / "lists").glob("11-*.txt")))
    fielded = (in_army(army.on_the_table(), GAME, army.abilities) for army in lists)
    return [tuple(units) for units in fielded if len(units) >= 8]


def alone(setup):
    situations = situations_in(("shooting", "melee"), setup.situation, GAME)
    assert Matrix(GAME, situations, *(side_of(setup, role).entrants(role) for role in ROLES)).fill().complete


def in_the_window(window, setup):
    from tests.ui.driving import settle

    document = window.context.document
    document.edit("set up", replace(document.workspace, matrix=setup))
    settle(window)


def as_a_command(folder):
    files = [folder / f"{role}.json" for role in ROLES]
    line = [sys.executable, "-m", "desktop_app", "matrix", *files, "--phase", "both", "--json"]
    subprocess.run(line, check=True, capture_output=True)


def cold_seconds(work):
    for cache in caches():
        if "abilities" not in cache.__module__ and "readings" not in cache.__module__:
            cache.cache_clear()
    gc.collect()
    start = cpu_seconds()
    work()
    return cpu_seconds() - start


def main():
    if not os.environ.get("ODDSMITH_SAMPLES"):
        print("ODDSMITH_SAMPLES names no folder of samples.")
        return
    if not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from desktop_app.ui.shell.main_window import MainWindow

    lists, results, _app = armies(Path(os.environ["ODDSMITH_SAMPLES"])), [], QApplication([])
    gc.disable()  # As in the app, where a timer collects.
    with tempfile.TemporaryDirectory() as name:
        folder, window = Path(name), MainWindow(Path(name))
        window.resize(1366, 740)
        window.show()
        window.show_view("Matrix")
        print(f"{'Units':<10}{'Matrix':>10}{'Window':>10}{'Command':>10}")
        for attackers, targets in zip(lists, lists[1:] + lists[:1], strict=True):
            setup = MatrixSetup(attackers, targets, both_phases=True)
            for role, units in zip(ROLES, (attackers, targets), strict=True):
                (folder / f"{role}.json").write_text(json.dumps({"units": list(map(unit_to_json, units))}))
            sides = (partial(alone, setup), partial(in_the_window, window, setup), partial(as_a_command, folder))
            rounds = []
            for _ in range(ROUNDS):
                in_the_window(window, MatrixSetup(attackers[:1], targets[:1]))
                rounds.append([cold_seconds(work) for work in sides])
            results.append([min(each) for each in zip(*rounds, strict=True)])
            print(f"{f'{len(attackers)} x {len(targets)}':<10}" + "".join(f"{each:8.2f} s" for each in results[-1]))
        print(f"{'Median':<10}" + "".join(f"{median(each):8.2f} s" for each in zip(*results, strict=True)))
        window.context.jobs.drop_all()


if __name__ == "__main__":
    main()
