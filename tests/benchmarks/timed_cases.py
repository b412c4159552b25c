"""Times cases for `bench_against`, in whichever checkout is on the path: it reads a name, and writes CPU seconds.

Modules move between releases, so all that it can it takes from that checkout's own benchmarks.
"""

import gc
import json
import os
import resource
import subprocess
import sys
import time
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from desktop_app.files.importing import Catalogues, import_path, import_text
from tests.benchmarks import bench_advice as advice
from tests.benchmarks import bench_engine as engine
from tests.benchmarks import bench_matrix as matrix

BURST = 0.003  # Quick work is repeated for so many seconds.
MIXED = ("bench-mixed (40k-11)", "bench-mixed (40k-10)")


def engine_cases():
    fights = {name: engine.case(name) for name in (*engine.RIVALS, *MIXED)} | engine.LARGE
    return {f"engine: {name}": partial(engine.evaluate, fight) for name, fight in fights.items()}


def advice_cases(name):
    scenario = advice.matchup_from_json(written(name))
    weapons = scenario.attacks[0].unit.weapons
    six = advice.armed(scenario, [*weapons, *(replace(weapon, ap="0") for weapon in weapons)])
    parts = {"all": advice.advise, "order": advice.best_order, "re-roll": advice.best_reroll}
    parts |= {"buffs": advice.attack_buffs, "defences": advice.defence_buffs, "choices": advice.best_choices}
    cases = {part: partial(work, scenario, advice.GOAL) for part, work in parts.items()}
    cases["copies"] = partial(advice.copies_needed, scenario)
    cases["order of six pools"] = partial(advice.best_order, six, advice.GOAL)
    cases["split fire"] = partial(advice.best_split, scenario, advice.WALKER, "destroy")
    return {f"advice: {part}, {scenario.game}": partial(cold, work) for part, work in cases.items()}


def army_cases():
    return {
        f"armies: {name}, {game}": partial(matrix.together, game, phases, CACHES)
        for game in ("40k-11", "40k-10")
        for name, phases in matrix.PHASES.items()
    }


def process_cases(scratch):
    path = scratch / "matchup.json"
    path.write_text(json.dumps(written(MIXED[0])))
    cases = {"process: calc --json": partial(command, "calc", path, "--json")}
    for name in ("plain", "abilities"):
        files = [scratch / f"{name}-{side}.json" for side in ("attackers", "targets")]
        if not files[0].exists():
            continue
        if name == "abilities":
            options = {"to_keep": False}  # With the readings in the file, as the command takes them.
            if b"--no-abilities" not in command("matrix", "--help"):  # It reads none.
                files, options = [scratch / f"plain-{side}.json" for side in ("attackers", "targets")], {}
            cases["datasheets: abilities already read, shooting"] = partial(datasheets, files, "shooting", **options)
        for phase in ("shooting", "melee"):
            cases[f"datasheets: {name}, {phase}"] = partial(datasheets, files, phase)
        cases[f"datasheets: {name}, process"] = partial(command, "matrix", *files, "--json")
    return cases


def import_cases():
    rows = (f"Unit {at // 4},Gun {at},{at % 9 + 1},24,D6+{at % 3},3+,{at % 12 + 1},-1,2,Heavy" for at in range(400))
    sheet = "\n".join(["Unit,Weapon,Count,Range,A,BS,S,AP,D,Abilities", *rows])
    cases = {"import: a spreadsheet of 400 rows": partial(first_import, import_text, sheet)}
    if not os.environ.get("ODDSMITH_SAMPLES"):
        return cases
    samples = Path(os.environ["ODDSMITH_SAMPLES"])
    zips = sorted((samples / "catalogues").glob("*.zip"))
    for path in zips:
        cases[f"import: catalogues, {path.stem}"] = partial(first_import, import_path, path)
        cases[f"import: catalogues, {path.stem}, process"] = partial(command, "import", path)
    library = cache(lambda: Catalogues(tuple(sheet for path in zips for sheet in import_path(path).datasheets)))
    rosters, lists = (sorted((samples / kind).glob("[1a]*")) for kind in ("rosters", "lists"))  # Not those to refuse.
    return cases | {
        "import: every roster, alone": partial(armies, rosters, Catalogues),
        "import: every roster, with catalogues": partial(armies, rosters, library),
        "import: every text list": partial(armies, lists, library),
        "import: a list with --library, process": partial(command, "import", lists[0], "--library", zips[0]),
    }


def first_import(work, *arguments):
    """With nothing left in the readers' caches."""
    for name, module in list(sys.modules.items()):
        if name.startswith("desktop_app.files.importing"):
            for each in vars(module).values():
                getattr(each, "cache_clear", int)()
    work(*arguments)


def armies(paths, library):
    """Gives its own seconds, which leave out the catalogues."""
    catalogues = library()
    first_import(gc.collect)
    start = cpu_seconds()
    for path in paths:
        import_path(path, catalogues)
    return cpu_seconds() - start


def datasheets(files, phase, **options):
    """Gives its own seconds, which leave out the reading of the files."""
    side = type(matrix.side_of(matrix.SETUP, "attacker"))
    sides = [
        side(import_path(path, **options).units).entrants(role) for path, role in zip(files, matrix.ROLES, strict=True)
    ]
    cold(gc.collect)
    start = cpu_seconds()
    matrix.Matrix("40k-11", [matrix.Situation(phase)], *sides).fill()
    return cpu_seconds() - start


def written(name):
    return next(case["matchup"] for case in advice.CASES if case["matchup"]["name"] == name)


def cold(work):
    for kept in CACHES:
        kept.cache_clear()
    work()


def command(*words):
    line = [sys.executable, "-m", "desktop_app", *map(str, words)]
    return subprocess.run(line, capture_output=True, check=True).stdout


def cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds(work):
    calls, taken, start = 0, 0.0, cpu_seconds()
    while taken < BURST:
        if isinstance(own := work(), float):
            return own
        calls, taken = calls + 1, cpu_seconds() - start
    return taken / calls


if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):  # Both checkouts get the same core.
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    CASES = engine_cases() | advice_cases(MIXED[0]) | advice_cases(MIXED[1])
    CACHES = matrix.caches()
    CASES |= army_cases() | import_cases() | process_cases(Path(sys.argv[1]))
    gc.disable()  # As in the window, where a timer collects.
    print(json.dumps(list(CASES)), flush=True)
    for line in sys.stdin:
        CACHES[:] = matrix.caches()  # Some modules are imported only when they are needed.
        gc.collect(1)
        print(seconds(CASES[line.strip()]), flush=True)
