"""Keywords that abilities give: for good, as an enhancement does, or in the course of a battle."""

import re
from functools import lru_cache
from typing import NamedTuple

_WORDS = r"[^\W\d_][\w'’!‑-]*(?: [\w'’!‑-]+){0,4}?"
_GIVES = re.compile(rf"(?i)\b(?:has|have|gains?) the ({_WORDS}) (?:faction )?keyword")
_OPTION = re.compile(rf"(?m)^\s*[•■▪-]\s*({_WORDS})\s*:?\s*$")
_PICKED = re.compile(r"(?i)\b(?:has|have|gains?) that keyword")
_HOLDER = re.compile(r"(?i)(?:the bearer|this model)|((?:models in )?(?:this|the bearer['’]s) unit)")
_CHOSEN = re.compile(r"(?i)(?:^|[,:•]|\band)\s*(?:models in )?(?:the targets?|that unit|those units) $")
_OF_DATASHEETS = ("Battleline", "Character")  # Given to named kinds of unit before the battle, not to any in it.
_NOT_FOR = re.compile(r"friendly non[‑-](\w+)")
_LONGEST_TEXT = 4000


class Gain(NamedTuple):
    keyword: str
    to: str = ""  # "self" or "unit" if it always has it. Empty if some unit may come to have it in play.
    only: str = ""  # A keyword filter on those that may.
    rivals: tuple[str, ...] = ()  # It is one of these, of which a unit has one at most.


@lru_cache(maxsize=16384)
def gains_in(text: str) -> tuple[Gain, ...]:
    if "keyword" not in text:
        return ()
    text = text[:_LONGEST_TEXT].replace("*", "").replace("^^", "").replace("\xa0", " ")
    only = ", ".join(f"non-{each}" for each in _NOT_FOR.findall(text))
    gains = []
    for match in _GIVES.finditer(text):
        before = re.split(r"[.\n]", text[: match.start()])[-1]
        holder = None if "Timing:" in text else _HOLDER.fullmatch(before.strip())
        keyword = match[1].title() if match[1].isupper() else match[1]
        if holder:
            gains.append(Gain(keyword, "unit" if holder[1] else "self"))
        elif _CHOSEN.search(before) and keyword not in _OF_DATASHEETS:
            gains.append(Gain(keyword, only=only))
    options = tuple(_OPTION.findall(text)) if _PICKED.search(text) else ()
    return (*gains, *(Gain(each, only=only, rivals=options) for each in options))
