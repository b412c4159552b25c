"""Maps the chances of the target's states before a volley to those after it.

States come as an array [row, spent, state]. Rows are independent: a batch of starting points. `spent` says which of
the unit's single re-rolls to hit and to wound are used up, and `state` is as in `transitions`.

A plan has two halves, because in some games other weapons strike between them. `strike` resolves the saves, and gives
the states for each number of critical wounds still to come. `finish` resolves those.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.damage.core.batches import Batch, Resolver, batch_of, horner, waves
from desktop_app.model.damage.core.polynomials import (
    CERTAIN,
    NO_CAP,
    binomials,
    mortal_wounds,
    product,
    repeated,
    summed,
    trimmed,
)
from desktop_app.model.damage.core.tally import Tallies, Worth, tally
from desktop_app.model.damage.core.track import Track
from desktop_app.model.damage.core.transitions import (
    FLAT,
    Layers,
    Transition,
    damage_roll,
    losses,
    mortals_transition,
    point,
)
from desktop_app.model.damage.core.volley import NO_SPARES, Volley

_FEW_ATTACKS_EACH = 4
COLUMNS = 4  # Numbers of critical wounds that are resolved at a time, where each needs a stack of its own.
_ALWAYS = np.array((0.0, 1.0))


class Space(NamedTuple):
    """The shape of the states while one unit attacks: the target's, with room to mark the re-rolls that are spent."""

    track: Track
    layers: Layers = FLAT
    # How far along the `spent` axis each of the unit's single re-rolls leads; 0 for one that it hasn't.
    hit_reroll: int = 0
    wound_reroll: int = 0
    either_reroll: int = 0

    @property
    def shape(self) -> tuple[int, int]:
        return 1 + self.hit_reroll + self.wound_reroll + self.either_reroll, self.layers.depth * self.track.size


class Plan(ABC):
    """How one volley moves the states. It keeps its tallies, so using it again costs less."""

    worth: Worth
    exposed = 0  # Characters that it can pick out.
    parted = False  # Other volleys strike between its halves.
    _counts: Chances | None = None  # Its one branch, if it has no single re-roll.

    def __init__(self, volley: Volley, space: Space) -> None:
        self.volley, self.space = volley, space
        self._branches: dict[int, list[tuple[int, Chances]]] = {}

    def apply(self, states: Chances) -> Chances:
        return self.finish(self.strike(states))

    def strike(self, states: Chances) -> Chances:
        """Gives an array [critical wounds to come, row, spent, state]."""
        if states.shape[1] == 1:
            return self.strike_rows(states[:, 0], self.branches(0)[0][1])[:, :, None]
        parts: list[tuple[int, Chances]] = []
        for spent in np.flatnonzero(states.any(axis=(0, 2))).tolist():
            afters, counts = zip(*self.branches(spent), strict=True)
            parts += zip(afters, self.strike_each(states[:, spent], counts), strict=True)
        if not parts:
            parts = [(0, self.strike_rows(states[:, 0], self.branches(0)[0][1]))]
        stack = np.zeros((max(len(part) for _, part in parts), *states.shape[:2], parts[0][1].shape[-1]))
        for after, part in parts:
            stack[: len(part), :, after] += part
        return stack

    def finish(self, stack: Chances) -> Chances:
        first: Chances = stack[0]
        return first

    def cases(self, states: Chances) -> Iterator[tuple[Chances, int, Chances]]:
        """The part of `states` for each way of having spent the unit's re-rolls, with each of its `branches`."""
        for spent in range(states.shape[1]):
            if states[:, spent].any():
                for after, counts in self.branches(spent):
                    yield states[:, spent], after, counts

    def spares(self, spent: int) -> tuple[int, int]:
        """How many single re-rolls the volley has for hits, and at most for wounds."""
        ways = self.spendings(spent)
        return len(ways) - 1, len(ways[0]) - 1

    def spendings(self, spent: int) -> list[list[int]]:
        """What the unit has spent once the volley has used so many single re-rolls [on hits][on wounds].

        The weapon's go before its unit's, and of each, the one that serves only that roll goes first.
        """
        own, unit, space = self.volley.own_spares, self.volley.unit_spares, self.space
        if own is unit is NO_SPARES:
            return [[spent]]
        offered = (
            ("own hit", own.hit, 0),
            ("own wound", own.wound, 0),
            ("own hit wound", own.either, 0),
            ("unit hit", unit.hit, space.hit_reroll),
            ("unit wound", unit.wound, space.wound_reroll),
            ("unit hit wound", unit.either, space.either_reroll),
        )
        held = {name: stride for name, has, stride in offered if has and not spent & stride}
        for_hits = [name for name in held if "hit" in name]
        ways = []
        for hits in range(len(for_hits) + 1):
            used = for_hits[:hits]
            for_wounds = [held[name] for name in held if "wound" in name and name not in used]
            ways.append(list(accumulate(for_wounds, initial=spent + sum([held[name] for name in used]))))
        return ways

    def branches(self, spent: int) -> list[tuple[int, Chances]]:
        """What the unit may have spent after this volley, each with the chances of the volley's counts."""
        if self.volley.own_spares is self.volley.unit_spares is NO_SPARES:
            if self._counts is None:
                self._counts = self.tallies(0, 0)[0, 0]
            return [(spent, self._counts)]
        if spent not in self._branches:
            # The hits are rolled first, and decide how many re-rolls are left for the wounds.
            ways = self.spendings(spent)
            found = [
                (ways[hits][wounds], counts)
                for size in set(map(len, ways))
                for (hits, wounds), counts in self.tallies(len(ways) - 1, size - 1).items()
                if len(ways[hits]) == size
            ]
            self._branches[spent] = found if len(found) == 1 else list(summed(found).items())
        return self._branches[spent]

    def tallies(self, hit_spares: int, wound_spares: int) -> Tallies:
        return tally(self.volley, self.worth, hit_spares, wound_spares)

    def strike_each(self, rows: Chances, branches: Sequence[Chances]) -> list[Chances]:
        """`strike_rows` for each of several counts."""
        return [self.strike_rows(rows, counts) for counts in branches]

    @abstractmethod
    def strike_rows(self, rows: Chances, counts: Chances) -> Chances:
        """Gives an array [critical wounds to come, row, state]."""


def adds_up(volley: Volley, track: Track) -> bool:
    """Whether a wound costs the same whenever it comes, until the target is destroyed."""
    guard = volley.guards[0]
    if track.forked or volley.remembers or volley.guards.count(guard) < len(volley.guards):
        return False
    if volley.carries_over or track.largest == 1 or track.one_takes_all:
        return True
    return guard.harm.amounts[-1] <= 1 and guard.unsaved_harm.amounts[-1] <= 1


class Summed(Plan):
    """For a volley that `adds_up`: it tallies the wounds lost directly, and moves each state on by that many."""

    def __init__(self, volley: Volley, space: Space) -> None:
        super().__init__(volley, space)
        guard, track = volley.guards[0], space.track
        roll = damage_roll(volley)
        most = track.total if volley.carries_over else track.largest
        loss = losses(guard.harm, roll, most)
        critical = ordinary = _after_save(loss, guard.failing(guard.save))
        if volley.critical == "piercing":
            critical = _after_save(loss, guard.failing(guard.piercing_save))
        elif volley.critical == "unsaved":
            critical = losses(guard.unsaved_harm, roll, most)
        elif volley.critical == "none":
            critical = CERTAIN
        if volley.mortals:
            mortals = repeated(mortal_wounds(volley.mortals), point(guard.mortals_ignored_on), (track.total,))
            critical = product(critical, mortals, (track.total,))
        self.worth = Worth(ordinary, critical, track.total)

    def apply(self, states: Chances) -> Chances:
        size = self.space.track.size
        if states.size != size:
            return super().apply(states)
        moved = product(trimmed(states[0, 0]), self.branches(0)[0][1], (size - 1,))
        if len(moved) < size:
            moved = np.concatenate((moved, np.zeros(size - len(moved))))
        return moved[None, None]

    def strike_rows(self, rows: Chances, counts: Chances) -> Chances:
        size = self.space.track.size
        before = rows.reshape(-1, size)
        after = np.zeros(before.shape)
        for index in range(len(before)):
            moved = product(trimmed(before[index]), counts, (size - 1,))
            after[index, : len(moved)] = moved
        return after.reshape(1, *rows.shape)


def _after_save(loss: Chances, failing: int) -> Chances:
    after = loss * (failing / 36)
    after[0] += (36 - failing) / 36
    return after


class Staged(Plan):
    """For any volley: it counts wounds, and takes them to the target one by one."""

    def __init__(self, volley: Volley, space: Space, exposed: int, parted: bool, itemised: bool = False) -> None:
        """`exposed` characters can be picked out. If `parted`, other volleys strike between the two halves.

        If `itemised`, every unsaved wound is counted under its own kind, even one that costs nothing.
        """
        super().__init__(volley, space)
        layers = space.layers if volley.remembers else FLAT
        if volley.own_spares.damage:
            layers = layers._replace(own_reroll=layers.depth)
        self.resolver = Resolver(volley, space.track, layers)
        self.width = layers.depth * space.track.size
        # Leaving out the wounds that cost nothing pays only where it lets the count be capped.
        unfelt = itemised or volley.most_attacks <= len(space.track.wounds) * _FEW_ATTACKS_EACH
        self.ordinary = batch_of(volley, "ordinary", exposed, False, unfelt)
        self.critical: Batch | None = None
        if volley.critical in ("piercing", "unsaved"):
            self.critical = batch_of(volley, volley.critical, exposed, volley.mortals is not None, unfelt)

        ordinary = critical = np.array(self.ordinary.counted)
        least = self.ordinary.least
        if self.critical:
            critical, least = np.array(self.critical.counted), min(least, self.critical.least)
            alike = self.critical.orders == self.ordinary.orders and len(self.ordinary.orders[0].bands) == 1
            if alike and len(self.ordinary.orders) == 1 and not (volley.mortals or parted or itemised):
                self.critical = None  # They are counted with the ordinary ones.
        elif volley.mortals:
            critical, least = _ALWAYS, 0
        cap = NO_CAP
        if least and not itemised:
            cap = volley.blanks + sum([-(-wounds // least) for wounds in space.track.wounds])
        self.worth = Worth(ordinary, critical, cap, apart=bool(self.critical or volley.mortals))
        self.unsaved = self.critical if volley.critical == "unsaved" else None
        self.piercing = self.critical if volley.critical == "piercing" else None
        self.exposed, self.parted, self.itemised = exposed, parted, itemised

    @cached_property
    def mortals(self) -> Transition:
        return mortals_transition(self.volley, self.space.track, self.resolver.layers)

    def strike_rows(self, rows: Chances, counts: Chances) -> Chances:
        resolver, batch = self.resolver, len(rows)
        rows = self.widened(rows)
        if counts.ndim == 1:
            return resolver.mix(self.ordinary, rows, counts).reshape(1, batch, -1)
        counts = self.with_saves_of_criticals(counts)
        ordinary, critical = counts.shape
        if not self.piercing:
            return resolver.mix(self.ordinary, rows, counts.T).reshape(critical, batch, -1)
        pierced = resolver.spread(self.piercing, rows, critical - 1).reshape(critical, -1)
        if not self.volley.mortals:
            stack = resolver.gather(self.ordinary, (counts @ pierced).reshape(ordinary, -1, self.width))
            return stack.reshape(1, batch, -1)
        # The mortal wounds to come keep the numbers of critical wounds apart. The more of those, the fewer others.
        parts = []
        for start in range(0, critical, COLUMNS):
            columns = counts[:, start : start + COLUMNS]
            stack = columns[: len(trimmed(columns)), :, None] * pierced[start : start + COLUMNS]
            parts.append(resolver.gather(self.ordinary, stack.reshape(len(stack), -1, self.width)))
        return np.concatenate(parts).reshape(critical, batch, -1)

    def strike_each(self, rows: Chances, branches: Sequence[Chances]) -> list[Chances]:
        """The branches only weigh the same wounds differently, so those are resolved once for all."""
        if self.piercing or self.itemised:
            return super().strike_each(rows, branches)
        tables = [self.with_saves_of_criticals(counts) if counts.ndim == 2 else counts[:, None] for counts in branches]
        ends = np.cumsum([table.shape[1] for table in tables])
        weights = np.zeros((ends[-1], max(map(len, tables))))
        for end, table in zip(ends, tables, strict=True):
            weights[end - table.shape[1] : end, : len(table)] = table.T
        stack = self.resolver.mix(self.ordinary, self.widened(rows), weights)
        return np.split(stack.reshape(len(weights), len(rows), -1), ends[:-1])

    def finish(self, stack: Chances) -> Chances:
        states: Chances = stack[0]
        if self.unsaved or self.volley.mortals:
            late = stack.reshape(len(stack), -1, self.width)
            if self.volley.mortals:
                states = horner(self.mortals, self.after_unsaved(late)).reshape(states.shape)
            elif self.unsaved:
                states = self.resolver.gather(self.unsaved, late).reshape(states.shape)
        return self.narrowed(states)

    def after_unsaved(self, stack: Chances) -> Chances:
        """Each item n of `stack` after its n wounds that allow no save."""
        if not self.unsaved:
            return stack
        step = self.resolver.transition(self.unsaved.orders[0].bands[0].blow)
        return np.array([stack[0], *(moved[0].copy() for moved in waves(step, stack, from_front=True))])

    def with_saves_of_criticals(self, counts: Chances) -> Chances:
        """Adds to the ordinary wounds those critical ones that are saved along with them."""
        if self.volley.critical != "ordinary":
            return counts
        ordinary, critical = counts.shape
        left_out, counted = self.ordinary.counted
        joining = binomials(critical - 1, counted, left_out)
        joint = np.zeros((ordinary + critical - 1, critical))
        for criticals in range(critical):
            joint[:, criticals] = np.convolve(counts[:, criticals], joining[criticals])
        return trimmed(joint)

    def widened(self, rows: Chances) -> Chances:
        """Rows as the transitions take them: with layers for the volley's own re-roll of Damage, if it has one."""
        if self.volley.own_spares.damage:
            rows = np.concatenate((rows, np.zeros_like(rows)), axis=-1)
        return rows.reshape(-1, self.width)

    def narrowed(self, states: Chances) -> Chances:
        """Forgets whether the volley's own re-roll of Damage was used."""
        if not self.volley.own_spares.damage:
            return states
        half = states.shape[-1] // 2
        return states[..., :half] + states[..., half:]


def plan_for(volley: Volley, space: Space, exposed: int = 0) -> Plan:
    """The quickest plan for a volley that is resolved in one go."""
    return Summed(volley, space) if adds_up(volley, space.track) else Staged(volley, space, exposed, parted=False)
