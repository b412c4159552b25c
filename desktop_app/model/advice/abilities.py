"""What each of a unit's abilities is worth in a matchup, and which switches are best turned on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from desktop_app.model.advice.goals import Goal, exceeds
from desktop_app.model.army.applying.resolving import stances_in
from desktop_app.model.army.applying.standings import Standing, standings_of
from desktop_app.model.army.applying.switches import Switch, flipped, switches_of
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.progress import checkpoint

_DAMAGE = Goal("damage")


class Worth(NamedTuple):
    """In mean damage: more dealt for an attacker's ability, and less taken for a target's. It may be negative."""

    ability: int  # Its position in the unit.
    standings: tuple[Standing, ...]
    now: float  # What would be lost without it.
    switched_on: float | None  # The same with its own best switches on; None if it has none that is off.


class BestSwitches(NamedTuple):
    labels: tuple[str, ...]  # All that are on.
    damage: float


def worths(scenario: Scenario, *, attacking: bool) -> list[Worth]:
    """For each ability that has an effect. An attacker is the first one, in all the turns that it takes."""
    side = _Side(scenario, attacking)
    unit, found = side.unit, []
    standings = [each for stance in side.stances for each in standings_of(unit, scenario.game, stance)]
    for position, ability in enumerate(unit.abilities):
        own = tuple(each for each in standings if each.ability == position)
        if not own:
            continue
        checkpoint()
        copies = (
            replace(each, off=True) if (each.name, each.text) == (ability.name, ability.text) else each
            for each in unit.abilities
        )
        without = replace(unit, abilities=tuple(copies))
        now = side.value(unit) - side.value(without) if any(each.state == "applied" for each in own) else 0.0
        labels = {each.effect.switch for each in own if each.state == "off"}
        switched_on = None
        if labels:
            on = side.best([each for each in side.switches if each.label in labels])
            switched_on = side.value(replace(unit, switches=on)) - side.value(replace(without, switches=on))
        found.append(Worth(position, own, now, switched_on))
    return found


def best_switches(scenario: Scenario, *, attacking: bool, paid: bool = False) -> BestSwitches:
    """The best set found by turning on one at a time. Those that cost command points count only if `paid`."""
    side = _Side(scenario, attacking)
    labels = side.best([each for each in side.switches if paid or not each.cost])
    return BestSwitches(labels, abs(side.value(replace(side.unit, switches=labels))))


class _Side:
    def __init__(self, scenario: Scenario, attacking: bool) -> None:
        self.scenario, self.attacking = scenario, attacking
        *attackers, target = stances_in(scenario)
        self.unit = attackers[0][0] if attacking else target[0]
        self.stances = [stance for unit, stance in attackers if unit == self.unit] if attacking else [target[1]]
        self.switches = switches_of((self.unit,), scenario.game, self.stances)

    def value(self, unit: Unit) -> float:
        """Higher is better for this side."""
        scenario = self.scenario
        if not self.attacking:
            return -_DAMAGE.value(replace(scenario, target=unit))
        attacks = (replace(each, unit=unit) if each.unit == self.unit else each for each in scenario.attacks)
        return _DAMAGE.value(replace(scenario, attacks=tuple(attacks)))

    def best(self, candidates: Sequence[Switch]) -> tuple[str, ...]:
        """Goes round twice, since one switch may help only once another is on."""
        on, value = self.unit.switches, self.value(self.unit)
        for switch in (*candidates, *candidates):
            if switch.label not in on:
                checkpoint()
                tried = flipped(on, switch.label, True, self.switches)
                better = self.value(replace(self.unit, switches=tried))
                if exceeds(better, value) if self.attacking else exceeds(-value, -better):
                    on, value = tried, better
        return on
