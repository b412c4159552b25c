"""Each step of writing fails in turn, and the old or the new content still opens whole."""

import errno
import itertools
import os
import shutil
import threading
import time
from dataclasses import replace
from pathlib import Path

import pytest

from desktop_app.files.storage.library.catalogues import CatalogueStore
from desktop_app.files.storage.library.folder import Library, LibraryFolder
from desktop_app.files.storage.recovery import Recovery, read_recovery, write_recovery
from desktop_app.files.storage.settings import Settings
from desktop_app.files.storage.workspaces import read_workspace, write_workspace
from desktop_app.files.storage.writing import clear_drafts, remove, write_atomically
from desktop_app.model.basics.errors import InputError
from desktop_app.model.library.choices import Remembered
from desktop_app.model.workspace.document import Workspace

VERSION_1 = Path(__file__).parent / "stored/full-1"


class Killed(BaseException):
    pass


class Disk:
    """Fails at its nth step. If that kills the process, no later step happens either."""

    def __init__(self, patch, failing, kills):
        self.failing, self.kills, self.steps = failing, kills, []
        for owner, name in ((os, "fsync"), (os, "replace"), (Path, "unlink")):
            patch.setattr(owner, name, self.guarded(name, getattr(owner, name)))
        really_open = Path.open

        def opened(path, mode="r", *rest, **options):
            if "r" in mode:
                return really_open(path, mode, *rest, **options)
            self.step("open")
            return File(self, really_open(path, mode, *rest, **options))

        patch.setattr(Path, "open", opened)

    def step(self, name):
        self.steps.append(name)
        if self.kills and len(self.steps) >= self.failing:
            raise Killed
        if len(self.steps) == self.failing:
            raise OSError(errno.ENOSPC, "No space left on device")

    def guarded(self, name, real):
        return lambda *given, **options: self.step(name) or real(*given, **options)


class File:
    def __init__(self, disk, real):
        self.disk, self.real, self.fileno, self.flush = disk, real, real.fileno, disk.guarded("flush", real.flush)

    def write(self, content):
        self.real.write(content[: len(content) // 2])
        self.disk.step("write")
        self.real.write(content[len(content) // 2 :])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.real.close()


def save_settings(folder):
    settings = Settings(folder / "settings.json")
    settings.set("theme", "another")
    settings.save()


def change_library(folder):
    files = LibraryFolder(folder / "library")
    old = files.load()
    army = old.collections["army-full"]
    kept = {key: each for key, each in old.collections.items() if key != "profiles-aos-4"}
    kept |= {army.key: replace(army, name="Renamed"), "army-new": replace(army, key="army-new")}
    files.save_changes(old, Library(kept, Remembered()))


def update_catalogues(folder):
    store = CatalogueStore(LibraryFolder(folder / "library"))
    store.load()
    store.save(store.revised("40k-11", [replace(store.loaded["40k-11"][0], faction="Newcomers")]))


def everything_in(folder):
    files, settings = LibraryFolder(folder / "library"), Settings(folder / "settings.json")
    library, store = files.load(), CatalogueStore(files)
    store.load()
    assert (files.take_problems(), settings.problem) == ([], "")
    return library.collections | {
        "choices": library.remembered,
        "datasheets": store.loaded,
        "theme": settings.get("theme", ""),
        "workspace": read_workspace(folder / "workspace.oddsmith"),
        "recovery": read_recovery(folder / "recovery.json"),
    }


CHANGES = {
    "workspace": lambda folder: write_workspace(folder / "workspace.oddsmith", Workspace()),
    "recovery": lambda folder: write_recovery(folder / "recovery.json", Recovery(Workspace(), None, True)),
    "settings": save_settings,
    "library": change_library,
    "catalogues": update_catalogues,
}


@pytest.mark.parametrize("kills", [False, True], ids=["full disk", "killed"])
@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_failure_at_any_step_leaves_the_old_or_the_new(tmp_path, monkeypatch, change, kills):
    """The files are of version 1, so each change migrates too."""
    old = everything_in(VERSION_1)
    change(done := shutil.copytree(VERSION_1, tmp_path / "done"))
    new = everything_in(done)
    assert new != old
    for failing in itertools.count(1):
        folder = shutil.copytree(VERSION_1, tmp_path / str(failing))
        with monkeypatch.context() as patch:
            disk = Disk(patch, failing, kills)
            try:
                change(folder)
            except Killed:
                pass
            except InputError as error:
                assert "the disk is full" in str(error)
            else:
                break
        found = everything_in(folder)
        if kills:
            assert all(found.get(part) in (old.get(part), new.get(part)) for part in old | new), disk.steps
            for each in (folder, folder / "library"):
                clear_drafts(each)
        else:
            assert found == old, disk.steps
        assert not list(folder.rglob("*.tmp"))
        for copy in folder.rglob("*.version-1"):
            assert copy.read_bytes() == (VERSION_1 / copy.relative_to(folder).with_suffix("")).read_bytes()
    assert len(disk.steps) == failing - 1
    assert {"open", "write", "flush", "fsync", "replace"} <= set(disk.steps)
    assert everything_in(folder) == new


@pytest.fixture
def hold_open(monkeypatch):
    """As on Windows while another program has the file open, for so many seconds of a clock that only sleep moves."""

    def hold(seconds):
        slept = []
        monkeypatch.setattr(time, "sleep", slept.append)

        def held(real):
            def change(path, *given, **options):
                if sum(slept) < seconds and (given or path.suffix != ".tmp"):
                    raise PermissionError(errno.EACCES, "Access is denied")
                return real(path, *given, **options)

            return change

        for name in ("replace", "unlink"):
            monkeypatch.setattr(Path, name, held(getattr(Path, name)))

    return hold


def test_a_file_that_is_open_for_a_moment_is_waited_for(tmp_path, hold_open):
    hold_open(1.5)
    write_atomically(path := tmp_path / "mine", b"new")
    assert path.read_bytes() == b"new"
    hold_open(1.5)
    remove(path)
    assert not path.exists()


def test_a_save_outlasts_a_real_reader(tmp_path):
    (path := tmp_path / "mine").write_bytes(b"old")
    with path.open("rb") as reader:
        threading.Timer(0.2, reader.close).start()
        write_atomically(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"new"]


def test_a_file_that_stays_open_is_named_as_such(tmp_path, hold_open):
    (path := tmp_path / "mine").write_bytes(b"old")
    hold_open(3)
    with pytest.raises(InputError, match="open in another program"):
        write_atomically(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_a_save_clears_only_abandoned_drafts_beside_it(tmp_path):
    abandoned, fresh, other = (tmp_path / f".oddsmith-{name}.tmp" for name in ("a" * 12, "b" * 12, "notes"))
    for path in (abandoned, fresh, other):
        path.touch()
    for path in (abandoned, other):
        os.utime(path, (0, 0))
    write_atomically(tmp_path / "mine", b"new")
    assert set(tmp_path.glob("*.tmp")) == {fresh, other}
