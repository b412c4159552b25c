"""Whether fishing for criticals, or declining Lethal Hits, pays."""

from dataclasses import dataclass, fields, replace
from itertools import combinations

from desktop_app.model.advice.goals import Goal
from desktop_app.model.army.applying.resolving import resolved
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.ties import exceeds
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.phrases import parse_rule


@dataclass(frozen=True, slots=True)
class ChoiceAdvice:
    present: float
    best: float
    changes: tuple[tuple[str, bool], ...]  # The fields of `Choices` to change, with their new values.
    alone: tuple[tuple[str, float], ...]  # The value with each open choice, and no other, made the other way.
    scenario: Scenario  # With the changes.


def best_choices(scenario: Scenario, goal: Goal) -> ChoiceAdvice:
    """Tries every combination. A choice holds for all the weapons. Of equally good ones it changes the fewest."""
    present = goal.value(scenario)
    best, alone = ChoiceAdvice(present, present, (), (), scenario), []
    names = _open_choices(scenario)
    for size in range(1, len(names) + 1):
        for turned in combinations(names, size):
            checkpoint()
            changes = {name: not getattr(scenario.choices, name) for name in turned}
            changed = replace(scenario, choices=replace(scenario.choices, **changes))
            value = goal.value(changed)
            if size == 1:
                alone.append((turned[0], value))
            if exceeds(value, best.best):
                best = ChoiceAdvice(present, value, tuple(changes.items()), (), changed)
    return replace(best, alone=tuple(alone))


def _open_choices(scenario: Scenario) -> list[str]:
    """The fields of `Choices` that the attackers' rules give them to make."""
    choices: set[str] = set()
    for attack in resolved(scenario).scenario.attacks:
        melee = attack.situation.phase == "melee"
        weapons = [
            each for each in attack.unit.weapons if each.enabled and each.count and (each.type == "melee") == melee
        ]
        texts = [*attack.unit.rules, *(text for weapon in weapons for text in weapon.rules)]
        choices.update(parse_rule(text).phrase.mechanic.choice for text in texts)
    if not GAMES[scenario.game].has(v.DECLINE_LETHAL_HITS):
        choices.discard(v.LETHAL_HITS.mechanic.choice)
    return [field.name for field in fields(scenario.choices) if field.name in choices]
