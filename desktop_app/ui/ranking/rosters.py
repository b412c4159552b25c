"""The sets of units in the library that can be ranked."""

from collections.abc import Callable
from functools import partial

from desktop_app.model.advice.matrix.ranking import Candidate
from desktop_app.model.library.armies import Army
from desktop_app.ui.library.shelf import Shelf

EVERY_FACTION = "Every faction"

Roster = tuple[str, Callable[[], list[Candidate]]]  # A title, and what it holds.


def rosters_of(shelf: Shelf, game: str) -> dict[str, Roster]:
    """By a key: the game's catalogues, the user's own armies, each faction, and the generic profiles."""
    rosters: dict[str, Roster] = {}
    catalogues = next((army for army in shelf.catalogues() if army.game == game and army.entries), None)
    if catalogues:
        rosters[catalogues.key] = (EVERY_FACTION, partial(_candidates, catalogues))
    for army in shelf.armies():
        if army.game == game:
            rosters[army.key] = (army.name, partial(_candidates, army))
    if catalogues:
        allies = {(each.unit.name, each.faction): each.also_in for each in shelf.store.loaded[game]}
        for faction in sorted({entry.place for entry in catalogues.entries}, key=str.casefold):
            rosters[f"{catalogues.key}/{faction}"] = (faction, partial(_fielded_by, faction, catalogues, allies))
    generic = shelf.generic(game)
    return rosters | {generic.key: (generic.name, partial(_candidates, generic))}


def _candidates(army: Army) -> list[Candidate]:
    places = (entry.place for entry in army.entries if not entry.outdated)
    return [Candidate(unit, place) for unit, place in zip(army.units, places, strict=True)]


def _fielded_by(faction: str, catalogues: Army, allies: dict[tuple[str, str], tuple[str, ...]]) -> list[Candidate]:
    """Its own datasheets, and those of other factions that it can field."""
    every = _candidates(catalogues)
    return [each for each in every if faction in (each.faction, *allies.get((each.unit.name, each.faction), ()))]
