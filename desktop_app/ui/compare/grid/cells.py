"""What the grid's cells hold, and the workspace that typing or pasting into them makes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from desktop_app.model.army.loadout import weapon_title
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.basics.sequences import replaced
from desktop_app.model.basics.text import fold, free_name, tidy
from desktop_app.model.basics.wording import SHORT_TITLES
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.phrases import valid_rule
from desktop_app.model.workspace.document import Profile, Turn, Workspace
from desktop_app.ui.compare.cards.weapon_stats import check_stat, new_weapon, stats_of, with_stat
from desktop_app.ui.compare.unit_panel import number_text, parse_points
from desktop_app.ui.widgets.rule_picker import rule_for

MOST_PASTED_ROWS = 200
WORDS = ("profile", "weapon", "rules")  # The other columns hold numbers.
_IN_BRACKETS = re.compile(r"(?:^|(?<=[,;\n\]])) *\[([^][]*)\]")  # After a rule, brackets hold its source.
_BETWEEN_RULES = re.compile(r"[,;\n](?![^[]*\])")


class Place(NamedTuple):
    """What a row stands for."""

    profile: int
    turn: int
    weapon: int | None  # None: the unit has none.
    opens_turn: bool = True


def headings(game: str) -> dict[str, str]:
    """The columns that can be edited, by key."""
    stats = {key: SHORT_TITLES.get(word, word) for key, word in (GAMES[game].weapon_fields.items())} | {"skill": "Hit"}
    return {"profile": "Profile", "weapon": "Weapon", "count": "Count", **stats, "rules": "Rules", "points": "Points"}


def places_in(workspace: Workspace) -> list[Place]:
    """A row for each weapon that is switched on, and is for its turn's phase if any is."""
    places = []
    for position, profile in enumerate(workspace.profiles):
        for turn, each in enumerate(profile.turns):
            is_melee = workspace.situation_of(profile, turn).phase == "melee"
            enabled = [at for at, weapon in enumerate(each.unit.weapons) if weapon.enabled]
            used = [at for at in enabled if (each.unit.weapons[at].type == "melee") == is_melee] or enabled
            places += [Place(position, turn, at, at == used[0]) for at in used] or [Place(position, turn, None)]
    return places


def texts_at(workspace: Workspace, place: Place) -> dict[str, str]:
    """By column. Those that the row doesn't have are left out."""
    profile = workspace.profiles[place.profile]
    unit, texts = profile.turns[place.turn].unit, {}
    if place.opens_turn:
        texts = {"points": number_text(unit.points)} | ({} if place.turn else {"profile": profile.name})
    if place.weapon is not None:
        weapon, game = unit.weapons[place.weapon], profile.game or workspace.game
        texts |= {_column_of(key, workspace.game): text for key, (_, text) in stats_of(weapon, game).items()}
        texts |= {"weapon": weapon_title(weapon), "rules": ", ".join(map(GAMES[game].reword, weapon.rules))}
    return texts


def _column_of(stat: str, game: str) -> str:
    if stat in ("strength", "wound"):  # A profile may play by another game than the workspace.
        return "strength" if "strength" in GAMES[game].weapon_fields else "wound"
    return "skill" if stat == "mortal" else stat


def with_cell(workspace: Workspace, place: Place, key: str, text: str) -> Workspace:
    """Raises `InputError` if `text` won't do there."""
    profile, present = workspace.profiles[place.profile], texts_at(workspace, place).get(key)
    unit, game, at = profile.turns[place.turn].unit, profile.game or workspace.game, place.weapon
    if text == (present or ""):
        return workspace
    if present is None:
        raise InputError("this row has no such value")
    if key == "profile":
        if not text.strip():
            raise InputError("needs a name")
        return workspace.with_profile(place.profile, profile.renamed(text.strip()))
    if key == "points" or at is None:
        unit = replace(unit, points=parse_points(text))
    elif key in WORDS:
        weapon = unit.weapons[at]
        if key == "rules":
            weapon = replace(weapon, rules=_rules(text, weapon.rules, game))
        else:
            mode = weapon_title(weapon).removeprefix(weapon.name)
            weapon = replace(weapon, name=text.removesuffix(mode).strip())
        unit = replace(unit, weapons=replaced(unit.weapons, at, weapon))
    else:
        stat = next(each for each in stats_of(unit.weapons[at], game) if _column_of(each, workspace.game) == key)
        check_stat(unit, at, stat, text)
        unit = with_stat(unit, at, stat, text)
    return workspace.with_profile(place.profile, profile.with_unit(place.turn, unit))


def _rules(text: str, before: Sequence[str], game: str) -> tuple[str, ...]:
    """Set apart by commas or lines, or in brackets as on a datasheet. A dash is none.

    After a rule's colon, what is no rule itself is one more of its conditions.
    """
    kept = {fold(GAMES[game].reword(rule)): rule for rule in before}
    typed: list[str] = []
    for part in map(tidy, _BETWEEN_RULES.split(_IN_BRACKETS.sub(r",\1,", text))):
        if part in ("", "-"):
            continue
        if typed and ":" in typed[-1] and fold(part) not in kept and not valid_rule(part):
            typed[-1] += f", {part}"
        else:
            typed.append(part)
    return tuple(kept.get(fold(each)) or rule_for(each, game, "weapon") for each in typed)


def with_new_row(workspace: Workspace, *, joins_last: bool = False) -> tuple[Workspace, Place]:
    """With a plain weapon at the end: as a new profile, or as one more of the last profile's."""
    if not joins_last:
        unit = Unit("New profile", weapons=(new_weapon(workspace.game, workspace.situation.phase),))
        return workspace.with_added(Profile(unit.name, (Turn(unit),))), Place(len(workspace.profiles), 0, 0)
    position, profile = len(workspace.profiles) - 1, workspace.profiles[-1]
    unit = profile.turns[0].unit
    unit = replace(unit, weapons=(*unit.weapons, new_weapon(workspace.game, workspace.situation.phase)))
    return workspace.with_profile(position, profile.with_unit(0, unit)), Place(
        position, 0, len(unit.weapons) - 1, False
    )


def filled(workspace: Workspace, cells: Iterable[tuple[int, str, str]]) -> Workspace:
    """With each (row, key, text) typed in. Cells that their rows don't have are passed over."""
    places = places_in(workspace)
    for row, key, text in sorted(cells, key=lambda cell: cell[1] != "rules"):  # Torrent decides what Hit may be.
        if row < len(places) and key in texts_at(workspace, places[row]):
            with located(f"Row {row + 1}, {headings(workspace.game)[key]}"):
                workspace = with_cell(workspace, places[row], key, text)
    return workspace


def pasted(workspace: Workspace, block: Sequence[Sequence[str]], top: int, left: int) -> Workspace:
    """With `block` laid over the cells from there. Rows past the last are added, unless they are blank.

    One with a blank name, or that of the row before, is another weapon of that row's profile.
    """
    if len(block) > MOST_PASTED_ROWS:
        raise InputError(f"The limit is {MOST_PASTED_ROWS} rows at once, and these are {len(block):,}.")
    titles, places, name = headings(workspace.game), places_in(workspace), None
    for number, (line, place) in enumerate(zip_longest(block, places[top : top + len(block)]), 1):
        texts = dict(zip(list(titles)[left:], line, strict=False))
        if place is None:
            if not any(line):
                continue
            joins = name is not None and texts.get("profile") in ("", name)
            workspace, place = with_new_row(workspace, joins_last=joins)
            name = name if joins else texts.get("profile")
            if name and not joins:
                texts["profile"] = free_name(name, {each.name for each in workspace.profiles[:-1]})
            texts = {
                key: text for key, text in texts.items() if not (key in ("profile", "points") and (joins or not text))
            }
        for key, text in sorted(texts.items(), key=lambda each: each[0] != "rules"):
            with located(f"Pasted row {number}, {titles[key]}"):
                workspace = with_cell(workspace, place, key, text)
    return workspace
