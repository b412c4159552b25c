"""Reading abilities, against parsing the files that hold them. ODDSMITH_SAMPLES names the folder of samples."""

import os
import statistics
import time
from collections import defaultdict
from pathlib import Path

from desktop_app.model.abilities.reader import read_ability
from tests.model.abilities.catalogue_texts import texts_in

ROUNDS = 3


def main():
    folder = Path(os.environ.get("ODDSMITH_SAMPLES") or "no samples") / "catalogues"
    if not folder.is_dir():
        print("Skipped: ODDSMITH_SAMPLES names no folder of samples.")
    read = read_ability.__wrapped__  # Without the cache.
    for path in sorted(folder.glob("*.zip")):
        start = time.process_time()
        texts = texts_in(path)
        parsing = time.process_time() - start
        seconds = defaultdict(list)
        for text, (kind, name) in texts.items():
            rounds = []
            for _ in range(ROUNDS):
                start = time.process_time()
                status = read(path.stem, kind, name, text).status
                rounds.append(time.process_time() - start)
            seconds[status].append(min(rounds))
        total = sum(map(sum, seconds.values()))
        print(
            f"{path.stem}: {len(texts):,} texts in {total:.2f} s, {total / parsing:.1f} times the parsing of its files"
        )
        for status, times in sorted(seconds.items()):
            median, worst = statistics.median(times) * 1e3, max(times) * 1e3
            print(f"  {status:<7}{len(times) / len(texts):5.0%}   median {median:.2f} ms   longest {worst:.1f} ms")


if __name__ == "__main__":
    main()
