"""Importing a whole game's catalogues against the bare parser, and the time that a roster or a list takes.

It reads the folder that ODDSMITH_SAMPLES names. Each side runs in a fresh process, so that no cache is warm.
"""

import json
import os
import subprocess
import sys
import time
import zipfile
from collections import deque
from pathlib import Path

from lxml import etree

from desktop_app.cli.output import print_table
from desktop_app.files.importing import Catalogues, import_path
from desktop_app.model.basics.errors import InputError

ROUNDS = 7


def parse(path):
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if name.endswith((".json", ".cat", ".gst")):
                yield (json.loads if name.endswith(".json") else etree.fromstring)(archive.read(name))


SIDES = {
    "kept": lambda path: list(parse(path)),  # As anything that follows links between files must.
    "dropped": lambda path: deque(parse(path), maxlen=0),
    "import": import_path,
}


def measure(side, path):
    import resource

    start = time.process_time()
    result = SIDES[side](Path(path))
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(json.dumps([seconds, peak, len(getattr(result, "units", ()))]))


def in_fresh_process(side, path):
    command = [sys.executable, "-m", "tests.benchmarks.bench_import", side, str(path)]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def catalogue_row(path):
    runs = [[in_fresh_process(side, path) for side in SIDES] for _ in range(ROUNDS)]
    *bare, (whole, peak, units) = (min(side) for side in zip(*runs, strict=True))
    against = [cell for seconds, _, _ in bare for cell in (f"{seconds:.2f} s", f"{whole / seconds:.1f}")]
    return [path.stem, f"{units:,}", f"{whole:.2f} s", *against, f"{peak / 1e6:.0f} MB"]


def army_row(folder, catalogues):
    times = []
    for path in sorted(folder.iterdir()):
        start = time.process_time()
        try:
            import_path(path, catalogues)
        except InputError:
            continue
        times.append(1000 * (time.process_time() - start))
    return [folder.name, str(len(times)), f"{sorted(times)[len(times) // 2]:.0f} ms", f"{max(times):.0f} ms"]


def main():
    if not os.environ.get("ODDSMITH_SAMPLES"):
        print("Skipped: ODDSMITH_SAMPLES names no folder of samples.")
        return
    samples = Path(os.environ["ODDSMITH_SAMPLES"])
    zips = sorted((samples / "catalogues").glob("*.zip"))
    header = ["Catalogues", "Units", "Import", "Parser", "Ratio", "Parser, trees dropped", "Ratio", "Peak memory"]
    print_table(header, map(catalogue_row, zips))
    catalogues = Catalogues(tuple(datasheet for path in zips for datasheet in import_path(path).datasheets))
    print()
    rows = (army_row(samples / kind, catalogues) for kind in ("rosters", "lists"))
    print_table(["Armies", "Files", "Median", "Slowest"], rows)


if __name__ == "__main__":
    measure(*sys.argv[1:]) if sys.argv[1:] else main()
