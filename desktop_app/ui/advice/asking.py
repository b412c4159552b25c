"""What the pages share: one question at a time in the background, and applying an answer."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

from desktop_app.model.army.scenario import Scenario
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.jobs import CANCELLED

Answer = TypeVar("Answer")

WORKING = "Working…"


class Query(Generic[Answer]):
    """Holds the `answer` to a job's latest question. While there is none, `status` says why."""

    def __init__(self, context: Context, job_label: str, on_change: Callable[[], object]) -> None:
        self._job, self._on_change = context.jobs.new_job(job_label), on_change
        self.answer: Answer | None = None
        self.status = ""

    def ask(self, work: Callable[..., Answer], *arguments: object) -> None:
        """Does nothing if that is the question already."""
        cancelled = partial(self.withdraw, CANCELLED)
        self._job.ask((work, arguments), partial(work, *arguments), self._take, partial(self._take, None), cancelled)
        if self._job.running and self.status != WORKING:
            self._take(None, WORKING)

    def withdraw(self, reason: str = "") -> None:
        self._job.drop()
        self._take(None, reason)

    def pause(self) -> None:
        """Stops work that nobody is looking at. An answer that has come is kept for the same question."""
        if self._job.running:
            self.withdraw()

    def _take(self, answer: Answer | None, status: str = "") -> None:
        self.answer, self.status = answer, status
        self._on_change()


def apply(context: Context, what: str, advised: Scenario, order: Sequence[int] = ()) -> None:
    """Makes the selected profile stand for `advised`, which differs in its target, or else in its units or choices.

    `order` has the position that each of its attacks had, if they have moved.
    """
    document = context.document
    if not (profile := document.profile):
        return
    if advised.target != document.target:
        document.edit_target(what, advised.target)
    else:
        moved = [profile.turns[at] for at in order] or profile.turns
        turns = [replace(turn, unit=attack.unit) for turn, attack in zip(moved, advised.attacks, strict=True)]
        document.edit_profile(what, replace(profile, turns=tuple(turns), choices=advised.choices))
    context.notice.emit("Applied. Undo takes it back.")
