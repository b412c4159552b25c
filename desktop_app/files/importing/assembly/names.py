"""Compares names that drift: case, accents, punctuation, plurals and the order of a variant's label."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from desktop_app.model.basics.text import fold

_TAG = re.compile(r"\[[^\]]*\]|\(legends?\)")
_VARIANT = re.compile(r"(scourge of \w+):? (.+)")
_WORD = re.compile(r"\w+")
_SHORTEST_WITH_SLIP = 5
_PLURAL = re.compile(r"(?:(?<=[^s])[sz]|(?<=[xo])es|(?<=[cs]h)es|(?<=ss)es)$")


@lru_cache(maxsize=16384)
def words(name: str) -> tuple[str, ...]:
    """The words of a name, each in the singular."""
    text = _TAG.sub(" ", fold(name[:200]))
    if not text.isascii():
        text = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    if variant := _VARIANT.fullmatch(text):
        text = f"{variant[2]} {variant[1]}"
    text = text.replace("'", "").replace("w/", "with ").replace("&", " and ")
    return tuple([_singular(word) for word in _WORD.findall(text) if word != "the"])


@lru_cache(maxsize=16384)
def _singular(word: str) -> str:
    if len(word) < 4 or word[-1] not in "sz":
        return word.removesuffix("e")
    word = re.sub(r"ies$", "y", re.sub(r"(?<=[il])ves$", "f", word))
    return _PLURAL.sub("", word).removesuffix("e")  # Without its e, "axe" meets "axes" as "box" meets "boxes".


@lru_cache(maxsize=16384)
def key(name: str) -> str:
    """Equal for two spellings of one name."""
    return "".join(words(name))


def likeness(first: str, second: str) -> float:
    """From 0 to 100. A name that is part of the other scores well, and an equal one best."""
    one, other = " ".join(words(first)), " ".join(words(second))
    return (fuzz.token_set_ratio(one, other) + fuzz.ratio(one, other)) / 2


def is_part(part: str, whole: str) -> bool:
    some, others = words(part), words(whole)
    return bool(some) and some[0] in others and set(some) <= set(others)


def misspelt(name: str, keys: Iterable[str]) -> list[str]:
    """The keys that are spelt nearly as `name` is, the nearest first."""
    near = process.extract(key(name), list(keys), scorer=fuzz.ratio, score_cutoff=80)
    return [found for found, score, _ in near if score >= 88 or is_slip(name, found)]


def is_slip(name: str, other: str) -> bool:
    """Whether they differ by one wrong, missing or swapped letter at most, which is too few to make another name."""
    one, two = key(name), key(other)
    is_near = len(one) >= _SHORTEST_WITH_SLIP and OSA.distance(one, two) <= 1
    return is_near and one[0].isdigit() == two[:1].isdigit()  # A number in front is a count.


_AFFIXES = re.compile(
    r"^(?:[þ۞✦] ?)+|^(?:Imperium|Chaos|Xenos|Aeldari|Library) - (?:Adeptus Astartes - )?|"
    r"(?: -)? Library$|\s*\[LEGENDS\]?$"
)


def faction_name(catalogue_name: str) -> str:
    return _AFFIXES.sub("", catalogue_name).strip() or catalogue_name
