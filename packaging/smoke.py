"""Tries the built app as a user would: outside the checkout, with no Python on the path."""

import argparse
import json
import math
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from PySide6.QtGui import QImage

import wine
from desktop_app.cli import COMMANDS
from loopback import AUTHORITY, Server, https_server, sending
from product import APP, NOTICES, PROGRAM, VERSION, WINE_PROGRAM
from virtual_screen import Screen, virtual_screen

_PATIENCE_SECONDS = 60
_MAIN_WINDOW = ". Oddsmith$"
_CHANCE_TO_SLAY = (4 / 6) * (3 / 6) * (4 / 6)  # For each of matchup.json's ten attacks: hit, wound, failed save.


def expect(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


class App:
    def __init__(self, program: Path, folder: Path, screen: Screen | None, network: dict[str, str]) -> None:
        self.program, self.folder, self.screen = program, folder, screen
        self.data = folder / "data"
        self.is_for_windows = program.suffix == ".exe"
        self._under_wine = self.is_for_windows and screen is not None
        left_out = ("PYTHON", "VIRTUAL_ENV", "QT_", "DISPLAY", "WAYLAND_", "XDG_SESSION_TYPE")
        self._environment = {name: value for name, value in os.environ.items() if not name.startswith(left_out)}
        self._environment |= {"PATH": str(folder / "nothing"), "ODDSMITH_DATA": str(self.data)} | network
        if self._under_wine:
            self._environment |= wine.ENVIRONMENT | {"ODDSMITH_DATA": wine.windows_path(self.data)}

    def start(self, *words: str, windowed: bool = False) -> subprocess.Popen[str]:
        """On Windows the `windowed` program is another one, and the desktop starts it with no standard streams."""
        other = windowed and self.is_for_windows
        program, pipe = (self.program.with_stem("oddsmithw"), None) if other else (self.program, subprocess.PIPE)
        command, environment = [str(program), *words], dict(self._environment)
        if self._under_wine:
            command[:1] = [str(wine.WINE), *(("start", "/wait") if windowed else ()), wine.windows_path(program)]
        if self.screen and (windowed or self._under_wine):
            environment["DISPLAY"] = self.screen.display
        return subprocess.Popen(
            command, cwd=self.folder, env=environment, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8"
        )

    def run(self, *words: str, windowed: bool = False, status: int = 0) -> str:
        process = self.start(*words, windowed=windowed)
        try:
            output, errors = process.communicate(timeout=_PATIENCE_SECONDS)
        finally:
            process.kill()
        if process.returncode != status:
            sys.exit(f"FAILED: oddsmith {' '.join(words)} ended with status {process.returncode}\n{errors}")
        return errors if status else output

    def json(self, *words: str) -> Any:
        return json.loads(self.run(*words, "--json"))

    @contextmanager
    def window(self) -> Iterator[subprocess.Popen[str]]:
        process = self.start(windowed=True)
        try:
            wait_for(self.screen.is_painted if self.screen else (self.data / "lock").exists, process)
            yield process
        finally:
            process.terminate()
            try:
                print(process.communicate(timeout=_PATIENCE_SECONDS)[1] or "", end="", file=sys.stderr)
            finally:
                process.kill()


def wait_for(condition: Callable[[], object], process: subprocess.Popen[str]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        if process.poll() is not None or time.monotonic() > deadline:
            sys.exit(f"FAILED: the window {'stopped answering' if process.poll() is None else 'closed'}")
        time.sleep(0.02)


def try_commands(app: App) -> None:
    expect(app.run("--version").strip() == f"oddsmith {VERSION}", "it knows its version")
    expect(all(name in app.run(name, "--help") for name in COMMANDS), "every command loads")
    expect(app.json("dice", "4d6kh3")["mean"] == "15869/1296", "it evaluates dice")
    expect(app.json("dice", "200d6")["mean"] == "700", "it evaluates many dice")
    expect(math.isclose(app.json("calc", "matchup.json")["mean_damage"], 10 * _CHANCE_TO_SLAY), "it evaluates attacks")
    expect(math.isclose(app.json("advise", "matchup.json")["value"], _CHANCE_TO_SLAY**10), "it gives advice")
    expect(app.json("matrix", "roster.ros", "roster.ros")["mean_damage"][0][0] > 0, "it fills a matrix")
    expect("missing.json" in app.run("calc", "missing.json", status=2), "it names a missing file")

    book = Workbook()
    book.worksheets[0].append(["Unit", "Weapon", "Count", "A", "BS", "S", "AP", "D"])
    book.worksheets[0].append(["Lamplighters", "Wick rifle", 5, 2, "3+", 4, 0, 1])
    book.save(app.folder / "sheet.xlsx")
    for name in ("roster.ros", "sheet.xlsx"):
        units = app.json("import", name)["units"]
        found = [(unit["name"], weapon["name"], weapon["count"]) for unit in units for weapon in unit["weapons"]]
        expect(found == [("Lamplighters", "Wick rifle", 5)], f"it imports {name}")


def try_download(app: App, server: Server) -> None:
    with zipfile.ZipFile(app.folder / "served.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(app.folder / "catalogue.cat", "main/catalogue.cat")
    server.answer = sending(b"", status=403)
    expect("refused" in app.run("download", "40k-10", status=2), "it names a refused download")
    expect(not (app.data / "library").exists(), "it leaves the library as it was")
    server.answer = sending((app.folder / "served.zip").read_bytes())
    saved = app.json("download", "40k-10")["file"]
    expect([unit["name"] for unit in app.json("import", saved)["units"]] == ["Lamp cart"], "it downloads over TLS")


def is_picture(content: bytes) -> bool:
    image = QImage.fromData(content)
    return not image.isNull() and len(set(bytes(image.constBits()))) > 100


def try_charts(app: App) -> None:
    def chart(name: str) -> bytes:
        app.run("calc", "matchup.json", "--chart", name)
        return (app.folder / name).read_bytes()

    expect(is_picture(chart("chart.png")), "it draws a PNG")
    svg, pdf = chart("chart.svg"), chart("chart.pdf")
    expect(b"<svg" in svg and b"<path" in svg and b"Lamp volley" in svg, "it draws an SVG")
    expect(pdf.startswith(b"%PDF") and b"/FontDescriptor" in pdf, "it draws a PDF with text")


def try_window(app: App) -> None:
    recovery, log = app.data / "recovery.json", app.data / "oddsmith.log"
    with app.window() as process:
        app.run("matchup.json", windowed=True)
        wait_for(lambda: recovery.exists() and b"Lamp volley" in recovery.read_bytes(), process)
        expect(process.poll() is None, "the window opens, and takes a file from a second launch")
        if app.screen:
            tour(app, app.screen, process)
    expect(not log.exists(), log.read_text("utf-8") if log.exists() else "it met no error")
    if not app.screen:
        return
    expect(process.returncode == 0, "it closes cleanly")
    if not app.is_for_windows:
        expect("display" in app.run(status=2), "with no display, it says so")
    else:
        with app.start("--nonsense", windowed=True) as process:
            press(app.screen, process, "^Oddsmith$", "Return")
            expect(process.wait(_PATIENCE_SECONDS) == 2, "with no console, it shows a refusal in a box")


def press(screen: Screen, process: subprocess.Popen[str], title: str, *keys: str) -> None:
    """Wait for the newest window whose title matches, and press keys in it."""
    wait_for(partial(screen.find, title), process)
    screen.xdotool("windowfocus", "--sync", screen.find(title)[-1], "sleep", "0.5", "key", "--delay", "300", *keys)


def tour(app: App, screen: Screen, process: subprocess.Popen[str]) -> None:
    # Each view and dialog imports more of the app, and so may find something missing from the build.
    views = [f"ctrl+{number}" for number in (1, 3, 4, 5, 6, 2)]
    press(screen, process, _MAIN_WINDOW, *views, "F1")
    press(screen, process, "manual", "Escape")
    press(screen, process, _MAIN_WINDOW, "ctrl+e")
    press(screen, process, "Export chart", "Return")
    wait_for(lambda: len(screen.find("Export chart")) == 2, process)  # The file dialog has the same title.
    expect(process.poll() is None, "each view, the manual and the export dialog open")
    chart = app.folder / "exported.png"
    press(screen, process, "Export chart", "ctrl+a")
    screen.xdotool("type", "--", wine.windows_path(chart) if app.is_for_windows else str(chart))
    screen.xdotool("key", "Return")
    wait_for(lambda: chart.exists() and not screen.find("Export chart"), process)
    expect(is_picture(chart.read_bytes()), "the window exports a chart")
    if app.is_for_windows:  # Elsewhere a signal closes it, as at the end of a session.
        press(screen, process, _MAIN_WINDOW, "ctrl+q")
        process.wait(_PATIENCE_SECONDS)


def time_starts(app: App, count: int) -> None:
    seconds = []
    for _ in range(count):
        shutil.rmtree(app.data, ignore_errors=True)
        began = time.perf_counter()
        with app.window():
            seconds.append(time.perf_counter() - began)
        time.sleep(0.3)  # For the screen to clear.
    print(f"Painted window after {min(seconds):.2f} s at best, {statistics.median(seconds):.2f} s at the median.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="dev.py smoke", description=__doc__)
    parser.add_argument("program", nargs="?", type=Path, help="an installed oddsmith; by default, a copy of the build")
    parser.add_argument("--starts", type=int, default=0, metavar="N", help="on Linux, also time N first launches")
    parser.add_argument("--wine", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    built, program = (WINE_PROGRAM.parent, WINE_PROGRAM) if arguments.wine else (APP, PROGRAM)
    if not (arguments.program or program).exists():
        task = "wine build" if arguments.wine else "build"
        sys.exit(f"There is no {arguments.program or program}. Build it first: python packaging/dev.py {task}")
    with tempfile.TemporaryDirectory(prefix="oddsmith smoke ") as name:
        folder = Path(name)
        shutil.copytree(Path(__file__).with_name("smoke-files"), folder, dirs_exist_ok=True)
        if arguments.program:
            program = arguments.program.absolute()
        else:
            shutil.copytree(built, folder / "Łódź" / built.name, symlinks=True)
            program = folder / "Łódź" / program.relative_to(built.parent)
            notices = "".join(file.read_text("utf-8") for file in folder.rglob(NOTICES.name))
            expect("GNU LESSER GENERAL PUBLIC LICENSE" in notices and "numpy" in notices, "it holds its licences")
        with ExitStack() as running:
            server = running.enter_context(https_server(folder))
            screen = running.enter_context(virtual_screen(folder)) if sys.platform == "linux" else None
            if screen and arguments.wine:
                running.enter_context(wine.kept_running(screen.display))
                running.enter_context(wine.trusting(AUTHORITY.cert_pem.bytes()))
            app = App(program, folder, screen, server.environment)
            try_commands(app)
            try_download(app, server)
            try_charts(app)
            try_window(app)
            if screen and arguments.starts > 0:
                time_starts(app, arguments.starts)


if __name__ == "__main__":
    main()
