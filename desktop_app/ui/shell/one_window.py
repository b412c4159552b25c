"""Keeps to one window for each data folder: a second launch hands its file to the first."""

import contextlib
import ctypes
import hashlib
import os
import sys
import time
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from desktop_app.model.basics.errors import InputError

_PATIENCE_SECONDS = 8  # The first launch may still be starting, or just closing.
_CLOSING_SECONDS = 0.5  # On Windows a closing server drops its pipes one by one, and the last ones still answer.
_RETRY_MS = 2000
_END = b"\0"
_LEAVING_LOSES_MESSAGE = sys.platform == "win32"  # A named pipe, unlike a socket, drops what is unread.
_ANY_PROCESS = -1


class OneWindow(QObject):
    handed = Signal(object)  # A later launch's `Path`, or None.

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self._name = "oddsmith-" + hashlib.sha256(os.fsencode(os.path.realpath(folder))).hexdigest()[:16]
        self._lock = QLockFile(str(folder / "lock"))
        self._lock.setStaleLockTime(0)  # Stale only when its process is gone.
        self._server = QLocalServer(self, socketOptions=QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._welcome)
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self._hold)

    def claim(self, file: Path | None) -> bool:
        """True if this launch is to open the window; False if it has handed `file` to the one that has."""
        tries = _PATIENCE_SECONDS * 10
        while not self._hand_over(file):  # Before the lock, which a window opened on a full disk may lack.
            if not self._is_locked_out():
                self._hold()
                return True
            if not (tries := tries - 1):
                raise InputError(
                    f"Oddsmith is already running but does not answer. If it is not, delete {self._lock.fileName()}."
                )
            time.sleep(0.1)
        return False

    def release(self) -> None:
        self._retry.stop()
        self._server.close()
        self._lock.unlock()

    def _is_locked_out(self) -> bool:
        """Takes the lock if it can."""
        with contextlib.suppress(OSError):  # The window will say that nothing can be stored.
            self._folder.mkdir(parents=True, exist_ok=True)
        locked = self._lock.isLocked() or self._lock.tryLock(0)
        return not locked and self._lock.error() == QLockFile.LockError.LockFailedError

    def _hold(self) -> None:
        """Listen, and keep the lock. A full disk may allow neither, until there is room."""
        if not self._is_locked_out() and not self._server.isListening():
            QLocalServer.removeServer(self._name)
            self._server.listen(self._name)
        if not (self._lock.isLocked() and self._server.isListening()):
            self._retry.start()

    def _connected(self) -> QLocalSocket | None:
        socket = QLocalSocket()
        socket.connectToServer(self._name)
        return socket if socket.waitForConnected(500) else None

    def _hand_over(self, file: Path | None) -> bool:
        if not (socket := self._connected()):
            return False
        if sys.platform == "win32":  # Only the program that the user just started may give the front away.
            ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
        socket.write((os.fsencode(file.absolute()) if file else b"") + _END)
        socket.flush()
        if socket.state() == QLocalSocket.LocalSocketState.ConnectedState:
            socket.waitForDisconnected(-1 if _LEAVING_LOSES_MESSAGE else _PATIENCE_SECONDS * 1000)
        time.sleep(_CLOSING_SECONDS)
        return self._connected() is not None  # If the window has gone meanwhile, this launch takes its place.

    def _welcome(self) -> None:
        while socket := self._server.nextPendingConnection():
            message = b""
            while not message.endswith(_END) and (socket.bytesAvailable() or socket.waitForReadyRead(500)):
                message += bytes(socket.readAll().data())
            socket.close()
            socket.deleteLater()
            if message.endswith(_END):
                self.handed.emit(Path(os.fsdecode(message[:-1])) if message != _END else None)
