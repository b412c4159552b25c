"""What any number of like wounds do to the target's state.

Wounds that can do nothing to any model are left out of the count beforehand, which keeps it short.

When save dice are resolved from the lowest face up, a die that passes leaves the same model facing a higher die, so
all later dice pass too. The faces therefore fall into bands, cut at the models' saves. The dice of one band are
alike, and the bands take their turns in order, with multinomial counts.
"""

import math
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.damage.core.matrices import by_matrix
from desktop_app.model.damage.core.polynomials import binomials
from desktop_app.model.damage.core.track import Track
from desktop_app.model.damage.core.transitions import Blow, Layers, Transition, damage_roll, losses, wound_transition
from desktop_app.model.damage.core.volley import NEVER, Harm, Strike, Volley, failed_saves

BLOCK = 256
_WHOLE = 36
_FEW_WEIGHTS = 1 << 13
# Leaps pay on a stack of at least so many items, with at most so many states, and may hold so many numbers.
_LEAP_ITEMS, _LEAP_STATES, _LEAP_NUMBERS = 48, 256, 1 << 22


class Band(NamedTuple):
    """The faces of a save die that pass and fail for the same kinds of model."""

    weight: int  # Its share of the counted wounds.
    blow: Blow


class BandOrder(NamedTuple):
    """The bands of a batch that starts on one of these kinds of model."""

    kinds: tuple[int, ...]
    bands: tuple[Band, ...]


class Batch(NamedTuple):
    """How any number of wounds that take their saves together are resolved."""

    counted: tuple[float, float]  # The chances that a wound is left out, and that it is counted.
    orders: tuple[BandOrder, ...]
    least: int  # Every counted wound costs at least this many, but for a blanked one.


def batch_of(volley: Volley, strike: Strike, exposed: int, count_all: bool, count_unfelt: bool) -> Batch:
    """The batch of the volley's wounds that strike in this way.

    With `count_all` no wound is left out; with `count_unfelt`, only those that every model saves.
    """
    guards = volley.guards
    if strike == "unsaved":
        saves, harms = [NEVER] * len(guards), tuple([guard.unsaved_harm for guard in guards])
    else:
        saves = [guard.piercing_save if strike == "piercing" else guard.save for guard in guards]
        harms = tuple([guard.harm for guard in guards])
    fails = tuple([guard.failing(save) for save, guard in zip(saves, guards, strict=True)])
    exposed = exposed if (volley.precise_unsaved if strike == "unsaved" else volley.precise) else 0
    blankable = volley.blanks and strike != "unsaved"
    alike = len(set(fails)) == 1
    felt, unfelt = 1.0, 0.0
    if not (count_all or count_unfelt or volley.remembers) and len(set(harms)) == 1:
        felt, unfelt = _felt(harms[0], volley)

    if alike or not volley.sorted_saves:
        top = _WHOLE if count_all else max(fails)
        lands, out_of = ((1,) * len(fails), 1) if min(fails) == top else (fails, top)
        orders: tuple[BandOrder, ...] = (
            BandOrder((), (Band(1, Blow(lands, out_of, harms, exposed, blankable, unfelt > 0)),)),
        )
    else:
        rerolling = [min(guard.rerolled, save - 1) for save, guard in zip(saves, guards, strict=True)]
        top = _WHOLE if count_all else max([failed_saves(max(saves), again) for again in set(rerolling)])
        orders = _sorted_orders(saves, rerolling, top, Blow((), 1, harms, exposed, blankable, unfelt > 0))
    least = 0
    if min(fails) == top:
        least = 1 if unfelt else min([harm.least for harm in harms])
    return Batch(((_WHOLE - top + top * unfelt) / _WHOLE, top * felt / _WHOLE), orders, least)


def _felt(harm: Harm, volley: Volley) -> tuple[float, float]:
    """The chances that an unsaved wound costs something, and that it costs nothing."""
    if not harm.amounts[-1] or harm.least:
        return 1.0, 0.0
    unfelt, felt = losses(harm, damage_roll(volley), 1).tolist()
    return felt, unfelt


def _sorted_orders(saves: list[int], rerolling: list[int], top: int, blow: Blow) -> tuple[BandOrder, ...]:
    """The model whose turn it is when the dice are rolled decides which faces are re-rolled, for the whole batch."""
    orders = []
    for rerolls in sorted(set(rerolling)):
        bands, below = [], 0
        for cut in [*sorted(set(saves)), NEVER + 1]:
            up_to = top if cut > NEVER else failed_saves(cut, rerolls)
            if up_to > below:
                bands.append(Band(up_to - below, blow._replace(lands=tuple([int(save >= cut) for save in saves]))))
            below = up_to
        kinds = tuple([kind for kind, own in enumerate(rerolling) if own == rerolls])
        orders.append(BandOrder(kinds, tuple(bands)))
    return tuple(orders)


class Resolver:
    """Applies batches to rows of chances over the states. A stack has such rows for each number of wounds."""

    def __init__(self, volley: Volley, track: Track, layers: Layers) -> None:
        self.volley, self.track, self.layers = volley, track, layers
        self._transitions: dict[Blow, Transition] = {}

    def transition(self, blow: Blow) -> Transition:
        step = self._transitions.get(blow)
        if step is None:
            step = self._transitions[blow] = wound_transition(blow, self.volley, self.track, self.layers)
        return step

    def spread(self, batch: Batch, rows: Chances, most: int) -> Chances:
        """The stack whose item n is `rows` after n wounds."""
        return self._by_order(batch, rows, lambda bands, part: self._spread(bands, part, most))

    def mix(self, batch: Batch, rows: Chances, weights: Chances) -> Chances:
        """The sum over n of `weights[..., n]` times `rows` after n wounds, with the rows laid end to end."""
        length, (_, bands) = weights.shape[-1], batch.orders[0]
        if len(bands) > 1 or len(batch.orders) > 1:
            if len(batch.orders) == 1 and weights.size * length <= (BLOCK**2 if weights.ndim == 1 else _FEW_WEIGHTS):
                return self._mix_bands(bands, rows, weights)
            return weights @ self.spread(batch, rows, length - 1).reshape(length, -1)
        if length <= BLOCK:
            mixed: Chances = weights.dot(self._spread(bands, rows, length - 1).reshape(length, -1))
            return mixed
        # Like wounds can go on from any point, so a long stack need not be held all at once.
        total = None
        for start in range(0, length, BLOCK):
            block = weights[..., start : start + BLOCK]
            size = block.shape[-1]
            stack = self._spread(bands, rows, min(size, length - start - 1))
            part: Chances = block.dot(stack[:size].reshape(size, -1))
            total, rows = part if total is None else total + part, stack[-1]
        return part if total is None else total

    def gather(self, batch: Batch, stack: Chances) -> Chances:
        """The sum of each item n of `stack` after n wounds."""
        return self._by_order(batch, stack, self._gather)

    def parts(self, batch: Batch, rows: Chances) -> Iterator[tuple[tuple[Band, ...], Chances]]:
        """Each order of bands, with the part of `rows` that it applies to."""
        if len(batch.orders) == 1:
            yield batch.orders[0].bands, rows
            return
        for kinds, bands in batch.orders:
            turn = self.track.turn(bands[0].blow.exposed)
            yield bands, rows * np.tile(np.isin(turn.kind, kinds), self.layers.depth)

    def take_band(self, band: Band, later: int, stack: Chances) -> Chances:
        """The stack, by the number of dice left, once this band's are resolved. `later` bands weigh so much."""
        most = len(stack) - 1
        split = binomials(most, band.weight / (band.weight + later), later / (band.weight + later))
        # Counted from the top of the stack, taking dice away moves on, just as adding them does from the bottom.
        dice = np.arange(most + 1)
        weights = split[np.minimum(dice[::-1, None] + dice, most), dice]
        return _convolved(self.transition(band.blow), stack[::-1], weights)[::-1]

    def _mix_bands(self, bands: tuple[Band, ...], rows: Chances, weights: Chances) -> Chances:
        """`mix`, weighing the stack before the last band's dice, so that those take one pass of Horner's rule."""
        length, (weight, blow) = weights.shape[-1], bands[-1]
        whole = sum([band.weight for band in bands])
        split = binomials(length - 1, weight / whole, (whole - weight) / whole)
        # Item [dice in the last band, weighting, dice before it]. Rows that are one item longer shear the table.
        by_total = np.zeros((weights.size // length, length + 1, 2 * length))
        by_total[:, :length, :length] = split.T * weights.reshape(-1, 1, length)
        sheared = by_total.reshape(len(by_total), -1)[:, : length * (2 * length + 1)]
        table = sheared.reshape(-1, length, 2 * length + 1)[..., :length].swapaxes(0, 1).reshape(-1, length)
        stack = table.dot(self._spread(bands[:-1], rows, length - 1).reshape(length, -1))
        return horner(self.transition(blow), stack.reshape(length, -1, rows.shape[-1])).reshape(*weights.shape[:-1], -1)

    def _by_order(self, batch: Batch, rows: Chances, work: Callable[[tuple[Band, ...], Chances], Chances]) -> Chances:
        if len(batch.orders) == 1:
            return work(batch.orders[0].bands, rows)
        first, *others = [work(bands, part) for bands, part in self.parts(batch, rows)]
        return sum(others, first)

    def _spread(self, bands: tuple[Band, ...], rows: Chances, most: int) -> Chances:
        step = self.transition(bands[0].blow)
        stack = np.empty((most + 1, *rows.shape))
        stack[0] = rows
        for wounds in range(1, most + 1):
            stack[wounds] = rows = step(rows)
        earlier = bands[0].weight
        for weight, blow in bands[1:]:
            split = binomials(most, weight / (earlier + weight), earlier / (earlier + weight))
            stack, earlier = _convolved(self.transition(blow), stack, split), earlier + weight
        return stack

    def _gather(self, bands: tuple[Band, ...], stack: Chances) -> Chances:
        for index, band in enumerate(bands[:-1]):
            stack = self.take_band(band, sum(later.weight for later in bands[index + 1 :]), stack)
        return horner(self.transition(bands[-1].blow), stack)


def leap_for(items: int, rows: int, states: int) -> int:
    """How many steps `_convolved` takes at once, on a stack of this shape."""
    if items < _LEAP_ITEMS or states > _LEAP_STATES:
        return 1
    return max(1, min(math.isqrt(items), _LEAP_NUMBERS // (items * rows * states)))


def _convolved(step: Transition, stack: Chances, weights: Chances) -> Chances:
    """The stack whose item n is the sum over k of `weights[n, k]` times item n - k after k steps.

    This is Horner's rule in k. On a tall stack it leaps, and the steps within a leap are taken once beforehand.
    """
    items, rows, states = stack.shape
    leap = leap_for(items, rows, states)
    within = stack.reshape(items, 1, -1)  # Item [n, k] is item n - k after k steps.
    if leap > 1:
        within = np.zeros((items, leap, rows * states))
        within[:, 0] = stack.reshape(items, -1)
        for taken, moved in enumerate(islice(waves(step, stack, from_front=False), leap - 1), 1):
            within[taken:, taken] = moved.reshape(len(moved), -1)
        step = by_matrix(np.linalg.matrix_power(step(np.identity(states)), leap))
    weigh = np.matmul if leap > 1 else np.multiply
    total = np.zeros((0, states))
    for start in reversed(range(0, items, leap)):
        checkpoint()
        block = weights[start:, None, start : start + leap]
        later, total = total, weigh(block, within[: items - start, : block.shape[-1]]).reshape(-1, states)
        if len(later):
            total[leap * rows :] += step(later)
    return total.reshape(stack.shape)


def waves(step: Transition, stack: Chances, from_front: bool) -> Iterator[Chances]:
    """The stack after one step, two steps and so on, one item shorter each time."""
    _, rows, size = stack.shape
    flat = stack.reshape(-1, size)
    while len(flat) > rows:
        checkpoint()
        flat = step(flat[rows:] if from_front else flat[:-rows])
        yield flat.reshape(-1, rows, size)


def horner(step: Transition, stack: Chances) -> Chances:
    """The sum of each item n of `stack` after n steps."""
    total: Chances = stack[-1]
    for rows in stack[-2::-1]:
        total = step(total)
        total += rows
    return total
