"""Workspace files. `stored` holds a file of each released version: never edit those."""

import json
import os
from pathlib import Path

import pytest

from desktop_app.files.storage.examples import first_workspace
from desktop_app.files.storage.formats import WORKSPACE
from desktop_app.files.storage.recovery import read_recovery
from desktop_app.files.storage.settings import Settings
from desktop_app.files.storage.workspaces import (
    excerpt_from_json,
    read_workspace,
    workspace_fields,
    workspace_from_json,
    write_workspace,
)
from desktop_app.files.storage.writing import write_atomically
from desktop_app.model.basics.errors import InputError
from desktop_app.model.workspace.comparing.comparison import compare
from desktop_app.model.workspace.document import Workspace

STORED = Path(__file__).parent / "stored"


def holds(now, then):
    """Whether all that was stored is still there. Later releases may add fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_a_version_1_workspace_opens_whole():
    path = STORED / "version-1.oddsmith"
    workspace, stored = read_workspace(path), json.loads(path.read_text("utf-8"))
    del stored["oddsmith"], stored["version"]
    assert holds(workspace_fields(workspace), stored)
    assert all(getattr(workspace, name) != getattr(Workspace(), name) for name in stored)
    assert compare(workspace).results[0].outcome.damage.mean == pytest.approx(70 / 27)


def test_the_other_version_1_files_open():
    recovery = read_recovery(STORED / "recovery-1.json")
    assert (recovery.workspace.profiles[0].name, recovery.path.name, recovery.modified) == ("Kept", "a.oddsmith", True)
    excerpt = excerpt_from_json(json.loads((STORED / "excerpt-1.json").read_text()))
    assert (excerpt.view, excerpt.workspace.profiles[0].name) == ("Compare", "Kept")
    assert Settings(STORED / "settings-1.json").get("theme", "") == "dark"


def test_a_workspace_survives_writing_and_reading(tmp_path):
    workspace = read_workspace(STORED / "version-1.oddsmith")
    workspace = workspace.with_profile(0, workspace.profiles[0].renamed("Crème 🎲"))
    write_workspace(tmp_path / "a.oddsmith", workspace)
    assert read_workspace(tmp_path / "a.oddsmith") == workspace


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "chess"}, '"chess"'),
        ({"profiles": [{"name": "Empty", "turns": []}]}, "no attacking unit"),
        ({"profiles": [{"name": "Half"}]}, "profiles[0].turns"),
        ({"profiles": 3}, "profiles"),
        ({"chart": {"threshold": "5"}}, "not a whole number, at workspace.chart.threshold"),
        ({"chart": {"measure": "glory"}}, "chart.measure"),
        ({"chart": []}, "chart"),
        ({"situation": {"conditions": ["fog"]}}, '"fog"'),
        ({"situation": {"distance": "far"}}, "distance"),
        ({"target": {"modles": []}}, '"models"'),
        ({"extra": 1}, "extra"),
        ({"version": "1"}, "no format version"),
    ],
)
def test_a_damaged_workspace_names_the_cause(change, cause):
    fields = workspace_fields(first_workspace())
    with pytest.raises(InputError) as refusal:
        workspace_from_json({"oddsmith": "workspace", "version": WORKSPACE.version, **fields, **change})
    assert cause in str(refusal.value)


def test_a_setting_of_the_wrong_kind_gives_way_to_the_default(tmp_path):
    path = tmp_path / "settings.json"
    path.write_text('{"oddsmith": "settings file", "version": 1, "theme": 3, "recent files": [1]}')
    assert (Settings(path).get("theme", "system"), Settings(path).get("recent files", [""])) == ("system", [""])


def test_a_short_file_keeps_signs_that_could_pass_for_another_encoding(tmp_path):
    settings = Settings(tmp_path / "settings.json")
    settings.set("last folder", "/€5")
    settings.save()
    assert Settings(settings.path).get("last folder", "") == "/€5"


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    path = tmp_path / "kept"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # The superuser may write to anything.
    with pytest.raises(InputError, match="read-only"):
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old"
