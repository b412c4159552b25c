"""The workspace as it was left, saved or not. It is how the app reopens, also after a crash."""

from pathlib import Path
from typing import NamedTuple

from desktop_app.files.storage.formats import RECOVERY
from desktop_app.files.storage.versions import LARGEST_STORED
from desktop_app.files.storage.workspaces import workspace_fields, workspace_from_fields
from desktop_app.files.user_files import read_json
from desktop_app.model.workspace.document import Workspace


class Recovery(NamedTuple):
    workspace: Workspace
    path: Path | None  # The workspace's own file.
    modified: bool
    seen: str = ""  # The fingerprint of the file that this work began from. Version 1 has none.


def read_recovery(path: Path) -> Recovery:
    fields = RECOVERY.unwrap(read_json(path, LARGEST_STORED))
    own = fields.get("path")
    own_path = Path(own) if own and isinstance(own, str) and "\0" not in own else None
    workspace = workspace_from_fields(fields.get("workspace"))
    return Recovery(workspace, own_path, fields.get("modified") is not False, str(fields.get("seen", "")))


def write_recovery(path: Path, recovery: Recovery) -> None:
    content = {
        "path": recovery.path and str(recovery.path),
        "modified": recovery.modified,
        "seen": recovery.seen,
        "workspace": workspace_fields(recovery.workspace),
    }
    RECOVERY.write(path, RECOVERY.wrap(content), make_folder=True)
