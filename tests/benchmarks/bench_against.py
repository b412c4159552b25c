"""This checkout against another, such as the last release, whose folder ODDSMITH_OTHER names.

Each checkout runs in a process of its own, on the cases of its own benchmarks. They take turns, and the best CPU time
of each counts. With ODDSMITH_SAMPLES, every 11th-edition datasheet attacks 20 of them, and the means must agree.
Arguments pick the cases whose names contain them.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
FEWEST_ROUNDS, MOST_ROUNDS, SECONDS = 3, 100, 1.5  # Between those, a case has as many rounds as fit in its seconds.


class Checkout:
    def __init__(self, folder, scratch):
        self.folder = folder
        self.environment = os.environ | {
            "PYTHONPATH": str(folder),
            "OPENBLAS_NUM_THREADS": "1",
            "PYTHONPYCACHEPREFIX": str(scratch / "bytecode"),
            "PYTHONDONTWRITEBYTECODE": "",
            "ODDSMITH_DATA": str(scratch / "data"),
        }

    def command(self, *words):
        line = [sys.executable, "-m", "desktop_app", *map(str, words)]
        return subprocess.run(line, cwd=self.folder, env=self.environment, capture_output=True, check=True).stdout

    def start(self, scratch):
        line = [sys.executable, "-P", str(Path(__file__).with_name("timed_cases.py")), str(scratch)]
        self.process = subprocess.Popen(
            line, cwd=self.folder, env=self.environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        return json.loads(self.process.stdout.readline())

    def seconds(self, name):
        print(name, file=self.process.stdin, flush=True)
        return float(self.process.stdout.readline())


def write_catalogues(ours, other, catalogues, scratch):
    """As the other checkout imports them, which both can read, and with abilities as this one does."""
    for checkout, name in ((other, "plain"), (ours, "abilities")):
        imported = json.loads(checkout.command("import", catalogues, "--json"))
        for side, units in (("attackers", imported["units"]), ("targets", imported["units"][25::50][:20])):
            (scratch / f"{name}-{side}.json").write_text(json.dumps({"game": imported["game"], "units": units}))


def compare_means(ours, other, scratch):
    files = (scratch / "plain-attackers.json", scratch / "plain-targets.json")
    new, old = (json.loads(each.command("matrix", *files, "--json")) for each in (ours, other))
    for field in ("mean_damage", "mean_slain", "destroyed"):
        cells = [pair for rows in zip(new[field], old[field], strict=True) for pair in zip(*rows, strict=True)]
        unlike = sum(one != two and (None in (one, two) or abs(one - two) > 1e-9) for one, two in cells)
        print(f"{field}: {unlike:,} of {len(cells):,} cells differ by over 1e-9")


def main(wanted=()):
    if not os.environ.get("ODDSMITH_OTHER"):
        print("ODDSMITH_OTHER names no other checkout.")
        return
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        both = Checkout(ROOT, scratch), Checkout(Path(os.environ["ODDSMITH_OTHER"]).resolve(), scratch)
        if (samples := os.environ.get("ODDSMITH_SAMPLES")) and (not wanted or "datasheets" in "".join(wanted)):
            write_catalogues(*both, Path(samples, "catalogues", "40k-11.zip").resolve(), scratch)
            if not wanted:
                compare_means(*both, scratch)
        names, _ = (each.start(scratch) for each in both)
        print(f"{'Case':<76}{'This':>13}{'Other':>13}{'Speed-up':>10}")
        for name in (name for name in names if not wanted or any(word in name for word in wanted)):
            rounds = []
            while len(rounds) < FEWEST_ROUNDS or (len(rounds) < MOST_ROUNDS and sum(map(sum, rounds)) < SECONDS):
                rounds.append([each.seconds(name) for each in both])
            new, old = map(min, zip(*rounds, strict=True))
            print(f"{name:<76}{new * 1e3:10.3f} ms{old * 1e3:10.3f} ms{old / new:9.2f}x", flush=True)
        for each in both:
            each.process.communicate()


if __name__ == "__main__":
    main(sys.argv[1:])
