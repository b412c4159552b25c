"""Writes the mortal wounds that a text deals as dice notation with their exact distribution."""

from collections import Counter
from fractions import Fraction
from math import lcm

from desktop_app.model.abilities.grammar.cursor import pattern
from desktop_app.model.abilities.grammar.meaning import THE_ROLL, Band, Gate, Grant, Roll, Scope
from desktop_app.model.abilities.grammar.results.receivers import Draft, in_words, mortal_draft
from desktop_app.model.abilities.grammar.who.names import negated

_MOST_FACES = 300
_Outcome = tuple[Band | None, str]  # On these results, so many wounds.


def harm_drafts(harms: list[Grant], variations: list[Grant]) -> tuple[list[Draft], bool]:
    """The effects of the harms that go by one roll, and whether they say all of it.

    A variation, such as "add 1 to the roll if...", makes two effects that exclude each other.
    """
    if len(harms) == 1 and "more" in harms[0].scope.marks:  # It adds to what another rule deals.
        harms = [harms[0]._replace(scope=harms[0].scope.unmarked("more"))]
    plain = [one for one in harms if not {"instead", "more"} & set(one.scope.marks)]
    if not plain or not all(one.phrase for one in plain):
        return [], False
    variations = variations + [one for one in harms if one not in plain]
    scope = plain[0].scope
    marks = {mark for harm in plain for mark in harm.scope.marks}
    outcomes = [(harm.scope.band, harm.phrase) for harm in plain]
    most = max(harm.scope.most for harm in harms)
    dice = _expression(scope.roll, outcomes, most)
    unsure = {"unsayable", "struck", "attacker", "frame", "more"} | ({"on the roll"} if scope.roll else set())
    resultless = "just rolled" in marks and any(band is None and amount != THE_ROLL for band, amount in outcomes)
    if not dice or marks & unsure or resultless:
        return [], False
    first = mortal_draft(dice, scope)
    whole = not (most and scope.roll and scope.roll.per)
    varied = _varied(scope.roll, outcomes, variations[0]) if len(variations) == 1 else None
    other = varied and _expression(*varied, most)
    if not other:
        return [first], whole and not variations
    extra = variations[0].scope
    known = scope.gates + (scope.holder.scope.gates if scope.holder else ())
    gates = [gate for gate in extra.gates if gate.words and gate not in known and not gate.is_result]
    facts = [one for one in extra.facts if one not in scope.facts]
    if not gates and not facts:
        return [mortal_draft(other, scope)], whole
    if not gates and len(facts) == 1 and facts[0][:2] == ("enemy", "keyword"):
        halves = ((dice, facts[0]._replace(value=negated(facts[0].value))), (other, facts[0]))
        return [mortal_draft(each, scope | Scope(facts=(test,))) for each, test in halves], whole
    words = gates[-1].words if gates else f"{'target ' * (facts[-1].side == 'enemy')}{in_words(facts[-1].value)}"
    choice = Scope(choice=f"roll {scope.roll}")
    return [mortal_draft(dice, scope | choice), mortal_draft(other, scope | choice, Gate(words))], whole


def _varied(roll: Roll | None, outcomes: list[_Outcome], change: Grant) -> tuple[Roll | None, list[_Outcome]] | None:
    if change.on == "mortal":
        if len(outcomes) > 1 or "instead" not in change.scope.marks or "unsayable" in change.scope.marks:
            return None
        return roll, [(change.scope.band or outcomes[0][0], change.phrase)]
    if roll is None or not change.phrase or "unsayable" in change.scope.marks:
        return None
    if change.phrase.endswith(" more"):
        plain = all("+" not in amount for _, amount in outcomes)
        return (roll, [(band, f"{amount}+{change.phrase[0]}") for band, amount in outcomes]) if plain else None
    if dice := pattern(r"(\d+)d(\d)").fullmatch(change.phrase):
        return roll._replace(dice=int(dice[1]), sides=int(dice[2])), outcomes
    return roll._replace(plus=int(change.phrase)), outcomes


def _expression(roll: Roll | None, outcomes: list[_Outcome], most: int) -> str | None:
    dice = _wounds(roll, outcomes)
    if dice and roll and roll.after:
        first, band = roll.after
        test = None if roll.per else _wounds(first, [(band, "1")])
        dice = test and f"{test}*({dice})"
    return f"min({most}, {dice})" if dice and most and not (roll and roll.per) else dice


def _wounds(roll: Roll | None, outcomes: list[_Outcome]) -> str | None:
    sure = [amount for band, amount in outcomes if band is None]
    banded = [(band, amount) for band, amount in outcomes if band]
    if not banded:
        if sure == [THE_ROLL] and roll and roll.dice:
            return f"{roll.dice}d{roll.sides}" + (f"+{roll.plus}" if roll.plus > 0 else "") if roll.plus >= 0 else None
        return sure[0] if len(sure) == 1 and THE_ROLL not in sure[0] else None
    if sure or roll is None or not roll.dice or len({band.each for band, _ in banded}) > 1:
        return None
    times, summed = (roll.dice, 1) if banded[0][0].each else (1, roll.dice)
    if summed > 4:
        return None
    if len(banded) == 1 and (simple := _one_result(roll, *banded[0])):
        return simple
    faces = _faces({total + roll.plus: chance for total, chance in _chances(f"{summed}d{roll.sides}").items()}, banded)
    return faces and f"{times if times > 1 else ''}d{{{faces}}}"


def _one_result(roll: Roll, band: Band, amount: str) -> str | None:
    """The short and familiar way to write "on a 4+"."""
    low, highest = band.low - roll.plus, roll.sides * (1 if band.each else roll.dice)
    if band.low == band.high == 1 and (roll.dice, roll.plus) == (1, 0) and THE_ROLL not in amount:
        return f"(d{roll.sides}=1)*({amount})"
    if THE_ROLL in amount or band.high - roll.plus < highest or not 1 < low <= highest:
        return None
    if band.each and amount.isdigit():
        return f"{roll.dice}d{roll.sides}cs>={low}" + (f"*{amount}" if amount != "1" else "")
    if roll.dice > 1 and (band.each or low <= roll.sides):  # The notation refuses 2d6>=4, as it could count dice.
        return None
    test = f"({roll.dice if roll.dice > 1 else ''}d{roll.sides}>={low})"
    return test if amount == "1" else f"{test}*({amount})" if "+" in amount else f"{test}*{amount}"


def _faces(totals: dict[int, Fraction], banded: list[tuple[Band, str]]) -> str | None:
    """The faces of one die that gives the wounds with the same chances."""
    wounds: dict[int, Fraction] = {}
    for total, chance in totals.items():
        amounts = [amount for band, amount in banded if band.low <= total <= band.high] or ["0"]
        if len(amounts) > 1:
            return None
        for dealt, share in _chances(amounts[0].replace(THE_ROLL, str(max(0, total)))).items():
            wounds[dealt] = wounds.get(dealt, Fraction()) + chance * share
    sides = lcm(*(chance.denominator for chance in wounds.values()))
    if sides > _MOST_FACES:
        return None
    return ",".join(str(dealt) for dealt in sorted(wounds) for _ in range(int(wounds[dealt] * sides)))


def _chances(amount: str) -> dict[int, Fraction]:
    terms = amount.split("+")
    count, _, sides = (terms.pop(0) if "d" in amount else "0d1").partition("d")
    ways = Counter({sum(map(int, terms)): 1})
    for _ in range(int(count or 1)):
        rolled: Counter[int] = Counter()
        for total, many in ways.items():
            rolled.update(dict.fromkeys(range(total + 1, total + int(sides) + 1), many))
        ways = rolled
    return {total: Fraction(many, ways.total()) for total, many in ways.items()}
