"""Keeps `.venv` in step with the lock file, through uv. Standard library only."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from debian_packages import unpack

ROOT = Path(__file__).resolve().parents[1]
LOCK = ROOT / "requirements.lock"
TOOLS = ROOT / ".tools"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
_OLDEST_UV = (0, 8)


def prepare(*, development: bool) -> None:
    """Install what is missing, and put the environment's commands on the path."""
    sources = LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    fingerprint = hashlib.sha256(sources).hexdigest()
    wanted = f"{fingerprint} development" if development else fingerprint
    stamp = VENV / "oddsmith.stamp"
    if not (PYTHON.exists() and stamp.exists() and stamp.read_text().startswith(wanted)):
        print("Installing Oddsmith's dependencies in .venv. This happens once, and may take a minute.", file=sys.stderr)
        uv = find_uv()
        _point_at_checkout()  # An interrupted run may have left that undone.
        if not _is_usable(VENV):
            must(uv, "venv", "--quiet", "--clear", "--python", sys.executable, VENV)
        # As a constraint the lock file still pins versions and hashes, but adds no package.
        use = "--requirement" if development else "--constraint"
        install = (uv, "pip", "install", "--quiet", "--python", PYTHON)
        must(*install, "--compile-bytecode", use, LOCK.name, "--requirement", "pyproject.toml")
        must(*install, "--no-deps", "--editable", ".")  # Last, since the environment's Python may not start after it.
        _point_at_checkout()
        stamp.write_text(wanted)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Containers often set it, and each start would compile the app.
    os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', os.defpath)}"


def _point_at_checkout() -> None:
    """Make the editable install's path relative, and so ASCII.

    It is written in UTF-8, which Python before 3.13 reads in the system's encoding: on Windows, wrongly or not at all.
    """
    for pattern in ("Lib", "lib/python*"):
        for path in VENV.glob(f"{pattern}/site-packages/*oddsmith.pth"):
            path.write_text(f"{os.path.relpath(ROOT, path.parent)}\n", "ascii")


def find_uv() -> str:
    """The system's uv if it will do, or else a copy of our own."""
    own = TOOLS / "uv"
    for path in (None, os.pathsep.join(map(str, (own / "bin", own / "Scripts")))):
        if (uv := shutil.which("uv", path=path)) and _version(uv) >= _OLDEST_UV:
            return uv
    print("Fetching uv into .tools.", file=sys.stderr)
    # With --target, pip leaves the system alone, so an externally managed Python allows it.
    options = ["--quiet", "--upgrade", "--disable-pip-version-check", "--only-binary=:all:", "--target"]
    must(sys.executable, *_pip(), "install", *options, own, "uv>=" + ".".join(map(str, _OLDEST_UV)))
    return str(next(path for path in own.glob("*/uv*") if path.name in ("uv", "uv.exe")))


def _pip() -> list[str]:
    """Arguments that make this Python run pip, which also runs straight from its wheel."""
    if find_spec("pip"):
        return ["-m", "pip"]
    ensurepip = find_spec("ensurepip")
    wheels = list(Path(ensurepip.origin).parent.glob("_bundled/pip-*.whl")) if ensurepip and ensurepip.origin else []
    wheels += Path("/usr/share/python-wheels").glob("pip-*.whl")
    if not wheels and unpack(["python3-pip-whl"], TOOLS / "pip"):
        wheels += TOOLS.glob("pip/usr/share/python-wheels/pip-*.whl")
    if not wheels:
        sys.exit("This Python has no pip to fetch uv with. Install pip or uv from your system's packages, and retry.")
    return [str(wheels[0] / "pip")]


def _is_usable(venv: Path) -> bool:
    """Its Python may have been removed, or the checkout moved, which strands the paths in its scripts."""
    activate = PYTHON.with_name("activate")
    if not (PYTHON.exists() and activate.exists() and os.fsencode(venv) in activate.read_bytes()):
        return False
    return subprocess.call([PYTHON, "-c", "import sys; sys.exit(sys.version_info < (3, 11))"]) == 0


def _version(uv: str) -> tuple[int, ...]:
    """Empty if it doesn't run, as with a version manager's shim for another Python."""
    try:
        answer = subprocess.run([uv, "--version"], capture_output=True, text=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return ()
    return tuple(map(int, re.findall(r"\d+", answer)[:2]))


def must(*command: str | Path) -> None:
    # Standard output is kept for the app, whose JSON may be on its way down a pipe.
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit("Setting up failed, for the reason above. The first run needs a network connection.")
