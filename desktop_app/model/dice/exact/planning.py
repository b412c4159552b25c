"""Plans an expression step by step, refusing whatever is impossible, a likely slip or too big before any real work."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce

from desktop_app.model.dice.exact import pools, sums
from desktop_app.model.dice.exact.arithmetic import FUNCTIONS, combined
from desktop_app.model.dice.exact.die import Die, make_die
from desktop_app.model.dice.exact.growing import growing
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.exact.polynomials import are_ints
from desktop_app.model.dice.exact.steps import PlannedStep, known, mixture, transformed
from desktop_app.model.dice.limits import MAX_DICE, Meter, TooBig
from desktop_app.model.dice.notation.faces import check_sides
from desktop_app.model.dice.notation.remarks import NotationError, OtherMeaning, Span, rewrite
from desktop_app.model.dice.notation.syntax import (
    NO_MODIFIERS,
    Dice,
    DiceGroup,
    Expression,
    Faces,
    Function,
    Modifiers,
    Name,
    Node,
    Number,
    Operation,
    unchain,
    walk,
)
from desktop_app.model.dice.numbers import lcm

DIVISIONS = ("/", "//", "%")
THE_TOTAL = "compare the total, as in Avrae and AnyDice"
ZERO_DIVISOR = "The divisor can be zero, and nothing divides by zero."


@dataclass(slots=True)
class Term:
    """What a dice term rolls: `dice[i]` is its die when the size is `size.values[i]`."""

    count: PlannedStep
    size: PlannedStep
    dice: tuple[Die, ...]


class PlannedRoll:
    """The plan for an expression in which every term is a separate roll.

    `planning` is charged for making the plan, and `work` for whatever has to be worked out to make it.
    """

    def __init__(self, expression: Expression, planning: Meter, work: Meter) -> None:
        self.expression = expression
        self.notes = list(expression.notes)
        self.steps: dict[Node, PlannedStep] = {}
        self.terms: dict[Dice, Term] = {}
        self._text, self._meter, self._work = expression.text, planning, work
        self.root = self._result()  # Not yet rounded down.
        values = self.root.values
        self.rounds = not are_ints(values) and any(value.denominator > 1 for value in values)

    def solve(self) -> Odds:
        with blamed(self.expression.root.span):
            odds = self.root.solve()
        return odds if are_ints(odds.outcomes) else odds.map(FUNCTIONS["floor"])

    def _result(self) -> PlannedStep:
        return self._plan(self.expression.root)

    def _plan(self, node: Node) -> PlannedStep:
        first, operations = unchain(node)
        with blamed(first.span):
            step = self.steps[first] = self._value(first)
        for operation in operations:
            step = self.steps[operation] = self._operate(operation, step, self._plan(operation.right))
        return step

    def _operate(self, operation: Operation, left: PlannedStep, right: PlannedStep) -> PlannedStep:
        with blamed(operation.span):
            if operation.operator in DIVISIONS and 0 in right.values and 0 in (right := self._tight(right)).values:
                raise NotationError(ZERO_DIVISOR, operation.right.span)
            return combined(operation.operator, left, right, self._meter)

    def _value(self, node: Node) -> PlannedStep:
        if isinstance(node, Dice):
            return self._dice(node)
        if isinstance(node, DiceGroup):
            return self._group(node)
        if isinstance(node, Function):
            return transformed(self._plan(node.argument), FUNCTIONS[node.name], self._meter)
        assert isinstance(node, Number)
        return known(Odds(range(node.value, node.value + 1) if type(node.value) is int else (node.value,), (1,), 1))

    def _tight(self, step: PlannedStep) -> PlannedStep:
        """`step` with no impossible values listed, which takes working it out."""
        return self._solved(step) if step.loose else step

    def _solved(self, step: PlannedStep) -> PlannedStep:
        return known(self._worked_out(step))

    def _worked_out(self, step: PlannedStep) -> Odds:
        self._work.spend(step.whole_cost)
        return step.solve()

    def _whole(self, node: Node) -> PlannedStep:
        """Plan a number of dice or of sides, rounded down."""
        if isinstance(node, Number) and type(node.value) is int:
            step = self.steps[node] = known(Odds.certain(node.value))
            return step
        step = self._tight(self._plan(node))
        return step if isinstance(step.values, range) else transformed(step, FUNCTIONS["floor"], self._meter)

    def _term(self, node: Dice) -> Term:
        modifiers, meter = node.modifiers, self._meter
        count = self._whole(node.count)
        if count.values[0] < 0:
            raise NotationError(f"The number of dice can be negative ({count.values[0]}).", node.count.span)
        if count.values[-1] > MAX_DICE:
            raise NotationError(f"This is too big: a term can have {MAX_DICE:,} dice at most.", node.count.span)
        self._check_drops(node, count.values[-1])
        if isinstance(node.sides, Faces):
            if node.sides.span:
                check_sides(node.sides.highest, node.sides.highest, node.sides.span)
            size, all_faces = known(Odds.certain(len(node.sides.values))), [node.sides.values]
        else:
            size = self._whole(node.sides)
            check_sides(size.values[0], size.values[-1], node.sides.span)
            all_faces = [range(1, sides + 1) for sides in size.values]
            self._note_rolled_size(node.sides, count, size)
        if modifiers.explosion or len(all_faces) > 1:  # These are then used more than once.
            count, size = self._solved(count), self._solved(size)
        tests = (len(modifiers.reroll.tests) if modifiers.reroll else 0) + 2 * bool(modifiers.explosion)
        meter.spend(sum(map(len, all_faces)) * (2e-8 + 7e-7 * tests) + len(all_faces) * 6e-5)
        dice = tuple([make_die(faces, modifiers, self._text) for faces in all_faces])
        self._check_comparison(node, count.values[-1], all_faces[-1])
        self._note_criticals(node, all_faces[-1])
        term = self.terms[node] = Term(count, size, dice)
        return term

    def _dice(self, node: Dice) -> PlannedStep:
        term, modifiers, meter = self._term(node), node.modifiers, self._meter
        count, size, dice = term.count, term.size, term.dice
        if len(dice) == 1:
            step = self._pool(dice[0], count, modifiers)
        else:
            rolls = count.values[-1] * (modifiers.explosion.depth + 1 if modifiers.explosion else 1)
            bits = rolls * math.log2(int(lcm(*(die.roll.total for die in dice)))) + count.bits
            step = mixture(size, [self._pool(die, count, modifiers) for die in dice], bits, meter)
        if modifiers.explosion or len(count.values) > 1 or len(dice) > 1:
            # Rolls of different lengths have no natural number of ways, so take the smallest.
            return PlannedStep(step.values, step.bits, len(step.values) * 1e-6, Odds.reduced, (step,), step.loose)
        return step

    def _pool(self, die: Die, count: PlannedStep, modifiers: Modifiers) -> PlannedStep:
        """The term's result for one size of die."""
        meter, explosion, faces = self._meter, modifiers.explosion, die.roll.outcomes
        clamps = modifiers.minimum is not None or modifiers.maximum is not None
        if modifiers is NO_MODIFIERS and isinstance(faces, range) and len(count.values) == 1:
            return sums.fair_total(faces, count.values[0], meter)
        if explosion and die.exploding and not explosion.compounds:
            meter.spend(len(faces) * 2e-6)
            exploding, standing = (part.map(modifiers.clamp) if clamps else part for part in die.split())
            if not modifiers.selections:
                if modifiers.counts:
                    exploding, standing = exploding.map(modifiers.score), standing.map(modifiers.score)
                return sums.total(sums.chain(exploding, standing, explosion.depth, meter), count, meter)
            branches = [growing(exploding, standing, n, explosion.depth, modifiers, meter) for n in count.values]
            return mixture(count, branches, branches[-1].bits, meter)
        one = single_die(die, modifiers, meter)
        one = transformed(one, modifiers.clamp, meter) if clamps else one
        if not modifiers.selections:
            return sums.total(self._scored(one, modifiers), count, meter)
        meter.spend(len(count.values) * 6e-5)
        branches = [
            pools.kept_total([one], (dice,), modifiers, meter)
            if len(modifiers.kept(dice)) < dice
            else sums.total(self._scored(one, modifiers), known(Odds.certain(dice)), meter)
            for dice in count.values
        ]
        return mixture(count, branches, one.bits * count.values[-1], meter)

    def _scored(self, die: PlannedStep, modifiers: Modifiers) -> PlannedStep:
        return transformed(die, modifiers.score, self._meter) if modifiers.counts else die

    def _group(self, node: DiceGroup) -> PlannedStep:
        modifiers = node.modifiers
        members = [self._plan(member) for member in node.members]
        self._check_drops(node, len(members))
        self._check_comparison(node, len(members))
        if len(modifiers.kept(len(members))) == len(members):
            scored = [self._scored(member, modifiers) for member in members]
            return reduce(partial(combined, "+", meter=self._meter), scored)
        kinds: dict[str, list[PlannedStep]] = {}
        for written, step in zip(node.written, members, strict=True):
            kinds.setdefault(written, []).append(step)
        counts = tuple(map(len, kinds.values()))
        return pools.kept_total([steps[0] for steps in kinds.values()], counts, modifiers, self._meter)

    def _check_drops(self, node: Dice | DiceGroup, most: int) -> None:
        for selection in node.modifiers.selections:
            if selection.word != "d" or (self.expression.is_program and not _count_is_written(node)):
                continue
            before, number = Span(node.span.start, selection.span.start), selection.number
            nested = rewrite(self._text, before, f"({before.of(self._text)})")
            if number >= most:
                reason = f'"d{number}" drops the lowest {number} here, which is every die.'
                added = rewrite(self._text, Span(before.end, before.end), "+", "add a die")
                raise NotationError(reason, selection.span, replace(nested, meaning="roll that many dice"), added)
            message = f'"d{number}" drops the lowest {number} here; AnyDice rolls that many d{number}'
            self.notes.append(OtherMeaning(message, nested))

    def _note_rolled_size(self, sides: Node, count: PlannedStep, size: PlannedStep) -> None:
        if len(size.values) > 1 and count.values[-1] > 1:
            message = "The size is rolled once for all the dice here; AnyDice adds up that many of the inner roll"
            inner, offer = sides.span.of(self._text).removeprefix("1"), None
            outer = Span(sides.span.start - 2, sides.span.end + 1)
            if isinstance(sides, Dice) and inner[0] in "dD" and self._text[outer.start] in "dD":
                offer = rewrite(self._text, outer, inner)
            self.notes.append(OtherMeaning(message, offer))

    def _note_criticals(self, node: Dice, faces: Sequence[int]) -> None:
        """Counting the few best or worst faces of a single die may be meant to mark criticals."""
        modifiers, test, span = node.modifiers, node.modifiers.counts, node.modifiers.counts_span
        if not (test and span and isinstance(node.count, Number) and node.count.written) or modifiers.subtracts:
            return
        if len(modifiers.kept(int(node.count.value))) == 1 and 4 * sum(map(test.matches, faces)) <= len(faces):
            elsewhere = "in Roll20 and rpg-dice-roller it only marks criticals, so leave it out"
            message = f'"{span.of(self._text)[:2].lower()}" counts dice here; {elsewhere}'
            self.notes.append(OtherMeaning(message, rewrite(self._text, span, "")))

    def _check_comparison(self, node: Dice | DiceGroup, most: int, faces: Sequence[int] = ()) -> None:
        """Refuse a comparison that could as well mean counting dice. A group has no `faces`."""
        modifiers, explosion, text = node.modifiers, node.modifiers.explosion, self._text
        if node.span not in self.expression.bare_comparisons or modifiers.counts:
            return
        largest = most * (explosion.depth + 1) if explosion and not explosion.compounds else most
        if most < 2 or len(modifiers.kept(largest)) < 2:
            return
        test, span = self.expression.bare_comparisons[node.span]
        relation = test.relation
        readings = {relation: "count dice, as in Roll20 and rpg-dice-roller"}
        if relation in ("<", ">"):
            readings = {f"{relation}=": "count dice, as in Roll20", relation: "count dice, as in rpg-dice-roller"}
        labels, tail = text[node.span.end : span.start].rstrip(), Span(node.span.end, span.end)
        counting = [rewrite(text, tail, f"cs{symbol}{test.number}{labels}", why) for symbol, why in readings.items()]
        if not faces or test.number <= max(faces):
            total = rewrite(text, node.span, f"({node.span.of(text)})", THE_TOTAL)
            raise NotationError("This could count the dice that pass, or compare their total.", span, *counting, total)
        message = "This compares the total; Roll20 and rpg-dice-roller count the dice that pass"
        whole_roll = self.expression.root.span == (node.span.start, span.end)
        self.notes.append(OtherMeaning(message, counting[-1], harmless=whole_roll))


def _count_is_written(node: Dice | DiceGroup) -> bool:
    """Whether the number of dice stands in the term, and is not one of the values that a name gives it."""
    counts = walk(node.count) if isinstance(node, Dice) else ()
    return not any(isinstance(part, Name) or (isinstance(part, Number) and not part.written) for part in counts)


def single_die(die: Die, modifiers: Modifiers, meter: Meter) -> PlannedStep:
    """What one die of the pool shows, before clamping, if explosions add no separate dice."""
    if modifiers.explosion and die.exploding:
        meter.spend(len(die.roll.outcomes) * 1e-6)
        return sums.chain(*die.split(), modifiers.explosion.depth, meter)
    return known(die.roll)


class blamed:
    """Gives a place in the text to whatever is found too big inside it. A class, since every node enters one."""

    def __init__(self, span: Span) -> None:
        self.span = span

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, TooBig):
            raise NotationError(str(error), self.span) from None
