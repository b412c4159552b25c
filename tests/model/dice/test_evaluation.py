import json
from fractions import Fraction
from pathlib import Path

import icepool
import pytest

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import Cancelled, watched
from desktop_app.model.dice.evaluation import evaluate
from desktop_app.model.dice.exact.steps import PlannedStep
from desktop_app.model.dice.limits import MAX_WORK
from desktop_app.model.dice.notation.guide import CHEAT_SHEET, EXAMPLES, GALLERY
from desktop_app.model.dice.notation.remarks import NotationError

CASES = Path(__file__).parents[2] / "cases"
ROLLED = json.loads((CASES / "dice.json").read_text(encoding="utf-8"))
REFUSED = json.loads((CASES / "dice-refused.json").read_text(encoding="utf-8"))
# The start of a refused case's reason -> words that its message must have.
CAUSES = {
    "empty": "empty",
    "malformed: no sides": "number of sides",
    "malformed: ends in an operator": "ends here",
    "malformed: bracket not closed": "not closed",
    "malformed: a space": "operator",
    "malformed: an operator": "operator",
    "malformed: chained": "chained",
    "loose words": '"fire"',
    "a label must": "AnyDice",
    "program text": '"len"',
    "penetrating": "Penetrating",
    "one-member": "one-member",
    "zero-sided": "at least 1 side",
    "no faces": "no faces",
    "the size can be zero": "at least 1 side",
    "the count can be negative": "negative",
    "never-ending": "never end",
    "explodes on every": "every face",
    "the divisor": "divisor can be zero",
    "count or total": "(10d6)>5",
    "no face explodes": "5d4*10",
    "no face is re-rolled": "1d20ro<=1",
    "drops every die": "(2d4)d6",
    "cs with cf": "criticals",
    "far past the limits: dice": "2,000 dice",
    "far past the limits: sides": "10,000 sides",
    "far past the limits: about": "100,000 different values",
    "far past the limits: values": "100,000 different values",
    "far past the limits: depth": "depth can be 100",
    "nested": "nested 30",
    "too long": "1,000 characters",
}


def chances(text):
    return evaluate(text).odds.fractions()


def refusal(text):
    with pytest.raises(NotationError) as caught:
        evaluate(text)
    return caught.value


@pytest.mark.parametrize("case", ROLLED, ids=lambda case: case["expression"])
def test_case_matches_exactly(case):
    odds = evaluate(case["expression"]).odds
    if "pmf" in case:
        assert [(str(total), str(odds.chance(total))) for total in odds.outcomes] == list(case["pmf"].items())
    else:
        assert {total: str(odds.chance(int(total))) for total in case["points"]} == case["points"]
    assert str(odds.mean) == case["mean"]
    assert sum(odds.weights) == odds.total


@pytest.mark.parametrize("case", REFUSED, ids=lambda case: case["why"])
def test_case_is_refused_with_its_cause(case):
    (cause,) = (words for start, words in CAUSES.items() if case["why"].startswith(start))
    assert cause in str(refusal(case["expression"]))


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("\ufeff/GMROLL 2D6 ÷ 2", "2d6/2"),
        ("d6 !>=4", "d6!>=4"),
        ("d6x5", "d6!5"),
        ("d6 x5", "d6*5"),
        ("d6×5", "d6*5"),
        ("d6≠5", "d6<>5"),
        ("d6!==5", "d6!5"),
        ("d6! =5", "(d6!)=5"),
        ("d6r!=5", "d6r<>5"),
        ("d6r >= 5", "d6r5r6"),
        ("8d6d4", "8d6kh4"),
        ("d20+d4adv", "d20+2d4kh1"),
        ("d4+(d20+d20) adv # note", "d4+2d20kh1+d20"),
        ("2d20+d20 dis", "2d20+2d20kl1"),
        ("{d20,d20}kl1 adv", "min(2d20kh1,d20)"),
        ("d20 adv + 5", "2d20kh1+5"),
        ("4d6kh3r1", "4d6r1kh3"),
        ("5d10f1cs>7", "5d10cs>7df=1"),
        ("4dfdl1", "4d{-1..1}kh3"),
        ("d%%10", "d10-1"),
        ("2modd6", "2%d6"),
        ("d666", "100*d6+10*d6+d6"),
        ("(d6/2)d(4.5)", "(d6//2)d4"),
        ("--d6[a # b][(c)]", "d6"),
        ("d6min5max3", "3"),
        ("d6rr6!", "d5"),
        ("d6!depth0", "d6"),
        ("2d20dl1>=15", "(2d20kh1)>=15"),
        ("d6/({d6,d6+1}kh1-1)", "d6/(max(d6,d6+1)-1)"),
        ("+".join(["1"] * 500), "500"),
        ("(" * 30 + "d6" + ")" * 30, "d6"),
        ("(" * 29 + "d2" + ")d(d2)kh1" * 29 + "*0", "0"),
    ],
    ids=lambda text: text[:30],
)
def test_spellings_of_one_roll(text, same):
    assert chances(text) == chances(same)


@pytest.mark.parametrize(
    ("text", "place", "offers"),
    [
        ("d6!>d8", "d", []),
        ("d6x 5", "5", ["d6x+5", "d6x5"]),
        ("\ufeff2d6\u200b + fire", "fire", []),
        ("d20 advantage", "advantage", ["d20 adv", "d20 # advantage"]),
        ("flor(d6/2)", "flor", ["floor(d6/2)"]),
        ("2w6", "w", ["2d6"]),
        ("2(d6)", "(", ["2*(d6)"]),
        ("d6 adv", "adv", ["d6adv"]),
        ("2d20adv", "adv", ["2d20kh1"]),
        ("2d20k", "", ["2d20kh"]),
        ("d{6..1}", "6..1", ["d{1..6}"]),
        ("3#d20", "#", ["3 #d20"]),
        ("d20+@str", "@", []),
        ("1.5d6", "1.5", []),
        ("d6r1rr2", "rr2", []),
        ("d6df1", "df1", []),
        ("d6xo depth 2", "depth 2", []),
        ("d6min2min3", "min3", ["d6min2"]),
        ("d2rr1!", "!", []),
        ("d(d6)r5", "r5", []),
        ("(d6,d8)!", "!", []),
        ("max(3d6)", "max(3d6)", ["high(3d6)"]),
        ("1+2d6[fire] >= 5", ">= 5", ["1+2d6cs>=5[fire]", "1+(2d6)[fire] >= 5"]),
        ("{d6,d8}>30", ">30", ["{d6,d8}cs>=30", "{d6,d8}cs>30", "({d6,d8})>30"]),
        ("d6/({d6,d6+1}kh1-2)", "{d6,d6+1}kh1-2", []),
    ],
)
def test_error_points_at_its_place_and_offers_fixes(text, place, offers):
    error = refusal(text)
    assert text[error.span.start : error.span.end] == place
    assert [alternative.text for alternative in error.alternatives] == offers


@pytest.mark.parametrize(
    "text",
    ["2000d100", "d1000*d1000", "d10000%d10000", "2000d10000kh9", "1000d100kh999", "2000d6!kh3", "d(d10000)", "999d9!"],
)
def test_heavy_input_is_refused_before_any_work(text, monkeypatch):
    solve = PlannedStep.solve

    def solve_if_trivial(step):
        assert not 0.01 < step.whole_cost <= MAX_WORK
        return solve(step)

    monkeypatch.setattr(PlannedStep, "solve", solve_if_trivial)
    assert "too big" in str(refusal(text))


@pytest.mark.parametrize(
    ("text", "theirs"),
    [
        ("30d8dl7dh9", lambda: icepool.d(8).pool(30)[7:-9].sum()),
        ("25d12kl9", lambda: icepool.d(12).lowest(25, 9)),
        ("12d6!!depth3kh5", lambda: icepool.d(6).explode(depth=3).highest(12, 5)),
        (
            "{2d6,d12,d12,3d4,d20}kh3",
            lambda: icepool.highest(2 @ icepool.d6, *[icepool.d12] * 2, 3 @ icepool.d4, icepool.d20, keep=3),
        ),
        ("40d7-15d9*2", lambda: 40 @ icepool.d(7) - (15 @ icepool.d(9)) * 2),
    ],
)
def test_large_rolls_agree_with_icepool(text, theirs):
    die = theirs()
    assert chances(text) == dict(zip(die.outcomes(), die.probabilities(), strict=True))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4d6kh3+2", "The total of the highest 3 of 4 six-sided dice plus 2."),
        ("2d6ro<3", "re-roll 1 or 2 once"),
        ("10d6cs>4", "showing 5 or 6"),
        ("d6! depth 2", "depth 2 cuts d6! depth 2 short is 1 in 216."),
        ("2d6xo", "short is 5.5%."),
        ("d1000!depth50", "short is 1.0e-153."),
        ("2d6r1r2", "(write 2d6rr1rr2)"),
        ("3d6!>5", "(write 3d6!>=5)"),
        ("d20cs>19", "only marks criticals"),
        ("10d4d6", "(write (10d4)d6)"),
        ("4d6k3", "Avrae"),
        ("2d6!=5", "(write (2d6) != 5)"),
        ("3d6x5", "(write 3d6*5)"),
        ("d6!2", "(write d6! depth 2)"),
        ("d66", "(write d(66))"),
        ("2d(d6)", "(write 2d6)"),
        ("d6/2", "keep the fraction"),
        ("2d6>=7", "(write 2d6cs>=7)"),
    ],
)
def test_reading(text, words):
    assert words in evaluate(text).reading


def test_every_example_rolls():
    texts = [text for _, rows in EXAMPLES for text in rows] + [
        text for rows in CHEAT_SHEET.values() for text, _ in rows
    ]
    texts += [text for _, _, text in GALLERY]
    assert all(len(odds.outcomes) > 1 for text in texts for odds in evaluate(text).results)


def test_statistics_are_exact():
    odds, other = evaluate("3d6").odds, evaluate("d20").odds
    assert (odds.variance, odds.percentile(50), odds.percentile(0), odds.percentile(100)) == (
        Fraction(35, 4),
        10,
        3,
        18,
    )
    assert float(odds.deviation) == pytest.approx(8.75**0.5)
    assert odds.versus(other) == (2052, 216, 2052)
    assert evaluate("d20").odds.versus(evaluate("d4").odds) == (6, 4, 70)


def test_chances_below_float_range_stay_possible_on_charts():
    distribution = evaluate("1000d6").odds.distribution
    assert distribution.exactly(1000) > 0
    assert distribution.at_most(5999) < 1
    assert distribution.mean == pytest.approx(3500)


def test_huge_totals_are_exact_but_not_charted():
    odds = evaluate("d2*" + "1" + "0" * 30).odds
    assert list(odds.outcomes) == [10**30, 2 * 10**30]
    with pytest.raises(InputError, match="too large to chart"):
        _ = odds.distribution


def test_long_work_can_be_cancelled():
    calls = []

    def watcher(done):
        calls.append(done)
        if len(calls) == 40:
            raise Cancelled

    with watched(watcher), pytest.raises(Cancelled):
        evaluate("100d100kh50")
