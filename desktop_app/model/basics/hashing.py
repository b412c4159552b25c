"""Large frozen values as keys of caches."""

from typing import TypeVar


class Hashed:
    """A base for a frozen dataclass that is `hashed_once`. It has the slot that keeps the hash."""

    __slots__ = ("_hash",)
    _hash: int


T = TypeVar("T", bound=Hashed)


def hashed_once(kind: type[T]) -> type[T]:
    """Each value works out its hash when it is first asked, and keeps it."""
    of_fields = kind.__hash__

    def kept_hash(value: T) -> int:
        try:
            return value._hash
        except AttributeError:
            object.__setattr__(value, "_hash", of_fields(value))
            return value._hash

    kind.__hash__ = kept_hash  # type: ignore[method-assign, assignment]
    return kind
