"""What each common buff is worth: to the attacker, and to the target."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from desktop_app.model.advice.goals import Goal
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.phrases import parse_rule

# Each game is offered those that it has, in its own words.
ATTACK_BUFFS = (
    "+1 to hit",
    "+1 to wound",
    "+1 Attacks",
    "+1 Strength",
    "+1 AP",
    "+1 Damage",
    "Re-roll hits",
    "Re-roll hits of 1",
    "Re-roll wounds",
    "Re-roll wounds of 1",
    "Re-roll damage",
    "Critical hits on 5+",
    "Lethal Hits",
    "Sustained Hits 1",
    "Devastating Wounds",
    "Ignores Cover",
    "Crit (2 Hits)",
    "Crit (Auto-wound)",
    "Crit (Mortal)",
)
DEFENCE_BUFFS = (
    "-1 to be hit",
    "-1 to be wounded",
    "+1 to save",
    "-1 AP taken",
    "-1 Damage taken",
    "Halve damage taken",
    "Re-roll saves of 1",
    "Invulnerable 5+",
    "Invulnerable 4+",
    "Feel No Pain 6+",
    "Feel No Pain 5+",
    "Stealth",
    "First failed save deals no damage",
)


@dataclass(frozen=True, slots=True)
class Buff:
    phrase: str
    value: float  # The attacker's, with the phrase added and the weapon modes chosen anew.
    scenario: Scenario


def attack_buffs(scenario: Scenario, goal: Goal) -> tuple[Buff, ...]:
    """Each phrase on every attacker, the most helpful first."""

    def given(phrase: str) -> Scenario:
        attacks = [replace(attack, unit=_with_rule(attack.unit, phrase)) for attack in scenario.attacks]
        return replace(scenario, attacks=tuple(attacks))

    return _ranked(ATTACK_BUFFS, scenario.game, given, goal, -1)


def defence_buffs(scenario: Scenario, goal: Goal) -> tuple[Buff, ...]:
    """Each phrase on the target, the most protective first."""

    def given(phrase: str) -> Scenario:
        return replace(scenario, target=_with_rule(scenario.target, phrase))

    return _ranked(DEFENCE_BUFFS, scenario.game, given, goal, 1)


def _ranked(
    phrases: tuple[str, ...], game: str, given: Callable[[str], Scenario], goal: Goal, sign: int
) -> tuple[Buff, ...]:
    edition, buffs = GAMES[game], []
    for phrase in map(edition.reword, phrases):
        if edition.has(parse_rule(phrase).phrase):
            checkpoint()
            buffed = given(phrase)
            try:
                buffs.append(Buff(phrase, goal.value(buffed), buffed))
            except InputError:  # It takes the matchup past a limit.
                continue
    # Rounded, so that equal buffs stay in the order of the list.
    return tuple(sorted(buffs, key=lambda buff: sign * float(f"{buff.value:.11e}")))


def _with_rule(unit: Unit, phrase: str) -> Unit:
    return replace(unit, rules=(*unit.rules, phrase))
