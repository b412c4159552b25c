"""Saving, reopening, and what happens when the disk, a file or the process fails."""

import errno
import json
import os
import subprocess
import sys
import time

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox

from desktop_app.files.storage.examples import example_paths, first_workspace
from desktop_app.files.storage.recovery import read_recovery
from desktop_app.files.storage.workspaces import read_workspace, write_workspace
from desktop_app.ui.shell.mishaps import Mishaps
from desktop_app.ui.shell.one_window import OneWindow
from tests.ui.driving import choose, drop, messages, panel, settle, type_into


def rename(window, name):
    type_into(panel(window, "Weapons").stats.fields["name"], name)
    return window.context.document.workspace


def file_menu(window):
    return window.menuBar().actions()[0]


@pytest.fixture
def fill_disk(monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    return lambda: monkeypatch.setattr(os, "fsync", full)


@pytest.fixture
def answer(monkeypatch):
    return lambda button: monkeypatch.setattr(QMessageBox, "exec", lambda _box: QMessageBox.StandardButton[button])


@pytest.fixture
def saved(window, choose_file, tmp_path):
    path = choose_file(tmp_path / "mine.oddsmith")
    window.commands["Save"].trigger()
    return path


def test_the_app_reopens_as_it_was_left(launch):
    window = launch()
    left = rename(window, "Mine")
    window.show_view("Quick")
    assert window.close()
    again = launch()
    assert (again.context.document.workspace, again.view.title, again.isWindowModified()) == (left, "Quick", True)


def test_save_clears_the_mark_and_lists_the_file_as_recent(window, saved):
    assert (window.windowTitle(), window.isWindowModified()) == ("mine[*] – Oddsmith", False)
    edited = rename(window, "Mine")
    assert window.isWindowModified()
    window.commands["Save"].trigger()
    window.commands["New"].trigger()
    assert window.context.document.workspace.profiles == ()
    choose(file_menu(window), "Open recent", "mine.oddsmith")
    assert window.context.document.workspace == read_workspace(saved) == edited


def test_unsaved_work_is_not_replaced_without_asking(window, saved, answer, tmp_path):
    edited = rename(window, "Mine")
    answer("Cancel")
    window.commands["New"].trigger()
    assert window.context.document.workspace == edited
    answer("Save")
    drop(window, saved)
    assert window.context.document.workspace == read_workspace(saved) == edited


def test_a_file_from_a_newer_release_is_refused_and_left_alone(window, tmp_path):
    path = tmp_path / "future.oddsmith"
    path.write_text(content := json.dumps({"oddsmith": "workspace", "version": 99, "warp": 9}))
    window.opening.open_path(path)
    (message,) = messages(window)
    assert "future.oddsmith" in message
    assert "version 99" in message
    assert (path.read_text(), window.filing.path) == (content, None)


def test_a_full_disk_keeps_the_old_file_and_the_unsaved_work(window, saved, fill_disk, answer):
    old, edited = saved.read_bytes(), rename(window, "Mine")
    window.filing.keep().result()
    fill_disk()
    edited = rename(window, "More")
    window.commands["Save"].trigger()
    assert "the disk is full" in messages(window)[0]
    assert saved.read_bytes() == old
    assert not list(saved.parent.glob("*.tmp"))

    answer("Cancel")
    assert not window.close()
    settle(window)
    assert "the disk is full" in window.banner.text.text()
    assert (window.context.document.workspace, window.isWindowModified()) == (edited, True)


def test_work_on_a_vanished_file_reopens_unsaved(launch, choose_file, tmp_path):
    window = launch()
    edited, path = rename(window, "Mine"), choose_file(tmp_path / "stick.oddsmith")
    window.commands["Save"].trigger()
    window.close()
    path.unlink()
    again = launch()
    assert (again.context.document.workspace, again.isWindowModified()) == (edited, True)
    assert "stick.oddsmith" in again.banner.text.text()


@pytest.mark.parametrize("name", ["settings.json", "recovery.json"])
@pytest.mark.parametrize("content", [b"", b'{"oddsmith": "rec', b"\0" * 64, b"[1]"])
def test_a_damaged_file_is_set_aside_and_the_app_starts(launch, data_folder, name, content):
    data_folder.mkdir()
    (data_folder / name).write_bytes(content)
    window = launch()
    assert f"{name}.damaged-1" in window.banner.text.text()
    assert (data_folder / f"{name}.damaged-1").read_bytes() == content
    assert window.context.document.workspace == first_workspace()


def test_a_newer_releases_settings_and_unsaved_work_are_left_alone(launch, data_folder):
    data_folder.mkdir()
    newer = {f"{kind}.json": f'{{"oddsmith": "{kind} file", "version": 99}}' for kind in ("settings", "recovery")}
    for name, text in newer.items():
        (data_folder / name).write_text(text)
    window = launch()
    assert window.context.document.workspace == first_workspace()
    assert window.close()
    assert all(f"{name} is left as it is" in window.banner.text.text() for name in newer)
    assert "use Save As" in window.banner.text.text()
    assert {path.name: path.read_text() for path in data_folder.glob("*.json*")} == newer


def test_a_kill_in_the_middle_of_a_save_leaves_the_old_file(tmp_path):
    path = tmp_path / "mine.oddsmith"
    write_workspace(path, first_workspace())
    dying = (
        "import os, sys, pathlib; from desktop_app.files.storage.workspaces import *\n"
        "os.fsync = lambda descriptor: (os.ftruncate(descriptor, 40), os._exit(9))\n"
        "write_workspace(pathlib.Path(sys.argv[1]), Workspace())"
    )
    assert subprocess.run([sys.executable, "-c", dying, path]).returncode == 9
    assert read_workspace(path) == first_workspace()


def test_steady_typing_does_not_put_off_the_recovery_file(window, data_folder, qtbot):
    recovery = data_folder / "recovery.json"

    def typed_and_kept():
        rename(window, f"Typed {time.monotonic_ns() % 1000}")
        return recovery.exists() and read_recovery(recovery).workspace.profiles[0].name.startswith("T")

    qtbot.waitUntil(typed_and_kept, timeout=30_000)


def test_a_second_launch_hands_over_its_file_and_a_killed_app_recovers_it(data_folder, tmp_path, qtbot, launch):
    matchup, recovery = tmp_path / "handed.json", data_folder / "recovery.json"
    weapon = {"attacks": 1, "skill": 3, "wound": 4}
    matchup.write_text(json.dumps({"name": "Handed", "attacker": {"weapons": [weapon]}, "target": {"models": [{}]}}))
    command = [sys.executable, "-m", "desktop_app"]
    with subprocess.Popen(command) as first:
        try:
            qtbot.waitUntil(recovery.exists, timeout=60_000)
            assert subprocess.run([*command, matchup], timeout=60).returncode == 0
            qtbot.waitUntil(lambda: "Handed" in recovery.read_text(), timeout=30_000)
            assert first.poll() is None
        finally:
            first.kill()
    successor = OneWindow(data_folder)
    assert successor.claim(None)
    successor.release()
    assert launch().context.document.profile.name == "Handed"


def test_an_unexpected_error_is_shown_logged_and_costs_no_work(window, data_folder):
    edited, log = rename(window, "Mine"), data_folder / "oddsmith.log"
    kept = []
    mishaps = Mishaps(window, log, lambda: kept.append(window.filing.keep().result()))
    for _ in range(2):
        mishaps.report(KeyError, KeyError("gremlin"), None)
    settle(window)
    (box,) = window.findChildren(QMessageBox)
    next(button for button in box.buttons() if button.text() == "Copy details").click()
    assert "gremlin" in QGuiApplication.clipboard().text()
    assert "gremlin" in log.read_text()
    assert (kept, read_recovery(data_folder / "recovery.json").workspace) == ([""], edited)
    QGuiApplication.clipboard().clear()


@pytest.mark.parametrize("path", example_paths(), ids=lambda path: path.stem)
def test_each_example_opens_on_a_chart(window, path):
    choose(file_menu(window), "Open example", path.stem)
    settle(window)
    assert window.context.document.workspace == read_workspace(path)
    assert window.view.picture() is not None
    assert window.filing.path is None


def test_a_workspace_with_nothing_to_compare_opens_on_its_work(window):
    window.opening.open_path(next(path for path in example_paths() if path.stem == "A turn to plan"))
    assert window.view.title == "Turn"
