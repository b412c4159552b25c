"""The Print dialog: the current view's picture or the cheat sheet, on one page."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLocale, QMarginsF, QSizeF, Qt
from PySide6.QtGui import QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QFormLayout

from desktop_app.files.storage.writing import write_atomically
from desktop_app.model.advice.matrix.sides import ROLES, side_of
from desktop_app.model.workspace.cheat_sheet import CheatSheet, cheat_sheet
from desktop_app.ui.base.context import Context
from desktop_app.ui.export.dialog import Preview
from desktop_app.ui.export.figure import Figure
from desktop_app.ui.export.images import DPI, as_pdf, print_on
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.matrix.side_list import SideList
from desktop_app.ui.printing.cheat_sheet import sheet_on_page
from desktop_app.ui.widgets.basics import Note, Segments, button, column, framed, row
from desktop_app.ui.widgets.dialogs import ask_save_path, attempt
from desktop_app.ui.widgets.focus import order_tabs

_PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
_MARGINS = QMarginsF(5, 5, 5, 5)  # Millimetres. A figure has margins of its own.
_WAYS = (QPageLayout.Orientation.Landscape, QPageLayout.Orientation.Portrait)
_ABOUT_SHEET = "These are the Matrix's two sides. Its situation, switches and ticks hold here too."


def _room(page: QPageLayout) -> QSizeF:
    return page.paintRect(QPageLayout.Unit.Inch).size() * DPI


class PrintDialog(QDialog):
    def __init__(self, context: Context, view: Figure | None, *, sheet_first: bool) -> None:
        """`view` is the current view's picture, if it has one."""
        super().__init__(context.window)
        self.setWindowTitle("Print")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._context, self._view = context, view
        self._job = context.jobs.new_job("Working out the cheat sheet")
        self._sheet: CheatSheet | str = ""  # Or why there is none.
        self._wants_sheet = sheet_first or view is None
        self.preview = Preview()
        self.subject = Segments([(False, "This view"), (True, "Cheat sheet")])
        self.subject.buttons[False].setEnabled(view is not None)
        self.paper = Segments([(name, name) for name in _PAPERS])
        self.sides = [SideList(context, role) for role in ROLES]
        self.print_button = button("Print…", self._print, role="primary")
        self.save_button = button("Save as PDF…", self._save)
        self._about = Note()
        self._form = form = QFormLayout(verticalSpacing=10)
        form.addRow("Print", self.subject)
        for caption, side in zip(("&My army", "&Their army"), self.sides, strict=True):
            side.setParent(self)
            side.hide()  # Only its list of armies is shown.
            form.addRow(caption, side.army)
        form.addRow("Paper", self.paper)
        buttons = row(button("Close", self.reject), None, self.save_button, self.print_button)
        panel = framed(column(form, self._about, None, buttons, spacing=10))
        panel.setFixedWidth(max(300, panel.sizeHint().width()))
        self.setLayout(row(self.preview, panel, spacing=16, margin=14, grow=self.preview))
        order_tabs(self)
        self.print_button.setDefault(True)
        self.resize(1180, 620)
        self.subject.chosen.connect(self._choose_subject)
        self.paper.chosen.connect(partial(context.settings.set, "paper"))
        self._sources = (self.paper.chosen, context.document.changed, context.service(Shelf).changed)
        for changed in self._sources:
            changed.connect(self._refresh)
        self.finished.connect(self._let_go)
        self._refresh()

    def _let_go(self) -> None:
        """The job outlives the dialog, and must not call back into it."""
        for changed in self._sources:
            changed.disconnect(self._refresh)
        self._job.drop()
        self._job.deleteLater()

    def _choose_subject(self, wants_sheet: bool) -> None:
        self._wants_sheet = wants_sheet
        self._refresh()

    def _refresh(self) -> None:
        workspace = self._context.document.workspace
        setup = workspace.matrix
        asked = (
            side_of(setup, "attacker"),
            side_of(setup, "target"),
            workspace.game,
            setup.situation,
            setup.good_answer,
        )
        if self._wants_sheet and asked != self._job.question:
            self._sheet = "Working out the cheat sheet…"
            self._job.ask(asked, partial(cheat_sheet, *asked), self._take, self._take)
        self._show()

    def _take(self, sheet: CheatSheet | str) -> None:
        self._sheet = sheet
        self._show()

    def _show(self) -> None:
        self.subject.show_value(self._wants_sheet)
        self.paper.show_value(self._paper)
        self._about.say(_ABOUT_SHEET if self._wants_sheet else "")
        for side in self.sides:
            side.refresh()
            self._form.setRowVisible(side.army, self._wants_sheet)
        fit = self._fit
        for each in (self.print_button, self.save_button):
            each.setEnabled(fit is not None)
        self.preview.show_figure(fit(_room(self._page(fit))) if fit else str(self._sheet))

    @property
    def _paper(self) -> str:
        american = self.locale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
        chosen = self._context.settings.get("paper", "")
        return chosen if chosen in _PAPERS else "Letter" if american else "A4"

    @property
    def _fit(self) -> Callable[[QSizeF], Figure] | None:
        """What is to be printed, for a page of any size."""
        if self._view and not self._wants_sheet:
            return self._view.on_page
        return partial(sheet_on_page, self._sheet) if isinstance(self._sheet, CheatSheet) else None

    def _page(self, fit: Callable[[QSizeF], Figure]) -> QPageLayout:
        """Turned whichever way gives the larger print."""
        paper = QPageSize(_PAPERS[self._paper])
        pages = [QPageLayout(paper, way, _MARGINS, QPageLayout.Unit.Millimeter) for way in _WAYS]
        return (
            pages[0] if self._wants_sheet else min(pages, key=lambda page: fit(_room(page)).width / _room(page).width())
        )

    def _save(self) -> None:
        if fit := self._fit:
            page = self._page(fit)
            figure = fit(_room(page))
            path = ask_save_path(self, "Save as PDF", figure.title, ".pdf")
            if path and attempt(self, lambda: write_atomically(path, as_pdf(figure, page))):
                self._context.notice.emit(f"Saved {path}")
                self.accept()

    def _print(self) -> None:
        if fit := self._fit:
            printer = QPrinter()
            printer.setPageLayout(self._page(fit))
            printer.setDocName("Oddsmith")
            if not QPrintDialog(printer, self).exec():
                return
            if attempt(self, lambda: print_on(printer, fit(_room(printer.pageLayout())))):
                self._context.notice.emit("Sent to the printer.")
                self.accept()
