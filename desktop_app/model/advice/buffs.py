"""What each common buff is worth: to the attacker, and to the target."""

from collections.abc import Callable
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

    def given(phrase: str) -> Scenario:
        attacks = [replace(attack, unit=_with_rule(attack.unit, phrase)) for attack in scenario.attacks]
        return replace(scenario, attacks=tuple(attacks))

    return _ranked(GAMES[scenario.game].buffs("attacker"), given, goal, -1)


def defence_buffs(scenario: Scenario, goal: Goal) -> tuple[Buff, ...]:
    """Each phrase on the target, the most protective first."""

    def given(phrase: str) -> Scenario:
        return replace(scenario, target=_with_rule(scenario.target, phrase))

    return _ranked(GAMES[scenario.game].buffs("target"), given, goal, 1)


def _ranked(phrases: list[str], given: Callable[[str], Scenario], goal: Goal, sign: int) -> tuple[Buff, ...]:
    buffs = []
    for phrase in phrases:
        checkpoint()
        buffed = given(phrase)
        with suppress(InputError):  # It takes the matchup past a limit.
            buffs.append(Buff(phrase, goal.value(buffed), buffed))
    # Rounded, so that equal buffs stay in the order of the list.
    return tuple(sorted(buffs, key=lambda buff: sign * float(f"{buff.value:.11e}")))


def _with_rule(unit: Unit, phrase: str) -> Unit:
    return replace(unit, rules=(*unit.rules, phrase))
