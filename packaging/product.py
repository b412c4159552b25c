"""The names and places that the build's steps share."""

import platform
import sys
from pathlib import Path

from desktop_app import __version__
from environment import ROOT

VERSION = __version__
BUILD = ROOT / "build"
DIST = ROOT / "dist"
ICONS = BUILD / "icons"
LOGO = ROOT / "resources/icons/oddsmith.svg"
NOTICES = BUILD / "THIRD-PARTY-NOTICES.txt"
APP = DIST / ("Oddsmith.app" if sys.platform == "darwin" else "oddsmith")
PROGRAM = APP / {"darwin": "Contents/MacOS/oddsmith", "win32": "oddsmith.exe"}.get(sys.platform, "oddsmith")


def release_file(system: str, ending: str) -> Path:
    return DIST / f"oddsmith-{VERSION}-{system}-{platform.machine().lower()}{ending}"


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())


def size_of(path: Path) -> int:
    return sum(file.stat().st_size for file in (files_in(path) if path.is_dir() else [path]))
