"""Edits of tuples."""

from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


def replaced(items: tuple[Item, ...], index: int, *new: Item) -> tuple[Item, ...]:
    """`items` with `new` in place of the one at `index`. With nothing new, that one is removed."""
    return (*items[:index], *new, *items[index + 1 :])


def moved(items: tuple[Item, ...], index: int, to: int) -> tuple[Item, ...]:
    rest = replaced(items, index)
    to = max(to, 0)
    return (*rest[:to], items[index], *rest[to:])


def apportioned(total: int, weights: Sequence[int]) -> list[int]:
    """`total` in whole parts, in proportion to `weights`; the largest remainders are rounded up."""
    weights = weights if any(weights) else [1] * len(weights)
    parts = [divmod(total * weight, sum(weights)) for weight in weights]
    by_remainder = sorted(range(len(parts)), key=lambda at: -parts[at][1])
    rounded_up = by_remainder[: total - sum(whole for whole, _ in parts)]
    return [whole + (at in rounded_up) for at, (whole, _) in enumerate(parts)]
