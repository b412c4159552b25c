"""Makes the installable app for this system, in `dist`."""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from icons import write_icons
from linux_packages import make_archive, make_deb
from product import APP, BUILD, DIST, ICONS, NOTICES, UNDER_WINE, VERSION, release_file, size_of
from shrink import shrink

_HERE = Path(__file__).parent


def main() -> None:
    parser = argparse.ArgumentParser(prog="dev.py build", description=__doc__, epilog="The rest goes to PyInstaller.")
    parser.add_argument("--app-only", action="store_true", help="make the app's folder, but no installer")
    arguments, for_pyinstaller = parser.parse_known_args()
    if sys.platform == "linux" and not shutil.which("objdump"):
        sys.exit("Building needs binutils. On Debian or Ubuntu, run: sudo apt install binutils")
    freeze(for_pyinstaller)
    report(APP)
    if not arguments.app_only:
        for path in {"win32": for_windows, "darwin": for_macos}.get(sys.platform, for_linux)():
            report(path)


def freeze(options: list[str]) -> None:
    print("Building the app. This takes about a minute.", flush=True)
    write_icons(ICONS)
    places = ["--distpath", str(DIST), "--workpath", str(BUILD / "pyinstaller")]
    os.environ.setdefault("PYI_LOG_LEVEL", "ERROR")  # It warns of each module that is left out on purpose.
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", *places, *options]
    subprocess.run([*command, _HERE / "oddsmith.spec"], check=True)
    if sys.platform != "darwin":
        shutil.copy(NOTICES, APP)
    if sys.platform == "linux":
        shrink(APP)


def for_linux() -> Iterator[Path]:
    yield make_archive(APP)
    if shutil.which("dpkg-deb"):
        yield make_deb(APP)
    else:
        print("No .deb was made: that needs dpkg-deb.", file=sys.stderr)


def for_windows() -> Iterator[Path]:
    yield Path(shutil.make_archive(str(release_file("windows", "")), "zip", DIST, APP.name))
    homes = [Path(os.environ.get(name, "")) for name in ("ProgramFiles(x86)", "ProgramFiles")]
    homes.append(Path(os.environ.get("LOCALAPPDATA", ""), "Programs"))
    compiler = shutil.which("iscc") or next((exe for home in homes for exe in home.glob("Inno Setup*/ISCC.exe")), None)
    if not compiler and UNDER_WINE:
        print("No installer was made: that needs Inno Setup.", file=sys.stderr)
        return
    if not compiler:
        sys.exit("The installer needs Inno Setup 6.3 or later. Run: winget install JRSoftware.InnoSetup")
    path = release_file("windows", "-setup.exe")
    values = [f"/DVersion={VERSION}", f"/DApp={APP}", f"/DIcon={ICONS / 'oddsmith.ico'}"]
    subprocess.run([compiler, "/Q", *values, f"/O{DIST}", f"/F{path.stem}", _HERE / "windows/oddsmith.iss"], check=True)
    yield path


def for_macos() -> Iterator[Path]:
    volume = BUILD / "dmg"
    shutil.rmtree(volume, ignore_errors=True)
    subprocess.run(["ditto", APP, volume / APP.name], check=True)  # It keeps what the signature covers.
    (volume / "Applications").symlink_to("/Applications")
    shutil.copy(NOTICES, volume)
    path = release_file("macos", ".dmg")
    options = ["-volname", "Oddsmith", "-fs", "HFS+", "-format", "UDZO", "-ov"]
    subprocess.run(["hdiutil", "create", *options, "-srcfolder", volume, path], check=True)
    yield path


def report(path: Path) -> None:
    print(f"{size_of(path) / 2**20:6.1f} MiB  {path}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"The build stopped: {error}")
