import pytest

from desktop_app.model.basics.errors import InputError
from desktop_app.model.dice.evaluation import evaluate
from desktop_app.model.dice.lab.fit import check_rolls, simulate, upper_tail

THREE_D6 = evaluate("3d6").odds


def figures(test):
    return round(test.statistic, 4), test.freedom, round(test.p_value, 4)


@pytest.mark.parametrize(
    ("counts", "unpooled", "ends", "pooled"),
    [
        ([0, 1, 2, 6, 7, 8, 14, 9, 11, 15, 9, 5, 5, 4, 4, 0], (10.7207, 15, 0.7721), (6, 15), (5.1047, 9, 0.8251)),
        (
            [4, 14, 23, 57, 70, 103, 109, 116, 113, 122, 113, 63, 45, 26, 15, 7],
            (10.8730, 15, 0.7615),
            (4, 17),
            (10.1530, 13, 0.6814),
        ),
    ],
)
def test_reference_rolls(counts, unpooled, ends, pooled):
    fit = check_rolls(THREE_D6, dict(enumerate(counts, 3)))
    assert (figures(fit.unpooled), figures(fit.pooled)) == (unpooled, pooled)
    assert (fit.pooled.cells[0].high, fit.pooled.cells[-1].low) == ends


@pytest.mark.parametrize(
    ("statistic", "freedom", "p_value"), [(3.841459, 1, 0.05), (9.21034, 2, 0.01), (124.3421, 100, 0.05)]
)
def test_upper_tail_matches_printed_tables(statistic, freedom, p_value):
    assert upper_tail(statistic, freedom) == pytest.approx(p_value, abs=1e-6)


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ({10: 9}, "Too few rolls"),
        ({9: 6, 12: 7}, "too few rolls to tell unless"),
        ({18: 50, 10: 50}, "don't fit"),
        ({total: int(ways) * 10 for total, ways in THREE_D6.items()}, "too well"),
        ({19: 2, 10: 3}, "can't roll 19, which came up 2 times. That leaves 3 rolls"),
        ({2: 1}, "can't roll 2"),
        (simulate(THREE_D6, 1000, 1), "The rolls fit these dice"),
    ],
)
def test_verdict(counts, words):
    assert words in check_rolls(THREE_D6, counts).verdict


@pytest.mark.parametrize("text", ["3d6", "2d6", "d20", "d6!", "4d6kh3", "d4*d4", "1000d6"])
@pytest.mark.parametrize("rolls", [25, 60, 1000])
def test_pooled_cells_cover_every_total_and_expect_five(text, rolls):
    odds = evaluate(text).odds
    cells = check_rolls(odds, simulate(odds, rolls, 0)).pooled.cells
    assert min(cell.expected for cell in cells) >= 5
    assert sum(cell.expected for cell in cells) == sum(cell.observed for cell in cells) == rolls


def test_flat_and_lopsided_rolls_keep_many_cells():
    for text, rolls, cells in (("d20", 60, 10), ("d6!", 1000, 12)):
        odds = evaluate(text).odds
        assert len(check_rolls(odds, simulate(odds, rolls, 0)).pooled.cells) >= cells


def test_simulation_is_seeded_and_limited():
    assert simulate(THREE_D6, 100, 7) == simulate(THREE_D6, 100, 7) != simulate(THREE_D6, 100, 8)
    assert simulate(THREE_D6, 10_000_000, 1)[10] == pytest.approx(1_250_000, rel=0.005)
    with pytest.raises(InputError, match="10,000,000"):
        simulate(THREE_D6, 10_000_001, 1)
