"""All of a workspace's units at once, wherever it holds them.

`with_each_unit` is the one function that maps over them. It searches the workspace's dataclasses and tuples, so a new
place that holds units needs no line here. Only `Workspace.originals` is passed over: no view shows those.
"""

from collections.abc import Callable
from dataclasses import is_dataclass, replace
from typing import Any, TypeVar

from desktop_app.model.army.units import Unit
from desktop_app.model.workspace.document import Workspace

Part = TypeVar("Part")


def with_each_unit(workspace: Workspace, change: Callable[[Unit], Unit]) -> Workspace:
    """With `change(unit)` in place of every unit. Parts in which nothing changes stay the same objects."""
    return _mapped(workspace, change)


def units_in(workspace: Workspace) -> list[Unit]:
    found: list[Unit] = []

    def note(unit: Unit) -> Unit:
        found.append(unit)
        return unit

    with_each_unit(workspace, note)
    return found


def _mapped(part: Part, change: Callable[[Unit], Unit]) -> Part:
    if part is None or isinstance(part, (str, int)):  # Most are, and this runs for every keystroke.
        return part
    value: Any = part
    if isinstance(part, Unit):
        value = change(part)
    elif isinstance(part, tuple) and part and not (type(part) is tuple and isinstance(part[0], str | int | float)):
        items = [_mapped(each, change) for each in part]
        if any(new is not old for new, old in zip(items, part, strict=True)):
            value = getattr(part, "_make", tuple)(items)
    elif is_dataclass(value):
        owner: Any = part
        old = ((name, getattr(part, name)) for name in owner.__dataclass_fields__ if name != "originals")
        changes = {name: new for name, each in old if (new := _mapped(each, change)) is not each}
        value = replace(owner, **changes) if changes else part
    return value  # type: ignore[no-any-return]
