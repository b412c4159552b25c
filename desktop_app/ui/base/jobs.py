"""Work that runs off the window's thread."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import Cancelled, watched

Result = TypeVar("Result")

# A result this quick is shown in the same frame as the edit, which also avoids a flash of "working".
_PATIENCE_SECONDS = 0.015
_POLL_MS = 5
THREAD_NAME = "job"
CANCELLED = "Cancelled. Any edit starts it again."


class _Callbacks(NamedTuple):
    on_done: Callable[[Any], object]
    on_error: Callable[[str], object]
    on_cancel: Callable[[], object] | None


@dataclass(eq=False)
class _Run:
    """All that the worker thread sees. It holds no Qt object: even a signal crashes if its sender is being deleted."""

    ended: threading.Event = field(default_factory=threading.Event)
    wanted: bool = True
    share_done: float | None = None
    result: object = None
    error: Exception | None = None

    def watch(self, done: float | None) -> None:
        if not self.wanted:
            raise Cancelled
        if done is not None:
            self.share_done = done

    def perform(self, work: Callable[[], object]) -> None:
        try:
            with watched(self.watch):
                self.result = work()
        except Cancelled:
            return
        except Exception as error:
            self.error = error
        self.ended.set()


class Job(QObject):
    """Runs one piece of work at a time in the background. A new run drops the last, so no stale result arrives.

    The work must not touch widgets. It is stopped, and reports progress, through `progress.checkpoint`.
    """

    def __init__(self, label: str, board: "JobBoard") -> None:
        super().__init__(board)
        self.label = label
        self.question: object = None  # The inputs of the latest run; see `ask`.
        self._board = board
        self._run: _Run | None = None
        self._callbacks: _Callbacks | None = None
        self._poll = QTimer(self, interval=_POLL_MS, timerType=Qt.TimerType.PreciseTimer)
        self._poll.timeout.connect(self._deliver)

    @property
    def running(self) -> bool:
        return self._run is not None

    @property
    def share_done(self) -> float | None:
        return self._run.share_done if self._run else None

    def start(
        self,
        work: Callable[[], Result],
        on_done: Callable[[Result], object],
        on_error: Callable[[str], object],
        on_cancel: Callable[[], object] | None = None,
    ) -> None:
        """Run `work`. On this thread, `on_done` gets its result, or `on_error` the message of its `InputError`.

        `on_cancel` is called if the user cancels, so that an outdated result can be taken off the screen.
        """
        self._stop()
        run = self._run = _Run()
        self._callbacks = _Callbacks(on_done, on_error, on_cancel)
        threading.Thread(target=run.perform, args=(work,), name=THREAD_NAME, daemon=True).start()
        if run.ended.wait(_PATIENCE_SECONDS):
            self._deliver()
        else:
            self._poll.start()
            self._board.busy.emit()

    def ask(
        self,
        question: object,
        work: Callable[[], Result],
        on_done: Callable[[Result], object],
        on_error: Callable[[str], object],
        on_cancel: Callable[[], object] | None = None,
    ) -> None:
        """Like `start`, but does nothing if `question`, the inputs of `work`, equals the last one.

        Without `on_cancel`, `on_error` is told of a cancellation.
        """
        if question != self.question:
            self.question = question
            self.start(work, on_done, on_error, on_cancel or partial(on_error, CANCELLED))

    def drop(self) -> None:
        """Stop the current run, if any, call nothing back, and forget the question."""
        self.question = None
        self._stop()

    def _stop(self) -> None:
        if self._run:
            self._run.wanted = False
        self._run = self._callbacks = None
        self._poll.stop()

    def cancel(self) -> None:
        """Stop the current run at the user's wish."""
        callbacks = self._callbacks
        self._stop()
        if callbacks and callbacks.on_cancel:
            callbacks.on_cancel()

    def _deliver(self) -> None:
        run, callbacks = self._run, self._callbacks
        if run is None or callbacks is None or not run.ended.is_set():
            return
        self._stop()
        if run.error is None:
            callbacks.on_done(run.result)
        elif isinstance(run.error, InputError):
            callbacks.on_error(str(run.error))
        else:
            callbacks.on_error("An unexpected error stopped this calculation.")
            raise run.error


class JobBoard(QObject):
    """All of a window's jobs: the status bar shows their progress and cancels them."""

    busy = Signal()

    def new_job(self, label: str) -> Job:
        """`label` reads like "Importing"."""
        return Job(label, self)

    def running(self) -> list[Job]:
        return [job for job in self.children() if isinstance(job, Job) and job.running]

    def cancel_all(self) -> None:
        for job in self.running():
            job.cancel()

    def drop_all(self) -> None:
        for job in self.running():
            job.drop()
