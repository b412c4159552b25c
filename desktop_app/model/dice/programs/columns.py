"""A column of joint cases. A long one of numbers from 0 to 15 is held as bytes, which Python works on all at once."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from operator import iadd
from typing import Any

Column = Sequence[Any]  # Numbers, words, or what is known of a pool.
_LONG = 400
_WHOLE = frozenset([int, bool])
_SMALL = frozenset(range(16))
_ALL_BYTES = bytes(range(256))


def _narrowed(values: Column, rows: int) -> Column:
    """`values` as bytes, if they are small enough and will fill enough rows."""
    if rows < _LONG or isinstance(values, bytes):
        return values
    return bytes(values) if _WHOLE.issuperset(map(type, values)) and _SMALL.issuperset(values) else values


def tiled(values: Column, times: int) -> Column:
    """All of `values`, again and again."""
    if times == 1:
        return values
    narrow = _narrowed(values, len(values) * times)
    return narrow * times if isinstance(narrow, (bytes, list)) else list(narrow) * times


def stretched(values: Column, times: int) -> Column:
    """Each of `values`, that many times in a row."""
    if times == 1:
        return values
    if isinstance(narrow := _narrowed(values, len(values) * times), bytes):
        return b"".join([narrow[place : place + 1] * times for place in range(len(narrow))])
    return end_to_end([value] * times for value in values)


def end_to_end(columns: Iterable[Column]) -> list[Any]:
    return reduce(iadd, columns, [])


def applied(function: Callable[..., Any], *columns: Column) -> Column:
    """`function` of each row."""
    first, last = columns[0], columns[-1]
    if len(columns) != 2 or not isinstance(first, bytes) or not isinstance(last, bytes):
        return list(map(function, *columns))
    # Two small numbers share a byte, so the function is called once for each different pair.
    pairs = (int.from_bytes(first) << 4 | int.from_bytes(last)).to_bytes(len(first))
    different = distinct(pairs)
    results = _narrowed([function(pair >> 4, pair & 15) for pair in different], _LONG)
    if isinstance(results, bytes):
        return pairs.translate(bytes.maketrans(different, results))
    return list(map(dict(zip(different, results, strict=True)).__getitem__, pairs))


def distinct(column: bytes) -> bytes:
    return _ALL_BYTES.translate(None, _ALL_BYTES.translate(None, column))


def equal_to(value: int, column: bytes) -> bytes:
    return column.translate(bytes(value) + b"\1" + bytes(255 - value))
