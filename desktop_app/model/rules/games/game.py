"""What an edition has to say: its words for the window, and the rules in which editions differ."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

from desktop_app.model.rules.active import Active
from desktop_app.model.rules.situation import Choices, Phase
from desktop_app.model.rules.values import Reroll, Roll, Shortcut
from desktop_app.model.rules.vocabulary import PHRASES, Family, Phrase

SHOOTING: tuple[Phase, ...] = ("shooting",)
MELEE: tuple[Phase, ...] = ("melee",)
BOTH: tuple[Phase, ...] = ("shooting", "melee")

# An amount, where + favours the attacker, and where it comes from.
Modifiers = list[tuple[int, str]]


class Condition(NamedTuple):
    """Something that may hold in a situation."""

    key: str  # As in `Situation.conditions`.
    label: str
    tooltip: str
    phases: tuple[Phase, ...]  # Those in which it is worth offering.


class Setting(NamedTuple):
    """All that bears on a weapon's attacks but its characteristics and the target's models."""

    rules: Active  # The weapon's and its unit's.
    defence: Active  # The target unit's.
    conditions: frozenset[str]
    ranged: bool
    choices: Choices


class Aim:
    """The roll to hit, while a game adds its own rules to it."""

    def __init__(self, roll: Modifiers, skill: Modifiers, critical: int, reroll: Reroll) -> None:
        self.roll = roll  # They come to 1 at most.
        self.skill = skill
        self.critical = critical  # From this face up it is critical,
        self.converts = 7  # and from this one if it hits anyway.
        self.floor = 2  # Lower faces miss, whatever else holds,
        self.floor_reason = ""  # because of this.
        self.reroll = reroll
        self.ignores_penalties = False


class Game(ABC):
    key: str
    name: str
    short_name: str
    family: Family
    # The fields of `army.Weapon` and `army.Model` that it uses, in the datasheet's order, each with the players' word.
    weapon_fields: Mapping[str, str]
    model_fields: Mapping[str, str]
    conditions: tuple[Condition, ...]
    words: Mapping[str, str] = {}  # Its own word for each 40k word that it doesn't share, such as Rend for AP.
    dropped: tuple[Phrase, ...] = ()  # Phrases of its family that do nothing in it.

    pools_weapons = False  # Like weapons roll together, and the target is looked at anew for each pool.
    sorts_saves = False  # A pool's saves are resolved from the lowest face up.
    mortals_wait = False  # Mortal wounds come after all the unit's other damage.
    carries_damage_over = False
    first_model_defends = False  # The whole target has the save and the rules of its first listed model.
    has_critical_wounds = True
    hazard_faces = 0  # How many faces fail a Hazardous test.
    hazard_hits_bearer = False

    def __init__(self) -> None:
        foreign = (phrase for phrase in PHRASES if phrase.family not in (None, self.family))
        self.lacks = frozenset((*foreign, *self.dropped))

    def has(self, phrase: Phrase) -> bool:
        """Whether `phrase` can do anything in this game."""
        return phrase not in self.lacks

    def reword(self, text: str) -> str:
        """The app's own `text` in this game's words. Not for text that holds a user's names."""
        for usual, own in self.words.items():
            text = text.replace(usual, own)
        return text

    @abstractmethod
    def adjust_aim(self, aim: Aim, setting: Setting) -> None:
        """Add this game's abilities and conditions to the roll to hit."""

    @abstractmethod
    def critical_hit(self, setting: Setting) -> tuple[Roll | None, Shortcut]:
        """The extra hits that a critical hit scores, and what it becomes itself."""

    def added_penetration(self, setting: Setting) -> Modifiers:
        return []

    @abstractmethod
    def save_modifier(self, bonus: int, penetration: int, save: int, setting: Setting) -> int:
        """What is added to the face of an armour save, all told."""

    @abstractmethod
    def added_damage(self, setting: Setting) -> Roll | None:
        """What the weapon's abilities add to its Damage."""

    @abstractmethod
    def halved_damage(self, roll: int, added: int) -> int:
        """Damage against a model that halves it, before anything is subtracted."""
