"""Reads tables of weapons, of targets, or of both."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from desktop_app.files.importing.assembly.characteristics import (
    BLANKS,
    describe_value,
    is_readable,
    read_phrases,
    standard,
    weapon_warnings,
)
from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.assembly.profiles import make_weapon
from desktop_app.files.importing.assembly.results import GAME_PICK, MOST_UNITS, Imported, Notice
from desktop_app.files.importing.spreadsheets.cells import Sheet
from desktop_app.files.importing.spreadsheets.columns import Header
from desktop_app.files.importing.spreadsheets.tables import MODEL_VALUES, WEAPON_VALUES, Row, rows_of, whole_number
from desktop_app.model.army.units import Ability, Carrier, Model, Unit, Weapon, WeaponType
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.text import fold, quote
from desktop_app.model.basics.wording import listed
from desktop_app.model.rules.games import DEFAULT_GAME, GAMES

_TELL_THE_TYPE = {"type", "range", "bs", "ws", "ranged weapon", "melee weapon"}
_MELEE = re.compile(r"(?i)melee|fight|combat|cc$|m$")
_RANGED = re.compile(r"(?i)ranged?|shoot|missile|r$")
_NO = BLANKS | {"0", "no", "false", "7", "7+"}
_ALWAYS_HITS = re.compile(r"(?i)auto(?:matic)?(?:[ -]?hits?)?|torrent")


@dataclass(slots=True)
class _Draft:
    name: str
    points: float | None = None
    bearers: int | None = 1  # The last number of models that stood beside one of its weapons.
    keywords: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    models: list[Model] = field(default_factory=list)
    weapons: list[Weapon] = field(default_factory=list)
    abilities: list[Ability] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    seen: set[object] = field(default_factory=set)  # Its models and weapons, apart from their counts.
    table: Header | None = None  # Where its last row was.
    is_second: bool = False  # An earlier unit has the same name.

    def unit(self) -> Unit:
        weapons = self.weapons
        if len(self.models) == 1:
            weapons = [replace(weapon, carriers=(Carrier(0, weapon.count),)) for weapon in weapons]
        keywords, rules = tuple(dict.fromkeys(self.keywords)), tuple(dict.fromkeys(self.rules))
        return Unit(self.name, self.points, keywords, rules, tuple(self.models), tuple(weapons), tuple(self.abilities))


def read_sheets(sheets: Sequence[Sheet], picks: Mapping[str, str]) -> Imported:
    """Rows with the same unit make one unit. Without a column of units, each row is one."""
    warnings: list[str] = []
    rows = [row for sheet in sheets for row in rows_of(sheet, len(sheets) > 1, warnings)]
    if not rows:
        raise InputError(
            "There is no table of weapons or targets with rows under its header. A header names its columns, as in "
            '"Weapon, A, BS, S, AP, D" or "Unit, Models, T, Sv, W".'
        )
    game = picks.get(GAME_PICK) or _game(rows)
    drafts: list[_Draft] = []
    by_name: dict[str, _Draft] = {}
    draft = None
    for position, row in enumerate(rows):
        checkpoint()
        cells = row.cells
        if draft is None or cells.get("unit") or "unit" not in cells or rows[position - 1].header is not row.header:
            own_name = _first(cells, "name", "weapon", "ranged weapon", "melee weapon", "model")
            name = cells.get("unit") or own_name or row.place
            key = fold(unicodedata.normalize("NFKC", name)).rstrip(".")
            draft = by_name.get(key) if cells.get("unit") else None
            if draft is None or _is_another(draft, row, game):
                drafts.append(draft := _Draft(name, is_second=draft is not None))
                by_name |= {key: draft} if cells.get("unit") else {}
            elif draft.is_second and draft.table is not row.header:
                draft.warnings.append(f"Several units have this name. {row.place} was given to the last of them.")
        _add_row(draft, row, game)
        if len(drafts) > MOST_UNITS:
            raise InputError(f"There are more than the limit of {MOST_UNITS:,} units.")
    if GAMES[game].has_warscrolls and any(
        row.header.has_weapons and not row.cells.keys() & _TELL_THE_TYPE for row in rows
    ):
        warnings.append("No column says which weapons are melee, so all were read as ranged. Add a Range or a Type.")
    notices = [Notice(text) for text in dict.fromkeys(warnings)]
    notices += [Notice(text, position) for position, each in enumerate(drafts) for text in each.warnings]
    return Imported("spreadsheet", game, "", tuple(each.unit() for each in drafts), tuple(notices))


def _is_another(draft: _Draft, row: Row, game: str) -> bool:
    """Whether a row that names a unit again repeats what the unit has, and so begins a second one."""
    if draft.table is not row.header:
        return False
    alone = _Draft(draft.name)
    _add_row(alone, row, game)
    if alone.seen <= draft.seen:
        return bool(alone.models)
    is_same_model = not alone.weapons and any(
        each.name == draft.models[-1].name for each in alone.models if draft.models
    )
    return is_same_model and alone.points is not None and draft.points is not None


def _game(rows: list[Row]) -> str:
    for row in rows:
        if named := fold(row.cells.get("game", "")):
            found = [key for key, game in GAMES.items() if named in (key, fold(game.name))]
            found += [key for key, game in reversed(GAMES.items()) if game.nickname and re.search(game.nickname, named)]
            if not found:
                raise InputError(f"{row.place}: the game {quote(named)} is none of {listed(list(GAMES))}.")
            return found[0]
    used = {name for row in rows for name, text in row.cells.items() if text.lower() not in BLANKS}
    if not used & {"strength", "toughness"} and used & {"wound", "rend", "health", "ward"}:
        return next(key for key, game in GAMES.items() if "strength" not in game.weapon_fields)
    return DEFAULT_GAME


def _first(cells: Mapping[str, str], *fields: str) -> str:
    return next((cells[name] for name in fields if cells.get(name, "").strip("-")), "")


def _add_row(draft: _Draft, row: Row, game: str) -> None:
    cells = row.cells
    is_weapon = row.header.has_weapons and bool(_first(cells, *WEAPON_VALUES))
    is_model = row.header.has_models and bool(_first(cells, *MODEL_VALUES))
    draft.table = row.header
    if note := cells.get("notes"):
        # Some tables call their column of abilities "Description".
        rules, others = read_phrases(note, game, "weapon" if is_weapon else "unit")
        if rules and len(rules) >= len(others):
            cells = cells | {"rules": f"{cells.get('rules', '')}, {note}", "notes": ""}
            row = row._replace(cells=cells)
        elif rules:
            draft.warnings.append(f"{row.place}: its note is not applied, though it names {listed(list(rules))}.")
    if is_model:
        _add_model(draft, row, game, is_weapon)
    if is_weapon:
        _add_weapon(draft, row, game)
    draft.keywords += _words(cells.get("unit keywords", ""))
    if cells.get("notes"):
        draft.abilities.append(Ability("Note", cells["notes"]))
    points = _number(draft, row, "points")
    if points is not None and draft.points is not None and points != draft.points:
        draft.warnings.append(f"{row.place} gives other points than the unit's first row, whose {draft.points:g} hold.")
    elif points is not None:
        draft.points = points


def _add_weapon(draft: _Draft, row: Row, game: str) -> None:
    cells = row.cells
    abilities = [cells.get("rules", ""), "" if row.header.has_models else cells.get("keywords", ""), cells["ticked"]]
    values: dict[str | None, str] = {name: whole_number(text) for name, text in cells.items()}
    kind = _weapon_type(draft, row)
    skills = ("skill", "ws", "bs") if kind == "melee" else ("skill", "bs", "ws")
    values |= {"skill": whole_number(_first(cells, *skills)), "ap": whole_number(_first(cells, "ap", "rend"))}
    if _ALWAYS_HITS.fullmatch(values["skill"]):
        values["skill"], abilities = "", [*abilities, "Torrent"]
    values["rules"] = ", ".join(abilities)
    if not values["skill"] and "torrent" in values["rules"].lower():
        values["skill"] = "N/A"
    name = _first(cells, "weapon", "ranged weapon", "melee weapon", "name") or draft.name
    weapon = make_weapon(name, kind, values, game)
    count = _count(draft, row, "count" if cells.get("count") else "models")
    if cells.get("models"):
        draft.bearers = count
    elif "count" not in cells:  # A unit's size is written once, or in merged cells, beside all its weapons.
        count = draft.bearers
    weapon = replace(
        weapon,
        mode=cells.get("mode") or weapon.mode,
        count=1 if count is None else count,
        enabled=weapon.enabled and count is not None,
    )
    if (identity := replace(weapon, count=1)) in draft.seen and cells.get("unit") and not cells.get("model"):
        draft.warnings.append(f"{row.place} repeats {weapon.name}, and was joined to the unit of the same name above.")
    draft.seen.add(identity)
    draft.weapons.append(weapon)
    draft.warnings += [f"{row.place}: {text}" for text in weapon_warnings(weapon)]


def _weapon_type(draft: _Draft, row: Row) -> WeaponType:
    cells = row.cells
    written = cells.get("type", "")
    if _MELEE.match(written) or _RANGED.match(written):
        return "melee" if _MELEE.match(written) else "ranged"
    only_ws = bool(_first(cells, "ws")) and not _first(cells, "bs")
    reach = cells.get("range", "")
    no_range = "range" in cells and reach.lower() in BLANKS | {"0"} and not _first(cells, "bs")
    by_range = bool(_MELEE.match(reach)) or (no_range and bool(reach or "wound" in cells))
    kind: WeaponType = (
        "melee" if cells.get("melee weapon") or by_range or (only_ws and not reach[:1].isdigit()) else "ranged"
    )
    if written:
        draft.warnings.append(f"{row.place}: the type {quote(written)} is not understood, and was taken to be {kind}.")
    return kind


def _add_model(draft: _Draft, row: Row, game: str, has_weapon: bool) -> None:
    cells = row.cells
    texts = {name: cells.get(name, "") for name in ("toughness", "save", "invulnerable")}
    texts["wounds"] = _first(cells, "wounds", "health")
    if both := re.fullmatch(r"([2-7]\+?) ?[/( ,] ?([2-6])\+{1,2}\)?", texts["save"]):
        texts["save"], texts["invulnerable"] = both[1], texts["invulnerable"] or both[2]
    values = {}
    for name, text in texts.items():
        values[name] = standard(
            name, "" if name in ("save", "invulnerable") and text.lower() in _NO else whole_number(text)
        )
        if not is_readable(name, values[name]):
            draft.warnings.append(f"{row.place} has {describe_value(name, text)}, which is not understood. Correct it.")
    defences = [
        f"{phrase} {whole_number(cells[name]).rstrip('+')}+"
        for name, phrase in (("pain", "Feel No Pain"), ("ward", "Ward"))
        if cells.get(name, "").lower() not in _NO
    ]
    rules, notes = read_phrases(", ".join([*defences, "" if has_weapon else cells.get("rules", "")]), game, "unit")
    own = read_phrases(", ".join(rules), game, "model")[0]
    keywords = _words(cells.get("keywords", ""))
    character = tuple(keyword for keyword in keywords if keyword.lower() == "character")
    name = _first(cells, "model", *(() if has_weapon else ("name",))) or draft.name
    count = _count(draft, row, "models" if cells.get("models") or has_weapon else "count")
    model = Model(
        name,
        1 if count is None else count,
        values["toughness"],
        values["save"],
        values["invulnerable"],
        values["wounds"],
        character,
        own,
    )
    # Beside each of its weapons, a unit's profile is often repeated.
    if has_weapon and replace(model, count=1) in draft.seen:
        return
    draft.seen.add(replace(model, count=1))
    draft.models.append(model)
    draft.keywords += [keyword for keyword in keywords if keyword not in character]
    draft.rules += [rule for rule in rules if rule not in own]
    draft.abilities += map(Ability, notes)
    draft.warnings += [f"{row.place}: {quote(note)} is not a known rule, and is not applied." for note in notes]


def _words(text: str) -> list[str]:
    return [word for piece in re.split(r"[,;|/]", text) if (word := piece.strip()).lower() not in BLANKS]


def _number(draft: _Draft, row: Row, name: str) -> float | None:
    text = row.cells.get(name, "")
    if not text.strip("-"):
        return None
    digits = re.sub(r"(?i)^[x×+] ?| ?(?:[x×]|pts?\.?|points|models?)$", "", text)
    if re.fullmatch(r"[1-9]\d{0,2}(?:[,.' ]\d{3})+", digits):
        digits = re.sub(r"\D", "", digits)
    if re.fullmatch(r"\d{1,9}(?:[.,]\d+)?(?:[eE]\+?0?\d)?", digits):
        return float(digits.replace(",", "."))
    draft.warnings.append(f"{row.place}: {quote(text)} under {name} is not a number, and was not read.")
    return None


def _count(draft: _Draft, row: Row, name: str) -> int | None:
    """1 if the cell is blank; None if it can't be read."""
    if not row.cells.get(name, "").strip("-"):
        return 1
    number = _number(draft, row, name)
    if number is not None and not number.is_integer():
        draft.warnings.append(f"{row.place}: {number:g} under {name} is not a whole number, and was not read.")
        return None
    return None if number is None else int(number)
