"""Numbers and lists as the user reads them."""

from collections.abc import Sequence

_ROUNDING = 1e-13

# As datasheets head their columns.
SHORT_TITLES = {
    "Attacks": "A",
    "Strength": "S",
    "Damage": "D",
    "Toughness": "T",
    "Save": "Sv",
    "Invulnerable": "Inv",
    "Wounds": "W",
}


def fixed(value: float, digits: int = 2, *, grouped: bool = True) -> str:
    """With so many decimals. Halves round up, even those that floating-point error has left a shade short."""
    return f"{value * (1 + _ROUNDING):{',' * grouped}.{digits}f}"


def signed(change: float, digits: int = 2) -> str:
    """Such as "+1.25" or "-0.50". What rounds to nothing has no sign."""
    size = fixed(abs(change), digits, grouped=False)
    return size if not float(size) else f"+{size}" if change > 0 else f"-{size}"


def percent(chance: float, digits: int = 1) -> str:
    """A chance as a percentage. It reads 0% or 100% only when it is exactly that."""
    if chance <= 0:
        return "0%"
    if chance >= 1:
        return "100%"
    step = 10.0**-digits
    if chance * 100 < step:
        return f"<{step:.{digits}f}%"
    if chance * 100 > 100 - step:
        return f">{100 - step:.{digits}f}%"
    return f"{fixed(chance * 100, digits)}%"


def counted(count: int, singular: str, plural: str = "") -> str:
    """Such as "1 model" or "1,200 models"."""
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def listed(items: Sequence[str], last: str = "and") -> str:
    """Such as "a, b and c"."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def abridged(names: Sequence[str], most: int, last: str = "and") -> str:
    """Such as "a, b and 3 others"."""
    return listed(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} others"], last)
