"""What the clauses of a text mean, before they are turned into effects."""

from typing import Literal, NamedTuple, TypeVar

from desktop_app.model.abilities.effects import Receiver

_Item = TypeVar("_Item")
Phase = Literal["", "shooting", "melee"]
# "excusing": a keyword that excuses those who have it from the scope's last gate.
FactKind = Literal["need", "keyword", "excusing", "led by", "carrying"]
# What else a scope can note.
Mark = Literal[
    # Of the attack in question.
    "attack",  # Attacks or weapons have been named,
    "frame",  # by "each time...",
    "that attack",  # or by pointing back at them.
    "ownerless",  # A characteristic was named without saying whose.
    "BS",  # The Skill that is changed.
    "WS",
    "companions",
    "critical wound",
    "stronger",  # Its Strength is above the target's Toughness.
    "overwatch",
    "resolving",  # "While resolving that Stratagem".
    "die",  # One of its dice has been mentioned.
    "unsayable",
    # Of how often, and at what moment.
    "once",  # In a turn or a phase.
    "twice",
    "rare",  # In the battle.
    "first",  # "The first time a save is failed".
    "single",  # It is a re-roll of one die.
    "any die",  # "A Hit roll", "that saving throw": one die, unless "each time" makes it every one.
    "for good",  # It lasts for the rest of the battle.
    "chosen",  # It has a Timing, so a player decides whether to use it.
    "keyed",  # It has Keywords, by which another rule picks among abilities, even passive ones.
    "own turn",  # Its Timing is in its player's turn.
    "paid",  # Something is spent or discarded for it.
    "charge",
    "fight",
    "death",  # When one's own model dies.
    "struck",  # When one's own unit is attacked.
    "just rolled",
    "on the roll",  # It depends on a roll in a way that no rule knows.
    # Of who is meant.
    "anyone",  # A unit whose side is not given.
    "other",
    "others",  # All the unit but the owner.
    "attacker",  # The victim is the unit that attacked.
    "of partner",  # The condition is on the second of two parties.
    "declared",  # The text itself brings about the state that gates it.
    # Of how it stands to an earlier grant.
    "instead",
    "as well",
    "more",
    "or",
]
THE_ROLL = "the roll"  # As a number of mortal wounds.


class Gate(NamedTuple):
    """Something that the matchup can't know, and that so becomes a switch."""

    words: str = ""
    shared: bool = False  # A state of the world, labelled alike in every text; otherwise this ability's own.
    is_result: bool = False  # It stands for the result of a roll.


TEST_RESULTS = {word: Gate(f"test {word}") for word in ("passed", "failed")}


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
    marks: tuple[Mark, ...] = ()
    attacker: "Party | None" = None
    target: "Party | None" = None
    holder: "Party | None" = None  # Whose characteristic or ability it is.
    weapons: tuple[str, ...] = ()
    phase: Phase = ""  # The kind of attack.
    moment: Phase = ""  # The phase in which the ability is used.
    lasts: Literal["", "phase", "turn", "longer"] = ""
    roll: Roll | None = None
    band: Band | None = None
    most: int = 0  # The most mortal wounds that it deals, if that is limited.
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
            other.attacker or self.attacker,
            other.target or self.target,
            other.holder or self.holder,
            other.weapons or self.weapons,
            other.phase or self.phase,
            other.moment or self.moment,
            other.lasts or self.lasts,
            other.roll or self.roll,
            other.band or self.band,
            other.most or self.most,
            other.title or self.title,
            other.option or self.option,
            other.choice or self.choice,
        )

    @property
    def names_someone(self) -> bool:
        return bool(self.attacker or self.target or self.holder)

    @property
    def is_test_result(self) -> bool:
        return any(gate in self.gates for gate in TEST_RESULTS.values())

    def unmarked(self, *marks: Mark) -> "Scope":
        return self._replace(marks=tuple(mark for mark in self.marks if mark not in marks))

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


def marked(*marks: Mark) -> Scope:
    return Scope(marks=marks)


def _joined(first: tuple[_Item, ...], second: tuple[_Item, ...]) -> tuple[_Item, ...]:
    return first + tuple(item for item in second if item not in first) if first and second else first or second
