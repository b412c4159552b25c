"""The whole `oddsmith calc` process against a Python that only imports numpy."""

import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from desktop_app.cli.output import print_table
from tests.benchmarks.timing import best_times

ROOT = Path(__file__).parents[2]
BASELINE = 'python -c "import numpy"'


def main():
    cases = json.loads((ROOT / "tests" / "cases" / "matchups.json").read_text(encoding="utf-8"))
    matchup = next(case["matchup"] for case in cases if case["matchup"]["name"].startswith("bench-mixed"))
    with TemporaryDirectory() as folder:
        path = Path(folder, "matchup.json")
        path.write_text(json.dumps(matchup))
        # Both sides run from compiled bytecode, as they do once installed.
        environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        run = partial(subprocess.run, env=environment, cwd=ROOT, capture_output=True, check=True)
        calc = [sys.executable, "-m", "desktop_app", "calc", path]
        commands = {BASELINE: [sys.executable, "-c", "import numpy"], "calc": calc, "calc --json": [*calc, "--json"]}
        times = best_times({name: partial(run, command) for name, command in commands.items()}, rounds=20)
    rows = ([name, f"{seconds * 1000:.0f}", f"{seconds / times[BASELINE]:.2f}"] for name, seconds in times.items())
    print_table(["Process, on bench-mixed", "ms", "Ratio (target: 2 at most)"], rows)


if __name__ == "__main__":
    main()
