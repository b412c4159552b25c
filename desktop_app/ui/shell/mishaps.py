"""What happens on an unexpected error: the work is kept, the error is logged, and the user is told."""

import contextlib
import platform
import traceback
from collections.abc import Callable
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox, QWidget

from desktop_app import __version__
from desktop_app.ui.widgets.dialogs import message_box

_LARGEST_LOG = 1_000_000


class Mishaps(QObject):
    _happened = Signal(str)

    def __init__(self, window: QWidget, log: Path, keep_work: Callable[[], object]) -> None:
        super().__init__(window)
        self._window, self._log, self._keep_work = window, log, keep_work
        self._told: set[str] = set()
        # Queued: the error may come from another thread, or from the middle of a paint.
        self._happened.connect(self._tell, Qt.ConnectionType.QueuedConnection)

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """Keep the work, log the error and show it. It has the signature of `sys.excepthook`."""
        import logging.handlers  # Start-up needn't load it.

        lines = traceback.format_exception(kind, error, trace)
        details = f"Oddsmith {__version__} on {platform.platform()}\n{''.join(lines)}"
        with contextlib.suppress(OSError):
            self._log.parent.mkdir(parents=True, exist_ok=True)
            file = logging.handlers.RotatingFileHandler(self._log, "a", _LARGEST_LOG, backupCount=1, encoding="utf-8")
            file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            file.emit(logging.makeLogRecord({"msg": details}))
            file.close()
        self._happened.emit(details)

    def _tell(self, details: str) -> None:
        if details in self._told:  # An error in painting would come back behind every dialog.
            return
        self._told.add(details)
        text = f"Oddsmith met an unexpected error. Your work is still here.\n\nThe details are also in {self._log}."
        box = message_box(self._window, QMessageBox.Icon.Critical, text)
        box.setDetailedText(details)
        box.setStandardButtons(QMessageBox.StandardButton.Close)
        copy = box.addButton("Copy details", QMessageBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(details))
        box.open()
        self._keep_work()
