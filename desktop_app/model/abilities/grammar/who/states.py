"""The states that a unit can be in: those that a matchup decides, and those that many texts share as switches."""

from desktop_app.model.abilities.grammar.cursor import COUNT, Cursor, lowered, number, pattern, rule
from desktop_app.model.abilities.grammar.meaning import (
    ALWAYS,
    Mark,
    Party,
    Scope,
    fact,
    own_gate,
    shared_gate,
)
from desktop_app.model.abilities.grammar.who.names import name

_IS = r"(?:is |are )?"
_THIS_TURN = (
    r"(?: (?:in )?(?:this|that|the same|the current) (?:turn|phase)|"
    r" in (?:its|your)(?: \w+)? movement phase(?: this turn)?)?"
)
_STARTING = r"(?:its |their )?starting strength"
# Wording -> the need, as said of one's own unit. A number in the wording fills its "{}".
_NEEDS = (
    (rf"{_IS}not below half[- ]strength", "not below half"),
    (rf"{_IS}below half[- ]strength", "below half"),
    (rf"{_IS}(?:at|not below) {_STARTING}", "full strength"),
    (rf"{_IS}below {_STARTING}", "below strength"),
    (
        rf"(?:(?:has |have )?(?:made|ended|makes|ends|finishes|"
        rf"completes) a charge(?: move)?|(?:has |have )?charged){_THIS_TURN}",
        "charged",
    ),
    (rf"(?:has )?remain(?:ed|s) stationary{_THIS_TURN}", "stationary"),
    (rf"{_IS}within half range", "half range"),
    (r"has (?:1 ?- ?)?(\d{1,2})(?: or fewer)? wounds(?: or fewer)? remaining", "wounds left {}"),
    (r"has (\d{1,2}) or more damage points(?: allocated to it)?", "wounds lost {}"),
    (r"(?:is|are) damaged|has lost (?:one|1) or more wounds", "wounds lost 1"),
    (rf"(?:has|have|contains?|containing|with) ({COUNT}) or more models", "has {} models"),
    (r"is an attached unit|is being led(?! by)", "led"),
)
_OBJECTIVE = r"(?:(?:with)?in range of|contesting) (?:an|one or more|any|the|an?y?) objective(?: marker)?s?"
# Wording -> the label for one's own unit, and for the target.
_SHARED = (
    (rf"{_IS}{_OBJECTIVE} (?:that )?you control", "On an objective you control", "Target on your objective"),
    (
        rf"{_IS}{_OBJECTIVE} (?:that )?you do not control",
        "On an objective you don't control",
        "Target on an objective you don't control",
    ),
    (rf"{_IS}{_OBJECTIVE} (?:that )?your opponent controls", "On an enemy objective", "Target on an enemy objective"),
    (rf"{_IS}{_OBJECTIVE}", "On an objective", "Target on an objective"),
    (rf"{_IS}not battle-shocked", "Not Battle-shocked", "Target not Battle-shocked"),
    (rf"{_IS}battle-shocked", "Battle-shocked", "Target Battle-shocked"),
    (r"is the (?:closest|nearest)(?: eligible)?(?: enemy)? (?:target|unit)", "Closest target", "Closest target"),
    (
        rf"(?:has not|have not|did not) (?:charged?|ma[dk]e a charge move){_THIS_TURN}",
        "Did not charge",
        "Target did not charge",
    ),
    (rf"(?:has )?disembark(?:ed|s) from a transport{_THIS_TURN}", "Disembarked this turn", "Target disembarked"),
    (
        r"(?:(?:was|is) set up(?: on the battlefield)?(?: (?:from|as) (?:reserves|reinforcements))?|"
        r"made an ingress move|arrived from reserves) this turn",
        "Arrived this turn",
        "Target arrived this turn",
    ),
    (rf"(?:has )?advance[ds]{_THIS_TURN}", "Advanced", "Target advanced"),
)
_DIE = r"\b(?:hit|wound|save|ward|damage) rolls?\b|saving throw|roll to determine the number of attacks"
# Mark -> what shows, in a condition that has no rule, that it is of that kind.
_SIGNS: tuple[tuple[Mark, str], ...] = (
    ("die", _DIE),
    ("once", r"^once (?!(?:this|that|your|the|it|an?)\b)"),
    # It differs from die to die or attack to attack, so no switch can stand for it.
    (
        "unsayable",
        rf"{_DIE}|\bcritical (?:hit|wound)|\bscores? a (?:hit|wound)|already ha(?:s|ve)(?! ward)|"
        rf"\bsuccessful(?:ly)? (?:hit|wound)|^for (?:each|every)\b",
    ),
    (
        "unsayable",
        r"\b(?:strength|damage|penetration|rend|attacks) characteristic|"
        r"\b(?:s|d|ap) (?:of|greater)\b|\b(?:it|attack) is made with",
    ),
    ("unsayable", r"\bexcluding [^,]{0,30}(?:attacks|weapons)"),
    ("unsayable", r"\bor makes an? (?:\w+ )?attack"),  # A second trigger, which the first one's phase would hide.
    ("on the roll", r"\b(?:the|that|your|each) (?:roll|result|score|total|[a-z]+-[a-z]+ roll)\b"),
    ("death", r"\b(?:is|are|was|would be) (?:destroyed|slain|removed from)\b(?! by (?:this|an attack made by))"),
    (
        "struck",
        r"\b(?:attacks?|wounds?|damage points?) (?:is|are|was|were|"
        r"has been) allocated to (?:this|the bearer|a model in|your)",
    ),
    ("struck", r"(?:attacks|unit) (?:that )?target(?:s|ed)? (?:this|the bearer|your unit)|selected as the target of"),
)


@rule
def known_state(cursor: Cursor, about: Party) -> Scope | None:
    for words, need in _NEEDS:
        if match := cursor.take(words):
            charge = Scope(marks=("charge",)) if need == "charged" and about.side != "enemy" else ALWAYS
            return fact(about.side, need.format(number(match[1])) if match.lastindex else need) | charge
    for words, ours, theirs in _SHARED:
        if cursor.take(words):
            return shared_gate(theirs if about.side == "enemy" else ours)
    if about.side in ("self", "unit") and not about.only and cursor.take(r"is on the battlefield"):
        return ALWAYS
    if about.fighting and cursor.take(r"(?:is )?visible(?: to (?:it|this \w+|the attacking \w+))?(?! to)"):
        return ALWAYS
    return None


@rule
def named_state(cursor: Cursor, about: Party) -> Scope | None:
    """A state that an army's rules have given a name: "is Rattled", "is within your army's Long Shadow"."""
    if match := cursor.take(r"(?:is |are )?(?:wholly )?within (?:your army's|your(?! opponent)|the)?"):
        if (place := name(cursor)) and not cursor.sees("units?|models?|of (?!your army)"):
            cursor.take("of your army")
            return shared_gate(f"{'Target in' if about.side == 'enemy' else 'In'} {place}")
    elif (match := cursor.take(r"(?:is|are)( not)?(?: an?| your)?")) and (state := name(cursor)):
        cursor.take("units?|targets?")
        return shared_gate(f"Not {state}" if match[1] else state)
    return None


def is_state(word: str) -> bool:
    """Whether a capitalised word is a passing state, such as Rattled, and not a keyword."""
    return bool(pattern(r"(?<!Mount)(?<!Damn)(?<!Possess)(?<!Wing)ed$|^Burning$").search(word))


def passing_state(cursor: Cursor, terms: tuple[str, ...]) -> Scope | None:
    """The state in "a Rattled unit" or "rattled units". It may be the last of the `terms`."""
    if terms and is_state((words := terms[-1].split())[0]) and "/" not in terms[-1] and len(words) == 1:
        return shared_gate(words[0])
    if terms and not terms[-1].startswith("non-") and any(map(is_state, terms[-1].split("/"))) and " " not in terms[-1]:
        return own_gate(terms[-1])
    if not terms and (
        match := cursor.take(r"(?!select|attack|target|embark|attach|rang)[a-z]{3,}ed(?= (?:enemy )?(?:unit|model))")
    ):
        cursor.take("enemy")
        return own_gate(match[0].strip())
    return None


def of_adjectives(adjectives: list[str], about: Party) -> Scope:
    scope = ALWAYS
    if "closest" in adjectives or "nearest" in adjectives:
        scope |= shared_gate("Closest target")
    if "battle-shocked" in adjectives:
        scope |= shared_gate("Target Battle-shocked" if about.side == "enemy" else "Battle-shocked")
    if "damaged" in adjectives:
        scope |= fact(about.side, "wounds lost 1")
    if "destroyed" in adjectives:
        scope |= own_gate()
    return scope


def unknown(words: str, about: Party | None = None) -> Scope:
    """The scope of a condition that has no rule: a switch of the ability's own, where a switch can stand for it."""
    if not words:
        return ALWAYS
    low = lowered(words)
    marks = tuple(mark for mark, sign in _SIGNS if pattern(sign).search(low))
    theirs = about.side == "enemy" if about else low.startswith(("an enemy", "that enemy", "any enemy"))
    if theirs and "death" in marks:
        marks = tuple(mark for mark in marks if mark != "death")
    return own_gate(f"target {words}" if about and about.fighting else words) | Scope(marks=marks)
