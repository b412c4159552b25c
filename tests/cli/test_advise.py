import json
from pathlib import Path

import pytest

from desktop_app.cli import main

CASES = json.loads((Path(__file__).parents[1] / "cases" / "advice.json").read_text(encoding="utf-8"))


@pytest.fixture
def run(tmp_path, capsys):
    def run(content, *flags, command="advise"):
        path = tmp_path / "matchup.json"
        path.write_text(json.dumps(content), encoding="utf-8")
        status = main([command, str(path), *flags])
        printed = capsys.readouterr()
        return (json.loads(printed.out) if "--json" in flags else printed.out) if status == 0 else (status, printed.err)

    return run


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["matchup"]["name"])
def test_cases(case, run):
    matchup, expected = case["matchup"], case["expected"]
    found = run(matchup, "--json", "--goal", case["goal"])
    for key in expected.keys() - {"copies"}:
        assert {name: found[key][name] for name in expected[key]} == pytest.approx(expected[key], abs=1e-9, rel=0)
    assert "copies" not in expected or found["copies"] == expected["copies"]
    assert "reroll" not in expected or found["reroll"]["exact"] is True
    if "order" in expected:
        weapons = [matchup["attacker"]["weapons"][at] for at in found["order"]["weapons"]]
        reordered = run(matchup | {"attacker": {"weapons": weapons}}, "--json", "--goal", case["goal"])
        assert reordered["order"]["listed"] == pytest.approx(expected["order"]["best"], abs=1e-9)


def test_a_list_gives_a_list_and_the_goal_is_to_destroy(run):
    found = run([case["matchup"] for case in CASES[:2]], "--json")
    assert [each["value"] for each in found] == pytest.approx([0.21947873799725648, 0.0791015625])
    assert run([], "--json") == []


def test_the_report_is_for_people(run):
    report = run(CASES[1]["matchup"])
    assert "Resolve Weapon 1, then Weapon 3, then Weapon 2: the chance to destroy rises from 7.9% to 13.0%." in report
    assert "+1 to wound" in report
    assert "+1 to hit" not in report  # Nothing to gain with Torrent.


def test_bad_input_is_named(run):
    assert run(CASES[0]["matchup"], "--goal", "kill")[0] == 2
    status, message = run([CASES[0]["matchup"], {"attacker": {"weapons": []}}])
    assert status == 2
    assert "matchup 2" in message
