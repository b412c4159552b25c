"""Noun phrases that pick out models or units by side and keyword: "one other friendly Clockwork unit"."""

from collections.abc import Callable

from desktop_app.model.abilities.effects import THIS_REGIMENT
from desktop_app.model.abilities.grammar.cursor import COUNT, Cursor, rule
from desktop_app.model.abilities.grammar.meaning import (
    ALWAYS,
    UNSAYABLE,
    Party,
    Scope,
    fact,
    own_gate,
)
from desktop_app.model.abilities.grammar.who import states
from desktop_app.model.abilities.grammar.who.names import keywords, negated
from desktop_app.model.abilities.grammar.who.references import NOUN, last_mentioned, marked_target

_DETERMINER = (
    r"(?:any number|each|all|one|any|1) of|one or more|1 or more|up to (?:d3|\w+)|"
    r"\w+ or more|another|each|every|all|any|"
    rf"the|{COUNT}"
)
_ADJECTIVE = (
    r"other|different|vi+s+i?ble|new(?= (?:enemy|friendly|unit|model))|eligible|friendly|enemy|closest|nearest|"
    r"battle-shocked|damaged|destroyed"
)
YOURS = r"(?:from|in) your (?:crusade )?(?:army|force)(?!'s)|in (?:this|the) regiment of \w+"
THEIRS = r"(?:from|in) your opponent's (?:crusade )?army"
_FLYING = r"(?:units?|models|those) that can fly"
# Reads the unit in "models in that unit".
_Whole = Callable[[Cursor], Party | None]


@rule
def picked_out(cursor: Cursor, fighting: bool, whole: _Whole) -> Party | None:
    if fighting and (label := marked_target(cursor)):
        return cursor.remember(Party("enemy", scope=label))
    start = cursor.at
    some = cursor.sees(r"(?:one|1|up to \w+|two|three) (?!or |of )")
    cursor.take(_DETERMINER)
    adjectives: list[str] = []
    terms: tuple[str, ...] = ()
    for _ in range(2):  # Keywords may stand on either side of "enemy".
        while word := cursor.take(rf"({_ADJECTIVE}),?"):
            adjectives.append(word[1])
        terms += keywords(cursor) or ()
    if state := states.passing_state(cursor, terms):
        terms = terms[:-1]
    elif "friendly" in adjectives and not terms and (word := cursor.take_cased(r"[a-z]{3,}ed(?= [A-Z])")):
        state, terms = own_gate(word[0].strip()), keywords(cursor) or ()
    if cursor.take("champions?"):
        return _champions(whole(cursor))
    noun = cursor.take(NOUN + ("|targets?" if {"eligible", "friendly", "enemy"} & set(adjectives) else ""))
    sided = "friendly" in adjectives or "enemy" in adjectives
    if not noun and not (terms and (sided or fighting or cursor.sees(f"{YOURS}|with this ability|is leading"))):
        return None
    attached = bool(terms) and terms[-1].endswith("Attached")
    if attached:
        terms = tuple(filter(None, (*terms[:-1], terms[-1].removesuffix("Attached").strip())))
    terms = more_kinds(cursor, terms) + exclusions(cursor)
    found = _sided(cursor, terms, adjectives, fighting, whole)
    if terms and not (noun and noun[0].startswith("model")):
        found = found._replace(units=True)
    if some and found.side == "unit" and noun and noun[0].startswith("model") and "unit" in cursor.since(start):
        found = found.given(UNSAYABLE)  # No filter can take one model and leave its like.
    found = _in_context(cursor, found, adjectives, bool(state))
    if cursor.lowered.startswith("another", start) or "other" in adjectives:
        found = found.given(Scope(marks=("other",)))
    led = fact(found.side, "led") if attached else ALWAYS
    return cursor.remember(found.given((state or ALWAYS) | led | states.of_adjectives(adjectives, found)))


def _champions(whole: Party | None) -> Party | None:
    if whole and whole.side == "unit":
        return Party("self", scope=Scope(weapons=("non-Companion",)))
    return whole and whole._replace(only=(*whole.only, "Champion"))


def _sided(cursor: Cursor, terms: tuple[str, ...], adjectives: list[str], fighting: bool, whole: _Whole) -> Party:
    whose = cursor.take(YOURS)
    yours = whose or "friendly" in adjectives
    if whose and "regiment" in whose[0]:
        terms += (THIS_REGIMENT,)
    if unit := whole(cursor):
        unit = unit._replace(side="friends") if yours and unit.side == "enemy" else unit
        return unit._replace(only=unit.only + terms, units=unit.units and not terms)
    if cursor.take(r"(?:with|that ha(?:s|ve)) this (?:ability|enhancement|rule)"):
        cursor.take(YOURS)
        return Party("unit", terms)
    if yours or (terms and cursor.take(r"with this [\w-]+")):
        return Party("friends", terms)
    if cursor.take(THEIRS) or "enemy" in adjectives or fighting or cursor.sees("(?:is |was )?hit by"):
        return Party("enemy", terms, fighting=fighting)
    return Party("friends", terms, ALWAYS if terms else Scope(marks=("anyone",)))


def _in_context(cursor: Cursor, found: Party, adjectives: list[str], in_a_state: bool) -> Party:
    """What the text has already said can change whom the words mean."""
    latest = last_mentioned(cursor)
    if "anyone" in found.scope.marks and latest and latest.side == "enemy" and not adjectives:
        # "While a unit is rattled" is about whoever the text has just rattled.
        return Party("enemy", latest.only) if in_a_state or cursor.sees("(?:that )?(?:is|are)") else found
    if "anyone" in found.scope.marks and latest and cursor.sees("already"):
        return latest
    if found.only and (titled := dict(cursor.memory.titled).get(found.only[0])):
        return titled._replace(only=titled.only + found.only[1:])
    if "other" in adjectives and found.fighting and not found.only:
        earlier = last_mentioned(cursor, "enemy")
        if earlier and len(earlier.only) == 1:
            return found._replace(only=(negated(earlier.only[0]),))
        return found.given(own_gate())
    if "other" in adjectives and found.side == "unit":
        return found.given(Scope(marks=("others",)))
    return found


def more_kinds(cursor: Cursor, terms: tuple[str, ...]) -> tuple[str, ...]:
    """Goes on through "Clockwork unit or Walker model"."""
    while len(terms) == 1 and (other := _another_kind(cursor)):
        terms = (f"{terms[0]}/{other}",)
    return terms


@rule
def _another_kind(cursor: Cursor) -> str | None:
    if cursor.take(r",? ?(?:and/or|or|and)(?: an?| one)?(?: friendly)?|,") and (terms := keywords(cursor)):
        return terms[0] if len(terms) == 1 and cursor.take(NOUN) else None
    return None


def exclusions(cursor: Cursor) -> tuple[str, ...]:
    return exclusion(cursor) or ()


@rule
def exclusion(cursor: Cursor) -> tuple[str, ...] | None:
    opening = cursor.take(r"([(,]?) ?(?:excluding|except(?: for)?|other than)(?: the)?")
    terms = opening and (keywords(cursor) or (("Fly",) if cursor.take(_FLYING) else None))
    if not opening or not terms or len(terms) > 1:
        return None
    cursor.take(NOUN)
    terms = more_kinds(cursor, terms)
    if cursor.take(rf",? ?(?:and|or) {_FLYING}"):
        terms = (f"{terms[0]}/Fly",)
    if opening[1] == "(" and not cursor.take(r"\)"):
        return None
    if opening[1] == ",":
        cursor.take(",")
    return (negated(terms[0]),)
