"""What an edition has to say about itself."""

from collections.abc import Mapping
from typing import NamedTuple

from desktop_app.model.damage.situation import Phase
from desktop_app.model.damage.vocabulary import Family, Phrase

SHOOTING: tuple[Phase, ...] = ("shooting",)
MELEE: tuple[Phase, ...] = ("melee",)
BOTH: tuple[Phase, ...] = ("shooting", "melee")


class Condition(NamedTuple):
    """Something that may hold in a situation."""

    key: str  # As in `Situation.conditions`.
    label: str
    tooltip: str
    phases: tuple[Phase, ...]  # Those in which it is worth offering.


class Game(NamedTuple):
    key: str
    name: str
    short_name: str
    family: Family
    # The fields of `army.Weapon` and `army.Model` that it uses, in the datasheet's order, each with the players' word.
    weapon_fields: Mapping[str, str]
    model_fields: Mapping[str, str]
    conditions: tuple[Condition, ...]
    words: Mapping[str, str]  # Its own word for each 40k word that it doesn't share, such as Rend for AP.
    lacks: frozenset[Phrase] = frozenset()  # Phrases of its family that do nothing in it.

    def has(self, phrase: Phrase) -> bool:
        """Whether `phrase` can do anything in this game."""
        return phrase.family in (None, self.family) and phrase not in self.lacks

    def reword(self, text: str) -> str:
        """The app's own `text` in this game's words. Not for text that holds a user's names."""
        for usual, own in self.words.items():
            text = text.replace(usual, own)
        return text
