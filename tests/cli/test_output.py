import json

from desktop_app.cli.output import format_table, print_json


def test_words_align_left_and_numbers_right():
    assert format_table(["Name", "Mean"], [["Pike", "12.50"], ["弓兵隊", "3.00"]]).splitlines() == [
        "Name     Mean",
        "------  -----",
        "Pike    12.50",
        "弓兵隊   3.00",
    ]


def test_a_name_cannot_break_the_table_or_steer_the_terminal():
    assert format_table([], [["a\nb\x1b[2J", "1"]]) == "a b [2J  1"


def test_json_is_ascii(capsys):
    print_json({"name": "Éclair"})
    printed = capsys.readouterr().out
    assert printed.isascii()
    assert json.loads(printed) == {"name": "Éclair"}
