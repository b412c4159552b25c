"""The workspace's file: New, Open, Save, recent files, and keeping the recovery file fresh."""

import contextlib
import os
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from desktop_app.files.storage.examples import first_workspace
from desktop_app.files.storage.recovery import Recovery, read_recovery, write_recovery
from desktop_app.files.storage.workspaces import SUFFIX, read_with_fingerprint, write_workspace
from desktop_app.files.storage.writing import clear_drafts, set_aside_with_message
from desktop_app.model.basics.errors import ChangedFileError, InputError
from desktop_app.model.workspace.document import Workspace
from desktop_app.ui.base.context import Context
from desktop_app.ui.widgets.dialogs import Button, agrees_to_replace, ask_save_path, question, show_problem

_KEEP_WITHIN_MS = 700
_MOST_RECENT = 10


class Filing(QObject):
    changed = Signal()  # The file, or whether the workspace differs from it.

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._window, self._context, self._document = context.window, context, context.document
        self._recovery_path = context.folder / "recovery.json"
        self.path: Path | None = None
        self._saved: Workspace | None = None  # None: no file holds this work.
        self._seen = ""  # The file's fingerprint when this work was read from it or saved to it.
        self._kept: Recovery | None = None
        self._warned = False
        self._writer = ThreadPoolExecutor(1)  # One, so that writes land in order.
        self._due = QTimer(self, singleShot=True, interval=_KEEP_WITHIN_MS)
        self._due.timeout.connect(self.keep)
        self._document.changed.connect(self.changed)
        self.changed.connect(self._keep_soon)

    @property
    def name(self) -> str:
        return self.path.stem if self.path else "Untitled"

    @property
    def modified(self) -> bool:
        return self._document.workspace != self._saved

    @property
    def recent(self) -> list[Path]:
        return [Path(name) for name in self._context.settings.get("recent files", [""]) if name]

    def reopen(self) -> None:
        """Carry on from where the app was left; or, the first time, show a worked comparison."""
        for folder in (self._context.folder, self._context.folder / "library"):
            clear_drafts(folder)
        recovery = None
        if self._recovery_path.exists():
            try:
                recovery = read_recovery(self._recovery_path)
            except InputError as error:
                self._context.warning.emit(set_aside_with_message(self._recovery_path, "Your last workspace", error))
        workspace, path, modified, seen = recovery or Recovery(first_workspace(), None, modified=False)
        saved = None if modified else workspace
        if path:
            try:
                saved, present = read_with_fingerprint(path)
                # Unsaved work goes on from the file as it was, which may have changed while the app was closed.
                seen = present if not modified or not (seen or self._is_newer_than_recovery(path)) else seen
            except InputError as error:
                # Save must ask where, and not write over a file that may be from a newer release.
                self._context.warning.emit(f"{error} Your last work on it is here, not saved.")
                path = saved = None
        self._start(saved if saved and not modified else workspace, path, saved, seen)

    def _is_newer_than_recovery(self, path: Path) -> bool:
        """All that there is to go by, if the recovery file has no fingerprint."""
        return path.stat().st_mtime > self._recovery_path.stat().st_mtime

    def new(self) -> None:
        self.open_copy(Workspace(game=self._document.workspace.game, target=self._document.workspace.target))

    def open_copy(self, workspace: Workspace) -> bool:
        """Open a workspace that has no file to save back to. False if the user backs out."""
        agreed = self._may_discard()
        if agreed:
            self._start(workspace, None, workspace)
        return agreed

    def open(self, path: Path) -> bool:
        path = Path(os.path.realpath(path))
        if agreed := self._may_discard():
            workspace, seen = read_with_fingerprint(path)  # Only now: saving on the way may have rewritten it.
            self._start(workspace, path, workspace, seen)
            self._list_as_recent(path)
        return agreed

    def save(self) -> bool:
        return self._save_to(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        path = ask_save_path(self._window, "Save workspace", self.name, SUFFIX)
        return path is not None and self._save_to(Path(os.path.realpath(path)))

    def keep(self) -> Future[str]:
        """Write the recovery file and the settings. The future gives the reason if the work is not safe."""
        self._due.stop()
        with contextlib.suppress(InputError):  # They share a folder, so the recovery file's message covers both.
            self._context.settings.save()
        recovery = Recovery(self._document.workspace, self.path, self.modified, self._seen)
        writing = self._writer.submit(self._write, recovery)
        self._watch(writing)
        return writing

    def may_close(self) -> bool:
        """Closing asks nothing, since the app reopens as it was left: unless that can't be written down."""
        cause = self.keep().result()
        self._warn(cause)
        return not cause or self._may_discard()

    def _write(self, recovery: Recovery) -> str:
        try:
            if recovery != self._kept:
                write_recovery(self._recovery_path, recovery)
        except InputError as error:
            return str(error)
        self._kept = recovery
        return ""

    def _watch(self, writing: Future[str]) -> None:
        if writing.done():
            self._warn(writing.result())
        else:
            QTimer.singleShot(_KEEP_WITHIN_MS, self, lambda: self._watch(writing))

    def _warn(self, cause: str) -> None:
        """Say that the recovery file could not be written: once, until a write has worked again."""
        warned, self._warned = self._warned, bool(cause)
        if cause and not warned:
            self._context.warning.emit(f"{cause} Your work is still here, but use Save As before you close Oddsmith.")

    def _keep_soon(self) -> None:
        if not self._due.isActive():  # Not restarted, or steady typing would put it off for ever.
            self._due.start()

    def _start(self, workspace: Workspace, path: Path | None, saved: Workspace | None, seen: str = "") -> None:
        self.path, self._saved, self._seen = path, saved, seen
        self._document.load(workspace)

    def _save_to(self, path: Path) -> bool:
        workspace = self._document.workspace
        try:
            seen = self._write_or_ask(path, workspace)
        except InputError as error:
            show_problem(self._window, str(error))
            return False
        if not seen:
            return False
        self.path, self._saved, self._seen = path, workspace, seen
        self._document.end_typing()
        self._list_as_recent(path)
        self._context.notice.emit(f"Saved {path}")
        self.changed.emit()
        return True

    def _write_or_ask(self, path: Path, workspace: Workspace) -> str:
        """The file's new fingerprint; empty if the user would rather keep what something else wrote there."""
        try:
            # The file dialog has asked about any other file.
            return write_workspace(path, workspace, self._seen if path == self.path else None)
        except ChangedFileError as error:
            reason = f"{error} To keep both, cancel and use Save As."
            return write_workspace(path, workspace) if agrees_to_replace(self._window, reason) else ""

    def _list_as_recent(self, path: Path) -> None:
        paths = list(dict.fromkeys([path, *self.recent]))[:_MOST_RECENT]
        self._context.settings.set("recent files", [str(each) for each in paths])

    def _may_discard(self) -> bool:
        if not self.modified:
            return True
        answer = question(self._window, f'Save the changes to "{self.name}" first?', Button.Save, Button.Discard).exec()
        return self.save() if answer == Button.Save else answer == Button.Discard
