"""Where the built app starts."""

import ctypes
import io
import os
import sys

from desktop_app.cli import BAD_INPUT, main


def restore_library_path() -> None:
    """PyInstaller points this at the bundle. We have read it by now, and a browser that we start must not."""
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
        os.environ["LD_LIBRARY_PATH"] = original


def start() -> int:
    if sys.platform == "linux":
        restore_library_path()
    if sys.platform == "win32" and sys.stderr is None:
        # With no console there are no streams, so a refusal to start has to be shown in a box.
        sys.stdout = sys.stderr = said = io.StringIO()
        try:
            status = main()
        except SystemExit as refusal:  # From argparse.
            status = BAD_INPUT if refusal.code else 0
        if status and said.getvalue():
            ctypes.windll.user32.MessageBoxW(None, said.getvalue(), "Oddsmith", 0x10)
        return status
    return main()


if __name__ == "__main__":
    sys.exit(start())
