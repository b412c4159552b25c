"""Lets long work report how far it is, and be cancelled, without knowing who watches."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Takes the share done, or None if that isn't known. Raises `Cancelled` to stop the work.
Watcher = Callable[[float | None], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Cancelled(BaseException):
    """The result is no longer wanted. Not an `Exception`, so that no error handler on the way swallows it."""


def checkpoint(done: float | None = None) -> None:
    """Call this now and then in a long loop; only the outermost loop passes the share `done`."""
    watcher = _watcher.get()
    if watcher is not None:
        watcher(done)


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    """Send this thread's checkpoints to `watcher`."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def part(start: float, end: float) -> Iterator[None]:
    """Makes the shares reported inside run from `start` to `end` of the work around it."""
    outer = _watcher.get()
    with watched(lambda done: outer(None if done is None else start + done * (end - start)) if outer else None):
        yield
