"""When: timings, durations, triggers and conditions."""

from desktop_app.model.abilities.grammar.cursor import COUNT, Cursor, lowered, number, pattern, rule
from desktop_app.model.abilities.grammar.meaning import (
    ALWAYS,
    Party,
    Phase,
    Scope,
    fact,
    marked,
    own_gate,
    shared_gate,
)
from desktop_app.model.abilities.grammar.who.names import keywords, name, negated, title
from desktop_app.model.abilities.grammar.who.parties import (
    CLAUSE_END,
    bare_party,
    note_mentions,
    party,
    statement,
    subject,
)
from desktop_app.model.abilities.grammar.who.states import unknown
from desktop_app.model.abilities.grammar.who.strikes import ATTACK, aimed, qualified, strikes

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
_STRONGER = (
    r"(?:the (?:strength|s)(?: characteristic)? of (?:that|the|those) attacks?|"
    r"(?:that|the) attack's (?:strength|s)(?: characteristic)?|"
    r"(?:that attack|it) has an? (?:strength|s)(?: characteristic)?(?: that)?) (?:is )?(?:greater|higher) than (?!or)"
)


def condition(cursor: Cursor) -> Scope | None:
    """Any clause that says when."""
    if cursor.sees(
        r"if|while|whilst|unless|each time|every time|whenever|when|after|just after|before|"
        r"the first time|provided|(?:so|as) long as"
    ):
        return _overwatch(cursor) or _failed_save(cursor) or _attack_made(cursor) or _situation(cursor)
    if cursor.take("on a critical wound"):
        return marked("critical wound")
    return _duration(cursor) or _limit(cursor) or _timing(cursor) or _against(cursor)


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
        r"\(?(?:up to )?(once|one|twice|\w+ times) (?:per|in each|each|during the) (battle round|"
        r"battle|(?:player's )?turn|(?:\w+ )?phase|game)"
        r"(?: \(army\))?(?:,? per (?:unit|army|model))?\)?"
    )
    if not match:
        return None
    if match[2] in ("battle", "game") or match[1] not in ("once", "one"):
        return own_gate() | (
            marked("rare") if match[1] in ("once", "one") or "battle" in match[2] else marked("rare", "twice")
        )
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
        return Scope(moment=phase_of(words), marks=("charge",) if "charge" in lowered(words) else ("timed",))
    if cursor.take(
        r"(?:at the (?:start|end) of|in|during) (?:the )?(?:first battle round|deployment|[a-z -]{1,30} step(?: of "
        + _PERIOD
        + ")?)"
    ):
        return marked("timed")
    return None


@rule
def _against(cursor: Cursor) -> Scope | None:
    """Attacks named after what is done to them: "for attacks that target...", "against ranged attacks"."""
    if cursor.take(r"against|for|when (?:resolving|making)"):
        return strikes(cursor)
    return None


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
    start = cursor.at
    cursor.skip_to(CLAUSE_END)
    return scope | unknown(cursor.since(start)) | marked("frame")


@rule
def _by_party(cursor: Cursor) -> Scope | None:
    if cursor.take(r"(?:resolving|making) (?:those|its|their|that unit's) attacks"):
        return ATTACK
    if cursor.take(r"targeting|(?:resolving|making) attacks (?:against|that target)"):
        target = aimed(cursor, marked("that attack"))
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
        cursor.take(r"an?|one or more|its")
        kind = cursor.take(r"(?:(melee|combat)|(ranged|shooting))? ?(psychic )?attacks?")
        if not kind:
            return None
        phase: Phase = "melee" if kind[1] else "shooting" if kind[2] else ""
        scope = qualified(cursor, scope | Scope(phase=phase, weapons=("Psychic",) if kind[3] else ()))
    elif cursor.take("targets") and (target := aimed(cursor, scope)):
        scope = qualified(cursor, scope | target)
    elif cursor.take(r"(?:is|are) (?:targeted (?:by|with)|(?:selected as )?the target of)") and (
        attack := strikes(cursor)
    ):
        return attack | Scope(target=who, marks=("struck",))
    elif cursor.take("attacks"):
        scope = qualified(cursor, scope)
    else:
        return None
    cursor.memory = cursor.memory._replace(strikes=scope)
    return scope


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
    if cursor.take(r"(?:scores?|results in) a critical wound"):
        scope = qualified(cursor, scope | marked("critical wound"))
    return scope if cursor.at > start else None


@rule
def _situation(cursor: Cursor) -> Scope | None:
    opener = cursor.take(
        r"(unless|the first time|before)|(?:just )?after|each time|every time|whenever|when|if|"
        r"while|whilst|provided(?: that)?|(?:so|as) long as"
    )
    assert opener
    start = cursor.at
    scope = None if opener[1] not in (None, "unless") else _known_situation(cursor)
    if scope and opener[1]:
        scope = _opposite(scope)
    if scope is not None and (cursor.done or cursor.sees(f"(?={CLAUSE_END})")):
        return scope
    cursor.at = start
    about = subject(cursor)
    cursor.take("you can")
    cursor.skip_to(CLAUSE_END)
    note_mentions(cursor, start)
    words = cursor.since(opener.start() if opener[1] else start)
    return unknown(words, about and about._replace(fighting=False)) | Scope(moment=_moment_in(words))


def _opposite(scope: Scope) -> Scope | None:
    """Of what the matchup can decide, only a keyword has an opposite that it can decide too."""
    if len(scope.facts) != 1 or scope.gates or scope.facts[0].kind != "keyword":
        return None
    return Scope(facts=(scope.facts[0]._replace(value=negated(scope.facts[0].value)),))


def _moment_in(words: str) -> Phase:
    return (
        phase_of(words)
        if pattern(r"selected to|has (?:shot|fought)|(?:shooting|fight) phase").search(lowered(words))
        else ""
    )


@rule
def _known_situation(cursor: Cursor) -> Scope | None:
    if cursor.take("a critical wound is scored"):
        return marked("critical wound")
    if cursor.take(r"your army faction is") and keywords(cursor):
        return marked("faction")
    if cursor.take(r"(?:you|it|they|he|she|this \w+|that \w+|the bearer) do(?:es)?(?: so)?(?=[,:])|doing so"):
        return own_gate() | marked("follows")
    if cursor.take(_STRONGER):
        cursor.take(r"the (?:toughness|t)(?: characteristic)? of")
        whose = bare_party(cursor) or cursor.take("its")
        cursor.take(r"(?:'s )?(?:toughness|t)(?: characteristic)?")
        more = _and_more(cursor)
        return marked("stronger") | more if whose else None
    if match := cursor.take(
        r"the (casting|chanting|psychic test) (?:roll|result)(?: for this \w+)? (?:was|is) (\d{1,2}\+)"
    ):
        return own_gate(f"{match[1]} roll of {match[2]}")
    return _army_state(cursor) or _of_party(cursor)


def _and_more(cursor: Cursor) -> Scope:
    start = cursor.at
    if cursor.take("and") and (more := _of_party(cursor)):
        return more
    cursor.at = start
    return ALWAYS


@rule
def _army_state(cursor: Cursor) -> Scope | None:
    cursor.take("the|your")
    if (state := name(cursor)) and cursor.take(r"(?:ability )?is active(?: for (?:your army|this unit|it|that unit))?"):
        return shared_gate(state)
    if cursor.take(r"(?:units from your army|units) have") and (state := name(cursor)):
        return shared_gate(state)
    return None


@rule
def _of_party(cursor: Cursor) -> Scope | None:
    before, known = cursor.memory.subject, cursor.memory.mentioned
    about = subject(cursor)
    if about is None or cursor.sees("'s"):
        return None
    if about.fighting and before and before.side != "enemy":
        cursor.memory = cursor.memory._replace(subject=before)
    if match := cursor.take(
        r"(?:is|are) (?:selected|chosen) to (?:shoot|fight)(?: (?:or|and) (?:to )?(?:shoot|fight))?|"
        r"shoots|fights|is shooting|has (shot|fought)(?: or fought)?"
    ):
        return Scope(holder=about, moment=phase_of(match[0])) | about.scope | (own_gate() if match[1] else ALWAYS)
    if settled := _loadout(cursor, about) or _side_settled(cursor, about):
        return settled
    mentioned = cursor.memory.mentioned
    scope = statement(cursor, about)
    if about.side in ("friends", "enemy") and cursor.memory.mentioned[:1] == mentioned[:1] and about not in known:
        about = cursor.remember(about.given(scope))
        if not about.fighting:
            cursor.memory = cursor.memory._replace(subject=about)
    return about.scope | scope


@rule
def _side_settled(cursor: Cursor, about: Party) -> Scope | None:
    """ "If the target is a friendly unit", where a unit of either side could be picked."""
    if about != cursor.memory.picked or not cursor.sees("is (?:an? )?(?:friendly|enemy)") or not cursor.take("is"):
        return None
    found = party(cursor)
    if found is None:
        return None
    found = cursor.remember(found.given(own_gate()))
    cursor.memory = cursor.memory._replace(subject=found, picked=found)
    return found.scope


@rule
def _loadout(cursor: Cursor, about: Party) -> Scope | None:
    """ "Is equipped with two pincers"."""
    if about.side not in ("self", "unit") or not cursor.take("is (?:equipped|armed) with"):
        return None
    items: list[str] = []
    while count := cursor.take(COUNT):
        words = cursor.skip_to(r"[,.:;]| and | in addition to ")
        if pattern(r"\bor\b").search(words):
            return None
        many = number(count[0].strip())
        item = title(words.removesuffix(" weapons") if words != "melee weapons" else "melee")
        item = item[:1].upper() + item[1:].removesuffix("s" if many > 1 and item + " weapons" != words else "")
        items.append(f"{many} {item}" if many > 1 else item)
        if not cursor.take(" ?and"):
            break
    if not items:
        return None
    weapons = tuple(pattern(r"^\d+ ").sub("", item) for item in items)
    scope = Scope(attacker=about, weapons=weapons)
    if cursor.take(" ?in addition to its"):
        other = cursor.skip_to(r"[,.:;]")
        if weapons == ("Melee",):
            barred = f"non-{other[:1].upper()}{other[1:]}"
            scope, items = scope._replace(weapons=(barred,), phase="melee"), [f"{items[0].lower()}, {barred}"]
    elif weapons == ("Melee",):
        scope, items = scope._replace(weapons=(), phase="melee"), [items[0].lower()]
    cursor.memory = cursor.memory._replace(strikes=scope | ATTACK)
    carried = ALWAYS
    for item in items:
        carried |= fact(about.side, item, "carrying")
    return carried
