"""Draws the manual's pictures again, from the real window and the example workspaces."""

import os
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication

from desktop_app.files.resources import resource_path
from desktop_app.ui.shell.main_window import MainWindow

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
# Name, example workspace, view, theme, and the docks to bring to the front.
SHOTS = (
    ("compare", "Three guns", "Compare", "light", ()),
    ("many", "Seven guns, three targets", "Compare", "light", ("Grid",)),
    ("quick", "Three guns", "Quick", "light", ()),
    ("advice", "Three guns", "Compare", "dark", ("Advice",)),
    ("army", "An army and its abilities", "Army", "light", ()),
    ("matrix", "Two armies", "Matrix", "light", ()),
    ("turn", "A turn to plan", "Turn", "light", ()),
    ("dice", "Three guns", "Dice", "dark", ()),
)


def settle(window: MainWindow) -> None:
    """Until no work has run for a while: some starts only after a pause in the typing."""
    quiet_since = time.monotonic()
    while time.monotonic() < quiet_since + 0.6:
        QApplication.processEvents()
        time.sleep(0.01)
        if window.context.jobs.running():
            quiet_since = time.monotonic()


def shoot(path: Path, example: str, view: str, theme: str, docks: tuple[str, ...]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        window = MainWindow(Path(folder))
        window.context.choose_theme(theme)
        window.resize(1366, 768)
        window.show()
        window.opening.open_example(resource_path("examples", f"{example}.oddsmith"))
        window.show_view(view)
        for title in docks:
            window.docks.bring_forward(title)
        window.view.setFocus()
        settle(window)
        settle(window)  # The first may go to loading the charts.
        if not window.grab().save(str(path)):
            sys.exit(f"Could not write {path}.")
        window.close()
    print(path)


def main(folder: Path) -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    QApplication([])
    folder.mkdir(parents=True, exist_ok=True)
    for name, example, view, theme, docks in SHOTS:
        shoot(folder / f"{name}.png", example, view, theme, docks)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else IMAGES)
