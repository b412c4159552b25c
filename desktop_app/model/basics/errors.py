"""The one error that bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Input that can't be used. The message is for the user, and names the cause."""


class NewerFormatError(InputError):
    """A newer release wrote the file. It is sound, so it must be left as it is."""


class ChangedFileError(InputError):
    """Something else has written the file since it was read, so only the user can say whether to replace it."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` in front of the message of any `InputError` raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
