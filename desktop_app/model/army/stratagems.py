"""Stratagems, and which of them an army may use."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from desktop_app.model.army.applying.filters import plain_words
from desktop_app.model.army.units import Ability

CREDIT = "powered by Wahapedia"  # Its condition for the use of its file.

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_SMALL_WORDS = frozenset("a an and as at by for from in into of on or the to with".split())  # noqa: SIM905


@dataclass(frozen=True, slots=True)
class Stratagem:
    name: str
    text: str
    cost: int = 0  # Command points.
    detachment: str = ""  # Empty for a core stratagem, which every army has.


def stratagems_for(stratagems: Iterable[Stratagem], detachments: Iterable[str]) -> tuple[Ability, ...]:
    """Those of the army's detachments, then the core ones."""
    givers = {"".join(plain_words(name)): name for name in detachments} | {"": "Core"}
    found = (
        Ability(_readable(each.name), each.text, automatic=True, kind="stratagem", cost=each.cost, giver=giver)
        for each in sorted(stratagems, key=lambda each: not each.detachment)
        if (giver := givers.get("".join(plain_words(each.detachment))))
    )
    return tuple({each.title: each for each in found}.values())  # Each season's missions repeat a few.


def _readable(name: str) -> str:
    """A name in capitals, as a title."""

    def cased(word: re.Match[str]) -> str:
        before, text = name[: word.start()], word[0].lower()
        is_small = text in _SMALL_WORDS and before and word.end() < len(name)
        return text if is_small or before.endswith("-") else text.capitalize()

    return _WORD.sub(cased, name) if name.isupper() else name
