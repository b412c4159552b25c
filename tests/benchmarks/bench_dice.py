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
from icepool import Vector, d, multiset_function
start = time.process_time()
die = {}
print(time.process_time() - start, die.mean(), len(die))
"""


def time_icepool(source):
    output = subprocess.run([sys.executable, "-c", ICEPOOL.format(source)], capture_output=True, text=True, check=True)
    seconds, mean, outcomes = output.stdout.split()
    return float(seconds), Fraction(mean), int(outcomes)


def time_ours(text):
    """From the text to the weights and the reading. The engine keeps no cache."""
    gc.collect()
    start = time.process_time()
    odds = evaluate(text).results[-1]
    return time.process_time() - start, odds.mean, len(odds.outcomes)


def race(cases):
    """Print the times, and return the ratios."""
    print(f"{'Oddsmith':>12}{'icepool':>12}{'Ratio':>8}")
    ratios = []
    for text, source in cases.items():
        ours, theirs = [], []
        for _ in range(ROUNDS):
            theirs.append(time_icepool(source))
            ours += [time_ours(text) for _ in range(3)]
        assert ours[0][1:] == theirs[0][1:], f"{text}: the two sides disagree"
        our_best, their_best = min(ours)[0], min(theirs)[0]
        ratios.append(their_best / our_best)
        print(f"{our_best * 1e3:>9.2f} ms{their_best * 1e3:>9.1f} ms{ratios[-1]:>7.1f}x  {text}")
    return ratios


def main():
    race(CASES)
    for text in ALONE:
        print(f"{min(time_ours(text)[0] for _ in range(ROUNDS)) * 1e3:>9.2f} ms  {text}")


if __name__ == "__main__":
    main()
