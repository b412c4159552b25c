"""The rules that are in force, once their conditions are tested."""

from collections.abc import Hashable, Mapping

from desktop_app.model.rules.phrase import Phrase
from desktop_app.model.rules.rule import Rule
from desktop_app.model.rules.values import Roll


class Active(dict[Phrase, list[Rule]]):
    """Rules in listed order, under the phrase that each acts as. Modifiers add up; of anything else the best holds."""

    # Those that another rule sets aside, with the reason, by the rule and whether it is the unit's.
    overruled: Mapping[tuple[Rule, bool], str] = {}

    def total(self, phrase: Phrase) -> int:
        return sum([rule.number for rule in self._stacking(phrase)]) if phrase in self else 0

    def lowest(self, phrase: Phrase, otherwise: int) -> int:
        return min([otherwise, *[rule.number for rule in self[phrase]]]) if phrase in self else otherwise

    def highest(self, phrase: Phrase, otherwise: int) -> int:
        """The best value that a phrase sets, even if `otherwise` is better."""
        return max([rule.number for rule in self[phrase]]) if phrase in self else otherwise

    def roll(self, phrase: Phrase) -> Roll | None:
        if phrase not in self:
            return None
        rolls = [rule.roll or Roll(rule.number) for rule in self[phrase]]
        return rolls[0] if len(rolls) == 1 else max(rolls, key=lambda roll: roll.mean)

    def modifiers(self, phrase: Phrase) -> list[tuple[int, str]]:
        """Each amount that counts, with words such as "+1 to hit" or "+1 to hit from Heavy"."""
        if phrase not in self:
            return []
        name = phrase.spelling.partition(" ")[2]
        return [
            (rule.number, rule.text if rule.phrase is phrase else f"{rule.number:+} {name} from {rule.text}")
            for rule in self._stacking(phrase)
        ]

    def _stacking(self, phrase: Phrase) -> list[Rule]:
        """Every modifier, and the best copy of each ability."""
        rules = self[phrase]
        if len(rules) == 1:
            return rules
        best: dict[Hashable, Rule] = {}
        for position, rule in enumerate(rules):
            key = position if rule.is_modifier else rule.ability
            best[key] = max(best.get(key, rule), rule, key=lambda each: abs(each.number))
        return list(best.values())
