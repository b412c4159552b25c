"""A place to paste a list."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from desktop_app.ui.base.keys import key_label
from desktop_app.ui.widgets.basics import button, column, label, row

_HELP = "Paste an army list as your list builder prints it, or cells from a spreadsheet with their header row."


class PasteDialog(QDialog):
    def __init__(self, parent: QWidget, take: Callable[[str], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Paste a list")
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setAccessibleName("The list")
        self.read_button = button("Read the list", self.accept, tip=key_label("Ctrl+Enter"), role="primary")
        self.read_button.setEnabled(False)
        buttons = row(None, button("Cancel", self.reject), self.read_button)
        self.setLayout(column(label(_HELP, "muted", wrap=True), self.text, buttons, spacing=10, margin=14))
        self.read_button.setDefault(True)
        self.resize(560, 480)
        self.text.textChanged.connect(lambda: self.read_button.setEnabled(bool(self.text.toPlainText().strip())))
        self.accepted.connect(lambda: take(self.text.toPlainText()))
        QShortcut(QKeySequence("Ctrl+Return"), self, self.read_button.click)

    def showEvent(self, event: QShowEvent) -> None:
        self.text.selectAll()
        self.text.setFocus()
        super().showEvent(event)
