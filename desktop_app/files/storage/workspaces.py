"""Workspaces as JSON: whole in a `.oddsmith` file, or an excerpt inside a chart or on the clipboard."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from cattrs import BaseValidationError, transform_error
from cattrs.v import format_exception

from desktop_app.files.storage.converter import converter
from desktop_app.files.storage.formats import EXCERPT, WORKSPACE
from desktop_app.files.storage.versions import fingerprint
from desktop_app.files.user_files import MEGABYTE, decode_text, parse_json, read_bytes
from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.basics.text import quote
from desktop_app.model.rules.games import CONDITIONS, GAMES
from desktop_app.model.workspace.document import MOST_TARGETS, Workspace

SUFFIX = ".oddsmith"
LARGEST_WORKSPACE = 50 * MEGABYTE


class Excerpt(NamedTuple):
    """The part of a workspace that one view shows, as a chart carries it. The rest is at its defaults."""

    view: str
    workspace: Workspace


def read_workspace(path: Path) -> Workspace:
    return read_with_fingerprint(path)[0]


def read_with_fingerprint(path: Path) -> tuple[Workspace, str]:
    with located(path.name):
        content = read_bytes(path, LARGEST_WORKSPACE)
        return workspace_from_json(parse_json(decode_text(content))), fingerprint(content)


def write_workspace(path: Path, workspace: Workspace, seen: str | None = None) -> str:
    """Return the file's new fingerprint. With `seen`, its last one, a file that has changed since is not replaced."""
    content = WORKSPACE.wrap(workspace_fields(workspace), readable=True)
    if len(content) > LARGEST_WORKSPACE:  # It would not open again.
        raise InputError(f"This workspace is larger than the limit of {LARGEST_WORKSPACE // MEGABYTE} MB.")
    WORKSPACE.write(path, content, seen=seen)
    return fingerprint(content)


def workspace_from_json(value: object) -> Workspace:
    return workspace_from_fields(WORKSPACE.unwrap(value))


def excerpt_text(view: str, parts: Mapping[str, object]) -> str:
    """`parts` are values of a workspace's fields, by name. The text is ASCII on one line, so it survives any trip."""
    text = EXCERPT.wrap({"view": view, **converter().unstructure(parts)}).decode()
    return text.replace("  ", r" \u0020")  # A PNG's reader, like a chat app, would make one space of two.


def excerpt_from_json(value: object) -> Excerpt:
    fields = EXCERPT.unwrap(value)
    return Excerpt(str(fields.pop("view", "")), workspace_from_fields(fields))


def workspace_fields(workspace: Workspace) -> dict[str, Any]:
    fields: dict[str, Any] = converter().unstructure(workspace)
    return fields


def workspace_from_fields(fields: object) -> Workspace:
    if not isinstance(fields, dict):
        raise InputError("The workspace is missing.")
    try:
        workspace = converter().structure(fields, Workspace)
    except BaseValidationError as error:
        fault = transform_error(error, "workspace", _describe)[0].replace(" @ ", ", at ")
        raise InputError(f"This workspace is damaged: {fault}.") from None
    _check(workspace)
    return workspace


def _describe(error: BaseException, kind: type | None) -> str:
    return str(error).rstrip(".") if isinstance(error, InputError) else format_exception(error, kind)


def _check(workspace: Workspace) -> None:
    """What types can't say. A panel must be able to show whatever passes."""
    situations = [workspace.situation]
    for profile in workspace.profiles:
        if not profile.turns:
            raise InputError(f"The profile {quote(profile.name)} has no attacking unit.")
        situations += [turn.situation for turn in profile.turns if turn.situation]
    if len(workspace.targets) > MOST_TARGETS or any(
        not 0 < len(each.targets) <= MOST_TARGETS for each in workspace.target_sets
    ):
        raise InputError(f"A comparison, and a set of targets, needs from 1 to {MOST_TARGETS} targets.")
    games = {workspace.game, *(profile.game for profile in workspace.profiles if profile.game is not None)}
    conditions = {condition for situation in situations for condition in situation.conditions}
    for what, unknown in (("game", games - set(GAMES)), ("situation", conditions - set(CONDITIONS))):
        if unknown:
            raise InputError(f"This workspace names a {what} that this release lacks: {quote(min(unknown))}.")
