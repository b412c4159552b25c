"""Units, and changes to them, in a few words."""

from collections.abc import Iterable

from desktop_app.model.army.units import Unit
from desktop_app.model.basics.wording import counted, listed
from desktop_app.model.library.updating import Changes

_MOST_NAMED = 3


def summary(unit: Unit) -> str:
    """Such as "10 models, 120 pts"."""
    models = sum(model.count for model in unit.models)
    size = counted(models, "model") if models else counted(len(unit.weapons), "weapon")
    return ", ".join(filter(None, (size, points_text(unit.points))))


def caption(unit: Unit, army: Iterable[Unit]) -> str:
    """Its name and size, with the weapons that tell it from others of the `army` that have the same."""
    alike = [each for each in army if (each.name, summary(each)) == (unit.name, summary(unit))]
    own = [weapon for weapon in armament(unit) if any(weapon not in armament(each) for each in alike)]
    return f"{unit.name} ({'; '.join(filter(None, (summary(unit), _some(own))))})"


def armament(unit: Unit) -> list[str]:
    return list(dict.fromkeys(f"{weapon.count} × {weapon.name}" for weapon in unit.weapons if weapon.enabled))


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
