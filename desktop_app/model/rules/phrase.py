"""What there is to say about one kind of rule, and the list of all that have been declared.

In a spelling, `N` is a whole number, `N+` a face of a D6, `X` a number or dice, `±N` a number with either sign, and
`KEYWORD` one or more keywords, as in `Monster/Vehicle` or `non-Vehicle`.
"""

import re
from typing import Literal, NamedTuple

from desktop_app.model.rules.situation import RANGES

# "attacker" and "target" are a unit in that role; "unit" is a unit in either.
Place = Literal["weapon", "model", "attacker", "target", "unit"]
ATTACK: frozenset[Place] = frozenset({"weapon", "attacker", "unit"})
UNIT_DEFENCE: frozenset[Place] = frozenset({"target", "unit"})


class Group(NamedTuple):
    """Phrases that the rule picker lists under one heading."""

    name: str
    places: frozenset[Place]
    only: str = ""  # The family of games that they belong to. They are an error in any other.


class Mechanic:
    """Something that the engine does for a rule. Several phrases may share one, as Heavy and `+1 to hit` do."""

    def __init__(
        self,
        idle: str = "it changes no roll here",
        *,
        adds: Literal["", "attacks", "attacks per five", "hits", "damage"] = "",
        sets: bool = False,
        pooling: Literal["splits", "joins", "alone"] = "splits",
        on_hit_roll: bool = False,
        choice: str = "",
    ) -> None:
        self.idle = idle  # The usual reason that it changes nothing, once its conditions are met.
        self.adds = adds  # What its N or X adds to the size of a matchup.
        self.sets = sets  # It takes the place of that characteristic, so it adds only what it is higher by.
        # Whether its weapon parts from like weapons that lack it, still rolls with them, or rolls with no other.
        self.pooling = pooling
        self.on_hit_roll = on_hit_roll  # It does nothing for a weapon that hits with no roll.
        self.choice = choice  # The field of `Choices` that it gives the attacker to make.


class Phrase:
    """One kind of rule. Making one declares it: files, editors, idle notes and the advisor then know it.

    `does` is a new `Mechanic`, which the engine must read, or an earlier phrase, which this one then acts as.
    """

    def __init__(
        self,
        group: Group,
        spelling: str,
        summary: str,
        does: "Mechanic | Phrase",
        *,
        example: str = "",
        also: tuple[str, ...] = (),
        family: str = "",
        amount: int = 1,
        least: int = 1,
        needs: str = "",
        lowers: "Phrase | None" = None,
        buffs: bool | tuple[str, ...] = False,
    ) -> None:
        self.group, self.places, self.only = group
        self.is_attack = "weapon" in self.places
        self.spelling = spelling
        self.summary = summary  # One line for players.
        self.acts_as: Phrase = self if isinstance(does, Mechanic) else does.acts_as  # The engine finds it under this.
        self.mechanic: Mechanic = does if isinstance(does, Mechanic) else does.mechanic
        self.example = example or re.sub(
            r"\b[NX]\b", "1", spelling.replace("N+", "5+").replace("±", "+")
        )  # Ready to use as it stands.
        self.also = also  # Other spellings with the same meaning.
        self.family = family or self.only  # It does nothing in any other family of games.
        self.amount = amount  # Its N, if the spelling has none.
        self.least = least  # The lowest that its N or X may be.
        inherited = () if isinstance(does, Mechanic) else does.needs
        self.needs: frozenset[str] = frozenset(filter(None, (needs, *inherited)))  # Conditions of the situation.
        self.lowers = lowers  # Its price: a modifier of which its unit has -1.
        self.buffs = (self.example,) if buffs is True else buffs or ()  # The rules that the advisor tries.
        if "X" in spelling.split() and "X" not in self.acts_as.spelling.split():
            raise ValueError(f"{spelling} may hold dice, which {self.acts_as.spelling} can't")
        if self.needs & RANGES and not self.is_attack:
            raise ValueError(f"{spelling} is a defence, so it can't depend on each weapon's range")
        PHRASES.append(self)

    def __repr__(self) -> str:
        return f"<Phrase {self.spelling}>"


PHRASES: list[Phrase] = []
