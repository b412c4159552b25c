"""What the clauses of a text mean, before they are turned into effects."""

from typing import Literal, NamedTuple

from desktop_app.model.abilities.effects import Receiver

Phase = Literal["", "shooting", "melee"]
# "excusing": a keyword that excuses those who have it from the scope's last gate.
FactKind = Literal["need", "keyword", "excusing", "led by", "carrying"]
THE_ROLL = "the roll"  # As a number of mortal wounds.


class Gate(NamedTuple):
    """Something that the matchup can't know, and that so becomes a switch."""

    words: str = ""
    shared: bool = False  # A state of the world, labelled alike in every text; otherwise this ability's own.
    is_result: bool = False  # It stands for the result of a roll.


class Fact(NamedTuple):
    """A condition on one side that the matchup can decide."""

    side: Receiver
    kind: FactKind
    value: str


class Roll(NamedTuple):
    """Dice that an ability has a player roll."""

    place: int  # Tells two rolls of one text apart.
    dice: int = 1  # 0 if the number can't be known.
    sides: int = 6
    per: Literal["", "model", "target model"] = ""
    plus: int = 0
    after: "tuple[Roll, Band] | None" = None  # It is made only on this result of an earlier roll.


class Band(NamedTuple):
    """The results of a roll on which something happens."""

    low: int
    high: int
    each: bool = False  # It goes by each die, not by their total.


class Scope(NamedTuple):
    """Who a clause is about, and when it holds. `a | b` holds when both do, and `b` has the last word."""

    gates: tuple[Gate, ...] = ()
    facts: tuple[Fact, ...] = ()
    # "critical wound", "stronger", "overwatch", "death", "struck", "once", "once per battle", "instead", "as well"...
    marks: tuple[str, ...] = ()
    attacker: "Party | None" = None
    target: "Party | None" = None
    holder: "Party | None" = None  # Whose characteristic or ability it is.
    weapons: tuple[str, ...] = ()
    phase: Phase = ""  # The kind of attack.
    moment: Phase = ""  # The phase in which the ability is used.
    lasts: Literal["", "phase", "turn", "longer"] = ""
    roll: Roll | None = None
    band: Band | None = None
    title: str = ""  # The name of the ability within an ability that it is part of.
    option: str = ""  # The name of the option that it is part of.
    choice: str = ""  # Options with the same choice exclude each other.

    def __or__(self, other: "Scope") -> "Scope":
        if other is ALWAYS:
            return self
        if self is ALWAYS:
            return other
        return Scope(
            _joined(self.gates, other.gates),
            _joined(self.facts, other.facts),
            _joined(self.marks, other.marks),
            *(new or old for old, new in zip(self[3:], other[3:], strict=True)),  # type: ignore[arg-type]
        )

    @property
    def names_someone(self) -> bool:
        return bool(self.attacker or self.target or self.holder)

    def unframed(self) -> "Scope":
        """The same conditions, about no attack in particular."""
        marks = tuple(mark for mark in self.marks if mark not in _OF_ONE_ATTACK)
        return self._replace(attacker=None, target=None, holder=None, weapons=(), phase="", marks=marks)


ALWAYS = Scope()
_OF_ONE_ATTACK = (
    "critical wound",
    "stronger",
    "unsayable",
    "instead",
    "as well",
    "attack",
    "companions",
    "frame",
    "that attack",
    "die",
    "just rolled",
    "or",
)
# A condition that neither a need nor a switch can stand for, as it changes from die to die or attack to attack.
UNSAYABLE = Scope(marks=("unsayable",))


class Party(NamedTuple):
    """The models or units that a noun phrase names."""

    side: Receiver
    only: tuple[str, ...] = ()  # Terms of a keyword filter.
    scope: Scope = ALWAYS  # What must hold of them.
    fighting: bool = False  # An enemy that is the other side of the attack in question.
    units: bool = False  # `only` is asked of whole units, and not of each model.
    partner: "Party | None" = None  # The second in "this unit and friendly Clockwork units".

    def given(self, scope: Scope) -> "Party":
        return self._replace(scope=self.scope | scope)


class Grant(NamedTuple):
    """A phrase that a clause gives. That of an attack is worded for the attacker, whoever it turns out to be."""

    phrase: str
    # With "mortal" the phrase is the number of wounds, and with "variation" a change to their roll.
    on: Literal["attack", "body", "mortal", "variation", "nothing"]
    scope: Scope = ALWAYS
    clause: str = ""

    def given(self, scope: Scope) -> "Grant":
        return self._replace(scope=scope | self.scope)


def own_gate(words: str = "") -> Scope:
    return Scope(gates=(Gate(words),))


def shared_gate(label: str) -> Scope:
    return Scope(gates=(Gate(label, shared=True),))


def fact(side: Receiver, value: str, kind: FactKind = "need") -> Scope:
    return Scope(facts=(Fact(side, kind, value),))


def marked(*marks: str) -> Scope:
    return Scope(marks=marks)


def _joined(first: tuple[object, ...], second: tuple[object, ...]) -> tuple:  # type: ignore[type-arg]
    return first + tuple(item for item in second if item not in first) if first and second else first or second
