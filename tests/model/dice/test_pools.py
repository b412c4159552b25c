"""The short cuts for large pools, each against the plain way or a closed form."""

import random
from fractions import Fraction
from math import comb, inf

import icepool

from desktop_app.model.basics.errors import InputError
from desktop_app.model.dice.evaluation import evaluate
from desktop_app.model.dice.exact import growing, one_end


def chances(text):
    return evaluate(text).odds.fractions()


def random_pool(generator):
    pick = generator.choice
    die = pick(["4", "6", "9", "F", "{2,4,6,8,12,14}", "{-3..2,2,3}", "{0..3}"]) + pick(["", "", "r1", "r3", "min2"])
    explosion = pick(["", "!!depth2", "!depth2", "!>=3depth3", "!<3depth2", "!1depth1", "xo"])
    selections = "".join(f"{pick(['kh', 'kl', 'dl', 'dh'])}{generator.randrange(5)}" for _ in range(pick([1, 1, 2])))
    return f"{pick([1, 2, 3, 5, 6, '(d4)'])}d{die}{explosion}{selections}{pick(['', '', '', 'cs>=3', 'cs>3df1'])}"


def test_short_cuts_agree_with_the_plain_way(monkeypatch):
    generator, compared = random.Random(1), 0
    monkeypatch.setattr(one_end, "_stretch_cost", lambda *_, **__: -1)
    for text in [random_pool(generator) for _ in range(400)]:
        results = []
        for threshold in (inf, 0):
            monkeypatch.setattr(one_end, "_WORTH_STRETCHES", threshold)
            monkeypatch.setattr(growing, "_FEW_MAKEUPS", threshold)
            try:
                results.append(chances(text))
            except InputError:
                results.append(None)
        assert results[0] == results[1], text
        compared += results[0] is not None
    assert compared > 300


def test_dropping_one_of_four_wide_dice():
    odds, sides = evaluate("4d10000kh3").odds, 10_000
    lowest = Fraction(sum(face**4 for face in range(1, sides + 1)), sides**4)
    assert odds.mean == 2 * (sides + 1) - lowest
    assert (odds.weights[0], odds.weights[-1], odds.total) == (1, 4 * (sides - 1) + 1, sides**4)


def test_wide_dice_in_several_stretches_agree_with_icepool():
    die = icepool.d(20).explode(depth=2).lowest(8, 5)
    assert chances("8d20!!depth2kl5") == dict(zip(die.outcomes(), die.probabilities(), strict=True))


def test_keeping_three_of_many_exploding_dice():
    # Each starting die gives k sixes with chance (5/6)(1/6)^k, so their number is negative binomial.
    under_three_sixes = sum(comb(199 + k, k) * Fraction(5, 6) ** 200 / 6**k for k in range(3))
    assert chances("200d6!kh3")[18] == 1 - under_three_sixes


def test_dropping_three_of_many_exploding_dice():
    whole, dropped, kept = (evaluate(f"20d10!>=8{end}").odds for end in ("", "kl3", "dl3"))
    assert kept.mean == whole.mean - dropped.mean
    assert kept.chance(17) == Fraction(1, 10**20)
