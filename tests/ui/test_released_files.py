"""The window opens a data folder and the charts of each release."""

import shutil

import pytest

from desktop_app.files.storage.workspaces import read_workspace
from desktop_app.ui.library.shelf import Shelf
from tests.files.test_workspaces import STORED
from tests.ui.driving import drop, settle

pytestmark = pytest.mark.parametrize("release", sorted(STORED.glob("full-*")), ids=lambda folder: folder.name)


def test_a_data_folder_opens_as_it_was_left(release, data_folder, launch, monkeypatch):
    shutil.copytree(release, data_folder, dirs_exist_ok=True)
    (data_folder / "plans").mkdir()
    shutil.copy(release / "workspace.oddsmith", data_folder / "plans")
    monkeypatch.chdir(data_folder)  # The recovery file's path is relative.
    window = launch()
    assert (window.view.title, window.filing.name, window.filing.modified) == ("Matrix", "workspace", False)
    assert window.context.document.workspace == read_workspace(release / "workspace.oddsmith")
    (led,) = window.context.service(Shelf).find("army-full").units
    assert (led.name, led.points, "Lethal Hits" in led.rules) == ("The works", 185, True)
    for title in window.switcher.buttons:
        window.show_view(title)
        settle(window)
    assert not window.banner.isVisible()
    assert not window.filing.modified


@pytest.mark.parametrize("name", ["chart.png", "chart.svg"])
def test_a_chart_opens_its_comparison(release, name, window):
    saved = read_workspace(release / "workspace.oddsmith")
    drop(window, release / name)
    settle(window)
    opened = window.context.document.workspace
    shown = [saved.scenario(profile) for profile in saved.profiles if profile.visible]
    assert shown
    assert [opened.scenario(profile) for profile in opened.profiles] == shown
    assert opened.chart == saved.chart
