import json
import subprocess
import sys

import pytest

from desktop_app.cli import main

RIFLE = {"name": "Rifle", "count": 2, "attacks": 3, "skill": "3+", "strength": 4, "rules": ["Rapid Fire 1"]}
PISTOL = {"name": "Pistol", "count": 2, "attacks": 1, "skill": "3+", "strength": 4, "rules": ["Pistol"]}
BLADE = {"name": "Blade", "type": "melee", "attacks": 6, "skill": "2+", "strength": 8, "ap": -6}
SPRAY = {"name": "Tube", "mode": "spray", "attacks": 6, "skill": "4+", "strength": 3}
SPIKE = {"name": "Tube", "mode": "spike", "attacks": 1, "skill": "4+", "strength": 16, "ap": -6, "damage": 6}
SOLDIERS = [{"count": 2, "toughness": 4, "save": "4+", "wounds": 1}]
MINE = [
    {"name": "Chief", "leads": "Squad", "models": [{"toughness": 4, "wounds": 4}], "weapons": [BLADE]},
    {"name": "Squad", "legal_loadout": True, "models": SOLDIERS, "weapons": [RIFLE, PISTOL]},
    {"name": "Launcher", "points": 50, "weapons": [SPRAY, SPIKE]},
]
YOURS = [
    {"name": "Mob", "points": 100, "models": [{"count": 20, "toughness": 4, "wounds": 1}]},
    {"name": "Tank", "models": [{"toughness": 8, "save": "3+", "wounds": 6}]},
]


@pytest.fixture
def matrix(tmp_path, capsys):
    """Runs the command on two lists of units; gives its status, output and errors."""

    def run(*flags, mine=MINE, yours=YOURS, games=("40k-11", "40k-11")):
        paths = [tmp_path / "mine.json", tmp_path / "yours.json"]
        for path, units, game in zip(paths, (mine, yours), games, strict=True):
            path.write_text(json.dumps({"game": game, "units": units}), encoding="utf-8")
        status = main(["matrix", *map(str, paths), *flags])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in flags and out else out, err

    return run


def test_legal_loadouts_modes_by_target_and_a_row_of_zeros(matrix):
    status, result, _ = matrix("--json")
    assert (status, result["attackers"], result["targets"]) == (0, ["Chief", "Squad", "Launcher"], ["Mob", "Tank"])
    assert [result[key][0] for key in ("mean_damage", "mean_slain", "destroyed")] == [[0, 0]] * 3
    assert result["mean_damage"][1] == pytest.approx([2, 6 * 2 / 3 / 6 / 3])
    assert result["mean_damage"][2] == pytest.approx([1, 2.5])
    assert result["destroyed"][2] == pytest.approx([0, 5 / 12])
    assert result["points_per_point"][2] == [pytest.approx(0.1), None]


@pytest.mark.parametrize(
    ("flags", "row", "damage"),
    [
        (["--phase", "melee"], 0, 6 * 25 / 36),
        (["--situation", "Half Range"], 1, 8 / 3),
        (["--rule", "+1 to hit", "--rule", "+1 to wound"], 1, 6 * 5 / 6 * 2 / 3),
        (["--target-rule", "-1 to be hit"], 1, 1.5),
        (["--phase", "both", "--attach-leaders", "--situation", "overwatch"], 0, 0.5 + 6 * 25 / 36),
    ],
)
def test_flags(matrix, flags, row, damage):
    assert matrix("--json", *flags)[1]["mean_damage"][row][0] == pytest.approx(damage)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--situation", "covr"], "cover"),
        (["--rule", "Leathal Hits"], "Lethal Hits"),
        (["--rule", "Stealth"], "--target-rule"),
        (["--target-rule", "+1 to hit"], "--rule"),
        (["--rule", "Crit (Mortal)"], "Age of Sigmar"),
        (["--distance", "far"], "--distance"),
    ],
)
def test_bad_flags_are_refused(matrix, flags, message):
    status, out, err = matrix(*flags)
    assert (status, out) == (2, "") and message in err


def test_a_unit_that_cannot_be_evaluated_is_null_and_named(matrix):
    status, result, err = matrix("--json", yours=[{"name": "Ghost", "models": [{"name": "Ghost"}]}, *YOURS])
    assert result["mean_damage"][0] == [0, 0, 0] and "no profile" in err
    assert status == 0 and result["mean_damage"][1][:2] == [None, pytest.approx(2)]
    assert "Ghost" in result["problems"][0] and "Ghost" in err
    assert matrix(yours=[{"name": "Ghost"}])[0] == 2


def test_editions_mix_with_a_warning_but_games_do_not(matrix):
    result = matrix("--json", games=("40k-10", "40k-11"))[1]
    assert result["game"] == "40k-10" and "plays by 40k 10th" in result["warnings"][0]
    status, _, err = matrix(games=("40k-11", "aos-4"))
    assert status == 2 and "--game" in err


def test_the_table_marks_best_answers_and_names_gaps(matrix):
    lines = [line.split() for line in matrix("--situation", "target charged")[1].splitlines()]
    assert ["Squad", "2.0*", "0.22"] in lines and ["2", "Tank", "Launcher"] in lines
    text = " ".join(map(" ".join, lines))
    assert "No good answer to Mob:" in text and "No weapon for shooting: Chief." in text
    assert '"target charged" is not applied' in text


def test_it_needs_no_qt():
    code = "import sys, desktop_app.cli.matrix; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_trade_is_for_melee(matrix):
    def duellist(points):
        blade = {"type": "melee", "attacks": 1, "mortal": "4+", "damage": 1}
        return [{"name": "Duellist", "points": points, "models": [{"toughness": 4, "wounds": 1}], "weapons": [blade]}]

    _, result, _ = matrix("--json", "--measure", "trade", "--phase", "melee", mine=duellist(40), yours=duellist(80))
    assert result["trade"] == [[pytest.approx(80 / 2 - 40 / 4)]]
    assert "needs --phase melee" in matrix("--measure", "trade")[2]
