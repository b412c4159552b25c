"""The rules that are in force, once their conditions are tested."""

from collections.abc import Iterable

from desktop_app.model.rules.rule import Rule
from desktop_app.model.rules.situation import Phase
from desktop_app.model.rules.values import Roll
from desktop_app.model.rules.vocabulary import Phrase


class Active(dict[Phrase, list[Rule]]):
    """The copies of each phrase, in listed order. Modifiers add up; of anything else the best copy holds."""

    def total(self, phrase: Phrase) -> int:
        return sum([rule.number for rule in self[phrase]]) if phrase in self else 0

    def lowest(self, phrase: Phrase, otherwise: int) -> int:
        return min([otherwise, *[rule.number for rule in self[phrase]]]) if phrase in self else otherwise

    def highest(self, phrase: Phrase) -> int:
        return max([rule.number for rule in self[phrase]]) if phrase in self else 0

    def roll(self, phrase: Phrase) -> Roll | None:
        if phrase not in self:
            return None
        rolls = [rule.roll for rule in self[phrase] if rule.roll]
        return rolls[0] if len(rolls) == 1 else max(rolls, key=lambda roll: roll.mean)

    def modifiers(self, phrase: Phrase) -> list[tuple[int, str]]:
        """Each copy's amount, with its text."""
        return [(rule.number, rule.text) for rule in self[phrase]] if phrase in self else []


def in_force(rules: Iterable[Rule], phase: Phase, keywords: frozenset[str], lacking: frozenset[Phrase]) -> Active:
    """Those of `rules` that hold in `phase` against a target with `keywords`, in a game `lacking` some phrases."""
    active = Active()
    for rule in rules:
        if rule.phrase in lacking or (rule.phase and rule.phase != phase):
            continue
        if not rule.tests or all(test.passes(keywords) for test in rule.tests):
            active.setdefault(rule.phrase, []).append(rule)
    return active
