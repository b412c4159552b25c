"""Writes files whole or not at all."""

import contextlib
import errno
import itertools
import os
import shutil
import time
from collections.abc import Callable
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
    errno.ENAMETOOLONG: "the name is too long",
    errno.EINVAL: "the drive does not allow that name",
    errno.ELOOP: "it is a link that leads back to itself",
    errno.EFBIG: "the file would be larger than the system allows",
}
_DRAFT = ".oddsmith-{}.tmp"
_ABANDONED_SECONDS = 3600  # In a shared folder, a younger draft may be one that another launch is writing.
_PAUSES = (0.005, 0.01, 0.02, 0.04, 0.08, *[0.1] * 18)  # Two seconds in all.


def write_atomically(path: Path, content: bytes, *, make_folder: bool = False) -> None:
    """Replace `path` by `content`. If that fails, or the process dies, what was there stays."""
    target = Path(os.path.realpath(path))  # Write through a link, not over it.
    draft = target.parent / _DRAFT.format(os.urandom(6).hex())
    try:
        if make_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.suppress(FileNotFoundError):
            target.stat()  # Renaming would get past a circle of links, and past a read-only mark.
            if not os.access(target, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(target, draft)
        _patiently(lambda: draft.replace(target))
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise InputError(f"Could not write {path}: {_cause(error)}.") from error
    clear_drafts(target.parent, _ABANDONED_SECONDS)


def remove(path: Path) -> None:
    try:
        _patiently(lambda: path.unlink(missing_ok=True))
    except OSError as error:
        raise InputError(f"Could not remove {path}: {_cause(error)}.") from error


def clear_drafts(folder: Path, least_age: float | None = None) -> None:
    """Remove what killed writes left in `folder`: all of it, or what is at least so many seconds old."""
    with contextlib.suppress(OSError):
        for draft in folder.glob(_DRAFT.format("[0-9a-f]" * 12)):
            if least_age is None or time.time() - draft.stat().st_mtime >= least_age:
                draft.unlink()


def _patiently(change: Callable[[], object]) -> None:
    """Windows won't rename or remove a file while anything has it open, as virus scanners and sync folders do."""
    for pause in _PAUSES:
        try:
            change()
        except PermissionError:
            time.sleep(pause)
        else:
            return
    change()


def _cause(error: OSError) -> str:
    return _CAUSES.get(error.errno or 0, error.strerror or str(error))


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
        _patiently(lambda: path.replace(kept))
    except OSError as error:
        return f"{what} could not be read. {fault} Nor could {path} be set aside: {_cause(error)}."
    return f"{what} could not be read. {fault} The file was set aside as {kept}."
