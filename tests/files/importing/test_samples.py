"""Other people's real files, against their model-labelled expectations. ODDSMITH_SAMPLES names their folder."""

import json
import os
import re
import zipfile
from collections import Counter
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path

import pytest
from lxml import etree

from desktop_app.files.importing import Catalogues, import_path, import_text
from desktop_app.files.importing.assembly.characteristics import weapon_faults
from desktop_app.files.importing.assembly.profiles import split_mode
from desktop_app.files.importing.own_json import imported_to_json
from desktop_app.files.unit_json import unit_to_json
from desktop_app.model.army.loadout import build_loadout, outcome_of
from desktop_app.model.army.loadout.arsenal import arsenal_of
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Model, Unit, Weapon
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import fold, tidy
from desktop_app.model.rules.phrase import PHRASES
from desktop_app.model.rules.situation import Situation

SAMPLES = Path(os.environ.get("ODDSMITH_SAMPLES") or "no samples")
if not (SAMPLES / "expected.json").is_file():
    pytest.skip("ODDSMITH_SAMPLES names no folder of samples", allow_module_level=True)

EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
GAMES = [name.removesuffix(".zip") for name in EXPECTED["catalogues"]]
FILES = [(kind, name) for kind in ("rosters", "lists") for name in EXPECTED[kind]]
REFUSED = [(kind, name) for kind, name in FILES if "refuse" in EXPECTED[kind][name]]
ARMIES = [each for each in FILES if each not in REFUSED]

CORE = [phrase.example for phrase in PHRASES]
DUMMY = Unit("Dummy", models=(Model("Dummy", 3, "5", "4+", wounds="2"),))
GUNNER = Unit("Gunner", weapons=(Weapon("Gun", attacks="2", skill="3+", wound="3+", ap="1", damage="2"),))


@cache
def catalogue(game):
    return import_path(SAMPLES / "catalogues" / f"{game}.zip")


@cache
def army(kind, name, with_catalogues):
    datasheets = catalogue(EXPECTED[kind][name]["game"]).datasheets if with_catalogues else ()
    return import_path(SAMPLES / kind / name, Catalogues(datasheets))


def plain(name):
    return fold(name).replace(" ", "")


def paired(imported, expected):
    optional = set(map(plain, expected.get("optional_units", ())))
    units = [unit for unit in imported.units if plain(unit.name) not in optional]
    assert imported.game == expected["game"]
    assert [plain(unit.name) for unit in units] == [plain(unit["name"]) for unit in expected["units"]]
    return zip(units, expected["units"], strict=True)


def size(unit):
    return sum(model.count for model in unit.models)


def weapon_counts(unit, kind, unchecked):
    by_mode = Counter()
    for weapon in unit.weapons:
        if weapon.type == kind and plain(weapon.name) not in map(plain, unchecked):
            by_mode[plain(weapon.name), fold(weapon.mode)] += weapon.count
    return {(name, count) for (name, _), count in by_mode.items()}


@pytest.mark.parametrize(("kind", "name"), REFUSED)
def test_another_game_is_refused_by_name(kind, name):
    with pytest.raises(InputError, match=re.escape(EXPECTED[kind][name]["refuse"].partition(" (the text")[0])):
        import_path(SAMPLES / kind / name)


@pytest.mark.parametrize("with_catalogues", [False, True])
@pytest.mark.parametrize(("kind", "name"), ARMIES)
def test_units_sizes_and_points(kind, name, with_catalogues):
    imported, expected = army(kind, name, with_catalogues), EXPECTED[kind][name]
    assert imported.needs_catalogues == (not with_catalogues and (kind == "lists" or "needs_library" in expected))
    for unit, wanted in paired(imported, expected):
        found = {"points": unit.points, "model_count": size(unit)}
        found |= {"library_model_count": size(unit)} if with_catalogues else {}
        checked = found.keys() & wanted.keys()
        assert {key: found[key] for key in checked} == {key: wanted[key] for key in checked}, unit.name


@pytest.mark.parametrize("name", [name for kind, name in ARMIES if kind == "rosters"])
def test_roster_profiles_and_weapons(name):
    for unit, wanted in paired(army("rosters", name, False), EXPECTED["rosters"][name]):
        for kind in {"ranged", "melee"} & wanted.keys():
            counts = {(plain(weapon), count) for weapon, count in wanted[kind].items()}
            assert weapon_counts(unit, kind, wanted.get("unchecked_weapons", ())) == counts, unit.name
        if profiles := wanted.get("profiles"):
            fields = [field for field in profiles[0] if field != "count" and all(field in each for each in profiles)]
            found, expected = Counter(), Counter()
            for model in unit.models:
                found[tuple(getattr(model, field) for field in fields)] += model.count
            for profile in profiles:
                expected[tuple(str(profile[field] or "") for field in fields)] += profile["count"]
            assert found == expected, unit.name


@pytest.mark.parametrize(("kind", "name"), ARMIES)
def test_printed_json_imports_again(kind, name):
    imported = army(kind, name, True)
    again = import_text(json.dumps(imported_to_json(imported)))
    assert (again.game, again.units, again.attachments) == (imported.game, imported.units, imported.attachments)


@pytest.mark.parametrize("game", GAMES)
def test_catalogue_units(game):
    imported, expected = catalogue(game), EXPECTED["catalogues"][f"{game}.zip"]
    assert imported.game == game
    assert len(imported.units) == pytest.approx(expected["about"]["units"], rel=0.1)
    assert len({unit.name for unit in imported.units}) == pytest.approx(
        expected["about"]["distinct_unit_names"], rel=0.1
    )
    for wanted in expected["units"]:
        namesakes = [each for each in imported.datasheets if plain(each.unit.name) == plain(wanted["name"])]
        (sheet,) = [each for each in namesakes if len(namesakes) == 1 or each.faction in wanted["file"]]
        unit = unit_to_json(sheet.unit, game)
        assert unit["points"] == wanted["points"], wanted["name"]
        assert set(wanted.get("rules", ())) <= set(sheet.unit.rules), wanted["name"]
        for part in ("models", "weapons"):
            for profile in wanted[part]:
                found = [{key: comparable(each.get(key), key) for key in profile} for each in unit[part]]
                assert {key: comparable(value, key) for key, value in profile.items()} in found, wanted["name"]


def comparable(value, key):
    return plain(value) if key == "name" else sorted(value or ()) if key == "rules" else value


def weapon_profiles(game):
    """The name and abilities of every weapon profile in the files, read without the importer."""
    archive = zipfile.ZipFile(SAMPLES / "catalogues" / f"{game}.zip")
    profiles = []

    def note(node):
        if "characteristics" in node and "Weapon" in node.get("typeName", ""):
            profiles.append((node["name"], node["characteristics"][-1].get("$text", "")))
        return node

    for name in archive.namelist():
        if name.endswith(".json"):
            json.loads(archive.read(name), object_hook=note)
            continue
        for node in etree.fromstring(archive.read(name)).iter("{*}profile"):
            if "Weapon" in node.get("typeName", ""):
                texts = {each.get("name"): each.text or "" for each in node.iter("{*}characteristic")}
                profiles.append((node.get("name"), texts.get("Keywords") or texts.get("Ability") or ""))
    return profiles


@pytest.mark.parametrize("game", GAMES)
def test_nearly_every_weapon_profile_is_read_with_its_keywords(game):
    imported = catalogue(game)
    read = {}
    for weapon in (weapon for unit in imported.units for weapon in unit.weapons):
        read.setdefault(plain(weapon.name), []).append(weapon)
    profiles, unread = weapon_profiles(game), []
    for name, keywords in profiles:
        written = [each for each in keywords.split(",") if each.strip(" -*^")]
        found = read.get(plain(split_mode(tidy(name))[0]), ())
        if not any(len(weapon.rules) + len(weapon.notes) >= len(written) for weapon in found):
            unread.append(name)
    assert len(profiles) == pytest.approx(EXPECTED["catalogues"][f"{game}.zip"]["about"]["weapon_profiles"], rel=0.01)
    # An ability outside the vocabulary is a warning that names its weapon. A core one should hardly ever be.
    warnings = "\n".join(notice.text for notice in imported.warnings)
    for weapon in (weapon for found in read.values() for weapon in found if weapon.notes):
        assert weapon.name in warnings
        unread += [weapon.name for note in weapon.notes if get_close_matches(note, CORE, cutoff=0.6)]
    print(f"{game}: {len(unread)} of {len(profiles)} not read in full: {sorted(set(unread))}")
    assert len(unread) <= 0.01 * len(profiles), unread


def evaluate_both_ways(unit, game):
    """Returns how many of the three matchups dealt damage."""
    scenarios = [(GUNNER, "shooting", unit)] if unit.models and all(model.save for model in unit.models) else []
    for kind in {weapon.type for weapon in unit.weapons if weapon.enabled}:
        scenarios.append((unit, "melee" if kind == "melee" else "shooting", DUMMY))
    for attacker, phase, target in scenarios:
        loadout = build_loadout(Scenario((Attack(attacker, Situation(phase)),), target, game))
        assert outcome_of(loadout.matchup).damage.mean > 0, unit.name
    return len(scenarios)


@pytest.mark.parametrize(("kind", "name"), ARMIES)
def test_every_unit_of_an_army_evaluates(kind, name):
    imported = army(kind, name, True)
    evaluated = [evaluate_both_ways(unit, imported.game) for unit in {*imported.units, *imported.on_the_table()}]
    assert sum(map(bool, evaluated)) >= 0.7 * len(evaluated)


@pytest.mark.parametrize("game", GAMES)
def test_every_catalogue_unit_evaluates(game):
    for unit in catalogue(game).units:
        assert evaluate_both_ways(unit, game), unit.name
        # So does each weapon that can be switched on.
        weapons = tuple(replace(weapon, enabled=not weapon_faults(weapon)) for weapon in unit.weapons)
        for phase in ("shooting", "melee"):
            arsenal_of(replace(unit, weapons=weapons), game, Situation(phase))
