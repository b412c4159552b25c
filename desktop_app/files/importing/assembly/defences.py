"""Finds invulnerable saves, Feel No Pain, wards and Stealth in abilities.

Only a plain statement counts, such as "The bearer has a 4+ invulnerable save". Anything with a condition that no rule
phrase can hold stays prose.
"""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from desktop_app.model.basics.text import fold

_WORDS = ("invulnerable", "feel no pain", "stealth", "ward (")
_RULE_NAME = re.compile(r"(feel no pain|ward)[ ,:]*\(?([2-6])\+\)?|stealth")
_BARE_ROLL = re.compile(r"[2-6]\+")
_LIMITED_PAIN = re.compile(r"feel no pain ([2-6])\+(?: ability)? against (?:mortal wounds|psychic attacks)")
_INVULNERABLE_NAME = re.compile(r"\*?\s*invulnerable saves?\b(.*)")
_RESTRICTION = re.compile(r".{1,80} (?:model|unit)s? only")
_STATEMENT = re.compile(
    r"(?:[2-6]\+ )?(?P<subject>.+?)(?: \(excluding (?:the )?(?P<but>[^()]+)\))? ha(?:s|ve) (?P<rest>.+)"
)
_BEARER = re.compile(r"this (?:model|hero|priest|wizard)|the bearer")
_UNIT = re.compile(r"(?:(?:all )?model'?s? in )?(?:this|the bearer's|this model's) units?|this manifestation")
_NAMED = re.compile(r"(?:this unit's |an? |the )?(.+?)(?: models?)?")
_ATTACKS = r"(?:ranged|melee|psychic) attacks|mortal wounds"
_DEFENCE = re.compile(
    r"(?:(?P<invulnerable>[2-6])\+ invulnerable save|invulnerable save (?:characteristic )?of (?P<also>[2-6])\+"
    r"|feel no pain (?P<pain>[2-6])\+|(?P<pain_first>[2-6])\+ feel no pain|ward \((?P<ward>[2-6])\+\)|\bstealth\b)"
    rf"(?: ability)?(?: against (?P<against>(?:{_ATTACKS})(?: and (?:{_ATTACKS}))?)(?: only)?)?"
)
_IMPROVED = re.compile(r"this invulnerable save is improved to ([2-6]\+)( against .+)")
_CONDITION = re.compile(
    r"\b(?:whil(?:e|st)|if|when(?:ever)?|until|against|unless|each time|within|during|once|for the|provided|"
    r"as long as|only|instead|except|after|before|in (?:the|your|melee|combat)|on an?|or|from)\b"
)
_FILLER = re.compile(r"\b(?:an?|the|and|abilit(?:y|ies))\b|[, ]")
_CONDITIONS = {
    "ranged attacks": " at range",
    "melee attacks": " in melee",
    "psychic attacks": " against psychic attacks",
    "mortal wounds": " against mortal wounds",
}


class Grant(NamedTuple):
    phrase: str
    to: Literal["holder", "bearer", "unit"]  # The holder is whatever the ability is listed under.
    named: str = ""  # Only the models of this name, if the unit has any.
    excluding: str = ""


class Defences(NamedTuple):
    grants: tuple[Grant, ...] = ()
    complete: bool = False  # The ability says nothing else.


_NOTHING = Defences()


@lru_cache(maxsize=16384)
def read_defences(name: str, text: str) -> Defences:
    lowered = f"{name}\n{text}".lower()
    if not any(map(lowered.__contains__, _WORDS)):
        return _NOTHING
    name, text = fold(name), fold(text)
    if rule := _RULE_NAME.fullmatch(name) or (_BARE_ROLL.fullmatch(text) and _RULE_NAME.fullmatch(f"{name} {text}")):
        phrase = f"{'Ward' if rule[1] == 'ward' else 'Feel No Pain'} {rule[2]}+" if rule[1] else "Stealth"
        return Defences((Grant(phrase, "holder"),), True)
    titled = _INVULNERABLE_NAME.fullmatch(name)
    if titled is None:
        return _read_sentences(text, None)
    face = re.search(r"([2-6])\+(\*?)", titled[1])
    owner = re.sub(r"\(?[2-6]\+\*?\)?|[][():*]|^ - ", "", titled[1]).strip()
    if bare := re.fullmatch(r"([2-6])\+{1,2}\.?", text):
        return Defences((Grant(f"Invulnerable {bare[1]}+", "holder", owner),), True)
    if face and not face[2] and not text:
        return Defences((Grant(f"Invulnerable {face[1]}+", "holder", owner),), True)
    return _read_sentences(text, owner)


@lru_cache(maxsize=16384)
def limited_in(text: str) -> tuple[str, ...]:
    """The Feel No Pain rules that `text` gives, on any condition, against some kinds of harm only."""
    faces = _LIMITED_PAIN.findall(fold(text)) if "pain" in text.lower() else ()
    return tuple(f"Feel No Pain {face}+" for face in faces)


def _read_sentences(text: str, owner: str | None) -> Defences:
    """`owner` is None unless the ability is titled as an invulnerable save; then it is any name in that title."""
    grants: list[Grant] = []
    sentences = [sentence for piece in re.split(r"\.(?: |$)", text) if (sentence := piece.strip("-■• "))]
    complete = True
    for position, sentence in enumerate(sentences):
        if position == 0 and _RESTRICTION.fullmatch(sentence):
            continue
        reading = _read_sentence(_IMPROVED.sub(r"this unit has a \1 invulnerable save\2", sentence), owner)
        if not reading.grants:
            # What follows may hang on this sentence, and this sentence may take back what came before.
            rest = " ".join(sentences[position:])
            if owner is None and re.search(r"\b(?:loses?|no longer|until|instead)\b", rest):
                return _NOTHING
            return Defences(tuple(grants))
        grants += reading.grants
        complete &= reading.complete
    return Defences(tuple(grants), complete and bool(grants))


def _read_sentence(sentence: str, owner: str | None) -> Defences:
    statement = _STATEMENT.fullmatch(sentence)
    if statement is None:
        return _NOTHING
    subject, left_over = statement["subject"], _DEFENCE.sub("", statement["rest"])
    if _CONDITION.search(left_over) or (_CONDITION.search(subject) and not _UNIT.fullmatch(subject)):
        return _NOTHING
    grant = Grant("", "holder", owner or "", statement["but"] or "")
    if owner is None:
        if not _BEARER.fullmatch(subject) and not _UNIT.fullmatch(subject):
            return _NOTHING
        grant = grant._replace(to="unit" if _UNIT.fullmatch(subject) else "bearer")
    elif _UNIT.fullmatch(subject):
        grant = grant._replace(named="")
    elif not _BEARER.fullmatch(subject) and (named := _NAMED.fullmatch(subject)):
        grant = grant._replace(named=named[1])
    found = [phrase for defence in _DEFENCE.finditer(statement["rest"]) for phrase in _phrases(defence)]
    grants = tuple(grant._replace(phrase=phrase) for phrase in found if phrase)
    return Defences(grants, all(found) and not _FILLER.sub("", left_over))


def _phrases(defence: re.Match[str]) -> list[str]:
    """Empty text stands for a defence that no phrase can express."""
    conditions = [_CONDITIONS[kind] for kind in defence["against"].split(" and ")] if defence["against"] else [""]
    if face := defence["pain"] or defence["pain_first"] or defence["ward"]:
        return [f"{'Ward' if defence['ward'] else 'Feel No Pain'} {face}+{condition}" for condition in conditions]
    face = defence["invulnerable"] or defence["also"]
    phrase = f"Invulnerable {face}+" if face else "Stealth"
    return ["" if "against" in condition else phrase + condition for condition in conditions]
