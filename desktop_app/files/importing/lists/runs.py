"""Settles what a unit's lines mean by its datasheet: where a name ends, what a number counts, and what holds what.

List builders write the same unit in many ways, and indentation is often lost. The names are the same in all of them.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from desktop_app.files.importing.assembly import names
from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.lists.items import Item, ItemKind, leaves

_TIMES = re.compile(r"(?i)(?P<count>\d{1,4})(?: ?[x×] | ?× ?|x(?=(?-i:[A-Z])))(?P<name>.+)")
_TIMES_AFTER = re.compile(r"(?P<name>[^,]+?) \(?[x×] ?(?P<count>\d{1,3})\)?")
_BARE_COUNT = re.compile(r"(?P<count>\d{1,3}) (?P<name>\D.*)")
_ANOTHER = re.compile(r"(?i)(?:additional|second) (.+)")
# Brackets are matched so as to be passed over.
_JOINT = re.compile(r"(?i)\((?:[^()]|\([^()]*\))*\)|(?P<joint>[,;] ?(?:and )?| (?:and|&|\+|with|w/) )")
_COMPOSITION = re.compile(r"(?:\w: )?\d+(?:-\d+)? ")
_MOST_JOINTS = 4  # Inside one name.


class Vocabulary:
    """The names on a datasheet. This one knows none, which leaves only the punctuation to go by."""

    def classify(self, name: str) -> ItemKind:
        """Empty if it is unknown, or both a model and wargear."""
        return ""

    def knows(self, name: str) -> bool:
        return False

    def is_weapon(self, name: str) -> bool:
        """Whether it is a weapon, or wargear that brings one."""
        return False

    def model_meant(self, name: str) -> str:
        """The model that an unknown name stands for, if any."""
        return ""


class _Reading(NamedTuple):
    unknown_words: int
    spans: tuple[tuple[int, int], ...]  # The first and the last piece of each name.


def models_and_gear(items: Sequence[Item], known: Vocabulary) -> tuple[list[Item], list[Item]]:
    """The models, each with its wargear as children, and what is listed under none of them."""
    return _sorted(_resolved(items, known, False), known)


def wargear_in(item: Item, known: Vocabulary) -> list[Item]:
    """The names in a run such as "2 Cannons, Drone with gun and Shield and spear", with their counts."""
    whole = counted(item, known, True)
    joints = [each for each in _JOINT.finditer(item.name) if each["joint"]]
    if known.knows(whole.name) or not joints:
        return [whole]
    starts = [0, *(each.end() for each in joints)]
    ends = [*(each.start() for each in joints), len(item.name)]
    marks = [each["joint"].strip().lower() for each in joints]

    def name_at(first: int, last: int) -> Item:
        return counted(Item(item.name[starts[first] : ends[last]].strip(), item.count, "gear"), known, True)

    # The best reading of each tail of the run leaves the fewest words unknown, and then has the fewest names.
    best = {len(starts): _Reading(0, ())}
    for first in reversed(range(len(starts))):
        readings = []
        for last in range(first, min(len(starts), first + _MOST_JOINTS + 1)):
            name, rest = name_at(first, last).name, best[last + 1]
            if known.knows(name):
                readings.append(_Reading(rest.unknown_words, ((first, last), *rest.spans)))
            elif not any(mark[0] in ",;" for mark in marks[first:last]):
                words = sum(len(name_at(at, at).name.split()) for at in range(first, last + 1))
                readings.append(_Reading(rest.unknown_words + words, ((first, last), *rest.spans)))
        best[first] = min(readings, key=lambda each: (each.unknown_words, len(each.spans)))
    found: list[Item] = []
    # "2x Gun and Blade" is two of each, but "2 Guns and Blade" has one blade.
    is_bundle = bool(_TIMES.match(item.name)) and not any(mark[0] in ",;" for mark in marks)
    for first, last in best[0].spans:
        piece = name_at(first, last)
        if found and marks[first - 1] in ("with", "w/"):
            found[-1].children.append(replace(piece, count=piece.count * found[-1].count // max(1, item.count)))
        elif piece.name:
            found.append(replace(piece, count=whole.count) if is_bundle and not piece.counted else piece)
    return found


def counted(item: Item, known: Vocabulary, is_carried: bool = False) -> Item:
    """With the number in its name taken as its count, unless the datasheet has it as part of the name."""
    if times := _TIMES.fullmatch(item.name) or _TIMES_AFTER.fullmatch(item.name):
        item = replace(item, name=times["name"].strip(), count=item.count * int(times["count"]), counted=True)
    if bare := _BARE_COUNT.fullmatch(item.name):
        # "8 blades" may also be a catalogue's name for one way to make up the squad.
        is_name = known.knows(item.name) and (
            known.is_weapon(item.name) or not is_carried or not known.knows(bare["name"])
        )
        is_name |= (
            bool(re.search(r"\(\d+ ?[xX×] |, .*\)$", item.name)) and "," not in item.name.partition("(")[0]
        )  # "2 cannons (2x Cannon)"
        if not is_name and (not times or known.knows(bare["name"])):
            item = replace(item, name=bare["name"], count=item.count * int(bare["count"]), counted=True)
    another = _ANOTHER.fullmatch(item.name)
    return replace(item, name=another[1]) if another and not known.knows(item.name) else item


def _resolved(items: Sequence[Item], known: Vocabulary, is_carried: bool) -> list[Item]:
    """Each item has one name and its count. A model that stands under another is moved out, with what follows it."""
    found = []
    lines = [_read(written, known, is_carried) for written in items]
    for item in (each for at, line in enumerate(lines) if not _is_spelt_out(line, lines[at + 1 :]) for each in line):
        kind = item.kind or known.classify(item.name)
        strays = (at for at, each in enumerate(item.children) if _is_model(each, known))
        first = next(strays, None)
        if first is None and is_carried and _is_misindented(item, known):
            found += [replace(item, children=[]), *item.children]
        elif first is None:
            found.append(item)
        elif first == 0 and _only_heads(item, kind, known):
            found += item.children
        else:
            found += [replace(item, children=item.children[:first]), *item.children[first:]]
    return found


def _is_model(item: Item, known: Vocabulary) -> bool:
    """A group such as "3 with Gun" has no name, and is only a part of the model above it."""
    return bool(item.name) and (item.kind or known.classify(item.name)) == "model"


def _is_misindented(item: Item, known: Vocabulary) -> bool:
    """Whether weapons stand under wargear that holds none, as they do once the first one's bullet is lost."""
    name = item.name.partition(" (")[0]
    is_plain = bool(item.children) and known.classify(name) == "gear" and not known.is_weapon(name)
    return is_plain and all(known.is_weapon(each.name) for each in item.children)


def _is_spelt_out(line: list[Item], below: list[list[Item]]) -> bool:
    """Whether it is "Gun and blade" above a gun and a blade that have lost their indentation."""
    after = [each for other in below[: len(line)] for each in other]
    first, second = (sorted((names.key(each.name), each.count) for each in part) for part in (line, after))
    return len(below) >= len(line) > 1 and first == second and all(each.kind == "gear" for each in line)


def _only_heads(item: Item, kind: ItemKind, known: Vocabulary) -> bool:
    """Whether a line above some models only sums them up, as "5x Troopers" or "1 Sergeant and 4 Troopers" does."""
    if kind != "model":
        return not known.is_weapon(item.name) or known.classify(item.name) != "gear"
    inside = [each for each in item.children if _is_model(each, known)]
    is_named = any(names.is_part(item.name, each.name) for each in inside)
    return is_named and (not item.counted or item.count == sum(each.count for each in inside))


def _read(item: Item, known: Vocabulary, is_carried: bool) -> list[Item]:
    if item.kind == "enhancement" and known.is_weapon(item.name):
        item = replace(item, kind="gear")  # Weapons may cost points too.
    if item.kind in ("enhancement", "setting"):
        return [item]
    if item.kind == "model" and item.name and len(item.children) == 1 and not known.classify(counted(item, known).name):
        parts = wargear_in(Item(f"{item.name}: {item.children[0].name}"), known)
        if all(known.knows(each.name) for each in parts) and any(":" in each.name for each in parts):
            return parts  # The colon is part of a name.
    if item.children or item.kind == "model":
        head = counted(item, known, is_carried)
        if not item.kind and not known.knows(head.name) and _is_composition(item):
            return _resolved(item.children, known, is_carried)
        each = head.count if item.per_model else 1
        children = [child if child.is_total else replace(child, count=child.count * each) for child in item.children]
        return [replace(head, children=_resolved(children, known, True))]
    return _read_alone(item, known, is_carried)


def _read_alone(item: Item, known: Vocabulary, is_carried: bool) -> list[Item]:
    """A line with nothing under it."""
    whole = counted(item, known, is_carried)
    if known.knows(whole.name):
        return [whole]
    if not item.kind and not is_carried:
        if model := _model_with_gear(item, known):
            return [model]
        if re.match(r"\w: \d|\d+-\d+ ", item.name):
            return []  # It sums up the models that follow it.
    parts = wargear_in(item, known)
    if len(parts) > 1 and not item.kind and all(known.classify(each.name) == "model" for each in parts):
        return [replace(each, kind="summary") for each in parts]
    if len(parts) == 1 and not item.kind and known.classify(parts[0].name) == "model":
        return [replace(whole, kind="model")]  # As in "9x Trooper w/ Gun".
    if len(parts) == 1 and not item.kind and not is_carried and (meant := known.model_meant(parts[0].name)):
        return [replace(parts[0], name=meant, kind="model")]
    return parts


def _is_composition(item: Item) -> bool:
    """Such as "0-2 Herders and 20 Runts", above those models and their wargear."""
    several = _COMPOSITION.match(item.name) and re.search(r"^\w: |^\d+-|, | and \d", item.name)
    return bool(several) and any(child.children for child in item.children)


def _model_with_gear(item: Item, known: Vocabulary) -> Item | None:
    """From "4 Troopers with Gun and Blade"."""
    line = counted(item, known)
    splits = [(line.name[: each.start()], line.name[each.end() :]) for each in re.finditer("(?i) with ", line.name)][:4]
    named = [split for split in splits if known.knows(split[0]) and known.classify(split[0]) != "gear"]
    if not named and splits and line.counted:
        head = splits[0][0]
        is_gear = "," in head or any(known.classify(each.name) == "gear" for each in wargear_in(Item(head), known))
        named = [] if is_gear else splits[:1]
    if not named:
        return None
    name, gear = named[-1]
    return Item(name, line.count, "model", True, wargear_in(Item(gear, line.count, "gear"), known))


def _sorted(items: list[Item], known: Vocabulary) -> tuple[list[Item], list[Item]]:
    models: list[Item] = []
    loose: list[Item] = []
    open_model: Item | None = None  # One that lists nothing under it.
    for item in items:
        kind = item.kind or known.classify(item.name)
        if kind == "gear" and any(each.kind == "model" for each in item.children):
            inner = _sorted(item.children, known)
            models += inner[0]
            loose += inner[1]
        elif kind == "model" or (not kind and _looks_like_model(item, known)):
            models += _groups(item)
            open_model = None if item.children else models[-1]
        elif open_model and kind in ("", "gear"):
            open_model.children.append(item)  # The indentation was lost.
        elif kind != "summary":
            loose.append(item)
    models = models or [item for item in items if item.kind == "summary"]
    return [model for model in models if model.count], loose


def _looks_like_model(item: Item, known: Vocabulary) -> bool:
    """Whatever has wargear under it is a model, unless it is named for that wargear, as "Cannon and claws" is."""
    if not item.children:
        return False
    if known.knows(item.name):
        return True
    inside = {word for child in leaves(item.children) for word in names.words(child.name)} | {"and", "with"}
    parts = wargear_in(Item(item.name), known)
    if known.classify(parts[0].name) == "gear":
        return False
    is_named_for_it = all(word in inside or word.isdigit() for word in names.words(item.name))
    is_it = all(names.key(child.name) == names.key(item.name) for child in item.children)
    return not is_named_for_it or (item.counted and not is_it and not re.search(", | and | & ", item.name))


def _groups(model: Item) -> Iterator[Item]:
    """A model's line may be split into groups with different wargear."""
    groups = [replace(child, name=child.name or model.name) for child in model.children if child.kind == "model"]
    gear = [child for child in model.children if child.kind != "model"]
    left = model.count - sum(group.count for group in groups)
    if left > 0 or not groups:
        groups.append(replace(model, count=left, children=[]))
        groups[-1].children += gear
    else:
        while len(groups) > 1 and sum(group.count for group in groups[:-1]) >= model.count:
            gear += groups.pop().children  # As in "4 with Gun" and then "1 with Launcher", of four models.
        groups[0].children += gear
    yield from groups
