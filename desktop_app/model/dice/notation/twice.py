"""Finds a die that is written twice where one roll is probably meant, as in `d20 = 20 or d20 + 5 >= 15`."""

from collections import defaultdict
from itertools import count

from desktop_app.model.dice.notation import syntax
from desktop_app.model.dice.notation.program import COMMAND
from desktop_app.model.dice.notation.remarks import Alternative, OtherMeaning
from desktop_app.model.dice.notation.syntax import RELATIONS, Choice, Dice, Expression, Node, Number, Operation

_Place = tuple[Dice, Node | None]  # A term, and the innermost test that it is part of.


def written_twice(expression: Expression) -> list[OtherMeaning]:
    """A note for each term that stands in two different tests, or in a condition and in what that chooses."""
    text, choices = expression.text, []
    nodes = expression.nodes or syntax.walk(expression.root)
    named = [roll for _, roll in expression.named]  # A term that is a whole named roll stands in no test or choice.
    spellings = [_spelling(node, text) for node in nodes if isinstance(node, Dice) and node not in named]
    if len(set(spellings)) == len(spellings):
        return []
    places: dict[str, list[_Place]] = defaultdict(list)
    waiting: list[tuple[Node, Node | None]] = [(expression.root, None), *((roll, None) for _, roll in expression.named)]
    while waiting:
        node, test = waiting.pop()
        if isinstance(node, Dice) and isinstance(node.count, Number) and isinstance(node.sides, syntax.Faces):
            places[_spelling(node, text)].append((node, test))
        elif isinstance(node, Choice):
            choices.append(node)
        test = node if isinstance(node, Operation) and node.operator in RELATIONS else test
        waiting += ((part, test) for part in syntax.parts(node))
    notes = []
    for found in places.values():
        tests = [test for _, test in found if test]
        if len(found) == 1 or len(set(tests)) < len(tests):  # In one test, as in d6 > d6, they are rivals.
            continue
        deciding = [choice for choice in choices if any(_holds(choice, test) for test in tests)]
        terms = [term for term, test in found if test or any(_holds(choice, term) for choice in deciding)]
        if len({_spelling(test, text) for test in tests}) > 1 or len(terms) > len(tests):
            notes.append(_note(expression, sorted(terms, key=lambda term: term.span)))
    return notes


def _spelling(node: Node, text: str) -> str:
    written = node.span.of(text).lower().replace(" ", "")
    return written[1:] if written.startswith("1d") else written


def _holds(outer: Node, inner: Node) -> bool:
    return outer.span.start <= inner.span.start < outer.span.end


def _note(expression: Expression, terms: list[Dice]) -> OtherMeaning:
    text, written = expression.text, terms[0].span.of(expression.text)
    name = next(name for extra in count() if (name := "roll" + "_" * extra) not in text.lower().removeprefix("/roll"))
    for start, end in (term.span for term in reversed(terms)):
        text = (
            text[:start]
            + " " * text[start - 1 : start].isalpha()
            + name
            + " " * text[end : end + 1].isalpha()
            + text[end:]
        )
    command = COMMAND.match(text)
    named = f"{name} = {written}; {text[command.end() if command else 0 :].strip()}"
    times = "twice" if len(terms) == 2 else f"{len(terms)} times"
    message = f"{written} is written {times}, so it is rolled {times}. If it is one roll, name it"
    return OtherMeaning(message, Alternative(named))
