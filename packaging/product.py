"""The names and places that the build's steps share."""

import os
import platform
import sys
from pathlib import Path

from desktop_app import __version__
from environment import ROOT

VERSION = __version__
UNDER_WINE = sys.platform == "win32" and "WINEPREFIX" in os.environ
_APART = "wine" if UNDER_WINE else ""  # From the Linux build in the same checkout.
BUILD = ROOT / "build" / _APART
DIST = ROOT / "dist" / _APART
ICONS = BUILD / "icons"
LOGO = ROOT / "resources/icons/oddsmith.svg"
NOTICES = BUILD / "THIRD-PARTY-NOTICES.txt"
APP = DIST / ("Oddsmith.app" if sys.platform == "darwin" else "oddsmith")
PROGRAM = APP / {"darwin": "Contents/MacOS/oddsmith", "win32": "oddsmith.exe"}.get(sys.platform, "oddsmith")
WINE_PROGRAM = ROOT / "dist/wine/oddsmith/oddsmith.exe"


def release_file(system: str, ending: str) -> Path:
    return DIST / f"oddsmith-{VERSION}-{system}-{platform.machine().lower()}{ending}"


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())


def size_of(path: Path) -> int:
    return sum(file.stat().st_size for file in (files_in(path) if path.is_dir() else [path]))
