"""Works a program out over a table of joint cases, a column at a time.

A part that shares no roll with the rest is worked out alone, by the plan for plain expressions where it is one. A
branch sees only the cases that reach it, and a name is forgotten, and its cases merged, after it is last read.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import prod
from operator import not_
from typing import Any

from desktop_app.model.basics.wording import listed
from desktop_app.model.dice.exact.arithmetic import FUNCTIONS, OPERATORS
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.exact.planning import DIVISIONS, ZERO_DIVISOR, PlannedRoll, blamed, single_die
from desktop_app.model.dice.exact.steps import PlannedStep, known
from desktop_app.model.dice.exact.supports import check_count
from desktop_app.model.dice.figures import brief
from desktop_app.model.dice.limits import MAX_JOINT_CASES, Meter
from desktop_app.model.dice.notation import syntax
from desktop_app.model.dice.notation.modifiers import keep_or_drop
from desktop_app.model.dice.notation.remarks import NotationError, Span
from desktop_app.model.dice.notation.syntax import Choice, Dice, DiceGroup, Name, Node, Number, Operation, PoolQuery
from desktop_app.model.dice.programs.cases import Cases, joined
from desktop_app.model.dice.programs.columns import Column, applied, tiled
from desktop_app.model.dice.programs.dealing import joint_answers, sorted_rolls
from desktop_app.model.dice.programs.outline import Outline
from desktop_app.model.dice.programs.queries import Pool, Question, answer, count_passing

Names = frozenset[str]
_NO_NAMES: Names = frozenset()
_TOTAL = Question("total")
_BATCH = 50_000  # So many cases take little memory.
_MANY_PAIRS = 3_000  # With more, two separate rolls are quicker combined by the plan for plain expressions.
MIXED = "A result must be all words or all numbers, and this one can be either. Put the numbers in quotes."


class PlannedProgram(PlannedRoll):
    """A program, for one value of its sweep. If it is `in_words`, outcomes are places in `outline.words`."""

    def __init__(
        self, expression: syntax.Expression, outline: Outline, swept: int, planning: Meter, work: Meter
    ) -> None:
        self.outline, self._facts = outline, outline.facts
        self.in_words = False
        self._given = {expression.sweep.name.casefold(): known(Odds.certain(swept))} if expression.sweep else {}
        # A pool has a column for each of these questions or, with none, one for the dice themselves.
        self._questions: dict[str | Node, list[Question]] = {}
        self._last_asked: tuple[object, Mapping[tuple[int, ...], int]] = None, {}
        super().__init__(expression, planning, work)

    def _result(self) -> PlannedStep:
        root, outline = self.expression.root, self.outline
        shared = [(name.key, roll) for name, roll in self.expression.named if outline.is_shared(name.key)]
        self._plan_names()
        needed = self._needed([*(roll for _, roll in shared), root], _NO_NAMES)
        cases = self._one_case()
        for (key, roll), later in zip(shared, needed, strict=False):
            with blamed(roll.span):
                if key in outline.queries:
                    assert isinstance(roll, Dice | DiceGroup)
                    total = [_TOTAL] * (outline.reads[key] > len(outline.queries[key]))
                    cases = self._add_pool(key, roll, outline.queries[key], total, cases, later)
                elif key in self._given:
                    cases = self._cross(key, self._given[key], cases, later)
                else:
                    cases = self._add(roll, cases, later)
                    cases.columns[key] = cases.columns.pop(roll)
        if self._facts[root].separate:
            return self._step(root)
        with blamed(root.span):
            self._work.foresee(len(cases) * len(self._facts) * 3e-8)
            return self._outcomes(root, cases)

    def _plan_names(self) -> None:
        """Plan the named rolls that depend on no other, and refuse too many joint cases before any is listed."""
        counts: dict[Name, int] = {}
        for name, roll in self.expression.named:
            with blamed(roll.span):
                if name.key in self.outline.queries:
                    counts[name] = self._different_rolls(roll) if self._facts[roll].plain else 1
                elif self._facts[roll].separate:
                    step = self._step(roll)
                    step = self._given[name.key] = self._tight(step) if self._facts[roll].rolls else self._solved(step)
                    counts[name] = len(step.values) if self.outline.reads[name.key] else 1
        if (joint := prod(counts.values())) > MAX_JOINT_CASES:
            names = [name for name, count in counts.items() if count > 1]
            each = listed([f"{name.span.of(self._text)} has {brief(counts[name])}" for name in names])
            reason = (
                f"This is too big: the named rolls have {brief(joint)} joint cases{f' ({each})' * (len(names) > 1)}, "
                f"and the most is {MAX_JOINT_CASES:,}. A roll that is read only once needs no name."
            )
            raise NotationError(reason, Span(names[0].span.start, self.outline.rolls[names[-1].key].span.end))

    def _different_rolls(self, node: Node) -> int:
        if isinstance(node, DiceGroup):
            return 1  # Its members are listed one by one, and each step is checked.
        assert isinstance(node, Dice)
        counts = self._term(node).count.values
        return sum(self._pool_of(node, count, self._meter).different_rolls() for count in counts)

    def _pool_of(self, node: Dice, count: int, meter: Meter) -> Pool:
        """`count` of the largest die of a term that has been planned."""
        die, explosion = self.terms[node].dice[-1], node.modifiers.explosion
        compounds = explosion and explosion.compounds
        shown = self._worked_out(single_die(die, node.modifiers, self._meter)) if compounds else die.roll
        return Pool(die, shown, count, node.modifiers, meter)

    def _value(self, node: Node) -> PlannedStep:
        return self._given[node.key] if isinstance(node, Name) else super()._value(node)

    def _step(self, node: Node) -> PlannedStep:
        """The plan for a part that shares no roll."""
        return self._plan(node) if self._facts[node].plain else self._outcomes(node, self._one_case())

    def _one_case(self) -> Cases:
        return Cases({}, [1], 1, self._work)

    def _outcomes(self, node: Node, cases: Cases) -> PlannedStep:
        if len(cases) > _BATCH and not self._rolls_afresh(node):
            weights = self._tally_in_batches(node, cases)
        else:
            weights = self._tally(node, cases)
        if self._facts[node].words and (words := sum(isinstance(value, str) for value in weights)):
            if words < len(weights):
                raise NotationError(MIXED, node.span)
            weights, self.in_words = {self.outline.words.index(word): ways for word, ways in weights.items()}, True
        return known(_odds(weights))

    def _tally(self, node: Node, cases: Cases) -> dict[Any, int]:
        cases = self._add(node, cases, _NO_NAMES)
        weights = cases.tally(cases.columns[node], 4 * self._facts[node].fractions)
        check_count(len(weights))
        return weights

    def _rolls_afresh(self, node: Node) -> bool:
        """Whether `node` rolls any dice that the cases don't hold."""
        inside = ((part, self._facts[part]) for part in syntax.walk(node))
        return any(isinstance(part, Dice) or (facts.rolls and not facts.shared) for part, facts in inside)

    def _tally_in_batches(self, node: Node, cases: Cases) -> dict[Any, int]:
        """A batch takes little memory, and the first shows whether all would take too long."""
        weights, count = Counter[Any](), len(cases) // _BATCH + 1
        for done, batch in enumerate(cases.batches(count), 1):
            before = self._work.left
            weights.update(self._tally(node, batch))
            check_count(len(weights))
            self._work.foresee((before - self._work.left) * (count - done) * 0.9)
        return weights

    def _needed(self, nodes: Sequence[Node], later: Names) -> list[Names]:
        """The names still needed after each of `nodes`, when `later` are needed after them all."""
        needed = [later]
        for node in nodes[:0:-1]:
            needed.append(needed[-1] | self._facts[node].shared)
        return needed[::-1]

    def _add(self, node: Node, cases: Cases, later: Names) -> Cases:
        """`cases` with a column for `node`. They keep the names that are needed `later`, and may lose the others."""
        if isinstance(node, (Number, syntax.Words)):
            cases.columns[node] = tiled([node.value if isinstance(node, Number) else node.text], len(cases.weights))
            return cases
        facts = self._facts[node]
        with blamed(node.span):
            signed = isinstance(node, syntax.Function) and isinstance(node.argument, Number)  # It needs no plan.
            if not signed and (facts.plain or (facts.separate and cases.columns)):
                return self._cross(node, self._step(node), cases, later)
            if isinstance(node, Operation):
                return self._add_chain(node, cases, later)
            if isinstance(node, Choice):
                return joined(self._branches(node, cases, later))
            if isinstance(node, Dice):
                terms = self._terms(node, cases, later)
                return joined(self._cross(node, self._dice(term), part, later) for term, part in terms)
            if isinstance(node, syntax.Function):
                cases = self._add(node.argument, cases, later)
                return self._map(node, FUNCTIONS[node.name], cases, cases.columns.pop(node.argument))
            return self._add_answer(node, cases, later)

    def _cross(self, key: str | Node, step: PlannedStep, cases: Cases, later: Names) -> Cases:
        odds = self._worked_out(step)
        cases = cases.forgetting(later)
        return (cases.merged() if len(odds.outcomes) > 1 else cases).crossed(key, dict(odds.items()))

    def _map(self, node: Node, function: Callable[..., Any], cases: Cases, *columns: Column) -> Cases:
        self._work.spend(len(cases) * self._facts[node].cost)
        cases.columns[node] = applied(function, *columns)
        return cases

    def _add_chain(self, node: Operation, cases: Cases, later: Names) -> Cases:
        first: Node = node
        operations = []  # From right to left, each with the names that are needed after it.
        while isinstance(first, Operation) and not self._facts[first].plain:
            operations.append((first, later))
            later |= self._facts[first.right].shared
            first = first.left
        cases = self._add(first, cases, later)
        for operation, after in reversed(operations):
            logical = operation.operator in ("and", "or")
            cases = joined(self._logic(operation, cases, after)) if logical else self._apply(operation, cases, after)
        return cases

    def _apply(self, node: Operation, cases: Cases, later: Names) -> Cases:
        symbol, right = node.operator, self._facts[node.right]
        if right.separate and right.rolls:
            step, cases = self._step(node.right), cases.forgetting(later).merged()
            if len(cases.columns) == 1 and len(cases) * len(step.values) > _MANY_PAIRS:
                left, step = _odds(cases.tally(cases.columns[node.left])), self._solved(step)
                odds = self._worked_out(self._operate(node, known(left), step))
                total = cases.total * int(odds.total // left.total)
                return Cases({node: list(odds.outcomes)}, list(map(int, odds.weights)), total, self._work)
            cases = self._cross(node.right, step, cases, later)
        else:
            cases = self._add(node.right, cases, later)
        lefts, rights = cases.columns.pop(node.left), cases.columns.pop(node.right)
        if symbol in DIVISIONS and 0 in rights:
            raise NotationError(ZERO_DIVISOR, node.right.span)
        return self._map(node, syntax.RELATIONS.get(symbol) or OPERATORS[symbol], cases, lefts, rights)

    def _logic(self, node: Operation, cases: Cases, later: Names) -> Iterator[Cases]:
        """The right side is rolled only where the left leaves the answer open."""
        true, false = self._split(node.left, cases)
        settled, still_open = (true, false) if node.operator == "or" else (false, true)
        if settled:
            settled.columns[node] = [int(node.operator == "or")] * len(settled)
            yield settled.forgetting(later)
        if still_open:
            cases = self._add(node.right, still_open, later)
            yield self._map(node, bool, cases, cases.columns.pop(node.right)).forgetting(later)

    def _split(self, condition: Node, cases: Cases) -> tuple[Cases, Cases]:
        truths = cases.columns.pop(condition)
        return cases.where(truths), cases.where(list(map(not_, truths)))

    def _branches(self, node: Choice, cases: Cases, later: Names) -> Iterator[Cases]:
        def branch(result: Node, reaching: Cases) -> Cases:
            part = self._add(result, reaching, later)
            part.columns[node] = part.columns.pop(result)
            return part.forgetting(later)

        for (condition, result), needed in zip(node.arms, self._needed(syntax.parts(node), later)[::2], strict=False):
            reaching, cases = self._split(condition, self._add(condition, cases, needed))
            if reaching:
                yield branch(result, reaching)
            if not cases:
                return
        yield branch(node.otherwise, cases)

    def _terms(self, node: Dice, cases: Cases, later: Names) -> Iterator[tuple[Dice, Cases]]:
        """The term for each count and size that it can have, with the cases in which it has them."""
        rolled = [part for part in syntax.parts(node) if not isinstance(part, Number)]
        if not rolled:
            yield node, cases
            return
        for part, needed in zip(rolled, self._needed(rolled, later), strict=True):
            cases = self._add(part, cases, needed)
        wholes = zip(*(map(FUNCTIONS["floor"], cases.columns.pop(part)) for part in rolled), strict=True)
        for values, each in self._each(cases.parted(wholes)):
            numbers: dict[object, Number] = {
                part: Number(part.span, value, "") for part, value in zip(rolled, values, strict=True)
            }
            count, sides = numbers.get(node.count, node.count), numbers.get(node.sides, node.sides)
            yield replace(node, count=count, sides=sides), each

    def _each(self, parts: dict[Any, Cases]) -> Iterator[tuple[Any, Cases]]:
        """The parts, largest label first. That mostly takes longest, so it shows whether all would take too long."""
        for done, label in enumerate(sorted(parts, reverse=True)):
            self._meter.spend(5e-5)
            before = self._work.left
            yield label, parts[label]
            self._work.foresee((before - self._work.left) * (len(parts) - done - 1) / 3)

    def _question(self, query: PoolQuery) -> Question | None:
        """None for a count against a roll, which takes knowing all the dice."""
        if query.limit is None:
            return Question(query.kind, query.place)
        if isinstance(query.limit, Number):
            return Question(query.kind, query.limit.value, query.relation)
        if self._facts[query.limit].plain and not self._facts[query.limit].rolls:
            with suppress(NotationError):  # It is refused later, if any roll reaches it.
                return Question(query.kind, self._plan(query.limit).solve().outcomes[0], query.relation)
        return None

    def _add_pool(
        self,
        key: str | Node,
        node: Dice | DiceGroup,
        queries: list[PoolQuery],
        also: list[Question],
        cases: Cases,
        later: Names,
    ) -> Cases:
        asked = dict.fromkeys([*map(self._question, queries), *also])
        questions = [] if None in asked or isinstance(node, DiceGroup) else list(filter(None, asked))
        self._questions[key] = questions
        if isinstance(node, DiceGroup):
            return self._add_group(key, node, cases, later)
        terms = self._terms(node, cases, later)
        return joined(
            part.forgetting(later).merged().crossed(key, self._ask(term, questions), questions) for term, part in terms
        )

    def _ask_one(self, term: Dice, question: Question) -> Mapping[int, int]:
        """Modifiers can ask for one count, or the die at one place, of a pool of any size."""
        (kind, number, relation), modifiers = question, replace(term.modifiers, subtracts=None, counts_span=None)
        if kind == "count":
            modifiers = replace(modifiers, counts=syntax.FaceTest(relation, number))
        else:
            picks = keep_or_drop(f"d{kind[0]}", term.span, number - 1), keep_or_drop(f"k{kind[0]}", term.span)
            modifiers = replace(modifiers, counts=None, selections=modifiers.selections + picks)
        return dict(self._worked_out(self._dice(replace(term, modifiers=modifiers))).items())

    def _ask(self, term: Dice, questions: list[Question]) -> Mapping[tuple[int, ...], int]:
        if len(questions) == 1 and questions[0].kind in ("high", "low", "count"):
            return {(value,): ways for value, ways in self._ask_one(term, questions[0]).items()}
        planned = self.terms.get(term) or self._term(term)
        dice = planned.count.values[0]
        # Opposed pools are often alike, and asked alike.
        alike = term.span.of(self._text), dice, planned.size.values[0], *questions
        if self._last_asked[0] != alike:
            pool = self._pool_of(term, dice, self._work)
            found = joint_answers(pool, questions) if questions else sorted_rolls(pool)
            if len(found) > _BATCH:
                return found
            self._last_asked = alike, found
        return self._last_asked[1]

    def _add_group(self, key: str | Node, node: DiceGroup, cases: Cases, later: Names) -> Cases:
        """The column gets the values of the members that are kept, lowest first."""
        self._check_drops(node, len(node.members))
        self._check_comparison(node, len(node.members))
        cases.columns[node] = [()] * len(cases)
        for member, needed in zip(node.members, self._needed(node.members, later), strict=True):
            cases = self._add(member, cases, needed)
            self._work.spend(len(cases) * (5e-7 + len(node.members) * 5e-8))
            pairs = zip(cases.columns[node], cases.columns.pop(member), strict=True)
            cases.columns[node] = [tuple(sorted((*values, value))) for values, value in pairs]
        kept = node.modifiers.kept(len(node.members))
        cases.columns[key] = [values[kept.start : kept.stop] for values in cases.columns.pop(node)]
        return cases

    def _add_answer(self, node: Name | PoolQuery | DiceGroup, cases: Cases, later: Names) -> Cases:
        """What a name, a query or a group comes to. A pool alone comes to its total."""
        pool, limit = (node.pool, node.limit) if isinstance(node, PoolQuery) else (node, None)
        question = self._question(node) if isinstance(node, PoolQuery) else _TOTAL
        key = pool.key if isinstance(pool, Name) else pool
        if question is None and isinstance(node, PoolQuery) and limit and isinstance(pool, Dice):
            # A pool with no name is counted against each value of the limit, and its dice needn't be listed.
            cases = self._add(limit, cases, later | self._facts[pool].shared)
            parts = self._each(cases.parted(cases.columns.pop(limit)))
            return joined(
                each.forgetting(later)
                .merged()
                .crossed(node, self._ask_one(term, Question("count", value, node.relation)))
                for value, part in parts
                for term, each in self._terms(pool, part, later)
            )
        if not isinstance(pool, Name):
            queries = [node] if isinstance(node, PoolQuery) else []
            cases = self._add_pool(key, pool, queries, [], cases, later | self._facts[node].shared)
        if question is None and limit:
            cases = self._add(limit, cases, later | self._facts[pool].shared)
        asked = self._questions.get(key)
        source = (key, question) if asked else key
        column = cases.columns[source] if isinstance(pool, Name) else cases.columns.pop(source)
        if asked != []:  # It holds the answer, and not the dice.
            cases.columns[node] = column
            return cases
        roll = self.outline.rolls[pool.key] if isinstance(pool, Name) else pool
        assert isinstance(roll, Dice | DiceGroup)
        self._work.spend(len(cases) * (2e-6 if question and question.kind in ("match", "run") else 5e-7))
        if question:
            return self._map(node, partial(answer, question, roll.modifiers), cases, column)
        assert isinstance(node, PoolQuery)
        return self._map(node, partial(count_passing, node.relation), cases, column, cases.columns.pop(limit))


def _odds(weights: Mapping[int, int]) -> Odds:
    """In a column a test gives True or False, which saves a pass; here they become 1 and 0."""
    return Odds.of({+value: ways for value, ways in weights.items()})
