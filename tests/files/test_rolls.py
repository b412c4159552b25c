import pytest

from desktop_app.files.rolls import AmbiguousRolls, read_rolls
from desktop_app.model.basics.errors import InputError

THREE_D6 = range(3, 19)
COUNTS = {9: 2, 10: 1, 12: 2}


@pytest.mark.parametrize(
    "text",
    [
        "9\n10\n12\n9\n12\n",
        "\ufeff9, 10, 12, 9, 12",
        "[9, 10, 12, 9, 12]",
        "9 10 12\r\n9 12\r\n",
        "Session 12\n\n# by Ann\ntotal\n9\n10.0\n12\n\n9\n12",
        "      2 9\n      1 10\n      2 12\n",
        "2 9\n1 10\n2 12",
        "9,2\n10,1\n12,2",
        "```\ntotal,count\n9.00E+00,2\n1.00E+01,1\n1.2e1,2\n```",
        'who,total\n"Ann\nLee",9\nBo,10\nBo,12\nAnn,9\nBo,12\nTotal,52',
        "9: 2\n10: 1\n12: 2",
        "Total;Count\n9;2\n10;1\n12;2\nTotal;5",
        'sep=,\nMy rolls,\n"Frequency","Roll"\n"2","9"\n"1","10"\n,\n"2","12"',
        "total\tcount\tshare\n9\t2\t40%\n10\t1\t20%\n12\t2\t40%",
        "roll,result\n1,9\n2,10\n3,12\n4,9\n5,12",
        "when,who,rolled\n20:01,Ann,9\n20:02,Bo,10\n20:03,Ann,12\n20:04,Bo,9\n20:05,Bo,12",
        "die 1,die 2,die 3,total\n3,3,3,9\n3,3,4,10\n4,4,4,12\n3,3,3,9\n6,5,1,12",
        "9 x2\n10 x1\n12 × 2",
        "2x 9\n1x 10\n2x 12",
        "Total,9,10,12\nCount,2,1,2",
        "| Roll | 9 | 10 | 12 |\n|---|---|---|---|\n| Times | 2 | 1 | 2 |",
    ],
)
def test_forms_of_the_same_rolls(text):
    assert read_rolls(text, THREE_D6).counts == COUNTS


def test_a_row_of_totals_over_a_row_of_counts():
    counts = read_rolls("7\t8\t9\t10\t11\t12\n4\t\t9\t12\t9\t3", THREE_D6).counts
    assert counts == {7: 4, 8: 0, 9: 9, 10: 12, 11: 9, 12: 3}
    assert sum(read_rolls("7 8 9 12 11 12\n4 5 9 12 9 3", THREE_D6).counts.values()) == 12


def test_the_dice_of_each_roll_can_be_added_up():
    text = "1 3 5\n2 2 6\n4 4 1"
    with pytest.raises(AmbiguousRolls):
        read_rolls(text, THREE_D6)
    assert read_rolls(text, THREE_D6, "sums").counts == {9: 2, 10: 1}


def test_impossible_totals_are_kept():
    assert read_rolls("20 9\n31 10\n1 19", THREE_D6).counts == {9: 20, 10: 31, 19: 1}
    assert read_rolls("9\n-1\n", THREE_D6).counts == {9: 1, -1: 1}


def test_counts_may_have_thousands_separators():
    assert read_rolls('total,count\n9,"1,200"\n10,980', THREE_D6).counts == {9: 1200, 10: 980}


@pytest.mark.parametrize(
    ("text", "answer", "counts"),
    [
        ("4 9\n7 10", "total 2, count 1", {9: 4, 10: 7}),
        ("4 9\n7 10", "total 1, count 2", {4: 9, 7: 10}),
        ("4 9\n4 9", "totals", {4: 2, 9: 2}),
        ("a,b\n4,9\n7,10", "total 2", {9: 1, 10: 1}),
        ("1,9\n2,9\n3,12\n4,7\n5,9", "total 2", {9: 3, 12: 1, 7: 1}),
    ],
)
def test_asks_when_columns_could_be_read_either_way(text, answer, counts):
    with pytest.raises(AmbiguousRolls) as question:
        read_rolls(text, THREE_D6)
    assert answer in [layout.key for layout in question.value.choices]
    assert read_rolls(text, THREE_D6, answer).counts == counts


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rolls"),
        ("total,count\n", "no rolls"),
        ("9\n1O\n12", 'Line 2: "1O" is not a whole number'),
        ("1O\n9\n12", 'Line 1: "1O" is not a whole number'),
        ("9\n10.5", 'Line 2: "10.5"'),
        ("total,count\n9,2\n10,\n11,3", "Line 3: Column 2 is empty"),
        ("total,count\n#DIV/0!,2\n9,1", 'Line 2: "#DIV/0!"'),
        ("total,count\n9,\n10,", "Line 2: Column 2 is empty"),
        ("total;count\n9;1.000", 'Line 2: "1.000"'),
        ("total,count\n9,-2", "negative"),
    ],
)
def test_bad_rolls(text, cause):
    with pytest.raises(InputError, match=cause):
        read_rolls(text, THREE_D6)


@pytest.mark.parametrize(
    "text",
    [
        "1:5, 2:7, 3:4",
        "1: 5; 2: 7; 3: 4",
        "1=5 2=7\n3=4",
        '{"1": 5, "2": 7, "3": 4}',
        "Counter({2: 7, 1: 5, 3: 4})",
        "1x5, 2x7, 3x4",
        "My d6\n1 (5), 2 (7), 3 (4)",
        "1 -> 5, 2 -> 7, 3 -> 4",
    ],
)
def test_a_tally_written_as_pairs(text):
    assert read_rolls(text, range(1, 7)).counts == {1: 5, 2: 7, 3: 4}


@pytest.mark.parametrize(
    "line",
    [
        "12:0{} {}",
        "12:1{}:30 {}",
        "[9:1{}] {}",
        "12:0{} PM {}",
        "12:0{}: {}",
        "2024-05-01 12:1{} rolled {}",
        "{1} at 12:1{0}",
    ],
)
def test_times_of_day_are_not_taken_for_totals(line):
    text = "\n".join(line.format(minute, total) for minute, total in enumerate([7, 9, 11], 1))
    assert read_rolls(text, range(2, 13)).counts == {7: 1, 9: 1, 11: 1}


def test_times_of_day_alone_are_no_tally():
    with pytest.raises(InputError, match="12:01"):
        read_rolls("12:01\n12:02\n12:03", range(1, 13))
