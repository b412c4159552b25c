"""Whether fishing for criticals, or declining Lethal Hits, pays."""

from dataclasses import dataclass, replace
from itertools import combinations

from desktop_app.model.advice.goals import Goal, exceeds
from desktop_app.model.army.loadout.strict import unit_phrases
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.phrases import parse_rule

# The fields of `Choices` that are the attacker's to make, each with the phrases that give it a say.
_DEPENDS_ON = {
    "fish_for_critical_hits": (v.REROLL_HITS,),
    "fish_for_critical_wounds": (v.REROLL_WOUNDS, v.TWIN_LINKED),
    "decline_lethal_hits": (v.LETHAL_HITS,),
    "keep_slaying_damage": (v.REROLL_DAMAGE, v.REROLL_ONE_DAMAGE),
}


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
    phrases: set[v.Phrase] = set()
    for attack in scenario.attacks:
        melee = attack.situation.phase == "melee"
        weapons = [
            each for each in attack.unit.weapons if each.enabled and each.count and (each.type == "melee") == melee
        ]
        texts = [*unit_phrases(attack.unit), *(text for weapon in weapons for text in weapon.rules)]
        phrases.update(parse_rule(text).phrase for text in texts)
    game = GAMES[scenario.game]
    if not game.has(v.DECLINE_LETHAL_HITS):
        phrases.discard(v.LETHAL_HITS)
    return [name for name, needed in _DEPENDS_ON.items() if not phrases.isdisjoint(needed)]
