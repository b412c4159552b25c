"""What each of a unit's abilities is worth in a matchup, and which switches are best turned on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from desktop_app.model.advice.matrix.cells import figures_of
from desktop_app.model.army.applying.keywords import gains_in
from desktop_app.model.army.applying.resolving import stances_in
from desktop_app.model.army.applying.sharing import keywords_asked
from desktop_app.model.army.applying.standings import Standing, standings_of
from desktop_app.model.army.applying.switches import Switch, flipped, switches_of
from desktop_app.model.army.applying.withdrawing import written_effects
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.army.units import Ability, Unit
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.ties import exceeds


class Worth(NamedTuple):
    """In mean damage: more dealt for an attacker's ability, and less taken for a target's. It may be negative."""

    ability: int  # Its position in the unit.
    standings: tuple[Standing, ...]
    now: float  # What would be lost without it.
    switched_on: float | None  # The same with its own best switches on; None if it has none that is off.


class BestSwitches(NamedTuple):
    labels: tuple[str, ...]  # All that are on.
    damage: float


class Result(NamedTuple):
    damage: float  # The mean.
    notes: tuple[str, ...]  # On what is not applied, but for that side's abilities.


def result_of(scenario: Scenario, *, attacking: bool) -> Result:
    """It is remembered for as long as that side's abilities come to the same."""
    side = _Side(scenario, attacking)
    return side.result(side.unit.switches)


def worths(scenario: Scenario, *, attacking: bool, attacker: Unit | None = None) -> list[Worth]:
    """For each ability that has an effect. The `attacker`, or else the first, counts in all the turns that it takes."""
    side = _Side(scenario, attacking, attacker)
    unit, found = side.unit, []
    standings = [each for stance in side.stances for each in standings_of(unit, scenario.game, stance)]
    for position, ability in enumerate(unit.abilities):
        own = tuple(each for each in standings if each.ability == position)
        if not own:
            continue
        checkpoint()
        labels = {each.effect.switch for each in own if each.state == "off"}
        switched_on = None
        if labels:
            on = side.best([each for each in side.switches if each.label in labels])
            switched_on = side.value(on) - side.value(on, ability)
        found.append(Worth(position, own, side.value(unit.switches) - side.value(unit.switches, ability), switched_on))
    return found


def best_switches(scenario: Scenario, *, attacking: bool, paid: bool = False) -> BestSwitches:
    """The best set found by turning on one at a time. Those that cost command points count only if `paid`."""
    side = _Side(scenario, attacking)
    labels = side.best([each for each in side.switches if paid or not each.cost])
    return BestSwitches(labels, abs(side.value(labels)))


class _Side:
    def __init__(self, scenario: Scenario, attacking: bool, attacker: Unit | None = None) -> None:
        self.scenario, self.attacking = scenario, attacking
        *attackers, target = stances_in(scenario)
        self.unit = (attacker or attackers[0][0]) if attacking else target[0]
        self.stances = [stance for unit, stance in attackers if unit == self.unit] if attacking else [target[1]]
        self.switches = switches_of((self.unit,), scenario.game, self.stances)
        unswitched = replace(self.unit, switches=())
        standings = (each for stance in self.stances for each in standings_of(unswitched, scenario.game, stance))
        # Each effect that holds if its switch is on, as its ability's position and its label.
        self._ready = {(each.ability, each.effect.switch) for each in standings if each.state in ("applied", "off")}
        # One that gives a keyword counts through the others.
        self._ready |= {(at, "") for at, each in enumerate(self.unit.abilities) if gains_in(each.text)}
        # These matter even if no effect of theirs counts: the profiles hold them, or another ability asks for them.
        asked = keywords_asked(self.unit.abilities, scenario.game)
        self._lasting = {
            at
            for at, each in enumerate(self.unit.abilities)
            if written_effects(each, scenario.game) or f"{each.name} ability".casefold().replace("’", "'") in asked
        }

    def value(self, on: tuple[str, ...], without: Ability | None = None) -> float:
        """Higher is better for this side."""
        return self.result(on, without).damage * (1 if self.attacking else -1)

    def result(self, on: tuple[str, ...], without: Ability | None = None) -> Result:
        """Only what counts stays on the unit, so most questions are old ones."""
        abilities, scenario = self.unit.abilities, self.scenario
        gone = {
            at
            for at, each in enumerate(abilities)
            if without and (each.name, each.text) == (without.name, without.text)
        }
        counting = [(at, label) for at, label in self._ready if (not label or label in on) and at not in gone]
        kept = tuple(
            replace(abilities[at], off=True) if at in gone else abilities[at]
            for at in sorted({at for at, _ in counting} | self._lasting)
        )
        unit = replace(self.unit, abilities=kept, switches=tuple(sorted({label for _, label in counting if label})))
        if not self.attacking:
            return _result(replace(scenario, target=unit))
        attacks = (replace(each, unit=unit) if each.unit == self.unit else each for each in scenario.attacks)
        return _result(replace(scenario, attacks=tuple(attacks)))

    def best(self, candidates: Sequence[Switch]) -> tuple[str, ...]:
        """Goes round twice, since one switch may help only once another is on."""
        on = self.unit.switches
        value = self.value(on)
        for switch in (*candidates, *candidates):
            if switch.label not in on:
                checkpoint()
                tried = flipped(on, switch.label, True, self.switches)
                better = self.value(tried)
                if exceeds(better, value) if self.attacking else exceeds(-value, -better):
                    on, value = tried, better
        return on


@lru_cache(maxsize=8192)
def _result(scenario: Scenario) -> Result:
    figures = figures_of(scenario)
    return Result(figures.damage, figures.loadout.notes)
