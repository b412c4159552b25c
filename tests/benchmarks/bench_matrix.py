"""The matrix of two 2,000-point armies, against evaluating each of its matchups alone.

Every cache in the app is emptied before each matrix, and on the other side before each matchup.
"""

import json
import subprocess
import sys
import tempfile
from functools import partial
from itertools import product
from pathlib import Path

from desktop_app.files.resources import resource_path
from desktop_app.files.storage.workspaces import read_workspace
from desktop_app.files.unit_json import unit_to_json
from desktop_app.model.advice.matrix.grid import Matrix
from desktop_app.model.advice.matrix.sides import ROLES, side_of
from desktop_app.model.army.loadout import build_loadout, outcome_of
from desktop_app.model.rules.situation import Situation
from tests.benchmarks.timing import best_times

SETUP = read_workspace(resource_path("examples", "Two armies.oddsmith")).matrix
PHASES = {"shooting": ["shooting"], "melee": ["melee"], "both": ["shooting", "melee"]}
ROUNDS = 5


def caches():
    """Those of the rules' own spellings stay: they hold no user's data, and are filled once in a process."""
    modules = [module for name, module in sys.modules.items() if name.startswith("desktop_app.model")]
    found = {each for module in modules for each in vars(module).values() if hasattr(each, "cache_clear")}
    return [each for each in found if each.cache_parameters()["maxsize"]]


def blank_matrix(game, phases):
    sides = (side_of(SETUP, role).entrants(role) for role in ROLES)
    return Matrix(game, [Situation(phase) for phase in phases], *sides)


def together(game, phases, known):
    for cache in known:
        cache.cache_clear()
    return blank_matrix(game, phases).fill().values["damage"].ravel().tolist()


def alone(scenarios, known):
    means = []
    for scenario in scenarios:
        for cache in known:
            cache.cache_clear()
        means.append(outcome_of(build_loadout(scenario).matchup).damage.mean)
    return means


def whole_process():
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{role}.json") for role in ROLES]
        for path, role in zip(paths, ROLES, strict=True):
            units = [unit_to_json(unit) for unit in side_of(SETUP, role).units]
            path.write_text(json.dumps({"units": units}), encoding="utf-8")
        command = [sys.executable, "-m", "desktop_app", "matrix", *map(str, paths), "--json"]
        (seconds,) = best_times(
            {"": partial(subprocess.run, command, check=True, capture_output=True)}, ROUNDS
        ).values()
    print(f"\noddsmith matrix, shooting, as a whole process: {seconds:.2f} s")


def main():
    known = caches()
    print(f"{len(SETUP.attackers)} attackers against {len(SETUP.targets)} targets\n")
    print(f"{'Game':<8}{'Phase':<10}{'Matrix':>9}{'Each alone':>13}{'Ratio':>8}")
    for game, (name, phases) in product(("40k-11", "40k-10"), PHASES.items()):
        blank = blank_matrix(game, phases)
        scenarios = [blank.scenario(*place) for place in product(*map(range, blank.values["damage"].shape))]
        sides = {"together": partial(together, game, phases, known), "alone": partial(alone, scenarios, known)}
        assert all(abs(a - b) < 1e-9 for a, b in zip(sides["together"](), sides["alone"](), strict=True))
        shared, single = best_times(sides, ROUNDS).values()
        print(f"{game:<8}{name:<10}{shared:7.2f} s{single:11.2f} s{single / shared:7.1f}x")
    whole_process()


if __name__ == "__main__":
    main()
