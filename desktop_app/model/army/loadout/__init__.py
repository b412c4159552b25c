"""The loadout step: from units as they are edited to the strict matchup that the engine takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from desktop_app.model.army.applying.resolving import Resolved, resolved
from desktop_app.model.army.loadout.arsenal import Arsenal, arsenal_of
from desktop_app.model.army.loadout.choosing import best_selections, has_many_selections
from desktop_app.model.army.loadout.kits import Kit
from desktop_app.model.army.loadout.strict import place, strict_target, weapon_title
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.basics.text import did_you_mean, quote
from desktop_app.model.damage.matchup import Attackers, Matchup, Target
from desktop_app.model.rules import limits
from desktop_app.model.rules.games import GAMES

if TYPE_CHECKING:
    from desktop_app.model.damage.engine import Outcome

__all__ = [
    "AttackLoadout",
    "Loadout",
    "Parties",
    "Unused",
    "Used",
    "build_loadout",
    "choose_loadout",
    "loadout_of",
    "outcome_of",
    "parties_of",
    "weapon_title",
]


class Parties(NamedTuple):
    """A scenario's units with their abilities resolved and their values parsed, before any weapon is chosen."""

    resolved: Resolved
    arsenals: tuple[Arsenal, ...]
    target: Target
    target_notes: tuple[str, ...]

    def attackers_notes(self, selections: Sequence[Kit], target: Target) -> list[str]:
        notes: list[str] = []
        for turn, arsenal in enumerate(self.arsenals):
            notes += arsenal.notes
            notes += self.resolved.attackers[turn].notes
            for at, _ in selections[turn]:
                notes += arsenal.notes_on(at, target)
        return notes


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
    parties = parties_of(scenario)
    if not any(has_many_selections(arsenal, parties.target) for arsenal in parties.arsenals):
        return _chosen(parties, _mean_damage)
    from desktop_app.model.damage.gauntlet import Gauntlet  # Most commands never need it.

    gauntlet = Gauntlet(scenario.game, parties.target, scenario.choices)
    return loadout_of(parties, best_selections(parties.arsenals, parties.target, gauntlet.mean_damage)[0])


def choose_loadout(scenario: Scenario, mean_damage: Callable[[Matchup], float]) -> Loadout:
    """As `build_loadout`, for a caller that has another way to the engine's mean damage."""
    return _chosen(parties_of(scenario), mean_damage)


def _chosen(parties: Parties, mean_damage: Callable[[Matchup], float]) -> Loadout:
    scenario = parties.resolved.scenario

    def of_attackers(attackers: Attackers) -> float:
        return mean_damage(Matchup(scenario.game, attackers, parties.target, scenario.choices, scenario.name))

    return loadout_of(parties, best_selections(parties.arsenals, parties.target, of_attackers)[0])


def parties_of(scenario: Scenario) -> Parties:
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
    return Parties(resolution, tuple(arsenals), target, (*resolution.target.notes, *target_notes))


def loadout_of(parties: Parties, selections: Sequence[Kit]) -> Loadout:
    """With a selection from each arsenal."""
    scenario, target = parties.resolved.scenario, parties.target
    chosen = list(zip(parties.arsenals, selections, parties.resolved.attackers, strict=True))
    attackers = tuple([arsenal.attacker(selection) for arsenal, selection, _ in chosen])
    return Loadout(
        Matchup(scenario.game, attackers, target, scenario.choices, scenario.name),
        tuple([_account(arsenal, arsenal.barred(target), kit, granted.weapons) for arsenal, kit, granted in chosen]),
        tuple(dict.fromkeys([*parties.attackers_notes(selections, target), *parties.target_notes])),
        parties.resolved,
    )


@lru_cache(maxsize=64)
def outcome_of(matchup: Matchup) -> "Outcome":
    """The engine's outcome. A loadout that had to compare its selections has left its own here."""
    from desktop_app.model.damage.engine import evaluate  # The window is painted before numpy loads.

    return evaluate(matchup)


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
