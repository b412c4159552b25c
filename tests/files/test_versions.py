"""Old files climb their migrations, and newer ones are left alone.

Each `stored/full-N` was written by the release that brought version N: never edit it.
"""

import json
import shutil
from pathlib import Path

import pytest

from desktop_app.files.matchups import matchup_from_json, matchup_to_json, read_matchups
from desktop_app.files.storage import formats
from desktop_app.files.storage.library.catalogues import CatalogueStore
from desktop_app.files.storage.library.folder import LibraryFolder
from desktop_app.files.storage.library.stratagems import StratagemStore
from desktop_app.files.storage.recovery import read_recovery, write_recovery
from desktop_app.files.storage.settings import Settings
from desktop_app.files.storage.versions import Format
from desktop_app.files.storage.workspaces import excerpt_from_json, read_workspace, workspace_fields, write_workspace
from desktop_app.model.basics.errors import InputError
from desktop_app.model.library.armies import army_of
from desktop_app.model.workspace.comparing.comparison import compare
from desktop_app.model.workspace.document import Workspace, comparison_of
from tests.files.test_workspaces import holds

FULL = Path(__file__).parent / "stored" / "full-1"
RELEASES = sorted(FULL.parent.glob("full-*"))
MEANS = [3.314603988181221, 0.8359935579642084, 2.923183068926434, 2.359889106569408]  # As the releases gave them.


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FULL, tmp_path / "data")


def parsed(path):
    return json.loads(path.read_text("utf-8"))


def add_step(monkeypatch, stored, step=formats.only_adds_fields):
    monkeypatch.setattr(stored, "migrations", [*stored.migrations, step])


def test_a_full_workspace_opens_whole_in_every_kind_that_holds_one():
    workspace = read_workspace(FULL / "workspace.oddsmith")
    assert (workspace.matrix.attacker_rules, workspace.matrix.target_rules) == (
        ("+1 to hit", "Lethal Hits"),
        ("Feel No Pain 6+",),
    )
    assert read_recovery(FULL / "recovery.json") == (workspace, Path("plans/workspace.oddsmith"), False, "")
    shown = dict(excerpt_from_json(parsed(path)) for path in FULL.glob("excerpt-*.json"))
    assert (shown["Compare"].profiles, shown["Quick"].quick) == (workspace.profiles, workspace.quick)
    assert (shown["Matrix"].matrix.targets, shown["Dice"].dice.tables) == (
        workspace.matrix.targets,
        workspace.dice.tables,
    )


@pytest.mark.parametrize(("release", "means"), list(zip(RELEASES, [MEANS[:3], MEANS], strict=True)))
def test_old_profiles_and_matchups_keep_their_numbers(release, means):
    workspace = read_workspace(release / "workspace.oddsmith")
    for scenarios in (list(map(workspace.scenario, workspace.profiles)), read_matchups(release / "matchups.json")):
        results = compare(comparison_of(scenarios)).results.values()
        assert [each.outcome.damage.mean for each in results] == pytest.approx(means)


@pytest.mark.parametrize("release", RELEASES)
def test_no_field_of_a_workspace_or_excerpt_is_lost(release):
    workspace = read_workspace(release / "workspace.oddsmith")
    assert holds(workspace_fields(workspace), formats.WORKSPACE.unwrap(parsed(release / "workspace.oddsmith")))
    assert read_recovery(release / "recovery.json").workspace == workspace
    for path in release.glob("excerpt-*.json"):
        view, shown = excerpt_from_json(parsed(path))
        assert holds({"view": view, **workspace_fields(shown)}, formats.EXCERPT.unwrap(parsed(path))), path.name


def test_full_settings_open_whole(folder):
    settings = Settings(folder / "settings.json")
    assert (settings.get("export scale", 2), settings.get("export carries scenario", True)) == (3, False)
    assert (settings.get("recent files", [""]), settings.get("view", "")) == (["plans/workspace.oddsmith"], "Matrix")


@pytest.mark.parametrize("release", RELEASES)
def test_a_full_library_opens_whole(release, tmp_path):
    files = LibraryFolder(shutil.copytree(release / "library", tmp_path / "library"))
    library, store = files.load(), CatalogueStore(files)
    store.load()
    assert files.take_problems() == []
    (led,) = army_of(library.collections["army-full"], library.remembered).units
    assert (led.name, led.points, "Lethal Hits" in led.rules) == ("The works", 185, True)
    assert {each.attacks for each in led.weapons if each.name in ("Rivet gun", "Arc lance")} == {"3"}
    for collection in library.collections.values():
        files.save_collection(collection)
    files.save_remembered(library.remembered)
    store.save(store.revised("40k-11", ()))
    stratagems = StratagemStore(files)
    assert len(stratagems.of("40k-11")) == (release != FULL)
    for path in (release / "library").iterdir():
        assert holds(parsed(files.path / path.name), formats.LIBRARY.unwrap(parsed(path))), path.name


def test_an_old_library_notes_the_modifiers_that_may_stand_for_an_ability():
    unit = {"abilities": [{"name": "Aim", "text": "Prose."}], "weapons": [{"rules": ["+1 to hit", "Lance"]}]}
    assert formats._with_texts_read(unit)["abilities"][0]["built_in"] == ["maybe", "+1 to hit"]


def test_a_file_climbs_from_its_own_version_only():
    toy = Format("toy", [lambda old: {"size": old["bulk"]}, lambda old: {"sizes": [old["size"]]}])
    for version, fields in enumerate([{"bulk": 4}, {"size": 4}, {"sizes": [4]}], 1):
        assert toy.unwrap({"oddsmith": "toy", "version": version, **fields}) == {"sizes": [4]}
    with pytest.raises(InputError, match="damaged"):
        toy.unwrap({"oddsmith": "toy", "version": 1})


def test_a_matchup_needs_no_version(monkeypatch):
    typed = {name: each for name, each in parsed(FULL / "matchups.json")[0].items() if name != "format"}
    add_step(monkeypatch, formats.MATCHUP, lambda old: old | {"name": "Migrated"})
    scenario = matchup_from_json(typed)
    assert scenario.name == "Migrated"
    assert (
        matchup_from_json(matchup_to_json(scenario) | {"name": "Mine", "format": formats.MATCHUP.version}).name
        == "Mine"
    )
    with pytest.raises(InputError, match="newer Oddsmith"):
        matchup_from_json({"Format": formats.MATCHUP.version + 1, "shape": "new"})


def change_settings(path):
    settings = Settings(path)
    settings.set("theme", settings.get("theme", "") + "!")
    settings.save()


def save_army(path):
    (folder := LibraryFolder(path.parent)).load()
    folder.save_collection(LibraryFolder(FULL / "library").load().collections["army-full"])


WRITERS = [
    (formats.WORKSPACE, "workspace.oddsmith", lambda path: write_workspace(path, Workspace())),
    (formats.RECOVERY, "recovery.json", lambda path: write_recovery(path, read_recovery(FULL / "recovery.json"))),
    (formats.SETTINGS, "settings.json", change_settings),
    (formats.LIBRARY, "library/army-full.json", save_army),
]


@pytest.mark.parametrize(("stored", "name", "write"), WRITERS)
def test_a_file_is_copied_before_a_later_version_replaces_it(folder, monkeypatch, stored, name, write):
    add_step(monkeypatch, stored)
    path, original = folder / name, (FULL / name).read_bytes()

    def copies():
        return {each.suffix: each.read_bytes() for each in path.parent.glob(f"{path.name}.*")}

    write(path)
    write(path)
    assert (parsed(path)["version"], copies()) == (stored.version, {".version-1": original})
    reordered = json.dumps(json.loads(original), sort_keys=True).encode()
    for content in (original, reordered):  # The older release is used again.
        path.write_bytes(content)
        write(path)
    assert copies() == {".version-1": original, ".version-1-2": reordered}
    library = LibraryFolder(folder / "library")
    assert (library.load(), library.take_problems()) == (LibraryFolder(FULL / "library").load(), [])


@pytest.mark.parametrize(("stored", "name", "write"), WRITERS)
def test_a_newer_file_is_never_replaced(folder, stored, name, write):
    newer = json.dumps({"oddsmith": stored.kind, "version": stored.version * 10, "shape": "new"})
    (folder / name).write_text(newer)
    with pytest.raises(InputError, match="newer Oddsmith"):
        write(folder / name)
    assert ((folder / name).read_text(), list(folder.glob(f"{name}.*"))) == (newer, [])
