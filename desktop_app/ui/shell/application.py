"""The running application around the main window."""

import gc
import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from desktop_app import __version__
from desktop_app.files.storage.folders import data_folder
from desktop_app.ui.base.theme import logo
from desktop_app.ui.shell.one_window import OneWindow

_COLLECT_MS = 500


class Application(QApplication):
    file_opened = Signal(object)  # The Finder sends files as events, not as arguments.

    def __init__(self, arguments: list[str]) -> None:
        super().__init__(arguments)
        self.argument: Path | None = None  # macOS sends this as an event too, which must not open it again.

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            argument, self.argument = self.argument, None
            if event.file() and not (argument and os.path.realpath(argument) == os.path.realpath(event.file())):
                self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def _collect_garbage() -> None:
    """Collect the oldest generation that is due, and with it the younger ones."""
    due = [count > threshold for count, threshold in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    if due[0]:
        gc.collect(2 if all(due) else int(due[1]))


def run(name: str | None) -> int:
    """Open the window on the file of this name, and return the exit status once it closes."""
    # Left to itself Python collects garbage on any thread, and a widget freed off its own thread crashes Qt.
    gc.disable()
    file = Path(name) if name else None
    app = Application(["oddsmith"])
    app.argument = file
    app.setApplicationName("Oddsmith")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("oddsmith")
    app.setWindowIcon(logo())
    folder = data_folder()
    one_window = OneWindow(folder)
    if not one_window.claim(file):
        return 0

    from desktop_app.ui.shell.main_window import MainWindow
    from desktop_app.ui.shell.mishaps import Mishaps

    collector = QTimer(interval=_COLLECT_MS)
    collector.timeout.connect(_collect_garbage)
    collector.start()
    # A busy job then holds up each of the window's Python callbacks for 1 ms, not 5.
    sys.setswitchinterval(0.001)
    window = MainWindow(folder)
    sys.excepthook = Mishaps(window, folder / "oddsmith.log", window.filing.keep).report

    def bring_up(path: Path | None) -> None:
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.raise_()
        window.activateWindow()
        app.alert(window)  # Where the desktop won't let it come forward, its button flashes.
        if path:
            window.opening.open_path(path)

    one_window.handed.connect(bring_up)
    app.file_opened.connect(bring_up)
    for number in (signal.SIGINT, signal.SIGTERM):
        # A handler runs in the middle of any code, which may hold a lock that closing needs.
        signal.signal(number, lambda *_: QTimer.singleShot(0, app.quit))
    window.show()
    gc.freeze()  # Collections needn't walk all that start-up made.
    if file:
        bring_up(file)
    status = app.exec()
    collector.stop()
    one_window.release()
    return status
