"""Supplies the Linux libraries and the font that Qt's wheels expect of the system, where it lacks them."""

import html
import os
import sys
from pathlib import Path

from debian_packages import unpack
from environment import ROOT, TOOLS

sys.path.insert(0, str(ROOT))

from desktop_app.cli import COMMANDS
from desktop_app.ui.shell.requirements import BASE_LIBRARIES, FONT_PACKAGE, X11_LIBRARIES, has_font, missing_libraries

PRIVATE_COPIES = TOOLS / "system"


def supply_qt(*, window: bool, command: list[str] | None = None) -> None:
    """Point the environment at private copies of what is missing. `command` is the app's, if that is what will run."""
    if sys.platform != "linux" or (command and not _draws(command)):
        return
    missing = missing_libraries(BASE_LIBRARIES | (X11_LIBRARIES if window else {}))
    if not has_font():
        missing["a font"] = FONT_PACKAGE
    if not missing:
        return
    packages = [package for package in missing.values() if not _receipt(package).exists()]
    if packages and not unpack(packages, PRIVATE_COPIES):
        if command is not None:
            return  # The app says what it lacks, and may do without: Wayland needs no X11 library.
        sys.exit(
            f"Qt needs what this system lacks: {', '.join(missing)}.\n"
            f"Install them and try again. Debian and Ubuntu call them: {' '.join(missing.values())}"
        )
    for package in packages:
        _receipt(package).touch()
    folders = [*PRIVATE_COPIES.glob("usr/lib/*-linux-*"), *PRIVATE_COPIES.glob("lib/*-linux-*")]
    search_path = [*map(str, folders), os.environ.get("LD_LIBRARY_PATH", "")]
    os.environ["LD_LIBRARY_PATH"] = os.pathsep.join(filter(None, search_path))
    if FONT_PACKAGE in missing.values():
        os.environ["FONTCONFIG_FILE"] = str(_write_font_settings())


def _draws(command: list[str]) -> bool:
    if command[0] in COMMANDS:
        return any(word.startswith("--chart") for word in command)
    return command[0] not in ("-h", "--help", "--version")


def _receipt(package: str) -> Path:
    return PRIVATE_COPIES / f"{package}.unpacked"


def _write_font_settings() -> Path:
    folder = html.escape(str(PRIVATE_COPIES))
    settings = PRIVATE_COPIES / "fonts.conf"
    settings.write_text(
        f"<fontconfig><dir>{folder}/usr/share/fonts</dir><cachedir>{folder}/font-cache</cachedir>"
        '<match><edit name="family" mode="append_last"><string>DejaVu Sans</string></edit></match></fontconfig>',
        encoding="utf-8",
    )
    return settings
