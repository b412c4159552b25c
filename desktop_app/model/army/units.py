"""Units as players edit and import them.

These are forgiving: characteristics and rule phrases stay as text, empty if not given, and fields that the current
game ignores are kept. `loadout` turns them into the strict profiles that the engine takes.
"""

from dataclasses import dataclass, field
from typing import Literal

from desktop_app.model.abilities.effects import Reading
from desktop_app.model.basics.hashing import Hashed, hashed_once

WeaponType = Literal["ranged", "melee"]
# A file may have changed its profiles for an ability without saying so. Those changes then wait behind a switch.
MAYBE_BUILT_IN = "maybe"
# The kind of ability that holds the rules which one member of an attached unit had as a unit of its own.
OWN_RULES = "own rules"
# The kinds of a text that the user pasted, and gave to one unit or to every unit of an army.
BUFF, ARMY_BUFF = "buff", "army buff"


@dataclass(frozen=True, slots=True)
class Carrier:
    """`count` of a weapon or an ability, in all, are carried by the models at position `model` in the unit."""

    model: int
    count: int


@dataclass(frozen=True, slots=True)
class Size:
    """What a unit costs with up to this many `models`. It may have any number from `least`, if that is given."""

    models: int
    points: float | None = None
    least: int = 0


@dataclass(frozen=True, slots=True)
class Allowance:
    """A unit of this many `models` or more may make a choice so many times at `most`."""

    models: int
    most: int


@dataclass(frozen=True, slots=True)
class Swap:
    """How a catalogue lets a model take a weapon that it doesn't start with. A name stands once for each weapon."""

    model: str  # The name of the group of models.
    each: int = 1  # How many of the weapon come at once,
    brings: tuple[str, ...] = ()  # and what comes with them.
    replaces: tuple[str, ...] = ()
    usual: int = 0  # How many of the first of those a model starts with.
    per_model: int = 1  # How many times one model may do so,
    most: tuple[Allowance, ...] = ()  # and the unit, if it has a limit.
    slot: str = ""  # The swaps with the same one share `most_in_slot`.
    most_in_slot: tuple[Allowance, ...] = ()


@dataclass(frozen=True, slots=True)
class Weapon:
    """One weapon, or one mode of it: entries with the same name and type and different modes are alternatives."""

    name: str = ""
    mode: str = ""
    type: WeaponType = "ranged"
    count: int = 1
    range: str = ""
    attacks: str = ""
    skill: str = ""
    strength: str = ""
    wound: str = ""  # A fixed roll to wound. It holds over Strength, unless `use_strength`.
    use_strength: bool = False  # `wound` was typed for a game without Strength, and is for that game only.
    mortal: str = ""
    ap: str = ""
    damage: str = ""
    rules: tuple[str, ...] = ()
    only_against: tuple[str, ...] = ()  # A Hunter mode: the target needs one of these keywords.
    carriers: tuple[Carrier, ...] = ()  # Empty if not known.
    enabled: bool = True
    pinned: bool = False  # Chosen over its alternatives even when it is not the best.
    points: float | None = None
    notes: tuple[str, ...] = ()  # Abilities outside the vocabulary. They are not applied.
    swaps: tuple[Swap, ...] = field(default=(), hash=False)


@dataclass(frozen=True, slots=True)
class Model:
    """`count` like models."""

    name: str = ""
    count: int = 1
    toughness: str = ""
    save: str = ""
    invulnerable: str = ""
    wounds: str = ""  # Empty: the model never dies.
    keywords: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    points: float | None = None
    leader: str = ""  # The attached unit that these models came from.


@dataclass(frozen=True, slots=True)
class Ability:
    """An ability written as prose. It counts through `rules`, or else `reading`, or else what its text is read as."""

    name: str
    text: str = ""
    rules: tuple[str, ...] = ()  # Phrases that the user chose to stand for it.
    reading: Reading | None = None  # Given by a file, or corrected by the user.
    automatic: bool = False  # Its text is read. Without this, `rules` or `reading`, it is not applied.
    off: bool = False  # Turned off by the user.
    kind: str = ""  # Such as "datasheet", "wargear", "enhancement", "army rule", "detachment rule" or "stratagem".
    cost: int = 0  # Command points.
    carriers: tuple[Carrier, ...] = ()  # The models that have it. Empty: all those of the unit or leader that it is of.
    leader: str = ""  # The attached unit that it came from.
    giver: str = ""  # It is not the unit's own, but reaches it from this detachment or other part of its army.
    # The fields of `Weapon` and `Model` that already include its unconditional changes; or `MAYBE_BUILT_IN`, with
    # the modifiers that the user had typed on the unit, which may stand for it.
    built_in: tuple[str, ...] = ()

    @property
    def is_army_wide(self) -> bool:
        """Whether it is of a kind that belongs to an army, and not to one of its units."""
        return self.kind not in ("", "datasheet", "wargear", "enhancement", BUFF, OWN_RULES)

    @property
    def title(self) -> str:
        """Its name, with whose it is."""
        whose = self.giver or self.leader
        return f"{whose}: {self.name}" if whose and whose != self.name and self.kind != OWN_RULES else self.name


@hashed_once
@dataclass(frozen=True, slots=True)
class Unit(Hashed):
    """An attacker needs only weapons, and a target only models."""

    name: str = ""
    points: float | None = None
    keywords: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    models: tuple[Model, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    abilities: tuple[Ability, ...] = ()
    wounds_lost: int = 0  # Before the attack, in the order in which its models take damage.
    legal_loadout: bool = False  # Use only what the carriers may use at once, not every weapon of the phase.
    leads: str = ""  # The unit of its army that it is attached to.
    switches: tuple[str, ...] = ()  # The labels of those that are on.
    origin: str = ""  # The library entry that it is a copy of.
    sizes: tuple[Size, ...] = field(default=(), hash=False)  # As its catalogue has them, smallest first.


def can_attack(unit: Unit) -> bool:
    return any(weapon.attacks.strip() for weapon in unit.weapons)


def can_be_attacked(unit: Unit) -> bool:
    """A list read without its catalogues gives models that have only a name."""
    return any(model.toughness or model.save or model.wounds for model in unit.models)
