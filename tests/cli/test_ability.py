import json

import pytest

from desktop_app.cli import main

AURA = 'While a friendly COG unit is within 5" of this model, its melee weapons have the [LANCE] ability.'
BOMB = "Select one enemy unit and roll one D6: on a 4+, it suffers D3 mortal wounds."
ITEMS = [
    {"game": "40k-11", "kind": "datasheet", "name": "Ticking (Aura)", "text": AURA, "status": "ignored"},
    {"game": "40k-10", "name": "Spring Bomb", "text": BOMB},
    {"game": "aos-4", "name": "Quick", "text": "Add 1 to run rolls for this unit."},
    {"game": "40k-10", "name": "Again", "text": "This unit can shoot again."},
]


@pytest.fixture
def run(tmp_path, capsys):
    def run(items, *flags):
        path = tmp_path / "abilities.json"
        path.write_text(json.dumps(items), "utf-8")
        status = main(["ability", str(path), *flags])
        return status, *capsys.readouterr()

    return run


def test_json(run):
    status, out, _ = run(ITEMS, "--json")
    lance = {"rule": "Lance in melee", "to": "friends", "only": "Cog", "only_units": True, "switch": "Ticking"}
    bomb = {"mortal": "(d6>=4)*d3", "to": "unit", "switch": "Spring Bomb", "mean": 1.0}
    assert status == 0
    assert json.loads(out) == [
        {"status": "read", "effects": [lance]},
        {"status": "read", "effects": [bomb]},
        {"status": "idle", "effects": []},
        {"status": "unread", "effects": [], "unread": "This unit can shoot again"},
    ]


def test_the_table(run):
    rows = [" ".join(line.split()) for line in run(ITEMS)[1].splitlines()[2:]]
    assert rows == [
        "Ticking (Aura) read Lance in melee friends, Cog Ticking",
        "Spring Bomb read Mortal wounds: (d6>=4)*d3 Spring Bomb",
        "Quick idle",
        "Again unread Not read: This unit can shoot again",
    ]


@pytest.mark.parametrize(
    ("items", "cause"),
    [
        ([ITEMS[0], {"game": "aos-4", "name": "Mute"}], 'ability 2 "Mute": The field "text" is missing.'),
        ([{"game": "chess", "text": ""}], '"chess" is not known'),
        ([{"game": "aos-4", "text": ["a"]}], "text: Expected text"),
        (["words"], "ability 1: Expected an object"),
        (7, "Expected a list"),
    ],
)
def test_bad_input_names_its_cause(run, items, cause):
    status, out, err = run(items)
    assert (status, out) == (2, "")
    assert cause in err
