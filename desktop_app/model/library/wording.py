"""A unit in a few words."""

from desktop_app.model.army import Unit
from desktop_app.model.wording import counted


def summary(unit: Unit) -> str:
    """Such as "10 models, 120 pts"."""
    models = sum(model.count for model in unit.models)
    size = counted(models, "model") if models else counted(len(unit.weapons), "weapon")
    return ", ".join(filter(None, (size, points_text(unit.points))))


def points_text(points: float | None) -> str:
    return f"{round(points, 1):,.10g} pts" if points else ""
