import gc
import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from desktop_app.ui.base.jobs import THREAD_NAME
from desktop_app.ui.shell.main_window import MainWindow
from tests.ui.driving import settle


@pytest.fixture(autouse=True)
def collect_garbage_on_this_thread():
    """As in the app: a widget freed by a job's thread would crash Qt."""
    gc.disable()
    yield
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    for thread in threading.enumerate():
        if thread.name == THREAD_NAME:
            thread.join(60)
    gc.collect(1)
    gc.enable()


@pytest.fixture
def launch(qapp, data_folder):
    """Opens a window on the test's data folder. Call it again to reopen the app."""
    windows = []

    def open_window():
        window = MainWindow(data_folder)
        windows.append(window)
        window.resize(1366, 740)
        window.show()
        window.activateWindow()
        settle(window)
        return window

    yield open_window
    for window in windows:
        window.context.jobs.drop_all()
        window.hide()
        window.deleteLater()


@pytest.fixture
def window(launch):
    """The app as it first opens."""
    return launch()


@pytest.fixture
def choose_file(monkeypatch):
    """`choose_file(path)` is the user's answer to the next file dialogs."""

    def answer(path):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_, **__: (str(path), ""))
        return path

    return answer
