"""Says in plain English what an expression rolls."""

import math
import re

from desktop_app.model.basics.wording import counted, listed, percent
from desktop_app.model.dice.exact.die import Die
from desktop_app.model.dice.exact.planning import PlannedRoll, Term
from desktop_app.model.dice.figures import numbers_text
from desktop_app.model.dice.limits import MAX_DICE
from desktop_app.model.dice.notation.syntax import (
    RELATIONS,
    Dice,
    DiceGroup,
    Explosion,
    Faces,
    FaceTest,
    Function,
    Modifiers,
    Node,
    Number,
    Operation,
    unchain,
)
from desktop_app.model.dice.numbers import ratio, wide_float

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
_SIDES = {2: "two", 3: "three", 4: "four", 6: "six", 8: "eight", 10: "ten", 12: "twelve", 20: "twenty"}
_MOST_LISTED = 8


def read_aloud(plan: PlannedRoll) -> str:
    reader = _Reader(plan)
    phrase = reader.phrase(plan.expression.root)
    phrase = re.sub("[a-z]|[0-9]", lambda first: first[0].upper(), phrase, count=1)
    sentences = [f"{phrase}{', all rounded down' if plan.rounds else ''}.", *reader.asides]
    return " ".join(dict.fromkeys(sentences))


class _Reader:
    def __init__(self, plan: PlannedRoll) -> None:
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
                left = _bracket(text, previous, "+" if adds else "*")
                right = self.operand(operation.right, "*" if adds else "")
                text = f"{left} {_OPERATORS[symbol]} {right}"
                text += ", rounded down" if symbol == "//" else ""
            previous = operation
        return text

    def operand(self, node: Node, loosest: str) -> str:
        return _bracket(self.phrase(node), node, loosest)

    def value(self, node: Node) -> str:
        if isinstance(node, Dice):
            return self.dice(node)
        if isinstance(node, DiceGroup):
            members = listed([self.operand(member, "") for member in node.members])
            return _pool(f"these {len(node.members)} rolls: {members}", [], node.modifiers, len(node.members))
        if isinstance(node, Function):
            return _FUNCTIONS[node.name].format(self.operand(node.argument, "" if node.name in ("-", "abs") else "+"))
        assert isinstance(node, Number)
        return node.written

    def dice(self, node: Dice) -> str:
        modifiers, term = node.modifiers, self.plan.terms[node]
        count = term.count.values[0] if isinstance(node.count, Number) else None
        number = f"({self.phrase(node.count)})" if count is None else "one" if count == 1 else f"{count:,}"
        noun = "die" if count == 1 else "dice"
        if not isinstance(node.sides, Faces):
            sides = node.sides.written if isinstance(node.sides, Number) else f"({self.phrase(node.sides)})"
            dice = f"{number} {noun} with {sides} sides"
        elif node.sides.kind == "plain" and len(node.sides.values) in _SIDES:
            dice = f"{number} {_SIDES[len(node.sides.values)]}-sided {noun}"
        else:
            dice = f"{number} {noun} with {_faces(node.sides)}"
        clauses = self.rolling(node, term)
        if modifiers.minimum is not None:
            clauses.append(f"raise each die to at least {modifiers.minimum}")
        if modifiers.maximum is not None:
            clauses.append(f"lower each die to at most {modifiers.maximum}")
        if modifiers.explosion:
            return _pool(dice, clauses, modifiers, count if modifiers.explosion.compounds else None)
        return _pool(dice, clauses, modifiers, count, term.dice[-1])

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
            clauses.append(f"on {faces} {effect}, at most {counted(explosion.depth, 'time')} for each starting die")
            self.asides.append(_cut_short(node.span.of(self.plan.expression.text), explosion, term))
        return clauses


def _bracket(text: str, node: Node, loosest: str) -> str:
    """`text` in brackets, unless its operator binds at least as tightly as `loosest`."""
    if isinstance(node, Operation):
        bare = {"+": ("+", "-", "*", "/", "%"), "*": ("*", "/", "%"), "": ()}[loosest]
        return text if node.operator in bare else f"({text})"
    wordy = isinstance(node, DiceGroup) or (isinstance(node, Function) and not text.removeprefix("minus ").isdigit())
    return f"({text})" if wordy else text


def _pool(dice: str, clauses: list[str], modifiers: Modifiers, size: int | None, die: Die | None = None) -> str:
    """What is made of `dice`, of which there are always `size`. `die` has all the faces that one can show."""
    pool = f"{dice} ({'; '.join(clauses)})" if clauses else dice
    for each in modifiers.selections:
        end = ("highest" if each.highest else "lowest") + (f" {each.number}" if each.number != 1 else "")
        pool = f"the {end} of {pool}" if each.keeps else f"all but the {end} of {pool}"
    if modifiers.counts is None:
        at_most_one = len(modifiers.kept(MAX_DICE * MAX_DICE if size is None else size)) == 1
        return pool if at_most_one else f"the total of {pool}"

    def faces(test: FaceTest) -> str:
        matching = die and set(filter(test.matches, map(modifiers.clamp, die.roll.outcomes)))
        return numbers_text(matching) if matching else _test(test)

    failures = f", where each {faces(modifiers.subtracts)} counts -1 instead," if modifiers.subtracts else ""
    return f"the number of dice showing {faces(modifiers.counts)}{failures} among {pool}"


def _test(test: FaceTest) -> str:
    return _TESTS[test.relation].format(test.number)


def _faces(faces: Faces) -> str:
    values = faces.values
    if faces.kind == "plain":
        return counted(len(values), "side")
    if faces.kind == "digits":
        return f"faces {values[0]} to {values[-1]} ({len(str(values[0]))} d6 read as digits)"
    if len(values) <= _MOST_LISTED:
        return f"faces {listed([str(value) for value in values])}"
    repeats = " (some repeated)" if len(set(values)) < len(values) else ""
    return f"faces {numbers_text(set(values), 'and')}{repeats}"


def _cut_short(written: str, explosion: Explosion, term: Term) -> str:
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
    if not chance:
        return f"Depth {explosion.depth} never cuts {written} short."
    if chance > 0.01:
        odds = percent(min(float(chance), 0.9999))
    else:
        odds = f"1 in {round(float(1 / chance)):,}" if chance > 1e-12 else f"{chance:.1e}"
    return f"The chance that depth {explosion.depth} cuts {written} short is {odds}."
