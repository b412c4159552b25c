"""The attack engine against the exact dice libraries icepool and dyce, and at its limits.

The libraries roll a D6 at each step, work out one attack, and sum the attacks. Every call starts from a plain D6,
so no side reuses a result: the engine's two tables of rolls are emptied within each of its timed calls, and the
libraries keep theirs on the dice that a call builds.
"""

import tracemalloc
from dataclasses import replace
from functools import partial
from math import lcm
from statistics import geometric_mean

from dyce import H
from icepool import Die, d6

from desktop_app.model.damage.core.polynomials import rolled
from desktop_app.model.damage.engine import evaluate
from desktop_app.model.damage.harming import plain_harm
from desktop_app.model.rules.values import Roll
from tests.benchmarks.timing import best_times
from tests.model.damage.build import assert_same_chances, case
from tests.model.damage.large import LARGE

ROUNDS = 25
D6 = H(6)


def take(lost, damage):
    """Five models of 3 wounds: damage past the hurt model's last wound is wasted."""
    return min(lost + damage, lost - lost % 3 + 3, 15)


def icepool_small():
    attack = (d6.reroll([1], depth=1) >= 3) & (d6 >= 4) & (d6 < 5)
    return 10 @ attack


def icepool_crits():
    unsaved = d6 < 4
    hit = (d6 >= 3) & unsaved
    attack = d6.map({1: 0, 2: 0, 3: hit, 4: hit, 5: hit, 6: unsaved + hit})
    return (20 @ attack).clip(0, 10) * 2


def icepool_swingy():
    attack = ((d6 >= 3) & (d6 >= 3) & (d6 < 4)).if_else(((d6 + 1) @ (d6 < 5)).clip(0, 3), 0)
    after = [Die([0])]
    for _ in range(12):
        after.append(after[-1].map(take, attack, star=False))
    return (2 @ d6).map(lambda attacks: after[attacks])


def icepool_horde():
    hit = (d6 >= 5) & (d6 < 6)
    attack = d6.map({1: 0, 2: 0, 3: 1, 4: 1, 5: 1, 6: 2}) @ hit
    return (120 @ attack).clip(0, 20)


def faces(test):
    return D6.apply(lambda face: int(test(face)))


def mixed(*parts):
    """Histograms, each with its weight. This is quicker than `dyce.expand`."""
    total = lcm(*(part.total for _, part in parts))
    scales = [(weight * total // part.total, part) for weight, part in parts]
    return H.from_counts(*({outcome: count * by for outcome, count in part.items()} for by, part in scales))


def dyce_small():
    hits = faces(lambda face: face >= 3)
    attack = mixed((1, hits), (1, H({0: 1})), (4, H({1: 1}))) * faces(lambda face: face >= 4)
    return 10 @ (attack * faces(lambda face: face < 5)).lowest_terms()


def dyce_crits():
    unsaved = faces(lambda face: face < 4)
    hit = faces(lambda face: face >= 3) * unsaved
    attack = mixed((2, H({0: 1})), (3, hit), (1, unsaved + hit)).lowest_terms()
    return (20 @ attack).apply(lambda wounds: 2 * min(wounds, 10))


def dyce_swingy():
    felt = faces(lambda face: face < 5)
    damage = mixed(*((1, (face + 1) @ felt) for face in D6)).apply(lambda points: min(points, 3))
    passes = faces(lambda face: face >= 3)
    attack = (passes * passes * faces(lambda face: face < 4) * damage).lowest_terms()
    after = [H({0: 1})]
    for _ in range(12):
        after.append(after[-1].apply(take, attack))
    return mixed(*((weight, after[attacks]) for attacks, weight in (2 @ D6).items()))


def dyce_horde():
    hit = faces(lambda face: face >= 5) * faces(lambda face: face < 6)
    attack = mixed((2, H({0: 1})), (3, hit), (1, 2 @ hit)).lowest_terms()
    return (120 @ attack).apply(lambda wounds: min(wounds, 20))


RIVALS = {
    "bench-small": (icepool_small, dyce_small),
    "bench-crits": (icepool_crits, dyce_crits),
    "bench-swingy": (icepool_swingy, dyce_swingy),
    "bench-horde": (icepool_horde, dyce_horde),
}


def chances(weights):
    weights = dict(weights.items())
    return [weights.get(outcome, 0) / sum(weights.values()) for outcome in range(max(weights) + 1)]


def from_nothing(fight):
    rolled.cache_clear()
    plain_harm.cache_clear()
    return evaluate(fight)


def against_the_libraries():
    print(f"{'Case':<28}{'Oddsmith':>11}{'icepool':>11}{'Ratio':>8}{'dyce':>11}{'Ratio':>8}")
    ratios = []
    for name, (icepool, dyce) in RIVALS.items():
        fight = case(name)
        for rival in (icepool, dyce):
            assert_same_chances(evaluate(fight).damage.chances, chances(rival()))
        ours, *theirs = best_times(
            {"ours": partial(from_nothing, fight), "icepool": icepool, "dyce": dyce}, ROUNDS
        ).values()
        ratios.append([each / ours for each in theirs])
        print(
            f"{name:<28}{ours * 1e3:8.3f} ms" + "".join(f"{each * 1e3:8.2f} ms{each / ours:7.1f}x" for each in theirs)
        )
    print(f"{'Geometric mean':<39}" + "".join(f"{geometric_mean(each):18.1f}x" for each in zip(*ratios, strict=True)))


def mixed_targets():
    sides = {name: partial(evaluate, case(name)) for name in ("bench-mixed (40k-11)", "bench-mixed (40k-10)")}
    times = best_times({"icepool": icepool_swingy} | sides, ROUNDS)
    for name in sides:
        print(f"{name:<28}{times[name] * 1e3:8.3f} ms   {times[name] / times['icepool']:.2f} of icepool's bench-swingy")


def peak_megabytes(fight):
    tracemalloc.start()
    evaluate(fight)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def ten_times():
    plain = case("bench-crits")
    unit, target = plain.attackers[0], plain.target
    more_attacks = replace(unit, weapons=(replace(unit.weapons[0], attacks=Roll(200)),))
    more_models = replace(target, models=(replace(target.models[0], count=100),))
    larger = {
        "bench-crits, 10x attacks": replace(plain, attackers=(more_attacks,)),
        "bench-crits, 10x models": replace(plain, target=more_models),
    }
    times = best_times({name: partial(evaluate, fight) for name, fight in ({"plain": plain} | larger).items()}, ROUNDS)
    for name, fight in larger.items():
        growth = times[name] / times["plain"]
        print(f"{name:<28}{times[name] * 1e3:8.3f} ms   {growth:.1f}x the time, {peak_megabytes(fight):.2f} MB at most")


def at_the_limits():
    for name, fight in LARGE.items():
        (seconds,) = best_times({name: partial(evaluate, fight)}, 1).values()
        print(f"{name:<72}{seconds:7.2f} s{peak_megabytes(fight):6.0f} MB")


def main():
    for part in (against_the_libraries, mixed_targets, ten_times, at_the_limits):
        part()
        print()


if __name__ == "__main__":
    main()
