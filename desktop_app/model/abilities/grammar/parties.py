"""Who: the noun phrases that name models and units, and what can be said of them."""

from desktop_app.model.abilities.grammar import states
from desktop_app.model.abilities.grammar.cursor import COUNT, Cursor, pattern, rule
from desktop_app.model.abilities.grammar.meaning import (
    ALWAYS,
    UNSAYABLE,
    Party,
    Scope,
    fact,
    own_gate,
    shared_gate,
)
from desktop_app.model.abilities.grammar.names import keywords, name, negated

_VERBS = (
    r"add|subtract|improve|worsen|re-roll|you can|halve|inflict|ignore|"
    r"roll (?:an?|one|two|three|four|five|six|seven|eight|nine|ten|\d+|\d?d\d)|that attack has the"
)
_TIMES = r"until|for the rest of|while|(?<!as )(?<!even )if|unless|each time|instead|as well"
# Where a condition ends.
CLAUSE_END = rf"[,;:.]|$|\b(?:(?:and|or|then) )?(?:{_VERBS}|{_TIMES})\b(?! range)"
# Where words that describe a noun end: also at the verb of which it is the subject.
NOUN_END = (
    rf"{CLAUSE_END}|\)|\b(?:(?<!that )(?<!which )(?<!and )(?<!or )(?<!not )(?<!you )(?<!it )(?<!they )"
    r"(?:have|has|can|makes|is|are|suffers?|gains?)|by \d|to (?:be|use|cast|chant)|that targets?|for attacks|"
    r"(?:and|then) (?:roll|select|pick))\b"
)
_NOUN = r"units?(?:\(s\))?|models?"
_DETERMINER = (
    r"(?:any number|each|all|one|any|1) of|one or more|1 or more|up to (?:d3|\w+)|"
    r"\w+ or more|another|each|every|all|any|"
    rf"the|{COUNT}"
)
_ADJECTIVE = r"other|different|visible|new|eligible|friendly|enemy|closest|nearest|battle-shocked|damaged|destroyed"
_YOURS = r"(?:from|in) your (?:crusade )?(?:army|force)(?!'s)|in (?:this|the) regiment of \w+"
_THEIRS = r"(?:from|in) your opponent's (?:crusade )?army"
_ENEMY = Party("enemy", fighting=True)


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
    joint = cursor.take("and|(or)")
    plainly = cursor.sees(r"this unit|(?:(?:that|those|up to \w+|any|an?|each|all) )?(?:other |visible )*friendly")
    found = bare_party(cursor) if joint and (plainly or not joint[1]) else None
    if found is None or found.side == "enemy" or cursor.sees("'s|is|are|can|must|cannot|gains|suffers|does|loses|has"):
        return None
    if not plainly and not cursor.sees(
        r"by \d" if cursor.lowered[:4] != "both" and "both" not in cursor.lowered else "have"
    ):
        return None
    return _described(cursor, found)


@rule
def bare_party(cursor: Cursor, fighting: bool = False) -> Party | None:
    """A noun phrase as far as its noun."""
    found = _owner(cursor) or _pointed(cursor, fighting) or _picked_out(cursor, fighting)
    if found and cursor.take("'s unit(?!s)"):
        found = cursor.remember(cursor.memory.this if found.side == "self" else found)
    if found and fighting and found.side == "enemy":
        found = found._replace(fighting=True)
    return found


def subject(cursor: Cursor) -> Party | None:
    found = party(cursor)
    if found:
        cursor.memory = cursor.memory._replace(subject=found)
    return found


@rule
def possessor(cursor: Cursor) -> Party | None:
    """ "Its", "the bearer's", "friendly Clockwork units'"."""
    if cursor.take("its|their|his|her"):
        return cursor.memory.subject or _latest(cursor) or own_model(cursor)
    found = bare_party(cursor)
    if found and cursor.take("'s"):
        inner = _inner_models(cursor)
        return found._replace(only=found.only + inner) if inner else found
    return None


@rule
def _inner_models(cursor: Cursor) -> tuple[str, ...] | None:
    return terms if (terms := keywords(cursor)) and cursor.take("models?'s") else None


def statement(cursor: Cursor, about: Party, end: str = CLAUSE_END) -> Scope:
    """What is said of `about`, as far as `end`. Whatever the matchup can't decide is a gate."""
    start, scope = cursor.at, ALWAYS
    while said := _predicate(cursor, about):
        scope |= said
        if cursor.sees(f"(?={end})") or cursor.done:
            return scope
        before = cursor.at
        if cursor.take("and(?!/)(?: that| which)?") and end is CLAUSE_END and (other := _new_subject(cursor)):
            about = other
        elif cursor.at == before and end is NOUN_END and not cursor.sees(r"or|and/or"):
            return scope
    known = ALWAYS if pattern(r"\bor\b(?! more)").search(cursor.lowered, start, _end_of(cursor, end)) else scope
    rest = cursor.at if known is scope else start
    cursor.at = rest
    cursor.take(r"(?:is|are|has|have|can|makes)")
    cursor.skip_to(end)
    return known | states.unknown(cursor.since(rest), about)


def _end_of(cursor: Cursor, end: str) -> int:
    start, memory = cursor.at, cursor.memory
    cursor.skip_to(end)
    found, cursor.at, cursor.memory = cursor.at, start, memory
    return found


@rule
def _new_subject(cursor: Cursor) -> Party | None:
    return bare_party(cursor) if cursor.sees("it|this|that|the") else None


def own_model(cursor: Cursor) -> Party:
    this = cursor.memory.this
    return this if cursor.sigmar or this.side != "unit" or this.only else this._replace(side="self")


@rule
def _owner(cursor: Cursor) -> Party | None:
    """Whoever has the ability."""
    if cursor.take(r"this model|the (?:bearer|wearer)|your hero|he|she"):
        return own_model(cursor)
    if cursor.take(r"this (?:unit|terrain feature)"):
        return cursor.memory.this
    if cursor.take("(?:(?:one|both|each|either) of )?your (?:unit|model)s?(?! of)"):
        return cursor.remember(cursor.memory.yours or Party("friends"))
    if cursor.take("the (?:caster|chanter|unit using (?:this|that) (?:[a-z]+ )?ability)"):
        return cursor.memory.yours or cursor.memory.this
    if cursor.take("this") and name(cursor):
        return cursor.memory.this if cursor.take("unit") else (cursor.take("model"), own_model(cursor))[1]
    return None


@rule
def _pointed(cursor: Cursor, fighting: bool) -> Party | None:
    """Words that point back at a party already named."""
    memory = cursor.memory
    if cursor.take("it|they|them"):
        return memory.subject or _latest(cursor)
    if cursor.take(r"the attacking (?:unit|model)|the attacker"):
        return _ENEMY
    if cursor.take(r"the targets? of (?:that|the|those|this) attacks?"):
        return cursor.remember(_latest(cursor, "enemy") or _ENEMY)._replace(fighting=True)
    if match := cursor.take(
        r"(?:the|that|each|those|a) (friendly |enemy )?target(?:s|ed)?(?: enemy)?(?: units?)?(?! point)"
    ):
        if memory.picked and (match[1] is None or (match[1] == "enemy ") == (memory.picked.side == "enemy")):
            return cursor.remember(memory.picked)
        return _latest(cursor, match[1].strip()) if match[1] else cursor.remember(_latest(cursor, "enemy") or _ENEMY)
    if cursor.take(r"the (?:same )?(?:unit|model)(?! in\b| that| with| you)(?: being rolled for)?"):
        return memory.subject or _latest(cursor) or memory.this
    if cursor.take(
        r"(?:each of |one of |both of |any of )?(?:that|those)(?: same)?|such an?|"
        r"the (?:selected|chosen)|your(?= \w+.{0,40}? (?:unit|model))"
    ):
        side = cursor.take("enemy|friendly")
        terms = keywords(cursor)
        noun = cursor.take(_NOUN) or cursor.take(r"(?!attack|weapon|ha[sv]|is |are )(?:[a-z]+ ){1,2}?units?")
        if noun or (terms and (cursor.sigmar or not cursor.sees("weapons?|abilit|stratagem|test"))):
            found = _latest(cursor, side[0].strip() if side else "", terms[-1] if terms else "")
            if not side and not terms and noun and noun[0].startswith("model") and memory.subject:
                found = memory.subject if found is None or memory.subject.side != "enemy" else found
            return found or (_ENEMY if fighting or (side and side[0].startswith("enemy")) else None)
    return None


def _latest(cursor: Cursor, side: str = "", keyword: str = "") -> Party | None:
    found = [one for one in cursor.memory.mentioned if not side or (one.side == "enemy") == (side == "enemy")]
    named = [one for one in found if keyword and any(keyword in term for term in one.only)]
    if keyword and not named and found and found[0].side == "friends":
        return found[0]._replace(only=(*found[0].only, keyword))
    if keyword and not named and not side and not cursor.sigmar and cursor.sees("'s unit"):
        return cursor.memory.this
    return next(iter(named or found), None)


@rule
def _picked_out(cursor: Cursor, fighting: bool) -> Party | None:
    """Models or units picked out by side and keyword: "one other friendly Clockwork unit from your army"."""
    if fighting and (label := _marked_target(cursor)):
        return cursor.remember(Party("enemy", scope=label))
    cursor.take(_DETERMINER)
    adjectives: list[str] = []
    terms: tuple[str, ...] = ()
    for _ in range(2):  # Keywords may stand on either side of "enemy".
        while word := cursor.take(rf"({_ADJECTIVE}),?"):
            adjectives.append(word[1])
        terms += keywords(cursor) or ()
    state = states.passing_state(cursor, terms)
    terms = terms[:-1] + state[1] if state and terms else terms
    champion = cursor.take("champions?")
    noun = champion or cursor.take(_NOUN + ("|targets?" if {"eligible", "friendly", "enemy"} & set(adjectives) else ""))
    sided = "friendly" in adjectives or "enemy" in adjectives
    if not noun and not (terms and (sided or fighting or cursor.sees(f"{_YOURS}|with this ability"))):
        return None
    terms = _more_kinds(cursor, terms) + _exclusions(cursor)
    if champion:
        whole = cursor.take("in") and bare_party(cursor)
        if not whole:
            return None
        return (
            whole._replace(side="self", scope=Scope(weapons=("non-Companion",)))
            if whole.side == "unit"
            else whole._replace(only=(*whole.only, "Champion"))
        )
    found = _sided(cursor, terms, adjectives, fighting)
    if found and "anyone" in found.scope.marks and not adjectives and (state or cursor.sees("(?:that )?(?:is|are)")):
        # "While a unit is rattled" is about whoever the text has just rattled.
        found = Party(latest.side, latest.only) if (latest := _latest(cursor)) and latest.side == "enemy" else found
    if found and terms and (titled := dict(cursor.memory.titled).get(terms[0])):
        found = titled._replace(only=titled.only + terms[1:])
    if found and fighting and "other" in adjectives and not terms:
        earlier = _latest(cursor, "enemy")
        found = (
            found._replace(only=(negated(earlier.only[0]),))
            if earlier and len(earlier.only) == 1
            else found.given(own_gate())
        )
    if found and "other" in adjectives and found.side == "unit":
        found = found.given(own_gate("other models"))  # No filter can leave out the model that has the ability.
    if found and state:
        found = found.given(state[0])
    if found and terms and not (noun and noun[0].startswith("model")):
        found = found._replace(units=found.side != "unit" or (found.only == terms and bool(noun)))
    return found and cursor.remember(found.given(states.of_adjectives(adjectives, found)))


def _sided(cursor: Cursor, terms: tuple[str, ...], adjectives: list[str], fighting: bool) -> Party | None:
    yours = cursor.take(_YOURS) or "friendly" in adjectives
    if whole := _whole(cursor):
        return whole._replace(only=whole.only + terms, units=whole.units and not terms)
    if cursor.take(r"(?:with|that ha(?:s|ve)) this (?:ability|enhancement|rule)"):
        cursor.take(_YOURS)
        return Party("unit", terms)
    if yours:
        return Party("friends", terms)
    if cursor.take(_THEIRS) or "enemy" in adjectives or fighting or cursor.sees("(?:is |was )?hit by"):
        return Party("enemy", terms, fighting=fighting)
    return Party("friends", terms, ALWAYS if terms else Scope(marks=("anyone",)))


@rule
def _whole(cursor: Cursor) -> Party | None:
    """The unit in "models in that unit"."""
    return bare_party(cursor) if cursor.take("in|from|of|attached to") else None


def _more_kinds(cursor: Cursor, terms: tuple[str, ...]) -> tuple[str, ...]:
    """Goes on through "Clockwork unit or Walker model"."""
    while len(terms) == 1 and (other := _another_kind(cursor)):
        terms = (f"{terms[0]}/{other}",)
    return terms


@rule
def _another_kind(cursor: Cursor) -> str | None:
    if cursor.take(r",? ?(?:and/or|or|and)(?: an?| one)?(?: friendly)?|,") and (terms := keywords(cursor)):
        return terms[0] if len(terms) == 1 and cursor.take(_NOUN) else None
    return None


def _exclusions(cursor: Cursor) -> tuple[str, ...]:
    return _exclusion(cursor) or ()


@rule
def _exclusion(cursor: Cursor) -> tuple[str, ...] | None:
    opening = cursor.take(r"([(,]?) ?(?:excluding|except(?: for)?|other than)")
    terms = opening and keywords(cursor)
    if not opening or not terms or len(terms) > 1:
        return None
    cursor.take(_NOUN)
    terms = _more_kinds(cursor, terms)
    if opening[1] == "(" and not cursor.take(r"\)"):
        return None
    if opening[1] == ",":
        cursor.take(",")
    return (negated(terms[0]),)


def _described(cursor: Cursor, found: Party) -> Party:
    while not cursor.done:
        start = cursor.at
        if terms := _exclusion(cursor):
            found = found._replace(only=found.only + terms)
        elif cursor.take(rf"{_YOURS}|{_THEIRS}|on the battlefield|with this ability"):
            pass
        elif cursor.take(r"\((?:excluding|except|but not|other than)(?=[^()]*(?:unit|model|bearer))[^()]*\)"):
            found = found.given(own_gate(cursor.since(start).strip("()")))
        elif cursor.take(r"\((?:friendly (?:and|or) enemy)\)"):
            found = Party("enemy", found.only, own_gate())
        elif cursor.take(
            r"(?:and )?(?:that|which|who)(?! (?:targets?|attacks?|unit|model|enemy|weapon)\b)"
        ) or cursor.sees(
            r"(?:wholly )?within|visible|in combat|not|"
            r"with(?! an? (?:s|strength|melee|ranged)\b)(?=.{1,50}(?:keyword|abilit|models))|"
            r"with (?:one|\d|two|no|more|fewer)|without|struck|under|on (?:a|the)(?! \d)|hit by|led by|contesting|"
            r"affected by|equipped with|engaged|in (?:a|your)|below|embarked|targeted by|"
            r"(?:it|this \w+) (?:moved|passed)|containing|selected"
        ):
            found = found.given(statement(cursor, found, NOUN_END))
        if cursor.at == start:
            break
    return found


@rule
def _marked_target(cursor: Cursor) -> Scope | None:
    """An enemy that the rules have given a title: "your Grudge target", "its prey"."""
    if not cursor.take(
        r"(?:one of )?(?:your(?: army's)?|its|this (?:model|unit)'s|the bearer's)(?! (?:unit|model)s?\b)"
    ):
        return None
    if title := name(cursor):
        if cursor.sees(_NOUN) and cursor.memory.yours:
            return None
        cursor.take("targets?|units?")
        return shared_gate(title.removesuffix(" Target"))
    return own_gate() if cursor.take(r"[a-z]+(?: target)?(?=[,.:]| [a-z])") else None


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
        if cursor.take("this unit"):
            led = fact("unit", "led") | (fact("unit", about.only[0], "led by") if about.only else ALWAYS)
            cursor.remember(about._replace(side="unit", scope=led))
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
        cursor.take(_NOUN)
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
    if not match[1] and ((about.fighting and ours) or (other and other.fighting and about.side != "enemy")):
        return fact("unit", f"within {int(match[2])}")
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


@rule
def _keyworded(cursor: Cursor, about: Party) -> Scope | None:
    if match := cursor.take(r"can(not| not)? fly"):
        return fact(about.side, "non-Fly" if match[1] else "Fly", "keyword")
    if match := cursor.take(r"(?:(do(?:es)? not have|without)|has|have|with)(?: either| any of| one of)? the"):
        terms = keywords(cursor)
        if terms and cursor.take("abilit(?:y|ies)") and about.side == "friends" and not match[1]:
            return Scope(marks=("able",))  # Nearly always the army's own rule, which its keyword already picks out.
        if not terms or not cursor.take("keywords?"):
            return None
    elif match := cursor.take(r"(?:is|are)( not| neither)?(?: an?)?"):
        terms = keywords(cursor)
        if not terms or states.is_state(terms[0]) or terms[0] in dict(cursor.memory.titled):
            return None
        cursor.take(_NOUN)
        terms = _more_kinds(cursor, terms) + _exclusions(cursor)
    else:
        return None
    if match[1] and len(terms) > 1:
        return UNSAYABLE
    scope = ALWAYS
    for term in terms:
        scope |= fact(about.side, negated(term) if match[1] else term, "keyword")
    return scope


@rule
def named_owner(cursor: Cursor) -> Party | None:
    """A datasheet may call its own model by name: "Brass Baron has..."."""
    if cursor.at:
        return None
    cursor.take("an?|the")
    found = name(cursor)
    return own_model(cursor)._replace(only=() if cursor.sigmar else (found,)) if found and cursor.sees("has") else None
