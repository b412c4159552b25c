"""A parsed dice expression. It is never changed, but few classes are frozen, since those are slow to make."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal, NamedTuple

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


@dataclass(slots=True)
class RerollClause:
    tests: tuple[FaceTest | None, ...]  # None is the lowest face.
    repeats: bool
    span: Span


@dataclass(slots=True)
class Explosion:
    test: FaceTest | None  # None is the highest face.
    depth: int
    compounds: bool
    span: Span


@dataclass(slots=True)
class KeepOrDrop:
    keeps: bool  # Or drops.
    highest: bool  # Or lowest.
    number: int
    word: str
    span: Span


@dataclass(slots=True)
class Modifiers:
    reroll: RerollClause | None = None
    explosion: Explosion | None = None
    minimum: int | None = None
    maximum: int | None = None
    selections: tuple[KeepOrDrop, ...] = ()
    counts: FaceTest | None = None
    subtracts: FaceTest | None = None
    counts_span: Span | None = None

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


NO_MODIFIERS = Modifiers()

# Nodes compare by identity: two `d6` in one expression are separate rolls.


@dataclass(slots=True, eq=False)
class Number:
    span: Span
    value: int  # Or an exact fraction.
    written: str  # Empty for one that stands in for a roll, in one case of a program.


@dataclass(frozen=True, slots=True)
class Faces:
    values: tuple[int, ...] | range
    kind: Literal["plain", "digits", "listed"] = "plain"
    span: Span | None = field(default=None, compare=False)  # Of the number of sides, if one was written.

    @property
    def highest(self) -> int:
        """For a plain die, its number of sides, which is not yet checked and may be too large for `len`."""
        return self.values[-1] if self.values else 0


@dataclass(slots=True, eq=False)
class Dice:
    span: Span
    count: "Node"
    sides: "Faces | Node"
    modifiers: Modifiers


@dataclass(slots=True, eq=False)
class DiceGroup:
    span: Span
    members: tuple["Node", ...]
    written: tuple[str, ...]  # Equal for members that are rolled alike.
    modifiers: Modifiers


@dataclass(slots=True, eq=False)
class Function:
    span: Span
    name: str  # floor, ceil, round, abs, not, or "-".
    argument: "Node"


@dataclass(slots=True, eq=False)
class Operation:
    span: Span
    operator: str  # + - * / // % min max and or, or one of RELATIONS.
    left: "Node"
    right: "Node"


@dataclass(slots=True, eq=False)
class Name:
    span: Span
    key: str  # The name in lower case; for a second name of one roll, the first.


@dataclass(slots=True, eq=False)
class Words:
    span: Span
    text: str


@dataclass(slots=True, eq=False)
class Choice:
    span: Span
    arms: tuple[tuple["Node", "Node"], ...]  # Each condition with its result; the first that is true wins.
    otherwise: "Node"


@dataclass(slots=True, eq=False)
class PoolQuery:
    span: Span
    kind: str  # high, low, count, match or run.
    pool: Dice | DiceGroup | Name
    place: int = 1  # For high and low.
    relation: str = ""  # For count, with `limit`.
    limit: "Node | None" = None


Node = Number | Dice | DiceGroup | Function | Operation | Name | Words | Choice | PoolQuery


class NamedRoll(NamedTuple):
    name: Name
    roll: Node


class Sweep(NamedTuple):
    name: str  # As it was written.
    values: tuple[int, ...]


@dataclass(slots=True)
class Expression:
    text: str
    root: Node
    notes: tuple[OtherMeaning, ...]
    # By its place, each unbracketed term before a relation and a plain number: that test and its place.
    bare_comparisons: dict[Span, tuple[FaceTest, Span]]
    is_program: bool  # Whether it has names, conditions, words, pool queries or a sweep.
    named: tuple[NamedRoll, ...]
    sweep: Sweep | None
    nodes: list[Node] = field(init=False)  # Of a program: every node, each after its parts.

    def __post_init__(self) -> None:
        tops = [*(roll for _, roll in self.named), self.root] if self.is_program else ()
        self.nodes = [node for top in tops for node in walk(top)[::-1]]


def parts(node: Node) -> tuple[Node, ...]:
    if isinstance(node, (Number, Name, Words)):
        return ()
    if isinstance(node, Operation):
        return node.left, node.right
    if isinstance(node, Dice):
        return (node.count,) if isinstance(node.sides, Faces) else (node.count, node.sides)
    if isinstance(node, PoolQuery):
        return (node.pool, node.limit) if node.limit else (node.pool,)
    if isinstance(node, Choice):
        return *chain.from_iterable(node.arms), node.otherwise
    return node.members if isinstance(node, DiceGroup) else (node.argument,)


def walk(node: Node) -> list[Node]:
    """`node` and all that is in it, each before its parts, from right to left."""
    found, waiting = [], [node]
    while waiting:
        found.append(node := waiting.pop())
        waiting += parts(node)
    return found


def unchain(node: Node) -> tuple[Node, list[Operation]]:
    """The leftmost operand and the operations applied to it in turn, so that a long sum needs no recursion."""
    operations = []
    while isinstance(node, Operation):
        operations.append(node)
        node = node.left
    return node, operations[::-1]
