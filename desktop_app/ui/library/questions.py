"""A question with a button for each answer."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QMessageBox, QWidget

from desktop_app.ui.widgets.basics import plain_caption
from desktop_app.ui.widgets.dialogs import message_box

Answer = tuple[str, Callable[[], object]]


def ask(parent: QWidget, text: str, answers: Sequence[Answer], on_cancel: Callable[[], object] | None = None) -> None:
    """Returns at once. The first answer is the usual one; Cancel is always offered."""
    box = message_box(parent, QMessageBox.Icon.Question, text)
    buttons = {
        box.addButton(plain_caption(caption), QMessageBox.ButtonRole.AcceptRole): run for caption, run in answers
    }
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(next(iter(buttons)))

    def answer() -> None:
        run = next((run for button, run in buttons.items() if button is box.clickedButton()), on_cancel)
        if run:
            run()

    box.finished.connect(answer)
    box.open()
