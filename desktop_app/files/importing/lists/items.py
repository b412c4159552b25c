"""What a list says under one unit: its models, wargear and enhancements, in any dialect."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from desktop_app.files.importing.assembly import names
from desktop_app.files.importing.lists.lines import Line
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import quote

ItemKind = Literal["model", "gear", "enhancement", "setting", ""]

MOST_ITEMS = 300  # Lines and names, under one unit.
_DEEPEST = 8

_COST = re.compile(r"(?i)\s*(?:[\[(]\+? ?\d[\d,.]* ?(?:pts|points?)\b[^\])]*[\])]|-? ?\(\d+\)(?: points?)?$)")
_COUNT = re.compile(r"(?i)(\d{1,4}) ?[x×] ?(?<=[ ×])(.+)|(\d{1,4})x(?=[A-Z])(.+)")
_BARE_COUNT = re.compile(r"(\d{1,3}) (\D.*)")
_WITH = re.compile(r"(?i)(\d{1,4}) with (.+)")
_MODELS_WITH = re.compile(r"(\d{1,4}) (\D.*?) with (.+)")
_LABEL = re.compile(r"([^\d:][^:]{0,50}?) ?: ?(.*)")
_ENHANCEMENT = re.compile(
    r"(?i)e|enhancements?|optimisations?|améliorations?|verbesserung(?:en)?|aufwertung(?:en)?|mejoras?|potenziament[oi]"
)
_ROLE = re.compile(r"(?i)attach.*|angeschlossen.*|adjunt.*|aggregat.*")
_LINK = re.compile(r"(?i)(?:leading|supporting|attached to):? (.+)")
_REFERENCE = re.compile(r"(?i)categories|rules|abilities|unit|profiles|(?:ranged|melee) weapons?|transport|led by")
_RANK = re.compile(r"(?i)warlord|general|seigneur de guerre|kriegsherr|señor de la guerra|signore della guerra")
_COMPOSITION = re.compile(r"(?:\w: )?\d+ (?!with )")


@dataclass(slots=True)
class Item:
    name: str
    count: int = 1  # In the whole unit.
    kind: ItemKind = ""  # Empty if only its place or the catalogues can tell.
    counted: bool = False  # Written as "2x Name".
    children: list["Item"] = field(default_factory=list)


@dataclass(slots=True)
class ListedUnit:
    name: str
    points: float | None = None
    count: int | None = None
    items: list[Item] = field(default_factory=list)
    others_counted: bool = False  # The list gives sizes, so a unit without one is a lone model.
    reinforced: bool = False
    of_renown: bool = False  # It is listed under Regiments of Renown.
    group: int = 0  # Of attached units.
    role: str = ""  # In that group.
    leads: str = ""  # The name of the unit, if the list gives it.


@dataclass(frozen=True, slots=True)
class Style:
    """What a list's dialect means by a line that others write the same way."""

    models_before_colons: bool = False  # "Sergeant: Gun" is a model, not a setting.
    totals_after_colons: bool = False  # In "5x Trooper: 5x Gun", each has one.
    paired_bullets: bool = False  # Without indentation, a bullet is a model or its first weapon, in turn.


def is_body(line: Line) -> bool:
    """Whether a line belongs under the unit above it."""
    if line.bullet or _WITH.match(line.text) or _COUNT.match(line.text) or re.fullmatch(r"\[.*\]", line.text):
        return True
    if _LINK.fullmatch(line.text):
        return True
    label = _LABEL.match(line.text)
    return bool(
        label and (_ENHANCEMENT.fullmatch(label[1]) or _ROLE.fullmatch(label[1]) or _REFERENCE.fullmatch(label[1]))
    )


def read_body(unit: ListedUnit, after_colon: str, lines: list[Line], style: Style) -> None:
    """Fill in `unit` from the rest of its own line and the lines under it."""
    if len(lines) + after_colon.count(",") + sum(line.text.count(",") for line in lines) > MOST_ITEMS:
        raise InputError(f"{quote(unit.name)} has more than the limit of {MOST_ITEMS} lines and names under it.")
    each = unit.count or 1
    if style.totals_after_colons or re.search(rf"\b{each}x ", after_colon):
        each = 1
    unit.items += _inline(unit, after_colon, "", each)
    lines = [line for line in _split_run_ons(lines) if not _take_label(unit, line, style)]
    open_items: list[tuple[int, Item]] = []
    for line, level in zip(lines, _levels(lines, style), strict=True):
        if _WITH.match(line.text) and not line.bullet and open_items and open_items[0][1].name:
            level = open_items[0][0] + 1  # It belongs to the model above, however it is indented.
        while open_items and (open_items[-1][0] >= level or len(open_items) > _DEEPEST):
            open_items.pop()
        parent = open_items[-1][1] if open_items else None
        items = _items(unit, line, parent, style)
        (parent.children if parent else unit.items).extend(items)
        if items:
            open_items.append((level, items[-1]))


def _split_run_ons(lines: list[Line]) -> Iterator[Line]:
    for line in lines:
        if run_on := re.fullmatch(r"(.*pts\)) ?(\d+ with .*)", line.text):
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
        if re.search(r"[\[(]\+ ?\d", text) and not _COUNT.match(text):
            unit.items.append(Item(bare, kind="enhancement"))
            return True
        return False
    if _ENHANCEMENT.fullmatch(label[1]):
        unit.items.append(Item(re.sub(r"(?i) \(upgrade\)$", "", _COST.sub("", label[2])), kind="enhancement"))
    elif _ROLE.fullmatch(label[1]):
        unit.role = label[2]
    elif label[1].lower() == "selections":
        unit.items += _inline(unit, label[2], "", 1)
    elif not _REFERENCE.fullmatch(label[1]):
        if style.models_before_colons:
            return False
        unit.items.append(Item(f"{label[1]}: {label[2]}", kind="setting"))
    return True


def _take_word(unit: ListedUnit, text: str) -> bool:
    if text.lower() == "reinforced":
        unit.reinforced = True
        return True
    return not text or bool(_RANK.fullmatch(text))


def _levels(lines: list[Line], style: Style) -> list[int]:
    """How deep each line is. Pasting often loses the indentation, and then the bullets have to tell."""
    if any(line.bullet in ("◦", "○", "o") for line in lines):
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


def _items(unit: ListedUnit, line: Line, parent: Item | None, style: Style) -> list[Item]:
    text = _COST.sub("", line.text)
    if _WITH.match(text):
        return _inline(unit, text, parent.name if parent else "", 1)
    if bracketed := re.fullmatch(r"\[(.*)\]", text):
        return [Item(bracketed[1], kind="enhancement")]
    head, colon, gear = text.partition(": ") if not text.endswith(":") else (text[:-1], ":", "")
    if colon and len(head) > 1:
        model = _counted(head)
        model.kind = "model"
        model.children = _inline(unit, gear, model.name, 1 if style.totals_after_colons else model.count)
        return [model]
    if models := _MODELS_WITH.fullmatch(text):
        count = int(models[1])
        return [Item(models[2], count, "model", True, _gear(unit, models[3], count))]
    if _COMPOSITION.match(text) and ("," in text or re.search(r" and \d", text)):
        return [Item(text)]
    if "," in text and not _COUNT.match(text):
        return _gear(unit, text, 1)
    return [_counted(text)]


def _counted(text: str) -> Item:
    if counted := _COUNT.fullmatch(text):
        return Item((counted[2] or counted[4]).strip(), int(counted[1] or counted[3]), counted=True)
    if counted := re.fullmatch(r"(.+?) \(?[x×] ?(\d{1,3})\)?", text):
        return Item(counted[1], int(counted[2]), counted=True)
    return Item(text)


def _inline(unit: ListedUnit, text: str, model_name: str, each: int) -> list[Item]:
    """What follows a colon: wargear for `each` models, or groups such as "3 with Gun, Blade"."""
    text = _COST.sub("", text).strip()
    if not _WITH.match(text):
        return _gear(unit, text, each)
    groups = [_WITH.fullmatch(piece) for piece in re.split(r"[,;] (?=\d{1,4} with )", text)]
    return [Item(model_name, int(g[1]), "model", True, _gear(unit, g[2], int(g[1]))) for g in groups if g]


def _gear(unit: ListedUnit, text: str, each: int) -> list[Item]:
    items = []
    for piece in (piece.strip() for piece in re.findall(r"(?:[^,()]|\((?:[^()]|\([^()]*\))*\)|[()])+", text)):
        if not _take_word(unit, piece):
            item = _counted(piece)
            item.count, item.kind = item.count * each, "gear"
            items.append(item)
    return items


def leaves(items: Iterable[Item]) -> list[Item]:
    return [leaf for item in items for leaf in (leaves(item.children) if item.children else [item])]


def inner_gear(item: Item) -> list[Item]:
    """The weapons in the brackets of "2 cannons (2x Cannon)". They may turn out to be part of a name instead."""
    bundle = re.fullmatch(r"[^()]+\((.+)\)", item.name)
    return _gear(ListedUnit(""), bundle[1], item.count) if bundle else []


def with_bare_count(item: Item) -> Item:
    """ "2 cannons" as two of "cannons"."""
    bare = _BARE_COUNT.fullmatch(item.name)
    return Item(bare[2], item.count * int(bare[1]), item.kind, True, item.children) if bare else item


def models_and_gear(items: list[Item], classify: Callable[[str], ItemKind]) -> tuple[list[Item], list[Item]]:
    """The models, each with its wargear as children, and what is listed under none of them."""
    models: list[Item] = []
    loose: list[Item] = []
    bare_model: Item | None = None
    for item in items:
        kind = item.kind or classify(item.name) or classify(with_bare_count(item).name)
        if kind != "model" and _holds_models(item, kind, classify):
            inner = models_and_gear(item.children, classify)
            models += inner[0]
            loose += inner[1]
        elif kind == "model" or (not kind and item.children and not _is_bundle(item)):
            models += _groups(item if item.kind else with_bare_count(item))
            bare_model = None if item.children else models[-1]
        elif _COMPOSITION.match(item.name) and "," in item.name and not item.children:
            continue  # It repeats the models that follow it.
        elif bare_model and kind in ("", "gear"):
            bare_model.children.append(item)  # The indentation was lost.
        else:
            loose.append(item)
    return [model for model in models if model.count], loose


def _holds_models(item: Item, kind: ItemKind, classify: Callable[[str], ItemKind]) -> bool:
    if any(child.kind == "model" or (child.children and classify(child.name) == "model") for child in item.children):
        return kind == "gear" or bool(_COMPOSITION.match(item.name))
    return bool(_COMPOSITION.match(item.name)) and any(child.children for child in item.children)


def _is_bundle(item: Item) -> bool:
    """Such as "Cannon and claws", above a cannon and claws."""
    inside = {word for child in item.children for word in names.words(child.name)} | {"and", "with"}
    return not item.counted and all(word in inside or word.isdigit() for word in names.words(item.name))


def _groups(model: Item) -> list[Item]:
    """A model's line may be split into groups with different wargear."""
    groups = [child for child in model.children if child.kind == "model"]
    if not groups:
        return [model]
    gear = [child for child in model.children if child.kind != "model"]
    left = model.count - sum(group.count for group in groups)
    if left > 0:
        return [*groups, Item(model.name, left, "model", True, gear)]
    while len(groups) > 1 and sum(group.count for group in groups[:-1]) >= model.count:
        gear += groups.pop().children  # As in "4 with Gun" and then "1 with Launcher", of four models.
    groups[0].children += gear
    return groups
