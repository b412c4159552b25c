"""Words that point at a party without describing it: "this model", "that unit", "the target"."""

from desktop_app.model.abilities.grammar.cursor import Cursor, pattern, rule
from desktop_app.model.abilities.grammar.meaning import (
    Party,
    Scope,
    own_gate,
    shared_gate,
)
from desktop_app.model.abilities.grammar.who.names import keywords, name

NOUN = r"units?(?:\(s\))?|models?"
_ENEMY = Party("enemy", fighting=True)


def own_model(cursor: Cursor) -> Party:
    this = cursor.memory.this
    return this if cursor.sigmar or this.side != "unit" or this.only else this._replace(side="self")


@rule
def the_owner(cursor: Cursor) -> Party | None:
    """Whoever has the ability."""
    if cursor.take(r"this model|the (?:bearer|wearer)|your (?:regiment )?hero"):
        return own_model(cursor)
    if cursor.take("he|she"):
        named = cursor.memory.subject
        return named if named and named.side == "friends" and cursor.sigmar else own_model(cursor)
    if cursor.take(r"this (?:units?|terrain feature)"):
        return cursor.memory.this
    if cursor.take("(?:(?:one|both|each|either) of )?your (?:unit|model)s?(?! of)"):
        return cursor.remember(cursor.memory.yours or last_mentioned(cursor, "friendly") or Party("friends"))
    if cursor.take("your army's") and (title := name(cursor)) and cursor.take("unit"):
        return cursor.remember(Party("friends", scope=shared_gate(title)))
    if cursor.take("the (?:caster|chanter|unit using (?:this|that) (?:[a-z]+ )?ability)"):
        return cursor.memory.yours or cursor.memory.this
    if cursor.take("this regiment of renown's"):
        terms = keywords(cursor)
        cursor.take(NOUN)
        return cursor.remember(Party("friends", terms, units=True)) if terms else None
    if cursor.take("this") and name(cursor):
        noun = cursor.take("(unit)|model")
        return cursor.memory.this if noun and noun[1] else own_model(cursor)
    return None


@rule
def owner_by_name(cursor: Cursor) -> Party | None:
    """A datasheet may call its own model by name: "Brass Baron has..."."""
    if cursor.at and not cursor.text.endswith(", ", 0, cursor.at):
        return None
    cursor.take("an?|the")
    found = name(cursor)
    return own_model(cursor)._replace(only=() if cursor.sigmar else (found,)) if found and cursor.sees("has") else None


@rule
def pointed(cursor: Cursor, fighting: bool) -> Party | None:
    """Words that point back at a party already named."""
    memory = cursor.memory
    if cursor.take("it|they|them"):
        return memory.subject or last_mentioned(cursor) or _unnamed(cursor)
    if memory.titled and (role := _in_role(cursor)):
        return cursor.remember(role)
    if cursor.take(r"the attacking (?:unit|model)|the attacker"):
        return _attacker(cursor)
    if cursor.take(r"the targets? of (?:that|the|those|this) attacks?"):
        return cursor.remember(last_mentioned(cursor, "enemy") or _ENEMY)._replace(fighting=True)
    if match := cursor.take(
        r"(?:the|that|each|those|a) (friendly |enemy )?target(?:s|ed)?(?: enemy)?(?: units?)?(?! point)"
    ):
        if not match[0].rstrip().endswith(("unit", "units")) and (kind := _of_kind(cursor)):
            return kind
        if not match[1] and (attacked := _attacked(cursor)):
            return attacked
        if memory.picked and (match[1] is None or (match[1] == "enemy ") == (memory.picked.side == "enemy")):
            return cursor.remember(memory.picked)
        return (
            last_mentioned(cursor, match[1].strip())
            if match[1]
            else cursor.remember(last_mentioned(cursor, "enemy") or _ENEMY)
        )
    if cursor.take(r"the (?:same )?(?:unit|model)(?! in\b| that(?! target\b)| with| you)(?: being rolled for)?"):
        return memory.subject or last_mentioned(cursor) or memory.this
    return _that(cursor, fighting)


def _attacked(cursor: Cursor) -> Party | None:
    """After "each time an attack targets a friendly unit", that unit is "the target"."""
    before = cursor.lowered[: cursor.at]
    is_ours = pattern(r"time an? (?:\w+ )?attack targets (?!.* makes? a)").search(before)
    found = last_mentioned(cursor, "friendly") if is_ours else None
    return found if found and "anyone" not in found.scope.marks else None


def _attacker(cursor: Cursor) -> Party:
    """The enemy, unless this sentence is about an attack that one's own side makes."""
    who, target = cursor.memory.strikes.attacker, cursor.memory.strikes.target
    is_ours = " makes a" in cursor.lowered[: cursor.at] and (target is None or target.side == "enemy")
    return who if who and is_ours and who.side != "enemy" and "anyone" not in who.scope.marks else _ENEMY


def _that(cursor: Cursor, fighting: bool) -> Party | None:
    """ "That enemy unit", "such a model", "your Walker unit"."""
    memory = cursor.memory
    if cursor.take(
        r"(?:each of |one of |both of |any of )?(?:that|those)(?: same| selected)?|such an?|"
        r"the (?:selected|chosen)|your(?= \w+.{0,40}? (?:unit|model))"
    ):
        side = cursor.take("enemy|friendly")
        terms = keywords(cursor)
        noun = cursor.take(NOUN) or cursor.take(r"(?!attack|weapon|ha[sv]|is |are )(?:[a-z]+ ){1,2}?units?")
        if noun or (
            terms and not cursor.sees(r"(?:[a-z-]+ ){0,2}?(?<!'s )(?:weapons?|abilit(?:y|ies)|stratagems?|tests?)")
        ):
            found = last_mentioned(cursor, side[0].strip() if side else "", terms[-1] if terms else "")
            if not side and not terms and noun and noun[0].startswith(("units", "model")) and memory.yours:
                found = memory.yours if not cursor.sigmar else found
            if not side and not terms and noun and noun[0].startswith("model") and memory.subject:
                found = memory.subject if found is None or memory.subject.side != "enemy" else found
            is_leader = found and any(one.kind == "led by" and one.value in found.only for one in found.scope.facts)
            if found and is_leader and not terms and noun and noun[0].startswith("unit"):
                found = found._replace(only=())  # The unit that it leads.
            return found or (_ENEMY if fighting or (side and side[0].startswith("enemy")) else _unnamed(cursor))
    return None


@rule
def _of_kind(cursor: Cursor) -> Party | None:
    """The end of "the target Walker unit"."""
    terms = keywords(cursor)
    if not terms or not cursor.take("unit"):
        return None
    picked = cursor.memory.picked
    if picked and picked.partner:  # The keyword tells two that were picked together apart.
        for one in (picked._replace(partner=None), picked.partner):
            if any(terms[-1] in term for term in one.only):
                return one
    return last_mentioned(cursor, "", terms[-1])


@rule
def _in_role(cursor: Cursor) -> Party | None:
    """A unit that was picked "to be the decoy"."""
    for role, found in cursor.memory.titled:
        if role.islower() and cursor.lowered.startswith(f"the {role}", cursor.at):
            cursor.at += len(f"the {role}")
            return found if cursor.take(" ?") else None
    return None


def _unnamed(cursor: Cursor) -> Party:
    """Where a text has named nobody else, it speaks of its owner. That is a guess, and so goes behind a switch."""
    return cursor.memory.this.given(own_gate())


def last_mentioned(cursor: Cursor, side: str = "", keyword: str = "") -> Party | None:
    found = [one for one in cursor.memory.mentioned if not side or (one.side == "enemy") == (side == "enemy")]
    named = [one for one in found if keyword and any(keyword in term for term in one.only)]
    if keyword and not named and found and found[0].side == "friends":
        return found[0]._replace(only=(*found[0].only, keyword))
    if keyword and not named and not side and not cursor.sigmar:
        if cursor.sees("'s unit"):
            return cursor.memory.this
        if found and found[0].side == "unit" and cursor.lowered.endswith("model ", 0, cursor.at):
            return found[0]._replace(only=(*found[0].only, keyword), units=False)
    return next(iter(named or found), None)


@rule
def marked_target(cursor: Cursor) -> Scope | None:
    """An enemy that the rules have given a title: "your Grudge target", "its prey"."""
    if not cursor.take(
        r"(?:one of )?(?:your(?: army's)?|its|this (?:model|unit)'s|the bearer's)(?! (?:unit|model)s?\b)"
    ):
        return None
    if title := name(cursor):
        if cursor.sees(NOUN) and cursor.memory.yours:
            return None
        cursor.take("targets?|units?")
        return shared_gate(title.removesuffix(" Target"))
    return own_gate() if cursor.take(r"[a-z]+(?: target)?(?=[,.:]| [a-z])") else None
