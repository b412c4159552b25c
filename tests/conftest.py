import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"  # Tests need no display, and must not flash windows on one.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the app does.

import pytest


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test may touch the user's own data."""
    folder = tmp_path / "oddsmith-data"
    monkeypatch.setenv("ODDSMITH_DATA", str(folder))
    return folder
