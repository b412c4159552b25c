import pytest

from tests.model.library.armies import HOST
from tests.ui.army.using import show


@pytest.fixture
def view(window):
    """The Army view of Tinkers led by a Marshal, and a Wagon with an aura."""
    return show(window, HOST)
