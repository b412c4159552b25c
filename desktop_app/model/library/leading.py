"""Which units of an army a leader would join."""

from collections.abc import Iterable

from desktop_app.model.army.units import Unit, can_be_attacked
from desktop_app.model.basics.text import fold
from desktop_app.model.library.armies import Entry
from desktop_app.model.rules.games import GAMES


def has_leaders(game: str) -> bool:
    """Where a unit defends with its first model's profile, a leader in it would lose its own."""
    return not GAMES[game].first_model_defends


def is_character(unit: Unit) -> bool:
    keywords = (*unit.keywords, *(keyword for model in unit.models if not model.leader for keyword in model.keywords))
    return "character" in map(fold, keywords)


def may_join(leader: Entry, entries: Iterable[Entry]) -> tuple[list[Entry], list[Entry]]:
    """The units that the leader's abilities name, and the others."""
    prose = fold(" ".join(ability.text for ability in leader.unit.abilities))
    named: list[Entry] = []
    others: list[Entry] = []
    for entry in entries:
        if entry.position != leader.position and can_be_attacked(entry.unit):
            own_name = fold(entry.unit.name.partition(" + ")[0])
            (named if own_name and own_name in prose and not is_character(entry.unit) else others).append(entry)
    return named, others
