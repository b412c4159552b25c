import json
import re
from itertools import zip_longest
from pathlib import Path

import pytest

from desktop_app.cli import main

CASES = json.loads((Path(__file__).parents[1] / "cases" / "turns.json").read_text(encoding="utf-8"))
PLANS, FIGHTS = ([case for case in CASES if case["command"] == command] for command in ("plan", "fight"))
TURN, FIGHT = PLANS[0]["input"], FIGHTS[0]["input"]


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, content, *flags):
        path = tmp_path / "input.json"
        path.write_text(json.dumps(content), encoding="utf-8")
        status = main([command, str(path), *flags])
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out) if "--json" in flags else printed.out

    return run


@pytest.mark.parametrize("case", PLANS, ids=lambda case: case["input"]["name"])
def test_plans(case, run):
    found = run("plan", case["input"], "--json")
    assert {name: found[name] for name in case["expected"]} == pytest.approx(case["expected"], abs=1e-9, rel=0)
    assert (found["exhaustive"], found["declared_exhaustive"], "bound" in found) == (True, True, False)
    if branches := found["plan"]["then"]:
        assert sum(each["chance"] for each in branches) == pytest.approx(1)
        assert sum(each["chance"] * each["value"] for each in branches) == pytest.approx(found["best"])


@pytest.mark.parametrize("case", FIGHTS, ids=lambda case: case["input"]["name"])
def test_fights(case, run):
    found = run("fight", case["input"], "--json")
    for side, expected in case["expected"].items():
        pairs = [(found[side][name], expected[name]) for name in ("mean_damage", "destroyed")]
        pairs += zip_longest(found[side]["slain"], expected["slain"], fillvalue=0)
        assert max(abs(got - wanted) for got, wanted in pairs) < 1e-9


def test_a_list_gives_a_list(run):
    assert [each["name"] for each in run("plan", [TURN, TURN], "--json")] == ["turn 1", "turn 1"]
    assert run("fight", [], "--json") == []
    assert "holds no fights" in run("fight", [])


def test_the_reports_are_plain_ascii(run):
    plan, fight = run("plan", TURN), run("fight", FIGHT)
    assert "Chance to destroy them all: 8.2%" in plan
    assert "No plan does better" in plan
    assert "Wiped out" in fight
    assert (plan + fight).isascii()


def test_an_ability_with_a_cost_is_a_stratagem(run):
    effect = {"rule": "Re-roll hits", "to": "friends", "switch": "Take aim"}
    ability = {"name": "Take aim", "kind": "stratagem", "cost": 1, "status": "read", "effects": [effect]}
    typed = TURN | {"stratagems": TURN["stratagems"][:1]}
    held = TURN | {"stratagems": [], "attackers": [each | {"abilities": [ability]} for each in TURN["attackers"]]}
    best = run("plan", typed, "--json")["best"]
    assert run("plan", held, "--json")["best"] == pytest.approx(best, abs=1e-12)
    assert run("plan", held | {"command_points": 0}, "--json")["best"] < best


@pytest.mark.parametrize(
    ("command", "change", "message"),
    [
        ("plan", {"goal": "most"}, 'goal: "most" is not known'),
        ("plan", {"targets": []}, 'at least one unit under "targets"'),
        ("plan", {"targets": TURN["targets"] * 7}, "The limit is 20 targets"),
        ("plan", {"attackers": TURN["attackers"] * 11}, "The limit is 40 attackers"),
        ("plan", {"attackers": [TURN["attackers"][0] | {"reaches": [3]}]}, "reaches: There is no target at position 3"),
        ("plan", {"stratagems": [{"cost": 1, "rules": ["Win"]}]}, "stratagem 1: rules"),
        ("plan", {"goal": "slain", "targets": [TURN["targets"][0] | {"points": None}]}, "needs its points"),
        ("plan", {"targets": [{"models": [{"toughness": 4}]}]}, "every model needs its wounds"),
        ("plan", {"targets": [{"models": [{"toughness": 4, "wounds": 900}]}]}, "the limit is 600"),
        ("fight", {"order": ["me"]}, 'order: "me" is not known'),
        ("fight", {"order": ["attacker"] * 21}, "The limit is 20 blows"),
        ("fight", {"defender": None}, '"defender" is missing'),
    ],
)
def test_bad_input_names_its_cause(run, command, change, message):
    assert message in run(command, (TURN if command == "plan" else FIGHT) | change)


def test_the_manual_has_the_figures_of_its_examples(run):
    page = (Path(__file__).parents[2] / "docs" / "turns.md").read_text(encoding="utf-8")
    turn, fight = map(json.loads, re.findall(r"```json\n(.*?)```", page, re.DOTALL))
    printed = run("plan", turn) + run("fight", fight) + run("fight", fight | {"order": ["defender", "attacker"]})
    figures = set(re.findall(r"\d+\.\d+", page))
    assert len(figures) > 10
    assert figures <= set(re.findall(r"\d+\.\d+", printed))
