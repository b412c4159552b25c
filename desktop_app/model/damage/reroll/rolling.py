"""One step's dice, to hit or to wound: how they can fall, and which of them to re-roll.

All that matters of a roll is its ordinary and its critical successes, and whether it has a failure, an ordinary
success and a critical one that are still *open*, not having been re-rolled.
"""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.damage.core.volley import Test
from desktop_app.model.damage.reroll.board import GONE, Board, Use, Values

FAILURE, ORDINARY, CRITICAL = range(3)


def falls(test: Test, apart: bool, spares: int, noted: Sequence[int], shape: tuple[int, int]) -> Iterator[Chances]:
    """For no dice, one die and so on, the chances [spares used, open kinds, ordinary, critical].

    `spares` are standing single re-rolls, which go on the first open failures. Bit i of the second axis says that
    there is an open die of the kind `noted[i]`. Unless `apart`, critical successes count as ordinary ones. Counts
    beyond `shape` are dropped.
    """
    odds, fresh, still_open = (_by_kind(each, apart) for each in (test.odds, test.fresh, _open_odds(test)))
    modes = (spares + 1, 1 << len(noted))
    moves = np.zeros((3, *modes, *modes))  # [the kind that the die ends as, the mode after it, the mode before it]
    for used, kinds, kind in product(range(modes[0]), range(modes[1]), range(3)):
        moves[kind, used, kinds, used, kinds] += odds[kind] - still_open[kind]
        if kind == FAILURE and used < spares:
            moves[:, used + 1, kinds, used, kinds] += still_open[kind] * fresh
        else:
            marked = kinds | (1 << noted.index(kind) if kind in noted else 0)
            moves[kind, used, marked, used, kinds] += still_open[kind]
    count = modes[0] * modes[1]
    one_die = moves.reshape(3 * count, count)
    chances = np.zeros((count, *shape))
    chances[0, 0, 0] = 1
    while True:
        yield chances.reshape(*modes, *shape)
        chances, ordinary, critical = (one_die @ chances.reshape(count, -1)).reshape(3, count, *shape)
        chances[:, 1:] += ordinary[:, :-1]
        chances[:, :, 1:] += critical[:, :, :-1]


def decisions(
    board: Board, test: Test, apart: bool, values: Values, uses: tuple[Use, Use]
) -> tuple[list[int], list[Values]]:
    """The kinds of die that are ever worth a re-roll, and the `values` under the best play for each set of them.

    `values` are by [ordinary, critical]. `uses` are those of a failure and of a success.
    """
    noted: list[int] = []
    best = [values]
    for kind, rerolled in rerolls(test, apart, values):
        board.spend(3 * len(best) * values.size, len(best) * values.size)
        use = uses[kind != FAILURE]
        if (alone := board.choose(values, rerolled, use)) is not values:
            noted.append(kind)
            best += [alone, *[board.choose(each, rerolled, use) for each in best[1:]]]
    return noted, best


def rerolls(test: Test, apart: bool, values: Values) -> Iterator[tuple[int, Chances]]:
    """Each kind of die that can be open, with the value of re-rolling one, by [ordinary, critical]."""
    fresh, gone = _by_kind(test.fresh, apart), values[..., GONE, :, :, :]
    one_more = fresh[FAILURE] * gone
    one_more[:-1] += fresh[ORDINARY] * gone[1:]
    one_more[:, :-1] += fresh[CRITICAL] * gone[:, 1:]
    for kind in np.flatnonzero(_by_kind(_open_odds(test), apart)).tolist():
        rerolled = one_more if kind == FAILURE else np.zeros(gone.shape)
        if kind == ORDINARY:
            rerolled[1:] = one_more[:-1]
        elif kind == CRITICAL:
            rerolled[:, 1:] = one_more[:, :-1]
        yield kind, rerolled


def _open_odds(test: Test) -> tuple[float, ...]:
    """A re-rolled die is a fresh one, so the share of re-rolled dice shows in the failures that are final."""
    if not test.fresh.failure:
        return 0.0, 0.0, 0.0
    again = test.final_failure / test.fresh.failure
    return tuple(
        max(round(36 * (odds - again * fresh)), 0) / 36 for odds, fresh in zip(test.odds, test.fresh, strict=True)
    )


def _by_kind(odds: Sequence[float], apart: bool) -> Chances:
    failure, ordinary, critical = odds
    return np.array((failure, ordinary, critical) if apart else (failure, ordinary + critical, 0.0))
