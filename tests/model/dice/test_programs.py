import json
import math
import random
import re
from collections import Counter
from fractions import Fraction
from itertools import islice, pairwise
from pathlib import Path

import icepool
import pytest

import desktop_app
from desktop_app.model.basics.errors import InputError
from desktop_app.model.dice.evaluation import evaluate
from desktop_app.model.dice.notation.remarks import NotationError
from desktop_app.model.dice.programs import columns, dealing, running, small_pools
from desktop_app.model.dice.programs.cases import Cases
from tests.model.dice.enumeration import Refused, random_expression
from tests.model.dice.program_enumeration import Programs

CASES = json.loads((Path(__file__).parents[2] / "cases" / "dice-programs.json").read_text(encoding="utf-8"))
PIECES = (
    'a a b n a= = ; ; if then else and or not ? : for ..  1..3 , " "Hit" high( low( count( match( run( ( ) ) { } '
    "d d6 3d4 2d4! kh1 0 1 2 -1 / * + >= < adv # [x] _ é & 99999999999999999999999"
)


def chances(text):
    return desktop_app.evaluate_dice(text).pmf


def refusal(text):
    with pytest.raises(NotationError) as caught:
        evaluate(text)
    return caught.value


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["expression"][:40])
def test_case_matches_exactly(case):
    result = desktop_app.evaluate_dice(case["expression"])
    assert result.sweep == case.get("sweep")
    assert list(result.rows) == [row["value"] for row in case.get("rows", ())]
    for found, row in zip(result.rows.values() or [result], case.get("rows", [case]), strict=True):
        assert {str(outcome): str(chance) for outcome, chance in found.pmf.items()} == row["pmf"]
        assert found.mean == (row["mean"] and Fraction(row["mean"]))


@pytest.mark.parametrize("seed", range(4))
def test_programs_match_enumeration(seed, monkeypatch):
    monkeypatch.setattr(running, "_MANY_PAIRS", [0, 3000][seed % 2])
    rng, compared = random.Random(seed), 0
    for _ in range(150):
        text, listed = Programs(rng).program()
        try:
            expected = listed()
        except Refused:
            assert "divisor" in str(refusal(text)), text
        except OverflowError:
            continue
        else:
            assert chances(text) == expected, text
            compared += 1
    assert compared > 100


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("a = d6; a = 6", "d6=6"),
        ("/r A = d20; a + 5 adv # sword; for n = 1", "d20adv+5"),
        ("r = d6; 2d6r1 + r - r", "2d6r1"),
        ("f = d6[a;b]; 4df + f - f", "4dF"),
        ("p = 3d6; q = p; high(q) + p - q", "3d6kh1"),
        ("p = 5d10cs>=6; p + 0 * high(p)", "5d10cs>=6"),
        ("p = 3d6!!; high(p) + low(p)+ high(p, 2)", "3d6!!"),
        ("p = 2d(d4); high(p) + low(p)", "2d(d4)"),
        ("t = 5; count(12d10 >= t)", "12d10cs>=5"),
        ("high(200d100, 3)", "200d100kh3kl1"),
        ("count(40d10 > d2 * 10)", "0"),
        ("not not not d2 - 1", "d2-1"),
        ('w = d6 > 4 ? "Hit" : "Miss"; w = "Hit"', "d6>4"),
        ("if d2 = 3 then d0 + 1/0 + 5d4x10 + 2000d10000 + count(2d6 > 1/0) else d6", "d6"),
        ('if 0 then "Never" else d6', "d6"),
        ("a = d4 - 1; a <> 0 and 6 / a > 2", "d4<=2"),
        ("n = d4 - 2; if n < 0 then 0 else (n)d6", "(max(0,d4-2))d6"),
        ("100d100 + (d2 = 1 ? 100d100 : 0)", "(100*d2)d100"),
        ("1?" * 30 + "d6" + ":0" * 30, "d6"),
        ("0?1:" * 240 + "d6", "d6"),
        ("a=d2;" + "+".join("a" * 490), "490*d2"),
        ("a=d2;" + "(not " * 29 + "a-1" + ")" * 29, "d2-1"),
    ],
    ids=lambda text: text[:30],
)
def test_spellings_of_one_roll(text, same):
    assert chances(text) == chances(same)


def test_large_pools_agree_with_icepool():
    pool = icepool.d10.pool(12)
    for text, die in (("match(12d10)", pool.largest_count()), ("run(12d10)", pool.largest_straight())):
        assert chances(text) == dict(zip(die.outcomes(), die.probabilities(), strict=True))


def test_shared_birthdays():
    assert chances("match(60d365)")[1] == Fraction(math.perm(365, 60), 365**60)
    assert chances("match(9d7)") == chances("p = 9d7; match(p) + 0 * p")


def test_words_keep_their_order_and_case():
    assert list(chances('a = d3; a = 3 ? "Zed" : a = 9 ? "Never" : a = 2 ? “alpha” : "Mid"')) == ["Zed", "alpha", "Mid"]


def test_the_most_joint_cases_are_worked_out():
    assert chances("a = d2000; b = d1000; a > b and a + b > 0")[1] == Fraction(1_499_500, 2_000_000)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("a = 10d10; b = 10d10; high(a) > high(b)", "8,533,694,884"),
        ("a = d1000; b = d1000; c = d3; a + b + c", "3,000,000"),
        ("p = 20d10; match(p)", "10,015,005"),
    ],
)
def test_too_many_joint_cases_are_refused_with_the_count_before_any_is_listed(text, count, monkeypatch):
    monkeypatch.delattr(Cases, "crossed")
    assert f"{count} joint cases" in str(refusal(text))


@pytest.mark.parametrize(
    ("text", "place", "words", "offers"),
    [
        ("x = d6; x + 1", "x", "can't be a name", []),
        ("MAX = d6; 1", "MAX", "can't be a name", []),
        ("d6 + 1 for d = 1..2", "d", "can't be a name", []),
        ("a1 = d6; 1", "a1", "only letters", []),
        ("a = d6; a = d8; a", "a", "twice", []),
        ("fire = d6; fier + 1", "fier", "not a name", ["fire = d6; fire + 1"]),
        ("a = d6", "", "say what", ["a = d6; a"]),
        ("a = d6; a;", ";", "semicolon", ["a = d6; a"]),
        ("nd6 for n = 1..3", "nd", "brackets", ["(n)d6 for n = 1..3"]),
        ("n = d4; 2d n", "n", "brackets", ["n = d4; 2d (n)"]),
        ("if d6 > 3 then 1", "", '"else"', ["if d6 > 3 then 1 else 0"]),
        ("d6 > 3 ? 1", "", '":"', ["d6 > 3 ? 1 : 0"]),
        ("d6>3 && d8>3", "&", "operator", ["d6>3 and d8>3"]),
        ("1 + if d2 then 1 else 0", "if", "brackets", []),
        ('d2 = 1 ? "Hit" : 0', 'd2 = 1 ? "Hit" : 0', "all words", []),
        ('n ? "Hit" : 0 for n = 0..1', 'n ? "Hit" : 0', "all words", []),
        ('"Hit" + 1', '"Hit"', "number is needed", []),
        ('"Hit', '"', "closing quote", ['"Hit"']),
        ("a = d6 + 1; high(a)", "a", "reads dice", []),
        ("high(d6, d8)", "d", "place", ["max(d6, d8)"]),
        ("count(5d6)", ")", "a test", []),
        ("count(5d6, 6)", ",", "a test", ["count(5d6 = 6)"]),
        ("highest(3d6)", "highest", "not part", ["high(3d6)"]),
        ("p = 3d6; min(p)", "min(p)", "lowest die", ["p = 3d6; low(p)"]),
        ("p = 3d6; p kh1", "kh", "dice themselves", []),
        ("if d20 > 9 then Hit else Near miss", "Hit", "quotes", ['if d20 > 9 then "Hit" else "Near miss"']),
        ("d20 > 9 ? 'Hit' : 'Miss'", "'", "double quotes", ['d20 > 9 ? "Hit" : "Miss"']),
        ("dmg = d8; d20 > 9 ? dmgg : 0", "dmgg", "not a name", ["dmg = d8; d20 > 9 ? dmg : 0"]),
        ("(n)d6 + t for n = 1..3 for t = 4..6", "t", "one sweep", []),
        ("a = d4; 12 / (a - 1) + a", "a - 1", "divisor", []),
        ("d(s) for s = 0..2", "s", "With s = 0", []),
        ("n for n = 1..201", "1..201", "200 values", []),
        ("n for n = 1 to 3", " to ", "two dots", ["n for n = 1..3"]),
        ("n for n in 1..3", "in", '"="', ["n for n = 1..3"]),
        ("10d6>5 and 9d6>4", ">5", "count", ["10d6cs>=5 and 9d6cs>=4", "10d6cs>5 and 9d6cs>4", "(10d6)>5 and (9d6)>4"]),
    ],
)
def test_error_points_at_its_place_and_offers_fixes(text, place, words, offers):
    error = refusal(text)
    assert (error.span.of(text), [offer.text for offer in error.alternatives]) == (place, offers)
    assert words in error.reason


@pytest.mark.parametrize(
    "text", ["p = 1000d3; match(p) + p", "p = 900d3; high(p) - low(p)", "p = 200d4; count(p > d4)"]
)
def test_a_heavy_pool_is_refused_before_its_rolls_are_dealt(text, monkeypatch):
    dealt, moves = [], dealing._Dealer._moves
    monkeypatch.setattr(dealing._Dealer, "_moves", lambda *args: dealt.append(args) or moves(*args))
    assert "too big" in str(refusal(text))
    assert len(dealt) <= 1


def test_a_heavy_sweep_is_refused_after_a_few_of_its_values(monkeypatch):
    asked = []
    monkeypatch.setattr(running, "joint_answers", lambda *args: asked.append(args) or dealing.joint_answers(*args))
    assert "too big" in str(refusal("p = (n)d3; match(p) + p for n = 80..220"))
    assert len(asked) < 10


@pytest.mark.parametrize("seed", range(2))
def test_short_cuts_give_the_same_ways(seed, monkeypatch):
    rng, texts = random.Random(seed), []
    questions = [
        "p",
        "match(p)",
        "run(p)",
        "high(p)",
        "high(p,2)",
        "high(p,9)",
        "low(p)",
        "low(p,3)",
        "count(p>=3)",
        "count(p=1)",
    ]
    for _ in range(100):
        die = rng.choice(["6", "1", "8", "4r1", "F", "{1,2,2,4,5,9}", "6min3", "6cs>=4df1", "3!!depth1"])
        asked = enumerate(rng.sample(questions, rng.randint(1, 4)))
        texts.append(f"p = {rng.randint(1, 8)}d{die}; " + "+".join(f"{100**place}*{each}" for place, each in asked))
        texts.append(Programs(rng).program()[0])

    def ways(text):
        try:
            return [list(odds.items()) for odds in evaluate(text).results]
        except NotationError:
            return None

    monkeypatch.setattr(columns, "_LONG", 0)
    monkeypatch.setattr(running, "_BATCH", 7)
    quick = list(map(ways, texts))
    monkeypatch.undo()
    monkeypatch.setattr(columns, "_LONG", 10**9)
    monkeypatch.setattr(small_pools, "_MOST_DICE", 0)
    assert quick == list(map(ways, texts))
    assert sum(map(bool, quick)) > 150


@pytest.mark.parametrize(
    "text", ["d2r<=2", "d2r1!", "(d4r4)d6d3", "6/(d2>0)", "d6r1>3", "0d6k0", "9d10000k1", "2d6! >= 13"]
)
def test_another_meaning_is_offered_only_if_it_works(text):
    for note in evaluate(text).notes:
        assert not note.alternative or evaluate(note.alternative.text).results


def test_names_cannot_square_a_number_without_end():
    names = ["n" + "_" * length for length in range(15)]
    text = "n = 99; " + "".join(f"{new} = {old}*{old}; " for old, new in pairwise(names))
    assert "digits" in str(refusal(text + names[-1]))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("d20 = 20 or d20 + 5 >= 15", "roll = d20; roll = 20 or roll + 5 >= 15"),
        ("/r (1d20=20)*2d6 + (d20>9)*2d6", "roll = 1d20; (roll=20)*2d6 + (roll>9)*2d6"),
        ("if d6 > 3 then d6 else 0", "roll = d6; if roll > 3 then roll else 0"),
        ("d6 > d6", None),
        ("d6 >= 4 and d6 >= 4", None),
        ("if d20 > 9 then d8 + d8 else d8", None),
        ("a = d6; b = d6; a > 2 and b > 3", None),
    ],
)
def test_a_die_written_twice_is_offered_as_one_roll(text, named):
    offers = [note.alternative.text for note in evaluate(text).notes if "is written" in note.message]
    assert offers == ([named] if named else [])


@pytest.mark.parametrize("text", ["d20cs>19", "1d20cf1", "2d20kh1cs20", "d20advcs>=19", "d100cs<=5"])
def test_criticals_are_mentioned_where_they_may_be_meant(text):
    assert "criticals" in evaluate(text).reading


@pytest.mark.parametrize("text", ["10d6cs>=5", "3d20cs20", "d6cs>=4", "{d8,d6}cs6", "(n)d6cs6 for n = 1..2"])
def test_a_count_of_successes_is_not_advised_against(text):
    assert "leave it out" not in evaluate(text).reading


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a = d6; a > 2 and not a = 6", "The result: 1 if a is above 2 and a is not 6, otherwise 0."),
        ("p = 4d6kh3; p - low(p)", "Let p be the highest 3 of 4 six-sided dice, rolled once."),
        ('high(3d6, 2) = 6 ? "Hit" : "Miss"', "If the second highest die in 3 six-sided dice is equal to 6,"),
        ("(n)d6!depth1 for n = 1..2", "depth 1 cuts (n)d6!depth1 short is at most 5.5%"),
    ],
)
def test_reading(text, words):
    assert words in evaluate(text).reading


@pytest.mark.parametrize(("text", "words"), [('"Hit"', "gives words"), ("d(n) for n = 2, 3", "n = 2;")])
def test_what_takes_one_distribution_of_numbers_says_so(text, words):
    with pytest.raises(InputError, match=words):
        _ = evaluate(text).odds


def fuzzed(rng, pieces):
    if rng.random() < 0.25:
        return rng.choice(["", "a = 2d4; "]) + rng.choice(["", " "]).join(rng.choices(pieces, k=rng.randint(1, 8)))
    text = Programs(rng).program()[0] if rng.random() < 0.8 else random_expression(rng, 1)[0]
    place = rng.randrange(len(text))
    text = text[:place] + rng.choice(pieces) + text[place + rng.randint(0, 2) :]
    return text + rng.choice(["", "", " for n = -1..2"])


@pytest.mark.parametrize("seed", range(3))
def test_any_text_gives_odds_or_a_placed_error_and_every_offer_works(seed):
    rng, rolled, offered = random.Random(seed), 0, 0
    for _ in range(700):
        text = fuzzed(rng, PIECES.split(" "))
        try:
            result = evaluate(text)
        except NotationError as error:
            assert 0 <= error.span.start <= error.span.end <= len(text), text
            offers = error.alternatives
        else:
            assert all(sum(odds.weights) == odds.total for odds in result.results), text
            offers, rolled = [note.alternative for note in result.notes if note.alternative], rolled + 1
        offered += sum(bool(evaluate(offer.text).results) for offer in offers)
    assert rolled > 20
    assert offered > 20


def test_several_questions_about_one_pool_match_enumeration():
    rng = random.Random(9)
    for _ in range(400):
        programs = Programs(rng)
        (text, pool), programs.pools = programs.pool(0), ["p"]
        drawn = (programs.query(0) for _ in range(99))
        queries = list(islice((each for each in drawn if re.fullmatch(r"\w*\(p[^(d]*", each[0])), rng.randint(2, 4)))
        text = f"p = {text}; " + " + ".join(f"{100**place} * {query}" for place, (query, _) in enumerate(queries))
        expected = Counter()
        for roll, chance in pool({}).items():
            expected[sum(100**place * min(read({"p": roll})) for place, (_, read) in enumerate(queries))] += chance
        assert chances(text) == expected, text
