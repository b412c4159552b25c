"""Units, and changes to them, in a few words."""

from desktop_app.model.army import Unit
from desktop_app.model.library.updating import Changes
from desktop_app.model.wording import counted, listed

_MOST_NAMED = 3


def summary(unit: Unit) -> str:
    """Such as "10 models, 120 pts"."""
    models = sum(model.count for model in unit.models)
    size = counted(models, "model") if models else counted(len(unit.weapons), "weapon")
    return ", ".join(filter(None, (size, points_text(unit.points))))


def points_text(points: float | None) -> str:
    return f"{round(points, 1):,.10g} pts" if points else ""


def describe_changes(changes: Changes) -> str:
    kinds = (("New", changes.added), ("Changed", changes.changed), ("No longer there", changes.gone))
    sentences = [f"{kind}: {_some(names)}." for kind, names in kinds if names] or ["Nothing has changed."]
    if changes.edits_kept:
        sentences.append(f"Your edits are kept: {_some(changes.edits_kept)}.")
    return " ".join(sentences)


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more:,} more"] if more > 1 else names)
