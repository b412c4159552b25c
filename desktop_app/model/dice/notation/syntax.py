"""A parsed dice expression, and the error that points into its text."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from desktop_app.model.basics.errors import InputError

DEFAULT_DEPTH = 9
RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}


class Span(NamedTuple):
    """Characters `start` up to, but not including, `end`."""

    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Alternative:
    """A whole expression that the user may have meant."""

    text: str
    meaning: str = ""


@dataclass(frozen=True, slots=True)
class OtherMeaning:
    """What other dice rollers make of the same text, and how to write that here."""

    message: str
    alternative: Alternative | None = None


class NotationError(InputError):
    """Text that can't be rolled: why, where, and what might be written instead."""

    def __init__(self, reason: str, span: Span, *alternatives: Alternative) -> None:
        offers = " or ".join(f'"{a.text}"' + (f" ({a.meaning})" if a.meaning else "") for a in alternatives)
        super().__init__(f"At character {span.start + 1}: {reason}" + (f" Did you mean {offers}?" if offers else ""))
        self.reason = reason
        self.span = span
        self.alternatives = alternatives


def rewrite(text: str, span: Span, replacement: str, meaning: str = "") -> Alternative:
    return Alternative((text[: span.start] + replacement + text[span.end :]).strip(), meaning)


@dataclass(frozen=True, slots=True)
class FaceTest:
    relation: str
    number: int

    def matches(self, face: int) -> bool:
        return RELATIONS[self.relation](face, self.number)


@dataclass(frozen=True, slots=True)
class RerollClause:
    tests: tuple[FaceTest | None, ...]  # None is the lowest face.
    repeats: bool
    span: Span


@dataclass(frozen=True, slots=True)
class Explosion:
    word: str
    test: FaceTest | None  # None is the highest face.
    depth: int
    span: Span

    @property
    def compounds(self) -> bool:
        return self.word == "!!"


@dataclass(frozen=True, slots=True)
class KeepOrDrop:
    keeps: bool  # Or drops.
    highest: bool  # Or lowest.
    number: int
    word: str
    span: Span


@dataclass(frozen=True, slots=True)
class Modifiers:
    reroll: RerollClause | None = None
    explosion: Explosion | None = None
    minimum: int | None = None
    maximum: int | None = None
    selections: tuple[KeepOrDrop, ...] = ()
    counts: FaceTest | None = None
    subtracts: FaceTest | None = None

    def clamp(self, face: int) -> int:
        if self.minimum is not None:
            face = max(face, self.minimum)
        return face if self.maximum is None else min(face, self.maximum)

    def score(self, face: int) -> int:
        """What a kept die adds to the result."""
        if self.counts is None:
            return face
        return -1 if self.subtracts and self.subtracts.matches(face) else int(self.counts.matches(face))

    def kept(self, dice: int) -> range:
        """The places of the dice that are kept, when `dice` of them stand in rising order."""
        places = range(dice)
        for selection in self.selections:
            number = min(selection.number, len(places))
            cut = len(places) - number if selection.highest else number
            places = places[cut:] if selection.keeps == selection.highest else places[:cut]
        return places


# Nodes compare by identity: two `d6` in one expression are separate rolls.


@dataclass(frozen=True, slots=True, eq=False)
class Number:
    span: Span
    value: int  # Or an exact fraction.
    written: str


@dataclass(frozen=True, slots=True)
class Faces:
    values: tuple[int, ...] | range
    kind: Literal["plain", "digits", "listed"] = "plain"


@dataclass(frozen=True, slots=True, eq=False)
class Dice:
    span: Span
    count: "Node"
    sides: "Faces | Node"
    modifiers: Modifiers


@dataclass(frozen=True, slots=True, eq=False)
class DiceGroup:
    span: Span
    members: tuple["Node", ...]
    written: tuple[str, ...]  # Equal for members that are rolled alike.
    modifiers: Modifiers


@dataclass(frozen=True, slots=True, eq=False)
class Function:
    span: Span
    name: str  # floor, ceil, round, abs, or "-".
    argument: "Node"


@dataclass(frozen=True, slots=True, eq=False)
class Operation:
    span: Span
    operator: str  # + - * / // % min max, or one of RELATIONS.
    left: "Node"
    right: "Node"


Node = Number | Dice | DiceGroup | Function | Operation


@dataclass(frozen=True, slots=True)
class BareComparison:
    """A relation between unbracketed dice and a plain number: other rollers would count dice there."""

    term: Dice | DiceGroup
    test: FaceTest
    span: Span  # The relation and the number.


@dataclass(frozen=True, slots=True)
class Expression:
    text: str
    root: Node
    notes: tuple[OtherMeaning, ...]
    bare_comparisons: tuple[BareComparison, ...]


def unchain(node: Node) -> tuple[Node, list[Operation]]:
    """The leftmost operand and the operations applied to it in turn, so that a long sum needs no recursion."""
    operations = []
    while isinstance(node, Operation):
        operations.append(node)
        node = node.left
    return node, operations[::-1]
