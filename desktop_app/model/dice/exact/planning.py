"""Plans an expression step by step, refusing whatever is impossible, a likely slip or too big before any real work."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from desktop_app.model.dice.exact import pools, sums
from desktop_app.model.dice.exact.arithmetic import FUNCTIONS, combined
from desktop_app.model.dice.exact.die import Die, make_die
from desktop_app.model.dice.exact.growing import growing
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.exact.polynomials import are_ints
from desktop_app.model.dice.exact.steps import PlannedStep, known, mixture, transformed
from desktop_app.model.dice.limits import MAX_DICE, MAX_PLANNING, MAX_WORK, Budget, TooHeavy, TooManyValues
from desktop_app.model.dice.notation.parser import check_sides
from desktop_app.model.dice.notation.syntax import (
    Alternative,
    BareComparison,
    Dice,
    DiceGroup,
    Expression,
    Faces,
    Function,
    Modifiers,
    Node,
    NotationError,
    Number,
    OtherMeaning,
    Span,
    rewrite,
    unchain,
)
from desktop_app.model.dice.numbers import lcm


@dataclass(frozen=True, slots=True)
class Term:
    """What a dice term rolls: `dice[i]` is its die when the size is `size.values[i]`."""

    count: PlannedStep
    size: PlannedStep
    dice: tuple[Die, ...]


class PlannedRoll:
    def __init__(self, expression: Expression) -> None:
        self.expression = expression
        self.notes = list(expression.notes)
        self.steps: dict[Node, PlannedStep] = {}
        self.terms: dict[Dice, Term] = {}
        self._text = expression.text
        self._budget = Budget(MAX_PLANNING)
        self._early_work = Budget(MAX_WORK)
        self._comparisons = {comparison.term: comparison for comparison in expression.bare_comparisons}
        self.root = self._plan(expression.root)  # Not yet rounded down.
        values = self.root.values
        self.rounds = not are_ints(values) and any(value.denominator > 1 for value in values)

    def solve(self) -> Odds:
        with _blamed(self.expression.root.span):
            odds = self.root.solve()
        return odds if are_ints(odds.outcomes) else odds.map(FUNCTIONS["floor"])

    def _plan(self, node: Node) -> PlannedStep:
        first, operations = unchain(node)
        with _blamed(first.span):
            step = self.steps[first] = self._value(first)
        for operation in operations:
            right = self._plan(operation.right)
            with _blamed(operation.span):
                if operation.operator in ("/", "//", "%") and 0 in right.values:
                    right = self._tight(right)
                    if 0 in right.values:
                        raise NotationError(
                            "The divisor can be zero, and nothing divides by zero.", operation.right.span
                        )
                step = self.steps[operation] = combined(operation.operator, step, right, self._budget)
        return step

    def _value(self, node: Node) -> PlannedStep:
        if isinstance(node, Dice):
            return self._dice(node)
        if isinstance(node, DiceGroup):
            return self._group(node)
        if isinstance(node, Function):
            return transformed(self._plan(node.argument), FUNCTIONS[node.name], self._budget)
        assert isinstance(node, Number)
        return known(Odds(range(node.value, node.value + 1) if type(node.value) is int else (node.value,), (1,), 1))

    def _tight(self, step: PlannedStep) -> PlannedStep:
        """`step` with no impossible values listed, which takes working it out."""
        return self._solved(step) if step.loose else step

    def _solved(self, step: PlannedStep) -> PlannedStep:
        self._early_work.spend(sum(each.cost for each in step.walk()))
        return known(step.solve())

    def _whole(self, node: Node) -> PlannedStep:
        """Plan a number of dice or of sides, rounded down."""
        step = self._tight(self._plan(node))
        return step if isinstance(step.values, range) else transformed(step, FUNCTIONS["floor"], self._budget)

    def _dice(self, node: Dice) -> PlannedStep:
        modifiers, budget = node.modifiers, self._budget
        count = self._whole(node.count)
        if count.values[0] < 0:
            raise NotationError(f"The number of dice can be negative ({count.values[0]}).", node.count.span)
        if count.values[-1] > MAX_DICE:
            raise NotationError(f"This is too big: a term can have {MAX_DICE:,} dice at most.", node.count.span)
        self._check_drops(node, count.values[-1])
        if isinstance(node.sides, Faces):
            size, all_faces = known(Odds.certain(len(node.sides.values))), [node.sides.values]
        else:
            size = self._whole(node.sides)
            check_sides(size.values[0], size.values[-1], node.sides.span)
            all_faces = [range(1, sides + 1) for sides in size.values]
            self._note_rolled_size(node.sides, count, size)
        if modifiers.explosion or len(all_faces) > 1:  # These are then used more than once.
            count, size = self._solved(count), self._solved(size)
        tests = (len(modifiers.reroll.tests) if modifiers.reroll else 0) + 2 * bool(modifiers.explosion)
        budget.spend(sum(map(len, all_faces)) * (2e-8 + 7e-7 * tests) + len(all_faces) * 6e-5)
        dice = tuple(make_die(faces, modifiers, self._text) for faces in all_faces)
        self.terms[node] = Term(count, size, dice)
        self._check_comparison(node, count.values[-1], max(all_faces[-1]) if node in self._comparisons else 0)
        rolls = count.values[-1] * (modifiers.explosion.depth + 1 if modifiers.explosion else 1)
        bits = rolls * math.log2(int(lcm(*(die.roll.total for die in dice)))) + count.bits
        step = mixture(size, [self._pool(die, count, modifiers) for die in dice], bits, budget)
        if modifiers.explosion or len(count.values) > 1 or len(dice) > 1:
            # Rolls of different lengths have no natural number of ways, so take the smallest.
            return PlannedStep(step.values, step.bits, len(step.values) * 1e-6, Odds.reduced, (step,), step.loose)
        return step

    def _pool(self, die: Die, count: PlannedStep, modifiers: Modifiers) -> PlannedStep:
        """The term's result for one size of die."""
        budget, explosion, faces = self._budget, modifiers.explosion, die.roll.outcomes
        clamps = modifiers.minimum is not None or modifiers.maximum is not None
        plain = modifiers == Modifiers()
        if plain and isinstance(faces, range) and len(count.values) == 1:
            return sums.fair_total(faces, count.values[0], budget)
        if explosion and die.exploding and not explosion.compounds:
            budget.spend(len(faces) * 2e-6)
            exploding, standing = (part.map(modifiers.clamp) if clamps else part for part in die.split())
            if not modifiers.selections:
                if modifiers.counts:
                    exploding, standing = exploding.map(modifiers.score), standing.map(modifiers.score)
                return sums.total(sums.chain(exploding, standing, explosion.depth, budget), count, budget)
            branches = [growing(exploding, standing, n, explosion.depth, modifiers, budget) for n in count.values]
            return mixture(count, branches, branches[-1].bits, budget)
        one = single_die(die, modifiers, budget)
        if clamps:
            one = transformed(one, modifiers.clamp, budget)
        if not modifiers.selections:
            return sums.total(self._scored(one, modifiers), count, budget)
        budget.spend(len(count.values) * 6e-5)
        branches = [
            pools.alike(one, dice, modifiers, budget)
            if len(modifiers.kept(dice)) < dice
            else sums.total(self._scored(one, modifiers), known(Odds.certain(dice)), budget)
            for dice in count.values
        ]
        return mixture(count, branches, one.bits * count.values[-1], budget)

    def _scored(self, die: PlannedStep, modifiers: Modifiers) -> PlannedStep:
        return transformed(die, modifiers.score, self._budget) if modifiers.counts else die

    def _group(self, node: DiceGroup) -> PlannedStep:
        modifiers = node.modifiers
        members = [self._plan(member) for member in node.members]
        self._check_drops(node, len(members))
        self._check_comparison(node, len(members), None)
        if len(modifiers.kept(len(members))) == len(members):
            step = self._scored(members[0], modifiers)
            for member in members[1:]:
                step = combined("+", step, self._scored(member, modifiers), self._budget)
            return step
        kinds: dict[str, list[PlannedStep]] = {}
        for written, step in zip(node.written, members, strict=True):
            kinds.setdefault(written, []).append(step)
        if len(kinds) == 1:
            return pools.alike(members[0], len(members), modifiers, self._budget)
        counts = tuple(map(len, kinds.values()))
        return pools.unlike([steps[0] for steps in kinds.values()], counts, modifiers, self._budget)

    def _check_drops(self, node: Dice | DiceGroup, most: int) -> None:
        for selection in node.modifiers.selections:
            if selection.word != "d":
                continue
            before, number = Span(node.span.start, selection.span.start), selection.number
            nested = rewrite(self._text, before, f"({self._text[before.start : before.end]})")
            if number >= most:
                reason = f'"d{number}" drops the lowest {number} here, which is every die.'
                added = rewrite(self._text, Span(before.end, before.end), "+", "add a die")
                raise NotationError(reason, selection.span, replace(nested, meaning="roll that many dice"), added)
            message = f'"d{number}" drops the lowest {number} here; AnyDice rolls that many d{number}'
            self.notes.append(OtherMeaning(message, nested))

    def _note_rolled_size(self, sides: Node, count: PlannedStep, size: PlannedStep) -> None:
        if len(size.values) > 1 and count.values[-1] > 1:
            message = "The size is rolled once for all the dice here; AnyDice adds up that many of the inner roll"
            inner, offer = self._text[sides.span.start : sides.span.end].removeprefix("1"), None
            outer = Span(sides.span.start - 2, sides.span.end + 1)
            if isinstance(sides, Dice) and inner[0] in "dD" and self._text[outer.start] in "dD":
                offer = rewrite(self._text, outer, inner)
            self.notes.append(OtherMeaning(message, offer))

    def _check_comparison(self, node: Dice | DiceGroup, most: int, highest_face: int | None) -> None:
        """Refuse a comparison that could as well mean counting dice. A group has no highest face."""
        comparison, modifiers = self._comparisons.get(node), node.modifiers
        if comparison is None or modifiers.counts:
            return
        counting = _counting(self._text, comparison)
        explosion = modifiers.explosion
        largest = most * (explosion.depth + 1) if explosion and not explosion.compounds else most
        if most > 1 and len(modifiers.kept(largest)) > 1:
            if highest_face is None or comparison.test.number <= highest_face:
                term = f"({self._text[node.span.start : node.span.end]})"
                total = rewrite(self._text, node.span, term, "compare the total, as in Avrae and AnyDice")
                reason = "This could count the dice that pass, or compare their total."
                raise NotationError(reason, comparison.span, *counting, total)
            message = "This compares the total; Roll20 and rpg-dice-roller count the dice that pass"
            self.notes.append(OtherMeaning(message, counting[-1]))


def single_die(die: Die, modifiers: Modifiers, budget: Budget) -> PlannedStep:
    """What one die of the pool shows, before clamping, if explosions add no separate dice."""
    if modifiers.explosion and die.exploding:
        budget.spend(len(die.roll.outcomes) * 1e-6)
        return sums.chain(*die.split(), modifiers.explosion.depth, budget)
    return known(die.roll)


def _counting(text: str, comparison: BareComparison) -> list[Alternative]:
    """The ways of writing `comparison` as a count of dice."""
    relation, number = comparison.test.relation, comparison.test.number
    end = comparison.term.span.end
    labels = text[end : comparison.span.start].rstrip()
    readings = {relation: "count dice, as in Roll20 and rpg-dice-roller"}
    if relation in ("<", ">"):
        readings = {f"{relation}=": "count dice, as in Roll20", relation: "count dice, as in rpg-dice-roller"}
    span = Span(end, comparison.span.end)
    return [rewrite(text, span, f"cs{symbol}{number}{labels}", meaning) for symbol, meaning in readings.items()]


@contextmanager
def _blamed(span: Span) -> Iterator[None]:
    try:
        yield
    except (TooHeavy, TooManyValues) as error:
        raise NotationError(str(error), span) from None
