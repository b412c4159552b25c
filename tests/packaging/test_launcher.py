import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import dev
import environment
import qt_libraries
import wine
from environment import LOCK, ROOT

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lacks libraries, or runs Wine.")


@pytest.fixture(autouse=True)
def own_environment(monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))


@pytest.fixture
def uv_calls(monkeypatch, tmp_path):
    """Moves the launcher to an empty checkout, and records what it asks of uv."""
    calls = []
    python = tmp_path / ".venv/bin/python"
    for name in ("requirements.lock", "pyproject.toml"):
        (tmp_path / name).touch()

    def uv(_, *words):
        if "--editable" not in words:
            calls.append("venv" if words[0] == "venv" else "app" if "--constraint" in words else "all")
        python.parent.mkdir(parents=True, exist_ok=True)
        python.touch()

    changes = {"ROOT": tmp_path, "LOCK": tmp_path / "requirements.lock", "VENV": tmp_path / ".venv", "PYTHON": python}
    changes |= {"must": uv, "find_uv": lambda: "uv", "_is_usable": lambda _: python.exists()}
    for name, value in changes.items():
        monkeypatch.setattr(environment, name, value)
    return calls


def test_it_installs_only_what_is_new(uv_calls):
    for development in (False, False, True, True, False):
        environment.prepare(development=development)
    assert uv_calls == ["venv", "app", "all"]
    environment.LOCK.write_text("changed")
    environment.prepare(development=True)
    environment.PYTHON.unlink()
    environment.prepare(development=False)
    assert uv_calls[3:] == ["all", "venv", "app"]


def test_a_checkout_whose_name_is_not_ascii_is_found_in_any_system_encoding(uv_calls, monkeypatch, tmp_path):
    root = tmp_path / "Łódź ゲーム"
    site = root / ".venv/Lib/site-packages"
    site.mkdir(parents=True)
    (root / "pyproject.toml").touch()
    (root / "in_the_checkout.py").touch()

    def uv(*words):
        if "--editable" in words:
            (site / "_editable_impl_oddsmith.pth").write_text(str(root), "utf-8")

    for name, value in {"ROOT": root, "VENV": root / ".venv", "must": uv}.items():
        monkeypatch.setattr(environment, name, value)
    environment.prepare(development=False)
    code = "import site, sys; site.addsitedir(sys.argv[1]); import in_the_checkout"
    subprocess.run([sys.executable, "-S", "-c", code, site], env=os.environ | {"LC_ALL": "C"}, check=True)


@pytest.mark.parametrize(("words", "status"), [(["--help"], 0), ([], 2), (["fly"], 2)])
def test_it_lists_its_tasks_with_the_standard_library_alone(words, status):
    result = subprocess.run([sys.executable, "-S", ROOT / "packaging/dev.py", *words], capture_output=True, text=True)
    assert result.returncode == status
    assert "usage: python packaging/dev.py TASK" in (result.stderr if status else result.stdout)


def test_an_unknown_benchmark_gets_the_list():
    with pytest.raises(SystemExit, match=r"No such benchmark: nonsense\. Choose from .*dice"):
        dev.main(["bench", "dice", "nonsense"])


@pytest.mark.parametrize("failing", range(4))
def test_check_runs_every_tool_and_fails_if_one_does(monkeypatch, failing):
    statuses = [int(number == failing) for number in range(4)]
    monkeypatch.setattr(dev, "prepare", lambda development: None)
    monkeypatch.setattr(subprocess, "call", lambda *_, **__: statuses.pop())
    assert (dev.main(["check"]), statuses) == (1, [])


def test_the_lock_file_meets_the_project_and_names_no_host():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    text = LOCK.read_text("utf-8")
    pins = re.findall(r"^(\S+)==(\S+)", text, re.MULTILINE)
    for wanted in map(Requirement, project["project"]["dependencies"] + project["dependency-groups"]["dev"]):
        versions = [version for name, version in pins if name == canonicalize_name(wanted.name)]
        assert versions and all(version in wanted.specifier for version in versions), wanted
    assert "://" not in text


@pytest.fixture
def without_egl(monkeypatch, tmp_path):
    monkeypatch.setattr(qt_libraries, "PRIVATE_COPIES", tmp_path)
    monkeypatch.setattr(qt_libraries, "has_font", lambda: True)
    monkeypatch.setattr(qt_libraries, "missing_libraries", lambda _: {"libEGL.so.1": "libegl1"})


@on_linux
def test_a_missing_library_is_fetched_once_and_only_to_draw(without_egl, monkeypatch, tmp_path):
    fetched = []

    def unpack(packages, folder):
        fetched.append(packages)
        (folder / "usr/lib/x86_64-linux-gnu").mkdir(parents=True)
        return True

    monkeypatch.setattr(qt_libraries, "unpack", unpack)
    qt_libraries.supply_qt(window=True, command=["dice", "3d6"])
    assert fetched == []
    qt_libraries.supply_qt(window=False, command=["calc", "a.json", "--chart=a.png"])
    qt_libraries.supply_qt(window=True, command=[])
    assert fetched == [["libegl1"]]
    assert Path(os.environ["LD_LIBRARY_PATH"].split(":")[0]) == tmp_path / "usr/lib/x86_64-linux-gnu"


@on_linux
def test_a_library_that_cannot_be_fetched_is_named(without_egl, monkeypatch):
    monkeypatch.setattr(qt_libraries, "unpack", lambda *_: False)
    with pytest.raises(SystemExit, match=r"(?s)libEGL\.so\.1.*libegl1"):
        qt_libraries.supply_qt(window=False)


@on_linux
def test_wine_names_the_program_that_it_lacks(monkeypatch, tmp_path):
    monkeypatch.setattr(wine, "HOME", tmp_path)
    monkeypatch.setattr(wine.platform, "machine", lambda: "x86_64")
    monkeypatch.setattr(wine.shutil, "which", lambda name: name != "micromamba")
    with pytest.raises(SystemExit, match="needs micromamba"):
        dev.main(["wine", "test"])
    with pytest.raises(SystemExit, match="choose from test, build, smoke, python"):
        dev.main(["wine", "fly"])


@on_linux
def test_wine_hands_on_the_output_and_the_status(monkeypatch, tmp_path, capfd):
    (tmp_path / "python.exe").write_text("echo $1; echo failed >&2; exit 3")
    for name, value in {"WINE": "sh", "_PYTHON": tmp_path, "prepare_wine": lambda: None}.items():
        monkeypatch.setattr(wine, name, value)
    assert dev.main(["wine", "python", "word"]) == 3
    assert capfd.readouterr().out == "word\nfailed\n"
