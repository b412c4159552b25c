"""Mortal wounds outside the attack sequence: the roll, its results, and the dice expression that they come to."""

from collections import Counter
from fractions import Fraction
from math import lcm

from desktop_app.model.abilities.grammar.cursor import COUNT, DICE, Cursor, lowered, number, pattern, rule
from desktop_app.model.abilities.grammar.meaning import ALWAYS, UNSAYABLE, Band, Grant, Party, Roll, Scope, own_gate
from desktop_app.model.abilities.grammar.parties import party, subject

THE_ROLL = "the roll"
_HIGHEST = 99
_MOST_FACES = 300


@rule
def rolling(cursor: Cursor, place: int) -> Scope | None:
    """ "Roll one D6 for each model in this unit"."""
    cursor.take(r"(?:you|your opponent|it|they) (?:can|must)")
    match = cursor.take(rf"rolls? (?:({COUNT}) )?(?:(\d{{1,2}})?d([36])s?|dice|die)(?! ?\+)")
    if not match:
        if cursor.take(r"roll (?:a number of|\w+ (?:dice|d6))|make an? [a-z -]{1,30} roll(?: of \d?d[36]| by rolling)"):
            words = lowered(cursor.skip_to(r"[,.:;]"))
            whole = pattern(r"equal to the number of models in (?:(this)|the target|that)(?: enemy)? unit$").search(
                words
            )
            if whole:
                return own_gate() | Scope(roll=Roll(place, per="model" if whole[1] else "target model"))
            simple = pattern(r"roll of (\d?)d([36]) ?$").search(cursor.lowered[: cursor.at - len(words)])
            roll = Roll(place, int(simple[1] or 1), int(simple[2])) if simple else Roll(place, 0)
            return own_gate() | Scope(roll=roll)
        return None
    roll = Roll(place, number(match[1] or "1") * int(match[2] or 1), int(match[3] or 6))
    return own_gate() | (for_each(cursor, roll) or Scope(roll=roll))


@rule
def for_each(cursor: Cursor, roll: Roll) -> Scope | None:
    if not cursor.sees("for (?:each|every)") or not cursor.take("for"):
        return None
    start = cursor.at
    models = cursor.sees(r"(?:each|every) (?:(?!unit|target)[\w'-]+ ){0,4}models?")
    before = cursor.memory
    whose = party(cursor)
    cursor.skip_to(r"[,.:;]|\band (?:add|subtract)")
    if models and whose:
        cursor.memory = before
        if whose.only and whose.side != "enemy" and pattern(r"equipped|armed").search(cursor.lowered, start, cursor.at):
            return Scope(roll=roll._replace(dice=0))
        return Scope(roll=roll._replace(per="target model" if whose.side == "enemy" else "model"))
    if whose:
        if "anyone" in whose.scope.marks:
            whose = cursor.remember(Party("enemy", whose.only))
        cursor.memory = cursor.memory._replace(subject=whose)
        return Scope(roll=roll)
    return Scope(roll=roll._replace(dice=0))


@rule
def result(cursor: Cursor) -> Scope | None:
    """ "On a 2-5", "for each 4+"."""
    match = cursor.take(
        r"(?:(for each|for every)|on an?|on|if the (?:result|"
        r"roll) is(?: an?)?) (?:(?:unmodified )?(?:roll|result) of (?:an? )?)?"
        r"(\d{1,2})(?:(\+| or (?:more|higher))| ?(?:-|or) ?(\d{1,2})|"
        r"( or (?:less|lower)))?(?: rolled)?(?= ?[,:]| (?:that|the|this|it|inflict)\b)"
    ) or cursor.take(r"()(\d{1,2})(?:(\+)|-(\d{1,2}))?():")
    if not match:
        return None
    low = int(match[2])
    band = Band(0 if match[5] else low, _HIGHEST if match[3] else int(match[4] or low), bool(match[1]))
    return Scope(band=band) | own_gate(match[0].strip(": "))


@rule
def harm(cursor: Cursor) -> list[Grant] | None:
    """ "That unit suffers D3 mortal wounds", "inflict 1 mortal damage on the target"."""
    victim = None
    if not cursor.take("inflicts?"):
        victim = subject(cursor)
        if not victim or not cursor.take("(?:also |each |can |must )?suffers?"):
            return None
    match = cursor.take(
        rf"(?:an additional )?(?:({DICE}|one|two|three)|"
        rf"(?:an amount|a number) of) (?:additional )?mortal (?:wounds?|damage)"
    )
    if not match:
        return None
    amount = match[1] or ""
    for _ in range(2):
        if cursor.take(r"equal to (?:the|that) (?:roll|result)(?=[,.;]|$| on | and )"):
            amount = THE_ROLL
        if not victim and cursor.take("on|to"):
            victim = party(cursor)
    if victim is None:
        return None
    if victim.side != "enemy" and "anyone" not in victim.scope.marks:
        cursor.skip_to(r"[,.;]|\band\b")
        return []
    cursor.take(r",? ?in addition to (?:any|the) (?:normal|other) damage")
    scope = Scope(holder=victim) | (ALWAYS if amount else UNSAYABLE)
    return [
        Grant(
            str(number(amount)) if amount.isalpha() else amount if amount == THE_ROLL else amount.replace(" ", ""),
            "mortal",
            scope,
        )
    ]


def expression(roll: Roll | None, outcomes: list[tuple[Band | None, str]]) -> str | None:
    """Dice notation with the exact distribution of the wounds, or None if it can't be written."""
    sure = [amount for band, amount in outcomes if band is None]
    banded = [(band, amount) for band, amount in outcomes if band]
    if not banded:
        if sure == [THE_ROLL] and roll and roll.dice:
            return f"{roll.dice}d{roll.sides}"
        return sure[0] if len(sure) == 1 and sure[0] != THE_ROLL else None
    if sure or roll is None or not roll.dice or len({band.each for band, _ in banded}) > 1:
        return None
    each = banded[0][0].each
    times, summed = (roll.dice, 1) if each else (1, roll.dice)
    if summed > 4:
        return None
    band, amount = banded[0]
    if len(banded) == 1 and amount != THE_ROLL and band.high >= summed * roll.sides:
        if each and amount.isdigit():
            return f"{times}d{roll.sides}cs>={band.low}" + (f"*{amount}" if amount != "1" else "")
        if times == 1:
            test = f"({summed if summed > 1 else ''}d{roll.sides}>={band.low})"
            return test if amount == "1" else f"{test}*({amount})" if "+" in amount else f"{test}*{amount}"
    faces = _faces(_chances(f"{summed}d{roll.sides}"), banded)
    return faces and f"{times if times > 1 else ''}d{{{faces}}}"


def _faces(totals: dict[int, Fraction], banded: list[tuple[Band, str]]) -> str | None:
    """The faces of one die that gives the wounds with the same chances."""
    wounds: dict[int, Fraction] = {}
    for total, chance in totals.items():
        amounts = [amount for band, amount in banded if band.low <= total <= band.high] or ["0"]
        if len(amounts) > 1:
            return None
        for dealt, share in _chances(str(total) if amounts[0] == THE_ROLL else amounts[0]).items():
            wounds[dealt] = wounds.get(dealt, Fraction()) + chance * share
    sides = lcm(*(chance.denominator for chance in wounds.values()))
    if sides > _MOST_FACES:
        return None
    return ",".join(str(dealt) for dealt in sorted(wounds) for _ in range(int(wounds[dealt] * sides)))


def _chances(amount: str) -> dict[int, Fraction]:
    dice, _, plus = amount.partition("+") if "d" in amount else ("0d1", "", amount)
    count, _, sides = dice.partition("d")
    ways = Counter({int(plus or 0): 1})
    for _ in range(int(count or 1)):
        rolled: Counter[int] = Counter()
        for total, many in ways.items():
            rolled.update(dict.fromkeys(range(total + 1, total + int(sides) + 1), many))
        ways = rolled
    return {total: Fraction(many, ways.total()) for total, many in ways.items()}
