"""Who: the noun phrases that name models and units, and what can be said of them."""

from desktop_app.model.abilities.grammar.cursor import Cursor, pattern, rule
from desktop_app.model.abilities.grammar.meaning import (
    ALWAYS,
    UNSAYABLE,
    Party,
    Scope,
    fact,
    own_gate,
    shared_gate,
)
from desktop_app.model.abilities.grammar.who import states
from desktop_app.model.abilities.grammar.who.kinds import THEIRS, YOURS, exclusion, exclusions, more_kinds, picked_out
from desktop_app.model.abilities.grammar.who.names import CORE_ABILITIES, CORE_KEYWORDS, keywords, negated
from desktop_app.model.abilities.grammar.who.references import (
    NOUN,
    last_mentioned,
    own_model,
    pointed,
    the_owner,
)

_VERBS = (
    r"add|subtract|improve|worsen|re-roll|you can|halve|inflict|ignore|"
    r"roll (?:an?|one|two|three|four|five|six|seven|eight|nine|ten|\d+|\d?d\d)|that attack has the"
)
TIMES = r"until|for the rest of|while|(?<!as )(?<!even )if|unless|each time|instead|as well"
_AND = r"and(?!/)(?: that(?! enemy| unit| model)| which)?"
# Where a condition ends.
CLAUSE_END = rf"[,;:.)]|$|\bthen,|\b(?:(?:and|or|then) )?(?:(?<!not )(?:{_VERBS})|{TIMES})\b(?! range)"
# Where words that describe a noun end: also at the verb of which it is the subject.
NOUN_END = (
    rf"{CLAUSE_END}|\b(?:(?<!that )(?<!which )(?<!and )(?<!or )(?<!not )(?<!you )(?<!it )(?<!they )"
    r"(?:have|has|can|makes|is|are|suffers?|gains?)|by \d|to (?:be|use|cast|chant)|that targets?|for attacks|"
    r"(?:and|then) (?:roll|select|pick))\b"
)


@rule
def party(cursor: Cursor, fighting: bool = False) -> Party | None:
    """A noun phrase with all that describes it. With `fighting`, it is the other side of an attack."""
    found = bare_party(cursor, fighting)
    if found is None:
        return None
    described = _described(cursor, found)
    if described != found:
        cursor.remember(described)
    partner = _partner(cursor) if described.side != "enemy" else None
    return described._replace(partner=partner) if partner else described


@rule
def _partner(cursor: Cursor) -> Party | None:
    joint = cursor.take("and(?: by(?= each| the))?|(or)")
    plainly = cursor.sees(
        r"this unit|(?:the|each) target(?= have|\.| for the| until)|"
        r"(?:(?:that|those|up to \w+|any|an?|each|all) )?(?:other |visible )*friendly"
    )
    found = bare_party(cursor) if joint and (plainly or not joint[1]) else None
    if found is None or found.side == "enemy" or cursor.sees("'s|is|are|can|must|cannot|gains|suffers|does|loses|has"):
        return None
    if not plainly and not cursor.sees("have" if "both" in cursor.lowered else r"by \d|(?<=bearer's unit )have"):
        return None
    return _described(cursor, found)


@rule
def bare_party(cursor: Cursor, fighting: bool = False) -> Party | None:
    """A noun phrase as far as its noun."""
    found = the_owner(cursor) or pointed(cursor, fighting) or picked_out(cursor, fighting, _whole)
    if found and cursor.take("'s unit(?!s)"):
        found = cursor.remember(cursor.memory.this if found.side == "self" else found)
    if found and (inner := _one_model(cursor)):
        found = found._replace(only=found.only + inner, units=False)
    if found and fighting and found.side == "enemy":
        found = found._replace(fighting=True)
    return found


@rule
def _whole(cursor: Cursor) -> Party | None:
    """The unit in "models in that unit"."""
    return bare_party(cursor) if cursor.take("in|from|of|attached to") else None


@rule
def _one_model(cursor: Cursor) -> tuple[str, ...] | None:
    """The end of "this unit's Winder model"."""
    return terms if cursor.take("'s") and (terms := keywords(cursor)) and cursor.take("models?") else None


def note_mentions(cursor: Cursor, start: int) -> None:
    """Remembers a unit named among the words just passed over, for "that unit" to point at."""
    end, memory = cursor.at, cursor.memory
    if match := pattern(r"\b(?:an?|one|any|each) (?:other |visible )*(?:friendly|enemy)\b").search(
        cursor.lowered, start, end
    ):
        cursor.at = match.start()
        found = bare_party(cursor)
        cursor.at, cursor.memory = end, memory
        if found and not any((one.side, one.only) == (found.side, found.only) for one in memory.mentioned):
            found = Party(found.side, found.only, own_gate(), units=found.units)
            cursor.memory = memory._replace(mentioned=(*memory.mentioned, found))


def subject(cursor: Cursor) -> Party | None:
    found = party(cursor)
    if found:
        cursor.memory = cursor.memory._replace(subject=found)
    return found


@rule
def possessor(cursor: Cursor) -> Party | None:
    """ "Its", "the bearer's", "friendly Clockwork units'"."""
    if cursor.take("its|their|his|her"):
        return cursor.memory.subject or last_mentioned(cursor) or own_model(cursor)
    plural = cursor.sees("friendly")
    found = bare_party(cursor)
    return found if found and (cursor.take("'s") or (plural and cursor.sees("(?:melee |ranged )?attacks"))) else None


def statement(cursor: Cursor, about: Party, end: str = CLAUSE_END) -> Scope:
    """What is said of `about`, as far as `end`. Whatever the matchup can't decide is a gate."""
    start, scope = cursor.at, ALWAYS
    while said := _predicate(cursor, about):
        scope |= said
        if cursor.sees(f"(?={end})") or cursor.done:
            return scope
        if either := _keyword_or(cursor, scope, about, end):
            return either
        before = cursor.at
        if cursor.take(_AND) and end is CLAUSE_END and (other := _new_subject(cursor)):
            about = other
        elif cursor.at == before and end is NOUN_END and not cursor.sees(r"or|and/or"):
            return scope
    known = ALWAYS if pattern(r"\bor\b(?! more)").search(cursor.lowered, start, _end_of(cursor, end)) else scope
    rest = cursor.at if known is scope else start
    cursor.at = rest
    cursor.take(r"(?:is|are|has|have|can|makes)")
    cursor.skip_to(end)
    note_mentions(cursor, rest)
    return known | states.unknown(cursor.since(rest), about)


@rule
def _keyword_or(cursor: Cursor, scope: Scope, about: Party, end: str) -> Scope | None:
    """ "Has the WALKER keyword or is near a friend": the keyword settles it for some, and a switch for the rest."""
    only_keyword = not scope.gates and [one.kind for one in scope.facts] == ["keyword"]
    if not only_keyword or about.side == "enemy" or not cursor.take("and/or|or"):
        return None
    return states.unknown(cursor.skip_to(end)) | Scope(facts=(scope.facts[0]._replace(kind="excusing"),))


def _end_of(cursor: Cursor, end: str) -> int:
    start, memory = cursor.at, cursor.memory
    cursor.skip_to(end)
    found, cursor.at, cursor.memory = cursor.at, start, memory
    return found


@rule
def _new_subject(cursor: Cursor) -> Party | None:
    return bare_party(cursor) if cursor.sees("it|this|that|the") else None


def _described(cursor: Cursor, found: Party) -> Party:
    while not cursor.done:
        start = cursor.at
        if terms := exclusion(cursor):
            found = found._replace(only=found.only + terms)
        elif cursor.take(rf"{YOURS}|{THEIRS}|on the battlefield|with this ability"):
            pass
        elif cursor.take(r"\((?:excluding|except|but not|other than)(?=[^()]*(?:unit|model|bearer))[^()]*\)"):
            found = found.given(own_gate(cursor.since(start).strip("()")))
        elif cursor.sees("and th(?:at|ose)") and (
            "both" in cursor.lowered[: cursor.at] or cursor.sees(r"\w+ \w+ friendly")
        ):
            break  # A partner.
        elif cursor.take(r"\((?:friendly (?:and|or) enemy)\)"):
            found = Party("enemy", found.only, own_gate())
        elif cursor.take(
            r"(?:and )?(?:that|which|who)(?! (?:(?:do not )?targets?|attacks?|unit|model|enemy|weapon)\b)"
        ) or cursor.sees(
            r"(?:wholly )?within|visible|in combat|not|"
            r"with(?! an? (?:s|strength|melee|ranged)\b| the \[)(?=.{1,50}(?:keyword|abilit|models))|"
            r"with (?:one|\d|two|no|more|fewer)|without|struck|under|on (?:a|the)(?! \d)|hit by|led by|contesting|"
            r"affected by|equipped with|engaged|in (?:a|your)|below|embarked|targeted by|"
            r"(?:it|this \w+) (?:moved|passed)|containing|selected"
        ):
            found = found.given(statement(cursor, found, NOUN_END))
        if cursor.at == start:
            break
    return found


@rule
def _predicate(cursor: Cursor, about: Party) -> Scope | None:
    cursor.take(r"(?:is|are) (?:also|an? (?:enemy )?unit(?: that| which)?(?= \w))")
    return (
        states.known_state(cursor, about)
        or _leading(cursor, about)
        or _nearness(cursor, about)
        or _keyworded(cursor, about)
        or states.named_state(cursor, about)
    )


@rule
def _leading(cursor: Cursor, about: Party) -> Scope | None:
    if cursor.take(r"is (?:leading|attached to)"):
        if (
            about.side == "friends"
            and cursor.sees("(?:this(?: model's)?|your|that) unit")
            and (unit := bare_party(cursor))
        ):
            led = fact(unit.side, "led") | (fact(unit.side, about.only[0], "led by") if about.only else ALWAYS)
            cursor.remember(about._replace(side=unit.side, scope=led, units=False))
            return led
        if not cursor.take("an?|that|the"):
            return None
        terms = keywords(cursor) or ()
        if not cursor.take("unit") and not terms:
            return None
        if about.side not in ("self", "unit"):
            leader = fact("friends", about.only[0], "led by") if about.only else ALWAYS
            return cursor.remember(Party("friends", terms, fact("friends", "led") | leader)).scope
        cursor.take("at the start of the battle|during the declare battle formations step")
        leading = fact("unit", "leading")
        cursor.remember(Party("unit", terms, leading, units=True))
        return leading | (fact("unit", terms[0], "keyword") if terms else ALWAYS)
    if cursor.take(r"(?:is |are )?(?:being )?led by (?:an?|one or more)") and (terms := keywords(cursor) or ()):
        cursor.take(NOUN)
        return fact(about.side, "led") | fact(about.side, terms[0], "led by")
    return None


@rule
def _nearness(cursor: Cursor, about: Party) -> Scope | None:
    start = cursor.at
    match = cursor.take(
        r"""(?:is |are )?(?:visible to (?:\w+ \w+ )?and )?(wholly )?within (\d{1,2})"?(?: and visible to)?"""
    )
    if not match:
        return _engaged(cursor, about)
    other, memory = None, cursor.memory
    if cursor.take(r"of(?:,? and visible to,?)?"):
        other = bare_party(cursor)
        if other is None:
            return None
        cursor.memory = memory._replace(mentioned=(*memory.mentioned, other))
    if cursor.sees(r"(?=[,;:.]|$)") is None and other and other.side in ("friends", "enemy") and not other.fighting:
        other = _described(cursor, other)
    ours = other is None or other.side in ("self", "unit") or other in (memory.subject, memory.this)
    bystander = about.side == "friends" and pattern(r"\bfriendly [^,]*$").search(cursor.lowered, 0, start)
    attacks_it = other and other.fighting and about.side != "enemy" and not bystander
    if not match[1] and ((about.fighting and ours) or attacks_it):
        owner = about if other and other.fighting else other
        return fact(owner.side if owner else "enemy", f"within {int(match[2])}")
    if about.partner and ours:
        return own_gate() | Scope(marks=("of partner",))
    return own_gate() if ours else own_gate(cursor.since(start))


def _engaged(cursor: Cursor, about: Party) -> Scope | None:
    """Being beside the owner of the ability."""
    memory = cursor.memory
    words = r"(?:is |are )?(?:in combat with|within engagement range of|engaged with|(?:wholly )?within)"
    other = cursor.take(words) and bare_party(cursor)
    cursor.take("'s combat range")
    cursor.memory = memory
    return own_gate() if other and other.side in ("self", "unit") and about.side != other.side else None


def _is_a_passing_state(cursor: Cursor, about: Party, term: str) -> bool:
    """ "If your unit is Wound Up". In 40,000 a keyword would be in capitals, or have "unit" or "model" after it."""
    is_keyword = term.upper() in cursor.text or any(word in term for word in CORE_KEYWORDS) or "/" in term
    return not (cursor.sigmar or about.side == "enemy" or is_keyword)


@rule
def _keyworded(cursor: Cursor, about: Party) -> Scope | None:
    if match := cursor.take(r"can(not| not)? fly"):
        return fact(about.side, "non-Fly" if match[1] else "Fly", "keyword")
    if match := cursor.take(r"(?:(do(?:es)? not have)|has|have) fly"):
        return fact(about.side, "non-Fly" if match[1] else "Fly", "keyword")
    if match := cursor.take(r"(?:(do(?:es)? not have|without)|has|have|with)(?: either| any of| one of)? the"):
        terms = keywords(cursor)
        if terms and about.side != "enemy" and terms[0] not in CORE_ABILITIES and cursor.take("ability"):
            return fact(about.side, f"{'non-' * bool(match[1])}{terms[0]} ability", "keyword")
        if not terms or not cursor.take("keywords?"):
            return None
        passing = cursor.lowered.startswith(("while", "in addition, while"))
        if passing and cursor.sigmar and terms[0] not in CORE_KEYWORDS and not match[1]:
            return shared_gate(terms[0])  # A keyword that holds only for a while is a state.
    elif match := cursor.take(r"(?:is|are)( not| neither)?(?: an?)?"):
        terms = keywords(cursor)
        if not terms or states.is_state(terms[0]) or terms[0] in dict(cursor.memory.titled):
            return None
        if not cursor.take(NOUN) and _is_a_passing_state(cursor, about, terms[0]):
            return None
        terms = more_kinds(cursor, terms) + exclusions(cursor)
    else:
        return None
    if match[1] and len(terms) > 1:
        return UNSAYABLE
    scope = ALWAYS
    for term in terms:
        scope |= fact(about.side, negated(term) if match[1] else term, "keyword")
    return scope
