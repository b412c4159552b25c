"""How the simulator reads dice and rule phrases. It knows only their usual spellings, and uses none of the app."""

import ast
import operator
import re
from functools import cache, cached_property
from random import Random

ELEVENTH, TENTH, SIGMAR = "40k-11", "40k-10", "aos-4"
_SIGNS = {ast.Add: operator.add, ast.Mult: operator.mul, ast.GtE: operator.ge, ast.Eq: operator.eq}


class Dice:
    """A number or dice, such as 3 or 2D3+1."""

    def __init__(self, text):
        found = re.fullmatch(r"(?:(\d*)D(\d+))?\+?(\d*)", str(text))
        self.sides = int(found[2] or 0)
        self.count = int(found[1] or 1) if self.sides else 0
        self.plus = int(found[3] or 0)
        self.mean = self.count * (self.sides + 1) / 2 + self.plus

    def roll(self, random: Random):
        total = self.plus
        for _ in range(self.count):
            total += int(random.random() * self.sides) + 1
        return total


class Expression:
    """Dice with sums, products, comparisons and brackets, such as (d6>=4)*d3. A comparison is 1 if it holds."""

    def __init__(self, text):
        self.tree = ast.parse(re.sub(r"\d*d\d+", lambda found: repr(found[0].upper()), text), mode="eval").body

    def roll(self, random: Random, node=None):
        match node or self.tree:
            case ast.Constant(value):
                return dice(value).roll(random)
            case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
                return int(_SIGNS[type(sign)](self.roll(random, left), self.roll(random, right)))


@cache
def dice(text):
    return Expression(text) if "(" in str(text) else Dice(text)


@cache
def needed(text):
    """The face that a roll such as "3+" needs; 7 for one that can't be made."""
    return 7 if text in (None, "-", "N/A") else int(str(text).rstrip("+"))


def has_keyword(condition, keywords):
    """Whether "A/B" or "non-A/B" holds, or all of "A, B". What is true of a target's strength is among `keywords`."""
    if ", " in condition:
        return all(has_keyword(part, keywords) for part in condition.split(", "))
    if condition.startswith("non-"):
        return not has_keyword(condition.removeprefix("non-"), keywords)
    return not set(map(singular, condition.split("/"))).isdisjoint(map(singular, keywords))


def singular(keyword):
    return keyword.partition(" (")[0].removesuffix("s")


class Rules:
    """The phrases whose conditions hold, with the conditions taken off."""

    def __init__(self, phrases, melee, keywords=frozenset()):
        self.keywords = keywords
        self.phrases = []
        for phrase in phrases:
            rule, when, against = re.fullmatch(r"(.+?)( in melee| at range)?(?:: (.+))?", phrase).groups()
            if when and (when == " in melee") != melee:
                continue
            if against is None or has_keyword(against, keywords):
                self.phrases.append(rule)
        self._found = {}

    def __contains__(self, phrase):
        return phrase in self.phrases

    def find(self, pattern):
        """What stands in place of the * in each phrase that fits."""
        if pattern not in self._found:
            expression = re.escape(pattern).replace(r"\*", r"([-+]?[\dD]+(?:\+\d+)?)")
            matches = [re.fullmatch(expression, phrase) for phrase in self.phrases]
            self._found[pattern] = [match[1] for match in matches if match]
        return self._found[pattern]

    def modifiers(self, name):
        return [int(amount) for amount in self.find(f"* {name}")]

    def total(self, name):
        return sum(self.modifiers(name))

    def lowest(self, pattern, otherwise=7):
        return min([otherwise, *map(int, self.find(pattern))])

    def best_dice(self, pattern):
        return max(map(dice, self.find(pattern)), key=lambda amount: amount.mean, default=dice(0))

    def set_to(self, name, otherwise):
        """A characteristic that a phrase may set: the highest holds."""
        return max((abs(int(value)) for value in self.find(f"{name} *")), default=otherwise)

    def dice_for(self, name, otherwise):
        return self.best_dice(f"{name} *") if self.find(f"{name} *") else dice(otherwise)

    @cached_property
    def crit(self):
        return next((phrase for phrase in self.phrases if phrase.startswith("Crit (")), None)

    @cached_property
    def anti(self):
        """The lowest face that an Anti ability makes a critical wound."""
        matches = [re.fullmatch(r"Anti-(.+) (\d)\+", phrase) for phrase in self.phrases]
        return min((int(match[2]) for match in matches if match and has_keyword(match[1], self.keywords)), default=7)

    def anti_rend(self, target_charged):
        matches = [re.fullmatch(r"Anti-(.+) \(\+1 Rend\)", phrase) for phrase in set(self.phrases)]
        names = {singular(match[1]) for match in matches if match}
        return sum(target_charged if name == "charge" else has_keyword(name, self.keywords) for name in names)


rules_of = cache(Rules)
