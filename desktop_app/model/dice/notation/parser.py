"""Turns dice notation into a tree, by recursive descent."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from itertools import product
from typing import cast

from desktop_app.model.dice.limits import MAX_LENGTH, MAX_NESTING, MAX_SIDES
from desktop_app.model.dice.notation.modifiers import keep_or_drop, read_modifiers
from desktop_app.model.dice.notation.remarks import Alternative, NotationError, Span, rewrite
from desktop_app.model.dice.notation.scanner import Scanner
from desktop_app.model.dice.notation.syntax import (
    Dice,
    DiceGroup,
    Expression,
    Faces,
    FaceTest,
    Function,
    KeepOrDrop,
    Node,
    Number,
    Operation,
)
from desktop_app.model.dice.numbers import ratio

_COMMAND = re.compile(r"/gmroll|[/!]r(?:oll)?")
_NUMBER = re.compile(r"[0-9]*\.[0-9]+|[0-9]+")
_SIGN = re.compile(r"[-+]")
_TIMES = re.compile(r"//|[*/%×÷]")
_PLAIN_TIMES = {"x": "*", "×": "*", "÷": "/", "mod": "%"}
_LABEL = re.compile(r"\[[^\[\]]*\]")
_PLAIN_WHOLE = re.compile(r"[0-9]+(?![0-9.]| *d(?!is))")
_FUNCTIONS = ("floor", "ceil", "round", "abs", "min", "max")
_CLOSERS = {"(": ")", "{": "}", "[[": "]]"}


def parse(text: str) -> Expression:
    """The tree for `text`, which has been through `scanner.clean`."""
    if len(text) > MAX_LENGTH:
        reason = f"This is too long: a roll can have {MAX_LENGTH:,} characters at most."
        raise NotationError(reason, Span(MAX_LENGTH, len(text)))
    parser = _Parser(text)
    expression = parser.read_input()
    if parser.last_word is None:
        return expression
    if not parser.lone_d20s:
        word, span = parser.last_word.word, parser.last_word.span
        reason = f'A last word "{word}" goes to the first lone d20, and there is none.'
        raise NotationError(reason, span, Alternative(text[: span.start].rstrip() + text[span.start :]))
    return _Parser(text, {min(parser.lone_d20s): parser.last_word}).read_input()


class _Parser:
    def __init__(self, text: str, advantages: dict[int, KeepOrDrop] | None = None) -> None:
        self.scanner = Scanner(text)
        self.advantages = advantages or {}  # By where the term starts.
        self.lone_d20s: list[int] = []
        self.last_word: KeepOrDrop | None = None
        self.last_term: Dice | DiceGroup | None = None  # Set while the latest value is one, unbracketed.
        self.bare_comparisons: dict[Node, tuple[FaceTest, Span]] = {}
        self.nesting = 0

    def read_input(self) -> Expression:
        scanner = self.scanner
        scanner.take_pattern(_COMMAND)
        if scanner.ends_at(scanner.end):
            raise NotationError("The roll is empty. Type dice such as 3d6 or d20+5.", Span(scanner.end, scanner.end))
        root = self.compare()
        if scanner.sees_last_word():
            self.last_word = keep_or_drop(scanner.take_word(("adv", "dis")), scanner.since(scanner.end - 3))
        if not scanner.ends_at(scanner.end):
            raise self.leftover("an operator such as + or *")
        return Expression(scanner.text, root, tuple(scanner.notes), self.bare_comparisons)

    def leftover(self, wanted: str) -> NotationError:
        scanner = self.scanner
        here, gap = Span(scanner.start, scanner.start + 1), Span(scanner.end, scanner.start)
        if scanner.sees((")", "]", "}")):
            return NotationError("This bracket has no matching opening bracket.", here, rewrite(scanner.text, here, ""))
        if scanner.sees("#"):
            return NotationError('A comment needs a space before its "#".', here, rewrite(scanner.text, here, " #"))
        offers = [rewrite(scanner.text, gap, "*" if scanner.sees("(") else "+")]
        if scanner.spaced:
            offers.append(rewrite(scanner.text, gap, ""))
        return scanner.missing(wanted, *offers)

    def compare(self) -> Node:
        scanner = self.scanner
        first = scanner.start
        left = self.sum()
        start, term = scanner.start, self.last_term
        relation = scanner.relation()
        if not relation:
            return left
        scanner.note_if_strict(relation, start)
        if term and (number := _PLAIN_WHOLE.match(scanner.lower, scanner.start)):
            self.bare_comparisons[term] = FaceTest(relation, int(number[0])), Span(start, number.end())
        right = self.sum()
        span, start = scanner.since(first), scanner.start
        if scanner.relation():
            reason = "Comparisons can't be chained. Bracket each one and multiply them to ask for both."
            raise NotationError(reason, scanner.since(start))
        return Operation(span, relation, left, right)

    def sum(self) -> Node:
        return self.chain(self.product, _SIGN)

    def product(self) -> Node:
        return self.chain(self.signed, _TIMES, "x", "mod")

    def chain(self, operand: Callable[[], Node], symbols: re.Pattern[str], *words: str) -> Node:
        """Operands with operators of equal rank between them, which act from left to right."""
        scanner = self.scanner
        start, node = scanner.start, operand()
        while symbol := scanner.take_pattern(symbols) or scanner.take_word(words):
            right = operand()
            node = Operation(scanner.since(start), _PLAIN_TIMES.get(symbol, symbol), node, right)
        return node

    def signed(self) -> Node:
        scanner = self.scanner
        start, negative = scanner.start, False
        while sign := scanner.take_pattern(_SIGN):
            negative ^= sign == "-"
        node = self.value()
        while scanner.sees("["):
            if not scanner.take_pattern(_LABEL):
                reason = 'A label needs a closing "]", and can have no square brackets inside.'
                raise NotationError(reason, Span(scanner.start, scanner.start + 1))
        return Function(scanner.since(start), "-", node) if negative else node

    def value(self) -> Node:
        scanner = self.scanner
        start = scanner.start
        if name := scanner.take_word(_FUNCTIONS):
            return self.function(name, start)
        node: Node
        if scanner.word() in ("d", "df"):
            return self.dice(start, Number(Span(start, start), 1, "1"))
        if digits := scanner.take_pattern(_NUMBER):
            node = Number(scanner.since(start), _number(digits), digits)
        elif scanner.sees(("(", "{", "[[")):
            members = self.bracketed()
            if len(members) > 1 or scanner.lower[start] == "{":
                return self.group(start, members)
            node = members[0]
        elif scanner.sees("["):
            reason = "A label in square brackets must follow a value. AnyDice functions are not supported."
            raise NotationError(reason, Span(start, start + 1))
        else:
            raise scanner.missing("dice or a number")
        self.last_term = None
        if scanner.word() not in ("d", "df"):
            return node
        if "." in digits:
            raise NotationError("The number of dice must be whole.", node.span)
        return self.dice(start, node)

    def bracketed(self, single: bool = False) -> list[Node]:
        scanner = self.scanner
        opener = "[[" if scanner.sees("[[") else scanner.lower[scanner.start]
        opening = Span(scanner.start, scanner.start + len(opener))
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise NotationError(f"This is too big: brackets can be nested {MAX_NESTING} deep at most.", opening)
        scanner.advance(len(opener))
        members = [self.compare()]
        while not single and opener != "[[" and scanner.take(","):
            members.append(self.compare())
        closer = _CLOSERS[opener]
        if not scanner.take(closer):
            if scanner.ends_at(scanner.end):
                closed = rewrite(scanner.text, Span(scanner.end, scanner.end), closer)
                raise NotationError("This bracket is not closed.", opening, closed)
            raise self.leftover(f'an operator or "{closer}"')
        self.nesting -= 1
        self.last_term = None
        return members

    def function(self, name: str, start: int) -> Node:
        scanner = self.scanner
        if not scanner.sees("("):
            raise scanner.missing(f'"(" after "{name}"')
        node, *others = self.bracketed()
        span = scanner.since(start)
        if name not in ("min", "max"):
            if others:
                raise NotationError(f'"{name}" takes one value.', span)
            return Function(span, name, node)
        if not others:
            reason = f'"{name}" takes two or more values. To pick among the dice of one term, use "kh" or "kl".'
            raise NotationError(reason, span)
        return reduce(partial(Operation, span, name), others, node)

    def group(self, start: int, members: list[Node]) -> DiceGroup:
        if len(members) == 1:
            reason = "A group needs two or more members, with commas between; one-member groups are not supported."
            raise NotationError(reason, self.scanner.since(start))
        modifiers = read_modifiers(self.scanner, on_group=True)
        written = tuple(
            # A last word "adv" makes one member differ from those that are spelt like it.
            self.scanner.lower[low:high] + " adv" * any(low <= place < high for place in self.advantages)
            for low, high in (member.span for member in members)
        )
        group = self.last_term = DiceGroup(self.scanner.since(start), tuple(members), written, modifiers)
        return group

    def dice(self, start: int, count: Node) -> Dice:
        scanner = self.scanner
        lone = isinstance(count, Number) and count.value == 1 and count.span.start == start
        sides = self.sides()
        modifiers = read_modifiers(scanner)
        if start in self.advantages:
            modifiers = replace(modifiers, selections=(self.advantages[start],))
        if not modifiers.selections:
            if lone and sides == Faces(range(1, 21)):
                self.lone_d20s.append(start)
        elif (first := modifiers.selections[0]).word in ("adv", "dis"):
            if not lone:
                keep = rewrite(scanner.text, first.span, "kh1" if first.highest else "kl1")
                raise NotationError(f'"{first.word}" works on a lone die, as in d20{first.word}.', first.span, keep)
            count = Number(count.span, 2, "2")
        dice = self.last_term = Dice(scanner.since(start), count, sides, modifiers)
        return dice

    def sides(self) -> Faces | Node:
        scanner = self.scanner
        letter = scanner.start
        scanner.advance(1)
        start = scanner.start
        if scanner.take("%"):
            return Faces(range(1, 101))
        if scanner.take_word(("f",)):
            return Faces((-1, 0, 1), "listed")
        if scanner.take("{"):
            return self.listed_faces(letter)
        if scanner.sees(("(", "[[")):
            return self.bracketed(single=True)[0]
        number = scanner.whole()
        if number is None:
            six = rewrite(scanner.text, Span(letter + 1, letter + 1), "6")
            raise scanner.missing('the number of sides after "d"', six)
        span = scanner.since(start)
        if number in (66, 666):
            scanner.note(f"d{number} reads d6s as digits here; most rollers roll 1 to {number}", span, f"({number})")
            digits = product("123456", repeat=len(str(number)))
            return Faces(tuple(int("".join(each)) for each in digits), "digits")
        check_sides(number, number, span)
        return Faces(range(1, number + 1))

    def listed_faces(self, start: int) -> Faces:
        scanner = self.scanner
        if scanner.take("}"):
            raise NotationError("This die has no faces. List them, as in d{1,1,2,3}.", scanner.since(start))
        faces: list[int] = []
        while not faces or scanner.take(","):
            entry = scanner.start
            low = scanner.signed_whole("a whole number for a face")
            high = scanner.signed_whole('a whole number after ".."') if scanner.take("..") else low
            if high < low:
                rising = rewrite(scanner.text, scanner.since(entry), f"{high}..{low}")
                raise NotationError("A range of faces must rise.", scanner.since(entry), rising)
            check_sides(1, len(faces) + high - low + 1, scanner.since(start))
            faces += range(low, high + 1)
        if not scanner.take("}"):
            raise scanner.missing('a comma or "}"')
        return Faces(tuple(faces), "listed")


def check_sides(fewest: int, most: int, span: Span) -> None:
    if fewest < 1:
        raise NotationError(f"A die needs at least 1 side, and this one can have {fewest}.", span)
    if most > MAX_SIDES:
        raise NotationError(f"This is too big: a die can have {MAX_SIDES:,} sides at most.", span)


def _number(digits: str) -> int:
    whole, _, decimals = digits.partition(".")
    if not decimals.strip("0"):
        return int(whole or "0")
    return cast(int, ratio(int(whole + decimals), 10 ** len(decimals)))
