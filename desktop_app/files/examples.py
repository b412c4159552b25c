"""The example workspaces that ship with the app."""

from pathlib import Path

from desktop_app.files.resources import resource_path
from desktop_app.files.workspaces import SUFFIX, read_workspace
from desktop_app.model.workspace import Workspace


def example_paths() -> list[Path]:
    return sorted(resource_path("examples").glob(f"*{SUFFIX}"))


def first_workspace() -> Workspace:
    """What the first launch shows."""
    return read_workspace(resource_path("examples", f"Three guns{SUFFIX}"))
