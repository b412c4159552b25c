"""Oddsmith: exact odds for tabletop games.

    import desktop_app as oddsmith

    result = oddsmith.evaluate(oddsmith.read_matchup("matchup.json"))
    print(result.mean_damage, result.destroyed)
    print(oddsmith.evaluate_dice("4d6kh3").mean)

The names in `__all__` are the public API; all the modules below this one may change. Bad input raises `InputError`.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from desktop_app.api import (
        DiceResult,
        HazardousLosses,
        InputError,
        Matchup,
        Result,
        WeaponUsed,
        evaluate,
        evaluate_dice,
        read_matchup,
        read_matchups,
    )

__version__ = "1.1.0"
__all__ = [
    "DiceResult",
    "HazardousLosses",
    "InputError",
    "Matchup",
    "Result",
    "WeaponUsed",
    "evaluate",
    "evaluate_dice",
    "read_matchup",
    "read_matchups",
]


def __getattr__(name: str) -> object:
    """Every command starts by importing this package, so the API loads only when it is first used."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    import desktop_app.api

    return getattr(desktop_app.api, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
