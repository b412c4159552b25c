import json

import pytest

from desktop_app.cli import main
from desktop_app.files.storage.library import parsed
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


@pytest.fixture
def toughness(tmp_path, capsys):
    def of_the_wagon(library):
        text = t.saved(tmp_path, "Rust Raiders\n\nWagon (70 pts)")
        assert main(["import", str(text), "--library", str(library), "--json"]) == 0
        return json.loads(capsys.readouterr().out)["units"][0]["models"][0]["toughness"]

    return of_the_wagon


def test_a_library_is_parsed_only_once(library, tmp_path, capsys, monkeypatch):
    command = ["import", str(t.saved(tmp_path, LIST)), "--library", library, "--json"]
    assert main(command) == 0
    first = capsys.readouterr().out
    monkeypatch.setattr(parsed, "import_path", None)
    assert main(command) == 0
    assert capsys.readouterr().out == first


def test_a_library_that_has_changed_is_parsed_again(tmp_path, toughness, data_folder):
    (folder := tmp_path / "game").mkdir()
    for value in range(2, 10):
        for name, tree in t.tin_legion("40k-10").items():
            t.saved(folder, t.as_xml(tree).replace(b'typeId="T">7<', b'typeId="T">%d<' % value), name)
        assert toughness(folder) == value
    assert len(list((data_folder / "parsed").iterdir())) == parsed.MOST_KEPT


@pytest.mark.parametrize("damage", ["", "[]", '{"datasheets": []}', '{"datasheets": [{"game": 1}]}'])
def test_a_damaged_copy_is_not_used(library, toughness, data_folder, damage):
    assert toughness(library) == 7
    (kept,) = (data_folder / "parsed").iterdir()
    kept.write_text(damage)
    assert toughness(library) == 7


def test_a_library_works_where_nothing_can_be_kept(library, toughness, data_folder):
    data_folder.write_text("A file is in the way.")
    assert toughness(library) == 7
