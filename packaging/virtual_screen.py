"""An X server with no monitor, for trying the real window."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Screen:
    display: str
    pixels: Path

    def is_painted(self) -> bool:
        """An empty screen or window has a shade or two; smoothed text and curves have hundreds."""
        return len(set(self.pixels.read_bytes()[4096::29])) > 100

    def find(self, title: str) -> list[str]:
        """The windows on show whose titles match, from the bottom one up."""
        return self.xdotool("search", "--onlyvisible", "--name", title).split()

    def xdotool(self, *words: str) -> str:
        environment = {**os.environ, "DISPLAY": self.display, "LC_ALL": "C.UTF-8"}
        return subprocess.run(["xdotool", *words], env=environment, capture_output=True, text=True, timeout=30).stdout


@contextmanager
def virtual_screen(folder: Path) -> Iterator[Screen]:
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        sys.exit("This needs Xvfb and xdotool. On Debian or Ubuntu, run: sudo apt install xvfb xdotool")
    options = ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1366x768x24", "-fbdir", str(folder)]
    with subprocess.Popen(["Xvfb", *options], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            if not number:
                sys.exit("Xvfb did not start.")
            yield Screen(f":{number}", folder / "Xvfb_screen0")
        finally:
            server.terminate()
