"""Files that something else has written are never replaced without a word."""

import json
import os
import sys
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QMessageBox

from desktop_app.files.storage.workspaces import read_workspace
from desktop_app.ui.library.shelf import Shelf
from tests.model.library.units import TINKERS, army
from tests.ui.driving import messages, panel, type_into


class User:
    def __init__(self):
        self.answer, self.asked = "Cancel", []


@pytest.fixture
def user(monkeypatch):
    def answer(box):
        made.asked.append(box.text())
        return QMessageBox.StandardButton[made.answer]

    made = User()
    monkeypatch.setattr(QMessageBox, "exec", answer)
    return made


@pytest.fixture
def saved(window, choose_file, tmp_path):
    path = choose_file(tmp_path / "plan.oddsmith")
    assert window.filing.save()
    type_into(panel(window, "Weapons").stats.fields["name"], "Mine")
    return path


def edit_outside(path, **fields):
    before = path.stat()
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    return path.read_bytes()


def test_save_asks_before_replacing_a_changed_file(window, saved, user):
    theirs = edit_outside(saved, game="40k-10")
    assert not window.filing.save()
    assert (saved.read_bytes(), window.isWindowModified()) == (theirs, True)
    user.answer = "Yes"
    assert window.filing.save()
    assert read_workspace(saved) == window.context.document.workspace
    assert window.filing.save()
    assert ["has changed" in text and "plan.oddsmith" in text for text in user.asked] == [True, True]


def test_a_file_that_is_only_touched_or_gone_is_saved_unasked(window, saved, user):
    os.utime(saved, (0, 0))
    assert window.filing.save()
    saved.unlink()
    assert window.filing.save()
    window.opening.open_path(saved)
    assert window.filing.save()
    assert user.asked == []


@pytest.mark.parametrize("changed", [False, True])
@pytest.mark.parametrize("has_fingerprint", [False, True])
def test_a_change_while_the_app_was_closed_is_noticed(
    window, saved, user, launch, data_folder, changed, has_fingerprint
):
    assert window.close()
    if changed:
        edit_outside(saved, game="40k-10")
    if not has_fingerprint:
        edit_outside(recovery := data_folder / "recovery.json", seen="")
        os.utime(saved, (0, recovery.stat().st_mtime + (10 if changed else -10)))
    assert launch().close()
    assert launch().filing.save() != changed
    assert len(user.asked) == changed


def test_a_newer_versions_file_is_not_even_offered(window, saved, user):
    theirs, user.answer = edit_outside(saved, version=99), "Yes"
    assert not window.filing.save()
    assert "newer Oddsmith" in messages(window)[0]
    assert (saved.read_bytes(), user.asked) == (theirs, [])


@pytest.mark.parametrize("removing", [False, True])
@pytest.mark.parametrize("answer", ["Cancel", "Yes"])
@pytest.mark.parametrize("fields", [{"name": "Theirs"}, {"version": 99}], ids=["changed", "newer"])
def test_a_library_file_goes_only_if_the_user_agrees(window, user, data_folder, fields, answer, removing):
    shelf, mine = window.context.service(Shelf), army(TINKERS)
    assert shelf.put("import", mine)
    path = data_folder / f"library/{mine.key}.json"
    theirs, user.answer = edit_outside(path, **fields), answer
    shelf.remove(mine) if removing else shelf.put("rename", replace(mine, name="Renamed"))
    stays = answer == "Cancel" or "version" in fields
    assert (path.exists() and path.read_bytes() == theirs) == stays
    assert (shelf.library.collections.get(mine.key) == mine) == stays
    assert (len(user.asked), len(messages(window))) == ("name" in fields, stays)


def test_a_library_file_that_has_appeared_is_asked_about(window, user, data_folder):
    shelf, mine = window.context.service(Shelf), army(TINKERS)
    assert not shelf.library.collections
    path = data_folder / f"library/{mine.key}.json"
    path.parent.mkdir(parents=True)
    path.write_text("theirs")
    assert not shelf.put("import", mine)
    assert (path.read_text(), len(user.asked)) == ("theirs", 1)


def test_a_launch_clears_what_a_killed_write_left(launch, data_folder):
    (data_folder / "library").mkdir(parents=True)
    drafts = [folder / ".oddsmith-0123456789ab.tmp" for folder in (data_folder, data_folder / "library")]
    for draft in drafts:
        draft.write_text("{")
    launch()
    assert not any(draft.exists() for draft in drafts)


@pytest.mark.skipif(sys.platform == "win32", reason="Links need rights there, and long names fail otherwise.")
@pytest.mark.parametrize(("name", "cause"), [("a" * 250, "too long"), ("loop.oddsmith", "leads back to itself")])
def test_an_impossible_name_gets_a_plain_sentence(window, choose_file, tmp_path, name, cause):
    (loop := tmp_path / "loop.oddsmith").symlink_to(loop)
    path = choose_file(tmp_path / name)
    assert not window.filing.save_as()
    assert cause in messages(window)[0]
    assert loop.is_symlink()
    window.opening.open_path(path.with_suffix(".oddsmith"))
    assert any("can't be read" in message for message in messages(window))
