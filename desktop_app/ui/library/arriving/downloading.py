"""Gets catalogues and stratagems into the library, when the user asks."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QDialog, QLayout, QProgressBar, QWidget

from desktop_app.files.storage.library.catalogues import CatalogueStore, Revision
from desktop_app.files.storage.library.deliveries import Delivery, fetched, read_fetched, read_saved
from desktop_app.files.storage.library.downloads import Download, age
from desktop_app.files.user_files import MEGABYTE
from desktop_app.model.basics.wording import counted
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.arriving.freshness import held
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.widgets.basics import button, check_box, column, framed, label, prose, row
from desktop_app.ui.widgets.dialogs import ask_open_path

_PRIVACY = "Oddsmith only asks for these files, over HTTPS. Nothing of yours is sent."
_KINDS = "Catalogues and stratagems (*.zip *.csv);;All files (*)"
_WIDTH = 560
_POLL_MS = 100
_STEPS = 1000


class _Transfer:
    """What the job's thread tells the dialog. It holds no Qt object."""

    def __init__(self) -> None:
        self.received, self.announced, self.complete = 0, 0, False

    def get(self, download: Download) -> Delivery:
        content = fetched(download, self._note)
        self.complete = True
        return read_fetched(download, content)

    def _note(self, received: int, announced: int | None) -> None:
        self.received, self.announced = received, announced or 0


class DownloadDialog(QDialog):
    """Each file goes into the library once it is whole and has been read. After the last, the dialog is accepted."""

    def __init__(self, context: Context, parent: QWidget, offered: Sequence[Download], ticked: Sequence[Download]):
        super().__init__(parent)
        self.setWindowTitle("Download game data")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._context, self._shelf = context, context.service(Shelf)
        self._job = context.jobs.new_job("Downloading")
        self._transfer: _Transfer | None = None
        self._current = offered[0]
        self.kept: list[Download] = []
        self.boxes = {each: check_box(each.title[0].upper() + each.title[1:]) for each in offered}
        self._captions = {each: label(role="muted") for each in offered}
        self.status, self.bar = label(role="muted"), QProgressBar(textVisible=False)
        self.progress = framed(column(self.status, self.bar))
        self.problem, self.manual_way = prose(role="problem"), prose()
        self.browser_button = button("Open in the browser", self._open_in_browser)
        self.file_button = button("Take the saved file…", self._take_saved_file)
        by_hand = row(self.browser_button, self.file_button, None)
        self.failure = framed(column(self.problem, self.manual_way, by_hand, spacing=8, margin=10), "card")
        self.start_button, self.cancel_button = button("Download", self.start, role="primary"), button("", self.reject)
        rows = [self._row(each, box, each in ticked) for each, box in self.boxes.items()]
        buttons = row(None, self.cancel_button, self.start_button)
        layout = column(*rows, label(_PRIVACY, "caption"), self.progress, self.failure, buttons, spacing=12, margin=16)
        layout.addStrut(_WIDTH)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.start_button.setDefault(True)
        self.failure.hide()
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._show_progress)
        self._shelf.changed.connect(self._show_state)
        self.finished.connect(self._job.drop)
        self.finished.connect(self._job.deleteLater)
        self._show_state()

    def _row(self, download: Download, box: QCheckBox, ticked: bool) -> QLayout:
        box.setChecked(ticked)
        box.clicked.connect(self._show_state)
        self._captions[download].setIndent(22)
        return column(box, self._captions[download], spacing=1)

    def start(self) -> None:
        """Get the first that is ticked, and then the others."""
        wanted = [each for each, box in self.boxes.items() if box.isChecked()]
        if not wanted:
            self.accept()
            return
        self._current, self._transfer = wanted[0], _Transfer()
        self._run(partial(self._transfer.get, self._current))

    def _run(self, get: Callable[[], Delivery]) -> None:
        self.failure.hide()
        self._poll.start()
        self._show_state()
        self._show_progress()
        self._job.start(partial(_prepared, get, self._shelf.store), self._keep, self._fail, self.reject)

    def _keep(self, prepared: tuple[Delivery, Revision | None]) -> None:
        ((imported, day), revision), step = prepared, f"download {self._current.kind}"
        self._poll.stop()
        self._shelf.announce()
        if revision:
            kept = self._shelf.put_catalogues(step, revision, self)
        else:
            kept = self._shelf.put_stratagems(step, imported.game, imported.stratagems, day)
        if kept:
            self.kept.append(self._current)
            self.boxes[self._current].setChecked(False)
            warnings = [notice.text for notice in imported.warnings if notice.unit is None]
            if warnings:
                more = f" ({counted(len(warnings) - 1, 'more warning')}.)" * (len(warnings) > 1)
                self._context.warning.emit(f"In the {self._current.title}: {warnings[0]}{more}")
            self.start()
        else:
            self._show_state()

    def _fail(self, cause: str) -> None:
        self._poll.stop()
        self.problem.setText(f"{cause} The library's {self._current.title} are as they were.")
        self.manual_way.setText(f"You can get the file with your browser instead:\n{self._current.address}")
        self.failure.show()
        self._show_state()

    def _show_state(self) -> None:
        busy, days = self._poll.isActive(), held(self._shelf)
        for download, box in self.boxes.items():
            box.setEnabled(not busy)
            own = f" Yours are {age(days[download])}." if download in days else ""
            self._captions[download].setText(f"A{download.origin[1:]}.{own}")
        self.progress.setVisible(busy)
        self.start_button.setEnabled(not busy and any(box.isChecked() for box in self.boxes.values()))
        self.start_button.setText("Download" if self.failure.isHidden() else "Try again")
        self.cancel_button.setText("Close" if self.kept and not busy else "Cancel")

    def _show_progress(self) -> None:
        transfer, share = self._transfer, self._job.share_done
        if transfer is None or transfer.complete:
            self.status.setText(f"Reading the {self._current.kind}…")
        elif transfer.received:
            whole = f" of {transfer.announced / MEGABYTE:.1f}" if transfer.announced else ""
            self.status.setText(f"Downloading the {self._current.kind}: {transfer.received / MEGABYTE:.1f}{whole} MB")
        else:
            self.status.setText("Connecting…")
        self.bar.setMaximum(0 if share is None else _STEPS)
        self.bar.setValue(round((share or 0) * _STEPS))

    def _open_in_browser(self) -> None:
        QDesktopServices.openUrl(QUrl(self._current.address))

    def _take_saved_file(self) -> None:
        if path := ask_open_path(self, f"Take the saved {self._current.kind}", _KINDS):
            self._transfer = None
            self._run(partial(read_saved, self._current, path))


def _prepared(get: Callable[[], Delivery], store: CatalogueStore) -> tuple[Delivery, Revision | None]:
    imported, day = delivery = get()
    return delivery, store.revised(imported.game, imported.datasheets, day) if imported.datasheets else None
