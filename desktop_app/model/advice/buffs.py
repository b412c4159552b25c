"""What each common buff is worth: to the attacker, and to the target."""

from contextlib import suppress
from dataclasses import dataclass, replace

from desktop_app.model.advice.goals import Goal
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.rules.games import GAMES


@dataclass(frozen=True, slots=True)
class Buff:
    phrase: str
    value: float  # The attacker's, with the phrase added and the weapon modes chosen anew.
    scenario: Scenario


def attack_buffs(scenario: Scenario, goal: Goal) -> tuple[Buff, ...]:
    """Each phrase on every attacker, the most helpful first."""
    buffed = {
        phrase: tuple(replace(attack, unit=_with_rule(attack.unit, phrase)) for attack in scenario.attacks)
        for phrase in GAMES[scenario.game].buffs("attacker")
    }
    return _ranked({phrase: replace(scenario, attacks=attacks) for phrase, attacks in buffed.items()}, goal, -1)


def defence_buffs(scenario: Scenario, goal: Goal) -> tuple[Buff, ...]:
    """Each phrase on the target, the most protective first."""
    phrases = GAMES[scenario.game].buffs("target")
    return _ranked({each: replace(scenario, target=_with_rule(scenario.target, each)) for each in phrases}, goal, 1)


def _ranked(scenarios: dict[str, Scenario], goal: Goal, sign: int) -> tuple[Buff, ...]:
    buffs = []
    for phrase, buffed in scenarios.items():
        checkpoint()
        with suppress(InputError):  # It takes the matchup past a limit.
            buffs.append(Buff(phrase, goal.value(buffed), buffed))
    # Rounded, so that equal buffs stay in the order of the list.
    return tuple(sorted(buffs, key=lambda buff: sign * float(f"{buff.value:.11e}")))


def _with_rule(unit: Unit, phrase: str) -> Unit:
    return replace(unit, rules=(*unit.rules, phrase))
