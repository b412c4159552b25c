"""Triggers that say which attacks a sentence is about: "each time this model makes a melee attack"."""

from desktop_app.model.abilities.grammar.cursor import Cursor, rule
from desktop_app.model.abilities.grammar.meaning import (
    Phase,
    Scope,
    marked,
)
from desktop_app.model.abilities.grammar.who.parties import (
    CLAUSE_END,
    subject,
)
from desktop_app.model.abilities.grammar.who.states import unknown
from desktop_app.model.abilities.grammar.who.strikes import ATTACK, aimed, qualified, strikes


def trigger(cursor: Cursor) -> Scope | None:
    return _overwatch(cursor) or _failed_save(cursor) or _attack_made(cursor)


@rule
def _overwatch(cursor: Cursor) -> Scope | None:
    if cursor.take(r"(?:each time|when) you (?:target|select)") and (who := subject(cursor)):
        if cursor.take(r"(?:with|for|as the target of) the fire overwatch stratagem"):
            return Scope(attacker=who, marks=("overwatch",))
    elif cursor.take(r"(?:while|when) (?:resolving (?:that|the fire overwatch) stratagem|firing overwatch)"):
        return marked("resolving")
    return None


@rule
def _failed_save(cursor: Cursor) -> Scope | None:
    opener = cursor.take(
        r"(?:(the first time)(?: (?:in )?each (?:turn|phase)(?: that)?)?|when|after|"
        r"if) (?:an? )?(?:saving throw|save(?: roll)?) (?:is failed|made) for"
    )
    if not opener and cursor.take(r"after (?:you make|making) a saving throw for") and (who := subject(cursor)):
        return Scope(target=who, marks=("attack", "die"))
    who = opener and subject(cursor)
    if not opener or not who or not ("failed" in opener[0] or cursor.take("is failed")):
        return None
    return Scope(target=who, marks=("attack", "first") if opener[1] else ("attack",))


@rule
def _attack_made(cursor: Cursor) -> Scope | None:
    """ "Each time" an attack is made, in any of its wordings."""
    if not cursor.take(r"each time|every time|whenever|when|if|while|after"):
        return None
    scope = _by_party(cursor) or _of_attack(cursor)
    if scope is None:
        return None
    cursor.take("this phase(?=,)")
    start = cursor.at
    cursor.skip_to(CLAUSE_END)
    return scope | unknown(cursor.since(start)) | marked("frame")


@rule
def _by_party(cursor: Cursor) -> Scope | None:
    if cursor.take(r"(?:resolving|making) (?:(?:each of )?(?:those|its|their|that unit's) attacks|such an attack)"):
        return ATTACK
    if cursor.take(r"targeting|(?:resolving|making) attacks (?:against|that target)"):
        target = aimed(cursor, marked("that attack") | Scope(attacker=cursor.memory.strikes.attacker))
        return target and target | marked("attack", "that attack")
    if cursor.take(r"resolving(?= an? )"):
        return strikes(cursor)
    if cursor.take(r"(?:resolving|making) attacks with"):
        return (who := subject(cursor)) and Scope(attacker=who) | ATTACK
    who = subject(cursor)
    if who is None:
        return None
    scope = Scope(attacker=who) | ATTACK
    if cursor.take(r"makes?(?= (?:an?|one or more|its)? ?(?:\w+ ){0,2}attack)"):
        kind = _kind_of_attack(cursor)
        if kind is None:
            return None
        scope = qualified(cursor, scope | kind)
    elif cursor.take("targets") and (target := aimed(cursor, scope)):
        scope = qualified(cursor, scope | target)
    elif cursor.take(r"(?:is|are) (?:targeted (?:by|with)|(?:selected as )?the target of)") and (
        attack := strikes(cursor)
    ):
        return attack | Scope(target=who, marks=("struck",))
    elif cursor.take("shoots(?: with)?(?= its )") and (weapon := strikes(cursor, scope)):
        cursor.take("in your shooting phase")
        scope |= weapon
    elif cursor.take("attacks"):
        scope = qualified(cursor, scope)
    else:
        return None
    cursor.memory = cursor.memory._replace(strikes=scope)
    return scope


def _kind_of_attack(cursor: Cursor) -> Scope | None:
    cursor.take(r"an?|one or more|its")
    kind = cursor.take(r"(?:(melee|combat)|(ranged|shooting))? ?(psychic )?attacks?")
    if not kind:
        return None
    either = kind[2] and cursor.take(r"(?:that targets a visible \w+ )?or makes a melee attack(?=,)")
    phase: Phase = "melee" if kind[1] else "shooting" if kind[2] and not either else ""
    return Scope(phase=phase, weapons=("Psychic",) if kind[3] else ())


@rule
def _of_attack(cursor: Cursor) -> Scope | None:
    scope = strikes(cursor)
    if scope is None:
        return None
    start = cursor.at
    if cursor.take(r"(?:is|are)(?= made)"):
        cursor.take(r"made(?! (?:by|with|against|for))")
        scope = qualified(cursor, scope)
    if cursor.take(r"targets?|targeted|(?:is|are|has been|would be) (?:successfully )?allocated to"):
        target = aimed(cursor, scope)
        if target is None:
            return None
        scope = qualified(cursor, scope | target)
    cursor.take(",? ?and (?:the|its) saving throw is failed(?=, you can change)")
    if cursor.take(r"(?:scores?|results in) a critical wound"):
        scope = qualified(cursor, scope | marked("critical wound"))
    return scope if cursor.at > start else None
