"""From a volley's attacks to the number of its wounds.

One attack is a small polynomial, and the pool is its power. What the polynomial counts is up to the caller: each
ordinary and each critical wound is worth a count of its own, such as "1 if its save fails" or "the damage it deals".

Single re-rolls add an axis each, which counts the failures that could take one. That many fresh dice are added at the
end; which failure they replace makes no difference to the totals, among attacks that take the same test to wound.
Weapons that each roll their Strength are tallied one after another, and the first failure takes the re-roll.
"""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.damage.core.polynomials import (
    CERTAIN,
    NO_CAP,
    UNCAPPED,
    Caps,
    Count,
    binomial,
    binomials,
    blend,
    capped,
    power,
    product,
    repeated,
    rolled,
    summed,
    trimmed,
)
from desktop_app.model.damage.core.volley import Attacks, Test, Volley
from desktop_app.model.rules.values import ONE

# By the number of single re-rolls spent on hits and on wounds. All together sum to 1.
Tallies = dict[tuple[int, int], Chances]
Pair = Sequence[float]  # The chances of 0 and of 1.

# The axes, when there are several: open misses, open failures to wound, wounds that needed no roll, other wounds.
_OPEN_MISS = np.array((0.0, 1.0)).reshape(2, 1, 1, 1)
_OPEN_FAILURE = _OPEN_MISS.reshape(1, 2, 1, 1)


class Worth(NamedTuple):
    """What each wound adds to the count."""

    ordinary: Chances
    critical: Chances
    cap: int  # More than this changes nothing.
    apart: bool = False  # Count the two kinds apart, as [ordinary, critical]. Each wound then adds 0 or 1.


def attack_count(entries: tuple[Attacks, ...]) -> Count:
    least, chances = 0, CERTAIN
    for entry in entries:
        if not (entry.roll.dice or (entry.extra and entry.extra.dice)):
            least += entry.total(entry.roll.plus, entry.extra.plus if entry.extra else 0)
            continue
        lowest, each = rolled(entry.roll, entry.roll.below_mean if entry.rerolled else 0)
        lowest += entry.bonus
        if lowest < 1:
            lowest, each = 1, np.concatenate(([each[: 2 - lowest].sum()], each[2 - lowest :]))
        if entry.extra:
            extra = rolled(entry.extra)
            lowest, each = lowest + extra.least, np.convolve(each, extra.chances)
        least += entry.weapons * (lowest + entry.added)
        if len(each) > 1:
            each = power(each, entry.weapons, UNCAPPED)
            chances = each if chances is CERTAIN else product(chances, each, UNCAPPED)
    return Count(least, chances)


def tally(volley: Volley, worth: Worth, hit_spares: int = 0, wound_spares: int = 0) -> Tallies:
    """The distribution of what the volley's wounds are worth, with so many single re-rolls to spend."""
    if len(volley.wound) == 1:
        return _tally(volley, volley.wound[0][1], attack_count(volley.attacks), worth, hit_spares, wound_spares)
    one_weapon = cache(partial(tally_together, volley, worth))
    caps = (worth.cap,) * (1 + worth.apart)
    tallies = {(0, 0): np.ones((1,) * len(caps))}
    for attacks in volley.groups:
        checkpoint()
        tallies = summed(
            ((on_hits + more_hits, on_wounds + more_wounds), product(before, counts, caps))
            for (on_hits, on_wounds), before in tallies.items()
            for (more_hits, more_wounds), counts in one_weapon(
                attacks, hit_spares - on_hits, wound_spares - on_wounds
            ).items()
        )
    return tallies


def tally_together(
    volley: Volley, worth: Worth, attacks: tuple[Attacks, ...], hit_spares: int, wound_spares: int
) -> Tallies:
    """As `tally`, for `attacks` that share one roll of Strength."""
    number = attack_count(attacks)
    return summed(
        (spent, chance * counts)
        for chance, wound in volley.wound
        for spent, counts in _tally(volley, wound, number, worth, hit_spares, wound_spares).items()
    )


def rerolls_spent(volley: Volley, hit_spares: int, wound_spares: Sequence[int]) -> Chances:
    """For each test to wound, the mean single re-rolls [on hits, on wounds] that go to the weapons that take it.

    `wound_spares` are those that are left after each number has gone on hits.
    """

    @cache
    def spending(attacks: tuple[Attacks, ...], test: Test, *spares: int) -> Tallies:
        return _tally(volley, test, attack_count(attacks), Worth(CERTAIN, CERTAIN, 0), *spares)

    # The last row holds the chance of having so many left, and the others that chance's part of the means.
    start = np.zeros((len(volley.wound) + 1, 2))
    start[-1] = 1
    left = {(most, hit_spares, most): start for most in wound_spares}
    for attacks in volley.groups:
        later = []
        for (most, hits, wounds), before in left.items():
            for index, (chance, test) in enumerate(volley.wound):
                for spent, counts in spending(attacks, test, hits, wounds).items():
                    after = before * chance * counts.sum()
                    after[index] += after[-1] * spent
                    later.append(((most, hits - spent[0], wounds - spent[1]), after))
        left = summed(later)
    parts = [part[:-1] for (most, hits, _), part in left.items() if most == wound_spares[hit_spares - hits]]
    return sum(parts[1:], parts[0])


def wounds_counted(volley: Volley, wound: Test, attacks: Count, ordinary: Pair, critical: Pair, cap: int) -> Chances:
    """A tally with no single re-rolls, where each wound adds 0 or 1. One attack is so short that floats beat arrays."""
    fails, wounds, criticals = wound.odds
    none = fails + wounds * ordinary[0] + criticals * critical[0]
    one = wounds * ordinary[1] + criticals * critical[1]
    misses, hits, critical_hits = volley.hit.odds
    shortcut, extra = volley.shortcut, volley.extra_hits
    zero, first = (none, one) if not shortcut else critical if shortcut == "critical wound" else ordinary
    if extra is None:
        return binomial(attacks, misses + hits * none + critical_hits * zero, hits * one + critical_hits * first, cap)
    more = [none, one] if extra == ONE else binomial(rolled(extra), none, one, NO_CAP).tolist()
    attack = [critical_hits * (zero * same + first * fewer) for same, fewer in zip([*more, 0], [0, *more], strict=True)]
    attack[0] += misses + hits * none
    attack[1] += hits * one
    return repeated(attacks, capped(np.array(attack), cap), (cap,))


def _tally(volley: Volley, wound: Test, attacks: Count, worth: Worth, hit_spares: int, wound_spares: int) -> Tallies:
    two_long_axes = worth.apart and volley.shortcut is not None
    ordinary, critical = worth.ordinary, worth.critical
    unrolled = critical if volley.shortcut == "critical wound" else ordinary
    if not (hit_spares or wound_spares or two_long_axes):
        caps: Caps = (worth.cap,)
        if len(ordinary) == len(critical) == 2:
            counts = wounds_counted(volley, wound, attacks, ordinary.tolist(), critical.tolist(), worth.cap)
        else:
            hit = _outcome(wound.odds, ordinary, critical)
            attack = _outcome(volley.hit.odds, hit, _critical_hit(volley, hit, unrolled, caps))
            counts = repeated(attacks, attack, caps)
        return {(0, 0): _apart(counts[None], volley, wound, worth) if worth.apart else counts}

    caps = (hit_spares, wound_spares, worth.cap, worth.cap)
    ordinary, critical = ordinary.reshape(1, 1, 1, -1), critical.reshape(1, 1, 1, -1)
    unrolled = unrolled.reshape((1, 1, -1, 1) if two_long_axes else (1, 1, 1, -1))
    hit = _marked(wound, ordinary, critical, _OPEN_FAILURE if wound_spares else None)
    critical_hit = _critical_hit(volley, hit, unrolled, caps)
    attack = _marked(volley.hit, hit, critical_hit, _OPEN_MISS if hit_spares else None)
    first_rolls = repeated(attacks, attack, caps, squaring=not two_long_axes)

    fresh_attack = _outcome(volley.hit.fresh, hit, critical_hit)
    fresh_hit = _outcome(wound.fresh, ordinary, critical)
    tallies = {}
    for misses in range(len(first_rolls)):
        with_hits = _with_more(first_rolls[misses : misses + 1], fresh_attack, misses, caps)
        for failures in range(with_hits.shape[1]):
            counts = _with_more(with_hits[:, failures : failures + 1], fresh_hit, failures, caps)[0, 0]
            tallies[misses, failures] = _apart(counts, volley, wound, worth) if worth.apart else counts[0]
    return tallies


def _outcome(odds: tuple[float, float, float], ordinary: Chances, critical: Chances) -> Chances:
    """What one die adds to the count, given its chances and what an ordinary and a critical success add."""
    fails, succeeds, is_critical = odds
    if ordinary is critical:
        total = ordinary * (succeeds + is_critical)
        total[0 if total.ndim == 1 else (0,) * total.ndim] += fails
        return total
    return blend(fails, (succeeds, ordinary), (is_critical, critical))


def _marked(test: Test, ordinary: Chances, critical: Chances, mark: Chances | None) -> Chances:
    if mark is None:
        return _outcome(test.odds, ordinary, critical)
    odds = test.odds
    return blend(test.final_failure, (odds.ordinary, ordinary), (odds.critical, critical), (test.open_failure, mark))


def _critical_hit(volley: Volley, hit: Chances, unrolled: Chances, caps: Caps) -> Chances:
    itself = unrolled if volley.shortcut else hit
    if volley.extra_hits is None:
        return itself
    return product(hit if volley.extra_hits == ONE else repeated(rolled(volley.extra_hits), hit, caps), itself, caps)


def _with_more(counts: Chances, each: Chances, times: int, caps: Caps) -> Chances:
    for _ in range(times):
        counts = product(counts, each, caps)
    return counts


def _apart(counts: Chances, volley: Volley, wound: Test, worth: Worth) -> Chances:
    """From [wounds that needed no roll, rolled wounds] to [ordinary wounds, critical wounds].

    Each rolled wound is critical with the same chance, whatever the others are, so their number splits binomially.
    """
    if volley.shortcut == "critical wound":
        return np.ascontiguousarray(counts.T)
    ordinary = wound.odds.ordinary * worth.ordinary[1]
    critical = wound.odds.critical * worth.critical[1]
    if not critical:
        ordinary = 1.0
    elif not ordinary:
        return counts
    unrolled, rolls = counts.shape
    split = binomials(rolls - 1, critical / (ordinary + critical), ordinary / (ordinary + critical))
    if unrolled == 1:
        by_total = np.multiply(split, counts.T, out=split)
    else:
        sheared = np.zeros((unrolled + rolls - 1, rolls))
        for rolled_wounds in range(rolls):
            sheared[rolled_wounds : rolled_wounds + unrolled, rolled_wounds] = counts[:, rolled_wounds]
        by_total = sheared @ split
    if len(by_total) > worth.cap:  # So many destroy the target, whichever kind they are.
        enough = by_total[worth.cap :].sum()
        by_total = by_total[: worth.cap + 1]
        by_total[-1] = 0
        by_total[-1, 0] = enough
    by_total = trimmed(by_total)
    # Reading it in rows that are one item longer moves each column up by its number of critical wounds.
    totals, criticals = by_total.shape
    padded = np.zeros((criticals + 1, totals + criticals))
    padded[:criticals, :totals] = by_total.T
    sheared = padded.ravel()[: criticals * (totals + criticals + 1)].reshape(criticals, -1)
    return trimmed(sheared[:, :totals].T.copy())
