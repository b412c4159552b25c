"""Means, shown as differences from a baseline."""

from desktop_app.model.basics.wording import signed


def from_baseline(change: float, digits: int = 2) -> str:
    """It stands where a mean would, so a bare "0.00" would read as no damage."""
    text = signed(change, digits)
    return text if float(text) else f"±{text}"
