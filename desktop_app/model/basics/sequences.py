"""Edits of tuples."""

from typing import TypeVar

Item = TypeVar("Item")


def replaced(items: tuple[Item, ...], index: int, *new: Item) -> tuple[Item, ...]:
    """`items` with `new` in place of the one at `index`. With nothing new, that one is removed."""
    return (*items[:index], *new, *items[index + 1 :])


def moved(items: tuple[Item, ...], index: int, to: int) -> tuple[Item, ...]:
    rest = replaced(items, index)
    to = max(to, 0)
    return (*rest[:to], items[index], *rest[to:])
