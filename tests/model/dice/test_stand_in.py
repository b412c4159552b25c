import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise, product

import pytest

from desktop_app.model.basics.errors import InputError
from desktop_app.model.dice.evaluation import evaluate
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.lab.fair import fair_table
from desktop_app.model.dice.lab.random_tables import fit_table, wanted_shares
from desktop_app.model.dice.lab.ranges import best_ranges
from desktop_app.model.dice.lab.setup import DiceLab, RandomTable, TableEntry
from desktop_app.model.dice.lab.stand_in import best_stand_in, own_stand_in, totals_text

THREE_D6 = evaluate("3d6").odds


def ways(table):
    return [slot.ways for slot in table.slots]


@pytest.mark.parametrize(
    ("faces", "ranges", "expected", "error"),
    [
        (2, "3–10 11–18", [108, 108], "0"),
        (3, "3–8 9–11 12–18", [56, 79, 81], "2/27"),
        (4, "3–8 9–10 11–12 13–18", [56, 52, 52, 56], "1/108"),
        (5, "3–7 8–9 10–11 12–13 14–18", [35, 46, 54, 46, 35], "1/20"),
        (6, "3–7 8–9 10 11 12–13 14–18", [35, 46, 27, 27, 46, 35], "5/108"),
    ],
)
def test_best_ranges_for_3d6(faces, ranges, expected, error):
    table = best_stand_in(THREE_D6, faces)
    assert " ".join(totals_text(slot.totals, THREE_D6) for slot in table.slots) == ranges
    assert (ways(table), str(table.error)) == (expected, error)


@pytest.mark.parametrize(
    ("text", "expected", "error"),
    [
        ("3-9 / 10-11 / 12-18", [81, 54, 81], "1/12"),
        ("3 to 9, 10–11, 12+", [81, 54, 81], "1/12"),
        ("3-9 / 10-12 / 13-18", [81, 79, 56], "2/27"),
        ("3,8,9,12 / 4,7,10,11 / 5,6,13-18", [72] * 3, "0"),
        ("3,4,9,12 / 5,8,13,16 / 6,7,14,15,17,18 / 10,11", [54] * 4, "0"),
        ("3,6,9 / 4,5,10 / 7,8 / 11,16,17 / 12,15,18 / 13,14", [36] * 6, "0"),
    ],
)
def test_own_ranges(text, expected, error):
    table = own_stand_in(THREE_D6, text)
    assert (ways(table), str(table.error)) == (expected, error)


def test_own_ranges_may_be_negative():
    assert ways(own_stand_in(evaluate("4dF").odds, "-4--1 / 0 / 1..4")) == [31, 19, 31]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3-10 / 10-18", "10 is given to both"),
        ("5-10 / 11-18", "No face has 3 or 4"),
        ("3-10 / 18-11", "must rise"),
        ("3-18 / 19", "19 can't be rolled"),
        ("low / high", "not a total"),
        ("3-18", "slashes"),
    ],
)
def test_bad_own_ranges(text, cause):
    with pytest.raises(InputError, match=cause):
        own_stand_in(THREE_D6, text)


@pytest.mark.parametrize("faces", range(2, 13))
def test_fair_tables_for_3d6(faces):
    search = fair_table(THREE_D6, faces)
    assert search.settled
    if faces in (2, 3, 4, 6):
        assert ways(search.table) == [216 // faces] * faces
        assert sorted(total for slot in search.table.slots for total in slot.totals) == list(range(3, 19))
    else:
        assert search.table is None
        assert {8: "No sharing", 9: "10 alone", 12: "10 alone"}.get(faces, "does not divide") in search.reason


def random_odds(rng, most):
    return Odds.of({3 * index: rng.choice([1, 1, 2, 3, 5, 8, 20]) for index in range(rng.randint(2, most))})


def test_best_ranges_match_trying_every_cut():
    rng = random.Random(1)
    for _ in range(400):
        odds = random_odds(rng, 9)
        parts = [rng.choice([1, 1, 1, 2, 7]) for _ in range(rng.randint(1, min(5, len(odds.outcomes))))]
        shares = [Fraction(part, sum(parts)) for part in parts]
        tables = []
        for cuts in combinations(range(1, len(odds.outcomes)), len(parts) - 1):
            sums = [sum(odds.weights[start:stop]) for start, stop in pairwise((0, *cuts, None))]
            gaps = [abs(Fraction(each, int(odds.total)) - share) for each, share in zip(sums, shares, strict=True)]
            tables.append((max(gaps), sum(gaps), cuts, sums))
        assert ways(best_ranges(odds, shares)) == min(tables)[3]


def test_fair_search_matches_trying_every_sharing():
    rng, found = random.Random(2), 0
    for _ in range(300):
        odds, faces = random_odds(rng, 7), rng.randint(2, 3)
        exists = odds.total % faces == 0 and any(
            all(
                sum(w for w, o in zip(odds.weights, owners, strict=True) if o == face) * faces == odds.total
                for face in range(faces)
            )
            for owners in product(range(faces), repeat=len(odds.weights))
        )
        table = fair_table(odds, faces).table
        assert (table is not None and table.error == 0) == exists
        found += exists
    assert found > 10


def test_large_rolls_stand_in_too():
    odds = evaluate("100d6").odds
    assert best_stand_in(odds, 100).error < Fraction(1, 70)
    assert fair_table(odds, 6).table.error == 0
    with pytest.raises(InputError, match="only 16 different totals"):
        best_stand_in(THREE_D6, 20)


def entries(*shares):
    return tuple(TableEntry(f"Entry {share}", share) for share in shares)


@pytest.mark.parametrize(
    ("typed", "shares", "scaled"),
    [
        (("1", "3", ""), "1/5 3/5 1/5", False),
        (("50 %", "1", "3"), "1/2 1/8 3/8", False),
        (("1/6", "5 in 6"), "1/6 5/6", False),
        (("12,5%", "37.5%"), "1/4 3/4", True),
    ],
)
def test_wanted_shares(typed, shares, scaled):
    found, remark = wanted_shares(entries(*typed))
    assert (" ".join(map(str, found)), bool(remark)) == (shares, scaled)


@pytest.mark.parametrize("typed", [("0",), ("-1",), ("1/0",), ("often",), ("1,000",), ("100%", "1")])
def test_bad_shares(typed):
    with pytest.raises(InputError):
        wanted_shares(entries(*typed))


def test_random_table_gets_the_closest_ranges():
    fitted = fit_table(RandomTable("Rumours", "2d6", entries("1", "5")))
    assert [(list(slot.totals), slot.ways) for slot in fitted.ranges.slots] == [
        ([2, 3, 4], 6),
        (list(range(5, 13)), 30),
    ]


def test_rolling_on_a_table_follows_its_chances():
    fitted, rng = fit_table(DiceLab().tables[0]), random.Random(3)
    rolls = [fitted.roll(rng) for _ in range(5000)]
    assert all(total in fitted.ranges.slots[entry].totals for total, entry in rolls)
    for entry, count in Counter(entry for _, entry in rolls).items():
        assert count / 5000 == pytest.approx(float(fitted.ranges.slots[entry].chance), abs=0.02)
