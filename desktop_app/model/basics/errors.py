"""The one error that bad input raises."""


class InputError(ValueError):
    """Input that can't be used. The message is for the user, and names the cause."""


class NewerFormatError(InputError):
    """A newer release wrote the file. It is sound, so it must be left as it is."""


class ChangedFileError(InputError):
    """Something else has written the file since it was read, so only the user can say whether to replace it."""


class located:
    """Put `place` in front of the message of any `InputError` raised inside.

    It is a class because a generator takes three times as long, and every field that is read needs one.
    """

    def __init__(self, place: str) -> None:
        self._place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, InputError):
            raise InputError(f"{self._place}: {error}") from None
