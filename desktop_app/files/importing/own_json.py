"""An import as JSON, and the units in such JSON or in a matchup file."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from itertools import groupby

from desktop_app.files.importing.assembly.results import Imported, Notice
from desktop_app.files.json_fields import Json, as_text, as_texts, as_word, place_of, read_field, read_items
from desktop_app.files.unit_json import ability_from_json, ability_to_json, unit_from_json, unit_to_json
from desktop_app.model.army.applying.readings import reading_of
from desktop_app.model.army.units import Ability
from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.rules.games import DEFAULT_GAME, GAMES


def imported_to_json(imported: Imported) -> Json:
    written: Json = {
        "game": imported.game,
        "name": imported.name,
        "units": [
            unit_to_json(replace(unit, abilities=_with_readings(unit.abilities, imported.game)), imported.game)
            for unit in imported.units
        ],
        "warnings": [imported.describe(notice) for notice in imported.warnings],
    }
    if imported.is_army:
        written["detachments"] = list(imported.detachments)
        written["abilities"] = [ability_to_json(each) for each in _with_readings(imported.abilities, imported.game)]
    if imported.stratagems:
        written["stratagems"] = list(map(asdict, imported.stratagems))
    if imported.attachments:
        written["attachments"] = [{"leader": leader, "unit": led} for leader, led in imported.attachments]
    if imported.questions:
        written["questions"] = [
            {"key": each.key, "name": each.name, "unit": each.unit, "suggestions": list(each.suggestions)}
            for each in imported.questions
        ]
    if imported.datasheets:
        by_faction = groupby(enumerate(imported.datasheets), lambda each: each[1].faction)
        written["factions"] = {faction: [position for position, _ in found] for faction, found in by_faction}
    return written


def read_own_json(value: object) -> Imported:
    top = value[0] if isinstance(value, list) and value else value
    fields = top if isinstance(top, dict) else {}
    with located("game"):
        game = as_word(fields.get("game") or DEFAULT_GAME, GAMES)
    units, warnings = {}, []
    for position, item in enumerate(_unit_values(value)):
        try:
            units[position] = unit_from_json(item)
        except InputError as error:
            warnings.append(Notice(f"{place_of(f'Unit {position + 1}', item)} was left out: {error}"))
    if not units:
        raise InputError(warnings[0].text if warnings else "This JSON holds no roster, catalogue or units.")
    attachments = tuple(_attachments(fields.get("attachments"), {old: new for new, old in enumerate(units)}))
    name = as_text(fields.get("name") or "") if "units" in fields else ""
    imported = Imported("json", game, name, tuple(units.values()), tuple(warnings), attachments=attachments)
    if "units" not in fields:
        return imported
    return replace(
        imported,
        detachments=read_field(fields, "detachments", as_texts, ()),
        abilities=read_items(fields, "abilities", "ability", ability_from_json),
    )


def without_own_readings(imported: Imported) -> Imported:
    """A reading that the text gives anyway is not kept, so that it improves as the reader does."""
    if imported.kind != "json":
        return imported
    units = (replace(unit, abilities=_without_readings(unit.abilities, imported.game)) for unit in imported.units)
    return replace(imported, units=tuple(units), abilities=_without_readings(imported.abilities, imported.game))


def _with_readings(abilities: Iterable[Ability], game: str) -> tuple[Ability, ...]:
    return tuple(replace(each, reading=reading_of(each, game)) if each.automatic else each for each in abilities)


def _without_readings(abilities: Iterable[Ability], game: str) -> tuple[Ability, ...]:
    pairs = ((each, replace(each, reading=None)) for each in abilities)
    return tuple(bare if bare.automatic and reading_of(bare, game) == each.reading else each for each, bare in pairs)


def _unit_values(value: object) -> Iterator[object]:
    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, dict):
            continue
        if isinstance(item.get("units"), list):
            yield from item["units"]
        elif "weapons" in item or "models" in item:
            yield {name: each for name, each in item.items() if name != "game"}
        else:
            yield from (item[role] for role in ("attacker", "target") if role in item)


def _attachments(links: object, positions: dict[int, int]) -> Iterator[tuple[int, int]]:
    """`positions` lead from those in the file to those among the units that were read."""
    for link in links if isinstance(links, list) else ():
        match link:
            case {"leader": int(leader), "unit": int(led)} if leader != led and {leader, led} <= positions.keys():
                yield positions[leader], positions[led]
