"""Split fire: which of a unit's weapons go to which of two targets.

All are declared before any die is rolled, so the two results are independent, and each target is worked out alone.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, product
from typing import Literal, NamedTuple

import numpy as np

from desktop_app.model.army.loadout import Loadout, build_loadout
from desktop_app.model.army.loadout.arsenal import Arsenal, arsenal_of
from desktop_app.model.army.loadout.kits import Kit
from desktop_app.model.army.loadout.strict import strict_target
from desktop_app.model.army.points import model_prices
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.distribution import Chances
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import quote
from desktop_app.model.basics.ties import exceeds
from desktop_app.model.damage.fight import Assault, Fight
from desktop_app.model.damage.lineups import NO_POOL, Lineups
from desktop_app.model.damage.pools import Pool

Aim = Literal["destroy", "points"]
Counts = tuple[int, ...]  # Of each `_Slot`.

_MOST_TRIED = 20_000
_MOST_TRIED_NESTED = 2_000  # Where late wounds wait, less work can be shared.
_MOST_NUMBERS = 1 << 22  # In the states of all the divisions together.
_MOST_WORK = 10**11  # In the engine's steps of arithmetic, as if every division were worked out alone.
_COUNTS_TRIED = 12  # For one weapon in one move of a search that is not exhaustive.


@dataclass(frozen=True, slots=True)
class Share:
    """The weapons that go to one target, and what they do to it."""

    weapons: Kit  # Of the unit with its abilities resolved.
    value: float  # Its chance to be destroyed, or its mean points lost.
    scenario: Scenario  # With those weapons alone.


@dataclass(frozen=True, slots=True)
class SplitAdvice:
    aim: Aim
    value: float  # The chance to destroy both, or the mean points of slain models.
    shares: tuple[Share, Share]
    undivided: float  # The same, with every weapon at the better of the two targets.
    exhaustive: bool


class _Slot(NamedTuple):
    """Like weapons, and for each target the modes that they may use, as positions in the unit's weapons."""

    number: int
    modes: tuple[tuple[int, ...], ...]


def has_points(unit: Unit) -> bool:
    return any(model_prices(unit) or ())


def best_split(scenario: Scenario, other: Unit, aim: Aim, turn: int = 0) -> SplitAdvice:
    """Divides the weapons of one attacker between the scenario's target and `other`, with the best modes for each."""
    attack = scenario.attacks[turn]
    scenarios = [replace(scenario, attacks=(attack,), target=target) for target in (scenario.target, other)]
    for each in scenarios:
        if aim == "points" and not has_points(each.target):
            raise InputError(f"{quote(each.target.name) if each.target.name else 'A target'} has no points.")
    loadouts = [build_loadout(each) for each in scenarios]
    # Against either target the unit has the same entries, though the target's abilities may give them other rules.
    arsenals = [arsenal_of(each.resolved.attackers[0].unit, scenario.game, attack.situation) for each in loadouts]
    slots = _slots(arsenals, loadouts)
    near, far = (_Side(arsenals[side], slots, side, loadouts[side], aim) for side in (0, 1))
    everything = tuple(slot.number for slot in slots)

    def rest(counts: Counts) -> Counts:
        return tuple([whole - part for whole, part in zip(everything, counts, strict=True)])

    def best_of(divisions: Sequence[Counts]) -> tuple[Counts, float]:
        first, second = near.values(divisions), far.values([rest(counts) for counts in divisions])
        values = first * second if aim == "destroy" else first + second
        index = int(values.argmax())
        return divisions[index], float(values[index])

    most = min(near.most_tried(), far.most_tried())
    exhaustive = max(near.line_ups, far.line_ups) <= most
    undivided = best_of([everything, rest(everything)])
    if exhaustive:
        best = best_of(list(product(*[range(number + 1) for number in everything])))
    else:
        best = best_of([undivided[0], tuple(number // 2 for number in everything)])
        while len(near.known) < most and exceeds((better := best_of(list(_near(best[0], everything))))[1], best[1]):
            best = better
    counts, value = best if exceeds(best[1], undivided[1]) else undivided
    return SplitAdvice(aim, value, (near.share(counts), far.share(rest(counts))), undivided[1], exhaustive)


def _slots(arsenals: list[Arsenal], loadouts: list[Loadout]) -> list[_Slot]:
    """The weapons used against the first target, and those that may be used only against the second."""
    barred = [arsenal.barred(loadout.matchup.target) for arsenal, loadout in zip(arsenals, loadouts, strict=True)]
    allowed = [
        {at for modes in arsenals[side].modes(barred[side]) for mode in modes for at, _ in mode} for side in (0, 1)
    ]
    rivals: dict[int, list[int]] = {}
    for modes in arsenals[0].alternatives(sorted({*arsenals[0].ready, *arsenals[1].ready})):
        entries = [at for mode in modes for at, _ in mode]
        rivals |= {at: entries if len(entries) == len(modes) else [at] for at in entries}
    first, second = (loadout.attacks[0].used for loadout in loadouts)
    used = [*first, *(each for each in second if allowed[0].isdisjoint(rivals[each.entry]))]
    return [
        _Slot(each.count, tuple(tuple(at for at in rivals[each.entry] if at in side) for side in allowed))
        for each in used
    ]


def _near(counts: Counts, everything: Counts) -> Iterator[Counts]:
    """Divisions that differ in one weapon, or by an exchange of two."""

    def changed(new: dict[int, int]) -> Counts:
        return tuple(min(max(new.get(slot, count), 0), everything[slot]) for slot, count in enumerate(counts))

    for slot, number in enumerate(everything):
        for count in (*range(0, number, number // _COUNTS_TRIED + 1), number, counts[slot] - 1, counts[slot] + 1):
            yield changed({slot: count})
    for more, fewer in permutations(range(min(len(counts), _COUNTS_TRIED)), 2):
        yield changed({more: counts[more] + 1, fewer: counts[fewer] - 1})


class _Side:
    """One target, and the value of any share of the weapons against it."""

    def __init__(self, arsenal: Arsenal, slots: list[_Slot], side: int, loadout: Loadout, aim: Aim) -> None:
        self.scenario = scenario = loadout.resolved.scenario
        self.modes = [slot.modes[side] for slot in slots]
        self.line_ups = math.prod(1 + slot.number * max(len(slot.modes[side]), 1) for slot in slots)
        self.every_mode = sorted((at, slot.number) for slot in slots for at in slot.modes[side])
        attacker = arsenal.attacker(tuple(self.every_mode))
        target, _ = strict_target(scenario.target, scenario.game, arsenal.needs_toughness)
        self.fight = Fight(replace(loadout.matchup, attackers=(attacker,), target=target))
        self.assault = Assault(self.fight, attacker)
        self.entries = {
            self.every_mode[entry.position][0]: (index, entry)
            for index, pool in enumerate(self.assault.pools)
            for entry in pool
        }
        layout, prices = self.fight.layout, model_prices(scenario.target) or ()
        self.rewards = layout.destroyed if aim == "destroy" else layout.points_slain(prices)
        self.known: dict[Counts, tuple[float, Kit]] = {}

    def most_tried(self) -> int:
        lineups = Lineups(self.assault, self.assault.pools)
        most = _MOST_TRIED_NESTED if lineups.waits else _MOST_TRIED
        return min(most, _MOST_NUMBERS // lineups.size, int(_MOST_WORK / max(self.fight.foresee([self.assault]), 1)))

    def values(self, shares: Sequence[Counts]) -> Chances:
        fresh = [counts for counts in dict.fromkeys(shares) if counts not in self.known]
        if tried := [(counts, selection) for counts in fresh for selection in self._selections(counts)]:
            values = self._values([selection for _, selection in tried])
            for (counts, selection), value in zip(tried, values.tolist(), strict=True):
                if counts not in self.known or exceeds(value, self.known[counts][0]):
                    self.known[counts] = (value, selection)
        return np.array([self.known[counts][0] for counts in shares])

    def share(self, counts: Counts) -> Share:
        value, selection = self.known[counts]
        attack = self.scenario.attacks[0]
        weapons = tuple(replace(attack.unit.weapons[at], count=count, carriers=()) for at, count in selection)
        unit = replace(attack.unit, weapons=weapons, legal_loadout=False, points=None)
        return Share(selection, value, replace(self.scenario, attacks=(replace(attack, unit=unit),)))

    def _selections(self, counts: Counts) -> Iterator[Kit]:
        options = [[(at, count) for at in modes] for count, modes in zip(counts, self.modes, strict=True) if count]
        selections = product(*filter(None, options))
        return (tuple(sorted(each)) for each, _ in zip(selections, range(_MOST_TRIED // 10), strict=False))

    def _values(self, selections: list[Kit]) -> Chances:
        numbers: dict[Kit, int] = {}
        lineups = np.full((len(selections), len(self.assault.pools)), NO_POOL)
        for lineup, selection in zip(lineups, selections, strict=True):
            by_pool: dict[int, Kit] = {}
            for item in selection:
                pool = self.entries[item[0]][0]
                by_pool[pool] = (*by_pool.get(pool, ()), item)
            lineup[: len(by_pool)] = [numbers.setdefault(each, len(numbers)) for each in by_pool.values()]
        runner = Lineups(self.assault, [self._pool(each) for each in numbers])
        states, places = runner.after(lineups, self.fight.start(), np.zeros(len(lineups), dtype=np.int64))
        values: Chances = states.mean(self.rewards)[places]
        return values

    def _pool(self, selection: Kit) -> Pool:
        entries = [(self.entries[at][1], count) for at, count in selection]
        return tuple(entry._replace(weapon=replace(entry.weapon, count=count)) for entry, count in entries)
