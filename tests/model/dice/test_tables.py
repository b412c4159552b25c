from fractions import Fraction

import pytest

from desktop_app.model.dice.evaluation import evaluate
from desktop_app.model.dice.figures import (
    brief,
    chance_decimal,
    decimal,
    exact_percent,
    numbers_text,
    scientific,
    ways_decimal,
    ways_percent,
)
from desktop_app.model.dice.lab.tables import middle_bands, total_row, twins
from desktop_app.model.dice.lab.work import show_work

THREE_D6 = evaluate("3d6").odds


def percents(text):
    return [f"{figure}%" for figure in text.split()]


def test_the_3d6_table():
    rows = [total_row(THREE_D6, index) for index in range(16)]
    at_most = percents("0.46 1.85 4.63 9.26 16.20 25.93 37.50 50.00 62.50 74.07 83.80 90.74 95.37 98.15 99.54 100.00")
    decimals = ["0.0046", "0.0139", "0.0278", "0.0463", "0.0694", "0.0972", "0.1157", "0.1250"]
    halves = percents("0.46 1.39 2.78 4.63 6.94 9.72 11.57 12.50")
    assert THREE_D6.total == 216
    assert [row.total for row in rows] == list(range(3, 19))
    assert [row.ways for row in rows] == [1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1]
    assert [row.twin for row in rows] == list(range(18, 2, -1))
    assert [row.step for row in rows] == [None, 2, 3, 4, 5, 6, 4, 2, 0, -2, -4, -6, -5, -4, -3, -2]
    assert [ways_decimal(row.ways, 216) for row in rows] == decimals + decimals[::-1]
    assert [ways_percent(row.ways, 216) for row in rows] == halves + halves[::-1]
    assert [ways_percent(row.at_most, 216) for row in rows] == at_most
    assert [ways_percent(row.at_least, 216) for row in rows] == at_most[::-1]


def test_the_3d6_bands_and_twins():
    bands, pairs = middle_bands(THREE_D6), twins(THREE_D6)
    assert [(band.low, band.high) for band in bands] == [(10 - step, 11 + step) for step in range(8)]
    assert [(pair.low, pair.high) for pair in pairs] == [(band.low, band.high) for band in bands]
    assert [band.ways for band in bands] == [54, 104, 146, 176, 196, 208, 214, 216]
    assert [ways_percent(band.ways, 216) for band in bands] == percents(
        "25.00 48.15 67.59 81.48 90.74 96.30 99.07 100.00"
    )
    assert [ways_percent(pair.ways, 216) for pair in pairs] == percents("25.00 23.15 19.44 13.89 9.26 5.56 2.78 0.93")


def test_a_lopsided_roll_has_bands_around_its_median_and_no_twins():
    odds = evaluate("2d4kh1").odds
    assert [(band.low, band.high, band.ways) for band in middle_bands(odds)] == [
        (3, 3, 5),
        (3, 4, 12),
        (2, 4, 15),
        (1, 4, 16),
    ]
    assert twins(odds) == []
    assert total_row(odds, 0).twin is None


@pytest.mark.parametrize(
    ("top", "bottom", "text"),
    [
        (5005, 10**40, "5.01e-37"),
        (1125, 1, "1.13e+03"),
        (-9995, 10, "-1.00e+03"),
        (9994, 10**4, "9.99e-01"),
        (1, 1, "1.00e+00"),
        (1, 6**1000, "7.06e-779"),
    ],
    ids=range(6),
)
def test_three_figures_are_rounded_once_from_the_exact_value(top, bottom, text):
    assert scientific(top, bottom) == scientific(Fraction(top, bottom)) == text


def worked(text, total, **paging):
    return [
        (
            "-".join(str(each.face) for throw in way.throws for each in throw.faces for _ in range(each.dice)),
            way.orderings,
        )
        for way in show_work(text, total, **paging).combinations
    ]


def test_the_3d6_work():
    assert worked("3d6", 9) == [("1-2-6", 6), ("1-3-5", 6), ("1-4-4", 3), ("2-2-5", 3), ("2-3-4", 6), ("3-3-3", 1)]
    assert worked("3d6", 10) == [("1-3-6", 6), ("1-4-5", 6), ("2-2-6", 3), ("2-3-5", 6), ("2-4-4", 3), ("3-3-4", 3)]
    assert sum(show_work("3d6", total).found for total in range(3, 19)) == 56
    assert worked("3d6", 2) == []


def test_work_marks_dropped_dice_and_follows_explosions():
    (way,) = show_work("4d6kh3", 3).combinations
    assert way.throws[0].faces == ((1, 1, False), (1, 3, True))
    assert worked("2d6!", 8) == [("3-5", 2), ("4-4", 1), ("1-1-6", 2)]


def test_work_is_paged_however_many_there_are():
    assert worked("10d10", 55, page=1, page_size=5) == worked("10d10", 55, page_size=10)[5:]
    assert show_work("10d10", 55).found == 2934
    page = show_work("1000d6", 3500, page_size=20)
    assert (len(page.combinations), page.complete) == (20, False)
    assert all(sum(each.face * each.dice for each in way.throws[0].faces) == 3500 for way in page.combinations)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (exact_percent(Fraction(1, 10**400)), "<0.01%"),
        (exact_percent(1 - Fraction(1, 10**400)), ">99.99%"),
        (exact_percent(Fraction(1, 32)), "3.13%"),
        (chance_decimal(Fraction(1, 10**400)), "1.00e-400"),
        (decimal(Fraction(-1, 1000), 2), "0.00"),
        (brief(6**1000), "≈1.42e+778"),
        (numbers_text([1, 2, 5, 6, 7]), "1, 2 or 5 to 7"),
    ],
)
def test_figures(text, expected):
    assert text == expected
