"""The user's document. An edit makes a new one.

These fields are saved by name: changing one needs a new version in `files/storage/formats.py`.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from desktop_app.model.advice.matrix.setup import MatrixSetup
from desktop_app.model.advice.turn.setup import FightSetup, TurnSetup
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Model, Unit
from desktop_app.model.basics.sequences import replaced
from desktop_app.model.basics.text import free_name, unnumbered
from desktop_app.model.dice.lab.setup import DiceLab
from desktop_app.model.rules.games import DEFAULT_GAME, GAMES
from desktop_app.model.rules.situation import Choices, Situation
from desktop_app.model.workspace.army import ArmySetup
from desktop_app.model.workspace.quick import QuickRolls

MOST_TARGETS = 8
_LONGEST_NAME = 200
_PLAIN_TARGET = Unit("Target", models=(Model("Trooper", 10, toughness="4", save="3+", wounds="2"),))


@dataclass(frozen=True, slots=True)
class Turn:
    """A unit's turn to attack."""

    unit: Unit
    situation: Situation | None = None  # None: the shared one.
    again: bool = False  # It is the unit of the turn before, as when one shoots and then charges.


@dataclass(frozen=True, slots=True)
class Profile:
    """One row of the comparison: a unit, or several that attack in turn."""

    name: str
    turns: tuple[Turn, ...]
    colour: int = 0
    visible: bool = True
    target: Unit | None = None  # None: the shared one.
    game: str | None = None  # None: the shared one.
    choices: Choices = field(default_factory=Choices)
    baseline: bool = False  # The others are shown as differences from it.

    @property
    def points(self) -> float | None:
        """None unless every unit has points. A unit that attacks twice counts once."""
        once = [turn.unit for place, turn in enumerate(self.turns) if self._first_turn_of(place) == place]
        return sum(unit.points or 0 for unit in once) if all(unit.points for unit in once) else None

    def turns_of(self, turn: int) -> list[int]:
        """All the turns of the unit that attacks in that one."""
        return [place for place in range(len(self.turns)) if self._first_turn_of(place) == self._first_turn_of(turn)]

    def _first_turn_of(self, place: int) -> int:
        while place and self.turns[place].again and self.turns[place].unit == self.turns[place - 1].unit:
            place -= 1
        return place

    def renamed(self, name: str) -> "Profile":
        """A lone unit that has its profile's name keeps it."""
        unit = self.turns[0].unit
        follows = len(self.turns) == 1 and unit.name == self.name
        return replace(self.with_unit(0, replace(unit, name=name)) if follows else self, name=name)

    def with_unit(self, turn: int, unit: Unit) -> "Profile":
        """With `unit` in that turn, and in its other turns."""
        own = self.turns_of(turn)
        turns = (replace(each, unit=unit) if place in own else each for place, each in enumerate(self.turns))
        return self.with_turns(tuple(turns))

    def with_turns(self, turns: tuple[Turn, ...]) -> "Profile":
        """A name that only lists its units follows them and their order. One that the user typed stays."""
        changed = replace(self, turns=turns)
        before, after = self.listing(), changed.listing()
        follows = after != before and before in (self.name, unnumbered(self.name))
        return replace(changed, name=after) if follows else changed

    def listing(self) -> str:
        """Such as "Rams, then a charge"."""
        names = (each.unit.name if self._first_turn_of(at) == at else "a charge" for at, each in enumerate(self.turns))
        return ", then ".join(names)[:_LONGEST_NAME]


def situation_for(unit: Unit, shared: Situation) -> Situation | None:
    """The other phase, if `unit` has weapons for that one only."""
    types = {weapon.type for weapon in unit.weapons if weapon.enabled}
    if types == {"melee"} and shared.phase == "shooting":
        return Situation("melee")
    return Situation("shooting") if types == {"ranged"} and shared.phase == "melee" else None


def _charges_after_shooting(before: Attack, attack: Attack) -> bool:
    return before.unit == attack.unit and (before.situation.phase, attack.situation.phase) == ("shooting", "melee")


Varied = Literal["toughness", "save", "wounds", "target size", "distance", "unit size", "attacks"]


@dataclass(frozen=True, slots=True)
class ChartSettings:
    measure: Literal["damage", "slain"] = "damage"
    tail: Literal["at least", "at most"] = "at least"
    plots: Literal["both", "histogram", "curves", "rows", "vary"] = "both"
    threshold: int | None = 5  # The N of the table's "at least N". None: one that suits the results.
    rows_take_over: bool = True  # From bars and curves, when those would crowd.
    sort: Literal["mean", "destroy", "points", "name", "listed"] = "mean"
    sort_target: int | None = None  # The position of the target that the rows are sorted by. None: all of them.
    varied: Varied = "toughness"


@dataclass(frozen=True, slots=True)
class TargetSet:
    name: str
    targets: tuple[Unit, ...]


@dataclass(frozen=True, slots=True)
class Workspace:
    game: str = DEFAULT_GAME
    profiles: tuple[Profile, ...] = ()
    target: Unit = _PLAIN_TARGET
    situation: Situation = field(default_factory=Situation)
    chart: ChartSettings = field(default_factory=ChartSettings)
    quick: QuickRolls = field(default_factory=QuickRolls)
    matrix: MatrixSetup = field(default_factory=MatrixSetup)
    dice: DiceLab = field(default_factory=DiceLab)
    army: ArmySetup = field(default_factory=ArmySetup)
    turn: TurnSetup = field(default_factory=TurnSetup)
    fight: FightSetup = field(default_factory=FightSetup)
    originals: tuple[Unit, ...] = ()  # The library's entries as they were copied; see `following.py`.
    more_targets: tuple[Unit, ...] = ()  # Compared beside `target`.
    target_sets: tuple[TargetSet, ...] = ()

    @property
    def targets(self) -> tuple[Unit, ...]:
        return (self.target, *self.more_targets)

    def with_targets(self, targets: Sequence[Unit]) -> "Workspace":
        return replace(self, target=targets[0], more_targets=tuple(targets[1:]))

    def with_targets_added(self, *added: Unit) -> "Workspace":
        """Those that ticked profiles had as their own come first. Past the limit, the rest are left out."""
        own = [] if self.more_targets else [each.target for each in self.profiles if each.visible and each.target]
        kept = [target for target in dict.fromkeys(own) if target != self.target][: MOST_TARGETS - 2]
        return self.with_targets([*self.targets, *kept, *added][:MOST_TARGETS])

    def with_set(self, name: str) -> "Workspace":
        """With its targets saved under `name`, in place of any set of that name."""
        others = tuple(each for each in self.target_sets if each.name != name)
        return replace(self, target_sets=(*others, TargetSet(name, self.targets)))

    def against(self, position: int) -> "Workspace":
        """With that target alone. Where there are several, every profile meets each, and not one of its own."""
        if not self.more_targets:
            return self
        profiles = tuple(replace(each, target=None) if each.target else each for each in self.profiles)
        return replace(self, profiles=profiles, target=self.targets[position], more_targets=())

    def with_baseline(self, position: int | None) -> "Workspace":
        profiles = (replace(each, baseline=at == position) for at, each in enumerate(self.profiles))
        return replace(self, profiles=tuple(profiles))

    def scenario(self, profile: Profile) -> Scenario:
        """What `profile` stands for, with the shared parts filled in."""
        attacks = tuple(Attack(turn.unit, self.situation_of(profile, at)) for at, turn in enumerate(profile.turns))
        game = profile.game or self.game
        return Scenario(attacks, profile.target or self.target, game, profile.choices, profile.name)

    def situation_of(self, profile: Profile, turn: int) -> Situation:
        """A unit that goes on to charge shoots first, even when the shared situation is melee."""
        if own := profile.turns[turn].situation:
            return own
        return replace(self.situation, phase="shooting") if turn + 1 in profile.turns_of(turn) else self.situation

    def profile_of(self, scenario: Scenario) -> Profile:
        """A profile that keeps `scenario`'s numbers whatever is shared."""
        again = [False, *itertools.starmap(_charges_after_shooting, itertools.pairwise(scenario.attacks))]
        turns = tuple(Turn(each.unit, each.situation, same) for each, same in zip(scenario.attacks, again, strict=True))
        name = scenario.name or scenario.attacks[0].unit.name
        return Profile(name, turns, target=scenario.target, game=scenario.game, choices=scenario.choices)

    def with_profile(self, index: int, profile: Profile) -> "Workspace":
        return replace(self, profiles=replaced(self.profiles, index, profile))

    def with_added(self, *added: Profile) -> "Workspace":
        """With more profiles at the end, each given a name and a colour that no other has.

        Among several targets, one that a profile brings as its own becomes another of them.
        """
        profiles = list(self.profiles)
        for profile in added:
            name = free_name(profile.name or "Profile", {each.name for each in profiles})
            profiles.append(replace(profile, name=name, colour=_free_colour(profiles), baseline=False))
        brought = dict.fromkeys(each.target for each in added if each.target and each.target not in self.targets)
        return replace(self.with_targets_added(*brought) if self.more_targets else self, profiles=tuple(profiles))

    def showing(self, other: "Workspace") -> "Workspace":
        """With `other`'s comparison in front. The profiles that were here stay, hidden, and keep their numbers.

        If there were several targets, they stay as a saved set.
        """
        arriving = {other.scenario(profile) for profile in other.profiles}
        profiles = list(other.profiles)
        for profile in self.profiles:
            if (scenario := self.scenario(profile)) not in arriving:
                kept = other.sharing(other.profile_of(scenario))
                profiles.append(replace(kept, colour=_free_colour(profiles), visible=False))
        shared = self
        if self.more_targets and self.targets not in (other.targets, *(each.targets for each in self.target_sets)):
            shared = self.with_set(free_name("Earlier targets", {each.name for each in self.target_sets}))
        shared = replace(
            shared.with_targets(other.targets), game=other.game, situation=other.situation, chart=other.chart
        )
        return replace(shared, profiles=tuple(profiles))

    def opening(self, scenario: Scenario) -> tuple["Workspace", int]:
        """With `scenario`'s attacker as a profile, unless it is one already, and that profile's position.

        Its target is shared by all: in place of a lone one, or beside several. So is its situation, in the same phase.
        From a game whose profiles don't suit those that are here, it keeps both to itself. Among several targets it
        can't, so it is shown as another comparison is.
        """
        targets, situation = self.targets, scenario.attacks[0].situation
        suits = all(GAMES[each.game or self.game].family == GAMES[scenario.game].family for each in self.profiles)
        whole = self.profile_of(scenario)
        whole = replace(whole, name=whole.listing())
        if self.more_targets and not suits:
            alone = Workspace(self.game, (), self.target, self.situation, replace(self.chart, sort_target=None))
            return self.showing(alone.with_added(alone.sharing(whole))), 0
        if suits and scenario.target not in targets:
            targets = (*targets[: MOST_TARGETS - 1], scenario.target) if self.more_targets else (scenario.target,)
        shared = self.with_targets(targets)
        if (suits and situation.phase == self.situation.phase) or not self.profiles:
            shared = replace(shared, situation=situation)
        profile = shared.sharing(whole)
        profile = replace(profile, target=None) if suits else profile
        for at, each in enumerate(shared.profiles):
            if replace(each, name=profile.name, colour=0, visible=True, baseline=False) == profile:
                return shared.with_profile(at, replace(each, visible=True)), at
        return shared.with_added(profile), len(shared.profiles)

    def sharing(self, profile: Profile) -> Profile:
        """`profile` without those of its own parts that equal the shared ones."""
        turns = profile.turns
        if turns[0].situation == self.situation:
            turns = (Turn(turns[0].unit), *turns[1:])
        target = None if profile.target == self.target else profile.target
        return replace(profile, turns=turns, target=target, game=None if profile.game == self.game else profile.game)


def comparison_of(scenarios: Sequence[Scenario]) -> Workspace:
    """A workspace that compares `scenarios`, sharing what it can with the first."""
    first = scenarios[0]
    workspace = Workspace(first.game, (), first.target, first.attacks[0].situation)
    profiles = [workspace.sharing(workspace.profile_of(scenario)) for scenario in scenarios]
    named = (replace(each, name=each.name or f"Matchup {place}") for place, each in enumerate(profiles, 1))
    return workspace.with_added(*named)


def _free_colour(profiles: Sequence[Profile]) -> int:
    taken = {profile.colour for profile in profiles}
    return next(colour for colour in itertools.count() if colour not in taken)
