"""Telling a real difference between two results from rounding."""

TIE = 1e-12  # Values that differ by less than this share differ only by rounding.


def exceeds(value: float, other: float) -> bool:
    """Whether `value` is the higher by more than rounding."""
    return value > other * (1 + TIE)
