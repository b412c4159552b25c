"""The ways of Windows and macOS, and of a full disk, simulated on any system where they can be."""

import os
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QLockFile, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from desktop_app.ui.compare import profiles
from desktop_app.ui.export import images
from desktop_app.ui.shell.one_window import OneWindow
from desktop_app.ui.shell.views import VIEWS
from product import UNDER_WINE
from tests.ui.driving import panel, settle

SECOND_LAUNCH = """
import pathlib, sys
from PySide6.QtCore import QCoreApplication
from desktop_app.ui.shell import one_window
one_window._LEAVING_LOSES_MESSAGE, one_window._PATIENCE_SECONDS = True, 1
app = QCoreApplication([])
print(flush=True)
print(one_window.OneWindow(pathlib.Path(sys.argv[1])).claim(pathlib.Path(sys.argv[2])))
"""


@pytest.fixture
def first(qapp, data_folder):
    made = OneWindow(data_folder)
    yield made
    made.release()


@pytest.fixture
def second_launch(data_folder, tmp_path):
    started = []

    def start():
        command = [sys.executable, "-c", SECOND_LAUNCH, data_folder, tmp_path / "Łódź.oddsmith"]
        started.append(process := subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        process.stdout.readline()
        return process

    yield start
    for process in started:
        with process:
            process.kill()


def answer_of(process, qtbot):
    qtbot.waitUntil(lambda: process.poll() is not None, timeout=60_000)
    return process.stdout.read().strip()


@pytest.mark.parametrize("closes", [False, True])
def test_a_second_launch_waits_for_a_busy_window_and_succeeds_a_closed_one(
    first, second_launch, qtbot, tmp_path, closes
):
    handed = []
    first.handed.connect(handed.append)
    assert first.claim(None)
    second = second_launch()
    time.sleep(1.5)
    assert second.poll() is None
    if closes:
        first.release()
    assert answer_of(second, qtbot) == str(closes)
    assert handed == ([] if closes else [tmp_path / "Łódź.oddsmith"])


def test_a_window_opened_on_a_full_disk_is_still_the_only_one(first, second_launch, qtbot, monkeypatch, data_folder):
    with monkeypatch.context() as patch:
        patch.setattr(QLockFile, "tryLock", lambda *_: False)
        patch.setattr(QLockFile, "error", lambda _: QLockFile.LockError.UnknownError)
        assert first.claim(None)
        assert answer_of(second_launch(), qtbot) == "False"
    qtbot.waitUntil((data_folder / "lock").exists, timeout=30_000)


@pytest.mark.skipif(not UNDER_WINE, reason="Only under Wine do the tests have a screen of their own.")
def test_the_window_opens_on_windows_own_platform(pytestconfig):
    code = """
import os
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMainWindow
from desktop_app.cli import main
def instead_of_the_event_loop(app):
    from tests.ui.driving import settle
    (window,) = (each for each in app.topLevelWidgets() if isinstance(each, QMainWindow))
    exposed = QTest.qWaitForWindowExposed(window, 60_000)
    settle(window)
    settle(window)
    print(app.platformName(), exposed, len(window.view.chart.odds.series), flush=True)
    os._exit(0)
QApplication.exec = instead_of_the_event_loop
main([])
"""
    options = {"cwd": pytestconfig.rootpath, "env": os.environ | {"QT_QPA_PLATFORM": "windows"}, "timeout": 120}
    assert subprocess.check_output([sys.executable, "-c", code], **options).split() == [b"windows", b"True", b"3"]


def test_an_argument_that_also_comes_as_an_event_is_opened_once():
    code = """
import pathlib
from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent
from desktop_app.ui.shell.application import Application
app = Application([])
app.argument = pathlib.Path("given")
app.file_opened.connect(lambda path: print(path.name))
for name in ("given", "other", "given"):
    app.event(QFileOpenEvent(str(pathlib.Path(name).absolute())))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["other", "given"]


def test_backspace_deletes_where_it_is_the_delete_key(launch, monkeypatch):
    monkeypatch.setattr(profiles, "DELETE_KEYS", ("Backspace", "Del"))
    window = launch()
    listed, before = panel(window, "Profiles"), len(window.context.document.workspace.profiles)
    listed.list.setFocus()
    for key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
        QTest.keyClick(listed.list, key)
    assert len(window.context.document.workspace.profiles) == before - 2
    assert "Backspace" in listed.delete_button.toolTip()


def test_keys_are_named_as_the_system_names_them(launch, monkeypatch):
    portable = QKeySequence.toString
    native = QKeySequence.SequenceFormat.NativeText
    monkeypatch.setattr(
        QKeySequence, "toString", lambda keys, *how: portable(keys).replace("Ctrl+", "⌘" if native in how else "Ctrl+")
    )
    window = launch()
    for title in VIEWS:
        window.context.view_wanted.emit(title)
        settle(window)
    texts = [each.toolTip() for kind in (QWidget, QAction) for each in window.findChildren(kind)]
    texts += [each.text() for kind in (QLabel, QAbstractButton, QAction) for each in window.findChildren(kind)]
    assert any("⌘D" in text for text in texts)
    assert [text for text in texts if "Ctrl" in text] == []


def test_an_svg_quotes_its_fonts_name(window, monkeypatch):
    monkeypatch.setattr(images.QFontInfo, "family", lambda _: ".Tom's UI 2")
    svg = ElementTree.fromstring(images.as_svg(window.sharing.figure()))
    assert {each.get("font-family") for each in svg.iter()} == {None, r"'.Tom\'s UI 2', sans-serif"}
