"""Writes files whole or not at all."""

import contextlib
import errno
import itertools
import os
import shutil
from pathlib import Path

from desktop_app.model.basics.errors import InputError, NewerFormatError

_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EROFS: "the drive is read-only",
    errno.EACCES: "the file or its folder is read-only, or open in another program",
    errno.EPERM: "the file or its folder is read-only, or open in another program",
    errno.ENOENT: "the folder or its drive is not there",
    errno.ENODEV: "the drive is not there",
    errno.ENOTDIR: "the folder is not there",
    errno.EISDIR: "that is a folder",
}


def write_atomically(path: Path, content: bytes, *, make_folder: bool = False) -> None:
    """Replace `path` by `content`. If that fails, or the process dies, what was there stays."""
    target = Path(os.path.realpath(path))  # Write through a link, not over it.
    draft = target.parent / f".oddsmith-{os.urandom(6).hex()}.tmp"
    try:
        if make_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not os.access(target, os.W_OK):  # Renaming would get past a read-only mark.
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        cause = _CAUSES.get(error.errno or 0, error.strerror or str(error))
        raise InputError(f"Could not write {path}: {cause}.") from error


def keep_copy(path: Path, content: bytes, label: str) -> None:
    """Write `content` beside `path` as NAME.label, or NAME.label-2 and so on: an earlier copy is never replaced."""
    for number in itertools.count(1):
        copy = path.with_name(f"{path.name}.{label}" + (f"-{number}" if number > 1 else ""))
        if not os.path.lexists(copy):
            write_atomically(copy, content)
            return
        with contextlib.suppress(OSError):
            if copy.read_bytes() == content:
                return


def set_aside_with_message(path: Path, what: str, fault: InputError) -> str:
    """Rename an unreadable file to a free name beside it, and return what to tell the user.

    `what` starts that message, like "Your settings". A newer release's file stays, for that release to find.
    """
    if isinstance(fault, NewerFormatError):
        return f"{what} could not be read. {fault} {path} is left as it is."
    number = 1
    while (kept := path.with_name(f"{path.name}.damaged-{number}")).exists():
        number += 1
    try:
        path.replace(kept)
    except OSError as error:
        return f"{what} could not be read. {fault} Nor could {path} be set aside: {error.strerror}."
    return f"{what} could not be read. {fault} The file was set aside as {kept}."
