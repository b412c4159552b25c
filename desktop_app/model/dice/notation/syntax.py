"""A parsed dice expression."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from desktop_app.model.dice.notation.remarks import OtherMeaning, Span

RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}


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
    test: FaceTest | None  # None is the highest face.
    depth: int
    compounds: bool
    span: Span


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
class Expression:
    text: str
    root: Node
    notes: tuple[OtherMeaning, ...]
    # Unbracketed dice before a relation and a plain number, where other rollers count dice: the test and its place.
    bare_comparisons: dict[Node, tuple[FaceTest, Span]]


def unchain(node: Node) -> tuple[Node, list[Operation]]:
    """The leftmost operand and the operations applied to it in turn, so that a long sum needs no recursion."""
    operations = []
    while isinstance(node, Operation):
        operations.append(node)
        node = node.left
    return node, operations[::-1]
