"""The clauses of mortal wounds outside the attack sequence: the roll, its results, and the harm."""

from desktop_app.model.abilities.grammar.cursor import COUNT, DICE, Cursor, lowered, number, pattern, rule
from desktop_app.model.abilities.grammar.meaning import (
    THE_ROLL,
    Band,
    Gate,
    Grant,
    Mark,
    Party,
    Roll,
    Scope,
    own_gate,
)
from desktop_app.model.abilities.grammar.who.parties import party, subject

_HIGHEST = 99
_SOME_DICE = rf"(?:({COUNT}) )?(?:(\d{{1,2}})?d([36])s?|dice|die)(?! ?\+)"


@rule
def rolling(cursor: Cursor, scope: Scope, place: int) -> Scope | None:
    """ "Roll one D6 for each model in this unit"."""
    # "On a 3+, roll..." happens only then; "On a 3+, heal. Then, roll..." happens anyway.
    after = (scope.roll, scope.band) if scope.roll and scope.band and not cursor.lowered.startswith("then") else None
    cursor.take(r"(?:you|your opponent|it|they) (?:can|must)")
    cursor.take(r"make an? [a-z -]{1,30} roll (?:by(?= rolling)|(?=of \d?d))")
    if match := cursor.take(rf"(?:roll(?:s|ing)?|of) {_SOME_DICE}") or cursor.take(r"make (\d) rolls of ()d([36])"):
        roll = Roll(place, number(match[1] or "1") * int(match[2] or 1), int(match[3] or 6), after=after)

        return own_gate() | (for_each(cursor, roll) or Scope(roll=roll))
    if not cursor.take(r"roll(?:ing)? (?:either|a number of|\w+ (?:dice|d6))"):
        return None
    words = lowered(cursor.skip_to(r"[,.:;]"))
    whole = pattern(
        r"^(?:dice|d6) equal to the number of models in (?:(this)|the target|"
        r"that)(?: enemy)? unit(?: that are within .*)?$"
    ).search(words)
    roll = Roll(place, per="model" if whole[1] else "target model", after=after) if whole else Roll(place, 0)
    return own_gate() | Scope(roll=roll)


@rule
def for_each(cursor: Cursor, roll: Roll) -> Scope | None:
    if not cursor.take(r"for(?= (?:each|every|that|the|it)\b)"):
        return None
    start = cursor.at
    models = cursor.sees(r"(?:each|every) (?:(?!unit|target)[\w'-]+ ){0,4}models?")
    before = cursor.memory
    whose = party(cursor)
    cursor.skip_to(r"[,.:;]|\band (?:add|subtract)|\bon a\b")
    words = cursor.lowered[start : cursor.at]
    if whose is None or pattern(r"equipped|armed|embarked|destroyed|slain|you select").search(words if models else ""):
        return Scope(roll=roll._replace(dice=0))
    if models:
        cursor.memory = before._replace(mentioned=(*before.mentioned, *cursor.memory.mentioned[:2]))
        return Scope(roll=roll._replace(per="target model" if whose.side == "enemy" else "model"))
    if "anyone" in whose.scope.marks:
        whose = Party("enemy", whose.only)
    cursor.remember(whose)
    cursor.memory = cursor.memory._replace(subject=whose)
    return Scope(roll=roll)


@rule
def variation(cursor: Cursor, roll: Roll) -> list[Grant] | None:
    """A change to the last roll: "adding 1 to the result", "roll 2 dice instead"."""
    if match := cursor.take(
        r"(?:(add)(?:ing)?|subtract(?:ing)?) (\d)(?: (?:to|from) (?:the|that|each|those|"
        r"this)(?: of those)?(?: dice)? (?:roll|result)s?|(?= if))"
    ):
        return [Grant(match[2] if match[1] else f"-{match[2]}", "variation")]
    if match := cursor.take(
        r"add (\d) to the (?:amount of )?(?:mortal )?damage inflicted(?:,? \(?if any\)?,?)?(?: on the target)?"
    ):
        return [Grant(f"{match[1]} more", "variation")]
    if match := cursor.take(rf"roll {_SOME_DICE}(?: for each [a-z ]{{1,30}}?)? instead(?: of (?:an? |one )?\d?d?\d)?"):
        if roll.per and " for each " not in match[0]:  # One effect can't be for each model and the other for all.
            return [Grant("", "variation")]
        return [Grant(f"{number(match[1] or '1') * int(match[2] or 1)}d{match[3] or 6}", "variation")]
    return None


@rule
def result(cursor: Cursor) -> Scope | None:
    """ "On a 2-5", "for each 4+"."""
    match = cursor.take(
        r"(?:(for each|for every)|on an?|on|if the (?:result|"
        r"roll) is(?: an?)?) (?:(?:unmodified )?(?:roll|result) of (?:an? )?)?"
        r"(\d{1,2})(?:(\+| or (?:more|higher))| ?(?:-|or) ?(\d{1,2})|( or (?:less|lower)))?(?: rolled)?"
        r"(?= ?[,:]| (?:that|the|this|it|inflict|until|you|your|instead)\b|\.)"
    ) or cursor.take(r"()(\d{1,2})(?:(\+)|-(\d{1,2}))?():")
    if not match:
        return None
    low = int(match[2])
    band = Band(-_HIGHEST if match[5] else low, _HIGHEST if match[3] else int(match[4] or low), bool(match[1]))
    return Scope(band=band, gates=(Gate(match[0].strip(": "), is_result=True),))


def _opposing_user(cursor: Cursor) -> Party | None:
    """A text that has picked no caster of its own means the enemy's."""
    words = r"the caster|the unit (?:that summoned (?:it|the target)|using that command)"
    return Party("enemy") if cursor.memory.yours is None and cursor.take(words) else None


@rule
def harm(cursor: Cursor) -> list[Grant] | None:
    """ "That unit suffers D3 mortal wounds", "inflict 1 mortal damage on the target"."""
    victim = None
    start = cursor.at
    if not cursor.take("inflicts?|allocate"):
        victim = subject(cursor)
        if not victim or not cursor.take("(?:also |each |can |must |instead )?(?:suffers?|takes?)"):
            return None
    match = cursor.take(
        rf"(an additional )?(?:({DICE}|one|two|three)|"
        rf"(?:an amount|a number) t?of) (additional )?(?:mortal (?:wounds?|damage)|"
        rf"damage(?= equal| on)|(damage points?))"
    )
    if not match:
        return None
    amount = str(number(match[2])) if match[2] and match[2].isalpha() else (match[2] or "").replace(" ", "")
    cursor.take("equal(?= on)")
    for _ in range(2):
        if cursor.take(r"equal to (?:the|that) (?:roll|result)(?=[,.;]|$| on | and | after )"):
            amount = THE_ROLL
        if not victim and cursor.take("on|to"):
            victim = _opposing_user(cursor) or party(cursor)
    if victim is None and cursor.sees("instead"):
        victim = Party("enemy")
    if victim is None:
        return None
    anyone = "anyone" in victim.scope.marks and pattern(r"\b(?:each|every|all)\b").search(
        cursor.lowered, start, cursor.at
    )
    if victim.side != "enemy" and not anyone:
        cursor.skip_to(r"[,.;]|\band\b")
        return []
    cursor.take(r",? ?in addition to (?:any|the) (?:normal|other) damage")
    signs: dict[Mark, object] = {
        "unsayable": not amount or match[4],  # Damage points that are allocated pass by wards.
        "other": "other" in victim.scope.marks,
        "more": match[1] or match[3],
        "attacker": "the attacking" in cursor.lowered[start : cursor.at],
    }
    marks = tuple(mark for mark, holds in signs.items() if holds)
    return [Grant(amount, "mortal", Scope(holder=victim._replace(side="enemy"), marks=marks))]
