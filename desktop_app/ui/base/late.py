"""Parts of the window that start-up needn't import."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any


def late(where: str) -> Callable[..., Any]:
    """The function or class at `where`, such as "dice.view:DiceView", imported when it is first called."""
    return lambda *arguments: resolve_name(f"desktop_app.ui.{where}")(*arguments)
