"""A matchup as the engine takes it: every value parsed, frozen and hashable."""

from dataclasses import dataclass, field
from typing import Literal

from desktop_app.model.basics.hashing import Hashed, hashed_once
from desktop_app.model.rules.mortal_damage import WorkedRoll
from desktop_app.model.rules.rule import Rule, keyword_set
from desktop_app.model.rules.situation import Choices, Situation
from desktop_app.model.rules.values import NO_SAVE, ONE, Roll


@dataclass(frozen=True, slots=True)
class Weapon:
    """`count` like weapons: one entry in the order of attack."""

    attacks: Roll
    skill: int | None = None  # None needs Torrent or `mortal`.
    strength: Roll | None = None
    wound: int | None = None  # A fixed roll to wound. It holds over `strength`.
    ap: int = 0  # Points of penetration, never negative.
    damage: Roll = ONE
    rules: tuple[Rule, ...] = ()
    count: int = 1
    type: Literal["ranged", "melee"] = "ranged"
    range: float | None = None
    mortal: int | None = None  # No attacks: each of `attacks` dice deals `damage` mortal wounds on this face or more.
    name: str = ""
    bearer: int = 0  # Position in `Attacker.models` of those that carry it. Only Hazardous asks.
    worked_damage: WorkedRoll | None = None  # A `mortal` entry's, in place of `damage`, if it is no plain roll.

    @property
    def dealt(self) -> Roll | WorkedRoll:
        """Its Damage, whichever field holds it."""
        return self.worked_damage or self.damage


@dataclass(frozen=True, slots=True)
class Model:
    """`count` like models."""

    count: int = 1
    toughness: int | None = None
    save: int = NO_SAVE
    invulnerable: int = NO_SAVE
    wounds: int | None = None  # None: it never dies.
    keywords: frozenset[str] = frozenset()  # Given in any letter case, kept folded.
    rules: tuple[Rule, ...] = ()
    name: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "keywords", keyword_set(self.keywords))


@hashed_once
@dataclass(frozen=True, slots=True)
class Attacker(Hashed):
    """A unit's turn to attack. Only the weapons of its situation's phase that reach are used.

    Only Hazardous reads `models` and `keywords`, and the defence phrases among `rules`; they may be left out.
    """

    weapons: tuple[Weapon, ...]
    rules: tuple[Rule, ...] = ()
    situation: Situation = field(default_factory=Situation)
    models: tuple[Model, ...] = ()
    keywords: frozenset[str] = frozenset()
    name: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "keywords", keyword_set(self.keywords))


Attackers = tuple[Attacker, ...]  # In their order of attack.


@dataclass(frozen=True, slots=True)
class Target:
    """Its models take damage in listed order, characters last."""

    models: tuple[Model, ...]
    rules: tuple[Rule, ...] = ()
    keywords: frozenset[str] = frozenset()
    wounds_lost: int = 0  # Before the attack, in that order. Results count only what is lost from here on.
    name: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "keywords", keyword_set(self.keywords))


@dataclass(frozen=True, slots=True)
class Matchup:
    """Each attacker finishes before the next starts, and meets the target as it then is."""

    game: str  # A key of `GAMES`.
    attackers: tuple[Attacker, ...]
    target: Target
    choices: Choices = field(default_factory=Choices)
    name: str = ""
