"""Reads a text list, and gives its units their profiles from the catalogues."""

import re
from collections.abc import Mapping
from itertools import groupby

from desktop_app.files.importing.assembly.datasheets import Catalogues
from desktop_app.files.importing.assembly.names import faction_name
from desktop_app.files.importing.assembly.results import GAME_PICK, MOST_UNITS, Imported
from desktop_app.files.importing.lists.armies import ArmyBuilder
from desktop_app.files.importing.lists.attachments import attachments
from desktop_app.files.importing.lists.lines import Line, game_of, split_lines
from desktop_app.files.importing.lists.naming.lookup import Lookup
from desktop_app.files.importing.lists.outline import read_list
from desktop_app.files.importing.lists.totals import total_warning
from desktop_app.model.basics.errors import InputError
from desktop_app.model.rules.games import GAMES

_FACTION = re.compile(r"(?i)\+? ?factions?(?: keyword| used)?: ?(.+)")


def read_text_list(text: str, catalogues: Catalogues, picks: Mapping[str, str]) -> Imported | None:
    """None if there is no unit in the text."""
    lines = split_lines(text)
    game, is_shown = game_of(lines)
    loaded = dict.fromkeys(datasheet.game for datasheet in catalogues.datasheets)
    guess = game if is_shown else _likeliest_game(lines, game, catalogues, list(loaded))
    army = ArmyBuilder(picks.get(GAME_PICK) or guess, catalogues, picks)
    found = read_list(lines, army.lookup)
    if not found.units:
        return None
    if len(found.units) > MOST_UNITS:
        raise InputError(f"There are more than the limit of {MOST_UNITS:,} units.")
    has_rival = sum(each.key in loaded for each in GAMES.values() if each.family == GAMES[game].family) > 1
    if GAME_PICK not in picks and not is_shown and (guess != game or has_rival):
        others = tuple(other for other in dict.fromkeys((game, *loaded)) if other != guess)
        army.ask_game(f"The list doesn't show its edition, and was read as {GAMES[guess].name}.", others)
    for warning in found.warnings:
        army.warn(warning)
    army.lookup.find_faction(found.preamble, (unit.name for unit in found.units if not unit.of_renown))
    army.choices.read_list([line.text for line in lines], found)
    for unit in found.units:
        army.add_listed(unit)
    for _, members in groupby(range(len(found.units)), lambda at: id(found.units[at].regiment)):
        positions = list(members)
        if regiment := found.units[positions[0]].regiment:
            army.share_points(positions, regiment.points or 0)
    if warning := total_warning(found, army.units):
        army.warn(warning)
    stated = next((faction_name(match[1]) for match in map(_FACTION.match, found.preamble) if match), "")
    pairs = attachments(
        found, lambda position: found.units[position].role == "Leader" or "Character" in army.units[position].keywords
    )
    return army.result("list", found.name, next(iter(army.lookup.factions), stated), pairs)


def _likeliest_game(lines: list[Line], usual: str, catalogues: Catalogues, loaded: list[str]) -> str:
    """The usual game for such a list, unless the catalogues of another know far more of its units."""
    if not loaded or loaded == [usual]:
        return usual
    known = {}
    for game in loaded:
        lookup = Lookup(catalogues, game, {})
        units = read_list(lines, lookup).units
        known[game] = sum(lookup.has(unit.name) for unit in units) / (len(units) or 1)
    best = max(loaded, key=known.__getitem__)
    return best if known[best] >= known.get(usual, 0) + 0.5 else usual
