"""A matchup's result in plain values, as the public API returns it and `calc --json` prints it."""

from dataclasses import dataclass

from desktop_app.model.army.applying.words import applied_in, switches_off_in
from desktop_app.model.army.loadout import Loadout
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.damage.engine import Outcome


@dataclass(frozen=True, slots=True)
class WeaponUsed:
    attacker: int  # Its position among the matchup's attackers, from 0.
    weapon: int  # Its position among that unit's weapons, from 0.
    name: str
    mode: str
    count: int


@dataclass(frozen=True, slots=True)
class HazardousLosses:
    """What an attacker's Hazardous weapons cost it."""

    attacker: int
    damage: tuple[float, ...]
    slain: tuple[float, ...]
    mean_damage: float
    mean_slain: float


@dataclass(frozen=True, slots=True)
class Result:
    name: str
    damage: tuple[float, ...]  # Item i is the chance that the target loses exactly i wounds.
    slain: tuple[float, ...]  # The same for models.
    mean_damage: float
    mean_slain: float
    destroyed: float  # A chance.
    destroyed_after: tuple[float, ...]  # The same, after each attacker in turn.
    weapons: tuple[WeaponUsed, ...]
    hazardous: tuple[HazardousLosses, ...]
    notes: tuple[str, ...]  # A sentence on each thing that was not applied.
    abilities: tuple[str, ...] = ()  # What the units' abilities give, each with its source.
    switches_off: tuple[str, ...] = ()  # The labels of those that could count here.


def result_of(scenario: Scenario, loadout: Loadout, outcome: Outcome) -> Result:
    weapons = []
    for turn, (attack, chosen) in enumerate(zip(scenario.attacks, loadout.attacks, strict=True)):
        for position, count in chosen.counts.items():
            weapon = attack.unit.weapons[position]
            weapons.append(WeaponUsed(turn, position, weapon.name, weapon.mode, count))
    hazardous = (
        HazardousLosses(
            attacker=each.attacker,
            damage=tuple(each.damage.chances.tolist()),
            slain=tuple(each.slain.chances.tolist()),
            mean_damage=each.damage.mean,
            mean_slain=each.slain.mean,
        )
        for each in outcome.hazards
    )
    return Result(
        name=scenario.name,
        damage=tuple(outcome.damage.chances.tolist()),
        slain=tuple(outcome.slain.chances.tolist()),
        mean_damage=outcome.damage.mean,
        mean_slain=outcome.slain.mean,
        destroyed=float(outcome.destroyed),
        destroyed_after=tuple(map(float, outcome.destroyed_after)),
        weapons=tuple(weapons),
        hazardous=tuple(hazardous),
        notes=loadout.notes,
        abilities=applied_in(scenario),
        switches_off=switches_off_in(scenario),
    )
