import os
import socket
from contextlib import nullcontext

os.environ["QT_QPA_PLATFORM"] = "offscreen"  # Tests need no display, and must not flash windows on one.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the app does.

import pytest

# No test may reach the real addresses. Unless it starts a server, they lead to this port, which never listens.
_CLOSED_PORT = socket.socket()
_CLOSED_PORT.bind(("127.0.0.1", 0))
os.environ["ODDSMITH_MIRROR"] = f"https://127.0.0.1:{_CLOSED_PORT.getsockname()[1]}"
os.environ["no_proxy"] = "*"


def pytest_unconfigure():
    _CLOSED_PORT.close()


@pytest.fixture(scope="session")
def trusted_authority():
    from loopback import AUTHORITY
    from product import UNDER_WINE
    from wine import trusting

    with trusting(AUTHORITY.cert_pem.bytes()) if UNDER_WINE else nullcontext():
        yield


@pytest.fixture
def server(tmp_path, monkeypatch, trusted_authority):
    """Stands in for every address that the app downloads from."""
    from loopback import https_server

    with https_server(tmp_path) as started:
        for name, value in started.environment.items():
            monkeypatch.setenv(name, value)
        yield started


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test may touch the user's own data."""
    folder = tmp_path / "oddsmith-data"
    monkeypatch.setenv("ODDSMITH_DATA", str(folder))
    return folder
