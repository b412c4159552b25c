"""Works out which of a datasheet's kinds of model a list means, from their names and their wargear."""

import re

from desktop_app.files.importing.assembly import names
from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.assembly.datasheets import Datasheet, Option
from desktop_app.files.importing.lists.items import Item, leaves
from desktop_app.model.army.units import Model


def spellings(option: Option) -> tuple[str, ...]:
    """Its name, that without the wargear in it, and its profile's."""
    found = (option.name, re.split(r" w/| with | \(", option.name)[0], option.model.name if option.model else "")
    return tuple(dict.fromkeys(filter(None, found)))


def kind_of_model(datasheet: Datasheet, name: str, gear: list[Item]) -> Option:
    """The kind with the nearest name; of several, the one that can carry the most of `gear`."""
    usual = next(iter(datasheet.unit.models), Model())
    carried = {names.key(item.name) for item in leaves(gear)}

    def fit(option: Option) -> tuple[int, int, bool, bool]:
        unlike = len(carried ^ _own(option)) if carried else 0
        is_usual = usual.name in spellings(option)
        return (
            len(carried & _offered(option)),
            -unlike,
            names.key(option.name) == names.key(name or usual.name),
            is_usual,
        )

    return max(_called(datasheet, name), key=fit, default=Option(name, usual))


def by_profile(datasheet: Datasheet, model: Item) -> list[Item]:
    """Split models that are listed as one where some wargear, such as a shield, comes with a profile of its own."""
    kinds = _called(datasheet, model.name)
    if len(set(map(_numbers, kinds))) < 2:
        return [model]
    for marker in sorted(model.children, key=lambda item: item.count):
        bearers = [kind for kind in kinds if names.key(marker.name) in _offered(kind)]
        if 0 < marker.count < model.count and len(set(map(_numbers, bearers))) == 1:
            apart, rest = _parted(model, marker, bearers)
            if _numbers(kind_of_model(datasheet, rest.name, rest.children)) != _numbers(bearers[0]):
                return [*by_profile(datasheet, rest), apart]
    return [model]


def _parted(model: Item, marker: Item, kinds: list[Option]) -> tuple[Item, Item]:
    """The models with `marker` take what everyone has, and what their kind comes with."""
    carried = {names.key(item.name) for item in model.children}
    own = _own(max(kinds, key=lambda kind: (names.key(marker.name) in _own(kind), -len(_own(kind) - carried))))
    apart, rest = (replace(model, count=count, children=[]) for count in (marker.count, model.count - marker.count))
    for item in model.children:
        share = item.count // model.count * apart.count
        if not share and (item is marker or names.key(item.name) in own):
            share = min(item.count, apart.count)
        for part, count in ((apart, share), (rest, item.count - share)):
            if count:
                part.children.append(replace(item, count=count))
    return apart, rest


def _called(datasheet: Datasheet, name: str) -> list[Option]:
    def likeness(option: Option) -> float:
        written = spellings(option)
        names_wargear = written[1:] and written[0].startswith(written[1]) and names.key(name) == names.key(written[0])
        return max((names.likeness(name, each) for each in written), default=0) + bool(names_wargear) if name else 0

    scored = [(likeness(option), option) for option in datasheet.options if option.model]
    best = max((score for score, _ in scored), default=0)
    return [option for score, option in scored if score == best]


def _own(option: Option) -> set[str]:
    found = (*(each.name for each in option.gear), *option.wargear, *(each.name for each in option.abilities))
    return set(map(names.key, found))


def _offered(option: Option) -> set[str]:
    return _own(option) | {names.key(each.name) for each in option.choices}


def _numbers(option: Option) -> tuple[object, ...]:
    model = option.model or Model()
    return model.toughness, model.save, model.invulnerable, model.wounds, option.abilities, option.changes
