"""Says in plain English what an expression rolls."""

import math
from collections import Counter

from desktop_app.model.dice.die import Die
from desktop_app.model.dice.exact import ratio, wide_float
from desktop_app.model.dice.figures import numbers_text
from desktop_app.model.dice.planning import Plan, Term
from desktop_app.model.dice.syntax import (
    RELATIONS,
    Dice,
    Explosion,
    Faces,
    FaceTest,
    Function,
    Group,
    Modifiers,
    Node,
    Number,
    Operation,
    unchain,
)
from desktop_app.model.wording import counted, listed, percent

_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by", "//": "divided by", "%": "modulo"}
_RELATIONS = {"<": "below", "<=": "at most", ">": "above", ">=": "at least", "=": "equal to", "<>": "not"}
_TESTS = {"<": "below {}", "<=": "{} or less", ">": "above {}", ">=": "{} or more", "=": "{}", "<>": "anything but {}"}
_FUNCTIONS = {
    "-": "minus {}",
    "abs": "the absolute value of {}",
    "floor": "{}, rounded down",
    "ceil": "{}, rounded up",
    "round": "{}, rounded to the nearest whole number (halves up)",
}
_MOST_LISTED = 12


def read_aloud(plan: Plan) -> str:
    reader = _Reader(plan)
    phrase = reader.phrase(plan.expression.root)
    sentences = [f"{phrase[0].upper()}{phrase[1:]}{', rounded down' if plan.rounds else ''}.", *reader.asides]
    return " ".join(dict.fromkeys(sentences))


class _Reader:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.asides: list[str] = []

    def phrase(self, node: Node) -> str:
        previous, operations = unchain(node)
        text = self.value(previous)
        for operation in operations:
            symbol = operation.operator
            if symbol in RELATIONS:
                left, right = _bracket(text, previous, "+"), self.operand(operation.right, "+")
                text = f"1 if {left} is {_RELATIONS[symbol]} {right}, otherwise 0"
            elif symbol in ("min", "max"):
                left, right = _bracket(text, previous, "*"), self.operand(operation.right, "")
                text = f"the {'lower' if symbol == 'min' else 'higher'} of {left} and {right}"
            else:
                adds = symbol in "+-"
                left, right = _bracket(text, previous, "+" if adds else "*"), operation.right
                text = f"{left}{',' if adds else ''} {_OPERATORS[symbol]} {self.operand(right, '*' if adds else '')}"
                text += ", rounded down" if symbol == "//" else ""
            previous = operation
        return text

    def operand(self, node: Node, loosest: str) -> str:
        return _bracket(self.phrase(node), node, loosest)

    def value(self, node: Node) -> str:
        if isinstance(node, Dice):
            return self.dice(node)
        if isinstance(node, Group):
            members = listed([self.operand(member, "") for member in node.members])
            return _pool(members, _selections(node.modifiers), node.modifiers, "rolls")
        if isinstance(node, Function):
            return _FUNCTIONS[node.name].format(self.operand(node.argument, "" if node.name in ("-", "abs") else "+"))
        assert isinstance(node, Number)
        return node.written

    def dice(self, node: Dice) -> str:
        modifiers, term = node.modifiers, self.plan.terms[node]
        lone = isinstance(node.count, Number) and node.count.value == 1
        if isinstance(node.count, Number):
            dice = "a die" if lone else counted(term.count.values[0], "die", "dice")
        else:
            dice = f"({self.phrase(node.count)}) dice"
        if isinstance(node.sides, Faces):
            dice += f" with faces {_faces(node.sides)}"
        else:
            sides = node.sides.written if isinstance(node.sides, Number) else f"({self.phrase(node.sides)})"
            dice += f" with faces 1 to {sides}"
        clauses = self.rolling(node, term)
        if modifiers.minimum is not None:
            clauses.append(f"raise each die to at least {modifiers.minimum}")
        if modifiers.maximum is not None:
            clauses.append(f"lower each die to at most {modifiers.maximum}")
        clauses += _selections(modifiers)
        if lone and not clauses and not modifiers.counts:
            return dice
        return _pool(dice, clauses, modifiers, "dice", term.dice[-1] if modifiers.explosion is None else None)

    def rolling(self, node: Dice, term: Term) -> list[str]:
        clauses = []
        die = term.dice[0] if len(term.dice) == 1 else None
        if reroll := node.modifiers.reroll:
            tests = [_test(test) if test else "1" for test in reroll.tests]
            faces = numbers_text(die.rerolled) if die else listed(tests, "or")
            clauses.append(f"re-roll {faces} {'until another face shows' if reroll.repeats else 'once'}")
        if explosion := node.modifiers.explosion:
            faces = _test(explosion.test) if explosion.test else "the highest face"
            faces = numbers_text(die.exploding) if die and die.exploding else faces
            effect = "roll again and add it to the same die" if explosion.compounds else "roll an extra die"
            clauses.append(f"on {faces} {effect}, to depth {explosion.depth}")
            self.asides.append(_cut_short(explosion, term))
        return clauses


def _bracket(text: str, node: Node, loosest: str) -> str:
    """`text` in brackets, unless its operator binds at least as tightly as `loosest`."""
    if isinstance(node, Operation):
        bare = {"+": ("+", "-", "*", "/", "%"), "*": ("*", "/", "%"), "": ()}[loosest]
        return text if node.operator in bare else f"({text})"
    return f"({text})" if isinstance(node, Function) and node.name != "-" else text


def _pool(dice: str, clauses: list[str], modifiers: Modifiers, noun: str, die: Die | None = None) -> str:
    pool = f"{dice} ({'; '.join(clauses)})" if clauses else dice
    if modifiers.counts is None:
        return f"the total of {pool}"

    def faces(test: FaceTest) -> str:
        matching = die and set(filter(test.matches, map(modifiers.clamp, die.roll.outcomes)))
        return numbers_text(matching) if matching else _test(test)

    failures = f", where each {faces(modifiers.subtracts)} counts -1 instead," if modifiers.subtracts else ""
    return f"the number of {noun} showing {faces(modifiers.counts)}{failures} among {pool}"


def _selections(modifiers: Modifiers) -> list[str]:
    return [
        f"{'keep' if each.keeps else 'drop'} the {'highest' if each.highest else 'lowest'}"
        + (f" {each.number}" if each.number != 1 else "")
        for each in modifiers.selections
    ]


def _test(test: FaceTest) -> str:
    return _TESTS[test.relation].format(test.number)


def _faces(faces: Faces) -> str:
    values = faces.values
    if faces.kind == "plain":
        return f"1 to {len(values)}"
    if faces.kind == "digits":
        return f"{values[0]} to {values[-1]} ({len(str(values[0]))} d6 read as digits)"
    if len(values) <= _MOST_LISTED:
        return listed([str(value) for value in values])
    return numbers_text(set(values), "and") + (", some repeated" if max(Counter(values).values()) > 1 else "")


def _cut_short(explosion: Explosion, term: Term) -> str:
    """How likely it is that some die's last allowed roll would have exploded."""
    counts, chance = term.count.solve(), 0.0
    sizes = term.size.solve().float_chances() if len(term.dice) > 1 else [1.0]
    shares = list(zip(counts.outcomes, counts.float_chances(), strict=True))
    for size_chance, die in zip(sizes, term.dice, strict=True):
        exploding = sum(weight for face, weight in die.roll.items() if face in die.exploding)
        one = wide_float(ratio(exploding, die.roll.total), 64) ** (explosion.depth + 1)
        if one < 1e-18:  # It may be too small for a float, and two at once are then negligible.
            chance += size_chance * one * float(counts.mean)
        else:
            chance -= size_chance * sum(share * math.expm1(dice * math.log1p(-one)) for dice, share in shares)
    limit = f"Depth {explosion.depth} allows {counted(explosion.depth, 'extra roll')} for each starting die"
    if not chance:
        return f"{limit}, and never cuts this roll short."
    if chance > 0.01:
        odds = percent(min(float(chance), 0.9999))
    else:
        odds = f"1 in {round(float(1 / chance)):,}" if chance > 1e-12 else f"{chance:.1e}"
    return f"{limit}; the chance that it cuts a roll short is {odds}."
