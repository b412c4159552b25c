"""Multiplies rows of chances by a matrix that is given as a list of its entries.

A wound only ever moves a state a little way forward, so a large matrix is empty but for a few bands above its
diagonal. Each band is cut into upright strips, and all the strips are multiplied in one call.
"""

from collections.abc import Callable

import numpy as np

from desktop_app.model.basics.distribution import Chances, Outcomes
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.damage.core.polynomials import totals

# Takes rows of chances over the states, and gives new rows.
Transition = Callable[[Chances], Chances]

STRIP = 16  # Columns.
_DENSE_STATES = 160
# A larger product is shared among threads, and on a busy machine waiting for them takes far longer than the product.
_ONE_THREAD = 1 << 18
_CACHED = 1 << 15  # So many numbers stay in the processor's cache.


def is_dense(size: int, reach: int = 0) -> bool:
    """Whether a full matrix is the quicker, if most moves are up to `reach` states long."""
    return size <= max(_DENSE_STATES, 2 * reach)


def by_matrix(matrix: Chances) -> Transition:
    at_once = max(1, _ONE_THREAD // matrix.size)

    def apply(rows: Chances) -> Chances:
        if len(rows) <= at_once:
            few: Chances = rows.dot(matrix)
            return few
        moved = np.empty(rows.shape)
        for start in range(0, len(rows), at_once):
            rows[start : start + at_once].dot(matrix, moved[start : start + at_once])
        return moved

    return apply


def by_strips(source: Outcomes, distance: Outcomes, chance: Chances, size: int) -> Transition:
    """With each `chance`, a state moves from `source` by `distance`."""
    distances = np.flatnonzero(np.bincount(distance))
    strips = -(-size // STRIP)
    bands = []
    for group in np.split(distances, np.flatnonzero(np.diff(distances) > STRIP) + 1):
        near, far = int(group[0]), int(group[-1])
        inside = (distance >= near) & (distance <= far)
        strip, column = np.divmod(source[inside] + distance[inside], STRIP)
        height = STRIP + far - near
        place = (strip * height + column + far - distance[inside]) * STRIP + column
        bands.append((far, totals(place, chance[inside], strips * height * STRIP).reshape(strips, height, STRIP)))
    margin = bands[-1][0]

    at_once = max(1, _CACHED // size)
    width, (far, first) = margin + strips * STRIP, bands[0]

    def windows(padded: Chances, far: int, band: Chances) -> Chances:
        """For each strip, a window on the part of every row that can reach it."""
        shape, along = (strips, len(padded), band.shape[1]), padded.itemsize
        return np.ndarray(shape, float, padded, (margin - far) * along, (STRIP * along, width * along, along))

    def move(rows: Chances, out: Chances | None = None) -> Chances:
        """Gives an array [strip, row, column]."""
        padded = np.zeros((len(rows), width))
        padded[:, margin : margin + size] = rows
        moved: Chances = np.matmul(windows(padded, far, first), first, out)
        for other in bands[1:]:
            moved += windows(padded, *other) @ other[1]
        return moved

    def apply(rows: Chances) -> Chances:
        checkpoint()
        if len(rows) == 1:
            return move(rows).reshape(1, -1)[:, :size]
        moved = np.empty((len(rows), strips, STRIP))
        for start in range(0, len(rows), at_once):
            move(rows[start : start + at_once], moved[start : start + at_once].swapaxes(0, 1))
        return moved.reshape(len(rows), -1)[:, :size]

    return apply
