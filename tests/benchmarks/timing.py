"""Times several pieces of work fairly against each other."""

import math
from time import perf_counter

_SHORTEST_BURST = 0.01  # Seconds. Quick work is repeated until it lasts this long, so that the clock can't blur it.


def best_times(sides, rounds=7):
    """The best seconds per call of each function in the dict `sides`, under the same keys.

    The sides take turns in every round, so a busy spell on the machine slows them all alike.
    """
    calls = {name: math.ceil(_SHORTEST_BURST / _seconds(work, 1)) for name, work in sides.items()}
    best = dict.fromkeys(sides, math.inf)
    for _ in range(rounds):
        for name, work in sides.items():
            best[name] = min(best[name], _seconds(work, calls[name]))
    return best


def _seconds(work, calls):
    start = perf_counter()
    for _ in range(calls):
        work()
    return max(perf_counter() - start, 1e-9) / calls
