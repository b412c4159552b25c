"""Volleys whose late wounds wait until all the later volleys have struck.

The last volley's late wounds come first, so the volleys nest: each strikes, lets the rest run for every number of
wounds that it has waiting, and finishes. That multiplies the rows at each level. Once there would be more rows than
states, the rest runs once on the identity, and its matrix serves them all. Where the models are alike, it need only
run from the states of the first model: from any later one the same happens, further along the track.
"""

from collections.abc import Callable, Sequence

import numpy as np

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.damage.core.plans import COLUMNS, Plan, Space, Staged, Summed, adds_up, plan_for
from desktop_app.model.damage.core.volley import Volley

Run = Callable[[Chances], Chances]

CHUNK = 1 << 21  # Rows are taken so many at a time that a stack holds about this many numbers.
_SLAB = 256  # A matrix whose rows repeat is multiplied about so many rows at a time.


def nested_plans(volleys: Sequence[Volley], space: Space, exposed: int, wait: bool) -> tuple[Plan, ...]:
    """Unless late wounds `wait`, each volley finishes before the next strikes."""
    if len(volleys) == 1:
        return (plan_for(volleys[0], space, exposed),)
    if all(adds_up(volley, space.track) for volley in volleys):  # Then the order makes no difference.
        return tuple(Summed(volley, space) for volley in volleys)
    return tuple(
        Staged(volley, space, exposed, parted=True)
        if wait and volley.can_wait and index < len(volleys) - 1
        else plan_for(volley, space, exposed)
        for index, volley in enumerate(volleys)
    )


def nested(plans: Sequence[Plan], rows: int) -> Run:
    """What the plans do to states, arranged for so many rows in all."""
    if not plans:
        return lambda states: states
    shape = plans[0].space.shape
    size = shape[0] * shape[1]
    layers = size // plans[0].space.track.size
    if rows > layers and rows > layers * (period := period_of(plans)):
        starts = np.zeros((layers, period, layers, size // layers))
        starts[..., :period] = np.identity(layers * period).reshape(layers, period, layers, period)
        ends = nested(plans, layers * period)(starts.reshape(-1, *shape))
        if layers * period < size:
            return _by_shifts(ends.reshape(starts.shape))
        return lambda states: (states.reshape(-1, size) @ ends.reshape(size, size)).reshape(states.shape)

    last = next((index for index, plan in enumerate(plans) if plan.parted), len(plans) - 1)
    *before, outer = plans[: last + 1]
    rest = plans[last + 1 :]
    inner = nested(rest, rows * rows_within(outer)) if rest else None
    at_once = rows if rows == 1 else max(1, CHUNK // (size * max(map(_tallest, plans[: last + 1]))))

    def run(states: Chances) -> Chances:
        if len(states) > at_once:
            return np.concatenate([run(states[start : start + at_once]) for start in range(0, len(states), at_once)])
        checkpoint()
        for plan in before:
            states = plan.apply(states)
        stack = outer.strike(states)
        return outer.finish(meanwhile(inner, stack, shape) if inner else stack)

    return run


def period_of(plans: Sequence[Plan]) -> int:
    """After how many states of the track the plans do the same again; all of them, if they never do."""
    track = plans[0].space.track
    if track.forked or any(len(set(plan.volley.guards)) > 1 for plan in plans):
        return track.size
    if track.one_takes_all:
        return 1
    return track.largest if track.largest * len(track.wounds) == track.total else track.size


def _by_shifts(first: Chances) -> Run:
    """Multiplies by a matrix [layer, state, layer, state], given its rows for the first period of each layer."""
    layers, period, _, states = first.shape
    shifts = range(0, min(states, max(_SLAB // layers, 1)), period)
    height = len(shifts) * period
    slab = np.zeros((layers, height, layers, states))
    for shift in shifts:
        slab[:, shift : shift + period, :, shift:] = _cut(first, states - shift)

    def run(rows: Chances) -> Chances:
        before = rows.reshape(-1, layers, states)
        after = np.zeros(before.shape)
        for start in range(0, states, height):
            checkpoint()
            part = before[..., start : start + height]
            after[..., start:] += np.tensordot(part, _cut(slab[:, : part.shape[-1]], states - start))
        return after.reshape(rows.shape)

    return run


def _cut(chances: Chances, states: int) -> Chances:
    """On a track of only so many states, where all beyond them is destroyed too."""
    return np.concatenate((chances[..., : states - 1], chances[..., states - 1 :].sum(axis=-1, keepdims=True)), axis=-1)


def rows_within(plan: Plan) -> int:
    """How many rows each row becomes between the plan's halves."""
    waiting = max(counts.shape[-1] for _, counts in plan.branches(0)) if plan.parted else 1
    return waiting * (1 + plan.volley.own_spares.damage)


def meanwhile(run: Run, stack: Chances, shape: tuple[int, int]) -> Chances:
    """Lets `run` act on a stack from `Plan.strike`, whose states may have layers that it doesn't know."""
    spent, size = shape
    rows = stack.reshape(-1, spent, stack.shape[-1] // size, size).swapaxes(1, 2)
    return run(rows.reshape(-1, spent, size)).reshape(rows.shape).swapaxes(1, 2).reshape(stack.shape)


def _tallest(plan: Plan) -> int:
    if not isinstance(plan, Staged):
        return 1
    columns = COLUMNS if plan.piercing and plan.volley.mortals else 1
    return max(max(len(counts) * columns, counts.shape[-1]) for _, counts in plan.branches(0))
