"""What the library's rows say."""

from desktop_app.model.army.units import can_attack, can_be_attacked
from desktop_app.model.basics.wording import counted
from desktop_app.model.library.armies import Entry
from desktop_app.model.library.groups import Heading, Row
from desktop_app.model.library.wording import armament, points_text, summary
from desktop_app.model.rules.games import GAMES
from desktop_app.ui.library.rows import Look, Use


def plain_look(row: Row) -> Look:
    if isinstance(row, Heading):
        units = [entry.unit for entry in row.entries() if not entry.outdated]
        points = points_text(sum(unit.points or 0 for unit in units)) if row.army.kind == "army" else ""
        tip = f"{row.title}\n{counted(len(units), 'unit')}, for {GAMES[row.game].name}"
        return Look(row.title, points or f"{len(units):,}", heading=row.is_whole or row.army.kind == "generic", tip=tip)
    unit = row.unit
    usable = can_attack(unit) or can_be_attacked(unit)
    mark = "no profiles" if not usable else "outdated" if row.outdated else "edited" if row.edited else ""
    note = "The newest import lacks it. It is kept for your edits." if row.outdated else ""
    tip = "\n".join(filter(None, (unit.name, summary(unit), ", ".join(armament(unit)), note)))
    return Look(unit.name or "Unnamed", points_text(unit.points), mark, tip=tip)


def library_look(row: Row, game: str, *, found: bool) -> Look:
    """`game` is the workspace's: others are pointed out. A row that a search has `found` says where it is from."""
    look = plain_look(row)
    foreign = GAMES[row.game].short_name if row.game != game else ""
    if isinstance(row, Heading):
        return look._replace(mark="" if row.army.kind == "catalogues" else foreign, buttons=_buttons(row))
    if found:
        look = look._replace(below=" · ".join(filter(None, (foreign, row.place))))
    return look._replace(buttons=_buttons(row))


def uses_of(row: Row | None) -> list[Use]:
    """A whole game's catalogues are too many to use at once."""
    if row is None:
        return []
    units = [each.unit for each in (row.rows if isinstance(row, Heading) else [row]) if isinstance(each, Entry)]
    fits: dict[Use, bool] = {"attacker": any(map(can_attack, units)), "target": any(map(can_be_attacked, units))}
    return [use for use in fits if fits[use]]


def _buttons(row: Row) -> list[tuple[Use, str]]:
    ending = "s" if isinstance(row, Heading) else ""
    return [*((use, use.capitalize() + ending) for use in uses_of(row)), ("menu", "⋯")]
