import json
import subprocess
import sys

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
