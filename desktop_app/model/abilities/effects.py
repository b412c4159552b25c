"""What reading an ability's text gives."""

from dataclasses import dataclass
from typing import Literal

# "idle": nothing in it changes damage. "read": all that does is in the effects. "unread": some of it is not.
Status = Literal["idle", "read", "unread"]
# The models that have the ability; their whole unit; any friendly unit; or the enemy in the matchup.
Receiver = Literal["self", "unit", "friends", "enemy"]
THIS_REGIMENT = "Regiment of Renown"  # In a filter: the one whose rule it is, which its text doesn't name.


@dataclass(frozen=True, slots=True)
class Effect:
    """One rule, or one roll of mortal wounds, with who gets it and when.

    `only` and `led_by` are keyword filters. A filter is terms joined by ", ", all of which must hold. A term is
    alternatives joined by "/", or "non-" and such alternatives. An alternative is a model's name, or one or more
    keywords in a row: "Clockwork Infantry/Walker, non-Character". "Drill ability" asks for an ability of that name.
    """

    rule: str = ""  # A phrase, with its phase and its target's keywords.
    mortal: str = ""  # In place of `rule`: mortal wounds dealt outside the attack sequence, in dice notation.
    per_model: bool = False  # `mortal` is rolled for each of the owner's models,
    per_target_model: bool = False  # or for each of the enemy's.
    phase: Literal["", "shooting", "melee"] = ""  # The attack that `mortal` goes with; empty for either.
    against: str = ""  # A keyword filter on the enemy, for `mortal`.
    to: Receiver = "unit"
    weapons: tuple[str, ...] = ()  # Any of these names or kinds, such as "Pistol"; but none that follows "non-".
    companions: bool = False  # It reaches Companion weapons too, which most bonuses don't.
    others: bool = False  # The models that have the ability are left out.
    only: str = ""  # Which of the receivers get it.
    only_units: bool = False  # `only` is asked of a whole unit, leaders included ("Walker units"), not of each model.
    needs: tuple[str, ...] = ()  # Conditions that the matchup decides, such as "charged" and "within 9".
    led_by: str = ""
    carrying: tuple[str, ...] = ()  # Weapons that a model must have, all of them; "2 Pincer" for two.
    switch: str = ""  # The label of what the matchup can't know. Effects with one label turn on together.
    choice: str = ""  # Switches with the same choice exclude each other.


@dataclass(frozen=True, slots=True)
class Reading:
    status: Status
    effects: tuple[Effect, ...] = ()  # Those of an unread text are all behind a switch.
    unread: str = ""  # The clause that was left over.
