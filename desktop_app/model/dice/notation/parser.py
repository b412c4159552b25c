"""Turns one expression into a tree, by recursive descent."""

import re
from dataclasses import replace
from functools import partial, reduce
from typing import cast

from desktop_app.model.basics.text import quote
from desktop_app.model.dice.limits import MAX_NESTING
from desktop_app.model.dice.notation import syntax
from desktop_app.model.dice.notation.faces import read_faces
from desktop_app.model.dice.notation.modifiers import read_modifiers
from desktop_app.model.dice.notation.remarks import NotationError, Span, rewrite
from desktop_app.model.dice.notation.scanner import FUNCTIONS, NEEDS_BRACKETS, QUERIES, Scanner
from desktop_app.model.dice.notation.syntax import Dice, DiceGroup, Function, KeepOrDrop, Name, Node, Number, Operation
from desktop_app.model.dice.numbers import ratio

_NUMBER = re.compile(r"[0-9]*\.[0-9]+|[0-9]+")
_SIGNS = ("+", "-")
_TIMES = ("*", "/", "%", "×", "÷")
_CALLS = (*FUNCTIONS, *QUERIES)
_PLAIN_TIMES = {"x": "*", "×": "*", "÷": "/", "mod": "%"}
_LABEL = re.compile(r"\[[^\[\]]*\]")
_PLAIN_WHOLE = re.compile(r"[0-9]+(?![0-9.]| *d(?!is))")
_WORDS = re.compile(r'"[^"]*"')
_LOGIC = re.compile(r"[?]|if|and|or|not")
_AND_OR = re.compile(r" *[&|]+ *")
_D20 = syntax.Faces(range(1, 21))
_POOL_MODIFIERS = ("kh", "kl", "dh", "dl", "cs", "cf")
_CLOSERS = {"(": ")", "{": "}", "[[": "]]"}


class Parser:
    def __init__(self, text: str, advantages: dict[int, KeepOrDrop]) -> None:
        self.scanner = Scanner(text)
        self.advantages = advantages  # By where the term starts.
        self.lone_d20s: list[int] = []
        self.last_term: Dice | DiceGroup | None = None  # Set while the latest value is one, unbracketed.
        self.bare_comparisons: dict[Span, tuple[syntax.FaceTest, Span]] = {}
        self.strict_relations: list[tuple[str, int, bool]] = []  # With its place, and whether it is outermost.
        self.rolls: dict[str, Node] = {}  # What each name stands for.
        self.is_program = False
        self.has_logic = _LOGIC.search(self.scanner.lower) is not None  # Most texts have none, and skip its steps.
        self.nesting = 0

    def leftover(self, wanted: str) -> NotationError:
        scanner = self.scanner
        here, gap = Span(scanner.start, scanner.start + 1), Span(scanner.end, scanner.start)
        if scanner.sees((")", "]", "}")):
            return NotationError("This bracket has no matching opening bracket.", here, rewrite(scanner.text, here, ""))
        if scanner.sees("#"):
            return NotationError('A comment needs a space before its "#".', here, rewrite(scanner.text, here, " #"))
        if scanner.text[: scanner.end].casefold().endswith(tuple(self.rolls)) and scanner.word() in _POOL_MODIFIERS:
            reason = "Modifiers go on the dice themselves, as in p = 4d6kh3. To read a name, use high, low or count."
            return NotationError(reason, Span(scanner.start, scanner.start + len(scanner.word())))
        if symbol := _AND_OR.match(scanner.text, gap.start):
            word = " and " if "&" in symbol[0] else " or "
            return scanner.missing(wanted, rewrite(scanner.text, Span(*symbol.span()), word))
        offers = [rewrite(scanner.text, gap, "*" if scanner.sees("(") or scanner.name() else "+")]
        if scanner.spaced:
            offers.append(rewrite(scanner.text, gap, ""))
        return scanner.missing(wanted, *offers)

    def deeper(self, opening: Span) -> None:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            what = "brackets and conditions" if self.is_program else "brackets"
            raise NotationError(f"This is too big: {what} can be nested {MAX_NESTING} deep at most.", opening)

    def choice(self) -> Node:
        if not self.has_logic:
            return self.compare()
        scanner = self.scanner
        start = scanner.start
        arms: list[tuple[Node, Node]] = []
        while True:
            opening = scanner.start
            if scanner.ahead == "i" and scanner.take_word("if"):
                self.deeper(Span(opening, opening + 1))
                condition = self.choice()
                if not scanner.take_word("then"):
                    raise scanner.missing('"then"', rewrite(scanner.text, Span(scanner.end, scanner.end), " then"))
                ending = "else"
            else:
                condition = self.joined("or")
                if scanner.ahead != "?":
                    return syntax.Choice(scanner.since(start), tuple(arms), condition) if arms else condition
                scanner.advance(1)
                self.deeper(Span(opening, opening + 1))
                ending = ":"
            self.is_program = True
            arms.append((condition, self.choice()))
            self.nesting -= 1
            if not (scanner.take(":") if ending == ":" else scanner.take_word(ending)):
                zero = rewrite(scanner.text, Span(scanner.end, scanner.end), f" {ending} 0")
                raise scanner.missing(f'"{ending}" and the other result', zero)

    def joined(self, word: str) -> Node:
        """Tests with "or" between them, or with "and", which binds tighter."""
        scanner = self.scanner
        start, node = scanner.start, self.joined("and") if word == "or" else self.negated()
        while scanner.ahead == word[0] and scanner.take_word(word):
            self.is_program = True
            right = self.joined("and") if word == "or" else self.negated()
            node = Operation(scanner.since(start), word, node, right)
        return node

    def negated(self) -> Node:
        start, times = self.scanner.start, 0
        while self.scanner.ahead == "n" and self.scanner.take_word("not"):
            times, self.is_program = times + 1, True
        node = self.compare()
        for _ in range(2 - times % 2) if times else ():  # Twice turns any value into 1 or 0.
            node = Function(self.scanner.since(start), "not", node)
        return node

    def compare(self) -> Node:
        scanner = self.scanner
        first = scanner.start
        left = self.sum()
        start, term = scanner.start, self.last_term
        relation = scanner.relation()
        if not relation:
            return left
        self.strict_relations.append((relation, start, not self.nesting))
        if term and (number := _PLAIN_WHOLE.match(scanner.lower, scanner.start)):
            self.bare_comparisons[term.span] = syntax.FaceTest(relation, int(number[0])), Span(start, number.end())
        right = self.sum()
        span, start = scanner.since(first), scanner.start
        if scanner.relation():
            reason = "Comparisons can't be chained. Name the roll, and ask for both: a = d6; 1 < a and a < 5."
            raise NotationError(reason, scanner.since(start))
        return Operation(span, relation, left, right)

    def sum(self) -> Node:
        scanner = self.scanner
        start, node = scanner.start, self.product()
        while (symbol := scanner.ahead) in _SIGNS:
            scanner.advance(1)
            right = self.product()
            node = Operation(scanner.since(start), symbol, node, right)
        return node

    def product(self) -> Node:
        scanner = self.scanner
        start, node = scanner.start, self.signed()
        while True:
            if (symbol := scanner.ahead) in _TIMES:
                scanner.advance(len(symbol := "//" if scanner.sees("//") else symbol))
            elif (symbol := scanner.word()) not in _PLAIN_TIMES or not scanner.take_word(symbol):
                return node
            right = self.signed()
            node = Operation(scanner.since(start), _PLAIN_TIMES.get(symbol, symbol), node, right)

    def signed(self) -> Node:
        scanner = self.scanner
        start, negative = scanner.start, False
        while scanner.ahead in _SIGNS:
            negative ^= scanner.ahead == "-"
            scanner.advance(1)
        node = self.value()
        while scanner.ahead == "[":
            if not scanner.take_pattern(_LABEL):
                reason = 'A label needs a closing "]", and can have no square brackets inside.'
                raise NotationError(reason, Span(scanner.start, scanner.start + 1))
        return Function(scanner.since(start), "-", node) if negative else node

    def value(self) -> Node:
        scanner = self.scanner
        start = scanner.start
        if scanner.ahead.isdecimal():
            return self.plain_value(start)
        if (name := scanner.name()) or scanner.ahead == '"':
            self.last_term, self.is_program = None, True
            return self.name(name) if name else self.words()
        if (word := scanner.word()) in _CALLS:
            scanner.advance(len(word))
            if not scanner.sees("("):
                raise scanner.missing(f'"(" after "{word}"')
            return self.query(word, start) if word in QUERIES else self.function(word, start)
        return self.plain_value(start)

    def plain_value(self, start: int) -> Node:
        scanner = self.scanner
        node: Node
        if scanner.ahead == "d" and scanner.word() in ("d", "df"):
            return self.dice(start, Number(Span(start, start), 1, "1"))
        if digits := scanner.take_pattern(_NUMBER):
            node = Number(scanner.since(start), _fraction(digits) if "." in digits else int(digits), digits)
        elif scanner.sees(("(", "{", "[[")):
            members = self.bracketed()
            if len(members) > 1 or scanner.lower[start] == "{":
                return self.group(start, members)
            node = members[0]
        elif scanner.sees("["):
            reason = "A label in square brackets must follow a value. AnyDice functions are not supported."
            raise NotationError(reason, Span(start, start + 1))
        else:
            inner = scanner.word() in ("if", "not")
            raise scanner.missing("dice or a number" + f' (here, "{scanner.word()}" needs brackets around it)' * inner)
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
        self.deeper(opening)
        scanner.advance(len(opener))
        members = [self.choice()]
        while not single and opener != "[[" and scanner.take(","):
            members.append(self.choice())
        self.close(opening, _CLOSERS[opener])
        return members

    def close(self, opening: Span, closer: str) -> None:
        scanner = self.scanner
        if not scanner.take(closer):
            if scanner.ends_at(scanner.end):
                closed = rewrite(scanner.text, Span(scanner.end, scanner.end), closer)
                raise NotationError("This bracket is not closed.", opening, closed)
            raise self.leftover(f'an operator or "{closer}"')
        self.nesting -= 1
        self.last_term = None

    def name(self, written: str) -> Name:
        scanner = self.scanner
        start = scanner.start
        scanner.advance(len(written))
        span = scanner.since(start)
        if scanner.word() in ("d", "df") and not scanner.name():
            raise NotationError(NEEDS_BRACKETS, span, rewrite(scanner.text, Span(start, scanner.start), f"({written})"))
        roll = self.rolls.get(written.casefold())
        return Name(span, roll.key if isinstance(roll, Name) else written.casefold())

    def words(self) -> syntax.Words:
        scanner = self.scanner
        start = scanner.start
        if not scanner.take_pattern(_WORDS):
            closed = rewrite(scanner.text, Span(len(scanner.text), len(scanner.text)), '"')
            raise NotationError("These words have no closing quote.", Span(start, start + 1), closed)
        text = " ".join(scanner.text[start + 1 : scanner.end - 1].split())
        if not text or not text.isprintable():
            raise NotationError('An outcome in quotes needs readable words, as in "Success".', scanner.since(start))
        return syntax.Words(scanner.since(start), text)

    def query(self, kind: str, start: int) -> syntax.PoolQuery:
        scanner = self.scanner
        opening, self.is_program = Span(scanner.start, scanner.start + 1), True
        self.deeper(opening)
        scanner.advance(1)
        pool = self.sum()
        roll = self.rolls.get(pool.key) if isinstance(pool, Name) else pool
        if not isinstance(pool, Dice | DiceGroup | Name) or not isinstance(roll, Dice | DiceGroup):
            written = quote(pool.span.of(scanner.text))
            raise NotationError(
                f'"{kind}" reads dice such as 5d6, or a name for them; {written} is neither.', pool.span
            )
        place, relation, limit = 1, "", None
        if kind == "count":
            if not (relation := scanner.relation()):
                comma = [rewrite(scanner.text, Span(scanner.end, scanner.start + 1), " =")] * scanner.sees(",")
                raise scanner.missing("a test, as in count(5d6 >= 5)", *comma)
            limit = self.sum()
        elif kind in ("high", "low") and scanner.take(","):
            first, place = scanner.start, scanner.whole() or 0
            if not place:
                reason = f"Expected a place from 1 up, as in {kind}(5d6, 2). For separate rolls, use max or min."
                other = rewrite(scanner.text, Span(start, start + len(kind)), "max" if kind == "high" else "min")
                raise NotationError(reason, Span(first, min(first + 1, len(scanner.text))), other)
        self.close(opening, ")")
        return syntax.PoolQuery(scanner.since(start), kind, pool, place, relation, limit)

    def function(self, name: str, start: int) -> Node:
        node, *others = self.bracketed()
        span = self.scanner.since(start)
        if name not in ("min", "max"):
            if others:
                raise NotationError(f'"{name}" takes one value.', span)
            return Function(span, name, node)
        if not others:
            query = "high" if name == "max" else "low"
            reason = f'"{name}" takes two or more values. For the {query}est die of a pool, use "{query}".'
            offer = rewrite(self.scanner.text, Span(start, start + len(name)), query)
            raise NotationError(reason, span, offer)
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
        scanner.advance(1)
        sides = self.bracketed(single=True)[0] if scanner.sees(("(", "[[")) else read_faces(scanner)
        modifiers = read_modifiers(scanner)
        if start in self.advantages:
            modifiers = replace(modifiers, selections=(self.advantages[start],))
        if not modifiers.selections:
            if lone and sides == _D20:
                self.lone_d20s.append(start)
        elif (first := modifiers.selections[0]).word in ("adv", "dis"):
            if not lone:
                keep = rewrite(scanner.text, first.span, "kh1" if first.highest else "kl1")
                raise NotationError(f'"{first.word}" works on a lone die, as in d20{first.word}.', first.span, keep)
            count = Number(count.span, 2, "2")
        dice = self.last_term = Dice(scanner.since(start), count, sides, modifiers)
        return dice


def _fraction(digits: str) -> int:
    whole, _, decimals = digits.partition(".")
    if not decimals.strip("0"):
        return int(whole or "0")
    return cast(int, ratio(int(whole + decimals), 10 ** len(decimals)))
