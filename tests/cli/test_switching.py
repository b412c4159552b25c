import json

import pytest

from desktop_app.cli import main

GUN = {"name": "Rivet gun", "attacks": 4, "skill": "4+", "wound": "4+"}
EFFECTS = [
    {"rule": "+1 Damage", "to": "unit"},
    {"rule": "+4 Attacks", "to": "friends", "switch": "War cry", "choice": "Mood"},
    {"rule": "Feel No Pain 4+", "to": "unit", "switch": "Hunker", "choice": "Mood"},
]
PLAIN = {"name": "Slingers", "weapons": [GUN], "models": [{"wounds": 100}]}
TINKERS = PLAIN | {"name": "Tinkers", "abilities": [{"name": "Knack", "effects": EFFECTS}]}


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, content, *flags):
        path = tmp_path / "file.json"
        path.write_text(json.dumps(content))
        status = main([command, *[str(path)] * (2 if command == "matrix" else 1), "--json", *flags])
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out)

    return run


def test_calc_applies_effects_and_switches(run):
    matchup = {"attacker": TINKERS, "target": TINKERS}
    flags = ([], ["--switch", "war CRY"], ["--switch", "Hunker"], ["--no-abilities"])
    assert [run("calc", matchup, *each)["mean_damage"] for each in flags] == pytest.approx([2, 4, 1, 1])
    result = run("calc", matchup)
    assert result["abilities"] == ["Tinkers, from Knack: +1 Damage"]
    assert result["switches_off"] == ["War cry", "Hunker"]
    assert run("advise", matchup, "--goal", "damage", "--switch", "War cry")["order"]["listed"] == pytest.approx(4)


def test_text_alone_is_not_applied(run):
    prose = {"name": "Knack", "text": "Each time this unit makes an attack, add 1 to the Hit roll."}
    result = run("calc", {"attacker": PLAIN | {"abilities": [prose]}, "target": PLAIN})
    assert (result["mean_damage"], result["notes"]) == (pytest.approx(1), ["Slingers: abilities not applied: Knack."])
    read = run("calc", {"attacker": PLAIN | {"abilities": [prose | {"automatic": True}]}, "target": PLAIN})
    assert read["mean_damage"] == pytest.approx(4 / 3)


def test_a_matrix_shares_an_armys_abilities(run):
    army = {"units": [TINKERS, PLAIN], "detachments": ["Cohort"]}
    assert run("matrix", army, "--switch", "War cry")["mean_damage"] == [pytest.approx([4, 4]), pytest.approx([2, 2])]
    sides = run("matrix", army, "--attacker-switch", "War cry", "--target-switch", "Hunker")
    assert sides["mean_damage"] == [pytest.approx([2, 4]), pytest.approx([1, 2])]
    assert run("matrix", army)["switches_off"] == ["War cry", "Hunker"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--switch", "War cri"], 'Did you mean "War cry"'),
        (["--switch", "War cry", "--switch", "Hunker"], "exclude each other"),
        (["--switch", "War cry", "--no-abilities"], "not both"),
    ],
)
def test_switches_that_cannot_be_set(run, flags, message):
    assert message in run("calc", {"attacker": TINKERS, "target": PLAIN}, *flags)


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        ({"rule": "Letal Hits"}, 'Did you mean "Lethal Hits"'),
        ({"rule": "Lethal Hits", "needs": ["luck"]}, "not a known need"),
        ({"rule": "Lethal Hits", "to": "all"}, "is not known"),
        ({"to": "unit"}, 'Give one of "rule" and "mortal"'),
    ],
)
def test_a_bad_effect_is_an_error(run, effect, message):
    unit = PLAIN | {"abilities": [{"name": "Knack", "effects": [effect]}]}
    error = run("calc", {"attacker": unit, "target": PLAIN})
    assert message in error and '"Knack"' in error
