"""The example workspaces that ship with the app."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from desktop_app.files.resources import resource_path
from desktop_app.files.storage.workspaces import SUFFIX, read_workspace
from desktop_app.model.workspace.document import Workspace


def example_paths() -> list[Path]:
    return sorted(resource_path("examples").glob(f"*{SUFFIX}"))


@cache
def first_workspace() -> Workspace:
    """What the first launch shows."""
    return read_workspace(resource_path("examples", f"Three guns{SUFFIX}"))


def is_untouched_example(workspace: Workspace) -> bool:
    """Whether its comparison is still that of the first launch, and so none of the user's work."""
    first = first_workspace()
    return (workspace.profiles, workspace.targets) == (first.profiles, first.targets)


def without_example(workspace: Workspace) -> Workspace:
    """For what the user brings to Compare: the first launch's profiles make way for it."""
    return replace(workspace, profiles=()) if is_untouched_example(workspace) else workspace
