"""The dice engine against icepool, with no cache warm on either side."""

import gc
import subprocess
import sys
import time
from fractions import Fraction

from desktop_app.model.dice.evaluation import evaluate

# Ours, and the quickest way that we know to ask icepool the same.
CASES = {
    "100d6": "100 @ d(6)",
    "20d20kh10": "d(20).highest(20, 10)",
    "100d10kh50": "d(10).highest(100, 50)",
    "10d6!": "10 @ d(6).explode(depth=9)",
    "200d6cs>=5": "200 @ (d(6) >= 5)",
    "(10d10)d10": "(10 @ d(10)) @ d(10)",
}
ALONE = ("1000d6", "100d100", "50d6!", "10d10!!kh5", "6d10!kh3", "d1000*d100")
ROUNDS = 5

# icepool memoises in many places, so each timing has a new process. Its import is not timed.
ICEPOOL = """
import time
from icepool import d
start = time.perf_counter()
die = {}
print(time.perf_counter() - start, die.mean(), len(die))
"""


def time_icepool(source):
    output = subprocess.run([sys.executable, "-c", ICEPOOL.format(source)], capture_output=True, text=True, check=True)
    seconds, mean, outcomes = output.stdout.split()
    return float(seconds), Fraction(mean), int(outcomes)


def time_ours(text):
    """From the text to the weights and the reading. The engine keeps no cache."""
    gc.collect()
    start = time.perf_counter()
    odds = evaluate(text).odds
    return time.perf_counter() - start, odds.mean, len(odds.outcomes)


def main():
    print(f"{'Expression':<14}{'Oddsmith':>12}{'icepool':>12}{'Ratio':>8}")
    for text, source in CASES.items():
        ours, theirs = [], []
        for _ in range(ROUNDS):
            theirs.append(time_icepool(source))
            ours += [time_ours(text) for _ in range(3)]
        assert ours[0][1:] == theirs[0][1:], f"{text}: the two sides disagree"
        our_best, their_best = min(ours)[0], min(theirs)[0]
        print(f"{text:<14}{our_best * 1e3:>9.2f} ms{their_best * 1e3:>9.1f} ms{their_best / our_best:>7.0f}x")
    for text in ALONE:
        print(f"{text:<14}{min(time_ours(text)[0] for _ in range(ROUNDS)) * 1e3:>9.2f} ms")


if __name__ == "__main__":
    main()
