"""Times: in which phase an ability is used, how often, and how long it lasts."""

from desktop_app.model.abilities.grammar.cursor import Cursor, lowered, pattern, rule
from desktop_app.model.abilities.grammar.meaning import (
    ALWAYS,
    Phase,
    Scope,
    marked,
    own_gate,
    shared_gate,
)

_WHOSE = (
    r"(?:the |your opponent's |your |each |any |either player's |each player's |"
    r"each of your |an? |that |this |its |enemy )?(?:next )?"
)
_PERIOD = (
    rf"{_WHOSE}(?:(?:command|movement|shooting|charge|fight|combat|hero|"
    rf"deployment) )?(?:phases?|turns?|battle round|battle)"
)
_EDGE = r"(?:at )?(?:the )?(?:start|end|beginning) of "
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_TIME = rf"(?:{_EDGE}|in |during ){_PERIOD}"


def time(cursor: Cursor) -> Scope | None:
    return _duration(cursor) or _limit(cursor) or _timing(cursor)


def phase_of(words: str) -> Phase:
    """The one phase of attacks that `words` name, if they name no other."""
    low = lowered(words)
    shooting, melee = pattern(r"\bsho(?:ot|t\b)").search(low), pattern(r"\b(?:fight|fought|combat phase)").search(low)
    if bool(shooting) == bool(melee) or pattern(r"\b(?:movement|command|hero|charge|any) phase").search(low):
        return ""
    return "shooting" if shooting else "melee"


@rule
def _duration(cursor: Cursor) -> Scope | None:
    if match := cursor.take(
        rf"(?:until {_EDGE}|for the (?:rest|remainder) of |until )({_PERIOD})|(?:in )?this (phase|turn)"
    ):
        words = match[1] or match[2]
        if words.endswith("battle"):
            return Scope(lasts="longer", marks=("for good",))
        if "next" in words or "battle" in words:
            return Scope(lasts="longer")
        return Scope(lasts="phase", moment=phase_of(words)) if "phase" in words else Scope(lasts="turn")
    if cursor.take(r"until(?= [^,.]{1,60}(?:resolved|finished|attacks))"):
        cursor.skip_to(r"[,.:;]")
        return Scope(lasts="phase")
    start = cursor.at
    if cursor.take("until"):
        cursor.skip_to(r"[,.:;]")
        return Scope(lasts="longer") | own_gate(cursor.since(start))
    return None


@rule
def _limit(cursor: Cursor) -> Scope | None:
    match = cursor.take(
        r"\(?(?:up to )?(once|one|twice|\w+ times) (?:per|in each|each|(?:during|in) (?:the|that|this)) (battle round|"
        r"battle|(?:player's )?turn|(?:\w+ )?phase|game)"
        r"(?: \(army\))?(?:,? per (?:unit|army|model))?\)?"
    )
    if not match:
        return None
    if match[2] in ("battle", "game") or match[1] not in ("once", "one"):
        return own_gate() | (marked("rare") if match[1] in ("once", "one") else marked("rare", "twice"))
    return marked("once") | Scope(moment=phase_of(match[2]))


@rule
def _timing(cursor: Cursor) -> Scope | None:
    start = cursor.at
    if cursor.take(
        r"(?:from|during|in) the (?:first|second|third|fourth|fifth)[a-z, ]{0,30}? battle rounds?(?: onwards?)?"
    ):
        words = lowered(cursor.since(start))
        rounds = [place for place, word in enumerate(_ORDINALS, 1) if word in words]
        if "onward" in words or "subsequent" in words or (len(rounds) > 1 and rounds[-1] == len(_ORDINALS)):
            return shared_gate(f"Battle round {rounds[0]} or later")
        return shared_gate("Battle round " + " or ".join(map(str, rounds)))
    if cursor.take(rf"{_TIME}(?:,? (?:or|and) (?:{_EDGE}|in |during )?{_PERIOD})*|each (?:phase|turn)"):
        words = cursor.since(start)
        if pattern(r"(?:in|during) (?:your|your opponent's|that) turn").fullmatch(lowered(words)):
            return own_gate(words)  # A unit fights in both players' turns.
        return Scope(moment=phase_of(words), marks=("charge",) if "charge" in lowered(words) else ())
    if cursor.take(
        r"(?:at the (?:start|end) of|in|during) (?:the )?(?:first battle round|deployment|[a-z -]{1,30} step(?: of "
        + _PERIOD
        + ")?)"
    ):
        return ALWAYS
    return None
