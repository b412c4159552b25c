"""Conditions: "if", "while" and "unless", with what follows them."""

from desktop_app.model.abilities.grammar.cursor import COUNT, Cursor, lowered, number, pattern, rule
from desktop_app.model.abilities.grammar.meaning import (
    ALWAYS,
    TEST_RESULTS,
    Party,
    Phase,
    Scope,
    fact,
    marked,
    own_gate,
    shared_gate,
)
from desktop_app.model.abilities.grammar.when.times import phase_of, time
from desktop_app.model.abilities.grammar.when.triggers import trigger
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
from desktop_app.model.abilities.grammar.who.strikes import ATTACK, strikes

# After the first three, what follows doesn't simply hold.
_OPENER = (
    r"(unless|the first time|before)|(?:just )?after|each time|every time|whenever|when|if|"
    r"while|whilst|provided(?: that)?|(?:so|as) long as"
)
_STRONGER = (
    r"(?:the (?:strength|s)(?: characteristic)? of (?:that|the|those) attacks?|"
    r"(?:that|the) attack's (?:strength|s)(?: characteristic)?|"
    r"(?:that attack|it) has an? (?:strength|s)(?: characteristic)?(?: that)?) (?:is )?(?:greater|higher) than (?!or)"
)


def condition(cursor: Cursor) -> Scope | None:
    """Any clause that says when."""
    if cursor.sees(_OPENER):
        return trigger(cursor) or _situation(cursor)
    if cursor.take("on a critical wound"):
        return marked("critical wound")
    return time(cursor) or _against(cursor)


@rule
def _against(cursor: Cursor) -> Scope | None:
    """Attacks named after what is done to them: "for attacks that target...", "against ranged attacks"."""
    if cursor.take(r"against|for|when (?:resolving|making)"):
        return strikes(cursor)
    return None


@rule
def _situation(cursor: Cursor) -> Scope | None:
    opener = cursor.take(_OPENER)
    assert opener
    start = cursor.at
    scope = None if opener[1] not in (None, "unless") else _known_situation(cursor)
    if scope and opener[1]:
        scope = opposite_of(scope)
    if scope is not None and (cursor.done or cursor.sees(f"(?={CLAUSE_END})") or scope.is_test_result):
        return scope
    cursor.at = start
    about = subject(cursor)
    cursor.take("you can")
    cursor.skip_to(CLAUSE_END)
    note_mentions(cursor, start)
    words = cursor.since(opener.start() if opener[1] else start)
    return unknown(words, about and about._replace(fighting=False)) | Scope(moment=_moment_in(words))


def opposite_of(scope: Scope) -> Scope | None:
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
    if cursor.take("a critical wound is (?:scored|rolled)"):
        return marked("critical wound")
    if match := cursor.take(r"(?:(?:that|the|this) (?:[a-z-]+ ){0,2}test (?:is|was) )?(passed|failed)"):
        return Scope(gates=(TEST_RESULTS[match[1]],))
    if cursor.take(r"your army faction is") and keywords(cursor):
        return ALWAYS
    if cursor.take(r"(?:you|it|they|he|she|this \w+|that \w+|the bearer) do(?:es)?(?: so)?(?=[,:])|doing so"):
        return own_gate()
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
    if cursor.take(r"(?:units from your (?:crusade )?army|units) have") and (state := name(cursor)):
        return shared_gate(state)
    return None


@rule
def _of_party(cursor: Cursor) -> Scope | None:
    before, known, start = cursor.memory.subject, cursor.memory.mentioned, cursor.at
    about = subject(cursor)
    named = cursor.since(start)
    if about is None or cursor.sees("'s"):
        return None
    if about.fighting and before and before.side != "enemy":
        cursor.memory = cursor.memory._replace(subject=before)
    if match := cursor.take(
        r"(?:is|are) (?:selected|chosen) to (?:shoot|fight)(?: (?:or|and) (?:to )?(?:shoot|fight))?|"
        r"shoots|fights|is shooting|has (shot|fought)(?: or fought)?"
    ):
        cursor.take(r"(?:in|during) (?:your|the) (?:shooting|fight) phase")
        return Scope(holder=about, moment=phase_of(match[0])) | about.scope | (own_gate() if match[1] else ALWAYS)
    if settled := _loadout(cursor, about) or _side_settled(cursor, about):
        return settled
    mentioned = cursor.memory.mentioned
    scope = _with_subject(statement(cursor, about), named)
    if about.side in ("friends", "enemy") and cursor.memory.mentioned[:1] == mentioned[:1] and about not in known:
        about = cursor.remember(about.given(scope))
        if not about.fighting:
            cursor.memory = cursor.memory._replace(subject=about)
    return about.scope | scope


def _with_subject(scope: Scope, named: str) -> Scope:
    """As a label, "have been destroyed" or "was a Chieftain" makes no sense without the end of its subject."""
    noun = " ".join(named.split()[-3:])
    lacks_it = pattern(
        r"have been |were |was an? |is (?:destroyed(?! by| this)|on the battlefield|embarked within this)"
    )
    return scope._replace(
        gates=tuple(
            one._replace(words=f"{noun} {one.words}") if lacks_it.match(one.words) else one for one in scope.gates
        )
    )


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
