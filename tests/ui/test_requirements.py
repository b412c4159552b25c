import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest

from desktop_app.model.basics.errors import InputError
from desktop_app.ui.shell import requirements
from desktop_app.ui.shell.requirements import BASE_LIBRARIES, WAYLAND_LIBRARIES, X11_LIBRARIES, check_qt

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere Qt's wheels need nothing of the system.")


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def lacking(monkeypatch):
    """Makes these libraries, and only these, seem to be missing."""

    def lack(*names):
        load = requirements._load
        monkeypatch.setattr(requirements, "_load", lambda name: None if name in names else load(name) or object())

    return lack


def problem(needs_display=True):
    try:
        check_qt(needs_display=needs_display)
    except InputError as error:
        return str(error)
    return None


def oddsmith(*words, **environment):
    command = [sys.executable, "-m", "desktop_app", *words]
    return subprocess.run(command, env={**os.environ, **environment}, capture_output=True, text=True, timeout=60)


def test_a_chart_needs_no_display_and_no_display_library(lacking):
    lacking(*X11_LIBRARIES, *WAYLAND_LIBRARIES)
    assert problem(needs_display=False) is None


def test_missing_libraries_are_named_with_their_packages(lacking):
    lacking("libEGL.so.1", "libxkbcommon.so.0")
    assert "libEGL.so.1, libxkbcommon.so.0." in problem(needs_display=False)
    assert problem().endswith("sudo apt install libegl1 libxkbcommon0")


def test_a_missing_x11_library_is_named(lacking, monkeypatch):
    lacking("libxcb-icccm.so.4")
    monkeypatch.setenv("DISPLAY", "none")
    assert problem().endswith("libxcb-icccm.so.4.\nOn Debian or Ubuntu, run: sudo apt install libxcb-icccm4")


def test_a_display_that_cannot_be_reached_is_named(lacking, monkeypatch):
    if requirements.missing_libraries({"libxcb.so.1": ""}):
        pytest.skip("libxcb is not installed.")
    lacking()
    monkeypatch.setenv("DISPLAY", "nonsense")
    assert 'The display "nonsense" does not answer' in problem()


def test_wayland_alone_is_enough(lacking, monkeypatch, tmp_path):
    lacking(*X11_LIBRARIES)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-7")
    assert '"wayland-7" is not there' in problem()
    (tmp_path / "wayland-7").touch()
    assert problem() is None


@pytest.mark.parametrize("platform", ["offscreen", "Offscreen:fontengine=freetype", "xcb;offscreen"])
def test_a_chosen_platform_that_works_is_accepted(monkeypatch, platform):
    monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    assert problem() is None


def test_an_unknown_platform_is_named(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "hologram")
    assert '"hologram"' in problem()


def test_with_no_display_the_app_says_so_and_does_not_abort():
    result = oddsmith()
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "DISPLAY is not set" in result.stderr


def test_with_no_font_the_app_says_so(tmp_path):
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><cachedir>{tmp_path}</cachedir></fontconfig>")
    result = oddsmith(FONTCONFIG_FILE=str(tmp_path / "fonts.conf"), QT_QPA_PLATFORM="offscreen")
    assert result.returncode == 2
    assert "fonts-dejavu-core" in result.stderr


@pytest.mark.skipif(not shutil.which("readelf"), reason="binutils is not installed.")
def test_the_tables_hold_all_that_this_qt_links_to():
    folder = Path(PySide6.__file__).parent / "Qt/lib"
    modules = ("Core", "DBus", "Gui", "Network", "Svg", "WaylandClient", "Widgets", "XcbQpa")
    headers = subprocess.check_output(
        ["readelf", "-d", *(folder / f"libQt6{name}.so.6" for name in modules)], text=True
    )
    linked = {name for name in re.findall(r"NEEDED.*\[(.+)\]", headers) if not (folder / name).exists()}
    # Every system has the first few, and the last two come in one package with a library in the tables.
    given = re.compile(r"ld-linux|lib(c|m|resolv|gcc_s|stdc\+\+|z|brotlicommon|gthread-2.0)\.so")
    assert {name for name in linked if not given.match(name)} == set(BASE_LIBRARIES | X11_LIBRARIES | WAYLAND_LIBRARIES)
