"""Opens whatever the user hands over: a workspace, a chart, a matchup or an army; as a file, pasted or dropped."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from desktop_app.files.matchups import matchups_from_json
from desktop_app.files.storage.examples import example_paths, first_workspace
from desktop_app.files.storage.versions import stored_kind
from desktop_app.files.storage.workspaces import (
    LARGEST_WORKSPACE,
    SUFFIX,
    excerpt_from_json,
    read_workspace,
    workspace_from_json,
)
from desktop_app.files.user_files import decode_text, parse_json, read_bytes, read_json
from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.basics.wording import listed
from desktop_app.model.dice.lab.setup import DiceLab
from desktop_app.model.workspace.comparing.losses import lost_work
from desktop_app.model.workspace.document import Workspace, comparison_of
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.arriving.importer import Importer
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.shell.filing import Filing
from desktop_app.ui.shell.views import FIRST_VIEW
from desktop_app.ui.widgets.basics import add_item
from desktop_app.ui.widgets.dialogs import ask_open_path, attempt, question
from desktop_app.ui.widgets.panel import View

_OPENS = f"Workspaces, charts and matchups (*{SUFFIX} *.png *.svg *.json);;All files (*)"
# One of these near the start marks JSON as the app's own or as a matchup, without parsing a whole catalogue.
_MARKS = ('"oddsmith"', '"attacker"', '"attackers"', '"target"')
_SNIFFED = 20_000
_MOST_PROFILES = 200


class Opening:
    def __init__(
        self, context: Context, filing: Filing, show_view: Callable[[str], View], current_view: Callable[[], View]
    ) -> None:
        self._window, self._context, self._filing = context.window, context, filing
        self._show_view, self._current_view = show_view, current_view

    def ask_and_open(self) -> None:
        if path := ask_open_path(self._window, "Open", _OPENS):
            self.open_path(path)

    def fill_recent(self, menu: QMenu) -> None:
        for path in self._filing.recent:
            add_item(menu, path.name, partial(self.open_path, path), tip=str(path))
        if menu.isEmpty():
            menu.addAction("No recent files").setEnabled(False)

    def fill_examples(self, menu: QMenu) -> None:
        for path in example_paths():
            add_item(menu, path.stem, partial(self.open_example, path))

    def open_path(self, path: Path) -> None:
        attempt(self._window, partial(self._open_file, path))

    def open_example(self, path: Path) -> None:
        """Open a copy of an example workspace, and switch to the view that it demonstrates."""
        if self._filing.open_copy(read_workspace(path)):
            self._show_its_work()

    def _show_its_work(self) -> None:
        workspace = self._context.document.workspace
        filled = {
            FIRST_VIEW: workspace.profiles,
            "Army": workspace.army.units,
            "Matrix": workspace.matrix.attackers,
            "Turn": workspace.turn.units,
            "Dice": workspace.dice != DiceLab(),
        }
        self._show_view(next((view for view, has in filled.items() if has), FIRST_VIEW))

    def paste(self) -> None:
        self.take_content(QGuiApplication.clipboard().mimeData() or QMimeData())

    def take_content(self, content: QMimeData) -> None:
        """What the view doesn't take is opened soon: a dialog during a drop would freeze the program it came from."""
        if self._current_view().take_content(content):
            return
        paths = [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]
        text, image = content.text(), bytes(content.data("image/png").data())

        def open_all() -> None:
            for path in paths:
                self.open_path(path)
            if not paths:
                attempt(self._window, lambda: self._open_text(text) if text or not image else self._open_chart(image))

        QTimer.singleShot(0, self._window, open_all)

    def _open_file(self, path: Path) -> None:
        from desktop_app.ui.export.images import is_chart  # Start-up needn't load the exports.

        with located(path.name):
            if not os.path.isdir(path):  # noqa: PTH112 - It never raises.
                content = read_bytes(path, LARGEST_WORKSPACE * 4)
                if is_chart(content):
                    self._open_chart(content)
                    return
                if path.suffix.lower() == SUFFIX or _holds_ours(content):
                    self._open_json(read_json(path, LARGEST_WORKSPACE), path)
                    return
        self._context.service(Importer).import_path(path)

    def _open_text(self, text: str) -> None:
        if not text.strip():
            raise InputError("There is no text to paste. Copy a scenario, an army list or some cells first.")
        bare = text.strip().removeprefix("```json").strip("`")  # Chat wraps code in fences.
        if _is_ours(bare):
            self._open_json(parse_json(bare), None)
        else:
            self._context.service(Importer).import_text(text)

    def _open_chart(self, content: bytes) -> None:
        from desktop_app.ui.export.images import carried_scenario

        scenario = carried_scenario(content)
        if not scenario:
            raise InputError(
                "This picture carries no scenario. Only a PNG or SVG exported by Oddsmith can, "
                "and some chat apps and image editors strip it."
            )
        self._open_json(parse_json(scenario), None)

    def _open_json(self, value: object, path: Path | None) -> None:
        kind = stored_kind(value)
        if kind == "excerpt":
            excerpt = excerpt_from_json(value)
            self._take_excerpt(excerpt.view, excerpt.workspace)
        elif kind is None and not (path and path.suffix.lower() == SUFFIX):
            scenarios = matchups_from_json(value)
            if not 1 <= len(scenarios) <= _MOST_PROFILES:
                raise InputError(f"The window compares 1 to {_MOST_PROFILES} matchups. Use `oddsmith calc` for more.")
            self._take_excerpt(FIRST_VIEW, comparison_of(scenarios))
        elif path:
            workspace_from_json(value)  # A file that won't open is refused before any question.
            if self._filing.open(path) and self._current_view().title == FIRST_VIEW:
                self._show_its_work()
        else:
            self._filing.open_copy(workspace_from_json(value))

    def _take_excerpt(self, title: str, shared: Workspace) -> None:
        """A view adds to the user's work where it can. If something would still be replaced, the user is asked."""
        document, view = self._context.document, self._show_view(title)
        before, step = document.workspace, document.history.index()
        view.take_excerpt(shared)
        shelf, untouched = self._context.service(Shelf), (Workspace(), first_workspace())
        if lost := lost_work(before, document.workspace, untouched, lambda unit: bool(shelf.entry_of(unit))):
            document.history.setIndex(step)
            self._context.notice.emit("")
            text = f"Opening this replaces {listed(lost)}. You can undo that."
            question(self._window, text, ("Replace", partial(view.take_excerpt, shared))).open()


def _holds_ours(content: bytes) -> bool:
    try:
        return _is_ours(decode_text(content))
    except InputError:
        return False  # The importer says what it is instead.


def _is_ours(text: str) -> bool:
    squeezed = "".join(text[:_SNIFFED].lower().split()).lstrip("\ufeff")
    return squeezed.startswith(("{", "[")) and any(f"{mark}:" in squeezed for mark in _MARKS)
