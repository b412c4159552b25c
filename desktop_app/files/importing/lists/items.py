"""The lines under one unit, as a tree. `runs` settles what they mean."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from desktop_app.files.importing.assembly import names
from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.lists.lines import Line
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import quote

# A summary counts models that may be listed again.
ItemKind = Literal["model", "gear", "enhancement", "setting", "summary", ""]

MOST_ITEMS = 300  # Lines and names, under one unit.
_DEEPEST = 8

_COST = re.compile(r"(?i)\s*(?:[\[(]\+? ?\d[\d,.]* ?(?:pts|points?)\b[^\])]*[\])]|-? ?\(\d+\)(?: points?)?$)")
_JOINT = re.compile(r"(?i)[,;&+]| (?:and|with|w/) ")
_SURCHARGE = re.compile(r"[\[(]\+ ?\d")
_COUNT = re.compile(r"(?i)\d{1,4} ?(?:[x×] |×|x(?-i:[A-Z]))")
_WITH = re.compile(r"(?i)(\d{1,4}) with (.+)")
_LABEL = re.compile(r"([^\d:][^:]{0,50}?) ?: ?(.*)")
_ENHANCEMENT = re.compile(
    r"(?i)e|enhancements?|optimisations?|améliorations?|verbesserung(?:en)?|aufwertung(?:en)?|mejoras?|potenziament[oi]"
)
_ROLE = re.compile(r"(?i)attach.*|angeschlossen.*|adjunt.*|aggregat.*")
_LINK = re.compile(r"(?i)(?:(?:leading|leads|supporting|attached to):?|attached:) (.+)")
_LINK_ASIDE = re.compile(rf"(?i) ?(?:\(|- ){_LINK.pattern.removeprefix('(?i)').removesuffix('(.+)')}([^()]+)\)?$")
_REFERENCE = re.compile(r"(?i)categories|rules|abilities|unit|profiles|(?:ranged|melee) weapons?|transport|led by")
_RANK = re.compile(r"(?i)warlord|general|seigneur de guerre|kriegsherr|señor de la guerra|signore della guerra")


@dataclass(slots=True)
class Item:
    name: str  # As written, it may hold a count or several names.
    count: int = 1  # In the whole unit.
    kind: ItemKind = ""  # Empty if only its place or the catalogues can tell.
    counted: bool = False  # Written as "2x Name".
    children: list["Item"] = field(default_factory=list)
    per_model: bool = False  # The counts of its children are for each of it,
    is_total: bool = False  # except where a child says this.


@dataclass(slots=True)
class ListedUnit:
    name: str
    points: float | None = None
    count: int | None = None
    items: list[Item] = field(default_factory=list)
    others_counted: bool = False  # The list gives sizes, so a unit without one is a lone model.
    reinforced: bool = False
    of_renown: bool = False  # It is listed under Regiments of Renown.
    regiment: "ListedUnit | None" = None  # The Regiment of Renown whose points pay for it.
    group: int = 0  # Of attached units.
    ends_open: bool = False  # Nothing shows where that group ends.
    role: str = ""  # In that group.
    leads: str = ""  # The name of the unit, if the list gives it.
    leads_next: bool = False  # It is attached to the unit that follows it.


@dataclass(frozen=True, slots=True)
class Style:
    """What a list's dialect means by a line that others write the same way."""

    models_before_colons: bool = False  # "Sergeant: Gun" is a model, not a setting.
    totals_after_colons: bool = False  # In "5x Trooper: 5x Gun", each has one.
    paired_bullets: bool = False  # Without indentation, a bullet is a model or its first weapon, in turn.


def is_body(line: Line) -> bool:
    """Whether a line's form shows that it belongs under the unit above it."""
    text = line.text
    if line.bullet or _WITH.match(text) or _COUNT.match(text) or _LINK.fullmatch(text) or re.fullmatch(r"\[.*\]", text):
        return True
    if _RANK.fullmatch(text) or names.is_slip(text, "reinforced") or _SURCHARGE.search(text):
        return True
    label = _LABEL.match(text)
    return bool(label and label[2] and any(each.fullmatch(label[1]) for each in (_ENHANCEMENT, _ROLE, _REFERENCE)))


def read_body(unit: ListedUnit, rest: str, lines: list[Line], style: Style) -> None:
    """Fill in `unit` from the `rest` of its own line, after the points, and the lines under it."""
    if len(lines) + sum(len(_JOINT.findall(text)) for text in (rest, *(line.text for line in lines))) > MOST_ITEMS:
        raise InputError(f"{quote(unit.name)} has more than the limit of {MOST_ITEMS} lines and names under it.")
    if link := _LINK_ASIDE.search(rest):
        unit.leads, rest = link[1], rest[: link.start()]
    if rest.startswith(":"):
        is_total = style.totals_after_colons or re.search(rf"\b{unit.count}x ", rest)
        unit.items += _inline(unit, rest[1:], 1 if is_total else unit.count or 1)
    lines = [line for line in _split_run_ons(lines) if not _take_label(unit, line, style)]
    open_items: list[tuple[int, Item]] = []
    for line, level in zip(lines, _levels(lines, style), strict=True):
        if _WITH.match(line.text) and not line.bullet and open_items and open_items[0][1].name:
            level = open_items[0][0] + 1  # It belongs to the model above, however it is indented.
        while open_items and (open_items[-1][0] >= level or len(open_items) > _DEEPEST):
            open_items.pop()
        parent = open_items[-1][1] if open_items else None
        items = _items(unit, line, style)
        if parent and parent.per_model:
            parent.children += [replace(each, is_total=True) for each in items]
        else:
            (parent.children if parent else unit.items).extend(items)
        if items and items[-1].kind != "enhancement":
            open_items.append((level, items[-1]))


def _split_run_ons(lines: list[Line]) -> Iterator[Line]:
    for line in lines:
        if run_on := re.fullmatch(r"(?i)(.*pts\)) ?(\d+ with .*)", line.text):
            yield line._replace(text=run_on[1])
            yield line._replace(text=run_on[2])
        else:
            yield line


def _take_label(unit: ListedUnit, line: Line, style: Style) -> bool:
    """Note what a line says about the whole unit, if that is what it does."""
    text = line.text
    bare = _COST.sub("", text).strip("[] ")
    if _take_word(unit, bare):
        return True
    if link := _LINK.fullmatch(text):
        unit.leads = link[1]
        return True
    label = _LABEL.match(text)
    if label is None or (len(label[1]) == 1 and label[1] != "E"):
        return False
    if _ENHANCEMENT.fullmatch(label[1]):
        unit.items.append(Item(re.sub(r"(?i) \(upgrade\)$", "", _COST.sub("", label[2])), kind="enhancement"))
    elif _ROLE.fullmatch(label[1]):
        unit.role = label[2]
    elif label[1].lower() == "selections":
        unit.items += _inline(unit, label[2], 1)
    elif not _REFERENCE.fullmatch(label[1]):
        if style.models_before_colons or not label[2]:
            return False
        unit.items.append(Item(f"{label[1]}: {label[2]}", kind="setting"))
    return True


def _take_word(unit: ListedUnit, text: str) -> bool:
    if names.is_slip(text, "reinforced"):
        unit.reinforced = True
        return True
    return not text or bool(_RANK.fullmatch(text))


def _levels(lines: list[Line], style: Style) -> list[int]:
    """How deep each line is. Pasting often loses the indentation, and then the bullets have to tell."""
    marks = {line.bullet for line in lines}
    if marks & {"◦", "○", "o"} or marks >= {"•", "?"}:
        return [1 if line.bullet in ("•", "●", "-", "*") else 2 for line in lines]
    columns = [line.column for line in lines]
    bulleted = {line.column for line in lines if line.bullet}
    if len(bulleted) > 1 or not bulleted or all(line.bullet or line.column >= min(bulleted) for line in lines):
        flat_pairs = style.paired_bullets and len(bulleted) == 1
        if not flat_pairs:
            return columns
    bullets = sum(1 for line in lines if line.bullet)
    levels, seen = [], 0
    for line in lines:
        seen += bool(line.bullet)
        if style.paired_bullets and bullets % 2 == 0:
            levels.append(1 if line.bullet and seen % 2 else 2)
        else:
            levels.append(2 if _WITH.match(line.text) and seen else 1)
    return levels


def _items(unit: ListedUnit, line: Line, style: Style) -> list[Item]:
    text = _COST.sub("", line.text)
    if _WITH.match(text):
        return _inline(unit, text, 1)
    if re.fullmatch(r"\[.*\]", text) or (_SURCHARGE.search(line.text) and not re.match(r"\d|.*, ", text)):
        return [Item(text.strip("[] "), kind="enhancement")]
    head, colon, gear = text.partition(": ") if not text.endswith(":") else (text[:-1], ":", "")
    if colon and len(head) > 1:
        children = _inline(unit, gear, 1)
        return [Item(head, kind="model", children=children, per_model=not style.totals_after_colons)]
    return [Item(text)]


def _inline(unit: ListedUnit, text: str, each: int) -> list[Item]:
    """What follows a colon: wargear for `each` models, or groups such as "3 with Gun, Blade"."""
    before, *rest = re.split(r"(?i)(?:^|[,;] )(\d{1,4}) with ", _COST.sub("", text).strip())
    groups = [
        Item("", int(count), "model", True, _gear(unit, gear, int(count)), is_total=True)
        for count, gear in zip(rest[::2], rest[1::2], strict=True)
    ]
    return groups + [replace(item, is_total=bool(groups)) for item in _gear(unit, before, 1 if groups else each)]


def _gear(unit: ListedUnit, text: str, each: int) -> list[Item]:
    pieces = [piece for piece in text.split(",") if not _take_word(unit, piece.strip())]
    return [Item(",".join(pieces).strip(), each, "gear")] if pieces else []


def leaves(items: Iterable[Item]) -> list[Item]:
    return [leaf for item in items for leaf in (leaves(item.children) if item.children else [item])]


def everything_in(items: Iterable[Item]) -> list[Item]:
    return [each for item in items for each in (item, *everything_in(item.children))]
