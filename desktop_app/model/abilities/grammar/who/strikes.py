"""Which attacks: the noun phrases that name attacks and weapons. To the grammar these are the same thing."""

from desktop_app.model.abilities.grammar.cursor import Cursor, lowered, pattern, rule
from desktop_app.model.abilities.grammar.meaning import ALWAYS, UNSAYABLE, Phase, Scope, fact, marked, own_gate
from desktop_app.model.abilities.grammar.who.names import keywords, negated, title
from desktop_app.model.abilities.grammar.who.parties import NOUN_END, party, possessor
from desktop_app.model.abilities.grammar.who.references import own_model
from desktop_app.model.abilities.grammar.who.states import unknown

_PHASES: dict[str, Phase] = {"melee": "melee", "combat": "melee", "ranged": "shooting", "shooting": "shooting"}
# A weapon's name runs up to the first of these.
_NOT_IN_NAME = (
    r"(?:weapons?|attacks?|ha(?:s|ve)|is|are|by|to|for|that|which|and|or|if|while|"
    r"until|can|cannot|gains?|equipped|used|"
    r"characteristics?|rolls?|scores?|against|as|instead|in|with|targets?|targeted|made|this|units?|models?|when|"
    r"it|they|those|your|their|instance|dice|but|subtract|improve|worsen|then|profiles?|\d+|"
    r"unless|including|at|from|during|ability|abilities|an?|on|"
    r"each|the|its|also|melee|ranged|add|you|re-roll|do|does|will)\b"
)
_WEAPON_WORD = rf"(?!{_NOT_IN_NAME}(?!-))[^\s,;:.()\[\]\"]+"
_STRONGER = (
    r"(?:with|that has) an? (?:s|strength(?: characteristic)?) (?:that is )?(?:greater|higher) than "
    r"(?:(?:this|that|your|the) \w+'s|its|the) (?:t|toughness(?: characteristic)?)(?: of (?:this|that|your) unit)?"
)
ATTACK = marked("attack")


@rule
def _named_before(cursor: Cursor) -> Scope | None:
    if cursor.take(r"(?:that|those|the|such an?|this|these|each such) attacks?(?! (?:made|that|characteristic))"):
        return qualified(cursor, marked("attack", "that attack"))
    if cursor.take(
        r"(?:that|those|such an?|such|these|the selected|"
        r"the chosen) (?:two )?(?:\d )?(?:[a-z'-]+ ){0,3}?weapons?(?: profiles)?(?:'s "
        r"attacks)?(?! (?:equipped|used by))"
    ) and not pattern(r"'s").search(cursor.lowered[max(0, cursor.at - 24) : cursor.at].replace("weapon's", "")):
        return qualified(cursor, cursor.memory.strikes) if cursor.memory.strikes != ALWAYS else None
    return None


@rule
def _fresh(cursor: Cursor, outer: Scope) -> Scope | None:
    cursor.take(r"(?:all|each|any|one|1) of|all")
    owner = possessor(cursor)
    indefinite = owner is None and cursor.take(r"one or more|an?|any|each|every|one|1")
    if owner is None:
        cursor.take("the")
    scope = _attacks(cursor) or _weapons(cursor, bool(owner))
    if scope is None:
        return None
    if owner:
        cursor.memory = cursor.memory._replace(subject=owner)
    elif scope.weapons and not indefinite and not (outer.attacker or cursor.sees("equipped|used|of|made")):
        owner = own_model(cursor)  # A weapon named by itself is the owner's.
    scope = qualified(cursor, scope | Scope(attacker=outer.attacker or owner))
    cursor.memory = cursor.memory._replace(strikes=scope)
    return scope


def strikes(cursor: Cursor, outer: Scope = ALWAYS) -> Scope | None:
    """Attacks or weapons, with whatever is said of who makes them, with what and against whom."""
    return _named_before(cursor) or _fresh(cursor, outer)


@rule
def also_owned(cursor: Cursor) -> Scope | None:
    """The end of "this model's melee weapons and that unit's ranged weapons"."""
    has_owner = cursor.take("and") and cursor.sees(r"(?:[\w-]+ ){1,6}?(?:units?|model|bearer|target)'s")
    return _fresh(cursor, ALWAYS) if has_owner else None


@rule
def _attacks(cursor: Cursor) -> Scope | None:
    if cursor.take("snap shooting attacks"):
        return marked("attack", "overwatch")
    cursor.take("damage (?:points )?inflicted by(?= attacks)")
    if match := cursor.take("damage (?:points )?inflicted by (?:(shooting attacks|shoot abilities)|combat attacks)"):
        return Scope(marks=("attack",), phase="shooting" if match[1] else "melee")
    match = cursor.take(r"(?:(melee|combat|ranged|shooting) )?(psychic )?attacks?(?! (?:characteristic|and \w+ char))")
    if not match:
        return None
    return Scope(marks=("attack",), phase=_PHASES.get(match[1], ""), weapons=("Psychic",) if match[2] else ())


@rule
def _weapons(cursor: Cursor, owned: bool) -> Scope | None:
    """ "Melee weapons", "Pistol or Torrent weapons", or weapons by name."""
    names: list[str] = []
    phases: set[Phase] = set()
    noun = False
    while True:
        start = cursor.at
        if kind := cursor.take(r"(melee|ranged)"):
            phases.add(_PHASES[kind[1]])
        if found := _weapon_name(cursor):
            names.append(found)
        if kind := cursor.take(r"(melee|ranged)"):
            phases.add(_PHASES[kind[1]])
        noun = bool(cursor.take(r"(?:weapons?|profiles?)(?:'s attacks)?|(?<=companion )attacks")) or noun
        if cursor.at == start or not _another_weapon(cursor):
            break
    if not noun and not (
        names
        and (
            owned
            or cursor.sees(
                r"equipped by|used by|that targets?|against|(?=[,.])|is \d|is d\d|by \d|"
                r"ha(?:s|ve) (?:the )?(?:\[|crit|anti)"
            )
        )
    ):
        return None
    if any(pattern(r"^(?:other|same|following|chosen|selected)\b").match(lowered(one)) for one in names):
        return UNSAYABLE | ATTACK
    return Scope(marks=("attack",), phase=phases.pop() if len(phases) == 1 else "", weapons=tuple(names))


@rule
def _weapon_name(cursor: Cursor) -> str | None:
    if match := cursor.take(r"(non-)?\[([a-z -]+)\]"):
        return (match[1] or "") + title(match[2].upper())
    if cursor.take(r"extra attacks(?= (?:melee )?weapons)"):
        return "Extra Attacks"
    start = cursor.at
    cursor.take_cased("The")
    for _ in range(7):
        if not cursor.take(_WEAPON_WORD):
            break
        if cursor.take_cased(r"(?:the|and|on|with|in)(?= [A-Z])" if cursor.sigmar else r"the(?= [A-Z])"):
            continue
        cursor.take_cased(r"Weapons?(?! Skill)")
    words = cursor.since(start)
    if not words or words.endswith((" of", "'s")) or lowered(words).startswith(("of ", "friendly ", "enemy ")):
        return None
    match = pattern(r" [Ww]eapons?$").search(words)
    if match and (not cursor.sigmar or lowered(words).startswith("companion")):
        words, cursor.at = words[: match.start()], start + match.start() + 1
    words = title(words).replace("s's ", "s' ")
    return words if words.startswith("non-") else words[0].upper() + words[1:]


@rule
def _another_weapon(cursor: Cursor) -> bool | None:
    if cursor.sees(r"and its [^,.]{1,40} ha(?:s|ve)") or not cursor.take(r",? ?(?:and/or|and|or)(?: an?| its)?|,|/"):
        return None
    cursor.take_cased(r"the(?= [A-Z][a-z]+ of [A-Z])")
    start = cursor.at
    follows = cursor.sees("melee|ranged") or (
        _weapon_name(cursor)
        and cursor.sees(
            r"weapons?|equipped|used|ha(?:ve|s)|by \d|(?=[.,]|$)|and|or|that targets?|is \d|for|until|while|if"
        )
        and not pattern(
            r"(?:subtract|improve|worsen|halve|roll|ignore|it|they|then|until|including|excluding)\b"
        ).match(cursor.lowered, start)
    )
    cursor.at = start
    return True if follows else None


def qualified(cursor: Cursor, scope: Scope) -> Scope:
    while more := _with_ability(cursor, scope) or _qualifier(cursor, scope):
        if more.weapons and scope.weapons and more.weapons[0].startswith("non-"):
            more = more._replace(weapons=scope.weapons + more.weapons)
        scope |= more
    return scope


def _with_ability(cursor: Cursor, scope: Scope) -> Scope | None:
    match = cursor.take(r"with the \[([a-z -]+)\] ability")
    return match and (UNSAYABLE if scope.weapons else Scope(weapons=(title(match[1].upper()),)))


@rule
def _qualifier(cursor: Cursor, scope: Scope) -> Scope | None:
    start = cursor.at
    if cursor.take(
        r"(?:that (?:is|are) )?(?:made|equipped|used|carried) by|by(?! \d| d\d)|"
        r"made for|of|in(?= th\w+ (?:bearer's )?unit)"
    ):
        at, memory = cursor.at, cursor.memory
        attacker = party(cursor)
        if attacker and cursor.sees("'s"):  # "Attacks made by this unit's weapons".
            cursor.at, cursor.memory = at, memory
            return strikes(cursor)
        if attacker:
            cursor.memory = cursor.memory._replace(subject=attacker)
        return attacker and Scope(attacker=attacker)
    if cursor.take(
        r"(?:and )?(?:(?:that|which) (?:targets?|(?:is|are) allocated to)|(?:made )?against|"
        r"(?:while |when )?targeting|allocated to)"
    ):
        return aimed(cursor, scope)
    if cursor.take(_STRONGER):
        return marked("stronger")
    if cursor.take(r"(?:used )?for(?= (?:\w+ )?attacks)|(?:made )?(?:with|using)"):
        return strikes(cursor, scope)
    if cursor.take(r"[(,] ?including (?:its |their |(?:those|attacks) made with (?:its )?)?companion weapons ?[,)]?"):
        return marked("companions")
    if cursor.take(r"\(excluding (?:attacks|those) that target"):
        terms = keywords(cursor)
        cursor.take("units?")
        return fact("enemy", negated(terms[0]), "keyword") if terms and len(terms) == 1 and cursor.take(r"\)") else None
    if cursor.take(r"\((?:excluding|except)"):
        barred = _weapons(cursor, owned=True)
        if barred and barred.weapons and cursor.take(r"\)"):
            return Scope(weapons=tuple(f"non-{one}" for one in barred.weapons))
        return None
    if cursor.take(r"(?:made )?as part of|(?:that|which) (?:do|does|ha(?:s|ve)|is|are|were|was)"):
        cursor.skip_to(rf"{NOUN_END}|(?<=ability )against")
        words = cursor.since(start)
        return _part_of(cursor, words) if "part of" in words else unknown(words) | UNSAYABLE
    return None


def _part_of(cursor: Cursor, words: str) -> Scope:
    """Attacks "made as part of that Shoot ability" are those that the ability's timing named."""
    low = lowered(words)
    phase: Phase = "shooting" if "shoot" in low else "melee" if "fight" in low else ""
    return own_gate() | Scope(phase=phase)


@rule
def aimed(cursor: Cursor, scope: Scope) -> Scope | None:
    """The target of attacks."""
    ours = scope.attacker is None or scope.attacker.side != "enemy"
    memory = cursor.memory
    if scope.attacker:  # "That unit" is on the other side.
        others = tuple(one for one in memory.mentioned if (one.side == "enemy") == ours)
        cursor.memory = memory._replace(mentioned=others, subject=others[0] if others else None)
    target = party(cursor, fighting=ours and (scope.attacker is not None or "that attack" in scope.marks))
    if target is None:
        return None
    cursor.memory = memory
    if target.side != "self" and target != memory.this:
        cursor.remember(target)
    else:
        cursor.memory = memory._replace(mentioned=(*memory.mentioned, target))
    if not scope.attacker and "that attack" not in scope.marks:
        cursor.memory = cursor.memory._replace(subject=target)
    return Scope(target=target)
