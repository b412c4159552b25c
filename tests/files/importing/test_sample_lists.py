"""Small lists that were once misread, against their model-labelled answers. ODDSMITH_SAMPLES names their folder."""

import json
from collections import Counter
from dataclasses import replace

import pytest

from desktop_app.files.importing import Catalogues, import_path
from desktop_app.files.importing.own_json import imported_to_json
from desktop_app.model.army.loadout import build_loadout, outcome_of
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Model, Unit
from desktop_app.model.rules.situation import Situation
from tests.files.importing.test_samples import SAMPLES, catalogue, plain

FOLDER = SAMPLES / "misread-lists"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
POST = Unit("Post", models=(Model("Post", 1, "1", "7+"),))


def size(unit):
    return sum(model.get("count", 1) for model in unit["models"])


def melee_damage(unit, game):
    return outcome_of(build_loadout(Scenario((Attack(unit, Situation("melee")),), POST, game)).matchup).damage.mean


def melee_attacks(unit, game):
    """With its abilities applied, for a unit with one melee profile."""
    (weapon,) = (each for each in unit.weapons if each.enabled and each.type == "melee")
    one = Unit("One", weapons=(replace(weapon, count=1, attacks="1", carriers=()),))
    return melee_damage(unit, game) / melee_damage(one, game)


def check_unit(unit, printed, wanted, game):
    assert plain(printed["name"]) == plain(wanted["name"] or printed["name"])
    assert all(model.get("wounds") for model in printed["models"])
    assert printed["models"]
    assert size(printed) == wanted.get("models", size(printed))
    assert printed.get("points") == wanted.get("points", printed.get("points"))
    assert set(wanted.get("rules", ())) <= set(printed.get("rules", ()))
    if "weapons" in wanted:
        found = Counter()
        for weapon in (each for each in printed["weapons"] if each.get("enabled", True)):
            found[plain(weapon["name"]), weapon.get("mode")] += weapon.get("count", 1)
        counts = {name: count for (name, _), count in found.items()}
        assert counts == {plain(name): count for name, count in wanted["weapons"].items()}
    if profile := wanted.get("profile"):
        assert profile in [{key: each.get(key) for key in profile} for each in printed["weapons"]]
        plainly = replace(unit, abilities=tuple(each for each in unit.abilities if each.kind != "enhancement"))
        assert melee_damage(unit, game) == pytest.approx(melee_damage(plainly, game))  # It doesn't count twice.
    if "melee_attacks" in wanted:
        assert melee_attacks(unit, game) == pytest.approx(wanted["melee_attacks"])


@pytest.mark.parametrize("name", EXPECTED)
def test_a_list_gives_its_right_answer(name):
    expected = EXPECTED[name]
    imported = import_path(FOLDER / name, Catalogues(catalogue(expected["game"]).datasheets))
    printed = imported_to_json(imported)
    assert imported.game == expected["game"]
    if expected["units"]:
        for each in zip(imported.units, printed["units"], expected["units"], strict=True):
            check_unit(*each, imported.game)
    found = {
        "attachments": [list(pair) for pair in imported.attachments],
        "total_points": sum(unit.get("points") or 0 for unit in printed["units"]),
        "total_models": sum(map(size, printed["units"])),
        "no_warnings": not imported.warnings,
        "needs_warning": any(each.unit is not None for each in imported.warnings),
    }
    checked = found.keys() & expected.keys()
    assert {key: found[key] for key in checked} == {key: expected[key] for key in checked}
    assert not [each for each in printed["warnings"] if "no such unit" in each or "not on its datasheet" in each]
