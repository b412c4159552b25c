import json

import pytest

from desktop_app.cli import main
from tests.files.importing import trees as t

LIST = "Tin Legion\n\nTinkers (60 pts)\n• 5x Tinker\n  ◦ 5x Arc lance\n  ◦ 5x Zapper"


@pytest.fixture
def library(tmp_path):
    return str(t.saved(tmp_path, t.download(t.tin_legion("40k-10")), "game.zip"))


def test_a_list_as_json_is_ready_for_calc(tmp_path, library, capsys):
    assert main(["import", str(t.saved(tmp_path, LIST)), "--library", library, "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    (unit,) = printed["units"]
    assert [(each.get("mode"), each["count"], each["carriers"]) for each in unit["weapons"][:2]] == [
        (mode, 5, [{"model": 0, "count": 5}]) for mode in ("low", "high")
    ]
    assert printed["warnings"][0].startswith('Tinkers: "Zapper" is not on its datasheet')

    matchup = {"game": printed["game"], "attacker": unit, "target": {"models": [{"toughness": 4}]}}
    assert main(["calc", str(t.saved(tmp_path, json.dumps(matchup))), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["mean_damage"] == pytest.approx(10 * 4 / 6 * 5 / 6)


def test_catalogues_as_a_table(library, capsys):
    assert main(["import", library]) == 0
    rows = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "Wagon (Rust Raiders) 1 70 T7 3+ W9 2 Rivet gun" in rows


def test_the_game_can_be_given(tmp_path, capsys):
    assert main(["import", str(t.saved(tmp_path, LIST)), "--game", "40k-11"]) == 0
    assert "BSData/wh40k-11e" in capsys.readouterr().out


def test_a_library_must_be_catalogues(tmp_path, capsys):
    path = str(t.saved(tmp_path, LIST))
    assert main(["import", path, "--library", path]) == 2
    assert "--library needs catalogues" in capsys.readouterr().err
