"""Says in plain English what an expression rolls."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from desktop_app.model.basics.wording import counted, listed, percent
from desktop_app.model.dice.exact.die import Die
from desktop_app.model.dice.exact.planning import PlannedRoll, Term
from desktop_app.model.dice.figures import numbers_text
from desktop_app.model.dice.limits import MAX_DICE
from desktop_app.model.dice.notation import syntax
from desktop_app.model.dice.notation.remarks import Span
from desktop_app.model.dice.notation.syntax import RELATIONS, Dice, Faces, Function, Modifiers, Node, Number, Operation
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
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "<>", "<>": "="}
_LOGIC = ("and", "or")
_ORDINALS = {1: "", 2: "second ", 3: "third ", 4: "fourth ", 5: "fifth "}
_QUERIES = {"match": "the most dice that show one face in {}", "run": "the longest run of faces in a row in {}"}
_BARE = {"+": ("+", "-", "*", "/", "%"), "*": ("*", "/", "%"), "": ()}
_MOST_LISTED = 8


def read_aloud(plans: Sequence[PlannedRoll]) -> str:
    """The reading of a text, from the plan for each of its results."""
    reader, expression = _Reader(plans), plans[0].expression
    sentences = [reader.naming(name, roll) for name, roll in expression.named]
    phrase = reader.phrase(expression.root)
    if expression.named or expression.sweep:  # A name keeps its letter case, so it can't begin a sentence.
        phrase = f"The result{':' if phrase.startswith(('if', '1 if')) else ' is'} {phrase}"
    elif not phrase.startswith('"'):
        first = len(phrase) - len(phrase.lstrip("("))
        phrase = phrase[:first] + phrase[first].upper() + phrase[first + 1 :]
    sentences.append(f"{phrase}{', all rounded down' if any(plan.rounds for plan in plans) else ''}.")
    if sweep := expression.sweep:
        sentences.append(f"This is worked out with {sweep.name} as each of {numbers_text(set(sweep.values), 'and')}.")
    return " ".join(dict.fromkeys([*sentences, *reader.asides]))


class _Reader:
    def __init__(self, plans: Sequence[PlannedRoll]) -> None:
        self.text = plans[0].expression.text
        self.asides: list[str] = []
        # In a program, a term is planned for each count and size that names give it, and never if no roll reaches it.
        self.terms: dict[Span, list[Term]] = defaultdict(list)
        for plan in plans:
            for node, term in plan.terms.items():
                self.terms[node.span].append(term)
        self.pools: set[str] = set()
        for part in plans[0].expression.nodes:
            if isinstance(part, syntax.PoolQuery) and isinstance(part.pool, syntax.Name):
                self.pools.add(part.pool.key)

    def naming(self, name: syntax.Name, roll: Node) -> str:
        written = name.span.of(self.text)
        if name.key in self.pools and isinstance(roll, Dice | syntax.DiceGroup) and not roll.modifiers.counts:
            return f"Let {written} be {self.pool(roll)}, rolled once."
        rolled = any(isinstance(part, Dice) for part in syntax.walk(roll))
        return f"Let {written} be {self.operand(roll, '+')}{', rolled once' * rolled}."

    def pool(self, node: Dice | syntax.DiceGroup | syntax.Name) -> str:
        if isinstance(node, syntax.Name):
            return node.span.of(self.text)
        if node.modifiers.counts:
            node = replace(node, modifiers=replace(node.modifiers, counts=None, subtracts=None))
        return self.value(node).removeprefix("the total of ")

    def condition(self, node: Node) -> str:
        """A clause that holds when `node` is true."""
        first, joints = node, []
        while (
            isinstance(first, Operation) and isinstance(node, Operation) and first.operator == node.operator in _LOGIC
        ):
            joints.append(first.right)
            first = first.left
        if joints and isinstance(node, Operation):
            return f" {node.operator} ".join(self.clause(part) for part in (first, *reversed(joints)))
        if isinstance(node, Function) and node.name == "not":
            inner = node.argument
            if isinstance(inner, Operation) and inner.operator in RELATIONS:
                return self.condition(replace(inner, operator=_OPPOSITES[inner.operator]))
            return f"not ({self.condition(inner)})" if _is_logic(inner) else f"{self.operand(inner, '+')} is 0"
        if isinstance(node, Operation) and node.operator in RELATIONS:
            return f"{self.operand(node.left, '+')} is {_RELATIONS[node.operator]} {self.operand(node.right, '+')}"
        return f"{self.operand(node, '+')} is not 0"

    def clause(self, node: Node) -> str:
        text = self.condition(node)
        return f"({text})" if isinstance(node, Operation) and node.operator in _LOGIC else text

    def choice(self, node: syntax.Choice) -> str:
        arms = [f"if {self.condition(condition)}, then {self.operand(result, '+')}" for condition, result in node.arms]
        return "; otherwise ".join([*arms, self.operand(node.otherwise, "+")])

    def query(self, node: syntax.PoolQuery) -> str:
        pool = self.pool(node.pool)
        if node.limit:
            return f"the number of dice showing {_TESTS[node.relation].format(self.operand(node.limit, ''))} in {pool}"
        if node.kind in _QUERIES:
            return _QUERIES[node.kind].format(pool)
        if node.place in _ORDINALS:
            return f"the {_ORDINALS[node.place]}{node.kind}est die in {pool}"
        return f"die number {node.place} from the {node.kind}est in {pool}"

    def phrase(self, node: Node) -> str:
        if _is_logic(node):
            return f"1 if {self.condition(node)}, otherwise 0"
        if not isinstance(node, Operation):
            return self.value(node)
        previous, operations = syntax.unchain(node)
        if logic := [index for index, operation in enumerate(operations) if operation.operator in _LOGIC]:
            previous, operations = operations[logic[-1]], operations[logic[-1] + 1 :]
        text = self.phrase(previous) if _is_logic(previous) else self.value(previous)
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
        return node.written if isinstance(node, Number) else _bracket(self.phrase(node), node, loosest)

    def value(self, node: Node) -> str:
        if isinstance(node, Dice):
            return self.dice(node)
        if isinstance(node, syntax.DiceGroup):
            members = listed([self.operand(member, "") for member in node.members])
            return _pool(f"these {len(node.members)} rolls: {members}", [], node.modifiers, len(node.members))
        if isinstance(node, Function):
            return _FUNCTIONS[node.name].format(self.operand(node.argument, "" if node.name in ("-", "abs") else "+"))
        if isinstance(node, syntax.Choice):
            return self.choice(node)
        if isinstance(node, syntax.PoolQuery):
            return self.query(node)
        return node.written if isinstance(node, Number) else node.span.of(self.text)

    def dice(self, node: Dice) -> str:
        modifiers, terms = node.modifiers, self.terms[node.span]
        by_size = {size: die for term in terms for size, die in zip(term.size.values, term.dice, strict=True)}
        count = int(node.count.value) if isinstance(node.count, Number) else None
        number = self.amount(node.count) if count is None else "one" if count == 1 else f"{count:,}"
        noun = "die" if count == 1 else "dice"
        if not isinstance(node.sides, Faces):
            sides = self.amount(node.sides)
            dice = f"{number} {noun} with {sides} sides"
        elif node.sides.kind == "plain" and node.sides.highest in _SIDES:
            dice = f"{number} {_SIDES[len(node.sides.values)]}-sided {noun}"
        else:
            dice = f"{number} {noun} with {_faces(node.sides)}"
        clauses = self.rolling(node, terms, by_size[max(by_size)] if len(by_size) == 1 else None)
        if modifiers.minimum is not None:
            clauses.append(f"raise each die to at least {modifiers.minimum}")
        if modifiers.maximum is not None:
            clauses.append(f"lower each die to at most {modifiers.maximum}")
        if modifiers.explosion:
            return _pool(dice, clauses, modifiers, count if modifiers.explosion.compounds else None)
        return _pool(dice, clauses, modifiers, count, by_size[max(by_size)] if by_size else None)

    def amount(self, node: Node) -> str:
        return self.phrase(node) if isinstance(node, Number | syntax.Name) else f"({self.phrase(node)})"

    def rolling(self, node: Dice, terms: list[Term], die: Die | None) -> list[str]:
        clauses = []
        if reroll := node.modifiers.reroll:
            tests = [_test(test) if test else "1" for test in reroll.tests]
            faces = numbers_text(die.rerolled) if die else listed(tests, "or")
            clauses.append(f"re-roll {faces} {'until another face shows' if reroll.repeats else 'once'}")
        if explosion := node.modifiers.explosion:
            faces = _test(explosion.test) if explosion.test else "the highest face"
            faces = numbers_text(die.exploding) if die and die.exploding else faces
            effect = "roll again and add it to the same die" if explosion.compounds else "roll an extra die"
            clauses.append(f"on {faces} {effect}, at most {counted(explosion.depth, 'time')} for each starting die")
            if terms:
                self.asides.append(_cut_short(node.span.of(self.text), explosion, terms))
        return clauses


def _is_logic(node: Node) -> bool:
    return node.operator in _LOGIC if isinstance(node, Operation) else isinstance(node, Function) and node.name == "not"


def _bracket(text: str, node: Node, loosest: str) -> str:
    """`text` in brackets, unless its operator binds at least as tightly as `loosest`."""
    if isinstance(node, Operation):
        return text if node.operator in _BARE[loosest] else f"({text})"
    wordy = isinstance(node, (syntax.DiceGroup, syntax.Choice, Function)) and not text.removeprefix("minus ").isdigit()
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

    def faces(test: syntax.FaceTest) -> str:
        matching = die and set(filter(test.matches, map(modifiers.clamp, die.roll.outcomes)))
        return numbers_text(matching) if matching else _test(test)

    failures = f", where each {faces(modifiers.subtracts)} counts -1 instead," if modifiers.subtracts else ""
    return f"the number of dice showing {faces(modifiers.counts)}{failures} among {pool}"


def _test(test: syntax.FaceTest) -> str:
    return _TESTS[test.relation].format(test.number)


def _faces(faces: Faces) -> str:
    values = faces.values
    if faces.kind == "plain":
        return counted(faces.highest, "side")
    if faces.kind == "digits":
        return f"faces {values[0]} to {values[-1]} ({len(str(values[0]))} d6 read as digits)"
    if len(values) <= _MOST_LISTED:
        return f"faces {listed([str(value) for value in values])}"
    repeats = " (some repeated)" if len(set(values)) < len(values) else ""
    return f"faces {numbers_text(set(values), 'and')}{repeats}"


def _cut_chance(explosion: syntax.Explosion, term: Term) -> float:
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
    return chance


def _cut_short(written: str, explosion: syntax.Explosion, terms: list[Term]) -> str:
    chances = {_cut_chance(explosion, term) for term in terms}
    if not (chance := max(chances)):
        return f"Depth {explosion.depth} never cuts {written} short."
    if chance > 0.01:
        odds = percent(min(float(chance), 0.9999))
    else:
        odds = f"1 in {round(float(1 / chance)):,}" if chance > 1e-12 else f"{chance:.1e}"
    return f"The chance that depth {explosion.depth} cuts {written} short is {'at most ' * (len(chances) > 1)}{odds}."
