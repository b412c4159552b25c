"""Decides whether rolled results could have come from exact chances.

By Chernoff's bound, n independent results have a mean as far off as the one seen with a chance of at most exp(-s),
where s = n * max over t of (t * mean - log E[exp(t * result)]). It holds for any n and any distribution, with no normal
approximation. It is applied to the mean, and to the share of results at or below each outcome.
"""

import numpy as np

# With right chances, a comparison exceeds this with a chance under 2 * exp(-16), or 1 in 4 million.
MOST_SURPRISE = 16.0
_TILTS = np.concatenate((-np.geomspace(1e-3, 40, 200), np.geomspace(1e-3, 40, 200)))


def disagreement(exact, rolled):
    """The largest surprise over all that the engine's result says about the simulator's results."""
    checks = [(exact.damage, [each.damage for each in rolled]), (exact.slain, [each.slain for each in rolled])]
    for turn, chance in enumerate(exact.destroyed_after):
        losses = next((each.damage for each in exact.hazardous if each.attacker == turn), [1.0])
        checks.append(([1 - chance, chance], [each.destroyed_after[turn] for each in rolled]))
        checks.append((losses, [each.hazardous[turn] for each in rolled]))
    return max(surprise(chances, results) for chances, results in checks)


def surprise(chances, results):
    """The largest s over all comparisons. `chances[i]` is the exact chance of the result i."""
    counts = np.bincount(np.asarray(results, dtype=int), minlength=len(chances))
    chances = np.pad(np.asarray(chances, dtype=float), (0, len(counts) - len(chances)))
    if counts[chances <= 0].any():
        return np.inf
    possible = np.flatnonzero(chances > 0)
    chances, seen = chances[possible], counts[possible] / counts.sum()
    return counts.sum() * max(_for_mean(possible, chances, seen), _for_shares(chances, seen))


def _for_mean(outcomes, chances, seen):
    scale = np.sqrt(chances @ (outcomes - chances @ outcomes) ** 2) or 1.0
    offsets = (outcomes - seen @ outcomes) / scale
    return -np.logaddexp.reduce(np.log(chances) + np.outer(_TILTS, offsets), axis=1).min()


def _for_shares(chances, seen):
    """For a share, the maximum over t is the relative entropy of the share seen to the share expected."""
    entropy = np.zeros(len(chances) - 1)
    for order in (1, -1):
        expected, found = (np.cumsum(shares[::order])[:-1][::order] for shares in (chances, seen))
        entropy += found * np.log(np.where(found > 0, found, 1) / expected)
    return entropy.max(initial=0)
