"""The window's messages: the status bar with its progress, and the banner."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QStatusBar

from desktop_app.ui.base.context import Context
from desktop_app.ui.widgets.basics import framed, label, prose, row, tool_button

_NOTICE_MS = 10_000
_POLL_MS = 150  # Also how long work runs before its progress is shown.
_STEPS = 1000


class StatusBar(QStatusBar):
    def __init__(self, context: Context) -> None:
        super().__init__(sizeGripEnabled=False)
        self._jobs = context.jobs
        self._label = label(role="muted")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(160)
        self.cancel_button = tool_button("close", "Stop this work (Esc)", context.jobs.cancel_all, "Cancel")
        self.progress = framed(row(self._label, self._bar, self.cancel_button))
        self.addPermanentWidget(self.progress)
        self.setFixedHeight(self.fontMetrics().height() + 10)
        self.progress.hide()
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._show_progress)
        context.jobs.busy.connect(lambda: None if self._poll.isActive() else self._poll.start())
        context.notice.connect(lambda text: self.showMessage(text, _NOTICE_MS))

    def _show_progress(self) -> None:
        running = self._jobs.running()
        self.progress.setVisible(bool(running))
        if not running:
            self._poll.stop()
            return
        share = running[0].share_done
        self._label.setText(f"{running[0].label}…")
        self._bar.setMaximum(0 if share is None else _STEPS)
        self._bar.setValue(round((share or 0) * _STEPS))


class Banner(QFrame):
    """A strip above the view for warnings. They stay until dismissed, and don't interrupt typing."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.text = prose(role="warning")
        dismiss = tool_button("close", "Dismiss", lambda: self._show([]))
        self.setLayout(row(self.text, dismiss, margin=8, grow=self.text))
        self._show([])
        context.warning.connect(lambda message: self._show([*self._messages, message]))

    def withdraw(self, message: str) -> None:
        self._show([each for each in self._messages if each != message])

    def _show(self, messages: list[str]) -> None:
        self._messages = list(dict.fromkeys(messages))
        self.text.setText("\n".join(self._messages))
        self.setVisible(bool(messages))
