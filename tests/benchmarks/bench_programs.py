"""Dice programs against icepool, with no cache warm on either side."""

import statistics

from tests.benchmarks.bench_dice import race

# Ours, and the quickest way that we know to ask icepool the same.
CASES = {
    "roll = d20adv; if roll = 20 then 16d6+3 else if roll+5 >= 15 then 8d6+3 else 0": (
        "d(20).highest(2).map(lambda roll: 16 @ d(6) + 3 if roll == 20 else 8 @ d(6) + 3 if roll + 5 >= 15 else 0)"
    ),
    "p = 10d10; if count(p >= 6) = 0 and count(p = 1) > 0 then -1 else max(0, count(p >= 6) - count(p = 1))": (
        "(10 @ d(10).map(lambda face: Vector((int(face >= 6), int(face == 1)))))"
        ".map(lambda hits, ones: -1 if not hits and ones else max(0, hits - ones), star=True)"
    ),
    "match(10d10)": "d(10).pool(10).largest_count()",
    "p = 10d10; p + 5 * run(p)": (
        "multiset_function(lambda p: (p.sum(), p.largest_straight()))(d(10).pool(10))"
        ".map(lambda total, run: total + 5 * run, star=True)"
    ),
    "a = 5d6; b = 5d6; (high(a) > high(b)) + (high(a, 2) > high(b, 2)) + (high(a, 3) > high(b, 3))": (
        "d(6).pool(5).highest(3).sort_pair('>', d(6).pool(5).highest(3)).size()"
    ),
}
SWEEPS = {
    "p = (n)d6; count(p = 6) >= 2 ? 3 : high(p) = 6 ? 2 : high(p) >= 4 for n = 1..10": (
        "[d(6).pool(n).highest(2).expand()"
        ".map(lambda p: 3 if p.count(6) > 1 else 2 if p[-1] == 6 else int(p[-1] >= 4), star=False)"
        " for n in range(1, 11)][-1]"
    ),
    "(n)d10cs>=8 for n = 1..20": "[n @ (d(10) >= 8) for n in range(1, 21)][-1]",
}


def main():
    print(f"Geometric mean: {statistics.geometric_mean(race(CASES)):.1f}x")
    race(SWEEPS)


if __name__ == "__main__":
    main()
