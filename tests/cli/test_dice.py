import json
import subprocess
import sys
from pathlib import Path

import pytest

from desktop_app.cli import main


@pytest.mark.parametrize(
    "words", [["-2d2+1", "--json"], ["--json", "-2d2", "+", "1"], ["--json", "--", "-2d2+1"], ["---2d2+1", "--json"]]
)
def test_json_of_an_expression_that_begins_with_a_minus(words, capsys):
    assert main(["dice", *words]) == 0
    result = json.loads(capsys.readouterr().out)
    assert list(result["pmf"].items()) == [("-3", "1/4"), ("-2", "1/2"), ("-1", "1/4")]
    assert result["mean"] == "-2"
    assert "2 two-sided dice" in result["reading"]


def test_fractions_longer_than_python_prints(capsys):
    assert main(["dice", "2000d200kl1", "--json"]) == 0
    assert len(json.loads(capsys.readouterr().out)["pmf"]["200"]) > 4600


def test_table(capsys):
    assert main(["dice", "3d6"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert ["9", "25", "11.57%", "37.50%", "74.07%"] in [line.split()[:5] for line in lines]
    assert lines[-1] == "Mean 10.50, deviation 2.96, median 10."


def test_json_of_every_program_case(capsys):
    for case in json.loads((Path(__file__).parents[1] / "cases" / "dice-programs.json").read_text(encoding="utf-8")):
        assert main(["dice", case.pop("expression"), "--json"]) == 0
        found = json.loads(capsys.readouterr().out)
        assert found.pop("reading")
        assert json.dumps(found) == json.dumps(case)


@pytest.mark.parametrize(
    ("text", "last_line"),
    [
        ('d4 > 1 ? "Zap" : "A miss"', "A miss 1 25.00% ##########"),
        ("d4 >= n for n = 1..4", "4 25.00% 75.00%"),
        ("(n)d2 for n = 1, 2", "2 3.00 0.71 0% 25.00% 50.00% 25.00%"),
        ("d(n) for n = 20", "20 10.50 5.77 1 2 5 10 15 18 20"),
    ],
)
def test_table_of_words_or_a_sweep(text, last_line, capsys):
    assert main(["dice", text]) == 0
    assert capsys.readouterr().out.splitlines()[-1].split() == last_line.split()


def test_refusal_points_at_the_place(capsys):
    assert main(["dice", "5d4x10", "--json"]) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert '"5d4*10"' in printed.err
    assert printed.err.splitlines()[1:] == ["  5d4x10", "     ^^^"]


def test_help_has_the_notation(capsys):
    with pytest.raises(SystemExit):
        main(["dice", "--help"])
    assert "d%" in capsys.readouterr().out


def test_starts_without_qt_or_numpy():
    script = "import sys; from desktop_app.cli import main; main(['dice', '4d6kh3']); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "gmpy2" in modules
    assert not {"PySide6", "numpy"} & set(modules)
