"""The library's files: the stored format, and what happens to files that can't be used."""

import errno
import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from desktop_app.files.importing import GAME_PICK
from desktop_app.files.storage.library.arrivals import read_arrival
from desktop_app.files.storage.library.catalogues import CatalogueStore
from desktop_app.files.storage.library.folder import LibraryFolder
from desktop_app.model.army.applying.words import applied_in, switches_off_in
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import OWN_RULES, Model
from desktop_app.model.basics.errors import InputError
from desktop_app.model.library.armies import army_of
from tests.files.importing import trees as t
from tests.model.library.units import TINKERS, WAGON, army

FORMAT_1 = Path(__file__).with_name("format-1")
NAMES = sorted(path.name for path in FORMAT_1.iterdir())


@pytest.fixture
def path(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "library")


def opened(path):
    folder = LibraryFolder(path)
    store = CatalogueStore(folder)
    store.load()
    return folder, folder.load(), store


def contents(path):
    return {each.name: each.read_bytes() for each in path.iterdir()}


def test_a_version_1_library_opens_whole(path):
    folder, library, store = opened(path)
    assert folder.take_problems() == []
    patrol = army_of(library.collections["army-1"], library.remembered)
    (led,) = patrol.units
    assert (patrol.name, led.name, led.points, led.rules) == (
        "My patrol",
        "Tinkers + Marshal",
        145,
        ("Feel No Pain 5+",),
    )
    assert (led.weapons[1].attacks, next(each.rules for each in led.abilities if each.leader)) == (
        "3",
        ("Re-roll hits of 1",),
    )
    assert [entry.unit.name for entry in patrol.entries if entry.outdated] == ["Old cart"]
    assert library.collections["profiles-40k-10"].members[0].unit == WAGON
    assert library.collections["catalogues-40k-11"].members[0].edit.after.points == 90
    picks = library.remembered.picks | {GAME_PICK: "40k-11"}
    listed = read_arrival("Boss (85 pts)\n• 1x Arc lance\n• 1x Spare boiler", store, picks)
    (marshal,) = listed.imported.units
    assert (marshal.models[0].wounds, marshal.weapons[1].strength) == ("6", "8")


def test_what_is_written_reads_back_equal(path, tmp_path):
    _, library, store = opened(path)
    folder = LibraryFolder(tmp_path / "copy")
    for collection in library.collections.values():
        folder.save_collection(collection)
    folder.save_remembered(library.remembered)
    CatalogueStore(folder).save(store.revised("40k-11", ()))
    _, again, store_again = opened(folder.path)
    assert (again, store_again.loaded) == (library, store.loaded)


DAMAGE = {
    "cut short": lambda data: data[: len(data) // 2],
    "empty": lambda data: b"",
    "not text": lambda data: bytes(range(256)),
    "a list": lambda data: b"[]",
    "nested": lambda data: b"[" * 100_000,
    "nested within": lambda data: data.replace(b"{", b"{" + b'"in": {' * 700 + b"}" * 700 + b", ", 1),
    "wrong types": lambda data: json.dumps(
        {key: value if key in ("oddsmith", "version") else 7 for key, value in json.loads(data).items()}
    ).encode(),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", NAMES)
def test_a_damaged_file_is_set_aside_and_the_rest_opens(path, name, damage):
    damaged = DAMAGE[damage]((path / name).read_bytes())
    (path / name).write_bytes(damaged)
    folder, library, store = opened(path)
    (problem,) = folder.take_problems()
    assert f"{name}.damaged-1" in problem
    assert (path / f"{name}.damaged-1").read_bytes() == damaged
    assert len(library.collections) + bool(library.remembered.picks) + len(store.loaded) == len(NAMES) - 1
    assert opened(path)[0].take_problems() == []


@pytest.mark.parametrize(
    ("old", "new"), [(b'"leads": 1', b'"leads": 9'), (b'"leads": 1', b'"leads": 0'), (b"40k-11", b"x")]
)
def test_an_army_that_makes_no_sense_is_set_aside(path, old, new):
    (path / "army-1.json").write_bytes((path / "army-1.json").read_bytes().replace(old, new))
    assert "army-1" not in opened(path)[1].collections
    assert (path / "army-1.json.damaged-1").exists()


@pytest.mark.parametrize("name", NAMES)
def test_a_newer_file_is_refused_and_never_touched(path, name):
    (path / name).write_text('{"oddsmith": "library file", "version": 99, "shape": "new"}')
    before = contents(path)
    folder, _, store = opened(path)
    (problem,) = folder.take_problems()
    assert name in problem and "newer Oddsmith" in problem
    assert store.waiting() == []
    for change in (lambda stem: folder.write(stem, b"{}"), folder.delete):
        with pytest.raises(InputError, match="newer Oddsmith"):
            change(name.removesuffix(".json"))
    assert contents(path) == before


def test_a_copied_file_is_another_army(path):
    shutil.copy(path / "army-1.json", path / "army-1 - Copy.json")
    shutil.copy(path / "profiles-40k-10.json", path / "profiles-40k-10 (1).json")
    folder, library, _ = opened(path)
    for collection in library.collections.values():
        folder.save_collection(collection)
    assert opened(path)[1] == library
    assert sorted(each.name for each in library.collections.values() if each.kind != "catalogues") == [
        *("My patrol", "My patrol", "My profiles", "My profiles (copy)")
    ]


def test_a_full_disk_changes_nothing(path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    folder, _, store = opened(path)
    before, loaded = contents(path), store.loaded
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="disk is full"):
        folder.save_collection(army(TINKERS))
    with pytest.raises(InputError, match="disk is full"):
        store.save(store.revised("aos-4", loaded["40k-11"]))
    assert (contents(path), store.loaded) == (before, loaded)


def test_what_would_not_open_again_is_not_written(path):
    with pytest.raises(InputError, match="beyond the limit"):
        LibraryFolder(path).save_collection(army(replace(WAGON, models=(Model("Wagon", 10**9),))))
    assert contents(path) == contents(FORMAT_1)


def test_one_factions_catalogue_leaves_the_others(path, tmp_path):
    files = {name: tree for name, tree in t.tin_legion().items() if name != "legion.cat"}
    files["library.cat"]["catalogue"]["sharedSelectionEntries"].pop()
    files["raiders.cat"]["catalogue"]["sharedSelectionEntries"][0]["costs"] = t.costs(75)
    revision = read_arrival(t.saved(tmp_path, t.download(files)), CatalogueStore(LibraryFolder(path)), {}).revision
    points = {datasheet.label: datasheet.unit.points for datasheet in revision.datasheets}
    assert (points["Wagon (Rust Raiders)"], points["Wagon (Tin Legion)"], len(points)) == (75, 70, 4)


def test_a_roster_with_profiles_does_not_wait_for_the_catalogues(path):
    store = CatalogueStore(LibraryFolder(path))
    roster = t.roster(t.selection("Wagon", "model", profiles=[t.body("Wagon")], inside=[t.carrying(t.gun("Ram"))]))
    assert read_arrival(json.dumps(roster), store, {}).collection.name == "Patrol"
    assert store.waiting() == ["40k-11"]


def test_a_version_1_library_has_its_texts_read_and_counts_a_chosen_rule_once(path):
    _, library, store = opened(path)
    (led,) = army_of(library.collections["army-1"], library.remembered).units
    assert all(each.automatic for each in led.abilities if each.text and each.kind != OWN_RULES)
    lines = applied_in(Scenario((Attack(led),), WAGON))
    assert [line for line in lines if "Drill" in line] == ["Tinkers + Marshal, from Marshal: Drill: Re-roll hits of 1"]
    sheets = store.loaded["40k-11"]
    held = [each.unit.abilities + each.innate for each in sheets]
    held += [option.abilities for each in sheets for option in each.options + each.enhancements]
    assert {each.automatic for abilities in held for each in abilities if each.text} == {True}


def test_what_a_version_1_profile_may_already_include_waits_behind_a_switch(path):
    text = "Add 1 to the Attacks characteristic of the bearer's ranged weapons."
    text += "\n(The profiles include its changes to them.)"
    stored = json.loads((path / "profiles-40k-10.json").read_text())
    stored["members"][0]["unit"]["abilities"] = [{"name": "Spring", "text": text}]
    (path / "profiles-40k-10.json").write_text(json.dumps(stored))
    scenario = Scenario((Attack(opened(path)[1].collections["profiles-40k-10"].members[0].unit),), WAGON)
    assert (applied_in(scenario), switches_off_in(scenario)) == ((), ("Spring (if not in the profile)",))
