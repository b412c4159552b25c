import pytest

from desktop_app.files.table_text import as_chat
from desktop_app.model.basics.table import Cell, Column, Table


def chat(titles, *rows, title=""):
    columns = tuple(Column(each, numeric=bool(place)) for place, each in enumerate(titles))
    return as_chat(Table(columns, [[Cell(text) for text in row] for row in rows], title)).splitlines()[1:-1]


def test_a_narrow_table_stays_whole():
    assert chat(["Roll", "At least"], ["d6", "50%"], title="Dice") == ["Dice", "Roll  At least", "d6         50%"]


def test_further_columns_go_on_beneath_beside_the_names():
    lines = chat(
        ["Profile", "Mean damage", "Median", "Chance to destroy", "Per 100 points"], ["Energy rifles", *"1234"]
    )
    assert lines == [
        "Profile        Mean damage  Median",
        "Energy rifles            1       2",
        "",
        "Profile        Chance to  Per 100",
        "                 destroy   points",
        "Energy rifles          3        4",
    ]


def test_long_names_are_listed_whole_and_then_numbered():
    names = [f"Wardens of the far northern marches with {weapon}" for weapon in ("pikes", "bows")]
    lines = chat(["Profile", "Mean"], [names[0], "1.50"], [names[1], "2.00"])
    assert " ".join(lines[:4]) == f"1. {names[0]} 2. {names[1]}"
    assert lines[5:] == ["#  Mean", "1  1.50", "2  2.00"]


@pytest.mark.parametrize("length", [1, 17, 18, 19, 37, 200])
def test_no_line_is_wider_than_a_phone_and_nothing_is_cut(length):
    lines = chat(["H" * length] * 3, ["a" * length, "7" * length, "b" * length], title="T " * length)
    assert max(map(len, lines)) <= 38
    assert [("".join(lines)).count(letter) for letter in "7bT"] == [length] * 3
