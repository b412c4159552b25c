from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from desktop_app.model.basics.errors import InputError
from desktop_app.model.dice.figures import decimal
from desktop_app.model.dice.lab.majority import always_rule, majority_odds, resolve, roll_without_result
from desktop_app.model.dice.lab.prime import prime_table


@pytest.mark.parametrize("p", [5, 7, 11, 13, 197, 199])
def test_prime_dice_have_two_classes(p):
    table = prime_table(p)
    special, other = (2 * p - 1, p - 1) if p % 3 == 1 else (1, p + 1)
    assert {(each.ways, each.cells, each.special) for each in table.classes} == {(special, p, p), (other, p * p - p, 0)}
    assert not table.breaks.any()
    assert f"The {p} special results have {special} way" in table.finding


def test_small_primes_break_the_pattern():
    assert prime_table(2).ways.tolist() == [[4, 0], [0, 4]]
    assert prime_table(3).ways.tolist() == [[3, 0, 6], [3, 3, 3], [3, 3, 3]]
    assert "breaks" in prime_table(3).finding


@pytest.mark.parametrize(("sides", "dice"), [(6, 3), (9, 3), (5, 4), (5, 5), (7, 1), (8, 2)])
def test_prime_table_matches_enumeration(sides, dice):
    rolls = product(range(1, sides + 1), repeat=dice)
    expected = Counter((sum(roll) % sides, sum(face**2 for face in roll) % sides) for roll in rolls)
    table = prime_table(sides, dice)
    assert table.ways.tolist() == [[expected[total, squares] for squares in range(sides)] for total in range(sides)]
    assert table.breaks.any() == (dice != 1)


def test_looking_up_a_roll():
    assert prime_table(7).look_up("3, 4, 5") == (5, 1)
    for typed, cause in (("3 4", "3 faces"), ("3 4 8", "no face 8"), ("3 4 x", "whole number")):
        with pytest.raises(InputError, match=cause):
            prime_table(7).look_up(typed)


def test_majority_reference_values():
    shared = {2: "5/6", 3: "5/9", 4: "25/72", 6: "1585/3888"}
    yes = shared | {5: "0", 8: "48475/279936", 9: "1225/13122", 10: "71785/559872", 12: "3626315/20155392"}
    no = shared | {5: "5/54", 7: "175/648", 8: "98875/279936", 12: "4550315/20155392"}
    odds, strict = majority_odds(6, 1000), majority_odds(6, 12, unrolled_can_win=False)
    assert {n: str(odds.no_result[n]) for n in yes} == yes
    assert {n: str(strict.no_result[n]) for n in no} == no
    assert decimal(odds.no_result[100], 12) == "0.007921837817"
    assert decimal(odds.no_result[712], 13) == "0.0004823544392"
    numerator, denominator = str(odds.no_result[712]).split("/")
    assert (len(numerator), len(denominator), numerator[-9:]) == (549, 552, "669390625")
    assert 6 * odds.each_face(1000) + odds.no_result[1000] == 1


@pytest.mark.parametrize(
    ("can_win", "rules"),
    [
        (True, {2: "n is odd", 3: "3 does not divide n", 4: "n is odd", 6: "n is coprime to 6"}),
        (False, {2: "n is odd", 3: "n is coprime to 6", 4: "n is coprime to 6"}),
    ],
)
def test_when_there_is_always_a_result(can_win, rules):
    for sides in range(2, 13):
        assert always_rule(sides, can_win) == rules.get(sides, "n is 1")
        odds = majority_odds(sides, 30, can_win)
        for dice in range(1, 31):
            counts = roll_without_result(sides, dice, can_win)
            assert (counts is None) == (odds.no_result[dice] == 0)
            if counts:
                assert (len(counts), sum(counts)) == (sides, dice)
                assert resolve(" ".join(map(str, counts)), can_win).winner is None


@pytest.mark.parametrize("can_win", [True, False])
@pytest.mark.parametrize(("sides", "dice"), [(2, 6), (3, 6), (4, 6), (5, 5), (8, 4)])
def test_majority_matches_enumeration(sides, dice, can_win):
    tallies = Counter(tuple(map(roll.count, range(sides))) for roll in product(range(sides), repeat=dice))
    winners = Counter()
    for counts, rolls in tallies.items():
        winners[resolve(str(counts), can_win).winner] += Fraction(rolls, sides**dice)
    odds = majority_odds(sides, dice, can_win)
    assert winners[None] == odds.no_result[dice]
    assert {winners[face] for face in range(1, sides + 1)} == {odds.each_face(dice)}


def test_resolving_counts():
    assert resolve("132,144,120,97,101,118").winner == 2
    tied = resolve("144,144,120,97,101,118")
    assert (tied.winner, tied.scrapped) == (3, {1, 2})
    assert tied.steps[0] == "Faces 1 and 2 tie on 144, so they are scrapped."
    assert (resolve("2 2 0").winner, resolve("2 2 0", unrolled_can_win=False).winner) == (3, None)


def test_experiments_have_limits():
    for call in (lambda: prime_table(500), lambda: majority_odds(6, 1001), lambda: majority_odds(100, 1000)):
        with pytest.raises(InputError):
            call()
