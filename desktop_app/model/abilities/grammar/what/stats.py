"""The rolls and characteristics that a clause can change, and the phrase for each change."""

from typing import NamedTuple

from desktop_app.model.abilities.grammar.cursor import Cursor, pattern, rule
from desktop_app.model.abilities.grammar.meaning import ALWAYS, Grant, Scope
from desktop_app.model.abilities.grammar.who.parties import party, possessor
from desktop_app.model.abilities.grammar.who.strikes import also_owned, strikes

# A roll is named in lower case, a characteristic with a capital, and one with no bearing on damage not at all.
_NAMES = (
    dict.fromkeys(("armour saving throw", "saving throw", "armour save"), "save")
    | {"ballistic skill": "BS", "weapon skill": "WS", "bs": "BS", "ws": "WS", "hit": "hit"}
    | {"wounds": "Wounds", "wound": "Wounds"}
    | dict.fromkeys(("armour penetration", "ap", "rend"), "AP")
    | dict.fromkeys(("attacks", "attack", "a"), "Attacks")
    | dict.fromkeys(("strength", "s"), "Strength")
    | dict.fromkeys(("damage", "d"), "Damage")
    | dict.fromkeys(("toughness", "t"), "Toughness")
    | dict.fromkeys(("health", "w"), "Wounds")
    | {"save": "Save", "sv": "Save", "ward": "ward"}
    | dict.fromkeys(("objective control", "movement", "move", "leadership", "control", "range", "advance"), "")
    | dict.fromkeys(("charge", "run", "casting", "chanting", "unbinding", "banishment", "battle-shock"), "")
    | dict.fromkeys(("desperate escape", "hazardous", "hazard", "rally", "oc", "ld", "m", "r"), "")
)
NAME = "(" + "|".join(_NAMES) + r")s?(?![-'\w])"
_KIND = r"(characteristic|roll|test|score)s?"
_JOINT = r"(?:, )?(and/or|and|or)|[,;]"
_OF_ATTACK = ("Attacks", "Strength", "AP", "Damage")


class Stat(NamedTuple):
    name: str
    scope: Scope = ALWAYS  # Whose it is.
    one: bool = False  # "One Hit roll".
    faces: str = ""  # "Hit rolls of 1".
    alternative: bool = False  # It follows an "or".
    any_die: bool = False  # "A Hit roll".


@rule
def stats(cursor: Cursor) -> list[Stat] | None:
    """A list such as "the Strength and Attacks characteristics of its melee weapons"."""
    found = _run(cursor, alternative=False)
    while found and (more := _next_run(cursor)):
        if found[-1].scope is ALWAYS:  # "Hit rolls and wound rolls for its attacks": the owner is that of both.
            found = [one._replace(scope=more[0].scope) if one.scope is ALWAYS else one for one in found]
        found += more
    return found and [one._replace(scope=Scope(marks=("ownerless",))) if one.scope is ALWAYS else one for one in found]


def stat_name(word: str, rolled: bool = False) -> str:
    name = _NAMES[word]
    if rolled:
        return {"Save": "save", "Wounds": "wound", "Attacks": "hit" if word == "attack" else name}.get(name, name)
    return name


def added(stat: Stat, sign: int, amount: str, better: bool) -> list[Grant]:
    """With `better`, `sign` says whether it improves; otherwise, whether the number grows."""
    name, scope = stat.name, stat.scope
    if not name:
        return []
    if not amount.isdigit() or not int(amount) or stat.one or stat.faces:
        return [unsayable()]
    if name in ("BS", "WS", "Save") and not better:
        return [unsayable()]  # Texts "add 1" to such a number both to worsen it and to improve it.
    change = f"{sign * int(amount):+}"
    if name in ("BS", "WS"):
        return [Grant(f"{change} Skill", "attack", Scope(marks=("BS" if name == "BS" else "WS",)) | scope)]
    if name in ("hit", "wound"):
        return [Grant(f"{change} to {name}", "attack", scope)]
    if name in _OF_ATTACK:
        return [Grant(f"{change} {name}", "attack", scope)]
    if name in ("Save", "save"):
        return [Grant(f"{change} to save", "body", scope)]
    return [Grant(f"{change} {name}", "body", scope) if name != "ward" else unsayable()]


def set_to(stat: Stat, value: str) -> list[Grant]:
    value = value.upper().replace(" ", "").lstrip("-")
    if not stat.name:
        return []
    if stat.name in ("Attacks", "Damage") or (stat.name in _OF_ATTACK and value.isdigit()):
        return [Grant(f"{stat.name} {value}", "attack", stat.scope)]
    if stat.name == "Toughness" and value.isdigit() and int(value):
        return [Grant(f"Toughness {value}", "body", stat.scope)]
    if stat.name == "Save" and value in ("2", "3", "4", "5", "6"):
        return [Grant(f"Save {value}+", "body", stat.scope)]
    return [unsayable()]


def unsayable() -> Grant:
    """A change to damage for which there is no phrase."""
    return Grant("", "nothing")


@rule
def _next_run(cursor: Cursor) -> list[Stat] | None:
    joint = cursor.take(_JOINT)
    if not joint:
        return None
    cursor.take("(?:you can )?re-roll(?= (?:one|1) )|to|from")
    cursor.take("any or all modifiers to")
    found = _run(cursor, alternative=joint[1] == "or")
    # "...by 1 and the Damage characteristic by 2", "...and its Save characteristic is 3+" begin another clause.
    return None if cursor.sees("is|are|scores?") else found


@rule
def _run(cursor: Cursor, alternative: bool) -> list[Stat] | None:
    """Names that share one "characteristics" or "rolls", and one owner."""
    scope = _owner_before(cursor) or ALWAYS
    one = bool(cursor.take(r"one|1|a single"))
    any_die = cursor.sees(r"an?(?= [a-z]{3})|that")
    cursor.take(r"(?:the|an?(?= [a-z]{3})(?! and| of)|all|any|that|its)(?: failed)?|failed")
    words: list[str] = []
    while match := cursor.take(NAME):
        words.append(match[1])
        if not cursor.take(rf"(?:,? ?(?:and/or|and|or)|,|/)(?: the)?(?= ?{NAME}\b)"):
            break
    kind = cursor.take(_KIND)
    if not words or not (
        kind or pattern(r"throw|skill|penetration|^(?:bs|ws|ap|toughness|strength|oc)$").search(words[-1])
    ):
        return None
    rolled = bool(kind and kind[1] == "roll")
    faces = (
        cursor.take(r"(?:of )?(?:an? )?([1-6](?:(?:-| or | and )[1-6])?)(?![+\"])")
        if rolled or "throw" in words[-1]
        else None
    )
    owners = [_owner_after(cursor) or ALWAYS]
    while "attack" in owners[0].marks and (more := _next_owner(cursor)):
        owners.append(more)
    return [
        Stat(stat_name(word, rolled), scope | owner, one, faces[1] if faces else "", alternative, bool(any_die))
        for owner in owners
        for word in words
    ]


@rule
def _next_owner(cursor: Cursor) -> Scope | None:
    """Unless it is the subject of another clause."""
    found = also_owned(cursor)
    return found if cursor.sees(r"(?=[,.;]|$)|by \d|until|for the|while|if|and") else None


@rule
def _owner_before(cursor: Cursor) -> Scope | None:
    if cursor.take(r"(?:that|the) attack's"):
        return Scope(marks=("attack", "that attack"))
    if cursor.take(r"(?:that|those) weapons?'s"):
        return cursor.memory.strikes
    if (
        cursor.sees("its|their")
        and "attack" in cursor.memory.strikes.marks
        and cursor.sees(r"\w+ (?:strength|damage|armour|attacks|rend)")
    ):
        cursor.take("its|their")
        return cursor.memory.strikes
    holder = possessor(cursor)
    if holder:
        cursor.memory = cursor.memory._replace(subject=holder)
    return holder and Scope(holder=holder)


@rule
def _owner_after(cursor: Cursor) -> Scope | None:
    if not cursor.take(
        r"(?:made |taken )?(?:for(?! the rest)|by(?! \d| d\d))|of(?! \d)|"
        r"made with|made against(?= that attack)"
    ):
        return None
    return _holder(cursor) or strikes(cursor)


@rule
def _holder(cursor: Cursor) -> Scope | None:
    holder = party(cursor)
    if holder is None or cursor.sees("'s"):
        return None
    cursor.memory = cursor.memory._replace(subject=holder)
    return Scope(holder=holder)
