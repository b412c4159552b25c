import json
import subprocess
import sys
from itertools import zip_longest
from pathlib import Path

import pytest

from desktop_app.cli import main

TESTS = Path(__file__).parents[1]
CASES = json.loads((TESTS / "cases" / "matchups.json").read_text(encoding="utf-8"))
IN_TURN = TESTS / "files" / "matchup-format-1.json"


@pytest.fixture
def calc(tmp_path, capsys):
    """Runs the command on a path or on JSON; gives its status, output and errors."""

    def run(content, *flags):
        path = content if isinstance(content, Path) else tmp_path / "matchup.json"
        if path is not content:
            path.write_text(json.dumps(content))
        return main(["calc", str(path), *map(str, flags)]), *capsys.readouterr()

    return run


def test_every_reference_case(calc):
    status, printed, _ = calc([case["matchup"] for case in CASES], "--json")
    assert status == 0
    wrong = []
    for case, result in zip(CASES, json.loads(printed), strict=True):
        for key, expected in case["expected"].items():
            pairs = (
                zip_longest(result[key], expected, fillvalue=0)
                if key in ("damage", "slain")
                else [(result[key], expected)]
            )
            if not all(abs(found - wanted) <= 1e-9 for found, wanted in pairs):
                wrong.append((result["name"], key))
    assert wrong == []


REPORTED = json.loads((Path(__file__).parents[1] / "cases" / "reported-calc.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", REPORTED, ids=lambda case: case["name"])
def test_reported_case(calc, case):
    result = json.loads(calc(case["matchup"], "--json")[1])
    assert {key: result[key] for key in case["expected"]} == pytest.approx(case["expected"], abs=1e-9)
    assert result["notes"] or not case["warns"]


def test_one_matchup_gives_an_object_and_a_list_gives_a_list(calc):
    result = json.loads(calc(CASES[0]["matchup"], "--json")[1])
    assert result["mean_damage"] == pytest.approx(70 / 27)
    assert json.loads(calc([CASES[0]["matchup"]], "--json")[1]) == [result]
    assert json.loads(calc([], "--json")[1]) == []


def test_added_fields(calc):
    result = json.loads(calc(IN_TURN, "--json")[1])
    assert 0 <= result["destroyed_after"][0] < result["destroyed_after"][1] == result["destroyed"]
    assert [(each["attacker"], each["name"], each["mode"], each["count"]) for each in result["weapons"]] == [
        (0, "Sidearm", "", 3),
        (0, "Coil gun", "surge", 2),
        (1, "Lance", "", 3),
    ]
    (hazardous,) = result["hazardous"]
    assert hazardous["damage"] == pytest.approx([4 / 9, 4 / 9, 1 / 9])
    assert hazardous["mean_slain"] == pytest.approx(1 / 9)
    assert result["notes"] == ["Coil gun (surge): Sparks is not applied."]


def test_table_of_one_matchup(calc):
    rows = [line.split() for line in calc(CASES[0]["matchup"])[1].splitlines()]
    assert ["2.59", "1.39", "3", "1-4", "-", "-"] in rows
    assert ["2", "27.4%", "77.6%", "#" * 30] in rows


def test_table_says_what_was_used_and_left_out(calc):
    printed = calc(IN_TURN)[1]
    for text in ("uses 3 x Sidearm and 2 x Coil gun (surge)", "loses 0.67 wounds", "Destroyed after Riders", "Sparks"):
        assert text in printed


def test_table_of_a_list_has_a_row_for_each(calc):
    lines = calc([case["matchup"] for case in CASES[:3]])[1].splitlines()
    assert [line.split()[-6] for line in lines[2:]] == ["2.59", "1.94", "1.11"]


def test_a_wide_distribution_is_grouped(calc):
    matchup = CASES[0]["matchup"] | {"attacker": {"weapons": [{"attacks": 2000, "skill": 3, "wound": 3}]}}
    assert 20 < len(calc(matchup)[1].splitlines()) < 45


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (Path("missing.json"), "missing.json: There is no such file."),
        (3, "Expected an object"),
        ([], "no matchups"),
        ([CASES[0]["matchup"], CASES[0]["matchup"] | {"attacker": {"weapons": [{"attacks": 1}]}}], "matchup 2"),
        (
            CASES[0]["matchup"] | {"attacker": {"weapons": [{"count": 9999, "attacks": 9, "skill": 3, "wound": 3}]}},
            "limit",
        ),
    ],
)
def test_bad_input_gets_one_message_and_status_2(calc, content, message):
    status, printed, errors = calc(content)
    assert (status, printed, errors.count("\n")) == (2, "", 1)
    assert message in errors


def test_it_starts_without_the_heavy_libraries():
    script = "import sys; from desktop_app.cli import main; main(['calc', sys.argv[1]]); print(*sys.modules)"
    run = subprocess.run(
        [sys.executable, "-c", script, IN_TURN], capture_output=True, text=True, check=True, cwd=TESTS.parent
    )
    loaded = set(run.stdout.splitlines()[-1].split())
    assert "numpy" in loaded
    assert loaded.isdisjoint({"PySide6", "pyqtgraph", "gmpy2", "cattrs", "lxml", "openpyxl", "rapidfuzz", "difflib"})
