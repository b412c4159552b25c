"""The loadout step: from units as they are edited to the strict matchup that the engine takes."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial
from itertools import islice

from desktop_app.model.army.applying.resolving import Resolved, resolved
from desktop_app.model.army.loadout.arsenal import Arsenal, arsenal_of
from desktop_app.model.army.loadout.kits import Kit
from desktop_app.model.army.loadout.strict import place, strict_target, weapon_title
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.basics.text import did_you_mean, quote
from desktop_app.model.damage.engine import Outcome, evaluate
from desktop_app.model.damage.matchup import Matchup
from desktop_app.model.rules import limits
from desktop_app.model.rules.games import GAMES

__all__ = [
    "AttackLoadout",
    "Loadout",
    "Unused",
    "Used",
    "build_loadout",
    "choose_loadout",
    "outcome_of",
    "weapon_title",
]

# Selections are compared as wholes, since overkill ties a unit's weapons together. Where there are too many, an
# alternative stays in only if it does this share of what the best of its rivals does alone: (share, most selections).
_SEARCHES = ((0.0, 4), (0.5, 8), (0.8, 8))
_TIE = 1e-12


@dataclass(frozen=True, slots=True)
class Used:
    position: int | None  # In the edited unit's `weapons`; None for an ability's mortal wounds.
    count: int
    entry: int = field(default=0, compare=False)  # Its position in the resolved unit's.


@dataclass(frozen=True, slots=True)
class Unused:
    position: int
    count: int  # Fewer than the weapon's own count if some of its carriers do use it.
    reason: str  # A sentence.


@dataclass(frozen=True, slots=True)
class AttackLoadout:
    used: tuple[Used, ...]  # One for each of the strict attacker's weapons, in their order.
    unused: tuple[Unused, ...]

    @property
    def counts(self) -> dict[int, int]:
        """How many of each edited weapon are used, by its position."""
        counts: dict[int, int] = {}
        for each in self.used:
            if each.position is not None:
                counts[each.position] = counts.get(each.position, 0) + each.count
        return counts


@dataclass(frozen=True, slots=True)
class Loadout:
    matchup: Matchup
    attacks: tuple[AttackLoadout, ...]  # One for each of the scenario's attacks.
    notes: tuple[str, ...]  # A sentence on each thing that is not applied.
    resolved: Resolved = field(compare=False)  # The scenario with its abilities turned into rules.


@lru_cache(maxsize=2048)
def build_loadout(scenario: Scenario) -> Loadout:
    """Parse the units and choose what attacks. A value that is needed but missing or unreadable is an `InputError`.

    Where there is a choice, each attacker takes what does the most mean damage after those before it.
    """
    return choose_loadout(scenario, _mean_damage)


def choose_loadout(scenario: Scenario, mean_damage: Callable[[Matchup], float]) -> Loadout:
    """As `build_loadout`, for a caller that has a quicker way to the engine's mean damage."""
    if scenario.game not in GAMES:
        raise InputError(f"{quote(scenario.game)} is not a known game.{did_you_mean(scenario.game, GAMES)}")
    if len(scenario.attacks) > limits.MOST_ATTACKERS:
        raise InputError(f"The limit is {limits.MOST_ATTACKERS} units attacking in turn.")
    resolution = resolved(scenario)
    scenario, arsenals = resolution.scenario, []
    for position, attack in enumerate(scenario.attacks):
        with located(place("attacker", attack.unit.name, position if len(scenario.attacks) > 1 else None)):
            arsenals.append(arsenal_of(attack.unit, scenario.game, attack.situation))
    needs_toughness = any(arsenal.needs_toughness for arsenal in arsenals)
    target, target_notes = strict_target(scenario.target, scenario.game, needs_toughness)

    matchup = Matchup(scenario.game, (), target, scenario.choices, scenario.name)
    attacks, notes = [], []
    for arsenal, granted in zip(arsenals, resolution.attackers, strict=True):
        barred = arsenal.barred(target)
        selection = _best_selection(arsenal, barred, matchup, mean_damage)
        matchup = _followed_by(matchup, arsenal, selection)
        attacks.append(_account(arsenal, barred, selection, granted.weapons))
        notes += [
            *arsenal.notes,
            *granted.notes,
            *(note for at, _ in selection for note in arsenal.notes_on(at, target)),
        ]
    notes += [*resolution.target.notes, *target_notes]
    return Loadout(matchup, tuple(attacks), tuple(dict.fromkeys(notes)), resolution)


@lru_cache(maxsize=64)
def outcome_of(matchup: Matchup) -> Outcome:
    """The engine's outcome. A loadout that had to compare its selections has left its own here."""
    return evaluate(matchup)


def _best_selection(
    arsenal: Arsenal, barred: frozenset[int], before: Matchup, mean_damage: Callable[[Matchup], float]
) -> Kit:
    @cache
    def alone(selection: Kit) -> float:
        return mean_damage(_followed_by(replace(before, attackers=()), arsenal, selection))

    for share, most in _SEARCHES:
        candidates = list(islice(arsenal.selections(barred, partial(_shortlist, alone, share)), most + 1))
        if len(candidates) <= most:
            break
    else:
        return next(arsenal.selections(barred, lambda options: [_best(options, alone)]))

    def together(selection: Kit) -> float:
        return mean_damage(_followed_by(before, arsenal, selection))

    return _best(list(dict.fromkeys(candidates)), together if before.attackers else alone)


def _shortlist(value: Callable[[Kit], float], share: float, options: list[Kit]) -> list[Kit]:
    if len(options) == 1 or not share:
        return options
    enough = share * max(map(value, options))
    return [option for option in options if value(option) >= enough]


def _best(options: list[Kit], value: Callable[[Kit], float]) -> Kit:
    """The first of the best. A lone option is not evaluated."""
    if len(options) == 1:
        return options[0]
    values = [value(option) for option in options]
    return next(option for option, each in zip(options, values, strict=True) if each >= max(values) * (1 - _TIE))


def _followed_by(before: Matchup, arsenal: Arsenal, selection: Kit) -> Matchup:
    attackers = (*before.attackers, arsenal.attacker(selection))
    return Matchup(before.game, attackers, before.target, before.choices, before.name)


def _mean_damage(matchup: Matchup) -> float:
    return outcome_of(matchup).damage.mean


@lru_cache(maxsize=4096)
def _account(
    arsenal: Arsenal, barred: frozenset[int], selection: Kit, origins: tuple[int | None, ...]
) -> AttackLoadout:
    """`origins` lead from the arsenal's weapons to the edited ones, each of which may have become several."""
    counts = dict(selection)
    unused: dict[int, Unused] = {}
    for at, (weapon, origin) in enumerate(zip(arsenal.unit.weapons, origins, strict=True)):
        if origin is not None and counts.get(at) != weapon.count:
            earlier = unused[origin].count if origin in unused else 0
            left = earlier + weapon.count - counts.get(at, 0)
            unused[origin] = Unused(origin, left, arsenal.why_unused(at, barred, selection))
    return AttackLoadout(tuple(Used(origins[at], count, at) for at, count in selection), tuple(unused.values()))
