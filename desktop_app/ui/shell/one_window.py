"""Keeps to one window for each data folder: a second launch hands its file to the first."""

import hashlib
import os
import time
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from desktop_app.model.basics.errors import InputError

_PATIENCE_SECONDS = 8  # The first launch may still be starting, or just closing.
_END = b"\0"


class OneWindow(QObject):
    handed = Signal(object)  # A later launch's `Path`, or None.

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self._name = "oddsmith-" + hashlib.sha256(os.fsencode(folder.resolve())).hexdigest()[:16]
        self._lock = QLockFile(str(folder / "lock"))
        self._lock.setStaleLockTime(0)  # Stale only when its process is gone.
        self._server = QLocalServer(self, socketOptions=QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._welcome)

    def claim(self, file: Path | None) -> bool:
        """True if this launch is to open the window; False if it has handed `file` to the one that has."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError:
            return True  # Nothing can be stored, so nothing can be overwritten. The window will say so.
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self._lock.tryLock(0) and self._lock.error() == QLockFile.LockError.LockFailedError:
            if self._hand_over(file):
                return False
            if time.monotonic() > deadline:
                raise InputError(
                    f"Oddsmith is already running but does not answer. If it is not, delete {self._lock.fileName()}."
                )
            time.sleep(0.1)
        QLocalServer.removeServer(self._name)
        self._server.listen(self._name)
        return True

    def release(self) -> None:
        self._server.close()
        self._lock.unlock()

    def _hand_over(self, file: Path | None) -> bool:
        socket = QLocalSocket()
        socket.connectToServer(self._name)
        if not socket.waitForConnected(500):
            return False
        socket.write((os.fsencode(file.resolve()) if file else b"") + _END)
        socket.flush()
        socket.waitForDisconnected(_PATIENCE_SECONDS * 1000)  # On Windows, leaving early could lose the message.
        return True

    def _welcome(self) -> None:
        while socket := self._server.nextPendingConnection():
            message = b""
            while not message.endswith(_END) and (socket.bytesAvailable() or socket.waitForReadyRead(500)):
                message += bytes(socket.readAll().data())
            socket.close()
            socket.deleteLater()
            if message.endswith(_END):
                self.handed.emit(Path(os.fsdecode(message[:-1])) if message != _END else None)
