"""Age of Sigmar's lists name only the weapons that were chosen, and leave the rest of the warscroll unsaid."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.assembly.datasheets import Datasheet, Gear
from desktop_app.files.importing.assembly.selections import Selection


class Choice(NamedTuple):
    kit: list[Selection]  # For one model.
    models: int | None  # None: as many as can.


def with_choices(groups: list[Selection], choices: list[Choice], datasheet: Datasheet) -> list[str]:
    """Re-arm the `groups` of models, which have their usual weapons. Returns the warnings."""
    warnings = []
    wanted: Counter[str] = Counter()
    kits = {}
    for kit, models in choices:
        # Of a pair of weapons, the rarer one marks the choice.
        mark = min(sorted(_weapons(kit)), key=lambda name: _bearers(groups, name))
        kits[mark] = kit
        wanted[mark] += models or _bearers(groups, mark) or sum(group.number for group in groups)
    is_counted = all(choice.models for choice in choices)
    for mark, models in wanted.items():
        if (lacking := models - _bearers(groups, mark)) > 0:
            warnings += _take_up(groups, mark, kits[mark], lacking, datasheet)
    for mark, models in wanted.items():
        plain = [group for group in groups if group.number and mark not in _weapons([group])]
        for group in [each for each in groups if plain and mark in _weapons([each])]:
            if (spare := min(group.number, _bearers(groups, mark) - models)) > 0:
                _rearm(groups, group, spare, _weapons([group]), _arms(max(plain, key=lambda each: each.number)))
        if is_counted and (has := _bearers(groups, mark)) != models:
            warnings.append(f"The list gives it {models} of {mark}, but it was left with {has}.")
    groups[:] = [group for group in groups if group.number]
    return warnings


def _take_up(groups: list[Selection], mark: str, kit: list[Selection], models: int, datasheet: Datasheet) -> list[str]:
    without = sorted((each for each in groups if mark not in _weapons([each])), key=lambda each: -each.number)
    if like := next((each for each in groups if mark in _weapons([each])), None):
        for group in without[:1]:
            _rearm(groups, group, min(models, group.number), _weapons([group]), _arms(like))
        return []
    swaps = [swap for weapon in datasheet.unit.weapons if weapon.name == mark for swap in weapon.swaps]
    for swap, group in ((swap, group) for swap in swaps for group in without):
        given_up = set(swap.replaces)
        if group.number and given_up <= _weapons([group]) and (group.name == swap.model or given_up):
            for option in (each for each in datasheet.options if each.gear and not each.model):
                given_up |= {each.name for each in option.abilities if _names(option.gear) <= set(swap.replaces)}
            # A weapon that both choices come with is kept.
            new = [
                replace(each, children=[])
                for each in _flat(kit)
                if each.name not in _weapons([group]) - given_up or not each.weapons
            ]
            _rearm(groups, group, min(models, group.number), given_up, new)
            return []
    return [f"It has its usual weapons: the list doesn't say what {mark} replaces."]


def _rearm(groups: list[Selection], group: Selection, models: int, given_up: set[str], kit: list[Selection]) -> None:
    """Part `models` from their group, and give them `kit` for what is `given_up`."""
    moved = replace(group, number=models, children=[])
    for child in group.children:
        share = child.number * models // (group.number or 1)
        child.number -= share
        if share and child.name not in given_up:
            moved.children.append(replace(child, number=share))
    moved.children += [replace(below, number=below.number * models, children=[]) for below in _flat(kit)]
    group.number -= models
    group.children = [child for child in group.children if child.number]
    groups.append(moved)


def _arms(group: Selection) -> list[Selection]:
    """The weapons of one of its models."""
    return [replace(each, number=max(1, each.number // group.number)) for each in group.children if each.weapons]


def _flat(selections: Iterable[Selection]) -> list[Selection]:
    return [each for selection in selections for each in (selection, *selection.below())]


def _weapons(selections: Iterable[Selection]) -> set[str]:
    return {weapon.name for each in _flat(selections) for weapon in each.weapons}


def _bearers(groups: list[Selection], weapon: str) -> int:
    return sum(group.number for group in groups if weapon in _weapons([group]))


def _names(gear: Iterable[Gear]) -> set[str]:
    return {each.name for each in gear}
