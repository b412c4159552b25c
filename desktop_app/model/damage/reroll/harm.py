"""From a pool's wounds to the end of its damage, backwards: the save dice, and then each Damage roll in turn."""

import math

import numpy as np
from numpy.typing import NDArray

from desktop_app.model.basics.distribution import Outcomes
from desktop_app.model.damage.core.batches import Band, Batch, batch_of
from desktop_app.model.damage.core.plans import Plan
from desktop_app.model.damage.core.polynomials import binomials, rolled
from desktop_app.model.damage.core.transitions import FLAT, Blow, mortals_transition, spare_step, wound_transition
from desktop_app.model.damage.core.volley import NO_SPARES, Harm
from desktop_app.model.damage.reroll.board import GONE, Board, Pull, Use, Values
from desktop_app.model.rules.values import ONE

Wanted = NDArray[np.intp] | slice  # The states whose values are asked for.

_MOST_SEEN = 1 << 22  # Numbers, for telling apart every way in which the save dice can fall into bands.


class Harming:
    """Gives the values of the states before one volley's wounds, from their values after them."""

    def __init__(self, board: Board, plan: Plan, use: Use) -> None:
        self.board, self.volley, self.exposed, self.use = board, plan.volley, plan.exposed, use
        layers = plan.space.layers
        self.layers = layers._replace(own_reroll=layers.depth) if self.volley.own_spares.damage else layers
        self.results = rolled(self.volley.damage).chances.tolist()
        harms = [harm for guard in self.volley.guards for harm in (guard.harm, guard.unsaved_harm)]
        self.decides = any(len(set(harm.with_added or harm.amounts)) > 1 for harm in harms)
        self.cost = 3 * len(self.results)  # Passes over the values, for one wound.
        self._pulls: dict[tuple[tuple[Harm, ...], int], Pull] = {}

    def late(self, after: Values, most: int) -> Values:
        """The stack whose item n is the value before the late part of n critical wounds."""
        volley, board = self.volley, self.board
        if not volley.strikes_late:
            return after[None]
        both = volley.critical == "unsaved" and volley.mortals is not None
        size = after.size * (most + 1)
        board.spend(size * self.cost * (most if both else 1), size)
        stack = np.empty((most + 1, *after.shape))
        stack[:] = after
        if volley.mortals:
            mortals = board.pull(mortals_transition(volley, board.track, FLAT), volley.mortals.highest)
            for wounds in range(1, most + 1):
                stack[wounds] = mortals(stack[wounds - 1])
        if volley.critical == "unsaved":
            blow = batch_of(volley, "unsaved", self.exposed, True, True).orders[0].bands[0].blow
            for wounds in range(1, most + 1):
                if both:
                    stack[wounds:] = self._wound(blow, stack[wounds:])
                else:
                    stack[wounds] = self._wound(blow, stack[wounds - 1])
        return stack

    def saves(self, stack: Values, ordinary: int, critical: int, wanted: Wanted) -> Values:
        """The values of the `wanted` states for up to so many [ordinary wounds, critical wounds], before the saves.

        `stack` is as from `late`.
        """
        volley = self.volley
        batch = batch_of(volley, "ordinary", self.exposed, False, True)
        first = batch_of(volley, "piercing", self.exposed, False, True) if volley.critical == "piercing" else batch
        if volley.critical in ("unsaved", "none") or not critical:
            return _thinned(batch, self._batch(batch, stack, ordinary, wanted))
        if first is batch or (first.orders == batch.orders and len(batch.orders) == len(batch.orders[0].bands) == 1):
            failed = self._batch(batch, stack, ordinary + critical, wanted)
            self.board.spend(failed.size * critical**2 // len(stack), failed.size * critical // len(stack))
            joining = binomials(critical, first.counted[1], first.counted[0])
            by_criticals = [
                sum(
                    chance * failed[joined : joined + ordinary + 1, min(wounds, len(stack) - 1)]
                    for joined, chance in enumerate(joining[wounds, : wounds + 1])
                )
                for wounds in range(critical + 1)
            ]
            return _thinned(batch, np.stack(by_criticals, axis=1))
        self.board.exact &= not self.decides  # The first batch's Damage is decided without seeing the second's saves.
        second = _thinned(batch, self._batch(batch, stack, ordinary, slice(None)))
        both = _thinned(first, self._batch(first, second, critical, wanted))
        return np.stack([both[wounds, :, min(wounds, len(stack) - 1)] for wounds in range(critical + 1)], axis=1)

    def _batch(self, batch: Batch, after: Values, most: int, wanted: Wanted) -> Values:
        """The stack whose item n is the value before n counted wounds."""
        stacks = [self._bands(order.bands, after, most, wanted) for order in batch.orders]
        if len(stacks) > 1:
            kind = self._kinds(batch.orders[0].bands[0].blow)[wanted]
            for order, stack in zip(batch.orders, stacks, strict=True):
                stack *= np.isin(kind, order.kinds)
        return sum(stacks[1:], stacks[0])

    def _bands(self, bands: tuple[Band, ...], after: Values, most: int, wanted: Wanted) -> Values:
        """Each way in which dice can fall into the later bands is an item, with its number of dice and its chance.

        Items with equally many dice are merged where the player has no use for telling them apart.
        """
        tell_apart = self.decides and len(bands) > 2
        if tell_apart and math.comb(most + len(bands) - 1, most) * after.size > _MOST_SEEN:
            tell_apart = self.board.exact = False
        items, dice, chances, later = after[None], np.zeros(1, dtype=np.int64), np.ones(1), 0
        for band in reversed(bands):
            is_first = band is bands[0]
            kept = wanted if is_first else slice(None)
            moves = int((most - dice).sum()) * after.size
            shape = after[..., kept].shape
            self.board.spend(moves * self.cost, max((most + 1) * math.prod(shape), items.size * len(self.results)))
            split = binomials(most, band.weight / (band.weight + later), later / (band.weight + later))
            merged = np.zeros((most + 1, *shape)) if is_first or not tell_apart else None
            parts = []
            for taken in range(most + 1):
                if taken:
                    fitting = int(np.searchsorted(dice, most - taken, side="right"))
                    items, dice, chances = self._wound(band.blow, items[:fitting]), dice[:fitting], chances[:fitting]
                weights = chances * split[dice + taken, taken]
                if merged is None:
                    parts.append((items, dice + taken, weights))
                else:
                    _add_by_dice(merged[taken:], items[..., kept], dice, weights)
            if merged is None:
                items, dice, chances = (np.concatenate(each) for each in zip(*parts, strict=True))
                by_dice = np.argsort(dice, kind="stable")
                items, dice, chances = items[by_dice], dice[by_dice], chances[by_dice]
            else:
                items, dice, chances = merged, np.arange(most + 1), np.ones(most + 1)
            later += band.weight
        return items

    def _wound(self, blow: Blow, after: Values) -> Values:
        self.board.spend(0)
        if not any(blow.lands):
            return after
        landed = self._damage(blow, after)
        if blow.blankable:
            for layer in range(self.layers.depth):
                if not layer & self.layers.blank:
                    landed[..., layer, :] = after[..., layer + self.layers.blank, :]
        if min(blow.lands) == blow.out_of:
            return landed
        if self.decides and any(0 < lands < blow.out_of for lands in blow.lands):
            self.board.exact = False  # Saves against unlike models are taken as they come, unseen.
        lands = np.array(blow.lands)[self._kinds(blow)]
        if blow.out_of == 1:
            return np.where(lands, landed, after)
        landed *= lands / blow.out_of
        landed += after * ((blow.out_of - lands) / blow.out_of)
        return landed

    def _damage(self, blow: Blow, after: Values) -> Values:
        """The value before the Damage roll of a wound that has got through."""
        if not self.decides and not self.volley.remembers:
            return self._pull(blow, 0)(after)
        volley, low = self.volley, self.volley.low_damage
        by_result = [self._pull(blow, result)(after) for result in range(len(self.results))]
        fresh = _mixed(self.results, by_result)
        rerolled = fresh[..., GONE, :, :, :]
        chosen = [self.board.choose(values, rerolled, self.use) for values in by_result]
        if not low:
            return _mixed(self.results, chosen)
        high, again = _mixed(self.results[low:], chosen[low:]), sum(self.results[:low]) * fresh
        if volley.damage_rerolled:
            return high + again
        before = _mixed(self.results[:low], chosen[:low])
        for layer in range(self.layers.depth):
            if step := spare_step(volley, self.layers, layer):
                before[..., layer, :] = again[..., layer + step, :]
        return high + before

    def _pull(self, blow: Blow, result: int) -> Pull:
        """What the Damage roll's `result`, counted from its lowest, does."""
        only = slice(result, result + 1)
        harms = tuple(
            [harm._replace(amounts=harm.amounts[only], with_added=harm.with_added[only]) for harm in blow.harms]
        )
        key = (harms, blow.exposed)
        if key not in self._pulls:
            fixed = self.volley._replace(
                damage=ONE, low_damage=0, damage_rerolled=False, own_spares=NO_SPARES, unit_spares=NO_SPARES
            )
            step = wound_transition(Blow((1,) * len(harms), 1, harms, blow.exposed), fixed, self.board.track, FLAT)
            self._pulls[key] = self.board.pull(step, max(harm.amounts[0] for harm in harms))
        return self._pulls[key]

    def _kinds(self, blow: Blow) -> Outcomes:
        return self.board.track.turn(blow.exposed).kind[self.board.window]


def _mixed(chances: list[float], values: list[Values]) -> Values:
    total = chances[0] * values[0]
    for chance, each in zip(chances[1:], values[1:], strict=True):
        total += chance * each
    return total


def _add_by_dice(stack: Values, items: Values, dice: Outcomes, weights: Values) -> None:
    """Adds each weighted item to `stack` at its number of dice. Those rise from 0, and skip none."""
    weighted = items * weights.reshape(-1, *[1] * (items.ndim - 1))
    if dice[-1] + 1 < len(dice):
        weighted = np.add.reduceat(weighted, np.searchsorted(dice, np.arange(dice[-1] + 1)))
    stack[: len(weighted)] += weighted


def _thinned(batch: Batch, stack: Values) -> Values:
    """From a stack by counted wounds to one by all wounds."""
    left_out, counted = batch.counted
    return np.tensordot(binomials(len(stack) - 1, counted, left_out), stack, 1) if left_out else stack
